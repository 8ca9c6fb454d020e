"""What the party takes from one fight to the next, kept apart from the GM's own files.

A fight records the state that it began from, and its result replaces only that one.
"""

import time
from collections.abc import Collection
from dataclasses import asdict, replace
from typing import NamedTuple, cast

from beastmind.errors import InputError, fold
from beastmind.formats.documents import Document
from beastmind.formats.saves import blaming
from beastmind.rules.game import Encounter
from beastmind.rules.live.fight import LiveFight
from beastmind.rules.rulings.context import RulingContext
from beastmind.rules.rulings.referee import referee
from beastmind.rules.session_settings import SessionSettings, StoredLocation
from beastmind.table.party_matching import match_party, place_of, spellings, to_change
from beastmind.table.party_store import (
    Carried,
    PartyState,
    Place,
    Store,
    StoredParty,
    changing_parties,
    read_store,
    short_hash,
    write_party,
)
from beastmind.table.recorded_fight import RecordedFight


class Arrival(NamedTuple):
    encounter: Encounter
    carried: list[str]  # how the party differs from its sheets
    doubts: list[str]  # what was not carried, and why
    settings: SessionSettings  # for the fight's table


def members_of(encounter: Encounter) -> list[str]:
    carried = referee(encounter.rules.name).carried(encounter.fight[0], encounter.names)
    return [name for name in carried if name]


def restore_command(state: str, file: str = "") -> str:
    file = f'"{file}"' if " " in file else file
    return f"`{' '.join(filter(None, ['beastmind party', file, '--restore', state]))}`"


def _why_none(store: Store, in_doubt: list[StoredParty], place: Place) -> list[str]:
    lines = [f"Skipping a stored party. {error}" for error in store.unreadable.values()]
    own = [one for one in store.parties if place.is_party_file and one.place.key == place.key]
    for party in in_doubt or own:
        if state := party.now:
            where = f", in {party.place.file}" * bool(party.place.file)
            lines += [
                f"These start fresh, as another party than {', '.join(party.roster)}"
                f' (after "{state.after}"{where}).',
                f"  If they are the same, {restore_command(state.id, place.file)} carries it over.",
            ]
    return lines


def _unmatched(state: PartyState, names: Collection[str], stored: dict[str, str]) -> list[str]:
    left, lines = [name for name in state.members if name and name not in stored.values()], []
    for name in names:
        if name not in stored and (alike := [one for one in left if fold(one) == fold(name)]):
            lines.append(f"{name} starts fresh: it is not clear that this is {' or '.join(alike)}.")
    if away := [f"{name} {state.roster[name]}".strip() for name in left if name in state.roster]:
        lines.append(f"Stored, but matching no one here: {', '.join(away)}. That is kept.")
    return lines


def arrive(document: Document, encounter: Encounter, *, fresh: bool = False) -> Arrival:
    """The encounter with its party as their last fight left them. It writes nothing."""
    system, names = encounter.rules.name, members_of(encounter)
    place, store = place_of(document, system), read_store(system)
    party, in_doubt = match_party(store.parties, place, names)
    state = party.now if party and not fresh else None
    settings = SessionSettings(
        party=place.key,
        party_place=cast(StoredLocation, asdict(place)),
        began_from=state.id if state else None,
    )
    if party and not party.is_format_1:
        settings["party_id"] = party.id
    for path, error in store.unreadable.items() if "party_id" not in settings else ():
        if path.stem.startswith(place.key) and not fresh:
            raise InputError(f"{error} With --fresh, the party starts without it.")
    if party is None or state is None:
        doubts = [] if party or fresh else _why_none(store, in_doubt, place)
        return Arrival(encounter, [], doubts, settings)

    stored, case = spellings(names, state.members), RulingContext.before(encounter)
    carried = {name: state.members[was] for name, was in stored.items()}
    with blaming(party.path):
        shared = {"": state.members[""]} if stored and "" in state.members else {}
        referee(system).carry_in(case, carried | shared)
        encounter.rules.check_ranges(case.fights)
    said = [
        *case.said,
        *(f"{name} was stored as {was}." for name, was in stored.items() if name != was),
    ]
    moved = f", in {party.place.file}" * (party.place.key != place.key)
    said = [f'Carried over from "{state.after}"{moved}:', *(f"  {line}" for line in said)]
    differs = said if len(said) > 1 else []
    return Arrival(case.amended(encounter), differs, _unmatched(state, names, stored), settings)


def _carried(table: LiveFight) -> Carried:
    return referee(table.rules.name).carried(table.record, table.names)


