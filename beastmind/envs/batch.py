"""The batched environment that every adapter wraps.

In a step, `Arena.advance` takes the learner's action and plays the opponent up to the learner's
next decision. `episodes.record_step` then pays `rewards.reward` for all that happened on the way.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import astuple, dataclass, fields
from math import isfinite
from numbers import Integral, Real
from typing import Any, NamedTuple

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray

from beastmind.agents.arena import LEARNER, LEAST_SHARE, NEW_FIGHT, Arena, View
from beastmind.agents.own_code import seeing
from beastmind.agents.rewards import Rewards
from beastmind.agents.roster import LEVELS, SCRIPTS, Agent, load_agent
from beastmind.agents.workers import cores
from beastmind.envs.episodes import (
    RESOLUTION,
    Episode,
    EpisodeRules,
    autoreset,
    copy_results,
    record_step,
)
from beastmind.envs.sources import Encounters, FightSource
from beastmind.errors import InputError
from beastmind.formats.matching import fold, match_option
from beastmind.jit.records import as_blocks, dtype_of
from beastmind.rules.core import FEATURE_LIMIT, POLICY_SEED_LIMIT, Mask, Numbers
from beastmind.rules.encounters import Source
from beastmind.rules.fights import Fights, streams
from beastmind.rules.game import Encounter
from beastmind.rules.layout import FIRST_LAYOUT, Layout
from beastmind.rules.observations import Observation, observed
from beastmind.rules.sheets.builder import HouseRules

Flags = NDArray[np.bool_]
Floats = NDArray[np.float64]
SIDES = {"party": [0], "foes": [1], "both": [0, 1]}
SELF = "self"  # as the opponent: the learner moves both sides
DEFAULT_REWARDS = Rewards()
MAX_FALSE_STARTS = 10_000
MAX_STEPS = np.iinfo(np.int32).max
POLICY_SEEDS = 3  # keeps the policies' seeds apart from the dice streams
_FLOAT, _BYTE = np.dtype(np.float32), np.dtype(np.int8)  # converted once, and not at every step
_WHOLE_NUMBERS = (int, np.int64)
_ILLEGAL = np.array(-1)  # lower actions are clamped to this, so none can mean NEW_FIGHT


def _as_rewards(given: Rewards | Mapping[str, float]) -> Rewards:
    """Also accepts a dict, which is what an `EnvSpec` holds after a trip through JSON."""
    if isinstance(given, Mapping):
        names = [field.name for field in fields(Rewards)]
        given = Rewards(
            **{match_option(name, names, "reward"): value for name, value in given.items()}
        )
    if not isinstance(given, Rewards):
        raise InputError("rewards takes a Rewards. Give a function as reward_function.")
    if not all(isinstance(value, Real) and isfinite(value) for value in astuple(given)):
        raise InputError("each of the rewards must be a finite number.")
    return given


def _step_limit(steps: int | None) -> int:
    if steps is None or steps == -1:  # no limit, as in `gym.make`
        return MAX_STEPS
    if steps < 1:
        raise InputError("max_episode_steps must be 1 or more.")
    return min(steps, MAX_STEPS)


@dataclass(frozen=True)
class Step:
    """The argument of a reward function, with an entry for each fight that was just stepped."""

    before: Fights
    after: Fights
    actions: Numbers
    sides: Numbers  # whose reward is asked for: 0 for the party, 1 for the foes
    rewards: Floats  # what `Rewards` gives


class StepResult(NamedTuple):
    rewards: Floats
    terminated: Flags
    truncated: Flags
    illegal: Flags
    won: Flags


def _threads_for(wanted: int | None, opponents: Iterable[Agent]) -> int:
    """An agent of the user's own may keep a state, so by default it gets one thread."""
    if wanted is None:
        names = (isinstance(one, str) and fold(one) in (*SCRIPTS, *LEVELS) for one in opponents)
        return cores() if all(names) else 1
    if not isinstance(wanted, Integral) or wanted < 1:
        raise InputError("threads must be a whole number, 1 or more.")
    return wanted


