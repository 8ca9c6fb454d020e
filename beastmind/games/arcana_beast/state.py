"""An Arcana Beast fight as one record."""

from enum import IntEnum
from typing import Annotated

import numpy as np

from beastmind.jit.records import Int8, Int16, Int32, OrNumber, Record, SetOf, SharedAs, dtype_of
from beastmind.rules.core import MAX_COMBATANTS, Combatant, FightCore, Status, TeamCore
from beastmind.rules.slots import Slots

STAGES = 5
MAX_ZONES = 6
MAX_SPECIALS = 4
MAX_ELEMENTS = 30
MAX_CRITICAL_EFFECTS = 96
MAX_HOME_MADE_EFFECTS = 48
MAX_ACTIONS = 4
HOME_MADE_ITEMS = 6  # kinds, for one binder
HARMFUL_CONDITIONS, HELPFUL_CONDITIONS = 8, 6  # home-made ones, for one fight
FIRST_EVENT = 16  # a `CriticalEffect` with this `threshold` or more belongs to an event
NO_ELEMENT = 0
BINDER = MAX_COMBATANTS  # a binder's number is their beast's slot plus this


class Condition(IntEnum):
    """The printed conditions. A file's own follow them: the harmful ones, then the helpful."""

    BOOSTED = 0
    VULNERABLE = 1
    DISORIENTED = 2
    STUNNED = 3
    POISONED = 4
    WEAKENED = 5
    INCAPACITATED = 6
    DAZED = 7
    SLOWED = 8
    BLINDED = 9


class Effect(IntEnum):
    """The printed effects. Each has the number of the condition that it gives."""

    POWER_TRANSFER = 0
    BLOCK_BREAK = 1
    MISDIRECT = 2
    STUNNING_STRIKE = 3
    POISON = 4
    SAP = 5
    OVERCHARGE = 6
    DAZE = 7
    SLOW = 8
    BLIND = 9
    NONE = 10


class Targets(IntEnum):
    """Whom an effect is declared on. From ENEMIES_CLOSE on, it also reaches others round them."""

    ENEMY = 0
    ALLY = 1  # the user too
    ANOTHER_BEAST = 2  # an ally, as for Power Transfer
    SELF = 3
    ENEMIES_CLOSE = 4
    ENEMIES_IN_ZONE = 5
    ALLIES_IN_ZONE = 6  # the user too
    ALL_IN_ZONE = 7  # both sides, but not the user


class Range(IntEnum):
    NONE = 0  # no such attack
    MELEE = 1
    RANGED = 2
    LONG = 3


class Trigger(IntEnum):
    ALWAYS = 0
    BELOW_HALF_HP = 1
    ALLY_DOWN = 2
    BINDER_HURT = 3
    GAUGE = 4
    ROUND = 5
    GM = 6


class Feature(IntEnum):
    HIGH_GROUND = 0
    COVER = 1
    OBSCURED = 2
    DIFFICULT = 3
    DEAD_END = 4


class Item(IntEnum):
    HEAL = 0
    CURE = 1
    SMOKE = 2
    REFRESH = 3


class RollKind(IntEnum):
    """What an environmental factor can apply to."""

    MELEE = 0
    RANGED = 1
    DODGE = 2
    INITIATIVE = 3
    TESTS = 4


class Phase(IntEnum):
    BETWEEN_TURNS = 0
    COMMAND = 1
    EVOLVE = 2
    ACTION = 3
    MOVE = 4  # the free move, when it was not taken before the Action
    HEALING_TOUCH = 5  # which of several conditions to remove
    INTERCEPT = 6


class Change(IntEnum):
    """What a Critical Move can do: to the field, or from REINFORCE on, to a beast."""

    OBSCURE = 0
    TERRAIN = 1
    ENVIRONMENT = 2
    REINFORCE = 3
    EVOLVE = 4
    ELEMENT = 5
    BEHAVIOR = 6


CONDITIONS = len(Condition)
HOME_MADE_CONDITIONS = HARMFUL_CONDITIONS + HELPFUL_CONDITIONS
ITEMS = len(Item)
ROLL_KINDS = len(RollKind)
FEATURES = len(Feature)

# A form's attacks: melee, ranged, the Specials, then the Zero Power.
FIRST_SPECIAL = 2
ZERO_POWER = FIRST_SPECIAL + MAX_SPECIALS
ATTACKS = ZERO_POWER + 1

