"""Combo Attacks: different allied beasts attacking one target on consecutive allied turns."""

from beastmind.games.arcana_beast.state import BINDER, Beast, Fight
from beastmind.jit.decorators import compiled


@compiled
def combo_links(fight: Fight, attacker: Beast, target: int) -> int:
    """How many attacks of a chain this one would follow."""
    chain = fight.teams[attacker.side].chain
    follows = (chain.target == target) & (chain.attacker != attacker.slot)
    return chain.links * (follows & (not attacker.lone_binder))


@compiled
def combo_damage(fight: Fight, attacker: Beast, target: int) -> int:
    """If the attack before it hit: 1 at the second link, 2 from the third on."""
    hit_before = fight.teams[attacker.side].chain.hit
    return min(2, combo_links(fight, attacker, target)) * hit_before


@compiled
def extend_chain(fight: Fight, attacker: Beast, target: int, hit: bool) -> None:
    chain = fight.teams[attacker.side].chain
    chain.links = 0 if attacker.lone_binder else min(2, combo_links(fight, attacker, target) + 1)
    chain.target, chain.attacker, chain.hit = target, attacker.slot, hit
    fight.turn.attacked = True


@compiled
def break_chain_on(fight: Fight, beast: Beast) -> None:
    """A target that acts resets the combo on it."""
    chain = fight.teams[1 - beast.side].chain
    if chain.target == beast.slot or chain.target == beast.slot + BINDER:
        chain.links = 0
