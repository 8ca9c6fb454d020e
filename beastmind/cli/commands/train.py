"""`beastmind train`: one run or a sweep, begun or resumed."""

import re
import time
from itertools import product
from pathlib import Path

from pydantic import JsonValue

from beastmind.agents.workers import cores
from beastmind.cli.ui.screen import Screen
from beastmind.cli.ui.waiting import announce_compiling, progress_bar, working
from beastmind.errors import InputError
from beastmind.formats.documents import Document
from beastmind.rules.text.menus import percent
from beastmind.training.run_directory import (
    MODEL,
    SETTINGS,
    read_settings,
    refuse_if_checkpoint_lost,
    refuse_if_used,
    write_settings,
)
from beastmind.training.run_process import need_train_extra
from beastmind.training.settings import Settings
from beastmind.training.sweep import ONLY_RUN, SUMMARY, Run, Sweep
from beastmind.views.standings import match_cells

RUNS = Path("runs")
MAY_CHANGE = {"steps", "minutes", "device", "threads", "checkpoint_seconds"}  # on resuming

Overrides = dict[str, JsonValue]  # the settings that a file or an option gave, not yet checked


def _requests(configs: list[Path], seeds: list[int], options: Overrides) -> dict[str, Overrides]:
    """Every config with every seed, by the name of its run's folder."""
    if "steps" in options and "minutes" in options:
        raise InputError("give --steps or --minutes, not both.")
    if "steps" in options:
        options = options | {"minutes": None}
    files: dict[str, Overrides] = {}
    for path in dict.fromkeys(configs):
        name = stem = re.sub(r"\W+", "-", path.stem.lower()).strip("-") or "config"
        while name in files:
            name = f"{stem}-{len(files)}" if name == stem else f"{name}-2"
        files[name] = Document.read(path).validate(Settings).model_dump(exclude_unset=True)
    by_seed: dict[str, Overrides] = {f"seed-{seed}": {"seed": seed} for seed in seeds}
    requests = {}
    for config, seed in product(files or [""], by_seed or [""]):
        name = "-".join(filter(None, (config, seed)))
        requests[name] = files.get(config, {}) | options | by_seed.get(seed, {})
    return requests if len(requests) > 1 else {ONLY_RUN: requests.popitem()[1]}


def _settings(asked: Overrides) -> Settings:
    return Document(asked, subject="option").validate(Settings)


def _resumed_settings(stored: Settings, asked: Overrides) -> Settings:
    """Apply the overrides on resuming. Only those that do not change what is learned may differ."""
    before = stored.model_dump()
    settings = _settings(before | asked)
    for key, value in settings.model_dump().items():
        if value != before[key] and key not in MAY_CHANGE:
            raise InputError(f'the run began with "{key}" as {before[key]}, which cannot change.')
    return settings


def _latest() -> Path:
    runs = [path.parent for name in (SETTINGS, SUMMARY) for path in RUNS.glob(f"*/{name}")]
    if not runs:
        raise InputError(f"there is no run to resume in {RUNS}. Name its folder with --out.")
    return max(runs, key=lambda run: max(path.stat().st_mtime_ns for path in run.iterdir()))


def _quoted(path: Path) -> str:
    return f'"{path}"' if " " in str(path) else str(path)


def _train_here(settings: Settings, folder: Path, resume: bool) -> None:
    from beastmind.training import run

    announce_compiling()
    reached = 1.0  # a run that was already finished makes no report
    with progress_bar() as bar:
        task = bar.add_task("Training", total=1)

        def report(done: float, steps: int, wins: float) -> None:
            nonlocal reached
            reached = done
            bar.update(task, completed=done, description=f"{steps:,} steps, winning {wins:.0%}")

        steps = run.resume(folder, report) if resume else run.train(settings, folder, report)
    print(f"Trained for {steps:,} steps. Try it:")
    print(f"beastmind eval {_quoted(folder / MODEL)} greedy --system {settings.system}")
    if reached < 1 or not steps:
        print(f"It stopped early. To go on: beastmind train --resume --out {_quoted(folder)}")


