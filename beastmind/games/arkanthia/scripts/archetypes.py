"""How each archetype chooses within its limits, when no stronger agent does."""

from beastmind.games.arkanthia.actions import Aimed, Plain, aimed
from beastmind.games.arkanthia.combat.fighters import enemies_of, quiet_rounds
from beastmind.games.arkanthia.combat.ground import distance, nearest, spot_of
from beastmind.games.arkanthia.combat.threats import can_strike
from beastmind.games.arkanthia.combat.weapons import NO_WEAPON, best_missile, weapon_for
from beastmind.games.arkanthia.scripts.character import limit, off_guard, ward_of
from beastmind.games.arkanthia.scripts.narrowing import in_reach, weakest
from beastmind.games.arkanthia.state import Fight, Fighter
from beastmind.jit.decorators import compiled
from beastmind.jit.records import NOBODY, first_of, holds
from beastmind.rules.core import ActionBitset, Behavior, allows, first_choice

PATIENCE = 3  # rounds that a Tactical fighter waits for the enemy to come in


@compiled
def hardest_attack(fight: Fight, fighter: Fighter, choices: ActionBitset, target: int) -> int:
    if not holds(choices.targets[Aimed.SHOOT], target):
        return aimed(Aimed.STRIKE, target)
    if not holds(choices.targets[Aimed.STRIKE], target):
        return aimed(Aimed.SHOOT, target)
    melee = fighter.weapons[weapon_for(fight, Aimed.STRIKE, target)]
    missile = fighter.weapons[weapon_for(fight, Aimed.SHOOT, target)]
    return aimed(Aimed.STRIKE if melee.power > missile.power else Aimed.SHOOT, target)


@compiled
def wants_room(fight: Fight, fighter: Fighter, behavior: Behavior) -> bool:
    """It would rather shoot, and an enemy is near enough to step in and strike."""
    which, spot = best_missile(fighter), spot_of(fighter)
    if which == NO_WEAPON or not (behavior == Behavior.SKITTISH or behavior == Behavior.TACTICAL):
        return False
    enemy = fight.fighters[nearest(fight, spot, enemies_of(fight, fighter))]
    keen = behavior == Behavior.SKITTISH or fighter.weapons[which].power >= fighter.melee_power
    return keen and can_strike(enemy, spot)


@compiled
def advance(fight: Fight, fighter: Fighter, behavior: Behavior, choices: ActionBitset) -> int:
    """The move to make with no one in reach. It may not be one of the choices."""
    spot, enemies = spot_of(fighter), enemies_of(fight, fighter)
    if behavior == Behavior.DEFENSIVE or not enemies:
        return aimed(Aimed.RUN_TO, ward_of(fight, fighter))
    open_to = choices.targets[Aimed.RUN_TO] & enemies
    quarry = nearest(fight, spot, open_to or enemies)
    enemy = fight.fighters[quarry]
    ends_exposed = distance(spot, spot_of(enemy)) - fighter.range <= enemy.striking_distance
    waits = (
        behavior == Behavior.TACTICAL
        and ends_exposed
        and quiet_rounds(fight, fighter.side) < PATIENCE
        and best_missile(enemy) == NO_WEAPON
        and not holds(off_guard(fight, enemies, True), quarry)
    )
    return aimed(Aimed.STALK if waits or not open_to else Aimed.RUN_TO, quarry)


@compiled
def archetype_choice(
    fight: Fight, behavior: Behavior, whole_side: bool, choices: ActionBitset
) -> int:
    fighter = fight.fighters[fight.actor]
    limit(fight, behavior, whole_side, choices)
    reach, patient = in_reach(choices), first_of(choices.targets[Aimed.TEND])
    caring = behavior == Behavior.DEFENSIVE or behavior == Behavior.TACTICAL
    if patient != NOBODY and (caring or not reach):
        return aimed(Aimed.TEND, patient)
    if holds(choices.plain, Plain.STEP_BACK) and wants_room(fight, fighter, behavior):
        return Plain.STEP_BACK.value
    if reach:
        tactical = behavior == Behavior.TACTICAL
        target = weakest(fight, reach) if tactical else nearest(fight, spot_of(fighter), reach)
        return hardest_attack(fight, fighter, choices, target)
    move = advance(fight, fighter, behavior, choices)
    return move if allows(choices, move) else first_choice(choices)
