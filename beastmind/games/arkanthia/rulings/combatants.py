"""Arkanthia's own rulings on one fighter: its conditions, position, count and weapons."""

import re

from beastmind.errors import InputError
from beastmind.formats.typed import LineReader
from beastmind.jit.bitsets import has_bit
from beastmind.rules.core import Behavior, Side, Status
from beastmind.rules.rulings.combatants import BEHAVIOR_HELP, OTHER_HELP, CombatantRulings
from beastmind.rules.rulings.context import RulingContext
from beastmind.rules.rulings.resting import keeping_damage
from beastmind.rules.rulings.roles import GROUP_HELP
from beastmind.rules.sheets.conditions import MAX_TURNS
from ..combat.conditions import can_have, give_condition, lift_condition
from ..combat.count import TIE_BREAKS, bring_in, schedule
from ..combat.fighters import derive_reach, set_status
from ..combat.ground import Spot, at_distance, centre_of, has_place, on_field, spot_of
from ..combat.weapons import is_missile
from ..combat.wounds import least_conscious_hp
from ..sheets.conditions import condition_index
from ..sheets.schema import INITIATIVES, MAX_AMMO, MAX_METRES, read_amount
from ..state import COUNT, D20, METRE, Fighter
from ..text.conditions import turns_in_words, what_it_does
from ..text.names import ArkanthiaNames
from ..text.units import in_brackets, metres, on_count

CONDITIONS = ("down", "unconscious")
LAST_COUNT = 1_000_000

Context = RulingContext[ArkanthiaNames, Fighter]


def named(ctx: Context, words: LineReader, keep: int = 0) -> tuple[Fighter, str]:
    """A ruling may be about a fighter who has yet to join, whom players must not hear of."""
    slot = words.one_of(ctx.everyone(), "combatant", keep)
    ctx.subject = slot if ctx.subject is None else ctx.subject
    return ctx.combatants[slot], ctx.names.of(slot)


def read_units(words: LineReader, current: int, unit: int, low: float, high: float) -> int:
    return read_amount(words.amount(current / unit, low, high), "it", unit, low, high)


def set_conscious(ctx: Context, fighter: Fighter, name: str, conscious: bool) -> None:
    if conscious and fighter.status == Status.OUT:
        due = fighter.next_turn == ctx.fight.clock  # as when the GM corrects a mistake at once
        bring_in(ctx.fight, fighter)
        fighter.next_turn = ctx.fight.clock if due else fighter.next_turn
        ctx.public.append(f"{name} comes round.")
    elif not conscious and (fighter.status, fighter.side) == (Status.WAITING, Side.FOES):
        set_status(ctx.fight, fighter, Status.FLED)  # OUT would leave a body on the field
        ctx.said.append(f"{name} will not join.")
    elif not conscious and fighter.status in (Status.ACTIVE, Status.WAITING):
        set_status(ctx.fight, fighter, Status.OUT)
        ctx.public.append(f"{name} falls unconscious.")


def set_initiative(ctx: Context, fighter: Fighter, initiative: int) -> None:
    """A turn that is due on the current count is kept, so that no turn is skipped."""
    fighter.initiative = initiative
    if fighter.next_turn != ctx.fight.clock or not ctx.begun:
        schedule(ctx.fight, fighter)


def set_max_hp(ctx: Context, fighter: Fighter, most: int) -> None:
    was, fighter.max_hp = int(fighter.max_hp), most
    if fighter.status == Status.OUT:
        fighter.hp = min(fighter.hp, most)
    else:
        least = int(least_conscious_hp(ctx.fight, fighter))
        fighter.hp = keeping_damage(fighter.hp, was, most, least)


def read_goal(ctx: Context, words: LineReader, start: Spot) -> Spot:
    """`3 -2`, `near NAME`, or the objective's place."""
    places = dict.fromkeys([ctx.names.place, "place"] * bool(has_place(ctx.fight)))
    if words and words.peek(places)[1] == len(words.left):
        words.rest()
        return centre_of(ctx.fight)
    if words.takes("near"):
        goal = spot_of(named(ctx, words)[0])
        return on_field(ctx.fight.field, at_distance(start, goal, ctx.fight.house.melee_reach))
    if len(words.left) != 2:
        raise words.misuse()
    x, y = (read_amount(part, "a position", METRE, -MAX_METRES, MAX_METRES) for part in words.left)
    words.rest()
    return Spot(x, y)


def read_spot(ctx: Context, words: LineReader, start: Spot) -> Spot:
    return grow_field(ctx, read_goal(ctx, words, start))


