"""The inputs of the levels' network, beyond those that every game has."""

from enum import IntEnum
from typing import Annotated

from beastmind.jit.records import Float32, Record
from beastmind.policies import inputs
from beastmind.policies.inputs import MAX_CANDIDATES
from beastmind.rules.core import MAX_COMBATANTS


class Kind(IntEnum):
    """The network shares its weights among the choices of one kind."""

    PASS = 0
    STEP_BACK = 1
    RUN_BACK = 2
    FLEE = 3
    RUN_TO_PLACE = 4
    STEP_TO_PLACE = 5
    STRIKE = 6
    SHOOT = 7
    TEND = 8
    RUN_TO = 9
    STEP_TO = 10
    STALK = 11
    TO_AN_ALLY = 12
    TO_A_PATIENT = 13


class General(inputs.General):
    has_moved: Float32
    our_quiet_rounds: Float32
    their_quiet_rounds: Float32
    our_rescues: Float32  # the share of a side's damage that Medicine may bring back
    their_rescues: Float32
    round_left: Float32  # the share of this round
    near_the_limit: Float32  # the rounds that the fight needs, against those until a stand-off
    in_time: Float32  # how far the side in a hurry is from its goal, against the time left
    approach: Float32  # the blows that the side gains on the way in, by shooting or by speed


class Ground(Record):
    """What it means for a fighter to stand on a spot. Enemies count by their share of damage."""

    struck: Float32  # by those who could step in and strike
    struck_first: Float32  # before its next turn
    run_down: Float32  # by those who could run and then strike before then
    shot_at: Float32
    pins: Float32  # the archers whom it keeps from shooting
    engaged: Float32
    margin: Float32  # outside the nearest strike
    nearest: Float32  # in its own runs
    could_strike: Float32
    could_shoot: Float32
    strikes_first: Float32  # it could strike someone who cannot strike it before then
    backed: Float32  # by allies who could strike whoever strikes it
    to_ally: Float32
    to_edge: Float32
    to_place: Float32


class Row(inputs.Row):
    down: Float32
    steady: Float32
    medicine: Float32
    can_be_woken: Float32
    dodge: Float32
    missile_lead: Float32  # of its power at range over its power in melee
    missile_reach: Float32
    ammo: Float32
    pace: Float32  # its turns in a round
    speed: Float32  # against the mover's
    reach: Float32  # its striking distance, likewise
    distance: Float32  # from the mover
    turns_first: Float32  # before the mover's next
    held: Float32
    afflicted: Float32
    has_effects: Float32
    ground: Ground


class Merits(inputs.Merits):
    hit: Float32
    knockout: Float32
    knock_down: Float32
    damage: Float32  # a share of what fells the target
    blow: Float32  # that, times the target's worth
    gain: Float32  # these three are the parts of `greedy`'s score
    danger: Float32
    opportunity: Float32
    length: Float32  # a share of Range
    keeps_action: Float32
    ground: Ground  # where it ends


class Candidate(inputs.Candidate):
    merits: Merits


class Inputs(inputs.Inputs):
    general: General
    candidates: Annotated[list[Candidate], MAX_CANDIDATES]
    rows: Annotated[list[Row], MAX_COMBATANTS]
