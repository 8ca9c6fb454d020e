"""What an objective asks of an archetype and of `turtle`. It outranks their limits."""

from beastmind.jit.bitsets import bit, has_bit, set_bits
from beastmind.jit.decorators import compiled, implements
from beastmind.policies import questions
from beastmind.policies.narrowing import NO_CHOICE, narrow
from beastmind.policies.objectives import is_key_member, key_members, key_targets, wins_on_time
from beastmind.rules.core import ActionBitset, Behavior, Goal, Side
from beastmind.rules.objectives import at_place, has_objective, rounds_left
from beastmind.rules.teams import allies_of, enemies_of
from ..actions import AIMED_VERBS, PLAIN_VERBS, Aimed, Plain, aimed
from ..combat.ground import Spot, centre_of, closed_in, has_place, nearest, spot_of, to_place
from ..combat.movement import destination
from ..combat.threats import can_strike, menaces, power_of, speed_of
from ..combat.weapons import NO_WEAPON, best_missile, weapon_for
from ..state import FIGHT, Fight, Fighter
from .heuristic_value import clears_the_way
from .limits import VERBS
from .tactics import best_attack, wants_room

LAST_ROUNDS = 10  # in which the side that wins on time keeps away
LEAD = 1.4  # how much faster a pursuer must be to get its blows in


@compiled
def ends_at(fight: Fight, fighter: Fighter, attack: int) -> Spot:
    slot, verb = divmod(attack - PLAIN_VERBS, AIMED_VERBS)
    reach = fighter.weapons[weapon_for(fight, verb, slot)].reach
    return closed_in(spot_of(fighter), spot_of(fight.fighters[slot]), reach)


@compiled
def attack_on(fight: Fight, fighter: Fighter, choices: ActionBitset, among: int) -> int:
    """The attack on the weakest of these who is in reach, or NO_CHOICE."""
    targets = questions.in_reach(fight, fighter, choices) & among
    return (
        best_attack(fight, fighter, Behavior.TACTICAL, choices, targets) if targets else NO_CHOICE
    )


@compiled
def go_for(fight: Fight, fighter: Fighter, choices: ActionBitset, targets: int) -> int:
    """Attack one of these, or else run at the nearest."""
    attack = attack_on(fight, fighter, choices, targets)
    runs = choices.targets[Aimed.RUN_TO] & targets
    if attack != NO_CHOICE or not runs:
        return attack
    return aimed(Aimed.RUN_TO, nearest(fight, spot_of(fighter), runs))


@compiled
def must_be_at_place(fight: Fight, fighter: Fighter) -> bool:
    """The whole party holds the place or escapes to it. One foe takes it, if it is empty."""
    if fighter.side == Side.PARTY:
        return has_place(fight) and not clears_the_way(fight)
    return fight.objective.goal == Goal.HOLD and not at_place(fight) & ~bit(fighter.slot)


@compiled
def be_at_place(fight: Fight, fighter: Fighter, choices: ActionBitset) -> int:
    """Go there, and then make only the attacks that need no step out of it."""
    gap = to_place(fight, spot_of(fighter))
    if 0 < gap <= fighter.step and has_bit(choices.plain, Plain.STEP_TO_PLACE):
        return Plain.STEP_TO_PLACE.value
    if gap and has_bit(choices.plain, Plain.RUN_TO_PLACE):
        return Plain.RUN_TO_PLACE.value
    near = 0
    for slot in set_bits(questions.in_reach(fight, fighter, choices)):
        attack = attack_on(fight, fighter, choices, bit(slot))
        near |= (to_place(fight, ends_at(fight, fighter, attack)) <= gap) << slot
    wanted = near & key_targets(fight, fighter) or near
    return attack_on(fight, fighter, choices, wanted) if near else Plain.PASS.value


@compiled
def strikers_at(fight: Fight, fighter: Fighter, spot: Spot) -> int:
    found = 0
    for slot in set_bits(enemies_of(fight, fighter)):
        found |= can_strike(fight.fighters[slot], spot) << slot
    return found


@compiled
def should_keep_away(fight: Fight, fighter: Fighter) -> bool:
    """Time is on its side, or it is a ward or target whose allies can do the fighting."""
    stalls = wins_on_time(fight, fighter.side) and rounds_left(fight) <= LAST_ROUNDS
    if not is_key_member(fight, fighter):
        return stalls and fight.objective.goal == Goal.SURVIVE
    if fighter.behavior == Behavior.AGGRESSIVE and fighter.side == Side.FOES:
        return False
    others = 0.0
    for slot in set_bits(allies_of(fight, fighter) & ~key_members(fight, fighter.side)):
        others += power_of(fight.fighters[slot])
    return (stalls and 2 * fighter.hp < fighter.max_hp) or others > power_of(fighter)


