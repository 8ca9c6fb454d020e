"""Each side's strength, from which search guesses who is winning, and scripts whether to fight."""

from beastmind.jit.bitsets import set_bits
from beastmind.jit.decorators import compiled, implements
from beastmind.policies import questions
from beastmind.rules.core import Goal, Side
from beastmind.rules.objectives import rounds_left
from ..combat.count import has_turns, round_length
from ..combat.ground import spot_of, to_place
from ..combat.harm import harm_to_come
from ..combat.threats import CUSHION, power_of
from ..combat.wounds import damage_to_fell
from ..state import D20, FIGHT, Fight

WHILE_DOWN = 0.85
OUTMATCHED = 0.5  # the ratio of strengths below which running is safer than fighting
SPARE_RUNS = 2


@implements(questions.strength, FIGHT)
def strength(fight: Fight, side: Side) -> float:
    """The damage that the side would deal while its members are knocked out one by one."""
    total_damage = total_durability = overlap = 1e-9
    for slot in range(fight.count):
        fighter = fight.fighters[slot]
        if fighter.side == side and has_turns(fighter):
            damage = power_of(fighter) / fighter.initiative * (WHILE_DOWN if fighter.down else 1.0)
            hp = float(damage_to_fell(fight, fighter))
            if fighter.conditions:
                to_come, turns = harm_to_come(fight, fighter)
                hp, damage = max(0.0, hp - to_come), damage * WHILE_DOWN**turns
            durability = (hp + CUSHION) * D20 / (D20 - fighter.dodge)
            total_damage += damage
            total_durability += durability
            overlap += damage * durability
    return total_damage * total_durability + overlap


@compiled
def clears_the_way(fight: Fight) -> bool:
    """Whether a party with a ward to get out does better to fight first, as it has the time."""
    objective = fight.objective
    if objective.goal != Goal.ESCAPE or not objective.protect:
        return False
    for slot in set_bits(fight.teams[Side.PARTY].active * (objective.rounds > 0)):
        runner = fight.fighters[slot]
        runs = to_place(fight, spot_of(runner)) / runner.range + SPARE_RUNS
        if runs * runner.initiative > rounds_left(fight) * round_length(fight):
            return False
    return strength(fight, Side.PARTY) > OUTMATCHED * strength(fight, Side.FOES)
