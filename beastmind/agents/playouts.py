"""Winning chances by playing a fight out many times, with dice of our own.

Playouts with the same number use common random numbers, so the gap between two starts is known
better than either chance. The budget is a count, and the dice follow from the fight's state, so
the same question always gets the same answer.
"""

from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from beastmind.agents.costs import Costs
from beastmind.agents.lookahead import branch
from beastmind.agents.matches import Z_95, wilson
from beastmind.agents.workers import LINE, Threads
from beastmind.jit.records import Records
from beastmind.policies.scripts import Policy
from beastmind.rules.core import MAX_COMBATANTS, Numbers, Side, Winner
from beastmind.rules.fights import Fights, streams

HORIZON = 30  # rounds from the start, after which a playout is a stand-off
FEWEST, MOST = 16, 800  # playouts of each start, whatever the budget
REROLLS = 10  # of each roll, for the control variate
FEW = 10  # with fewer wins or losses than this, the control variate's slope is mostly noise
CHECKED_BY = 2000  # real fights, whose own noise a margin leaves room for
THREADS = 2  # fixed, so that every machine gives the same figures
AT_ONCE = 256  # fights on a thread
# The cost of a decision is its combatants plus this, and a step of the whole batch adds that.
PER_DECISION, PER_STEP = 5, 150
SECOND = 560_000  # about as much as one core does in a second
SECONDS_A_LINE = 0.3  # of that, for a chance that is shown

Line = tuple[int, ...]
Samples = NDArray[np.float64]
Progress = Callable[[float], object]  # is told of each further share of the work

PLAYOUT = np.dtype([
    ("start", np.int64),
    ("number", np.int64),
    ("seed", np.int64),
    ("made", np.int64),  # how much of its line
    ("rolls", np.int16, (MAX_COMBATANTS, 2)),  # this round: for plain and for aimed choices
    ("winner", np.int8),
    ("luck", np.float64),  # the party's, summed over every roll
    ("costs", np.float64, 2),  # by side
])  # fmt: skip


class Start(NamedTuple):
    """One fight that is not over, and the choices that its mover makes first.

    Where the line's next choice is not legal, the policy makes one, and the line goes on after.
    """

    fights: Fights
    line: Line = ()


class Estimate(NamedTuple):
    value: float
    margin: float  # half the width of its 95% interval


def mean_of(samples: Samples) -> Estimate:
    """For differences between wins. One more that differs keeps a run of ties from seeming sure."""
    spread = np.square(samples - samples.mean()).sum() + 1
    return Estimate(float(samples.mean()), float(Z_95 * np.sqrt(spread) / len(samples)))


@dataclass(frozen=True)
class Results:
    """One side's results in the playouts of one start."""

    wins: Samples  # 1 or 0, less the control variate
    worths: Samples  # the same, less what the fight cost that side

    @classmethod
    def of(cls, playouts: Records, side: int) -> "Results":
        wins, luck = (playouts["winner"] == Winner.PARTY + side).astype(float), playouts["luck"]
        if FEW <= wins.sum() <= len(wins) - FEW and luck.std() > 1e-9:
            wins = wins - np.polyfit(luck, wins, 1)[0] * luck  # luck averages to nothing
        return cls(wins, wins - playouts["costs"][:, side] / 2)

    @property
    def chance(self) -> Estimate:
        """With the wider half of Wilson's interval, at the effective sample size."""
        count, spread = len(self.wins), self.wins.var() + 1 / len(self.wins)
        share = float(np.clip(self.wins.mean(), 0, 1))
        effective = count * max(1, share * (1 - share) / spread)
        low, high = wilson(share, 1 / (1 / effective + 1 / CHECKED_BY))
        never = 0.5 / (count + 1)  # no sample shows that a result is certain
        return Estimate(min(max(share, never), 1 - never), max(share - low, high - share))


def with_fresh_lapses(fights: Fights, numbers: Numbers) -> None:
    """A policy's chance choices follow from the count of decisions, so this draws them anew."""
    fights.records["decisions"][fights.index] = 1 + numbers


