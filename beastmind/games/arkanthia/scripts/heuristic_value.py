"""A rough, quick guess at who is winning."""

from math import log, tanh

from beastmind.games.arkanthia.combat.count import has_turns
from beastmind.games.arkanthia.combat.threats import CUSHION, power_of
from beastmind.games.arkanthia.combat.wounds import damage_to_fell
from beastmind.games.arkanthia.state import D20, FIGHT, Fight
from beastmind.jit.decorators import compiled, supplies
from beastmind.policies import scripts
from beastmind.rules.core import Side, Winner

STEEPNESS = 0.9
WHILE_DOWN = 0.85


@compiled
def strength(fight: Fight, side: Side) -> float:
    """The damage that the side would deal while being knocked out one by one."""
    output = staying = own = 1e-9
    for slot in range(fight.count):
        fighter = fight.fighters[slot]
        if fighter.side == side and has_turns(fighter):
            damage = power_of(fighter) / fighter.initiative * (WHILE_DOWN if fighter.down else 1.0)
            lasts = (damage_to_fell(fight, fighter) + CUSHION) * D20 / (D20 - fighter.dodge)
            output, staying, own = output + damage, staying + lasts, own + damage * lasts
    return output * staying + own


@supplies(scripts.heuristic_value, FIGHT)
def heuristic_value(fight: Fight) -> float:
    if fight.winner == Winner.PARTY or fight.winner == Winner.FOES:
        return 1.0 if fight.winner == Winner.PARTY else -1.0
    return tanh(STEEPNESS * log(strength(fight, Side.PARTY) / strength(fight, Side.FOES)))
