"""Winning chances from Monte Carlo playouts, which never use the live game's dice.

Playouts with the same number use common random numbers, so the gap between two starts is known
better than either chance. The budget counts work and not time, and the dice are seeded from the
fight's state, so the same question always gets the same answer.
"""

from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from beastmind.agents.arena import REROLLS
from beastmind.agents.lookahead import branch
from beastmind.agents.matches import Z_95, wilson
from beastmind.agents.rewards import Costs, costs_paid
from beastmind.agents.workers import CHANNEL, Threads
from beastmind.jit.records import Records, as_blocks
from beastmind.policies.scripts import Policy
from beastmind.rules.core import MAX_COMBATANTS, Numbers, Side, Winner
from beastmind.rules.fights import Fights, streams

HORIZON = 30  # rounds from the start, after which a playout is a stand-off, unless it is timed
MIN_PLAYOUTS, MAX_PLAYOUTS = 16, 800  # playouts of each start, whatever the budget
MIN_FOR_SLOPE = 10  # with fewer wins or losses, the control variate's slope is mostly noise
CHECKED_BY = 2000  # a margin also covers the noise of a check by this many real fights
THREADS = 2  # fixed, so that every machine gives the same figures
BATCH_SIZE = 256  # fights on a thread
# Units of work: a decision costs PER_DECISION plus its combatants, and a batch's step PER_STEP.
PER_DECISION, PER_STEP = 5, 150
WORK_PER_SECOND = 560_000  # roughly, on one core
SECONDS_PER_LINE = 0.3  # the budget for a chance that is shown

COSTS = Costs(standoff=0)  # a stand-off already counts as a failure to win

Line = tuple[int, ...]  # a few actions in one turn
Samples = NDArray[np.float64]
Progress = Callable[[float], object]  # is called with each further share of the work

PLAYOUT = np.dtype([
    ("start", np.int64),
    ("number", np.int64),
    ("seed", np.int64),
    ("made", np.int64),  # how many actions of its line it has taken
    ("rolls", np.int16, (MAX_COMBATANTS, 2)),  # made this round, by plain and aimed actions
    ("winner", np.int8),
    ("control_variate", np.float64),  # the party's, summed over every roll
    ("costs", np.float64, 2),  # by side
])  # fmt: skip


class Start(NamedTuple):
    """One fight that is not over, and the choices that its mover makes first.

    If the line's next action is not legal yet, the policy chooses, and the line continues later.
    """

    fights: Fights
    line: Line = ()

    @property
    def in_newest_layout(self) -> "Start":
        newest = self.fights.rules.layout
        line = newest.actions_from(self.fights.layout, np.array(self.line, np.int64))
        return Start(self.fights.in_layout(newest), tuple(line.tolist()))


class Estimate(NamedTuple):
    value: float
    margin: float  # half the width of its 95% interval


def mean_of(samples: Samples) -> Estimate:
    """The mean of paired differences. A pseudo-count of 1 keeps all ties from looking certain."""
    spread = np.square(samples - samples.mean()).sum() + 1
    return Estimate(float(samples.mean()), float(Z_95 * np.sqrt(spread) / len(samples)))


@dataclass(frozen=True)
class Results:
    """One side's results in the playouts of one start."""

    wins: Samples  # 1 or 0, less the control variate
    utilities: Samples  # the same, less what the fight cost that side

    @classmethod
    def of(cls, playouts: Records, side: int) -> "Results":
        wins = (playouts["winner"] == Winner.PARTY + side).astype(float)
        variate = playouts["control_variate"]
        if MIN_FOR_SLOPE <= wins.sum() <= len(wins) - MIN_FOR_SLOPE and variate.std() > 1e-9:
            wins = wins - np.polyfit(variate, wins, 1)[0] * variate  # the variate has mean zero
        return cls(wins, wins - playouts["costs"][:, side] / 2)

    @property
    def chance(self) -> Estimate:
        """The margin is the wider half of Wilson's interval, at the effective sample size."""
        count, spread = len(self.wins), self.wins.var() + 1 / len(self.wins)
        share = float(np.clip(self.wins.mean(), 0, 1))
        effective = count * max(1, share * (1 - share) / spread)
        low, high = wilson(share, 1 / (1 / effective + 1 / CHECKED_BY))
        never = 0.5 / (count + 1)  # no sample shows that a result is certain
        return Estimate(min(max(share, never), 1 - never), max(share - low, high - share))


def pad_lines(lines: Sequence[Line]) -> Numbers:
    """The lines as the rows of one array. Each row ends in at least one -1."""
    padded = np.full((len(lines), max(map(len, lines)) + 1), -1)
    for at, line in enumerate(lines):
        padded[at, : len(line)] = line
    return padded


def reseed_policies(fights: Fights, numbers: Numbers) -> None:
    """Policies seed their random choices from the decision count, so changing it reseeds them."""
    fights.records["decisions"][fights.index] = 1 + numbers


