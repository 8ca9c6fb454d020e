"""Home-made effects, with scripted dice. Each figure is worked out from the manual."""

import pytest

from beastmind.errors import InputError
from beastmind.rules.encounters import load_encounter
from beastmind.rules.text.narrator import legal_actions
from tests.arcana_beast.builder import (
    FAR,
    MIRA,
    binder,
    encounter,
    evolves,
    fight,
    ground,
    quality,
    special,
    zero_power,
)

HURT = {"current_hp": 5}
BURNING = {"Burning": {"damage": 2, "turns": 3}}


def item(effect, **more):
    return binder(items=[{"name": "Flask", "effect": effect} | more])


def targets(scene, kind="special"):
    scene = scene if kind == "use_item" else scene.to_action()
    return [choice.target for choice in scene.offers(kind)]


def refused(match, **keys):
    with pytest.raises(InputError, match=match):
        load_encounter(encounter(**keys))


@pytest.mark.parametrize("phrase", ["stunned", "Stunning Strike", "STUN", ["stunned"]])
def test_a_condition_and_its_printed_effect_are_the_same(phrase):
    plain = load_encounter(encounter(Ash=special("stunning strike")))
    assert load_encounter(encounter(Ash=special(phrase))).fight.tobytes() == plain.fight.tobytes()


@pytest.mark.parametrize("phrases", [["poison", "slow"], "poison, slow", "Poison and slow"])
def test_a_hit_gives_every_listed_condition(phrases):
    scene = fight(Ash=special(phrases))
    scene.hit("Xen", "special")
    assert scene["Xen"].conditions == ["poisoned", "slowed"]


@pytest.mark.parametrize(
    "phrase", ["damage 3", "3 damage", "+3 damage", "3 fire damage", {"damage": 3}]
)
def test_extra_damage_is_not_doubled_by_a_critical_hit(phrase):
    scene = fight(Ash=special(phrase))
    assert scene.hit("Xen", "special", successes=3, dodged=1, sixes=3).damage == 2 * 4 + 2 + 3


@pytest.mark.parametrize(("successes", "healed"), [(1, 3), (2, 3), (3, 4)])
@pytest.mark.parametrize("phrase", ["drain", "lifesteal"])
def test_drain_heals_half_the_damage_rounded_up(phrase, successes, healed):
    scene = fight(Ash=special(phrase) | HURT)
    scene.hit("Xen", "special", successes)
    assert (scene["Ash"].hp, scene["Xen"].hp) == (5 + healed, 20 - 4 - successes)


def test_a_miss_does_nothing_for_the_attacker():
    scene = fight(Ash=special(["drain", "shield 3"]) | HURT)
    scene.miss("Xen", "special")
    assert (scene["Ash"].hp, scene.detail("Ash", "shield")) == (5, 0)


def test_what_helps_in_an_attack_goes_to_the_attacker():
    scene = fight(Ash=special(["daze", "heal 2", "shield 3"]) | HURT)
    scene.hit("Xen", "special")
    assert (scene["Ash"].hp, scene.detail("Ash", "shield"), scene["Xen"].hp) == (7, 3, 15)


@pytest.mark.parametrize(("phrase", "hp"), [("heal 4", 9), ("heal", 5 + 2 + 3), ("heal 99", 20)])
def test_a_heal_rolls_nothing(phrase, hp):
    scene = fight("Ash Birch Xen", Ash=special(phrase, rank=3), Birch=HURT)
    assert targets(scene) == ["Ash", "Birch"]
    scene.aim("Birch", "special")
    assert (scene.wanted, scene["Birch"].hp, scene.detail("Ash", "special_uses")) == (None, hp, 1)


def test_cure_lifts_every_harmful_condition():
    scene = fight("Ash Birch Xen", Ash=special("cure"))
    for condition in ("poisoned", "blinded", "boosted"):
        scene.afflict("Birch", condition)
    assert scene.aim("Birch", "special")["Birch"].conditions == ["boosted"]


