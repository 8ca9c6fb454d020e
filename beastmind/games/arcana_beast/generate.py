"""Random encounters: the standard suite for evaluation, and a more varied one for training."""

from beastmind.jit.bitsets import bit
from beastmind.jit.decorators import compiled, implements
from beastmind.jit.records import copy_record
from beastmind.rules import core
from beastmind.rules.core import Behavior, Recipe, Side, Status, Suite, team_size, team_size_near
from beastmind.rules.dice import Tray, between, draw, one_in
from .combat.beasts import enlist, fill_unlisted_forms, give_ordinary_attacks, hp_by_stage
from .state import (
    CONDITIONS,
    FEATURES,
    FIGHT,
    FIRST_SPECIAL,
    ITEMS,
    MAX_SPECIALS,
    MAX_ZONES,
    ROLL_KINDS,
    STAGES,
    ZERO_POWER,
    Attack,
    Beast,
    Condition,
    Effect,
    Fight,
    Form,
    Range,
    Trigger,
    TriggerRule,
)

HIGHEST_STAT = (3, 4, 5, 6, 6)  # by Stage
HIGHEST_AGILITY = 4
TOP_STAGE = STAGES - 1


@compiled
def random_trigger(tray: Tray, when: TriggerRule) -> None:
    when.trigger = draw(tray, Trigger.GM)  # type: ignore[assignment]
    when.number = 3 * between(tray, 1, 3) if when.trigger == Trigger.GAUGE else between(tray, 2, 4)


@compiled
def random_special(fight: Fight, tray: Tray, attack: Attack, rare: bool) -> None:
    attack.rank = between(tray, 1, 5 if rare else 3)
    attack.range = between(tray, Range.MELEE, Range.LONG)  # type: ignore[assignment]
    attack.effect = draw(tray, Effect.NONE + rare)  # type: ignore[assignment]
    attack.element = draw(tray, fight.element_count + 1) if rare else 0


@compiled
def random_quality(tray: Tray, form: Form, rare: bool) -> None:
    kind, rank = draw(tray, 6 + rare), between(tray, 1, 2)
    form.ranks.melee += rank * (kind == 0)
    form.ranks.ranged += rank * (kind == 1)
    form.ranks.dodge += kind == 2
    form.ranks.initiative += rank * (kind == 3)
    form.mobile |= kind == 4
    form.healing_touch |= kind == 5
    if kind == 6:
        condition = between(tray, 1, CONDITIONS - 1)
        form.critical_conditions |= (condition != Condition.INCAPACITATED) << condition


@compiled
def random_stats(tray: Tray, form: Form, highest: int) -> None:
    form.brawn, form.endurance = between(tray, 1, highest), between(tray, 1, highest)
    form.spirit, form.technique = between(tray, 1, highest), between(tray, 1, highest)
    form.agility = between(tray, 1, min(highest, HIGHEST_AGILITY))
    form.listed = True
    give_ordinary_attacks(form)


@compiled
def random_evolution(fight: Fight, tray: Tray, beast: Beast, rare: bool) -> None:
    stage = beast.top_stage + 1
    form, highest = beast.forms[stage], HIGHEST_STAT[stage]
    copy_record(form, beast.forms[stage - 1])
    form.brawn = min(form.brawn + draw(tray, 2), highest)
    form.endurance = min(form.endurance + draw(tray, 2), highest)
    form.technique = min(form.technique + draw(tray, 2), highest)
    form.max_hp = max(form.max_hp, hp_by_stage(fight.house, stage, form.endurance))
    form.heals = draw(tray, 8) if rare else 0
    beast.top_stage, beast.top_is_evolution = stage, True
    random_trigger(tray, beast.top_trigger)


@compiled
def random_beast(fight: Fight, tray: Tray, beast: Beast, stage: int, rare: bool) -> None:
    """With `rare`, the beast may have the unusual features of a home-made sheet."""
    form = beast.forms[stage]
    beast.stage = beast.top_stage = stage
    random_stats(tray, form, HIGHEST_STAT[stage] + (rare and one_in(tray, 4)) * 2)
    form.max_hp = beast.hp = hp_by_stage(fight.house, stage, form.endurance)
    form.special_uses = form.spirit
    form.element = between(tray, not rare, fight.element_count)
    for special in range(draw(tray, MAX_SPECIALS + 1) if rare else between(tray, 1, 2)):
        random_special(fight, tray, form.attacks[FIRST_SPECIAL + special], rare)
    for _ in range(draw(tray, 3 + rare)):
        random_quality(tray, form, rare)
    if one_in(tray, 3):
        random_special(fight, tray, form.attacks[ZERO_POWER], rare)
        random_trigger(tray, form.zero_power)
    # One beast in nine is at the last Stage, so 3 in 8 of the rest is a third of all.
    if stage < TOP_STAGE and draw(tray, 8) < 3:
        for _ in range(min(1 + rare * draw(tray, 2), TOP_STAGE - stage)):
            random_evolution(fight, tray, beast, rare)
    fill_unlisted_forms(fight.house, beast)
    if one_in(tray, 2):
        binder = beast.binder
        random_stats(tray, binder.form, 4)
        binder.status, binder.vessel = Status.ACTIVE, not (rare and one_in(tray, 4))
        binder.form.max_hp = binder.stamina = between(tray, 2, 10 if rare else 5)
        for _ in range(draw(tray, 3) if rare else 0):
            binder.items[draw(tray, ITEMS)] += 1
    if rare and one_in(tray, 4):
        beast.hp = between(tray, 1, beast.hp)


