"""Stored parties: a file for each, with every state that it has been in."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from filelock import FileLock
from pydantic import TypeAdapter

from beastmind.errors import InputError
from beastmind.formats.saves import blaming, home, read_sealed, write_sealed

PARTY_FORMAT = 2
Carried = dict[str, dict[str, Any]]  # as `Referee.carried` gives it


@dataclass(frozen=True)
class Place:
    """Where a party's sheets are written."""

    key: str  # the game, and a hash of the party file's path or of the encounters' folder
    file: str = ""  # empty for a built-in party, and for one that 0.1.0 stored
    is_party_file: bool = False

    @property
    def system(self) -> str:
        return self.key.rpartition("-")[0]


@dataclass(frozen=True)
class PartyState:
    id: str
    members: Carried
    roster: dict[str, str]  # those who were in the fight, each with its HP in words
    after: str  # the fight's name
    fight: str = ""  # the name of its save
    time: str = ""
    replaced: str | None = None  # the state that the fight's result took the place of


@dataclass
class StoredParty:
    id: str  # the name of its file
    place: Place
    known: list[str]  # everyone who has fought with it
    states: list[PartyState] = field(default_factory=list)  # the oldest first
    current: str | None = None  # None while it is as its sheets have it

    @property
    def is_format_1(self) -> bool:
        return self.id == self.place.key

    @property
    def path(self) -> Path:
        return _folder() / f"{self.id}.json"

    def state(self, id: str | None) -> PartyState | None:
        return next((state for state in self.states if state.id == id), None)

    @property
    def now(self) -> PartyState | None:
        return self.state(self.current)

    @property
    def roster(self) -> list[str]:
        """Those who were in its latest fight."""
        return list(self.states[-1].roster) if self.states else self.known


class Store(NamedTuple):
    parties: list[StoredParty]
    unreadable: dict[Path, InputError]


_SHAPE = TypeAdapter(StoredParty)


def _folder() -> Path:
    return home() / "parties"


def short_hash(*values: object) -> str:
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()[:7]


def _from_format_1(key: str, stored: dict[str, Any]) -> StoredParty:
    """It held one state, for everyone of a party file or a folder. Its file is never changed."""
    names = [name for name in stored["members"] if name]
    roster, after = dict.fromkeys(names, ""), stored.get("after", "")
    state = PartyState(short_hash(key, stored), stored["members"], roster, after)
    return StoredParty(key, Place(key), names, [state], state.id)


def _read(path: Path) -> StoredParty:
    stored = read_sealed(path, PARTY_FORMAT)
    with blaming(path):
        if stored.pop("format") == 1:
            return _from_format_1(path.stem, stored)
        return _SHAPE.validate_python(stored | {"id": path.stem})


def read_store(system: str | None = None) -> Store:
    store = Store([], {})
    for path in sorted(_folder().glob(f"{system}-*.json" if system else "*.json")):
        try:
            store.parties.append(_read(path))
        except InputError as error:
            store.unreadable[path] = error
    return store


def write_party(party: StoredParty) -> None:
    assert not party.is_format_1
    stored = _SHAPE.dump_python(party, exclude={"id"})
    write_sealed(party.path, {"format": PARTY_FORMAT} | stored)


@contextmanager
def changing_parties() -> Iterator[None]:
    """Hold it from reading a party to writing it, since another table may end at the same time."""
    _folder().mkdir(parents=True, exist_ok=True)
    with FileLock(_folder() / "parties.lock"):
        yield
