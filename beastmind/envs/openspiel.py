"""One fight as an OpenSpiel game, with a chance node for each die.

A step that needs dice stops at the first roll that it lacks. It is tried again from its start once
those dice have been chosen, as it is for a player who rolls real ones.
"""

import threading
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

import numpy as np
import pyspiel

from beastmind.envs.sources import FightSource
from beastmind.envs.text import in_brief
from beastmind.errors import InputError
from beastmind.jit.records import as_blocks, blank, dtype_of
from beastmind.rules.core import START, Winner
from beastmind.rules.dice import RollNeededError, Tray
from beastmind.rules.encounters import Source
from beastmind.rules.fights import Fights, new_tray
from beastmind.rules.registry import DEFAULT_SYSTEM
from beastmind.rules.ruleset import ruleset
from beastmind.rules.sheets.builder import HouseRules
from beastmind.rules.versions import layout_of

CHANCE, TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)
SEEDS = 256  # the outcomes of a chance node that is not a die
LONGEST_GAME = 100_000
BOTH_SIDES = 0b11
RETURNS: dict[int, list[float]] = {Winner.PARTY: [1.0, -1.0], Winner.FOES: [-1.0, 1.0]}
PARAMETERS = {"system": DEFAULT_SYSTEM, "encounter": "", "max_combatants": 0, "layout": 0}
GAME_TYPE = pyspiel.GameType(
    short_name="beastmind",
    long_name="beastmind",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.PERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=2,
    min_num_players=2,
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification=PARAMETERS,
)


@dataclass(frozen=True)
class Node:
    """At a chance node, `record` is the fight before the step that waits."""

    record: bytes = b""  # empty until the fight is dealt
    player: int = CHANCE
    legal: tuple[int, ...] = ()
    winner: int = Winner.NONE
    action: int = START
    faces: tuple[int, ...] = ()  # of the step's dice so far
    dice: int = 0  # how many it needs before it is tried again
    sides: int = 0  # of the next die, or 0 if a seed is to be chosen
    tie_break: int | None = None  # the seed of what the step draws without dice

    def __deepcopy__(self, _: object) -> Self:
        return self  # OpenSpiel clones a state by copying its attributes


class _PerThread(threading.local):
    def __init__(self) -> None:
        self.tray = blank(Tray)
        self.tray.manual_sides = BOTH_SIDES


_LOCAL = _PerThread()


class FightGame(pyspiel.Game):  # type: ignore[misc]
    """Player 0 is the party, and player 1 the foes."""

    def __init__(
        self,
        params: dict[str, Any] | None = None,
        encounter: Source | None = None,
        house_rules: HouseRules = None,
    ) -> None:
        given: dict[str, Any] = PARAMETERS | (params or {})
        encounter = (given["encounter"] or None) if encounter is None else encounter
        suite, rows = "standard" if encounter is None else None, given["max_combatants"] or None
        self.source = FightSource(given["system"], suite, None, encounter, house_rules, rows)
        if self.source.draws:
            raise InputError("an OpenSpiel game has one encounter.")
        self.rules, self.rows = self.source.rules, self.source.rows
        self.layout = layout_of(self.rules, given["layout"] or self.rules.layout)
        self.action_names = self.layout.action_names(self.rows)
        info = pyspiel.GameInfo(
            num_distinct_actions=len(self.action_names),
            max_chance_outcomes=SEEDS,
            num_players=2,
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=LONGEST_GAME,
        )
        super().__init__(GAME_TYPE, info, given)

    def new_initial_state(self) -> "FightState":
        return FightState(self, Node())

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> "Observer":
        return Observer(self, bool(iig_obs_type and iig_obs_type.perfect_recall))

    def state_of(self, fights: Fights) -> "FightState":
        """The first of these fights, which has begun. Its history starts here."""
        if fights.rules is not self.rules or not fights.first.decisions:
            raise InputError(f"this takes a fight of {self.rules.name} that has begun.")
        own = fights[0].copy().in_layout(self.layout)
        own.records["capped"] = True
        return FightState(self, self._resting(own))

    def fights_in(self, record: bytes) -> Fights:
        records = np.frombuffer(bytearray(record), dtype_of(self.rules.fight_type))
        return Fights(self.rules, records, np.zeros(1, np.int64), self.layout)

    def _resting(self, fights: Fights) -> Node:
        record, fight = as_blocks(fights.records).tobytes(), fights.first
        if fight["winner"] != Winner.NONE:
            return Node(record, TERMINAL, winner=int(fight["winner"]))
        legal = np.flatnonzero(fights.legal(self.rows)).tolist()
        return Node(record, int(fight["side"]), tuple(legal))

    def _attempt(self, node: Node) -> Node:
        fights, tray = self.fights_in(node.record), _LOCAL.tray
        tray.stream = stream = (node.tie_break or 0) << 32
        tray.handed[: len(node.faces)] = node.faces
        tray.handed_count, tray.handed_used = len(node.faces), 0
        try:
            fights.step(node.action, tray)
        except RollNeededError:
            dice, sides = len(node.faces) + int(tray.wanted.dice), int(tray.wanted.sides)
            reached = replace(node, dice=dice, sides=sides)
        else:
            reached = self._resting(fights)
        is_unseeded = node.tie_break is None and tray.stream != stream
        return replace(node, sides=0) if is_unseeded else reached

    def after(self, node: Node, action: int) -> Node:
        if node.player != CHANCE:
            if action not in node.legal:
                raise InputError(f"{action} is not a legal choice now.")
            return self._attempt(Node(node.record, action=action))
        if not 0 <= action < (node.sides or SEEDS):
            raise InputError(f"{action} is not an outcome of this chance node.")
        if not node.record:
            encounter, recipe = self.source.scenario
            dealt = Fights.set_up(
                encounter, 1, new_tray(action), None if encounter.rows else recipe
            )
            dealt.records["capped"] = True
            return self._attempt(Node(as_blocks(dealt.records).tobytes()))
        if not node.sides:
            return self._attempt(replace(node, tie_break=action))
        node = replace(node, faces=(*node.faces, action + 1))
        return node if len(node.faces) < node.dice else self._attempt(node)


