"""Reading an adventure file. Everything in it is checked before play begins."""

import json
import os
from collections.abc import Iterator
from dataclasses import replace
from functools import reduce
from pathlib import Path
from typing import Any

from pydantic import JsonValue

from beastmind.adventures.adventure import Adventure, as_list, merge_fights
from beastmind.adventures.catalog import built_in_adventures, is_adventure
from beastmind.adventures.routes import check_routes, normalize_names
from beastmind.adventures.schema import FORMAT, AdventureFile, SceneChoice, file_type
from beastmind.adventures.sheets import SheetReader
from beastmind.errors import InputError, printable
from beastmind.formats.diffs import JsonObject
from beastmind.formats.documents import Document, Where
from beastmind.formats.matching import fold, match_option
from beastmind.formats.schemas import as_text
from beastmind.rules.adventuring import adventure_rules
from beastmind.rules.encounters import system_of
from beastmind.rules.parties import Sheet, as_json
from beastmind.rules.registry import SYSTEMS, system_named
from beastmind.rules.ruleset import ruleset

AdventureSource = str | Path | JsonObject | Adventure
FIXED_CAST = "The party may change, so an objective or event names only a fight's foes and allies."


def read_party(system: str, path: Path) -> dict[str, Sheet]:
    """The members in a party file, as they set out on an adventure."""
    return SheetReader(system, Document({"party": str(path)})).party()


def _stand_in(system: str, **changes: str) -> list[Sheet]:
    """For the party that a player brings."""
    return [{"based_on": next(iter(ruleset(system).partners()))} | changes]


def _reader(document: Document, system: str, sheet: AdventureFile) -> SheetReader:
    """The adventure's `conditions` count as a bestiary's, so that a fight's own add to them."""
    shared = merge_fights(sheet.every_fight, [])
    if "bestiary" in shared:
        document.fail(("every_fight", "bestiary"), '"bestiary" goes at the top level.')
    reader = SheetReader(system, document, shared).with_bestiary(*as_list(sheet.bestiary or []))
    if not sheet.conditions:
        return reader
    conditions = {"conditions": sheet.conditions}
    reader.encounter(
        reader.alone(_stand_in(system)) | conditions, {"conditions": (document, ("conditions",))}
    )
    return reader.with_bestiary(conditions)


def _read_recruits(
    reader: SheetReader, where: Where, choice: SceneChoice, data: JsonObject
) -> None:
    """Check anyone who may join the party. One from a bestiary is written out in its place."""
    for at, written in adventure_rules(reader.system).recruits(choice):
        first, *more = reader.members((reader.document, (*where, *at)), written).values()
        if more or "name" not in first:
            reader.document.fail((*where, *at), "expected the sheet of one creature.")
        *path, key = at
        setattr(reduce(getattr, map(str, path), choice), str(key), first)
        holder = Document(data).at((*where, *path))
        holder[next(one for one in holder if fold(one) == fold(str(key)))] = first


def _check_fight(
    reader: SheetReader, party: list[Sheet], where: Where, choice: SceneChoice
) -> Iterator[JsonValue]:
    """Check a choice's fight, alone and with its twists. Yields what they take from bestiaries."""
    assert choice.fight is not None
    document, party = reader.document, party or _stand_in(reader.system)
    versions: list[tuple[Where, list[dict[Any, Any]]]] = [(("fight",), [])]
    versions += [(("twists", at, "fight"), [one.fight]) for at, one in enumerate(choice.twists)]
    versions += [(("twists",), [one.fight for one in choice.twists])] * (len(choice.twists) > 1)
    for at, twists in versions:
        if "bestiary" in merge_fights(choice.fight, twists):
            document.fail((*where, *at, "bestiary"), '"bestiary" goes at the top level.')
        data, places = (
            merge_fights(reader.shared, [choice.fight, *twists]),
            {"": (document, (*where, *at))},
        )
        if "party" in data:
            document.fail((*where, *at, "party"), "a fight takes its party from the adventure.")
        yield from reader.encounter(data | {"party": party}, places).borrowed
        if data.keys() & {"objective", "events"}:
            try:
                reader.encounter(data | {"party": _stand_in(reader.system, name="?")}, places)
            except InputError as error:
                raise InputError(f"{error} {FIXED_CAST}") from None


