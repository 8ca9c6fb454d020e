"""What an objective or a countdown asks of the archetypes. `greedy` weighs these for itself."""

from beastmind.jit.bitsets import bit, set_bits
from beastmind.jit.decorators import compiled, implements
from beastmind.policies import questions
from beastmind.policies.narrowing import NO_CHOICE, keep_only
from beastmind.policies.objectives import key_members
from beastmind.rules.core import ActionBitset, Side
from ..combat.beats import awaits_turn
from ..combat.cast import creatures, wanderers
from ..combat.harm import clean_hit
from ..combat.legal import is_ward
from ..combat.night_roll import outnumbered
from ..state import AIMED_VERBS, FIGHT, PLAIN_VERBS, Character, Fight, Phase
from .greedy import TUNED, greedy_choice
from .objectives import must_outlast, race_targets
from .pressing import greedy_press, incoming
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
def press_duty(fight: Fight, choices: ActionBitset) -> int:
    """`greedy`'s press, if it fells, goes for a ward, or helps to outnumber one who races."""
    action = greedy_press(fight, choices, TUNED[0])
    prey, targets = fight.cast[(action - PLAIN_VERBS) // AIMED_VERBS], race_targets(fight)
    if must_outlast(fight) or is_ward(fight, prey):
        return action
    is_open = targets != 0 and awaits_turn(fight, prey) and not outnumbered(prey)
    return action if is_open else NO_CHOICE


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
