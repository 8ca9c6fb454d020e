"""Arcana Beast's own rulings: on a beast's numbers, conditions and position, and on the Gauge."""

from beastmind.errors import InputError
from beastmind.formats.matching import by_word
from beastmind.formats.typed import LineReader
from beastmind.jit.bitsets import bit
from beastmind.rules.core import Side, Status
from beastmind.rules.dice import emit
from beastmind.rules.rulings.combatants import (
    BEHAVIOR_HELP,
    ORDER_USAGE,
    OTHER_HELP,
    CombatantRulings,
)
from beastmind.rules.rulings.context import RulingContext
from beastmind.rules.rulings.resting import keeping_damage
from beastmind.rules.rulings.roles import GROUP_HELP
from beastmind.rules.sheets.schema import MAX_HP
from ..adventuring import items
from ..combat.beasts import form_of, new_huddle, pair_of, uses_left
from ..combat.critical_moves import THRESHOLDS
from ..combat.evolution import change_stage
from ..combat.movement import leave_position
from ..combat.positioning import cornered, zone_has
from ..events import Happened
from ..sheets.phrases import MAX_AMOUNT
from ..state import BINDER, STAGES, Beast, Binder, Feature
from ..text.names import ArcanaNames, features
from .environment import rule_weather
from .interventions import Intervention, intervene

MOST_GRANTED = 7
BENEFITS = ("high ground", "cover", "obscured", "defending")  # each is a field of `Beast`

Context = RulingContext[ArcanaNames, Beast]


def beasts_and_binders(ctx: Context) -> dict[str, int]:
    beasts = ctx.present()
    binders = (slot + BINDER for slot in beasts.values() if ctx.names.beast(slot).binder)
    return beasts | {ctx.names.of(who): who for who in binders}


def next_roller(ctx: Context, words: LineReader, keep: int = 0) -> tuple[Beast | Binder, str]:
    """Read whose next roll a ruling is about. A name that fits a beast as well means the beast."""
    found, length = words.peek(ctx.present(), keep)
    fitting, most = words.peek(everyone := beasts_and_binders(ctx), keep)
    if length == most and set(found) & set(fitting):
        return ctx.named(words, keep)
    who = words.one_of(everyone, "combatant", keep)
    beast = pair_of(ctx.fight, who)
    return beast.binder if who >= BINDER else beast, ctx.names.of(who)


def zones(ctx: Context) -> dict[str, int]:
    return {name: zone for zone, name in enumerate(ctx.names.zones)}


