"""One fight as a PettingZoo AEC environment, with one agent for each side."""

import copy
from dataclasses import replace
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from beastmind.envs.adapter import METADATA, Adapter, EnvState, Info, check_reset_options
from beastmind.envs.batch import NO_OPPONENT
from beastmind.errors import InputError
from beastmind.rules.core import Features, Mask

AGENTS = ("party", "foes")
# The state that PettingZoo keeps beside the fight.
AEC_ATTRIBUTES = (
    "agents", "agent_selection", "rewards", "_cumulative_rewards", "terminations", "truncations",
    "infos",
)  # fmt: skip


class FightAECEnv(Adapter, AECEnv):  # type: ignore[misc]
    """A side often decides several times running, so follow `agent_selection`."""

    def __init__(self, system: str, **options: Any) -> None:
        if options.keys() & {"opponent", "side"}:
            raise InputError(
                "agents move both sides here, so there is no opponent or side to give."
            )
        super().__init__(1, system, opponent=NO_OPPONENT, **options)
        name = f"{self.batch.rules.name.replace('-', '_')}_v{self.batch.arena.layout.version - 1}"
        self.metadata = METADATA | {"name": name, "is_parallelizable": False}
        self.possible_agents = list(AGENTS)
        self.agents: list[str] = []
        seen, actions = self.batch.observation_space, self.batch.action_space
        mask = spaces.Box(0, 1, (int(actions.n),), np.int8)
        both = spaces.Dict({"observation": seen, "action_mask": mask})
        # Each agent gets its own spaces, so that they can be seeded separately.
        self.observation_spaces = {agent: copy.deepcopy(both) for agent in AGENTS}
        self.action_spaces = {agent: copy.deepcopy(actions) for agent in AGENTS}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Info | None = None) -> None:
        check_reset_options(options, "options")  # which PettingZoo's own api_test passes
        self.batch.seed([seed])
        self.batch.reset()
        self.agents = list(AGENTS)
        self.agent_selection = AGENTS[self.batch.episodes["mover"].item()]
        self.rewards = dict.fromkeys(AGENTS, 0.0)
        self._cumulative_rewards = dict.fromkeys(AGENTS, 0.0)
        self.terminations = dict.fromkeys(AGENTS, False)
        self.truncations = dict.fromkeys(AGENTS, False)
        self.infos = {agent: {"illegal_action": False, "is_success": False} for agent in AGENTS}
        self._render_if_human()

    def observe(self, agent: str) -> dict[str, Features | Mask]:
        """Observations are from the mover's point of view, so the waiting side gets zeros."""
        self.batch.must_be_started()
        features, masks = self.batch.view
        if agent != self.agent_selection:
            features, masks = np.zeros_like(features), np.zeros_like(masks)
        return {"observation": features[0].copy(), "action_mask": masks[0].copy()}

    def step(self, action: Any) -> None:
        if not self.agents:
            raise InputError("no fight is under way: call reset().")
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        self.batch.step_in_place(action)
        reward, over, illegal, _, other_reward, mover, truncated = self.batch.episodes.item()[:7]
        self.rewards = {"party": reward, "foes": other_reward}
        self._cumulative_rewards[agent] = 0.0
        self._accumulate_rewards()
        self.infos[agent] = {"illegal_action": illegal, "is_success": False}
        if truncated:
            self.truncations = dict.fromkeys(AGENTS, True)
        if over:
            self.terminations = dict.fromkeys(AGENTS, True)
            for side, name in enumerate(AGENTS):
                won = self.batch.arena.won_by(side).item()
                self.infos[name] = self.infos[name] | {"is_success": won}
        else:
            self.agent_selection = AGENTS[mover]
        self._render_if_human()

    def render(self) -> str | None:
        return self._frames([0])[0]

    def close(self) -> None:
        pass

    def get_state(self) -> EnvState:
        state = super().get_state()
        own = {name: getattr(self, name) for name in AEC_ATTRIBUTES}
        return replace(state, extra=copy.deepcopy(own))

    def _after_set_state(self, state: EnvState) -> None:
        self.__dict__.update(copy.deepcopy(state.extra))
