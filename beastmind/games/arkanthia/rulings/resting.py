"""Rests, and what the party takes from one fight to the next. All of this is house rules."""

from typing import NotRequired, TypedDict

from beastmind.rules.core import Side, Status
from beastmind.rules.rulings.resting import Resting, keeping_damage
from ..combat.count import bring_in
from ..combat.fighters import set_status
from ..combat.wounds import least_conscious_hp
from ..state import ENDLESS, POINT, Fight, Fighter
from ..text.names import ArkanthiaNames, FighterNames
from ..text.units import points
from .combatants import Context


class CarriedFighter(TypedDict):
    hp: float | None  # None if unhurt
    max_hp: NotRequired[float]
    ammo_used: dict[str, int]  # by weapon
    unconscious: bool
    woken: bool


def party(fight: Fight) -> list[Fighter]:
    """Guests and absent members carry nothing over."""
    everyone = fight.fighters[: fight.count]
    return [one for one in everyone if one.side == Side.PARTY and not (one.guest or one.on_cue)]


def restock(fighter: Fighter, names: FighterNames) -> None:
    for weapon, full in zip(fighter.weapons, names.ammo, strict=False):
        weapon.ammo = full


def _ammo_used(names: ArkanthiaNames, fighter: Fighter) -> dict[str, int]:
    own = names.combatants[fighter.slot]
    return {
        name: full - int(weapon.ammo)
        for name, full, weapon in zip(own.weapons, own.ammo, fighter.weapons, strict=False)
        if full != ENDLESS and weapon.ammo != full
    }


def condition(names: ArkanthiaNames, fighter: Fighter) -> str:
    parts = [f"{points(fighter.hp)}/{points(fighter.max_hp)} HP"]
    parts += [f"{name} {used} used" for name, used in _ammo_used(names, fighter).items()]
    return f"{names.of(fighter.slot)}: {', '.join(parts)}"


class ArkanthiaResting(Resting[ArkanthiaNames, Fighter, CarriedFighter]):
    rests = {"short": "Bring the fallen round", "long": "Rest until healed, and restock"}
    party = staticmethod(party)  # including those who join late

    def summary(self, names: ArkanthiaNames, fighter: Fighter) -> str:
        return f"{condition(names, fighter)}."

    def rest_member(self, ctx: Context, fighter: Fighter, kind: str) -> None:
        fighter.woken = False
        if kind == "long":
            fighter.hp = fighter.max_hp
            restock(fighter, ctx.names.combatants[fighter.slot])
        if fighter.status == Status.OUT and not ctx.over:  # waking them would reopen a lost fight
            bring_in(ctx.fight, fighter)

    def carried_by(self, fight: Fight, names: ArkanthiaNames, fighter: Fighter) -> CarriedFighter:
        """With no rest the scene goes on: the unconscious stay so, and Medicine stays used."""
        still_out = fighter.status == Status.OUT and not names.rested
        return {
            "hp": None if fighter.hp == fighter.max_hp else points(fighter.hp),
            "max_hp": points(fighter.max_hp),
            "ammo_used": _ammo_used(names, fighter),
            "unconscious": bool(still_out or fighter.hp < least_conscious_hp(fight, fighter)),
            "woken": bool(fighter.woken),
        }

    def restore(self, ctx: Context, fighter: Fighter, state: CarriedFighter) -> None:
        conscious_at = int(least_conscious_hp(ctx.fight, fighter))
        if state["hp"] is not None:
            left = round(state["hp"] * POINT)
            was = round(state["max_hp"] * POINT) if "max_hp" in state else None
            least = min(left, 1) if state["unconscious"] else conscious_at
            fighter.hp = keeping_damage(left, was, int(fighter.max_hp), least)
        for which, weapon in enumerate(fighter.weapons[: fighter.weapon_count]):
            if weapon.ammo != ENDLESS:
                used = state["ammo_used"].get(ctx.names.weapon(fighter.slot, which), 0)
                weapon.ammo = max(0, weapon.ammo - used)
        fighter.woken = state["woken"]
        if state["unconscious"] or fighter.hp < conscious_at:
            set_status(ctx.fight, fighter, Status.OUT)
        elif fighter.status == Status.OUT:
            bring_in(ctx.fight, fighter)

    def report(self, ctx: Context, who: Fighter, state: CarriedFighter, fresh: str) -> str | None:
        if who.status == Status.OUT:
            return f"{condition(ctx.names, who)}, unconscious."
        return super().report(ctx, who, state, fresh)
