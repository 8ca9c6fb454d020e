"""A key of the menu keeps its meaning, and a turn fits on one screen."""

import re
from collections import defaultdict

import numpy as np
import pytest

from beastmind.analysis.decisions import menu_items
from beastmind.cli.ui.dialogs import Dialogs
from beastmind.cli.ui.screen import Screen
from beastmind.rules.encounters import load_encounter
from beastmind.table.recorded_fight import RecordedFight
from tests.coaching import SETTINGS, played, typing
from tests.support import built_in, crowd, random_step
from tests.talking import talk


def test_over_random_fights_a_key_stands_for_one_action_and_every_action_has_a_key(rules):
    lots, compared = np.random.default_rng(0), 0
    for seed, source in enumerate([crowd(rules, "ABC", "XYZ"), *built_in(rules)] * 2):
        table, seen = RecordedFight.begin(load_encounter(source), seed, {}), defaultdict(set)
        for _ in range(60):
            if table.waiting == "over":
                break
            if table.side == "party":
                menu = table.narrator.menu(table.fights)
                for entry in menu.entries:
                    for inner in entry.submenu:
                        seen[f"{entry.key} {inner.key}"].add(inner.plan[-1])
                        compared += 1
                    # A lone digit goes by the main target, and 21 or 22 may be the way there.
                    if entry.plan and not re.fullmatch(r"\d+[12]|[1-7]|[ega]", entry.key):
                        seen[entry.key].add(entry.plan[-1])
                # A Command that is only implied may differ; a choice at this step must be there.
                offered = {action for item in menu_items(table) for action in item.line}
                allowed = set(np.flatnonzero(table.fights.legal()[0]).tolist())
                assert allowed <= offered, table.describe(sorted(allowed - offered))
            random_step(table, lots)
        shifting = {key for key, actions in seen.items() if len(actions) > 1}
        # These are the same deed under several actions: out of the huddle in whichever zone, and
        # blood spent on whatever it can buy now, and giving up.
        assert shifting <= {"9 1", "b", "y"}, source
    assert compared > 200


@pytest.mark.xdist_group("arcana-beast")
def test_the_same_keys_on_two_turns_running_never_make_two_different_moves(capsys):
    hill = {"zones": [{"name": "Hill", "features": ["high ground", "cover"]}]}
    fight = load_encounter(hill | {"party": "Ember", "foes": "Burrbit"})
    played(RecordedFight.begin(fight, 1, SETTINGS | {"level": "behavior"}), "9 2", "9 2")
    first, second = capsys.readouterr().out.split("\n9 2\n")[1:]
    assert "Ember takes the High Ground." in first
    assert second.startswith("  Ember has High Ground already.")


@pytest.fixture
def small_terminal(monkeypatch):
    monkeypatch.setattr(Screen, "width", 80)
    monkeypatch.setattr(Screen, "height", 24)


def screens(output):
    """The last 24 lines at each prompt of a fight."""
    lines = output.splitlines()
    prompts = [at for at, line in enumerate(lines) if line == "1"]
    return [lines[max(0, at - 23) : at + 1] for at in prompts]


@pytest.mark.usefixtures("small_terminal")
@pytest.mark.parametrize(("party", "foes"), [(2, 3), (4, 8), (6, 18)])
def test_a_crowded_turn_keeps_everyones_hp_and_the_foes_turn_on_screen(rules, party, foes, capsys):
    names = [f"Hero {n + 1}" for n in range(party)], [f"Bandit {n + 1}" for n in range(foes)]
    table = RecordedFight.begin(load_encounter(crowd(rules, *names)), 1, SETTINGS)
    played(table, *["1"] * 12)
    shown = screens(capsys.readouterr().out)
    assert len(shown) > 1
    for lines in shown:
        text = "\n".join(lines)
        assert max(map(len, lines)) <= 80
        for name in (*names[0], *names[1]):
            assert re.search(rf"{name} +([#.]+ +)?([\d.]+/\d|out|fled)", text), text
    assert foes < 18 or any("In short:" in line for lines in shown for line in lines)


@pytest.mark.usefixtures("small_terminal")
def test_look_lists_what_a_short_menu_left_out(rules, capsys):
    fight = crowd(rules, ["Ann"], [f"Bandit {n + 1}" for n in range(20)])
    table = RecordedFight.begin(load_encounter(fight), 1, SETTINGS)
    while table.side != "party":
        table.rule("other waits")
    played(table)  # a newcomer's tips come only once
    capsys.readouterr()
    played(table, "l")
    short, full = capsys.readouterr().out.split("\nl\n")
    assert "l lists all" in short and len(short.splitlines()) <= 24
    assert len(re.findall(r"(?m)^ *\d+  .*Bandit", full)) >= 20


@pytest.mark.parametrize(
    "spelling", ["{path}", "'{path}' ", '"{path}"', "{escaped} ", "& '{path}'", "{url}"]
)
def test_a_path_is_read_however_a_terminal_drops_it_in(tmp_path, spelling):
    path = tmp_path / "My Games (old)" / "our party.yaml"
    path.parent.mkdir()
    path.touch()
    escaped = re.sub(r"([ ()])", r"\\\1", str(path))
    typed = spelling.format(path=path, escaped=escaped, url=path.as_uri())
    assert Dialogs(typing(typed)).file() == str(path)


@pytest.mark.xdist_group("arcana-beast")
def test_a_party_file_with_a_space_and_an_apostrophe_can_be_dragged_in(tmp_path):
    (tmp_path / "Mira's party.yaml").write_text("[Moss]")
    for typed in (f"{tmp_path}/Mira\\'s\\ party.yaml ", f"'{tmp_path}/Mira'\\''s party.yaml'"):
        sitting = talk(["play", "--seed", 1], lambda _, typed=typed: ["my own", typed, "auto"])
        assert (sitting.complaints, sitting.table.combatants()[0].name) == ([], "Moss")
