"""Hints, and the review's luck and skill. Nothing here leans on what a network prefers."""

import json
import re
from dataclasses import replace

import numpy as np
import pytest

from beastmind.agents.playouts import Results
from beastmind.agents.roster import LEVELS, load_agent
from beastmind.analysis.decisions import decisions_of
from beastmind.analysis.review import dice_totals, review_of
from beastmind.cli.ui.terminal import Terminal
from beastmind.rules.core import START, Side
from beastmind.rules.dice import DIE
from beastmind.rules.encounters import load_encounter
from beastmind.rules.fights import Fights, new_tray
from beastmind.rules.text.menus import estimate
from beastmind.table.gm_session import GMSession
from beastmind.table.recorded_fight import RecordedFight
from beastmind.table.saved_games import FightSave
from beastmind.table.served_fight import ServedFight
from beastmind.table.server import Server
from beastmind.table.solo_session import PlayOptions, SoloSession
from beastmind.table.streaks import note_result
from beastmind.views.review_text import summary
from tests.coaching import SUDDEN_DEATH, finished, played, quick_table, sudden_death, typing
from tests.support import from_history
from tests.talking import talk

pytestmark = pytest.mark.all_playouts


def hinted(table, capsys):
    """The rows that `h` shows, as (chance, keys), and its verdict."""
    played(table)
    capsys.readouterr()
    played(table, "h")
    shown = capsys.readouterr().out.split("\nh\n")[1]
    rows = re.findall(r"wins (\S+) \+/-\d+  +(\S+(?: \S+)*)  ", shown)
    return [(chance, keys.split(", ")) for chance, keys in rows], shown.splitlines()[-2]


def test_a_hint_changes_nothing_and_sees_no_dice(rules, capsys):
    table = played(quick_table(rules))
    history, shown = list(table.history), hinted(table, capsys)
    assert shown[0]
    assert table.history == history
    other_dice = from_history(table, [replace(table.now, stream=7)])
    assert hinted(other_dice, capsys) == shown


@pytest.mark.parametrize("keys_taken", [1, None], ids=["asking at every menu", "whole turns"])
def test_following_every_hint_yields_no_mistakes(rules, capsys, keys_taken):
    table = quick_table(rules, seed=2)
    for _ in range(8):
        if played(table).waiting != "over":
            played(table, *hinted(table, capsys)[0][0][1][:keys_taken])
            assert "not a choice" not in capsys.readouterr().out
    review = review_of(table)
    assert review.choices > 1
    assert review.mistakes == []


def test_a_hint_takes_the_winning_blow_and_promises_no_certainty(capsys):
    harmless = SUDDEN_DEATH["foes"] | {"stage": 0, "brawn": 1}
    rows, _ = hinted(sudden_death(), capsys)
    assert rows[0][1][0] in ("1", "1m")
    strong = SUDDEN_DEATH["party"] | {"current_hp": 14, "brawn": 12}
    rows, _ = hinted(sudden_death(party=strong, foes=harmless), capsys)
    assert rows
    assert "100%" not in [chance for chance, _ in rows]


@pytest.mark.parametrize(("chance", "shown"), [(1, ">99%"), (0.996, ">99%"), (0, "<1%")])
def test_an_estimate_is_never_certain(chance, shown):
    assert estimate(chance, 0.0001) == f"{shown} +/-1"


def test_between_twins_it_is_too_close_to_call_and_neither_is_a_mistake(capsys):
    twins = SUDDEN_DEATH["foes"] | {"count": 2, "brawn": 2}
    assert "Too close to call" in hinted(sudden_death(foes=twins), capsys)[1]
    for key in ("1", "21"):
        assert review_of(played(sudden_death(foes=twins), key)).mistakes == []


