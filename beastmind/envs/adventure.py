"""The choices between an adventure's fights, as a Gymnasium environment."""

import copy
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from beastmind.adventures import routes
from beastmind.adventures.catalog import built_in_adventures
from beastmind.adventures.loading import AdventureSource, load_adventure, read_party
from beastmind.adventures.odds import chance_of
from beastmind.adventures.running import AdventureRun, max_steps, partner_alone
from beastmind.adventures.schema import DEFEAT, FIGHT, SEASONED, VICTORY
from beastmind.adventures.transitions import Option, State, party_of
from beastmind.agents.roster import DEFAULT_LEVEL, Agent, load_agent
from beastmind.envs.adapter import Info, check_reset_options, check_signature
from beastmind.errors import InputError
from beastmind.rules.adventuring import COSTLY, MAX_OPTIONS
from beastmind.rules.core import Features
from beastmind.rules.parties import Party
from beastmind.rules.ruleset import ruleset

OPTION_FEATURES = 5  # it is open, its chance, that of a near miss, it rolls, it is a fight
SEEDS = 2**62


@dataclass(frozen=True)
class AdventureState:
    """All that the environment's future depends on, its dice included."""

    signature: tuple[object, ...]
    journey: State
    steps: int
    stream: int
    later_episodes: np.random.Generator


class AdventureEnv(gymnasium.Env[Features, np.int64]):
    """Action `n` is the option that the menu numbers `n + 1`. Victory is +1, and defeat -1."""

    def __init__(
        self,
        system: str,
        render_mode: None = None,
        *,
        adventure: AdventureSource | None = None,
        party: str | Path | None = None,
        fighter: Agent = DEFAULT_LEVEL,
        opponent: Agent = DEFAULT_LEVEL,
        strict: bool = False,
    ) -> None:
        rules, self._strict = ruleset(system), strict
        self.adventure = load_adventure(
            adventure or next(iter(built_in_adventures(system))), system
        )
        self._party = self._party_from(party)
        self._agents = load_agent(fighter, rules), load_agent(opponent, rules)
        scenes = self.adventure.scenes
        self._flags = list(dict.fromkeys([SEASONED, *routes.flags_set(list(scenes.values()))]))
        party_features = len(self.adventure.rules.features(self._party, {}))
        size = len(scenes) + len(self._flags) + party_features + MAX_OPTIONS * (1 + OPTION_FEATURES)
        self.observation_space = spaces.Box(0, 1, (size,), np.float32)
        self.action_space = spaces.Discrete(MAX_OPTIONS)
        self._run: AdventureRun | None = None
        self._steps = 0
        self.options: list[Option] = []

    def __getstate__(self) -> dict[str, object]:
        """Scenes and options hold classes and closures that are made as they are read."""
        plain = {"adventure": self.adventure.data, "_run": self._run and self.get_state()}
        return vars(self) | plain | {"options": []}

    def __setstate__(self, stored: dict[str, Any]) -> None:
        adventure = load_adventure(stored["adventure"], stored["_party"].system)
        vars(self).update(stored, adventure=adventure, _run=None)
        if stored["_run"]:
            self.set_state(stored["_run"])

    def _party_from(self, party: str | Path | None) -> Party:
        system = self.adventure.system
        if party is None and self.adventure.party:
            return party_of(system, self.adventure.party)
        if party is not None and (isinstance(party, Path) or Path(party).suffix):
            return party_of(system, read_party(system, Path(party)))
        return partner_alone(system, party or next(iter(ruleset(system).partners())))

    @property
    def state(self) -> State:
        """With `options`, all that a `Pilot` needs. It holds no dice."""
        if self._run is None:
            raise InputError("call reset() first.")
        return self._run.state

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Features, Info]:
        check_reset_options(options)
        super().reset(seed=seed)
        self._run, self._steps = self._new_run(), 0
        if self.state.ending:
            raise InputError(f"{self.adventure.name} ends before its first choice.")
        return self._view()

    def _new_run(self) -> AdventureRun:
        dice = int(self.np_random.integers(SEEDS))
        return AdventureRun(self.adventure, self._party, *self._agents, dice)

    def get_state(self) -> AdventureState:
        journey, random = copy.deepcopy((self.state, self.np_random))
        assert self._run
        stream = int(self._run.tray.stream)
        return AdventureState(self._signature(), journey, self._steps, stream, random)

    def set_state(self, state: AdventureState, seed: int | None = None) -> tuple[Features, Info]:
        """Go back to a state. The same dice follow, unless a `seed` draws new ones."""
        check_signature(state, self._signature())
        super().reset(seed=seed)
        self._run, self._steps = self._new_run(), state.steps
        self._run.state = copy.deepcopy(state.journey)
        if seed is None:
            self._run.tray.stream = state.stream
            self.np_random = copy.deepcopy(state.later_episodes)
        return self._view()

    def _signature(self) -> tuple[object, ...]:
        return type(self).__name__, self.adventure.data, self._party

    def step(self, action: np.int64) -> tuple[Features, float, bool, bool, Info]:
        if self.state.ending or self._run is None:
            raise InputError("the adventure is over: call reset().")
        chosen = next((option for option in self.options if option.key == action + 1), None)
        if chosen is None and self._strict:
            raise InputError(f"{action} is not a legal choice now.")
        self._run.take(chosen or self.options[0])
        self._steps += 1
        ending, (observation, info) = self.state.ending, self._view()
        info |= {"illegal_action": chosen is None, "is_success": ending == VICTORY}
        reward = float(ending == VICTORY) - float(ending == DEFEAT)
        too_long = ending is None and self._steps >= max_steps(self.adventure)
        return observation, reward, ending is not None, too_long, info

    def action_masks(self) -> NDArray[np.bool_]:
        mask = np.zeros(MAX_OPTIONS, bool)
        mask[[option.key - 1 for option in self.options] or 0] = True  # samplers need a choice
        return mask

    def _view(self) -> tuple[Features, Info]:
        assert self._run
        state, adventure, self.options = self.state, self.adventure, self._run.options()
        offered = np.zeros((MAX_OPTIONS, OPTION_FEATURES))
        for option in self.options:
            near = option.roll.chances[COSTLY] if option.roll else 0
            chance = chance_of(adventure, option)
            offered[option.key - 1] = 1, chance, near, bool(option.roll), option.task == FIGHT
        features = [
            *(name == state.scene for name in adventure.scenes),
            *(flag in state.flags for flag in self._flags),
            *adventure.rules.features(state.party, state.progress),
            *(at == state.choice for at in range(MAX_OPTIONS)),
            *offered.ravel(),
        ]
        observation = np.clip(np.array(features, np.float32), 0, 1)
        return observation, {"action_mask": self.action_masks().astype(np.int8)}
