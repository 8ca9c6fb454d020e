import numpy as np
import pytest

from beastmind.agents.arena import Arena
from beastmind.agents.matches import play_fights
from beastmind.agents.roster import load_agent
from beastmind.games.blood_aria.scripts.heuristic_value import heuristic_value
from beastmind.policies.scripts import in_character
from beastmind.rules.core import Suite, Winner
from beastmind.rules.fights import Fights, new_tray, recipe_for, streams
from beastmind.rules.ruleset import ruleset
from tests.blood_aria.scenes import Night, creature, wanderer
from tests.support import fresh_fights

TRIO = [wanderer(), wanderer("Bo", strength=18), wanderer("Cho", strength=8, dexterity=8, level=0)]


def plan(night, agent="behavior"):
    return night.table.suggest(load_agent(agent, night.table.rules)).text


def limits(night):
    allowed = np.flatnonzero(in_character(night.table.fights)[0]).tolist()
    return {choice.text for choice in night.table.describe(allowed)}


def test_with_no_behavior_no_one_gives_up():
    assert not {"Withdraw", "Yield"} & limits(Night(TRIO).press())
    assert limits(Night(TRIO)) == {"Press Ai", "Press Bo", "Press Cho"}


def test_aggressive_goes_for_the_strongest_then_for_whoever_hurt_it():
    night = Night(TRIO, [creature(behavior="aggressive")])
    assert plan(night) == "Press Bo"
    night.press().hold("strike", "Rat", 10).hold("aid", "Ai").hold("aid", "Ai")
    assert limits(night) == {"Press Ai"}


@pytest.mark.parametrize(
    ("sheet", "left", "flees"),
    [({"behavior": "aggressive"}, 2, False), ({"behavior": "aggressive"}, 1, True),
     ({"behavior": "aggressive", "role": "boss"}, 1, False), ({"behavior": "tactical"}, 1, False),
     ({"behavior": "skittish"}, 3, False), ({"behavior": "skittish"}, 2, True)],
)  # fmt: skip
def test_when_a_creature_of_five_progress_flees(sheet, left, flees):
    night = Night(foes=[creature(**sheet)])
    night.rule(f"hp Rat {left}")
    assert limits(night) == ({"Flee"} if flees else {"Press Ai"})


def test_defensive_turns_on_whoever_went_for_its_ward_and_leaves_with_it():
    night = Night(TRIO, [creature(behavior="defensive", protects="Imp"), creature("Imp")])
    night.press("Ai", "Bo").hold("aid", "Cho").hold("aid", "Cho").hold("strike", "Imp", 10, 1)
    assert limits(night) == {"Press Cho"}
    night.rule("remove Imp")
    assert limits(night) == {"Flee"}


def test_tactical_goes_for_the_weakest_or_outnumbers():
    night = Night(TRIO, [creature(behavior="tactical", count=2)])
    assert limits(night) == {"Press Cho"}
    assert (limits(night.press("Bo")), plan(night)) == ({"Press Bo", "Press Cho"}, "Press Bo")


def test_skittish_picks_on_the_least_dangerous_and_may_bolt_when_an_ally_falls():
    foes = [creature(behavior="skittish"), creature("Imp")]
    for percent, choice in [(0, "Press Cho"), (100, "Flee")]:
        night = Night(TRIO, foes, house_rules={"skittish_startles": percent})
        assert plan(night) == "Press Cho"
        night.rule("hp Imp 0")
        assert plan(night) == choice


def test_a_pack_follows_its_leader_and_breaks_without_it():
    night = Night(TRIO, [creature(behavior="pack", count=3)]).press("Bo")
    assert limits(night) == {"Press Bo"}
    night.rule("hp Rat 3 0")
    assert limits(night) == {"Press Bo"}
    night.rule("hp Rat 1 0")
    assert limits(night) == {"Flee"}


def test_the_last_of_a_pack_flees_but_a_pack_of_one_stays():
    night = Night(foes=[creature(behavior="pack", count=2)])
    night.rule("hp Rat 2 0")
    assert limits(night) == {"Flee"}
    assert limits(Night(foes=[creature(behavior="pack")])) == {"Press Ai"}


