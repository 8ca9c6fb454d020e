"""The autopilot, the environment and expeditions."""

import random
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import beastmind  # noqa: F401 - registers the environments
from beastmind.adventures import expeditions
from beastmind.adventures.autopilot import Autopilot, GreedyPilot, RandomPilot
from beastmind.adventures.loading import load_adventure
from beastmind.adventures.running import AdventureRun, own_party, partner_alone
from beastmind.adventures.simulation import play_out, wins
from beastmind.agents.matches import wilson
from beastmind.agents.roster import load_agent
from beastmind.errors import InputError
from beastmind.rules.fights import streams
from beastmind.rules.parties import as_json, fresh_encounter
from beastmind.rules.ruleset import ruleset
from tests.adventures.support import BOTH, OGRE, RAT, Walk, written

pytestmark = pytest.mark.xdist_group("arcana-beast")
ID = "beastmind/ArcanaBeastAdventure-v0"
SCRIPTS = [load_agent(name, ruleset("arcana-beast")) for name in ("greedy", "behavior")]


def without_an_easy_way(data):
    data["scenes"]["first"]["choices"].pop(-2)
    return data


def test_it_takes_the_worse_odds_now_for_the_better_end():
    lair = [
        {"do": "Ogre", "unless": "key", "fight": {"foes": [OGRE]}} | BOTH,
        {"do": "Rat", "needs": "key", "fight": {"foes": [RAT | {"hp": 1, "brawn": 0}]}} | BOTH,
    ]
    steal = {"do": "Steal", "test": {"stat": "brawn", "difficulty": 3}, "success": {"set": "key"}}
    data = written(
        {"do": "Walk", "go": "lair"}, steal | {"go": "lair"}, scenes={"lair": {"choices": lair}}
    )
    walk = Walk(without_an_easy_way(data))
    options, autopilot = list(walk.options.values()), Autopilot(walk.adventure)
    assert autopilot.choose(walk.state, options).text == "Steal"
    by_odds = {
        GreedyPilot(walk.adventure, seed).choose(walk.state, options).text for seed in range(9)
    }
    assert by_odds == {"Walk"}  # giving up is no sure thing
    # Two or three successes on 3d6, since a miss by one can be paid for.
    assert autopilot.values(walk.state, options) == pytest.approx([0, 0.5, 0], abs=0.01)


def test_it_does_not_circle_for_ever_to_put_off_a_risk():
    leap = {"do": "Leap", "test": {"stat": "brawn", "difficulty": 4}} | BOTH
    walk = Walk(without_an_easy_way(written({"do": "Wait", "go": "first"}, leap)))
    assert Autopilot(walk.adventure).choose(walk.state, list(walk.options.values())).text == "Leap"


def corridor(length):
    def scene(at):
        onward = f"s{at + 1}" if at + 1 < length else "won"
        climb = {"do": "Climb", "test": {"stat": "brawn"}, "success": {"set": f"f{at}"}}
        extra = [{"do": "Stroll", "needs": f"f{at - 1}", "go": onward}] if at else []
        return {"choices": [climb | {"go": onward}, *extra, {"do": "Quit", "go": "lost"}]}

    scenes = {f"s{at}": scene(at) for at in range(length)}
    return without_an_easy_way(written({"do": "In", "go": "s0"}, scenes=scenes))


def test_its_work_grows_in_step_with_the_scenes():
    work = []
    for length in (24, 72):
        adventure = load_adventure(corridor(length))
        autopilot = Autopilot(adventure)
        assert AdventureRun(adventure, own_party(adventure), *SCRIPTS, 0).finish(autopilot)
        work.append(len(autopilot._values) / (length - 6))  # it sees less far near the end
    assert work[1] < 1.25 * work[0]


def test_it_finishes_clearly_more_than_chance_or_the_best_odds_do():
    adventure, party, runs = (
        load_adventure("lantern-road"),
        partner_alone("arcana-beast", "Moss"),
        60,
    )
    autopilot = Autopilot(adventure)

    def interval(pilot):
        won = sum(
            AdventureRun(adventure, party, *SCRIPTS, seed).finish(pilot(seed))
            for seed in range(runs)
        )
        return wilson(won / runs, runs)

    others = interval(RandomPilot), interval(lambda seed: GreedyPilot(adventure, seed))
    assert interval(lambda _: autopilot)[0] > max(high for _, high in others)


