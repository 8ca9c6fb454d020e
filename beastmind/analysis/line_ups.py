"""Drafting an encounter from given sheets: which foes, how many, and only then other numbers."""

import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from beastmind.analysis.changes import FoeList, interleaved
from beastmind.errors import InputError
from beastmind.formats.documents import Document
from beastmind.rules.core import MAX_COMBATANTS, Side
from beastmind.rules.fitting import Draft, Trial, best_of, bisect_strength
from beastmind.rules.game import Game
from beastmind.rules.preparing import Aspect, Keys, preparing
from beastmind.rules.sheets.sources import as_plain_data

MOST_SHEETS = 40  # that are looked at, of a large bestiary
MOST_KINDS = 3  # in one line-up
LINE_UPS = 128  # in each search
AS_WRITTEN, ROUNDS = 2, 4  # searches before any sheet is adjusted, and how often that is repeated

LineUp = tuple[tuple[str, int], ...]  # names and counts
TryOut = Callable[[Draft, int], Trial]


class Wishes(NamedTuple):
    included: Sequence[str] = ()  # sheets that are in the fight as they are
    number: int | None = None  # of foes in all
    bestiary: Path | None = None  # to draw the others from


class _Kind(NamedTuple):
    toughness: float
    threat: float
    number: int  # its sheet's own `count`
    leader: bool


