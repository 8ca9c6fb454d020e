"""The odds that are shown, against icepool and against every roll played through the rules."""

from collections import Counter
from functools import cache
from itertools import combinations_with_replacement
from math import ceil, factorial, prod

import icepool
import numpy as np
import pytest

from beastmind.games.arcana_beast.actions import Plain
from beastmind.games.arcana_beast.events import Happened
from beastmind.games.arcana_beast.state import Phase
from beastmind.rules.dice import RollNeededError
from beastmind.rules.fights import new_tray
from beastmind.rules.text.menus import odds_in_words, percent
from tests.arcana_beast.builder import MIRA, binder, fight, ground, quality, special, weather

STAGE_OF_DIE = {6: 1, 8: 2, 10: 3, 12: 4}


def shown(scene, target="Xen", how="ranged"):
    (choice,) = scene.attacks(target, how)
    return [choice.odds[name] for name in ("hit", "damage", "knockout")]


def by_icepool(attack, dodge, base, hp, combo=0, weakened=False, armor=0):
    """`attack` and `dodge` are dice, sides and target."""

    def damage(rolled, dodged):
        successes, sixes = rolled
        total = base * (2 if sixes >= 3 else 1) + successes - dodged + combo
        total = max(0, (ceil(total / 2) if weakened else total) - armor)
        return total if successes > dodged else -1

    die = icepool.d(attack[1]).map(lambda f: icepool.Vector([int(f >= attack[2]), int(f >= 6)]))
    dodge_die = icepool.d(dodge[1]).map(lambda face: int(face >= dodge[2]))
    dealt = icepool.map(damage, attack[0] @ die, dodge[0] @ dodge_die, star=False)
    exact = dealt.probability(">=", 0), dealt.clip(0).mean(), dealt.probability(">=", hp)
    return pytest.approx([float(value) for value in exact], rel=1e-9)


def mode(target, roll):
    return weather("boost" if target < 4 else "setback", abs(4 - target), applies_to=roll)


def test_five_d6_against_two_with_damage_four_and_eleven_hp():
    odds = shown(fight(Ash={"technique": 5}, Xen={"hp": 11}))
    assert odds == pytest.approx([0.773438, 4.806038, 0.022473], abs=1e-6)


@pytest.mark.parametrize("target", [2, 3, 4, 5, 6])
@pytest.mark.parametrize("sides", STAGE_OF_DIE)
def test_odds_match_icepool_for_every_die_and_mode(sides, target):
    stage, dodge_target = STAGE_OF_DIE[sides], 2 + target % 5
    ash, xen = {"stage": stage, "technique": 6}, {"stage": stage, "agility": 3, "hp": stage + 6}
    factors = mode(target, "ranged") + mode(dodge_target, "dodge")
    expected = by_icepool((6, sides, target), (3, sides, dodge_target), 3 + stage, stage + 6)
    assert shown(fight(Ash=ash, Xen=xen, environment=factors)) == expected


@pytest.mark.parametrize(("attack", "dodge"), [(1, 1), (2, 9), (3, 1), (30, 20)])
def test_odds_match_icepool_for_small_and_huge_pools(attack, dodge):
    scene = fight(Ash={"technique": attack}, Xen={"agility": dodge, "hp": 10})
    assert shown(scene) == by_icepool((attack, 6, 4), (dodge, 6, 4), 4, 10)


@pytest.mark.parametrize("weakened", [False, True])
@pytest.mark.parametrize("links", [0, 1, 2])
def test_odds_match_icepool_with_combos_and_weakened(links, weakened):
    scene = fight("Birch Cedar Ash Xen", Ash={"stage": 3}, Xen={"hp": 19})
    for ally in ("Birch", "Cedar")[2 - links :]:
        scene.turn(ally).hit("Xen")
    if weakened:
        scene.afflict("Ash", "weakened")
    dice, hp = 4 + 2 + (links > 0), (19, 14, 8)[links]
    assert shown(scene.turn("Ash")) == by_icepool((dice, 10, 4), (2, 6, 4), 6, hp, links, weakened)


