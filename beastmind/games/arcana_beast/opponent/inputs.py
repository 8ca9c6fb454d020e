"""The inputs of the levels' network, beyond those that every game has."""

from enum import IntEnum
from typing import Annotated

from beastmind.jit.records import Float32
from beastmind.policies import inputs
from beastmind.policies.inputs import MAX_CANDIDATES
from beastmind.rules.core import MAX_COMBATANTS


class Kind(IntEnum):
    """The network shares its weights among the choices of one kind."""

    SKIP = 0
    DIRECT = 1
    ENCOURAGE = 2
    STRATEGIZE = 3
    BOND_SURGE = 4
    HEAL = 5
    CURE = 6
    SMOKE = 7
    REFRESH = 8
    REMOVE_CONDITION = 9
    HOME_MADE_ITEM = 10
    STEP_AWAY = 11
    FLY = 12
    REPOSITION = 13
    HIGH_GROUND = 14
    COVER = 15
    DEFEND = 16
    ATTACK = 17
    SPECIAL = 18
    ATTACK_BINDER = 19
    SUPPORT = 20
    JOIN = 21
    CHARGE = 22
    FLANK = 23
    ASSIST = 24
    GUARD = 25
    JOIN_ALLY = 26
    OTHER = 27


class General(inputs.General):
    commands: Float32
    acts: Float32
    moves: Float32
    directed: Float32
    has_free_move: Float32
    has_action: Float32
    joined_an_ally: Float32
    no_attacks_yet: Float32
    waited: Float32  # the share of `greedy`'s patience that has gone in that time
    binder_spirit: Float32
    difficult: Float32  # these four are of the mover's zone
    dead_end: Float32
    has_high_ground: Float32
    all_get_there: Float32  # to the objective's place, at their next try
    near_the_limit: Float32  # the rounds that the fight needs, against those until a stand-off


class Row(inputs.Row):
    close: Float32
    same_zone: Float32
    engaged: Float32  # an enemy is Close
    has_near_enemy: Float32
    yet_to_act: Float32
    high_ground: Float32
    cover: Float32
    hindered: Float32  # by difficult ground
    cornered: Float32
    flanked: Float32
    left_an_enemy: Float32
    defending: Float32
    boosted: Float32
    guarded: Float32
    guarding: Float32
    loses_action: Float32
    poison: Float32  # a share of its HP
    hampered: Float32  # by any other harmful condition
    combo: Float32
    melee_lead: Float32  # of its melee dice over its ranged
    one_die: Float32  # as a share of its pool
    one_boost: Float32  # likewise
    dodge: Float32
    long_range: Float32
    mobile: Float32
    has_binder: Float32
    stamina: Float32
    healing: Float32  # in its pack, as a share of its HP
    uses: Float32
    special_lead: Float32
    can_stun: Float32
    can_poison: Float32
    can_sap: Float32
    zero_power: Float32  # it is not spent
    zero_power_ready: Float32
    will_evolve: Float32
    resists_stun: Float32
    resists_poison: Float32
    can_support: Float32
    hits_an_area: Float32
    extra_actions: Float32
    gets_there: Float32


class Merits(inputs.Merits):
    hit: Float32
    knockout: Float32
    damage: Float32  # a share of the target's HP; or the share that is healed
    blow: Float32  # that, times the target's worth
    best_on_target: Float32  # its value, against the best on the same target
    spends: Float32  # the share that it takes of the Uses, items or Stamina left
    zero_power: Float32
    closes: Float32
    overcharges: Float32
    stuns: Float32  # these four are chances
    poisons: Float32
    saps: Float32
    hampers: Float32
    extras: Float32  # the value of its home-made parts
    enemies_there: Float32  # these four are of the zone that it ends in
    allies_there: Float32
    difficult_there: Float32
    is_the_place: Float32


class Candidate(inputs.Candidate):
    merits: Merits


class Inputs(inputs.Inputs):
    general: General
    candidates: Annotated[list[Candidate], MAX_CANDIDATES]
    rows: Annotated[list[Row], MAX_COMBATANTS]