def _gathered(borrowed: list[Any]) -> list[JsonValue]:
    """One `bestiary` key with all that the fights use, each part once."""
    sheets = {name: one for part in borrowed for name, one in part.get("sheets", {}).items()}
    # The last mention of each takes precedence, so that is the one to keep.
    settings = {as_json(part): part for part in reversed(borrowed) if "sheets" not in part}
    parts: list[JsonValue] = [*reversed(settings.values()), {"sheets": sheets}]
    return parts if sheets else parts[:-1]


def _system_of(document: Document, system: str | None) -> str:
    named = document.get("system") or system or system_of(document)
    named = document.match_option(("system",), named, SYSTEMS, "system")
    if system is not None and named != system_named(system).name:
        document.fail(("system",), f"this adventure is for {named}, not {system}.")
    return named


def read_adventure(document: Document, system: str | None = None) -> Adventure:
    if not is_adventure(document):
        document.fail((), 'an adventure has "scenes".')
    if str(document.get("format") or FORMAT).strip() != str(FORMAT):
        cause = f"this beastmind reads adventure format {FORMAT}. Is the file from a newer one?"
        document.fail(("format",), cause)
    system = _system_of(document, system)
    sheet = document.validate(file_type(system))
    normalize_names(document, sheet.scenes)
    start = sheet.start or next(iter(sheet.scenes))
    start = document.match_option(("start",), start, sheet.scenes, "scene")
    reader, team = _reader(document, system, sheet), dict[str, dict[str, Sheet]]()
    team["party"] = {} if sheet.party is None else reader.party()
    has_company = sheet.companions is not None
    team["companions"] = (
        reader.members((document, ("companions",)), sheet.companions) if has_company else {}
    )
    name = sheet.name or printable(document.path.stem if document.path else "An adventure")
    written = {key: document.get(key) for key in type(sheet).model_fields} | sheet.kept_keys
    written |= {key: list(sheets.values()) or None for key, sheets in team.items()}
    adventure = Adventure(
        system,
        name,
        sheet.about or "",
        start,
        sheet.scenes,
        team["party"],
        team["companions"],
        as_json(merge_fights(sheet.every_fight, [])),
        as_json(sheet.house_rules.model_dump(exclude_none=True) if sheet.house_rules else {}),
        json.loads(as_json(written | {"format": FORMAT, "system": system, "name": name})),
        [f"{key}: {as_text(value)}" for key, value in sheet.kept_keys.items()],
    )
    check_routes(document, adventure)
    return _with_its_bestiary(reader, adventure)


def _with_its_bestiary(reader: SheetReader, adventure: Adventure) -> Adventure:
    """Check every choice, and keep a copy of all that they take from any bestiary."""
    party, borrowed = list((adventure.party | adventure.companions).values()), list[JsonValue]()
    if "bestiary" in reader.shared:  # its settings apply between fights too
        borrowed += reader.encounter(reader.alone(_stand_in(reader.system)), {}).borrowed
    for name, scene in adventure.scenes.items():
        for index, choice in enumerate(scene.choices):
            where = ("scenes", name, "choices", index)
            _read_recruits(reader, where, choice, adventure.data)
            borrowed += () if choice.fight is None else _check_fight(reader, party, where, choice)
    kept = {"bestiary": bestiary} if (bestiary := _gathered(borrowed)) else {}
    data = {
        key: one for key, one in adventure.data.items() if key not in ("bestiary", "conditions")
    }
    every_fight = as_json(json.loads(adventure.every_fight) | kept)
    return replace(adventure, every_fight=every_fight, data=data | kept)


def load_adventure(source: AdventureSource, system: str | None = None) -> Adventure:
    """Load from a path, the name of a built-in adventure, or the data that a file would hold."""
    if isinstance(source, Adventure):
        return source
    if isinstance(source, dict):
        return read_adventure(Document(source, subject="adventure").within_limits(), system)
    path, built_in = Path(source), built_in_adventures()
    if not os.path.exists(path) and path.parent == Path():
        path = built_in[match_option(source, built_in, "file or built-in adventure")]
    return read_adventure(Document.read(path), system)
