"""Which of the user's sheets a name means, and whether a sheet is for this game at all."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property

from beastmind.errors import InputError
from beastmind.formats.matching import fold, spelling
from beastmind.formats.parsing import LocatedError
from beastmind.formats.schemas import is_prose_key
from beastmind.rules.registry import SYSTEMS
from beastmind.rules.sheets.based_on import BasedOn
from beastmind.rules.sheets.schema import CombatantSheet
from beastmind.rules.sheets.sources import (
    Found,
    Source,
    in_the_data_folder,
    with_the_game,
    with_usual_keys,
)

MAX_ANCESTORS = 20
SOLO_FOES = "foes.yaml"  # beside the built-in sheets
ENOUGH_KEYS = 3  # of a game's own, to tell that a sheet is for it
SHARED_KEYS = frozenset(map(fold, [*CombatantSheet.model_fields, "system"]))

Shape = type[BasedOn]
BuiltIn = tuple[str, Shape]  # a built-in sheet's name, and its kind


@cache
def _likeness(shape: Shape, keys: frozenset[str]) -> int:
    """How many of the keys are the shape's own, or 0 if they are too few to make such a sheet."""
    written = {key for key in keys - SHARED_KEYS if not is_prose_key(key)}
    fields = {shape.field_of(key) for key in written} & shape.model_fields.keys()
    needed = {key for key, field in shape.model_fields.items() if field.is_required()} - {"name"}
    if needed:
        return len(fields) * (2 * len(needed & fields) >= len(needed))
    return len(fields) * (len(fields) >= min(ENOUGH_KEYS, len(written)))


def place_of(found: Found) -> str:
    document, where = found.entry.part.read()
    return document.place(where)


class Lookup:
    """A name means the first that has it of: the named bestiaries, from the last to the first; the
    built-in sheets; the sheets that party members carry; the data folder; and the solo foes.

    So the data folder never changes a fight that could be built without it.
    """

    def __init__(
        self,
        system: str,
        shapes: Sequence[Shape],
        setting_keys: Sequence[str],
        named: Sequence[Source] = (),
        carried: Sequence[Source] = (),
    ) -> None:
        self.system, self.shapes, self.named, self.carried = system, shapes, named, carried
        self.setting_keys = setting_keys
        self._shapes: dict[Found, Shape | None] = {}

    @cached_property
    def home(self) -> Source:
        return in_the_data_folder(with_usual_keys(self.setting_keys))

    @cached_property
    def solo_foes(self) -> Source:
        if not (shipped := self.shapes[-1].bestiary):
            return Source()
        return with_the_game(shipped.with_name(SOLO_FOES), with_usual_keys(self.setting_keys))

    @property
    def has_read_home(self) -> bool:
        return "home" in vars(self)

    @cached_property
    def _built_in(self) -> dict[str, BuiltIn]:
        return {spelling(name): (name, one) for one in self.shapes for name in one.shipped()}

    def sources(self) -> Iterator[Source | None]:
        """In order of precedence. None stands for the built-in sheets."""
        yield from (*reversed(self.named), None, *self.carried)
        yield self.home
        yield self.solo_foes

    def may_be_ours(self, system: str | None, source: Source) -> bool:
        """What is in the data folder must say so to be a plug-in's."""
        if system:
            return fold(system) == fold(self.system)
        is_built_in = self.system in SYSTEMS and SYSTEMS[self.system].built_in
        return is_built_in or not self.has_read_home or source is not self.home

    def shape_of(self, found: Found, depth: int = 0) -> Shape | None:
        """The kind of sheet that it is, or None if it seems to be for another game."""
        if found not in self._shapes:
            self._shapes[found] = None  # in case it is based on itself, through others
            if self.may_be_ours(found.entry.system, found.source) and depth <= MAX_ANCESTORS:
                self._shapes[found] = self._guess_shape(found, depth)
        return self._shapes[found]

    def _guess_shape(self, found: Found, depth: int) -> Shape | None:
        for base in self._bases(found):
            if shape := self.shape_of(base, depth + 1) if isinstance(base, Found) else base[1]:
                return shape
        shape = max(reversed(self.shapes), key=lambda one: _likeness(one, found.entry.keys))
        return shape if found.entry.system or _likeness(shape, found.entry.keys) else None

    def _in(self, source: Source | None, name: str) -> list[Found] | list[BuiltIn]:
        if source is None:
            return [one] if (one := self._built_in.get(spelling(name))) else []
        alike = source.by_spelling.get(spelling(name), [])
        return [one for one in alike if self.may_be_ours(one.entry.system, source)]

    def _bases(self, found: Found) -> Iterator[Found | BuiltIn]:
        if found.entry.based_on:
            for source in self._seen_from(found):
                yield from (one for one in self._in(source, found.entry.based_on) if one != found)

    def _seen_from(self, found: Found) -> Iterator[Source | None]:
        """A base is looked for in the sheet's own bestiary and those below it, and then above."""
        sources, above = self.sources(), list[Source | None]()
        while (source := next(sources)) is not found.source:
            above.append(source)
        yield source
        yield from sources
        yield from reversed(above)

    def find(self, name: str, shape: Shape, child: Found | None = None) -> Found | str | None:
        """One of the user's sheets, the name of a built-in one, or None.

        A sheet that seems not to be of this kind is the last resort, so that its error is told.
        """
        unlike: list[Found] = []
        for source in self._seen_from(child) if child else self.sources():
            if source is None:
                for known in shape.shipped():
                    if spelling(known) == spelling(name):
                        return known
                continue
            named = [one for one in self._in(source, name) if isinstance(one, Found)]
            named = [one for one in named if one != child]
            alike = [one for one in named if self.is_a(one, shape)]
            if len(alike) > 1:
                cause = f'"{alike[1].entry.name}" is also the name of the sheet at'
                raise LocatedError(f"{place_of(alike[1])}: {cause} {place_of(alike[0])}.")
            if alike:
                return alike[0]
            was_asked_for = source in self.named and not source.is_folder
            if named and was_asked_for and not any(map(self.shape_of, named)):
                return named[0]  # it lacks keys, but was meant to replace any other
            unlike += named
        return next(iter(unlike), None)

    def is_a(self, found: Found, shape: Shape) -> bool:
        own = self.shape_of(found)
        return own is not None and own.section == shape.section

    def names(self, shape: Shape) -> list[str]:
        """Every name that gives a sheet of this kind, the built-in ones first."""
        names = {spelling(name): name for name in shape.shipped()}
        for source in filter(None, self.sources()):
            for found in source.sheets:
                if self.is_a(found, shape):
                    names.setdefault(spelling(found.entry.name), found.entry.name)
        return list(names.values())

    def check_game(self, name: str) -> None:
        """Raise if the name is that of a sheet which says that it is for another game."""
        for source in filter(None, self.sources()):
            for found in source.by_spelling.get(spelling(name), []):
                game = (
                    f"is for {found.entry.system}, not" if found.entry.system else "needs system:"
                )
                raise InputError(f"{found.entry.name}, at {place_of(found)}, {game} {self.system}.")
