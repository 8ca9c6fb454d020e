"""The inputs of the levels' network, beyond those that every game has."""

from typing import Annotated

from beastmind.jit.records import Float32
from beastmind.policies import inputs
from beastmind.policies.inputs import MAX_CANDIDATES
from beastmind.rules.core import MAX_COMBATANTS


class General(inputs.General):
    presses: Float32
    rerolls: Float32
    beats_left: Float32
    last_beat: Float32
    blood: Float32
    no_blood: Float32
    cornered: Float32
    guess: Float32  # the heuristic value
    slack: Float32  # the log of the progress that the party can expect, over what it needs
    sure_slack: Float32
    needed: Float32
    turns_left: Float32
    yet_to_press: Float32
    yet_to_roll: Float32
    odd_creatures: Float32


class Row(inputs.Row):
    is_wanderer: Float32
    to_move: Float32
    composure: Float32  # or the progress that is needed against it
    at_the_brink: Float32  # no composure, or one progress from beaten
    two_from_it: Float32
    progress: Float32  # that its Strikes make, or that Strikes make against it
    afflicted: Float32
    cannot_act: Float32
    inflicts: Float32
    # A wanderer.
    feels_wounds: Float32
    reeling: Float32
    gifted: Float32
    aided: Float32
    guarded: Float32
    pressed_once: Float32
    outnumbered: Float32
    incoming: Float32  # the share of its composure that lunges would take
    hindrance: Float32  # the progress that it loses if it is outnumbered
    edge_room: Float32
    # A creature.
    prize: Float32
    hit: Float32
    rung: Float32
    strike_rung: Float32
    is_read: Float32
    grudge: Float32
    off_balance: Float32
    off_balance_next: Float32
    lunges: Float32
    lunge_wounds: Float32
    presses_outnumbered: Float32
    # While a reroll is decided.
    held_progress: Float32
    held_finishes: Float32
    held_hit: Float32


class Merits(inputs.Merits):
    """For a reroll, the first seven are what it gains over the roll that is held."""

    clean_hit: Float32  # these three are chances
    costly: Float32
    succeeds: Float32
    progress: Float32
    finishes: Float32
    harm: Float32  # the share of its composure that it can expect to lose
    wound: Float32  # the chance of one
    effects: Float32  # the worth of the conditions that it gives
    outnumbers: Float32  # a press does
    hinders: Float32  # the progress that this costs the wanderer in this beat
    doomed: Float32  # a press on one who is lost already


class Candidate(inputs.Candidate):
    merits: Merits


class Inputs(inputs.Inputs):
    general: General
    candidates: Annotated[list[Candidate], MAX_CANDIDATES]
    rows: Annotated[list[Row], MAX_COMBATANTS]
