"""Distilling search into the network.

At each decision a few choices are tried one step ahead and judged by the network's own prospects.
The logits learn the gaps between them, and the prospects learn their mean. The dice are averaged
over instead of waited out, so a decision teaches far more than it does in PPO.
"""

from collections.abc import Generator
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from beastmind.agents.arena import LEARNER, NEW_FIGHT, Arena
from beastmind.agents.lookahead import COSTS, EQUITY, branch, flip_for_foes, utility
from beastmind.agents.rewards import Costs
from beastmind.policies.scripts import in_character
from beastmind.rules.core import MAX_COMBATANTS, Features, Mask, Numbers, Suite, Winner
from beastmind.rules.fights import recipe_for, streams
from beastmind.rules.ruleset import Game, ruleset
from beastmind.training.league import League
from beastmind.training.network import ILLEGAL, SetNetwork
from beastmind.training.optimizer import Optimizer
from beastmind.training.settings import SELF, Settings

CANDIDATES = 4
CURIOSITY = 2.0  # the scale of the noise on the logits that picks them
HOPELESS = 6.0  # logits behind the best, noise included, past which a choice is not tried
STRATA, TRIES = 3, 6
WHIMSY = 0.05  # the share of decisions that take any candidate, so that its sequel is known too
LEAST_LIKELIHOOD = 0.1
LEAST_STAKE = 0.1
VALUE_WEIGHT = 3.0
CHUNK = 1024  # rows at a time, to stay in the processor's cache


class Lessons(NamedTuple):
    features: Features
    roles: Numbers
    candidates: Numbers  # -1 for none
    gaps: Features  # each candidate's worth, less the best one's
    prospects: Features


class Decision(NamedTuple):
    lessons: Lessons  # with the prospects still from the party's side
    sides: Numbers
    thought: Features  # the prospects before looking ahead
    taken: Numbers  # which candidate
    likelihood: Features  # that it would be
    goes_on: NDArray[np.bool_]
    usual: NDArray[np.bool_]  # it was not taken on a whim


