"""The league's fights as the candidate network sees them, for imitation and MaskablePPO."""

from dataclasses import astuple
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from stable_baselines3.common.vec_env.base_vec_env import VecEnv, VecEnvIndices, VecEnvStepReturn

from beastmind.agents.arena import LEARNER, NEW_FIGHT, Arena
from beastmind.agents.candidate_network import inputs_type
from beastmind.agents.candidate_policy import as_features, describe
from beastmind.agents.rewards import Rewards
from beastmind.envs.batch import MAX_STEPS
from beastmind.envs.episodes import Episode, EpisodeRules, record_step
from beastmind.jit.records import Records, dtype_of
from beastmind.policies.inputs import MAX_CANDIDATES
from beastmind.policies.narrowing import NO_CHOICE
from beastmind.policies.scripts import Policy
from beastmind.rules.core import Features, Numbers
from beastmind.rules.fights import streams
from beastmind.training.arenas import training_arenas
from beastmind.training.candidate_network import CandidateNetwork
from beastmind.training.league import League, LeagueEnv
from beastmind.training.network import Trainable
from beastmind.training.settings import Settings


class _Fights:
    """One arena's episodes. A decision with one sensible choice is made for the learner."""

    def __init__(self, arena: Arena, league: League, rules: Records, inputs: Records) -> None:
        self.arena, self._league, self._rules, self.inputs = arena, league, rules, inputs
        self._all = np.arange(len(inputs))
        self.episodes = np.zeros(len(inputs), dtype_of(Episode))
        self._players = np.array([arena.player(member) for member in league.members])
        if rules["less_luck"]:
            arena.use_control_variate()

    def reset(self, rng: np.random.Generator) -> None:
        self._rng = rng
        self.arena.seats["stream"] = streams(int(rng.integers(2**62)), len(self._all))
        self._restart(self._all)

    def _advance(self, index: Numbers, actions: Numbers) -> None:
        waiting, chosen = index, actions
        while len(waiting):
            self.arena.advance(waiting, chosen)
            waiting = waiting[~self.arena.fights[waiting].over]
            chosen = describe(self.arena.fights[waiting], self.inputs)
            waiting, chosen = waiting[chosen != NO_CHOICE], chosen[chosen != NO_CHOICE]
        record_step(self.arena.seats, self.episodes, index, actions, self._rules)
        self.inputs["role"][index] = self._league.roles[self.episodes["seating"][index], 0]

    def _restart(self, index: Numbers) -> None:
        while len(index):
            members = self._rng.choice(len(self._players), len(index), p=self._league.weights)
            sides = self._rng.integers(2, size=len(index))
            self.episodes["seating"][index], self.episodes["side"][index] = members, sides
            self.arena.seats["players"][index, sides] = LEARNER
            self.arena.seats["players"][index, 1 - sides] = self._players[members]
            self._advance(index, np.full(len(index), NEW_FIGHT))
            index = index[self.episodes["terminated"][index]]

    def step(self, places: Numbers) -> Records:
        actions = self.inputs["candidates"]["action"][self._all, places].astype(np.int64)
        self._advance(self._all, actions)
        results = self.episodes.copy()
        ended = np.flatnonzero(results["terminated"])
        self._league.record(results["seating"][ended], results["won"][ended])
        self._restart(ended)
        return results


class CandidateEnv(VecEnv):
    """An action is a place among the decision's candidates."""

    render_mode = None

    def __init__(
        self, network: CandidateNetwork, league: League, settings: Settings, rewards: Rewards
    ) -> None:
        arenas = training_arenas(settings, network, crowds=False)
        self._inputs = np.zeros(settings.envs, inputs_type(network.rules))
        self._ends = np.cumsum([len(arena.seats) for arena in arenas])[:-1]
        rules = np.array([(*astuple(rewards), MAX_STEPS)], dtype_of(EpisodeRules))
        parts = zip(arenas, np.split(self._inputs, self._ends), strict=True)
        self._groups = [_Fights(arena, league, rules, inputs) for arena, inputs in parts]
        self._features = as_features(self._inputs, max(arena.rows for arena in arenas))
        observed = spaces.Box(-np.inf, np.inf, self._features.shape[1:], np.float32)
        super().__init__(settings.envs, observed, spaces.Discrete(MAX_CANDIDATES))
        self._infos: list[dict[str, Any]] = [{}] * settings.envs

    def reset(self) -> Features:
        rng = np.random.default_rng(self._seeds[0])
        for group in self._groups:
            group.reset(rng)
        return self._features.copy()

    def step_async(self, actions: Numbers) -> None:
        self._places = actions

    def step_wait(self) -> VecEnvStepReturn:
        steps = zip(self._groups, np.split(self._places, self._ends), strict=True)
        results = np.concatenate([group.step(places) for group, places in steps])
        rewards, ended = results["reward"].astype(np.float32), results["terminated"].copy()
        return self._features.copy(), rewards, ended, self._infos

    def action_masks(self) -> NDArray[np.bool_]:
        return np.arange(MAX_CANDIDATES) < self._inputs["count"][:, None]

    def labelled_by(self, teacher: Policy) -> tuple[Features, NDArray[np.bool_], Numbers]:
        """The teacher's choices. Where one is not a candidate, `greedy`'s takes its place."""
        taught = [teacher.choose(group.arena.fights.read_only()) for group in self._groups]
        candidates, masks = self._inputs["candidates"], self.action_masks()
        is_taught = candidates["action"] == np.concatenate(taught)[:, None]
        places = ((2 * is_taught + candidates["merits"]["is_greedy"]) * masks).argmax(axis=1)
        return self._features.copy(), masks, places

    def env_method(self, method_name: str, *_: Any, **__: Any) -> Any:
        """Only `action_masks` is asked for, and an array of them will do for a list."""
        return getattr(self, method_name)()

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        return [getattr(self, attr_name)] * self.num_envs

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        raise AttributeError(attr_name)

    def env_is_wrapped(self, wrapper_class: Any, indices: VecEnvIndices = None) -> list[bool]:
        return [False] * self.num_envs

    def close(self) -> None:
        pass


def league_env(
    network: Trainable, league: League, settings: Settings, rewards: Rewards
) -> CandidateEnv | LeagueEnv:
    if isinstance(network, CandidateNetwork):
        return CandidateEnv(network, league, settings, rewards)
    return LeagueEnv(league, settings, rewards)
