"""Finding and reading an adventure file. Everything in it is checked before play begins."""

import json
import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NoReturn

from beastmind.adventures.adventure import Adventure, twisted
from beastmind.adventures.finding import built_in_adventures, is_adventure
from beastmind.adventures.routes import check_routes, spell_alike
from beastmind.adventures.scenes import FORMAT, Choice, file_type
from beastmind.errors import fold, known, printable
from beastmind.formats.documents import Document, Where
from beastmind.rules.adventuring import guide
from beastmind.rules.encounters import system_of
from beastmind.rules.game import Encounter
from beastmind.rules.parties import MOST_MEMBERS, Sheet, as_json
from beastmind.rules.party_files import PartyFile, party_in, party_list, party_settings
from beastmind.rules.registry import SYSTEMS, system_named
from beastmind.rules.ruleset import ruleset
from beastmind.rules.rulings.referee import referee

Source = str | Path | dict[str, Any] | Adventure
Place = tuple[Document, Where]


@dataclass(frozen=True)
class Pieced(Document):
    """An encounter put together from parts of other documents, which its complaints point to."""

    places: dict[str, Place] = field(default_factory=dict)  # by folded key; "" is for all else

    def fail(self, where: Where, cause: str) -> NoReturn:
        key = fold(str(where[0])) if where else ""
        document, under = self.places.get(key) or self.places[""]
        document.fail((*under, *where[key in self.places :]), cause)


class _PartyFile(PartyFile):
    elements: Any = None
    house_rules: Any = None


def _encounter(system: str, data: dict[Any, Any], places: dict[str, Place]) -> Encounter:
    return ruleset(system).read(Pieced(data, places=places))


def _value(place: Place) -> Any:
    document, where = place
    return document.get(str(where[0])) if where else document.data


def read_sheets(
    system: str, place: Place, written: Any, shared: dict[Any, Any]
) -> dict[str, Sheet]:
    """Each member's own sheet, by their name. `shared` is what every fight has."""
    written = written if isinstance(written, list) else [written]
    data = twisted(shared, []) | {"party": written, "foes": [guide(system).bystander]}
    camp = _encounter(system, data, {"party": place, "": (place[0], ("every_fight",))})
    entries = Document(written).validate(referee(system).party_type)
    listed = json.loads(as_json(written))
    each = [sheet for sheet, one in zip(listed, entries, strict=True) for _ in range(one.count)]
    if len(each) > MOST_MEMBERS:
        place[0].fail(place[1], f"at most {MOST_MEMBERS} can go on an adventure.")
    labels = map(camp.rules.narrator(camp.names).name, range(len(each)))
    return {
        label: guide(system).enlist(
            sheet if isinstance(sheet, dict) else {"based_on": sheet}, label
        )
        for sheet, label in zip(each, labels, strict=True)
    }


def _check_party_file(document: Document, system: str) -> None:
    for file, party in party_settings(document, system, _PartyFile):
        for key in sorted(party.model_fields_set & {"elements", "house_rules"}):
            file.fail((key,), f'an adventure takes "{key}" from its own "every_fight".')


def read_party(system: str, path: Path) -> dict[str, Sheet]:
    _check_party_file(Document({"party": str(path)}), system)
    place = party_in(path)
    return read_sheets(system, place, _value(place), {})


def _check_choice(document: Document, adventure: Adventure, where: Where, choice: Choice) -> None:
    """Its fight, alone and with its twists, and anyone who may join the party."""
    system, shared = adventure.system, json.loads(adventure.every_fight)
    for at, sheet in adventure.guide.recruits(choice):
        first, *more = read_sheets(system, (document, (*where, *at)), sheet, shared).values()
        if more or "name" not in first:
            document.fail((*where, *at), "expected the sheet of one creature.")
    if choice.fight is None:
        return
    stand_in = {"based_on": next(iter(ruleset(system).partners()))}  # for a party that is brought
    party = list((adventure.party | adventure.companions).values()) or [stand_in]
    versions: list[tuple[Where, list[dict[Any, Any]]]] = [(("fight",), [])]
    versions += [(("twists", at, "fight"), [one.fight]) for at, one in enumerate(choice.twists)]
    versions += [(("twists",), [one.fight for one in choice.twists])] * (len(choice.twists) > 1)
    for at, twists in versions:
        data = twisted(shared, [choice.fight, *twists])
        if "party" in data:
            document.fail((*where, *at, "party"), "a fight takes its party from the adventure.")
        _encounter(system, data | {"party": party}, {"": (document, (*where, *at))})


def _system_of(document: Document, system: str | None) -> str:
    named = document.get("system") or system or system_of(document)
    named = document.known(("system",), named, SYSTEMS, "system")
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
    spell_alike(document, sheet.scenes)
    start = document.known(
        ("start",), sheet.start or next(iter(sheet.scenes)), sheet.scenes, "scene"
    )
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
        as_json(twisted(sheet.every_fight, [])),
        as_json(sheet.house_rules.model_dump(exclude_none=True) if sheet.house_rules else {}),
        json.loads(as_json(written | {"format": FORMAT, "system": system, "name": name})),
    )
    check_routes(document, adventure)
    for name, scene in sheet.scenes.items():
        for index, choice in enumerate(scene.choices):
            _check_choice(document, adventure, ("scenes", name, "choices", index), choice)
    return adventure


def load_adventure(source: Source, system: str | None = None) -> Adventure:
    """From a path, the name of a built-in adventure, or the data that such a file would hold."""
    if isinstance(source, Adventure):
        return source
    if isinstance(source, dict):
        return read_adventure(Document(source, subject="adventure").within_limits(), system)
    path, built_in = Path(source), built_in_adventures()
    if not os.path.exists(path) and path.parent == Path():
        path = built_in[known(source, built_in, "file or built-in adventure")]
    return read_adventure(Document.read(path), system)
