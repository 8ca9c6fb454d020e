"""The Adventuring chapter. Expected values come from the rulebook, or from icepool."""

from functools import cache

import pytest
from icepool import d

from beastmind.adventures.odds import chance_of
from beastmind.adventures.running import partner_alone
from beastmind.adventures.transitions import return_home
from beastmind.games.arcana_beast.state import Item
from beastmind.rules.core import Status
from beastmind.rules.ruleset import ruleset
from tests.adventures.support import ASH, BOTH, RAT, Walk, written

pytestmark = pytest.mark.xdist_group("arcana-beast")
FIGHT = {"do": "Fight", "fight": {"foes": [RAT]}}
WILD = RAT | {"name": "Wisp", "classification": "Bird"}


def passes(dice, difficulty, target=4, sides=6):
    return float((dice @ (d(sides) >= target)).probability(">=", difficulty))


def rolled(option):
    return option.roll.who, option.roll.dice, option.roll.sides, option.roll.target


@pytest.mark.parametrize(
    ("test", "who", "dice", "target", "difficulty"),
    [
        ({"stat": "brawn", "difficulty": "Routine"}, "Ash", 3, 4, 1),
        ({"stat": "agility", "helped_by": "flight", "difficulty": 3}, "Ash", 4, 4, 3),
        ({"stat": "brawn", "who": "binder"}, "Bo", 2, 4, 2),
        ({"stat": "technique", "boost": "a", "difficulty": "hard"}, "Bo", 3, 3, 3),
        ({"stat": "technique", "boost": "a", "setback": "b"}, "Bo", 3, 4, 2),
        ({"stat": "technique", "boost": ["a", "b", "c"], "difficulty": "heroic"}, "Bo", 4, 2, 4),
        ({"stat": "technique", "setback": ["a", "b", "c"]}, "Bo", 2, 6, 2),
        ({"stat": "brawn", "difficulty": "legendary"}, "Ash", 3, 4, 5),
    ],
)
def test_an_exploration_test_has_the_books_pool_and_exact_odds(test, who, dice, target, difficulty):
    option = Walk(written({"do": "Try", "test": test} | BOTH)).options[1]
    assert rolled(option) == (who, dice, 6, target)
    assert option.chance == pytest.approx(passes(dice, difficulty, target))
    short = passes(dice, difficulty - 1, target) - passes(dice, difficulty, target)
    assert option.roll.chances["costly"] == pytest.approx(short)


def test_a_beast_rolls_its_stage_die_and_a_binder_a_d6():
    tests = [{"do": who, "test": {"stat": "spirit", "who": who}} for who in ("beast", "binder")]
    options = Walk(written(*tests, party=[ASH | {"stage": 3}])).options
    assert (options[1].roll.sides, options[2].roll.sides) == (10, 6)
    assert options[1].roll.chances["costly"] == pytest.approx(passes(1, 1, sides=10))


def test_a_costly_success_needs_a_miss_by_exactly_one_and_comes_once_a_scene():
    test = {"do": "Lift", "test": {"stat": "brawn"}, "success": {"set": "up"}, "failure": "lost"}
    assert Walk(written(test)).score(1, 0).state.ending == "defeat"
    assert Walk(written(test)).score(1, 1).take(3).state.ending == "defeat"
    for key, hp, stamina in ((1, 14, 5), (2, 12, 6)):
        walk = Walk(written(test, test)).score(1, 1).take(key)
        assert (walk.points("Ash"), walk.points("Bo"), walk.state.flags) == (hp, stamina, {"up"})
        assert walk.score(2, 1).state.ending == "defeat"


def test_no_one_is_knocked_out_between_fights():
    walk = Walk(
        written(
            {"do": "Fall", "hp": -50, "stamina": -50},
            {"do": "Lift", "test": {"stat": "brawn"}} | BOTH,
        )
    )
    assert (walk.take(1).points("Ash"), walk.points("Bo")) == (1, 1)
    assert walk.score(2, 1).state.ending == "defeat"  # nothing is left to pay with


@pytest.mark.parametrize(
    ("social", "target", "needs"),
    [
        ({"resistance": "friendly"}, 4, 1),
        ({"resistance": "neutral", "affinity": "bird"}, 3, 2),
        ({"resistance": "wary", "flaws": "blunt"}, 5, 3),
        ({"resistance": "hostile", "boost": {"name": "gift", "needs": "seasoned"}}, 4, 4),
    ],
)
def test_a_social_encounter_is_spirit_and_talent_against_resistance(social, target, needs):
    option = Walk(written({"do": "Ask", "social": {"npc": "Guard"} | social})).options[1]
    assert rolled(option) == ("Bo", 4, 6, target)
    assert option.chance == pytest.approx(passes(4, needs, target))


