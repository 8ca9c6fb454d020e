"""A file's own conditions, and the effects of weapons."""

import icepool
import pytest

import beastmind
from beastmind.agents.roster import load_agent
from beastmind.errors import InputError
from beastmind.rules.encounters import load_encounter
from beastmind.table.typed_turns import read_turn
from tests.arkanthia.support import BOW, DODGED, HIT, SWORD, Skirmish, duel, encounter, person


def armed(effect, gap=1, foe=None, **conditions):
    return duel(gap, {"weapons": [SWORD | {"effect": effect}]}, foe, conditions=conditions)


def test_damage_comes_as_each_of_the_bearers_turns_ends_and_knocks_no_one_down():
    scene = armed("burning", Burning={"damage": 5, "turns": 2})
    scene.hit("Bob", 1)
    assert (scene["Bob"].hp, scene["Bob"].conditions) == (12, ["Burning"])
    scene.passes(2)
    assert (scene["Bob"].hp, scene["Bob"].conditions) == (7, ["Burning"])
    scene.passes(1)
    assert (scene["Bob"].hp, scene["Bob"].conditions) == (2, [])


def test_a_suspended_turn_counts_and_the_damage_can_end_the_fight():
    scene = armed("Burning", Burning={"damage": 7})
    scene.hit("Bob", 5)
    assert (scene["Bob"].hp, scene.table.winner) == (1, "party")


def test_a_dodged_hit_inflicts_nothing():
    scene = armed("Burning", Burning={"damage": 1})
    scene.choose("attack", "Bob")
    scene.roll(HIT)
    scene.roll(DODGED)
    assert scene["Bob"].conditions == []


def test_a_condition_that_helps_goes_to_the_wielder_for_its_next_turn():
    scene = armed("Frenzy", Frenzy={"boost": "attack", "heal": 2})
    scene.table.rule("hp ann 10")
    scene.hit("Bob", 1)
    scene.passes(1)
    assert (scene["Ann"].hp, scene.offers("attack")[0].odds["hit"]) == (
        12,
        pytest.approx(0.65 * 0.9),
    )
    scene.passes(1)
    assert (scene["Ann"].hp, scene["Ann"].conditions, scene["Bob"].conditions) == (13, [], [])


def test_no_move_leaves_only_attacks_that_need_no_step():
    scene = armed("Netted", Netted={"no_move": True, "turns": 2})
    scene.hit("Bob", 1)
    assert {choice.kind for choice in scene.table.choices()} == {"attack", "pass"}
    with pytest.raises(InputError, match=r"Bob cannot move \(Netted\)"):
        read_turn(scene.table, "flee")
    scene.passes(1)
    scene.table.rule("place ann -0.5 0")
    scene.passes(1)
    assert scene.now == (30, "Ann") and "Bob cannot move, and has no one in reach" in scene.told()


def test_no_action_leaves_only_moves_and_once_means_once():
    scene = armed("Dazed", Dazed={"no_action": True, "once": True})
    scene.hit("Bob", 1)
    assert {choice.kind for choice in scene.table.choices()} == {"move", "retreat", "pass"}
    scene.passes(1)
    assert "inflicts" not in scene.offers("attack")[0].details
    scene.hit("Bob", 1)
    assert scene.offers("attack", "Ann")


@pytest.mark.parametrize(
    ("ann", "bob", "skill", "dodge", "dice"),
    [
        ({"setback": "melee"}, {"boost": "dodge"}, 7, 5, 1),
        ({"setback": "ranged", "dice": {"damage": 2}}, {"setback": True}, 10, 0, 3),
        ({"dice": {"all": -1, "attack": 10, "damage": -3}}, {"dice": 4}, 19, 6, 1),
    ],
)
def test_the_odds_are_exact_and_the_rolls_follow_them(ann, bob, skill, dodge, dice):
    scene = armed("Hurt", Ann=ann, Bob=bob, Hurt={"damage": 1})
    scene.table.rule("condition ann ann")
    scene.table.rule("condition bob bob")
    damage = icepool.map(
        lambda attack, dodged: (
            (dice * (2 if attack == 1 else 1)) @ icepool.d8
            if attack <= skill and dodged > dodge
            else 0
        ),
        icepool.d20,
        icepool.d20,
    )
    (choice,) = scene.offers("attack")
    hit, knockout = float(damage.probability(">", 0)), float(damage.probability(">=", 10))
    expected = {"hit": hit, "damage": float(damage.mean()), "knockout": knockout}
    assert choice.odds == pytest.approx(expected)
    assert choice.details["inflicts"] == {"Hurt": pytest.approx(hit - knockout)}
    scene.choose("attack")
    assert scene.wanted["target"] == skill
    scene.roll(2)
    assert scene.wanted["target"] == dodge
    scene.roll(20)
    assert scene.wanted["dice"] == dice


