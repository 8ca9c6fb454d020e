import json
import re
from concurrent.futures import CancelledError
from math import log10, sqrt

import numpy as np
import pytest

from beastmind.agents.matches import GROUPS, Match, Pairing, play_matches, standard_suite, wilson
from beastmind.agents.roster import load_agent
from beastmind.agents.workers import Threads
from beastmind.analysis.ratings import ratings
from beastmind.cli.commands.evaluate import evaluate
from beastmind.rules.ruleset import ruleset
from beastmind.views.forecast_text import with_margin

ARCANA = ruleset("arcana-beast")
Z = 1.959964


def pairs(**counts):
    """As in `w2l0=5`: five pairs in which `a` won two fights and lost none."""
    table = np.zeros((3, 3), int)
    for name, count in counts.items():
        table[int(name[1]), int(name[3])] = count
    return table


def spread(wins, losses, standoffs=0):
    """Results shared evenly among the groups, so that they show no agreement."""
    return np.tile([wins, losses, standoffs], (GROUPS, 1))


def test_a_match_has_the_interval_that_the_variance_of_its_pairs_gives():
    assert Match.of(pairs(w2l0=30, w0l2=20)).interval == pytest.approx(wilson(0.6, 50))
    # A fifth of the pairs score 1 and the rest a half, so a pair's deviation is 0.2.
    low, high = Match.of(pairs(w2l0=2000, w1l1=8000)).interval
    assert (0.6 - low, high - 0.6) == pytest.approx([Z * 0.2 / sqrt(10_000)] * 2, rel=0.01)


def test_differences_between_sources_do_not_widen_an_interval():
    easy, hard = pairs(w2l0=4000, w1l1=1000), pairs(w0l2=4000, w1l1=1000)  # each deviates by 0.2
    low, high = Match.of(np.array([easy, hard])).interval
    assert (0.5 - low, high - 0.5) == pytest.approx([Z * 0.2 / sqrt(10_000)] * 2, rel=0.01)


def test_a_perfect_score_still_has_an_interval_and_a_standoff_is_no_win():
    assert Match.of(pairs(w2l0=50)).interval == (pytest.approx(50 / (50 + Z**2)), 1)
    match = Match.of(pairs(w1l0=10, w0l0=10))
    assert (match.a_wins, match.b_wins, match.standoffs) == (0.25, 0, 0.75)


def test_two_agents_are_rated_by_the_elo_formula_with_a_standoff_as_half():
    won, lost, drawn = np.eye(3, dtype=int)  # each group is one fight
    for four, variance in (([won] * 3 + [lost], 3 / 16), ([won, drawn] * 2, 1 / 16)):
        groups = np.tile(four, (1024, 1))
        (rating, (low, high)), anchor = ratings({(0, 1): groups}, 2, anchor=1)
        margin = Z * 400 * log10(np.e) * sqrt(variance / 4096) / (0.75 * 0.25)  # the delta method
        assert rating == pytest.approx(400 * log10(3), abs=0.5)
        assert (rating - low, high - rating) == pytest.approx((margin, margin), abs=0.1)
        assert anchor == (0, (0, 0))


def test_the_rating_of_one_who_never_lost_or_never_won_has_an_open_end():
    results = {(0, 1): spread(9, 0), (0, 2): spread(9, 0), (1, 2): spread(9, 0)}
    best, _, worst = ratings(results, 3, anchor=1)
    assert (best.interval[1], worst.interval[0]) == (None, None)
    assert worst.rating < worst.interval[1] < -500 < 500 < best.interval[0] < best.rating


def test_intervals_cover_the_truth_even_if_the_same_luck_decides_every_match():
    truth, random, covered = np.array([300, 100, 50, 0]), np.random.default_rng(0), 0
    for _ in range(300):
        luck, results = random.random(GROUPS), {}
        for a, b in zip(*np.triu_indices(4, 1), strict=True):
            won = luck < 1 / (1 + 10 ** ((truth[b] - truth[a]) / 400))
            results[a, b] = 2 * np.stack([won, ~won, 0 * won], axis=1)
        low, high = ratings(results, 4, anchor=3)[0].interval
        covered += low < truth[0] < high
    assert 0.91 < covered / 300 < 0.99


