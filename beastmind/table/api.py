"""`beastmind.start`: a fight to play from Python."""

from numbers import Integral
from pathlib import Path

from beastmind.agents.roster import DEFAULT_LEVEL, Agent, canonical_name, load_agent
from beastmind.errors import InputError
from beastmind.formats.matching import match_option
from beastmind.rules.encounters import Source, load_encounter
from beastmind.rules.session_settings import SessionSettings
from beastmind.table.fight_session import FightSession
from beastmind.table.recorded_fight import RecordedFight
from beastmind.table.saved_games import PLAY, FightSave

MANUAL_SIDES = {"auto": [], "manual": ["party", "foes"]}


def start(
    encounter: Source,
    seed: int | None = None,
    dice: str = "auto",
    *,
    opponent: Agent | None = None,
    save: str | Path | None = None,
) -> FightSession:
    """Start a fight from a file, a built-in name, such a file's data, or an Encounter.

    With `dice="manual"` every roll must be handed in. An `opponent` plays the foes; without one
    the caller chooses for both sides. Nothing is written unless `save` names a new `.jsonl` file,
    which `beastmind play` and `beastmind review` can open once the session is closed.
    """
    if seed is not None and not isinstance(seed, Integral):
        raise InputError(f"a seed is a whole number, not {seed!r:.60}.")
    if save is not None and (Path(str(save)).suffix != ".jsonl" or Path(save).exists()):
        raise InputError(f"{save} must be a new file whose name ends in .jsonl.")
    manual = MANUAL_SIDES[match_option(dice, MANUAL_SIDES, "kind of dice")]
    loaded = load_encounter(encounter)
    level = canonical_name(opponent) if isinstance(opponent, str | Path) else DEFAULT_LEVEL
    policy = None if opponent is None else load_agent(opponent, loaded.rules, loaded.rows)
    settings = SessionSettings(level=level, ally=None, manual=list(manual), players_view=True)
    file = None if save is None else FightSave.create(PLAY, Path(save))
    session = FightSession(RecordedFight.begin(loaded, seed, settings, file), opponent=policy)
    session.advance()
    return session
