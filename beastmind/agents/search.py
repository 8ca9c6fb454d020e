"""`master`: trying the network's best few choices out, with dice of its own.

Each is played on for a few turns by the network, branching at every roll into outcomes from
unlucky to lucky, and the network judges where they end. The budget is a count, never a clock, and
the dice follow from the fight's state, so the same fight always gets the same answer.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, cast

import numpy as np

from beastmind.agents.lookahead import EQUITY, branch, flip_for_foes, utility
from beastmind.agents.network import Network, masked_argmax
from beastmind.agents.playouts import SECONDS_PER_LINE, Line, Option, compare
from beastmind.jit.records import Records
from beastmind.policies.scripts import Policy, in_character
from beastmind.rules.core import Features, Numbers
from beastmind.rules.fights import Fights, streams

CANDIDATES = 5
HOPELESS = 5.0  # logits behind the favourite, past which a choice is not tried
TRUST = 0.005  # what a logit of the network's own opinion is worth beside the search
SALTS = 64


@dataclass(frozen=True)
class Budget:
    strata: tuple[int, ...]  # how many ways each turn that is played out may branch
    tries: tuple[int, ...]  # the rolls that each of those stands for
    repeats: int = 2  # with fresh dice

    def strata_for(self, paths: Records) -> Numbers:
        """What is left of the branching that each path is due by its turn, however many rolls."""
        due = np.cumprod([*self.strata, 1])[paths["turn"]] * paths["weight"]
        return np.asarray(np.clip(due.round(), 1, max(self.strata)), np.int64)


# A duel is cheaper to judge, and nearer to its end, so it is played further.
DUEL, MELEE = Budget((6, 4, 2, 1, 1), (32, 16, 16, 16, 16)), Budget((6, 3, 1), (32, 16, 24))


class Ranked(NamedTuple):
    """The value head tells good choices from bad, but its figures are not fit to show."""

    line: Line
    behind: float  # the best, with what it costs in time and Stamina counted


PATH = np.dtype([
    ("tree", np.int64),  # its line and repeat
    ("weight", np.float32),
    ("so_far", np.float32, 3),
    ("made", np.int64),  # how much of its line
    ("turn", np.int64),
    ("rolls", np.int64, 2),  # this turn: for plain and for aimed choices
    ("salt", np.int64),  # tells it from the other paths of its tree
])  # fmt: skip


class Search(Network):
    slow = True  # so matches hand out its fights singly, and default to fewer

    def choose(self, fights: Fights) -> Numbers:
        logits = self._allowed_logits(fights)
        actions: Numbers = logits.argmax(axis=1)
        in_doubt = (logits > logits.max(axis=1, keepdims=True) - HOPELESS).sum(axis=1) > 1
        for row in np.flatnonzero(in_doubt):
            actions[row] = self._weigh(fights[row], *_candidates(logits[row]), None)[0].line[0]
        return actions

    def rank(
        self, fights: Fights, lines: Sequence[Line] | None = None, budget: Budget | None = None
    ) -> list[Ranked]:
        """One fight's options, the best first. A line is a few of the mover's choices this turn.

        Where a line's next choice is not legal, the network makes one, and the line goes on after.
        """
        if lines is None:
            return self._weigh(fights, *_candidates(self._allowed_logits(fights)[0]), budget)
        return self._weigh(fights, lines, np.zeros(1, np.float32), budget)

    def appraise(
        self, fights: Fights, lines: Sequence[Sequence[int]] | None = None
    ) -> list[Option]:
        """The winning chance of each line, the best first, by playouts between two `expert`s."""
        if lines is None:
            lines = _candidates(self._allowed_logits(fights)[0])[0]
        expert = cast(Policy, super())
        return compare(fights, [*map(tuple, lines)], expert, SECONDS_PER_LINE * len(lines))

    def _weigh(
        self, fights: Fights, lines: Sequence[Line], leaning: Features, budget: Budget | None
    ) -> list[Ranked]:
        values = self._play_out(fights, lines, budget or (DUEL if fights.rows() == 2 else MELEE))
        count, repeats = values.shape[:2]
        sides = fights.column("side").repeat(count * repeats)
        utilities = utility(values.reshape(-1, 3), sides).reshape(count, repeats) + leaning[:, None]
        means = utilities.mean(axis=1)
        order = np.argsort(-means, kind="stable")
        return [Ranked(lines[at], float(means.max() - means[at]) / 2) for at in order]

    def _allowed_logits(self, fights: Fights) -> Features:
        return np.where(in_character(fights), self.logits(fights), -np.inf)

    def _play_out(self, root: Fights, lines: Sequence[Line], budget: Budget) -> Features:
        """The party's values, by line and repeat."""
        rows, plain = root.rows(), root.rules.layout.plain_verbs
        written = np.full((len(lines), max(map(len, lines)) + 1), -1)
        for at, line in enumerate(lines):
            written[at, : len(line)] = line
        state = int(root.column("policy_seed")[0]), int(root.column("decisions")[0])
        seeds = streams(state[0], budget.repeats, state[1])
        paths = np.zeros(len(lines) * budget.repeats, PATH)
        paths["tree"], paths["weight"] = np.arange(len(paths)), 1
        totals = np.zeros((len(paths), 3), np.float32)
        fights = root[np.zeros(len(paths), np.int64)]
        # Paths that branch by the same strata go on together.
        waiting = [(paths, fights, *self.logits_and_values(fights.observe(rows)))]
        while waiting:
            paths, fights, logits, predicted = waiting.pop()
            turn, everyone = int(paths["turn"][0]), np.arange(len(paths))
            strata = int(budget.strata_for(paths)[0])
            actions = masked_argmax(logits, in_character(fights, rows))
            if turn == 0:
                wanted = written[paths["tree"] // budget.repeats, paths["made"]]
                legal = fights.legal(rows, everything=True)[everyone, wanted]
                follows = (wanted >= 0) & (legal == 1)
                actions[follows] = wanted[follows]
                paths["made"] += follows

            # The same roll of the same turn has the same dice in every line.
            aimed = (actions >= plain).astype(np.int64)
            salts = (paths["salt"] * SALTS + paths["rolls"][everyone, aimed]) * 2 + aimed
            dice = seeds[paths["tree"] % budget.repeats] ^ (salts * 8 + turn) << 8
            branches = branch(
                fights, actions, dice, strata, budget.tries[turn], rows=rows, keep=True
            )
            outcomes, reached = branches.outcomes, branches.fights
            parents = outcomes["choice"]
            paths = paths[parents]
            paths["weight"] *= outcomes["weight"]
            paths["so_far"] += branches.step_values(self.costs, predicted[:, EQUITY])
            rolled = np.flatnonzero(outcomes["rolled"])
            paths["rolls"][rolled, aimed[parents[rolled]]] += 1
            stratum = rolled - np.searchsorted(parents, parents[rolled])
            paths["salt"][rolled] = paths["salt"][rolled] * SALTS + stratum + 1
            passed = (reached.column("actor") != fights.column("actor")[parents]) | (
                outcomes["rounds"] > 0
            )
            paths["turn"] += passed
            paths["rolls"][passed] = 0

            logits, predicted = self.logits_and_values(branches.features)
            ongoing = ~reached.over
            ends = ~ongoing | (paths["turn"] == len(budget.strata))
            values = paths["so_far"] + flip_for_foes(predicted, outcomes["side"]) * ongoing[:, None]
            np.add.at(totals, paths["tree"][ends], (values * paths["weight"][:, None])[ends])
            kinds = budget.strata_for(paths) * 2 + passed
            for kind in np.unique(kinds[~ends]):
                on = ~ends & (kinds == kind)
                waiting.append((paths[on], reached[on], logits[on], predicted[on]))
        return totals.reshape(len(lines), budget.repeats, 3)


def _candidates(logits: Features) -> tuple[list[Line], Features]:
    """The network's best few choices as lines, and what its opinion of each is worth."""
    best = np.argsort(-logits, kind="stable")[:CANDIDATES]
    best = best[logits[best] > logits[best[0]] - HOPELESS]
    return [(int(action),) for action in best], TRUST * logits[best]
