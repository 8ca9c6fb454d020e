"""One fight as a Gymnasium environment."""

import string
from typing import Any

import gymnasium

from beastmind.envs.adapter import METADATA, Adapter, EnvState, Info, next_encounter
from beastmind.envs.batch import Flags
from beastmind.envs.text import in_full, is_text
from beastmind.errors import InputError

LONGEST_TEXT = 250_000


class FightEnv(Adapter, gymnasium.Env[Any, Any]):
    metadata = METADATA.copy()

    def __init__(self, system: str, **options: Any) -> None:
        reads = is_text(options.get("observation"))
        options |= {"observation": "full"} if reads else {}
        super().__init__(1, system, max_episode_steps=None, **options)  # `gym.make` adds a wrapper
        self.observation_space = self.batch.observation_space
        self.action_space = self.batch.action_space
        self._over, self._names = False, self.action_names if reads else []
        if reads:
            self.observation_space = gymnasium.spaces.Text(LONGEST_TEXT, charset=string.printable)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Any, Info]:
        encounter = next_encounter(options)
        super().reset(seed=seed)
        self.batch.seed([seed])
        self.batch.reset(None, encounter)
        self._render_if_human()
        return self._after_set_state()

    def step(self, action: Any) -> tuple[Any, float, bool, bool, Info]:
        if self._over:
            raise InputError("the fight is over: call reset().")
        if self._names and isinstance(action, str):
            action = self._number_of(action)
        self.batch.step_in_place(action)
        reward, self._over, illegal, won = self.batch.episodes.item()[:4]
        if self.render_mode:
            self._render_if_human()
        observation, info = self._seen(illegal, won)
        return observation, reward, self._over, False, info

    def render(self) -> Any:
        return self._frames([0])[0]

    def action_masks(self) -> Flags:
        return self.batch.action_masks()[0]  # type: ignore[no-any-return]

    def _number_of(self, name: str) -> int:
        """A name that stands for nothing is an illegal action like any other."""
        if (wanted := name.strip().lower()) in self._names:
            return self._names.index(wanted)
        if self.batch.strict:
            raise InputError(f"there is no action {name!r:.60}.")
        return -1

    def _seen(self, illegal: bool, won: bool) -> tuple[Any, Info]:
        batch = self.batch
        features, masks = batch.view
        info = {"action_mask": masks[0].copy(), "illegal_action": illegal, "is_success": won}
        if batch.both_sides:
            both = batch.for_both_sides()
            info |= {"side": int(both["side"][0]), "rewards": both["rewards"][0]}
        if self._names:
            return in_full(batch.encounter_in(0), batch.arena.fights, masks[0], self._names), info
        return features[0], info

    def _after_set_state(self, state: EnvState | None = None) -> tuple[Any, Info]:
        self._over = self.batch.episodes["terminated"].item()
        return self._seen(False, False)
