"""The records and enums that all games share, and the compiled stubs that a game supplies.

A game must supply `generate`, `legal`, `step` and `observe`. The other stubs have defaults.
"""

from collections.abc import Sequence
from enum import IntEnum
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from beastmind.jit.bitsets import has_bit, set_bits
from beastmind.jit.decorators import compiled, disjoint_arguments, inlined, per_game
from beastmind.jit.records import Int8, Int16, Int32, Int64, Record, SetOf, StoredAs, copy_in_part
from beastmind.rules.dice import OVER, Tray, between, draw, emit
from beastmind.rules.slots import Slots

MAX_COMBATANTS = 24
MAX_PLAIN_VERBS = 63
MAX_AIMED_VERBS = 28
MAX_ENCOUNTER_EVENTS = 16
MAX_EVENT_EFFECTS = 32
POLICY_SEED_LIMIT = 1 << 30
FEATURE_LIMIT = 4.0
START = -1  # the pseudo-action that begins a fight which has been set up
SETTLE = -2  # the pseudo-action after a GM's ruling: check for the end, find the next decision

Features = NDArray[np.float32]
Mask = NDArray[np.int8]
Numbers = NDArray[np.int64]


class Side(IntEnum):
    PARTY = 0
    FOES = 1


class Winner(IntEnum):
    NONE = 0
    PARTY = 1
    FOES = 2
    STANDOFF = 3


class Status(IntEnum):
    WAITING = 0  # yet to join the fight
    ACTIVE = 1
    OUT = 2
    FLED = 3


class Behavior(IntEnum):
    NONE = 0
    AGGRESSIVE = 1
    DEFENSIVE = 2
    TACTICAL = 3
    SKITTISH = 4
    PACK = 5


class Combatant(Record):
    """The fields that shared code may read from any game's combatant.

    A game extends it. It may declare a field again with another width or in another place, or
    under its rulebook's name with `SharedAs`.
    """

    slot: Int8  # its index in `fight.combatants`
    side: Side
    status: Status
    behavior: Behavior
    leader: bool
    guest: bool  # an NPC on the party's side: it is on autopilot, and carries nothing over
    protects: Int8  # the slot of the ally that it protects, or NOBODY
    hp: Int16
    damage_from: Annotated[list[Int16], MAX_COMBATANTS]  # by the attacker's slot


class SimpleCombatant(Combatant):
    """A combatant with one maximum HP, which the default narrator, referee and builder need."""

    max_hp: Int16


class TeamCore(Record):
    """The fields that shared code may read about one side."""

    active: Slots  # its members whose status is ACTIVE


class Goal(IntEnum):
    """How the party can win, apart from leaving no foe in the fight."""

    NONE = 0
    SURVIVE = 1
    HOLD = 2
    DEFEAT = 3
    ESCAPE = 4


class Objective(Record):
    """See `rules.objectives`."""

    goal: Goal
    place: Int8  # to hold or to escape to, in a game whose places are numbered
    rounds: Int16  # the last round, or 0 if there is no limit
    defeat: Slots
    protect: Slots


class When(IntEnum):
    """What sets off an encounter's event."""

    ALWAYS = 0
    ROUND = 1
    BELOW_HALF_HP = 2  # any of its subjects
    OUT = 3  # all of them
    ALLY_DOWN = 4  # any of them
    GM = 5
    OWN = 6  # one of the game's own triggers: see `encounter_events.own_trigger_holds`


class EventTrigger(Record):
    when: When
    own: Int8  # which of the game's own triggers
    prose: bool  # the file describes it in words, so it is the GM's to call
    number: Int16
    subjects: Slots


class EventAction(IntEnum):
    REINFORCE = 0
    BEHAVIOR = 1
    DAMAGE = 2


class EventEffect(Record):
    event: Int8
    action: EventAction
    amount: Int16  # the behaviour, or the damage
    sides: Annotated[Int8, SetOf(Side)]  # all of whose members it is for, beside its subjects
    subjects: Slots


class EncounterEvents(Record):
    """An encounter's `events`. See `rules.encounter_events`."""

    count: Int8
    effect_count: Int8
    pending: Annotated[Int32, SetOf(int)]  # those that have yet to happen
    triggers: Annotated[list[EventTrigger], MAX_ENCOUNTER_EVENTS]
    effects: Annotated[list[EventEffect], MAX_EVENT_EFFECTS]


class FightCore(Record):
    """The fields that shared code may read from any game's fight.

    A game declares `teams` and `combatants` again with its own record types.
    """

    count: Int32  # of combatants, including those yet to join
    actor: Int32  # who must decide now
    side: Side  # the actor's
    winner: Winner
    round_number: Int32
    turns: Int32  # increases by one when a turn starts, and at no other time
    capped: bool  # set in simulations: the game must end a fight that drags on as a stand-off
    decisions: Int32  # how many steps have been taken, counting START but not SETTLE
    policy_seed: Annotated[Int32, StoredAs("whim")]  # for policies; unrelated to the dice
    refereed: bool  # a GM calls the prose triggers, so their `forecast_as` does not apply
    prose_holds: bool  # every prose trigger without `forecast_as` holds: one end of a forecast
    objective: Objective
    events: EncounterEvents
    teams: Annotated[Sequence[TeamCore], len(Side)]
    combatants: Annotated[Sequence[Combatant], MAX_COMBATANTS]


class Suite(IntEnum):
    FIXED = 0  # the encounter as it is
    STANDARD = 1  # for evaluating agents
    VARIED = 2  # for training agents
    TABLE = 3  # as GMs write them: see `policies.table_suite`