def companion(behavior, foes=None, **keys):
    return Night([wanderer(behavior=behavior, **keys), wanderer("Bo")], foes, blood=1)


def test_an_aggressive_wanderer_only_attacks_unless_it_cannot_be_done():
    night = companion("aggressive", gifts="Foxfire").press()
    assert limits(night) == {"Strike Rat", "Invoke Foxfire on Rat"}
    assert limits(companion("aggressive", [creature(stars=5)]).press()) == {"Parley with Rat"}


def test_a_defensive_wanderer_guards_until_pressed():
    assert limits(companion("defensive").press("Bo")) == {"Guard Bo", "Aid Bo"}
    assert plan(companion("defensive").press("Bo")) == "Guard Bo"
    assert plan(companion("defensive").press("Ai")) == "Strike Rat"
    assert plan(companion("defensive", protects="Bo").press("Bo")) == "Strike Rat"


def test_a_tactical_wanderer_reads_then_maneuvers_past_armour_then_strikes():
    night = companion("tactical", [creature(armorClass=15)], charisma=4).press()
    assert plan(night) == "Read Rat"
    night.rule("condition Rat read")
    assert plan(night) == "Maneuver against Rat"
    night.rule("condition Rat off balance")
    assert plan(night) == "Strike Rat"


def test_a_skittish_wanderer_never_guards_and_withdraws_below_half():
    assert "Guard Bo" not in limits(companion("skittish", composure=4).press())
    assert "Withdraw" not in limits(companion("skittish", composure=4).press())
    assert limits(companion("skittish", composure=3).press()) == {"Withdraw"}


def test_a_pack_wanderer_goes_for_the_leaders_foe():
    party = [wanderer(leader=True), wanderer("Bo", behavior="pack")]
    night = Night(party, [creature(role="minion"), creature("Imp")]).press("Ai", "Bo")
    assert plan(night.hold("strike", "Imp", 10)) == "Strike Imp"
    assert not any("Rat" in text for text in limits(night))


def test_turtle_answers_only_those_who_come_to_it():
    foes = [creature(role="minion", intensity=1), creature("Imp", intensity=4)]
    night = Night([wanderer(), wanderer("Bo")], foes).press("Bo", "Ai")
    assert plan(night, "greedy") == "Strike Rat"
    assert "Rat" not in plan(night, "turtle")


def test_greedy_spends_blood_to_escape_a_wound_but_not_on_a_success():
    night = Night([wanderer(composure=0, strength=16)], blood=3).press()
    assert plan(night.hold("strike", "Rat", 1), "greedy") == "Reroll"
    night.table.undo()
    night.roll(8)
    assert plan(night, "greedy") == "Let it stand"


@pytest.mark.parametrize("size", [2, 3, 4])
def test_most_standard_scenes_are_in_doubt(size):
    rules = ruleset("blood-aria")
    greedy, recipe = load_agent("greedy", rules), recipe_for(Suite.STANDARD, size, size)
    scenes = Fights.set_up(rules.empty(), 80, new_tray(size), recipe).records
    assert (scenes["count"] == 2 * size).all()
    arena, shares = Arena(rules.empty(), recipe_for(Suite.FIXED), 50), []
    for at in range(len(scenes)):
        arena.starts = scenes[at : at + 1]
        shares.append(
            np.mean(play_fights(arena, [(greedy, greedy)], streams(at, 50)) == Winner.PARTY)
        )
    assert 0.35 < np.mean(shares) < 0.65
    assert np.mean(np.abs(np.array(shares) - 0.5) <= 0.3) > 0.6


def test_the_outlook_half_way_through_foretells_the_result():
    rules = ruleset("blood-aria")
    fights, tray = fresh_fights(rules, 300, 1, suite=Suite.STANDARD)
    greedy, playing, guesses = load_agent("greedy", rules), fights, {}
    while len(playing := playing[~playing.over]):
        for at in playing.index[playing.column("round_number") == 4]:
            if at not in guesses:
                guesses[at] = heuristic_value(fights.records[at])
        playing.step(greedy.choose(playing), tray)
    won = fights.records["winner"][list(guesses)] == Winner.PARTY
    assert np.corrcoef(list(guesses.values()), won)[0, 1] > 0.5
