"""The observation: general features, then one row for each combatant, in the order listed.

The row of a beast that is not in the fight is zeros. Counts are scaled, and clipped to ±4.
"""

from enum import auto

from beastmind.jit.bitsets import bit_count, has_bit, set_bits
from beastmind.jit.decorators import implements, inlined
from beastmind.jit.records import prefetch_next
from beastmind.rules import core, versions
from beastmind.rules.core import FEATURE_LIMIT, Features, Goal, Side, Status, multi_hot, scaled
from beastmind.rules.layout import Positions, names_in, span
from beastmind.rules.slots import NOBODY
from beastmind.rules.teams import enemies_of
from ..actions import ATTACK_NAMES, HARMFUL_NAMES, ITEM_NAMES, SPECIAL_NAMES, ZONE_NAMES
from ..combat.arsenal import ORDINARY_ATTACKS, attacks_ready
from ..combat.beasts import damage_score, form_of, has_binder, uses_left
from ..combat.conditions import PRINTED_CONDITIONS, has, resists
from ..combat.effects import effects_of, inflicted, printed_parts
from ..combat.evolution import evolutions_open
from ..combat.legal import has_action
from ..combat.positioning import (
    close_enemies,
    cornered,
    flanking,
    guard_of,
    has_free_move,
    obscured,
)
from ..combat.strikes import attack_odds, elemental_matchup, final_target
from ..state import (
    CONDITIONS,
    FEATURES,
    FIGHT,
    FIRST_SPECIAL,
    ITEMS,
    ROLL_KINDS,
    ZERO_POWER,
    Beast,
    Condition,
    Effect,
    Feature,
    Fight,
    Item,
    Phase,
    Range,
    RollKind,
)
from .observe_strength import Strength, average_of, observe_strength

SIDES = ["ours", "theirs"]
EFFECT_NAMES = names_in(Effect)[: Effect.NONE]
STRENGTH_NAMES = [name.replace(".", "_") for name in names_in(Strength)]
OF_A_SPECIAL = ["rank", "melee", "long", *EFFECT_NAMES]
OF_A_ZONE = [*names_in(Feature), "mover", "allies", "enemies"]
OF_AN_ATTACK = ["hit", "damage", "knockout", "condition"]  # damage is a share of the target's HP
PER_SPECIAL = len(OF_A_SPECIAL)
PER_ZONE = len(OF_A_ZONE)
PER_ATTACK = len(OF_AN_ATTACK)


class Parts(Positions):
    PRESENT = auto()
    HOSTILE = auto()
    AREA = auto()
    DAMAGE = auto()
    HEAL = auto()
    SHIELD = auto()
    DRAIN = auto()
    CURE = auto()
    MOVES = auto()  # 1 for a push, and -1 for a pull
    SUMMON = auto()
    HARMFUL_CONDITIONS = auto()
    HELPFUL_CONDITIONS = auto()
    END = auto()


class General(Positions):
    PHASE = span(Phase)
    ROUND = auto()
    GAUGE = auto()
    THRESHOLDS_FIRED = auto()  # Critical Moves made
    IS_PARTY = auto()
    ALLIES = auto()
    ENEMIES = auto()
    DIRECTED = auto()
    INSIGHT = auto()  # Strategize has succeeded
    HAS_FREE_MOVE = auto()
    HAS_ACTION = auto()
    BINDER_ATTACKS_LEFT = span(SIDES)
    BINDER_SPIRIT = auto()
    BINDER_TECHNIQUE = auto()
    ITEM_COUNTS = span(Item)
    ENVIRONMENT = span(SIDES, RollKind)  # Boosts less Setbacks
    HERE = span(Feature)  # the features of the mover's zone
    SPECIALS = span(SPECIAL_NAMES, OF_A_SPECIAL)  # the mover's that are ready
    ZONES = span(ZONE_NAMES, OF_A_ZONE)
    # From layout 2. `observe_home_made` writes these.
    ACTIONS_LEFT = auto()  # after this one
    GOAL = span(names_in(Goal)[1:])
    ROUNDS_LEFT = auto()  # 0 if there is no limit
    PLACE = span(ZONE_NAMES)  # to hold or to escape to
    EVENTS_PENDING = auto()
    SPECIAL_PARTS = span(SPECIAL_NAMES, Parts)  # of the mover's home-made ones that are ready
    ITEM_PARTS = span(ITEM_NAMES, Parts)  # of its binder's home-made items that are left
    END = auto()


