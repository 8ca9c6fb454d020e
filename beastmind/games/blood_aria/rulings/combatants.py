"""Blood Aria's own rulings, on a wanderer, a creature or the whole scene."""

from functools import partialmethod

from beastmind.errors import InputError
from beastmind.formats.matching import by_word
from beastmind.formats.typed import LineReader
from beastmind.jit.bitsets import bit, has_bit
from beastmind.rules.core import Side, Status
from beastmind.rules.rulings.combatants import (
    BEHAVIOR_HELP,
    ORDER_USAGE,
    OTHER_HELP,
    CombatantRulings,
    read_place,
)
from beastmind.rules.rulings.context import RulingContext
from ..combat.blood import refill as refill_blood
from ..combat.cast import release
from ..combat.harm import fresh_wound, is_down, write_wound
from ..combat.night_roll import edge_cap
from ..combat.stats import rung_of, set_rungs, threshold_of
from ..sheets.schema import LADDER, MAX_BLOOD, MAX_COMPOSURE
from ..state import MAX_INTENSITY, MAX_WOUNDS, Aimed, BloodSource, Character, Rung
from ..text.names import BloodAriaNames, counted, sentence

MOST_BEATS = 100
MOST_GRANTED = 9
HIGHEST_THRESHOLD = 30
MOST_WOUND_NAMES = 2000
LONGEST_WOUND = 80
# The conditions that each side can have, and the field that holds each.
CONDITIONS = {
    Side.PARTY: {"aided": "aided", "reeling": "reeling", "ignoring wounds": "ignores_wounds"},
    Side.FOES: {"read": "is_read", "off balance": "off_balance", "feared": "feared"},
}
CONDITION_WORDS = [*CONDITIONS[Side.PARTY], *CONDITIONS[Side.FOES]]
SCENE_SUBJECTS = {"cornered": "The wanderers are", "extraordinary": "The night is"}

Context = RulingContext[BloodAriaNames, Character]


def named(ctx: Context, words: LineReader, keep: int, side: Side) -> tuple[Character, str]:
    return ctx.named(words, keep, side, "creature" if side == Side.FOES else "wanderer")


def line_up(cast: list[Character]) -> None:
    for place, who in enumerate(cast):
        who.place = place


def others_in_order(ctx: Context, who: Character) -> list[Character]:
    others = (other for other in ctx.combatants if other.slot != who.slot)
    return sorted(others, key=lambda other: other.place)


