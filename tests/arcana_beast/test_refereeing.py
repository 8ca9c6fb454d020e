"""A GM's rulings and short lines, in Arcana Beast."""

import pytest

from beastmind.errors import InputError
from beastmind.rules.rulings.referee import referee
from beastmind.table.typed_turns import read_turn
from tests.support import Scene


def started(encounter="ford", first="Ember"):
    scene = Scene(encounter)
    while scene.wanted:
        scene.roll(*[6 if scene.wanted["who"] == first else 1] * scene.wanted["dice"])
    return scene


@pytest.fixture
def scene():
    return started()


def rule(scene, text):
    return "\n".join(scene.table.rule(text))


def take(scene, line):
    for step in read_turn(scene.table, line):
        (scene.table.rule if isinstance(step, str) else scene.table.act)(step)


def passes(scene):
    """Pass the turn, and say whose it was."""
    actor = scene.table.actor
    rule(scene, "other waits")
    return actor


@pytest.mark.parametrize(
    ("ruling", "name", "detail", "expected"),
    [
        ("uses ember 0", "Ember", "special_uses", 0),
        ("uses ember +3", "Ember", "special_uses", 5),
        ("harm moss 2", "Moss", "harm", 2),
        ("place zip ridge", "Zip", "zone", "Ridge"),
        ("place zip close to needler", "Zip", "close_to", ["Needler"]),
        ("benefit fang 2 high ground", "Fang 2", "position", ["high ground"]),
        ("terrain ridge obscured", "Needler", "position", ["obscured"]),
        ("stage ember 2", "Ember", "form", "Pyreclaw"),
        ("element alpha water", "Alpha", "element", "water"),
        ("behavior f1 skit", "Fang 1", "behavior", "skittish"),
        ("Behaviour ALPHA none", "Alpha", "behavior", None),
        ("add thornback party ridge", "Thornback", "zone", "Ridge"),
    ],
)
def test_a_ruling_changes_the_sheet(scene, ruling, name, detail, expected):
    rule(scene, ruling)
    assert scene[name].details[detail] == expected


def test_a_ruling_against_the_rules_is_obeyed_with_a_remark(scene):
    assert "By the rules" in rule(scene, "uses ember 9")
    assert "By the rules" not in rule(scene, "condition alpha stunned")
    rule(scene, "condition alpha no stunned")
    assert "By the rules" in rule(scene, "condition alpha stunned")
    assert (scene["Ember"].details["special_uses"], scene["Alpha"].conditions) == (9, ["stunned"])


def test_zero_hp_is_a_knockout_with_all_that_follows_and_more_hp_brings_back(scene):
    rule(scene, "hp moss -99")
    assert (scene.wanted["who"], scene.wanted["purpose"]) == ("Moss", "endurance")
    scene.roll(1, 1, 1, 1)
    assert (scene["Moss"].status, scene["Moss"].details["stage"], scene.table.record.gauge) == (
        "out",
        0,
        1,
    )
    rule(scene, "hp moss 3")
    assert "Moss" in [passes(scene) for _ in range(7)]


def test_a_binder_ruled_to_zero_stamina_gives_no_command(scene):
    rule(scene, "stamina mira 0")
    assert not scene.offers("direct")
    assert scene.offers("attack")


def test_granted_dice_and_boosts_touch_only_the_next_roll(scene):
    take(scene, "d a f1 +2 boost")
    assert (scene.wanted["dice"], scene.wanted["target"]) == (3 + 1 + 1 + 2, 3)
    scene.roll(*[1] * 7)
    rule(scene, "setback fang 1")
    assert (scene.wanted["who"], scene.wanted["target"]) == ("Fang 1", 5)
    scene.roll(1, 1)
    while scene.table.actor != "Ember" or scene.table.record.round_number == 1:
        passes(scene)
    take(scene, "a f1")
    assert (scene.wanted["dice"], scene.wanted["target"]) == (4, 4)


def test_a_ruling_that_would_rewrite_a_roll_waits_for_the_step_to_finish(scene):
    take(scene, "d a f1")
    scene.roll(5, 5, 5, 1, 1)
    assert "Noted" in rule(scene, "condition ember disoriented")
    scene.roll(1, 1)
    assert (scene["Fang 1"].hp, scene["Ember"].conditions) == (11 - 4 - 3, ["disoriented"])


def test_hp_set_while_a_knockout_is_rolled_for_is_not_lost():
    scene = started(first="Alpha")
    rule(scene, "hp zip 5")
    take(scene, "attack zip melee")
    scene.roll(5, 5, 5, 5)
    scene.roll(1, 1, 1, 1)
    rule(scene, "hp zip 5")
    scene.roll(6, 6)
    assert (scene["Zip"].hp, scene["Zip"].status) == (5, "active")


def test_removing_the_target_calls_off_the_roll(scene):
    take(scene, "d a f1")
    rule(scene, "remove fang 1")
    assert (scene.wanted, scene.table.actor) == (None, "Ember")
    assert scene.offers("attack", "Fang 2")


