"""Effects as data: the printed ones, looking any of them up, and whom they reach.

`applying.py` carries them out, and `sheets/effects.py` reads a file's own.
"""

import numpy as np

from beastmind.jit.bitsets import bit
from beastmind.jit.decorators import compiled, inlined
from beastmind.jit.records import Records, dtype_of
from beastmind.rules.teams import allies_of, enemies_of
from ..state import (
    FIRST_HOME_MADE,
    FIRST_ITEM_EFFECT,
    USUAL_AMOUNT,
    Attack,
    Beast,
    Effect,
    Effects,
    Fight,
    Item,
    Targets,
)
from .conditions import HOME_MADE, NEGATIVE, PRINTED_CONDITIONS
from .positioning import in_huddle, in_zone


def _printed() -> Records:
    table = np.zeros(FIRST_HOME_MADE, dtype_of(Effects))
    for effect in Effect:
        row = table[effect]
        row.hostile = effect != Effect.POWER_TRANSFER
        row.overcharge = effect == Effect.OVERCHARGE
        row.conditions = 0 if effect in (Effect.OVERCHARGE, Effect.NONE) else bit(effect)
    table[Effect.POWER_TRANSFER].targets = Targets.ANOTHER_BEAST
    items = table[FIRST_ITEM_EFFECT:]
    items["targets"] = Targets.SELF
    items[Item.HEAL].heal = USUAL_AMOUNT
    items[Item.CURE].cure = items[Item.SMOKE].smoke = items[Item.REFRESH].refresh = True
    return table


PRINTED = _printed()


@compiled
def is_home_made(fight: Fight) -> bool:
    """Whether anyone has an effect, a Quality or a condition that the rulebook does not list."""
    found = fight.effect_count != 0
    for slot in range(fight.count):
        beast = fight.beasts[slot]
        found |= (beast.conditions & HOME_MADE | beast.shield) != 0
        for stage in range(beast.top_stage + 1):
            form = beast.forms[stage]
            on_criticals = (
                form.critical_conditions | form.critical_in_melee | form.critical_at_range
            )
            traits = form.armor | form.regenerate | form.extra_actions | form.shield
            found |= (traits | on_criticals & HOME_MADE) != 0
    return found


@compiled
def numbered_effects(fight: Fight, number: int) -> Effects:
    if number < FIRST_HOME_MADE:
        return PRINTED[number]  # type: ignore[no-any-return]
    return fight.effects[number - FIRST_HOME_MADE]


@compiled
def effects_of(fight: Fight, attack: Attack) -> Effects:
    return numbered_effects(fight, attack.effect)


@compiled
def inflicted(effects: Effects) -> int:
    """The set of conditions that a hit gives its target."""
    return effects.conditions & NEGATIVE


@compiled
def printed_parts(effects: Effects) -> int:
    """The set of printed `Effect`s among its parts."""
    return effects.conditions & PRINTED_CONDITIONS | effects.overcharge << Effect.OVERCHARGE


@compiled
def amount_of(written: int, usual: int) -> int:
    return usual if written == USUAL_AMOUNT else written


@compiled
def is_area(effects: Effects) -> bool:
    return effects.targets >= Targets.ENEMIES_CLOSE


@compiled
def _only_summons(effects: Effects) -> bool:
    parts = effects.conditions | effects.damage | effects.heal | effects.shield
    return not (parts or effects.hostile or effects.cure or effects.smoke or effects.prose)


@inlined
def may_declare_on(fight: Fight, user: Beast, effects: Effects) -> int:
    """The beasts that it can be declared on, at any distance."""
    targets, allies = effects.targets, allies_of(fight, user)
    if targets == Targets.ENEMY:
        return enemies_of(fight, user)
    if effects.summon_count and not effects.summons and _only_summons(effects):
        return 0  # there is no one left to summon
    if targets == Targets.SELF:
        return bit(user.slot)
    if targets == Targets.ALLY or targets == Targets.ALLIES_IN_ZONE:
        return allies | bit(user.slot)
    if targets == Targets.ANOTHER_BEAST:
        for slot in range(fight.count):
            allies &= ~(fight.beasts[slot].lone_binder << slot)
        return allies
    helps_all = targets == Targets.ALL_IN_ZONE and not effects.hostile
    return enemies_of(fight, user) | allies * helps_all


@compiled
def affected(fight: Fight, user: Beast, effects: Effects, declared: int) -> int:
    """The set of all whom it reaches, when it is declared on this one."""
    if not is_area(effects):
        return bit(declared)
    centre = fight.beasts[declared]
    if effects.targets == Targets.ENEMIES_CLOSE:
        return in_huddle(fight, centre.huddle) & enemies_of(fight, user)
    there = in_zone(fight, centre.zone)
    if effects.targets == Targets.ALL_IN_ZONE:
        return there & ~bit(user.slot)
    enemies = enemies_of(fight, user)
    return there & (enemies if effects.targets == Targets.ENEMIES_IN_ZONE else ~enemies)