@pytest.mark.parametrize("weakened", [False, True])
@pytest.mark.parametrize(("extra", "armor", "shield"), [(3, 0, 0), (0, 6, 0), (2, 1, 3), (0, 0, 4)])
def test_odds_match_icepool_with_extra_damage_armor_and_a_shield(extra, armor, shield, weakened):
    traits = [f"armor {armor}"] * bool(armor) + [f"shield {shield}"] * bool(shield)
    ash = special(extra and f"damage {extra}", rank=3)
    scene = fight(Ash=ash, Xen=quality(effect=traits) | {"hp": 4})
    if weakened:
        scene.afflict("Ash", "weakened")
    expected = by_icepool((7, 6, 4), (2, 6, 4), 4, 4 + shield, extra, weakened, armor)
    assert shown(scene, how="special") == expected


def test_odds_match_icepool_with_home_made_conditions():
    hexed = {"Hexed": {"setback": "ranged", "dice": {"ranged": 2, "dodge": -1}, "turns": 3}}
    scene = fight(Ash=special("Hexed"), Xen=special("Hexed") | {"agility": 4}, conditions=hexed)
    scene.hit("Xen", "special")
    scene.turn("Xen").hit("Ash", "special")
    assert shown(scene.turn("Ash")) == by_icepool((6, 6, 5), (3, 6, 4), 4, 15)


def test_odds_on_each_other_target_of_an_area_match_icepool():
    """The attack's pool is built against the declared target, who is a Stage below."""
    yew = quality(effect="armor 2") | {"agility": 3, "hp": 6, "stage": 2}
    scene = fight("Ash Xen Yew", Ash=special("area"), Xen={"stage": 0}, Yew=yew)
    ((other,),) = [choice.details["also"] for choice in scene.attacks("Xen", "special")]
    odds = [other[name] for name in ("hit", "damage", "knockout")]
    assert (other["target"], odds) == ("Yew", by_icepool((6, 6, 4), (3, 8, 4), 4, 6, armor=2))


@cache
def every_roll(dice, sides):
    """Each set of faces, with its chance."""
    return [
        (faces, factorial(dice) / prod(map(factorial, Counter(faces).values())) / sides**dice)
        for faces in combinations_with_replacement(range(1, sides + 1), dice)
    ]


def by_enumeration(fights, action, tray, faces=()):
    """Hit, damage and knock-out, over every roll that the step asks for. No one Intercepts."""
    after = fights.copy()
    tray.handed[: len(faces)], tray.handed_count = faces, len(faces)
    tray.handed_used = tray.event_count = 0
    try:
        after.step(action, tray)
    except RollNeededError:
        rolls = every_roll(int(tray.wanted.dice), int(tray.wanted.sides))
        return sum(p * by_enumeration(fights, action, tray, faces + more) for more, p in rolls)
    if not faces and after.first.phase == Phase.INTERCEPT:
        return by_enumeration(after, Plain.SKIP, tray)
    events = {kind: last for kind, *_, last in tray.events[: tray.event_count].tolist()}
    hit, fell = Happened.HIT in events, Happened.KNOCKED_OUT in events
    return np.array([hit, events.get(Happened.HIT, 0), fell], float)


def small(order="Ash Xen", **keys):
    """Pools of one or two dice, and a target that the best rolls knock out."""
    ash = {"brawn": 2, "technique": 2, "agility": 1} | keys.pop("Ash", {})
    return fight(order, Ash=ash, Xen={"agility": 1, "hp": 5} | keys.pop("Xen", {}), **keys)


def a_critical():
    return small(Ash={"technique": 3}, Xen={"hp": 9}), "Xen", "ranged"


def closing_through_mud_while_dazed():
    scene = small(Ash={"agility": 2}, zones=ground("difficult")).afflict("Ash", "dazed")
    return scene, "Xen", "melee"


def closing_through_mud_while_assisted():
    scene = small("Birch Ash Xen", Birch=quality("Flight"), zones=ground("difficult"))
    return scene.do("Move Close to Ash").do("Assist Ash"), "Xen", "melee"


def closing_through_mud_while_directed():
    scene = small(Ash=MIRA | {"brawn": 1}, Xen={"hp": 4}, zones=ground("difficult"))
    return scene.do("Direct"), "Xen", "melee"


def closing_into_a_dead_end():
    scene = small("Birch Ash Xen", zones=ground("dead end")).do("Move Close to Xen")
    return scene.turn("Ash"), "Xen", "melee"


