"""A scene of Blood Aria, as one record. Wanderers are the party, and creatures the foes."""

from enum import IntEnum
from typing import Annotated

from beastmind.jit.records import Int8, Int16, Record, SetOf, SharedAs, StoredAs, dtype_of
from beastmind.rules.core import (
    MAX_COMBATANTS,
    MAX_ENCOUNTER_EVENTS,
    FightCore,
    SimpleCombatant,
    TeamCore,
)
from beastmind.rules.slots import Slots

MAX_WOUNDS = 20
MAX_INTENSITY = 6
MAX_STARS = 5
MAX_CONDITIONS = 15  # of a file's own, in one scene
MAX_EVENT_CONDITIONS = 16

ConditionSet = Annotated[Int16, SetOf(int)]  # indices into `Fight.conditions`


class Stat(IntEnum):
    STRENGTH = 0
    DEXTERITY = 1
    CONSTITUTION = 2
    INTELLIGENCE = 3
    WISDOM = 4
    CHARISMA = 5


class Rung(IntEnum):
    """The threshold ladder."""

    EASY = 0
    FAIR = 1
    HARD = 2
    BRUTAL = 3


class Role(IntEnum):
    MINION = 0
    ELITE = 1
    BOSS = 2


class Style(IntEnum):
    NONE = 0
    CASTER = 1
    BRUTE = 2


class Result(IntEnum):
    """What a margin means, from worst to best."""

    CLEAN_HIT = 0  # it goes wrong: a wanderer takes a clean hit, and a lunge misses
    COSTLY = 1  # it works, but a wanderer takes half a hit
    SUCCESS = 2
    DECISIVE = 3


class Aimed(IntEnum):
    """The verbs with a target. STRIKE to GUARD are rolled, and STRIKE to PARLEY make progress."""

    STRIKE = 0
    INVOKE = 1
    PARLEY = 2
    MANEUVER = 3
    READ = 4
    GUARD = 5
    AID = 6
    PRESS = 7


class Plain(IntEnum):
    SKIP = 0  # let the roll stand, or go down
    REROLL = 1
    FIGHT_ON = 2
    IGNORE_WOUND = 3
    WITHDRAW = 4
    YIELD = 5
    DECLINE = 6
    FLEE = 7


class Phase(IntEnum):
    """What the actor is deciding."""

    PRESS = 0
    INTENT = 1
    REROLL = 2
    FIGHT_ON = 3


class BloodSource(IntEnum):
    """Where more blood comes from."""

    FEEDING = 0
    OATH = 1
    CUTTING = 2


class Roll(IntEnum):
    """The kinds of roll that a condition can bear on. An intent has its number in `Aimed`."""

    STRIKE = 0
    INVOKE = 1
    PARLEY = 2
    MANEUVER = 3
    READ = 4
    GUARD = 5
    LUNGE = 6
    DODGE = 7  # no one rolls it: it bears on each Strike, Invoke or lunge at the bearer
    TEST = 8  # a Night Roll that the GM calls for


class SceneTrigger(IntEnum):
    """The triggers of an event that only this game has."""

    NO_BLOOD = 0
    FIRST_WOUND = 1
    LAST_BEAT = 2


class Switch(IntEnum):
    AS_IT_IS = 0
    OFF = 1
    ON = 2


STATS = len(Stat)
ROLLED_INTENTS = int(Aimed.GUARD) + 1
PLAIN_VERBS = len(Plain)
AIMED_VERBS = len(Aimed)


