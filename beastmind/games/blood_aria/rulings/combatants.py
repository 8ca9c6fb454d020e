"""A GM's rulings on one wanderer or creature."""

from beastmind.errors import InputError
from beastmind.formats.typed import Words
from beastmind.games.blood_aria.combat import blood
from beastmind.games.blood_aria.combat.cast import leave, release
from beastmind.games.blood_aria.combat.harm import fresh_wound, is_down, write_wound
from beastmind.games.blood_aria.combat.night_roll import edge_cap
from beastmind.games.blood_aria.combat.stats import rung_of, set_rungs, threshold_of
from beastmind.games.blood_aria.sheets.build import wound_number
from beastmind.games.blood_aria.sheets.schema import LADDER, MAX_COMPOSURE
from beastmind.games.blood_aria.state import (
    MAX_INTENSITY,
    MAX_WOUNDS,
    Aimed,
    Character,
    Rung,
    Source,
)
from beastmind.games.blood_aria.text.names import Names, counted, sentence
from beastmind.jit.records import bit, by_word, holds
from beastmind.rules.core import Side, Status, Winner
from beastmind.rules.rulings.carrying import keeping_damage
from beastmind.rules.rulings.common import (
    is_damage,
    remark_on_maximum,
    set_behavior,
)
from beastmind.rules.rulings.referee import Case

MOST_GRANTED = 9
HIGHEST_THRESHOLD = 30
MOST_WOUND_NAMES = 2000
LONGEST_WOUND = 80
# Each condition's field, and whose it can be.
CONDITIONS = {
    "aided": ("aided", Side.PARTY),
    "reeling": ("reeling", Side.PARTY),
    "ignoring wounds": ("ignores_wounds", Side.PARTY),
    "read": ("is_read", Side.FOES),
    "off balance": ("off_balance", Side.FOES),
    "feared": ("feared", Side.FOES),
}


def present(case: Case, side: Side | None = None) -> dict[str, int]:
    cast, names = case.fight.cast[: case.fight.count], Names(case.names)
    return {
        names.of(who.slot): int(who.slot)
        for who in cast
        if who.status != Status.WAITING and side in (None, who.side)
    }


def named(
    case: Case, words: Words, keep: int = 0, side: Side | None = None
) -> tuple[Character, str]:
    what = "combatant" if side is None else "creature" if side == Side.FOES else "wanderer"
    slot = words.one_of(present(case, side), what, keep)
    return case.fight.cast[slot], Names(case.names).of(slot)


def _set_composure(case: Case, who: Character, name: str, typed: int, damage: bool) -> None:
    value = min(typed, int(who.max_composure))
    what = "composure" if who.side == Side.PARTY else "progress to go"
    case.said.append(f"{name}: {who.composure} {what} becomes {value}.")
    remark_on_maximum(case, typed > value, value)
    who.composure = value
    if value:
        who.reeling = False
    if value and not damage and who.status != Status.ACTIVE:
        case.remark(True, "whoever has left a scene stays out of it")
        who.status = Status.ACTIVE
        case.fight.teams[who.side].active |= bit(who.slot)
        case.public.append(f"{name} is back in the scene.")
    elif not value and who.side == Side.FOES and who.status == Status.ACTIVE:
        leave(case.fight, who, Status.OUT)
        case.public.append(f"{name} is beaten.")


def composure(case: Case, words: Words) -> None:
    """It also knows one who was removed before the scene began."""
    everyone = {Names(case.names).of(slot): slot for slot in range(case.fight.count)}
    slot, damage = words.one_of(everyone, "combatant", 1), is_damage(words)
    who, name = case.fight.cast[slot], Names(case.names).of(slot)
    _set_composure(case, who, name, words.number(who.composure, 0, MAX_COMPOSURE), damage)


def max_composure(case: Case, words: Words) -> None:
    who, name = named(case, words, 1)
    was = int(who.max_composure)
    most = who.max_composure = words.number(was, 1, MAX_COMPOSURE)
    who.composure = keeping_damage(who.composure, was, most)
    what = "composure" if who.side == Side.PARTY else "progress to go"
    case.said.append(f"{name} has {who.composure}/{most} {what}.")


def progress(case: Case, words: Words) -> None:
    who, name = named(case, words, 1, Side.FOES)
    most = int(who.max_composure)
    made = words.number(most - who.composure, 0, MAX_COMPOSURE)
    _set_composure(case, who, name, max(0, most - made), most - made < who.composure)


