"""`beastmind play`, through the real command."""

import json
import os
import re
import signal
import subprocess
import sys

import pexpect
import pytest

from tests.support import COMMAND, run

KEEP_ATTACKING = "1\n" * 12


def rolls(output):
    return [line for line in output.splitlines() if "]" in line and " = " in line]


def spawn(*args, columns=80):
    return pexpect.spawn(
        COMMAND[0], [*COMMAND[1:], *args], encoding="utf-8", timeout=200, dimensions=(40, columns)
    )


def test_a_whole_fight_on_a_terminal(rules):
    game = spawn("play", "--system", rules.name, "--seed", "1")
    game.expect("Partner > ")
    for _ in range(200):
        game.sendline("1")
        if game.expect([r"\n> $", "next fight.*> $"]):
            break
    game.sendline("q")
    game.expect(pexpect.EOF)
    game.close()
    assert game.exitstatus == 0
    assert "Resume" not in run("play").stdout


def test_resuming_in_a_new_process_gives_the_same_fight(home):
    whole = run(
        "play", "ford", "--seed", 2, typed=KEEP_ATTACKING[:10], BEASTMIND_HOME=str(home / "other")
    )
    first = run("play", "ford", "--seed", 2, typed="1\n1\nq\n")
    second = run("play", typed="\n1\n1\n1\n")
    assert first.stdout.endswith("resumes it.\n")
    assert 'Resume "Ambush at the ford"' in second.stdout
    assert rolls(first.stdout) + rolls(second.stdout.split("> 1\n", 1)[1]) == rolls(whole.stdout)


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGINT])
def test_a_killed_fight_resumes_where_it_was(ending):
    game = spawn("play", "ford", "--seed", "2", "--plain")
    game.expect(r"\n> $")
    game.sendline("1")
    game.expect(r"\n> $")
    standing = re.findall(r"\w+ +[#.]{10} +\d+/\d+", game.before)
    game.kill(ending)
    game.expect(pexpect.EOF)
    assert "Traceback" not in game.before
    assert standing
    assert (
        re.findall(r"\w+ +[#.]{10} +\d+/\d+", run("play", "--plain", typed="y\n").stdout)
        == standing
    )


def test_a_save_is_versioned_named_fields_and_survives_a_torn_last_line(home):
    run("play", "ford", "--seed", 2, typed="1\n")
    (path,) = home.glob("saves/*.jsonl")
    header, first, *_ = map(json.loads, path.read_text().splitlines())
    assert header["format"] == 2
    assert (first["fight"]["beasts.0.forms.1.brawn"], first["fight"]["beasts.3.behavior"]) == (
        3,
        "pack",
    )
    expected = run("play", typed="\n").stdout
    with path.open("a") as file:
        file.write('{"said": ["cut sh')
    assert run("play", typed="\n").stdout == expected
    assert run("play", path, typed="1\n").returncode == 0
    assert all(map(json.loads, path.read_text().splitlines()))


def test_a_save_from_a_newer_version_is_refused_and_left_alone(home):
    run("play", "ford", "--seed", 2)
    (path,) = home.glob("saves/*.jsonl")
    newer = path.read_text().replace('"format": 2', '"format": 3')
    path.write_text(newer)
    result = run("play", path)
    assert (result.returncode, "newer" in result.stderr, path.read_text()) == (2, True, newer)


def test_undo_takes_back_a_line_and_repeating_it_gives_the_same_dice():
    once, again = run("play", "ford", "--seed", 2, typed="1\nu\n1\n").stdout.split("> 1\n")[1:]
    assert rolls(once) == rolls(again) != []
    assert "Undone" in once


def test_help_mistakes_and_submenus_cost_nothing():
    typed = "?\n? disoriented\n? alpha\n? disorientd\n99\n\nc\n\n9 99\n1\n"
    detour, direct = (
        run("play", "ford", "--seed", 2, typed=text).stdout for text in (typed, "1\n")
    )
    assert rolls(detour) == rolls(direct)
    for answer in (
        "Setback on your attacks",
        "Maul: rank 2",
        'Did you mean "disoriented"',
        "not a choice",
    ):
        assert answer in detour


def test_own_dice_are_asked_for_the_party_only():
    result = run("play", "ford", "--dice", "own", "--seed", 2, typed="7 4 1\n641\n1/0\n\n")
    assert "A d6 has no 7" in result.stdout
    assert "Ember, Initiative 3d6 4+: [6 4 1] = 2." in result.stdout
    assert "Alpha, Initiative 2d8 4+: [" in result.stdout


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_a_whole_fight_through_a_narrow_old_pipe(encoding):
    result = run(
        "play", "ford", "--seed", 2, typed="1\n" * 80, PYTHONIOENCODING=encoding, COLUMNS="60"
    )
    assert (result.returncode, result.stderr) == (0, "")
    assert re.search("The party wins|The foes win", result.stdout)
    assert "\x1b" not in result.stdout


def test_names_stay_text(tmp_path):
    name = "[red]Bad\x1b[2J:smile:"
    encounter = {"party": {"based_on": "Ember", "name": name}, "foes": {"based_on": "Mudpup"}}
    (tmp_path / "odd.json").write_text(json.dumps(encounter))
    result = run("play", tmp_path / "odd.json", typed="1\n")
    assert "[red]Bad?[2J:smile:" in result.stdout
    assert "\x1b" not in result.stdout


def test_a_party_file_is_given_foes_and_an_ally_plays_the_rest(tmp_path):
    (tmp_path / "us.yaml").write_text("- based_on: Rill\n- based_on: Cairn\n")
    output = run(
        "play", tmp_path / "us.yaml", "--ally", "expert", "--seed", 1, typed="1\n" * 3
    ).stdout
    assert "\n> Rill" in output
    assert "\n> Cairn" not in output
    assert "Cairn, Attack" in output


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ("play frod", 'Did you mean "ford"?'),
        ("play missing/fight.yaml", "cannot read"),
        ("play ford --level expret", 'Did you mean "expert"?'),
        ("play ford --level missing.onnx", "cannot read the model"),
        ("play --system chess", 'no system "chess"'),
        ("play --seed -1", "--seed"),
        ("eval greedy", "two agents"),
        ("train --steps 5 --minutes 1", "not both"),
        ("gm", "name an encounter"),
        ("new out.yaml --tier boss", "--tier needs --party"),
    ],
)
def test_bad_input_exits_2_with_one_line_and_saves_nothing(home, args, message):
    result = run(*args.split())
    assert (result.returncode, len(result.stderr.splitlines())) == (2, 1)
    assert message in result.stderr
    assert not list(home.glob("saves/*.jsonl"))


def test_playing_one_game_loads_neither_torch_nor_another_game(rules):
    program = f"""
import sys
from beastmind.cli.app import app
app(["play", "--system", "{rules.name}"], standalone_mode=False)
ours = [name.split(".") for name in sys.modules if name.startswith("beastmind.")]
print(sorted({{name[2] for name in ours if name[1] == "games" and len(name) > 2}}))
print("torch" in sys.modules)
"""
    output = subprocess.check_output(
        [sys.executable, "-c", program], input="1\n1\n", text=True, env=os.environ
    )
    assert output.splitlines()[-2:] == [str([rules.name.replace("-", "_")]), "False"]
