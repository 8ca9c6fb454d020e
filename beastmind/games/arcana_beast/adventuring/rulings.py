"""Tests and Skill Challenges at the GM's table."""

import re
from collections.abc import Callable
from dataclasses import asdict

from beastmind.errors import InputError
from beastmind.formats.typed import Words
from beastmind.games.arcana_beast.adventuring.challenges import Tally
from beastmind.games.arcana_beast.adventuring.exploration import (
    Character,
    Modifier,
    Trial,
    characters_of,
    exploration_test,
)
from beastmind.games.arcana_beast.adventuring.sheets import (
    CALMING,
    DIFFICULTIES,
    RESISTANCES,
    TEMPERAMENTS,
    lore,
)
from beastmind.games.arcana_beast.adventuring.wild import approach_test
from beastmind.games.arcana_beast.combat.beasts import pair_of
from beastmind.games.arcana_beast.combat.knockout import end_all_conditions
from beastmind.games.arcana_beast.combat.pools import (
    COUNTED,
    Pool,
    beast_pool,
    binder_pool,
    raise_gauge,
    use_up_next_roll,
)
from beastmind.games.arcana_beast.events import Happened, Purpose
from beastmind.games.arcana_beast.rulings.combatants import Context
from beastmind.games.arcana_beast.state import BINDER, RollKind
from beastmind.games.arcana_beast.text.names import STATS, NearMiss
from beastmind.rules.adventuring import COSTLY, SUCCESS, thrown
from beastmind.rules.core import Side, Winner
from beastmind.rules.dice import note
from beastmind.rules.rulings.context import Ruling, RulingContext
from beastmind.rules.text.menus import percent

MOST_MODIFIERS = 8


def _pool_of(case: Context, who: int) -> Pool:
    """A Test starts from the same pool as any roll of the fight."""
    fight = case.fights.copy().first
    beast = pair_of(fight, who)
    if fight.winner != Winner.NONE:  # the record keeps them until the party has rested
        end_all_conditions(beast)
    if who >= BINDER:
        pool = binder_pool(fight, beast, RollKind.TESTS, 0)
    else:
        pool = beast_pool(fight, beast, RollKind.TESTS, 0, True)
    return Pool(*map(int, pool))


def _character(case: Context, words: Words) -> Character:
    names = case.names
    everyone = {
        one.name: one
        for slot in case.present().values()
        for one in characters_of(names, case.fight.beasts[slot])
    }
    one = words.one_of(everyone, "beast or binder", 1)
    return one._replace(pool=_pool_of(case, one.who))


def _rating(words: Words, ratings: dict[str, int], what: str) -> int:
    return words.one_of(ratings | {str(number): number for number in ratings.values()}, what)


def _help(words: Words, one: Character) -> tuple[tuple[str, ...], tuple[Modifier, ...]]:
    """The rest of the line: Talents or Qualities, `boost`, `setback`, and dice such as `+1`."""
    knacks, modifiers = [], list[Modifier]()
    while words:
        if len(modifiers) == MOST_MODIFIERS:
            raise InputError(f"a Test takes at most {MOST_MODIFIERS} modifiers.")
        if re.fullmatch(r"[+-][1-9]", words.left[0]):
            modifiers.append(Modifier("GM", dice=int(words.left.pop(0))))
            continue
        options: dict[str, str | int] = {knack.name: knack.name for knack in one.knacks}
        meant = words.one_of(options | {"boost": 1, "setback": -1}, "Talent, Quality or modifier")
        if isinstance(meant, str):
            knacks.append(meant)
        else:
            modifiers.append(Modifier("GM", meant))
    return tuple(knacks), tuple(modifiers)


def _test(case: Context, words: Words) -> Trial:
    one, stat = _character(case, words), words.one_of({stat: stat for stat in STATS}, "stat")
    difficulty = _rating(words, DIFFICULTIES, "Difficulty")
    return exploration_test(one, stat, difficulty, *_help(words, one))


def _social(case: Context, words: Words) -> Trial:
    one = _character(case, words)
    resistance = _rating(words, RESISTANCES, "Resistance")
    return exploration_test(one, "spirit", resistance, *_help(words, one))


def _approach(case: Context, words: Words) -> Trial:
    one = _character(case, words)
    temperament = _rating(words, TEMPERAMENTS, "temperament")
    knacks, modifiers = _help(words, one)
    partner = characters_of(case.names, pair_of(case.fight, one.who))[0]
    return approach_test(one, partner, temperament, None, (*knacks, *CALMING), *modifiers)


