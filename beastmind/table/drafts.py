"""`Draft`: an encounter file that is being edited. It is always valid, and kept at every step."""

import os
import uuid
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import Any, NamedTuple

from beastmind.analysis.changes import whole_sheet
from beastmind.analysis.tuned_files import path_from
from beastmind.errors import InputError
from beastmind.formats.atomic import write_whole
from beastmind.formats.confinement import check_may_read
from beastmind.formats.documents import Document, Where
from beastmind.formats.editing import REMOVED, Edits, edited
from beastmind.formats.matching import fold, word
from beastmind.formats.parsing import MAX_BYTES, decode, parse_text, read_bytes
from beastmind.formats.saves import home, read_sealed, reporting_damage, write_sealed
from beastmind.formats.yaml_text import as_yaml
from beastmind.rules.core import Behavior
from beastmind.rules.encounters import built_in_encounters, find_document, read_encounter, system_of
from beastmind.rules.game import Encounter, Game
from beastmind.rules.party_files import party_chain
from beastmind.rules.preparing import Keys, preparing
from beastmind.rules.ruleset import ruleset
from beastmind.rules.sheets.builder import Builder
from beastmind.rules.sheets.lookup import Shape
from beastmind.rules.sheets.standalone import standing_alone
from beastmind.solo.partners import DATA_SUFFIXES
from beastmind.table.library import kind_of

DRAFT_FORMAT = 1
MOST_UNDONE = 20
BEHAVIORS = [word(behavior) for behavior in Behavior]


class Number(NamedTuple):
    value: float
    keys: Callable[[int], Keys]  # what to write for a new value


class DraftSheet(NamedTuple):
    """An entry of the draft's `party` or `foes`."""

    title: str
    copies: int  # its `count`
    behavior: str
    numbers: dict[str, Number]
    slot: int  # of the first of them
    where: Where | None  # None if it is in another file


def _numbers(sheet: Mapping[str, Any]) -> Iterator[tuple[str, Number]]:
    """Those at the top of a sheet, and those one level down, such as a wanderer's `stats`."""

    def within(outer: str, key: str, value: int) -> Keys:
        return {outer: {**sheet[outer], key: value}}

    for key, value in sheet.items():
        if type(value) is int and key != "count":
            yield key, Number(value, partial(lambda key, new: {key: new}, key))
        elif isinstance(value, dict) and all(type(one) is int for one in value.values()):
            yield from ((one, Number(value[one], partial(within, key, one))) for one in value)


@dataclass
class _Reading:
    document: Document

    @cached_property
    def rules(self) -> Game:
        return ruleset(system_of(self.document))

    @cached_property
    def encounter(self) -> Encounter:
        return read_encounter(self.document)

    @cached_property
    def built(self) -> Builder:
        return self.rules.builder.read(self.document, self.rules.name)


def _folder() -> Path:
    return home() / "drafts"