def test_the_dice_to_come_change_no_choice():
    data = without_an_easy_way(
        written(
            *({"do": "Try", "test": {"stat": "brawn"}} | BOTH,) * 2,
            {"do": "Fight", "fight": {"foes": [RAT | {"hp": 40, "brawn": 3}]}} | BOTH,
        )
    )
    adventure = load_adventure(data)
    runs = [AdventureRun(adventure, own_party(adventure), *SCRIPTS, seed) for seed in range(8)]
    assert len({tuple(Autopilot(adventure).values(run.state, run.options())) for run in runs}) == 1


def episode(env, seed):
    observation, info = env.reset(seed=seed)
    rng, seen, over = np.random.default_rng(seed), [observation.tobytes()], False
    while not over:
        mask = info["action_mask"]
        assert mask.dtype == np.int8 and (mask == env.unwrapped.action_masks()).all()
        observation, reward, over, cut, info = env.step(rng.choice(np.flatnonzero(mask)))
        assert observation in env.observation_space and not (info["illegal_action"] or cut)
        assert reward == (0 if not over else 1 if info["is_success"] else -1)
        seen.append(observation.tobytes())
    assert info["action_mask"].any()
    return seen, reward


def test_the_environment_passes_gymnasiums_checks_and_follows_its_seed():
    env = gymnasium.make(ID, adventure="stolen-thaw", fighter="greedy", opponent="behavior")
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(env.unwrapped)
    episodes = [episode(env, seed) for seed in range(12)]
    assert {reward for _, reward in episodes} == {-1, 1}
    assert episode(env, 3) == episodes[3]


def test_an_illegal_action_is_replaced_or_refused_and_a_loop_is_cut_short():
    options = {
        "adventure": written({"do": "Wait", "go": "first"}),
        "fighter": "greedy",
        "opponent": "greedy",
    }
    env = gymnasium.make(ID, **options)
    env.reset(seed=0)
    steps = [env.step(11) for _ in range(300)]
    assert all(info["illegal_action"] for *_, info in steps)
    assert [cut for *_, cut, _ in steps].index(True) == 299
    env = gymnasium.make(ID, strict=True, **options)
    env.reset(seed=0)
    with pytest.raises(InputError, match="not a legal choice"):
        env.step(11)


def test_an_expedition_follows_its_seed(monkeypatch):
    monkeypatch.setattr(expeditions, "DEFAULT_LEVEL", "behavior")
    party = partner_alone("arcana-beast", "Zip")
    first, again, other = (expeditions.expedition(party, seed, 4) for seed in (1, 1, 2))
    assert first.data == again.data != other.data
    assert {
        AdventureRun(first, party, *SCRIPTS, seed).finish(RandomPilot(seed)) for seed in range(25)
    } == {
        True,
        False,
    }


def test_every_scene_of_the_stock_makes_a_sound_expedition():
    from beastmind.games.arcana_beast.adventuring.expedition import LEGS, _templates, expedition

    titles = {scene["title"] for kind in LEGS for scene in _templates()[kind]}
    for seed in range(12):
        data = expedition(random.Random(seed), 1 + seed, lambda *_: {"foes": [RAT]})
        titles -= {scene.title for scene in load_adventure(data).scenes.values()}
    assert not titles


@pytest.mark.parametrize(("tier", "aim"), [("standard", 0.9), ("boss", 0.5)])
def test_a_fitted_fight_is_won_about_as_often_as_was_asked(monkeypatch, tier, aim):
    monkeypatch.setattr(expeditions, "DEFAULT_LEVEL", "behavior")
    party = partner_alone("arcana-beast", "Cairn")
    fight = fresh_encounter(
        party, as_json(expeditions.fitted_fight(party, random.Random(5), tier, aim))
    )
    won = wins(play_out(fight, SCRIPTS[1], SCRIPTS[1], streams(99, 1000)))
    assert len(won) / 1000 == pytest.approx(aim, abs=0.15)
