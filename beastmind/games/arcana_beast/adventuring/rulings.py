"""Tests, Skill Challenges and downtime at the GM's table."""

from collections.abc import Callable
from dataclasses import asdict
from functools import partial

from beastmind.errors import InputError
from beastmind.formats.typed import LineReader
from beastmind.rules.adventuring import COSTLY, SUCCESS
from beastmind.rules.core import Side, Status
from beastmind.rules.rulings.context import Ruling
from ..combat.beasts import pair_of
from ..state import BINDER
from ..text.names import NearMiss
from .called_tests import (
    Context,
    adventurers,
    in_combat,
    is_in_party,
    odds_of,
    read_adventurer,
    read_extras,
    read_rating,
    read_stat,
    ready,
    roll_tests,
    social_test,
)
from .challenges import ChallengeScore
from .downtime_rulings import take_downtime
from .exploration import SCOUTED, Adventurer, PreparedTest, adventurers_of, prepare_test
from .opposed import OpposedTest
from .schema import CALMING, DIFFICULTIES, TEMPERAMENTS, tables
from .wild import approach_test

GROUPS = {"party": (False, True), "beasts": (False,), "binders": (True,)}  # by `is_binder`


def _is_fit(ctx: Context, one: Adventurer) -> bool:
    beast = pair_of(ctx.fight, one.who)
    if beast.guest or (in_combat(ctx) and beast.status != Status.ACTIVE):
        return False
    return bool(beast.binder.stamina if one.who >= BINDER else beast.hp)


def _makers(ctx: Context, words: LineReader) -> list[Adventurer]:
    """One beast or binder, or all of a group who are fit to make a Test."""
    group = words.left[0].casefold() if words else ""
    if group not in GROUPS or group in map(str.casefold, adventurers(ctx)):
        return [read_adventurer(ctx, words)]
    del words.left[0]
    members = (one for one in adventurers(ctx, Side.PARTY).values() if _is_fit(ctx, one))
    if not (makers := [ready(ctx, one) for one in members if one.is_binder in GROUPS[group]]):
        raise InputError(f"none of the {group} can make a Test.")
    return makers


def _exploration(ctx: Context, words: LineReader) -> list[PreparedTest]:
    makers, stat = _makers(ctx, words), read_stat(words)
    difficulty = read_rating(words, DIFFICULTIES, "Difficulty")
    abilities, modifiers = read_extras(words, *makers)
    if ctx.names.scouted and is_in_party(ctx, makers[0]):
        modifiers += (SCOUTED,)
    return [prepare_test(one, stat, difficulty, abilities, modifiers) for one in makers]


def _social(ctx: Context, words: LineReader) -> list[PreparedTest]:
    return [social_test(ctx, words, read_adventurer(ctx, words))]


def _approach(ctx: Context, words: LineReader) -> list[PreparedTest]:
    one = read_adventurer(ctx, words)
    temperament = read_rating(words, TEMPERAMENTS, "temperament")
    abilities, modifiers = read_extras(words, one)
    partner = adventurers_of(ctx.names, pair_of(ctx.fight, one.who))[0]
    return [approach_test(one, partner, temperament, None, (*abilities, *CALMING), *modifiers)]


TESTS = {"test": _exploration, "social": _social, "approach": _approach}


def odds(ctx: Context, words: LineReader) -> None:
    read = words.one_of(TESTS | {"opposed": None}, "kind of Test", 1)
    ctx.said += map(odds_of, read(ctx, words)) if read else [OpposedTest.read(ctx, words).odds]


def _record(ctx: Context, score: ChallengeScore) -> None:
    ctx.names.challenge = None if score.result else asdict(score)
    ctx.public.append(f"  {score}")


def _count(ctx: Context, test: PreparedTest, passed: bool) -> None:
    """Count the Test toward the Skill Challenge, if one is under way."""
    if ctx.names.challenge:
        score, name = ChallengeScore(**ctx.names.challenge), test.adventurer.name
        ctx.remark(not score.allows(name, test.stat), "no one uses a Stat twice running")
        _record(ctx, score.after(name, test.stat, passed))


