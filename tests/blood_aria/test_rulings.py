import pytest

from beastmind.errors import InputError
from beastmind.rules.encounters import load_encounter
from beastmind.rules.rulings.context import RulingContext
from beastmind.rules.rulings.referee import referee
from beastmind.table.recorded_fight import RecordedFight
from beastmind.table.typed_turns import read_turn
from tests.blood_aria.scenes import Night, creature, encounter, wanderer

TRIO = [wanderer(), wanderer("Bo"), wanderer("Cho")]


def rest_of_beat(night):
    """Who chooses, in order, until the beat ends."""
    beat, actors = night.beat, []
    while night.beat == beat:
        if night.wanted:
            night.roll(1)
        else:
            actors.append(night.table.actor)
            night.table.act((night.offers("press") or night.offers("aid"))[0].id)
    return actors


def test_reordering_skips_and_repeats_no_one():
    night = Night(TRIO).press().hold("aid", "Bo")
    night.rule("order Cho first")
    night.rule("order Ai last")
    assert rest_of_beat(night) == ["Bo", "Cho"]
    assert rest_of_beat(night) == ["Rat", "Cho", "Bo", "Ai"]


def test_a_newcomer_has_its_turn_after_the_present_one():
    night = Night(TRIO).press().hold("aid", "Bo")
    night.rule("add rat")
    night.rule("add Akane")
    assert (night["Rat 2"].hp, night["Akane"].hp) == (5, 9)
    assert rest_of_beat(night) == ["Bo", "Rat 2", "Cho", "Akane"]


def test_a_full_scene_reuses_a_beaten_creatures_place_but_not_its_name():
    night = Night(foes=[creature(count=23)])
    night.rule("hp Rat 23 0")
    assert "Rat 24 joins" in night.rule("add rat")


def test_progress_can_end_the_scene_and_hp_reopens_it():
    night = Night().press()
    night.rule("progress rat +2")
    assert night["Rat"].hp == 3
    night.rule("progress rat 5")
    assert night.table.winner == "party"
    night.rule("hp rat 2")
    assert (night.table.winner, night.table.actor, night.beat) == (None, "Ai", 1)


def test_a_declined_or_timed_out_scene_stays_over_until_the_limit_is_raised():
    night = Night().press().hold("decline", None)
    night.rule("hp ai 3")
    assert night.table.winner == "foes"
    night = Night(house_rules={"beat_limit": 1}).press().hold("read", "Rat", 10)
    night.rule("add rat")
    night.rule("remove rat 2")
    assert (night.table.winner, len(night["Ai"].details["wounds"])) == ("foes", 1)
    night.rule("limit +1")
    assert (night.table.winner, night.beat) == (None, 2)


def test_rulings_while_a_reroll_is_weighed():
    def weighing():
        foes = [creature(), creature("Imp")]
        return Night(TRIO, foes, blood=1).press("Bo", "Cho").hold("strike", "Rat", 7)

    night = weighing()
    night.rule("hp bo 1")
    assert night.kinds == {"reroll", "skip"}
    night.rule("blood 0")
    assert (night["Rat"].hp, night["Ai"].hp, night.table.actor) == (4, 5, "Bo")
    night = weighing()
    night.rule("remove rat")
    assert (night["Ai"].hp, night.table.actor) == (7, "Bo")


def test_a_granted_edge_passes_the_cap_with_a_remark_for_one_roll():
    night = Night([wanderer(edges=["a", "b"])]).press()
    assert "By the rules, edge stacks to +2" in night.rule("edge ai +1")
    assert night.asked("strike")[0] == 3
    assert night.hold("strike", "Rat", 9).press().asked("strike")[0] == 2


def test_the_narrator_sets_thresholds():
    night = Night(foes=[creature(style="brute")]).press()
    night.rule("threshold rat easy")
    night.rule("threshold ai 12")
    assert night.asked("strike")[1] == 12
    assert night.hold("strike", "Rat", 10).press().asked("strike")[1] == 7
    with pytest.raises(InputError, match="7, 10, 13 or 16"):
        night.rule("threshold rat 12")


