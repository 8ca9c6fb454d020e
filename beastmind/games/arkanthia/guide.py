"""Arkanthia's `Guide`. Its combat chapter has no tests: scenes are choices, fights and rests."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from beastmind.formats.schemas import NUMBER, Model
from beastmind.games.arkanthia.combat.wounds import least_conscious_hp
from beastmind.games.arkanthia.rulings import resting
from beastmind.games.arkanthia.state import POINT
from beastmind.rules.adventuring import Guide
from beastmind.rules.parties import Party, muster
from beastmind.rules.rulings.context import RulingContext


class Effects(Model):
    hp: Annotated[int, Field(ge=-99, le=99), NUMBER] = 0  # for each character


class ArkanthiaGuide(Guide):
    def affect(self, party: Party, effects: Effects) -> tuple[Party, list[str]]:
        def adjust(case: RulingContext) -> None:
            """Only a fight knocks anyone out."""
            for fighter in resting.party(case.fight):
                least = min(fighter.hp, least_conscious_hp(case.fight, fighter))
                fighter.hp = max(least, min(int(fighter.hp) + effects.hp * POINT, fighter.max_hp))
            verb = "loses" if effects.hp < 0 else "regains"
            case.public.append(f"Everyone {verb} {abs(effects.hp)} HP.")

        return self.amend(party, adjust) if effects.hp else (party, [])

    def standing(self, party: Party) -> list[str]:
        case = muster(party, self.camp(party))
        return [resting.condition(case.names, one) for one in resting.party(case.fight)]

    def _most(self, party: Party) -> dict[str, float]:
        fighters = self.camp(party).fight[0].fighters
        return {name: int(fighters[at].max_hp) / POINT for at, name in enumerate(party.members)}

    def vigour(self, party: Party) -> float:
        most = self._most(party)
        now = {name: party.standing.get(name, {}).get("hp") for name in most}
        return sum(most[name] if hp is None else hp for name, hp in now.items()) / sum(
            most.values()
        )

    def typical(self, party: Party, vigour: float) -> Party:
        rest = {"ammo_used": {}, "unconscious": False, "woken": False}
        standing = {name: {"hp": vigour * most} | rest for name, most in self._most(party).items()}
        return replace(party, standing=standing, notes={})


GUIDE: Guide = ArkanthiaGuide("arkanthia", {"based_on": "Wolf", "name": "No one"}, Effects)
