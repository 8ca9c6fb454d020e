"""The `effect` of a creature's clean hit, and of a wanderer's Strike, edges and gifts."""

from collections.abc import Iterator
from typing import NamedTuple

from beastmind.errors import InputError
from beastmind.formats.documents import Where
from beastmind.jit.bitsets import bit
from beastmind.rules.sheets.builder import Listing
from ..state import Character, Fight, Roll
from ..text.names import BloodAriaNames, EffectNames
from .conditions import conditions_in, use_conditions
from .schema import Creature, Wanderer


class Source(NamedTuple):
    name: str  # of the edge or the gift. It is empty for the sheet's own effect
    where: Where
    effects: list[str]
    rolls: list[int]


def _sources(sheet: Wanderer | Creature) -> Iterator[Source]:
    if isinstance(sheet, Creature):
        yield Source("", (), sheet.effect, [Roll.LUNGE])
        return
    yield Source("", (), sheet.effect, [Roll.STRIKE])
    for at, edge in enumerate(sheet.edges):
        is_narrowed = "applies_to" in edge.model_fields_set
        rolls = [*map(int, edge.applies_to)] if is_narrowed else [Roll.STRIKE.value]
        yield Source(edge.name, ("edges", at), edge.effect, rolls)
    for at, gift in enumerate(sheet.gifts):
        yield Source(gift.name, ("gifts", at), gift.effect, [Roll.INVOKE])


def read_effects(
    fight: Fight, names: BloodAriaNames, who: Character, listing: Listing
) -> list[EffectNames]:
    """There is one Invoke for all gifts, so only one gift's conditions land by themselves."""
    effects: list[EffectNames] = []
    for source in _sources(listing.sheet):
        invoked = {one.source for one in effects if one.is_simulated and Roll.INVOKE in one.rolls}
        is_spare = source.where[:1] == ("gifts",) and bool(
            invoked & {gift.name for gift in listing.sheet.gifts}
        )
        for text in source.effects:
            try:
                named = [] if (found := conditions_in(names, text)) and is_spare else found
                conditions = use_conditions(fight, names, named)
            except InputError as error:
                listing.document.fail((*listing.where, *source.where, "effect"), str(error))
            for roll in source.rolls:
                who.inflicts[roll] |= conditions
                who.has_prose |= bit(roll) * (not named)
            rolls = [*map(int, source.rolls)]
            effects.append(EffectNames(source.name, ", ".join(named) or text, rolls, bool(named)))
    return effects
