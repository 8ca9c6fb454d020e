"""Seeded nonsense at every way in. Only a refusal may come out, and a refusal changes nothing.

BEASTMIND_FUZZ=20 tries twenty times as much, and NUMBA_BOUNDSCHECK=1 shows the most.
"""

import copy
import json
import random
import shutil
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from beastmind.analysis.planning import reachable_choices
from beastmind.errors import InputError, printable
from beastmind.formats.documents import Document
from beastmind.rules.core import START
from beastmind.rules.encounters import load_encounter
from beastmind.rules.fights import Fights, new_tray
from beastmind.rules.rulings.referee import encounter_schema
from beastmind.table.recorded_fight import RecordedFight
from beastmind.table.saved_games import FightSave
from beastmind.table.server import KEYS, Server
from beastmind.table.typed_turns import verbs_of
from beastmind.training.settings import Settings
from tests.support import FUZZ, built_in, random_step, state
from tests.talking import talk
from tests.test_refereeing import any_ruling

JUNK = [
    *[
        "-",
        "+",
        "_",
        ".",
        ",",
        "/",
        "?",
        "[",
        "]",
        "{}",
        "{0}",
        "%s",
        "\\",
        "'",
        "no",
        "0",
        "-0",
        "+1",
        "-1",
        "+9",
        "-9",
        "3,5",
        "1/0",
        "9/9",
        "1e9",
        "nan",
        "641",
        "6,6",
    ],
    *["9" * 30, "x" * 300, "\N{SUPERSCRIPT TWO}", "\N{ARABIC-INDIC DIGIT THREE}", "é", "İ", "狐"],
    *[
        "\0",
        "\x1b[2J",
        "\u202e",
        "\u0301",
        "\xa0",
        "[/red]",
        "a.onnx",
        "\0.onnx",
        "x" * 300 + ".onnx",
    ],
]
VALUES = [
    *JUNK,
    *[None, True, False, 0, 1, -1, 2, 5, 24, 30, 100, 127, 999, 9999, 2**31, 2**70, 0.1, 2.5],
    *[1e300, float("nan"), float("inf"), "", " ", "\ud800", [], {}, [[]], [None], {"": 1}, [1, 2]],
]
MARKS = [
    *(mark.encode() for mark in [*"\t\n\r :-#[]{},&*!|>'\"%@`?\\", "\x85", "\u2028", "\ufeff"]),
    *[
        b"\0",
        b"\xff",
        b"\n---\n",
        b"&a ",
        b"*a ",
        b"<<: ",
        b"!!set ",
        b"? ",
        b'"\\UFFFFFFFF"',
        b": ",
    ],
    *[b"%YAML 1.9\n---\n", b"0x", b"0o9", b"._", b"1e", b"2026-13-45", b"=", b"<<", b"~", b",5"],
]


def garbled(line, lots):
    words = line.split()
    for _ in range(lots.choice([0, 0, 1, 1, 2])):
        at = lots.randint(0, len(words))
        start = [words[at][: lots.randint(1, 3)]] if at < len(words) else []
        words[at : at + lots.randint(0, 1)] = lots.choice([[lots.choice(JUNK)], start, []])
    return lots.choice([str, str, str.upper])(" ".join(words))


def any_roll(table, lots):
    faces = [lots.randint(1, table.roll["sides"]) for _ in range(table.roll["dice"])]
    return lots.choice(["", " ".join(map(str, faces))])


def any_turn(table, lots):
    choice = lots.choice(reachable_choices(table))[1]
    grant = lots.choice(["", "", "+1", "+9", "-9", "boost", "hard"])
    return f"{lots.choice(verbs_of(choice))} {choice.target or ''} {grant}"


def at_the_gms_prompt(table, lots):
    if lots.random() < 0.35 or table.waiting == "over":
        return lots.choice([any_ruling(table, lots)] * 5 + ["undo"])
    if lots.random() < 0.25:
        return lots.choice(
            ["undo", "redo", "look", "players", "why", "go", "1", "2", "?", "?a", "level"]
        )
    return any_roll(table, lots) if table.roll else lots.choice(["", any_turn(table, lots)])


def at_the_players_prompt(table, lots):
    if table.roll and lots.random() < 0.8:
        return any_roll(table, lots)
    keys = [*"1111223456789abcdefgmrsulx", "", "1m", "c2", "c 1", "9 1", "?", "? a"]
    return lots.choice(["u", "n"] if table.waiting == "over" else keys)


