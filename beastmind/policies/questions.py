"""The questions that the archetypes and the other scripts ask a game.

Each has a default answer that needs only the shared combatant record, so a new game starts by
saying what its verbs are for, and replaces other answers as it needs to:

    VERBS = Verbs(attack=bit(Aimed.ATTACK), defend=bit(Plain.DEFEND), flee=bit(Plain.FLEE))

    @implements(questions.verbs, FIGHT)
    def verbs(fight: Fight) -> Verbs:
        return VERBS  # a constant, as compiled code cannot fill in a NamedTuple's defaults

Sets of verbs and of combatants have one bit for each member. An answer that narrows `choices`
must leave at least one.
"""

from typing import NamedTuple

from beastmind.jit.bitsets import bit, has_bit, set_bits
from beastmind.jit.decorators import per_game
from beastmind.policies.narrowing import (
    NO_CHOICE,
    aimed_action,
    first_aimed,
    keep_only,
    narrow,
    targets_of,
)
from beastmind.rules.core import (
    MAX_AIMED_VERBS,
    ActionBitset,
    Behavior,
    Combatant,
    FightCore,
    Status,
    first_choice,
    max_hp,
)
from beastmind.rules.slots import NOBODY, first_of
from beastmind.rules.teams import allies_of, effective_hp, enemies_of, weakest

ROUNDS_BEFORE_GIVING_UP = 15


class Verbs(NamedTuple):
    """What a game's verbs are for. A game with `approach` verbs also needs a `defend` verb."""

    attack: int  # aimed at an enemy
    approach: int = 0  # aimed: move towards the target
    guard: int = 0  # aimed at an ally
    defend: int = 0  # plain: spend the turn where it stands
    flee: int = 0  # plain
    avoid: int = 0  # plain: left to people, as another choice is always better


class Morale(NamedTuple):
    """The house rules on fleeing. The first two are fractions of `out_of`."""

    aggressive_flees_at: int  # of its maximum HP
    skittish_startles: int  # the chance
    out_of: int


DEFAULT_VERBS = Verbs(attack=bit(MAX_AIMED_VERBS) - 1)  # whatever can be aimed at an enemy


# Any archetype.


@per_game
def verbs(fight: FightCore) -> Verbs:
    return DEFAULT_VERBS


@per_game
def is_main_decision(fight: FightCore) -> bool:
    """Whether the actor is choosing an action or a move, rather than, say, a reaction."""
    return True


@per_game
def in_reach(fight: FightCore, actor: Combatant, choices: ActionBitset) -> int:
    """The enemies that the actor can attack now."""
    return targets_of(choices, verbs(fight).attack) & enemies_of(fight, actor)


@per_game
def seek_the_enemy(fight: FightCore, actor: Combatant, choices: ActionBitset) -> None:
    """Remove the choices that would let the actor stall for ever, if the game has any."""


@per_game
def duty(fight: FightCore, actor: Combatant, choices: ActionBitset) -> int:
    """A choice that outranks the archetype's limits, or NO_CHOICE. Only fleeing comes before it.

    It is for what the archetypes say nothing of, such as reaching an objective or healing an ally.
    `choices` holds every legal choice, and must not be changed.
    """
    return NO_CHOICE


# Fleeing.


@per_game
def morale(fight: FightCore, actor: Combatant) -> Morale:
    return Morale(aggressive_flees_at=20, skittish_startles=50, out_of=100)


@per_game
def has_cause_to_startle(fight: FightCore, actor: Combatant) -> bool:
    """Whether something may startle a Skittish actor. By default, an ally has fallen."""
    for slot in range(fight.count):
        other = fight.combatants[slot]
        if other.side == actor.side and other.status == Status.OUT:
            return True
    return False


@per_game
def is_isolated(fight: FightCore, actor: Combatant, packmates: int) -> bool:
    """Whether a Pack actor is cut off from its packmates. By default, all of them are gone."""
    return not packmates & allies_of(fight, actor)


