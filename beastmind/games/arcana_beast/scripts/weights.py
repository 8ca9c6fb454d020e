"""The weights of `greedy`, and how dangerous they rate a beast.

`benchmarks/tune_greedy.py` fits them by self-play.
"""

from beastmind.jit.decorators import compiled
from beastmind.jit.records import Record
from beastmind.policies.scripts import fitted_weights
from ..combat.beasts import damage_score, form_of, has_binder, uses_left
from ..combat.pools import stage_die
from ..state import FIRST_SPECIAL, Beast


class Weights(Record):
    threat_per_success: float = 0.963
    threat_needs_successes: float = 15.4
    threat_of_specials: float = 0.205
    hp_cushion: float = 1.37  # added to HP, as even 1 HP takes a hit to remove
    knockout: float = 0.162
    next_in_combo: float = 0.0596
    stun: float = 0.442
    poison: float = 0.767
    sap: float = 0.103
    hinder: float = 0.0597  # Disoriented, Dazed, Blinded
    block_break: float = 0.0156
    use_cost: float = 0.0532
    overcharge_cost: float = 0.263
    overcharge_cost_with_binder: float = 0.0813
    lost_position: float = 0.112
    power_transfer: float = 0.212
    high_ground: float = 0.162
    flank: float = 0.0288
    defend: float = 0.027
    surge_dodge: float = 0.616
    surge_cost: float = 0.046
    last_stamina_cost: float = 1.44
    cure_poison: float = 1.48
    cure_weakened: float = 0.496
    # For home-made effects and objectives.
    heal: float = 0.8
    shield: float = 0.6
    summon: float = 0.6
    boost: float = 0.12  # for one turn
    later_turns: float = 0.5  # of a condition, against its first
    item_cost: float = 0.15
    key_target: float = 4.0
    outmatched: float = 1.0  # the ratio of strengths under which a side plays for time


TUNED = fitted_weights(Weights)


@compiled
def best_dice(beast: Beast, specials: float) -> float:
    """The size of the beast's best attack pool, with a Special's rank weighted by `specials`."""
    form = form_of(beast)
    melee, ranged = form.brawn + form.ranks.melee, form.technique + form.ranks.ranged
    rank = form.attacks[FIRST_SPECIAL].rank if uses_left(beast) else 0
    return max(melee, ranged) + specials * rank + has_binder(beast)


@compiled
def threat(beast: Beast, weights: Weights) -> float:
    """Roughly the damage that the beast deals in a turn."""
    successes = best_dice(beast, weights.threat_of_specials) * (1 - 3 / stage_die(beast.stage))
    hits = (successes + 0.1) / (successes + 0.1 + weights.threat_needs_successes)
    damage = hits * (damage_score(beast) + weights.threat_per_success * successes)
    return damage * (1 + form_of(beast).extra_actions)
