"""What the adapters to all the libraries share: names, text, and copies of the state."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from beastmind.envs.batch import Batch
from beastmind.envs.rendering import in_text
from beastmind.errors import InputError, known
from beastmind.rules.core import Mask
from beastmind.rules.feature_names import legend

RENDER_MODES = ["ansi", "human"]
METADATA: dict[str, Any] = {"render_modes": RENDER_MODES, "render_fps": 1}


@dataclass(frozen=True)
class State:
    """All that an environment's future depends on, its dice included. Using it leaves it as is."""

    made_for: tuple[Any, ...]
    arrays: tuple[NDArray[np.uint8], ...]
    masks: Mask
    extra: Any = None  # the adapter's own


def check_origin(state: object, made_for: tuple[object, ...]) -> None:
    if getattr(state, "made_for", None) != made_for:
        raise InputError("this state is from an environment with other options.")


def check_reset_options(options: Mapping[str, object] | None, *allowed: str) -> None:
    for name in options or ():
        if name not in allowed:
            raise InputError(
                f'reset() takes no option "{name}". Give options when you make the environment.'
            )


class Adapter:
    batch: Batch
    render_mode: str | None

    def _wrap(self, batch: Batch, render_mode: str | None) -> None:
        self.batch = batch
        self.render_mode = render_mode and known(render_mode, RENDER_MODES, "render mode")

    @property
    def feature_names(self) -> list[str]:
        """One for each position in an observation."""
        return legend(self.batch.arena.fights.rules.name).features(self.batch.rows)

    @property
    def action_names(self) -> list[str]:
        return legend(self.batch.arena.fights.rules.name).actions(self.batch.rows)

    def get_state(self) -> State:
        self.batch.must_be_started()
        arrays = tuple(array.copy() for array in self._arrays())
        return State(self._made_for(), arrays, self.batch.view.masks.copy())

    def set_state(self, state: State, seed: int | None = None) -> Any:
        """Go back to a state, and return what `reset` would have returned there.

        The same dice and replies follow, unless a `seed` draws new ones, as a fair search must.
        """
        check_origin(state, self._made_for())
        for own, kept in zip(self._arrays(), state.arrays, strict=True):
            own[:] = kept
        self.batch.view_again(state.masks)
        self.batch.started = True
        if seed is not None:
            self.batch.redraw(range(seed, seed + self.batch.size))
        return self._resume(state)

    def _resume(self, state: State) -> Any:
        raise NotImplementedError

    def _arrays(self) -> list[NDArray[np.uint8]]:
        """As bytes, since records are slow to copy field by field."""
        arena = self.batch.arena
        whole = (arena.fights.records, arena.seats, self.batch.accounts)
        return [array.view(np.uint8) for array in whole]

    def _made_for(self) -> tuple[Any, ...]:
        batch, encounter = self.batch, self.batch.arena.encounter
        fights = encounter.rules.name, encounter.name, encounter.rows
        return type(self).__name__, *fights, batch.size, batch.rows, batch.seatings.tolist()

    def _frames(self, rows: Iterable[int]) -> list[str | None]:
        """The text of these fights, which the `human` mode prints instead."""
        if self.render_mode is None:
            return [None for _ in rows]
        self.batch.must_be_started()
        arena, masks = self.batch.arena, self.batch.view.masks
        texts = [in_text(arena.encounter, arena.fights[row], masks[row]) for row in rows]
        if self.render_mode == "ansi":
            return [*texts]
        print(*texts, sep="\n")
        return [None for _ in texts]

    def _show(self) -> None:
        if self.render_mode == "human":
            self._frames(range(self.batch.size))
