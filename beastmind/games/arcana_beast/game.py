"""Arcana Beast as a `Game`."""

from pathlib import Path

from beastmind.games.arcana_beast import generate
from beastmind.games.arcana_beast.combat import turns
from beastmind.games.arcana_beast.features import observe
from beastmind.games.arcana_beast.features.names import LAYOUT
from beastmind.games.arcana_beast.sheets.bestiary import partners, wild_encounter
from beastmind.games.arcana_beast.sheets.build import ArcanaBuilder
from beastmind.games.arcana_beast.sheets.schema import BeastSheet
from beastmind.games.arcana_beast.state import Fight
from beastmind.games.arcana_beast.text.narrator import ArcanaNarrator
from beastmind.rules.game import Encounter, Game, lazy
from beastmind.rules.party_files import party_in

SUPPLIERS = (generate, observe, turns)  # importing them fills in the stubs of `core`


class ArcanaBeast(Game):
    name = "arcana-beast"
    fight_type = Fight
    layout = LAYOUT
    builder = ArcanaBuilder
    narrator = ArcanaNarrator
    scripts = lazy(".scripts.policy")
    referee = lazy(".rulings.referee:REFEREE")
    adventure_rules = lazy(".adventure_rules:ADVENTURE_RULES")
    check_fields = lazy(".ranges:check")
    invariants = lazy(".invariants")
    as_a_duel = lazy(".scripts.duels:as_a_duel")

    def partners(self) -> dict[str, str]:
        return partners()

    def quick_fight(self, party: str | Path, seed: int) -> Encounter:
        if isinstance(party, Path):
            document, under = party_in(party)
            team: list[BeastSheet] = document.validate(self.builder.party_type(), under)
            stages = [e.stage or 0 for e in team for _ in range(e.count)]
            return self.read(wild_encounter(str(party), stages, seed))
        stage = BeastSheet.built_in()[party]["stage"]
        return self.read(wild_encounter({"based_on": party}, [stage], seed))


GAME = ArcanaBeast()