class Row(Positions):
    ALLY = auto()  # the mover too
    ENEMY = auto()
    MOVER = auto()
    HP = auto()
    HP_SHARE = auto()
    STAGE = auto()
    DAMAGE = auto()
    MELEE_DICE = auto()
    RANGED_DICE = auto()
    DODGE_DICE = auto()
    USES_LEFT = auto()
    BEST_SPECIAL_RANK = auto()
    ZERO_POWER_RANK = auto()  # until it is spent
    ZERO_POWER_READY = auto()
    STAGES_TO_GAIN = auto()
    CAN_EVOLVE = auto()
    MOBILE = auto()
    HEALING_TOUCH = auto()
    LONE_BINDER = auto()
    HAS_BINDER = auto()
    STAMINA = auto()
    MATCHUP_AGAINST_MOVER = auto()
    MOVERS_MATCHUP = auto()
    TURNS_AWAY = auto()  # as a share of the order
    YET_TO_ACT = auto()  # this round
    CLOSE = auto()
    SAME_ZONE = auto()
    ENEMIES_CLOSE = auto()
    HIGH_GROUND = auto()
    COVER = auto()
    OBSCURED = auto()
    CORNERED = auto()
    FLANKED = auto()
    FLANKED_BY_MOVER = auto()
    LEFT_AN_ENEMY = auto()
    DEFENDING = auto()
    ENCOURAGED = auto()
    GUARDED = auto()
    ASSISTS = auto()
    OWES_ACTION = auto()
    POISON = auto()
    CHAIN_LINKS = auto()  # attacks so far in a Combo against it, up to 2
    COMBO_DAMAGE = auto()
    IS_TARGET = auto()  # of the Healing Touch being chosen; or the attacker, at an Intercept
    CONDITIONS_HELD = span(Condition)  # Boosted includes Bond Surge
    CONDITIONS_RESISTED = span(Condition)  # by immunity or the once-only limit
    EFFECTS = span(EFFECT_NAMES)  # of its Specials, while it has a Use
    ODDS = span(ATTACK_NAMES, OF_AN_ATTACK)  # of the mover's ready attacks that have the range
    STRENGTH = span(STRENGTH_NAMES)  # rough, and the same whoever is to move
    # From layout 2.
    SHIELD = auto()  # these three are shares of its HP
    ARMOR = auto()
    CHANGE_A_TURN = auto()  # by regeneration and home-made conditions
    EXTRA_ACTIONS = auto()
    HELD_BY = span(["no_move", "no_action"])
    CONDITION_ON = span(["attacks", "dodge"])  # Boosts, and half the dice, of home-made conditions
    HARMFUL_HELD = span(HARMFUL_NAMES)  # the share of each one's turns that is left
    CAN = span(["support", "summon", "hit_an_area"])  # with a home-made Special that it has left
    GUEST = auto()
    KEY_MEMBER = auto()  # the objective is lost with it
    AT_PLACE = auto()
    END = auto()