def wound(case: Case, words: Words) -> None:
    who, name = named(case, words, 0, Side.PARTY)
    text = words.rest()
    if len(text) > LONGEST_WOUND:
        raise InputError(f"a wound's name is at most {LONGEST_WOUND} characters.")
    if who.wound_count == MAX_WOUNDS or len(case.names["wounds"]) >= MOST_WOUND_NAMES:
        raise InputError(f"a sheet holds at most {MAX_WOUNDS} wounds.")
    number = wound_number(case.names, text) if text else fresh_wound(case.fight, who, 0)
    write_wound(case.fight, who, number)
    case.public.append(f"{name} is wounded: {sentence(Names(case.names).wound(number))}")


def set_wounds(case: Case, who: Character, wounds: list[str]) -> None:
    numbers = [wound_number(case.names, one) for one in wounds[:MAX_WOUNDS]]
    who.wound_count, who.wounds = len(numbers), numbers + [0] * (MAX_WOUNDS - len(numbers))


def heal(case: Case, words: Words) -> None:
    who, name = named(case, words, 0, Side.PARTY)
    if not (wounds := Names(case.names).wounds(who)):
        raise InputError(f"{name} has no wound.")
    healed = [words.one_of({one: one for one in wounds}, "wound")] if words else wounds
    set_wounds(case, who, [one for one in wounds if one not in healed])
    case.public.append(f"{name} is rid of {sentence(', '.join(healed))}")


def debts(case: Case, words: Words) -> None:
    who, name = named(case, words, 1, Side.PARTY)
    who.debts = words.number(who.debts, 0, 999)
    case.public.append(f"{name} now owes {counted(who.debts, 'debt')}.")


def reputation(case: Case, words: Words) -> None:
    who, name = named(case, words, 1, Side.PARTY)
    who.reputation = words.number(who.reputation, -999, 999)
    case.public.append(f"{name}'s reputation is now {who.reputation}.")


def edge(case: Case, words: Words) -> None:
    who, name = named(case, words, 1)
    who.granted_edge = words.number(who.granted_edge, -MOST_GRANTED, MOST_GRANTED)
    case.said.append(f"{name}'s next roll has {who.granted_edge:+} edge on top of any other.")
    stacked, cap = int(who.edges[Aimed.STRIKE]) + who.aided + who.granted_edge, edge_cap(case.fight)
    case.remark(stacked > cap, f"edge stacks to +{cap}")


def threshold(case: Case, words: Words) -> None:
    who, name = named(case, words, 1)
    if words.peek(by_word(Rung))[0]:
        value = threshold_of(words.one_of(by_word(Rung), "rung"))
    else:
        value = words.number(0, 1, HIGHEST_THRESHOLD)
    if who.side == Side.PARTY:
        who.ruled_threshold = value
        case.said.append(f"{name}'s next roll is against {value}.")
        case.remark(value not in LADDER, "a threshold is 7, 10, 13 or 16")
    elif value in LADDER:
        who.rung = who.strike_rung = rung_of(value)
        case.said.append(f"{name}'s threshold is now {value}, for Strikes too.")
    else:
        raise InputError("a creature's threshold is 7, 10, 13 or 16. A wanderer's roll takes any.")


def intensity(case: Case, words: Words) -> None:
    who, name = named(case, words, 1, Side.FOES)
    who.intensity = words.number(who.intensity, 1, MAX_INTENSITY)
    set_rungs(case.fight.house, who)
    case.said.append(f"{name}: intensity {who.intensity}, threshold {threshold_of(who.rung)}.")


def condition(case: Case, words: Words) -> None:
    who, name = named(case, words, 1)
    lifted = words.negated()
    which = words.one_of({c: c for c in CONDITIONS if CONDITIONS[c][1] == who.side}, "condition")
    setattr(who, CONDITIONS[which][0], not lifted)
    if which == "feared":
        set_rungs(case.fight.house, who)
    if is_down(case.fight, who):
        release(case.fight, who)
    case.public.append(f"{name} is {'no longer' if lifted else 'now'} {which}.")


def aim(case: Case, words: Words) -> None:
    """Change whom a creature presses. If it has yet to choose, this is its choice."""
    creature, name = named(case, words, 1, Side.FOES)
    prey, other = named(case, words, 0, Side.PARTY)
    for who, label in ((creature, name), (prey, other)):
        if who.status != Status.ACTIVE:
            raise InputError(f"{label} is not in the scene.")
    release(case.fight, creature)
    creature.target, creature.last_beat = prey.slot, case.fight.round_number
    prey.pressed_by |= bit(creature.slot)
    case.public.append(f"{name} turns on {other}.")


def behavior(case: Case, words: Words) -> None:
    set_behavior(case, words, *named(case, words, 1))


def refill(source: Source, case: Case, words: Words) -> None:
    (who, _), fight = named(case, words, 0, Side.PARTY), case.fight
    case.remark(fight.winner == Winner.NONE and fight.joined, "blood comes only between scenes")
    case.remark(holds(fight.sources_used, source), "each source serves once an adventure")
    blood.refill(fight, case.tray, who, source)
