"""The rising count, and the chapter's worked example."""

import json
from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from beastmind.agents.matches import fixed_scenarios, play_match
from beastmind.agents.roster import load_agent
from beastmind.rules.core import START, Winner
from beastmind.rules.encounters import load_encounter
from beastmind.rules.fights import Fights, new_tray
from beastmind.table.server import Server
from tests.arkanthia.support import Skirmish, duel, encounter, person


class Client:
    def __init__(self):
        self.server, self.told = Server(), []

    def send(self, **request):
        self.state = json.loads(json.dumps(self.server.reply(json.dumps(request).encode())))
        assert self.state["ok"], self.state
        self.told += self.state["events"]

    def turn(self, count, actor, wanted, *rolls):
        assert (self.state["clock"], self.state["actor"]) == (count, actor)
        assert "pass" in [choice["kind"] for choice in self.state["choices"]]
        (choice,) = (one for one in self.state["choices"] if wanted.items() <= one.items())
        self.send(op="act", choice=choice["id"])
        for who, purpose, sides, face in rolls:
            roll = self.state["roll"]
            assert (roll["who"], roll["purpose"], roll["sides"]) == (who, purpose, sides)
            self.send(op="roll", faces=[face])
        assert self.state["waiting"] == "choice"


def test_the_worked_example_through_serve():
    client, wait = Client(), {"kind": "pass"}
    shoot = {"kind": "attack", "target": "Bandit 1", "weapon": "bow"}
    run = {"name": "run", "target": "Silvio"}
    client.send(op="start", encounter="bandits", dice="manual")
    hits = [
        ("Lisbeth", "attack", 20, 9),
        ("Bandit 1", "dodge", 20, 15),
        ("Lisbeth", "damage", 6, 5),
    ]
    client.turn(3.5, "Lisbeth", shoot, *hits)
    client.turn(4, "Bandit 2", run)
    client.turn(4, "Bandit 3", run)
    dodged = [("Silvio", "attack", 20, 6), ("Bandit 2", "dodge", 20, 2)]
    client.turn(5, "Silvio", {"kind": "attack", "target": "Bandit 2"}, *dodged)
    client.turn(7, "Lisbeth", shoot, ("Lisbeth", "attack", 20, 17))
    assert client.told == [
        "The count begins.",
        "Count 3.5: Lisbeth attacks Bandit 1 (bow, 10 m).",
        "Attack [9] against 14: a hit.  Dodge [15] against 3: fails.",
        "Damage d6 [5] = 5.  Bandit 1 8/13.",
        "Bandit 1 is knocked down.",
        "Count 4: Bandit 1 loses the turn, and gets up.",
        "Count 4: Bandit 2 runs 5 m towards Silvio, now 1 m away.",
        "Count 4: Bandit 3 runs 5 m towards Silvio, now 1 m away.",
        "Count 5: Silvio attacks Bandit 2 (two-handed).",
        "Attack [6] against 13: a hit.  Dodge [2] against 3: dodged.",
        "Count 7: Lisbeth attacks Bandit 1 (bow, 10 m).",
        "Attack [17] against 14: a miss.",
    ]
    bandits = ["Bandit 1", "Bandit 2", "Bandit 3"]
    later = [(8, bandits), (10, ["Silvio"]), (10.5, ["Lisbeth"]), (12, bandits), (14, ["Lisbeth"])]
    later += [(15, ["Silvio"]), (16, bandits), (17.5, ["Lisbeth"]), (20, ["Silvio", *bandits])]
    for count, actors in later:
        for actor in actors:
            client.turn(count, actor, wait)


@given(st.lists(st.tuples(st.integers(50, 1200), st.integers(0, 2000)), min_size=2, max_size=6))
def test_everyone_acts_at_each_multiple_from_when_they_join(hundredths):
    people = [
        person(f"P{n}", n, initiative=initiative / 100, joins_at=joins / 100 * (n > 1))
        for n, (initiative, joins) in enumerate(hundredths)
    ]
    due = sorted(
        (Fraction(initiative * multiple, 100), n)
        for n, (initiative, joins) in enumerate(hundredths)
        for multiple in range(1, 100)
        if n < 2 or initiative * multiple >= joins
    )
    passed = Skirmish(people[:1], people[1:]).passes(20)
    assert passed == [(float(count), f"P{n}") for count, n in due[:20]]


