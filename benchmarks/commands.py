"""The commands as users run them, start-up included, on every core. Needs Linux."""

import compileall
import json
import os
import subprocess
import sys
import tempfile
from contextlib import chdir
from pathlib import Path

from beastmind.jit.sources import PACKAGE
from beastmind.rules.registry import SYSTEMS
from beastmind.rules.ruleset import ruleset

SIZES = (1, 3, 12)
START = json.dumps({"op": "start", "encounter": "fight.yaml", "seed": 1})
LINES = {
    "`new --party`": ("new fight.yaml --system {system} --party party.json --seed 1", ""),
    "`play`, to its first prompt": ("play fight.yaml --seed 1", ""),
    "`gm`, to its first prompt": ("gm fight.yaml --seed 1", ""),
    "`serve`, to its first reply": ("serve", START + "\n"),
    "`play` on `auto`, with its review": ("play fight.yaml --seed 1", "auto\n"),
    "`review --html`": ("review --html page.html", ""),
    "`balance`": ("balance fight.yaml", ""),
    "`eval expert greedy`": ("eval expert greedy --system {system} --team-size {size}", ""),
}
# A child's peak memory starts from its parent's, so a small go-between starts it.
MEASURE = """
import os, subprocess, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL).pid, 0)
seconds = time.perf_counter() - start
print(f"{seconds:.2f} s, {usage.ru_maxrss / 1024:.0f} MB{' FAILED' * bool(status)}")
"""


def timed(line, typed=""):
    """At the end of their input, `play` and `gm` save and exit."""
    command = [sys.executable, "-c", MEASURE, sys.executable, "-m", "beastmind", *line.split()]
    cell = subprocess.run(command, input=typed, text=True, stdout=subprocess.PIPE).stdout.strip()
    print(f"  {line}: {cell}", file=sys.stderr)  # some take long, and the table comes last
    return cell


def time_game(system):
    print(f"\n{system}: first `play`, which compiles: {timed(f'play --system {system}', '1')}")
    timed(f"new template.yaml --system {system}")
    for line in ("gm template.yaml", "balance template.yaml --fights 2"):  # these compile the rest
        timed(line)
    timed(f"eval expert greedy --system {system} --fights 2")
    partner, cells = next(iter(ruleset(system).partners())), []
    for size in SIZES:
        Path("party.json").write_text(json.dumps([{"based_on": partner, "count": size}]))
        Path("fight.yaml").unlink(missing_ok=True)
        cells.append([
            timed(line.format(system=system, size=size), typed) for line, typed in LINES.values()
        ])  # fmt: skip
    print("\n| Command | A party of 1 | 3 | 12 |\n|---|---|---|---|")
    for title, *row in zip(LINES, *cells, strict=True):
        print(f"| {title} | {' | '.join(row)} |", flush=True)


def main(systems=SYSTEMS):
    compileall.compile_dir(PACKAGE, quiet=1)  # as pip does, whatever PYTHONDONTWRITEBYTECODE says
    for system in systems:
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            os.environ |= {"BEASTMIND_HOME": folder, "BEASTMIND_CACHE": folder}
            time_game(system)
            if system == "arcana-beast":
                print(f"\n`--help`: {timed('--help')}")
                print(f"`balance ford`: {timed('balance ford')}")
                for fights in (100_000, 1_000_000):
                    line = f"balance ford --party greedy --foes behavior --fights {fights}"
                    print(f"{fights:,} scripted fights: {timed(line)}")


if __name__ == "__main__":
    main(sys.argv[1:] or SYSTEMS)
