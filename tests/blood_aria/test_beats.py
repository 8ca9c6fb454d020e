import pytest

from beastmind.agents.arena import NEW_FIGHT, Arena
from beastmind.agents.matches import fixed_scenarios
from beastmind.policies.scripts import Script
from beastmind.rules.encounters import load_encounter
from tests.blood_aria.scenes import Night, creature, encounter, wanderer
from tests.support import state

PAIR = [wanderer(), wanderer("Bo")]
BOSS = creature(role="boss", stars=2, objective="Stop the clock", grudgeMoment="Its lost bell")


def spent(name="Ai", **keys):
    return wanderer(name, composure=0, **keys)


def test_creatures_press_then_wanderers_act_then_the_unanswered_lunge():
    night = Night(PAIR, [creature(), creature("Imp", abilityScores={"dexterity": 14})])
    assert (night.table.actor, night.kinds) == ("Rat", {"press", "flee"})
    night.press("Ai", "Bo").hold("strike", "Rat", 10).hold("strike", "Rat", 10)
    assert [night.wanted[key] for key in ("who", "bonus", "target")] == ["Imp", 2, 7]
    night.roll(2)
    assert (night["Bo"].hp, night.beat, night.table.actor) == (4, 2, "Rat")


@pytest.mark.parametrize(("face", "left"), [(3, 7), (4, 4), (10, 4)])
def test_a_lunge_lands_unless_its_margin_is_minus_four(face, left):
    night = Night(PAIR).press().hold("aid", "Bo").hold("aid", "Ai", face)
    assert night["Ai"].hp == left


def test_initiative_orders_the_creatures():
    night = Night(foes=[creature(initiative=1), creature("Imp", initiative=3)])
    assert night.table.actor == "Imp"


def test_a_quicker_party_frames_only_the_first_beat():
    quick, foes = wanderer(dexterity=16), [creature(initiative=2), creature("Imp")]
    assert Night([quick, wanderer("Bo")], foes).table.side == "foes"
    assert Night([quick], [creature(initiative=3)]).table.side == "foes"
    night = Night([quick], foes).hold("strike", "Rat", 7)
    assert (night.beat, night.table.actor) == (1, "Imp"), "the one that was met has no choice left"
    night.press("Ai").roll(1)
    assert (night.beat, night.table.actor) == (2, "Rat")


def test_maneuver_lowers_the_threshold_a_rung_for_the_next_beat_only():
    night = Night(PAIR, [creature(style="brute")]).press().hold("maneuver", "Rat", 10)
    assert night.asked("strike")[1] == 16
    night.hold("aid", "Ai").press()
    assert (night.asked("strike")[1], night.asked("parley")[1], night["Rat"].hp) == (13, 7, 5)
    night.hold("read", "Rat", 9).hold("aid", "Ai").press()
    assert night.asked("strike")[1] == 16


def test_read_gives_the_party_one_edge_against_that_foe():
    night = Night(PAIR, [creature(), creature("Imp")]).press("Ai", "Bo").hold("read", "Rat", 7)
    assert (night.asked("strike")[0], night.asked("strike", "Imp")[0]) == (1, 0)
    assert night["Ai"].hp == 5, "costly"


def test_an_intent_that_goes_wrong_does_nothing():
    night = Night().press().hold("read", "Rat", 6).press().hold("maneuver", "Rat", 6).press()
    assert (night.asked("strike"), night["Ai"].hp) == ((0, 10), 1)


def test_aid_is_one_edge_on_one_roll():
    night = Night([*PAIR, wanderer("Cho")]).press().hold("aid", "Cho").hold("aid", "Cho")
    assert night.asked("strike")[0] == 1
    assert "aided" not in night.hold("strike", "Rat", 10)["Cho"].conditions


