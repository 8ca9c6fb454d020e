"""`Fights`: a batch of one game's fights, with vectorised `legal`, `observe` and `step`."""

from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike

from beastmind.errors import InputError
from beastmind.jit.decorators import per_game, per_game_kernel
from beastmind.jit.records import Records, as_blocks, blank, copy_in_part, copy_record, dtype_of
from beastmind.rules import core
from beastmind.rules.core import (
    START,
    ActionBitset,
    Features,
    FightKind,
    Mask,
    Numbers,
    Recipe,
    Suite,
    Winner,
)
from beastmind.rules.dice import Tray
from beastmind.rules.layout import FIRST_LAYOUT, Layout
from beastmind.rules.selection import (
    Selection,
    erase,
    hide_secrets,
    hides_verbs,
    newest_action,
    rough_health,
    select_choices,
    select_features,
    write_mask,
)
from beastmind.rules.versions import (
    Versioned,
    layout_of,
    observe_newer,
    observe_raw,
    observe_spaced,
)


class CompiledRules(Versioned, Protocol):
    """The part of a `Game` that is needed to run its kernels."""

    @property
    def fight_type(self) -> Any: ...
    @property
    def network_inputs(self) -> object: ...
    def load_scripts(self) -> object: ...


class StartingPosition(Protocol):
    """The part of an `Encounter` that is needed to set up a fight."""

    @property
    def rules(self) -> CompiledRules: ...
    @property
    def fight(self) -> Records: ...


@per_game
def agent_choices(fight: Any, choices: ActionBitset) -> None:
    core.legal(fight, choices)
    core.restrict(fight, choices)


@per_game
def copy_fight(into: Any, fight: Any) -> None:
    """Copy all but the unused combatant slots, which no rule reads."""
    copy_in_part(into, fight, fight.combatants, fight.count)


@per_game
def write_observation(fight: Any, out: Features) -> None:
    """In the newest layout."""
    erase(out)
    if fight.winner == Winner.NONE:  # a finished fight has no actor, and is observed as zeros
        core.observe(fight, out)
        observe_newer(fight, out)


@per_game
def _write_in_place(fight: Any, selection: Selection, out: Features) -> bool:
    first_row, row_size = selection.general.selected, selection.row.selected
    if selection.raw:
        return observe_raw(fight, out, first_row, row_size)
    return observe_spaced(fight, out, first_row, row_size)


@per_game
def write_selected(fight: Any, selection: Selection, scratch: Features, out: Features) -> None:
    """Write the observation in any layout."""
    erase(out)
    if fight.winner != Winner.NONE or (
        selection.leading and _write_in_place(fight, selection, out)
    ):
        return
    general, row, newest = selection.general, selection.row, out
    if not selection.every_feature:
        newest = scratch[: max(selection.least, general.among + fight.count * row.among)]
        erase(newest)
    if not (selection.raw and observe_raw(fight, newest, general.among, row.among)):
        core.observe(fight, newest)
    if selection.newer_features:
        observe_newer(fight, newest)
    if not selection.every_feature:
        select_features(selection, newest, fight.count, out)
    for slot in range(fight.count * selection.hides_enemies):
        who = fight.combatants[slot]
        if who.side != fight.side:
            health = rough_health(who.hp, core.max_hp(fight, who))
            hide_secrets(selection, health, out[general.selected + slot * row.selected :])


@per_game_kernel
def _legal(
    records: Records,
    index: Numbers,
    selections: Records,
    choices: ActionBitset,
    everything: bool,
    out: Mask,
) -> None:
    for row in range(len(index)):
        fight = records[index[row]]
        core.legal(fight, choices)
        if not everything:
            core.restrict(fight, choices)
        write_mask(selections[0], choices, out[row])


@per_game_kernel
def _observe(
    records: Records, index: Numbers, selections: Records, scratch: Features, out: Features
) -> None:
    for row in range(len(index)):
        write_selected(records[index[row]], selections[0], scratch, out[row])


@per_game
def _step_to_a_choice(
    fight: Any, action: int, selection: Selection, choices: ActionBitset, tray: Tray
) -> None:
    """Step, and take the first choice at each decision for which the layout has no action."""
    while True:
        core.step(fight, action, tray)
        if fight.winner != Winner.NONE or not hides_verbs(selection):
            return
        agent_choices(fight, choices)
        action = core.first_choice(choices)
        if select_choices(selection, choices):
            return


@per_game_kernel
def _step(
    records: Records,
    index: Numbers,
    actions: Numbers,
    selections: Records,
    choices: ActionBitset,
    tray: Tray,
) -> int:
    """Take every action and return -1, or take none and return the first illegal row."""
    for row in range(len(index)):
        fight = records[index[row]]
        if actions[row] != (core.SETTLE if fight.decisions else START):
            core.legal(fight, choices)
            action = newest_action(selections[0], actions[row])
            if fight.decisions == 0 or not core.allows(choices, action):
                return row
            actions[row] = action
    for row in range(len(index)):
        _step_to_a_choice(records[index[row]], actions[row], selections[0], choices, tray)
    return -1


@per_game_kernel
def _generate(records: Records, empty: Records, recipe: Recipe, tray: Tray) -> None:
    for row in range(len(records)):
        core.set_up(records[row], empty[0], recipe, tray)


@per_game_kernel
def _recover(records: Records, index: Numbers, tray: Tray) -> None:
    for row in range(len(index)):
        core.recover(records[index[row]], tray)


def streams(seed: int | None, count: int, *purpose: int) -> Numbers:
    """Seeds for independent dice streams. A larger `count` only adds more at the end."""
    if seed is not None and seed < 0:
        raise InputError(f"a seed is 0 or more, not {seed}.")
    state = np.random.SeedSequence(seed, spawn_key=purpose).generate_state(count, np.uint64)
    return (state >> np.uint64(2)).astype(np.int64)  # with room to count upwards


