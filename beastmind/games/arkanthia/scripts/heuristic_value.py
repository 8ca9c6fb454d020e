"""Each side's strength, from which search guesses who is winning."""

from beastmind.jit.decorators import implements
from beastmind.policies import questions
from beastmind.rules.core import Side
from ..combat.count import has_turns
from ..combat.harm import harm_to_come
from ..combat.threats import CUSHION, power_of
from ..combat.wounds import damage_to_fell
from ..state import D20, FIGHT, Fight

WHILE_DOWN = 0.85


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
