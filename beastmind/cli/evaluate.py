"""`beastmind eval`."""

import json
from dataclasses import asdict
from functools import partial
from itertools import combinations

from beastmind.agents.matches import as_written, play_match, standard_suite
from beastmind.agents.roster import load_agent
from beastmind.cli.screen import Screen
from beastmind.cli.waiting import announce_compiling, progress_bar
from beastmind.errors import InputError
from beastmind.rules.encounters import load_encounter
from beastmind.rules.ruleset import ruleset
from beastmind.rules.words import percent
from beastmind.systems import DEFAULT_SYSTEM


def evaluate(
    agents: list[str], system: str | None, files: list[str], fights: int, seed: int, as_json: bool
) -> None:
    if len(agents) < 2:
        raise InputError("name two agents, as in: beastmind eval expert greedy")
    encounters = []
    for file in files:
        encounters.append(load_encounter(file, system))
        system = encounters[-1].rules.name
    rules = ruleset(system or DEFAULT_SYSTEM)
    sources = as_written(encounters) or standard_suite(rules)
    policies = {name: load_agent(name, rules) for name in agents}

    announce_compiling()
    pairs = list(combinations(agents, 2))
    with progress_bar() as bar:
        advance = partial(bar.advance, bar.add_task("Fighting", total=fights * len(pairs)))
        matches = [
            play_match(policies[a], policies[b], sources, fights, seed, advance) for a, b in pairs
        ]
    if as_json:
        results = [
            {"a": a, "b": b} | asdict(match) for (a, b), match in zip(pairs, matches, strict=True)
        ]
        print(json.dumps({"matches": results}))
        return
    rows = [["a", "b", "fights", "a wins", "95% interval", "b wins", "stand-offs"]]
    for (a, b), match in zip(pairs, matches, strict=True):
        interval = " to ".join(percent(end, 1) for end in match.interval)
        shares = (percent(share, 1) for share in (match.b_wins, match.standoffs))
        rows.append([a, b, f"{match.fights:,}", percent(match.a_wins, 1), interval, *shares])
    Screen(plain=True).columns(rows)