def test_fractions_tie_exactly_and_the_party_goes_first():
    scene = duel(hero={"initiative": 2.2}, foe={"initiative": 6.6})
    assert scene.passes(4) == [(2.2, "Ann"), (4.4, "Ann"), (6.6, "Ann"), (6.6, "Bob")]


def test_a_party_tie_is_rolled_once_a_battle():
    scene = Skirmish([person("Ann"), person("Cy")], [person("Bob", 9)])
    assert (scene.wanted["who"], scene.wanted["purpose"]) == ("Ann", "initiative")
    scene.roll(4)
    scene.roll(17)
    assert [name for _, name in scene.passes(6)] == ["Cy", "Ann", "Bob"] * 2


def test_different_initiatives_roll_when_they_first_share_a_count():
    scene = Skirmish([person("Ann", initiative=2), person("Cy", initiative=4)], [person("Bob", 9)])
    assert scene.passes(1) == [(2, "Ann")]
    scene.roll(4)
    scene.roll(17)
    assert scene.passes(5) == [(4, "Cy"), (4, "Ann"), (6, "Ann"), (8, "Cy"), (8, "Ann")]


def test_equal_tie_rolls_favour_no_one():
    first = set()
    for seed in range(12):
        scene = Skirmish([person("Ann"), person("Cy")], [person("Bob", 9)], seed)
        scene.roll(9)
        scene.roll(9)
        first.add(scene.now[1])
    assert first == {"Ann", "Cy"}


def test_a_joiner_is_not_there_until_its_count_and_keeps_the_fight_open():
    scene = Skirmish([person("Ann", initiative=4)], [person("Bob", 1, initiative=3, joins_at=7)])
    assert [one.name for one in scene.table.combatants()] == ["Ann"]
    assert not scene.offers("attack")
    assert scene.passes(1) == [(4, "Ann")]
    assert "Count 7: Bob joins the fight." in scene.told()
    assert scene.offers("attack", "Bob")
    assert scene.passes(2) == [(8, "Ann"), (9, "Bob")]


def test_a_round_is_a_turn_of_the_slowest():
    scene, rounds = duel(hero={"initiative": 2}, foe={"initiative": 5}), []
    for _ in range(8):
        rounds.append((scene.now[0], scene.table.record.round_number))
        scene.choose("pass")
    assert rounds == [(2, 1), (4, 1), (5, 1), (6, 2), (8, 2), (10, 2), (10, 2), (12, 3)]


def test_thirty_turns_of_the_slowest_are_a_standoff_in_simulation_only():
    quiet = load_encounter(encounter([person("Ann", initiative=4)], [person("Bob", 30)]))
    for capped, winner in ((True, Winner.STANDOFF), (False, Winner.NONE)):
        fights = Fights.set_up(quiet, 1, tray := new_tray(0))
        fights.records["capped"] = capped
        fights.step(START, tray)
        for _ in range(300 // 4 + 30):
            fights.step(0, tray)
        assert fights.first.winner == winner
    turtle = load_agent("turtle", quiet.rules)
    assert play_match(turtle, turtle, fixed_scenarios([quiet]), 2).standoffs == 1


def test_the_heading_shows_the_coming_turns_less_a_suspended_one():
    scene = Skirmish(
        [person("Ann", initiative=3.5), person("Cy", initiative=3.75)],
        [person("Bob", 1, initiative=4, count=3)],
    )
    scene.hit("Bob 1", 5)
    assert scene.table.narrator.heading(scene.table.record) == [
        "Count 3.75   Round 1",
        "Next  4: Bob 2 3 | 7: Ann | 7.5: Cy | 8: Bob 1 2 3 | 10.5: Ann",
    ]