@pytest.mark.parametrize(
    ("ruling", "roll"),
    [("intensity rat 6", (0, 16)), ("condition rat feared", (0, 13)), ("scene cornered", (0, 13)),
     ("condition rat off balance", (0, 7)), ("condition ai aided", (1, 10)),
     ("wound ai", (-1, 10))],
)  # fmt: skip
def test_a_ruling_changes_the_roll_that_is_waited_for(ruling, roll):
    night = Night().press().hold("strike", "Rat")
    night.rule(ruling)
    assert (night.wanted["bonus"], night.wanted["target"]) == roll


def test_a_turn_may_end_with_an_edge_and_a_rung():
    night = Night().press()
    strike = night.offers("strike")[0].id
    assert read_turn(night.table, "s r +1 hard") == ["threshold Ai hard", "edge Ai +1", strike]


def test_aim_moves_a_press():
    night = Night(TRIO, [creature(count=2)]).press()
    night.rule("aim rat 2 bo")
    assert night.asked("strike", "Rat 1")[1] == 10
    night.hold("strike", "Rat 1", 10).hold("aid", "Ai").hold("aid", "Ai", 10)
    assert (night["Ai"].hp, night["Bo"].hp) == (7, 4)


def test_wounds_are_written_and_healed_by_name():
    night = Night()
    night.rule("wound ai a bitten hand")
    night.rule("wound ai burns")
    night.rule("heal ai bitten")
    assert night["Ai"].details["wounds"] == ["burns"]


@pytest.mark.parametrize(
    ("verb", "debts", "reputation", "composure"),
    [("feed", 0, -1, 7), ("oath", 1, 0, 7), ("cut", 0, 0, 5)],
)
def test_each_source_refills_the_blood_once_at_its_price(verb, debts, reputation, composure):
    night = Night().hold("flee", None)
    assert "By the rules" not in night.rule(f"{verb} ai")
    details = night["Ai"].details
    assert (details["debts"], details["reputation"]) == (debts, reputation)
    assert (night.blood, night["Ai"].max_hp) == (4, composure)
    assert "once an adventure" in night.rule(f"{verb} ai")
    night.rule("rest adventure")
    assert night.blood == 0, "as the file has it"
    assert "By the rules" not in night.rule(f"{verb} ai")


def test_cutting_takes_composure_down_with_its_maximum():
    night = Night()
    night.rule("cut ai")
    assert (night["Ai"].hp, night["Ai"].max_hp) == (7 - 2, 7 - 2)


def test_what_lasts_is_carried_as_changes_to_the_sheet():
    judge, scar = referee("blood-aria"), {"name": "scar", "consequence": True}
    night = Night([wanderer(inventory=scar)], blood=3)
    for ruling in ("wound ai limp", "heal ai scar", "debts ai 2", "cut ai", "blood 1", "end"):
        night.rule(ruling)
    carried = judge.carried(night.table.record, night.table.names)
    following = load_encounter(encounter([wanderer(level=4, debts=1, inventory=scar)], blood=3))
    case = RulingContext.before(following)
    judge.carry_in(case, carried)
    table = RecordedFight.begin(case.amended(following), 0, {})
    ai = table.combatants()[0]
    assert (ai.max_hp, ai.details["wounds"], ai.details["debts"]) == (10 - 2, ["limp"], 3)
    assert judge.carried(table.record, table.names) == carried


def test_players_see_no_threshold_and_no_progress():
    table = RecordedFight.begin(
        load_encounter(encounter([wanderer(strength=18)])), 1, {"players_view": True}
    )
    while table.waiting != "over":
        table.act(next(c for c in table.choices() if c.target or c.kind == "skip").id)
    told, seen = (
        "\n".join(line for moment in table.history for line in getattr(moment, view))
        for view in ("said", "public")
    )
    for secret in (" against ", " to go"):
        assert secret in told
        assert secret not in seen


def test_one_who_is_ruled_to_be_reeling_guards_no_one():
    night = Night([wanderer(), wanderer("Bo")]).press("Bo").hold("guard", "Bo", 10)
    night.rule("condition Ai reeling")
    night.hold("strike", "Rat", 1)
    assert (night["Ai"].hp, night["Bo"].hp) == (7, 7 - 3)


