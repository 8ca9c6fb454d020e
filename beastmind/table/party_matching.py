"""Finding the stored party for a fight: by its members first, and then by its file's location."""

import os
import uuid
from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import NamedTuple

from beastmind.formats.documents import Document
from beastmind.formats.matching import fold
from beastmind.jit.sources import PACKAGE
from beastmind.rules.game import Encounter
from beastmind.rules.labels import unnumbered
from beastmind.rules.party_files import is_party, party_list
from beastmind.rules.rulings.referee import referee
from beastmind.table.party_store import (
    BUILT_IN,
    PartyLocation,
    PartyState,
    StoredParty,
    location_key,
)


class PartyMatch(NamedTuple):
    party: StoredParty | None
    ambiguous: list[StoredParty]  # if there is no match, the parties that it might be


class Lineup(NamedTuple):
    """The party of one encounter, which is to be matched with a stored party."""

    place: PartyLocation
    names: list[str]


def lineup_of(document: Document, encounter: Encounter) -> Lineup:
    system = encounter.rules.name
    carried = referee(system).carried(encounter.fight[0], encounter.names)
    names = [name for name in carried if name]
    source = party_list(document)[0] if isinstance(document.data, dict) else document
    assert source.path
    file, own = source.path.resolve(), is_party(source)
    if file.is_relative_to(PACKAGE.resolve()):
        return Lineup(PartyLocation(location_key(system, BUILT_IN)), names)
    key = location_key(system, bytes(file if own else file.parent))
    return Lineup(PartyLocation(key, str(file), own), names)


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


def members_in(state: PartyState, names: Collection[str]) -> dict[str, str]:
    """As `stored_names`. A sheet may also have taken up a name that was given at the table."""
    found = stored_names(names, state.members)
    for name, given in stored_names(
        [one for one in names if one not in found], state.renamed
    ).items():
        if (was := state.renamed[given]) in state.members and was not in found.values():
            found[name] = was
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


def match_party(parties: list[StoredParty], lineup: Lineup) -> PartyMatch:
    place, names = lineup
    alike = [party for party in parties if _in_common(names, party.known)]
    here = [party for party in alike if party.place.key == place.key]
    elsewhere = [
        party
        for party in alike
        if party not in here
        and _is_same_group(party, names)
        and not (place.is_built_in or party.place.is_built_in or superseded(party, parties))
    ]
    # 0.1.0 knew a party file by its folder, if it held other keys than `party` and `system`.
    folder = location_key(place.system, os.fsencode(os.path.dirname(place.file)))
    newer = [party for party in here if not party.is_format_1]
    for candidates in (
        [party for party in newer if place.is_party_file or _is_same_group(party, names)],
        [party for party in here if party.is_format_1],
        [party for party in elsewhere if party.is_format_1 and party.place.key == folder],
        [party for party in elsewhere if party.place.is_gone or place.is_gone],  # it has moved
    ):
        best = max((_overlap(party, names) for party in candidates), default=0)
        likeliest = [party for party in candidates if _overlap(party, names) == best]
        if len(likeliest) == 1:
            return PartyMatch(likeliest[0], [])
        if likeliest:
            return PartyMatch(None, likeliest)
    return PartyMatch(None, newer + elsewhere)


def writable_party(party: StoredParty | None, lineup: Lineup) -> StoredParty:
    """The party ready to be written: new if need be, and with these names and this location."""
    place, names = lineup
    if party is None or party.is_format_1:
        id = f"{place.key}-{uuid.uuid4().hex[:6]}"
        party = replace(party, id=id, known=[]) if party else StoredParty(id, place, [])
    respelled = stored_names(names, party.known).values()
    party.known = [*(name for name in party.known if name not in respelled), *names]
    if place.file and not place.is_gone:
        party.place = place
    return party
