"""Blood Aria's own rulings, on a wanderer, a creature or the whole scene."""

from beastmind.errors import InputError
from beastmind.formats.typed import Words
from beastmind.games.blood_aria.combat.blood import refill as refill_blood
from beastmind.games.blood_aria.combat.cast import release
from beastmind.games.blood_aria.combat.harm import fresh_wound, is_down, write_wound
from beastmind.games.blood_aria.combat.night_roll import edge_cap
from beastmind.games.blood_aria.combat.stats import rung_of, set_rungs, threshold_of
from beastmind.games.blood_aria.sheets.schema import LADDER, MAX_BLOOD
from beastmind.games.blood_aria.state import (
    MAX_INTENSITY,
    MAX_WOUNDS,
    Aimed,
    BloodSource,
    Character,
    Rung,
)
from beastmind.games.blood_aria.text.names import BloodAriaNames, counted, sentence
from beastmind.jit.records import bit, by_word, holds
from beastmind.rules.core import Side, Status
from beastmind.rules.rulings.context import RulingContext

MOST_BEATS = 100
MOST_GRANTED = 9
HIGHEST_THRESHOLD = 30
MOST_WOUND_NAMES = 2000
LONGEST_WOUND = 80
# Each condition's field, and the side that can have it.
CONDITIONS = {
    "aided": ("aided", Side.PARTY),
    "reeling": ("reeling", Side.PARTY),
    "ignoring wounds": ("ignores_wounds", Side.PARTY),
    "read": ("is_read", Side.FOES),
    "off balance": ("off_balance", Side.FOES),
    "feared": ("feared", Side.FOES),
}


Context = RulingContext[BloodAriaNames, Character]


def named(ctx: Context, words: Words, keep: int, side: Side) -> tuple[Character, str]:
    return ctx.named(words, keep, side, "creature" if side == Side.FOES else "wanderer")


def wound(ctx: Context, words: Words) -> None:
    who, name = named(ctx, words, 0, Side.PARTY)
    text = words.rest()
    if len(text) > LONGEST_WOUND:
        raise InputError(f"a wound's name is at most {LONGEST_WOUND} characters.")
    if who.wound_count == MAX_WOUNDS or len(ctx.names.wounds) >= MOST_WOUND_NAMES:
        raise InputError(f"a sheet holds at most {MAX_WOUNDS} wounds.")
    number = ctx.names.wound_number(text) if text else fresh_wound(ctx.fight, who, 0)
    write_wound(ctx.fight, who, number)
    ctx.public.append(f"{name} is wounded: {sentence(ctx.names.wounds[number])}")


def heal(ctx: Context, words: Words) -> None:
    who, name = named(ctx, words, 0, Side.PARTY)
    if not (wounds := ctx.names.wounds_of(who)):
        raise InputError(f"{name} has no wound.")
    healed = [words.one_of({one: one for one in wounds}, "wound")] if words else wounds
    ctx.names.set_wounds(who, [one for one in wounds if one not in healed])
    ctx.public.append(f"{name} is rid of {sentence(', '.join(healed))}")


def debts(ctx: Context, words: Words) -> None:
    who, name = named(ctx, words, 1, Side.PARTY)
    who.debts = words.number(who.debts, 0, 999)
    ctx.public.append(f"{name} now owes {counted(who.debts, 'debt')}.")


def reputation(ctx: Context, words: Words) -> None:
    who, name = named(ctx, words, 1, Side.PARTY)
    who.reputation = words.number(who.reputation, -999, 999)
    ctx.public.append(f"{name}'s reputation is now {who.reputation}.")


def edge(ctx: Context, words: Words) -> None:
    who, name = ctx.named(words, 1)
    who.granted_edge = words.number(who.granted_edge, -MOST_GRANTED, MOST_GRANTED)
    ctx.said.append(f"{name}'s next roll has {who.granted_edge:+} edge on top of any other.")
    stacked, cap = int(who.edges[Aimed.STRIKE]) + who.aided + who.granted_edge, edge_cap(ctx.fight)
    ctx.remark(stacked > cap, f"edge stacks to +{cap}")


