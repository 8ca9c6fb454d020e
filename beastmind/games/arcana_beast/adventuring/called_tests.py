"""What every Test that a GM calls for shares: reading who makes it and how, and rolling it."""

import re
from collections.abc import Sequence

from beastmind.errors import InputError
from beastmind.formats.typed import LineReader
from beastmind.rules.adventuring import COSTLY, roll_dice
from beastmind.rules.core import Side, Winner
from beastmind.rules.dice import emit
from beastmind.rules.guests import run_by
from beastmind.rules.rulings.context import RulingContext
from beastmind.rules.text.menus import percent
from ..combat.beasts import is_pc, pair_of
from ..combat.knockout import end_all_conditions
from ..combat.pools import COUNTED, Pool, beast_pool, binder_pool, raise_gauge, use_up_next_roll
from ..events import Happened, Purpose
from ..state import BINDER, Beast, RollKind
from ..text.names import STATS, ArcanaNames
from .exploration import (
    RECONNECTED,
    SCOUTED,
    Adventurer,
    Modifier,
    PreparedTest,
    adventurers_of,
    prepare_test,
)
from .schema import RESISTANCES

Context = RulingContext[ArcanaNames, Beast]
Extras = tuple[tuple[str, ...], tuple[Modifier, ...]]  # the relevant abilities, and the modifiers

MAX_MODIFIERS = 8


def _pool_of(ctx: Context, who: int) -> Pool:
    """A Test starts from the same pool as any roll of the fight."""
    fight = ctx.fights.copy().first
    beast = pair_of(fight, who)
    if fight.winner != Winner.NONE:  # conditions stay in the record until the party has rested
        end_all_conditions(beast)
    if who >= BINDER:
        pool = binder_pool(fight, beast, RollKind.TESTS, 0)
    else:
        pool = beast_pool(fight, beast, RollKind.TESTS, 0, True)
    return Pool(*map(int, pool))


def adventurers(ctx: Context, side: Side | None = None) -> dict[str, Adventurer]:
    return {
        one.name: one
        for slot in ctx.present(side).values()
        for one in adventurers_of(ctx.names, ctx.fight.beasts[slot])
    }


def ready(ctx: Context, one: Adventurer) -> Adventurer:
    """With all that now bears on their next roll."""
    return one._replace(pool=_pool_of(ctx, one.who), home_made=tuple(ctx.names.conditions))


def read_adventurer(ctx: Context, words: LineReader, keep: int = 1) -> Adventurer:
    return ready(ctx, words.one_of(adventurers(ctx), "beast or binder", keep))


def read_stat(words: LineReader) -> str:
    return words.one_of({stat: stat for stat in STATS}, "stat")


def read_rating(words: LineReader, ratings: dict[str, int], what: str) -> int:
    return words.one_of(ratings | {str(number): number for number in ratings.values()}, what)


def read_extras(words: LineReader, *makers: Adventurer) -> Extras:
    """Read the rest of the line: Talents or Qualities, `boost`, `setback`, `flaw` and `+1`."""
    abilities, modifiers = [], list[Modifier]()
    while words:
        if len(modifiers) == MAX_MODIFIERS:
            raise InputError(f"a Test takes at most {MAX_MODIFIERS} modifiers.")
        if re.fullmatch(r"[+-][1-9]", words.left[0]):
            modifiers.append(Modifier("GM", dice=int(words.left.pop(0))))
            continue
        if words.takes("flaw"):
            modifiers.append(Modifier("Flaw", -1))
            continue
        known = (ability.name for one in makers for ability in one.abilities)
        options: dict[str, str | int] = {name: name for name in known}
        meant = words.one_of(options | {"boost": 1, "setback": -1}, "Talent, Quality or modifier")
        if isinstance(meant, str):
            abilities.append(meant)
        else:
            modifiers.append(Modifier("GM", meant))
    return tuple(abilities), tuple(modifiers)


def social_test(ctx: Context, words: LineReader, one: Adventurer) -> PreparedTest:
    resistance = read_rating(words, RESISTANCES, "Resistance")
    abilities, modifiers = read_extras(words, one)
    if ctx.names.beast(one.who).reconnected:
        modifiers += (RECONNECTED,)
    return prepare_test(one, "spirit", resistance, abilities, modifiers)


def in_combat(ctx: Context) -> bool:
    return ctx.begun and ctx.fight.winner == Winner.NONE


def is_in_party(ctx: Context, one: Adventurer) -> bool:
    return bool(pair_of(ctx.fight, one.who).side == Side.PARTY)


def odds_of(test: PreparedTest) -> str:
    short = percent(test.roll.chances[COSTLY])
    return f"{test}: passes {percent(test.chance)}, one short {short}."


def throw_for(ctx: Context, test: PreparedTest) -> list[int]:
    who = test.adventurer.who
    emit(ctx.tray, Happened.POOL, who, test.roll.dice)  # for the narrator to ask for the roll
    return roll_dice(ctx.tray, test.roll, run_by(pair_of(ctx.fight, who)), who, Purpose.TEST)


def after_roll(ctx: Context, one: Adventurer, faces: Sequence[int]) -> None:
    """Call it once every roll is in, since each attempt's log must begin with the last one's."""
    use_up_next_roll(ctx.fight, ctx.tray, one.who)
    if in_combat(ctx) and is_pc(pair_of(ctx.fight, one.who)):
        raise_gauge(ctx.fight, ctx.tray, sum(face & ~COUNTED >= 6 for face in faces))


def roll_tests(ctx: Context, *tests: PreparedTest) -> list[str]:
    """Roll each in turn after showing its odds, and return their grades."""
    grades, rolled = [], []
    for test in tests:
        # A foe's pool reveals its stat.
        told = ctx.public if is_in_party(ctx, test.adventurer) else ctx.said
        told.append(odds_of(test))
        rolled.append(throw_for(ctx, test))
        grade, line = test.roll.read(rolled[-1])
        told.append(f"  [{line.rpartition(': [')[2]}")
        grades.append(grade)
    for test, faces in zip(tests, rolled, strict=True):
        after_roll(ctx, test.adventurer, faces)
        ctx.names.scouted &= SCOUTED not in test.modifiers
        ctx.names.beast(test.adventurer.who).reconnected &= RECONNECTED not in test.modifiers
    return grades
