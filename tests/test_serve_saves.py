"""`serve`'s saves, and its turns in one line."""

import errno
import json
import subprocess

import pytest

from beastmind.formats import saves
from beastmind.table.gm_setup import begin_gm
from beastmind.table.server import Server
from tests.support import COMMAND
from tests.talking import talk
from tests.test_serve import Client, choice

STATS = {"stage": 1, "brawn": 3, "endurance": 3, "agility": 2, "spirit": 2, "technique": 2}
ASH, WOLF = STATS | {"name": "Ash", "binder": "Mira"}, STATS | {"name": "Wolf"}
DUEL = {"name": "Duel", "party": [ASH], "foes": [WOLF]}


@pytest.fixture
def ask(monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _: None)
    return Client()


def quiet(reply):
    return {key: value for key, value in reply.items() if key not in ("events", "save")}


def at_ashs_turn(ask, encounter=DUEL, **options):
    ask("start", encounter=encounter, dice="manual", **options)
    ask("roll", faces=[4, 4])
    return ask("roll", faces=[1, 1])


def files_in(folder):
    return sorted(f"{path.parent.name}/{path.name[:5]}" for path in folder.rglob("*.json*"))


def test_a_turn_in_one_line_is_one_step_for_undo(ask):
    before = ask("start", encounter=DUEL | {"surprised": "foes"}, seed=1)
    before = ask("command", text="order ash first")
    if before["actor"] == "Wolf":
        before = ask("turn", text="pass")
    after = ask("turn", text="d a w +1")
    assert "Attack 5d6 4+ (3 base, +1 Direct, +1 GM)" in "".join(after["events"])
    assert after["actor"] == "Wolf"
    assert quiet(ask("undo")) == quiet(before)
    assert ask("redo") == after


def test_a_turn_may_bring_its_dice_and_a_wrong_roll_changes_nothing(ask):
    before = at_ashs_turn(ask)
    for rolls in ([[4, 4, 4, 1], [1]], [[4, 4, 4, 1], [1, 1], [1]]):
        assert not ask("turn", text="d a w", rolls=rolls)["ok"]
        assert quiet(ask("state")) == quiet(before)
    after = ask("turn", text="d a w", rolls=[[4, 4, 4, 1], [4, 1]])
    assert (after["combatants"][1]["hp"], after["actor"]) == (14 - (4 + 2), "Wolf")
    assert quiet(ask("undo")) == quiet(before)


def test_the_rest_of_a_turn_outlasts_its_dice_undo_and_a_new_server(ask):
    at_ashs_turn(ask)
    assert ask("turn", text="strategize attack wolf ranged")["roll"]["purpose"] == "strategize"
    assert ask("roll", faces=[1, 1])["roll"]["purpose"] == "attack"
    ask("undo")
    ask("close")
    again = Client()
    assert again("resume")["roll"]["purpose"] == "strategize"
    again("roll", faces=[1, 1])
    again("roll", faces=[1, 1])
    assert again("roll", faces=[1, 1])["actor"] == "Wolf"  # the free move is skipped, as in gm


def test_a_turn_that_stops_short_leaves_the_rest_to_act(ask):
    at_ashs_turn(ask)
    reply = ask("turn", text="direct")
    reply = ask("act", choice=choice(reply, kind="defend")["id"])
    assert (reply["actor"], choice(reply, kind="move")["target"]) == ("Ash", "Wolf")


def test_a_question_in_a_turn_is_answered_with_yes_or_no(ask):
    at_ashs_turn(ask)
    ask("turn", text="other waits")
    assert ask("turn", text="attack mira ranged")["actor"] == "Ash"
    reply = ask("turn", text="y", rolls=[[1, 1], [1, 1]])
    assert "Intercepts" in reply["events"][0]


@pytest.mark.parametrize("text", ["", "hp ash 1", "attack nobody", "x" * 2000, "other"])
def test_a_refused_turn_changes_nothing(ask, text):
    before = at_ashs_turn(ask)
    assert not ask("turn", text=text)["ok"]
    assert quiet(ask("state")) == quiet(before)


def test_a_turn_can_be_typed_in_every_game(ask, rules):
    encounter = min((rules.content / "encounters").glob("*.yaml"))
    before = ask("start", encounter=str(encounter), seed=1)
    wanted = next(one for one in before["choices"] if one["kind"] != "skip")
    reply = ask("turn", text=f"{wanted['kind']} {wanted['target'] or ''}")
    assert reply["events"]
    assert quiet(ask("undo")) == quiet(before)


