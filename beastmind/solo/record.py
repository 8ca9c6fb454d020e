"""A player's record in one game: results, rating, and what they have been taught."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field
from math import log, sqrt
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from beastmind.agents.matches import Z_95
from beastmind.errors import InputError
from beastmind.formats.saves import home, read_sealed, reporting_damage, write_sealed

RECORD_FORMAT = 1
# On Elo's scale. A fight is rated by `expert`'s chance in it, so `expert` would settle at its own.
EXPERT_RATING, FIRST_RATING, FIRST_DEVIATION = 1800, 1500, 300
MASTER_EDGE = 60  # how much harder `master` makes a fight whose chance was found against `expert`
ELO = 400 / log(10)
FIGHT_DEVIATION, DRIFT = 30, 8


@dataclass
class Result:
    key: str  # of the fight, which counts once
    save: str
    when: float
    kind: str  # as in `SoloTerms`, or "" for an encounter of the player's own
    title: str
    partner: str
    level: str
    winner: str
    own_play: bool  # the player made most of the choices
    chance: float | None = None  # `expert`'s, if the fight is rated
    rival: int | None = None
    date: str | None = None  # of today's fight
    line: str = ""  # to share
    foes: list[str] = field(default_factory=list)

    @property
    def won(self) -> bool:
        return self.winner == "party"


@dataclass
class Position:
    """A step of a saved fight, at which the player made a costly mistake."""

    save: str
    at: int
    done: bool = False


class Rating(NamedTuple):
    value: float
    margin: float  # at 95%
    fights: int

    def __str__(self) -> str:
        return f"{self.value:.0f} +/-{self.margin:.0f}"


def rating_of(results: list[Result]) -> Rating:
    """By Weng and Lin's Bayesian update of a Bradley-Terry model. A stand-off is not a win."""
    from openskill.models import BradleyTerryFull

    model = BradleyTerryFull(FIRST_RATING, FIRST_DEVIATION, ELO / sqrt(2), tau=DRIFT)
    player, rated = model.rating(), [(one, one.chance) for one in results if one.chance]
    for result, chance in rated:
        odds = min(chance, 0.99) / max(1 - chance, 0.01)
        hardness = EXPERT_RATING - ELO * log(odds) + MASTER_EDGE * (result.level == "master")
        teams = [[player], [model.rating(hardness, FIGHT_DEVIATION)]]
        (player,), _ = model.rate(teams, ranks=[0, 1] if result.won else [1, 0])
    return Rating(player.mu, Z_95 * player.sigma, len(rated))


def _path(system: str) -> Path:
    return home() / "records" / f"{system}.json"


@dataclass
class Record:
    results: list[Result] = field(default_factory=list)
    explained: list[str] = field(default_factory=list)  # the game's words
    had_lesson: bool = False
    mistakes: list[Position] = field(default_factory=list)
    reviewed: list[str] = field(default_factory=list)  # the saves that were searched for those
    puzzles: dict[str, bool] = field(default_factory=dict)  # whether each was solved at once

    @classmethod
    def load(cls, system: str) -> "Record":
        if not (path := _path(system)).exists():
            return cls()
        stored = read_sealed(path, RECORD_FORMAT)
        with reporting_damage(path):
            del stored["format"]
            results = [Result(**one) for one in stored.pop("results")]
            mistakes = [Position(**one) for one in stored.pop("mistakes")]
            return cls(results, mistakes=mistakes, **stored)

    @classmethod
    def if_readable(cls, system: str) -> "Record":
        """For what must go on without it. `load` gives the cause."""
        with suppress(InputError):
            return cls.load(system)
        return cls(had_lesson=True)

    @classmethod
    @contextmanager
    def changing(cls, system: str) -> Iterator["Record"]:
        """A file that cannot be read raises InputError, and is left as it is."""
        (path := _path(system)).parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.with_suffix(".lock")):
            yield (record := cls.load(system))
            write_sealed(path, {"format": RECORD_FORMAT, **asdict(record)})

    @property
    def rating(self) -> Rating:
        return rating_of(self.results)

    @property
    def rivals_beaten(self) -> int:
        wins = (one.rival for one in self.results if one.won and one.own_play)
        return max((rival + 1 for rival in wins if rival is not None), default=0)

    def daily(self, date: str) -> Result | None:
        """The first try on that day."""
        return next((one for one in self.results if one.date == date), None)


def latest_game() -> str | None:
    paths = sorted((home() / "records").glob("*.json"), key=lambda path: path.stat().st_mtime)
    return paths[-1].stem if paths else None
