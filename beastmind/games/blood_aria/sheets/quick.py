"""A quick scene for a partner or a party, from our own creatures."""

import random
from typing import Any

from beastmind.formats.documents import Document
from beastmind.games.blood_aria.sheets.schema import CONTENT
from beastmind.rules.core import MAX_COMBATANTS


def quick_scene(party: Any, size: int, seed: int) -> Document:
    """A scene's creatures are listed for one wanderer, and come once for each. They play to win."""
    scene = random.Random(seed).choice(Document.read(CONTENT / "scenes.yaml").data)
    creatures = (list(scene["foes"]) * size)[: max(1, MAX_COMBATANTS - size)]
    foes = [{"based_on": name, "behavior": "none"} for name in creatures]
    return Document({"name": scene["name"], "notes": scene["notes"], "party": party, "foes": foes})
