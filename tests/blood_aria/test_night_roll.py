import icepool
import numpy as np
import pytest

from beastmind.games.blood_aria.features.observe import General, Row
from tests.blood_aria.scenes import Night, creature, wanderer

SCAR = [{"name": "old scar", "consequence": True}]


@pytest.mark.parametrize(
    ("scores", "modifier"),
    [([3], -4), ([4, 5], -3), ([6, 7], -2), ([8, 9], -1), ([10, 11], 0), ([12, 13], 1),
     ([14, 15], 2), ([16, 17], 3), ([18, 19], 4)],
)  # fmt: skip
def test_the_printed_modifiers(scores, modifier):
    for score in scores:
        assert Night([wanderer(charisma=score)]).press().asked("parley")[0] == modifier


@pytest.mark.parametrize(
    ("kind", "stats"),
    [("strike", ["strength", "dexterity"]), ("maneuver", ["dexterity", "intelligence"]),
     ("read", ["wisdom"]), ("parley", ["charisma"]), ("guard", ["constitution"]),
     ("invoke", ["intelligence", "wisdom", "charisma"])],
)  # fmt: skip
def test_each_intent_rolls_its_own_stats_and_no_other(kind, stats):
    for stat in wanderer()["stats"]:
        night = Night([wanderer(gifts="Foxfire", **{stat: 16}), wanderer("Bo")], blood=1).press()
        bonus = night.asked(kind, "Bo" if kind == "guard" else "Rat")[0]
        assert bonus == 3 * (stat in stats) + (kind == "invoke"), stat


@pytest.mark.parametrize(
    ("edges", "extraordinary", "edge"),
    [("a", False, 1), ("ab", False, 2), ("abcd", False, 2), ("abcd", True, 3), ("aA", False, 1)],
)
def test_distinct_edges_stack_to_the_cap(edges, extraordinary, edge):
    night = Night([wanderer(edges=list(edges))], extraordinary=extraordinary).press()
    assert night.asked("strike")[0] == edge


def test_an_edge_may_bear_on_some_intents_only():
    night = Night([wanderer(edges=[{"name": "blade", "applies_to": "strike"}])]).press()
    assert (night.asked("strike")[0], night.asked("parley")[0]) == (1, 0)


def test_wounds_cost_one_edge_after_the_cap_however_many():
    two = [*SCAR, {"name": "limp", "type": "Consequence"}]
    assert Night([wanderer(inventory=two)]).press().asked("strike")[0] == -1
    assert Night([wanderer(inventory=two, edges=list("abc"))]).press().asked("strike")[0] == 1


@pytest.mark.parametrize(
    ("intensity", "threshold", "hit"),
    [(1, 7, 2), (2, 10, 2), (3, 10, 3), (4, 13, 3), (5, 13, 4), (6, 16, 4)],
)
def test_intensity_sets_the_threshold_and_the_hit(intensity, threshold, hit):
    night = Night(foes=[creature(intensity=intensity)]).press()
    assert night.asked("strike")[1] == threshold
    assert night.hold("strike", "Rat", 1)["Ai"].hp == 7 - hit


@pytest.mark.parametrize(
    ("sheet", "strike", "otherwise"),
    [({"style": "caster"}, 13, 7), ({"style": "brute"}, 16, 7), ({"feared": True}, 13, 13),
     ({"armorClass": 10}, 7, 7), ({"armorClass": 11}, 10, 7), ({"armorClass": 14}, 10, 7),
     ({"armorClass": 15}, 13, 7), ({"armorClass": 17}, 13, 7), ({"armorClass": 18}, 16, 7),
     ({"armorClass": 11, "style": "caster"}, 13, 7), ({"style": "caster", "intensity": 6}, 16, 16)],
)  # fmt: skip
def test_style_and_armour_raise_only_a_strike(sheet, strike, otherwise):
    night = Night(foes=[creature(**{"intensity": 1} | sheet)]).press()
    assert (night.asked("strike")[1], night.asked("parley")[1]) == (strike, otherwise)


def test_cornered_is_hard():
    assert Night(cornered=True).press().asked("read")[1] == 13


def test_outnumbered_is_hard_until_one_of_them_falls():
    party, foes = [wanderer(), wanderer("Bo")], [creature(), creature("Imp", role="minion")]
    assert Night(party, foes).press("Ai", "Bo").asked("strike")[1] == 10
    assert Night(party, foes).press("Ai", "Ai").asked("strike")[1] == 13
    assert Night(party, foes).press("Bo", "Bo").hold("strike", "Imp", 10).asked("strike")[1] == 10


@pytest.mark.parametrize(
    ("face", "progress", "lost"),
    [(10, 2, 0), (9, 1, 0), (7, 1, 0), (6, 1, 2), (4, 1, 2), (3, 0, 3)],
)
def test_the_margins(face, progress, lost):
    """+3 against 10, so the margin is the face less 7."""
    night = Night([wanderer(strength=16)]).press().hold("strike", "Rat", face)
    assert (night["Rat"].hp, night["Ai"].hp) == (5 - progress, 7 - lost)


def test_a_ten_is_no_automatic_success():
    night = Night(foes=[creature(intensity=6)]).press().hold("strike", "Rat", 10)
    assert (night["Rat"].hp, night["Ai"].hp) == (5, 3)


@pytest.mark.parametrize("strength", [3, 10, 15, 19, 30])
@pytest.mark.parametrize(("intensity", "threshold"), [(1, 7), (3, 10), (6, 16)])
def test_shown_odds_are_icepools_and_the_rules_own(strength, intensity, threshold):
    margin = icepool.d10 + (strength - 10) // 2 + 1 - threshold
    progress = margin.map(lambda m: 2 if m >= 3 else int(m >= -3))
    foe = creature(intensity=intensity, hitPoints=20)
    night = Night([wanderer(strength=strength, dexterity=1, edges="blade")], [foe]).press()
    (choice,) = night.offers("strike")
    expected = {
        "hit": float(progress.probability(">=", 1)),
        "damage": float(progress.mean()),
        "knockout": float(progress.probability(">=", 2)),
    }
    assert choice.odds == pytest.approx(expected)
    clean = float(margin.probability("<=", -4))
    assert choice.details["chances"]["clean_hit"] == pytest.approx(clean)
    row = night.table.fights.observe()[0, General.END + Row.END :]
    seen = row[Row.PROGRESS] / 2, row[Row.FINISH], row[Row.CLEAN_HIT] / 2
    assert seen == pytest.approx((expected["damage"], expected["knockout"], clean))

    made = []
    night.choose("strike")
    for face in range(1, 11):
        night.roll(face)
        made.append(2 - night["Rat"].hp)
        night.table.undo()
    assert np.mean(made) == pytest.approx(expected["damage"])


def test_a_roll_is_told_with_its_sum():
    night = Night([wanderer(strength=16, edges="blade")]).press().hold("strike", "Rat", 6)
    assert "Ai strikes at Rat: [6] +3 +1 edge = 10 against 10. It works." in night.told()


def test_house_rules_override_the_margins_and_the_hit():
    house = {"decisive_margin": 1, "decisive_progress": 3, "hit_by_intensity": [6] * 6}
    night = Night([wanderer(strength=12)], house_rules=house).press().hold("strike", "Rat", 10)
    assert night["Rat"].hp == 2
    assert night.press().hold("strike", "Rat", 1)["Ai"].hp == 1
