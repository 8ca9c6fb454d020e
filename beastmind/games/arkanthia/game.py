"""Arkanthia as a `Game`."""

from pathlib import Path
from typing import Any

from beastmind.formats.documents import Document
from beastmind.games.arkanthia import generate
from beastmind.games.arkanthia.actions import AIMED_VERBS, PLAIN_VERBS, Aimed, Plain
from beastmind.games.arkanthia.combat import turns
from beastmind.games.arkanthia.features import observe
from beastmind.games.arkanthia.sheets.build import Builder, empty_field
from beastmind.games.arkanthia.sheets.cast import CONTENT, cast, chance_meeting, partners
from beastmind.games.arkanthia.sheets.schema import Entry, Team
from beastmind.games.arkanthia.state import Fight
from beastmind.games.arkanthia.text.narrator import ArkanthiaNarrator
from beastmind.rules.encounters import party_in
from beastmind.rules.ruleset import Encounter, Game, Layout, Narrator

SUPPLIERS = (generate, observe, turns)  # importing them fills in the stubs of `core`


class Arkanthia:
    name = "arkanthia"
    title = "Arkanthia"
    fight_type: Any = Fight
    layout = Layout(
        observe.LAYOUT_VERSION,
        int(observe.General.END),
        int(observe.Row.END),
        PLAIN_VERBS,
        AIMED_VERBS,
    )
    team_sizes = (1, 4)
    content = CONTENT

    def empty(self) -> Encounter:
        return Encounter(self, "A generated encounter", empty_field())

    def read(self, document: Document) -> Encounter:
        built = Builder(document)
        name = built.sheet.name or (document.path.stem if document.path else "An encounter")
        return Encounter(self, name, built.record, {"fighters": built.names}, built.not_simulated())

    def narrator(self, names: dict[str, Any]) -> Narrator:
        return ArkanthiaNarrator(names)

    def action_name(self, action: int) -> str:
        return self.layout.action_name(action, Plain, Aimed)

    def partners(self) -> dict[str, str]:
        return partners()

    def quick_fight(self, party: str | Path, seed: int) -> Encounter:
        if isinstance(party, Path):
            document, under = party_in(party)
            team: list[Entry] = document.validate(Team, under)
            levels = [entry.level for entry in team for _ in range(entry.count)]
            return self.read(chance_meeting(str(party), levels, seed))
        return self.read(chance_meeting({"based_on": party}, [cast()[party]["level"]], seed))


RULES: Game = Arkanthia()