def test_a_shield_absorbs_damage_until_it_is_used_up():
    scene = fight(Ash=special("shield 7", "self"))
    assert targets(scene) == ["Ash"]
    scene.aim("Ash", "special")
    assert [scene.turn("Xen").hit("Ash").damage for _ in range(3)] == [0, 3, 5]


def test_shields_do_not_stack():
    scene = fight(Ash=special("shield 7", "self"))
    scene.aim("Ash", "special").turn("Ash").aim("Ash", "special")
    assert scene.detail("Ash", "shield") == 7


@pytest.mark.parametrize(("phrase", "damage"), [("armor 2", 3), ("reduce damage by 9", 0)])
def test_armor_takes_from_each_hit(phrase, damage):
    scene = fight(Ash=special("daze"), Xen=quality(effect=phrase))
    assert scene.hit("Xen", "special").damage == damage
    assert scene["Xen"].conditions == ["dazed"]


def test_armor_comes_after_weakened_and_does_not_stop_poison():
    scene = fight(Ash=special("poison"), Xen=quality(effect="armor 1")).afflict("Ash", "weakened")
    assert scene.hit("Xen", "special", successes=3).damage == (4 + 3 + 1) // 2 - 1
    assert scene.turn("Ash")["Xen"].hp == 20 - 3 - 3


def test_regeneration_comes_as_the_turn_starts():
    scene = fight(Xen=quality(effect="regenerate 3"))
    scene.hit("Xen")
    assert scene["Xen"].hp == 15
    assert [scene.turn("Xen").do("Defend")["Xen"].hp for _ in range(2)] == [18, 20]


def test_a_quality_named_after_a_printed_effect_has_it_on_a_critical_hit():
    scene = fight("Ash Xen Yew", Ash=quality("Block-Break"))
    scene.hit("Xen", successes=3, sixes=2)
    assert scene["Xen"].conditions == []
    scene.turn("Ash").hit("Yew", successes=3, sixes=3)
    assert scene["Yew"].conditions == ["vulnerable"]


def test_a_qualitys_damage_and_drain_come_with_the_attacks_that_it_applies_to():
    fangs = quality(effect=["damage 2", "drain"], applies_to="melee", rank=0) | HURT
    scene = fight(Ash=fangs)
    scene.hit("Xen", "ranged")
    assert (scene["Xen"].hp, scene["Ash"].hp) == (15, 5)
    scene.turn("Ash").hit("Xen", "melee")
    assert (scene["Xen"].hp, scene["Ash"].hp) == (8, 9)


def test_a_quality_can_heal_by_touch_or_start_with_a_shield():
    scene = fight(Ash=quality(effect="heal 3") | HURT, Xen=quality(effect="shield 4"))
    assert scene.do("Healing Touch on Ash")["Ash"].hp == 8
    assert scene.detail("Xen", "shield") == 4


def test_push_parts_them_and_pull_brings_the_target_close():
    scene = fight(Ash=special("push", "melee"), Xen=special("pull"))
    scene.hit("Xen", "special")
    assert scene.detail("Ash", "close_to") == []
    scene.turn("Xen").hit("Ash", "special")
    assert scene.detail("Ash", "close_to") == ["Xen"]


def test_a_pull_does_not_reach_another_zone():
    scene = fight(Ash=special("pull", "long"), Xen=FAR, zones=ground())
    scene.hit("Xen", "special")
    assert (scene.detail("Xen", "zone"), scene.detail("Ash", "close_to")) == ("There", [])


@pytest.mark.parametrize(
    ("keys", "struck"),
    [
        ({"effect": "area"}, ["Xen", "Yew"]),
        ({"targets": "enemies in zone"}, ["Xen", "Yew"]),
        ({"effect": "area", "targets": "all in zone"}, ["Birch", "Xen", "Yew"]),
        ({"targets": "enemies close"}, ["Yew"]),
    ],
)
def test_one_roll_meets_each_targets_dodge_in_listed_order(keys, struck):
    scene = fight("Ash Birch Xen Yew Zed", Ash=special(**keys), Zed=FAR, zones=ground())
    scene.aim("Yew", "special").score(2)
    asked = []
    while scene.wanted:
        asked.append(scene.wanted["who"])
        scene.score({"Birch": 0, "Xen": 2, "Yew": 1}[asked[-1]])
    assert asked == struck
    expected = {
        "Ash": 20,
        "Birch": 14 if "Birch" in struck else 20,
        "Xen": 20,
        "Yew": 15,
        "Zed": 20,
    }
    assert {name: scene[name].hp for name in expected} == expected


