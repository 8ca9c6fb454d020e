"""Two Actions a turn, and items that are aimed at someone, as a GM and a solo player take them."""

import json
from contextlib import closing

import pytest

from beastmind.table.displays import PlanPrompt
from beastmind.table.gm_setup import begin_gm
from tests.talking import talk

pytestmark = pytest.mark.xdist_group("arcana-beast")
STURDY = {"based_on": "Mudpup", "hp": 200}
FLASK = {"name": "Fire Flask", "effect": "4 damage"}


@pytest.fixture
def path(tmp_path):
    ann = STURDY | {"name": "Ann", "binder": {"name": "Wren", "items": [FLASK]}}
    foes = [STURDY | {"name": "Ettin", "actions": 2}, STURDY | {"name": "Imp"}]
    fight = {"party": [ann, STURDY | {"name": "Bo"}], "foes": foes}
    fight["zones"] = [{"name": "Yard", "features": ["cover", "high ground"]}]
    (tmp_path / "fight.json").write_text(json.dumps(fight))
    return tmp_path / "fight.json"


@pytest.fixture
def turn_of(path):
    with closing(begin_gm(str(path), "greedy", "auto", 1)) as session:

        def wait_for(name):
            session.advance()
            while session.actor != name:
                session.answer("other waits")
            return session

        yield wait_for


def said(session, line, start):
    return [text for text in map(str, session.answer(line)) if text.startswith(start)]


@pytest.mark.parametrize(
    ("line", "attacks"),
    [
        ("attack ann, attack ann", ["Ann", "Ann"]),
        ("melee ann attack bo", ["Ann", "Bo from range"]),
        ("a ann, ranged bo", ["Ann", "Bo from range"]),
        ("attack ann, ranged", ["Ann from range"]),
    ],
)
def test_a_line_takes_both_actions(turn_of, line, attacks):
    told = said(turn_of("Ettin"), line, "Ettin attacks")
    assert told == [f"Ettin attacks {whom}." for whom in attacks]


def test_a_second_action_that_cannot_be_taken_gets_its_own_reason(turn_of):
    (refusal,) = turn_of("Ettin").answer("a ann, melee bo")
    assert "Bo" in refusal.text and "one target" not in refusal.text


def test_the_gm_is_shown_a_plan_for_each_action(turn_of):
    session = turn_of("Ettin")
    assert len(said(session, "", "Ettin attacks")) == 1
    assert session.actor == "Ettin" and isinstance(session.prompt, PlanPrompt)
    assert len(said(session, "", "Ettin attacks")) == 1
    assert session.actor != "Ettin"


def test_an_item_and_an_attack_in_one_line_have_their_own_targets(turn_of):
    session = turn_of("Ann")
    assert said(session, "flask on imp, attack ettin", "Ann attacks Ettin")
    assert session.combatants()[-1].hp == 196


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("take cover", "Ann takes Cover."),
        ("direct, take the high ground", "Ann takes the High Ground."),
        ("close in and attack imp", "Ann closes on Imp."),
    ],
)
def test_a_choice_may_be_typed_as_it_is_listed(turn_of, line, told):
    assert said(turn_of("Ann"), line, told)


def test_a_solo_player_aims_an_item(path, capsys):
    options = ["--level", "greedy", "--ally", "greedy", "--seed", 1]
    sitting = talk(["play", path, *options], lambda _: ["c i21", "8"])
    assert sitting.complaints == []
    assert "Wren uses Fire Flask on Imp." in capsys.readouterr().out
