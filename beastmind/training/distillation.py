"""Policy distillation from one-ply search.

At each decision, a few candidate actions are tried one ply ahead and scored by the network's own
value head. The policy learns their advantages, and the value head learns their mean. The lookahead
averages over the dice, so each decision gives a far less noisy target than it does in PPO.
"""

from collections.abc import Generator
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from beastmind.agents.arena import LEARNER, NEW_FIGHT, Arena
from beastmind.agents.lookahead import COSTS, EQUITY, branch, flip_for_foes, utility
from beastmind.rules.core import Features, Numbers, Winner
from beastmind.rules.fights import streams
from beastmind.training.arenas import training_arenas
from beastmind.training.league import League
from beastmind.training.network import ILLEGAL, Trainable
from beastmind.training.optimizer import Optimizer
from beastmind.training.readers import Reader, reader_for
from beastmind.training.settings import SELF, Settings

CANDIDATES = 3
GUMBEL_SCALE = 2.0  # of the noise that is added to the logits to pick the candidates
HOPELESS = 6.0  # logits behind the best, noise included, past which a choice is not tried
STRATA, TRIES = 2, 6
EPSILON = 0.05  # the share of decisions that take a random candidate, to explore
MIN_PROBABILITY = 0.1  # caps the importance weight of a TD error
MIN_STAKE = 0.1  # keeps the policy's targets finite in a fight that is decided
VALUE_WEIGHT = 3.0  # of the value loss, against the policy loss
CHUNK = 384  # candidates at a time, to stay in the processor's cache


class Samples(NamedTuple):
    features: Features
    roles: Numbers
    candidates: Numbers  # -1 for none
    advantages: Features  # each candidate's utility, less the best one's
    values: Features


class Decision(NamedTuple):
    samples: Samples  # with the values still from the party's side
    sides: Numbers
    predicted: Features  # the value head's output, before the lookahead
    taken: Numbers  # which candidate
    probability: Features  # of taking it
    continues: NDArray[np.bool_]
    on_policy: NDArray[np.bool_]  # it was not an exploring move


class SearchRollouts:
    """Fights against the league, stopped at every decision of either side."""

    def __init__(
        self,
        arena: Arena,
        network: Trainable,
        league: League,
        settings: Settings,
        rng: np.random.Generator,
    ) -> None:
        self._network, self._league, self._settings, self._rng = network, league, settings, rng
        self._arena, count = arena, len(arena.seats)
        arena.seats["players"] = LEARNER
        arena.seats["stream"] = streams(int(rng.integers(2**62)), count)
        self._all = np.arange(count)
        self._members = np.zeros(count, np.int64)  # each fight's opponent in the league
        self._learner_sides = np.zeros(count, np.int64)
        self._is_self = np.array(league.names) == SELF
        self._restart(self._all)

    def _restart(self, index: Numbers) -> None:
        while len(index):
            weights = self._league.weights
            self._members[index] = self._rng.choice(len(weights), len(index), p=weights)
            self._learner_sides[index] = self._rng.integers(2, size=len(index))
            self._arena.advance(index, np.full(len(index), NEW_FIGHT))
            index = index[self._arena.fights[index].over]

    def _roles(self, index: Numbers, sides: Numbers) -> Numbers:
        return np.asarray(
            self._league.roles[self._members[index], sides ^ self._learner_sides[index]]
        )

    def _candidates(self, logits: Features) -> Numbers:
        """The best choice, and a few others that are sampled by the Gumbel top-k trick."""
        rows, actions = np.nonzero(logits > -np.inf)
        scores = logits[rows, actions]
        starts = np.searchsorted(rows, self._all)
        scores -= np.maximum.reduceat(scores, starts)[rows]
        noisy = scores + GUMBEL_SCALE * self._rng.gumbel(size=len(rows))
        noisy[scores == 0] = np.inf
        order = np.lexsort((-noisy, rows))
        ranks = np.arange(len(rows)) - starts[rows]
        kept = (ranks < CANDIDATES) & (noisy[order] > -HOPELESS)
        candidates = np.full((len(logits), CANDIDATES), -1)
        candidates[rows[kept], ranks[kept]] = actions[order][kept]
        return candidates

    def _look_ahead(self, reader: Reader, actions: Numbers, equities: Features) -> Features:
        """The value of each candidate, from the party's side."""
        rows, ranks = np.nonzero(actions >= 0)
        seeds = self._rng.integers(2**62, size=len(actions))
        tried = np.zeros((*actions.shape, 3), np.float32)
        for start in range(0, len(rows), CHUNK):
            row, rank = rows[start : start + CHUNK], ranks[start : start + CHUNK]
            fights = self._arena.fights[row]
            branches = branch(fights, actions[row, rank], seeds[row], STRATA, TRIES)
            choices, ongoing = branches.outcomes["choice"], branches.ongoing
            values, sides = (
                branches.step_values(self._settings.costs, equities[row]),
                branches.outcomes["side"][ongoing],
            )
            ahead = reader.values(
                branches.fights[ongoing], self._roles(row[choices[ongoing]], sides)
            )
            values[ongoing] += flip_for_foes(ahead, sides)
            values *= branches.outcomes["weight"][:, None]
            tried[row, rank] = np.add.reduceat(
                values, np.searchsorted(choices, np.arange(len(row)))
            )
        return tried

    def _decide(self, reader: Reader) -> Decision:
        fights = self._arena.fights
        sides = fights.column("side")
        roles = self._roles(self._all, sides)
        is_learner = self._is_self[self._members] | (sides == self._learner_sides)
        features, logits, numbers, values, is_greedy = reader.read(fights, roles, is_learner)
        predicted = flip_for_foes(values, sides)

        candidates, theirs = self._candidates(logits), np.flatnonzero(~is_learner)
        candidates[theirs, 1:] = -1
        offered = candidates >= 0
        actions = np.where(offered, np.take_along_axis(numbers, candidates, 1), -1)
        for member in np.unique(self._members[theirs]):
            index = theirs[self._members[theirs] == member]
            actions[index, 0] = self._league.members[member].choose(fights[index].read_only())
        tried = self._look_ahead(reader, actions, predicted[:, EQUITY])

        own = np.where(offered, np.take_along_axis(logits, candidates, 1), ILLEGAL)
        chances = np.exp(own - own[:, :1])
        chances /= chances.sum(1, keepdims=True)
        utilities = utility(tried.reshape(-1, 3), sides.repeat(CANDIDATES)).reshape(offered.shape)
        stakes = 1 - values[:, :1] ** 2 + MIN_STAKE
        utilities += self._settings.margin * stakes * np.take_along_axis(is_greedy, candidates, 1)
        best = np.where(offered, utilities, -np.inf).max(1, keepdims=True)
        advantages = (utilities - best) * offered
        mean = (tried * chances[..., None]).sum(1)

        exploring = (self._rng.random(len(own)) < EPSILON) & offered[:, 1]
        scores = np.where(offered & exploring[:, None], 0, own) + self._rng.gumbel(size=own.shape)
        taken = scores.argmax(1)
        probability = (1 - EPSILON) * chances[self._all, taken] + EPSILON / offered.sum(1)
        self._arena.advance(self._all, actions[self._all, taken])
        continues, over = ~fights.over, np.flatnonzero(fights.over)
        won = fights[over].column("winner") == Winner.PARTY + self._learner_sides[over]
        self._league.record(self._members[over], won)
        self._restart(over)
        samples = Samples(features, roles, candidates, advantages, mean)
        return Decision(samples, sides, predicted, taken, probability, continues, ~exploring)

    def play(self) -> list[Samples]:
        """Play one rollout, and pass its TD errors backwards, as in TD(lambda).

        They correct the earlier value targets, and the advantage of the action that was taken.
        """
        settings, reader = self._settings, reader_for(self._network, self._arena.rows)
        decisions = [self._decide(reader) for _ in range(settings.rollout)]
        all_samples, td_error = [], np.zeros((len(self._all), 3), np.float32)
        for samples, sides, predicted, taken, probability, continues, on_policy in decisions[::-1]:
            td_error *= settings.gae_lambda * continues[:, None]
            weight = settings.hindsight / np.maximum(probability, MIN_PROBABILITY)
            samples.advantages[self._all, taken] += weight * utility(td_error, sides)
            target = samples.values + td_error * on_policy[:, None]
            td_error = target - predicted
            all_samples.append(samples._replace(values=flip_for_foes(target, sides)))
        return all_samples