def _roll(
    read: Callable[[Context, LineReader], list[PreparedTest]], ctx: Context, words: LineReader
) -> None:
    tests, running = read(ctx, words), ctx.names.challenge
    grades = roll_tests(ctx, *tests)
    for test, grade in zip(tests, grades, strict=True):
        _count(ctx, test, grade == SUCCESS)
    ctx.names.missed = None
    if grades == [COSTLY]:
        one = tests[0].adventurer
        ctx.names.missed = NearMiss(one.name, one.who, tests[0].stat, running)
        if not in_combat(ctx):
            ctx.said.append("  `costly hp` or `costly stamina` makes it a Costly Success.")


def opposed(ctx: Context, words: LineReader) -> None:
    test = OpposedTest.read(ctx, words)
    won = test.roll(ctx)
    sides = ((test.challenger, won), (test.defender, not won))
    of_party = [
        (one, passed)
        for one, passed in sides
        if isinstance(one, PreparedTest) and is_in_party(ctx, one.adventurer)
    ]
    if len(of_party) == 1:
        _count(ctx, *of_party[0])
    ctx.names.missed = None


def costly(ctx: Context, words: LineReader) -> None:
    """Turn the latest Test into a Costly Success, if it missed by exactly one."""
    in_stamina = words.one_of({"hp": False, "stamina": True}, "cost")
    if not (missed := ctx.names.missed):
        raise InputError("a Costly Success follows a Test that missed by exactly one.")
    ctx.remark(in_combat(ctx), "a Costly Success is for outside combat")
    beast, names = pair_of(ctx.fight, missed.who), ctx.names
    price = tables()["house_rules"]["costly_stamina" if in_stamina else "costly_hp"]
    of_binder = in_stamina and not beast.lone_binder
    unit = "Stamina" if in_stamina or beast.lone_binder else "HP"
    if (beast.binder.stamina if of_binder else beast.hp) <= price:
        raise InputError(f"{names.of(beast.slot)} has no {price} {unit} to spare.")
    if of_binder:
        beast.binder.stamina -= price
    else:
        beast.hp -= price
    payer = names.of(beast.slot + BINDER * of_binder)
    told = ctx.public if beast.side == Side.PARTY else ctx.said
    told.append(f"Costly Success: {payer} loses {price} {unit}.")
    if missed.challenge:
        before = ChallengeScore(**missed.challenge)
        _record(ctx, before.after(missed.name, missed.stat, True))
    ctx.names.missed = None


def challenge(ctx: Context, words: LineReader) -> None:
    if words.takes("off"):
        ctx.names.challenge = None
        ctx.public.append("The Skill Challenge is called off.")
    else:
        score = ChallengeScore(words.number(0, 1, 20))
        ctx.names.challenge = asdict(score)
        ctx.public.append(f"{score} Every Test now counts toward it.")
    ctx.names.missed = None


RULINGS = [
    Ruling(
        "test NAME|party|beasts|binders STAT 2|hard [TALENT|boost|setback|+1]",
        "an Exploration Test against that Difficulty",
        partial(_roll, _exploration),
    ),
    Ruling(
        "social NAME 2|wary [TALENT|boost|setback|+1]",
        "a Spirit Test against that Resistance",
        partial(_roll, _social),
    ),
    Ruling(
        "approach NAME 2|docile [boost|setback|+1]",
        "approach a wild beast of that temperament",
        partial(_roll, _approach),
    ),
    Ruling(
        "opposed NAME STAT [TALENT|boost|+1] vs NAME|3d6 [STAT] [...]",
        "an Opposed Test; the second defends, and wins a tie",
        opposed,
    ),
    Ruling(
        "downtime NAME train TALENT|craft ITEM|socialize wary|reconnect|explore",
        "one Downtime Activity",
        take_downtime,
    ),
    Ruling("odds test|social|approach|opposed NAME ...", "its chances, without rolling", odds),
    Ruling("costly hp|stamina", "turn a miss by one into a Costly Success", costly),
    Ruling("challenge 3|off", "start a Skill Challenge that needs so many successes", challenge),
]