def grow_field(ctx: Context, spot: Spot) -> Spot:
    field, (x, y) = ctx.fight.field, spot
    ctx.remark(on_field(field, spot) != spot, "that is off the field, which now grows")
    field.west, field.east = min(field.west, x), max(field.east, x)
    field.south, field.north = min(field.south, y), max(field.north, y)
    return spot


def without_brackets(words: LineReader) -> None:
    """A position may be typed as in a file: [3, -2]."""
    tidy = re.sub(r"\[? *([-+\d.]+) *, *([-+\d.]+) *\]?$", r" \1 \2", " ".join(words.left))
    words.left = tidy.split()


def where(fighter: Fighter) -> str:
    return in_brackets(fighter.x, fighter.y)


class ArkanthiaRulings(CombatantRulings[ArkanthiaNames, Fighter]):
    help = {
        "hp NAME 5|-3": "set or adjust HP; too few knock out, and more bring round",
        "maxhp NAME 20|+5": "its maximum HP",
        "condition NAME [no] CONDITION|TEXT [TURNS]": "down, unconscious, the file's own, or any",
        "place NAME 3 -2|near NAME": "move someone to x and y, or to the objective, at no cost",
        "range NAME 6|-2": "how many metres it moves in a turn",
        "initiative NAME 4.5|-1": "it acts at the new multiples from now",
        "turn NAME 12|+2": "move its next turn to another count",
        "order NAME first|last": "its place in its side on a shared count",
        **GROUP_HELP,
        "ammo NAME [WEAPON] 5|-1": "arrows or throws left",
        "bonus NAME +2|-2": "more or less skill on its next d20",
        **BEHAVIOR_HELP,
        "protect NAME TARGET": "make it Defensive, with that ally as its ward",
        "add NAME [party|foes] [3 -2|near NAME]": "another like it, or one of the built-in cast",
        "join NAME [at 20]": "bring in one who is yet to join, or has left: now, or on that count",
        "remove NAME": "take it off the field, unharmed",
        **OTHER_HELP,
        "rest {rests}": "bring the party round, or heal and restock it",
    }

    def do_condition(self, ctx: Context, words: LineReader) -> None:
        fighter, name = named(ctx, words, 1)
        lifted = words.negated()
        known = {one: one for one in (*CONDITIONS, *ctx.names.known_conditions)}
        if self.free_condition(ctx, fighter, words, lifted, known):
            return
        condition = words.one_of(known, "condition")
        if condition == "unconscious":
            if fighter.status == Status.FLED or (fighter.status == Status.OUT) != lifted:
                cause = "not unconscious" if lifted else "out of the fight already"
                raise InputError(f"{name} is {cause}.")
            if lifted:
                fighter.hp = max(fighter.hp, least_conscious_hp(ctx.fight, fighter))
            set_conscious(ctx, fighter, name, lifted)
            return
        if fighter.status != Status.ACTIVE:
            raise InputError(f"{name} is not in the fight.")
        if condition != "down":
            self._own_condition(ctx, words, fighter, condition, lifted)
            return
        ctx.remark(fighter.steady and not lifted, "no one loses two turns running")
        fighter.down = not lifted
        if fighter.down and ctx.fight.in_turn and fighter.slot == ctx.fight.actor:
            # If it has not moved yet, the turn that it loses is this one.
            fighter.next_turn = fighter.next_turn if ctx.fight.has_moved else ctx.fight.clock
            ctx.fight.must_tick &= ctx.fight.has_moved
        ctx.public.append(f"{name} {'is on their feet' if lifted else 'is knocked down'}.")

    def _own_condition(
        self, ctx: Context, words: LineReader, fighter: Fighter, condition: str, lifted: bool
    ) -> None:
        fight, name = ctx.fight, ctx.names.of(fighter.slot)
        which = condition_index(fight, ctx.names, condition)
        if lifted:
            if not has_bit(fighter.conditions, which):
                raise InputError(f'{name} has no condition "{condition}".')
            lift_condition(fight, fighter, which)
            ctx.public.append(f"{name}: {condition} ends.")
            return
        turns = int(fight.conditions[which].turns)
        words.takes("for")
        if words:
            turns = words.number(fighter.turns_left[which], 1, MAX_TURNS)
            any(map(words.takes, ("turn", "turns", "round", "rounds")))
        ctx.public.append(f"{name}: {condition} for {turns_in_words(turns)}.")
        if (meaning := f"  {condition}: {what_it_does(fight.conditions[which])}.") not in ctx.said:
            ctx.said.append(meaning)
        ctx.remark(not can_have(fight, fighter, which), "that comes only once a fight")
        give_condition(fight, fighter, which, turns)

    def do_place(self, ctx: Context, words: LineReader) -> None:
        without_brackets(words)
        is_a_point = bool(words) and words.left[-1][-1].isdigit()
        fighter, name = named(ctx, words, 1 + is_a_point)
        fighter.x, fighter.y = read_spot(ctx, words, spot_of(fighter))
        ctx.public.append(f"{name} is now at {where(fighter)}.")

    def do_range(self, ctx: Context, words: LineReader) -> None:
        fighter, name = named(ctx, words, 1)
        fighter.range = read_units(words, fighter.range, METRE, 0.1, MAX_METRES)
        derive_reach(ctx.fight.house, fighter)
        ctx.said.append(f"{name}'s Range is {metres(fighter.range)}.")

    def do_initiative(self, ctx: Context, words: LineReader) -> None:
        fighter, name = named(ctx, words, 1)
        set_initiative(ctx, fighter, read_units(words, fighter.initiative, COUNT, *INITIATIVES))
        ctx.said.append(
            f"{name} has initiative {on_count(fighter.initiative)}."
            f" Next turn: count {on_count(fighter.next_turn)}."
        )

    def share_initiative(self, ctx: Context, members: list[Fighter]) -> None:
        first, *others = members
        for fighter in others:
            set_initiative(ctx, fighter, first.initiative)
            fighter.tie_roll = first.tie_roll

    def do_turn(self, ctx: Context, words: LineReader) -> None:
        fighter, name = named(ctx, words, 1)
        ctx.require_begun()
        if fighter.status != Status.ACTIVE:
            raise InputError(f"{name} is not in the fight.")
        typed = read_units(words, fighter.next_turn, COUNT, 0, LAST_COUNT)
        fighter.next_turn = max(ctx.fight.clock, typed)
        ctx.public.append(f"{name}'s next turn is on {on_count(fighter.next_turn)}.")

    def do_order(self, ctx: Context, words: LineReader) -> None:
        fighter, name = named(ctx, words, 1)
        end = words.one_of({"first": "first", "last": "last"}, "place")
        rolls = [int(one.tie_roll) for one in ctx.combatants]
        highest, lowest = max(*rolls, (D20 + 1) * TIE_BREAKS), min(*rolls, 0)
        fighter.tie_roll = highest + 1 if end == "first" else lowest - 1
        ctx.public.append(f"{name} goes {end} of its side on a shared count.")

    def do_ammo(self, ctx: Context, words: LineReader) -> None:
        fighter, name = named(ctx, words, 1)
        missiles = {
            ctx.names.weapon(fighter.slot, which): which
            for which in range(fighter.weapon_count)
            if is_missile(fighter.weapons[which])
        }
        if not missiles:
            raise InputError(f"{name} has nothing to shoot or throw.")
        which = (
            words.one_of(missiles, "weapon", 1) if len(words.left) > 1 else min(missiles.values())
        )
        weapon = fighter.weapons[which]
        weapon.ammo = words.number(max(0, weapon.ammo), 0, MAX_AMMO)
        ctx.said.append(f"{name}'s {ctx.names.weapon(fighter.slot, which)}: {weapon.ammo} left.")

    def do_bonus(self, ctx: Context, words: LineReader) -> None:
        fighter, name = named(ctx, words, 1)
        fighter.granted = words.number(fighter.granted, -D20, D20)
        ctx.said.append(f"{name}'s next attack, Dodge or Medicine has {fighter.granted:+} skill.")

    def do_protect(self, ctx: Context, words: LineReader) -> None:
        fighter, name = named(ctx, words, 1)
        ward, ward_name = named(ctx, words)
        if ward.side != fighter.side:
            raise InputError(f"{name} and {ward_name} are not on the same side.")
        fighter.protects, fighter.behavior = ward.slot, Behavior.DEFENSIVE
        ctx.said.append(f"{name} is now Defensive, and protects {ward_name}.")

    def do_join(self, ctx: Context, words: LineReader) -> None:
        is_timed = len(words.left) > 2 and words.left[-2].casefold() == "at"
        slot = ctx.subject = words.one_of(self.known(ctx), "combatant", 2 * is_timed)
        fighter, name = ctx.combatants[slot], ctx.names.of(slot)
        if fighter.status in (Status.ACTIVE, Status.OUT):
            raise InputError(f"{name} is on the field already.")
        count = read_units(words, ctx.fight.clock, COUNT, 0, LAST_COUNT) if words.takes("at") else 0
        if count > ctx.fight.clock:
            set_status(ctx.fight, fighter, Status.WAITING)
            fighter.joins_at = count
            schedule(ctx.fight, fighter)
            ctx.said.append(f"{name} will join on count {on_count(count)}.")
            return
        bring_in(ctx.fight, fighter)
        ctx.public.append(f"{name} joins the fight at {where(fighter)}.")
