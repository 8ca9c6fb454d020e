"""One fight as a PettingZoo AEC environment, with an agent for each side or each combatant."""

import copy
from dataclasses import replace
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from beastmind.envs.adapter import METADATA, Adapter, EnvState, Info, next_encounter
from beastmind.envs.batch import SELF
from beastmind.errors import InputError
from beastmind.formats.matching import match_option
from beastmind.rules.core import FEATURE_LIMIT, Features, Mask, Winner

SIDES = ("party", "foes")
# The state that PettingZoo keeps beside the fight.
AEC_ATTRIBUTES = (
    "agents", "agent_selection", "rewards", "_cumulative_rewards", "terminations", "truncations",
    "infos", "_sides",
)  # fmt: skip


class FightAECEnv(Adapter, AECEnv):  # type: ignore[misc]
    """An agent often decides several times running, so follow `agent_selection`.

    A combatant's agent is named for its row. It gets its side's reward, and stays to the end.
    """

    def __init__(self, system: str, agents: str = "sides", **options: Any) -> None:
        if options.keys() & {"opponent", "side"}:
            raise InputError(
                "agents move both sides here, so there is no opponent or side to give."
            )
        super().__init__(1, system, opponent=SELF, **options)
        name = f"{self.batch.rules.name.replace('-', '_')}_v{self.batch.arena.layout.version - 1}"
        self.metadata = METADATA | {"name": name, "is_parallelizable": False}
        self._by_side = match_option(agents, ("sides", "combatants"), "kind of agents") == "sides"
        rows = range(self.batch.rows)
        self.possible_agents = [*SIDES] if self._by_side else [f"combatant_{row}" for row in rows]
        shape = (self.batch.rules.layout.features(self.batch.rows),)
        self.state_space = spaces.Box(-FEATURE_LIMIT, FEATURE_LIMIT, shape, np.float32)
        self.agents: list[str] = []
        seen, actions = self.batch.observation_space, self.batch.action_space
        mask = spaces.Box(0, 1, (int(actions.n),), np.int8)
        both = spaces.Dict({"observation": seen, "action_mask": mask})
        # Each agent gets its own spaces, so that they can be seeded separately.
        self.observation_spaces = {agent: copy.deepcopy(both) for agent in self.possible_agents}
        self.action_spaces = {agent: copy.deepcopy(actions) for agent in self.possible_agents}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Info | None = None) -> None:
        encounter = next_encounter(options, "options")  # which PettingZoo's own api_test passes
        self.batch.seed([seed])
        self.batch.reset(None, encounter)
        sides = [0, 1]
        if not self._by_side:
            fight = self.batch.arena.fights.first
            sides = fight["combatants"]["side"][: fight.count].tolist()
        self._sides = dict(zip(self.possible_agents, sides, strict=False))
        self.agents = agents = [*self._sides]
        self._select(self.batch.episodes["mover"].item())
        self.rewards = dict.fromkeys(agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(agents, 0.0)
        self.terminations = dict.fromkeys(agents, False)
        self.truncations = dict.fromkeys(agents, False)
        self.infos = {
            agent: {"illegal_action": False, "is_success": False, "side": side}
            for agent, side in self._sides.items()
        }
        self._render_if_human()

    def _select(self, side: int) -> None:
        mover = side if self._by_side else self.batch.arena.fights.records["actor"].item()
        self.agent_selection = self.possible_agents[mover]

    def state(self) -> Features:
        """For a centralised critic: every feature of the newest layout, as the mover has them."""
        self.batch.must_be_started()
        whole = self.batch.arena.fights.in_layout(self.batch.rules.layout)
        return whole.observe(self.batch.rows)[0]  # type: ignore[no-any-return]

    def observe(self, agent: str) -> dict[str, Features | Mask]:
        """Observations are from the mover's point of view, so those who wait get zeros."""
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
        reward, over, illegal, _, other, mover, truncated, moved = self.batch.episodes.item()[:8]
        self.rewards = {
            one: reward if side == moved else other for one, side in self._sides.items()
        }
        self._cumulative_rewards[agent] = 0.0
        self._accumulate_rewards()
        self.infos[agent] = {"illegal_action": illegal, "is_success": False, "side": moved}
        if truncated:
            self.truncations = dict.fromkeys(self.agents, True)
        if over:
            self.terminations = dict.fromkeys(self.agents, True)
            winner = self.batch.arena.seats["winner"].item()
            for one, side in self._sides.items():
                self.infos[one] = self.infos[one] | {"is_success": winner == Winner.PARTY + side}
        else:
            self._select(mover)
        self._render_if_human()

    def render(self) -> Any:
        return self._frames([0])[0]

    def close(self) -> None:
        pass

    def get_state(self) -> EnvState:
        state = super().get_state()
        own = {name: getattr(self, name) for name in AEC_ATTRIBUTES}
        return replace(state, extra=copy.deepcopy(own))

    def _after_set_state(self, state: EnvState) -> None:
        self.__dict__.update(copy.deepcopy(state.extra))
