"""How often each 95% interval that we print holds the figure of a much larger run, over seeds.

An interval that is shown as `62% +/-4` is judged as it is shown, after rounding.
"""

import argparse
import re
import tempfile
from collections import defaultdict
from itertools import combinations
from pathlib import Path

import numpy as np

from beastmind.agents.matches import Pairing, play_match, play_matches, standard_suite
from beastmind.agents.roster import DEFAULT_LEVEL, load_agent
from beastmind.agents.workers import Threads
from beastmind.analysis.forecast import FIGHTS, WHAT_IF_SHARE
from beastmind.analysis.ratings import ratings
from beastmind.analysis.simulation import simulate, what_ifs
from beastmind.analysis.tuning import fit_encounter
from beastmind.errors import InputError
from beastmind.formats.documents import Document
from beastmind.rules.encounters import load_encounter
from beastmind.rules.registry import SYSTEMS
from beastmind.rules.ruleset import ruleset
from beastmind.views.forecast_text import with_margin

TRUTH_SEED = 10**6
AGENTS = ("tactical", "pack", "aggressive")


def as_shown(share, interval):
    text = with_margin(share, interval)
    middle, half = map(int, re.findall(r"\d+", text))
    return middle - half, middle + half


def in_points(interval):
    return 100 * interval[0], 100 * interval[1]


def evaluated(rules, fights, seed):
    """What `eval` prints: the kind of each figure, the figure, and its interval."""
    policies = [load_agent(name, rules) for name in AGENTS]
    pairs = list(combinations(range(len(AGENTS)), 2))
    with Threads() as workers:
        pairings = [Pairing(a, b, fights) for a, b in pairs]
        dice_totals = play_matches(policies, pairings, standard_suite(rules), seed, workers)
    results = {pair: tally.groups for pair, tally in zip(pairs, dice_totals, strict=True)}
    for rating, (low, high) in ratings(results, len(AGENTS), anchor=0)[1:]:
        yield "Elo", rating, (-np.inf if low is None else low, np.inf if high is None else high)
    for tally in dice_totals:
        yield "A match", 100 * tally.match.a_wins, in_points(tally.match.interval)
        for part in tally.by_scenario.values():
            yield (
                "Its part for one team size",
                100 * part.a_wins,
                as_shown(part.a_wins, part.interval),
            )


def matches(rules, seeds):
    truths = [figure for _, figure, _ in evaluated(rules, 600_000, TRUTH_SEED)]
    for fights, runs in ((100, 2 * seeds), (2000, 2 * seeds), (20_000, seeds // 2)):
        for seed in range(runs):
            figures = evaluated(rules, fights, seed)
            for truth, (kind, _, interval) in zip(truths, figures, strict=True):
                yield f"{kind}, {fights:,} fights", truth, interval


def forecasts(rules, seeds):
    agents = load_agent("tactical", rules), load_agent("behavior", rules)
    for path in sorted((rules.content / "encounters").glob("*.yaml")):
        encounter = load_encounter(path)
        cases = [("A forecast", encounter, FIGHTS)]
        cases += [
            ("A what-if", one, FIGHTS // WHAT_IF_SHARE) for one in what_ifs(encounter).values()
        ]
        for kind, case, fights in cases:
            truth = 100 * simulate(case, *agents, 50 * fights, TRUTH_SEED).wins
            for seed in range(seeds // 2):
                run = simulate(case, *agents, fights, seed)
                yield f"{kind}, {fights:,} fights", truth, as_shown(run.wins, run.interval)


def sweeps(rules, seeds):
    """A sweep's interval is of one model's wins, so one small model is judged with each seed."""
    from beastmind.training import run, run_process
    from beastmind.training.settings import Settings

    with tempfile.TemporaryDirectory() as folder:
        settings = Settings(system=rules.name, steps=20_000, width=8, envs=128, imitation=1)
        run.train(settings, Path(folder))
        model = load_agent(Path(folder) / "model.onnx", rules)
    match = model, load_agent(run_process.YARDSTICK, rules), standard_suite(rules)
    truth = 100 * play_match(*match, 30 * run_process.FIGHTS, TRUTH_SEED).a_wins
    for seed in range(seeds // 2):
        interval = play_match(*match, run_process.FIGHTS, seed).interval
        yield f"A sweep's run, {run_process.FIGHTS:,} fights", truth, in_points(interval)


def fitted(rules, seeds):
    """Each seed picks its own foes, so each needs a larger run of its own."""
    agent = load_agent(DEFAULT_LEVEL, rules)
    with tempfile.TemporaryDirectory() as folder:
        party = Path(folder) / "party.yaml"
        party.write_text(f"system: {rules.name}\nparty: {next(iter(rules.partners()))}")
        for seed in range(seeds // 2):
            tier = ("standard", "tough", "boss")[seed % 3]
            try:
                draft, shown = fit_encounter(rules, party, tier, seed)
            except InputError:  # no foes fit, and no figure is printed
                continue
            encounter = rules.read(Document(draft | {"party": str(party)}))
            truth = simulate(encounter, agent, agent, 15 * shown.fights, TRUTH_SEED + seed).wins
            yield "`new --party`", 100 * truth, as_shown(shown.wins, shown.interval)


PARTS = {part.__name__: part for part in (matches, forecasts, sweeps, fitted)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--system", nargs="+", choices=SYSTEMS, default=list(SYSTEMS))
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--seeds", type=int, default=100)
    options = parser.parse_args()
    print(f"| Interval | {' | '.join(options.system)} |")
    for part in options.only:
        cells = defaultdict(list)
        for system in options.system:
            trials = defaultdict(list)
            for row, truth, (low, high) in PARTS[part](ruleset(system), options.seeds):
                trials[row].append((low <= truth <= high, (high - low) / 2))
            for row, found in trials.items():
                covered, halves = np.transpose(found)
                cells[row].append(
                    f"{covered.mean():.1%} of {len(found):,}, ±{np.median(halves):.1f}"
                )
        for row in sorted(cells, key=lambda row: row.split(",")[0]):
            print(f"| {row} | {' | '.join(cells[row])} |", flush=True)


if __name__ == "__main__":
    main()
