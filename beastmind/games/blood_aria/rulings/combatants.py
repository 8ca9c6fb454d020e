"""Blood Aria's own rulings, on a wanderer, a creature or the whole scene."""

from functools import partialmethod

from beastmind.errors import InputError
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
from beastmind.rules.rulings.roles import GROUP_HELP, SIDES
from beastmind.rules.sheets.conditions import MAX_TURNS
from beastmind.rules.slots import NOBODY
from ..combat.beats import next_to_choose
from ..combat.blood import refill as refill_blood
from ..combat.cast import release
from ..combat.conditions import can_gain, gain, lose
from ..combat.harm import fresh_wound, is_down, write_wound
from ..combat.night_roll import edge_cap
from ..combat.stats import rung_of, set_rungs, threshold_of
from ..sheets.conditions import use_condition
from ..sheets.schema import LADDER, MAX_BLOOD, MAX_COMPOSURE
from ..state import MAX_INTENSITY, MAX_WOUNDS, Aimed, BloodSource, Character
from ..text.names import CONDITION_FIELDS, PRINTED_CONDITIONS, BloodAriaNames, counted, sentence
from . import night_rolls, objectives
from .context import Context, named, read_threshold, require_settled

MOST_GRANTED = 9
MOST_WOUND_NAMES = 2000
LONGEST_WOUND = 80
SCENE_SUBJECTS = {"cornered": "The wanderers are", "extraordinary": "The night is"}


def line_up(cast: list[Character]) -> None:
    for place, who in enumerate(cast):
        who.place = place


def pass_the_turn(ctx: Context) -> None:
    """To whoever now chooses first. The actor, if that is another, keeps its turn for later."""
    fight = ctx.fight
    if (first := next_to_choose(fight)) not in (NOBODY, fight.actor):
        fight.actor, fight.side, fight.turns = first, fight.cast[first].side, fight.turns + 1


def others_in_order(ctx: Context, who: Character) -> list[Character]:
    others = (other for other in ctx.combatants if other.slot != who.slot)
    return sorted(others, key=lambda other: other.place)


class BloodAriaRulings(
    objectives.ObjectiveRulings,
    night_rolls.NightRollRulings,
    CombatantRulings[BloodAriaNames, Character],
):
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
        **night_rolls.HELP,
        "edge NAME +1|-1": "more or less edge on its next roll",
        "threshold NAME 13|hard": "of a wanderer's next roll, or of all rolls against a creature",
        "intensity NAME 4|+1": "a creature's threshold and hit",
        "condition NAME [no] CONDITION|TEXT [BEATS]": ", ".join([*PRINTED_CONDITIONS, "your own"]),
        "grudge NAME TEXT|no": "give a creature a grudge to play on, or lay it to rest",
        "aim NAME TARGET": "change whom a creature presses",
        **BEHAVIOR_HELP,
        ORDER_USAGE: "when it chooses, within its side",
        **GROUP_HELP,
        "scene [no] cornered|extraordinary": "change the situation",
        "frame party|foes": "which side chooses first in this beat",
        **objectives.HELP,
        "add NAME [party|foes]": "another like it, or a sheet from a bestiary",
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
        value = read_threshold(words)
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
        printed, own = CONDITION_FIELDS[who.side], [one.name for one in ctx.names.conditions]
        if self.free_condition(ctx, who, words, lifted, [*PRINTED_CONDITIONS, *own]):
            return
        which = words.one_of({name: name for name in [*printed, *own]}, "condition")
        if which in printed:
            setattr(who, printed[which], not lifted)
        else:
            self.set_own_condition(ctx, who, which, words, lifted)
        if which == "feared":
            set_rungs(ctx.fight.house, who)
        if is_down(ctx.fight, who):
            release(ctx.fight, who)
        ctx.public.append(f"{name} is {'no longer' if lifted else 'now'} {which}.")

    def set_own_condition(
        self, ctx: Context, who: Character, name: str, words: LineReader, lifted: bool
    ) -> None:
        index = use_condition(ctx.fight, ctx.names, name)
        if lifted:
            lose(ctx.fight, who, index)
            return
        words.takes("for")
        turns = words.number(0, 1, MAX_TURNS) if words else int(ctx.fight.conditions[index].turns)
        any(map(words.takes, ("beat", "beats", "turn", "turns")))
        ctx.remark(not can_gain(ctx.fight, who, bit(index)), "that lands only once a scene")
        gain(ctx.fight, who, index, turns)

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

    def do_frame(self, ctx: Context, words: LineReader) -> None:
        """Initiative settles this for beat 1. An ambush or a truce may overrule it."""
        fight, side = ctx.fight, words.one_of(SIDES, "side")
        ctx.require_begun()
        require_settled(ctx)
        fight.party_frames = side == Side.PARTY
        pass_the_turn(ctx)
        who = "wanderers" if fight.party_frames else "creatures"
        ctx.public.append(f"The {who} choose first in this beat.")

    def do_grudge(self, ctx: Context, words: LineReader) -> None:
        who, name = named(ctx, words, 1, Side.FOES)
        text = words.rest()
        who.has_grudge = text.casefold() != "no"
        ctx.names.creature(who.slot).grudge = text if who.has_grudge else None
        ctx.said.append(
            f"{name}'s grudge: {sentence(text)}" if who.has_grudge else f"{name} has no grudge."
        )

    def share_initiative(self, ctx: Context, members: list[Character]) -> None:
        slots = [one.slot for one in members]
        others = [one for one in others_in_order(ctx, members[0]) if one.slot not in slots]
        at = sum(int(one.place < members[0].place) for one in others)
        line_up([*others[:at], *members, *others[at:]])