@pytest.mark.parametrize(("successes", "target"), [(2, 3), (0, 5)])
def test_an_npc_remembers_the_last_meeting(successes, target):
    asks = [{"do": "Ask", "social": {"npc": npc, "who": "binder"}} for npc in ("Ann", "ANN", "Cy")]
    options = Walk(written(*asks)).score(1, successes).options
    assert (options[2].roll.target, options[3].roll.target) == (target, 4)


def challenge(**more):
    tests = [{"do": stat, "stat": stat, "who": "beast", "risk": 3} for stat in ("brawn", "agility")]
    return written({"do": "Go", "challenge": {"tests": tests}} | BOTH, **more)


def test_a_skill_challenge_forbids_the_same_stat_twice_running_and_ends_at_its_count():
    walk = Walk(challenge()).take(1)
    assert list(walk.options) == [1, 2]
    assert list(walk.score(1, 2).options) == [2]
    assert list(walk.score(2, 0).options) == [1]
    assert walk.points("Ash") == 11
    assert walk.score(1, 0).score(2, 2).state.ending is None  # two of each
    state = walk.state
    assert walk.score(1, 2).state.ending == "victory"
    walk.state = state
    assert walk.score(1, 0).state.ending == "defeat"


def test_the_pairs_take_turns_and_each_has_its_own_latest_stat():
    walk = Walk(challenge(party=[ASH, RAT | {"brawn": 3}])).take(1).score(1, 2)
    assert (walk.options[1].roll.who, list(walk.options)) == ("Rat", [1, 2])
    assert (list(walk.score(1, 2).options), walk.options[2].roll.who) == ([2], "Ash")


def test_the_odds_of_a_whole_challenge_are_exact():
    @cache
    def wins(successes, failures):
        if 3 in (successes, failures):
            return successes == 3
        p = passes(2 if (successes + failures) % 2 else 3, 2)  # Brawn, then Agility, and so on
        return p * wins(successes + 1, failures) + (1 - p) * wins(successes, failures + 1)

    walk = Walk(challenge())
    assert chance_of(walk.adventure, walk.options[1]) == pytest.approx(wins(0, 0))


@pytest.mark.parametrize(
    ("kind", "hp", "stamina"), [("short", 7, 1), ("long", 14, 6), ("unsafe", 9, 4)]
)
def test_rests(kind, hp, stamina):
    meet = {"do": "Meet", "hp": -11, "stamina": -5, "social": {"npc": "Ann"}}
    walk = Walk(written(meet, {"do": "Rest", "rest": kind})).score(1, 2).take(2)
    assert (walk.points("Ash"), walk.points("Bo")) == (hp, stamina)


def test_catching_your_breath_is_the_one_short_rest_after_a_fight():
    walk = Walk(written(FIGHT, {"do": "Rest", "rest": "short"})).take(1)
    walk.fight().beasts[0].hp = 2
    assert walk.end_fight().points("Ash") == 2 + 1 + 3
    assert walk.take(2).points("Ash") == 6


def test_an_extended_scene_gives_nothing_back_until_its_end_and_keeps_the_gauge():
    scenes = {
        "one": {"extended": True, "choices": [FIGHT | {"go": "two"}]},
        "two": {"extended": True, "choices": [FIGHT | {"go": "calm"}]},
        "calm": {"choices": [FIGHT | {"go": "won"}]},
    }
    walk = Walk(written({"do": "In", "go": "one"}, scenes=scenes)).take(1).take(1)
    fight = walk.fight()
    fight.gauge, fight.beasts[0].hp, fight.beasts[0].uses_spent = 5, 4, 1
    fight.thresholds_fired = 1
    fight = walk.end_fight().take(1).fight()
    assert (fight.gauge, fight.beasts[0].hp, fight.beasts[0].uses_spent) == (5, 4, 1)
    assert fight.thresholds_fired == 0  # this section's own Minor Critical Move is still to come
    fight = walk.end_fight().take(1).fight()
    assert (fight.gauge, fight.beasts[0].hp, fight.beasts[0].uses_spent) == (0, 8, 0)


def test_a_foe_with_a_members_name_takes_nothing_of_theirs():
    twin = {"do": "Fight", "hp": -4, "fight": {"foes": [RAT | {"name": "Ash", "hp": 30}]}}
    walk = Walk(written(twin)).take(1)
    assert [beast.hp for beast in walk.fight().beasts[:2]] == [10, 30]
    walk.fights.first.beasts[0].hp = 1
    assert walk.end_fight().points("Ash") == 5


def test_three_harm_retires_a_pair_until_the_next_adventure():
    walk = Walk(written({"do": "Hurt", "harm": 3}, FIGHT, companions=[RAT | {"name": "Pal"}]))
    assert walk.take(1).state.party.members == ("Pal",)
    assert walk.take(2).fight().count == 2
    again = Walk(written(FIGHT), return_home(walk.state.party)).take(1)
    assert (again.state.party.members, again.fight().beasts[0].harm) == (("Ash",), 2)
    assert Walk(written({"do": "Hurt", "harm": 3})).take(1).state.ending == "defeat"