@inlined
def observe_mover(fight: Fight, mover: Beast, out: Features) -> None:
    out[General.PHASE + fight.phase] = 1
    out[General.ROUND] = scaled(fight.round_number, 15)
    out[General.GAUGE] = scaled(min(fight.gauge, 18), 9)
    out[General.THRESHOLDS_FIRED] = scaled(fight.thresholds_fired, 3)
    out[General.IS_PARTY] = mover.side == Side.PARTY
    out[General.DIRECTED] = fight.turn.direct
    out[General.INSIGHT] = fight.turn.insight
    out[General.HAS_FREE_MOVE] = has_free_move(fight, mover)
    out[General.HAS_ACTION] = has_action(fight, mover)
    for theirs in range(2):
        team = fight.teams[mover.side ^ theirs]
        out[General.ALLIES + theirs] = scaled(min(bit_count(team.active), 5), 4)
        out[General.BINDER_ATTACKS_LEFT + theirs] = fight.binder_attacks > team.binder_attacks
        for kind in range(ROLL_KINDS):
            boosts = team.environment[kind]
            out[General.ENVIRONMENT + theirs * ROLL_KINDS + kind] = scaled(boosts, 2)
    if has_binder(mover):
        binder = mover.binder.form
        out[General.BINDER_SPIRIT] = scaled(binder.spirit + binder.ranks.spirit, 4)
        out[General.BINDER_TECHNIQUE] = scaled(binder.technique + binder.ranks.technique, 4)
        for item in range(ITEMS):
            out[General.ITEM_COUNTS + item] = scaled(min(mover.binder.items[item], 2), 2)
    for which in set_bits(attacks_ready(fight, mover) & ~ORDINARY_ATTACKS):
        attack = form_of(mover).attacks[which]
        at = General.SPECIALS + (which - FIRST_SPECIAL) * PER_SPECIAL
        out[at] = scaled(attack.rank, 3)
        out[at + 1] = attack.range == Range.MELEE
        out[at + 2] = attack.range == Range.LONG
        multi_hot(out, at + 3, printed_parts(effects_of(fight, attack)))
    for feature in range(FEATURES):
        out[General.HERE + feature] = has_bit(fight.zones[mover.zone], feature)
    for zone in range(fight.zone_count):
        for feature in range(FEATURES):
            out[General.ZONES + zone * PER_ZONE + feature] = has_bit(fight.zones[zone], feature)
    out[General.ZONES + mover.zone * PER_ZONE + FEATURES] = 1


@inlined
def observe_sheet(fight: Fight, beast: Beast, row: Features) -> None:
    form = form_of(beast)
    row[Row.HP] = scaled(beast.hp, 25)
    row[Row.HP_SHARE] = beast.hp / form.max_hp
    row[Row.STAGE] = scaled(beast.stage, 2)
    row[Row.DAMAGE] = scaled(damage_score(beast), 5)
    row[Row.MELEE_DICE] = scaled(form.brawn + form.ranks.melee, 4)
    row[Row.RANGED_DICE] = scaled(form.technique + form.ranks.ranged, 4)
    row[Row.DODGE_DICE] = scaled(form.agility + form.ranks.dodge, 3)
    row[Row.USES_LEFT] = scaled(uses_left(beast), 3)
    ready, has_uses = attacks_ready(fight, beast), uses_left(beast) > 0
    row[Row.BEST_SPECIAL_RANK] = scaled(form.arsenal.special_rank * has_uses, 3)
    zero_power_rank = form.attacks[ZERO_POWER].rank * (not beast.zero_power_spent)
    row[Row.ZERO_POWER_RANK] = scaled(zero_power_rank, 3)
    row[Row.ZERO_POWER_READY] = has_bit(ready, ZERO_POWER)
    # These three blocks of features are adjacent, so one call writes them all.
    held = beast.conditions & PRINTED_CONDITIONS | beast.surging << Condition.BOOSTED
    effects = form.arsenal.special_effects * has_uses
    resisted = resists(beast) & PRINTED_CONDITIONS
    all_three = held | resisted << CONDITIONS | effects << 2 * CONDITIONS
    multi_hot(row, Row.CONDITIONS_HELD, all_three)
    row[Row.STAGES_TO_GAIN] = (beast.top_stage - beast.stage) * (not beast.top_stage_left)
    row[Row.CAN_EVOLVE] = evolutions_open(fight, beast) != 0
    row[Row.MOBILE] = form.mobile
    row[Row.HEALING_TOUCH] = form.healing_touch
    row[Row.LONE_BINDER] = beast.lone_binder
    row[Row.HAS_BINDER] = has_binder(beast)
    row[Row.STAMINA] = scaled(beast.binder.stamina, 4)


