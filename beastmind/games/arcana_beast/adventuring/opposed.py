"""Opposed Tests: both sides roll, more successes win, and a tie goes to the defender."""

import re
from dataclasses import dataclass

from beastmind.errors import InputError
from beastmind.formats.typed import LineReader
from beastmind.rules.dice import MAX_DICE, draw
from beastmind.rules.text.menus import percent
from ..combat.odds import chance_to_pass
from ..combat.pools import Pool, pool_size
from ..text.describe import dice_in_words
from ..text.names import STATS
from .called_tests import (
    Context,
    after_roll,
    is_in_party,
    read_adventurer,
    read_extras,
    read_stat,
    throw_for,
)
from .exploration import PreparedTest, faces_in_words, prepare_test, successes_in

AGAINST = ("vs", "vs.", "v", "versus", "against")
DICE = (6, 8, 10, 12)
UNNAMED = "Opponent"


def chance_to_beat(challenger: Pool, defender: Pool) -> float:
    most = pool_size(defender)
    at_least = [1.0, *(float(chance_to_pass(defender, count)) for count in range(1, most + 1)), 0.0]
    return sum(
        (at_least[count] - at_least[count + 1]) * float(chance_to_pass(challenger, count + 1))
        for count in range(min(most + 1, pool_size(challenger)))
    )


def _read_side(ctx: Context, words: LineReader, stat: str | None) -> PreparedTest:
    """The defender uses the challenger's stat, unless the line gives another."""
    one = read_adventurer(ctx, words, keep=int(stat is None))
    if stat is None or (words.peek(STATS)[0] and not one.has(words.left[:1])):
        stat = read_stat(words)
    return prepare_test(one, stat, 0, *read_extras(words, one))


@dataclass(frozen=True)
class BarePool:
    """The dice of someone who has no sheet. They are never typed in."""

    pool: Pool

    def throw(self, ctx: Context) -> list[int]:
        return [1 + int(draw(ctx.tray, self.pool.sides)) for _ in range(pool_size(self.pool))]

    def __str__(self) -> str:
        return dice_in_words(self.pool)


def _read_bare_pool(words: LineReader) -> BarePool | None:
    """Such as `3d6 boost`."""
    if not (typed := words and re.fullmatch(r"(?i)([0-9]{1,3})d([0-9]{1,3})", words.left[0])):
        return None
    if not 1 <= int(typed[1]) <= MAX_DICE or int(typed[2]) not in DICE:
        dice = ", ".join(f"d{sides}" for sides in DICE)
        raise InputError(f"a pool has 1 to {MAX_DICE} dice, of one of these kinds: {dice}.")
    del words.left[0]
    _, modifiers = read_extras(words)
    extra, net = sum(one.dice for one in modifiers), sum(one.boosts for one in modifiers)
    return BarePool(Pool(int(typed[1]), int(typed[2]), extra, net, 0, 0))


@dataclass(frozen=True)
class OpposedTest:
    challenger: PreparedTest
    defender: PreparedTest | BarePool

    @classmethod
    def read(cls, ctx: Context, words: LineReader) -> "OpposedTest":
        at = next((at for at, one in enumerate(words.left) if one.casefold() in AGAINST), None)
        if at is None:
            raise InputError('"vs" goes between the two, as in: opposed mira spirit vs alpha')
        first = LineReader(" ".join(words.left[:at]), words.usage)
        del words.left[: at + 1]
        challenger = _read_side(ctx, first, None)
        defender = _read_bare_pool(words) or _read_side(ctx, words, challenger.stat)
        if isinstance(defender, PreparedTest) and defender.adventurer == challenger.adventurer:
            raise InputError("an Opposed Test takes two.")
        return cls(challenger, defender)

    @property
    def _chance(self) -> str:
        return percent(chance_to_beat(self.challenger.pool, self.defender.pool))

    @property
    def odds(self) -> str:
        return f"{self.challenger} against {self.defender}: wins {self._chance}."

    def roll(self, ctx: Context) -> bool:
        """True if the challenger wins. Of a foe's roll, the players hear only the successes."""
        sides = self.challenger, self.defender
        names = [one.adventurer.name if isinstance(one, PreparedTest) else UNNAMED for one in sides]
        ctx.public.append(f"Opposed Test: {names[0]} against {names[1]}, who wins a tie.")
        rolled = [
            throw_for(ctx, one) if isinstance(one, PreparedTest) else one.throw(ctx)
            for one in sides
        ]
        scores = [successes_in(faces, one.pool) for one, faces in zip(sides, rolled, strict=True)]
        for one, name, faces, score in zip(sides, names, rolled, scores, strict=True):
            line = f"{one}: {faces_in_words(faces)} = {score}."
            if isinstance(one, PreparedTest) and is_in_party(ctx, one.adventurer):
                ctx.public.append(f"  {line}")
            else:
                ctx.public.append(f"  {name} rolls {score}.")
                ctx.said.append(f"  ({line})")
            if isinstance(one, PreparedTest):
                after_roll(ctx, one.adventurer, faces)
        won = scores[0] > scores[1]
        ctx.public.append(f"  {names[not won]} wins{' the tie' * (scores[0] == scores[1])}.")
        ctx.said.append(f"  ({names[0]}'s chance was {self._chance}.)")
        return won
