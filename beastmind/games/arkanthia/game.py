"""Arkanthia as a `Game`."""

from pathlib import Path

from beastmind.games.arkanthia import generate
from beastmind.games.arkanthia.combat import turns
from beastmind.games.arkanthia.features import observe
from beastmind.games.arkanthia.features.names import LAYOUT
from beastmind.games.arkanthia.sheets.build import ArkanthiaBuilder
from beastmind.games.arkanthia.sheets.cast import chance_meeting, partners
from beastmind.games.arkanthia.sheets.schema import FighterSheet
from beastmind.games.arkanthia.state import Fight
from beastmind.games.arkanthia.text.narrator import ArkanthiaNarrator
from beastmind.rules.game import Encounter, Game, lazy
from beastmind.rules.party_files import party_in

SUPPLIERS = (generate, observe, turns)  # importing them fills in the stubs of `core`


class Arkanthia(Game):
    name = "arkanthia"
    fight_type = Fight
    layout = LAYOUT
    builder = ArkanthiaBuilder
    narrator = ArkanthiaNarrator
    scripts = lazy(".scripts.policy")
    referee = lazy(".rulings.referee:REFEREE")
    adventure_rules = lazy(".adventure_rules:ADVENTURE_RULES")
    check_fields = lazy(".ranges:check")
    invariants = lazy(".invariants")

    def partners(self) -> dict[str, str]:
        return partners()

    def quick_fight(self, party: str | Path, seed: int) -> Encounter:
        if isinstance(party, Path):
            document, under = party_in(party)
            team: list[FighterSheet] = document.validate(self.builder.party_type(), under)
            levels = [entry.level for entry in team for _ in range(entry.count)]
            return self.read(chance_meeting(str(party), levels, seed))
        level = FighterSheet.built_in()[party]["level"]
        return self.read(chance_meeting({"based_on": party}, [level], seed))


GAME = Arkanthia()