class BloodAriaRulings(CombatantRulings[BloodAriaNames, Character]):
    help = {
        "hp NAME 5|-3": "composure, or the progress to go against a creature",
        "composure NAME 5|-3": "the same; above 0 it brings anyone back",
        "maxhp NAME 8|+2": "maximum composure, or the progress that beats it",
        "progress NAME 2|+1": "the progress made against a creature",
        "wound NAME [TEXT]": "write a wound on the sheet",
        "heal NAME [WOUND]": "strike off one wound, or all",
        "debts NAME 1|+1": "set or adjust debts",
        "reputation NAME +1|-1": "adjust reputation",
        "blood 3|-1": "set or adjust the blood dice",
        "feed NAME": "refill the blood, for 1 reputation",
        "oath NAME": "refill the blood, for a debt",
        "cut NAME": "refill the blood, for maximum composure",
        "edge NAME +1|-1": "more or less edge on its next roll",
        "threshold NAME 13|hard": "of a wanderer's next roll, or of all rolls against a creature",
        "intensity NAME 4|+1": "a creature's threshold and hit",
        "condition NAME [no] CONDITION": ", ".join(CONDITION_WORDS),
        "aim NAME TARGET": "change whom a creature presses",
        **BEHAVIOR_HELP,
        ORDER_USAGE: "when it chooses, within its side",
        "scene [no] cornered|extraordinary": "change the situation",
        "limit 6|+1": "how many beats the scene may last",
        "add NAME": "another like it, or one of the built-in sheets",
        "remove NAME": "take it out of the scene, at no cost",
        **OTHER_HELP,
        "rest {rests}": "composure comes back; or that and the blood",
    }

    def do_composure(self, ctx: Context, words: LineReader) -> None:
        self.do_hp(ctx, words)

    def do_progress(self, ctx: Context, words: LineReader) -> None:
        who, _ = named(ctx, words, 1, Side.FOES)
        most = int(who.max_composure)
        left = most - words.number(most - who.composure, 0, MAX_COMPOSURE)
        self.set_hp(ctx, who, max(0, left), left < who.composure)

    def do_wound(self, ctx: Context, words: LineReader) -> None:
        who, name = named(ctx, words, 0, Side.PARTY)
        text = words.rest()
        if len(text) > LONGEST_WOUND:
            raise InputError(f"a wound's name is at most {LONGEST_WOUND} characters.")
        if who.wound_count == MAX_WOUNDS or len(ctx.names.wounds) >= MOST_WOUND_NAMES:
            raise InputError(f"a sheet holds at most {MAX_WOUNDS} wounds.")
        number = ctx.names.wound_number(text) if text else fresh_wound(ctx.fight, who, 0)
        write_wound(ctx.fight, who, number)
        ctx.public.append(f"{name} is wounded: {sentence(ctx.names.wounds[number])}")

    def do_heal(self, ctx: Context, words: LineReader) -> None:
        who, name = named(ctx, words, 0, Side.PARTY)
        if not (wounds := ctx.names.wounds_of(who)):
            raise InputError(f"{name} has no wound.")
        healed = [words.one_of({one: one for one in wounds}, "wound")] if words else wounds
        ctx.names.set_wounds(who, [one for one in wounds if one not in healed])
        ctx.public.append(f"{name} is rid of {sentence(', '.join(healed))}")

    def do_debts(self, ctx: Context, words: LineReader) -> None:
        who, name = named(ctx, words, 1, Side.PARTY)
        who.debts = words.number(who.debts, 0, 999)
        ctx.public.append(f"{name} now owes {counted(who.debts, 'debt')}.")

    def do_reputation(self, ctx: Context, words: LineReader) -> None:
        who, name = named(ctx, words, 1, Side.PARTY)
        who.reputation = words.number(who.reputation, -999, 999)
        ctx.public.append(f"{name}'s reputation is now {who.reputation}.")

    def do_blood(self, ctx: Context, words: LineReader) -> None:
        fight = ctx.fight
        before, fight.blood = int(fight.blood), words.number(fight.blood, 0, MAX_BLOOD)
        ctx.public.append(f"Blood goes from {before} to {fight.blood}.")
        ctx.remark(fight.blood > before, "more takes feeding, an oath or cutting, between scenes")

    def refill(self, source: BloodSource, ctx: Context, words: LineReader) -> None:
        who, _ = named(ctx, words, 0, Side.PARTY)
        ctx.remark(not ctx.over and ctx.fight.joined, "blood comes only between scenes")
        ctx.remark(has_bit(ctx.fight.sources_used, source), "each source serves once an adventure")
        refill_blood(ctx.fight, ctx.tray, who, source)

    do_feed = partialmethod(refill, BloodSource.FEEDING)
    do_oath = partialmethod(refill, BloodSource.OATH)
    do_cut = partialmethod(refill, BloodSource.CUTTING)

    def do_edge(self, ctx: Context, words: LineReader) -> None:
        who, name = ctx.named(words, 1)
        who.granted_edge = words.number(who.granted_edge, -MOST_GRANTED, MOST_GRANTED)
        ctx.said.append(f"{name}'s next roll has {who.granted_edge:+} edge on top of any other.")
        stacked = int(who.edges[Aimed.STRIKE]) + who.aided + who.granted_edge
        ctx.remark(stacked > edge_cap(ctx.fight), f"edge stacks to +{edge_cap(ctx.fight)}")

    def do_threshold(self, ctx: Context, words: LineReader) -> None:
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
            cause = "a creature's threshold is 7, 10, 13 or 16."
            raise InputError(f"{cause} A wanderer's roll takes any.")

    def do_intensity(self, ctx: Context, words: LineReader) -> None:
        who, name = named(ctx, words, 1, Side.FOES)
        who.intensity = words.number(who.intensity, 1, MAX_INTENSITY)
        set_rungs(ctx.fight.house, who)
        ctx.said.append(f"{name}: intensity {who.intensity}, threshold {threshold_of(who.rung)}.")

    def do_condition(self, ctx: Context, words: LineReader) -> None:
        who, name = ctx.named(words, 1)
        lifted = words.negated()
        which = words.one_of({name: name for name in CONDITIONS[who.side]}, "condition")
        setattr(who, CONDITIONS[who.side][which], not lifted)
        if which == "feared":
            set_rungs(ctx.fight.house, who)
        if is_down(ctx.fight, who):
            release(ctx.fight, who)
        ctx.public.append(f"{name} is {'no longer' if lifted else 'now'} {which}.")

    def do_aim(self, ctx: Context, words: LineReader) -> None:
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

    def do_order(self, ctx: Context, words: LineReader) -> None:
        """A turn already taken in this beat still counts, so no one is skipped or repeated."""
        who, _ = ctx.named(words, 1)
        others = others_in_order(ctx, who)
        allies = [one for one in others if one.side == who.side and one.status == Status.ACTIVE]
        places = range(len(allies))
        at = read_place(words, allies, places, lambda: named(ctx, words, 0, who.side)[0])
        lineup = [*allies[:at], who, *allies[at:]]
        slots = [one.slot for one in lineup]
        line_up([*lineup, *(one for one in others if one.slot not in slots)])
        labels = ", ".join(map(ctx.names.of, slots))
        ctx.public.append(f"That side now chooses in this order: {labels}.")

    def do_scene(self, ctx: Context, words: LineReader) -> None:
        lifted = words.negated()
        which = words.one_of({name: name for name in SCENE_SUBJECTS}, "kind of scene")
        setattr(ctx.fight, which, not lifted)
        ctx.public.append(f"{SCENE_SUBJECTS[which]} {'no longer' if lifted else 'now'} {which}.")

    def do_limit(self, ctx: Context, words: LineReader) -> None:
        fight = ctx.fight
        fight.house.beat_limit = words.number(fight.house.beat_limit, 1, MOST_BEATS)
        fight.called_off &= fight.house.beat_limit <= fight.round_number
        ctx.public.append(f"The scene lasts {counted(fight.house.beat_limit, 'beat')} at most.")
