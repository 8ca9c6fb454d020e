"""A winning chance that is shown is what happens when the fight is really played."""

import re

import numpy as np
import pytest

from beastmind.agents import playouts
from beastmind.agents.playouts import Start, mean_of, play_out
from beastmind.agents.roster import load_agent
from beastmind.analysis.attribution import attribute
from beastmind.analysis.hints import hint
from beastmind.analysis.playout_policy import PlayoutPolicy
from beastmind.analysis.review import review_of
from beastmind.games.arcana_beast.actions import Plain, aimed
from beastmind.rules.core import Side, Winner
from beastmind.rules.encounters import load_encounter
from beastmind.rules.fights import new_tray
from beastmind.table.recorded_fight import RecordedFight
from beastmind.views.review_text import summary
from tests.coaching import finished, quick_table, sudden_death
from tests.test_search import duel

pytestmark = pytest.mark.all_playouts
ARCANA = pytest.mark.xdist_group("arcana-beast")
# Where the network's own value is far off.
HARD = {"arcana-beast": "tough", "arkanthia": "wolves", "blood-aria": "foundry"}


def really_wins(table, line, foes, count=1000):
    """By plain steps with one tray, which shares no code with the playouts."""
    everyone, tray = table.fights[np.zeros(count, int)].copy(), new_tray(99)
    everyone.records["capped"], everyone.records["policy_seed"] = True, np.arange(count)
    for action in line:
        everyone[everyone.legal(everything=True)[:, action] == 1].step(action, tray)
    agents = [load_agent(name, table.rules) for name in ("expert", foes)]
    while not everyone.over.all():
        for side, agent in enumerate(agents):
            if len(fights := everyone[~everyone.over & (everyone.column("side") == side)]):
                fights.step(agent.choose(fights), tray)
    return np.mean(everyone.column("winner") == Winner.PARTY)


@pytest.mark.parametrize("level", ["expert", "novice"])
def test_a_hint_and_a_review_give_the_chance_against_the_foes_that_are_there(rules, level):
    table = RecordedFight.begin(load_encounter(HARD[rules.name]), 1, {"level": level})
    start, noise = attribute(table, 0.1, lambda _: None).points[0].chance, 0.03
    assert abs(start.value - really_wins(table, (), level)) < start.margin + noise < 0.1
    errors, margins = [], []
    for seed in range(1, 4):  # one hint in twenty is rightly outside its margin, so take a mean
        table = RecordedFight.begin(load_encounter(HARD[rules.name]), seed, {"level": level})
        while table.side != "party":
            table.act(table.suggest(load_agent(level, rules)).id)
        turn, best = hint(table)[0]
        errors.append(best.wins - really_wins(table, turn.line, level, 500))
        margins.append(2 * best.error)
    assert abs(np.mean(errors)) < (np.mean(margins) + noise) * 0.75 < 0.075


@ARCANA
def test_the_margin_covers_a_chance_that_is_known_exactly(monkeypatch):
    """One die against one hits a quarter of the time, so whoever attacks first wins 4 in 7."""
    monkeypatch.setattr(playouts, "MAX_PLAYOUTS", 150)
    monkeypatch.setattr(playouts, "CHECKED_BY", np.inf)  # the truth here has no noise
    fights, _ = duel(8)
    start = Start(fights[fights.column("side") == Side.PARTY][0])

    class Attacks:
        def choose(self, fights):
            attack = aimed(0, 0) + fights.rules.layout.aimed_verbs * (1 - fights.column("actor"))
            return np.where(fights.legal()[np.arange(len(fights)), attack], attack, Plain.SKIP)

    runs = [play_out([start], Attacks(), Side.PARTY, 1, salt=salt)[0].chance for salt in range(80)]
    errors, margins = np.array(runs).T - [[4 / 7], [0]]
    assert abs(errors.mean()) < 3 * errors.std() / 80**0.5
    assert np.mean(abs(errors) <= margins) >= 0.89
    assert margins.mean() < 2.6 * errors.std()
    assert errors.std() < 0.6 * (4 / 7 * 3 / 7 / 150) ** 0.5, (
        "the control variate cuts the variance"
    )


