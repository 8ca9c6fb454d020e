"""Arcana Beast's part in an encounter's objective and events. A place is a zone."""

from enum import IntEnum

from beastmind.jit.decorators import implements
from beastmind.rules import core, encounter_events, objectives
from beastmind.rules.core import EventTrigger, Status
from beastmind.rules.dice import Tray
from ..state import FIGHT, FIRST_EVENT, Beast, Fight
from .beasts import form_of
from .critical_moves import make_changes
from .initiative import join_fight
from .knockout import take_damage
from .positioning import in_zone


class OwnTrigger(IntEnum):
    GAUGE = 0
    BINDER_HURT = 1  # any binder, on either side


@implements(core.max_hp, FIGHT)
def max_hp(fight: Fight, beast: Beast) -> int:
    return form_of(beast).max_hp


@implements(objectives.at_place, FIGHT)
def at_place(fight: Fight) -> int:
    return in_zone(fight, fight.objective.place)


@implements(encounter_events.own_trigger_holds, FIGHT)
def own_trigger_holds(fight: Fight, trigger: EventTrigger) -> bool:
    if trigger.own == OwnTrigger.GAUGE:
        return fight.gauge >= trigger.number
    for slot in range(fight.count):
        if fight.beasts[slot].binder.stamina < fight.beasts[slot].binder.form.max_hp:
            return True
    return False


@implements(encounter_events.bring_in, FIGHT)
def bring_in(fight: Fight, tray: Tray, beast: Beast) -> None:
    """One who arrives as a round begins acts in that round. Any other waits for the next."""
    under_way = False
    for slot in range(fight.count):
        other = fight.beasts[slot]
        under_way |= other.status != Status.WAITING and other.last_round == fight.round_number
    join_fight(fight, tray, beast)
    beast.last_round -= not under_way


@implements(encounter_events.deal_damage, FIGHT)
def deal_damage(fight: Fight, tray: Tray, beast: Beast, amount: int) -> None:
    take_damage(fight, tray, beast.slot, amount)


@implements(encounter_events.apply_own_effects, FIGHT)
def change_as_a_critical_move(fight: Fight, tray: Tray, event: int) -> None:
    make_changes(fight, tray, FIRST_EVENT + event)