def new_tray(seed: int | None = None) -> Tray:
    tray = blank(Tray)
    tray.stream = streams(seed, 1)[0]
    return tray


def recipe_for(
    suite: Suite, smallest: int = 0, largest: int = 0, kind: FightKind = FightKind.ANY
) -> Recipe:
    if suite != Suite.FIXED and not 1 <= smallest <= largest <= core.MAX_COMBATANTS // 2:
        raise InputError(f"a team has 1 to {core.MAX_COMBATANTS // 2} members.")
    recipe = blank(Recipe)
    recipe.suite, recipe.smallest, recipe.largest, recipe.kind = suite, smallest, largest, kind
    return recipe


@dataclass(frozen=True)
class Fights:
    """A view of some of the fights in an array. Indexing copies nothing. It holds no dice.

    Its observations and action numbers are those of its `layout`.
    """

    rules: CompiledRules
    records: Records
    index: Numbers
    _layout: Layout | None = None  # by default, the newest
    _writable: Records | None = None  # the same memory, if `records` is read-only

    @classmethod
    def set_up(
        cls,
        encounter: StartingPosition,
        count: int,
        tray: Tray,
        recipe: Recipe | None = None,
        layout: Layout | int = FIRST_LAYOUT,
    ) -> "Fights":
        """Copies of an encounter, or generated fights. Step them with START to begin."""
        fights = cls.allocate(encounter.rules, count).in_layout(layout)
        if recipe is not None and recipe.suite == Suite.TABLE:
            raise InputError("the table suite is evened out by play, so only an Arena can draw it.")
        if recipe is not None:
            _generate(fights.records, encounter.fight, recipe, tray)
            return fights
        # Done here, so that a live game never has to compile the generator.
        rng = np.random.default_rng(int(tray.stream))
        policy_seeds = rng.integers(core.POLICY_SEED_LIMIT, size=count)
        for fight, policy_seed in zip(fights.records, policy_seeds, strict=True):
            copy_record(fight, encounter.fight[0])
            fight.policy_seed = policy_seed
        return fights

    @classmethod
    def allocate(cls, rules: CompiledRules, count: int) -> "Fights":
        return cls(rules, np.zeros(count, dtype_of(rules.fight_type)), np.arange(count))

    def __len__(self) -> int:
        return len(self.index)

    def __getitem__(self, rows: Any) -> "Fights":
        index = np.array(self.index[rows], ndmin=1)
        return Fights(self.rules, self.records, index, self._layout, self._writable)

    @property
    def layout(self) -> Layout:
        return self._layout or self.rules.layout

    def in_layout(self, layout: Layout | int) -> "Fights":
        """The same fights, with the features and action numbers of this layout or version."""
        if (layout := layout_of(self.rules, layout)) is self.layout:
            return self
        return Fights(self.rules, self.records, self.index, layout, self._writable)

    def read_only(self) -> "Fights":
        """A view to hand to a policy. Writing to it raises an error, but a `copy()` is writable."""
        records = self.records.view()
        records.flags.writeable = False
        return Fights(self.rules, records, self.index.copy(), self._layout, self.kernel_input)

    @property
    def kernel_input(self) -> Records:
        """The array to pass to a kernel that only reads. A read-only one would recompile it."""
        return self.records if self._writable is None else self._writable

    def copy(self) -> "Fights":
        fights = Fights.allocate(self.rules, len(self)).in_layout(self.layout)
        as_blocks(fights.records)[:] = as_blocks(self.records)[self.index]
        return fights

    @property
    def first(self) -> Any:
        """The record of the first fight, which in a live game is the only one."""
        return self.records[self.index[0]]

    def column(self, name: str) -> Numbers:
        """One of the `FightCore` fields, for each fight."""
        values: Numbers = self.records[name][self.index]
        return values

    @property
    def over(self) -> Any:
        return self.column("winner") != Winner.NONE

    def rows(self, wanted: int | None = None) -> int:
        """The rows of an observation or mask: `wanted`, or else the most combatants in a fight."""
        needed = int(self.column("count").max(initial=0))
        if wanted is not None and wanted < needed:
            raise InputError(f"a fight of {needed} combatants does not fit in {wanted} rows.")
        return wanted or needed

    def legal(self, rows: int | None = None, *, everything: bool = False) -> Mask:
        """An agent's action mask. `everything` adds the choices that only a person may make."""
        layout = self.layout
        mask = np.empty((len(self), layout.actions(self.rows(rows))), np.int8)
        _legal(
            self.kernel_input, self.index, layout.selection, layout.no_choices(), everything, mask
        )
        return mask

    def observe(self, rows: int | None = None) -> Features:
        layout = self.layout
        features = np.empty((len(self), layout.features(self.rows(rows))), np.float32)
        _observe(self.kernel_input, self.index, layout.selection, layout.scratch(), features)
        return features

    def step(self, actions: ArrayLike, tray: Tray) -> None:
        """Take one action in each fight, in order, with dice from the tray."""
        self._must_be_writable()
        actions = np.array(np.broadcast_to(actions, len(self)), np.int64)
        selection, choices = self.layout.selection, self.layout.no_choices()
        refused = _step(self.records, self.index, actions, selection, choices, tray)
        if refused >= 0:
            raise InputError(f"{actions[refused]} is not a legal choice now.")

    def recover(self, tray: Tray) -> None:
        self._must_be_writable()
        _recover(self.records, self.index, tray)

    def _must_be_writable(self) -> None:
        if self._writable is not None:
            raise InputError("these fights are read-only. Play on a copy: fights.copy().")