class PartyKeeper:
    """Keeps the stored party in step with one saved fight, through its end, undo and redo."""

    def __init__(self, table: RecordedFight) -> None:
        self._table, self._fight = table, table.save.path.stem if table.save else ""
        self._latest = self._result()
        self._changed = False  # since the table was opened

    def _result(self) -> Carried | None:
        table = self._table
        if table.waiting != "over" or not self._fight:
            return None
        result = _carried(table)
        untouched = table.now.settings.get("no_fight") and result == _carried(table.as_at(0))
        return None if untouched else result

    def follow(self) -> list[str]:
        """Call it after anything that may have changed the fight. Returns what to tell the GM."""
        before, result = self._latest, self._result()
        if result == before:
            return []
        other = self._store(result)
        self._latest, self._changed = result, True
        if other is None or None not in (before, result):
            return []
        return [f"  {other} It stays as it is."]

    def conflict(self) -> str | None:
        """At the very end: the question for the GM, if the result could not be stored unasked."""
        self.follow()
        if self._latest is None or (
            self._table.now.settings.get("party_saved") and not self._changed
        ):
            return None
        other = self._store(self._latest)
        return other and f"{other} Replace it with this result?"

    def replace(self) -> None:
        self._store(self._latest, insist=True)

    def how_to_restore(self) -> str:
        """For a result that was kept aside."""
        own = [state for state in self._party().states if state.fight == self._fight]
        return restore_command(own[-1].id)

    def _party(self) -> StoredParty:
        table, settings = self._table, self._table.now.settings
        place = (
            Place(**settings["party_place"])
            if "party_place" in settings
            else Place(settings["party"])
        )
        names, parties = [*filter(None, _carried(table))], read_store(table.rules.name).parties
        # Its party may have been stored for the first time since it began.
        known = [one for one in parties if any(s.fight == self._fight for s in one.states)]
        known = [one for one in parties if one.id == settings.get("party_id")] or known
        return to_change(
            known[0] if known else match_party(parties, place, names).party, place, names
        )

    def _store(self, result: Carried | None, insist: bool = False) -> str | None:
        """None if the party now follows this fight. Otherwise, why it does not."""
        with changing_parties():
            party = self._party()
            now, began = party.now, self._table.now.settings.get("began_from")
            is_own = now is not None and now.fight == self._fight
            base = now.replaced if now and is_own else party.current
            follows = insist or is_own or party.current == began
            state = self._state(party, base, result) if result is not None else None
            if state:
                party.states = [*(one for one in party.states if one.id != state.id), state]
            if follows:
                party.current = state.id if state else base
            if state or is_own:
                write_party(party)
        if follows:
            return None
        if now is None:
            return "The party has been set back to fresh since this fight began."
        return f'The stored party is from "{now.after}", which this fight did not begin from.'

    def _state(self, party: StoredParty, base: str | None, result: Carried) -> PartyState:
        """Those who were not in the fight keep what they had."""
        table, before = self._table, earlier.members if (earlier := party.state(base)) else {}
        respelt = spellings([*filter(None, result)], before).values()
        members = {name: own for name, own in before.items() if name not in respelt} | result
        sheets = (one for one in table.combatants() if one.side == "party" and one.name in result)
        roster = {one.name: f"{one.hp:g}/{one.max_hp:g}" for one in sheets}
        id, when = short_hash(self._fight, base, members), time.strftime("%Y-%m-%d %H:%M")
        return PartyState(id, members, roster, table.header.name, self._fight, when, base)


def restore(id: str | None, onto: tuple[Place, list[str]] | None = None) -> StoredParty:
    """Make a state the present one of its own party, or of the party at that place.

    With no id, the party is as its sheets have it.
    """
    with changing_parties():
        parties = read_store().parties
        owners = sorted((one for one in parties if one.state(id)), key=lambda one: one.is_format_1)
        if id and not owners:
            raise InputError(f'there is no stored state "{id[:40]}". `beastmind party` lists them.')
        if onto:
            same_game = [one for one in parties if one.place.system == onto[0].system]
            party = to_change(match_party(same_game, *onto).party, *onto)
        else:
            party = to_change(owners[0], owners[0].place, owners[0].roster)
        if owners and (state := owners[0].state(id)) and not party.state(id):
            if (system := owners[0].place.system) != party.place.system:
                raise InputError(f"that state is of a party in {system}.")
            id = short_hash(party.id, id)
            party.states = [one for one in party.states if one.id != id]
            party.states.append(replace(state, id=id, fight="", replaced=None))
        party.current = id
        write_party(party)
    return party