def test_each_hit_on_an_area_says_whom_it_is_on():
    scene = fight("Ash Xen Yew", Ash=special("area"))
    scene.aim("Yew", "special").score(1)
    scene.score(1), scene.score(0)
    assert scene.table.log()[-2:] == [
        "  It misses Xen.",
        "  Hit on Yew: 4 + 1 extra = 5 damage. Yew 15/20.",
    ]


def test_a_guard_does_not_draw_an_attack_on_an_area():
    scene = fight("Xen Ash Yew", Ash=special("area"))
    scene.do("Move Close to Yew").do("Guard Yew").turn("Ash").aim("Yew", "special").score(1)
    scene.score(0), scene.score(0)
    assert (scene["Xen"].hp, scene["Yew"].hp) == (15, 15)


@pytest.mark.parametrize("keys", [{"effect": ["heal 3", "area"]}, {"targets": "allies in zone"}])
def test_help_for_an_area_reaches_the_user_and_the_allies_there(keys):
    sheets = {"Ash": special(**{"effect": "heal 3"} | keys) | HURT, "Birch": HURT, "Xen": HURT}
    scene = fight("Ash Birch Cedar Xen", **sheets, Cedar=HURT | FAR, zones=ground())
    scene.aim("Birch", "special")
    assert [scene[name].hp for name in ("Ash", "Birch", "Cedar", "Xen")] == [8, 8, 5, 5]


def test_an_item_deals_its_damage_with_no_roll_and_takes_the_command():
    scene = fight(
        "Ash Xen Yew", Ash=item("4 damage"), Xen=quality(effect="armor 2"), Yew=FAR, zones=ground()
    )
    assert targets(scene, "use_item") == ["Xen"]
    scene.do("Use Flask on Xen")
    assert (scene.wanted, scene["Xen"].hp, scene.actor) == (None, 16, "Ash")
    assert not scene.offers("direct")
    assert not scene.do("Defend").turn("Ash").offers("use_item")


def test_an_item_may_heal_an_ally_and_be_named_by_its_effect():
    scene = fight("Ash Birch Xen", Ash=binder(items=["heal 8"]), Birch=HURT)
    assert scene.do("Use heal 8 on Birch")["Birch"].hp == 13


def test_a_boss_acts_twice_and_direct_helps_only_the_first():
    scene = fight("Xen Ash", Xen={"actions": 2} | MIRA).do("Direct")
    assert [scene.hit("Ash").attack for _ in range(2)] == ["5d6 4+", "4d6 4+"]
    assert not scene.offers("attack")
    assert scene.turn("Ash")["Ash"].hp == 10


def test_a_stunned_boss_loses_both_actions():
    scene = fight(Ash=special("stunned"), Xen={"actions": 2})
    scene.hit("Xen", "special")
    assert scene.do("Stay put").actor == "Ash"


def test_evolving_into_a_form_with_two_actions_gives_both_at_once():
    scene = fight("Xen Ash", Xen=evolves(actions=2)).do("Evolve into Grown")
    scene.miss("Ash")
    assert scene.attacks("Ash")


def test_a_summon_joins_the_users_side_from_the_next_round_until_the_uses_run_out():
    scene = fight(Ash=special("summon Mudpup"))
    assert [one.name for one in scene.table.combatants()] == ["Ash", "Xen"]
    for number in (1, 2):
        scene.turn("Ash").aim("Ash", "special")
        while scene.wanted:
            scene.score(0)
        assert scene[f"Mudpup {number}"].side == "party"
    assert not scene.turn("Ash").attacks("Ash", "special")
    assert scene.turn("Mudpup 2").round == 3


