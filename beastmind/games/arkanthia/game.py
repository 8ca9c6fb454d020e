"""Arkanthia as a `Game`."""

from pathlib import Path
from typing import Any

from beastmind.formats.documents import Document
from beastmind.games.arkanthia import generate
from beastmind.games.arkanthia.combat import turns
from beastmind.games.arkanthia.features import observe
from beastmind.games.arkanthia.features.names import LAYOUT, generated_names
from beastmind.games.arkanthia.sheets.build import Builder, empty_field
from beastmind.games.arkanthia.sheets.cast import cast, chance_meeting, partners
from beastmind.games.arkanthia.sheets.schema import SHEETS, Entry, Team
from beastmind.games.arkanthia.state import Fight
from beastmind.games.arkanthia.text.narrator import ArkanthiaNarrator
from beastmind.rules.game import Encounter, Game, lazy
from beastmind.rules.party_files import party_in
from beastmind.rules.text.narrator import Narrator

SUPPLIERS = (generate, observe, turns)  # importing them fills in the stubs of `core`


class Arkanthia(Game):
    name = "arkanthia"
    fight_type = Fight
    layout = LAYOUT
    sheet_types = SHEETS
    generated_names = staticmethod(generated_names)
    scripts = lazy(".scripts.policy")
    referee = lazy(".rulings.referee:REFEREE")
    guide = lazy(".guide:GUIDE")
    check_fields = lazy(".ranges:check")
    invariants = lazy(".invariants")

    def empty(self) -> Encounter:
        return Encounter(self, "A generated encounter", empty_field())

    def read(self, document: Document) -> Encounter:
        built = Builder(document)
        name = built.sheet.name or (document.path.stem if document.path else "An encounter")
        return Encounter(self, name, built.record, {"fighters": built.names}, built.not_simulated())

    def narrator(self, names: dict[str, Any]) -> Narrator:
        return ArkanthiaNarrator(names)

    def partners(self) -> dict[str, str]:
        return partners()

    def quick_fight(self, party: str | Path, seed: int) -> Encounter:
        if isinstance(party, Path):
            document, under = party_in(party)
            team: list[Entry] = document.validate(Team, under)
            levels = [entry.level for entry in team for _ in range(entry.count)]
            return self.read(chance_meeting(str(party), levels, seed))
        return self.read(chance_meeting({"based_on": party}, [cast()[party]["level"]], seed))


GAME = Arkanthia()
