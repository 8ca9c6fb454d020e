"""Small Arcana Beast fights with scripted dice.

Ash, Birch and Cedar are the party; Xen, Yew and Zed are the foes. Unless a test says otherwise
each is Stage 1 with 20 HP and Damage 4, and rolls 3d6 in melee, 4d6 at range and 2d6 to Dodge.
"""

from dataclasses import replace
from typing import NamedTuple

from beastmind.agents.roster import load_agent
from beastmind.games.arcana_beast.actions import Plain
from beastmind.games.arcana_beast.combat.conditions import gain_condition, inflict
from beastmind.games.arcana_beast.state import Condition, Phase
from beastmind.jit.bitsets import bit
from beastmind.rules.fights import new_tray
from beastmind.rules.live.snapshots import pack
from tests.support import Scene, from_history

PARTY = ("Ash", "Birch", "Cedar")
STATS = {"stage": 1, "brawn": 3, "endurance": 5, "agility": 2, "spirit": 2, "technique": 4}
MIRA = {"binder": {"name": "Mira", "spirit": 3, "technique": 4, "agility": 1, "stamina": 4}}
FAR = {"zone": "There"}
ALONE = {"binder": {"name": "", "brawn": 2, "technique": 3, "agility": 2, "stamina": 6}}
QUICK = {"name": "Quick", "rank": 6, "applies_to": "initiative"}  # dice enough to set any order


def special(effect=None, reach="ranged", rank=1, **more):
    effects = {"effect": effect} if effect else {}
    return {"specials": [{"name": "Trick", "rank": rank, "range": reach} | effects | more]}


def zero_power(trigger, **more):
    return {
        "zero_power": {"name": "Finale", "rank": 3, "range": "ranged", "trigger": trigger} | more
    }


def quality(name="Knack", **more):
    return {"qualities": [{"name": name} | more]}


def binder(**changes):
    return {"binder": MIRA["binder"] | changes}


def evolves(stage=2, trigger="always", **more):
    return {"evolutions": [{"name": "Grown", "stage": stage, "trigger": trigger} | more]}


def ground(*here, there=()):
    return [{"name": "Here", "features": [*here]}, {"name": "There", "features": [*there]}]


def weather(effect, times=1, **more):
    return [{"name": f"Weather {n}", "effect": effect} | more for n in range(times)]


def sheet(name, **changes):
    return {"name": name} | STATS | changes


def encounter(names="Ash Xen", quick=False, **keys):
    """A capitalised key changes that beast's sheet. The others are the encounter's own."""
    sides = {"party": [], "foes": []}
    for name in names.split():
        changes = keys.pop(name, {})
        if changes is ALONE:
            entry = {"binder": ALONE["binder"] | {"name": name, "talents": [QUICK] * quick}}
        else:
            entry = sheet(name, **changes)
            entry["qualities"] = entry.get("qualities", []) + [QUICK] * quick
        sides["party" if name in PARTY else "foes"].append(entry)
    return sides | keys


def fight(order="Ash Xen", seed=0, **keys):
    """A fight at its first turn, with the beasts acting in this order."""
    scene, names = Bout(encounter(order, quick=True, **keys), seed), order.split()
    while scene.wanted:
        scene.score(len(names) - names.index(scene.wanted["who"]))
    return scene


class Blow(NamedTuple):
    attack: str
    dodge: str
    damage: int


class Bout(Scene):
    _played = 0  # the latest turn in which anything was chosen

    @property
    def actor(self):
        return self.table.actor

    @property
    def round(self):
        return self.table.record.round_number

    @property
    def gauge(self):
        return self.table.record.gauge

    @property
    def pool(self):
        return "{dice}d{sides} {target}+".format(**self.wanted)

    def detail(self, name, key):
        return self[name].details[key]

    def score(self, successes, sixes=0):
        """Hand in a roll with this many successes, and return the pool that was asked for."""
        pool, passing = self.pool, max(5, self.wanted["target"])
        failures = self.wanted["dice"] - successes
        self.roll(*[6] * sixes, *[passing] * (successes - sixes), *[1] * failures)
        return pool

    def act(self, action):
        self._played = self.table.record.turns
        self.table.act(int(action))
        return self

    def _before_action(self):
        return self.table.record.phase in (Phase.COMMAND, Phase.EVOLVE)

    def menu(self):
        return {choice.text: choice for choice in self.table.choices()}

    def to_action(self):
        while self._before_action():
            self.act(Plain.SKIP)
        return self

    def do(self, text):
        """Make the choice with this text, skipping the Command and Evolve steps to reach it."""
        while text not in (menu := self.menu()) and self._before_action():
            self.act(Plain.SKIP)
        assert text in menu, f"{self.actor} can only {list(menu)}"
        return self.act(menu[text].id)

    def turn(self, name):
        """Everyone idles until this beast starts a turn."""
        while self.actor != name or self.table.record.turns == self._played:
            self.act(Plain.PASS if self.table.record.phase == Phase.ACTION else Plain.SKIP)
        return self

    def next_round(self):
        """Everyone idles until the round's first turn."""
        ending = self.round
        while self.round == ending and not self.wanted:
            self.act(Plain.PASS if self.table.record.phase == Phase.ACTION else Plain.SKIP)
        return self

    def attacks(self, target, how="ranged"):
        """`how` is melee, ranged, special or zero_power."""
        self.to_action()
        if how in ("melee", "ranged"):
            return self.offers("attack", target, range=how)
        return self.offers(how, target)

    def aim(self, target, how="ranged"):
        (choice,) = self.attacks(target, how)
        return self.act(choice.id)

    def exchange(self, successes, dodged=0, sixes=0):
        """Roll an attack that has been declared, and its Dodge."""
        before = self.table.record.beasts["hp"].sum()
        pools = self.score(successes, sixes), self.score(dodged)
        return Blow(*pools, before - self.table.record.beasts["hp"].sum())

    def hit(self, target, how="ranged", successes=1, dodged=0, sixes=0):
        return self.aim(target, how).exchange(successes, dodged, sixes)

    def miss(self, target, how="ranged"):
        return self.hit(target, how, successes=0)

    def afflict(self, name, condition):
        """Land a condition at this very moment, as an enemy with Brawn 3 would."""
        table, which = self.table, Condition[condition.upper()]
        fights = table.fights.copy()
        slot = next(s for s in range(fights.first.count) if table.narrator.name(s) == name)
        if which == Condition.BOOSTED:
            gain_condition(new_tray(0), fights.first.beasts[slot], int(which))
        else:
            inflict(fights.first, new_tray(0), fights.first.beasts[slot], bit(int(which)), 3)
        now = replace(table.now, packed=pack(fights.records.tobytes()))
        self.table = from_history(table, [*table.history, now])
        return self

    def played_by(self, agent="behavior"):
        """The texts of what a script does with this turn, when every die fails."""
        policy, turn, deeds = load_agent(agent, self.table.rules), self.table.record.turns, []
        while self.table.waiting == "choice" and self.table.record.turns == turn:
            choice = self.table.suggest(policy)
            deeds += [choice.text] * (choice.kind != "skip")
            self.act(choice.id)
            while self.wanted:
                self.roll(*[1] * self.wanted["dice"])
        return deeds