@compiled
def random_lone_binder(tray: Tray, beast: Beast) -> None:
    random_stats(tray, beast.forms[0], 4)
    beast.forms[0].max_hp = beast.hp = between(tray, 4, 10)
    beast.lone_binder = True


@compiled
def random_team(
    fight: Fight, tray: Tray, side: Side, zone: int, size: int, stage: int, rare: bool
) -> None:
    for _ in range(size):
        beast = fight.beasts[fight.count]
        if rare and one_in(tray, 16):
            random_lone_binder(tray, beast)
        else:
            own_stage = max(0, min(TOP_STAGE, stage + between(tray, -1, 1)))
            random_beast(fight, tray, beast, own_stage, rare and one_in(tray, 2))
        beast.status = Status.ACTIVE
        enlist(fight, side, draw(tray, fight.zone_count) if rare and one_in(tray, 8) else zone)


@compiled
def random_boss(fight: Fight, tray: Tray, zone: int, party: int, stage: int) -> None:
    """A single foe, with its HP multiplied by the size of the party."""
    boss = fight.beasts[fight.count]
    random_team(fight, tray, Side.FOES, zone, 1, stage + 1, rare=False)
    for form in range(STAGES):
        boss.forms[form].max_hp *= party
    boss.hp *= party


@compiled
def random_behaviors(fight: Fight, tray: Tray, first_foe: int) -> None:
    """Most of the foes keep to one archetype."""
    usual = between(tray, Behavior.AGGRESSIVE, Behavior.PACK)
    for slot in range(first_foe, fight.count):
        behavior = draw(tray, Behavior.PACK + 1) if one_in(tray, 3) else usual
        fight.beasts[slot].behavior = behavior  # type: ignore[assignment]


@compiled
def random_field(fight: Fight, tray: Tray, rare: bool) -> None:
    fight.zone_count = between(tray, 1, MAX_ZONES if rare and one_in(tray, 4) else 3)
    for zone in range(fight.zone_count):
        for feature in range(FEATURES):
            fight.zones[zone] |= one_in(tray, 4) * bit(feature)
    if rare:
        fight.binder_attacks = draw(tray, 3) if one_in(tray, 3) else 0
        fight.teams[draw(tray, 2)].surprised = one_in(tray, 4)
        kind, boosts = draw(tray, ROLL_KINDS), between(tray, -1, 1)
        for side in range(2):
            fight.teams[side].environment[kind] = boosts * draw(tray, 2)


@implements(core.generate, FIGHT)
def generate(fight: Fight, recipe: Recipe, tray: Tray) -> None:
    varied = recipe.suite == Suite.VARIED
    rare = varied and one_in(tray, 3)
    random_field(fight, tray, rare)
    home = draw(tray, fight.zone_count) if varied else 0
    away = home
    # Two fields in three have a second zone, so 3 in 8 of those is a quarter of all.
    if fight.zone_count > 1 and draw(tray, 8) < 3:
        away = (home + between(tray, 1, fight.zone_count - 1)) % fight.zone_count

    size = team_size(recipe, tray)
    stage = between(tray, 1, 3)
    random_team(fight, tray, Side.PARTY, home, size, stage, rare)
    if varied and recipe.smallest == 1 < size and one_in(tray, 10):
        random_boss(fight, tray, away, size, stage)
    elif varied and one_in(tray, 3):
        # The side with fewer beasts has the higher Stage, which keeps the fight in doubt.
        foes = team_size_near(recipe, tray, size)
        random_team(fight, tray, Side.FOES, away, foes, stage + size - foes, rare)
    else:
        for slot in range(size):
            copy_record(fight.beasts[fight.count], fight.beasts[slot])
            enlist(fight, Side.FOES, away)
    if rare and one_in(tray, 3):
        random_behaviors(fight, tray, size)
