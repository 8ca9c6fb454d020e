"""Saving and loading a run's checkpoint, and drawing the learning curve that it holds."""

import io
import json
from pathlib import Path
from typing import Any, TypedDict, cast
from zipfile import ZipFile

import torch
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, PercentFormatter

from beastmind.errors import InputError
from beastmind.formats.atomic import write_whole
from beastmind.training.league import LeagueState, Weights
from beastmind.training.run_directory import CHECKPOINT, refuse_if_checkpoint_lost
from beastmind.training.settings import SELF

CHECKPOINT_FORMAT = 1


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


def save_checkpoint(folder: Path, state: Checkpoint) -> None:
    content = io.BytesIO()  # torch's own error for a full disk does not say so
    torch.save({**state, "format": CHECKPOINT_FORMAT}, content)
    write_whole(folder / CHECKPOINT, content.getvalue())


def load_checkpoint(folder: Path) -> Checkpoint | None:
    """None if the run was killed before its first checkpoint."""
    refuse_if_checkpoint_lost(folder)
    path = folder / CHECKPOINT
    if not path.exists():
        return None
    content = path.read_bytes()
    damaged = InputError(f"{path} is damaged, or is not a checkpoint.")
    try:
        garbled = ZipFile(io.BytesIO(content)).testzip()  # torch does not check the checksums
        state = torch.load(io.BytesIO(content), "cpu", weights_only=True)
        newer = state["format"] > CHECKPOINT_FORMAT
    except Exception:  # which error depends on where the damage is
        raise damaged from None
    if newer:
        raise InputError(f"{path} is from a newer beastmind.")
    if garbled or not state.keys() >= {"steps", "seconds", "curve"}:
        raise damaged
    return cast(Checkpoint, state)


def draw_curve(folder: Path, curve: list[CurvePoint]) -> None:
    write_whole(folder / "curve.json", json.dumps(curve).encode())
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
    write_whole(folder / "curve.png", picture.getvalue())