def test_like_starts_meet_the_same_dice_and_the_count_is_kept_to(rules):
    table, shares = quick_table(rules), []
    starts = [Start(table.fights)] * 2
    one, other = play_out(starts, PlayoutPolicy(table), Side.PARTY, 0.05, shares.append)
    assert one.wins.tolist() == other.wins.tolist()
    assert 0 < mean_of(one.wins - other.wins).margin < one.chance.margin + 0.01
    assert sum(shares) == pytest.approx(1, abs=0.01) and min(shares) >= 0
    assert len(one.wins) < len(play_out(starts, PlayoutPolicy(table), Side.PARTY, 0.5)[0].wins)


def test_playouts_do_not_know_which_chance_choice_a_foe_will_really_make(rules):
    table, first = quick_table(rules), []

    class Watched:
        def choose(self, fights):
            first.append(actions := load_agent("random", rules).choose(fights))
            return actions

    play_out([Start(table.fights)], Watched(), Side.PARTY, 0.001)
    assert len(set(first[0])) > 1


@ARCANA
def test_a_stand_off_is_a_win_for_neither_side_however_late_the_fight():
    class Waits:
        def choose(self, fights):
            return np.where(fights.legal()[:, Plain.PASS], Plain.PASS, Plain.SKIP)

    fights, _ = duel()
    fights.records["capped"], fights.records["round_number"] = False, 45
    for side in Side:
        assert play_out([Start(fights)], Waits(), side, 0.01)[0].wins.max() == 0
    greedy = load_agent("greedy", fights.rules)
    wins = [play_out([Start(fights)], greedy, side, 1)[0].chance.value for side in Side]
    assert sum(wins) == pytest.approx(1, abs=0.02)


@pytest.mark.parametrize(
    ("settings", "assumed"),
    [
        ({"level": "master"}, "both sides"),
        ({"level": "/gone/model.onnx"}, "both sides"),
        ({"level": "regular"}, "the party and regular the foes"),
        ({"level": "pack", "ally": "novice"}, "you, novice your allies, and pack the foes"),
    ],
)
def test_the_assumed_play_is_the_one_that_is_named(rules, settings, assumed):
    table = RecordedFight.begin(load_encounter(HARD[rules.name]), 2, settings)
    play = PlayoutPolicy(table)
    assert str(play) == f"Chances are from playouts in which expert plays {assumed}."
    while table.waiting == "choice" and len(table.history) < 40:
        own = settings.get("ally") if table.record.actor else None
        name = settings["level"] if table.side == "foes" else own
        agent = load_agent(name if name and name in assumed else "expert", rules)
        assert table.suggest(play) == table.suggest(agent)
        table.act(table.suggest(play).id)


def figures(review):
    began, parts = summary(review)[:2]
    start, end = map(int, re.findall(r"(\d+)%", began.replace(">99", "100").replace("<1", "0")))
    return (
        start,
        [int(one) for one in re.findall(r"(?:luck|choices|rulings) ([+-]?\d+)", parts)],
        end,
    )


def test_the_start_luck_and_both_sides_choices_add_up_to_the_result(rules):
    table = RecordedFight.begin(load_encounter(HARD[rules.name]), 1, {"level": "expert"})
    agents = {"party": "novice", "foes": "random"}
    while table.waiting != "over":
        table.act(table.suggest(load_agent(agents[table.side], rules)).id, by_agent=True)
    start, parts, end = figures(review := review_of(table))
    assert (len(parts), end) == (3, 100 * (table.winner == "party"))
    assert start + sum(parts) == end
    assert parts[0] == pytest.approx(100 * review.attribution.luck.value, abs=2)
    assert parts[2] > 0, "foes that play at random give chances away"


@ARCANA
def test_each_part_of_a_review_is_what_a_duel_worked_by_hand_gives():
    """Whoever attacks first wins about 9 in 10. Each side passes once, and then the party hits."""
    table = sudden_death(level="expert")
    for _ in range(2):
        for action in (Plain.PASS, Plain.SKIP):
            table.act(action)
    start, (luck, ours, theirs), end = figures(review_of(finished(table, ours=6, theirs=1)))
    assert (start, end) == (pytest.approx(90, abs=8), 100)
    assert (ours, theirs) == (pytest.approx(-80, abs=12), pytest.approx(80, abs=12))
    assert luck == pytest.approx(100 - start, abs=4)


@ARCANA
def test_a_ruling_is_neither_luck_nor_a_choice():
    table = sudden_death()
    table.rule("end foes")
    start, parts, end = figures(review_of(table))
    assert (parts[1:3], end) == ([0, 0], 0)
    assert (parts[0], parts[3]) == (pytest.approx(0, abs=3), pytest.approx(-start, abs=3))