def threshold(ctx: Context, words: Words) -> None:
    who, name = ctx.named(words, 1)
    if words.peek(by_word(Rung))[0]:
        value = threshold_of(words.one_of(by_word(Rung), "rung"))
    else:
        value = words.number(0, 1, HIGHEST_THRESHOLD)
    if who.side == Side.PARTY:
        who.ruled_threshold = value
        ctx.said.append(f"{name}'s next roll is against {value}.")
        ctx.remark(value not in LADDER, "a threshold is 7, 10, 13 or 16")
    elif value in LADDER:
        who.rung = who.strike_rung = rung_of(value)
        ctx.said.append(f"{name}'s threshold is now {value}, for Strikes too.")
    else:
        raise InputError("a creature's threshold is 7, 10, 13 or 16. A wanderer's roll takes any.")


def intensity(ctx: Context, words: Words) -> None:
    who, name = named(ctx, words, 1, Side.FOES)
    who.intensity = words.number(who.intensity, 1, MAX_INTENSITY)
    set_rungs(ctx.fight.house, who)
    ctx.said.append(f"{name}: intensity {who.intensity}, threshold {threshold_of(who.rung)}.")


def condition(ctx: Context, words: Words) -> None:
    who, name = ctx.named(words, 1)
    lifted = words.negated()
    which = words.one_of({c: c for c in CONDITIONS if CONDITIONS[c][1] == who.side}, "condition")
    setattr(who, CONDITIONS[which][0], not lifted)
    if which == "feared":
        set_rungs(ctx.fight.house, who)
    if is_down(ctx.fight, who):
        release(ctx.fight, who)
    ctx.public.append(f"{name} is {'no longer' if lifted else 'now'} {which}.")


def aim(ctx: Context, words: Words) -> None:
    """Change whom a creature presses. If it has yet to choose, this is its choice."""
    creature, name = named(ctx, words, 1, Side.FOES)
    prey, other = named(ctx, words, 0, Side.PARTY)
    for who, label in ((creature, name), (prey, other)):
        if who.status != Status.ACTIVE:
            raise InputError(f"{label} is not in the scene.")
    release(ctx.fight, creature)
    creature.target, creature.last_beat = prey.slot, ctx.fight.round_number
    prey.pressed_by |= bit(creature.slot)
    ctx.public.append(f"{name} turns on {other}.")


def refill(source: BloodSource, ctx: Context, words: Words) -> None:
    who, _ = named(ctx, words, 0, Side.PARTY)
    ctx.remark(not ctx.over and ctx.fight.joined, "blood comes only between scenes")
    ctx.remark(holds(ctx.fight.sources_used, source), "each source serves once an adventure")
    refill_blood(ctx.fight, ctx.tray, who, source)


def blood(ctx: Context, words: Words) -> None:
    fight = ctx.fight
    before, fight.blood = int(fight.blood), words.number(fight.blood, 0, MAX_BLOOD)
    ctx.public.append(f"Blood goes from {before} to {fight.blood}.")
    ctx.remark(fight.blood > before, "more takes feeding, an oath or cutting, between scenes")


def beat_limit(ctx: Context, words: Words) -> None:
    fight = ctx.fight
    fight.house.beat_limit = words.number(fight.house.beat_limit, 1, MOST_BEATS)
    fight.called_off &= fight.house.beat_limit <= fight.round_number
    ctx.public.append(f"The scene lasts {counted(fight.house.beat_limit, 'beat')} at most.")


def scene(ctx: Context, words: Words) -> None:
    lifted = words.negated()
    which = words.one_of({name: name for name in ("cornered", "extraordinary")}, "kind of scene")
    setattr(ctx.fight, which, not lifted)
    subject = "The wanderers are" if which == "cornered" else "The night is"
    ctx.public.append(f"{subject} {'no longer' if lifted else 'now'} {which}.")