@pytest.mark.parametrize(("playouts", "mistakes"), [(50, 0), (500, 1)])
def test_a_gap_within_its_noise_gets_no_label(monkeypatch, playouts, mistakes):
    """What was chosen is 12 points behind, with standard errors of 4.6 and 1.5."""
    table = played(sudden_death(), "p")
    (chosen,) = (decision.item.line for decision in decisions_of(table))

    def play_out(starts, *_, **__):
        shares = (0.38 if start.line == chosen else 0.5 for start in starts)
        wins = ((np.arange(playouts) < round(share * playouts)) * 1.0 for share in shares)
        return [Results(one, one) for one in wins]

    monkeypatch.setattr("beastmind.analysis.review.play_out", play_out)
    assert len(review_of(table).mistakes) == mistakes


def test_grades_ignore_how_the_dice_fell():
    """Passing hands the foe the first blow, which decides the fight about nine times in ten."""
    lucky, unlucky = (
        review_of(finished(played(sudden_death(), "p"), *f)) for f in [(6, 1), (1, 6)]
    )
    assert lucky.mistakes == unlucky.mistakes
    ((_, when, who, chose, better, best, left),) = lucky.mistakes
    assert (when, who, chose) == ("round 1", "Ours", "Pass")
    assert "Melee on Theirs" in better
    assert best.value - left.value > 0.5
    assert lucky.attribution.luck.value > 0.5 > 0 > unlucky.attribution.luck.value


def test_bad_luck_is_not_blamed_on_the_player():
    table = finished(sudden_death(), ours=1, theirs=6)
    review = review_of(table)
    assert (table.winner, review.mistakes, review.attribution.points[-1].chance) == (
        "foes",
        [],
        (0, 0),
    )
    # Ours: Initiative 2, attack 6, Dodge 2 and Endurance 3 dice. Theirs: 1, Dodge 1 and attack 6.
    assert summary(review)[3:] == [
        "Your dice ran 4.5 successes under average (2 against 6.5).",
        "Their dice ran 3.0 successes over average (7 against 4.0).",
        "No clear mistakes in your 1 choice.",
    ]
    assert review.attribution.luck.value < -0.7


def test_what_the_ai_played_is_not_graded(rules):
    review = review_of(played(quick_table(rules), "auto"))
    assert (review.choices, review.attribution.points[-1].final) == (0, True)
    # `expert` and `greedy` played, which is just what the chances assume.
    assert review.attribution.causes == {"party": (0, 0), "foes": (0, 0)}


def test_the_averages_are_those_of_the_dice(rules):
    """Over many fights each side's rolls come to their stated average."""
    gaps = {}
    for seed in range(25):
        table = played(quick_table(rules, seed, ally="greedy"), auto=True)
        for tally in dice_totals(table):
            gaps.setdefault(tally[:2], []).append(tally.got - tally.average)
    assert {side for side, _ in gaps} == {"party", "foes"}
    for gap in gaps.values():
        assert abs(np.mean(gap)) < 3.5 * np.std(gap) / len(gap) ** 0.5


@pytest.mark.parametrize("level", LEVELS)
def test_faces_are_uniform_for_both_sides_at_every_level(level):
    encounter = load_encounter(
        {"party": {"based_on": "Thornback"}, "foes": {"based_on": "Wyrmling"}}
    )
    agent, tray, counts = load_agent(level, encounter.rules), new_tray(1), np.zeros((2, 7))
    fights, tray.logging = Fights.set_up(encounter, 20, tray), True
    fights.step(START, tray)
    while len(fights := fights[~fights.over]) and counts.sum() < 1200:
        tray.event_count = 0
        fights.step(agent.choose(fights), tray)
        events = tray.events[: tray.event_count]
        np.add.at(counts, tuple(events[key][events["kind"] == DIE] for key in ("who", "value")), 1)
    for faces in counts[list(Side), 1:]:
        assert faces.sum() > 300
        assert ((faces - faces.mean()) ** 2 / faces.mean()).sum() < 25.7  # chi-squared, 1 in 10,000