def test_a_summoned_ally_takes_no_harm_and_does_not_raise_the_gauge():
    scene = fight(Ash=special("summon Mudpup"), Xen={"brawn": 30})
    scene.aim("Ash", "special").score(0)
    scene.turn("Xen").hit("Mudpup 1")
    pup = scene["Mudpup 1"]
    assert (pup.status, pup.details["harm"], scene.gauge, scene.wanted) == ("out", 0, 0, None)


def test_summons_stay_within_the_limit_of_combatants():
    swarm = special("summon Xen") | {"special_uses": 100}
    assert load_encounter(encounter(Xen=swarm)).rows == 24
    full = load_encounter(encounter(Xen=swarm | {"count": 23}))
    assert "Summoning Xen: the fight is full" in full.not_simulated


def test_a_condition_deals_its_damage_as_each_of_its_turns_ends():
    scene = fight(Ash=special("burning"), conditions=BURNING)
    scene.hit("Xen", "special")
    seen = [(scene.turn("Ash").do("Defend")["Xen"].hp, scene["Xen"].conditions) for _ in range(4)]
    assert seen == [(13, ["burning"]), (11, ["burning"]), (9, []), (9, [])]


def test_a_condition_that_heals_its_user_counts_from_the_next_turn():
    growing = {"Growing": {"heal": 2, "turns": 2}}
    scene = fight(Ash=special("Growing", "self") | HURT, conditions=growing).aim("Ash", "special")
    assert [scene.turn("Xen").do("Defend")["Ash"].hp for _ in range(4)] == [5, 7, 9, 9]


def test_a_condition_changes_the_kinds_of_roll_that_it_names():
    hexed = {"Hexed": {"setback": "attacks", "dice": {"dodge": 2}, "turns": 2}}
    scene = fight(Ash=special("hexed"), conditions=hexed)
    scene.hit("Xen", "special")
    assert scene.turn("Xen").aim("Ash").wanted["text"] == "4d6 5+ (4 base, Hexed Setback)"
    scene.exchange(0)
    assert scene.turn("Ash").miss("Xen").dodge == "4d6 4+"


def test_no_move_stops_the_free_move_and_repositions():
    scene = fight(Ash=special("Rooted"), conditions={"Rooted": {"no_move": True}}, zones=ground())
    scene.hit("Xen", "special")
    kinds = {choice.kind for choice in scene.turn("Xen").table.choices()}
    assert kinds == {"attack", "defend", "retreat", "pass"}
    assert not scene.attacks("Ash", "melee")


def test_no_action_leaves_the_command_which_can_lift_it():
    asleep = {"Asleep": {"no_action": True, "turns": 3}}
    scene = fight(Ash=special("Asleep"), Xen=MIRA, conditions=asleep)
    scene.hit("Xen", "special")
    assert not scene.turn("Xen").attacks("Ash")
    scene.turn("Xen").do("Encourage: remove Asleep").score(1)
    assert scene.attacks("Ash")


@pytest.mark.parametrize(("once", "again"), [(True, []), (False, ["burning"])])
def test_once_keeps_a_condition_from_landing_again(once, again):
    scene = fight(Ash=special("Burning"), conditions={"Burning": {"damage": 1, "once": once}})
    scene.hit("Xen", "special")
    scene.turn("Ash").do("Defend").turn("Ash").hit("Xen", "special")
    assert scene["Xen"].conditions == again


def test_prose_is_listed_read_out_and_left_to_people():
    sheet = special("swaps places with the target") | item("dazzles a Near foe")
    assert load_encounter(encounter(Ash=sheet)).not_simulated == [
        'Mira\'s "Flask": dazzles a Near foe',
        'Ash\'s "Trick": swaps places with the target',
    ]
    scene = fight(Ash=sheet)
    for kind, words in (("use_item", "dazzles"), ("special", "swaps places")):
        (choice,) = scene.offers(kind, "Xen")
        assert choice.id not in legal_actions(scene.table.fights, everything=False)
        assert any(words in line for line in scene.table.act(choice.id))


