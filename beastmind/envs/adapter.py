"""What every adapter shares: feature and action names, rendering, and saving a state."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from beastmind.envs.batch import Batch
from beastmind.envs.text import in_brief, is_text
from beastmind.errors import InputError
from beastmind.formats.matching import match_option
from beastmind.rules.core import Mask
from beastmind.rules.encounters import Source
from beastmind.rules.game import Encounter

RENDER_MODES = ["ansi", "human", "rgb_array"]
METADATA = {"render_modes": RENDER_MODES, "render_fps": 2}

# Gymnasium, SB3 and PettingZoo all declare `info` and `options` as this type.
Info = dict[str, Any]


@dataclass(frozen=True)
class EnvState:
    """A snapshot of an environment, including its dice. It can be restored many times."""

    signature: tuple[object, ...]  # the options of the environment that it came from
    arrays: tuple[NDArray[np.uint8], ...]
    masks: Mask
    drawn: dict[int, Encounter]
    extra: Any = None  # the adapter's own


def check_signature(state: object, signature: tuple[object, ...]) -> None:
    if getattr(state, "signature", None) != signature:
        raise InputError("this state is from an environment with other options.")


def check_reset_options(options: Mapping[str, object] | None, *allowed: str) -> None:
    for name in options or ():
        if name not in (*allowed, "minari_autoseed"):  # Minari's collector hands its own on
            raise InputError(
                f'reset() takes no option "{name}". Give options when you make the environment.'
            )


def next_encounter(options: Info | None, *allowed: str) -> Source | None:
    """The encounter that `reset`'s options name, if any."""
    check_reset_options(options, "encounter", *allowed)
    return (options or {}).get("encounter")


class Adapter:
    """The base of each library's environment. `options` are those of `Batch`."""

    def __init__(
        self, size: int, system: str, render_mode: str | None = None, **options: Any
    ) -> None:
        if is_text(options.get("observation")):
            raise InputError(
                'only gym.make has observation="text". For several, add vectorization_mode="sync".'
            )
        self.batch = Batch(size, system, **options)
        self.render_mode = render_mode and match_option(render_mode, RENDER_MODES, "render mode")

    @property
    def feature_names(self) -> list[str]:
        """The name of each position in an observation."""
        return self.batch.arena.layout.feature_names(self.batch.rows)

    @property
    def action_names(self) -> list[str]:
        return self.batch.arena.layout.action_names(self.batch.rows)

    def get_state(self) -> EnvState:
        self.batch.must_be_started()
        arrays = tuple(array.copy() for array in self._arrays())
        return EnvState(
            self._signature(), arrays, self.batch.view.masks.copy(), self.batch.drawn.copy()
        )

    def set_state(self, state: EnvState, seed: int | None = None) -> Any:
        """Go back to a state, and return what `reset` would have returned there.

        The same dice follow, unless `seed` draws new ones. A fair search passes a seed.
        """
        check_signature(state, self._signature())
        for own, kept in zip(self._arrays(), state.arrays, strict=True):
            own[:] = kept
        self.batch.observe_again(state.masks)
        self.batch.started, self.batch.drawn = True, state.drawn.copy()
        if seed is not None:
            self.batch.reseed(range(seed, seed + self.batch.size))
        return self._after_set_state(state)

    def _after_set_state(self, state: EnvState) -> Any:
        raise NotImplementedError

    def _arrays(self) -> list[NDArray[np.uint8]]:
        """The state as bytes, since records are slow to copy field by field."""
        arena = self.batch.arena
        whole = (arena.fights.records, arena.seats, self.batch.episodes)
        return [array.view(np.uint8) for array in whole]

    def _signature(self) -> tuple[Any, ...]:
        batch = self.batch
        fights = *batch.source.signature, batch.arena.layout
        return type(self).__name__, *fights, batch.size, batch.rows, batch.seatings.tolist()

    def _frames(self, rows: Iterable[int]) -> list[Any]:
        """Render these fights. The `human` mode prints the text instead of returning it."""
        if self.render_mode is None:
            return [None for _ in rows]
        batch = self.batch
        batch.must_be_started()
        shown = [(batch.encounter_in(row), batch.arena.fights[row], row) for row in rows]
        if self.render_mode == "rgb_array":
            from beastmind.envs.pictures import picture_of  # Pillow is slow to import

            return [picture_of(encounter, fights.first) for encounter, fights, _ in shown]
        texts = [
            in_brief(encounter, fights, batch.view.masks[row]) for encounter, fights, row in shown
        ]
        if self.render_mode == "ansi":
            return texts
        print(*texts, sep="\n")
        return [None for _ in texts]

    def _render_if_human(self) -> None:
        if self.render_mode == "human":
            self._frames(range(self.batch.size))