def test_the_intervals_of_real_matches_match_the_spread_over_seeds_and_shrink(rules):
    policies, suite = (
        [load_agent(name, rules) for name in ("tactical", "pack")],
        standard_suite(rules),
    )

    def figures(fights, seed):
        with Threads(1) as workers:
            (tally,) = play_matches(policies, [Pairing(0, 1, fights)], suite, seed, workers)
        elo = ratings({(0, 1): tally.groups}, 2, anchor=1)[0]
        return (elo.rating, *elo.interval), (tally.match.a_wins, *tally.match.interval)

    truth, truth_low, truth_high = np.transpose(figures(40_000, 1000))
    found, low, high = np.transpose([figures(400, seed) for seed in range(150)], (2, 0, 1))
    assert (((low <= truth) & (truth <= high)).mean(axis=0) > 0.9).all()
    widths = (high - low).mean(axis=0)
    assert widths == pytest.approx(2 * Z * found.std(axis=0), rel=0.15)
    assert truth_high - truth_low == pytest.approx(widths / 10, rel=0.15)


@pytest.mark.parametrize("fights", [600, 2400])
def test_a_margin_covers_the_truth_as_it_is_shown(fights):
    random = np.random.default_rng(0)
    for truth in np.linspace(0.02, 0.98, 44):
        covered = 0
        for share in random.binomial(fights, truth, 300) / fights:
            shown = with_margin(share, wilson(share, fights))
            middle, half = map(int, re.findall(r"\d+", shown))
            covered += abs(middle - 100 * truth) <= half
        assert covered / 300 > 0.89, truth


def result_of(capsys, *agents, files=(), sizes=(), fights=None, as_json=True):
    suite = None if files else "standard"
    evaluate(list(agents), None, suite, list(files), list(sizes), fights, 0, as_json, None)
    printed = capsys.readouterr().out
    return json.loads(printed) if as_json else printed


def test_eval_gives_each_match_by_team_size_a_cross_table_and_ratings(capsys):
    agents = "random", "Greedy", "tactical", "greedy"
    result = result_of(capsys, *agents, fights=400)
    assert len(result["matches"]) == 6
    for match in result["matches"]:
        parts = match["by_team_size"]
        assert [(part["team_size"], part["fights"]) for part in parts] == [
            (size, 100) for size in (1, 2, 3, 4)
        ]
        assert np.mean([part["a_wins"] for part in parts]) == pytest.approx(match["a_wins"])
    assert [one["agent"] for one in result["ratings"]] == ["Greedy", "tactical", "random"]
    assert (result["anchor"], result["ratings"][0]["rating"]) == ("Greedy", 0)
    assert result["cross_table"]["tactical"]["random"] == result["matches"][1]["b_wins"] > 0.9
    text = result_of(capsys, *agents, fights=400, as_json=False)
    assert all(words in text for words in ("4 a side", "rating", "v 3"))


def test_eval_splits_by_the_encounters_or_team_sizes_that_it_is_given(capsys):
    (match,) = result_of(capsys, "pack", "pack", files=["ford", "boss"], fights=7)["matches"]
    assert [(one["encounter"], one["fights"]) for one in match["by_encounter"]] == [
        ("ford", 4),
        ("boss", 4),
    ]
    (match,) = result_of(capsys, "pack", "pack", sizes=[12, 6], fights=2)["matches"]
    assert [one["team_size"] for one in match["by_team_size"]] == [6]


class Pondering:
    slow = True

    def __init__(self):
        self.choose = load_agent("greedy", ARCANA).choose


def test_neither_threads_nor_slowness_change_a_result_but_a_slow_agent_reports_each_pair():
    def play(agent, threads):
        policies, steps = [agent, load_agent("tactical", ARCANA)], []
        with Threads(threads) as workers:
            suite, pairings = standard_suite(ARCANA), [Pairing(0, 1, 40)]
            (tally,) = play_matches(policies, pairings, suite, 5, workers, steps.append)
        return tally.groups.tolist(), steps

    quick, slow = play(load_agent("greedy", ARCANA), 1), play(Pondering(), 3)
    assert (slow[0], slow[1], quick[1]) == (quick[0], [2] * 20, [6, 4] * 4)  # 5 pairs, in halves


def test_a_slow_agent_plays_fewer_fights_unless_more_are_asked_for(capsys, monkeypatch):
    def load(name, *rest):
        return Pondering() if name == "greedy" else load_agent(name, *rest)

    monkeypatch.setattr("beastmind.analysis.evaluation.load_agent", load)
    for fights, expected in {None: [100, 100, 2000], 120: [120] * 3}.items():
        matches = result_of(capsys, "greedy", "pack", "tactical", fights=fights)["matches"]
        assert [match["fights"] for match in matches] == expected


def test_stopping_the_workers_ends_a_batch_at_its_next_decision():
    greedy, asked = load_agent("greedy", ARCANA), []

    class Held:
        def choose(self, fights):
            asked.append(fights)
            workers.stop()
            return greedy.choose(fights)

    with Threads(1) as workers, pytest.raises(CancelledError):
        play_matches(
            [Held(), greedy], [Pairing(0, 1, 200)], standard_suite(ARCANA, [4]), 0, workers
        )
    assert len(asked) == 1
