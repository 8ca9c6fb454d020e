"""Arkanthia as a `Ruleset`."""

from pathlib import Path
from typing import Any

from beastmind.rules.arkanthia.actions import AIMED_VERBS, PLAIN_VERBS, Aimed, Plain
from beastmind.rules.arkanthia.combat import turns
from beastmind.rules.arkanthia.learning import generate, observe
from beastmind.rules.arkanthia.reading.build import Builder, empty_field
from beastmind.rules.arkanthia.reading.cast import CONTENT, cast, chance_meeting, partners
from beastmind.rules.arkanthia.reading.sheets import Entry, Team
from beastmind.rules.arkanthia.state import Fight
from beastmind.rules.arkanthia.telling.narrator import ArkanthiaNarrator
from beastmind.rules.encounters import party_in
from beastmind.rules.files import Document
from beastmind.rules.ruleset import Encounter, Layout, Narrator, Ruleset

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


RULES: Ruleset = Arkanthia()
