"""Finding the stored party for a fight: by its members first, and then by its file's location."""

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
from beastmind.table.party_store import PartyLocation, StoredParty


class PartyMatch(NamedTuple):
    party: StoredParty | None
    ambiguous: list[StoredParty]  # if there is no match, the parties that it might be


def _key(system: str, place: bytes) -> str:
    return f"{system}-{hashlib.sha256(place).hexdigest()[:12]}"


def is_built_in(place: PartyLocation) -> bool:
    return place.key == _key(place.system, b"built in")


def location_of(document: Document, system: str) -> PartyLocation:
    source = party_list(document)[0] if isinstance(document.data, dict) else document
    assert source.path
    file, own = source.path.resolve(), is_party(source)
    if file.is_relative_to(PACKAGE.resolve()):
        return PartyLocation(_key(system, b"built in"))
    return PartyLocation(_key(system, bytes(file if own else file.parent)), str(file), own)


def is_gone(place: PartyLocation) -> bool:
    return bool(place.file) and not os.path.exists(place.file)


def stored_names(names: Collection[str], stored: Iterable[str]) -> dict[str, str]:
    """Each member's stored name, if any. A different spelling counts only if it is unambiguous."""
    stored = set(stored) - {""}
    found = {name: name for name in names if name in stored}
    for name in (left := [name for name in names if name not in found]):
        alike = [one for one in stored - set(names) if fold(one) == fold(name)]
        if len(alike) == 1 and sum(fold(one) == fold(name) for one in left) == 1:
            found[name] = alike[0]
        # 0.1.0 numbered a member who shared a name with a foe, or with a member but for accents.
        elif len(numbered := [one for one in stored - set(names) if unnumbered(one) == name]) == 1:
            found[name] = numbered[0]
    return found


def _in_common(names: Collection[str], others: Iterable[str]) -> int:
    folded = {fold(form) for other in others for form in (other, unnumbered(other))}
    return sum(fold(name) in folded for name in names)


def _is_same_group(party: StoredParty, names: Collection[str]) -> bool:
    """Someone may be away or new, but most of the smaller line-up must be in both."""
    return 2 * _in_common(names, party.known) > min(len(names), len(party.roster))


def _overlap(party: StoredParty, names: Collection[str]) -> float:
    shared = _in_common(names, party.roster)
    return shared / (len(names) + len(party.roster) - shared)


def superseded(party: StoredParty, parties: Iterable[StoredParty]) -> bool:
    """Whether a party in format 1 has been continued in a new file, which holds its state."""
    return party.is_format_1 and any(
        not other.is_format_1 and other.state(party.current) for other in parties
    )


def match_party(
    parties: list[StoredParty], place: PartyLocation, names: Collection[str]
) -> PartyMatch:
    alike = [party for party in parties if _in_common(names, party.known)]
    here = [party for party in alike if party.place.key == place.key]
    elsewhere = [
        party
        for party in alike
        if party not in here
        and _is_same_group(party, names)
        and not (is_built_in(place) or is_built_in(party.place) or superseded(party, parties))
    ]
    # 0.1.0 knew a party file by its folder, if it held other keys than `party` and `system`.
    folder = _key(place.system, os.fsencode(os.path.dirname(place.file)))
    newer = [party for party in here if not party.is_format_1]
    for candidates in (
        [party for party in newer if place.is_party_file or _is_same_group(party, names)],
        [party for party in here if party.is_format_1],
        [party for party in elsewhere if party.is_format_1 and party.place.key == folder],
        [party for party in elsewhere if is_gone(party.place) or is_gone(place)],  # it has moved
    ):
        best = max((_overlap(party, names) for party in candidates), default=0)
        if likeliest := [party for party in candidates if _overlap(party, names) == best]:
            return (
                PartyMatch(likeliest[0], []) if len(likeliest) == 1 else PartyMatch(None, likeliest)
            )
    return PartyMatch(None, newer + elsewhere)


def writable_party(
    party: StoredParty | None, place: PartyLocation, names: Collection[str]
) -> StoredParty:
    """The party ready to be written: new if need be, and with these names and this location."""
    if party is None or party.is_format_1:
        id = f"{place.key}-{uuid.uuid4().hex[:6]}"
        party = replace(party, id=id, known=[]) if party else StoredParty(id, place, [])
    respelled = stored_names(names, party.known).values()
    party.known = [*(name for name in party.known if name not in respelled), *names]
    if place.file and not is_gone(place):
        party.place = place
    return party
