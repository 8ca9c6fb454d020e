"""The Python API, and the one Session behind it, the terminal and `serve`."""

import pytest

import beastmind
from beastmind.errors import InputError
from beastmind.table.events import EventKind
from beastmind.table.gm_setup import begin_gm
from beastmind.table.menu_reader import read_answer, read_menu
from tests.coaching import played
from tests.support import built_in
from tests.talking import talk
from tests.test_serve import Client

arcana_beast = pytest.mark.xdist_group("arcana-beast")


def played_out(fight, agent="greedy"):
    while not fight.over:
        fight.act(fight.suggest(agent))
    return fight


@arcana_beast
def test_a_fight_is_played_in_four_lines_and_writes_nothing(home, capsys):
    fight = beastmind.start("ford", seed=1)
    opening = fight.log()
    while not fight.over:
        print(*fight.act(fight.suggest("expert")), sep="\n")
    assert fight.winner in ("party", "foes")
    assert opening + list(filter(None, capsys.readouterr().out.splitlines())) == fight.log()
    assert (fight.choices(), home.exists()) == ([], False)


def test_the_same_seed_and_answers_give_the_same_fight_at_every_front_end(rules):
    path = str(built_in(rules)[0])
    log = played_out(beastmind.start(path, seed=3)).log()
    assert played_out(beastmind.start(path, seed=3, opponent="greedy")).log() == log
    assert played_out(beastmind.start(path, seed=4)).log() != log

    ask = Client()
    reply = ask("start", encounter=path, seed=3)
    served = reply["events"]
    while reply["waiting"] != "over":
        reply = ask("act", choice=ask("suggest", agent="greedy")["choice"])
        served += reply["events"]
    assert served == [line.strip() for line in log]

    options = [path, "--seed", 3, "--level", "greedy"]
    solo = talk(["play", *options, "--ally", "greedy"], lambda _: ["auto"]).table
    unspoken = [line for line in solo.log() if not line.endswith('"')]
    assert unspoken[: len(log)] == log  # and then the party recovers
    lines = ["auto party ask", *["go", ""] * 100]
    gm = talk(["gm", *options, "--dice", "auto"], lambda _: lines).table
    assert [line for line in gm.log() if not line.startswith("Autopilot")][: len(log)] == log


def test_an_opponent_plays_the_foes_and_undo_takes_its_replies_back_too(rules):
    fight, logs = beastmind.start(built_in(rules)[0], seed=3, opponent="greedy"), []
    while not fight.over:
        assert fight.side == "party"
        logs.append(fight.log())
        fight.act(fight.suggest("greedy").id)
    whole = fight.log()
    for earlier in reversed(logs):
        assert str(*fight.undo()).startswith("Undone")
        assert fight.log() == earlier
    with pytest.raises(InputError, match="nothing to undo"):
        fight.undo()
    for _ in logs:
        fight.redo()
    assert (fight.over, fight.log()) == (True, whole)


@arcana_beast
def test_manual_dice_are_asked_for_and_a_ruling_can_interrupt_them():
    fight = beastmind.start("ford", dice="manual")
    assert (fight.waiting, fight.roll["who"], fight.choices()) == ("roll", "Ember", [])
    assert "[6 6 6]" in str(*fight.hand_in([6, 6, 6]))
    fight.rule("hp ember 5")
    while fight.roll:
        fight.answer("1" * fight.roll["dice"])
    assert (fight.waiting, fight.actor, fight.combatants()[0].hp) == ("choice", "Ember", 5)


