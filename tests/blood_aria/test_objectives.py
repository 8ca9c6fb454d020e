"""Objectives, countdowns and events. A Rat is threshold 10, hits for 3 and takes 5 progress."""

import pytest

from beastmind.agents.roster import load_agent
from beastmind.errors import InputError
from beastmind.rules.encounters import load_encounter
from tests.blood_aria.scenes import Night, creature, encounter, wanderer

PAIR = [wanderer(), wanderer("Bo")]
IMP = creature("Imp", role="minion")
BOSS = creature("Abbot", role="boss", stars=2, objective="Break the rite")


def pass_beats(night, beats):
    """Everyone Reads the first creature and rolls a 10, and every lunge misses."""
    last = night.beat + beats
    while night.beat < last and not night.table.winner:
        if night.wanted:
            night.roll(1 if night.wanted["purpose"] == "attack" else 10)
        else:
            night.table.act((night.offers("press") or night.offers("read"))[0].id)
    return night


def objective(night):
    return night.table.narrator.objective(night.table.record)


def wounds(night):
    return sum(len(sheet.details["wounds"]) for sheet in night.table.combatants())


@pytest.mark.parametrize("beats", [2, 6, 9])
def test_surviving_wins_as_the_last_beat_ends_and_costs_no_wound(beats):
    night = pass_beats(Night(objective={"survive": beats}), beats - 1)
    assert (night.table.winner, objective(night)) == (
        None,
        f"Objective: survive for {beats} beats (1 left).",
    )
    pass_beats(night, 1)
    assert (night.table.winner, night.beat, wounds(night)) == ("party", beats, 0)
    assert night.told().count("The party wins") == 1


def test_falling_to_the_last_lunge_is_not_surviving():
    night = Night([wanderer(composure=0)], [creature(), IMP], objective={"survive": 1})
    night.press().hold("read", "Rat", 10, 10)
    assert night.table.winner == "foes"


def test_the_named_foe_wins_the_scene_and_a_boss_then_does_not():
    foes = [BOSS | {"progress": 1}, IMP, creature()]
    night = Night(PAIR, foes, objective={"defeat": "Imp"}).press().hold("strike", "Abbot", 10)
    assert (night["Abbot"].status, night.table.winner) == ("out", None)
    night.hold("strike", "Imp", 10)
    assert night.table.winner == "party"
    assert "Objective met: defeat Imp." in night.told()


@pytest.mark.parametrize(("beats", "wounded"), [(2, 0), (6, 1), (8, 1)])
@pytest.mark.parametrize(
    "timed",
    [
        lambda beats: {"foes": [BOSS | {"countdown": beats}]},
        lambda beats: {"foes": [BOSS | {"countdown": f"{beats} beats"}]},
        lambda beats: {"objective": {"defeat": "Rat", "beats": beats}},
    ],
)
def test_running_out_of_time_loses_and_wounds_only_from_the_sixth_beat(timed, beats, wounded):
    night = pass_beats(Night(**timed(beats)), 20)
    assert (night.table.winner, night.beat, wounds(night)) == ("foes", beats, wounded)


def test_a_bosss_objective_is_shown_with_its_time():
    assert objective(Night(foes=[BOSS])) == "Objective: Break the rite (Abbot, 6 beats left)."
    night = pass_beats(Night(foes=[BOSS | {"countdown": 4}]), 1)
    assert objective(night) == "Objective: Break the rite (Abbot, 3 beats on its countdown)."


def test_a_countdown_stops_when_its_boss_leaves():
    night = Night(foes=[creature(), BOSS | {"countdown": 1}]).press("Ai").hold("flee", None)
    assert pass_beats(night, 20).beat == 6


def test_a_countdown_in_words_is_only_kept_as_it_was():
    scene = load_encounter(encounter(foes=[BOSS | {"countdown": "until midnight"}]))
    assert scene.not_simulated == ['Abbot\'s "countdown"']


def test_the_gm_moves_a_countdown_and_can_reopen_the_scene():
    night = pass_beats(Night(foes=[BOSS | {"countdown": 3}]), 1)
    assert "Abbot has 1 beat left" in night.rule("countdown -1")
    assert pass_beats(night, 1).table.winner == "foes"
    night.rule("countdown abbot +2")
    assert (night.table.winner, night.beat) == (None, 3)
    assert pass_beats(night, 20).beat == 4


