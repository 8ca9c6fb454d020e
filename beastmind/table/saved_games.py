"""Where saves are kept: a file for each fight, and a folder for each campaign and its fights."""

import hashlib
import re
import time
import uuid
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from beastmind.formats.matching import fold
from beastmind.formats.saves import SUFFIX, InUseError, Save, home, peek_header

CAMPAIGN_FILE = f"campaign{SUFFIX}"
PLAY, GM = "play", "gm"  # the commands that make saves
SERVE = "serve"  # only starts a file's name: `gm` opens its saves too


class FightSave(Save):
    """A save in `saves/` is offered for resuming. One in `finished/` is only kept."""

    command: str | None = None  # set in a new save, for its header

    @classmethod
    def create(cls, command: str, path: Path | None = None) -> "FightSave":
        name = f"{command}-{time.strftime('%Y%m%d-%H%M%S')}-{uuid.uuid4().hex[:6]}{SUFFIX}"
        path = path or home() / "saves" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        save = cls(path)
        save.command = command
        return save

    def close(self, *, finished: bool = False) -> None:
        """A finished save returns to `saves/` only if the fight has been played on."""
        if self.read_only:
            return
        old, new = ("saves", "finished") if finished else ("finished", "saves")
        if self.path.parent.resolve() == (home() / old).resolve() and (finished or self.changed):
            (home() / new).mkdir(exist_ok=True)
            self.path = self.path.replace(home() / new / self.path.name)
        super().close()
        if finished:
            with suppress(OSError):  # Windows cannot remove it while another process is trying it
                self.lock_path.unlink()


def saves_by_time(command: str, folder: str = "saves") -> dict[Path, int]:
    """When each of a command's saves was last written."""
    return {path: path.stat().st_mtime_ns for path in home().glob(f"{folder}/{command}-*{SUFFIX}")}


def unfinished(command: str, system: str | None = None) -> Iterator[FightSave]:
    """Open each save that can be resumed, the latest first. Those in use are skipped."""
    times = saves_by_time(command)
    for path in sorted(times, key=times.__getitem__, reverse=True):
        if system is None or peek_header(path).get("system", system) == system:
            with suppress(InUseError):
                yield FightSave(path)


def campaign_path(name: str) -> Path:
    """Names that differ only in case or spacing are the same campaign."""
    digest = hashlib.sha256(fold(name).encode(errors="replace")).hexdigest()[:8]
    stem = re.sub("[^a-z0-9]", "", fold(name))[:30]
    return home() / "campaigns" / f"{stem}-{digest}" / CAMPAIGN_FILE


def campaigns_by_time() -> dict[Path, int]:
    """When each campaign was last played, the latest first."""
    times = {
        path: max(save.stat().st_mtime_ns for save in path.parent.glob(f"*{SUFFIX}"))
        for path in home().glob(f"campaigns/*/{CAMPAIGN_FILE}")
    }
    return dict(sorted(times.items(), key=lambda item: item[1], reverse=True))