class FightState(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: FightGame, node: Node) -> None:
        super().__init__(game)
        self.node = node

    @property
    def fights(self) -> Fights:
        """A copy of the fight. At a chance node, it is as it was before the step that waits."""
        if not self.node.record:
            raise InputError("the fight has not been dealt yet.")
        fights: Fights = self.get_game().fights_in(self.node.record)
        return fights

    def current_player(self) -> int:
        return self.node.player

    def is_terminal(self) -> bool:
        return self.node.player == TERMINAL

    def returns(self) -> list[float]:
        return [*RETURNS.get(self.node.winner, (0.0, 0.0))]

    def chance_outcomes(self) -> list[tuple[int, float]]:
        count = self.node.sides or SEEDS
        return [(outcome, 1 / count) for outcome in range(count)]

    def _legal_actions(self, player: int) -> list[int]:
        return [*self.node.legal]

    def _apply_action(self, action: int) -> None:
        self.node = self.get_game().after(self.node, action)

    def _action_to_string(self, player: int, action: int) -> str:
        if player != CHANCE:
            return str(self.get_game().action_names[action])
        return f"d{self.node.sides}: {action + 1}" if self.node.sides else f"seed {action}"

    def __str__(self) -> str:
        node, game = self.node, self.get_game()
        if node.player == CHANCE:
            return f"Chance, after {' '.join(map(str, node.faces)) or 'no dice'}."
        fights, encounter = self.fights, game.source.scenario.encounter
        named = encounter if encounter.rows == fights.rows() else game.rules.empty()
        return in_brief(named, fights, fights.legal(game.rows)[0])


class Observer:
    """The environments' observation. It is the mover's, so it is zeros for anyone else."""

    def __init__(self, game: FightGame, with_history: bool) -> None:
        self._rows, self._with_history = game.rows, with_history
        self.tensor = np.zeros(game.layout.features(game.rows), np.float32)
        self.dict = {"observation": self.tensor}

    def set_from(self, state: FightState, player: int) -> None:
        self.tensor[:] = state.fights.observe(self._rows)[0] if player == state.node.player else 0

    def string_from(self, state: FightState, player: int) -> str:
        return str(state.history_str() if self._with_history else state)


def game_of(
    system: str,
    encounter: Source | None = None,
    house_rules: HouseRules = None,
    max_combatants: int = 0,
    layout: int = 0,
) -> FightGame:
    """Only a name or a path goes into the game's string, from which OpenSpiel can load it again."""
    params = {"system": ruleset(system).name, "max_combatants": max_combatants, "layout": layout}
    if isinstance(encounter, str | Path):
        params["encounter"] = str(encounter)
    return FightGame(params, encounter, house_rules)


pyspiel.register_game(GAME_TYPE, FightGame)