@inlined
def observe_situation(fight: Fight, mover: Beast, beast: Beast, row: Features) -> None:
    core.observe_identity(row, beast, mover)
    ours, theirs = form_of(mover).element, form_of(beast).element
    row[Row.MATCHUP_AGAINST_MOVER] = elemental_matchup(fight, theirs, ours)
    row[Row.MOVERS_MATCHUP] = elemental_matchup(fight, ours, theirs)
    ahead = beast.place - mover.place
    row[Row.TURNS_AWAY] = ahead / fight.count + (ahead < 0)
    row[Row.YET_TO_ACT] = beast.last_round < fight.round_number
    row[Row.CLOSE] = beast.huddle == mover.huddle
    row[Row.SAME_ZONE] = beast.zone == mover.zone
    row[Row.ENEMIES_CLOSE] = scaled(min(bit_count(close_enemies(fight, beast)), 4), 2)
    row[Row.HIGH_GROUND] = beast.high_ground
    row[Row.COVER] = beast.cover
    row[Row.OBSCURED] = obscured(fight, beast)
    row[Row.CORNERED] = cornered(fight, beast)
    row[Row.FLANKED] = beast.flanked_by != 0
    row[Row.FLANKED_BY_MOVER] = flanking(mover, beast)
    row[Row.LEFT_AN_ENEMY] = beast.left_an_enemy
    row[Row.DEFENDING] = beast.defending
    row[Row.ENCOURAGED] = beast.encouraged
    row[Row.GUARDED] = guard_of(fight, beast.slot) != NOBODY
    row[Row.ASSISTS] = scaled(bit_count(beast.assists), 1)
    row[Row.OWES_ACTION] = beast.owes_action
    row[Row.POISON] = scaled(beast.poison * has(beast, Condition.POISONED), 4)
    combo = fight.teams[1 - beast.side].chain
    links = combo.links * (combo.target == beast.slot)
    row[Row.CHAIN_LINKS] = links
    row[Row.COMBO_DAMAGE] = links * combo.hit
    if fight.phase == Phase.HEALING_TOUCH:
        row[Row.IS_TARGET] = beast.slot == fight.turn.target
    elif fight.phase == Phase.INTERCEPT:
        row[Row.IS_TARGET] = beast.slot == fight.turn.beast


@inlined
def observe_odds(fight: Fight, mover: Beast, rows: Features, row_size: int) -> None:
    enemies = enemies_of(fight, mover)
    arsenal = form_of(mover).arsenal
    ready = attacks_ready(fight, mover) & arsenal.damaging
    for slot in set_bits(enemies):
        near = fight.beasts[slot].zone == mover.zone
        for which in set_bits(ready if near else ready & arsenal.long_range):
            attack = form_of(mover).attacks[which]
            struck = fight.beasts[final_target(fight, attack, slot)]
            odds = attack_odds(fight, mover, attack, slot)
            lands = inflicted(effects_of(fight, attack)) & ~resists(struck) != 0
            at = slot * row_size + Row.ODDS + which * PER_ATTACK
            rows[at] = odds.hit
            rows[at + 1] = min(odds.damage / struck.hp, FEATURE_LIMIT)
            rows[at + 2] = odds.knockout
            rows[at + 3] = lands * (odds.hit - odds.knockout)


@implements(versions.observe_raw, FIGHT)
def observe_raw(fight: Fight, out: Features, first_row: int, row_size: int) -> bool:
    mover = fight.beasts[fight.actor]
    prefetch_next(fight, fight)  # a batch outgrows the CPU's cache, and this hides the wait
    observe_mover(fight, mover, out)
    for slot in range(fight.count):
        beast = fight.beasts[slot]
        prefetch_next(fight, beast)
        if beast.status == Status.ACTIVE:
            row = out[first_row + slot * row_size :]
            observe_sheet(fight, beast, row)
            observe_situation(fight, mover, beast, row)
            hostile = beast.side != mover.side
            here = General.ZONES + beast.zone * PER_ZONE + FEATURES + 1 + hostile
            out[here] = min(out[here] + 0.25, 1.25)
    return True


@implements(versions.observe_spaced, FIGHT)
def observe_spaced(fight: Fight, out: Features, first_row: int, row_size: int) -> bool:
    observe_raw(fight, out, first_row, row_size)
    party, foes = average_of(fight, Side.PARTY), average_of(fight, Side.FOES)
    for slot in set_bits(fight.teams[0].active | fight.teams[1].active):
        beast, row = fight.beasts[slot], out[first_row + slot * row_size :]
        ours, theirs = (party, foes) if beast.side == Side.PARTY else (foes, party)
        observe_strength(fight, beast, ours, theirs, row[Row.STRENGTH :])
    if fight.phase <= Phase.ACTION:
        observe_odds(fight, fight.beasts[fight.actor], out[first_row:], row_size)
    return True


@implements(core.observe, FIGHT)
def observe(fight: Fight, out: Features) -> None:
    observe_spaced(fight, out, General.END, Row.END)