def test_the_gm_moves_an_objectives_beats():
    night = Night(objective={"survive": 2})
    night.rule("countdown 7")
    assert pass_beats(night, 20).beat == 7
    assert "Objective met: survive for 7 beats." in night.told()


def test_a_ward_cannot_slip_away_and_its_fall_loses():
    night = Night([wanderer(composure=0), wanderer("Bo")], objective={"protect": "Ai"}).press()
    assert "withdraw" not in night.kinds
    night.hold("strike", "Rat", 1)
    assert night.table.winner == "foes"
    assert "Objective failed: protect Ai." in night.told()


def test_there_are_no_places():
    with pytest.raises(InputError, match="no places"):
        load_encounter(encounter(objective={"hold": "Bridge", "rounds": 3}))


def test_a_reinforcement_presses_in_the_beat_that_brings_it():
    night = pass_beats(Night(events={"when": "beat 2", "reinforce": IMP, "text": "Wings."}), 1)
    assert "Beat 2.\nWings.\n  Imp joins" in night.told()
    assert night.press("Ai").table.actor == "Imp"


def test_one_that_comes_mid_beat_waits_and_its_countdown_runs_from_the_next():
    event = {"when": "Rat below half composure", "reinforce": BOSS | {"countdown": 2}}
    night = Night(foes=[creature(progress=3)], events=event)
    night.rule("edge ai +3")
    night.press().hold("strike", "Rat", 10)
    assert (night.beat, night["Ai"].hp, night["Abbot"].status) == (2, 7, "active")
    assert pass_beats(night, 20).beat == 3


def test_a_boss_whose_fall_brings_another_does_not_end_the_scene():
    event = {"when": "Abbot out", "reinforce": IMP}
    night = Night(foes=[BOSS | {"progress": 1}], events=event).press().hold("strike", "Abbot", 10)
    assert night.table.winner is None
    assert night.press().hold("strike", "Imp", 10).table.winner == "party"


def test_damage_is_a_clean_hit_to_a_wanderer_and_progress_against_a_creature():
    party = [wanderer(), wanderer("Bo", composure=0)]
    night = Night(party, [creature(), IMP], events={"when": "always", "damage": 2})
    assert [night[name].hp for name in ("Ai", "Rat")] == [5, 3]
    assert [night[name].status for name in ("Bo", "Imp")] == ["out", "out"]
    assert wounds(night) == 1


def test_an_event_changes_the_scene_and_can_set_off_another():
    events = [
        {"when": "no blood", "cornered": True, "behavior": {"Rat": "skittish"}},
        {"when": "last beat", "blood": -3},
    ]
    night = pass_beats(Night(events=events, blood=2, house_rules={"beat_limit": 1}), 0).press()
    assert (night.blood, night.asked("strike")[1], night["Rat"].behavior) == (0, 13, "skittish")


SCRIPTS = ["aggressive", "defensive", "tactical", "skittish", "pack", "greedy", "turtle"]


def suggested(night, script):
    return night.table.suggest(load_agent(script, night.table.rules))


@pytest.mark.parametrize("script", SCRIPTS)
def test_every_script_goes_for_the_one_to_defeat(script):
    night = Night(PAIR, [IMP, creature(progress=3)], objective={"defeat": "Rat", "beats": 2})
    night.press("Ai", "Bo")
    assert (suggested(night, script).kind, suggested(night, script).target) == ("strike", "Rat")


@pytest.mark.parametrize("script", SCRIPTS)
def test_every_script_presses_the_ward_and_covers_its_own(script):
    party = [wanderer(strength=16, composure=5), wanderer("Bo", composure=0, max_composure=1)]
    night = Night(party, [creature(), IMP, creature("Elk")], objective={"protect": "Bo"})
    choice = suggested(night.press("Ai", "Bo", "Ai"), script)
    assert choice.target in ("Imp", "Bo"), "it answers the Imp, or Guards"
    night = Night([wanderer(strength=16), wanderer("Bo")], objective={"protect": "Bo"})
    assert suggested(night, script).target == "Bo"


@pytest.mark.parametrize("script", SCRIPTS)
def test_no_script_risks_a_needless_roll_when_it_has_only_to_survive(script):
    party = [wanderer(), wanderer("Bo", max_composure=2)]
    night = Night(party, [creature(intensity=6)], objective={"survive": 2})
    assert suggested(night.press().hold("read", "Rat", 10), script).kind in ("aid", "guard")
