"""Faults that other tests rule out for one game or one interface, ruled out for the rest."""

import io
import pickle
import re
import shutil

import gymnasium as gym
import numpy as np
import pytest

from beastmind.agents import roster
from beastmind.envs import Rewards, aec_env
from beastmind.errors import InputError
from beastmind.rules.registry import SYSTEMS
from tests.arkanthia import support as arkanthia
from tests.blood_aria import scenes as blood_aria
from tests.support import built_in, random_actions
from tests.talking import talk
from tests.test_envs import episode, scripted

MAUL = {"kind": "two-handed", "skill": 19, "damage": "d2+99"}
GIANT = arkanthia.person("Giant", 1, hp=9999, initiative=11, weapons=[MAUL])
GNAT = arkanthia.person("Gnat", hp=1, dodge=0)
DOOMED = blood_aria.wanderer(composure=0, strength=1, dexterity=1, charisma=1)
ONE_SIDED = {  # by game and winner
    ("arkanthia", "party"): arkanthia.encounter([GIANT], [GNAT]),
    ("arkanthia", "foes"): arkanthia.encounter([GNAT], [GIANT]),
    ("blood-aria", "party"): blood_aria.encounter([blood_aria.wanderer(strength=30)]),
    ("blood-aria", "foes"): blood_aria.encounter([DOOMED]),
}


def test_arkanthia_fleeing_on_ones_own_turn_moves_play_on_once():
    party = [arkanthia.person("Ann"), arkanthia.person("Bo", 2, initiative=11)]
    scene = arkanthia.Skirmish(
        party, [arkanthia.person("Cal", 9)], field={"x": [-1, 20], "y": [-9, 9]}
    )
    scene.choose("retreat")
    assert scene["Ann"].status == "fled"
    assert scene.passes(3) == [(10, "Cal"), (11, "Bo"), (20, "Cal")]


def test_blood_aria_falling_on_ones_own_turn_moves_play_on_once():
    party = [DOOMED, blood_aria.wanderer("Bo"), blood_aria.wanderer("Cho")]
    night, turns = blood_aria.Night(party).press().hold("strike", "Rat", 1), []
    assert night["Ai"].status == "out"
    while night.beat == 1:
        turns.append(night.table.actor)
        night.rule("other waits")
    assert turns == ["Bo", "Cho"]


@pytest.mark.parametrize("seat", ["party", "foes"])
@pytest.mark.parametrize(("system", "winner"), ONE_SIDED)
def test_a_forced_result_pays_each_seat_its_own(system, winner, seat):
    """Whichever seat did not make the last choice learns of it on the opponent's turn."""
    stakes = Rewards(win=100, loss=-100)  # far above what a scene can cost
    env = gym.make(
        SYSTEMS[system].env_id,
        encounter=ONE_SIDED[system, winner],
        side=seat,
        opponent="greedy",
        rewards=stakes,
    )
    *before, last = episode(env, scripted(env, "greedy"), 0)
    assert (round(last / 100), any(before)) == (1 if seat == winner else -1, False)


@pytest.mark.parametrize("system", ["arkanthia", "blood-aria"])
def test_reset_skips_fights_that_end_before_the_learner_moves(system):
    """The party goes first, and its first blow ends about half of them."""
    quick = GIANT | {"initiative": 1.5, "weapons": [MAUL | {"skill": 10}]}
    imp = blood_aria.creature(role="minion", initiative=-1)
    encounter = {
        "arkanthia": arkanthia.encounter([quick], [GNAT | {"initiative": 2}]),
        "blood-aria": blood_aria.encounter(foes=[imp]),
    }[system]
    options = {"encounter": encounter, "side": "foes", "opponent": "greedy"}
    env = gym.make_vec(SYSTEMS[system].env_id, 50, **options)
    assert (env.reset(seed=0)[1]["action_mask"].sum(axis=1) > 1).all()
    assert not env.batch.arena.fights.over.any()


def test_what_one_environment_returned_is_unchanged_by_its_next_step(rules):
    env, random = gym.make(SYSTEMS[rules.name].env_id, team_size=2), np.random.default_rng(0)
    result, over = env.reset(seed=0), False
    while not over:
        earlier, kept = result, pickle.dumps(result)
        result = env.step(random_actions(result[-1]["action_mask"], random))
        over = result[2]
        assert pickle.dumps(earlier) == kept


def test_what_pettingzoo_showed_is_unchanged_by_the_next_step(rules):
    env, random, kept = aec_env(rules.name, team_size=2), np.random.default_rng(0), []
    env.reset(seed=0)
    for _ in env.agent_iter(40):
        seen, _, over, *_ = env.last()
        kept.append((seen, pickle.dumps(seen)))
        env.step(None if over else random_actions(seen["action_mask"], random))
    assert [pickle.dumps(seen) for seen, _ in kept] == [then for _, then in kept]


@pytest.mark.parametrize("level", roster.LEVELS)
def test_a_missing_shipped_model_is_an_error(rules, level, tmp_path, monkeypatch):
    shutil.copytree(rules.model.parent, tmp_path / "model", ignore=shutil.ignore_patterns("*.onnx"))
    monkeypatch.setattr(rules, "folder", tmp_path)
    monkeypatch.setattr(roster, "_shipped", roster._shipped.__wrapped__)
    with pytest.raises(InputError, match="cannot read the model"):
        roster.load_agent(level, rules)


def test_the_shipped_model_serves_no_other_game(rules):
    for other in SYSTEMS.keys() - {rules.name}:
        with pytest.raises(InputError, match=other):
            roster.load_agent(roster.shipped_model(other), rules)


class OldConsole(io.TextIOWrapper):
    def isatty(self):
        return True


@pytest.mark.parametrize("command", ["play", "gm"])
def test_a_whole_fight_fits_a_console_of_sixty_ascii_columns(rules, command, monkeypatch):
    def lines(sitting):
        opening = ["?"] if command == "play" else ["auto party act", "look"]
        while sitting.table.waiting != "over":
            print()  # as the Enter key would
            yield opening.pop(0) if opening else "1" if command == "play" else "go"

    console = OldConsole(io.BytesIO(), "ascii", "replace", write_through=True)
    monkeypatch.setenv("COLUMNS", "60")
    monkeypatch.setattr("sys.stdout", console)
    options = ["--level", "greedy", "--seed", 1, "--dice", "auto", "--plain"]
    talk([command, built_in(rules)[0], *options], lines)
    shown = console.buffer.getvalue().decode("ascii")
    assert re.search(r"The\s+(party\s+wins|foes\s+win)", shown)
    assert not re.search(r"\x1b|\?\?", shown)  # a replaced box character leaves a run of these
    assert [line for line in shown.splitlines() if len(line) > 60] == []
