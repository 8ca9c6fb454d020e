"""Combo Attacks: different allied beasts attacking one target on consecutive allied turns."""

from beastmind.games.arcana_beast.state import BINDER, Beast, Fight
from beastmind.jit.decorators import compiled


@compiled
def combo_links(fight: Fight, attacker: Beast, target: int) -> int:
    """How many consecutive allied attacks on this target the attacker would follow."""
    chain = fight.teams[attacker.side].chain
    follows = (chain.target == target) & (chain.attacker != attacker.slot)
    return chain.links * (follows & (not attacker.lone_binder))


@compiled
def combo_damage(fight: Fight, attacker: Beast, target: int) -> int:
    """The Combo's bonus if the previous attack hit: 1 for the second attack, 2 after that."""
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
    """When a beast takes its turn, the enemy's Combo against it is broken."""
    chain = fight.teams[1 - beast.side].chain
    if chain.target == beast.slot or chain.target == beast.slot + BINDER:
        chain.links = 0