# Effects are numbered: the printed effects, the printed items, and then a fight's own.
FIRST_ITEM_EFFECT = len(Effect)
FIRST_HOME_MADE = FIRST_ITEM_EFFECT + ITEMS
USUAL_AMOUNT = -1  # Spirit + rank, or for an item the house rule `item_healing`

Conditions = Annotated[int, np.int32, SetOf(Condition), OrNumber()]
EffectNumber = Annotated[Effect, np.int8, OrNumber()]
ZoneFeatures = Annotated[int, np.int8, SetOf(Feature)]


class Effects(Record):
    """All that a Special, an item or a Quality does, as parts. See `combat.effects`."""

    conditions: Conditions
    summons: Slots  # those that wait to be summoned
    damage: Int16
    heal: Int16  # these two may be USUAL_AMOUNT
    shield: Int16
    targets: Targets
    hostile: bool  # it is used against its targets, so whatever helps goes to the user
    summon_count: Int8  # at each use
    drain: bool
    cure: bool
    push: bool
    pull: bool
    overcharge: bool
    smoke: bool
    refresh: bool
    prose: bool  # it has words for the GM to rule on
    only_prose: bool


class ConditionRule(Record):
    """A home-made condition. `Fight.no_move` and `no_action` hold its other two parts."""

    damage: Int8
    heal: Int8
    turns: Int8
    once: bool
    boosts: Annotated[list[Int8], ROLL_KINDS]
    dice: Annotated[list[Int8], ROLL_KINDS]


class Attack(Record):
    range: Range
    rank: Int8
    element: Int8
    effect: EffectNumber


class HomeMadeItem(Record):
    count: Int8
    range: Range
    effect: EffectNumber


class TriggerRule(Record):
    trigger: Trigger
    prose: bool  # it is the GM's to call, and `trigger` stands in for it where there is no GM
    number: Int16  # for `gauge N` and `round N`


class Ranks(Record):
    """The dice that Qualities or Talents add to each roll."""

    melee: Int8
    ranged: Int8
    dodge: Int8
    initiative: Int8
    endurance: Int8
    agility: Int8
    spirit: Int8
    technique: Int8


class Arsenal(Record):
    """A summary of a form's attacks, computed when it joins. The first three fields are sets."""

    attacks: Int8
    damaging: Int8
    long_range: Int8
    special_rank: Int8  # the highest rank of any Special
    special_effects: Annotated[Int16, SetOf(Condition)]  # the printed ones
    special_dice: Int16  # the largest pool, counting half of an Overcharge's extra dice
    zero_power_dice: Int16


class Form(Record):
    """A beast at one Stage, or a binder."""

    listed: bool  # on the sheet, so it can be evolved into
    brawn: Int8
    endurance: Int8
    agility: Int8
    spirit: Int8
    technique: Int8
    element: Int8
    max_hp: Int16  # for a binder, maximum Stamina
    special_uses: Int8
    mobile: bool  # Flight, Teleport or Burrowing
    healing_touch: bool
    touch: Int8  # the number of the effects of a Quality that heals or cures, or else 0
    extra_actions: Int8  # a turn
    armor: Int8
    regenerate: Int8
    shield: Int16  # that it starts with
    critical_conditions: Conditions  # that Qualities add to an ordinary attack's critical hit
    critical_in_melee: Conditions  # the same, from Qualities that apply only to melee
    critical_at_range: Conditions
    heals: Int16  # HP regained on evolving into this form, once
    ranks: Ranks
    arsenal: Arsenal
    zero_power: TriggerRule
    attacks: Annotated[list[Attack], ATTACKS]


class Binder(Record):
    status: Status  # WAITING if the beast has no binder
    vessel: bool
    stamina: Int16
    harm: Int8
    huddle: Int32
    guards: Slots
    granted_dice: Int8  # by a GM's ruling, on the binder's next roll
    granted_boosts: Int8
    items: Annotated[list[Int8], ITEMS]
    form: Form
    home_made_items: Annotated[list[HomeMadeItem], HOME_MADE_ITEMS]