class _Playouts:
    """One thread's playouts. New ones replace those that end, while the budget lasts."""

    def __init__(self, starts: Sequence[Start], policy: Policy, seeds: Numbers) -> None:
        self.policy, self.seeds, self.begun = policy, seeds, 0
        self.starts = _concatenate([start.fights for start in starts])
        self.lines = pad_lines([start.line for start in starts])
        self.fights, self.running = self.starts[:0], np.zeros(0, PLAYOUT)
        self.ended = np.zeros((len(starts), len(seeds)), PLAYOUT)

    def begin(self, count: int) -> None:
        """Begin `count` more playouts of each start."""
        new = np.zeros(count * len(self.starts), PLAYOUT)
        numbers, new["start"] = np.divmod(np.arange(len(new)), len(self.starts))
        new["number"] = self.begun + numbers
        new["seed"] = self.seeds[new["number"]]
        self.fights = _concatenate([self.fights, self.starts[new["start"]]])
        reseed_policies(self.fights[-len(new) :], new["seed"] >> 33)
        self.running, self.begun = np.concatenate([self.running, new]), self.begun + count

    def _choices(self) -> Numbers:
        fights, running, start = self.fights, self.running, self.starts[self.running["start"]]
        actions = self.policy.choose(fights.read_only())
        wanted = self.lines[running["start"], running["made"]]
        due = (wanted >= 0) & (fights.column("turns") == start.column("turns"))
        due = np.flatnonzero(due & (fights.column("actor") == start.column("actor")))
        if len(due):
            legal = fights[due].legal(fights.rows(), everything=True)
            due = due[legal[np.arange(len(due)), wanted[due]] == 1]
            actions[due] = wanted[due]
            running["made"][due] += 1
        return actions

    def step(self) -> None:
        fights, running, actions = self.fights, self.running, self._choices()
        # Common random numbers: a combatant's nth roll in a round is the same from every start.
        aimed = (actions >= fights.rules.layout.plain_verbs).astype(np.int64)
        roll = np.arange(len(running)), fights.column("actor"), aimed
        when = fights.column("round_number").astype(np.int64) * MAX_COMBATANTS + roll[1]
        salts = (when * 2 + aimed) << 16 | running["rolls"][roll]
        seeds = running["seed"] ^ salts << 8
        outcomes, after = branch(fights, actions, seeds, 1, REROLLS)
        running["rolls"][roll] += outcomes["rolled"]
        running["rolls"][outcomes["rounds"] > 0] = 0
        running["control_variate"] += outcomes["control_variate"]
        running["costs"] += costs_paid(COSTS, outcomes)
        running["winner"] = outcomes["winner"]
        last = self.starts.column("round_number")[running["start"]] + HORIZON
        last = np.maximum(last, after.records["objective"]["rounds"][after.index] + 1)
        ends = after.over | (after.column("round_number") >= last)
        self.ended[running["start"][ends], running["number"][ends]] = running[ends]
        self.fights, self.running = after[~ends], running[~ends]


def _concatenate(parts: Sequence[Fights]) -> Fights:
    records = np.concatenate([as_blocks(part.records)[part.index] for part in parts])
    return Fights(parts[0].rules, records.view(parts[0].records.dtype), np.arange(len(records)))


def _play(
    starts: Sequence[Start], policy: Policy, budget: float, progress: Progress, seeds: Numbers
) -> Records:
    """Play as many playouts of each start as the budget pays for, up to one for each seed."""
    batch, spent, told = _Playouts(starts, policy, seeds), 0, 0.0
    batch.begin(min(len(seeds), max(MIN_PLAYOUTS // THREADS, BATCH_SIZE // 4 // len(starts))))
    while len(batch.running):
        if CHANNEL.get().stopping():
            raise CancelledError
        spent += PER_STEP + len(batch.running) * (batch.fights.rows() + PER_DECISION)
        batch.step()
        running = len(batch.running) / len(starts)
        if running <= batch.begun / 2:  # enough have ended to tell what one costs
            each = spent / (batch.begun - running / 2)
            total = max(batch.begun, min(len(seeds), int(budget / each)))
            room = max(1, BATCH_SIZE // len(starts)) - running
            if total > batch.begun and room >= running:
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

    The policy is handed fights in the newest layout. `seconds` sets the amount of work: about what
    one core does in that time. A different `salt` gives different dice.
    """
    first, starts = starts[0].fights.first, [start.in_newest_layout for start in starts]
    seeds = streams(int(first.policy_seed), MAX_PLAYOUTS, int(first.decisions), salt)
    job = partial(_play, starts, policy, seconds * WORK_PER_SECOND / THREADS, progress)
    with Threads(THREADS) as threads:
        parts = [part for _, part in threads.map(job, np.array_split(seeds, THREADS))]
    return [Results.of(playouts, Side(side)) for playouts in np.concatenate(parts, axis=1)]


@dataclass(frozen=True)
class LineResult:
    """A line's results for the mover's side. Each error is half of a 95% margin."""

    line: Line
    wins: float
    error: float
    behind: float  # the gap to the best option, counting time, Stamina and wounds
    behind_error: float


def compare(
    fights: Fights,
    lines: Sequence[Line],
    policy: Policy,
    seconds: float,
    progress: Progress = lambda _: None,
) -> list[LineResult]:
    """One fight's options, the best first."""
    starts = [Start(fights, line) for line in lines]
    played = play_out(starts, policy, fights.first.side, seconds, progress)
    ranked = sorted(zip(lines, played, strict=True), key=lambda pair: -pair[1].utilities.mean())
    options: list[LineResult] = []
    for line, results in ranked:
        chance, gap = results.chance, mean_of(ranked[0][1].utilities - results.utilities)
        error = gap.margin / 2 if options else 0.0
        options.append(LineResult(line, chance.value, chance.margin / 2, gap.value, error))
    return options
