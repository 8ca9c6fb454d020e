"""Arcana Beast's own features of the fight and of each beast."""

from beastmind.jit.bitsets import bit, has_bit, set_bits
from beastmind.jit.decorators import compiled, implements, inlined
from beastmind.policies import inputs as shared
from beastmind.policies.inputs import near_the_limit, saturating
from beastmind.policies.race import Race
from beastmind.rules.core import Goal, Side
from beastmind.rules.slots import NOBODY
from ..combat.arsenal import ORDINARY_ATTACKS, attacks_left, attacks_ready
from ..combat.beasts import form_of, has_binder, uses_left
from ..combat.conditions import NEGATIVE, has, resists
from ..combat.effects import effects_of, is_area
from ..combat.legal import has_action
from ..combat.odds import chance_to_pass
from ..combat.pools import agility_pool, stage_die
from ..combat.positioning import (
    close_enemies,
    cornered,
    guard_of,
    has_free_move,
    hindered,
    near_enemies,
    zone_has,
)
from ..scripts.greedy import PATIENCE, no_attacks_yet
from ..state import FIGHT, ZERO_POWER, Beast, Condition, Effect, Feature, Fight, Item, Phase
from .inputs import General, Inputs, Row
from .race import LOSES_ACTION
from .wasted_actions import joined_an_ally


@inlined
def describe_turn(fight: Fight, mover: Beast, general: General) -> None:
    phase, binder = fight.phase, mover.binder.form
    general.commands, general.acts = phase == Phase.COMMAND, phase == Phase.ACTION
    general.moves, general.directed = phase == Phase.MOVE, fight.turn.direct and phase != Phase.MOVE
    general.has_free_move = has_free_move(fight, mover)
    general.has_action = has_action(fight, mover)
    general.joined_an_ally = phase == Phase.ACTION and joined_an_ally(fight, mover)
    general.no_attacks_yet = no_attacks_yet(fight)
    general.waited = no_attacks_yet(fight) * min(fight.round_number / PATIENCE, 2.0)
    general.binder_spirit = has_binder(mover) * saturating(
        (binder.spirit + binder.ranks.spirit) / 2
    )
    general.difficult = zone_has(fight, mover.zone, Feature.DIFFICULT)
    general.dead_end = zone_has(fight, mover.zone, Feature.DEAD_END)
    general.has_high_ground = zone_has(fight, mover.zone, Feature.HIGH_GROUND)


@inlined
def describe_position(fight: Fight, mover: Beast, beast: Beast, row: Row) -> None:
    row.close, row.same_zone = beast.huddle == mover.huddle, beast.zone == mover.zone
    row.engaged = close_enemies(fight, beast) != 0
    row.has_near_enemy = near_enemies(fight, beast) != 0
    row.yet_to_act = beast.last_round < fight.round_number
    row.high_ground, row.cover = beast.high_ground, beast.cover
    row.hindered, row.cornered = hindered(fight, beast, beast.zone), cornered(fight, beast)
    row.flanked, row.left_an_enemy = beast.flanked_by != 0, beast.left_an_enemy
    row.defending = beast.defending + (beast.encouraged + beast.in_smoke) / 2
    row.boosted = beast.surging or beast.conditions & ~NEGATIVE != 0
    row.loses_action = beast.conditions & (LOSES_ACTION | fight.no_action) != 0 or beast.owes_action
    row.poison = saturating(3 * beast.poison * has(beast, Condition.POISONED) / beast.hp)
    row.hampered = beast.conditions & NEGATIVE & ~(LOSES_ACTION | bit(Condition.POISONED)) != 0
    combo = fight.teams[1 - beast.side].chain
    row.combo = combo.links * (combo.target == beast.slot) * (1 + combo.hit) / 3


@inlined
def describe_sheet(fight: Fight, beast: Beast, row: Row) -> None:
    form, left, binder = form_of(beast), attacks_left(beast), beast.binder
    melee, ranged = form.brawn + form.ranks.melee, form.technique + form.ranks.ranged
    dice, uses, effects = max(melee, ranged), uses_left(beast), form.arsenal.special_effects
    row.melee_lead, row.one_die = (melee - ranged) / (dice + 1), 3 / (dice + 2)
    row.one_boost = 3 / (stage_die(beast.stage) - 3)
    row.dodge = saturating((form.agility + form.ranks.dodge) / 3)
    row.long_range, row.mobile = left & form.arsenal.long_range != 0, form.mobile
    if has_binder(beast):
        row.has_binder, row.stamina = 1, saturating((binder.stamina - 1) / 2)
        row.healing = saturating(binder.items[Item.HEAL] * fight.house.item_healing / beast.hp)
    if uses:
        row.uses = saturating(uses / 2)
        row.special_lead = saturating(2 * max(0, form.arsenal.special_dice - dice) / (dice + 1))
        row.can_stun = has_bit(effects, Effect.STUNNING_STRIKE)
        row.can_poison, row.can_sap = has_bit(effects, Effect.POISON), has_bit(effects, Effect.SAP)
    row.zero_power = has_bit(left, ZERO_POWER)
    row.zero_power_ready = has_bit(attacks_ready(fight, beast), ZERO_POWER)
    row.will_evolve = beast.stage < beast.top_stage and not beast.top_stage_left
    row.resists_stun = has_bit(resists(beast), Condition.STUNNED)
    row.resists_poison = has_bit(resists(beast), Condition.POISONED)
    row.extra_actions = form.extra_actions


@compiled
def describe_home_made(fight: Fight, beast: Beast, row: Row) -> None:
    for which in set_bits(attacks_left(beast) & ~ORDINARY_ATTACKS):
        effects = effects_of(fight, form_of(beast).attacks[which])
        if effects.heal or effects.shield or effects.summons:
            row.can_support = 1
        if effects.hostile and is_area(effects):
            row.hits_an_area = 1


@compiled
def describe_the_way_there(fight: Fight, inputs: Inputs) -> None:
    place, of_all = fight.objective.place, 1.0
    for slot in set_bits(fight.teams[0].active | fight.teams[1].active):
        beast, chance = fight.beasts[slot], 1.0
        if beast.zone != place and hindered(fight, beast, place):
            pool = agility_pool(fight, beast, has_binder(beast))
            chance = chance_to_pass(pool, fight.house.terrain_difficulty)
        inputs.rows[slot].gets_there = chance
        of_all *= chance if beast.side == Side.PARTY else 1.0
    inputs.general.all_get_there = of_all * (1 - 2 * fight.side)


@implements(shared.describe_own, FIGHT)
def describe_own(fight: Fight, race: Race, inputs: Inputs) -> None:
    mover = fight.beasts[fight.actor]
    describe_turn(fight, mover, inputs.general)
    inputs.general.near_the_limit = near_the_limit(fight, race, fight.house.round_limit)
    if fight.objective.goal == Goal.HOLD or fight.objective.goal == Goal.ESCAPE:
        describe_the_way_there(fight, inputs)
    for slot in set_bits(fight.teams[0].active | fight.teams[1].active):
        beast, row = fight.beasts[slot], inputs.rows[slot]
        describe_position(fight, mover, beast, row)
        describe_sheet(fight, beast, row)
        if fight.effect_count:
            describe_home_made(fight, beast, row)
        if beast.guards and guard_of(fight, slot) != NOBODY:
            row.guarded = inputs.rows[guard_of(fight, slot)].guarding = 1
