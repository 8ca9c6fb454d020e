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
    who.composure = max(1, -(-left * int(who.max_composure) // most))
    kept = {one.name: getattr(old, one.name) for one in fields(CharacterNames)}
    new = replace(new, **kept | {"effects": new.effects})  # type: ignore[arg-type]
    new.other_sheet, new.other_maximum = replace(old, other_sheet=None), most
    return new