class _Batch:
    """One thread's playouts. Those that end make room for more, while the budget lasts."""

    def __init__(self, starts: Sequence[Start], policy: Policy, seeds: Numbers) -> None:
        self.policy, self.seeds, self.begun = policy, seeds, 0
        self.starts = _joined([start.fights for start in starts])
        self.lines = np.full((len(starts), max(len(start.line) for start in starts) + 1), -1)
        for at, start in enumerate(starts):
            self.lines[at, : len(start.line)] = start.line
        self.fights, self.going = self.starts[:0], np.zeros(0, PLAYOUT)
        self.ended = np.zeros((len(starts), len(seeds)), PLAYOUT)

    def begin(self, count: int) -> None:
        """That many more of each start."""
        new = np.zeros(count * len(self.starts), PLAYOUT)
        numbers, new["start"] = np.divmod(np.arange(len(new)), len(self.starts))
        new["number"] = self.begun + numbers
        new["seed"] = self.seeds[new["number"]]
        self.fights = _joined([self.fights, self.starts[new["start"]]])
        with_fresh_lapses(self.fights[-len(new) :], new["seed"] >> 33)
        self.going, self.begun = np.concatenate([self.going, new]), self.begun + count

    def _choices(self) -> Numbers:
        fights, going, start = self.fights, self.going, self.starts[self.going["start"]]
        actions, wanted = (
            self.policy.choose(fights.read_only()),
            self.lines[going["start"], going["made"]],
        )
        due = (wanted >= 0) & (fights.column("turns") == start.column("turns"))
        if len(due := np.flatnonzero(due & (fights.column("actor") == start.column("actor")))):
            legal = fights[due].legal(fights.rows(), everything=True)
            due = due[legal[np.arange(len(due)), wanted[due]] == 1]
            actions[due] = wanted[due]
            going["made"][due] += 1
        return actions

    def step(self) -> None:
        fights, going, actions = self.fights, self.going, self._choices()
        # A combatant's first attack in a round meets the same dice from every start, and so on.
        aimed = (actions >= fights.rules.layout.plain_verbs).astype(np.int64)
        roll = np.arange(len(going)), fights.column("actor"), aimed
        when = fights.column("round_number").astype(np.int64) * MAX_COMBATANTS + roll[1]
        salts = (when * 2 + aimed) << 16 | going["rolls"][roll]
        seeds = going["seed"] ^ salts << 8
        outcomes, _, after = branch(fights, actions, seeds, 1, REROLLS, keep=True)
        going["rolls"][roll] += outcomes["rolled"]
        going["rolls"][outcomes["rounds"] > 0] = 0
        going["luck"] += outcomes["luck"]
        going["costs"] += Costs.per_wear * outcomes["stamina_cost"] + outcomes["harm_cost"]
        going["costs"] += Costs.per_round * outcomes["rounds"][:, None]
        going["winner"] = outcomes["winner"]
        last = self.starts.column("round_number")[going["start"]] + HORIZON
        ends = after.over | (after.column("round_number") >= last)
        self.ended[going["start"][ends], going["number"][ends]] = going[ends]
        self.fights, self.going = after[~ends], going[~ends]


def _joined(parts: Sequence[Fights]) -> Fights:
    whole = np.dtype((np.void, parts[0].records.itemsize))  # field by field is far slower
    records = np.concatenate([part.records.view(whole)[part.index] for part in parts])
    return Fights(parts[0].rules, records.view(parts[0].records.dtype), np.arange(len(records)))


def _play(
    starts: Sequence[Start], policy: Policy, budget: float, progress: Progress, seeds: Numbers
) -> Records:
    batch, spent, told = _Batch(starts, policy, seeds), 0, 0.0
    batch.begin(min(len(seeds), max(FEWEST // THREADS, AT_ONCE // 4 // len(starts))))
    while len(batch.going):
        if LINE.get().stopping():
            raise CancelledError
        spent += PER_STEP + len(batch.going) * (batch.fights.rows() + PER_DECISION)
        batch.step()
        going = len(batch.going) / len(starts)
        if going <= batch.begun / 2:  # enough have ended to tell what one costs
            each = spent / (batch.begun - going / 2)
            total = max(batch.begun, min(len(seeds), int(budget / each)))
            room = max(1, AT_ONCE // len(starts)) - going
            if total > batch.begun and room >= going:
                batch.begin(min(total - batch.begun, int(np.ceil(room))))
            done = max(told, min(1, spent / each / total))
            progress((done - told) / THREADS)
            told = done
    return batch.ended[:, : batch.begun]


def play_out(
    starts: Sequence[Start],
    policy: Policy,
    side: int,
    seconds: float,
    progress: Progress = lambda _: None,
    salt: int = 0,
) -> list[Results]:
    """The side's results from each start, with the policy playing everyone.

    `seconds` is a count of work: about what one core does in that time. Another `salt` gives
    other dice.
    """
    first = starts[0].fights.first
    seeds = streams(int(first.policy_seed), MOST, int(first.decisions), salt)
    job = partial(_play, starts, policy, seconds * SECOND / THREADS, progress)
    with Threads(THREADS) as threads:
        parts = [part for _, part in threads.map(job, np.array_split(seeds, THREADS))]
    return [Results.of(playouts, Side(side)) for playouts in np.concatenate(parts, axis=1)]


@dataclass(frozen=True)
class Option:
    """A line of play, as its playouts went for the mover's side. Each error is half a margin."""

    line: Line
    wins: float
    error: float
    behind: float  # the best option, with what it costs in time, Stamina and wounds counted
    behind_error: float


def compare(fights: Fights, lines: Sequence[Line], policy: Policy, seconds: float) -> list[Option]:
    """One fight's options, the best first."""
    played = play_out([Start(fights, line) for line in lines], policy, fights.first.side, seconds)
    ranked = sorted(zip(lines, played, strict=True), key=lambda pair: -pair[1].worths.mean())
    options: list[Option] = []
    for line, results in ranked:
        chance, gap = results.chance, mean_of(ranked[0][1].worths - results.worths)
        error = gap.margin / 2 if options else 0.0
        options.append(Option(line, chance.value, chance.margin / 2, gap.value, error))
    return options