def _train_sweep(sweep: Sweep, names: list[str], cluster: str | None) -> None:
    at_once = max(1, cores() // max(sweep.runs[name].settings.threads for name in names))
    with working(cluster, at_once) as workers, progress_bar() as bar:
        task = bar.add_task("Training", total=len(names))

        def report(stopping: bool) -> None:
            runs = [sweep.runs[name] for name in names]
            finished = sum(bool(run.against_greedy) for run in runs)
            state = f"{finished} of {len(runs)} runs, {sum(run.steps for run in runs):,} steps"
            state = "Saving. Ctrl-C again leaves at once" if stopping else state
            bar.update(task, completed=sum(run.done for run in runs), description=state)

        sweep.train(names, workers, report)
    _show(sweep, {name: sweep.runs[name] for name in names})


def _show(sweep: Sweep, runs: dict[str, Run]) -> None:
    rows = [["run", "steps", "fights", "wins v greedy", "95% interval", "losses", "stand-offs"]]
    for name, run in runs.items():
        so_far = ["failed" if run.error else f"stopped at {percent(run.done)}"]
        result = match_cells(run.against_greedy) if run.against_greedy else ["", *so_far]
        rows.append([str(sweep.folder / name), f"{run.steps:,}", *result])
    Screen(plain=True).columns(rows)
    if not all(run.against_greedy for run in runs.values()):
        print(f"To go on: beastmind train --resume --out {_quoted(sweep.folder)}")
    for name, run in runs.items():
        if run.error:
            raise InputError(f"{sweep.folder / name}: {run.error}")


def _resume_sweep(sweep: Sweep, requests: dict[str, Overrides], cluster: str | None) -> None:
    if ONLY_RUN in requests:
        requests = dict.fromkeys(sweep.runs, requests[ONLY_RUN])
    for name, asked in requests.items():
        if name not in sweep.runs:
            raise InputError(f"{sweep.folder} has no run {name}, only {', '.join(sweep.runs)}.")
        run = sweep.runs[name]
        if (settings := _resumed_settings(run.settings, asked)) != run.settings:
            sweep.runs[name] = Run(settings=settings, steps=run.steps)
        if not sweep.runs[name].against_greedy:
            refuse_if_checkpoint_lost(sweep.folder / name)
    sweep.save()
    _train_sweep(sweep, list(requests), cluster)


def _resume(folder: Path, requests: dict[str, Overrides], cluster: str | None) -> None:
    above, name = folder.resolve().parent, folder.resolve().name
    if (folder / SUMMARY).exists():
        _resume_sweep(Sweep.open(folder), requests, cluster)
    elif ONLY_RUN not in requests:
        raise InputError(f"there is no sweep to resume in {folder}.")
    elif (above / SUMMARY).exists() and name in (sweep := Sweep.open(above)).runs:
        _resume_sweep(sweep, {name: requests[ONLY_RUN]}, cluster)
    else:
        stored = read_settings(folder)
        refuse_if_checkpoint_lost(folder)
        settings = _resumed_settings(stored, requests[ONLY_RUN])
        if cluster is not None:
            _train_sweep(Sweep.plan(folder, {ONLY_RUN: settings}), [ONLY_RUN], cluster)
            return
        if settings != stored:
            write_settings(folder, settings)
        _train_here(settings, folder, resume=True)


def train(
    configs: list[Path],
    seeds: list[int],
    options: Overrides,
    out: Path | None,
    resume: bool,
    cluster: str | None,
) -> None:
    requests = _requests(configs, seeds, options)
    if cluster is None:  # otherwise only the workers need it
        need_train_extra()
    if resume:
        _resume(out or _latest(), requests, cluster)
        return
    runs = {name: _settings(asked) for name, asked in requests.items()}
    kind = runs[ONLY_RUN].system if ONLY_RUN in runs else "sweep"
    folder = out or RUNS / time.strftime(f"{kind}-%Y%m%d-%H%M%S")
    for name in {ONLY_RUN, *runs}:
        path = folder / name
        refuse_if_used(path, (path / SUMMARY).exists() and Sweep.open(path).begun)
    if ONLY_RUN in runs and cluster is None:
        (folder / SUMMARY).unlink(missing_ok=True)  # of a sweep that never began
        _train_here(runs[ONLY_RUN], folder, resume=False)
    else:
        _train_sweep(Sweep.plan(folder, runs), list(runs), cluster)
