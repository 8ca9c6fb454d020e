"""Rulings for what a turn may hold besides the listed choices: any move, a test, a hazard."""

from beastmind.errors import InputError
from beastmind.formats.typed import LineReader
from beastmind.jit.decorators import kernel
from beastmind.rules.core import Side, Status
from beastmind.rules.dice import Tray, emit
from beastmind.rules.rulings.base import BaseRulings
from beastmind.rules.sheets.schema import MAX_HP
from ..combat.attacks import dodge_of, medicine_of, passes, roll_damage
from ..combat.ground import distance, has_place, spot_of, to_edge, to_place
from ..combat.movement import step_left, towards
from ..combat.wounds import take_hit
from ..events import Happened, Purpose
from ..sheets.schema import Damage, read_damage
from ..state import D20, Fight, Fighter, Roll
from ..text.names import ArkanthiaNames
from ..text.units import about, metres
from .combatants import Context, grow_field, named, read_goal, where, without_brackets

ON_THE_FIELD = (Status.ACTIVE, Status.OUT)
FIELD_HELP = {
    "walk 3 -2|near NAME": "the turn's move, to any spot; over half of Range takes the turn",
    "distance NAME [NAME]": "how far apart they are, or how far it is from everyone",
    "hit NAME 7|2d6": "damage as one blow with no Dodge, which can knock down or out",
    "test NAME 12|dodge|medicine": "a d20 at or under that skill",
}


@kernel
def _hit(fight: Fight, tray: Tray, slot: int, dice: int, sides: int, bonus: int) -> None:
    fighter = fight.fighters[slot]
    emit(tray, Happened.STRUCK, slot, bonus, dice)
    damage = roll_damage(tray, Side.FOES, fighter, dice, sides, bonus) if dice else bonus
    take_hit(fight, tray, fighter, damage)


@kernel
def _test(fight: Fight, tray: Tray, slot: int, purpose: Purpose, skill: int) -> None:
    emit(tray, Happened.TESTED, slot)
    passes(tray, fight.fighters[slot], purpose, skill)


class FieldRulings(BaseRulings[ArkanthiaNames, Fighter]):
    def do_walk(self, ctx: Context, words: LineReader) -> None:
        """It goes as far as the Range that is left allows."""
        ctx.require_begun()
        fight = ctx.fight
        fighter, name = ctx.combatants[fight.actor], ctx.names.of(fight.actor)
        if ctx.over:
            raise InputError("the fight is over. `place` moves anyone.")
        without_brackets(words)
        goal = read_goal(ctx, words, spot_of(fighter))
        spot, length = towards(spot_of(fighter), goal, max(0, fighter.range - fight.moved))
        ctx.subject = int(fight.actor)
        ctx.remark(fighter.no_move, f"{name} cannot move")
        fighter.x, fighter.y = grow_field(ctx, spot)
        fight.has_moved, fight.moved = True, fight.moved + length
        short = f", {about(distance(spot, goal))} short" if spot != goal else ""
        ctx.public.append(f"{name} moves {about(length)} to {where(fighter)}{short}.")
        if step_left(fight, fighter) < 0:
            ctx.public.append(f"  That is over {metres(fighter.step)}, so it takes the turn.")

    def do_distance(self, ctx: Context, words: LineReader) -> None:
        fighter, name = named(ctx, words)
        spot, everyone = spot_of(fighter), not words
        others = [named(ctx, words)[0]] if words else ctx.combatants
        gaps = [
            (distance(spot, spot_of(other)), ctx.names.of(other.slot))
            for other in others
            if not everyone or (other.slot != fighter.slot and other.status in ON_THE_FIELD)
        ]
        if everyone:
            gaps.append((to_edge(ctx.fight.field, spot), "the edge"))
            gaps += [(to_place(ctx.fight, spot), ctx.names.place)] * bool(has_place(ctx.fight))
        parts = ", ".join(f"{about(gap)} from {other}" for gap, other in sorted(gaps))
        ctx.said.append(f"{name}, at {where(fighter)}, is {parts}.")

    def do_hit(self, ctx: Context, words: LineReader) -> None:
        fighter, _ = self.find_active(ctx, words, 1)
        typed = words.rest().removeprefix("-")  # as `hp` has it
        try:
            fixed = (
                Damage(0, 0, LineReader(typed).number(0, 0, MAX_HP)) if typed.isdecimal() else None
            )
            damage = fixed or read_damage(typed)
        except ValueError as error:
            raise InputError(str(error)) from None
        _hit(ctx.fight, ctx.tray, int(fighter.slot), *damage)

    def do_test(self, ctx: Context, words: LineReader) -> None:
        fighter, _ = self.find_active(ctx, words, 1)
        if words.left[0].isdecimal():
            purpose = Purpose.TEST
            skill = words.number(0, 0, D20) + fighter.extra_skill[Roll.TEST]
        else:
            purpose = words.one_of({"dodge": Purpose.DODGE, "medicine": Purpose.MEDICINE}, "skill")
            skill = dodge_of(fighter) if purpose == Purpose.DODGE else medicine_of(fighter)
            ctx.remark(purpose == Purpose.DODGE and fighter.down, "there is no Dodge while down")
        _test(ctx.fight, ctx.tray, int(fighter.slot), purpose, int(skill))
