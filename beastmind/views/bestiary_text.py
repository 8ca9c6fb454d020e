"""A game's sheets as text: a list of them all, or the whole of one."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from beastmind.errors import InputError
from beastmind.formats.documents import Document
from beastmind.formats.matching import fold
from beastmind.formats.schemas import as_text
from beastmind.formats.yaml_text import as_yaml
from beastmind.rules.game import Encounter, Game
from beastmind.rules.sheets.bestiaries import Bestiary
from beastmind.rules.sheets.lookup import Shape, place_of
from beastmind.rules.sheets.sources import Found, as_plain_data
from beastmind.rules.sheets.standalone import standing_alone

SUMMARY_KEYS = ("notes", "description")
SUMMARY_LENGTH = 70


class Group(NamedTuple):
    """The sheets of one kind that are in one place."""

    heading: str
    rows: list[list[str]]  # a name, and a line about it


def summary(sheet: Mapping[str, object]) -> str:
    """Its own words, or else its first few keys."""
    plain = {key: one for key, one in sheet.items() if isinstance(one, str | int) and one != ""}
    texts = [one for key, one in plain.items() if fold(key) in SUMMARY_KEYS]
    keys = [f"{key}: {plain[key]}" for key in plain if fold(key) not in ("name", "system")]
    return as_text(texts[0] if texts else ", ".join(keys[:3]), SUMMARY_LENGTH)


def _about(bestiary: Bestiary, found: Found, shape: Shape, check: bool) -> str:
    """Reading a sheet takes milliseconds, so a long list goes by its outline alone."""
    try:
        if (winner := bestiary.find(found.entry.name, shape)) != found:
            rival = "the built-in one" if isinstance(winner, str) else place_of(winner)
            return f"Not used, since {rival} has this name."
        if check:
            bestiary.ancestry(found, shape)
    except InputError as error:
        return f"Cannot be used. {error}"
    outline = found.entry.part.value
    assert isinstance(outline, Mapping)
    return summary({key: part.value for key, part in outline.items()})


def groups(rules: Game, bestiary: Bestiary, check: bool) -> Iterator[Group]:
    """In order of precedence."""
    for source in bestiary.lookup.sources():
        for shape in rules.builder.sheet_types:
            heading = ", ".join(filter(None, [rules.title, shape.section and f"{shape.section}s"]))
            if source is None:
                rows = [[name, summary(sheet)] for name, sheet in shape.shipped().items()]
            else:
                own = (one for one in source.sheets if bestiary.lookup.is_a(one, shape))
                rows = [[one.entry.name, _about(bestiary, one, shape, check)] for one in own]
            if rows:
                yield Group(f"{heading}: {source.as_stored if source else 'built in'}", rows)


def _in_a_fight(rules: Game, bestiary: Bestiary, name: str, shape: Shape) -> Encounter | None:
    """The sheet against a built-in one, which shows what the rules make of it."""
    shapes, sheet = rules.builder.sheet_types, standing_alone(bestiary, shape, name)
    own, other = ("foes", "party") if shape is shapes[-1] else ("party", "foes")
    for rival in shapes[0 if own == "foes" else -1].shipped().values():
        sheets = [*([] if "based_on" in sheet else bestiary.borrowed()), *bestiary.as_stored()]
        rival = as_plain_data(rival) | {"name": "Someone"}
        return rules.read(Document({own: sheet | {"count": 1}, other: rival, "bestiary": sheets}))
    return None


def sheet_lines(rules: Game, bestiary: Bestiary, name: str, shape: Shape) -> list[str]:
    """The first is a heading. The sheet is whole, in YAML, so that it can be copied."""
    found, sheet = bestiary.find(name, shape), as_plain_data(bestiary.sheet(name, shape))
    name = found if isinstance(found, str) else found.entry.name
    lines = [f"{name} ({rules.title}): {'built in' if isinstance(found, str) else place_of(found)}"]
    if not isinstance(found, str):
        sheets = bestiary.ancestry(found, shape).sheets
        places = [*(one.document.place(one.where) for one in sheets[1:]), "built in"]
        for one, place in zip(sheets, places, strict=True):
            lines += [f"Based on {one.data['based_on']}: {place}"] if "based_on" in one.data else []
    first = {key: sheet[key] for key in ("name", *SUMMARY_KEYS) if key in sheet}
    lines += ["", *(f"  {line}" for line in as_yaml(first | sheet, block=True).splitlines())]
    if encounter := _in_a_fight(rules, bestiary, name, shape):
        slot = int(shape is rules.builder.sheet_types[-1])
        view = rules.narrator(encounter.names).combatants(encounter.fight[0])[slot]
        lines += [
            "",
            f"In a fight, starting at {view.hp:g}/{view.max_hp:g}:",
            *(f"  {line}" for line in view.about),
        ]
        if unused := [one for one in encounter.not_simulated if not one.startswith("Someone")]:
            lines.append(f"Not simulated: {', '.join(unused)}.")
    return lines
