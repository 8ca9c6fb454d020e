"""The Arena runs many fights side by side, each with its own dice stream and players.

Evaluation, the environments and training all run on it. Scripts are played inside the compiled
loop. Other policies are called from Python, with a batch of the fights in which they are to move.
"""

from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import Annotated, Any, NamedTuple

import numpy as np

from beastmind.agents.rewards import RewardInputs, rounds_begun
from beastmind.agents.table_fights import TableFights
from beastmind.agents.workers import side_by_side
from beastmind.errors import InputError
from beastmind.jit.decorators import per_game, per_game_kernel
from beastmind.jit.records import Int16, Int64, Records, copy_record, dtype_of
from beastmind.policies.layouts import in_any_layout
from beastmind.policies.scripts import Policy, Script, Scripted, heuristic_value, scripted_action
from beastmind.policies.table_suite import MOST_FOES, MOST_GUESTS
from beastmind.rules import core
from beastmind.rules.core import (
    START,
    ActionBitset,
    Features,
    Mask,
    Numbers,
    Recipe,
    Side,
    Suite,
    Winner,
)
from beastmind.rules.dice import Tray, splitmix
from beastmind.rules.fights import Fights, agent_choices, copy_fight, recipe_for, write_selected
from beastmind.rules.game import Encounter
from beastmind.rules.layout import Layout
from beastmind.rules.selection import Selection, newest_action, select_choices, write_mask

# A player is a Script, or LEARNER, or FIRST_POLICY plus its index in `Arena.policies`.
LEARNER = len(Script)
FIRST_POLICY = LEARNER + 1
REROLLS = 10  # of each step that rolls dice, for the control variate
LEAST_SHARE = 256  # of the fights, for a thread: fewer would not repay handing them over
NEW_FIGHT = np.iinfo(np.int64).min  # given as an action, it starts a new fight


class Seats(RewardInputs):
    """One fight's players and dice stream, and what has happened since the learner last moved.

    `_advance` adds to `rounds` and `control_variate`, and whoever pays the reward clears them.
    The Stamina and Harm costs are all reported when the fight ends.
    """

    stream: Int64
    players: Annotated[list[Int16], 2]  # by side
    to_move: Int16  # the player; LEARNER once the fight is over
    mover: Side
    illegal: bool  # the latest action was illegal, and was replaced
    choices: ActionBitset  # those open to the learner, if it is to move


@per_game
def _step_with_control_variate(fight: Any, action: int, tray: Tray, spare: Records) -> float:
    """Step, and return the heuristic value reached, less its mean over other rolls of the dice.

    That difference has mean zero for any action, so a reward can subtract it without bias.
    """
    start = tray.stream
    copy_fight(spare[0], fight)
    core.step(fight, action, tray)
    end = tray.stream
    if end == start:  # no dice were rolled
        return 0.0
    mean = 0.0
    for reroll in range(REROLLS):
        copy_fight(spare[1], spare[0])
        tray.stream = splitmix(start, reroll) >> 2
        core.step(spare[1], action, tray)
        mean += heuristic_value(spare[1]) / REROLLS
    tray.stream = end
    return heuristic_value(fight) - mean


@per_game
def _play(
    fight: Any,
    seats: Seats,
    action: int,
    selection: Selection,
    choices: ActionBitset,
    tray: Tray,
    spare: Records,
) -> None:
    """Take the action, then let scripts play until the learner or another policy must decide.

    A script also makes any of the learner's decisions for which its layout has no action.
    """
    while True:
        if len(spare):  # see `Arena.use_control_variate`
            seats.control_variate += _step_with_control_variate(fight, action, tray, spare)
        else:
            core.step(fight, action, tray)
        over = fight.winner != Winner.NONE
        seats.to_move = script = LEARNER if over else seats.players[fight.side]
        if script > LEARNER:
            return
        if script == LEARNER:
            agent_choices(fight, choices)
            if select_choices(selection, choices) or over:
                copy_record(seats.choices, choices)
                return
            script = Script.BEHAVIOR.value
        action = scripted_action(fight, script, choices)  # type: ignore[arg-type]