class LineUps:
    def __init__(self, rules: Game, given: Draft, wishes: Wishes, rng: random.Random) -> None:
        """`given` has the file's `party` and any `bestiary`."""
        self._rules, self._given, self._rng = rules, given, rng
        self._game = preparing(rules.name)
        self._place, self._scene = self._game.scene(rng)
        self._party = 0  # its size
        shape, bestiary = rules.builder.sheet_types[-1], rules.bestiary(Document(given))
        found = (bestiary.find(name, shape) for name in wishes.included)
        names = Counter(one if isinstance(one, str) else one.entry.name for one in found)
        drawn = [name for name, one in shape.shipped().items() if self._game.is_usual_foe(one)]
        if wishes.bestiary:
            drawn = rules.bestiary(None, wishes.bestiary).own_names(shape)
        self._kinds = {name: self._read(name) for name in names}
        self._included = tuple((name, n * self._kinds[name].number) for name, n in names.items())
        fixed = sum(count for _, count in self._included)
        if wishes.number is not None and wishes.number < fixed:
            raise InputError(f"--foes is {wishes.number}, but --with names {fixed}.")
        others = [name for name in drawn if name not in names]
        self._pool = [] if wishes.number == fixed else self._sample(others)
        if not self._pool and (wishes.number or fixed or 1) > fixed:
            where = wishes.bestiary or rules.title
            raise InputError(f"{where} has no {'other ' * bool(names)}sheets to draft foes from.")
        room = MAX_COMBATANTS - self._party
        if (wishes.number or fixed) > room:
            cause = f"a fight holds at most {MAX_COMBATANTS} combatants"
            raise InputError(f"{cause}, which leaves room for {room} foes.")
        least, most = wishes.number or fixed or 1, wishes.number or fixed + 2 * self._party + 1
        self._numbers = range(least - fixed, min(most, room) - fixed + 1)

    def _read(self, name: str) -> _Kind:
        data = self._given | self._scene | {"foes": [{"based_on": name}]}
        built = self._rules.builder.read(Document(data, subject=name), self._rules.name)
        slot = built.slots_of(Side.FOES)[0]
        sheet, guests = built.listings[slot].sheet, built.fight.combatants["guest"]
        self._party = sum(not guests[at] for at in built.slots_of(Side.PARTY))
        return _Kind(*self._game.might(built.fight.combatants[slot]), sheet.count, sheet.leader)

    def _sample(self, names: list[str]) -> list[str]:
        """A sheet that needs a particular ally or zone is passed over, unless all do."""
        errors, pool = [], []
        for name in self._rng.sample(names, min(len(names), MOST_SHEETS)):
            try:
                self._kinds[name] = self._read(name)
                pool.append(name)
            except InputError as error:
                errors.append(error)
        if errors and not pool:
            raise errors[0]
        return pool

    @property
    def is_fixed(self) -> bool:
        return not self._pool or self._numbers[-1] == 0

    @property
    def least(self) -> Draft:
        """With only the sheets that must be there."""
        return self._draft(())

    def _draft(self, others: LineUp) -> Draft:
        foes: list[Keys] = [
            {"based_on": name, "count": count}
            if count != self._kinds[name].number
            else {"based_on": name}
            for name, count in (*self._included, *others)
        ]
        return {"name": f"{foes[0]['based_on']} {self._place}".strip(), **self._scene, "foes": foes}

    def _might(self, line_up: LineUp) -> float:
        """By Lanchester's square law."""
        kinds = [(self._kinds[name], count) for name, count in line_up]
        return sum(k.toughness * n for k, n in kinds) * sum(k.threat * n for k, n in kinds)

    def _at_random(self) -> LineUp:
        """The mightiest kind comes first, and is the fewest."""
        rng, number = self._rng, self._rng.choice(self._numbers)
        names = rng.sample(self._pool, min(rng.randint(1, MOST_KINDS), number, len(self._pool)))
        names.sort(key=lambda name: (not self._kinds[name].leader, -self._might(((name, 1),))))
        counts = Counter(names)
        counts.update(rng.choices(names[1:] or names, k=number - len(names)))
        return tuple(counts.items())

    def _as_written(self, aim: float, halvings: int, try_out: Callable[[Draft], Trial]) -> Trial:
        line_ups = dict.fromkeys(self._at_random() for _ in range(LINE_UPS))
        drafts = [self._draft(one) for one in sorted(line_ups, key=self._might)]
        tried = cache(lambda at: try_out(drafts[at]))
        return bisect_strength(aim, halvings, lambda strength: tried(int(strength * len(drafts))))

    def _adjusted(
        self,
        start: Trial,
        aspects: Sequence[Aspect],
        aim: float,
        halvings: int,
        try_out: Callable[[Draft], Trial],
    ) -> Trial:
        """The drawn foes' HP change in small steps, and their stats now and then in between."""
        document, harder = Document(start.draft | self._given), start.wins > aim
        foes = FoeList(document, self._rules.read(document))
        drawn = range(len(self._included), len(start.draft["foes"]))
        ladders = [foes.ladder(aspect, drawn, harder) for aspect in aspects]
        path = interleaved(ladders, [0, *(self._rng.random() for _ in ladders[1:])])
        if not path:
            return start
        path = path if harder else path[::-1]

        @cache
        def tried(at: int) -> Trial:
            changed = as_plain_data(foes.changed(path[at]).data["foes"])
            return try_out(start.draft | {"foes": changed})

        return bisect_strength(aim, halvings, lambda strength: tried(int(strength * len(path))))

    def fit(self, aim: float, halvings: int, try_out: TryOut) -> Trial:
        """The first trial that fits, or else the nearest. Each search has its own number."""
        numbers = iter(range(ROUNDS * (AS_WRITTEN + 2)))

        def search() -> Callable[[Draft], Trial]:
            number = next(numbers)
            return lambda draft: try_out(draft, number)

        def trials() -> Iterator[Trial]:
            for _ in range(ROUNDS):
                nearest = []
                for _ in range(AS_WRITTEN):
                    nearest.append(self._as_written(aim, halvings, search()))
                    yield nearest[-1]
                # One point of a stat can jump the whole band. HP alone then go on from its edge.
                for aspects in ([Aspect.HP, Aspect.ATTACK, Aspect.DEFENCE], [Aspect.HP]):
                    start = best_of(nearest, aim)
                    nearest.append(self._adjusted(start, aspects, aim, halvings, search()))
                    yield nearest[-1]

        return best_of(trials(), aim)