@pytest.mark.parametrize(("face", "left"), [(10, 5), (9, 4)])
def test_guard_takes_an_allys_hit_halved_on_a_success(face, left):
    night = Night(PAIR).press("Bo").hold("guard", "Bo", face).hold("strike", "Rat", 1)
    assert (night["Ai"].hp, night["Bo"].hp) == (left, 7)


def test_a_hit_that_a_guard_has_halved_is_not_clean_and_wounds_no_one():
    for face, wounds in ((10, 0), (1, 1)):
        night = Night([wanderer(composure=0), wanderer("Bo")]).press("Bo")
        night.hold("guard", "Bo", face).hold("strike", "Rat", 1)
        assert len(night["Ai"].details["wounds"]) == wounds


def test_a_guard_rolls_against_the_deadliest_creature():
    foes = [creature("Imp", intensity=1, stars=1), creature(intensity=5, stars=4)]
    assert Night(PAIR, foes).press("Bo", "Ai").asked("guard", "Bo") == (0, 7)
    three = [*PAIR, wanderer("Cho")]
    assert Night(three, foes).press("Cho", "Cho").asked("guard", "Bo") == (0, 13)


def test_guard_takes_one_hit_and_lapses_with_the_next_intent():
    night = Night(PAIR, [creature(), creature("Imp")]).press("Bo", "Bo")
    night.hold("guard", "Bo", 1).hold("strike", "Rat", 1, 10)
    assert (night["Ai"].hp, night["Bo"].hp) == (4, 4)
    night = Night(PAIR).press().hold("guard", "Bo", 1).hold("strike", "Rat", 10)
    night.press().hold("strike", "Rat", 10).hold("strike", "Rat", 1)
    assert (night["Ai"].hp, night["Bo"].hp) == (7, 4)


@pytest.mark.parametrize(("face", "debts"), [(10, 1), (7, 1), (6, 0)])
def test_parley_is_progress_for_a_debt(face, debts):
    night = Night().press().hold("parley", "Rat", face)
    assert (night["Rat"].hp, night["Ai"].details["debts"]) == (5 - debts, debts)


@pytest.mark.parametrize(
    ("level", "constitution", "composure"), [(1, 10, 7), (2, 15, 10), (3, 7, 7)]
)
def test_composure_is_six_and_constitution_and_level(level, constitution, composure):
    assert Night([wanderer(level=level, constitution=constitution)])["Ai"].max_hp == composure


def test_composure_absorbs_the_whole_hit_and_only_the_next_clean_one_wounds():
    night = Night([wanderer(composure=1), wanderer("Bo")]).press().hold("strike", "Rat", 1)
    assert (night["Ai"].hp, night["Ai"].details["wounds"]) == (0, [])
    night.hold("aid", "Ai").press().hold("strike", "Rat", 6)  # with the Aid, costly
    assert (night["Ai"].status, night["Ai"].details["wounds"]) == ("active", [])
    night.hold("aid", "Ai").press().hold("strike", "Rat", 1)
    (wound,) = night["Ai"].details["wounds"]
    assert night["Ai"].status == "out"
    assert f"Ai is wounded: {wound}." in night.told()
    assert f"Wounds: {wound}." in night["Ai"].about


def test_blood_rerolls_once_and_the_second_result_stands():
    night = Night(blood=3).press().hold("strike", "Rat", 7)
    assert night.kinds == {"reroll", "skip"}
    assert night.offers("reroll")[0].odds == {"better": 0.1, "worse": 0.6}
    night.hold("reroll", None, 1)
    assert (night.blood, night["Rat"].hp, night["Ai"].hp, night.beat) == (2, 5, 4, 2)


def test_a_roll_that_is_let_stand_costs_no_blood():
    night = Night(blood=3).press().hold("strike", "Rat", 7).hold("skip", None)
    assert (night.blood, night["Rat"].hp, night["Ai"].hp) == (3, 4, 5)


