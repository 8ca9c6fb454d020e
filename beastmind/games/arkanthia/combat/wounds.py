"""Damage, knock-down and unconsciousness."""

from beastmind.jit.decorators import compiled, implements
from beastmind.rules import teams
from beastmind.rules.core import Status
from beastmind.rules.dice import Tray, emit
from ..events import Happened
from ..state import FIGHT, POINT, WHOLE, Fells, Fight, Fighter
from .fighters import set_status


@compiled
def share_of_hp(fighter: Fighter, share: int) -> int:
    """This share of the fighter's maximum HP, in quarters, rounded up and at least 1."""
    return max(1, (fighter.max_hp * share + WHOLE - 1) // WHOLE)


@compiled
def damage_for_share(fighter: Fighter, share: int) -> int:
    """The least damage that is at least this share of the fighter's maximum HP."""
    return (share_of_hp(fighter, share) + POINT - 1) // POINT


@compiled
def least_conscious_hp(fight: Fight, fighter: Fighter) -> int:
    return share_of_hp(fighter, fight.house.unconscious_below)


@implements(teams.effective_hp, FIGHT)
def damage_to_fell(fight: Fight, fighter: Fighter) -> int:
    """The total damage that would leave the fighter with too few HP to stay conscious."""
    return max(0, fighter.hp - least_conscious_hp(fight, fighter)) // POINT + 1


@compiled
def knockout_damage(fight: Fight, fighter: Fighter) -> int:
    """The least damage that knocks the fighter unconscious in one hit."""
    return min(damage_to_fell(fight, fighter), damage_for_share(fighter, fight.house.knockout_blow))


@compiled
def knock_down_damage(fight: Fight, fighter: Fighter) -> int:
    return damage_for_share(fighter, fight.house.knock_down)


@compiled
def lose_hp(fight: Fight, tray: Tray, target: Fighter, damage: int, knocks_out: bool) -> None:
    target.hp = max(0, target.hp - damage * POINT)
    emit(tray, Happened.HP, target.slot, target.hp, target.max_hp)
    enough = target.hp >= least_conscious_hp(fight, target)
    if knocks_out or not enough:
        set_status(fight, target, Status.OUT)
        emit(tray, Happened.UNCONSCIOUS, target.slot, enough)


@compiled
def take_hit(fight: Fight, tray: Tray, target: Fighter, damage: int, fells: int = 0) -> None:
    """`fells` is the weapon's `Fells`."""
    knockout_blow = damage >= damage_for_share(target, fight.house.knockout_blow)
    lose_hp(fight, tray, target, damage, knockout_blow or fells == Fells.UNCONSCIOUS)
    heavy = damage >= knock_down_damage(fight, target) or fells == Fells.DOWN
    if heavy and target.status == Status.ACTIVE and not target.down:
        # No one loses two turns running.
        target.down = not target.steady
        emit(tray, Happened.KNOCKED_DOWN if target.down else Happened.STAYED_UP, target.slot)
