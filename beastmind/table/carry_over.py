"""Carrying a party's wounds and resources from one of a GM's fights to the next.

A fight records the stored state that it began from, and its result replaces only that state. The
GM's own files are never changed.
"""

import time
from collections.abc import Collection
from dataclasses import asdict, replace
from typing import NamedTuple

from pydantic import TypeAdapter

from beastmind.errors import InputError
from beastmind.formats.documents import Document
from beastmind.formats.matching import fold
from beastmind.formats.saves import reporting_damage
from beastmind.rules.game import Encounter
from beastmind.rules.live.fight import LiveFight
from beastmind.rules.rulings.context import RulingContext
from beastmind.rules.rulings.referee import referee
from beastmind.rules.session_settings import SessionSettings
from beastmind.table.party_matching import (
    Lineup,
    lineup_of,
    match_party,
    members_in,
    writable_party,
)
from beastmind.table.party_store import (
    Carried,
    PartyLocation,
    PartyState,
    PartyStore,
    StoredParty,
    party_lock,
    read_store,
    short_hash,
    write_party,
)
from beastmind.table.recorded_fight import RecordedFight


class CarriedParty(NamedTuple):
    encounter: Encounter
    differences: list[str]  # how the party differs from its sheets
    warnings: list[str]  # what was not carried, and why
    settings: SessionSettings  # to add to the fight's


def _restore_command(state: str, file: str = "") -> str:
    file = f'"{file}"' if " " in file else file
    return f"`{' '.join(filter(None, ['beastmind party', file, '--restore', state]))}`"


