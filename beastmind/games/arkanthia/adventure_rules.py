"""Arkanthia's `AdventureRules`. Its rulebook has no tests, so scenes are fights and rests."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from beastmind.formats.schemas import NUMBER, Model
from beastmind.rules.adventuring import AdventureRules
from beastmind.rules.parties import Party
from beastmind.rules.rulings.context import RulingContext
from .combat.wounds import least_conscious_hp
from .rulings import resting
from .state import POINT


class Effects(Model):
    hp: Annotated[int, Field(ge=-99, le=99), NUMBER] = 0  # for each character


class ArkanthiaAdventureRules(AdventureRules):
    def apply_effects(self, party: Party, effects: Effects) -> tuple[Party, list[str]]:
        def adjust(ctx: RulingContext) -> None:
            """Only a fight knocks anyone out."""
            for fighter in resting.party(ctx.fight):
                least = min(fighter.hp, least_conscious_hp(ctx.fight, fighter))
                fighter.hp = max(least, min(int(fighter.hp) + effects.hp * POINT, fighter.max_hp))
            verb = "loses" if effects.hp < 0 else "regains"
            ctx.public.append(f"Everyone {verb} {abs(effects.hp)} HP.")

        return self.apply_ruling(party, adjust) if effects.hp else (party, [])

    def status_lines(self, party: Party) -> list[str]:
        ctx = self.current(party)
        return [resting.condition(ctx.names, one) for one in resting.party(ctx.fight)]

    def _max_hp(self, party: Party) -> dict[str, float]:
        fighters = self.party_encounter(party).fight[0].fighters
        return {name: int(fighters[at].max_hp) / POINT for at, name in enumerate(party.members)}

    def health(self, party: Party) -> float:
        most = self._max_hp(party)
        stored = {name: party.status.get(name, {}).get("hp") for name in most}  # None if unhurt
        now = sum(most[name] if hp is None else hp for name, hp in stored.items())
        return now / sum(most.values())

    def representative(self, party: Party, health: float) -> Party:
        rest = {"ammo_used": {}, "unconscious": False, "woken": False}
        status = {name: {"hp": health * most} | rest for name, most in self._max_hp(party).items()}
        return replace(party, status=status, notes={})


ADVENTURE_RULES = ArkanthiaAdventureRules(
    "arkanthia", {"based_on": "Wolf", "name": "No one"}, Effects
)