class Beast(Combatant):
    """A beast with its binder, or a binder who fights alone."""

    stage: Int8
    lone_binder: bool
    harm: Int8
    shield: Int16
    uses_spent: Int8
    zero_power_spent: bool
    top_stage: Int8
    top_is_evolution: bool
    top_stage_left: bool
    top_trigger: TriggerRule

    initiative: Int32  # successes, then Agility, then the roll-off, as one number
    rolls_with: Int8  # 1 + the slot of a beast whose Initiative it takes, or 0
    place: Int8  # in the turn order
    last_round: Int32  # the latest round in which it has had its turn
    joined_in: Int32  # the round

    zone: Int8
    huddle: Int32  # a group number: combatants that share one are Close
    high_ground: bool
    cover: bool
    obscured: bool  # by a GM's ruling
    flanked_by: Slots
    left_an_enemy: bool  # on its latest turn, it left a zone that held an enemy

    conditions: Conditions
    expiring: Conditions  # at the end of its turn
    immune: Conditions
    immunity_expiring: Conditions
    suffered: Conditions  # at any time in this encounter
    poison: Int8
    poisoned_by: Slots

    # These last until the pair's next turn starts.
    defending: bool
    surging: bool
    encouraged: bool
    in_smoke: bool
    guarding_since: Int32
    guards: Slots  # who is guarding it
    assists: Slots  # who is assisting it
    owes_action: bool

    # Set by a GM's rulings.
    granted_dice: Int8  # on its next roll
    granted_boosts: Int8
    triggered: bool
    cornered: bool  # until it moves

    # Read by the archetypes.
    protects_zone: Int8
    alarmed: bool  # it was surprised or has faced a higher Stage, which may startle the Skittish
    parted_from: Slots  # who shared its zone after its latest turn, but no longer does

    binder: Binder
    forms: Annotated[list[Form], STAGES]
    turns_left: Annotated[list[Int8], HOME_MADE_CONDITIONS]  # of each home-made condition
    damage_from: Annotated[list[Int16], MAX_COMBATANTS]  # last, as it is seldom read


class Turn(Record):
    beast: Int8
    direct: bool
    insight: bool  # Strategize succeeded
    moved: bool
    acted: bool
    extra_actions: Int8  # begun so far
    attacked: bool
    left_an_enemy: bool
    was_cornered: bool  # when it took its free move
    attack: Int8  # the declared attack, while an Intercept is decided
    target: Int8  # of that attack, or of a Healing Touch


class Combo(Record):
    """A side's run of attacks on one target."""

    target: Int8  # kept when the Combo resets, as the side's latest target
    links: Int16  # attacks so far, up to 2; 0 after a reset
    attacker: Int8  # of the latest attack
    hit: bool  # the latest attack hit


class Team(TeamCore):
    knocked_out: Slots
    surprised: bool
    binder_attacks: Int16  # made so far
    environment: Annotated[list[Int8], ROLL_KINDS]  # Boosts less Setbacks
    chain: Combo


class Matchups(Record):
    strong: Slots  # the elements that it is strong against
    weak: Slots


class CriticalEffect(Record):
    threshold: Int8  # or FIRST_EVENT plus the index of its event
    change: Change
    subject: Int8  # a beast, a zone or a side
    value: Int8
    amount: Int8


class HouseRules(Record):
    hp_per_endurance: Annotated[list[Int8], STAGES]
    hp_bonus: Annotated[list[Int8], STAGES]
    overcharge_dice: Int8
    terrain_difficulty: Int8
    item_healing: Int8
    round_limit: Int16
    aggressive_flees_at: Int8  # percent of HP
    skittish_startles: Int8  # percent chance
    surge_ends_with_turn: bool
    critical_moves_together: bool
    may_keep_leaving_zones: bool


class Fight(FightCore):
    phase: Phase
    turn: Turn
    huddles: Int32  # how many group numbers have been given out
    gauge: Int32  # the Critical Gauge
    thresholds_fired: Int8  # how many Critical Moves have been made
    binder_attacks: Int16  # how many an agent may make for each side
    zone_count: Int8
    zones: Annotated[list[ZoneFeatures], MAX_ZONES]
    teams: Annotated[list[Team], 2]
    house: HouseRules
    chart: Annotated[list[Matchups], MAX_ELEMENTS + 1]
    element_count: Int8
    critical_effect_count: Int8
    effect_count: Int8  # of home-made `effects`
    no_move: Conditions  # the home-made conditions that have this part
    no_action: Conditions
    critical_effects: Annotated[list[CriticalEffect], MAX_CRITICAL_EFFECTS]
    conditions: Annotated[list[ConditionRule], HOME_MADE_CONDITIONS]
    effects: Annotated[list[Effects], MAX_HOME_MADE_EFFECTS]
    beasts: Annotated[list[Beast], MAX_COMBATANTS, SharedAs("combatants")]


FIGHT = dtype_of(Fight)
