"""`beastmind train`."""

import time
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from beastmind.cli.waiting import announce_compiling, progress_bar
from beastmind.errors import InputError
from beastmind.rules.files import Document
from beastmind.training.settings import Settings


def train(config: Path | None, options: dict[str, Any], out: Path | None) -> None:
    if "steps" in options and "minutes" in options:
        raise InputError("give --steps or --minutes, not both.")
    settings = Document.read(config).validate(Settings) if config else Settings()
    if "steps" in options:
        options["minutes"] = None
    settings = Document(settings.model_dump() | options, subject="option").validate(Settings)
    if not all(map(find_spec, ("sb3_contrib", "tensorboard", "onnxscript"))):
        raise InputError('training needs the train extra. In a clone: pip install ".[train]"')
    from beastmind.training import run

    folder = out or Path("runs", time.strftime(f"{settings.system}-%Y%m%d-%H%M%S"))
    announce_compiling()
    with progress_bar() as bar:
        task = bar.add_task("Training", total=1)

        def report(done: float, steps: int, wins: float) -> None:
            bar.update(task, completed=done, description=f"{steps:,} steps, winning {wins:.0%}")

        steps = run.train(settings, folder, report)
    print(f"Trained for {steps:,} steps. Try it:")
    print(f"beastmind eval {folder / 'model.onnx'} greedy --system {settings.system}")