def test_blood_ignores_wounds_for_the_scene_and_takes_no_turn():
    hurt = wanderer(inventory={"name": "limp", "consequence": True})
    assert "ignore_wound" not in Night([hurt]).press().kinds | Night(blood=1).press().kinds
    night = Night([hurt], blood=1).press().hold("ignore_wound", None)
    assert (night.blood, night.beat, night.asked("strike")[0]) == (0, 1, 0)
    assert night.hold("strike", "Rat", 10).press().asked("strike")[0] == 0


def test_blood_invokes_a_gift_past_armour_and_style():
    gifted, brute = wanderer(gifts="Foxfire"), creature(style="brute", armorClass=20)
    assert "invoke" not in Night([gifted]).press().kinds | Night(blood=1).press().kinds
    night = Night([gifted], [brute], blood=1).press()
    assert night.asked("invoke") == (1, 10)
    assert (night.hold("invoke", "Rat", 9)["Rat"].hp, night.blood) == (4, 0)


def test_blood_keeps_the_wounded_fighting_one_beat_at_a_time():
    night = Night([spent()], blood=2).press().hold("strike", "Rat", 1).hold("skip", None)
    for blood in (1, 0):
        assert night.kinds == {"fight_on", "skip"}
        night.hold("fight_on", None).press()
        assert (night.blood, night.asked("strike")[0]) == (blood, -1)
        night.hold("strike", "Rat", 10)
        if blood:
            night.choose("skip")
    assert (night["Ai"].status, night.table.winner, night.beat) == ("out", "foes", 4)


def test_a_wanderer_who_is_down_guards_no_one():
    foes = [creature(), creature("Imp"), creature("Hag")]
    night = Night([spent(), wanderer("Bo")], foes, blood=1).press("Ai", "Bo", "Bo")
    night.hold("guard", "Bo", 1).hold("skip", None).hold("aid", "Ai", 10, 10, 1)
    assert (len(night["Ai"].details["wounds"]), night["Bo"].hp) == (1, 7 - 3)


def test_no_one_lunges_at_a_wanderer_who_is_down():
    night = Night([spent()], [creature(), creature("Imp")], blood=1).press()
    night.hold("strike", "Rat", 1).hold("skip", None)
    assert (night.wanted, len(night["Ai"].details["wounds"])) == (None, 1)
    assert night.hold("skip", None).table.winner == "foes"


@pytest.mark.parametrize(
    ("sheet", "needed"),
    [({"role": "minion", "hitPoints": 90}, 1), ({"hitPoints": 38}, 4), ({"hitPoints": 41}, 5),
     ({"hitPoints": 3}, 2), ({"hitPoints": 500}, 8), ({"stars": 2}, 4),
     ({"role": "boss", "stars": 4, "hitPoints": 500}, 7)],
)  # fmt: skip
def test_what_each_role_takes_to_beat(sheet, needed):
    assert Night(foes=[creature(**sheet)])["Rat"].max_hp == needed


def test_a_bosss_objective_wins_whatever_else_stands():
    night = Night([wanderer(strength=30)], [BOSS, creature("Imp")]).press()
    night.hold("strike", "Rat", 10, 1).press().hold("strike", "Rat", 10, 1).press()
    night.hold("strike", "Rat", 10)
    assert (night.table.winner, night["Imp"].status) == ("party", "active")
    assert "Stop the clock" in night.told()


def test_a_grudge_is_an_edge_in_talk_and_on_any_roll_once_read():
    night = Night(foes=[BOSS]).press()
    assert (night.asked("strike")[0], night.asked("parley")[0]) == (0, 1)
    assert night.hold("read", "Rat", 10).press().asked("strike")[0] == 2
    assert "Its lost bell" in night.told()


def test_five_stars_can_only_be_faced_or_declined():
    night = Night([wanderer(gifts="Foxfire")], [creature(stars=5)], blood=1).press()
    assert night.kinds == {"parley", "maneuver", "read", "withdraw", "yield", "decline"}
    assert night.asked("parley")[1] == 16


