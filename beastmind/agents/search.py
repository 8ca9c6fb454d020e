"""The `master` level: a search over the best few choices.

It cannot see future rolls, because a `Fights` holds no dice. Its own dice are seeded from the
fight's `policy_seed` and decision count. The budget is a count and not a time, so the same position
always gets the same answer.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, cast

import numpy as np

from beastmind.agents.levels import Level
from beastmind.agents.lookahead import EQUITY, branch, flip_for_foes, utility
from beastmind.agents.network import allowed_actions, best_actions
from beastmind.agents.playouts import SECONDS_PER_LINE, Line, LineResult, Start, compare, pad_lines
from beastmind.agents.scripted_playouts import Samples, gains
from beastmind.agents.stand_in import StandIn
from beastmind.jit.records import Records
from beastmind.policies.layouts import choose_among
from beastmind.policies.scripts import Policy, in_character
from beastmind.rules.core import Features, Numbers
from beastmind.rules.fights import CompiledRules, Fights, streams

CANDIDATES = 5
PRUNING_GAP = 5.0  # a choice is not tried if its logit is this far below the best
PRIOR_WEIGHT = 0.005  # the equity that one logit adds to the search's result
SALTS = 64  # the base in which a path's strata and rolls are packed into its seed
PLAYOUT_WORK, QUICK_PLAYOUT_WORK = 2_000_000, 500_000  # for one decision, with no network
USUAL_GAIN = 0.2  # the spread of equity among a decision's lines


@dataclass(frozen=True)
class Budget:
    strata: tuple[int, ...]  # the branching factor of each turn of the search
    tries: tuple[int, ...]  # for each turn, how many rolls are sampled for one stratum
    repeats: int = 2  # with fresh dice

    def strata_for(self, paths: Records) -> Numbers:
        """How many ways each path may still branch in its turn, however many rolls that has."""
        due = np.cumprod([*self.strata, 1])[paths["turn"]] * paths["weight"]
        return np.asarray(np.clip(due.round(), 1, max(self.strata)), np.int64)


# A duel is cheaper to evaluate, and nearer to its end, so it is searched deeper.
DUEL = Budget((6, 4, 2, 1, 1), (32, 16, 16, 16, 16))
TEAM_FIGHT = Budget((6, 3, 1), (32, 16, 24))


class Ranked(NamedTuple):
    """A line's place in a ranking. The figure is too rough to show to a player."""

    line: Line
    behind: float  # its gap to the best line in winning chance, counting time and Stamina


# One route through the dice, from the root of a search tree.
PATH = np.dtype([
    ("tree", np.int64),  # its line and repeat
    ("weight", np.float32),  # its probability
    ("value_so_far", np.float32, 3),
    ("made", np.int64),  # how many actions of its line it has taken
    ("turn", np.int64),
    ("rolls", np.int64, 2),  # made this turn, by plain and by aimed actions
    ("salt", np.int64),  # distinguishes it from the other paths of its tree
])  # fmt: skip


class Search(ABC):
    """A policy that can also rate lines. A line is a few of the actor's choices in one turn.

    If a line's next choice is not legal yet, the base policy chooses, and the line continues later.
    """

    slow = True  # so matches hand out its fights singly, and default to fewer
    layout_version = None  # lines and choices are numbered as the fights' own layout has them

    @property
    @abstractmethod
    def base(self) -> Policy:
        """The policy that plays both sides after a line."""

    @abstractmethod
    def choose(self, fights: Fights) -> Numbers: ...

    @abstractmethod
    def rank(
        self, fights: Fights, lines: Sequence[Line] | None = None, budget: Budget | None = None
    ) -> list[Ranked]:
        """One fight's lines, the best first. By default, they are the best few single choices."""

    def appraise(
        self, fights: Fights, lines: Sequence[Sequence[int]] | None = None
    ) -> list[LineResult]:
        """The winning chance of each line, the best first, by playouts between two `expert`s."""
        lines = lines or self._default_lines(fights)
        return compare(fights, [*map(tuple, lines)], self.base, SECONDS_PER_LINE * len(lines))

    def _default_lines(self, fights: Fights) -> list[Line]:
        return [line for line, _ in self.rank(fights)]


