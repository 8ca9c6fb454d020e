"""The state of a live fight after one step."""

import zlib
from dataclasses import dataclass, field, replace

import numpy as np

from beastmind.jit.records import dtype_of
from beastmind.rules.fights import Fights
from beastmind.rules.game import Game
from beastmind.rules.session_settings import SessionSettings
from beastmind.rules.text.names import Names
from beastmind.rules.text.story import RollResult


@dataclass(frozen=True)
class Snapshot:
    """Saves use these field names as their keys."""

    packed: bytes  # the compressed fight record, as it was before any pending command
    stream: int  # the state of the dice
    names: Names
    settings: SessionSettings
    pending: str | None = None  # the command that is waiting for a roll
    faces: list[int] = field(default_factory=list)  # the dice handed in for it so far
    queued: list[str] = field(default_factory=list)  # rulings that wait for it to finish
    said: list[str] = field(default_factory=list)  # the log of the step that led here
    public: list[str] = field(default_factory=list)  # the players' version of that log
    starts_line: bool = False  # the step was the first that a typed line caused
    story: list[str] = field(default_factory=list)  # the step in prose, for the journal
    rolls: list[RollResult] = field(default_factory=list)
    chose: str = ""  # the name of the action that the step took, if it took one
    by_agent: bool = False  # an agent chose that action, not a person
    vetted: bool = False  # `public` holds no secrets. In saves of 0.1.0 it may

    def with_log(self, said: list[str]) -> "Snapshot":
        """The same state, as a step that only logs these lines."""
        return replace(self, said=said, public=[], story=[], rolls=[])

    @property
    def record(self) -> bytes:
        return zlib.decompress(self.packed)

    def fights(self, rules: Game) -> Fights:
        return unpack(rules, self.record)


def pack(record: bytes) -> bytes:
    """Compress a fight record. It is mostly zeros, and undo keeps one for every step."""
    return zlib.compress(record, 1)


def unpack(rules: Game, records: bytes) -> Fights:
    """A writable copy of one or more uncompressed fight records."""
    array = np.frombuffer(bytearray(records), dtype_of(rules.fight_type))
    return Fights(rules, array, np.arange(len(array)))