class Sparring:
    """Fights against the league, stopped at every decision of either side."""

    def __init__(
        self,
        rules: Game,
        sizes: tuple[int, int],
        count: int,
        network: SetNetwork,
        league: League,
        costs: Costs,
        lots: np.random.Generator,
    ) -> None:
        self._network, self._league, self._costs, self._lots = network, league, costs, lots
        self._arena = Arena(rules.empty(), recipe_for(Suite.VARIED, *sizes), count)
        self._arena.seats["players"] = LEARNER
        self._arena.seats["stream"] = streams(int(lots.integers(2**62)), count)
        self._rows, self._all = 2 * sizes[1], np.arange(count)
        self._members, self._learners = np.zeros((2, count), np.int64)
        # Against an opponent, prospects depend on who it is and on which of the two is to move.
        self._first_role = np.array(
            [0 if name == SELF else 1 + 2 * league.kinds.index(name) for name in league.names]
        )
        self._restart(self._all)

    def _restart(self, index: Numbers) -> None:
        while len(index):
            weights = self._league.weights
            self._members[index] = self._lots.choice(len(weights), len(index), p=weights)
            self._learners[index] = self._lots.integers(2, size=len(index))
            self._arena.advance(index, np.full(len(index), NEW_FIGHT))
            index = index[self._arena.fights[index].over]

    def _roles(self, index: Numbers, sides: Numbers) -> Numbers:
        first = self._first_role[self._members[index]]
        return np.asarray(first + (first > 0) * (sides != self._learners[index]))

    def _prospects(self, features: Features, roles: Numbers) -> Features:
        network, parts = self._network, []
        for at in range(0, len(roles), CHUNK):
            seen = network.see(network.tensor(features[at : at + CHUNK]))
            parts.append(network.prospects(seen, network.tensor(roles[at : at + CHUNK])))
        return torch.cat(parts).cpu().numpy()

    def _candidates(self, logits: Features, masks: Mask) -> Numbers:
        """The favourite, and its nearest rivals with some noise."""
        rows, actions = np.nonzero(masks)
        scores = logits[rows, actions]
        starts = np.searchsorted(rows, self._all)
        scores -= np.maximum.reduceat(scores, starts)[rows]
        noisy = scores + CURIOSITY * self._lots.gumbel(size=len(rows))
        noisy[scores == 0] = np.inf
        order = np.lexsort((-noisy, rows))
        ranks = np.arange(len(rows)) - starts[rows]
        kept = (ranks < CANDIDATES) & (noisy[order] > -HOPELESS)
        candidates = np.full((len(masks), CANDIDATES), -1)
        candidates[rows[kept], ranks[kept]] = actions[order][kept]
        return candidates

    def _try(self, candidates: Numbers, equities: Features) -> Features:
        """The value of each candidate, from the party's side."""
        rows, ranks = np.nonzero(candidates >= 0)
        seeds = self._lots.integers(2**62, size=len(candidates))[rows]
        fights = self._arena.fights[rows]
        branches = branch(fights, candidates[rows, ranks], seeds, STRATA, TRIES, rows=self._rows)
        choices, sides = branches.outcomes["choice"], branches.outcomes["side"]
        values, ongoing = branches.step_values(self._costs, equities[rows]), branches.ongoing
        ahead = self._prospects(branches.features, self._roles(rows[choices], sides))
        values[ongoing] += flip_for_foes(ahead, sides)[ongoing]
        values *= branches.outcomes["weight"][:, None]
        tried = np.zeros((*candidates.shape, 3), np.float32)
        tried[rows, ranks] = np.add.reduceat(values, np.searchsorted(choices, np.arange(len(rows))))
        return tried

    def _decide(self) -> Decision:
        network, fights = self._network, self._arena.fights
        features, sides = fights.observe(self._rows), fights.column("side")
        roles = self._roles(self._all, sides)
        seen = network.see(network.tensor(features))
        logits = network.logits(seen).cpu().numpy()
        thought = flip_for_foes(network.prospects(seen, network.tensor(roles)).cpu().numpy(), sides)

        candidates = self._candidates(logits, in_character(fights, self._rows))
        theirs = np.flatnonzero((roles > 0) & (sides != self._learners))
        candidates[theirs] = -1
        for member in np.unique(self._members[theirs]):
            index = theirs[self._members[theirs] == member]
            candidates[index, 0] = self._league.members[member].choose(fights[index].read_only())
        tried, offered = self._try(candidates, thought[:, EQUITY]), candidates >= 0

        own = np.where(offered, np.take_along_axis(logits, candidates, 1), ILLEGAL)
        chances = np.exp(own - own[:, :1])
        chances /= chances.sum(1, keepdims=True)
        utilities = utility(tried.reshape(-1, 3), sides.repeat(CANDIDATES)).reshape(offered.shape)
        gaps = (utilities - np.where(offered, utilities, -np.inf).max(1, keepdims=True)) * offered
        mean = (tried * chances[..., None]).sum(1)

        whimsical = (self._lots.random(len(own)) < WHIMSY) & offered[:, 1]
        scores = np.where(offered & whimsical[:, None], 0, own) + self._lots.gumbel(size=own.shape)
        taken = scores.argmax(1)
        likelihood = (1 - WHIMSY) * chances[self._all, taken] + WHIMSY / offered.sum(1)
        self._arena.advance(self._all, candidates[self._all, taken])
        goes_on, over = ~fights.over, np.flatnonzero(fights.over)
        winners = fights[over].column("winner")
        self._league.record(self._members[over], winners == self._learners[over] + Winner.PARTY)
        self._restart(over)
        lessons = Lessons(features, roles, candidates, gaps, mean)
        return Decision(lessons, sides, thought, taken, likelihood, goes_on, ~whimsical)

    @torch.no_grad()
    def play(self, settings: Settings) -> list[Lessons]:
        """Each surprise, where looking ahead proved the prospects wrong, is passed back in part.

        It mends the earlier prospects, and the gap of the choice that led to it.
        """
        decisions = [self._decide() for _ in range(settings.rollout)]
        all_lessons, surprise = [], np.zeros((len(self._all), 3), np.float32)
        for lessons, sides, thought, taken, likelihood, goes_on, usual in reversed(decisions):
            surprise *= settings.gae_lambda * goes_on[:, None]
            weight = settings.hindsight / np.maximum(likelihood, LEAST_LIKELIHOOD)
            lessons.gaps[self._all, taken] += weight * utility(surprise, sides)
            target = lessons.prospects + surprise * usual[:, None]
            surprise = target - thought
            all_lessons.append(lessons._replace(prospects=flip_for_foes(target, sides)))
        return all_lessons


