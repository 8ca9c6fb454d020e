"""What the party takes from one fight to the next, kept apart from the GM's own files.

A party is known by its own file or, if it is written into encounters, by their folder. Its
members are known by name.
"""

import hashlib
import uuid
from pathlib import Path
from typing import Any

from filelock import FileLock

from beastmind.errors import InputError
from beastmind.rules.encounters import is_party, party_list
from beastmind.rules.files import Document
from beastmind.rules.machine_code import PACKAGE
from beastmind.rules.ranges import check_ranges
from beastmind.rules.refereeing import Case, referee
from beastmind.rules.ruleset import Encounter
from beastmind.table.game import Table
from beastmind.table.saves import blaming, home, read_sealed, write_sealed

PARTY_FORMAT = 1


def party_key(document: Document, system: str) -> str:
    source = party_list(document)[0] if isinstance(document.data, dict) else document
    assert source.path
    place = source.path.resolve() if is_party(source) else source.path.resolve().parent
    if place.is_relative_to(PACKAGE.resolve()):
        place = Path("built in")
    return f"{system}-{hashlib.sha256(bytes(place)).hexdigest()[:12]}"


def _path(key: str) -> Path:
    return home() / "parties" / f"{key}.json"


def _stored(key: str) -> dict[str, Any]:
    if not _path(key).exists():
        return {"format": PARTY_FORMAT, "members": {}}
    try:
        return read_sealed(_path(key), PARTY_FORMAT)
    except InputError as error:
        raise InputError(f"{error} Move it away, and the party starts fresh.") from None


def store_party(table: Table) -> None:
    """It stores where they stand, not what happened, so doing it twice changes nothing."""
    key = table.now.settings["party"]
    _path(key).parent.mkdir(parents=True, exist_ok=True)
    with FileLock(_path(key).with_suffix(".lock")):
        try:
            stored = _stored(key)
        except InputError:  # kept aside, for whatever can read it
            _path(key).replace(_path(key).with_suffix(f".unreadable-{uuid.uuid4().hex[:6]}"))
            stored = _stored(key)
        stored["members"] |= referee(table.rules.name).carried(table.fight, table.names)
        write_sealed(_path(key), stored | {"after": table.about["name"]})


def with_carried_party(encounter: Encounter, key: str) -> tuple[Encounter, list[str]]:
    """The encounter with its party as they left their last fight, and how that differs."""
    stored, case = _stored(key), Case.before(encounter)
    with blaming(_path(key)):
        referee(encounter.rules.name).carry_in(case, stored["members"])
        check_ranges(case.fights)
    said = [f'Carried over from "{stored.get("after")}":', *(f"  {line}" for line in case.said)]
    return case.amended(encounter), said if case.said else []
