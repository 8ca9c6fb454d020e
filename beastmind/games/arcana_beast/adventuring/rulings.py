"""Tests and Skill Challenges at the GM's table."""

import re
from collections.abc import Callable
from dataclasses import asdict
from functools import partial

from beastmind.errors import InputError
from beastmind.formats.typed import LineReader
from beastmind.rules.adventuring import COSTLY, SUCCESS, roll_dice
from beastmind.rules.core import Side, Winner
from beastmind.rules.dice import emit
from beastmind.rules.rulings.context import Ruling, RulingContext
from beastmind.rules.text.menus import percent
from ..combat.beasts import pair_of
from ..combat.knockout import end_all_conditions
from ..combat.pools import COUNTED, Pool, beast_pool, binder_pool, raise_gauge, use_up_next_roll
from ..events import Happened, Purpose
from ..state import BINDER, Beast, RollKind
from ..text.names import STATS, ArcanaNames, NearMiss
from .challenges import ChallengeScore
from .exploration import Adventurer, Modifier, PreparedTest, adventurers_of, prepare_test
from .schema import CALMING, DIFFICULTIES, RESISTANCES, TEMPERAMENTS, tables
from .wild import approach_test

Context = RulingContext[ArcanaNames, Beast]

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


def _adventurer(ctx: Context, words: LineReader) -> Adventurer:
    everyone = {
        one.name: one
        for slot in ctx.present().values()
        for one in adventurers_of(ctx.names, ctx.fight.beasts[slot])
    }
    one = words.one_of(everyone, "beast or binder", 1)
    return one._replace(pool=_pool_of(ctx, one.who))


def _rating(words: LineReader, ratings: dict[str, int], what: str) -> int:
    return words.one_of(ratings | {str(number): number for number in ratings.values()}, what)


def _extras(words: LineReader, one: Adventurer) -> tuple[tuple[str, ...], tuple[Modifier, ...]]:
    """Read the rest of the line: Talents or Qualities, `boost`, `setback`, and dice like `+1`."""
    abilities, modifiers = [], list[Modifier]()
    while words:
        if len(modifiers) == MAX_MODIFIERS:
            raise InputError(f"a Test takes at most {MAX_MODIFIERS} modifiers.")
        if re.fullmatch(r"[+-][1-9]", words.left[0]):
            modifiers.append(Modifier("GM", dice=int(words.left.pop(0))))
            continue
        options: dict[str, str | int] = {ability.name: ability.name for ability in one.abilities}
        meant = words.one_of(options | {"boost": 1, "setback": -1}, "Talent, Quality or modifier")
        if isinstance(meant, str):
            abilities.append(meant)
        else:
            modifiers.append(Modifier("GM", meant))
    return tuple(abilities), tuple(modifiers)


def _exploration(ctx: Context, words: LineReader) -> PreparedTest:
    one, stat = _adventurer(ctx, words), words.one_of({stat: stat for stat in STATS}, "stat")
    difficulty = _rating(words, DIFFICULTIES, "Difficulty")
    return prepare_test(one, stat, difficulty, *_extras(words, one))


def _social(ctx: Context, words: LineReader) -> PreparedTest:
    one = _adventurer(ctx, words)
    resistance = _rating(words, RESISTANCES, "Resistance")
    return prepare_test(one, "spirit", resistance, *_extras(words, one))


def _approach(ctx: Context, words: LineReader) -> PreparedTest:
    one = _adventurer(ctx, words)
    temperament = _rating(words, TEMPERAMENTS, "temperament")
    abilities, modifiers = _extras(words, one)
    partner = adventurers_of(ctx.names, pair_of(ctx.fight, one.who))[0]
    return approach_test(one, partner, temperament, None, (*abilities, *CALMING), *modifiers)


TESTS = {"test": _exploration, "social": _social, "approach": _approach}


def _odds(test: PreparedTest) -> str:
    short = percent(test.roll.chances[COSTLY])
    return f"{test}: passes {percent(test.chance)}, one short {short}."


def odds(ctx: Context, words: LineReader) -> None:
    ctx.said.append(_odds(words.one_of(TESTS, "kind of Test", 1)(ctx, words)))


def _in_combat(ctx: Context) -> bool:
    return ctx.begun and ctx.fight.winner == Winner.NONE


def _record(ctx: Context, score: ChallengeScore) -> None:
    ctx.names.challenge = None if score.result else asdict(score)
    ctx.public.append(f"  {score}")


def _roll(
    read: Callable[[Context, LineReader], PreparedTest], ctx: Context, words: LineReader
) -> None:
    test, tray = read(ctx, words), ctx.tray
    one, side = test.adventurer, pair_of(ctx.fight, test.adventurer.who).side
    told = ctx.public if side == Side.PARTY else ctx.said  # a foe's pool reveals its stat
    told.append(_odds(test))
    emit(tray, Happened.POOL, one.who, test.roll.dice)  # for the narrator to ask for the roll
    faces = roll_dice(tray, test.roll, side, one.who, Purpose.TEST)
    grade, line = test.roll.read(faces)
    told.append(f"  [{line.rpartition(': [')[2]}")
    use_up_next_roll(ctx.fight, tray, one.who)
    if _in_combat(ctx) and side == Side.PARTY:
        raise_gauge(ctx.fight, tray, sum(face & ~COUNTED >= 6 for face in faces))
    running = ctx.names.challenge
    if running:
        score = ChallengeScore(**running)
        ctx.remark(not score.allows(one.name, test.stat), "no one uses a Stat twice running")
        _record(ctx, score.after(one.name, test.stat, grade == SUCCESS))
    missed = NearMiss(one.name, one.who, test.stat, running)
    ctx.names.missed = missed if grade == COSTLY else None
    if grade == COSTLY and not _in_combat(ctx):
        ctx.said.append("  `costly hp` or `costly stamina` makes it a Costly Success.")


def costly(ctx: Context, words: LineReader) -> None:
    """Turn the latest Test into a Costly Success, if it missed by exactly one."""
    in_stamina = words.one_of({"hp": False, "stamina": True}, "cost")
    if not (missed := ctx.names.missed):
        raise InputError("a Costly Success follows a Test that missed by exactly one.")
    ctx.remark(_in_combat(ctx), "a Costly Success is for outside combat")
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
        "test NAME STAT 2|hard [TALENT|boost|setback|+1]",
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
    Ruling("odds test|social|approach NAME ...", "its chances, without rolling", odds),
    Ruling("costly hp|stamina", "turn a miss by one into a Costly Success", costly),
    Ruling("challenge 3|off", "start a Skill Challenge that needs so many successes", challenge),
]
