"""A live game at one point, and that point as named fields."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any

import numpy as np

from beastmind.formats.named_fields import changed_fields, with_fields
from beastmind.jit.records import dtype_of
from beastmind.rules.fights import Fights
from beastmind.rules.game import Game
from beastmind.rules.text.story import Rolled


@dataclass(frozen=True)
class Moment:
    packed: bytes  # the fight's record, before any pending step
    stream: int
    names: dict[str, Any]
    settings: dict[str, Any]  # of whoever runs the table
    pending: str | None = None  # the step that waits for a roll
    faces: list[int] = field(default_factory=list)  # handed in for it so far
    queued: list[str] = field(default_factory=list)  # rulings that wait for it to finish
    said: list[str] = field(default_factory=list)  # what happened on the way here
    public: list[str] = field(default_factory=list)  # the same, as the players may hear it
    starts_line: bool = False  # it is the first thing that a typed line did
    story: list[str] = field(default_factory=list)  # of a step that ended here, for the journal
    rolls: list[Rolled] = field(default_factory=list)  # of that step
    chose: str = ""  # the name of the action taken at the moment before, if one was
    by_agent: bool = False  # and not by a person
    vetted: bool = False  # `public` holds only what players may hear. In 0.1.0 it held more

    def saying(self, said: list[str]) -> "Moment":
        """The game as it stands, reached by no step."""
        return replace(self, said=said, public=[], story=[], rolls=[])

    @property
    def record(self) -> bytes:
        return zlib.decompress(self.packed)

    def fights(self, rules: Game) -> Fights:
        records = np.frombuffer(bytearray(self.record), dtype_of(rules.fight_type))
        return Fights(rules, records, np.arange(1))


def pack(record: bytes) -> bytes:
    """A record is mostly zeros, and undo keeps every one."""
    return zlib.compress(record, 1)


def nothing(rules: Game) -> Moment:
    """What the first moment of a save is stored against."""
    return Moment(pack(bytes(dtype_of(rules.fight_type).itemsize)), 0, {}, {})


_PLAIN = [one.name for one in fields(Moment) if one.name != "packed"]


def store(rules: Game, before: Moment, moment: Moment) -> dict[str, Any]:
    """What differs from the moment before."""
    stored = {
        key: getattr(moment, key) for key in _PLAIN if getattr(moment, key) != getattr(before, key)
    }
    fight = changed_fields(rules.fight_type, before.record, moment.record)
    return stored | {"fight": fight}


def restore(rules: Game, before: Moment, stored: dict[str, Any]) -> Moment:
    record = with_fields(rules.fight_type, before.record, stored["fight"])
    plain = {key: stored.get(key, getattr(before, key)) for key in _PLAIN}
    return Moment(pack(record), **plain)


def check_restored(rules: Game, moments: Sequence[Moment], batch: int = 128) -> None:
    """Before compiled code sees any of them."""
    for start in range(0, len(moments), batch):
        content = bytearray().join(moment.record for moment in moments[start : start + batch])
        records = np.frombuffer(content, dtype_of(rules.fight_type))
        rules.check_ranges(Fights(rules, records, np.arange(len(records))))