def loss_of(network: Trainable, samples: Samples, temperature: float) -> Tensor:
    """The value head fits the TD(lambda) targets, and the logits fit the advantages."""
    features, roles, candidates, advantages, wanted = map(network.tensor, samples)
    encoding = network.encode(features)
    raw = network.raw_values(encoding, roles)
    # Cross-entropy: its gradient is the error in equity, however sure the network is.
    equity_loss = torch.logaddexp(raw[:, EQUITY], -raw[:, EQUITY])
    equity_loss = equity_loss - wanted[:, EQUITY] * raw[:, EQUITY]
    value_loss = equity_loss + (raw[:, COSTS] - wanted[:, COSTS]).square().sum(1) / 2

    # Advantages shrink as a fight is decided. Dividing by the stakes keeps their scale steady.
    stakes = (1 - raw[:, EQUITY].detach().tanh().square() + MIN_STAKE).unsqueeze(1)
    logits = network.logits(encoding).gather(1, candidates.clamp(min=0))
    # Regression, since the advantages are noisy, and an argmax would favour the noisiest.
    weights = (logits.detach() / 2).masked_fill(candidates < 0, ILLEGAL).softmax(1)
    errors = logits * temperature - advantages / stakes
    errors = errors - (weights * errors).sum(1, keepdim=True)
    policy_loss = (stakes * weights * errors.square()).sum(1) / (2 * temperature)
    return (VALUE_WEIGHT * value_loss + policy_loss).mean()


def distil(
    network: Trainable, optimizer: Optimizer, league: League, settings: Settings, seed: int
) -> Generator[None, None, None]:
    """Yields after each update."""
    rng = np.random.default_rng(seed)
    arenas = training_arenas(settings, network, crowds=True)
    groups = [SearchRollouts(arena, network, league, settings, rng) for arena in arenas]
    batches = max(1, settings.envs * settings.rollout // settings.batch)
    while True:
        played = [group.play() for group in groups]
        pools = [Samples(*map(np.concatenate, zip(*steps, strict=True))) for steps in played]
        for _ in range(settings.epochs):
            orders = [np.array_split(rng.permutation(len(pool.roles)), batches) for pool in pools]
            for parts in zip(*orders, strict=True):
                optimizer.zero_grad()
                for pool, rows in zip(pools, parts, strict=True):
                    if len(rows):
                        chosen = Samples(*(field[rows] for field in pool))
                        share = len(rows) / sum(map(len, parts))
                        loss = loss_of(network, chosen, settings.temperature)
                        torch.autograd.backward(share * loss)
                optimizer.step()
        yield
