"""The player's current streak of wins or losses in each game, and the level that it suggests."""

from contextlib import suppress
from typing import NamedTuple

from filelock import FileLock

from beastmind.agents.roster import LEVELS
from beastmind.errors import InputError
from beastmind.formats.saves import home, read_sealed, write_sealed
from beastmind.table.recorded_fight import RecordedFight
from beastmind.table.solo_results import is_own_play, key_of

STREAK_FORMAT = 1
LONG_STREAK = 3  # fights


class LevelAdvice(NamedTuple):
    level: str
    why: str


def _counts(fight: RecordedFight) -> bool:
    """Only a first try counts, with a winner, in which the player made most of their choices."""
    return fight.winner in ("party", "foes") and fight.is_first_try and is_own_play(fight)


def note_result(fight: RecordedFight) -> LevelAdvice | None:
    """Add a finished fight to the streak. A fight counts once, by how it first ended."""
    level, won = fight.settings["level"], fight.winner == "party"
    if level not in LEVELS or not fight.save or not _counts(fight):
        return None
    key = key_of(fight)
    path = home() / "streaks.json"
    home().mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_suffix(".lock")):
        try:
            streaks = read_sealed(path, STREAK_FORMAT)["runs"] if path.exists() else {}
        except InputError:  # keep the file, in case another version can read it
            path.replace(path.with_suffix(".unreadable"))
            streaks = {}
        old = streaks.get(fight.rules.name, {})
        if old.get("fight") == key:
            return None
        length = old["length"] + 1 if (old.get("level"), old.get("won")) == (level, won) else 1
        streaks[fight.rules.name] = {"level": level, "won": won, "length": length, "fight": key}
        write_sealed(path, {"format": STREAK_FORMAT, "runs": streaks})
    index = LEVELS.index(level) + (1 if won else -1)
    if length < LONG_STREAK or not 0 <= index < len(LEVELS):
        return None
    results = f"{length} {'wins' if won else 'losses'} in a row against {level}"
    return LevelAdvice(LEVELS[index], f"That is {results}. You may prefer {LEVELS[index]}.")


def streak_in_words(system: str) -> str:
    with suppress(InputError):  # there is none yet
        if run := read_sealed(home() / "streaks.json", STREAK_FORMAT)["runs"].get(system):
            noun = ("win", "wins") if run["won"] else ("loss", "losses")
            return f"{run['length']} {noun[run['length'] > 1]} in a row against {run['level']}."
    return ""
