"""The benchmark tasks, and the solver that their duels rest on."""

import hashlib
import json
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from ruamel.yaml import YAML

import beastmind
from beastmind.agents.solver import Solution
from beastmind.analysis import benchmarks
from beastmind.analysis.regret import begun, regret
from beastmind.cli.commands.benchmark import benchmark
from beastmind.errors import InputError
from beastmind.rules.fights import Fights, new_tray
from beastmind.rules.ruleset import ruleset

ROOT = Path(__file__).parent.parent


@cache
def first_duel(system):
    rules, tray = ruleset(system), new_tray(0)
    duel = Fights.set_up(benchmarks.encounters_of(rules, "duels-v1")[0], 1, tray, layout=2)
    fights = begun(duel, 6000, tray)
    return fights, Solution(fights, benchmarks.MOST_POSITIONS)


def results_of(fights, party, foes):
    fights, tray = fights.copy(), new_tray(1)
    playing = fights
    while len(playing := playing[~playing.over]):
        playing.step(
            np.where(playing.column("side"), foes.choose(playing), party.choose(playing)), tray
        )
    return np.array([0, 1, -1, 0])[fights.column("winner")]


def test_perfect_play_gets_the_solvers_equity_on_real_dice(rules):
    fights, solution = first_duel(rules.name)
    exact = (solution.equities(fights).max(axis=1) * np.where(fights.column("side"), -1, 1)).mean()
    assert abs(exact) < 0.8
    assert results_of(fights, solution, solution).mean() == pytest.approx(exact, abs=0.045)
    careless = beastmind.load_agent("random", rules)
    assert results_of(fights[:1000], careless, solution).mean() < exact - 0.1


def test_regret_is_nothing_for_perfect_play_and_its_variance_is_as_stated(rules):
    fights, solution = first_duel(rules.name)
    assert regret(solution, fights[:200].copy(), solution, new_tray(0)) == (0, 0)
    careless = beastmind.load_agent("random", rules)
    trials = [regret(careless, fights[at::60].copy(), solution, new_tray(at)) for at in range(60)]
    means, variances = np.array(trials).T
    assert means.min() > 0.05
    assert means.std() == pytest.approx(variances.mean() ** 0.5, rel=0.3)


def test_a_task_that_is_named_does_not_change(rules):
    """If this fails, the rules, a sheet or a script has changed. Give the task a new version."""
    scores = beastmind.benchmark("aggressive", rules.name, [*benchmarks.MATCHES], fights=48).scores
    found = {score.task: round(score.value * score.fights) for score in scores}
    found["file"] = hashlib.sha256(
        (rules.content / "benchmark.yaml").read_text().encode()
    ).hexdigest()[:12]
    assert (
        found == json.loads((ROOT / "tests/playthroughs/benchmark.json").read_bytes())[rules.name]
    )


def test_greedy_is_even_with_itself_and_a_small_agent_skips_what_it_cannot_fit():
    def small(observations, masks):
        return masks.argmax(axis=1)

    small.rows = 8
    scores = beastmind.benchmark(small, tasks=[*benchmarks.MATCHES], fights=8).scores
    assert [score.task for score in scores if score.skipped] == ["table-v1", "unseen-sizes-v1"]
    (even,) = beastmind.benchmark("greedy", tasks=["Mirror v1"], fights=200).scores
    assert (even.value + even.standoffs / 2, even.interval[0] < 0.5) == (0.5, True)


def test_the_command_prints_a_table_and_writes_json(tmp_path, capsys):
    out = tmp_path / "scores.json"
    benchmark("random", "blood-aria", ["duels-v1", "mirror-v1"], 40, 0, False, out)
    written, said = json.loads(out.read_bytes()), capsys.readouterr().out
    assert (written["format"], written["agent"], written["system"]) == (1, "random", "blood-aria")
    duels, mirror = written["scores"]
    assert duels["interval"][0] < duels["value"] < duels["interval"][1]
    assert f"{duels['value']:.4f} regret" in said
    assert f"{mirror['value']:.1%} wins" in said
    with pytest.raises(InputError, match="new file"):
        benchmark("random", None, [], 40, 0, False, out)


def test_the_citation_is_of_this_version():
    assert YAML().load(ROOT / "CITATION.cff")["version"] == beastmind.__version__