def test_a_killed_server_loses_nothing():
    def asking(server, op, **fields):
        print(json.dumps({"op": op} | fields), file=server.stdin, flush=True)
        return json.loads(server.stdout.readline())

    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*COMMAND, "serve"], **pipes) as server:
        states = [asking(server, "start", encounter=DUEL, seed=1)]
        states.append(asking(server, "turn", text="defend"))
        assert (
            "open in another"
            in Client()("resume", save=Client()("saves")["saves"][0]["save"])["error"]
        )
        server.kill()
    ask = Client()
    resumed = ask("resume")
    assert quiet(resumed) == quiet(states[1])
    assert resumed["events"] == states[0]["events"] + states[1]["events"]
    assert quiet(ask("undo")) == quiet(states[0])


def test_a_fight_moves_from_serve_to_gm_and_back(ask, home):
    name = at_ashs_turn(ask, save=True)["save"]
    talk(["gm", ask("close")["path"], "--plain"], lambda _: ["hp wolf 3", "quit"])
    assert ask("resume", save=name)["combatants"][1]["hp"] == 3
    path = ask("close")["path"]
    assert not talk(["gm", path, "--plain"], lambda _: ["hp wolf 0", ""]).complaints
    assert files_in(home) == ["finished/serve"]  # it began with no stored party, so stores none


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "duel.yaml").write_text(json.dumps(DUEL))
    return str(path)


def test_a_fight_of_gm_stores_its_party_from_serve_and_only_carry_starts_from_it(ask, file, home):
    begin_gm(file, dice="auto").close()
    ask("resume", dice="auto")
    for ruling in ("hp ash 2", "end", "rest short"):
        ask("command", text=ruling)
    assert ask("start", encounter=file)["combatants"][0]["hp"] == 14
    carried = ask("start", encounter=file, carry=True)
    assert carried["combatants"][0]["hp"] == 2 + (1 + 3)
    assert carried["events"][0].startswith('Carried over from "Duel"')
    assert "in a file" in ask("start", encounter=DUEL, carry=True)["error"]


def test_a_bare_gm_offers_its_own_fight_before_a_later_one_of_serve(ask, file, capsys):
    begin_gm(file).close()
    ask("start", encounter=DUEL | {"name": "The bot's"})
    ask("close")
    talk(["gm", "--plain"], lambda _: ["o", "y", "quit"])
    shown = capsys.readouterr().out
    assert shown.index('Resume "Duel"') < shown.index('Resume "The bot\'s"')


def test_the_same_requests_get_the_same_replies_whether_or_not_they_are_saved(ask, home):
    unsaved = Client()
    unsaved.server = Server(save=False)
    replies = [
        unsaved("start", encounter=DUEL, seed=1),
        ask("start", encounter=DUEL, seed=1, save=False),
    ]
    assert not home.exists()
    assert replies == [ask("start", encounter=DUEL, seed=1)] * 2
    assert not ask("start", encounter=DUEL, seed=-1)["ok"]
    assert files_in(home) == ["saves/serve"]


def test_a_data_folder_that_cannot_be_written_stops_only_a_client_that_needs_a_save(ask, home):
    home.write_text("not a folder")
    assert "not being saved" in ask("start", encounter=DUEL)["warning"]
    assert ask("turn", text="defend")["ok"]
    assert "cannot be saved" in ask("start", encounter=DUEL, save=True)["error"]


def test_a_full_disk_leaves_the_fight_playable_and_the_earlier_steps_saved(ask, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = ask("start", encounter=DUEL, seed=1)
    with monkeypatch.context() as patch:
        patch.setattr(saves, "write_to_disk", full)
        assert "No space left" in ask("turn", text="defend")["warning"]
    ask("turn", text="defend")
    ask("close")
    assert quiet(ask("resume")) == quiet(before)


def test_a_request_opens_no_save_outside_the_data_folder_and_runs_no_code(ask, tmp_path, home):
    ask("start", encounter=DUEL)
    outside = (home / "saves" / f"{ask('close')['save']}.jsonl").rename(tmp_path / "gm-1.jsonl")
    for name in (str(outside), "../../gm-1", "../../gm-1.jsonl"):
        assert "no save" in ask("resume", save=name)["error"]
    assert not ask("start", encounter=DUEL, save=str(tmp_path / "mine.jsonl"))["ok"]
    (code := tmp_path / "agent.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    ask("start", encounter=DUEL)
    assert not ask("suggest", agent=f"{code}:Agent")["ok"]
    assert not ask("command", text=f"level {code}:Agent")["ok"]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["agent.py", "gm-1.jsonl", "home"]


def test_prose_triggers_wait_for_the_client(ask):
    ask("start", encounter=DUEL)
    assert ask.server.session.fight.record.refereed


def test_the_players_view_never_names_a_hidden_foe(ask):
    at_ashs_turn(ask)
    ask("turn", text="direct")
    assert ask("command", text="hide wolf")["combatants"][1]["hidden"]
    views = [ask("state", view="players")]
    ask("turn", text="defend")
    views.append(ask("state", view="players"))
    assert (bool(views[0]["choices"]), views[1]["actor"]) == (True, None)
    assert "Wolf" not in json.dumps([quiet(view) for view in views])