def test_a_trigger_by_ruling_opens_the_evolution_and_zero_power(scene):
    scene.choose("direct")
    rule(scene, "trigger ember")
    scene.choose("evolve")
    assert scene.offers("zero_power")


def test_adding_or_reordering_in_a_poisoned_turn_ticks_once_and_skips_no_one(scene):
    rule(scene, "condition ember poisoned 2")
    rule(scene, "add fang")
    scene.roll(6, 6)
    rule(scene, "order ember last")
    rule(scene, "order moss first")
    assert (scene.table.actor, scene["Ember"].hp) == ("Ember", 14)
    first_round = [passes(scene) for _ in range(7)]
    assert scene["Ember"].hp == 12
    assert first_round[:2] == ["Ember", "Moss"]
    assert len(set(first_round) - {"Fang 3"}) == 7
    second_round = [passes(scene) for _ in range(8)]
    assert (second_round[0], second_round[-1], "Fang 3" in second_round) == ("Moss", "Ember", True)


def test_a_full_fight_has_room_again_once_a_foe_falls():
    scene = started({"party": {"based_on": "Ember"}, "foes": {"based_on": "Mudpup", "count": 23}})
    rule(scene, "hp mudpup 23 0")
    rule(scene, "add mudpup")
    scene.roll(1, 1)
    assert scene["Mudpup 24"].status == "active"
    assert len({passes(scene) for _ in range(23 + 24)}) == 24


def test_the_gauge_queues_without_blocking_and_suggests_a_move():
    scene = started("minor")
    rule(scene, "gauge 7")
    waiting = referee("arcana-beast").reminders(scene.table.record, scene.table.names)
    assert [line.split()[0] for line in waiting] == ["Minor", "Major"]
    assert scene.table.waiting == "choice"
    rule(scene, waiting[1].split("An idea: ")[1].rstrip("."))
    assert len(scene.table.combatants()) == 6


def test_critical_makes_the_next_move_now(scene):
    assert "Ford is now obscured" in rule(scene, "critical")
    assert scene.table.record.gauge == 0


def test_an_exact_name_wins_and_an_ambiguous_one_changes_nothing():
    foes = [
        {"based_on": "Mudpup", "name": name}
        for name in ("Fang", "Fangs", "Fang 10", "Fang 1", "Émile")
    ]
    scene = started({"party": {"based_on": "Ember"}, "foes": foes})
    for typed, name in [
        ("fang", "Fang"),
        ("FANGS", "Fangs"),
        ("f10", "Fang 10"),
        ("fang 1", "Fang 1"),
        ("emi", "Émile"),
    ]:
        rule(scene, f"hp {typed} -1")
        assert scene[name].hp == 8
    before = scene.table.now
    with pytest.raises(InputError, match="could be Ember or Émile"):
        rule(scene, "hp em 1")
    assert scene.table.now is before


@pytest.mark.parametrize(
    ("line", "last"),
    [
        ("d a f1", "Close in and attack Fang 1"),
        ("direct, attack fang 2 ranged", "Attack Fang 2 from range"),
        ("surge flame lash on alpha", "Use Flame Lash on Alpha"),
        ("special al", "Use Flame Lash on Alpha"),
        ("enc def", "Defend"),
        ("cover", "Take Cover"),
        ("reposition to ridge", "Reposition to Ridge"),
        ("move moss then guard moss", "Guard Moss"),
        ("call back retreat", "Call Back: retreat"),
        ("attack alpha ranged, move to moss", "Move Close to Moss"),
    ],
)
def test_short_lines(scene, line, last):
    *lead, action = read_turn(scene.table, line)
    trial = scene.table.fork()
    for earlier in lead:
        trial.act(earlier)
    assert trial.describe([action])[0].text == last


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("d a f", "which one: Fang 1, Fang 2"),
        ("attack needler", "Needler is Far"),
        ("d atack f1", '"attack"'),
    ],
)
def test_a_line_that_cannot_be_read_does_nothing(scene, line, cause):
    before = scene.table.now
    with pytest.raises(InputError, match=cause):
        read_turn(scene.table, line)
    assert scene.table.now is before


@pytest.mark.parametrize(
    ("typed", "told"), [("2/1", "= 2."), ("0/0", "= 0."), ("6,4 1", "[6 4 1] = 2.")]
)
def test_rolls_as_faces_or_as_successes_and_sixes(typed, told):
    assert told in Scene("ford").table.type_in(typed)[0]


@pytest.mark.parametrize("typed", ["4/0", "1/2", "741", "64", "six"])
def test_impossible_rolls_are_refused(typed):
    with pytest.raises(InputError):
        Scene("ford").table.type_in(typed)


def test_counted_sixes_crit_and_raise_the_gauge(scene):
    take(scene, "d a alpha")
    scene.table.type_in("4/3")
    scene.table.type_in("1/0")
    assert (scene["Alpha"].hp, scene.table.record.gauge) == (18 - (2 * 4 + 3), 3)
