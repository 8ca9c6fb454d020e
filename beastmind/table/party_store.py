"""Stored parties: a file for each party, with every state that the party has been in."""

import hashlib
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from filelock import FileLock
from pydantic import JsonValue, TypeAdapter

from beastmind.errors import InputError
from beastmind.formats.saves import home, read_sealed, reporting_damage, write_sealed

PARTY_FORMAT = 2
BUILT_IN = b"built in"  # in place of a path, for a party that comes with the package
Carried = dict[str, dict[str, JsonValue]]  # by member, as `Referee.carried` returns it


def location_key(system: str, path: bytes) -> str:
    return f"{system}-{hashlib.sha256(path).hexdigest()[:12]}"


@dataclass(frozen=True)
class PartyLocation:
    """Where a party's sheets are written."""

    key: str  # the game, and a hash of the party file's path or of the encounters' folder
    file: str = ""  # empty for a built-in party, and for one that 0.1.0 stored
    is_party_file: bool = False

    @property
    def system(self) -> str:
        return self.key.rpartition("-")[0]

    @property
    def is_built_in(self) -> bool:
        return self.key == location_key(self.system, BUILT_IN)

    @property
    def is_gone(self) -> bool:
        return bool(self.file) and not os.path.exists(self.file)


@dataclass(frozen=True)
class PartyState:
    id: str
    members: Carried
    roster: dict[str, str]  # the HP of each member who was in the fight, as in "9/14"
    after: str  # the fight's name
    fight: str = ""  # the name of the fight's save
    time: str = ""
    replaced: str | None = None  # the id of the state that this one replaced
    renamed: dict[str, str] = field(default_factory=dict)  # members, by names that rulings gave


@dataclass
class StoredParty:
    id: str  # the name of its file
    place: PartyLocation
    known: list[str]  # everyone who has fought with it
    states: list[PartyState] = field(default_factory=list)  # the oldest first
    current: str | None = None  # None while the party is fresh

    @property
    def is_format_1(self) -> bool:
        return self.id == self.place.key

    @property
    def path(self) -> Path:
        return _folder() / f"{self.id}.json"

    def state(self, id: str | None) -> PartyState | None:
        return next((state for state in self.states if state.id == id), None)

    def put(self, state: PartyState) -> None:
        """Make it the newest state, in place of any with the same id."""
        self.states = [*(one for one in self.states if one.id != state.id), state]

    @property
    def now(self) -> PartyState | None:
        return self.state(self.current)

    @property
    def roster(self) -> list[str]:
        """The members who were in its latest fight."""
        return list(self.states[-1].roster) if self.states else self.known


class PartyStore(NamedTuple):
    parties: list[StoredParty]
    unreadable: dict[Path, InputError]


_ADAPTER = TypeAdapter(StoredParty)


def _folder() -> Path:
    return home() / "parties"


def short_hash(*values: object) -> str:
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()[:7]


def _from_format_1(key: str, stored: dict[str, Any]) -> StoredParty:
    """Format 1 holds one state for a party file or folder. Such a file is never rewritten."""
    names = [name for name in stored["members"] if name]
    roster, after = dict.fromkeys(names, ""), stored.get("after", "")
    state = PartyState(short_hash(key, stored), stored["members"], roster, after)
    return StoredParty(key, PartyLocation(key), names, [state], state.id)


def _read(path: Path) -> StoredParty:
    stored = read_sealed(path, PARTY_FORMAT)
    with reporting_damage(path):
        if stored.pop("format") == 1:
            return _from_format_1(path.stem, stored)
        return _ADAPTER.validate_python(stored | {"id": path.stem})


def read_store(system: str | None = None) -> PartyStore:
    store = PartyStore([], {})
    for path in sorted(_folder().glob(f"{system}-*.json" if system else "*.json")):
        try:
            store.parties.append(_read(path))
        except InputError as error:
            store.unreadable[path] = error
    return store


def write_party(party: StoredParty) -> None:
    assert not party.is_format_1
    stored = _ADAPTER.dump_python(party, exclude={"id"})
    write_sealed(party.path, {"format": PARTY_FORMAT} | stored)


@contextmanager
def party_lock() -> Iterator[None]:
    """Hold it from reading a party to writing it, since two fights may end at the same time."""
    _folder().mkdir(parents=True, exist_ok=True)
    with FileLock(_folder() / "parties.lock"):
        yield