def test_fleeing_counts_as_beaten():
    assert Night().hold("flee", None).table.winner == "party"


def test_after_six_beats_the_foes_win_and_the_least_composed_is_wounded():
    night = Night([wanderer(), wanderer("Bo", level=0)])
    for _ in range(6):
        assert night.table.winner is None
        night.press().hold("read", "Rat", 10).hold("aid", "Ai")
    assert (night.table.winner, night.beat) == ("foes", 6)
    assert [len(night[name].details["wounds"]) for name in ("Ai", "Bo")] == [0, 1]


def test_the_sixth_beat_can_still_win():
    night = Night(foes=[creature(role="minion")])
    for _ in range(5):
        night.press().hold("read", "Rat", 10)
    assert night.press().hold("strike", "Rat", 10).table.winner == "party"


def test_yielding_is_a_debt_and_no_wound_and_withdrawing_costs_reputation():
    night = Night([spent(), wanderer("Bo")]).press().hold("yield", None).hold("withdraw", None)
    assert night.table.winner == "foes"
    assert night["Ai"].details == {"composure": 0, "wounds": [], "debts": 1, "reputation": 0}
    assert night["Bo"].details == {"composure": 7, "wounds": [], "debts": 0, "reputation": -1}


def test_a_fight_can_be_declined_for_nothing_until_someone_acts():
    assert "decline" not in Night(cornered=True).press().kinds
    assert "decline" not in Night(PAIR).press().hold("aid", "Bo").kinds
    night = Night(PAIR).press()
    assert not night.table.fights.legal()[0, night.offers("decline")[0].id], "never an agent's"
    night.choose("decline")
    assert (night.table.winner, night["Ai"].details["reputation"]) == ("foes", 0)
    assert "decline the fight" in night.told()


def test_composure_comes_back_between_scenes_but_wounds_and_blood_do_not():
    night = Night([spent()], blood=1).press().hold("strike", "Rat", 1).hold("reroll", None, 1)
    night.table.recover()
    assert (night["Ai"].hp, len(night["Ai"].details["wounds"]), night.blood) == (7, 1, 0)
    assert "The foes win." in night.told()


def test_the_party_pays_a_toll_for_wounds_debts_and_blood():
    """It cannot roll well enough: it spends its blood, and ends with one wound."""
    hopeless = encounter([spent(strength=1, dexterity=1)], [creature(intensity=6)], blood=1)
    hopeless["house_rules"] = {"aggressive_flees_at": 0}
    hopeless["party"][0] |= {"composure": 4, "behavior": "tactical"}
    arena = Arena(*fixed_scenarios([load_encounter(hopeless)])[0], 1)
    arena.seats["players"] = Script.BEHAVIOR
    arena.advance(arena.fights.index, arena.fights.index + NEW_FIGHT)
    assert arena.seats["harm_cost"][0] == pytest.approx([0.2 + 0.05, 0])


def test_serve_has_the_games_own_fields():
    night = Night([wanderer(strength=14, edges="blade")], blood=2).press().hold("strike", "Rat")
    reply = state(night.table)
    assert (reply["beat"], reply["blood"], reply["round"]) == (1, 2, 1)
    assert {"dice": 1, "sides": 10, "bonus": 3, "target": 10}.items() <= reply["roll"].items()
    assert [(one["composure"], one["wounds"]) for one in reply["combatants"]] == [(7, []), (5, [])]


def test_menu_keys_stay_with_their_foes():
    foes = [creature("Imp", role="minion"), creature()]
    night = Night([wanderer(strength=18)], foes).press()

    def labels():
        entries = night.table.narrator.menu(night.table.fights).entries
        return {entry.key: entry.label for entry in entries}

    assert (labels()["1"], labels()["25"]) == ("Strike Imp", "Read Rat")
    night.hold("strike", "Imp", 10, 1).press()
    assert (labels()["1"], labels()["25"]) == ("Strike Rat", "Read Rat")
    assert "11" not in labels()
