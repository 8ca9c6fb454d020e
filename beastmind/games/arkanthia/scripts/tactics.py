"""Arkanthia's answers on how each archetype's script chooses within its limits."""

from beastmind.jit.bitsets import bit, has_bit
from beastmind.jit.decorators import compiled, implements
from beastmind.policies import questions
from beastmind.policies.narrowing import NO_CHOICE
from beastmind.rules.core import ActionBitset, Behavior, allows, first_choice
from beastmind.rules.slots import NOBODY, first_of
from beastmind.rules.teams import enemies_of, weakest
from ..actions import Aimed, Plain, aimed
from ..combat.fighters import quiet_rounds
from ..combat.ground import distance, nearest, spot_of
from ..combat.threats import can_strike
from ..combat.weapons import NO_WEAPON, best_missile, weapon_for
from ..state import FIGHT, Fight, Fighter
from .effect_value import most_harmful_attack
from .limits import off_guard, ward_of

PATIENCE = 3  # rounds that a Tactical fighter waits for the enemy to come in


@compiled
def wants_room(fight: Fight, fighter: Fighter, behavior: Behavior) -> bool:
    """Whether the fighter would rather shoot, and an enemy could step in and strike it."""
    which, spot = best_missile(fighter), spot_of(fighter)
    if which == NO_WEAPON or not (behavior == Behavior.SKITTISH or behavior == Behavior.TACTICAL):
        return False
    enemy = fight.fighters[nearest(fight, spot, enemies_of(fight, fighter))]
    shoots = behavior == Behavior.SKITTISH or fighter.weapons[which].power >= fighter.melee_power
    return shoots and can_strike(enemy, spot)


@implements(questions.tactic, FIGHT)
def tactic(fight: Fight, fighter: Fighter, behavior: Behavior, choices: ActionBitset) -> int:
    """Use Medicine, or step back to shoot."""
    patient = first_of(choices.targets[Aimed.TEND])
    tends_first = behavior == Behavior.DEFENSIVE or behavior == Behavior.TACTICAL
    if patient != NOBODY and (tends_first or not questions.in_reach(fight, fighter, choices)):
        return aimed(Aimed.TEND, patient)
    if has_bit(choices.plain, Plain.STEP_BACK) and wants_room(fight, fighter, behavior):
        return Plain.STEP_BACK.value
    return NO_CHOICE


@implements(questions.best_attack, FIGHT)
def best_attack(
    fight: Fight, fighter: Fighter, behavior: Behavior, choices: ActionBitset, targets: int
) -> int:
    """The most powerful attack on the nearest target, or for Tactical on the weakest."""
    if behavior == Behavior.TACTICAL:
        target = weakest(fight, targets)
    else:
        target = nearest(fight, spot_of(fighter), targets)
    if fight.has_effects:
        return most_harmful_attack(fight, fighter, choices, fight.fighters[target])
    if not has_bit(choices.targets[Aimed.SHOOT], target):
        return aimed(Aimed.STRIKE, target)
    if not has_bit(choices.targets[Aimed.STRIKE], target):
        return aimed(Aimed.SHOOT, target)
    melee = fighter.weapons[weapon_for(fight, Aimed.STRIKE, target)]
    missile = fighter.weapons[weapon_for(fight, Aimed.SHOOT, target)]
    return aimed(Aimed.STRIKE if melee.power > missile.power else Aimed.SHOOT, target)


@compiled
def wanted_move(fight: Fight, fighter: Fighter, behavior: Behavior, choices: ActionBitset) -> int:
    """The move that the fighter would like to make, which may not be among the choices."""
    spot, enemies = spot_of(fighter), enemies_of(fight, fighter)
    if behavior == Behavior.DEFENSIVE or not enemies:
        return aimed(Aimed.RUN_TO, ward_of(fight, fighter))
    can_run_to = choices.targets[Aimed.RUN_TO] & enemies
    target = nearest(fight, spot, can_run_to or enemies)
    enemy = fight.fighters[target]
    ends_exposed = distance(spot, spot_of(enemy)) - fighter.range <= enemy.striking_distance
    waits = (
        behavior == Behavior.TACTICAL
        and ends_exposed
        and quiet_rounds(fight, fighter.side) < PATIENCE
        and best_missile(enemy) == NO_WEAPON
        and not off_guard(fight, bit(target))
    )
    return aimed(Aimed.STALK if waits or not can_run_to else Aimed.RUN_TO, target)


@implements(questions.advance, FIGHT)
def advance(fight: Fight, fighter: Fighter, behavior: Behavior, choices: ActionBitset) -> int:
    move = wanted_move(fight, fighter, behavior, choices)
    return move if allows(choices, move) else first_choice(choices)
