"""Fights such as a GM writes, from a seed: a party of one to four against foes unlike itself."""

import random

from beastmind.formats.documents import Document
from beastmind.rules.encounters import load_encounter
from beastmind.rules.rulings.referee import referee

TIERS = ("standard", "tough", "boss", "boss")


def home_made(rules, seed):
    """Bosses, bands and lone foes of any strength. One in five is drafted for a larger party."""
    lots, judge = random.Random(f"{rules.name} {seed}"), referee(rules.name)
    partners = list(rules.partners())
    names = [lots.choice(partners) for _ in range(lots.randint(1, 4))]
    party = [{"based_on": name, "name": f"{name} {'ABCD'[at]}"} for at, name in enumerate(names)]
    if rules.name == "arkanthia":
        party = [sheet | {"position": [-(at // 2), at % 2]} for at, sheet in enumerate(party)]
    outnumbered = lots.random() < 0.2
    drafted_for = Document({"party": party * (1 + outnumbered)}).validate(
        judge.party_type, ("party",)
    )
    strength = lots.uniform(0.1, 0.45) if outnumbered else lots.uniform(0.3, 0.75)
    draft = judge.draft(drafted_for, lots.choice(TIERS), lots, strength)
    return load_encounter({"system": rules.name, "party": party} | draft)