@per_game
def flee(fight: FightCore, actor: Combatant, choices: ActionBitset) -> bool:
    """Narrow the choices to fleeing, or to waiting until it can. False if it must fight on."""
    ways_out = choices.plain & verbs(fight).flee
    if not ways_out and verbs(fight).flee:
        ways_out = choices.plain & verbs(fight).defend
    if ways_out:
        keep_only(choices, ways_out, 0)
    return ways_out != 0


@per_game
def may_give_up(fight: FightCore) -> bool:
    """Whether an agent with no behaviour may flee. By default, once the fight has dragged on."""
    return fight.round_number > ROUNDS_BEFORE_GIVING_UP


# Aggressive.


@per_game
def threat_rank(fight: FightCore, actor: Combatant, enemy: Combatant) -> int:
    """Among enemies who have dealt the actor equal damage, a higher rank is a bigger threat."""
    return max_hp(fight, enemy)


@per_game
def always_attack(fight: FightCore, choices: ActionBitset, reach: int) -> int:
    """Remove every choice but the attacks. Returns the enemies that are still in reach."""
    choices.plain = 0
    narrow(choices, (bit(choices.aimed_verbs) - 1) & ~verbs(fight).attack, 0)
    return reach


@per_game
def close_in(fight: FightCore, actor: Combatant, choices: ActionBitset, targets: int) -> None:
    """No enemy is in reach: narrow the choices to approaching these targets."""
    if targets_of(choices, verbs(fight).approach) & targets:
        keep_only(choices, 0, verbs(fight).approach)
        narrow(choices, verbs(fight).approach, targets)


# Defensive.


@per_game
def ward_of(fight: FightCore, actor: Combatant) -> int:
    """The ally that the actor protects, while that ally is in the fight. Otherwise the actor."""
    has_ward = actor.protects != NOBODY and has_bit(allies_of(fight, actor), actor.protects)
    return actor.protects if has_ward else actor.slot


@per_game
def intruders(fight: FightCore, actor: Combatant, choices: ActionBitset) -> int:
    """The enemies that a Defensive actor attacks. By default, any who hurt it or its ward."""
    ward, found = fight.combatants[ward_of(fight, actor)], 0
    for slot in set_bits(in_reach(fight, actor, choices)):
        if actor.damage_from[slot] or ward.damage_from[slot]:
            found |= bit(slot)
    return found


@per_game
def stay_with_ward(fight: FightCore, actor: Combatant, choices: ActionBitset) -> None:
    """Remove the moves that would take the actor away from what it protects."""
    narrow(choices, verbs(fight).approach, bit(ward_of(fight, actor)))


# Tactical.


@per_game
def vulnerable(fight: FightCore, actor: Combatant, among: int) -> int:
    """The enemies that a Tactical actor may attack besides the weakest, as they are exposed."""
    return 0


# Skittish.


@per_game
def keep_safe(fight: FightCore, actor: Combatant, choices: ActionBitset) -> None:
    """Remove risky choices. By default it never guards, and goes no nearer than it must."""
    narrow(choices, verbs(fight).guard, 0)
    if in_reach(fight, actor, choices):
        narrow(choices, verbs(fight).approach, 0)


# Pack.


@per_game
def latest_target(fight: FightCore, side: int) -> int:
    """Whom this side attacked last, or NOBODY if the game does not record it."""
    return NOBODY


@per_game
def focus_of(fight: FightCore, actor: Combatant, among: int) -> int:
    """The side's latest target if it is among these enemies, or else the weakest of them."""
    latest = latest_target(fight, actor.side)
    return latest if latest != NOBODY and has_bit(among, latest) else weakest(fight, among)


@per_game
def prey(fight: FightCore, actor: Combatant, choices: ActionBitset, whole_side: bool) -> int:
    """The enemies that a Pack actor may attack. By default, only the side's focus."""
    return bit(focus_of(fight, actor, in_reach(fight, actor, choices) or enemies_of(fight, actor)))


