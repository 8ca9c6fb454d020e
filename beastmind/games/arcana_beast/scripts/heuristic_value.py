"""Each side's strength, from which search guesses who is winning."""

from beastmind.jit.decorators import implements
from beastmind.policies import questions
from beastmind.rules.core import Status
from ..combat.beasts import damage_score, form_of
from ..combat.conditions import has
from ..combat.pools import stage_die
from ..state import FIGHT, Condition, Fight
from .weights import best_dice

CUSHION = 4.0  # even 1 HP takes a hit to remove


@implements(questions.strength, FIGHT)
def strength(fight: Fight, side: int) -> float:
    """The damage that the side would deal while its members are knocked out one by one."""
    total_damage = total_durability = overlap = lost = 0.0
    for slot in range(fight.count):
        beast = fight.beasts[slot]
        if beast.side == side and beast.status == Status.ACTIVE:
            form, success = form_of(beast), 1 - 3 / stage_die(beast.stage)
            successes = (best_dice(beast, 0.5) + 0.5) * success
            hit_chance = successes * successes / (successes * successes + 4)
            damage = hit_chance * (damage_score(beast) + successes)
            damage *= 1 + form.extra_actions
            hp = beast.hp + beast.shield + 3 * (form.armor + form.regenerate)
            hp = max(0, hp - 2 * beast.poison * has(beast, Condition.POISONED))
            durability = (hp + CUSHION) * (1 + 0.4 * success * (form.agility + form.ranks.dodge))
            total_damage += damage
            total_durability += durability
            overlap += damage * durability
            lost += damage * (has(beast, Condition.STUNNED) + 0.4 * has(beast, Condition.WEAKENED))
    return (total_damage * total_durability + overlap) / (1 + 0.25 * lost / total_damage)
