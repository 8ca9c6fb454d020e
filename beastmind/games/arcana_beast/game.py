"""Arcana Beast as a `Game`."""

from pathlib import Path
from typing import Any

from beastmind.formats.documents import Document
from beastmind.games.arcana_beast import generate
from beastmind.games.arcana_beast.actions import AIMED_VERBS, PLAIN_VERBS, Aimed, Plain
from beastmind.games.arcana_beast.combat import turns
from beastmind.games.arcana_beast.features import observe
from beastmind.games.arcana_beast.sheets.bestiary import (
    CONTENT,
    bestiary,
    partners,
    wild_encounter,
)
from beastmind.games.arcana_beast.sheets.build import Builder, Field, built_in_settings
from beastmind.games.arcana_beast.sheets.schema import Entry, Team
from beastmind.games.arcana_beast.state import Fight
from beastmind.games.arcana_beast.text.narrator import ArcanaNarrator
from beastmind.rules.encounters import party_in
from beastmind.rules.ruleset import Encounter, Game, Layout, Narrator

SUPPLIERS = (generate, observe, turns)  # importing them fills in the stubs of `core`


class ArcanaBeast:
    name = "arcana-beast"
    title = "Arcana Beast"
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

    def action_name(self, action: int) -> str:
        return self.layout.action_name(action, Plain, Aimed)

    def partners(self) -> dict[str, str]:
        return partners()

    def quick_fight(self, party: str | Path, seed: int) -> Encounter:
        if isinstance(party, Path):
            document, under = party_in(party)
            team: list[Entry] = document.validate(Team, under)
            stages = [e.stage or 0 for e in team for _ in range(e.count)]
            return self.read(wild_encounter(str(party), stages, seed))
        return self.read(wild_encounter({"based_on": party}, [bestiary()[party]["stage"]], seed))


RULES: Game = ArcanaBeast()
