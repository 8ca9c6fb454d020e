"""Reading an adventure file. Everything in it is checked before play begins."""

import json
import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NoReturn

from beastmind.adventures.adventure import Adventure, merge_fights
from beastmind.adventures.catalog import built_in_adventures, is_adventure
from beastmind.adventures.routes import check_routes, normalize_names
from beastmind.adventures.schema import FORMAT, SceneChoice, file_type
from beastmind.errors import printable
from beastmind.formats.diffs import JsonObject
from beastmind.formats.documents import Document, Where
from beastmind.formats.matching import fold, match_option
from beastmind.rules.adventuring import adventure_rules
from beastmind.rules.encounters import system_of
from beastmind.rules.game import Encounter
from beastmind.rules.parties import MAX_MEMBERS, Sheet, as_json
from beastmind.rules.party_files import PartyFile, party_in, party_list, party_settings
from beastmind.rules.registry import SYSTEMS, system_named
from beastmind.rules.ruleset import ruleset
from beastmind.rules.rulings.referee import referee

AdventureSource = str | Path | JsonObject | Adventure
Place = tuple[Document, Where]


@dataclass(frozen=True)
class MergedDocument(Document):
    """An encounter merged from parts of other documents. Its errors point to those parts."""

    places: dict[str, Place] = field(default_factory=dict)  # by folded key, or "" for any other

    def fail(self, where: Where, cause: str) -> NoReturn:
        key = fold(str(where[0])) if where else ""
        document, under = self.places.get(key) or self.places[""]
        document.fail((*under, *where[key in self.places :]), cause)


class _PartyFile(PartyFile):
    elements: Any = None
    house_rules: Any = None


def _encounter(system: str, data: dict[Any, Any], places: dict[str, Place]) -> Encounter:
    return ruleset(system).read(MergedDocument(data, places=places))


def _value(place: Place) -> Any:
    document, where = place
    return document.get(str(where[0])) if where else document.data


def read_sheets(
    system: str, place: Place, written: Any, shared: dict[Any, Any]
) -> dict[str, Sheet]:
    """Read a list of party members into a sheet for each, by name. `shared` is `every_fight`."""
    written = written if isinstance(written, list) else [written]
    rules = adventure_rules(system)
    data = merge_fights(shared, []) | {"party": written, "foes": [rules.dummy_foe]}
    encounter = _encounter(system, data, {"party": place, "": (place[0], ("every_fight",))})
    entries = Document(written).validate(referee(system).party_type)
    listed = json.loads(as_json(written))
    each = [sheet for sheet, one in zip(listed, entries, strict=True) for _ in range(one.count)]
    if len(each) > MAX_MEMBERS:
        place[0].fail(place[1], f"at most {MAX_MEMBERS} can go on an adventure.")
    labels = map(encounter.rules.narrator(encounter.names).name, range(len(each)))
    sheets = (sheet if isinstance(sheet, dict) else {"based_on": sheet} for sheet in each)
    labelled = zip(labels, sheets, strict=True)
    return {label: rules.member_sheet(sheet, label) for label, sheet in labelled}


def _check_party_file(document: Document, system: str) -> None:
    for file, party in party_settings(document, system, _PartyFile):
        for key in sorted(party.model_fields_set & {"elements", "house_rules"}):
            file.fail((key,), f'an adventure takes "{key}" from its own "every_fight".')


def read_party(system: str, path: Path) -> dict[str, Sheet]:
    _check_party_file(Document({"party": str(path)}), system)
    place = party_in(path)
    return read_sheets(system, place, _value(place), {})


def _check_choice(
    document: Document, adventure: Adventure, where: Where, choice: SceneChoice
) -> None:
    """Check a choice's fight, alone and with its twists, and anyone who may join the party."""
    system, shared = adventure.system, json.loads(adventure.every_fight)
    for at, sheet in adventure.rules.recruits(choice):
        first, *more = read_sheets(system, (document, (*where, *at)), sheet, shared).values()
        if more or "name" not in first:
            document.fail((*where, *at), "expected the sheet of one creature.")
    if choice.fight is None:
        return
    stand_in = {
        "based_on": next(iter(ruleset(system).partners()))
    }  # if the player must bring the party
    party = list((adventure.party | adventure.companions).values()) or [stand_in]
    versions: list[tuple[Where, list[dict[Any, Any]]]] = [(("fight",), [])]
    versions += [(("twists", at, "fight"), [one.fight]) for at, one in enumerate(choice.twists)]
    versions += [(("twists",), [one.fight for one in choice.twists])] * (len(choice.twists) > 1)
    for at, twists in versions:
        data = merge_fights(shared, [choice.fight, *twists])
        if "party" in data:
            document.fail((*where, *at, "party"), "a fight takes its party from the adventure.")
        _encounter(system, data | {"party": party}, {"": (document, (*where, *at))})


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
    _check_party_file(document, system)
    team: dict[str, dict[str, Sheet]] = {"party": {}, "companions": {}}
    for key in team:
        if document.get(key) is not None:
            place = party_list(document) if key == "party" else (document, (key,))
            team[key] = read_sheets(system, place, _value(place), sheet.every_fight)
    name = sheet.name or printable(document.path.stem if document.path else "An adventure")
    written = {key: document.get(key) for key in type(sheet).model_fields}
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
    )
    check_routes(document, adventure)
    for name, scene in sheet.scenes.items():
        for index, choice in enumerate(scene.choices):
            _check_choice(document, adventure, ("scenes", name, "choices", index), choice)
    return adventure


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