def wild(**more):
    results = {"success": {"set": "friend"}, "flight": {"set": "gone"}, "failure": "lost"}
    return written({"do": "Near", "wild": {"beast": WILD} | more} | results, FIGHT)


def test_the_approach_test_has_its_three_boosts():
    assert rolled(Walk(wild(beast=RAT)).take(1).options[3]) == ("Bo", 3, 6, 4)
    assert rolled(Walk(wild()).take(1).options[3]) == ("Bo", 3, 6, 3)
    all_three = wild(boost="food", helped_by="Flight", who="binder", temperament="territorial")
    option = Walk(all_three).take(1).options[3]
    assert rolled(option) == ("Bo", 4, 6, 2)
    assert option.chance == pytest.approx(passes(4, 4, 2))


def test_a_wild_encounter_ends_in_friendship_flight_or_trouble():
    assert Walk(wild()).take(1).score(3, 0).state.ending == "defeat"
    assert Walk(wild()).take(1).take(5).state.flags == {"gone"}
    assert Walk(wild()).take(1).score(3, 2).score(4, 0).state.flags == {"gone"}
    walk = Walk(wild()).take(1).score(1, 2).score(2, 2)
    assert walk.options[3].roll.dice == 3 + 2
    assert walk.score(3, 2).score(4, 3).state.flags == {"friend"}
    assert return_home(walk.state.party).members == ("Ash", "Wisp")
    friend = walk.take(2).fight().beasts[1]
    assert (friend.side, friend.status) == (0, Status.ACTIVE)


def test_only_two_friends_travel():
    meet = [
        {"do": name, "wild": {"beast": WILD | {"name": name}, "temperament": 1}} for name in "XYZ"
    ]
    walk = Walk(written(*meet))
    for key in (1, 2, 3):
        walk.take(key).score(3, 1).score(4, 2)
    assert (walk.state.party.members, walk.state.party.notes["home"]) == (("Ash", "Y", "Z"), ["X"])


def activity(walk, words):
    return next(key for key, option in walk.options.items() if words in option.text)


def test_training_raises_a_rank_after_rank_plus_one_successes():
    talk = {"do": "Ask", "social": {"npc": "Ann"}}
    walk = Walk(written({"do": "Stay", "downtime": 4}, talk, FIGHT)).take(1)
    for binders, beasts, rank in ((2, 2, 1), (1, 0, 1), (2, 2, 1), (2, 0, 2)):
        walk.score(activity(walk, "Persuasive"), binders).score(activity(walk, "Heavy"), beasts)
        assert walk["Bo"].abilities[0].rank == rank
    assert walk.options[2].roll.dice == 3 + 2
    assert walk.take(3).fight().beasts[0].forms[1].ranks.melee == 1


def test_the_other_four_downtime_activities():
    given = {"days": 3, "explore": {"set": "map"}, "socialize": {"npc": "Ann", "set": "rumour"}}
    later = [{"do": "Ask", "social": {"npc": name}} for name in ("Cy", "Di")]
    climb = {"do": "Climb", "test": {"stat": "brawn"}}
    walk = Walk(written({"do": "Stay", "downtime": given}, *later, climb, FIGHT)).take(1)
    walk.score(activity(walk, "Socialize"), 2).take(activity(walk, "Explore"))
    assert walk.state.flags == {"map", "rumour"}
    walk.score(activity(walk, "Salve"), 2).take(activity(walk, "Explore"))
    walk.take(activity(walk, "Reconnect")).score(activity(walk, "Flight"), 0)
    assert (walk.options[2].roll.target, walk.options[4].roll.target) == (3, 3)
    assert walk.score(2, 2).options[3].roll.target == 4
    assert walk.take(5).fight().beasts[0].binder.items[Item.HEAL] == 1
    assert walk.encounter.names.combatants[0].items == {"heal": "Salve"}


@pytest.mark.parametrize("name", [*ruleset("arcana-beast").partners(), None])
def test_stages_unlock_one_above_the_usual(name):
    for unlock, usual in ((1, 1), (2, 1), (3, 2), (4, 3)):
        party = name and partner_alone("arcana-beast", name)
        beast = Walk(written(FIGHT | {"unlock": unlock}), party).take(1).fight().beasts[0]
        assert (beast.stage, beast.top_stage) == (usual, unlock)
        assert beast.hp == beast.forms[usual].max_hp


def test_house_rules_override_the_price():
    walk = Walk(written({"do": "Lift", "test": {"stat": "brawn"}}, house_rules={"Costly HP": 5}))
    assert walk.score(1, 1).take(2).points("Ash") == 9
