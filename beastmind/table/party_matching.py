"""Which stored party a fight's party is. It is known by its members, and then by its place."""

import hashlib
import os
import uuid
from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import NamedTuple

from beastmind.errors import fold
from beastmind.formats.documents import Document
from beastmind.jit.sources import PACKAGE
from beastmind.rules.labels import unnumbered
from beastmind.rules.party_files import is_party, party_list
from beastmind.table.party_store import Place, StoredParty


class Match(NamedTuple):
    party: StoredParty | None
    in_doubt: list[StoredParty]  # with no party: those that it could be


def _key(system: str, place: bytes) -> str:
    return f"{system}-{hashlib.sha256(place).hexdigest()[:12]}"


def is_built_in(place: Place) -> bool:
    return place.key == _key(place.system, b"built in")


def place_of(document: Document, system: str) -> Place:
    source = party_list(document)[0] if isinstance(document.data, dict) else document
    assert source.path
    file, own = source.path.resolve(), is_party(source)
    if file.is_relative_to(PACKAGE.resolve()):
        return Place(_key(system, b"built in"))
    return Place(_key(system, bytes(file if own else file.parent)), str(file), own)


def is_gone(place: Place) -> bool:
    return bool(place.file) and not os.path.exists(place.file)


def spellings(names: Collection[str], stored: Iterable[str]) -> dict[str, str]:
    """The stored name of each that has one. A loose match counts only if it is the only one."""
    stored = set(stored) - {""}
    found = {name: name for name in names if name in stored}
    for name in (left := [name for name in names if name not in found]):
        alike = [one for one in stored - set(names) if fold(one) == fold(name)]
        if len(alike) == 1 and sum(fold(one) == fold(name) for one in left) == 1:
            found[name] = alike[0]
        # 0.1.0 numbered a member whose name a foe had, or another member but for its accents.
        elif len(numbered := [one for one in stored - set(names) if unnumbered(one) == name]) == 1:
            found[name] = numbered[0]
    return found


def _shared(names: Collection[str], others: Iterable[str]) -> int:
    folded = {fold(form) for other in others for form in (other, unnumbered(other))}
    return sum(fold(name) in folded for name in names)


def _is_the_group(party: StoredParty, names: Collection[str]) -> bool:
    """Someone may be away or new, but most of the smaller line-up must be in both."""
    return 2 * _shared(names, party.known) > min(len(names), len(party.roster))


def _likeness(party: StoredParty, names: Collection[str]) -> float:
    shared = _shared(names, party.roster)
    return shared / (len(names) + len(party.roster) - shared)


def superseded(party: StoredParty, parties: Iterable[StoredParty]) -> bool:
    """A party in format 1 goes on in a file of format 2, which starts with its one state."""
    return party.is_format_1 and any(
        not other.is_format_1 and other.state(party.current) for other in parties
    )


def match_party(parties: list[StoredParty], place: Place, names: Collection[str]) -> Match:
    alike = [party for party in parties if _shared(names, party.known)]
    here = [party for party in alike if party.place.key == place.key]
    elsewhere = [
        party
        for party in alike
        if party not in here
        and _is_the_group(party, names)
        and not (is_built_in(place) or is_built_in(party.place) or superseded(party, parties))
    ]
    # 0.1.0 knew a party file by its folder, if it held other keys than `party` and `system`.
    folder = _key(place.system, os.fsencode(os.path.dirname(place.file)))
    newer = [party for party in here if not party.is_format_1]
    for candidates in (
        [party for party in newer if place.is_party_file or _is_the_group(party, names)],
        [party for party in here if party.is_format_1],
        [party for party in elsewhere if party.is_format_1 and party.place.key == folder],
        [party for party in elsewhere if is_gone(party.place) or is_gone(place)],  # it has moved
    ):
        best = max((_likeness(party, names) for party in candidates), default=0)
        if likeliest := [party for party in candidates if _likeness(party, names) == best]:
            return Match(likeliest[0], []) if len(likeliest) == 1 else Match(None, likeliest)
    return Match(None, newer + elsewhere)


def to_change(party: StoredParty | None, place: Place, names: Collection[str]) -> StoredParty:
    """The party as it is to be written: a new one if there is none, at its latest place."""
    if party is None or party.is_format_1:
        id = f"{place.key}-{uuid.uuid4().hex[:6]}"
        party = replace(party, id=id, known=[]) if party else StoredParty(id, place, [])
    respelt = spellings(names, party.known).values()
    party.known = [*(name for name in party.known if name not in respelt), *names]
    if place.file and not is_gone(place):
        party.place = place
    return party