def loss_of(network: SetNetwork, lessons: Lessons, temperature: float) -> Tensor:
    features, roles, candidates, gaps, wanted = map(network.tensor, lessons)
    seen = network.see(features)
    raw = network.raw_prospects(seen, roles)
    # Cross-entropy, whose slope is the plain error of the edge however sure the network is.
    judging = torch.logaddexp(raw[:, EQUITY], -raw[:, EQUITY]) - wanted[:, EQUITY] * raw[:, EQUITY]
    judging = judging + (raw[:, COSTS] - wanted[:, COSTS]).square().sum(1) / 2

    # Gaps shrink as a fight is decided. Undoing that makes the right logits the same throughout.
    stakes = (1 - raw[:, EQUITY].detach().tanh().square() + LEAST_STAKE).unsqueeze(1)
    logits = network.logits(seen).gather(1, candidates.clamp(min=0))
    # Regression, since the gaps are noisy and picking the best of them would favour the noisiest.
    weights = (logits.detach() / 2).masked_fill(candidates < 0, ILLEGAL).softmax(1)
    errors = logits * temperature - gaps / stakes
    errors = errors - (weights * errors).sum(1, keepdim=True)
    choosing = (stakes * weights * errors.square()).sum(1) / (2 * temperature)
    return (VALUE_WEIGHT * judging + choosing).mean()


def distil(
    network: SetNetwork, optimizer: Optimizer, league: League, settings: Settings, seed: int
) -> Generator[None, None, None]:
    """Yields after each rollout is learned from."""
    rules, lots = ruleset(settings.system), np.random.default_rng(seed)
    # Duels are short, so left to chance they would give few of the decisions.
    duels, crowds = (int(settings.envs * share) for share in (settings.duels, settings.crowds))
    kinds = [
        (rules.team_sizes, settings.envs - duels - crowds),
        ((1, 1), duels),
        ((rules.team_sizes[1] + 1, MAX_COMBATANTS // 2), crowds),
    ]
    rings = [
        Sparring(rules, sizes, count, network, league, settings.costs, lots)
        for sizes, count in kinds
        if count
    ]
    batches = max(1, settings.envs * settings.rollout // settings.batch)
    while True:
        played = [ring.play(settings) for ring in rings]
        pools = [Lessons(*map(np.concatenate, zip(*steps, strict=True))) for steps in played]
        for _ in range(settings.epochs):
            orders = [np.array_split(lots.permutation(len(pool.roles)), batches) for pool in pools]
            for parts in zip(*orders, strict=True):
                optimizer.zero_grad()
                for pool, rows in zip(pools, parts, strict=True):
                    if len(rows):
                        chosen = Lessons(*(field[rows] for field in pool))
                        share = len(rows) / sum(map(len, parts))
                        torch.autograd.backward(
                            share * loss_of(network, chosen, settings.temperature)
                        )
                optimizer.step()
        yield
