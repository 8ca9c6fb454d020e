"""Saves of fights: their header, their lines, and the folders that they are kept in."""

import time
import uuid
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import fields
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from beastmind.formats.named_fields import changed_fields, with_fields
from beastmind.formats.saves import SUFFIX, InUseError, Save, home, peek_header
from beastmind.jit.records import dtype_of
from beastmind.rules.game import Game
from beastmind.rules.live.snapshots import Snapshot, pack, unpack
from beastmind.rules.text.names import Names
from beastmind.table.history import History

PLAY, GM = "play", "gm"  # the commands that make saves
CHECKED_AT_ONCE = 128  # snapshots
_PLAIN_FIELDS = [one.name for one in fields(Snapshot) if one.name != "packed"]


class FightHeader(NamedTuple):
    system: str
    name: str
    not_simulated: list[str]
    command: str | None = None  # None for a fight in a campaign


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


class FightHistory(History[Snapshot]):
    """Each line of the save holds only the fields that differ from the snapshot before."""

    def __init__(self, rules: Game, snapshots: list[Snapshot]) -> None:
        super().__init__(snapshots)
        self.rules = rules
        self.endings = 0  # how often the fight has been closed, even if that was then undone

    def _previous(self) -> Snapshot:
        if self.steps:
            return self.steps[-1]
        return Snapshot(pack(bytes(dtype_of(self.rules.fight_type).itemsize)), 0, Names(), {})

    def encode(self, step: Snapshot) -> object:
        before = self._previous()
        changed = (key for key in _PLAIN_FIELDS if getattr(step, key) != getattr(before, key))
        record = changed_fields(self.rules.fight_type, before.record, step.record)
        line = {key: getattr(step, key) for key in changed}
        if "names" in line:
            line["names"] = step.names.to_stored()
        return line | {"fight": record}

    def decode(self, line: dict[str, Any]) -> Snapshot:
        before = self._previous()
        record = with_fields(self.rules.fight_type, before.record, line["fight"])
        plain = {key: line.get(key, getattr(before, key)) for key in _PLAIN_FIELDS}
        if "names" in line:
            plain["names"] = self.rules.builder.names_type.from_stored(line["names"])
        return Snapshot(pack(record), **plain)

    def append(self, step: Snapshot) -> None:
        closes = "closed" in step.settings and "closed" not in self._previous().settings
        super().append(step)
        self.endings += closes

    def start_save(self, save: FightSave, header: FightHeader) -> None:
        """Write the header and the first snapshot, which must be the only one so far."""
        stored = {key: value for key, value in header._asdict().items() if value is not None}
        save.begin(stored, FightHistory(self.rules, []).encode(self.steps[0]))
        self.save = save

    def check(self) -> None:
        """Check every restored record before compiled code, which has no bounds checks, sees it."""
        snapshots = [*self.steps, *chain(*self.undone)]
        for start in range(0, len(snapshots), CHECKED_AT_ONCE):
            batch = snapshots[start : start + CHECKED_AT_ONCE]
            self.rules.check_ranges(unpack(self.rules, b"".join(one.record for one in batch)))
