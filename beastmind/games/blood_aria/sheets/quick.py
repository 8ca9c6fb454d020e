"""A quick scene for a partner or a party, from our own creatures."""

import random
from pathlib import Path
from typing import Any

from beastmind.formats.documents import Document
from beastmind.games.blood_aria.sheets.schema import CONTENT, Wanderer
from beastmind.rules.core import MAX_COMBATANTS
from beastmind.rules.party_files import party_in
from beastmind.rules.sheets.schema import Roster


def quick_scene(party: str | Path, seed: int) -> Document:
    """A scene's creatures are listed for one wanderer, and come once for each. They play to win."""
    size = 1
    written: Any = {"based_on": party}
    if isinstance(party, Path):
        document, under = party_in(party)
        size = sum(wanderer.count for wanderer in document.validate(Roster[Wanderer], under))
        written = str(party)
    scene = random.Random(seed).choice(Document.read(CONTENT / "scenes.yaml").data)
    creatures = (list(scene["foes"]) * size)[: max(1, MAX_COMBATANTS - size)]
    foes = [{"based_on": name, "behavior": "none"} for name in creatures]
    return Document(
        {"name": scene["name"], "notes": scene["notes"], "party": written, "foes": foes}
    )
