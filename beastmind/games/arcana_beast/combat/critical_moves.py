"""Critical Moves, which come when the Critical Gauge reaches a threshold.

`pools.raise_gauge` raises the Gauge. The encounter file says what each Move does.
"""

from beastmind.jit.bitsets import bit, has_bit
from beastmind.jit.decorators import compiled
from beastmind.rules.core import Status
from beastmind.rules.dice import Tray, emit
from ..events import Happened
from ..state import STAGES, Change, CriticalEffect, Feature, Fight
from .evolution import change_stage
from .initiative import join_fight

THRESHOLDS = (3, 6, 9)  # Minor, Major, Climactic


@compiled
def change_the_field(fight: Fight, tray: Tray, effect: CriticalEffect) -> None:
    emit(tray, Happened.CRITICAL_EFFECT, effect.subject, effect.change, effect.value, effect.amount)
    if effect.change == Change.OBSCURE:
        fight.zones[effect.subject] |= bit(Feature.OBSCURED)
    elif effect.change == Change.ENVIRONMENT:
        fight.teams[effect.subject].environment[effect.value] += effect.amount
    else:
        fight.zones[effect.subject] = effect.value
        for slot in range(fight.count):
            beast = fight.beasts[slot]
            if beast.zone == effect.subject:
                beast.high_ground &= has_bit(effect.value, Feature.HIGH_GROUND)
                beast.cover &= has_bit(effect.value, Feature.COVER)


@compiled
def change_a_beast(fight: Fight, tray: Tray, effect: CriticalEffect) -> None:
    beast = fight.beasts[effect.subject]
    if beast.status != (Status.WAITING if effect.change == Change.REINFORCE else Status.ACTIVE):
        return
    emit(tray, Happened.CRITICAL_EFFECT, effect.subject, effect.change, effect.value)
    if effect.change == Change.REINFORCE:
        join_fight(fight, tray, beast)
    elif effect.change == Change.BEHAVIOR:
        beast.behavior = effect.value  # type: ignore[assignment]
    elif effect.change == Change.ELEMENT:
        for stage in range(STAGES):
            beast.forms[stage].element = effect.value
    else:
        for stage in range(beast.stage + 1, beast.top_stage + 1):
            if beast.forms[stage].listed:
                change_stage(tray, beast, stage)
                break


@compiled
def make_changes(fight: Fight, tray: Tray, threshold: int) -> None:
    for index in range(fight.critical_effect_count):
        effect = fight.critical_effects[index]
        if effect.threshold != threshold:
            continue
        if effect.change < Change.REINFORCE:
            change_the_field(fight, tray, effect)
        else:
            change_a_beast(fight, tray, effect)


@compiled
def make_critical_move(fight: Fight, tray: Tray) -> None:
    """Make the next Critical Move if the Gauge has reached its threshold. Each fires once."""
    if fight.thresholds_fired == len(THRESHOLDS):
        return
    threshold = THRESHOLDS[fight.thresholds_fired]
    if fight.gauge < threshold:
        return
    fight.thresholds_fired += 1
    emit(tray, Happened.CRITICAL_MOVE, 0, threshold)
    make_changes(fight, tray, threshold)


@compiled
def make_critical_moves(fight: Fight, tray: Tray) -> None:
    """At the end of a round, make one Critical Move, or by a house rule all that are due."""
    for _ in range(len(THRESHOLDS) if fight.house.critical_moves_together else 1):
        make_critical_move(fight, tray)
