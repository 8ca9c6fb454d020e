"""How the scripts choose among weapons that have an `effect`."""

from beastmind.jit.bitsets import has_bit, set_bits
from beastmind.jit.decorators import compiled
from beastmind.policies.narrowing import NO_CHOICE
from beastmind.rules.core import ActionBitset
from ..actions import Aimed, aimed
from ..combat.harm import Harm, harm_done, mean_harm
from ..combat.odds import attack_odds
from ..combat.weapons import has_effect, is_missile, weapon_for
from ..state import Fight, Fighter
from .assessment import Decision, Weights, attack_score, threat, value_per_damage
from .limits import WITH_EFFECTS


@compiled
def greedy_cost(fight: Fight, harm: Harm, bearer: Fighter, weights: Weights) -> float:
    lost = harm.turns * weights.knock_down * threat(bearer, weights)
    return harm.damage * value_per_damage(fight, bearer, weights) + lost


@compiled
def assess_effects(fight: Fight, fighter: Fighter, weights: Weights, search: Decision) -> None:
    """Add the effects to `greedy`'s score of each attack."""
    for which in range(fighter.weapon_count):
        weapon = fighter.weapons[which]
        verb = Aimed.STRIKE + int(is_missile(weapon))
        for slot in set_bits(search.targets[verb] * has_effect(weapon)):
            values, target = search.target_values[slot], fight.fighters[slot]
            odds = attack_odds(fight, fighter, which, target)
            gain = attack_score(fight, fighter, which, target, weights)
            gain += greedy_cost(
                fight, mean_harm(fight, weapon, odds, target, False), target, weights
            )
            gain -= greedy_cost(
                fight, mean_harm(fight, weapon, odds, fighter, True), fighter, weights
            )
            values.gains[which], values.best[verb] = gain, max(values.best[verb], gain)


@compiled
def most_harmful_attack(
    fight: Fight, fighter: Fighter, choices: ActionBitset, target: Fighter
) -> int:
    best, most = NO_CHOICE, 0.0
    for verb in set_bits(WITH_EFFECTS.attack):
        if has_bit(choices.targets[verb], target.slot):
            harm = harm_done(fight, fighter, weapon_for(fight, verb, target.slot), target)
            if best == NO_CHOICE or harm > most:
                best, most = aimed(verb, target.slot), harm
    return best
