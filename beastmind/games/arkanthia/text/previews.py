"""Previews of moves and attacks. They are compiled, since a menu needs one for each action."""

from beastmind.jit.decorators import kernel
from beastmind.rules.teams import enemies_of
from ..combat.ground import Spot, spot_of, within
from ..combat.movement import destination, gap_after
from ..combat.odds import Odds, attack_odds
from ..combat.threats import can_strike
from ..combat.weapons import weapon_for
from ..state import Fight


@kernel
def preview_move(fight: Fight, action: int) -> tuple[Spot, int, int, int]:
    """Where the move ends, its length, its `gap_after`, and the enemies who could strike there."""
    fighter = fight.fighters[fight.actor]
    (spot, length), strikers = destination(fight, fighter, action), 0
    for slot in range(fight.count):
        strikers |= can_strike(fight.fighters[slot], spot) << slot
    return spot, length, gap_after(fight, action, spot), strikers & enemies_of(fight, fighter)


@kernel
def preview_attack(fight: Fight, verb: int, slot: int) -> tuple[int, Odds, bool]:
    """The weapon, the odds, and whether it needs a step."""
    fighter, target = fight.fighters[fight.actor], fight.fighters[slot]
    which = weapon_for(fight, verb, slot)
    steps = not within(spot_of(fighter), spot_of(target), fighter.weapons[which].reach)
    return which, attack_odds(fight, fighter, which, target), steps