def _why_fresh(store: PartyStore, ambiguous: list[StoredParty], place: PartyLocation) -> list[str]:
    lines = [f"Skipping a stored party. {error}" for error in store.unreadable.values()]
    own = [one for one in store.parties if place.is_party_file and one.place.key == place.key]
    for party in ambiguous or own:
        if state := party.now:
            where = f", in {party.place.file}" * bool(party.place.file)
            command = _restore_command(state.id, place.file)
            lines += [
                f"These start fresh, as another party than {', '.join(party.roster)}"
                f' (after "{state.after}"{where}).',
                f"  If they are the same, {command} carries it over.",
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


def carry_party_in(
    document: Document, encounter: Encounter, *, fresh: bool = False
) -> CarriedParty:
    """The encounter with its party as their last fight left them. It writes nothing."""
    system = encounter.rules.name
    place, names = lineup = lineup_of(document, encounter)
    store = read_store(system)
    party, ambiguous = match_party(store.parties, lineup)
    state = party.now if party and not fresh else None
    began_from = state.id if state else None
    settings = SessionSettings(party=place.key, party_place=asdict(place), began_from=began_from)
    if party and not party.is_format_1:
        settings["party_id"] = party.id
    elif not fresh:
        for path, error in store.unreadable.items():
            if path.stem.startswith(place.key):
                raise InputError(f"{error} With --fresh, the party starts without it.")
    if party is None or state is None:
        warnings = [] if party or fresh else _why_fresh(store, ambiguous, place)
        return CarriedParty(encounter, [], warnings, settings)

    stored, ctx = members_in(state, names), RulingContext.before(encounter)
    carried = {name: state.members[was] for name, was in stored.items()}
    with reporting_damage(party.path):
        shared = {"": state.members[""]} if stored and "" in state.members else {}
        referee(system).carry_in(ctx, carried | shared)
        encounter.rules.check_ranges(ctx.fights)
    renamed = [f"{name} was stored as {was}." for name, was in stored.items() if name != was]
    if lines := [f"  {line}" for line in (*ctx.said, *renamed)]:
        moved = f", in {party.place.file}" if party.place.key != place.key else ""
        lines.insert(0, f'Carried over from "{state.after}"{moved}:')
    return CarriedParty(ctx.amended(encounter), lines, _unmatched(state, names, stored), settings)


def _carried(fight: LiveFight) -> Carried:
    """By the names on the members' sheets, whatever they are called now or whose side they took."""
    rules, ctx = referee(fight.rules.name), RulingContext.copying(fight.fights, fight.names)
    with rules.reunited(ctx):
        carried = rules.carried(ctx.fight, ctx.names)
    return {_on_sheet(fight, label): state for label, state in carried.items()}


def _roster(fight: LiveFight) -> dict[str, str]:
    """Everyone's HP, as in "9/14", likewise."""
    ctx = RulingContext.copying(fight.fights, fight.names)
    with referee(fight.rules.name).reunited(ctx):
        sheets = fight.rules.narrator(ctx.names).combatants(ctx.fight)
    return {_on_sheet(fight, one.name): f"{one.hp:g}/{one.max_hp:g}" for one in sheets}


def _on_sheet(fight: LiveFight, label: str) -> str:
    renamed = (one for one in fight.names.combatants if one.label == label and one.former)
    return next((one.former[0] for one in renamed), label)


class PartyKeeper:
    """Keeps the stored party in step with one saved fight, through its end, undo and redo."""

    def __init__(self, fight: RecordedFight) -> None:
        self._fight = fight
        self._save_name = fight.save.path.stem if fight.save else ""
        self._latest = self._result()
        self._changed = False  # since the fight was opened

    def _result(self) -> Carried | None:
        fight = self._fight
        if fight.waiting != "over" or not self._save_name or "party" not in fight.settings:
            return None
        result = _carried(fight)
        is_untouched = fight.settings.get("no_fight") and result == _carried(fight.as_at(0))
        return None if is_untouched else result

    def sync(self) -> list[str]:
        """Call it after anything that may have changed the fight. Returns lines for the GM."""
        before, result = self._latest, self._result()
        if result == before:
            return []
        obstacle = self._store(result)
        self._latest, self._changed = result, True
        return [f"  {obstacle} It stays as it is."] if obstacle and None in (before, result) else []

    def conflict(self) -> str | None:
        """Store the final result. If that needs the GM's consent, returns the question to ask."""
        self.sync()
        if self._latest is None or (self._fight.settings.get("party_saved") and not self._changed):
            return None
        obstacle = self._store(self._latest)
        return obstacle and f"{obstacle} Replace it with this result?"

    def overwrite(self) -> None:
        self._store(self._latest, force=True)

    def how_to_restore(self) -> str:
        """The command that takes up this fight's result, if it was kept aside."""
        return _restore_command(self._own_states(self._party())[-1].id)

    def _own_states(self, party: StoredParty) -> list[PartyState]:
        return [state for state in party.states if state.fight == self._save_name]

    def _party(self) -> StoredParty:
        settings = self._fight.settings
        stored = settings.get("party_place") or {"key": settings["party"]}
        place = TypeAdapter(PartyLocation).validate_python(stored)
        lineup = Lineup(place, [name for name in _carried(self._fight) if name])
        parties = read_store(self._fight.rules.name).parties
        found = [party for party in parties if party.id == settings.get("party_id")]
        # The party may have been stored for the first time since the fight began.
        found = found or [party for party in parties if self._own_states(party)]
        return writable_party(found[0] if found else match_party(parties, lineup).party, lineup)

    def _store(self, result: Carried | None, force: bool = False) -> str | None:
        """The result is always kept. Returns why it did not become the party's current state."""
        with party_lock():
            party = self._party()
            now = party.now
            is_own = now is not None and now.fight == self._save_name
            base = now.replaced if now and is_own else party.current
            follows = force or is_own or party.current == self._fight.settings.get("began_from")
            state = self._state(party, base, result) if result is not None else None
            if state:
                party.put(state)
                party.known += [name for name in state.renamed if name not in party.known]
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
        """Members who were not in the fight keep what they had in the `base` state."""
        earlier = party.state(base) or PartyState("", {}, {}, "")
        before, present = earlier.members, members_in(earlier, [*filter(None, result)]).values()
        members = {name: own for name, own in before.items() if name not in present} | result
        roster = {name: hp for name, hp in _roster(self._fight).items() if name in result}
        id, when = short_hash(self._save_name, base, members), time.strftime("%Y-%m-%d %H:%M")
        labels = (one.label for one in self._fight.names.combatants if one.former)
        renamed = earlier.renamed | {label: _on_sheet(self._fight, label) for label in labels}
        renamed = {
            new: was for new, was in renamed.items() if was in members and new not in members
        }
        after = self._fight.header.name
        return PartyState(id, members, roster, after, self._save_name, when, base, renamed)


def restore(id: str | None, onto: Lineup | None = None) -> StoredParty:
    """Make a stored state the current one: of its own party, or of the party that `onto` names.

    With no id, the party starts fresh from its sheets.
    """
    with party_lock():
        parties = read_store().parties
        owners = sorted((one for one in parties if one.state(id)), key=lambda one: one.is_format_1)
        if id and not owners:
            raise InputError(f'there is no stored state "{id[:40]}". `beastmind party` lists them.')
        if onto:
            same_game = [one for one in parties if one.place.system == onto.place.system]
            party = writable_party(match_party(same_game, onto).party, onto)
        else:
            party = writable_party(owners[0], Lineup(owners[0].place, owners[0].roster))
        if owners and (state := owners[0].state(id)) and not party.state(id):
            if (system := owners[0].place.system) != party.place.system:
                raise InputError(f"that state is of a party in {system}.")
            id = short_hash(party.id, id)
            party.put(replace(state, id=id, fight="", replaced=None))
        party.current = id
        write_party(party)
    return party