@per_game
def chase(fight: FightCore, actor: Combatant, choices: ActionBitset, targets: int) -> None:
    """Remove the moves that lead away from the pack's targets."""
    narrow(choices, verbs(fight).approach, targets | ~enemies_of(fight, actor))


# Choosing within an archetype's limits, when no stronger agent does.


@per_game
def minor_choice(
    fight: FightCore, actor: Combatant, behavior: Behavior, fleeing: bool, choices: ActionBitset
) -> int:
    """The choice at a decision that is not a main one."""
    return first_choice(choices)


@per_game
def tactic(fight: FightCore, actor: Combatant, behavior: Behavior, choices: ActionBitset) -> int:
    """An action that comes before attacking, or NO_CHOICE. By default, guarding a hurt ward."""
    ward = fight.combatants[ward_of(fight, actor)]
    if behavior == Behavior.DEFENSIVE and 2 * ward.hp < max_hp(fight, ward):
        return first_aimed(choices, verbs(fight).guard, bit(ward.slot))
    return NO_CHOICE


@per_game
def expected_damage(fight: FightCore, actor: Combatant, verb: int, target: Combatant) -> float:
    """The mean damage of an attack. By default all are alike, so the weakest target is best."""
    return 1.0


@per_game
def best_attack(
    fight: FightCore, actor: Combatant, behavior: Behavior, choices: ActionBitset, targets: int
) -> int:
    """By default, the attack on these targets that takes the largest share of a target's HP."""
    best, most = NO_CHOICE, -1.0
    for verb in set_bits(verbs(fight).attack):
        for slot in set_bits(choices.targets[verb] & targets):
            target = fight.combatants[slot]
            damage = expected_damage(fight, actor, verb, target)
            share = damage / max(1, effective_hp(fight, target))
            if share > most:
                best, most = aimed_action(choices, verb, slot), share
    return best


@per_game
def advance(fight: FightCore, actor: Combatant, behavior: Behavior, choices: ActionBitset) -> int:
    """The choice when no enemy is in reach: go to the enemy, or guard the ward, or defend."""
    if behavior == Behavior.DEFENSIVE:
        ward = bit(ward_of(fight, actor))
        action = first_aimed(choices, verbs(fight).approach | verbs(fight).guard, ward)
    else:
        action = first_aimed(choices, verbs(fight).approach, enemies_of(fight, actor))
    if action != NO_CHOICE:
        return action
    defences = choices.plain & verbs(fight).defend
    return first_of(defences) if defences else first_choice(choices)


@per_game
def attack_or_advance(
    fight: FightCore, actor: Combatant, behavior: Behavior, choices: ActionBitset
) -> int:
    reach = in_reach(fight, actor, choices)
    if reach:
        return best_attack(fight, actor, behavior, choices, reach)
    return advance(fight, actor, behavior, choices)


# `greedy`, `turtle` and search.


@per_game
def greedy_action(fight: FightCore, choices: ActionBitset) -> int:
    """The game's best script. By default it makes the best attack, and never flees."""
    choices.plain &= ~(verbs(fight).flee | verbs(fight).avoid)
    return attack_or_advance(fight, fight.combatants[fight.actor], Behavior.NONE, choices)


@per_game
def hold_position(fight: FightCore, actor: Combatant, choices: ActionBitset) -> None:
    """Narrow the choices to those of `turtle`, which waits for the enemy to come to it."""
    narrow(choices, verbs(fight).approach, 0)


@per_game
def strength(fight: FightCore, side: int) -> float:
    """A positive measure of a side's fighting power. By default, its numbers times its HP."""
    members = total_hp = 0
    for slot in set_bits(fight.teams[side].active):
        members += 1
        total_hp += effective_hp(fight, fight.combatants[slot])
    return 1.0 + members * total_hp
