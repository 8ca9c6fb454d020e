import json

import pytest

from beastmind.table.server import MAX_REQUEST_BYTES, Server
from tests.support import run


class Client:
    def __init__(self):
        self.server = Server()

    def __call__(self, op, **fields):
        return json.loads(json.dumps(self.server.reply(json.dumps({"op": op} | fields).encode())))


@pytest.fixture
def ask():
    return Client()


def choice(reply, **wanted):
    return next(one for one in reply["choices"] if wanted.items() <= one.items())


def test_manual_dice_play_an_attack_worked_out_by_hand(ask):
    reply, asked = ask("start", encounter="ford", dice="manual"), []
    while reply["waiting"] == "roll":
        asked.append(reply["roll"]["who"])
        reply = ask("roll", faces=[6 if len(asked) == 1 else 1] * reply["roll"]["dice"])
    assert asked == ["Ember", "Moss", "Zip", "Alpha", "Fang 1", "Fang 2", "Needler"]
    assert (reply["actor"], reply["side"], reply["round"], reply["gauge"]) == (
        "Ember",
        "party",
        1,
        0,
    )
    assert reply["events"][-1] == "Round 1 begins."

    reply = ask("act", choice=choice(reply, kind="direct")["id"])
    attack = choice(reply, kind="attack", range="melee", target="Fang 1")
    assert attack["text"] == "Close in and attack Fang 1"
    assert attack["odds"]["hit"] == pytest.approx(99 / 128)
    reply = ask("act", choice=attack["id"])
    assert (
        reply["roll"].items()
        >= {"who": "Ember", "purpose": "attack", "dice": 5, "sides": 6, "target": 4}.items()
    )
    assert ask("roll", faces=[6, 5, 4, 2, 1])["roll"]["purpose"] == "dodge"
    reply = ask("roll", faces=[5, 1])
    assert (reply["combatants"][4]["hp"], reply["gauge"]) == (11 - (4 + 2), 1)
    assert ask("undo")["roll"]["purpose"] == "dodge"


def test_suggestions_play_a_whole_fight_and_change_nothing(ask):
    reply = ask("start", encounter="ford", seed=1)
    while reply["waiting"] != "over":
        suggestion = ask("suggest", agent="expert")
        assert choice(reply, id=suggestion["choice"]) and suggestion["why"].endswith(".")
        assert ask("state") == reply | {"events": []}
        reply = ask("act", choice=suggestion["choice"])
    assert (reply["winner"] in ("party", "foes"), reply["choices"]) == (True, [])


def test_undo_takes_back_exactly_one_request(ask):
    states = [ask("start", encounter="ford", seed=1)]
    states.append(ask("command", text="hp ember 5"))
    states.append(ask("act", choice=states[-1]["choices"][-1]["id"]))
    assert not ask("act", choice=9999)["ok"]
    assert states[1]["combatants"][0]["hp"] == 5
    for earlier in reversed(states[:-1]):
        assert ask("undo") == earlier | {"events": []}
    assert not ask("undo")["ok"]
    assert ask("redo") == states[1]


@pytest.mark.parametrize(
    "line",
    [
        b"not json",
        b"[]",
        b"{}",
        b"\xff\xfe\x00",
        b"[" * 100_000,
        b'{"op": "dance"}',
        b'{"op": null}',
        b'{"op": "act"}',
        b'{"op": "act", "choice": true}',
        b'{"op": "act", "choice": "1"}',
        b'{"op": "act", "choice": -1}',
        b'{"op": "act", "choice": -2}',
        b'{"op": "act", "choise": 1}',
        b'{"op": "act", "choice": 99999999999999999999999}',
        b'{"op": "roll", "faces": [1]}',
        b'{"op": "suggest", "agent": "nobody"}',
        b'{"op": "command", "text": "hp fang 3"}',
        b'{"op": "command", "text": ""}',
        b'{"op": "start"}',
        b'{"op": "start", "encounter": {}}',
        b'{"op": "start", "encounter": "a\\u0000/b"}',
        b'{"op": "start", "encounter": "ford", "seed": -1}',
        b'{"op": "start", "encounter": "ford", "dice": "loaded"}',
        b'{"op": "state", "view": 3}',
    ],
    ids=range(24),
)
def test_a_refused_request_changes_nothing(ask, line):
    before = ask("start", encounter="ford", seed=1) | {"events": []}
    reply = ask.server.reply(line)
    assert (reply.keys(), reply["ok"]) == ({"ok", "error"}, False)
    assert ask("state") == before


def test_a_deeply_nested_option_is_refused_like_any_other(ask):
    nested = json.loads("[" * 300 + "]" * 300)
    assert "no kind of dice" in ask("start", encounter="ford", dice=nested)["error"]


@pytest.mark.parametrize("faces", [[1, 2], [1, 2, 7], [0, 1, 2], [1, 2, 3.0], [1, 2, True], "123"])
def test_wrong_faces_are_refused(ask, faces):
    ask("start", encounter="ford", dice="manual")
    assert not ask("roll", faces=faces)["ok"]
    assert ask("state")["roll"]["who"] == "Ember"


def test_the_process_answers_each_line_and_outlives_bad_ones():
    lines = [
        '{"op": "state"}',
        "x" * (2 * MAX_REQUEST_BYTES),
        "",
        '{"op": "start", "encounter": "ford"}',
    ]
    result = run("serve", typed="\r\n".join(lines))
    assert [json.loads(line)["ok"] for line in result.stdout.splitlines()] == [False, False, True]
    assert (result.returncode, result.stderr) == (0, "")
