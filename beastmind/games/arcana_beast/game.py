"""Arcana Beast as a `Game`."""

from pathlib import Path
from typing import Any

from beastmind.formats.documents import Document
from beastmind.games.arcana_beast import generate
from beastmind.games.arcana_beast.combat import turns
from beastmind.games.arcana_beast.features import observe
from beastmind.games.arcana_beast.features.names import LAYOUT, generated_names
from beastmind.games.arcana_beast.sheets.bestiary import (
    bestiary,
    partners,
    wild_encounter,
)
from beastmind.games.arcana_beast.sheets.build import Builder, Field, built_in_settings
from beastmind.games.arcana_beast.sheets.schema import SHEETS, Entry, Team
from beastmind.games.arcana_beast.state import Fight
from beastmind.games.arcana_beast.text.narrator import ArcanaNarrator
from beastmind.rules.game import Encounter, Game, lazy
from beastmind.rules.party_files import party_in
from beastmind.rules.text.narrator import Narrator

SUPPLIERS = (generate, observe, turns)  # importing them fills in the stubs of `core`


class ArcanaBeast(Game):
    name = "arcana-beast"
    fight_type = Fight
    layout = LAYOUT
    sheet_types = SHEETS
    generated_names = staticmethod(generated_names)
    scripts = lazy(".scripts.policy")
    referee = lazy(".rulings.referee:REFEREE")
    guide = lazy(".guide:GUIDE")
    check_fields = lazy(".ranges:check")
    invariants = lazy(".invariants")
    as_a_duel = lazy(".scripts.duels:as_a_duel")

    def empty(self) -> Encounter:
        field = Field(Document({}), built_in_settings())
        return Encounter(
            self, "A generated encounter", field.record, {"elements": field.reader.elements}
        )

    def read(self, document: Document) -> Encounter:
        built = Builder(document)
        name = built.sheet.name or (document.path.stem if document.path else "An encounter")
        return Encounter(self, name, built.record, built.names(), built.not_simulated())

    def narrator(self, names: dict[str, Any]) -> Narrator:
        return ArcanaNarrator(names)

    def partners(self) -> dict[str, str]:
        return partners()

    def quick_fight(self, party: str | Path, seed: int) -> Encounter:
        if isinstance(party, Path):
            document, under = party_in(party)
            team: list[Entry] = document.validate(Team, under)
            stages = [e.stage or 0 for e in team for _ in range(e.count)]
            return self.read(wild_encounter(str(party), stages, seed))
        return self.read(wild_encounter({"based_on": party}, [bestiary()[party]["stage"]], seed))


GAME = ArcanaBeast()
