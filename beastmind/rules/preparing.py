"""`Preparing` is what a game provides for a GM's preparation, beyond the rules themselves."""

import random
from collections.abc import Callable, Mapping, Sequence
from enum import IntEnum
from functools import cache
from math import log
from typing import Any, Generic, NamedTuple, cast

from numpy.typing import NDArray
from pydantic import JsonValue

from beastmind.jit.records import Records
from beastmind.rules.ruleset import ruleset
from beastmind.rules.rulings.context import C, N
from beastmind.rules.sheets.schema import MAX_HP

Keys = dict[str, JsonValue]  # some of a sheet's keys, as a file has them
HP_STEP, HP_STEPS = 1.08, 20  # so HP can be tuned to about a fifth, or five times
HP_LIKE_ONE_FOE = 1.35  # more HP by this factor counts as about as large a change as one more foe


class Supply(NamedTuple):
    """Something that the party takes from fight to fight."""

    kind: str  # such as "items". The party's total of each kind is reported
    amounts: NDArray[Any]  # by fight
    name: str = ""  # such as "Mira's Smoke Bomb", if it can run out


class Aspect(IntEnum):
    """What a change to an encounter is about."""

    NUMBER = 0
    HP = 1
    ATTACK = 2
    DEFENCE = 3
    ACTIONS = 4  # in a turn


class Tunable(NamedTuple):
    """A number on a foe's sheet that tuning may change."""

    aspect: Aspect
    word: str  # such as "Brawn"
    now: float
    easier: Sequence[int]  # its other values, the nearest first
    harder: Sequence[int]
    keys: Callable[[int], Keys]  # what to write for a value
    size: float = 1.0  # of each step, where one foe more or fewer is 1


def stat(
    aspect: Aspect, word: str, now: int, bounds: tuple[int, int], key: str = "", size: float = 1.0
) -> Tunable:
    """A number that goes up and down by one, under one key. By default, the key is the word."""
    easier, harder = range(int(now) - 1, bounds[0] - 1, -1), range(int(now) + 1, bounds[1] + 1)
    return Tunable(aspect, word, int(now), easier, harder, lambda n: {key or word.lower(): n}, size)


def hit_points(now: float) -> Tunable:
    """The steps are by a factor, so that several foes' HP can be scaled together."""
    easier, harder = (
        [max(1, min(round(now * factor**step), MAX_HP)) for step in range(1, HP_STEPS + 1)]
        for factor in (1 / HP_STEP, HP_STEP)
    )
    size = log(HP_STEP) / log(HP_LIKE_ONE_FOE)
    return Tunable(Aspect.HP, "HP", now, easier, harder, lambda hp: {"hp": hp}, size)


class Preparing(Generic[N, C]):
    """Its defaults need only the shared records."""

    def supplies(self, records: Records, members: Sequence[int], names: N) -> list[Supply]:
        """What the party has in each of these fights. `members` are its slots."""
        return [Supply("HP", records["combatants"]["hp"][:, members].sum(axis=1))]

    def tunables(self, fight: Any, foe: C, sheet: Mapping[str, Any]) -> list[Tunable]:
        """At most one of each aspect. The sheet is as written, with what it is `based_on`."""
        return [hit_points(int(foe.hp))]

    def might(self, foe: C) -> tuple[float, float]:
        """Roughly how long it lasts and how hard it hits. It only puts foes in order."""
        return float(foe.hp), 1.0

    def is_usual_foe(self, sheet: Mapping[str, Any]) -> bool:
        """Whether this built-in sheet may be drafted as a foe."""
        return True

    def scene(self, rng: random.Random) -> tuple[str, Keys]:
        """Where a drafted fight is, as in "at the ford", and the file's keys that say so."""
        return "", {}


@cache
def preparing(system: str) -> Preparing:
    """The game's own, or else the default."""
    return cast(Preparing, ruleset(system).preparing or Preparing())
