"""The public names at the top of the package."""

import json
import subprocess
import sys
from dataclasses import asdict

import pytest

import beastmind
from beastmind.cli.commands.balance import balance
from beastmind.cli.commands.evaluate import evaluate
from beastmind.rules.ruleset import ruleset

pytestmark = pytest.mark.xdist_group("arcana-beast")


class FirstLegal:
    def choose(self, fights):
        return fights.legal().argmax(axis=1)


def test_importing_it_loads_no_game_and_no_heavy_library():
    program = "import sys, beastmind; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", program], text=True).split())
    assert not loaded & {"numba", "pydantic", "onnxruntime", "torch", "rich"}
    assert not [name for name in loaded if name.startswith("beastmind.games.")]


def test_every_public_name_loads_and_no_other_does():
    assert all(callable(getattr(beastmind, name)) for name in beastmind.__all__)
    assert set(beastmind.__all__) <= set(dir(beastmind))
    with pytest.raises(AttributeError, match="forcast"):
        _ = beastmind.forcast


def test_a_forecast_has_the_figures_of_balance(capsys):
    balance("ford", "greedy", "pack", 200, 3, True, None, False, None)
    forecast = beastmind.forecast("ford", party="greedy", foes="pack", fights=200, seed=3)
    assert json.loads(json.dumps(asdict(forecast))) == json.loads(capsys.readouterr().out)
    assert forecast.party_wins + forecast.foe_wins + forecast.standoffs == pytest.approx(1)


def test_an_evaluation_has_the_figures_of_eval(capsys):
    evaluate(["greedy", "pack"], None, None, [], [2], 200, 3, True, None)
    printed = json.loads(capsys.readouterr().out)
    result = beastmind.evaluate(["greedy", "pack"], team_sizes=[2], fights=200, seed=3)
    assert result.matches[0].a_wins == printed["matches"][0]["a_wins"] > 0.5
    assert result.cross_table == printed["cross_table"]


def test_policy_objects_are_agents_and_are_told_apart():
    result = beastmind.evaluate([FirstLegal(), FirstLegal(), "greedy"], fights=40)
    assert [one.agent for one in result.ratings] == ["greedy", "FirstLegal 1", "FirstLegal 2"]
    assert beastmind.forecast("minor", party=FirstLegal(), fights=20).party == "FirstLegal"


def test_an_agent_is_loaded_for_the_default_game_a_named_game_or_a_game():
    default, other = beastmind.load_agent("expert"), beastmind.load_agent("expert", "Arkanthia")
    assert default is beastmind.load_agent("expert", "arcana-beast")
    assert other is beastmind.load_agent("expert", ruleset("arkanthia"))
    assert (default.rules.name, other.rules.name) == ("arcana-beast", "arkanthia")
    assert beastmind.load_agent(policy := FirstLegal()) is policy


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: beastmind.load_agent(3), "3 is not an agent"),
        (lambda: beastmind.load_agent(FirstLegal), "is not an agent"),
        (lambda: beastmind.load_agent("expert", "arkantia"), 'Did you mean "arkanthia"'),
        (lambda: beastmind.evaluate(["greedy", None]), "None is not an agent"),
        (lambda: beastmind.forecast("ford", foes=len), "is not an agent"),
        (lambda: beastmind.forecast("frod"), 'Did you mean "ford"'),
        (lambda: beastmind.forecast("ford", fights=0), "1 or more"),
        (lambda: beastmind.forecast("ford", "greedy", "greedy", seed=-1), "0 or more"),
        (lambda: beastmind.evaluate("greedy"), "name two agents"),
        (lambda: beastmind.evaluate(["greedy", "pack"], encounters="ford"), "takes a list"),
        (lambda: beastmind.evaluate(["greedy", "pack"], fights=-4), "1 or more"),
    ],
)
def test_a_mistake_gets_a_clear_error(call, message):
    with pytest.raises(beastmind.InputError, match=message):
        call()
