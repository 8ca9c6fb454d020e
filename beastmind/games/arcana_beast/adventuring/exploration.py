"""Exploration Tests: Stat + relevant Talent or Quality Ranks, against a Difficulty Rating."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from beastmind.formats.matching import fold
from beastmind.rules.adventuring import COSTLY, FAILURE, SUCCESS, SkillRoll
from beastmind.rules.core import Status
from ..combat.beasts import form_of
from ..combat.odds import chance_to_pass
from ..combat.pools import BINDER_DIE, COUNTED, Pool, pool_size, stage_die, success_target
from ..state import BINDER, Beast
from ..text.describe import dice_in_words
from ..text.names import STATS, ArcanaNames
from ..text.names import modifiers as told_modifiers

NEARLY_CERTAIN = 1 - 1e-9  # a sum of chances can round to 1, though any roll can fail


class Ability(NamedTuple):
    """A Talent or a Quality."""

    name: str
    rank: int
    applies_to: tuple[str, ...]


class Adventurer(NamedTuple):
    """A beast or a binder, either of which can make a Test."""

    name: str
    member: str  # the name of its pair in the party
    who: int  # its slot, plus BINDER for a binder with a beast
    is_binder: bool
    stats: tuple[int, ...]
    pool: Pool  # the pool that every Test starts from, before the stat is added
    max_points: int  # its maximum HP or Stamina
    abilities: tuple[Ability, ...]
    classification: str | None  # of the pair's beast
    flaw: str | None
    home_made: tuple[str, ...] = ()  # the conditions that the reasons in `pool` may name

    @property
    def unit(self) -> str:
        return "Stamina" if self.is_binder else "HP"

    def has(self, abilities: Iterable[str]) -> list[Ability]:
        """Those of the named abilities that the adventurer has."""
        wanted = {fold(name) for name in abilities}
        return [ability for ability in self.abilities if fold(ability.name) in wanted]


def adventurers_of(names: ArcanaNames, beast: Beast) -> list[Adventurer]:
    """The beast and its binder, or whichever of them there is."""
    slot, pair = int(beast.slot), names.beast(beast.slot)
    words = names.form(slot, beast.stage)
    present = [(slot, bool(beast.lone_binder), form_of(beast))]
    if beast.binder.status != Status.WAITING:
        present.append((slot + BINDER, True, beast.binder.form))
    return [
        Adventurer(
            names.of(who),
            names.of(slot),
            who,
            is_binder,
            tuple(int(getattr(form, stat)) for stat in STATS),
            Pool(0, BINDER_DIE if is_binder else stage_die(beast.stage), 0, 0, 0, 0),
            int(form.max_hp),
            tuple(
                Ability(bonus.name, bonus.rank, tuple(bonus.applies_to))
                for bonus in (pair.talents if is_binder else words.ranks)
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


SCOUTED, RECONNECTED = Modifier("scouted", 1), Modifier("Reconnected", 1)  # both from downtime


@dataclass(frozen=True)
class PreparedTest:
    """One adventurer's Test, ready to roll."""

    adventurer: Adventurer
    stat: str
    difficulty: int
    roll: SkillRoll
    pool: Pool
    modifiers: tuple[Modifier, ...]

    @property
    def chance(self) -> float:
        return self.roll.chances[SUCCESS]

    def __str__(self) -> str:
        return f"{self.adventurer.name}, {self.roll.purpose} {self.roll.text}"


def successes_in(faces: Sequence[int], pool: Pool) -> int:
    return sum(face & ~COUNTED >= success_target(pool) for face in faces)


def faces_in_words(faces: Sequence[int]) -> str:
    return "[as counted]" if faces[0] & COUNTED else f"[{' '.join(map(str, faces))}]"


@lru_cache(maxsize=4096)
def prepare_test(
    adventurer: Adventurer,
    stat: str,
    difficulty: int,
    relevant: tuple[str, ...] = (),
    modifiers: tuple[Modifier, ...] = (),
) -> PreparedTest:
    """A Talent or Quality counts if it is named as relevant, or applies to the whole stat.

    An Opposed Test has a Difficulty of 0.
    """
    named, base = adventurer.has(relevant), adventurer.stats[STATS.index(stat)]
    ranks = [
        Modifier(ability.name, dice=ability.rank)
        for ability in adventurer.abilities
        if ability.rank and (ability in named or stat in ability.applies_to)
    ]
    reasons = [*ranks, *modifiers]
    extra, net = sum(one.dice for one in reasons), sum(one.boosts for one in reasons)
    start = adventurer.pool
    pool = start._replace(base=base, extra=start.extra + extra, net=start.net + net)
    of_the_fight = told_modifiers(start.dice_reasons, start.mode_reasons, adventurer.home_made)
    parts = [*map(str, reasons), *of_the_fight]
    why = f" ({', '.join([f'{base} base', *parts])})" if parts else ""
    needs = f", needs {difficulty}" if difficulty else ""
    text, target = f"{dice_in_words(pool)}{why}{needs}", success_target(pool)
    name, purpose = adventurer.name, stat.title()

    def read(faces: Sequence[int]) -> tuple[str, str]:
        successes, shown = successes_in(faces, pool), faces_in_words(faces)
        grade = grade_of(successes, difficulty)
        verdict = {SUCCESS: "Success", COSTLY: "One short", FAILURE: "Failure"}[grade]
        return grade, f"{name}, {purpose} {text}: {shown} = {successes}. {verdict}."

    passes = min(float(chance_to_pass(pool, difficulty)), NEARLY_CERTAIN)
    close = 1.0 if difficulty <= 1 else min(float(chance_to_pass(pool, difficulty - 1)), 1.0)
    chances = {SUCCESS: passes, COSTLY: close - passes, FAILURE: 1 - close}
    roll = SkillRoll(name, purpose, pool_size(pool), pool.sides, target, text, chances, read)
    return PreparedTest(adventurer, stat, difficulty, roll, pool, modifiers)


def grade_of(successes: int, difficulty: int) -> str:
    """A miss by exactly one may become a Costly Success."""
    if successes >= difficulty:
        return SUCCESS
    return COSTLY if successes == difficulty - 1 else FAILURE