@compiled
def keep_away(fight: Fight, fighter: Fighter, choices: ActionBitset) -> int:
    """Back out of the enemy's strikes if it can. Otherwise attack, but never advance."""
    if has_bit(choices.plain, Plain.RUN_BACK) and strikers_at(fight, fighter, spot_of(fighter)):
        for action in (Plain.STEP_BACK.value, Plain.RUN_BACK.value):
            if not strikers_at(fight, fighter, destination(fight, fighter, action)[0]):
                return action
    attack = attack_on(fight, fighter, choices, enemies_of(fight, fighter))
    return Plain.PASS.value if attack == NO_CHOICE else attack


@compiled
def must_hurry(fight: Fight, fighter: Fighter) -> bool:
    """It loses if the rounds run out, or if the party gets away."""
    if fight.objective.goal == Goal.ESCAPE:
        return fighter.side == Side.FOES
    return fight.objective.rounds > 0 and not wins_on_time(fight, fighter.side)


@compiled
def worth_chasing(fight: Fight, fighter: Fighter, keys: int) -> int:
    """Running after one who keeps away gives its allies free blows, unless it can be caught."""
    found = 0
    for slot in set_bits(keys):
        key = fight.fighters[slot]
        can_be_caught = key.down or key.no_move or LEAD * speed_of(key) < speed_of(fighter)
        found |= (can_be_caught or not should_keep_away(fight, key)) << slot
    return found


@compiled
def press_on(fight: Fight, fighter: Fighter, choices: ActionBitset) -> int:
    """Attack, or else close in. Foes who must stop an escape do both at the place first."""
    reach, blocks = (
        questions.in_reach(fight, fighter, choices),
        fight.objective.goal == Goal.ESCAPE and fighter.side == Side.FOES,
    )
    if reach:
        first = nearest(fight, centre_of(fight) if blocks else spot_of(fighter), reach)
        return attack_on(fight, fighter, choices, bit(first))
    if blocks and to_place(fight, spot_of(fighter)) and has_bit(choices.plain, Plain.RUN_TO_PLACE):
        return Plain.RUN_TO_PLACE.value
    return go_for(fight, fighter, choices, enemies_of(fight, fighter))


@compiled
def objective_duty(fight: Fight, fighter: Fighter, choices: ActionBitset) -> int:
    if must_be_at_place(fight, fighter):
        return be_at_place(fight, fighter, choices)
    if should_keep_away(fight, fighter):
        return keep_away(fight, fighter, choices)
    if has_bit(choices.plain, Plain.STEP_BACK) and wants_room(fight, fighter, fighter.behavior):
        return NO_CHOICE  # it steps back first, and chooses whom to shoot after that
    reach, keys = questions.in_reach(fight, fighter, choices), key_targets(fight, fighter)
    if keys & reach:
        return attack_on(fight, fighter, choices, keys)
    # With a deadline, the party has no better way to win than the chase. The foes can still hurt.
    if not must_hurry(fight, fighter) or (reach and fighter.side == Side.FOES):
        keys = worth_chasing(fight, fighter, keys)
    # To reach a ward or a target, one with nothing to shoot runs past whoever else is there.
    runs_past = key_members(fight, 1 - fighter.side) != 0 and best_missile(fighter) == NO_WEAPON
    if keys and (runs_past or not reach):
        return go_for(fight, fighter, choices, keys)
    menacing = 0
    for slot in set_bits(enemies_of(fight, fighter)):
        menacing |= menaces(fight, fight.fighters[slot], key_members(fight, fighter.side)) << slot
    if menacing & reach or (menacing and not reach):
        return go_for(fight, fighter, choices, menacing)
    return press_on(fight, fighter, choices) if must_hurry(fight, fighter) else NO_CHOICE


@implements(questions.duty, FIGHT)
def duty(fight: Fight, fighter: Fighter, choices: ActionBitset) -> int:
    return objective_duty(fight, fighter, choices) if has_objective(fight.objective) else NO_CHOICE


@implements(questions.hold_position, FIGHT)
def hold_position(fight: Fight, fighter: Fighter, choices: ActionBitset) -> None:
    """`turtle` advances only on those whose fall wins, or when waiting loses."""
    targets = 0
    if has_objective(fight.objective):
        hurries = must_hurry(fight, fighter)
        targets = enemies_of(fight, fighter) if hurries else key_targets(fight, fighter)
    narrow(choices, VERBS.approach, targets)