@per_game_kernel
def _advance(
    records: Records,
    all_seats: Records,
    index: Numbers,
    actions: Numbers,
    starts: Records,
    recipes: Records,
    scratch: Records,
    trays: Records,
    spare: Records,
    newest_features: Features,
    selections: Records,
    features: Features,
    masks: Mask,
) -> None:
    # Numba accepts an array of one record several times faster than a bare record.
    recipe, choices, tray, selection = recipes[0], scratch[0], trays[0], selections[0]
    for row in range(len(index)):
        at, action = index[row], actions[row]
        fight, seats = records[at], all_seats[at]
        tray.stream = seats.stream
        if action == NEW_FIGHT:
            core.set_up(fight, starts[at if len(starts) > 1 else 0], recipe, tray)
            fight.capped, action = True, START
        else:
            if seats.to_move == LEARNER:
                copy_record(choices, seats.choices)
                action = newest_action(selection, action)
            else:
                agent_choices(fight, choices)
            if not core.allows(choices, action):
                seats.illegal, action = True, core.first_choice(choices)
        round_before = fight.round_number
        _play(fight, seats, action, selection, choices, tray, spare)
        seats.stream, seats.mover, seats.winner = tray.stream, fight.side, fight.winner
        seats.rounds += rounds_begun(round_before, fight.round_number)
        over = fight.winner != Winner.NONE
        for side in range(2):
            seats.harm_cost[side] = core.harm_cost(fight, side) if over else 0.0
            seats.stamina_cost[side] = core.stamina_cost(fight, side) if over else 0.0
        if len(features) and seats.to_move == LEARNER:
            write_selected(fight, selection, newest_features, features[at])
            write_mask(selection, choices, masks[at])
            if over:
                masks[at, 0] = 1  # samplers fail on an empty mask


class View(NamedTuple):
    """The learner's observation and action mask in each fight."""

    features: Features
    masks: Mask


_AS_IT_IS = np.array([recipe_for(Suite.FIXED)], dtype_of(Recipe))
_NO_VIEW = View(np.empty((0, 0), np.float32), np.empty((0, 0), np.int8))


def most_combatants(encounter: Encounter, recipe: Recipe) -> int:
    if recipe.suite == Suite.TABLE:
        return int(recipe.largest) + MOST_GUESTS + MOST_FOES
    return encounter.rows if recipe.suite == Suite.FIXED else 2 * int(recipe.largest)


