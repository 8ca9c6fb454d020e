"""A run's directory: its settings, library versions, checkpoint, learning curve and model."""

import io
import json
import platform
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypedDict, cast
from zipfile import ZipFile

import torch
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, PercentFormatter

from beastmind import __version__
from beastmind.errors import InputError
from beastmind.formats.atomic import write_whole
from beastmind.formats.documents import Document
from beastmind.training.league import LeagueState, Weights
from beastmind.training.run_files import (
    CHECKPOINT,
    MODEL,
    SETTINGS,
    refuse_if_checkpoint_lost,
    write_settings,
)
from beastmind.training.settings import SELF, Settings

CHECKPOINT_FORMAT = 1
LIBRARIES = ("torch", "stable-baselines3", "sb3-contrib", "gymnasium", "numba", "numpy", "onnx")


class CurvePoint(TypedDict):
    steps: int
    seconds: float
    stage: str
    wins: dict[str, float]  # against each opponent


class Checkpoint(TypedDict):
    steps: int
    seconds: float
    curve: list[CurvePoint]
    network: Weights
    optimizer: dict[str, Any]  # torch's own
    league: LeagueState


class RunDirectory:
    def __init__(self, path: Path) -> None:
        self.path, self.model = path, path / MODEL
        self._settings, self._checkpoint = path / SETTINGS, path / CHECKPOINT

    def begin(self, settings: Settings) -> None:
        versions = {"beastmind": __version__, "python": platform.python_version()}
        versions |= {library: version(library) for library in LIBRARIES}
        write_whole(self.path / "versions.json", json.dumps(versions, indent=2).encode())
        write_settings(self.path, settings)

    def settings(self) -> Settings:
        if not self._settings.exists():
            raise InputError(f"there is no run to resume in {self.path}.")
        return Document.read(self._settings).validate(Settings)

    def save(self, state: Checkpoint) -> None:
        content = io.BytesIO()  # torch's own error for a full disk does not say so
        torch.save({**state, "format": CHECKPOINT_FORMAT}, content)
        write_whole(self._checkpoint, content.getvalue())

    def load(self) -> Checkpoint | None:
        """None if the run was killed before its first checkpoint."""
        refuse_if_checkpoint_lost(self.path)
        if not self._checkpoint.exists():
            return None
        content = self._checkpoint.read_bytes()
        damaged = InputError(f"{self._checkpoint} is damaged, or is not a checkpoint.")
        try:
            garbled = ZipFile(io.BytesIO(content)).testzip()  # torch does not check the checksums
            state = torch.load(io.BytesIO(content), "cpu", weights_only=True)
            newer = state["format"] > CHECKPOINT_FORMAT
        except Exception:  # which error depends on where the damage is
            raise damaged from None
        if newer:
            raise InputError(f"{self._checkpoint} is from a newer beastmind.")
        if garbled or not state.keys() >= {"steps", "seconds", "curve"}:
            raise damaged
        return cast(Checkpoint, state)

    def draw(self, curve: list[CurvePoint]) -> None:
        write_whole(self.path / "curve.json", json.dumps(curve).encode())
        figure = Figure((8, 4.5), layout="constrained")
        axes, steps = figure.subplots(), [point["steps"] for point in curve]
        for name in curve[0]["wins"] if curve else ():
            if name != SELF:
                wins = [point["wins"][name] for point in curve]
                axes.plot(steps, wins, label=Path(name).name.replace("$", r"\$"))
        for stage, start in {point["stage"]: point["steps"] for point in curve[::-1]}.items():
            axes.axvline(start, color="grey", linestyle=":")
            axes.text(start, 0.02, f" {stage}", color="grey", rotation=90, ha="left")
        axes.set(xlabel="Decisions learned from", ylabel="Recent training fights won", ylim=(0, 1))
        axes.xaxis.set_major_formatter(EngFormatter())
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.grid(axis="y", alpha=0.3)
        if axes.get_legend_handles_labels()[0]:
            figure.legend(title="Against", loc="outside right upper")
        figure.savefig(picture := io.BytesIO(), format="png", dpi=110)
        write_whole(self.path / "curve.png", picture.getvalue())