def test_the_printed_conditions_are_effects_too():
    scene = armed("knock down")
    assert "knock-down 43%" in scene.offers("attack")[0].facts  # 45% hit, and 2% knock out
    scene.hit("Bob", 1)
    assert scene.now == (20, "Ann")
    scene = armed("unconscious")
    assert scene.offers("attack")[0].odds["knockout"] == pytest.approx(0.45)
    scene.hit("Bob", 1)
    assert scene.table.winner == "party"


def test_prose_is_listed_and_read_to_the_gm_alone():
    weapon = SWORD | {"name": "hook", "effect": ["Drags {it} 2 m", "Slow"]}
    conditions = {"Slow": {"setback": ["initiative", "dodge", "damage"]}}
    file = encounter([person("Ann", weapons=[weapon])], [person("Bob", 1)], conditions=conditions)
    assert load_encounter(file).not_simulated == [
        'Ann\'s "hook: Drags {it} 2 m"',
        'Slow\'s "setback on damage"',
        'Slow\'s "setback on initiative"',
    ]
    scene = Skirmish(file["party"], file["foes"], conditions=conditions)
    scene.table.configure({"players_view": True})
    assert "  For the GM (hook): Drags {it} 2 m." in scene.choose("attack")
    assert scene.table.now.public == ["Count 10: Ann attacks Bob (hook)."]


def test_a_near_miss_is_an_error_and_a_party_files_conditions_count(tmp_path):
    (tmp_path / "party.yaml").write_text("conditions: {Poison: {damage: 1}}\nparty: [Hedda]")
    text = (
        "party: party.yaml\nfoes:\n- based_on: Wolf\n  weapons:\n  - {name: bite, effect: posion}"
    )
    (path := tmp_path / "fight.yaml").write_text(text)
    with pytest.raises(InputError, match=r'line 5: no condition "posion". Did you mean "Poison"'):
        load_encounter(path)
    path.write_text(text.replace("posion", "POISON"))
    assert load_encounter(path).not_simulated == []


def test_any_number_may_be_defined_and_fifteen_used():
    scene = duel(conditions={f"Curse {letter}": {"heal": 1} for letter in "abcdefghijklmnopqrst"})
    for letter in "abcdefghijklmno":
        scene.table.rule(f"condition bob curse {letter} 3")
    with pytest.raises(InputError, match="at most 15"):
        scene.table.rule("condition bob curse t")
    scene.table.rule("condition bob no curse a")
    assert list(scene["Bob"].details["turns_left"].values()) == [3] * 14


@pytest.mark.parametrize("script", ["greedy", "aggressive"])
def test_a_script_takes_the_weaker_weapon_for_its_effect_and_only_while_that_adds_something(script):
    dagger = SWORD | {"name": "dagger", "damage": "d4", "effect": "Poisoned"}
    poison = {"Poisoned": {"damage": 3, "turns": 3}}
    scene = duel(1, {"weapons": [SWORD, dagger], "hp": 99}, {"hp": 40}, conditions=poison)
    agent = load_agent(script, scene.table.rules)
    assert scene.table.suggest(agent).details["weapon"] == "dagger"
    scene.table.rule("condition bob poisoned")
    assert scene.table.suggest(agent).details["weapon"] == "one-handed"


def test_a_skittish_archer_who_cannot_back_away_fights():
    scene = duel(
        1, {"weapons": [BOW], "behavior": "skittish"}, conditions={"Held": {"no_move": True}}
    )
    scene.table.rule("condition ann held")
    assert scene.plan() == ("attack", "Bob")


def test_an_archer_who_cannot_move_has_a_menu_without_a_step_back():
    data = {"party": "Corvin", "foes": "Footpad", "conditions": {"Pinned": {"no_move": True}}}
    fight = beastmind.start({"system": "arkanthia", **data}, seed=0)
    assert "3" in [entry.key for entry in fight.fight.menu().entries]
    fight.rule("condition corvin pinned")
    keys = [entry.key for entry in fight.fight.menu().entries if entry.plan]
    assert ("1" in keys, "3" in keys) == (True, False)
