"""NPC Combat Behavior: the rulebook's five archetypes, for every game.

An archetype is a reason to flee and a set of limits on the choices. The limits bind whoever
chooses, be it the archetype's own script or a network. What differs between games is asked of
`questions`.

With `whole_side`, the archetype is played by the actor's whole side, whatever their sheets say.
"""

from beastmind.jit.bitsets import bit, set_bits
from beastmind.jit.decorators import per_game
from beastmind.policies import questions as game
from beastmind.policies.narrowing import NO_CHOICE, narrow, targets_of
from beastmind.policies.objectives import key_targets
from beastmind.rules.core import ActionBitset, Behavior, Combatant, FightCore, Status, max_hp
from beastmind.rules.dice import pick
from beastmind.rules.slots import NOBODY, first_of
from beastmind.rules.teams import allies_of, enemies_of, leader_of, pack_of, weakest

RANK_LIMIT = 1 << 44  # more than any difference in `threat_rank`


@per_game
def attack_only(fight: FightCore, choices: ActionBitset, targets: int) -> None:
    narrow(choices, game.verbs(fight).attack, targets)


# Aggressive: attacks the nearest or most threatening target relentlessly.


@per_game
def aggressive_flees(fight: FightCore, actor: Combatant) -> bool:
    """Never Retreats unless at very low HP."""
    morale = game.morale(fight, actor)
    return actor.hp * morale.out_of <= max_hp(fight, actor) * morale.aggressive_flees_at


@per_game
def biggest_threats(fight: FightCore, actor: Combatant, among: int) -> int:
    """The enemies who have dealt the actor the most damage, with ties broken by the game."""
    found, highest = 0, -RANK_LIMIT
    for slot in set_bits(among):
        rank = game.threat_rank(fight, actor, fight.combatants[slot])
        threat = actor.damage_from[slot] * RANK_LIMIT + rank
        if threat >= highest:
            found = bit(slot) | (found if threat == highest else 0)
            highest = threat
    return found


@per_game
def limit_aggressive(fight: FightCore, actor: Combatant, choices: ActionBitset) -> None:
    """Always attacks, and ignores weaker targets to focus on the biggest threat."""
    reach = game.in_reach(fight, actor, choices)
    if reach:
        reach = game.always_attack(fight, choices, reach)
        attack_only(fight, choices, biggest_threats(fight, actor, reach))
    else:
        enemies = key_targets(fight, actor) or enemies_of(fight, actor)
        threats = biggest_threats(fight, actor, enemies)
        game.close_in(fight, actor, choices, threats)


# Defensive: focuses on protecting something, its ward.


@per_game
def defensive_flees(fight: FightCore, actor: Combatant) -> bool:
    """Retreats if the thing it protects is safe."""
    return actor.protects != NOBODY and fight.combatants[actor.protects].status == Status.FLED


@per_game
def limit_defensive(fight: FightCore, actor: Combatant, choices: ActionBitset) -> None:
    """Stays near its ward, and attacks only intruders unless it can neither Defend nor Guard."""
    verbs, targets = game.verbs(fight), game.intruders(fight, actor, choices)
    if targets or choices.plain & verbs.defend or targets_of(choices, verbs.guard):
        attack_only(fight, choices, targets | allies_of(fight, actor))
    game.stay_with_ward(fight, actor, choices)


# Tactical: uses positioning, conditions and abilities strategically. It never flees.


@per_game
def limit_tactical(fight: FightCore, actor: Combatant, choices: ActionBitset) -> None:
    """Targets the weakest or most vulnerable enemy."""
    reach = game.in_reach(fight, actor, choices)
    if reach:
        targets = bit(weakest(fight, reach)) | game.vulnerable(fight, actor, reach)
        attack_only(fight, choices, targets | allies_of(fight, actor))


# Skittish: avoids direct confrontation and attacks from safety. Its limits are `keep_safe`.


@per_game
def skittish_flees(fight: FightCore, actor: Combatant) -> bool:
    """Retreats when damaged below half HP. It may also be startled into fleeing."""
    if 2 * actor.hp < max_hp(fight, actor):
        return True
    morale = game.morale(fight, actor)
    # The same number all through a fight, so that each combatant takes this chance only once.
    nerve = pick(fight.policy_seed, -1 - actor.slot, morale.out_of)
    return nerve < morale.skittish_startles and game.has_cause_to_startle(fight, actor)


# Pack: fights as part of a group, using numbers to overwhelm.


@per_game
def pack_flees(fight: FightCore, actor: Combatant, whole_side: bool) -> bool:
    """The pack flees if the leader is defeated, and individuals Retreat when isolated."""
    pack = pack_of(fight, actor, whole_side)
    if fight.combatants[leader_of(fight, pack)].status != Status.ACTIVE:
        return True
    packmates = pack & ~bit(actor.slot)
    return packmates != 0 and game.is_isolated(fight, actor, packmates)


@per_game
def limit_pack(fight: FightCore, actor: Combatant, whole_side: bool, choices: ActionBitset) -> None:
    """Focuses fire on a single target."""
    if enemies_of(fight, actor):
        targets = game.prey(fight, actor, choices, whole_side)
        attack_only(fight, choices, targets)
        game.chase(fight, actor, choices, targets)


# Any of the five.


@per_game
def wants_to_flee(fight: FightCore, actor: Combatant, behavior: Behavior, whole_side: bool) -> bool:
    if behavior == Behavior.AGGRESSIVE:
        return aggressive_flees(fight, actor)
    if behavior == Behavior.DEFENSIVE:
        return defensive_flees(fight, actor)
    if behavior == Behavior.SKITTISH:
        return skittish_flees(fight, actor)
    return behavior == Behavior.PACK and pack_flees(fight, actor, whole_side)


@per_game
def apply_limits(
    fight: FightCore, behavior: Behavior, whole_side: bool, choices: ActionBitset
) -> bool:
    """Narrow the choices to those that the archetype allows. True if the actor is fleeing."""
    actor = fight.combatants[fight.actor]
    if wants_to_flee(fight, actor, behavior, whole_side) and game.flee(fight, actor, choices):
        return True
    choices.plain &= ~(game.verbs(fight).flee | game.verbs(fight).avoid)
    if not game.is_main_decision(fight):
        return False
    if behavior != Behavior.DEFENSIVE:
        game.seek_the_enemy(fight, actor, choices)
    if behavior == Behavior.AGGRESSIVE:
        limit_aggressive(fight, actor, choices)
    elif behavior == Behavior.DEFENSIVE:
        limit_defensive(fight, actor, choices)
    elif behavior == Behavior.TACTICAL:
        limit_tactical(fight, actor, choices)
    elif behavior == Behavior.SKITTISH:
        game.keep_safe(fight, actor, choices)
    else:
        limit_pack(fight, actor, whole_side, choices)
    return False


@per_game
def archetype_action(
    fight: FightCore, behavior: Behavior, whole_side: bool, choices: ActionBitset
) -> int:
    """The choice of the archetype's own script."""
    actor = fight.combatants[fight.actor]
    duty = game.duty(fight, actor, choices)
    fleeing = apply_limits(fight, behavior, whole_side, choices)
    if duty != NO_CHOICE and not fleeing:
        return duty
    if not game.is_main_decision(fight):
        return game.minor_choice(fight, actor, behavior, fleeing, choices)
    if fleeing:
        return first_of(choices.plain)
    action = game.tactic(fight, actor, behavior, choices)
    if action != NO_CHOICE:
        return action
    return game.attack_or_advance(fight, actor, behavior, choices)
