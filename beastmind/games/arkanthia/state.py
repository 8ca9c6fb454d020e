"""An Arkanthia fight as one record. Every quantity is a whole number of a small unit."""

from enum import IntEnum
from typing import Annotated

from beastmind.jit.records import Int8, Int16, Int32, Int64, Record, SetOf, SharedAs, dtype_of
from beastmind.rules.core import MAX_COMBATANTS, FightCore, SimpleCombatant, TeamCore
from beastmind.rules.slots import Slots
from .actions import AIMED_VERBS, MAX_WEAPONS

METRE = 100  # lengths are in centimetres
COUNT = 100  # the count is in hundredths, so that 3 x 2.2 ties with 6.6
POINT = 4  # HP are in quarters
WHOLE = 25_200  # the denominator of shares: any percent, a third and a seventh are exact

D20 = 20
FACE = 1 / D20
MAX_DAMAGE_DICE = 6
DAMAGE_DICE = (2, 3, 4, 6, 8, 10, 12, 20)
ENDLESS = -1  # the `ammo` of a weapon that never runs out
MAX_CONDITIONS = 15  # of a file's own, in use in one fight

Conditions = Annotated[Int16, SetOf(int)]  # indices into `Fight.conditions`


class Kind(IntEnum):
    FIST = 0
    ONE_HANDED = 1
    TWO_HANDED = 2
    THROWN = 3
    BOW = 4


class Roll(IntEnum):
    """The d20 rolls, whose skill a condition can change."""

    STRIKE = 0
    SHOOT = 1
    DODGE = 2
    MEDICINE = 3
    TEST = 4  # any other that the GM calls for


class Fells(IntEnum):
    """What a weapon's `effect` does on any hit, however light."""

    NO = 0
    DOWN = 1
    UNCONSCIOUS = 2


class Condition(Record):
    """One of a file's own `conditions`."""

    damage: Int8  # in whole HP
    heal: Int8
    skill: Annotated[list[Int8], len(Roll)]
    damage_dice: Int8
    no_move: bool
    no_action: bool
    turns: Int8
    once: bool
    helps: bool


class Weapon(Record):
    kind: Kind
    fells: Fells
    has_prose: bool  # an effect that is the GM's to apply
    extra_dice: Int8  # from its wielder's conditions
    skill: Int32
    dice: Int32
    sides: Int32
    bonus: Int32
    reach: Int32
    ammo: Int32
    extra_skill: Int16  # likewise
    inflicts: Conditions
    power: float  # mean damage of an attack on someone who cannot Dodge


class Fighter(SimpleCombatant):
    down: bool  # knocked down: its next turn is suspended
    steady: bool  # its last turn was suspended, so it cannot be knocked down
    woken: bool  # by Medicine, in this fight
    on_cue: bool  # it has no turns until an event or a GM brings it in
    no_move: bool  # these two, and `extra_skill`, follow from its conditions
    no_action: bool
    conditions: Conditions
    granted: Int32  # the GM's bonus to the skill of its next roll
    tie_roll: Int32  # a player's is 0 until it first shares a count with another
    level: Int32
    dodge: Int32
    medicine: Int32
    range: Int32
    step: Int32  # how far it can move and still act
    striking_distance: Int32  # its step plus its longest melee reach
    melee_power: float
    weapon_count: Int32
    hp: Int64
    max_hp: Int64
    initiative: Int64
    joins_at: Int64
    next_turn: Int64  # the count on which it falls
    x: Int64
    y: Int64
    only_moved: bool  # on its latest turn, from this spot. The levels do not go straight back
    last_x: Int32
    last_y: Int32
    extra_skill: Annotated[list[Int16], len(Roll)]
    weapons: Annotated[list[Weapon], MAX_WEAPONS]
    has_had: Conditions
    fresh: Conditions  # gained in this turn, which does not count towards them
    turns_left: Annotated[list[Int8], MAX_CONDITIONS]
    damage_from: Annotated[list[Int16], MAX_COMBATANTS]  # last, as it is seldom read


class Team(TeamCore):
    target: Int8  # of its latest attack
    attacked_in: Int32  # the round of that attack


class Battlefield(Record):
    west: Int64
    east: Int64
    south: Int64
    north: Int64


class Place(Record):
    """The circle to hold or to escape to. Without one, the radius is 0."""

    x: Int64
    y: Int64
    radius: Int64


class HouseRules(Record):
    hp_bonus: Int64
    initiative_base: Int64
    step: Int64  # the share of Range that a fighter can move and still act
    melee_reach: Int64
    critical: Int32  # the highest face that doubles the damage dice
    fumble: Int32  # the lowest face that always misses
    knock_down: Int64
    knockout_blow: Int64
    unconscious_below: Int64
    wakes_with: Int64
    fist_skill: Int32
    boost: Int32
    margin: Int64
    round_limit: Int32
    aggressive_flees_at: Int64
    skittish_startles: Int64
    pack_distance: Int64
    weapons: Annotated[list[Weapon], len(Kind)]


class Fight(FightCore):
    clock: Int64  # the rulebook's count
    round_ends: Int64  # the count of the slowest combatant's next turn
    in_turn: bool
    has_moved: bool  # this turn
    must_tick: bool  # the actor's conditions have yet to count this turn
    has_effects: bool  # a weapon has an `effect`, or a GM has given a file's own condition
    moved: Int64
    targets: Annotated[list[Slots], AIMED_VERBS]  # the actor's legal targets, by verb
    best_for: Annotated[list[Slots], MAX_WEAPONS]  # by weapon: the targets that it is best for
    teams: Annotated[list[Team], 2]
    field: Battlefield
    place: Place
    house: HouseRules
    fighters: Annotated[list[Fighter], MAX_COMBATANTS, SharedAs("combatants")]
    conditions: Annotated[list[Condition], MAX_CONDITIONS]


FIGHT = dtype_of(Fight)
