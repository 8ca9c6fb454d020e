"""The ruling `join`, for a player's character who was not in the fight when it began."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from pydantic import JsonValue

from beastmind.errors import InputError
from beastmind.formats.confinement import check_may_read, may_read
from beastmind.formats.documents import Document
from beastmind.formats.matching import nearest, spelling, spelt_as
from beastmind.formats.typed import LineReader
from beastmind.rules.core import Side, Status
from beastmind.rules.party_files import PartyFile, declared_system, party_list, party_settings
from beastmind.rules.ruleset import ruleset
from beastmind.rules.rulings.context import RulingContext
from beastmind.rules.rulings.referee import referee
from beastmind.rules.sheets.bestiaries import Bestiary
from beastmind.rules.sheets.builder import Listing
from beastmind.table.party_matching import members_in
from beastmind.table.party_store import PartyState, read_store


class _Candidate(NamedTuple):
    listing: Listing
    bestiary: Bestiary  # what the names on its sheet mean
    settings: Sequence[tuple[Document, PartyFile]] = ()  # of its party file


def _in_file(ctx: RulingContext, path: Path) -> dict[str, _Candidate]:
    """The party of a party file or an encounter, by name."""
    check_may_read(path)
    if not os.path.isfile(path):  # reading a pipe would never end
        raise InputError(f'there is no file "{path}".')
    rules, naming = ruleset(ctx.fights.rules.name), Document({"party": str(path)})
    document, under = party_list(naming)
    declared_system(document, rules.name)
    bestiary = rules.bestiary_at_table(ctx.names, naming)
    with bestiary.in_force():
        sheets = document.validate(rules.builder.party_type(), under)
        settings = party_settings(naming, rules.name, rules.builder.party_file_type())
    listings = (Listing(document, (*under, at), one, Side.PARTY) for at, one in enumerate(sheets))
    return {one.sheet.title: _Candidate(one, bestiary, settings) for one in listings}


def _has_come(ctx: RulingContext, name: str) -> bool:
    """Whether anyone in the fight has that label, or has had it."""
    labels = referee(ctx.fights.rules.name).used_labels(ctx)
    return spelling(name) in map(spelling, labels)


def _from_file(ctx: RulingContext, words: LineReader, path: Path) -> _Candidate:
    party = _in_file(ctx, path)
    new = [name for name in party if not _has_come(ctx, name)] or list(party)
    if words:
        return words.one_of(party, f"sheet in {path.name}")
    if len(new) > 1:
        raise InputError(f"which one: {', '.join(new)}?")
    return party[new[0]]


def _by_name(ctx: RulingContext, words: LineReader) -> _Candidate | None:
    """From the party file, or else from a bestiary. None if it means someone in the fight."""
    rules, known = ruleset(ctx.fights.rules.name), referee(ctx.fights.rules.name).known(ctx)
    found, length = words.peek(known)
    is_away = any(known[label] not in ctx.active() for label in found)
    if not words or (
        length == len(words.left) and (is_away or spelt_as(" ".join(words.left), known))
    ):
        return None
    file = str(ctx.settings.get("party_place", {}).get("file", ""))
    party = _in_file(ctx, Path(file)) if may_read(file) and os.path.isfile(file) else {}
    party = {name: one for name, one in party.items() if not _has_come(ctx, name)}
    if words.peek(party)[1] >= max(1, length):
        return words.one_of(party, "sheet")
    shape, bestiary = rules.builder.sheet_types[0], rules.bestiary_at_table(ctx.names)
    with bestiary.in_force():
        names = {name: name for name in shape.built_in()}
        if words.peek(names)[1] > length:
            document = Document({"based_on": words.one_of(names, "sheet")})
            return _Candidate(Listing(document, (), document.validate(shape), Side.PARTY), bestiary)
    if found:
        return None
    meant = nearest(words.left[0], [*known, *party, *names])
    advice = f'Did you mean "{meant}"?' if meant else "`join NAME from FILE` reads any party file."
    raise InputError(f'no combatant or sheet "{words.left[0][:40]}". {advice}')


def _stored(ctx: RulingContext, name: str, file: Path | None) -> dict[str, JsonValue] | None:
    """What this party has stored for that member, or else what the party of its own file has."""
    if "party" not in ctx.settings:
        return None
    parties = read_store(ctx.fights.rules.name).parties
    states: list[PartyState | None] = [one.state(ctx.settings.get("began_from")) for one in parties]
    if file and (path := str(file.resolve())) != ctx.settings.get("party_place", {}).get("file"):
        states += [one.now for one in parties if one.place.file == path]
    members = [one.former[0] if one.former else one.label for one in ctx.names.combatants]
    for state in filter(None, states):
        if was := members_in(state, members).get(name):
            return state.members[was]
    return None


def join(ctx: RulingContext, words: LineReader) -> None:
    rules, lowered = referee(ctx.fights.rules.name), [word.casefold() for word in words.left]
    if "from" in lowered[:-1] and words.peek(ctx.everyone())[1] < len(lowered):
        at = lowered.index("from")
        typed, words.left = " ".join(words.left[at + 1 :]).strip("'\""), words.left[:at]
        candidate: _Candidate | None = _from_file(ctx, words, Path(os.path.expanduser(typed)))
    else:
        candidate = _by_name(ctx, words)
    if candidate is None:
        rules.do_join(ctx, words)
        return
    if _has_come(ctx, name := candidate.listing.sheet.title):
        raise InputError(f"there is already a {name} in the {rules.fight_word}.")
    who = np.zeros(1, ctx.fight.combatants.dtype)[0]
    names = rules.read_newcomer(ctx, who, *candidate)
    rules.read_placement(ctx, words, who)
    if who.side != Side.PARTY:
        raise InputError("`join` is for the party. `add` brings in a foe.")
    who, names.hidden = rules.seat(ctx, who, names), False
    if (state := _stored(ctx, name, candidate.listing.document.path)) is not None:
        rules.carry_in(ctx, {name: state})
    if who.status != Status.ACTIVE:
        rules.set_status(ctx, who, Status(who.status))
        ctx.said.append(f"  {name} is still out. `hp {name} 1` brings them back.")
