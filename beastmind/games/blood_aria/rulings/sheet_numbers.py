"""The numbers on a wanderer's or a creature's sheet that `set` can change."""

from collections.abc import Callable
from functools import partial

from beastmind.formats.matching import word
from beastmind.rules.core import Side
from beastmind.rules.rulings.resting import keeping_damage
from beastmind.rules.rulings.sheet_numbers import SheetNumber, field_number
from ..combat.stats import full_composure, progress_needed, set_modifiers, set_rungs
from ..state import MAX_INTENSITY, MAX_STARS, Character, Stat
from .context import Context


def _follow_up(ctx: Context, who: Character) -> Callable[[], None]:
    """Returns what to call after a change. The maximum moves by as much as its formula does."""
    is_wanderer, house = who.side == Side.PARTY, ctx.fight.house

    def by_formula() -> int:
        return int(full_composure(who) if is_wanderer else progress_needed(house, who))

    def rungs() -> object:
        return int(who.stars), int(who.intensity), int(who.armor_class)

    formula_was, rungs_were = by_formula(), rungs()

    def update() -> None:
        set_modifiers(who)
        was = int(who.max_composure)
        most = max(1, was + by_formula() - formula_was)
        who.composure, who.max_composure = keeping_damage(who.composure, was, most), most
        if is_wanderer:  # the edit does not outlast the scene, so nor does what follows from it
            ctx.names.wanderer(who.slot).written.max_composure += most - was
        elif rungs() != rungs_were:
            set_rungs(house, who)

    return update


def numbers_of(ctx: Context, who: Character) -> dict[str, SheetNumber]:
    update = _follow_up(ctx, who)

    def write_score(stat: Stat, score: int) -> None:
        who.scores[stat] = score
        update()

    def has_initiative() -> None:
        who.has_initiative = True

    numbers = {
        word(stat): SheetNumber(int(who.scores[stat]), 1, 30, partial(write_score, stat))
        for stat in Stat
    }
    if who.side == Side.PARTY:
        return numbers | {
            "level": field_number(who, "level", 0, 30, update),
            "debts": field_number(who, "debts", 0, 999),
            "reputation": field_number(who, "reputation", -999, 999),
        }
    return numbers | {
        "stars": field_number(who, "stars", 1, MAX_STARS, update),
        "intensity": field_number(who, "intensity", 1, MAX_INTENSITY, update),
        "armor class": field_number(who, "armor_class", 0, 40, update),
        "hit points": field_number(who, "hit_points", 0, 9999, update),
        "initiative": field_number(who, "initiative", -20, 40, has_initiative),
    }
