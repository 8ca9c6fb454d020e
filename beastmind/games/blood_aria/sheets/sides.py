"""A creature that fights for the party is played as a wanderer, and the reverse."""

from dataclasses import fields, replace

from beastmind.jit.bitsets import has_bit
from beastmind.rules.core import Side
from ..combat.stats import derive_stats
from ..state import MAX_STARS, Character, Fight, Role, Roll
from ..text.names import CharacterNames, CreatureNames, WandererNames

Sheet = WandererNames | CreatureNames


def _blank_sheet(who: Character) -> Sheet:
    """Its level is its stars. A wanderer is an elite of 2 to 4 stars, by level."""
    if who.side == Side.PARTY:
        who.level = who.stars
        return WandererNames(edges=[])
    who.role = Role.ELITE
    who.stars = who.intensity = max(2, min((who.level + 3) // 2, MAX_STARS - 1))
    return CreatureNames(objective=None)


def _share(left: int, most: int, new_most: int) -> int:
    return max(1, -(-left * new_most // most))


def restate(fight: Fight, who: Character, old: Sheet) -> Sheet:
    """Give one whose `side` has changed that side's kind of sheet, and the same share of its bar.

    One who changes back has its own sheet again.
    """
    left, most = int(who.composure), int(who.max_composure)
    blow, was = (Roll.STRIKE, Roll.LUNGE) if who.side == Side.PARTY else (Roll.LUNGE, Roll.STRIKE)
    new = old.other_sheet or _blank_sheet(who)
    derive_stats(fight.house, who)
    if old.other_sheet:
        who.max_composure = old.other_maximum
    else:
        who.inflicts[blow] = who.inflicts[was]
        who.has_prose |= has_bit(who.has_prose, was) << blow
        new.effects = [replace(one, rolls=[int(blow)]) for one in old.effects if was in one.rolls]
    who.composure = _share(left, most, int(who.max_composure))
    if old.other_sheet and left <= _share(old.other_composure, old.other_maximum, most):
        least = int(who.side == Side.FOES)
        who.composure = max(least, min(who.composure, old.other_composure))  # rounding heals no one
    kept = {one.name: getattr(old, one.name) for one in fields(CharacterNames)}
    new = replace(new, **kept | {"effects": new.effects})  # type: ignore[arg-type]
    new.other_sheet, new.other_maximum = replace(old, other_sheet=None), most
    new.other_composure = left
    return new