@arcana_beast
@pytest.mark.parametrize(
    ("dice", "misuse", "cause"),
    [
        ("auto", lambda fight: fight.act("attack"), r"one of choices\(\), or its id"),
        ("auto", lambda fight: fight.act(True), "or its id"),
        ("auto", lambda fight: fight.act(9999), "not one of the choices"),
        ("auto", lambda fight: fight.hand_in([1]), "waiting for a choice"),
        ("auto", lambda fight: fight.suggest("exprt"), 'Did you mean "expert"'),
        ("auto", lambda fight: fight.suggest(3), "3 is not an agent"),
        ("auto", lambda fight: fight.rule("hp nobody 3"), "nobody"),
        ("auto", lambda fight: fight.rule(None), "a ruling is text"),
        ("auto", lambda fight: fight.redo(), "nothing to redo"),
        ("manual", lambda fight: fight.act(0), "waiting for a roll"),
        ("manual", lambda fight: fight.hand_in([1, 2, 7]), "has no 7"),
        ("manual", lambda fight: fight.hand_in([1, 2, 2.5]), "has no 2.5"),
        ("manual", lambda fight: fight.hand_in(6), "takes 3 faces, not 1"),
        ("auto", lambda _: beastmind.start(None), "a path, a name or a dict"),
        ("auto", lambda _: beastmind.start("ford", dice="loaded"), "kind of dice"),
        ("auto", lambda _: beastmind.start("ford", seed="1"), "whole number"),
        ("auto", lambda _: beastmind.start("ford", opponent=3), "is not an agent"),
        ("auto", lambda _: beastmind.start("ford", save="fight.txt"), "ends in .jsonl"),
        ("auto", lambda _: beastmind.start("ford", save=True), "ends in .jsonl"),
    ],
)
def test_wrong_use_gets_its_cause_and_changes_nothing(dice, misuse, cause):
    fight = beastmind.start("ford", seed=1, dice=dice)
    before = fight.log()
    with pytest.raises(InputError, match=cause):
        misuse(fight)
    assert fight.log() == before


@arcana_beast
def test_a_saved_fight_goes_on_in_the_terminal_and_is_never_overwritten(tmp_path, capsys):
    fight = beastmind.start("ford", seed=1, opponent="greedy", save=tmp_path / "ford.jsonl")
    fight.rule("hp ember 5")
    fight.close()
    with pytest.raises(InputError, match="must be a new file"):
        beastmind.start("ford", save=tmp_path / "ford.jsonl")
    assert talk(["play", tmp_path / "ford.jsonl", "--plain"], lambda _: []).complaints == []
    assert " 5/" in capsys.readouterr().out


@arcana_beast
def test_a_bad_opponent_leaves_no_save_behind(tmp_path):
    with pytest.raises(InputError, match="agent"):
        beastmind.start("ford", opponent=3, save=tmp_path / "ford.jsonl")
    assert list(tmp_path.iterdir()) == []


@arcana_beast
def test_a_gms_fight_runs_to_a_stored_party_with_no_terminal(home, capsys):
    session = begin_gm("ford", "greedy", "auto", 1)
    assert session.advance()[0].kind == EventKind.INTRO
    assert [event.kind for event in session.answer("hp nobody 3")] == [EventKind.REFUSAL]
    session.answer("end")
    assert (session.waiting, session.prompt.text[:10]) == ("ruling", "Catch your")
    assert str(session.answer("")[-1]) == "Party saved for its next fight."
    session.close()
    assert (session.over, len(list(home.glob("parties/*.json")))) == (True, 1)
    assert capsys.readouterr().out == ""


def test_a_menu_is_read_by_key_or_by_the_start_of_a_name():
    keys, names = {"1": "ember", "": "moss"}, {"Ember": "ember", "Emu": "emu"}
    read = [read_menu(typed, keys, names) for typed in ("1", "", "emb", "EMU")]
    assert read == ["ember", "moss", "ember", "emu"]
    with pytest.raises(InputError, match='no choice "em"'):
        read_menu("em", keys, names)
    answers = {"n": "no", "d": "drop"}
    assert [read_answer(typed, answers) for typed in ("", "D", "dr")] == ["n", "d", "d"]


@arcana_beast
@pytest.mark.parametrize(
    ("lines", "turn_stays_open"),
    [(["9", "11"], False), (["9m", "11"], True), (["9", "11m"], True), (["9 11m"], True)],
)
def test_m_offers_the_free_move_on_either_line_of_a_submenu(lines, turn_stays_open):
    party = {"based_on": "Ember", "agility": 30}
    encounter = {"party": party, "foes": "Mudpup"}
    fight = beastmind.start(encounter, seed=1).fight
    turn = fight.turn
    played(fight, *lines)
    assert "Ember closes on Mudpup." in fight.log()
    assert (fight.turn == turn) == turn_stays_open
