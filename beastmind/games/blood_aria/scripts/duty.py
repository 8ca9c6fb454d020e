"""What an objective or a countdown asks of the archetypes. `greedy` weighs these for itself."""

from beastmind.jit.bitsets import bit, has_bit, set_bits
from beastmind.jit.decorators import compiled, implements
from beastmind.policies import questions
from beastmind.policies.narrowing import NO_CHOICE, keep_only
from beastmind.policies.objectives import key_members
from beastmind.rules.core import ActionBitset, Side
from beastmind.rules.slots import NOBODY
from ..combat.beats import awaits_turn
from ..combat.cast import creatures, wanderers
from ..combat.harm import clean_hit
from ..combat.legal import aimed
from ..combat.night_roll import outnumbered
from ..state import AIMED_VERBS, FIGHT, PLAIN_VERBS, Aimed, Character, Fight, Phase
from .greedy import TUNED, greedy_choice
from .objectives import must_outlast, race_targets
from .pressing import best_progress, greedy_press, incoming
from .tactics import best_attempt


@compiled
def in_danger(fight: Fight, among: int) -> bool:
    """Whether this beat's lunges and one more hit would leave one of them no composure."""
    hardest = 0
    for slot in set_bits(creatures(fight)):
        hardest = max(hardest, clean_hit(fight, fight.cast[slot]))
    for slot in set_bits(among):
        if fight.cast[slot].composure <= incoming(fight, fight.cast[slot]) + hardest:
            return True
    return False


@compiled
def whom_to_outnumber(fight: Fight, targets: int) -> int:
    """The wanderer who would lose most progress against the targets by it, or NOBODY."""
    found, most, to_come = NOBODY, 0.0, -1
    for slot in set_bits(creatures(fight)):
        to_come += awaits_turn(fight, fight.cast[slot])
    for slot in set_bits(wanderers(fight)):
        prey = fight.cast[slot]
        if awaits_turn(fight, prey) and not outnumbered(prey) and (prey.pressed_by or to_come):
            lost = best_progress(fight, prey, targets, False)
            lost -= best_progress(fight, prey, targets, True)
            lost *= 2 if prey.pressed_by else 1
            if lost > most:
                found, most = slot, lost
    return found


@compiled
def press_duty(fight: Fight, choices: ActionBitset) -> int:
    """Leave no one standing, or go for a ward when it pays, or hinder those who race."""
    if must_outlast(fight) or fight.objective.protect:
        action = greedy_press(fight, choices, TUNED[0])
        prey = (action - PLAIN_VERBS) // AIMED_VERBS
        if must_outlast(fight) or has_bit(fight.objective.protect, prey):
            return action
    prey = whom_to_outnumber(fight, race_targets(fight))
    return NO_CHOICE if prey == NOBODY else aimed(Aimed.PRESS, prey)


@compiled
def duty_to_the_aim(fight: Fight, choices: ActionBitset) -> int:
    """While someone who must stay standing is in danger, a wanderer chooses as `greedy` does."""
    if fight.phase == Phase.PRESS:
        return press_duty(fight, choices)
    must_stand = wanderers(fight) if must_outlast(fight) else key_members(fight, Side.PARTY)
    if in_danger(fight, must_stand):
        return greedy_choice(fight, choices, TUNED[0])
    if fight.phase == Phase.INTENT:
        return best_attempt(fight, choices, race_targets(fight), False)
    return NO_CHOICE


@implements(questions.duty, FIGHT)
def duty(fight: Fight, actor: Character, choices: ActionBitset) -> int:
    return duty_to_the_aim(fight, choices) if fight.has_an_aim else NO_CHOICE


@implements(questions.flee, FIGHT)
def flee(fight: Fight, who: Character, choices: ActionBitset) -> bool:
    """The last wanderer stays in a scene that only has to be survived."""
    ways_out = choices.plain & questions.verbs(fight).flee
    if not ways_out or (must_outlast(fight) and wanderers(fight) == bit(who.slot)):
        return False
    keep_only(choices, ways_out, 0)
    return True
