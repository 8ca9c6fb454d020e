"""Conditions in the GM's own words, which no rule reads, and counting their rounds down."""

import re
from collections.abc import Collection

from beastmind.errors import InputError
from beastmind.formats.matching import fold, nearest
from beastmind.formats.typed import LineReader, matches
from beastmind.rules.core import Status
from beastmind.rules.rulings.base import BaseRulings
from beastmind.rules.rulings.context import C, N, RulingContext
from beastmind.rules.sheets.triggers import near_miss
from beastmind.rules.slots import NOBODY
from beastmind.rules.text.names import FreeCondition

LONGEST_CONDITION = 40  # characters
MOST_CONDITIONS = 8  # on one combatant
MOST_ROUNDS = 99
SHORTEST_TYPO = 4  # letters
DURATION = re.compile(r"(.*?)(?: for)? ([-+]?\d{1,9})(?: (?:round|turn|beat)s?)?", re.IGNORECASE)


def _mistaken_for(text: str, known: Collection[str]) -> str | None:
    """The real condition that this is a slip for, as `posion` is for Poisoned."""
    typed = fold(text)
    for name in known if len(typed) >= SHORTEST_TYPO else ():
        start = fold(name)[: len(typed)]
        is_jumbled = typed[0] == start[0] and sorted(typed) == sorted(start)
        if is_jumbled or near_miss(text, [name, start]):
            return name
    return None


def _is_real(words: LineReader, known: Collection[str]) -> bool:
    """`off` stands for Off Balance, but `off guard` is something else."""
    found, length = words.peek(known)
    is_whole = fold("".join(words.left[:length])) in map(fold, found)
    return bool(found) and (is_whole or not re.match(r"[^\W\d]", " ".join(words.left[length:])))


def count_down(ctx: RulingContext) -> list[str]:
    """Take a round off each condition as the turn in which it was given comes round again.

    If that combatant has no turn, it comes off when the round ends. Returns what has ended.
    """
    now, actor, lines = int(ctx.fight.round_number), int(ctx.fight.actor), []

    def is_due(one: FreeCondition) -> bool:
        return bool(one.rounds) and now > one.counted + (actor != one.turn_of)

    if ctx.over or not any(is_due(one) for own in ctx.names.combatants for one in own.conditions):
        return []
    ctx.names = ctx.names.copy()
    for who, own in zip(ctx.combatants, ctx.names.combatants, strict=False):
        for one in list(filter(is_due, own.conditions)):
            while is_due(one):
                one.rounds, one.counted = one.rounds - 1, one.counted + 1
            if not one.rounds:
                own.conditions.remove(one)
                if who.status == Status.ACTIVE:
                    lines.append(f"{own.label} is no longer {one.text}.")
    return lines


class FreeConditions(BaseRulings[N, C]):
    def do_condition(self, ctx: RulingContext[N, C], words: LineReader) -> None:
        who, _ = self.find(ctx, words, 1)
        self.free_condition(ctx, who, words, words.negated(), ())

    def free_condition(
        self,
        ctx: RulingContext[N, C],
        who: C,
        words: LineReader,
        lifted: bool,
        known: Collection[str],
    ) -> bool:
        """Give or lift a condition such as `on fire 3`.

        False, with nothing read, if the words name one of those that the game has `known`.
        """
        if not words:
            raise words.misuse()
        if lifted and self.lift_free_conditions(ctx, who, words, known):
            return True
        if _is_real(words, known):
            return False
        name, own = ctx.names.of(who.slot), ctx.names.combatants[who.slot]
        timed = DURATION.fullmatch(typed := words.rest())
        typed, change = (timed[1], timed[2]) if timed else (typed, "0")
        text = typed.strip('"\u201c\u201d ')
        if lifted:
            meant = nearest(text, [*known, *(one.text for one in own.conditions)])
            advice = f' Did you mean "{meant}"?' if meant else ""
            raise InputError(f'{name} has no condition "{text[:LONGEST_CONDITION]}".{advice}')
        if not re.search(r"[^\W\d]", text) or len(text) > LONGEST_CONDITION:
            raise InputError(f"a condition is a few words, up to {LONGEST_CONDITION} characters.")
        if text == typed and (meant := _mistaken_for(text, known)):
            raise InputError(
                f'no condition "{text}". Did you mean "{meant}"? Put one of your own in quotes.'
            )
        others = [one for one in own.conditions if fold(one.text) != fold(text)]
        if len(others) == MOST_CONDITIONS:
            raise InputError(f"{name} can have {MOST_CONDITIONS} conditions of your own at once.")
        left = sum(one.rounds for one in own.conditions if one not in others)
        rounds = LineReader(change).number(left, int(bool(timed)), MOST_ROUNDS)
        turn_of = int(ctx.fight.actor) if ctx.begun else NOBODY
        own.conditions = [
            *others,
            FreeCondition(text, rounds, int(ctx.fight.round_number), turn_of),
        ]
        lasts = f" for {rounds} {self.round_word}{'s' * (rounds > 1)}" if rounds else ""
        ctx.public.append(f"{name} is {text}{lasts}.")
        if known and (note := "  (It is in your own words, so no rule applies.)") not in ctx.said:
            ctx.said.append(note)
        ctx.is_open = True
        return True

    def lift_free_conditions(
        self, ctx: RulingContext[N, C], who: C, words: LineReader, known: Collection[str] = ()
    ) -> bool:
        """Lift the one that the words name or, with no words, all. False if none was lifted."""
        own = ctx.names.combatants[who.slot]
        lifted = [one.text for one in own.conditions]
        if words:
            lifted = matches(" ".join(words.left).strip('"\u201c\u201d'), [*lifted, *known])
            if len(lifted) != 1 or lifted[0] not in (one.text for one in own.conditions):
                return False
            words.rest()
        own.conditions = [one for one in own.conditions if one.text not in lifted]
        ctx.public += [f"{own.label} is no longer {text}." for text in lifted]
        ctx.is_open = True
        return bool(lifted)
