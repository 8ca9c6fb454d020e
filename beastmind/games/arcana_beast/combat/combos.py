"""Combo Attacks: different allied beasts attacking one target on consecutive allied turns.

Every attack after the first gains a die, in `strikes.attack_pool`, and `combo_damage` if it hits.
"""

from beastmind.jit.decorators import compiled
from ..state import BINDER, Beast, Fight


@compiled
def combo_links(fight: Fight, attacker: Beast, target: int) -> int:
    """How many consecutive allied attacks on this target the attacker would follow."""
    combo = fight.teams[attacker.side].chain
    follows = (combo.target == target) & (combo.attacker != attacker.slot)
    return combo.links * (follows & (not attacker.lone_binder))


@compiled
def combo_damage(fight: Fight, attacker: Beast, target: int) -> int:
    """The Combo's bonus if the previous attack hit: 1 for the second attack, 2 after that."""
    hit_before = fight.teams[attacker.side].chain.hit
    return min(2, combo_links(fight, attacker, target)) * hit_before


@compiled
def extend_combo(fight: Fight, attacker: Beast, target: int, hit: bool) -> None:
    """Record an attack. One on another target starts a new Combo."""
    combo = fight.teams[attacker.side].chain
    combo.links = 0 if attacker.lone_binder else min(2, combo_links(fight, attacker, target) + 1)
    combo.target, combo.attacker, combo.hit = target, attacker.slot, hit
    fight.turn.attacked = True


@compiled
def reset_combo_on(fight: Fight, beast: Beast) -> None:
    """A Combo resets if its target acts between the allied attacks."""
    combo = fight.teams[1 - beast.side].chain
    if combo.target == beast.slot or combo.target == beast.slot + BINDER:
        combo.links = 0


@compiled
def reset_combo_unless_attacked(fight: Fight, beast: Beast) -> None:
    """A Combo also resets after an allied turn with no attack."""
    if not fight.turn.attacked:
        fight.teams[beast.side].chain.links = 0
