"""The changes that tuning may make to the foes in an encounter file."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import replace
from itertools import combinations, groupby
from math import prod, sqrt
from statistics import mean
from typing import Any, NamedTuple

from beastmind.analysis.simulation import named_foes
from beastmind.formats.documents import Document, Where
from beastmind.formats.editing import REMOVED, Edits, with_edits
from beastmind.formats.matching import fold
from beastmind.jit.bitsets import has_bit
from beastmind.rules.core import MAX_COMBATANTS
from beastmind.rules.game import Encounter
from beastmind.rules.preparing import Aspect, Keys, Tunable, preparing, stat
from beastmind.rules.sheets.builder import Builder
from beastmind.rules.sheets.lookup import Shape
from beastmind.rules.text.menus import listed

MOST_ALONE = 3  # sheets that are tried one at a time, the mightiest first. All are tried together
MOST_ADDED = 4  # of one foe, or as many again if that is more
NOT_THE_SCENE = ("foes", "party", "allies", "notes", "description", "bestiary", "system")


class Step(NamedTuple):
    """One number on one sheet."""

    aspect: Aspect
    foe: int  # an index into the file's `foes`
    value: int
    size: float


Change = tuple[Step, ...]
Ladder = list[Change]  # ever larger changes to the same numbers


def size_of(change: Change) -> float:
    """In foes added or removed. The same change on four sheets counts as twice as large."""
    number, *others = ([step.size for step in change if step.aspect == one] for one in Aspect)
    return sum(number) + sum(max(sizes) * sqrt(len(sizes)) for sizes in others if sizes)


def interleaved(ladders: Sequence[Ladder], waits: Sequence[float] = ()) -> Ladder:
    """Climb them all, keeping their sizes level. A ladder may wait for the others at first."""
    timed = [
        (size_of(rung) + (waits[which] if waits else 0), which, at)
        for which, ladder in enumerate(ladders)
        for at, rung in enumerate(ladder)
    ]
    latest, path = dict[int, Change](), Ladder()
    for _, which, at in sorted(timed):
        latest[which] = ladders[which][at]
        path.append(sum(latest.values(), ()))
    return path


class _Foe(NamedTuple):
    """An entry of `foes`."""

    where: Where
    written: Any
    whole: Keys
    title: str
    might: float  # of one of them
    tunables: dict[Aspect, Tunable]


def _texts(data: Any) -> Iterator[str]:
    if isinstance(data, dict | list):
        for part in [*data, *data.values()] if isinstance(data, dict) else data:
            yield from _texts(part)
    else:
        yield str(data)


def _is_mentioned(name: str, document: Document) -> bool:
    scene = [value for key, value in document.data.items() if fold(str(key)) not in NOT_THE_SCENE]
    words = r"[\s_-]*".join(map(re.escape, name.split()))
    return any(re.search(rf"(?i)(?<!\w){words}(?![^\W\d])", text) for text in _texts(scene))


def whole_sheet(built: Builder, written: Any, shape: Shape) -> Keys:
    """With what it is based on, and its keys as the schema spells them."""
    given = shape.from_short_form(written).items()
    with built.bestiary.in_force() if built.bestiary else nullcontext():
        return shape.with_defaults({shape.field_of(k): v for k, v in given if v is not None})


def _bounds(built: Builder, slots: list[int], named: int, is_chief: bool) -> tuple[int, int]:
    """The fewest and the most that there may be of the foes in these slots."""
    sheet, count = built.listings[slots[0]].sheet, len(slots)
    is_named = any(has_bit(named, slot) for slot in slots)
    is_mentioned = _is_mentioned(sheet.title, built.document)
    fewest = count if is_named else int(is_chief or sheet.leader or is_mentioned)
    if count == 1 and (is_named or sheet.leader):
        return fewest, count
    return fewest, min(count + max(MOST_ADDED, count), MAX_COMBATANTS)


class FoeList:
    """A file's `foes`. The mightiest stays in the fight, as does whoever the file names."""

    def __init__(self, document: Document, encounter: Encounter) -> None:
        self._document, self._foes = document, list[_Foe]()
        rules, named = encounter.rules, named_foes(encounter)
        built, game = rules.builder.read(document, rules.name), preparing(rules.name)
        self._shape = built.sheet_types[-1]
        key = next(key for key in document.data if fold(str(key)) == "foes")
        is_list = isinstance(document.data[key], list)
        entries = document.data[key] if is_list else [document.data[key]]
        places = [listing.where for listing in built.listings]
        firsts = [places.index(("foes", index)) for index in range(len(entries))]
        mights = [prod(game.might(built.fight.combatants[slot])) for slot in firsts]
        for index, (written, first, might) in enumerate(zip(entries, firsts, mights, strict=True)):
            sheet, whole = built.listings[first].sheet, whole_sheet(built, written, self._shape)
            slots = list(range(first, first + sheet.count))
            bounds = _bounds(built, slots, named, index == mights.index(max(mights)))
            size = min(
                max(sqrt(might / (mean(mights) or 1)), 0.75), 2
            )  # a rat is less than an ogre
            tunables = [stat(Aspect.NUMBER, "count", sheet.count, bounds, size=size)]
            tunables += game.tunables(built.fight, built.fight.combatants[first], whole)
            by_aspect = {one.aspect: one for one in tunables}
            if "current_hp" in whole:  # it is written as wounded, which a new maximum would undo
                by_aspect.pop(Aspect.HP, None)
            title = sheet.title if sheet.count > 1 else built.names.of(first)
            where = (key, index) if is_list else (key,)
            self._foes.append(_Foe(where, written, whole, title, might, by_aspect))

    def ladder(self, aspect: Aspect, foes: Iterable[int], harder: bool) -> Ladder:
        """Each of these foes takes one more step on each rung, for as long as it can."""
        own = {at: one for at in foes if (one := self._foes[at].tunables.get(aspect))}
        values = {at: one.harder if harder else one.easier for at, one in own.items()}
        rungs: dict[tuple[int, ...], Change] = {}
        for rung in range(1, 1 + max(map(len, values.values()), default=0)):
            taken = {at: way[:rung] for at, way in values.items() if way}
            steps = (
                Step(aspect, at, way[-1], len(way) * own[at].size) for at, way in taken.items()
            )
            if change := tuple(step for step in steps if step.value != own[step.foe].now):
                rungs.setdefault(tuple(step.value for step in change), change)
        return list(rungs.values())

    def _counts(self, harder: bool) -> list[Ladder]:
        """For each kind of foe, the weakest first."""
        weakest = sorted(range(len(self._foes)), key=lambda at: self._foes[at].might)
        return [one for at in weakest if (one := self.ladder(Aspect.NUMBER, [at], harder))]

    def ladders(self, harder: bool, *, one_by_one: bool = True) -> list[Ladder]:
        """Every way to go that changes one aspect."""
        mightiest = sorted(range(len(self._foes)), key=lambda at: -self._foes[at].might)
        counts = self._counts(harder)
        found = [*counts[:MOST_ALONE], *counts[MOST_ALONE:][-MOST_ALONE:]]
        for aspect in list(Aspect)[1:]:
            alone = ([at] for at in mightiest[: MOST_ALONE * one_by_one])
            for foes in (sorted(mightiest), *alone):
                ladder = self.ladder(aspect, foes, harder)
                found += [ladder] if ladder and ladder not in found else []
        return found

    def mixed_ladders(self, harder: bool, aspects: int) -> list[Ladder]:
        """Every way to go that changes so many aspects, on all the sheets."""
        everyone = range(len(self._foes))
        each = [interleaved(self._counts(harder))]
        each += [self.ladder(aspect, everyone, harder) for aspect in list(Aspect)[1:]]
        return [interleaved(some) for some in combinations(filter(None, each), aspects)]

    def _kept(self, change: Change) -> list[Step]:
        """Without the steps on a foe that goes."""
        gone = {step.foe for step in change if step.aspect == Aspect.NUMBER and not step.value}
        return [step for step in change if step.foe not in gone or step.aspect == Aspect.NUMBER]

    def edits(self, change: Change) -> Edits:
        edits: dict[Where, Any] = {}
        for aspect, at, value, _ in self._kept(change):
            foe = self._foes[at]
            if aspect == Aspect.NUMBER and not value:
                edits[foe.where] = REMOVED
                continue
            entry = edits.setdefault(foe.where, dict(self._shape.from_short_form(foe.written)))
            spelt = {self._shape.field_of(key): key for key in entry}
            tunable = foe.tunables[aspect]
            changed = {
                self._foes[at].tunables[step.aspect].word for step in change if step.foe == at
            }
            for key, new in tunable.keys(value).items():
                # A key that only pins a number must not undo another step's change to it.
                if new != foe.whole.get(key) and (key == tunable.word or key not in changed):
                    entry[spelt.get(key, key)] = new
        return edits

    def changed(self, change: Change) -> Document:
        return replace(self._document, data=with_edits(self._document.data, self.edits(change)))

    def _in_words(self, step: Step) -> str:
        foe = self._foes[step.foe]
        tunable = foe.tunables[step.aspect]
        if step.aspect == Aspect.NUMBER and not step.value:
            return f"no {foe.title}"
        if step.aspect == Aspect.NUMBER and abs(step.value - tunable.now) == 1:
            return f"one {foe.title} {'more' if step.value > tunable.now else 'fewer'}"
        return f"{foe.title}'s {tunable.word} from {tunable.now:g} to {step.value}"

    def in_words(self, change: Change) -> str:
        """Such as "One Fang more; Alpha's HP from 20 to 25"."""
        aspects = groupby(sorted(self._kept(change)), key=lambda step: step.aspect)
        text = "; ".join(listed([*map(self._in_words, steps)]) for _, steps in aspects)
        return text[0].upper() + text[1:] if text.startswith(("no ", "one ")) else text