class Character(SimpleCombatant):
    """A wanderer or a creature."""

    scores: Annotated[list[Int8], STATS]
    # A creature's composure is the progress that is still needed against it.
    composure: Annotated[Int16, SharedAs("hp")]
    max_composure: Annotated[Int16, SharedAs("max_hp")]
    place: Int8  # in the order of choosing
    last_beat: Int16  # the latest beat in which it has had its turn
    granted_edge: Int8  # by the GM, for its next roll
    ruled_threshold: Int8  # the GM's threshold for its next roll, or 0

    # A wanderer.
    level: Int8
    modifiers: Annotated[list[Int8], ROLLED_INTENTS]
    edges: Annotated[list[Int8], ROLLED_INTENTS]  # by intent: how many of its edges apply
    gifted: bool
    aided: bool
    guardian: Int8
    braced: bool  # the guardian's roll succeeded
    pressed_by: Slots
    wound_count: Int8
    wounds: Annotated[list[Int16], MAX_WOUNDS]  # indices into the names' `wounds`
    ignores_wounds: bool
    reeling: bool  # wounded at no composure: each beat costs blood
    paid_beat: Int16
    debts: Int16
    reputation: Int16

    # A creature.
    role: Role
    style: Style
    stars: Int8
    intensity: Int8
    feared: bool
    armor_class: Int8  # this and `hit_points` are 0 if the sheet has none
    hit_points: Int16
    has_initiative: bool
    initiative: Int8
    has_grudge: bool
    rung: Int8  # the threshold of rolls against it, as a `Rung`
    strike_rung: Int8
    is_read: bool
    off_balance: bool
    off_balance_next: bool
    engaged: bool  # someone has rolled against it in this beat, or it has made its own roll
    countdown: Int16  # a boss's, in beats, or 0
    deadline: Int16  # the beat with which its countdown runs out, or 0
    has_sequel: bool  # a boss whose fall brings on other creatures, and so wins nothing

    # The file's own conditions.
    conditions: ConditionSet
    new_conditions: ConditionSet  # gained after its turn in this beat
    past_conditions: ConditionSet  # all that it has had in this scene
    turns_left: Annotated[list[Int8], MAX_CONDITIONS]  # how many more beats must end
    # By `Roll`: the edges that its conditions give and take.
    boosts: Annotated[list[Int8], len(Roll)]
    setbacks: Annotated[list[Int8], len(Roll)]
    inflicts: Annotated[list[ConditionSet], Roll.LUNGE + 1]  # by the roll that lands them
    has_prose: Annotated[Int8, SetOf(Roll)]  # the rolls with an effect that is only read out

    # Read by the archetypes.
    target: Int8  # whom it presses, or last rolled against
    met: Slots  # who has rolled against it
    harm_from: Annotated[list[Int8], MAX_COMBATANTS, SharedAs("damage_from")]


class Team(TeamCore):
    active: Annotated[Slots, StoredAs("")]  # saves have `active.0`, not `teams.0.active`


class HeldIntent(Record):
    """The actor's intent and its roll, while a reroll is decided."""

    intent: Aimed
    target: Int8
    margin: Int16


class HouseRules(Record):
    decisive_margin: Int8
    clean_hit_margin: Int8
    decisive_progress: Int8
    threshold_by_intensity: Annotated[list[Int8], MAX_INTENSITY]
    armor_class_steps: Annotated[list[Int8], 3]  # the least that is Fair, Hard and Brutal
    hit_by_intensity: Annotated[list[Int8], MAX_INTENSITY]
    creature_threshold: Int8
    extraordinary_edge: Int8
    minion_progress: Int8
    hit_points_per_progress: Int8
    elite_least: Int8
    elite_most: Int8
    elite_base: Int8
    boss_base: Int8
    most_blood: Int8
    cutting_cost: Int8
    beat_limit: Int16
    wound_toll: Int8  # the reward lost for each, in hundredths of a win
    debt_toll: Int8
    reputation_toll: Int8
    blood_toll: Int8
    aggressive_flees_at: Int8  # percent of composure
    skittish_startles: Int8  # percent chance


class SceneCosts(Record):
    """What this scene has cost the party."""

    wounds: Int16
    debts: Int16
    reputation: Int16
    blood: Int16


class Condition(Record):
    """One of a file's own. Its other parts are sets in `Fight`."""

    damage: Int8
    heal: Int8
    turns: Int8
    edge: Annotated[list[Int8], len(Roll)]


class SceneChange(Record):
    """What one of the encounter's events does to the scene as a whole."""

    blood: Int8
    cornered: Switch
    extraordinary: Switch


class EventConditions(Record):
    event: Int8
    conditions: ConditionSet
    subjects: Slots


class Fight(FightCore):
    phase: Phase
    held: HeldIntent
    teams: Annotated[list[Team], 2, StoredAs("active")]
    party_frames: bool  # in beat 1 the wanderers choose before the creatures
    joined: bool  # someone has held an intent, so it is too late to decline
    called_off: bool  # it was declined, or ran out of beats
    cornered: bool
    extraordinary: bool
    blood: Int8
    sources_used: Annotated[Int8, SetOf(BloodSource)]
    wound_names: Int8  # a new wound takes one of the first so many wound names
    # A plain scene tests only these two. `beats.take_stock` sets them.
    has_an_aim: bool  # the encounter has an `objective`, or a boss has a countdown
    has_extras: bool  # that, or events to come, or conditions
    deadline: Int16  # the last beat, if an objective or a countdown sets it. Otherwise 0
    closed_beat: Int16  # the latest whose lunges are done. A plain scene leaves it at 0
    condition_count: Int8
    no_action: ConditionSet  # the conditions that have each of these parts
    no_move: ConditionSet
    once: ConditionSet
    helpful: ConditionSet
    costs: SceneCosts
    house: HouseRules
    cast: Annotated[list[Character], MAX_COMBATANTS, SharedAs("combatants")]
    conditions: Annotated[list[Condition], MAX_CONDITIONS]
    scene_changes: Annotated[list[SceneChange], MAX_ENCOUNTER_EVENTS]  # by event
    event_conditions: Annotated[list[EventConditions], MAX_EVENT_CONDITIONS]


FIGHT = dtype_of(Fight)