@pytest.mark.parametrize(
    ("typed", "roll"),
    [("wis", (2, 10)), ("wisdom hard +1", (3, 13)), ("+2 str 12", (2, 12)), ("str dc 15", (0, 13)),
     ("cha against rat", (0, 16)), ("cha vs easy -1", (-1, 7))],
)  # fmt: skip
def test_the_gm_calls_for_a_night_roll_which_takes_no_turn(typed, roll):
    night = Night([wanderer(wisdom=14)], [creature(intensity=6)]).press()
    night.rule(f"roll ai {typed}")
    assert (night.wanted["bonus"], night.wanted["target"]) == roll
    night.roll(1)
    assert (night.table.actor, night.beat, night["Ai"].hp) == ("Ai", 1, 7)


def test_a_called_roll_feels_wounds_and_is_rerolled_once_for_blood_after_the_scene_too():
    night = Night(blood=2).hold("flee", None)
    night.rule("wound ai")
    night.rule("roll ai dex")
    assert night.roll(8) == [
        "  Ai rolls Dexterity: [8] -1 edge = 7 against 10. It works, at a cost."
    ]
    night.rule("roll ai again")
    assert (night.roll(7)[-1].endswith("It goes wrong."), night.blood) == (True, 1)
    with pytest.raises(InputError, match="second one stands"):
        night.rule("roll ai again")


def test_the_whole_party_rolls_and_the_players_hear_no_threshold():
    table = RecordedFight.begin(load_encounter(encounter(TRIO)), 1, {"players_view": True})
    assert sum(" against 13" in line for line in table.rule("roll party wis hard")) == 3
    assert [line.split(":")[0] for line in table.now.public if "against" not in line] == [
        f"  {name} rolls Wisdom" for name in ("Ai", "Bo", "Cho")
    ]


def test_a_ruled_hit_follows_the_rules_of_composure_and_wounds():
    night, left = Night([wanderer(composure=4), wanderer("Bo")]), []
    for ruling in ("hit ai half", "hit ai rat", "hit ai half", "hit ai"):
        night.rule(ruling)
        left.append((night["Ai"].hp, len(night["Ai"].details["wounds"])))
    assert left == [(2, 0), (0, 0), (0, 0), (0, 1)]


def test_the_gm_gives_the_party_the_first_move():
    night = Night(TRIO)
    night.rule("frame party")
    assert rest_of_beat(night) == ["Ai", "Bo", "Cho", "Rat"]
    assert night.table.actor == "Rat"


def test_the_gm_makes_a_creature_an_objective_with_a_grudge():
    night = Night(foes=[creature(progress=1), creature("Imp")]).press("Ai", "Ai")
    night.rule("objective rat Cut the bell rope")
    night.rule("grudge rat It was never paid")
    assert night.asked("parley")[0] == 1
    night.hold("strike", "Rat", 10)
    assert "It is done: Cut the bell rope. The party wins." in night.told()


def test_the_gm_sets_an_objective_in_the_middle_of_a_scene():
    night = Night().press().hold("read", "Rat", 10)
    assert "survive for 2 beats (1 left)" in night.rule("objective survive 1")
    assert night.press().hold("read", "Rat", 10).table.winner == "party"


@pytest.mark.parametrize(
    ("ruling", "roll", "bars"),
    [("set ai dex 16", (3, 10), (7, 5)), ("set ai con +4", (0, 10), (9, 5)),
     ("set ai level 3", (0, 10), (9, 5)), ("set rat armor 18", (0, 16), (7, 5)),
     ("set rat stars 1", (0, 10), (7, 3)), ("set rat hit points 70", (0, 10), (7, 7))],
)  # fmt: skip
def test_set_changes_what_follows_from_a_number(ruling, roll, bars):
    night = Night().press()
    night.rule(ruling)
    assert (night.asked("strike"), (night["Ai"].hp, night["Rat"].hp)) == (roll, bars)


def test_a_group_chooses_together():
    night = Night(foes=[creature("Rat 1"), creature("Imp"), creature("Rat 2")], party=TRIO)
    night.rule("group rat 1, rat 2")
    assert rest_of_beat(night)[:3] == ["Rat 1", "Rat 2", "Imp"]
