"""Small Arkanthia fights in which every die is handed in."""

from beastmind.agents.roster import load_agent
from tests.support import Scene

SWORD, BOW = {"kind": "one-handed", "skill": 10}, {"kind": "bow", "skill": 10}
HIT, MISS, DODGED, NOT_DODGED = 10, 11, 2, 3


def person(name, x=0, y=0, **changes):
    """13 HP, Range 4 m, Dodge 2 and initiative 10."""
    sheet = {"name": name, "strength": 4, "dexterity": 4, "constitution": 4, "weapons": [SWORD]}
    return sheet | {"position": [x, y]} | changes


def encounter(party, foes, **more):
    return {"system": "arkanthia", "party": party, "foes": foes} | more


class Skirmish(Scene):
    def __init__(self, party, foes, seed=0, **more):
        super().__init__(encounter(party, foes, **more), seed)

    @property
    def now(self):
        return self.table.narrator.tracks(self.table.record)["clock"], self.table.actor

    def passes(self, turns):
        """Pass this many, and return whose they were."""
        passed = []
        for _ in range(turns):
            passed.append(self.now)
            self.choose("pass")
        return passed

    def hit(self, target, damage, **details):
        self.choose("attack", target, **details)
        self.roll(HIT)
        if self.wanted["purpose"] == "dodge":
            self.roll(20)
        return self.roll(damage)

    def at(self, name):
        return self[name].details["position"]

    def plan(self, agent="behavior"):
        choice = self.table.suggest(load_agent(agent, self.table.rules))
        return choice.details.get("name", choice.kind), choice.target


def duel(gap=1, hero=None, foe=None, **more):
    """Ann, who goes first on each count, against Bob."""
    return Skirmish([person("Ann", **hero or {})], [person("Bob", gap, **foe or {})], **more)
