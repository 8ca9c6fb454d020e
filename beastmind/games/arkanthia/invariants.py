"""The game's own invariants, which hold after every step unless a GM has made a ruling."""

from beastmind.jit.bitsets import bit, has_bit
from beastmind.jit.decorators import compiled, implements
from beastmind.rules.core import Status, Winner
from beastmind.rules.invariants import check_step, check_winner
from .combat.ground import distance, on_field, spot_of
from .state import ENDLESS, FIGHT, WHOLE, Fight, Fighter

ROUNDING = 2  # centimetres


@compiled
def _check_health(fight: Fight, fighter: Fighter, was: Fighter) -> None:
    assert 0 <= fighter.hp <= fighter.max_hp, "HP are from 0 to the maximum"
    if fighter.status == Status.ACTIVE:
        least = fighter.max_hp * fight.house.unconscious_below
        assert fighter.hp * WHOLE >= least, "too few HP leave one unconscious"
    else:
        assert not fighter.down, "only those in the fight are knocked down"
    woke = was.status == Status.OUT and fighter.status != Status.OUT
    assert fighter.woken == was.woken + woke, "Medicine wakes each one once"
    assert fighter.hp <= was.hp or woke, "nothing else heals"
    assert not (fighter.down and fighter.steady), "no one loses two turns running"


@compiled
def _check_movement_and_ammo(fight: Fight, fighter: Fighter, was: Fighter, allowance: int) -> None:
    """`allowance` is what was left of the fighter's Range, or -1 if it was not the actor."""
    moved = distance(spot_of(fighter), spot_of(was))
    assert moved == 0 or allowance >= 0, "only the actor moves"
    assert moved <= max(0, allowance) + ROUNDING, "no one moves farther than their Range"
    if fighter.status != Status.FLED:
        assert on_field(fight.field, spot_of(fighter)) == spot_of(fighter), "all are on the field"
    for which in range(fighter.weapon_count):
        left, had = fighter.weapons[which].ammo, was.weapons[which].ammo
        assert left == had or (left == had - 1 >= 0 and allowance >= 0), "a shot takes one arrow"
        assert left >= 0 or had == ENDLESS, "ammunition runs out"


@compiled
def _turns_taken(fight: Fight, before: Fight, fighter: Fighter, was: Fighter) -> int:
    """Everyone has a turn at each multiple of their initiative."""
    assert fighter.next_turn % fighter.initiative == 0, "turns fall on multiples"
    assert fighter.next_turn >= fight.clock, "no turn is skipped"
    if fighter.status == Status.ACTIVE:
        assert fighter.next_turn - fighter.initiative <= fight.clock, "no turn comes early"
        assert fighter.joins_at <= fight.clock, "no one joins early"
    if before.decisions == 0 or was.status == Status.OUT:
        first = max(before.clock, fighter.joins_at - 1) // fighter.initiative + 1
        return fighter.next_turn // fighter.initiative - first
    return (fighter.next_turn - was.next_turn) // fighter.initiative


@implements(check_step, FIGHT)
def check(fight: Fight, before: Fight) -> None:
    hurt = turns = sides_left = 0
    for slot in range(fight.count):
        fighter, was = fight.fighters[slot], before.fighters[slot]
        _check_health(fight, fighter, was)
        acted = slot == before.actor and before.decisions > 0
        allowance = max(0, was.range - before.moved) if acted else -1
        _check_movement_and_ammo(fight, fighter, was, allowance)
        if fighter.hp < was.hp:
            assert fighter.side != before.side, "only enemies are hurt"
            hurt += 1
        if fighter.status <= Status.ACTIVE:
            sides_left |= bit(fighter.side)
            turns += _turns_taken(fight, before, fighter, was)
    assert hurt <= 1, "an attack has one target"
    assert fight.clock >= before.clock, "the count only rises"
    assert fight.turns - before.turns == turns, "each multiple is one turn"
    assert fight.round_number <= fight.house.round_limit, "a simulated fight has a limit"
    check_winner(fight.winner, has_bit(sides_left, 0), has_bit(sides_left, 1))
    if fight.winner == Winner.NONE:
        actor = fight.fighters[fight.actor]
        assert not actor.down, "the actor is on its feet"
        assert fight.clock % actor.initiative == 0, "whose turn"
