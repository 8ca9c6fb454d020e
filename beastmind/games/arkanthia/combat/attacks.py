"""An attack: the skill roll, the Dodge, then the damage dice."""

from beastmind.jit.decorators import compiled
from beastmind.rules.dice import Tray, emit, throw
from beastmind.rules.guests import run_by
from beastmind.rules.teams import remember_damage
from ..events import Happened, Outcome, Purpose
from ..state import D20, Fight, Fighter, Roll
from .conditions import inflict
from .ground import distance, spot_of
from .movement import close_in
from .weapons import dice_of, hitting_faces, is_missile, skill_with
from .wounds import take_hit


@compiled
def skill_now(fighter: Fighter, skill: int) -> int:
    """The skill with any bonus that the GM has granted for the next roll."""
    return max(0, min(skill + fighter.granted, D20))


@compiled
def dodge_of(fighter: Fighter) -> int:
    return fighter.dodge + fighter.extra_skill[Roll.DODGE]


@compiled
def medicine_of(fighter: Fighter) -> int:
    return fighter.medicine + fighter.extra_skill[Roll.MEDICINE]


@compiled
def skill_roll(tray: Tray, fighter: Fighter, purpose: Purpose, skill: int, critical: int) -> int:
    """Roll a d20, which succeeds at or under the skill. Returns an `Outcome`."""
    throw(tray, run_by(fighter), fighter.slot, purpose, 1, D20, skill)
    face, fighter.granted = tray.faces[0], 0
    outcome = 0 if face > skill else 2 if face <= critical else 1
    emit(tray, Happened.ROLLED, fighter.slot, purpose, skill, outcome)
    return outcome


@compiled
def passes(tray: Tray, fighter: Fighter, purpose: Purpose, skill: int) -> bool:
    return skill_roll(tray, fighter, purpose, skill_now(fighter, skill), 0) != Outcome.FAILURE


@compiled
def dodges(tray: Tray, target: Fighter) -> bool:
    if target.down:
        emit(tray, Happened.NO_DODGE, target.slot)
        return False
    return passes(tray, target, Purpose.DODGE, dodge_of(target))


@compiled
def roll_damage(tray: Tray, side: int, fighter: Fighter, dice: int, sides: int, bonus: int) -> int:
    throw(tray, side, fighter.slot, Purpose.DAMAGE, dice, sides, 0, bonus)
    damage = bonus
    for die in range(dice):
        damage += tray.faces[die]
    emit(tray, Happened.DAMAGE, fighter.slot, sides, bonus, damage)
    return damage


@compiled
def attack(fight: Fight, tray: Tray, fighter: Fighter, which: int, target: Fighter) -> None:
    weapon, team, house = fighter.weapons[which], fight.teams[fighter.side], fight.house
    close_in(tray, fighter, target, weapon.reach)
    gap = distance(spot_of(fighter), spot_of(target)) if is_missile(weapon) else 0
    emit(tray, Happened.ATTACKED, fighter.slot, target.slot, which, gap)
    if weapon.has_prose:
        emit(tray, Happened.PROSE, fighter.slot, which)
    team.target, team.attacked_in = target.slot, fight.round_number
    if weapon.ammo > 0:
        weapon.ammo -= 1

    hits = hitting_faces(house, skill_now(fighter, skill_with(weapon)))
    outcome = skill_roll(tray, fighter, Purpose.ATTACK, hits, house.critical)
    if outcome == Outcome.FAILURE or dodges(tray, target):
        return
    dice = dice_of(weapon) * (2 if outcome == Outcome.CRITICAL else 1)
    damage = roll_damage(tray, run_by(fighter), fighter, dice, weapon.sides, weapon.bonus)
    remember_damage(target, fighter.slot, damage)
    take_hit(fight, tray, target, damage, weapon.fells)
    if weapon.inflicts:
        inflict(fight, tray, fighter, weapon, target)
