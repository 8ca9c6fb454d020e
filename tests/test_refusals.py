"""Why a turn is refused, questions of yes or no, and evolving before the Command."""

import json

import numpy as np
import pytest

from beastmind.errors import InputError
from beastmind.rules.encounters import load_encounter
from beastmind.rules.text.refusals import UNEXPLAINED
from beastmind.table.recorded_fight import RecordedFight
from beastmind.table.served_fight import ServedFight
from beastmind.table.server import Server
from beastmind.table.typed_turns import read_turn
from tests.coaching import SETTINGS, played
from tests.support import built_in, random_step
from tests.talking import talk

ARCANA = {
    "zones": [{"name": "Here"}, {"name": "There"}],
    "party": ["Ember", "Moss"],
    "foes": [
        {"based_on": "Mudpup", "name": "Rat", "count": 3, "hp": 99},
        {"based_on": "Burrbit", "zone": "There"},
    ],
}
ARKANTHIA = {
    "system": "arkanthia",
    "party": [
        {
            "based_on": "Footpad",
            "name": "Ann",
            "initiative": 2,
            "position": [0, 0],
            "weapons": [
                {"name": "Sword", "kind": "one-handed", "skill": 10},
                {"name": "Bow", "kind": "bow", "skill": 10},
            ],
        },
        {"based_on": "Footpad", "name": "Cat", "position": [0, 1]},
    ],
    "foes": [
        {"based_on": "Footpad", "name": "Rat", "count": 2, "position": [1, 0]},
        {"based_on": "Footpad", "name": "Bob", "position": [150, 0]},
        {"based_on": "Footpad", "name": "Late", "position": [1, 1], "joins_at": 900},
    ],
}
BLOOD_ARIA = {
    "system": "blood-aria",
    "party": [{"based_on": "Gen", "gifts": ["Mist"]}],
    "foes": [
        {"name": "Rat", "role": "elite", "stars": 3, "count": 2},
        {"name": "God", "role": "elite", "stars": 5},
    ],
}
FIGHTS = {"arcana-beast": ARCANA, "arkanthia": ARKANTHIA, "blood-aria": BLOOD_ARIA}
ALL_FAR = ["remove rat 1", "remove rat 2", "remove rat 3"]


def at_the_first_members_turn(system, rulings=()):
    table = RecordedFight.begin(load_encounter(FIGHTS[system]), 1, SETTINGS)
    while table.record.actor != 0:
        table.rule("other waits")
    for ruling in rulings:
        table.rule(ruling)
    return table


@pytest.mark.parametrize(
    ("system", "rulings", "line", "reason"),
    [
        ("arcana-beast", ALL_FAR, "a", "Burrbit is Far."),
        ("arcana-beast", ALL_FAR, "d a b", "Burrbit is Far."),
        ("arcana-beast", [], "attack burrbit", "Burrbit is Far."),
        ("arcana-beast", ALL_FAR[1:], "a b", "Burrbit is Far."),
        ("arcana-beast", ["hp rat 3 0"], "a r3", "Rat 3 is knocked out."),
        ("arcana-beast", ["remove rat 3"], "a r3", "Rat 3 has left the fight."),
        ("arcana-beast", ["uses ember 0"], "flame lash r1", "Ember has no Special Uses left."),
        ("arcana-beast", ["uses ember 0"], "special r1", "Ember has no Special Uses left."),
        ("arcana-beast", [], "a r1 r3", "one target: Rat 1 or Rat 3"),
        ("arcana-beast", [], "attack moss", "Moss is on Ember's side."),
        ("arcana-beast", [], "assist moss", "Moss is Near, and that takes being Close."),
        ("arcana-beast", [], "heal moss", "Ember has no Healing Touch."),
        ("arcana-beast", [], "encourage poisoned", "Ember is not Poisoned."),
        ("arcana-beast", [], "cover", "Here has no Cover."),
        ("arcana-beast", [], "evolve", "the trigger does not hold"),
        ("arcana-beast", [], "direct direct", "one Command a turn"),
        ("arcana-beast", [], "pass attack r1", "Ember has no Action left this turn."),
        ("arcana-beast", ["stamina mira 0"], "bond surge", "Mira is knocked out."),
        ("arcana-beast", ["condition ember slowed"], "attack melee r1", "Ember is Slowed."),
        ("arcana-beast", ["condition ember incapacitated"], "a r1", "Ember is Incapacitated."),
        ("arkanthia", [], "strike bob", "Bob is 150 m away"),
        ("arkanthia", [], "shoot rat 1", "cannot shoot with an enemy in melee reach"),
        ("arkanthia", ["ammo ann 0"], "shoot bob", "Ann's Bow has no ammunition left."),
        ("arkanthia", ["hp rat 2 0"], "a r2", "Rat 2 is unconscious."),
        ("arkanthia", [], "attack late", "that target is not in the fight."),
        ("arkanthia", [], "strike r1 r2", "one target: Rat 1 or Rat 2"),
        ("arkanthia", ["hp cat 0"], "tend cat", "Ann has no skill in Medicine."),
        (
            "arkanthia",
            [],
            "pass strike r1",
            'the turn is over before "strike": it ends with "Pass"',
        ),
        ("blood-aria", [], "strike god", "God cannot be fought"),
        ("blood-aria", ["blood 0"], "invoke r1", "there is no blood left."),
        ("blood-aria", ["blood 0"], "mist r1", "there is no blood left."),
        ("blood-aria", ["hp rat 2 0"], "strike r2", "Rat 2 is out of the scene."),
        ("blood-aria", [], "strike r1 r2", "one target: Rat 1 or Rat 2"),
        ("blood-aria", ["scene cornered"], "decline", "the wanderers are cornered."),
    ],
)
def test_a_refused_line_gets_its_reason(system, rulings, line, reason):
    with pytest.raises(InputError) as refusal:
        read_turn(at_the_first_members_turn(system, rulings), line)
    assert reason in str(refusal.value)


