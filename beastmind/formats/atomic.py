"""Atomic writes: a crash or a full disk leaves the earlier version of a file intact."""

import os
from pathlib import Path


def write_to_disk(path: Path, mode: str, content: bytes) -> None:
    with path.open(mode) as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def write_whole(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_name(f"{path.name}.part")
    try:
        write_to_disk(unfinished, "wb", content)
        unfinished.replace(path)
    except OSError as error:  # the error of a failed write lacks the file name
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        unfinished.unlink(missing_ok=True)