def test_agents_may_use_a_special_that_has_rules_beside_its_prose():
    scene = fight(Ash=special(["poison", "smells of almonds"]))
    (choice,) = scene.attacks("Xen", "special")
    assert choice.id in legal_actions(scene.table.fights, everything=False)


@pytest.mark.parametrize(
    ("keys", "flags", "ready"),
    [
        ({}, {}, False),
        ({}, {"prose_holds": True}, True),
        ({"forecast_as": "always"}, {}, True),
        ({"forecast_as": "always"}, {"refereed": True}, False),
        ({"forecast_as": "round 9"}, {"prose_holds": True}, False),
    ],
)
def test_a_prose_trigger_is_the_gms_to_call(keys, flags, ready):
    sheet = zero_power("when Mira is in danger", **keys)
    assert load_encounter(encounter(Ash=sheet)).open_triggers == ['Ash\'s "Finale"'] * (not keys)
    fights = fight(Ash=sheet).table.fights.copy()
    for flag, value in flags.items():
        setattr(fights.first, flag, value)
    assert ("attack+6@1" in map(fights.layout.saved_name, legal_actions(fights))) == ready


def test_an_element_that_the_chart_lacks_is_kept_with_no_matchups():
    scene = fight(Ash={"element": "Shadow"}, Xen={"element": "fire"})
    assert (scene.detail("Ash", "element"), scene.miss("Xen").attack) == ("shadow", "4d6 4+")
    (remark,) = load_encounter(encounter(Ash={"element": "shadow"})).not_simulated
    assert "shadow" in remark


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        (
            {"Ash": special("posion")},
            'specials.0.effect.0: no effect "posion". Did you mean "poison"',
        ),
        ({"Ash": special("heel 4")}, 'Did you mean "heal"'),
        ({"Ash": special("slow, posion")}, 'Did you mean "poison"'),
        ({"Ash": special("Burnign"), "conditions": BURNING}, 'Did you mean "Burning"'),
        ({"Ash": special("damage")}, 'as in "damage 2"'),
        ({"Ash": special("heal 0")}, "from 1 to 999"),
        ({"Ash": special("heal -2")}, "from 1 to 999"),
        ({"Ash": special("poison 3")}, "takes no number"),
        ({"Ash": item("overcharge")}, "an item rolls nothing"),
        ({"Ash": special("armor 2")}, "is for a Quality"),
        ({"Ash": special("summon Sprout")}, 'no sheet for "Sprout" to summon'),
        ({"Ash": special(targets="everybody")}, "no targets"),
        ({"Ash": quality(effect="summon Mudpup")}, "not a Quality effect"),
        ({"Ash": {"actions": 5}}, "actions"),
        ({"Ash": {"element": "fyre"}}, 'Did you mean "fire"'),
        ({"Ash": zero_power("below haf hp")}, 'Did you mean "below half hp"'),
        ({"Ash": zero_power("always", forecast_as="round 2")}, "this one is not"),
        ({"Ash": zero_power("at dusk", forecast_as="at dawn")}, '"forecast_as" takes one of'),
        ({"conditions": {"Poison": {"damage": 1}}}, "already has a meaning"),
        ({"conditions": {"Hexed": {"setback": "dogde"}}}, 'Did you mean "dodge"'),
    ],
)
def test_a_mistake_gets_its_cause(keys, message):
    refused(message, **keys)


def test_the_limits_on_conditions_and_items():
    conditions = {f"Curse {letter}": {"damage": 1} for letter in "ABCDEFGHI"}
    refused("at most 8 harmful", Ash=special([*conditions]), conditions=conditions)
    assert load_encounter(encounter(Ash=special("Curse I"), conditions=conditions)).rows == 2
    items = [{"name": f"Bomb {n}", "effect": f"{n} damage"} for n in range(1, 8)]
    refused("at most 6 items", Ash=binder(items=items))