SUITES = {"standard": Suite.STANDARD, "table": Suite.TABLE, "varied": Suite.VARIED}


class FightKind(IntEnum):
    """The kinds of fight in the table suite. From SURVIVE on, they are kinds of OBJECTIVE."""

    ANY = 0
    BAND = 1
    BOSS = 2
    SWARM = 3
    FULL_PACKS = 4
    GIANTS = 5
    OBJECTIVE = 6
    SURVIVE = 7
    DEFEAT = 8
    PROTECT = 9
    HOLD = 10
    ESCAPE = 11


class Recipe(Record):
    """The options for a game's `generate`."""

    suite: Suite
    smallest: Int8  # team size; in the table suite, the party's
    largest: Int8
    kind: FightKind


class ActionBitset(Record):
    """A set of actions. An action is a plain verb, or an aimed verb with its target.

    Action numbers list the plain verbs, then every aimed verb for each combatant in turn, so
    that they stay the same however many combatants there are.
    """

    plain_verbs: Int32  # how many the game has
    aimed_verbs: Int32
    plain: Int64  # one bit a verb
    targets: Annotated[list[Slots], MAX_AIMED_VERBS]  # of each aimed verb


@compiled
def clear(choices: ActionBitset) -> None:
    choices.plain = 0
    for verb in range(MAX_AIMED_VERBS):
        choices.targets[verb] = 0


@compiled
def allows(choices: ActionBitset, action: int) -> bool:
    if action < choices.plain_verbs:
        return action >= 0 and has_bit(choices.plain, action)
    target, verb = divmod(action - choices.plain_verbs, choices.aimed_verbs)
    return target < MAX_COMBATANTS and has_bit(choices.targets[verb], target)


@compiled
def first_choice(choices: ActionBitset) -> int:
    action = 0
    while not allows(choices, action):
        action += 1
    return action


@compiled
def clipped(feature: float) -> float:
    return max(-FEATURE_LIMIT, min(feature, FEATURE_LIMIT))


@compiled
def scaled(count: int, usual: int) -> float:
    """A count as a feature: divided by its usual size, and clipped."""
    feature, limit = np.float32(count) * np.float32(1 / usual), np.float32(FEATURE_LIMIT)
    return max(-limit, min(feature, limit))  # type: ignore[return-value]


@inlined
def multi_hot(out: Features, start: int, members: int) -> None:
    """Write a bit set as multi-hot features."""
    for member in set_bits(members):
        out[start + member] = 1


@inlined
def observe_identity(row: Features, combatant: Combatant, actor: Combatant) -> None:
    """Write the three features that every row starts with: ally, enemy and actor."""
    row[0] = combatant.side == actor.side
    row[1] = combatant.side != actor.side
    row[2] = combatant.slot == actor.slot


@compiled
def team_size(recipe: Recipe, tray: Tray) -> int:
    return between(tray, recipe.smallest, recipe.largest)


@compiled
def team_size_near(recipe: Recipe, tray: Tray, size: int) -> int:
    """Up to two more or fewer than `size`, within the recipe's limits."""
    return max(recipe.smallest, min(recipe.largest, size + between(tray, -2, 2)))


@per_game
def declare_winner(fight: Any, tray: Tray, winner: Winner, detail: int = 0) -> None:
    fight.winner = winner
    emit(tray, OVER, 0, winner, detail)


@disjoint_arguments
@per_game
def generate(fight: Any, recipe: Recipe, tray: Tray) -> None:
    """Fill in the game's empty encounter at random."""
    raise NotImplementedError("the game must supply `core.generate`")


@disjoint_arguments
@per_game
def legal(fight: Any, choices: ActionBitset) -> None:
    """Set `choices` to every action that the rules allow."""
    raise NotImplementedError("the game must supply `core.legal`")


@per_game
def restrict(fight: Any, choices: ActionBitset) -> None:
    """Remove the choices that only a person may make, if the game has any."""


@disjoint_arguments
@per_game
def step(fight: Any, action: int, tray: Tray) -> None:
    """Take a legal action, START or SETTLE, and play on until there is more than one choice."""
    raise NotImplementedError("the game must supply `core.step`")


@disjoint_arguments
@per_game
def observe(fight: Any, out: Features) -> None:
    """Write the actor's observation, as the game's `Layout` describes. `out` starts as zeros."""
    raise NotImplementedError("the game must supply `core.observe`")


@per_game
def max_hp(fight: Any, combatant: Any) -> int:
    return combatant.max_hp  # type: ignore[no-any-return]


@per_game
def harm_cost(fight: Any, side: int) -> float:
    """What a finished fight has cost this side, in a game where winning is not everything."""
    return 0.0


@per_game
def stamina_cost(fight: Any, side: int) -> float:
    """The resources that this side has spent so far and will not get back after the fight."""
    return 0.0


@per_game
def recover(fight: Any, tray: Tray) -> None:
    """Apply the game's rules for after a fight, such as healing."""


@per_game
def set_up(fight: Any, encounter: Any, recipe: Recipe, tray: Tray) -> None:
    """`fight` is blank, or an earlier fight. Either way, its slots past `count` are blank."""
    copy_in_part(fight, encounter, encounter.combatants, max(fight.count, encounter.count))
    if recipe.suite != Suite.FIXED:
        generate(fight, recipe, tray)
    fight.policy_seed = draw(tray, POLICY_SEED_LIMIT)