@pytest.mark.parametrize(
    ("system", "ruling", "key", "reason"),
    [
        ("arcana-beast", "uses ember 0", "3", "Ember has no Special Uses left."),
        ("arcana-beast", "hp rat 2 0", "21", "Rat 2 is knocked out."),
        ("arcana-beast", "gauge 0", "9 2", "Here has no High Ground."),
        ("arkanthia", "ammo ann 0", "32", "Ann's Bow has no ammunition left."),
        ("blood-aria", "blood 0", "2", "There is no blood left."),
    ],
)
def test_a_key_that_is_closed_gets_its_reason(system, ruling, key, reason, capsys):
    table = at_the_first_members_turn(system, [ruling])
    before = table.now
    assert played(table, key).now is before
    assert reason in capsys.readouterr().out


@pytest.mark.parametrize("system", FIGHTS)
def test_serve_gives_the_reason_for_a_choice_that_has_closed(system):
    server = Server()
    server.session = ServedFight(table := at_the_first_members_turn(system))
    while not (aimed := [one for one in table.choices() if one.target == "Rat 1" and one.odds]):
        table.act(next(one.id for one in table.choices() if one.kind == "skip"))
    table.rule("remove rat 1")
    reply = server.reply(json.dumps({"op": "act", "choice": aimed[0].id}).encode())
    assert (reply["ok"], "Rat 1 has left the fight" in reply["error"]) == (False, True)


def test_every_illegal_action_in_random_fights_has_a_reason(rules):
    lots, explained = np.random.default_rng(0), 0
    for source in [FIGHTS[rules.name], *built_in(rules)[:3]]:
        table = RecordedFight.begin(load_encounter(source), 0, {})
        for _ in range(40):
            if table.waiting == "over":
                break
            for refusal in table.narrator.refusals(table.fights):
                assert refusal.cause.reason != UNEXPLAINED, rules.action_name(refusal.id)
                explained += 1
            random_step(table, lots)
    assert explained > 500


def gm(tmp_path, fight, *typed):
    (tmp_path / "fight.json").write_text(json.dumps(fight))
    sitting = talk(["gm", tmp_path / "fight.json", "--seed", 1, "--fresh"], lambda _: typed)
    assert sitting.complaints == []
    return sitting.table


@pytest.mark.xdist_group("blood-aria")
@pytest.mark.parametrize(("answer", "spent"), [("y", 1), ("Yes", 1), ("n", 0), ("reroll", 1)])
def test_a_reroll_is_a_question(tmp_path, capsys, answer, spent):
    table = gm(tmp_path, BLOOD_ARIA, "blood 3", "go", "strike r1", "1", answer)
    assert "Reroll for 1 of 3 blood? [y/n] >" in capsys.readouterr().out
    assert table.record.blood == 3 - spent


@pytest.mark.xdist_group("blood-aria")
@pytest.mark.parametrize(("answer", "status"), [("y", "active"), ("no", "out")])
def test_fighting_on_is_a_question(tmp_path, capsys, answer, status):
    table = gm(tmp_path, BLOOD_ARIA, "blood 3", "condition gen reeling", "other waits", answer)
    assert "Fight on for 1 of 3 blood? [y/n] >" in capsys.readouterr().out
    assert table.combatants()[0].status == status


@pytest.mark.xdist_group("blood-aria")
def test_yes_to_a_plan_accepts_it_and_is_no_yield(tmp_path):
    accepted, entered = (gm(tmp_path, BLOOD_ARIA, "go", "auto gen ask", line) for line in ("y", ""))
    assert accepted.now.chose == entered.now.chose != "yield"


@pytest.mark.xdist_group("arcana-beast")
@pytest.mark.parametrize(("answer", "dodger"), [("y", "Ember"), ("n", "Mira")])
def test_an_intercept_is_a_question(tmp_path, capsys, answer, dodger):
    duel = {"party": "Ember", "foes": "Mudpup"}
    table = gm(tmp_path, duel, "order mudpup first", "111", "attack mira", answer)
    assert "Intercept, and lose the next Action? [y/n] >" in capsys.readouterr().out
    assert table.roll["who"] == dodger


@pytest.mark.xdist_group("arcana-beast")
@pytest.mark.parametrize(
    ("typed", "stamina"),
    [(["evolve", "bond surge"], 3), (["evolve bond surge"], 3), (["evolve", ""], 4)],
)
def test_the_gm_may_name_an_evolution_before_the_command(tmp_path, typed, stamina):
    duel = {"party": "Ember", "foes": "Mudpup"}
    table = gm(tmp_path, duel, "order ember first", "666", "trigger ember", *typed)
    ember = table.combatants()[0].details
    assert (table.actor, ember["stage"], ember["binder"]["stamina"]) == ("Ember", 2, stamina)


@pytest.mark.xdist_group("arcana-beast")
def test_evolving_in_play_leaves_the_command_open(capsys):
    table = at_the_first_members_turn("arcana-beast", ["trigger ember"])
    turn, before = table.turn, table.now
    assert played(table, "e", "u").now is before
    capsys.readouterr()
    ember = played(table, "e", "c2").combatants()[0].details
    assert (table.turn, ember["stage"], ember["binder"]["stamina"]) == (turn, 2, 3)
    assert "d8" in capsys.readouterr().out.split("\ne\n")[1].split("\nc2\n")[0]
    assert played(table, "u").now is before
    played(table, "e", "1")
    assert "Directs Ember.\nEmber evolves" in capsys.readouterr().out
