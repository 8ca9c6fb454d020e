"""`beastmind benchmark`."""

import json
from dataclasses import asdict
from functools import partial
from pathlib import Path

from beastmind.analysis import benchmarks
from beastmind.cli.ui.screen import Screen
from beastmind.cli.ui.waiting import fighting
from beastmind.errors import InputError
from beastmind.formats.atomic import write_whole
from beastmind.views.standings import benchmark_rows


def benchmark(
    agent: str,
    system: str | None,
    tasks: list[str],
    fights: int | None,
    seed: int,
    as_json: bool,
    out: Path | None,
) -> None:
    if out and (out.exists() or not out.parent.is_dir()):
        raise InputError(f"{out} must be a new file, in a folder that exists.")
    result = benchmarks.benchmark(
        agent, system, tasks, fights, seed, runner=partial(fighting, cluster=None)
    )
    text = json.dumps(asdict(result), indent=2)
    if as_json:
        print(text)
    else:
        Screen(plain=True).columns(benchmark_rows(result))
    if out:
        write_whole(out, f"{text}\n".encode())