def test_a_retry_is_a_new_save_and_the_win_stays_on_record(home):
    won = finished(played(sudden_death(FightSave.create("play")), "p"), ours=6, theirs=1)
    won.recover()
    won.save.close(finished=True)
    before, mistake = won.save.path.read_bytes(), won.history[next(decisions_of(won)).at]
    talk(["play", won.save.path], lambda _: ["r"])
    assert won.save.path.read_bytes() == before
    (path,) = home.glob("saves/*.jsonl")
    retried = RecordedFight.resume(FightSave(path))
    assert (retried.now.record, retried.now.stream == mistake.stream) == (mistake.record, False)
    assert review_of(finished(retried, ours=6, theirs=1)).mistakes == []


def fought(won, level="regular"):
    return finished(sudden_death(FightSave.create("play"), level), *((6, 1) if won else (1, 6)))


@pytest.mark.parametrize(
    ("level", "results", "suggested"),
    [
        ("regular", "WWW", [None, None, "veteran"]),
        ("regular", "LLWLLL", [None] * 5 + ["novice"]),
        ("novice", "LLL", [None] * 3),
        ("greedy", "WWW", [None] * 3),
    ],
)
def test_a_run_of_results_suggests_another_level(level, results, suggested):
    suggestions = [note_result(fought(result == "W", level)) for result in results]
    assert [one and one.level for one in suggestions] == suggested


def test_only_a_first_try_of_the_players_own_counts_towards_a_run():
    note_result(fought(won=True))
    note_result(table := fought(won=True))
    assert note_result(table) is None
    retried = fought(won=False)
    retried = retried.retried(next(decisions_of(retried)).at, 1, FightSave.create("play"))
    assert note_result(finished(retried, 6, 1)) is None
    handed_over = finished(played(sudden_death(FightSave.create("play"), "regular"), "x"), 6, 1)
    assert note_result(handed_over) is None
    options, terminal = PlayOptions({}, {}, 0), Terminal(typing("s", ""))
    terminal.run(session := SoloSession.resume(fought(won=True), options, terminal.show))
    assert (session.over, options.settings["level"]) == (True, "veteran")


def test_an_old_fight_that_is_opened_or_played_again_does_not_count_again(home):
    first, second = fought(won=True), fought(won=True)
    for table in (first, second):
        table.save.close()
        talk(["play", table.save.path], lambda _: ())
    before = (home / "streaks.json").read_bytes()
    for lines in ([], ["u", "1"]):  # the last line was the foe's Dodge
        talk(["play", home / "finished" / first.save.path.name], lambda _, lines=lines: lines)
        assert (home / "streaks.json").read_bytes() == before
    assert json.loads(before)["runs"]["arcana-beast"]["length"] == 2


def test_master_gives_the_gm_and_serve_its_chances(rules, capsys):
    table = quick_table(rules, level="master")
    while table.side != "foes":
        table.act(table.suggest(load_agent("greedy", rules)).id)
    terminal = Terminal(typing("why"))
    with pytest.raises(EOFError):
        terminal.run(GMSession(table, terminal.show))
    listed = re.findall(r"^ +\d .*", shown := capsys.readouterr().out, re.MULTILINE)
    assert listed
    assert "Chances are from playouts" in shown
    assert all(re.search(r"wins [<>]?\d+% \+/-\d+", line) for line in listed)

    server = Server()
    server.session = ServedFight(table)
    master, expert = (
        server.reply(json.dumps({"op": "suggest", "agent": agent}).encode())
        for agent in ("master", "expert")
    )
    best = master["chances"][0]
    assert best["choice"] == master["choice"]
    assert 0 < best["wins"] < 1 and best["error"] > 0
    assert re.fullmatch(r"[A-Z].+\.", master["why"])
    assert master["assumes"] == "Chances are from playouts in which expert plays both sides."
    assert "chances" not in expert


def test_a_damaged_record_of_results_is_set_aside(home):
    home.mkdir()
    (home / "streaks.json").write_text("{")
    assert [note_result(fought(won=False)) for _ in range(3)][-1].level == "novice"
    assert (home / "streaks.unreadable").read_text() == "{"