class PlayoutSearch(Search):
    """For a fight that no network can see whole: scripts play it on after each choice."""

    base = StandIn()

    def choose(self, fights: Fights) -> Numbers:
        return np.array([self.rank(fights[row])[0].line[0] for row in range(len(fights))], np.int64)

    def rank(
        self, fights: Fights, lines: Sequence[Line] | None = None, budget: Budget | None = None
    ) -> list[Ranked]:
        """Any `budget` asks for a quick search. A noisy gain over the first line is discounted."""
        work = PLAYOUT_WORK if budget is None else QUICK_PLAYOUT_WORK
        if lines is not None:
            means, errors = gains(fights, lines, work)
            return _ranking(lines, means / (1 + (errors / USUAL_GAIN) ** 2))
        usual, allowed = int(self.base.choose(fights)[0]), np.flatnonzero(in_character(fights)[0])
        lines = [(action,) for action in dict.fromkeys([usual, *allowed.tolist()])]
        means, errors = gains(fights, lines, work)
        return _ranking(lines, means - errors)[:CANDIDATES]


class NetworkSearch(Level, Search):
    """Truncated rollouts: the network plays each candidate on, and its value head rates the leaves.

    The tree branches only at rolls, into strata from unlucky to lucky. After the candidate, both
    sides take the network's best action. A fight that the network cannot see whole goes to
    `PlayoutSearch`.
    """

    def __init__(self, path: Path, rules: CompiledRules) -> None:
        super().__init__(path, rules, lapse_rate=0)
        self._playouts = PlayoutSearch()

    @property
    def base(self) -> Policy:
        return cast(Policy, super())  # `expert`: the same without the search

    def choose(self, fights: Fights) -> Numbers:
        seen = fights.fit_in(self.layout)
        return choose_among(fights, seen, self._choose, self._playouts.choose)

    def _choose(self, fights: Fights) -> Numbers:
        logits = self._allowed_logits(fights)
        actions: Numbers = logits.argmax(axis=1)
        in_doubt = (logits > logits.max(axis=1, keepdims=True) - PRUNING_GAP).sum(axis=1) > 1
        for row in np.flatnonzero(in_doubt):
            actions[row] = self._search(fights[row], *_candidates(logits[row]), None)[0].line[0]
        return actions

    def rank(
        self, fights: Fights, lines: Sequence[Line] | None = None, budget: Budget | None = None
    ) -> list[Ranked]:
        if not fights.fit_in(self.layout)[0]:
            return self._playouts.rank(fights, lines, budget)
        if lines is None:
            return self._search(fights, *_candidates(self._allowed_logits(fights)[0]), budget)
        return self._search(fights, lines, np.zeros(1, np.float32), budget)

    def _default_lines(self, fights: Fights) -> list[Line]:
        if not fights.fit_in(self.layout)[0]:
            return super()._default_lines(fights)
        return _candidates(self._allowed_logits(fights)[0])[0]

    def _allowed_logits(self, fights: Fights) -> Features:
        """By the fights' action numbers. If the network has no action, its script's is allowed."""
        layout, logits = self.layout, self.logits(fights)
        rows, actions = np.nonzero(allowed_actions(fights, layout))
        allowed = np.full((len(fights), fights.layout.actions(fights.rows())), -np.inf, np.float32)
        allowed[rows, fights.layout.actions_from(layout, actions)] = logits[rows, actions]
        for row in np.flatnonzero(allowed.max(axis=1) == -np.inf):
            allowed[row, self.base.choose(fights[row])] = 0
        return allowed

    def _search(
        self, fights: Fights, lines: Sequence[Line], prior: Features, budget: Budget | None
    ) -> list[Ranked]:
        """Rank the lines by the mover's utility, averaged over the repeats, plus the prior."""
        budget = budget or (DUEL if fights.rows() == 2 else TEAM_FIGHT)
        values = self._tree_values(fights, lines, budget)
        utilities = utility(values, fights.column("side").repeat(len(values)))
        scores = utilities.reshape(len(lines), budget.repeats) + prior[:, None]
        return _ranking(lines, scores.mean(axis=1))

    def _tree_values(self, root: Fights, lines: Sequence[Line], budget: Budget) -> Features:
        """Grow a tree for each repeat of each line, and return each tree's value for the party."""
        layout = self.layout
        padded_lines = pad_lines([Start(root, line).in_newest_layout.line for line in lines])
        root = root.in_layout(root.rules.layout)
        rows, plain = root.rows(), root.layout.plain_verbs
        seeds = streams(int(root.first.policy_seed), budget.repeats, int(root.first.decisions))
        paths = np.zeros(len(lines) * budget.repeats, PATH)
        paths["tree"], paths["weight"] = np.arange(len(paths)), 1
        totals = np.zeros((len(paths), 3), np.float32)
        fights = root[np.zeros(len(paths), np.int64)]
        # Paths in the same turn, with the same number of strata, are stepped as one batch.
        waiting = [(paths, fights, *self.logits_and_values(fights.in_layout(layout).observe(rows)))]
        while waiting:
            paths, fights, logits, predicted = waiting.pop()
            turn, everyone = int(paths["turn"][0]), np.arange(len(paths))
            strata = int(budget.strata_for(paths)[0])
            actions = best_actions(fights, layout, logits, rows)
            if turn == 0:
                wanted = padded_lines[paths["tree"] // budget.repeats, paths["made"]]
                legal = fights.legal(rows, everything=True)[everyone, wanted]
                follows = (wanted >= 0) & (legal == 1)
                actions[follows] = wanted[follows]
                paths["made"] += follows

            # Common random numbers: a turn's nth roll has the same dice in every line.
            aimed = (actions >= plain).astype(np.int64)
            salts = (paths["salt"] * SALTS + paths["rolls"][everyone, aimed]) * 2 + aimed
            dice = seeds[paths["tree"] % budget.repeats] ^ (salts * 8 + turn) << 8
            branches = branch(
                fights,
                actions,
                dice,
                strata,
                budget.tries[turn],
                seen_in=layout,
                rows=rows,
                keep=True,
            )

            # Each path becomes one path for each outcome of its action.
            outcomes, reached = branches.outcomes, branches.fights
            parents = outcomes["choice"]
            paths = paths[parents]
            paths["weight"] *= outcomes["weight"]
            paths["value_so_far"] += branches.step_values(self.costs, predicted[:, EQUITY])
            rolled = np.flatnonzero(outcomes["rolled"])
            paths["rolls"][rolled, aimed[parents[rolled]]] += 1
            stratum = rolled - np.searchsorted(parents, parents[rolled])
            paths["salt"][rolled] = paths["salt"][rolled] * SALTS + stratum + 1
            new_actor = reached.column("actor") != fights.column("actor")[parents]
            turn_ended = new_actor | (outcomes["rounds"] > 0)
            paths["turn"] += turn_ended
            paths["rolls"][turn_ended] = 0

            # A leaf adds its weighted value to its tree. The other paths go on.
            logits, predicted = self.logits_and_values(branches.features)
            ongoing = ~reached.over
            ends = ~ongoing | (paths["turn"] == len(budget.strata))
            value_to_come = flip_for_foes(predicted, outcomes["side"]) * ongoing[:, None]
            weighted = (paths["value_so_far"] + value_to_come) * paths["weight"][:, None]
            np.add.at(totals, paths["tree"][ends], weighted[ends])
            kinds = budget.strata_for(paths) * 2 + turn_ended
            for kind in np.unique(kinds[~ends]):
                on = ~ends & (kinds == kind)
                waiting.append((paths[on], reached[on], logits[on], predicted[on]))
        return totals


def _ranking(lines: Sequence[Line], equities: Features | Samples) -> list[Ranked]:
    order = np.argsort(-equities, kind="stable")
    return [Ranked(lines[at], float(equities.max() - equities[at]) / 2) for at in order]


def _candidates(logits: Features) -> tuple[list[Line], Features]:
    """The network's best few choices as lines, and the prior of each."""
    best = np.argsort(-logits, kind="stable")[:CANDIDATES]
    best = best[logits[best] > logits[best[0]] - PRUNING_GAP]
    return [(int(action),) for action in best], PRIOR_WEIGHT * logits[best]
