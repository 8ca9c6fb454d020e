"""Blood Aria as a `Game`."""

from pathlib import Path
from typing import Any

from beastmind.formats.documents import Document
from beastmind.games.blood_aria import generate
from beastmind.games.blood_aria.combat import aftermath, beats, legal
from beastmind.games.blood_aria.features import observe
from beastmind.games.blood_aria.features.names import LAYOUT, generated_names
from beastmind.games.blood_aria.sheets.bestiary import bestiary
from beastmind.games.blood_aria.sheets.build import Builder, empty_scene
from beastmind.games.blood_aria.sheets.quick import quick_scene
from beastmind.games.blood_aria.sheets.schema import SHEETS
from beastmind.games.blood_aria.state import Fight
from beastmind.games.blood_aria.text.narrator import BloodAriaNarrator
from beastmind.rules.game import Encounter, Game, lazy
from beastmind.rules.text.narrator import Narrator

SUPPLIERS = (aftermath, beats, generate, legal, observe)  # importing them fills in `core`'s stubs


class BloodAria(Game):
    name = "blood-aria"
    title = "Blood Aria: Japan"
    fight_type = Fight
    layout = LAYOUT
    team_sizes = (2, 4)  # against one wanderer, the Narrator has no choice of whom to press
    sheet_types = SHEETS
    generated_names = staticmethod(generated_names)
    scripts = lazy(".scripts.policy")
    referee = lazy(".rulings.referee:REFEREE")
    guide = lazy(".guide:GUIDE")
    check_fields = lazy(".ranges:check")
    invariants = lazy(".invariants")

    def empty(self) -> Encounter:
        return Encounter(self, "A generated scene", *empty_scene({}))

    def read(self, document: Document) -> Encounter:
        built = Builder(document)
        name = built.sheet.name or (document.path.stem if document.path else "A scene")
        return Encounter(self, name, built.record, built.names, built.not_simulated())

    def narrator(self, names: dict[str, Any]) -> Narrator:
        return BloodAriaNarrator(names)

    def partners(self) -> dict[str, str]:
        return {name: sheet["notes"] for name, sheet in bestiary()["wanderer"].items()}

    def quick_fight(self, party: str | Path, seed: int) -> Encounter:
        return self.read(quick_scene(party, seed))


GAME = BloodAria()
