"""`Bestiary`: all the sheets that names can mean in one fight, the user's own included."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any, TypeVar

from pydantic import JsonValue

from beastmind.errors import InputError
from beastmind.formats.documents import Document, MergedDocument, Where
from beastmind.formats.matching import fold, match_option, spelling
from beastmind.formats.parsing import LocatedError
from beastmind.formats.schemas import MisplacedError, Model, is_prose_key
from beastmind.formats.standard_form import standard_form
from beastmind.rules.sheets.based_on import IN_FORCE, SheetData
from beastmind.rules.sheets.inheriting import Ancestry, InheritingDocument, Written
from beastmind.rules.sheets.lookup import MAX_ANCESTORS, Lookup, Shape, place_of
from beastmind.rules.sheets.sources import Found, Source, as_plain_data

if TYPE_CHECKING:
    from beastmind.formats.sheet_files import SheetFile

UNKNOWN_NAME = re.compile(r"\bno [\w -]*(sheet|foe|combatant)\b")
MAX_SKIPPED = 3  # files that one message tells of
M = TypeVar("M", bound=Model)


class _Sheets(Mapping[str, SheetData]):
    """A sheet is read only when it is asked for."""

    def __init__(self, bestiary: "Bestiary", shape: Shape) -> None:
        self._bestiary, self._shape = bestiary, shape
        self._names = dict.fromkeys(bestiary.lookup.names(shape))

    def __getitem__(self, name: str) -> SheetData:
        if name not in self._names:
            raise KeyError(name)
        return self._bestiary.sheet(name, self._shape)

    def __contains__(self, name: object) -> bool:
        return name in self._names

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)


def _values(data: Any) -> Iterator[str]:
    """The spelling of every value that could name a condition."""
    if isinstance(data, dict):
        data = [data[key] for key in data if fold(str(key)) != "name" and not is_prose_key(key)]
    if isinstance(data, list):
        for item in data:
            yield from _values(item)
    elif isinstance(data, str):
        yield from map(spelling, data.split(","))


class Bestiary:
    """Get one from `Game.bestiary`. It remembers which of the user's sheets have been used."""

    def __init__(self, lookup: Lookup, users_data: Sequence[Any] = ()) -> None:
        """`users_data` is that of the user's own files, which may name a condition."""
        self.lookup, self._users_data = lookup, users_data
        self._ancestries: dict[tuple[Found, Shape], Ancestry] = {}
        self._by_shape: dict[Shape, _Sheets] = {}
        self._used: dict[Found, None] = {}  # an ordered set, with their bases
        self._built_in_used: dict[str, Shape] = {}

    @contextmanager
    def in_force(self) -> Iterator[None]:
        """Meanwhile, `based_on` and `built_in()` know its names."""
        token = IN_FORCE.set(self)
        try:
            yield
        except InputError as error:
            # An unknown name may be that of a sheet in a file which could not be read.
            skipped = self.skipped() if self.lookup.has_read_home else []
            if not skipped or not UNKNOWN_NAME.search(str(error)) or "Skipped: " in str(error):
                raise
            told = " ".join(f"Skipped: {one}" for one in skipped[:MAX_SKIPPED])
            raise InputError(f"{error} {told}") from None
        finally:
            IN_FORCE.reset(token)

    def skipped(self) -> list[InputError]:
        """What is wrong with each file that could not be read."""
        return [error for one in filter(None, self.lookup.sources()) for error in one.errors]

    def sheets(self, shape: Shape) -> Mapping[str, SheetData]:
        if shape not in self._by_shape:
            self._by_shape[shape] = _Sheets(self, shape)
        return self._by_shape[shape]

    def own_names(self, shape: Shape) -> list[str]:
        """Those in the named bestiaries alone."""
        sheets = (found for source in self.lookup.named for found in source.sheets)
        return [*{one.entry.name: None for one in sheets if self.lookup.is_a(one, shape)}]

    def find(self, name: str, shape: Shape, child: Found | None = None) -> Found | str:
        """One of the user's sheets, or the name of a built-in one."""
        if found := self.lookup.find(name, shape, child):
            return found
        names = self.lookup.names(shape)
        built_in = {*shape.shipped(), *(one.entry.name for one in self.lookup.solo_foes.sheets)}
        what = "built-in sheet" if built_in.issuperset(names) else "sheet"
        if child:
            names = [one for one in names if one in shape.shipped() or one != child.entry.name]
        try:
            meant = match_option(name, names, what)
        except InputError:
            if not child or spelling(name) != spelling(child.entry.name):
                self.lookup.check_game(name)
            raise
        return self.lookup.find(meant, shape, child) or meant

    def sheet(self, name: str, shape: Shape) -> SheetData:
        """The whole of a sheet, with all that it inherits."""
        if isinstance(found := self.find(name, shape), str):
            self._built_in_used[found] = shape
            return shape.shipped()[found]
        sheet: SheetData = self.ancestry(found, shape).merged
        return sheet

    def ancestry(self, found: Found, shape: Shape) -> Ancestry:
        """Read and check one of the user's sheets."""
        if (found, shape) not in self._ancestries:
            self._ancestries[found, shape] = self._checked(found, shape)
        return self._ancestries[found, shape]

    def _checked(self, found: Found, shape: Shape) -> Ancestry:
        ancestry = self._merged(found, shape)
        try:
            return self._validated(ancestry, shape)
        except InputError as error:
            own = self.lookup.shape_of(found)
            if own and not self.lookup.is_a(found, shape):
                kinds = f"is a {own.section}, and a {shape.section} is needed here"
                raise InputError(f"{found.entry.name}, at {place_of(found)}, {kinds}.") from None
            if (
                "name" not in found.entry.keys
            ):  # one of its parts may name it, as a lone binder does
                with suppress(InputError):
                    nameless = {key: one for key, one in ancestry.merged.items() if key != "name"}
                    return self._validated(ancestry._replace(merged=nameless), shape)
            if own:
                raise
            raise LocatedError(f"{error} Is this sheet for {self.lookup.system}?") from None

    def _validated(self, ancestry: Ancestry, shape: Shape) -> Ancestry:
        own = ancestry.sheets[0].document
        whole = InheritingDocument(ancestry.merged, own=own, under=(), ancestry=lambda: ancestry)
        whole.validate(shape)
        return ancestry

    def _merged(self, found: Found, shape: Shape) -> Ancestry:
        line, sheets = [found], [_written(found, shape)]
        merged: SheetData = {}
        while name := sheets[-1].data.get("based_on"):
            document, where = sheets[-1].document, (*sheets[-1].where, "based_on")
            try:
                base = self.find(str(name), shape, line[-1])
            except LocatedError:
                raise
            except InputError as error:
                document.fail(where, str(error))
            if isinstance(base, str):
                merged = shape.shipped()[base]
                break
            if base in line:
                circle = " -> ".join(one.entry.name for one in (*line[line.index(base) :], base))
                document.fail(where, f"these sheets are based on each other: {circle}.")
            if len(line) > MAX_ANCESTORS:
                document.fail(where, f"at most {MAX_ANCESTORS} sheets in a row can have a base.")
            line.append(base)
            sheets.append(_written(base, shape))
        for document, where, data in reversed(sheets):
            try:
                merged = shape.laid_over(merged, data)
            except MisplacedError as error:
                document.fail((*where, *error.where), str(error))
            merged.pop("based_on", None)
        self._used |= dict.fromkeys(line)
        return Ancestry(standard_form(shape, merged), sheets)

    def tracing(self, document: Document, where: Where, sheet: Any) -> Document:
        """The document, but an error in what this sheet has inherited names its bestiary."""
        shape, written = type(sheet), document.at(where)
        if not sheet.based_on or isinstance(found := self.find(sheet.based_on, shape), str):
            return document

        def ancestry() -> Ancestry:
            base = self.ancestry(found, shape)
            own = standard_form(shape, written) if isinstance(written, dict) else {}
            own = {"based_on": sheet.based_on} | own
            merged = standard_form(shape, shape.laid_over(base.merged, own))
            return Ancestry(merged, [Written(document, where, own), *base.sheets])

        return InheritingDocument(
            document.data, document.path, own=document, under=where, ancestry=ancestry
        )

    def written_out(self, written: Any, shape: Shape) -> Any:
        """A valid sheet from a file, made to need none of the user's bestiaries."""
        data = standard_form(shape, shape.from_short_form(written))
        if "based_on" not in data or isinstance(self.find(str(data["based_on"]), shape), str):
            return written
        whole = shape.laid_over(self.sheet(str(data["based_on"]), shape), data)
        return as_plain_data({key: whole[key] for key in whole if key != "based_on"})

    def _is_ours(self, file: "SheetFile", source: Source) -> bool:
        if file.system:
            return self.lookup.may_be_ours(file.system, source)
        if any(self.lookup.shape_of(Found(entry, file, source)) for entry in file.entries):
            return True
        is_known = file.settings.keys() <= set(self.lookup.setting_keys)
        return is_known and not file.entries and self.lookup.may_be_ours(None, source)

    def _setting_files(self, source: Source) -> list["SheetFile"]:
        return [file for file in source.files if file.settings and self._is_ours(file, source)]

    def _from_home(self) -> Iterator[MergedDocument]:
        """The data folder's settings come with its sheets. A condition also comes by its name."""
        if not (self._users_data or self.lookup.has_read_home):
            return
        if not (files := self._setting_files(self.lookup.home)):
            return
        used = {found.file for found in self._used if found.source is self.lookup.home}
        for file in files:
            if file in used or (used and not file.entries):
                yield _settings_in(file)
            else:
                yield from self._conditions_named(file, self._users_data)

    def _conditions_named(self, file: "SheetFile", data: Sequence[Any]) -> Iterator[MergedDocument]:
        """Those of the file that a sheet in use names, or this data does."""
        rows = file.settings["conditions"].value if "conditions" in file.settings else None
        words = set(_values([*data, *(one.merged for one in self._ancestries.values())]))
        if isinstance(rows, dict) and any(spelling(name) in words for name in rows):
            whole = _settings_in(file)
            named = whole.data["conditions"].items()
            wanted = {name: row for name, row in named if spelling(str(name)) in words}
            yield MergedDocument({"conditions": wanted}, places=whole.places)

    def _of_solo_foes(self) -> Iterator[MergedDocument]:
        solo = vars(self.lookup).get("solo_foes")  # most fights never read it
        for file in {found.file for found in self._used if found.source is solo}:
            yield from self._conditions_named(file, ())

    def setting_documents(self) -> list[MergedDocument]:
        """The top-level settings of the bestiaries, as far as is known yet. Later ones override."""
        sources = (*reversed(self.lookup.carried), *self.lookup.named)
        named = [_settings_in(file) for one in sources for file in self._setting_files(one)]
        return [*self._of_solo_foes(), *self._from_home(), *named]

    def settings(self, shape: type[M]) -> list[tuple[Document, M]]:
        """The same, validated as a game's party file, which has the same settings."""
        layers: list[tuple[Document, M]] = []
        for document in self.setting_documents():
            for key in document.data.keys() - set(self.lookup.setting_keys):
                document.fail((key,), f'{self.lookup.system} has no "{key}".')
            as_party = MergedDocument(document.data | {"party": []}, places=document.places)
            layers.append((document, as_party.validate(shape)))
        return layers

    def borrowed(self) -> list[JsonValue]:
        """A `bestiary` key that names no file, and gives all that has been used of this one."""
        sheets = {found.entry.name: one.merged for (found, _), one in self._ancestries.items()}
        parts = [document.data for document in self.setting_documents()]
        listed: list[JsonValue] = as_plain_data(parts + [{"sheets": sheets}] * bool(sheets))
        return listed

    def as_stored(self) -> list[JsonValue]:
        """A `bestiary` key that gives the named bestiaries again, from any folder."""
        return [source.as_stored for source in self.lookup.named if source.as_stored]

    def remarks(self) -> list[str]:
        """For the list of what is not simulated: files and sheets that were passed over."""
        errors = [error for source in self.lookup.named for error in source.errors]
        remarks = [f"a skipped file ({str(one).rstrip('.')})" for one in errors[:MAX_SKIPPED]]
        for name, shape in self._built_in_used.items() if self._users_data else ():
            for found in self.lookup.home.by_spelling.get(spelling(name), []):
                if self.lookup.is_a(found, shape):
                    advice = 'to use it in place of the built-in one, name that under "bestiary"'
                    remarks.append(f"the {name} in {found.file.path} ({advice})")
        return remarks + self._redefined_conditions()

    def _redefined_conditions(self) -> list[str]:
        known: dict[str, tuple[str, object]] = {}
        remarks = []
        for document in self.setting_documents():
            conditions = document.data.get("conditions")
            for name, rule in conditions.items() if isinstance(conditions, dict) else ():
                place = document.place(("conditions", name))
                earlier, old = known.get(spelling(str(name)), (place, rule))
                remarks += [f"the {name} of {earlier} ({place} replaces it)"] * (old != rule)
                known[spelling(str(name))] = place, rule
        return remarks


def _written(found: Found, shape: Shape) -> Written:
    document, where = found.entry.part.read()
    written = document.at(where)
    settings = ("system", *map(fold, found.file.settings))
    left_out = settings if found.entry.is_the_file else ("system",)
    written = {key: written[key] for key in written if fold(str(key)) not in left_out}
    try:
        data = standard_form(shape, written)
    except MisplacedError as error:
        document.fail((*where, *error.where), str(error))
    return Written(document, where, {"name": found.entry.name} | data)


def _settings_in(file: "SheetFile") -> MergedDocument:
    places = {key: part.read() for key, part in file.settings.items()}
    data = {key: document.at(where) for key, (document, where) in places.items()}
    by_key: dict[str, tuple[Document, Where]] = {fold(key): one for key, one in places.items()}
    return MergedDocument(data, places=by_key | {"": next(iter(places.values()))})
