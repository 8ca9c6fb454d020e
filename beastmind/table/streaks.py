"""The player's latest run of wins or losses in each game, and the level that it points to."""

from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from beastmind.agents.roster import LEVELS
from beastmind.analysis.decisions import actions_taken
from beastmind.errors import InputError
from beastmind.formats.saves import home, read_sealed, write_sealed
from beastmind.table.recorded_fight import RecordedFight

STREAK_FORMAT = 1
LONG_ENOUGH = 3  # fights


class Suggestion(NamedTuple):
    level: str
    why: str


def _path() -> Path:
    return home() / "streaks.json"


def _is_a_fair_test(table: RecordedFight) -> bool:
    """A first try, with a result, in which the player mostly made their own choices."""
    own = [step.by_person for step in actions_taken(table) if step.turn[0] == 0]
    return table.winner in ("party", "foes") and table.is_first_try and 2 * sum(own) > len(own)


def note_result(table: RecordedFight) -> Suggestion | None:
    """A fight counts once, by how it first ended."""
    level, won = table.now.settings["level"], table.winner == "party"
    if level not in LEVELS or not table.save or not _is_a_fair_test(table):
        return None
    fight = f"{table.save.path.stem} {table.history[0].stream}"
    home().mkdir(parents=True, exist_ok=True)
    with FileLock(_path().with_suffix(".lock")):
        try:
            runs = read_sealed(_path(), STREAK_FORMAT)["runs"] if _path().exists() else {}
        except InputError:  # kept aside, for whatever can read it
            _path().replace(_path().with_suffix(".unreadable"))
            runs = {}
        run = runs.get(table.rules.name, {})
        if run.get("fight") == fight:
            return None
        length = run["length"] + 1 if (run.get("level"), run.get("won")) == (level, won) else 1
        runs[table.rules.name] = {"level": level, "won": won, "length": length, "fight": fight}
        write_sealed(_path(), {"format": STREAK_FORMAT, "runs": runs})
    place = LEVELS.index(level) + (1 if won else -1)
    if length < LONG_ENOUGH or not 0 <= place < len(LEVELS):
        return None
    other, results = LEVELS[place], "wins" if won else "losses"
    why = f"That is {length} {results} in a row against {level}. You may prefer {other}."
    return Suggestion(other, why)