@dataclass
class Draft:
    name: str  # of its own file in the data folder
    path: str  # the encounter's, which need not exist yet
    text: str
    on_disk: str | None  # the encounter's text when it was opened or last saved
    revision: int = 0
    earlier: list[str] = field(default_factory=list)

    @classmethod
    def _begin(cls, path: Path, text: str, on_disk: str | None) -> "Draft":
        draft = cls(uuid.uuid4().hex[:12], str(path), text, on_disk)
        draft.encounter()
        for old in cls.stored():
            if old.is_saved or not old.revision:
                old.discard()
        draft._store()
        return draft

    @classmethod
    def new(cls, rules: Game, folder: Path) -> "Draft":
        foes = [
            name for name in rules.builder.sheet_types[-1].shipped() if name not in rules.partners()
        ]
        if not (foes and rules.partners()):
            raise InputError(f"{rules.title} has no built-in sheets to start from.")
        sides = {
            "party": [{"based_on": next(iter(rules.partners()))}],
            "foes": [{"based_on": foes[0]}],
        }
        text = as_yaml({"system": rules.name, "name": "A new encounter", **sides})
        return cls._begin(folder / "encounter.yaml", text, None)

    @classmethod
    def of(cls, source: str, folder: Path) -> "Draft":
        """A built-in encounter is copied, and will be saved in the folder."""
        document = find_document(source)
        if kind_of(document) != "encounter" or not (path := document.path):
            raise InputError(f"{source} has no `foes` of its own, so it is no encounter.")
        text = decode(read_bytes(path, MAX_BYTES), path)
        if path in built_in_encounters().values():
            return cls._begin(folder / path.name, text, None)
        return cls._begin(path.absolute(), text, text)

    @classmethod
    def named(cls, name: str) -> "Draft":
        for path in _folder().glob("*.json"):
            if path.stem == name:
                stored = read_sealed(path, DRAFT_FORMAT)
                with reporting_damage(path):
                    return cls(**{key: one for key, one in stored.items() if key != "format"})
        raise InputError("that draft is gone. It was saved or discarded.")

    @classmethod
    def stored(cls) -> list["Draft"]:
        drafts = []
        for path in sorted(_folder().glob("*.json"), key=os.path.getmtime, reverse=True):
            with suppress(InputError):
                drafts.append(cls.named(path.stem))
        return drafts

    def _store(self) -> None:
        write_sealed(_folder() / f"{self.name}.json", {"format": DRAFT_FORMAT, **asdict(self)})

    def discard(self) -> None:
        (_folder() / f"{self.name}.json").unlink(missing_ok=True)

    @property
    def is_saved(self) -> bool:
        return self.text == self.on_disk

    @property
    def file_name(self) -> str:
        return Path(self.path).name

    def _read(self, text: str) -> "_Reading":
        """A draft is loaded for one request, so the files that it names cannot go stale."""
        known: dict[str, _Reading] = vars(self).setdefault("_readings", {})
        if text not in known:
            known[text] = _Reading(Document(parse_text(text, Path(self.path)), Path(self.path)))
        return known[text]

    def document(self) -> Document:
        return self._read(self.text).document

    def encounter(self) -> Encounter:
        return self._read(self.text).encounter

    def rewrite(self, text: str) -> None:
        if len(text.encode(errors="replace")) > MAX_BYTES:
            raise InputError(f"an encounter is at most {MAX_BYTES:,} bytes.")
        text = decode(text.encode(errors="replace"), Path(self.path))
        _ = self._read(text).encounter
        self.earlier = [*self.earlier, self.text][-MOST_UNDONE:]
        self._become(text)

    def _become(self, text: str) -> None:
        self.text, self.revision = text, self.revision + 1
        self._store()

    def undo(self) -> None:
        if not self.earlier:
            raise InputError("there is nothing to undo.")
        self._become(self.earlier.pop())

    def edit(self, edits: Edits) -> None:
        """The rest of the file stays as it was typed."""
        self.rewrite(edited(self.text, self.document().data, edits))

    def _key(self, key: str) -> tuple[str, Any]:
        """As it is spelt in the file, with its value."""
        data = self.document().data
        spelt = next((one for one in data if fold(str(one)) == fold(key)), key)
        return spelt, data.get(spelt)

    def _shape(self, rules: Game, side: str) -> Shape:
        return rules.builder.sheet_types[-1 if side == "foes" else 0]

    def sheets(self, side: str) -> list[DraftSheet]:
        reading, (key, listed) = self._read(self.text), self._key(side)
        rules, document, built = reading.rules, reading.document, reading.built
        found: dict[Where, DraftSheet] = {}
        is_here = side == "foes" or len(party_chain(document)) == 1
        for slot, (_, where, sheet, of_side) in enumerate(built.listings):
            is_listed = where and where[:-1] in ((side,), ())  # and not summoned
            if word(of_side) != side or not is_listed or where in found:
                continue
            numbers, place = dict[str, Number](), None
            if is_here:
                place = (key, where[1]) if isinstance(listed, list) else (key,)
                whole = whole_sheet(built, document.at(place), self._shape(rules, side))
                numbers = dict(_numbers(whole))
                who = built.fight.combatants[slot]
                for one in (
                    preparing(rules.name).tunables(built.fight, who, whole) if of_side else ()
                ):
                    if fold(one.word) not in map(fold, numbers):
                        numbers[one.word] = Number(one.now, one.keys)
            behavior = word(Behavior(sheet.behavior or 0))
            found[where] = DraftSheet(sheet.title, sheet.count, behavior, numbers, slot, place)
        return [*found.values()]

    def _sheet(self, side: str, number: int) -> tuple[DraftSheet, Where]:
        sheets = self.sheets(side)
        if not 0 <= number < len(sheets) or not (where := sheets[number].where):
            raise InputError("that sheet is not in this file.")
        return sheets[number], where

    def change(self, side: str, number: int, keys: Keys, numbers: Mapping[str, float]) -> None:
        """Write these keys on a sheet, and those of its numbers that differ."""
        sheet, where = self._sheet(side, number)
        shape = self._shape(self._read(self.text).rules, side)
        entry = dict(shape.from_short_form(self.document().at(where)))
        now = {"name": sheet.title, "behavior": sheet.behavior}
        keys = {key: value for key, value in keys.items() if value != now.get(key)}
        changed = {
            name: one
            for name, one in sheet.numbers.items()
            if numbers.get(name, one.value) != one.value
        }
        for name, old in changed.items():
            for key, value in old.keys(int(numbers[name])).items():
                if isinstance(value, dict) and isinstance(earlier := keys.get(key), dict):
                    value = earlier | {name: value[name]}
                if key == name or key not in changed:  # a key that only pins a number gives way
                    keys = keys | {key: value}
        spelt = {shape.field_of(key): key for key in entry}
        self.edit({where: entry | {spelt.get(key, key): value for key, value in keys.items()}})

    def set_count(self, side: str, number: int, count: int) -> None:
        _, where = self._sheet(side, number)
        if count:
            self.change(side, number, {"count": count}, {})
        elif len(self.sheets(side)) == 1:
            raise InputError("each side needs someone. Add another before you remove this one.")
        else:
            self.edit({where: REMOVED})

    def add(self, side: str, name: str) -> None:
        """One more of a bestiary's sheet."""
        rules, (key, listed) = self.encounter().rules, self._key(side)
        sheets = self.sheets(side)
        if not all(sheet.where for sheet in sheets):
            raise InputError(f"the party is in {listed}. Edit that file, or choose another party.")
        for number, sheet in enumerate(sheets):
            if sheet.title == name:
                return self.set_count(side, number, sheet.copies + 1)
        bestiary = rules.bestiary(self.document())
        with bestiary.in_force():
            entry = standing_alone(bestiary, self._shape(rules, side), name)
        return self.edit({(key,): [*(listed if isinstance(listed, list) else [listed]), entry]})

    def set_title(self, title: str) -> None:
        self.edit({(self._key("name")[0],): title})

    def set_party(self, file: Path) -> None:
        check_may_read(file)
        self.edit({(self._key("party")[0],): path_from(Path(self.path).parent, file)})

    def add_bestiary(self, path: str) -> None:
        key, listed = self._key("bestiary")
        others = listed if isinstance(listed, list) else [] if listed is None else [listed]
        self.edit({(key,): [*others, path]})

    def save(self, file_name: str) -> None:
        """Beside its file. Only that one is ever replaced, and only if no one has edited it."""
        old = Path(self.path)
        if Path(file_name).name != file_name or "\\" in file_name or file_name.startswith("."):
            raise InputError("give a file's name, such as ambush.yaml, with no folder.")
        has_suffix = file_name.lower().endswith(DATA_SUFFIXES)
        path = old.with_name(file_name if has_suffix else file_name + old.suffix)
        check_may_read(path)
        if (path.suffix.lower() == ".json") > (old.suffix.lower() == ".json"):
            raise InputError("this is YAML, so its name ends in .yaml.")
        if os.path.lexists(path):
            if path != old or self.on_disk is None:
                raise InputError(f"{path.name} exists, and is left as it is. Choose another name.")
            if decode(read_bytes(path, MAX_BYTES), path) != self.on_disk:
                raise InputError(f"{path.name} has been edited elsewhere. Choose another name.")
        write_whole(path.resolve(), self.text.encode())
        self.path, self.on_disk = str(path), self.text
        self._become(self.text)
