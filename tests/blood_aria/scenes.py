"""Sheets whose every modifier is 0 unless a test says otherwise, and a scene to play them in."""

from tests.support import Scene

STATS = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")


def wanderer(name="Ai", **keys):
    """7 composure."""
    return {"name": name, "stats": {stat: keys.pop(stat, 10) for stat in STATS}} | keys


def creature(name="Rat", **keys):
    """Threshold 10, a clean hit of 3, and 5 progress to beat."""
    return {"name": name, "role": "elite", "stars": 3, "intensity": 3} | keys


def encounter(party=None, foes=None, **keys):
    sides = {"party": party or [wanderer()], "foes": foes or [creature()]}
    return {"system": "blood-aria", "blood": 0} | sides | keys


class Night(Scene):
    def __init__(self, party=None, foes=None, **keys):
        super().__init__(encounter(party, foes, **keys))

    @property
    def blood(self):
        return self.table.narrator.tracks(self.table.record)["blood"]

    @property
    def beat(self):
        return self.table.narrator.tracks(self.table.record)["beat"]

    @property
    def kinds(self):
        return {choice.kind for choice in self.table.choices()}

    def press(self, *targets):
        """By default, every creature presses the first wanderer."""
        for target in targets:
            self.choose("press", target)
        while not targets and self.offers("press"):
            self.table.act(self.offers("press")[0].id)
        return self

    def hold(self, kind, target, *faces):
        self.choose(kind, target)
        for face in faces:
            self.roll(face)
        return self

    def asked(self, kind, target="Rat"):
        """The bonus and threshold that this intent would be rolled with."""
        self.choose(kind, target)
        wanted = self.wanted
        self.table.undo()
        return wanted["bonus"], wanted["target"]

    def rule(self, text):
        return "\n".join(self.table.rule(text))