class ArcanaRulings(CombatantRulings[ArcanaNames, Beast]):
    help = {
        "hp NAME 5|-3": "set or adjust HP; 0 knocks out, and more brings back",
        "maxhp NAME 20|+5": "its maximum HP, or a binder's Stamina",
        "stamina NAME 5|-3": "a binder's Stamina",
        "uses NAME 2|-1": "Special Uses left",
        "item NAME ITEM [2|+1|-1]": "give a binder an item, or take one",
        "harm NAME 1|-1": "a beast's or binder's Harm",
        "shield NAME 5|-3": "how much damage its shield will absorb",
        "damage NAME 3": "damage with no roll, which a shield absorbs",
        "condition NAME [no] CONDITION [N]": "even one in your own words; N is how long, or Poison",
        "cure NAME [CONDITION]": "lift one condition, or all",
        "place NAME ZONE|close NAME|near": "move someone, at no cost",
        "benefit NAME [no] BENEFIT": "high ground, cover, obscured or defending",
        "flanking NAME TARGET": "give a flank",
        "cornered NAME [off]": "declare it Cornered, until it moves",
        "weather TEXT boost|setback|off [ROLL] [party|foes]": "or any other environmental factor",
        "terrain ZONE [no] FEATURE": "change a zone; with only one, leave out ZONE",
        "dice NAME +1|-1": "more or fewer dice on a beast's or binder's next roll",
        "boost NAME": "a Boost on its next roll",
        "setback NAME": "a Setback on its next roll",
        "trigger NAME [POWER] [off]": "its Zero Power and evolution triggers hold, or that one",
        "stage NAME 2": "evolve or devolve it now",
        "element NAME ELEMENT": "change its element",
        **BEHAVIOR_HELP,
        ORDER_USAGE: "change Initiative",
        **GROUP_HELP,
        "surprise party|foes": "that side rolls Initiative with Setback, again if need be",
        "gauge 5|-3": "set or adjust the Critical Gauge",
        "critical": "make the next Critical Move now",
        "add NAME [party|foes] [ZONE]": "another like it, or one from the bestiary",
        "remove NAME": "take it out of the fight, unharmed",
        **OTHER_HELP,
        "rest {rests}": "rest the party",
    }

    def rearmed(self, ctx: Context) -> None:
        """Called when someone may have gained a use of an attack or an item."""

    def do_maxhp(self, ctx: Context, words: LineReader) -> None:
        """Set a binder's maximum Stamina, or a beast's maximum HP in every form."""
        who = words.one_of(beasts_and_binders(ctx), "combatant", 1)
        beast, name = pair_of(ctx.fight, who), ctx.names.of(who)
        forms = [beast.binder.form] if who >= BINDER else beast.forms[: beast.top_stage + 1]
        was = int((beast.binder.form if who >= BINDER else form_of(beast)).max_hp)
        most = words.number(was, 1, MAX_HP)
        for form in forms:
            form.max_hp = max(1, min(MAX_HP, int(form.max_hp) + most - was))
        if who >= BINDER:
            beast.binder.stamina = keeping_damage(beast.binder.stamina, was, most)
            ctx.said.append(f"{name} has {beast.binder.stamina}/{most} Stamina.")
        else:
            beast.hp = keeping_damage(beast.hp, was, most)
            ctx.said.append(f"{name} has {beast.hp}/{most} HP.")

    def do_stamina(self, ctx: Context, words: LineReader) -> None:
        who = words.one_of(beasts_and_binders(ctx), "binder", 1)
        beast = pair_of(ctx.fight, who)
        if beast.lone_binder:
            self.change_hp(ctx, beast, words)
            return
        binder, binder_id = beast.binder, int(beast.slot) + BINDER
        if binder.status == Status.WAITING:
            raise InputError(f"{ctx.names.of(who)} has no binder.")
        typed, most = words.number(binder.stamina, 0, MAX_HP), binder.form.max_hp
        name = ctx.names.of(binder_id)
        ctx.said.append(f"{name}: {binder.stamina} Stamina becomes {min(typed, most)}.")
        if typed:
            binder.stamina, binder.status = ctx.capped(typed, most), Status.ACTIVE
        elif binder.status == Status.ACTIVE:
            intervene(ctx.fight, ctx.tray, int(Intervention.DAMAGE), binder_id, int(most))

    def do_uses(self, ctx: Context, words: LineReader) -> None:
        beast, name = ctx.named(words, 1)
        value, most = words.number(uses_left(beast), 0, 100), int(form_of(beast).special_uses)
        beast.uses_spent = most - value
        ctx.said.append(f"{name} has {value} Special Uses.")
        ctx.remark(value > most, f"its most is {most}")
        self.rearmed(ctx)

    def do_item(self, ctx: Context, words: LineReader) -> None:
        beast = pair_of(ctx.fight, who := words.one_of(beasts_and_binders(ctx), "binder", 1))
        if not (known := items.obtainable(ctx.names, beast)):
            raise InputError(f"{ctx.names.of(who)} gives no Commands, so cannot use items.")
        item = words.one_of(known, "item")
        has = items.count_of(beast, item)
        count = words.number(has, 0, items.MOST_OF_A_KIND) if words else has + 1
        told = ctx.public if beast.side == Side.PARTY else ctx.said
        told.append(items.stock(ctx.names, beast, item, count))
        self.rearmed(ctx)

    def do_shield(self, ctx: Context, words: LineReader) -> None:
        beast, name = ctx.named(words, 1)
        beast.shield = 0 if words.takes("off") else words.number(beast.shield, 0, MAX_AMOUNT)
        shield = f"a shield of {beast.shield}" if beast.shield else "no shield"
        ctx.said.append(f"{name} has {shield}.")

    def do_damage(self, ctx: Context, words: LineReader) -> None:
        beast, name = self.find_active(ctx, words, 1)
        if words and words.left[0].startswith("-"):
            raise InputError(f"damage is a number from 1 up. `hp {name} +3` heals.")
        amount = words.number(0, 1, MAX_HP)
        ctx.require_begun()
        ctx.public.append(f"{name} takes {amount} damage.")
        intervene(ctx.fight, ctx.tray, int(Intervention.DAMAGE), int(beast.slot), amount)

    def do_harm(self, ctx: Context, words: LineReader) -> None:
        who = words.one_of(beasts_and_binders(ctx), "combatant", 1)
        bearer = pair_of(ctx.fight, who).binder if who >= BINDER else pair_of(ctx.fight, who)
        bearer.harm = words.number(bearer.harm, 0, 99)
        ctx.said.append(f"{ctx.names.of(who)} has {bearer.harm} Harm.")

    def do_place(self, ctx: Context, words: LineReader) -> None:
        fight, names = ctx.fight, ctx.names
        beast, name = ctx.named(words, 1)
        close, near = words.takes("close"), words.takes("near")
        words.takes("to")
        zone, huddle, where = int(beast.zone), new_huddle(fight), "Near everyone in"
        if close or (near and words):
            other, other_name = ctx.named(words)
            zone = int(other.zone)
            huddle, where = (
                (other.huddle, f"Close to {other_name} in") if close else (huddle, where)
            )
        elif not near:
            zone = words.one_of(zones(ctx), "zone")
        leave_position(fight, beast)
        beast.zone, beast.huddle, beast.binder.huddle = zone, huddle, new_huddle(fight)
        ctx.public.append(f"{name} is now {where} {names.zone(zone)}.")

    def do_benefit(self, ctx: Context, words: LineReader) -> None:
        beast, name = ctx.named(words, 1)
        lifted = words.negated()
        which = words.one_of({name: name for name in BENEFITS}, "benefit")
        setattr(beast, which.replace(" ", "_"), not lifted)
        beast.in_smoke &= not (lifted and which == "obscured")
        ctx.public.append(f"{name} {'loses' if lifted else 'gains'}: {which.title()}.")
        feature = by_word(Feature).get(which) if which != "obscured" else None
        lacking = (
            not lifted and feature is not None and not zone_has(ctx.fight, beast.zone, feature)
        )
        ctx.remark(lacking, f"its zone offers no {which.title()}")

    def do_flanking(self, ctx: Context, words: LineReader) -> None:
        beast, name = ctx.named(words, 1)
        target, target_name = ctx.named(words)
        if beast.side == target.side:
            raise InputError(f"{name} and {target_name} are on the same side.")
        target.flanked_by |= bit(beast.slot)
        ctx.public.append(f"{name} flanks {target_name}.")
        ctx.remark(beast.huddle != target.huddle, "it must be Close")

    def do_cornered(self, ctx: Context, words: LineReader) -> None:
        beast, name = ctx.named(words)
        beast.cornered = not (words.takes("off") or words.takes("no"))
        if beast.cornered or not cornered(ctx.fight, beast):
            ctx.public.append(f"{name} is {'' if beast.cornered else 'no longer '}Cornered.")
        else:
            ctx.said.append(f"{name} is still Cornered, in a dead end with two enemies Close.")

    def do_weather(self, ctx: Context, words: LineReader) -> None:
        rule_weather(ctx, words)

    def do_terrain(self, ctx: Context, words: LineReader) -> None:
        zone = words.one_of(zones(ctx), "zone", 1) if ctx.fight.zone_count > 1 else 0
        lifted, feature = words.negated(), bit(words.one_of(by_word(Feature), "feature"))
        now = ctx.fight.zones[zone] = ctx.fight.zones[zone] & ~feature | feature * (not lifted)
        ctx.public.append(f"{ctx.names.zone(zone)} now has: {features(now)}.")

    def do_dice(self, ctx: Context, words: LineReader) -> None:
        who, name = next_roller(ctx, words, 1)
        who.granted_dice = words.number(who.granted_dice, -MOST_GRANTED, MOST_GRANTED)
        ctx.said.append(f"{name}'s next pool is at {who.granted_dice:+}.")

    def do_boost(self, ctx: Context, words: LineReader, boosts: int = 1) -> None:
        who, name = next_roller(ctx, words)
        who.granted_boosts = max(-MOST_GRANTED, min(MOST_GRANTED, who.granted_boosts + boosts))
        ctx.said.append(f"{name}'s next roll has a {'Boost' if boosts > 0 else 'Setback'}.")

    def do_setback(self, ctx: Context, words: LineReader) -> None:
        self.do_boost(ctx, words, -1)

    def do_stage(self, ctx: Context, words: LineReader) -> None:
        beast, name = ctx.named(words, 1)
        value = words.number(beast.stage, 0, STAGES - 1)
        if value > beast.top_stage:
            raise InputError(f"{name}'s sheet has no form above Stage {beast.top_stage}.")
        if value == beast.stage:
            raise InputError(f"{name} is at Stage {value} already.")
        change_stage(ctx.tray, beast, value)

    def do_element(self, ctx: Context, words: LineReader) -> None:
        beast, name = ctx.named(words, 1)
        value = words.one_of({name: n for n, name in enumerate(ctx.names.elements)}, "element")
        for form in beast.forms:
            form.element = value
        ctx.public.append(f"{name}'s element is now {ctx.names.element(value)}.")

    def do_gauge(self, ctx: Context, words: LineReader) -> None:
        fight, before = ctx.fight, int(ctx.fight.gauge)
        fight.gauge = words.number(before, 0, 9999)
        emit(ctx.tray, Happened.GAUGE, 0, fight.gauge, before)

    def do_critical(self, ctx: Context, _: LineReader) -> None:
        fight = ctx.fight
        ctx.require_begun()
        if fight.thresholds_fired == len(THRESHOLDS):
            raise InputError("all three Critical Moves have been made.")
        real, threshold = int(fight.gauge), THRESHOLDS[fight.thresholds_fired]
        ctx.remark(real < threshold, f"it waits for Gauge {threshold}")
        fight.gauge = max(real, threshold)
        intervene(fight, ctx.tray, int(Intervention.CRITICAL_MOVE), 0, 0)
        fight.gauge = real
