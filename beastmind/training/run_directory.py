"""The files in a run's directory. This needs no torch, so a cluster's client can use it."""

import io
import json
import platform
from importlib.metadata import version
from pathlib import Path

from ruamel.yaml import YAML

from beastmind import __version__
from beastmind.errors import InputError
from beastmind.formats.atomic import write_whole
from beastmind.formats.documents import Document
from beastmind.training.settings import Settings

SETTINGS, LOG = "settings.yaml", "errors.log"
CHECKPOINT, MODEL = "checkpoint.pt", "model.onnx"
LIBRARIES = ("torch", "stable-baselines3", "sb3-contrib", "gymnasium", "numba", "numpy", "onnx")


def write_versions(folder: Path) -> None:
    versions = {"beastmind": __version__, "python": platform.python_version()}
    versions |= {library: version(library) for library in LIBRARIES}
    write_whole(folder / "versions.json", json.dumps(versions, indent=2).encode())


def read_settings(folder: Path) -> Settings:
    if not (folder / SETTINGS).exists():
        raise InputError(f"there is no run to resume in {folder}.")
    return Document.read(folder / SETTINGS).validate(Settings)


def write_settings(folder: Path, settings: Settings) -> None:
    text = io.BytesIO()
    YAML().dump(settings.model_dump(exclude_none=True), text)
    write_whole(folder / SETTINGS, text.getvalue())


def refuse_if_used(folder: Path, has_sweep: bool = False) -> None:
    has_run = any((folder / name).exists() for name in (SETTINGS, CHECKPOINT, MODEL))
    if has_sweep or has_run or folder.is_file():
        raise InputError(f"{folder} is already in use. Choose another with --out, or --resume it.")


def refuse_if_checkpoint_lost(folder: Path) -> None:
    """A run with neither file was killed before its first checkpoint, and may begin again."""
    if (folder / MODEL).exists() and not (folder / CHECKPOINT).exists():
        raise InputError(
            f"cannot resume: {folder / CHECKPOINT} is missing. To train on from {MODEL}, name it"
            " as start_from in a new run."
        )
