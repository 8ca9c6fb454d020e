"""The commands as users run them, start-up included, on every core. Needs Linux."""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from beastmind.agents.roster import load_agent
from beastmind.rules.encounters import load_encounter
from beastmind.table.game import Table
from beastmind.table.turns import plan_turn

PARTY = [{"based_on": name} for name in ("Rill", "Cairn", "Rime")]


def timed(title, line, typed="", **variables):
    """With no input, `play` and `gm` save and exit at their first prompt."""
    command, start = [sys.executable, "-m", "beastmind", *line.split()], time.perf_counter()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    process = subprocess.Popen(command, env=os.environ | variables, text=True, **pipes)
    process.stdin.write(typed)
    process.stdin.close()
    output = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    print(f"{title}: {seconds:.2f} s, {usage.ru_maxrss / 1024:.0f} MB{' FAILED' * bool(status)}")
    return seconds, output


def slowest_plan():
    teams = {
        "party": {"based_on": "Ember", "count": 12},
        "foes": {"based_on": "Mirewife", "count": 12},
    }
    table = Table.begin(load_encounter(teams), 0, {})
    expert, times = load_agent("expert", table.rules), []
    plan_turn(table, expert)
    while table.waiting != "over":
        start = time.perf_counter()
        plan = plan_turn(table, expert)
        str(plan)
        times.append(time.perf_counter() - start)
        table.act(plan.choices[0].id)
    print(f"a plan at expert, 24 combatants: slowest of {len(times)} {1000 * max(times):.1f} ms")


def main(folder):
    os.chdir(folder)
    os.environ |= {"BEASTMIND_HOME": folder, "BEASTMIND_CACHE": folder}
    Path("party.json").write_text(json.dumps(PARTY))
    timed("play, compiling, through a first turn", "play ford --seed 1", "1\n")
    timed("play ford", "play ford --seed 1")
    timed("play, picking a partner", "play --seed 1", "1\n", BEASTMIND_HOME=f"{folder}/empty")
    timed("--help", "--help")
    timed("balance, compiling", "balance ford --fights 10")
    timed("balance ford", "balance ford")
    for fights in (100_000, 1_000_000):
        timed(
            f"{fights:,} scripted", f"balance ford --party greedy --foes behavior --fights {fights}"
        )
    for tier in ("minor", "standard", "tough", "boss"):
        timed(f"new --tier {tier}", f"new {tier}.yaml --party party.json --tier {tier} --seed 1")
    slowest_plan()
    if "--train" in sys.argv:
        timed("train, compiling", "train --steps 1 --out warm")
        seconds, output = timed("train", "train --minutes 1.5 --out run")
        steps = int(re.search(r"[\d,]+", output)[0].replace(",", ""))
        print(f"  {steps / 90:,.0f} samples/s; {steps / seconds:,.0f} with start-up and export")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(scratch)