class Batch:
    """Many fights, with an episode in each.

    Each step makes a new `view`. Adapters hand out its features uncopied, so they are never reread.
    """

    def __init__(
        self,
        size: int,
        system: str,
        *,
        opponent: Agent | list[Agent] | tuple[Agent, ...] = "greedy",
        suite: str | None = None,
        team_size: int | tuple[int, int] | None = None,
        encounter: Encounters | None = None,
        house_rules: HouseRules = None,
        observation: Observation = "full",
        side: str | None = None,
        max_combatants: int | None = None,
        strict: bool = False,
        rewards: Rewards | Mapping[str, float] = DEFAULT_REWARDS,
        reward_function: Callable[[Step], ArrayLike] | None = None,
        max_episode_steps: int | None = None,
        layout: Layout | int = FIRST_LAYOUT,
        threads: int | None = None,
    ) -> None:
        if size < 1:
            raise InputError("num_envs must be 1 or more.")
        self.size, self.strict, self._reward_function = size, strict, reward_function
        self.source = FightSource(system, suite, team_size, encounter, house_rules, max_combatants)
        self.rules, self.rows, self.observation = self.source.rules, self.source.rows, observation
        layout = observed(self.rules, layout, observation, self.rows)
        self.arena = Arena(*self.source.scenario, size, layout)
        self._make_room_for_draws()
        self.drawn: dict[int, Encounter] = {}  # by fight, where it is not the arena's own
        features, actions = layout.features(self.rows), layout.actions(self.rows)
        self.observation_space = spaces.Box(-FEATURE_LIMIT, FEATURE_LIMIT, (features,), np.float32)
        self.action_space: spaces.Discrete[np.int64] = spaces.Discrete(actions)
        self._shapes = (size, features), (size, actions)

        self.both_sides = isinstance(opponent, str) and fold(opponent) == SELF
        if self.both_sides:
            if side is not None:
                raise InputError('with opponent="self" the learner moves both sides, so give none.')
            players, sides, self.threads = [LEARNER], [0], _threads_for(threads, [])
        else:
            pool = opponent if isinstance(opponent, list | tuple) else [opponent]
            policies = [load_agent(agent, self.rules, self.source.most) for agent in pool]
            players = [self.arena.player(seeing(one, layout, self.rows)) for one in policies]
            side = side or ("both" if encounter is None else "party")
            sides = SIDES[match_option(side, SIDES, "side")]
            self.threads = _threads_for(threads, pool)
        self.threads = min(self.threads, max(1, size // LEAST_SHARE))
        if not players:
            raise InputError("the list of opponents is empty.")
        self._sides = len(sides)
        self.seatings = np.array(
            [np.roll([LEARNER, player], side) for player in players for side in sides], np.int64
        )
        self.set_opponent_weights(np.ones(len(players)))

        rewards = _as_rewards(rewards)
        episode_rules = (*astuple(rewards), _step_limit(max_episode_steps))
        self._episode_rules = np.array([episode_rules], dtype_of(EpisodeRules))
        if rewards.less_luck:
            self.arena.use_control_variate()
        self.episodes = np.zeros(size, dtype_of(Episode))
        self._all, self._chosen = np.arange(size), np.zeros(size, np.int64)
        self.view = self._new_view()
        self.started = False
        self.arena.seats["stream"] = streams(None, size)

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self.episodes = self.episodes.view(dtype_of(Episode))  # see `Arena.__setstate__`
        self._episode_rules = self._episode_rules.view(dtype_of(EpisodeRules))
        self._make_room_for_draws()

    def _make_room_for_draws(self) -> None:
        if self.source.draws:
            self.arena.starts = Fights.allocate(self.rules, self.size).records

    def encounter_in(self, fight: int) -> Encounter:
        return self.drawn.get(fight, self.arena.encounter)

    @property
    def sides(self) -> Numbers:
        """The learner's side in each fight."""
        return self.episodes["side"].astype(np.int64)

    @property
    def opponents(self) -> Numbers:
        """Each fight's opponent, as an index into the list that was given."""
        return self.episodes["seating"].astype(np.int64) // self._sides

    def for_both_sides(self) -> dict[str, NDArray[Any]]:
        """What `info` gains if the learner moves both: who is to move, and each side's reward."""
        own, other, sides = self.episodes["reward"], self.episodes["other_reward"], self.sides
        rewards = np.stack([np.where(sides, other, own), np.where(sides, own, other)], axis=1)
        return {"side": self.episodes["mover"].astype(np.int64), "rewards": rewards}

    def set_opponent_weights(self, weights: ArrayLike) -> None:
        """Draw the opponents of new fights in these proportions."""
        shares = np.repeat(np.asarray(weights, np.float64), self._sides)
        running = shares.cumsum()
        if len(shares) != len(self.seatings) or shares.min() < 0 or not 0 < running[-1] < np.inf:
            raise InputError("give each opponent a weight of 0 or more, and not all 0.")
        self._cumulative_weights = running / running[-1] * RESOLUTION

    def ended(self) -> Flags:
        ended: Flags = self.episodes["terminated"] | self.episodes["truncated"]
        return ended

    def action_masks(self) -> Flags:
        self.must_be_started()
        return self.view.masks.astype(bool)

    def must_be_started(self) -> None:
        if not self.started:
            raise InputError("call reset() first.")

    def seed(self, seeds: Iterable[int | None], index: Numbers | None = None) -> None:
        """Seed the dice of the indexed fights, or of all. A seed of None changes nothing."""
        for row, seed in enumerate(seeds):
            if seed is not None:
                at = row if index is None else index[row]
                self.arena.seats["stream"][at] = streams(seed, 1)[0]

    def reseed(self, seeds: Sequence[int]) -> None:
        """Reseed everything that is random: the dice, and the opponent's random choices."""
        self.seed(seeds)
        policy_seeds = [streams(seed, 1, POLICY_SEEDS)[0] % POLICY_SEED_LIMIT for seed in seeds]
        self.arena.fights.records["policy_seed"] = policy_seeds

    def observe_again(self, masks: Mask) -> None:
        self.view = View(self.arena.fights.observe(self.rows), masks.copy())

    def reset(self, index: Numbers | None = None, encounter: Source | None = None) -> None:
        """Reset the indexed fights, or all, into a new view. An encounter is for this episode."""
        instead = None if encounter is None else self.source.load(encounter)
        if index is None:
            self.view = self._new_view()
        else:
            self.must_be_started()
            self.observe_again(self.view.masks)
        self.restart(self._all if index is None else index, instead)

    def restart(self, index: Numbers, instead: Encounter | None = None) -> None:
        """Reset the indexed fights, writing into the current view."""
        self._advance(index, np.full(len(index), NEW_FIGHT), True, instead)

    def step(self, actions: ArrayLike) -> StepResult:
        """Step every fight. One that has ended is reset instead."""
        actions = np.asarray(actions)
        if actions.size != self.size:
            raise InputError(f"give {self.size} actions, not {actions.size}.")
        self.step_in_place(actions.ravel(), resetting=True)
        rewards, flags = np.empty(self.size), np.empty((4, self.size), bool)
        copy_results(self.episodes, rewards, flags)
        return StepResult(rewards, flags[0], flags[1], flags[2], flags[3])

    def step_in_place(self, actions: ArrayLike, resetting: bool = False) -> None:
        """Step, and leave the results in `episodes`. Ended fights need `resetting`."""
        if not self.started:
            self.must_be_started()
        chosen = self._chosen
        try:
            if type(actions) in _WHOLE_NUMBERS:  # a ufunc would cost one fight a tenth of its step
                chosen.fill(actions if actions >= 0 else -1)  # type: ignore[operator]
            else:
                np.maximum(actions, _ILLEGAL, out=chosen, dtype=np.int64)
        except (TypeError, ValueError, OverflowError):
            raise InputError(f"an action is one whole number, not {actions!r:.60}.") from None
        if self.strict:
            self._refuse_illegal(chosen)
        before = self._reward_function and self.arena.fights.copy()
        self.view = self._new_view()
        self._advance(self._all, chosen, resetting)
        if before:
            self._call_reward_function(before, chosen)

    def _advance(
        self, index: Numbers, actions: Numbers, resetting: bool, instead: Encounter | None = None
    ) -> None:
        """A new fight that ends before the learner's first choice is drawn again."""
        seats, episodes = self.arena.seats, self.episodes
        self.started = False  # if an opponent raises, the fights are left between decisions
        false_starts = 0
        while false_starts < MAX_FALSE_STARTS:
            if resetting:
                autoreset(seats, episodes, index, actions, self.seatings, self._cumulative_weights)
                if instead or self.drawn or self.source.draws:
                    self._draw(index[actions == NEW_FIGHT], instead)
            if self.threads > 1:
                self.arena.advance_on_threads(self.threads, index, actions, self.view, instead)
            else:
                self.arena.advance(index, actions, self.view, instead)
            if not record_step(seats, episodes, index, actions, self._episode_rules):
                self.started = True
                return
            again = (actions == NEW_FIGHT) & episodes["terminated"][index]
            index, actions, false_starts = index[again], actions[again], false_starts + 1
        raise InputError("this encounter keeps ending before the learner's first choice.")

    def _draw(self, new: Numbers, instead: Encounter | None) -> None:
        starts, dice = as_blocks(self.arena.starts), self.arena.seats["stream"][new]
        for at, stream in zip(new.tolist(), dice.tolist(), strict=True):
            if instead:
                self.drawn[at] = instead
            elif self.source.draws:
                self.drawn[at] = self.source.draw(stream)
                starts[at] = as_blocks(self.drawn[at].fight)[0]
            else:
                self.drawn.pop(at, None)

    def _call_reward_function(self, before: Fights, chosen: Numbers) -> None:
        assert self._reward_function
        played = (chosen != NEW_FIGHT).nonzero()[0]
        if not len(played):
            return
        fights = before[played], self.arena.fights[played].read_only()
        for other, name in enumerate(["reward", "other_reward"][: 1 + self.both_sides]):
            paid, sides = self.episodes[name], self.sides[played] ^ other
            given = self._reward_function(Step(*fights, chosen[played], sides, paid[played]))
            rewards = np.asarray(given, np.float64)
            if rewards.shape not in ((), played.shape) or not np.isfinite(rewards).all():
                raise InputError("a reward function must give a finite number for each fight.")
            paid[played] = rewards

    def _new_view(self) -> View:
        features, masks = self._shapes
        return tuple.__new__(View, (np.empty(features, _FLOAT), np.empty(masks, _BYTE)))

    def _refuse_illegal(self, actions: Numbers) -> None:
        within = np.clip(actions, 0, self.action_space.n - 1)
        wrong = (within != actions) | (self.view.masks[self._all, within] == 0)
        wrong &= ~self.ended()
        if wrong.any():
            raise InputError(f"action {actions[wrong][0]} is not legal now.")