TRIALS = {"test": _test, "social": _social, "approach": _approach}


def _odds(trial: Trial) -> str:
    short = percent(trial.roll.chances[COSTLY])
    return f"{trial}: passes {percent(trial.chance)}, one short {short}."


def odds(case: Context, words: Words) -> None:
    case.said.append(_odds(words.one_of(TRIALS, "kind of Test", 1)(case, words)))


def _in_combat(case: Context) -> bool:
    return case.begun and case.fight.winner == Winner.NONE


def _count(case: Context, before: Tally, name: str, stat: str, passed: bool) -> None:
    tally = before.after(name, stat, passed)
    case.names.challenge = None if tally.result else asdict(tally)
    case.public.append(f"  {tally}")


def _roll(read: Callable[[RulingContext, Words], Trial], case: Context, words: Words) -> None:
    trial, tray = read(case, words), case.tray
    one, side = trial.character, pair_of(case.fight, trial.character.who).side
    told = case.public if side == Side.PARTY else case.said  # a pool gives its stat away
    told.append(_odds(trial))
    note(tray, Happened.POOL, one.who, trial.roll.dice)  # the narrator words the request by it
    faces = thrown(tray, trial.roll, side, one.who, Purpose.TEST)
    grade, line = trial.roll.read(faces)
    told.append(f"  [{line.rpartition(': [')[2]}")
    use_up_next_roll(case.fight, tray, one.who)
    if _in_combat(case) and side == Side.PARTY:
        raise_gauge(case.fight, tray, sum(face & ~COUNTED >= 6 for face in faces))
    running = case.names.challenge
    if running:
        tally = Tally(**running)
        case.remark(not tally.allows(one.name, trial.stat), "no one uses a Stat twice running")
        _count(case, tally, one.name, trial.stat, grade == SUCCESS)
    missed = NearMiss(one.name, one.who, trial.stat, running)
    case.names.missed = missed if grade == COSTLY else None
    if grade == COSTLY and not _in_combat(case):
        case.said.append("  `costly hp` or `costly stamina` makes it a Costly Success.")


def costly(case: Context, words: Words) -> None:
    """It turns the latest Test, if that missed by one, into a success."""
    in_stamina = words.one_of({"hp": False, "stamina": True}, "cost")
    if not (missed := case.names.missed):
        raise InputError("a Costly Success follows a Test that missed by exactly one.")
    case.remark(_in_combat(case), "a Costly Success is for outside combat")
    beast, names = pair_of(case.fight, missed.who), case.names
    price = lore()["house_rules"]["costly_stamina" if in_stamina else "costly_hp"]
    of_binder = in_stamina and not beast.lone_binder
    unit = "Stamina" if in_stamina or beast.lone_binder else "HP"
    if (beast.binder.stamina if of_binder else beast.hp) <= price:
        raise InputError(f"{names.of(beast.slot)} has no {price} {unit} to spare.")
    if of_binder:
        beast.binder.stamina -= price
    else:
        beast.hp -= price
    payer = names.of(beast.slot + BINDER * of_binder)
    told = case.public if beast.side == Side.PARTY else case.said
    told.append(f"Costly Success: {payer} loses {price} {unit}.")
    if missed.challenge:
        _count(case, Tally(**missed.challenge), missed.name, missed.stat, True)
    case.names.missed = None


def challenge(case: Context, words: Words) -> None:
    if words.takes("off"):
        case.names.challenge = None
        case.public.append("The Skill Challenge is called off.")
    else:
        tally = Tally(words.number(0, 1, 20))
        case.names.challenge = asdict(tally)
        case.public.append(f"{tally} Every Test now counts toward it.")
    case.names.missed = None


def _rolled(kind: str, usage: str, meaning: str) -> Ruling:
    return Ruling(
        f"{kind} NAME {usage}", meaning, lambda case, words: _roll(TRIALS[kind], case, words)
    )


RULINGS = [
    _rolled(
        "test",
        "STAT 2|hard [TALENT|boost|setback|+1]",
        "an Exploration Test against that Difficulty",
    ),
    _rolled("social", "2|wary [TALENT|boost|setback|+1]", "a Spirit Test against that Resistance"),
    _rolled("approach", "2|docile [boost|setback|+1]", "approach a wild beast of that temperament"),
    Ruling("odds test|social|approach NAME ...", "its chances, without rolling", odds),
    Ruling("costly hp|stamina", "turn a miss by one into a Costly Success", costly),
    Ruling("challenge 3|off", "start a Skill Challenge that needs so many successes", challenge),
]
