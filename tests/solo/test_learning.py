"""The lesson, the game's words, reasons and puzzles."""

import re

import pexpect
import pytest

from beastmind.agents.playouts import Start, mean_of, play_out
from beastmind.analysis.decisions import menu_items
from beastmind.analysis.playout_policy import PlayoutPolicy
from beastmind.analysis.review import review_of
from beastmind.rules.core import Side
from beastmind.rules.live.commands import actions_by_name
from beastmind.rules.ruleset import ruleset
from beastmind.solo.content import solo_content
from beastmind.solo.matchups import quick_or_lesson
from beastmind.solo.record import Record
from beastmind.table.puzzles import note_mistakes
from tests.solo.support import Sitting
from tests.support import run
from tests.test_play import spawn

ARCANA = ruleset("arcana-beast")
arcana = pytest.mark.xdist_group("arcana-beast")


def test_the_first_fight_is_a_lesson_that_pressing_1_wins_and_that_can_be_skipped(rules):
    partner = next(iter(rules.partners()))
    sitting = Sitting(rules, quick_or_lesson(rules, partner))
    assert quick_or_lesson(rules, partner)["kind"] == "quick"
    while sitting.session.waiting == "choice":
        sitting.type("1")
    steps = solo_content(rules)["lesson"]["steps"]
    assert re.findall("Lesson: (.*)", sitting.said)[:2] == steps[:2]
    assert sitting.fight.winner == "party"
    skipping = Sitting(rules, {"kind": "lesson"})
    assert "Lesson" not in skipping.type("skip")
    assert skipping.session.terms["kind"] == "quick"


@arcana
def test_each_word_is_explained_once_where_it_first_appears():
    first, second = (Sitting(ARCANA, {"kind": "named", "foes": ["Mudpup"]}).said for _ in range(2))
    for tip in ("one Command before", "A pool such as", "The Gauge rises", "Stamina is your"):
        assert (first.count(tip), second.count(tip)) == (1, 0)
    assert "leaves a Harm" not in first


def test_a_hint_and_a_foe_each_say_why(rules):
    shown = run(
        "play", "--system", rules.name, "--level", "novice", "--seed", 3, typed="1\nh\n1\nwhy\n"
    )
    partner, (hinted, asked) = next(iter(rules.partners())), shown.stdout.split("> why\n")
    assert re.search(rf'^  {partner}: "[A-Z].+\."\n.*\n  Chances are', hinted, re.M)
    assert re.match(rf'(?!{partner}).+: "[A-Z].+\."\n', asked)


def solution(sitting):
    trial, actions = sitting.fight.fork(), []
    for name in sitting.session.terms["solution"]:
        if (action := actions_by_name(trial.rules, trial.fights).get(name)) is not None:
            actions.append(action)
            trial.act(action)
    return tuple(actions)


@pytest.mark.all_playouts
def test_a_generated_puzzle_has_one_best_turn_and_is_marked_by_the_choice(rules):
    sitting = Sitting(rules, {"kind": "puzzle"}, seed=4)
    fight, best = sitting.fight, solution(sitting)
    others = [
        item for item in menu_items(fight) if item.key.isdigit() and item.line[-1] not in best
    ]
    starts = [Start(fight.fights, line) for line in (best, *(item.line for item in others))]
    first, *rest = play_out(starts, PlayoutPolicy(fight), Side.PARTY, 1.0, salt=1234)
    gaps = [mean_of(first.wins - one.wins) for one in rest]
    assert min(gap.value + gap.margin for gap in gaps) >= 0.1
    assert "yours alone" in sitting.type("h") + sitting.type("x")

    sitting.session.take_option(others[gaps.index(max(gaps))].line)
    while sitting.session.waiting == "choice":
        sitting.type("1")
    assert "Not this time" in sitting.said
    sitting.type("a")
    sitting.session.take_option(best)
    while sitting.session.waiting == "choice":
        sitting.play_well()
    assert "Solved" in sitting.said
    assert [*Record.load(rules.name).puzzles.values()] == [False]


@arcana
@pytest.mark.all_playouts
def test_a_costly_mistake_comes_back_as_a_puzzle_once():
    sitting = Sitting(ARCANA, {"kind": "quick"}, seed=2)
    while sitting.session.waiting == "choice":
        sitting.type("p" if "p" in [one.key for one in sitting.fight.menu().entries] else "1")
    fight = sitting.fight
    note_mistakes(fight, fight.save.path.stem, review_of(fight))
    sitting.session.close()
    first, *_ = Record.load(ARCANA.name).mistakes
    puzzle = Sitting(ARCANA, {"kind": "puzzle"})
    assert "You were here before" in puzzle.said
    assert puzzle.fight.combatants() == fight.as_at(first.at).combatants()
    assert puzzle.fight.now.stream != fight.history[first.at].stream
    assert Record.load(ARCANA.name).mistakes[0].done


@arcana
def test_the_bare_command_is_a_home_menu_on_a_terminal_and_help_elsewhere():
    assert (run().returncode, "Usage" in run().stderr) == (2, True)
    home = spawn()
    for expected, typed in [
        ("My record", "oracle is it raining"),
        ("The oracle rolls", "today"),
        (r"\n> $", "q"),
        ("Enter: continue", "my record"),
        ("Enter goes back", ""),
        ("Enter: continue", "foe"),
        ("Enter goes back", "Hag, tuogh"),
        ("Partner > ", "zip"),
        ('Did you mean "tough"', "Hag, tough"),
        ("Hag is made up for you", "q"),
        ("Enter: continue", "q"),
    ]:
        home.expect(expected)
        home.sendline(typed)
    home.expect(pexpect.EOF)
    home.close()
    assert home.exitstatus == 0