class Arena:
    """`size` fights, which are copies of the encounter or are generated by the recipe.

    The learner's observations and actions, and `fights`, are in `layout`: by default, the newest.
    """

    def __init__(
        self, encounter: Encounter, recipe: Recipe, size: int, layout: Layout | int | None = None
    ) -> None:
        encounter.rules.load_scripts()
        self.encounter = encounter
        self.starts = encounter.fight  # a caller may set one record for each fight instead
        self.rows = most_combatants(encounter, recipe)
        self._recipe = np.array([recipe], dtype_of(Recipe))
        self.recipe: Recipe = self._recipe[0]
        self.table = None
        if recipe.suite == Suite.TABLE:  # the kernel then copies each fight's own encounter
            self.table = TableFights(encounter, self._recipe, size)
            self.starts = self.table.starts
            self._recipe = _AS_IT_IS
        self._in_newest = Fights.allocate(encounter.rules, size)
        self.fights = self._in_newest if layout is None else self._in_newest.in_layout(layout)
        self.layout = self.fights.layout
        self.seats = np.zeros(size, dtype_of(Seats))
        self.policies: list[Policy] = []
        self._scratch, self._spares = [self._new_scratch(0)], 0

    def _new_scratch(self, spares: int) -> tuple[Any, ...]:
        """What one thread needs, in the order that `_advance` takes it."""
        return (
            np.array([self.layout.no_choices()], dtype_of(ActionBitset)),
            np.zeros(1, dtype_of(Tray)),
            Fights.allocate(self.encounter.rules, spares).records,
            self.layout.scratch(),
            self.layout.selection,
        )

    def __getstate__(self) -> tuple[Any, ...]:
        recipe = self.recipe.suite, self.recipe.smallest, self.recipe.largest, self.recipe.kind
        records = self.fights.records.tobytes(), self.seats.tobytes()
        spares, layout = self._spares, self.layout
        return self.encounter, recipe, len(self.seats), records, self.policies, spares, layout

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        """Restore the cached dtypes. Numba compares a copy of a dtype in full at every call."""
        encounter, recipe, size, records, policies, spares, layout = state
        fight = encounter.fight.view(dtype_of(encounter.rules.fight_type))
        Arena.__init__(self, replace(encounter, fight=fight), recipe_for(*recipe), size, layout)
        for array, content in zip((self.fights.records, self.seats), records, strict=True):
            array.view(np.uint8)[:] = np.frombuffer(content, np.uint8)
        self.policies = policies
        if spares:
            self.use_control_variate()

    def won_by(self, side: int) -> Any:
        return self.seats["winner"] == Winner.PARTY + side

    def use_control_variate(self) -> None:
        """Allocate the spare fights that rerolls are played on, which turns rerolling on."""
        self._scratch, self._spares = [self._new_scratch(2)], 2

    def player(self, policy: Policy) -> int:
        """The number to put in `seats["players"]` for this policy."""
        if isinstance(policy, Scripted):
            return int(policy.script)
        for player, known in enumerate(self.policies, FIRST_POLICY):
            if known is policy:
                return player
        self.policies.append(policy)
        return FIRST_POLICY + len(self.policies) - 1

    def advance_on_threads(
        self, threads: int, index: Numbers, actions: Numbers, view: View, instead: Encounter | None
    ) -> None:
        """`advance`, with the fights shared out. No result depends on the number of threads."""
        parts = max(1, min(threads, len(index) // LEAST_SHARE))
        self._scratch += [self._new_scratch(self._spares) for _ in range(len(self._scratch), parts)]
        ends = [len(index) * part // parts for part in range(parts + 1)]
        side_by_side(
            partial(self.advance, index[start:end], actions[start:end], view, instead, thread)
            for thread, (start, end) in enumerate(pairwise(ends))
        )

    def advance(
        self,
        index: Numbers,
        actions: Numbers,
        view: View = _NO_VIEW,
        instead: Encounter | None = None,
        thread: int = 0,
    ) -> None:
        """Take an action, or NEW_FIGHT, in each indexed fight, and play to the learner's move.

        The learner's observation and mask go to those fights' rows of the two arrays in `view`.
        New fights are copies of `instead`, if it is given.
        """
        starts = (instead.fight, _AS_IT_IS) if instead else (self.starts, self._recipe)
        if self.table and not instead and len(new := index[actions == NEW_FIGHT]):
            self.table.renew(new, self.seats["stream"][new])
        records, rest = self.fights.records, starts + self._scratch[thread] + view
        _advance(records, self.seats, index, actions, *rest)
        while self.policies:
            waiting = index[self.seats["to_move"][index] >= FIRST_POLICY]
            if not len(waiting):
                return
            index, players = waiting, self.seats["to_move"][waiting]
            actions = np.empty(len(index), np.int64)
            for player, policy in enumerate(self.policies, FIRST_POLICY):
                if (theirs := players == player).any():
                    seen = self._in_newest[index[theirs]].read_only()
                    actions[theirs] = in_any_layout(policy).choose(seen)
            learner_illegal = self.seats["illegal"][index]
            self.seats["illegal"][index] = False
            _advance(records, self.seats, index, actions, *rest)
            if self.seats["illegal"][index].any():
                raise InputError("a policy chose an action that is not legal.")
            self.seats["illegal"][index] = learner_illegal
