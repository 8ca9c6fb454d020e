"""Exploration Tests: Stat + relevant Talent or Quality Ranks, against a Difficulty Rating."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from beastmind.errors import fold
from beastmind.games.arcana_beast.combat.beasts import form_of
from beastmind.games.arcana_beast.combat.odds import chance_to_pass
from beastmind.games.arcana_beast.combat.pools import (
    BINDER_DIE,
    COUNTED,
    Pool,
    pool_size,
    stage_die,
    success_target,
)
from beastmind.games.arcana_beast.state import BINDER, Beast
from beastmind.games.arcana_beast.text.describe import dice_in_words
from beastmind.games.arcana_beast.text.names import STATS, ArcanaNames
from beastmind.games.arcana_beast.text.names import modifiers as told_modifiers
from beastmind.rules.adventuring import COSTLY, FAILURE, SUCCESS, Roll
from beastmind.rules.core import Status

NEARLY_CERTAIN = 1 - 1e-9  # a sum of chances can round to 1, though any roll can fail


class Knack(NamedTuple):
    """A Talent or a Quality."""

    name: str
    rank: int
    applies_to: tuple[str, ...]


class Character(NamedTuple):
    """A beast or a binder: whoever can make a Test."""

    name: str
    member: str  # the name that their pair goes by
    who: int
    is_binder: bool
    stats: tuple[int, ...]
    pool: Pool  # what any Test of theirs starts from, with no base yet
    most: int  # HP or Stamina
    knacks: tuple[Knack, ...]
    classification: str | None  # of the pair's beast
    flaw: str | None

    def has(self, knacks: Iterable[str]) -> list[Knack]:
        wanted = {fold(name) for name in knacks}
        return [knack for knack in self.knacks if fold(knack.name) in wanted]


def characters_of(names: ArcanaNames, beast: Beast) -> list[Character]:
    """The beast and its binder, or whichever of them there is."""
    slot, pair = int(beast.slot), names.beast(beast.slot)
    words = names.form(slot, beast.stage)
    present = [(slot, bool(beast.lone_binder), form_of(beast))]
    if beast.binder.status != Status.WAITING:
        present.append((slot + BINDER, True, beast.binder.form))
    return [
        Character(
            names.of(who),
            names.of(slot),
            who,
            is_binder,
            tuple(int(getattr(form, stat)) for stat in STATS),
            Pool(0, BINDER_DIE if is_binder else stage_die(beast.stage), 0, 0, 0, 0),
            int(form.max_hp),
            tuple(
                Knack(knack.name, knack.rank, tuple(knack.applies_to))
                for knack in (pair.talents if is_binder else words.ranks)
            ),
            words.classification,
            pair.flaw if is_binder else None,
        )
        for who, is_binder, form in present
    ]


class Modifier(NamedTuple):
    reason: str
    boosts: int = 0  # a Setback is -1
    dice: int = 0

    def __str__(self) -> str:
        if self.dice:
            return f"{self.dice:+} {self.reason}"
        return f"{'Boost' if self.boosts > 0 else 'Setback'}: {self.reason}"


@dataclass(frozen=True)
class Trial:
    """One character's Test, ready to roll."""

    character: Character
    stat: str
    difficulty: int
    roll: Roll

    @property
    def chance(self) -> float:
        return self.roll.chances[SUCCESS]

    def __str__(self) -> str:
        return f"{self.character.name}, {self.roll.purpose} {self.roll.text}"


@lru_cache(maxsize=4096)
def exploration_test(
    character: Character,
    stat: str,
    difficulty: int,
    relevant: tuple[str, ...] = (),
    modifiers: tuple[Modifier, ...] = (),
) -> Trial:
    """A Talent or Quality counts if it is named as relevant, or applies to the whole stat."""
    named, base = character.has(relevant), character.stats[STATS.index(stat)]
    ranks = [
        Modifier(knack.name, dice=knack.rank)
        for knack in character.knacks
        if knack.rank and (knack in named or stat in knack.applies_to)
    ]
    reasons = [*ranks, *modifiers]
    extra, net = sum(one.dice for one in reasons), sum(one.boosts for one in reasons)
    start = character.pool
    pool = start._replace(base=base, extra=start.extra + extra, net=start.net + net)
    parts = [*map(str, reasons), *told_modifiers(start.dice_reasons, start.mode_reasons)]
    why = f" ({', '.join([f'{base} base', *parts])})" if parts else ""
    text, target = f"{dice_in_words(pool)}{why}, needs {difficulty}", success_target(pool)

    def read(faces: Sequence[int]) -> tuple[str, str]:
        successes = sum(face & ~COUNTED >= target for face in faces)
        shown = "as counted" if faces[0] & COUNTED else " ".join(map(str, faces))
        grade = grade_of(successes, difficulty)
        verdict = {SUCCESS: "Success", COSTLY: "One short", FAILURE: "Failure"}[grade]
        return (
            grade,
            f"{character.name}, {stat.title()} {text}: [{shown}] = {successes}. {verdict}.",
        )

    passes = min(float(chance_to_pass(pool, difficulty)), NEARLY_CERTAIN)
    close = 1.0 if difficulty == 1 else min(float(chance_to_pass(pool, difficulty - 1)), 1.0)
    chances = {SUCCESS: passes, COSTLY: close - passes, FAILURE: 1 - close}
    roll = Roll(
        character.name, stat.title(), pool_size(pool), pool.sides, target, text, chances, read
    )
    return Trial(character, stat, difficulty, roll)


def grade_of(successes: int, difficulty: int) -> str:
    """A miss by exactly one may become a Costly Success."""
    return (
        SUCCESS if successes >= difficulty else COSTLY if successes == difficulty - 1 else FAILURE
    )