def giving_up_the_high_ground():
    scene = small(zones=ground("high ground")).do("Take the High Ground")
    return scene.turn("Ash"), "Xen", "melee"


def a_guarded_target():
    scene = small("Yew Ash Xen", Yew={"stage": 0, "hp": 6})
    return scene.do("Move Close to Xen").do("Guard Xen"), "Xen", "ranged"


def cornering_a_guard():
    scene = small("Yew Birch Ash Xen", Yew={"hp": 4}, zones=ground("dead end"))
    scene.do("Move Close to Xen").do("Guard Xen").do("Move Close to Xen")
    return scene.turn("Ash"), "Xen", "melee"


def strategize_with_two_benefits():
    scene = small("Xen Ash", Ash=MIRA, zones=ground("cover", "obscured")).do("Take Cover")
    scene.turn("Ash").do("Strategize").score(2)
    return scene, "Xen", "ranged"


def a_binder():
    return small(Xen=binder(stamina=5, agility=2) | {"stage": 3}), "Mira", "melee"


def a_guarded_binder():
    scene = small("Xen Ash", Xen=binder(stamina=1, agility=2))
    return scene.do("Guard Mira"), "Mira", "melee"


def a_weakened_overcharge_on_a_dazed_target():
    ash = special("overcharge", rank=0) | {"technique": 0}
    scene = small(Ash=ash, Xen={"agility": 2}).afflict("Ash", "weakened").afflict("Xen", "dazed")
    return scene, "Xen", "special"


def extra_damage_through_armor_and_a_shield():
    xen = quality(effect=["armor 2", "shield 2"]) | {"hp": 2}
    return small(Ash=special("damage 1", rank=0), Xen=xen), "Xen", "special"


@pytest.mark.parametrize(
    "case",
    [
        a_critical,
        closing_through_mud_while_dazed,
        closing_through_mud_while_assisted,
        closing_through_mud_while_directed,
        closing_into_a_dead_end,
        giving_up_the_high_ground,
        a_guarded_target,
        cornering_a_guard,
        strategize_with_two_benefits,
        a_binder,
        extra_damage_through_armor_and_a_shield,
        a_guarded_binder,
        a_weakened_overcharge_on_a_dazed_target,
    ],
)
def test_odds_match_every_roll_played_through_the_rules(case):
    scene, target, how = case()
    (choice,), tray = scene.attacks(target, how), new_tray(0)
    tray.manual_sides, tray.logging = 0b11, True
    played = by_enumeration(scene.table.fights, choice.id, tray)
    assert shown(scene, target, how) == pytest.approx(played, rel=1e-9)
    assert 0 < played[2] <= played[0] < 1


def test_the_chance_of_a_test_is_shown_exactly():
    menu = fight(Ash=MIRA).menu()
    texts = ("Encourage: +1 Dodge die", "Strategize", "Call Back: retreat")
    chances = [menu[text].details["chance"] for text in texts]
    assert chances == pytest.approx([1 - 1 / 2**3, 1 - (1 + 4) / 2**4, (2 / 3) ** 2])


def in_words(**keys):
    (choice,) = fight(**keys).attacks("Xen")
    hit, _, knockout = odds_in_words(choice.odds)
    return hit, knockout


def test_an_attack_that_can_miss_is_never_shown_as_certain():
    giant = {"stage": 4, "technique": 30}
    sure = in_words(Ash=giant, Xen={"hp": 1}, environment=mode(2, "ranged"))
    assert sure == ("hit >99%", "KO >99%")


def test_zero_is_shown_only_for_what_cannot_happen():
    assert in_words(Ash={"technique": 1}, Xen={"agility": 30, "hp": 5}) == ("hit <1%", "KO <1%")
    assert in_words(Xen={"hp": 2 * 4 + 4})[1] == "KO <1%"
    assert in_words(Xen={"hp": 2 * 4 + 5})[1] == "KO 0%"


@pytest.mark.parametrize(
    ("chance", "text"),
    [(0, "0%"), (0.005, "<1%"), (0.006, "1%"), (0.994, "99%"), (0.995, ">99%"), (1, "100%")],
)
def test_rounding_never_reaches_zero_or_a_hundred(chance, text):
    assert percent(chance) == text