@pytest.mark.parametrize(
    ("command", "any_line"), [("gm", at_the_gms_prompt), ("play", at_the_players_prompt)]
)
def test_any_line_at_a_prompt(rules, command, any_line, tmp_path, capsys):
    outcomes, paths = Counter(), built_in(rules)

    def lines(sitting):
        for _ in range(50):
            table, line = sitting.table, garbled(any_line(sitting.table, lots), lots)
            before, saved = table.now, table.save.path.stat().st_size
            sitting.complaints.clear()
            yield line
            if sitting.complaints:
                assert (table.now, table.save.path.stat().st_size) == (before, saved), line
            outcomes["refused" if sitting.complaints else "taken"] += 1
        # As if it were killed at this prompt.
        left = FightSave(Path(shutil.copy(sitting.table.save.path, tmp_path)))
        assert RecordedFight.resume(left).history == sitting.table.history
        left.close()
        if seed % 2:
            raise KeyboardInterrupt

    for seed in range(2 * FUZZ):
        lots, dice = random.Random(seed), ["--dice", "own" if seed % 2 else "auto"]
        fresh = ["--fresh"] * (command == "gm" and seed % 4 > 0)
        options = ["--level", "behavior", "--seed", seed, *dice, *fresh]
        talk([command, paths[seed // 2 % len(paths)], *options], lines)
        assert all(line == printable(line) for line in capsys.readouterr().out.split("\n"))
    assert min(outcomes["refused"], outcomes["taken"]) > 10


def places_in(data):
    """Every container in it, with each of its keys."""
    for key in list(data) if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from places_in(data[key])


def mutated(data, lots, keys):
    data = copy.deepcopy(data)
    for _ in range(lots.choice([1, 1, 2, 3])):
        if not (places := list(places_in(data))):
            break
        (holder, key), (other, its_key) = lots.choice(places), lots.choice(places)
        value = copy.deepcopy(lots.choice([lots.choice(VALUES), other[its_key]]))
        how = lots.randrange(4)
        if how == 0:
            del holder[key]
        elif how == 1 and isinstance(holder, dict):
            holder[lots.choice(keys)] = value
        elif how == 2 and type(holder[key]) is int:
            holder[key] = lots.choice([0, 1, 4, 6, 10, 20, 30, 100, 999])  # often just allowed
        else:
            holder[key] = value
    return data


def any_request(table, path, lots):
    if table is None or table.waiting == "over" or lots.random() < 0.02:
        return {
            "op": "start",
            "encounter": str(path),
            "seed": 1,
            "dice": lots.choice(["auto", "manual"]),
        }
    if table.roll:
        faces = [lots.randint(1, table.roll["sides"]) for _ in range(table.roll["dice"])]
        usual = {"op": "roll", "faces": faces}
    else:
        usual = {"op": "act", "choice": lots.choice(table.choices()).id}
    ruling = {"op": "command", "text": garbled(any_ruling(table, lots), lots)}
    others = [{"op": "undo"}, {"op": "redo"}, {"op": "state", "view": "players"}]
    return lots.choice([*[usual] * 6, *[ruling] * 3, {"op": "suggest", "agent": "greedy"}, *others])


def test_any_request_to_serve(rules):
    lots, server, outcomes = random.Random(0), Server(), Counter()
    keys = ["op", *(key for own in KEYS.values() for key in own)]
    paths = built_in(rules)
    for _ in range(200 * FUZZ):
        session = server.session
        table = session and session.fight
        request = any_request(table, lots.choice(paths), lots)
        line = json.dumps(mutated(request, lots, keys) if lots.random() < 0.3 else request).encode()
        if lots.random() < 0.05:
            at = lots.randrange(len(line))
            line = line[:at] + lots.choice(MARKS) + line[at + 1 :]
        before = table and (table.now, len(table.history), len(table._history.undone))
        reply = server.reply(line)
        json.dumps(reply, allow_nan=False)
        outcomes[reply["ok"]] += 1
        if reply["ok"]:
            server.session.fight.rules.check_ranges(
                server.session.fight.now.fights(server.session.fight.rules)
            )
        else:
            assert (reply.keys(), server.session) == ({"ok", "error"}, session), line
            assert reply["error"] == printable(reply["error"])
            assert before == (table and (table.now, len(table.history), len(table._history.undone)))
    assert min(outcomes[True], outcomes[False]) > 40


def refused_or_played(source, dice):
    try:
        encounter = load_encounter(source)
    except InputError:
        return "refused"
    fights = Fights.set_up(encounter, 1, tray := new_tray(0))
    fights.rules.check_ranges(fights)
    fights.step(START, tray)
    fights.rules.check_ranges(fights)
    table = RecordedFight.begin(encounter, 0, {"players_view": True})
    for _ in range(3):
        if table.waiting != "over":
            random_step(table, dice)
    json.dumps([state(table), encounter.names.to_stored()], allow_nan=False)
    return "played"


def test_any_values_in_an_encounter(rules):
    lots, dice, outcomes = random.Random(1), np.random.default_rng(1), Counter()
    paths, schema = (
        [*built_in(rules), rules.content / "template.yaml"],
        encounter_schema(rules.name),
    )
    samples = [json.loads(json.dumps(Document.read(path).data)) for path in paths]
    keys = sorted(
        {key for part in [schema, *schema["$defs"].values()] for key in part.get("properties", ())}
    )
    for _ in range(120 * FUZZ):
        data = mutated(lots.choice(samples), lots, keys)
        print(ascii(data))  # for a failure's report
        outcomes[refused_or_played(data, dice)] += 1
    assert min(outcomes["refused"], outcomes["played"]) > 10


def with_slips(content, lots):
    for _ in range(lots.choice([1, 1, 2, 4])):
        at = lots.choice([0, *[lots.randrange(len(content))] * 20])
        content = content[:at] + lots.choice(MARKS) + content[at + lots.choice([0, 0, 1, 8]) :]
    return content


def test_any_slips_in_an_encounter_file(rules, tmp_path):
    lots, dice, outcomes = random.Random(2), np.random.default_rng(2), Counter()
    sample, path = (rules.content / "template.yaml").read_bytes(), tmp_path / "fight.yaml"
    for _ in range(30 * FUZZ):
        path.write_bytes(with_slips(sample, lots))
        outcomes[refused_or_played(path, dice)] += 1
    assert outcomes["refused"] > outcomes["played"] > 0


def test_any_slips_in_training_settings(tmp_path):
    lots, path, refused = random.Random(3), tmp_path / "settings.yaml", 0
    sample = b"# A run\nsteps: 1000\nopponents: [greedy, self]\nentropy: 0.5\ndevice: cpu\n"
    for _ in range(200 * FUZZ):
        path.write_bytes(with_slips(sample, lots))
        try:
            Document.read(path).validate(Settings)
        except InputError as error:
            assert str(error).startswith((f"{path} line ", f"{path}: there is nothing"))
            refused += 1
    assert 0 < refused < 200 * FUZZ
