"""This game's part in an encounter's `events`."""

from beastmind.jit.bitsets import set_bits
from beastmind.jit.decorators import implements
from beastmind.rules import encounter_events
from beastmind.rules.core import EventTrigger, Status
from beastmind.rules.dice import Tray, emit
from beastmind.rules.teams import set_status
from ..events import Happened
from ..state import FIGHT, Character, Fight, SceneTrigger, Switch
from .cast import beats_after_this, has_had_turn
from .conditions import inflict
from .countdowns import start_countdown
from .harm import take_damage


@implements(encounter_events.own_trigger_holds, FIGHT)
def own_trigger_holds(fight: Fight, trigger: EventTrigger) -> bool:
    if trigger.own == SceneTrigger.NO_BLOOD:
        return fight.blood == 0
    if trigger.own == SceneTrigger.FIRST_WOUND:
        return fight.costs.wounds > 0
    return beats_after_this(fight) == 0


@implements(encounter_events.bring_in, FIGHT)
def bring_in(fight: Fight, tray: Tray, creature: Character) -> None:
    """Once a beat is under way, it waits for the next, so that the party can always answer it."""
    under_way = False
    for slot in range(fight.count):
        under_way |= has_had_turn(fight, fight.cast[slot])
    creature.last_beat = fight.round_number - (not under_way)
    set_status(fight, creature, Status.ACTIVE)
    start_countdown(fight, creature)


@implements(encounter_events.deal_damage, FIGHT)
def deal_damage(fight: Fight, tray: Tray, who: Character, amount: int) -> None:
    take_damage(fight, tray, who, amount)


@implements(encounter_events.apply_own_effects, FIGHT)
def apply_own_effects(fight: Fight, tray: Tray, event: int) -> None:
    change = fight.scene_changes[event]
    if change.blood:
        fight.blood = max(
            0, min(fight.blood + change.blood, max(fight.blood, fight.house.most_blood))
        )
        emit(tray, Happened.BLOOD, 0, fight.blood)
    if change.cornered != Switch.AS_IT_IS:
        fight.cornered = change.cornered == Switch.ON
        emit(tray, Happened.CORNERED, 0, fight.cornered)
    if change.extraordinary != Switch.AS_IT_IS:
        fight.extraordinary = change.extraordinary == Switch.ON
        emit(tray, Happened.EXTRAORDINARY, 0, fight.extraordinary)
    for given in fight.event_conditions:
        for slot in set_bits(given.subjects if given.event == event else 0):
            inflict(fight, tray, fight.cast[slot], given.conditions)
