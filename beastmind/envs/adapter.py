"""What every adapter shares: feature and action names, rendering, and saving a state."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from beastmind.envs.batch import Batch
from beastmind.errors import InputError, printable
from beastmind.formats.matching import match_option
from beastmind.rules.core import Mask, Winner
from beastmind.rules.fights import Fights
from beastmind.rules.game import Encounter
from beastmind.rules.text.menus import reason

RENDER_MODES = ["ansi", "human"]
METADATA = {"render_modes": RENDER_MODES, "render_fps": 1}
ENDINGS = {
    Winner.PARTY: "The party wins.",
    Winner.FOES: "The foes win.",
    Winner.STANDOFF: "It is a stand-off.",
}

# Gymnasium, SB3 and PettingZoo all declare `info` and `options` as this type.
Info = dict[str, Any]


@dataclass(frozen=True)
class EnvState:
    """A snapshot of an environment, including its dice. It can be restored many times."""

    signature: tuple[object, ...]  # the options of the environment that it came from
    arrays: tuple[NDArray[np.uint8], ...]
    masks: Mask
    extra: Any = None  # the adapter's own


def check_signature(state: object, signature: tuple[object, ...]) -> None:
    if getattr(state, "signature", None) != signature:
        raise InputError("this state is from an environment with other options.")


def check_reset_options(options: Mapping[str, object] | None, *allowed: str) -> None:
    for name in options or ():
        if name not in allowed:
            raise InputError(
                f'reset() takes no option "{name}". Give options when you make the environment.'
            )


def _render(encounter: Encounter, fights: Fights, mask: Mask) -> str:
    """The first of the fights: the ground, the combatants, and each legal action by number."""
    rules, fight, names = encounter.rules, fights.first, encounter.names
    if not encounter.rows:
        names = names.with_stand_ins(fight)
    narrator = rules.narrator(names)
    lines = [*narrator.heading(fight), *narrator.scene(fight)]
    sheets = narrator.combatants(fight)
    width = max(len(sheet.name) for sheet in sheets)
    for sheet in sheets:
        facts = [f"{sheet.hp:g}/{sheet.max_hp:g}", *sheet.conditions, *sheet.tags]
        shown = facts if sheet.status == "active" else [sheet.status]
        lines.append("  ".join(["", f"{sheet.side:5}", sheet.name.ljust(width), *shown]))
    if fight.winner != Winner.NONE:
        lines.append(ENDINGS[Winner(fight.winner)])
    else:
        lines.append(f"{narrator.name(fight.actor)} chooses:")
        actions = mask.nonzero()[0]
        newest = rules.layout.actions_from(fights.layout, actions).tolist()
        choices = narrator.choices(fights.in_layout(rules.layout), newest)
        lines += [f"{at:5}  {reason(choice)}" for at, choice in zip(actions, choices, strict=True)]
    return "".join(f"{printable(line)}\n" for line in lines)


class Adapter:
    """The base of each library's environment. `options` are those of `Batch`."""

    def __init__(
        self, size: int, system: str, render_mode: str | None = None, **options: Any
    ) -> None:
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
        return EnvState(self._signature(), arrays, self.batch.view.masks.copy())

    def set_state(self, state: EnvState, seed: int | None = None) -> Any:
        """Go back to a state, and return what `reset` would have returned there.

        The same dice follow, unless `seed` draws new ones. A fair search passes a seed.
        """
        check_signature(state, self._signature())
        for own, kept in zip(self._arrays(), state.arrays, strict=True):
            own[:] = kept
        self.batch.observe_again(state.masks)
        self.batch.started = True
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
        batch, encounter = self.batch, self.batch.arena.encounter
        fights = encounter.rules.name, encounter.name, encounter.rows, batch.arena.layout
        return type(self).__name__, *fights, batch.size, batch.rows, batch.seatings.tolist()

    def _frames(self, rows: Iterable[int]) -> list[str | None]:
        """Render these fights as text. The `human` mode prints it instead of returning it."""
        if self.render_mode is None:
            return [None for _ in rows]
        self.batch.must_be_started()
        arena, masks = self.batch.arena, self.batch.view.masks
        texts = [_render(arena.encounter, arena.fights[row], masks[row]) for row in rows]
        if self.render_mode == "ansi":
            return [*texts]
        print(*texts, sep="\n")
        return [None for _ in texts]

    def _render_if_human(self) -> None:
        if self.render_mode == "human":
            self._frames(range(self.batch.size))
