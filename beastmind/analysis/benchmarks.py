"""The fixed benchmark tasks, and an agent's scores on them. A task that changes gets a new name."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from beastmind.agents.arena import most_combatants
from beastmind.agents.chunks import EVALUATION_SEEDS, Progress, Scenario, is_slow
from beastmind.agents.matches import (
    Z_95,
    Match,
    Pairing,
    fixed_scenarios,
    play_matches,
    standard_suite,
    table_suite,
)
from beastmind.agents.roster import Agent, agent_label, load_agent, room_for
from beastmind.agents.solver import Solution
from beastmind.agents.workers import Workers
from beastmind.analysis.evaluation import FIGHTS
from beastmind.analysis.regret import begun, regret
from beastmind.analysis.runner import SLOW_FIGHTS, Runner, check_fights, local_threads
from beastmind.errors import InputError
from beastmind.formats.documents import Document
from beastmind.formats.matching import match_option
from beastmind.policies.scripts import Policy
from beastmind.rules.encounters import load_encounter
from beastmind.rules.fights import Fights, new_tray, streams
from beastmind.rules.game import Encounter, Game
from beastmind.rules.registry import DEFAULT_SYSTEM
from beastmind.rules.ruleset import ruleset
from beastmind.version import VERSION

FORMAT = 1
UNSEEN_SIZE = 8
MOST_POSITIONS = 200_000
DUELS = "duels-v1"


@dataclass(frozen=True)
class Score:
    task: str
    measure: str  # "wins", or "regret": the equity lost a turn
    value: float | None = None
    interval: tuple[float, float] | None = None  # 95%
    fights: int = 0
    standoffs: float | None = None
    skipped: str = ""  # why there is no value


@dataclass(frozen=True)
class Benchmark:
    agent: str
    system: str
    seed: int
    scores: list[Score]
    beastmind: str = VERSION
    format: int = FORMAT


def encounters_of(rules: Game, task: str) -> list[Encounter]:
    """Those that the game's `benchmark.yaml` lists for the task."""
    path = rules.content / "benchmark.yaml"
    listed: list[Any] = Document.read(path).data.get(task, []) if path.exists() else []
    return [load_encounter(dict(one), rules.name) for one in listed]


def _unseen_sheets(rules: Game) -> list[Scenario]:
    return fixed_scenarios(encounters_of(rules, "unseen-sheets-v1"))


# Each has its fights and its opponents.
MATCHES: dict[str, tuple[Callable[[Game], list[Scenario]], tuple[str, ...]]] = {
    "mirror-v1": (standard_suite, ("greedy",)),
    "table-v1": (table_suite, ("greedy",)),
    "unseen-sheets-v1": (_unseen_sheets, ("greedy",)),
    "unseen-sizes-v1": (lambda rules: standard_suite(rules, [UNSEEN_SIZE]), ("greedy",)),
    "unseen-opponents-v1": (standard_suite, ("turtle", "tactical")),
}
TASKS = (*MATCHES, DUELS)


@dataclass(frozen=True)
class _Trial:
    policy: Policy
    rules: Game
    fights: int
    seed: int
    workers: Workers
    progress: Progress

    def skip(self, task: str, measure: str, why: str = "this game has no such task") -> Score:
        self.progress(self.fights)
        return Score(task, measure, skipped=why)

    def match(self, task: str) -> Score:
        suite, names = MATCHES[task]
        if not (scenarios := suite(self.rules)):
            return self.skip(task, "wins")
        rows, needed = room_for(self.policy), max(most_combatants(*one) for one in scenarios)
        if rows < needed:
            return self.skip(task, "wins", f"it needs {needed} rows, and the agent has {rows}")
        policies = [self.policy, *(load_agent(name, self.rules) for name in names)]
        parts, each = [], -(-self.fights // len(names))
        for at in range(len(names)):  # on other fights, so that the parts are independent
            how = scenarios, self.seed * len(names) + at, self.workers, self.progress
            parts.append(play_matches(policies, [Pairing(0, 1 + at, each)], *how)[0].pairs)
        match = Match.of(np.concatenate(parts))
        return Score(task, "wins", match.a_wins, match.interval, match.fights, match.standoffs)

    def duels(self) -> Score:
        if not (duels := encounters_of(self.rules, DUELS)):
            return self.skip(DUELS, "regret")
        each, seeds = (
            max(2, self.fights // len(duels)),
            streams(self.seed, len(duels), EVALUATION_SEEDS),
        )

        def play(at: int) -> tuple[float, float]:
            tray = new_tray(int(seeds[at]))
            fights = begun(Fights.set_up(duels[at], 1, tray, layout=self.rules.layout), each, tray)
            found = regret(self.policy, fights, Solution(fights, MOST_POSITIONS), tray)
            self.progress(each)
            return found

        means, variances = np.array([one for _, one in self.workers.map(play, range(len(duels)))]).T
        mean, margin = float(means.mean()), float(Z_95 * variances.sum() ** 0.5 / len(duels))
        return Score(
            DUELS, "regret", mean, (max(0, mean - margin), mean + margin), each * len(duels)
        )


def benchmark(
    agent: Agent,
    system: str | None = None,
    tasks: Sequence[str] = (),
    fights: int | None = None,
    seed: int = 0,
    *,
    runner: Runner = local_threads,
) -> Benchmark:
    """Rate an agent on these tasks, or on all. `fights` is for each task."""
    if isinstance(tasks, str):
        raise InputError("tasks takes a list.")
    check_fights(fights)
    rules = ruleset(system or DEFAULT_SYSTEM)
    tasks = [*dict.fromkeys(match_option(task, TASKS, "task") for task in tasks or TASKS)]
    policy = load_agent(agent, rules)
    each = fights or (SLOW_FIGHTS if is_slow(policy) else FIGHTS)
    with runner(each * len(tasks), is_slow(policy) and not fights) as (workers, progress):
        trial = _Trial(policy, rules, each, seed, workers, progress)
        scores = [trial.duels() if task == DUELS else trial.match(task) for task in tasks]
    return Benchmark(agent_label(agent), rules.name, seed, scores)
