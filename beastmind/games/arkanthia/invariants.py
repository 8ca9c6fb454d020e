"""The game's own invariants, which hold after every step unless a GM has made a ruling."""

from beastmind.jit.bitsets import bit, has_bit, set_bits
from beastmind.jit.decorators import compiled, implements
from beastmind.rules.core import Status, Winner
from beastmind.rules.invariants import check_objective, check_step, check_winner
from beastmind.rules.objectives import has_objective
from .combat.count import has_turns
from .combat.ground import distance, on_field, spot_of
from .state import ENDLESS, FIGHT, MAX_CONDITIONS, WHOLE, Fight, Fighter

ROUNDING = 2  # centimetres


@compiled
def _has_had(fight: Fight, fighter: Fighter, healing: bool) -> bool:
    """Whether it has had a condition that heals, or else one that does damage."""
    for which in set_bits(fighter.has_had):
        if fight.conditions[which].heal if healing else fight.conditions[which].damage:
            return True
    return False


@compiled
def _check_conditions(fight: Fight, fighter: Fighter, was: Fighter) -> None:
    assert fighter.status == Status.ACTIVE or not fighter.conditions, "conditions end with the fall"
    assert not (fighter.conditions | was.has_had) & ~fighter.has_had, "conditions are remembered"
    no_move = no_action = False
    for which in range(MAX_CONDITIONS):
        condition, left = fight.conditions[which], fighter.turns_left[which]
        assert (left > 0) == has_bit(fighter.conditions, which), "a condition lasts its turns"
        assert left <= condition.turns, "and no longer"
        if condition.once and has_bit(was.has_had, which):
            assert left <= was.turns_left[which], "some conditions come only once"
        no_move |= left > 0 and condition.no_move
        no_action |= left > 0 and condition.no_action
    assert fighter.no_move == no_move and fighter.no_action == no_action, "conditions bind"
    assert not no_move or fighter.step == 0, "one who cannot move has no step"


@compiled
def _check_health(fight: Fight, fighter: Fighter, was: Fighter, had_event: bool) -> None:
    assert 0 <= fighter.hp <= fighter.max_hp, "HP are from 0 to the maximum"
    if fighter.status == Status.ACTIVE:
        least = fighter.max_hp * fight.house.unconscious_below
        assert fighter.hp * WHOLE >= least, "too few HP leave one unconscious"
    else:
        assert not fighter.down, "only those in the fight are knocked down"
    woke = was.status == Status.OUT and fighter.status != Status.OUT
    woke |= had_event and fighter.woken and not was.woken  # the event may fell it again at once
    assert fighter.woken == was.woken + woke, "Medicine wakes each one once"
    assert fighter.hp <= was.hp or woke or _has_had(fight, fighter, True), "nothing else heals"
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
    if was.on_cue:  # it has had no schedule
        return 0
    if before.decisions == 0 or was.status == Status.OUT:
        first = max(before.clock, fighter.joins_at - 1) // fighter.initiative + 1
        return fighter.next_turn // fighter.initiative - first
    return (fighter.next_turn - was.next_turn) // fighter.initiative


@implements(check_step, FIGHT)
def check(fight: Fight, before: Fight) -> None:
    hurt = turns = sides_left = 0
    had_event, all_counted = fight.events.pending != before.events.pending, True
    for slot in range(fight.count):
        fighter, was = fight.fighters[slot], before.fighters[slot]
        _check_health(fight, fighter, was, had_event)
        _check_conditions(fight, fighter, was)
        assert was.on_cue == fighter.on_cue or had_event, "a reinforcement waits for its event"
        acted = slot == before.actor and before.decisions > 0
        allowance = max(0, was.range - before.moved) * (not was.no_move) if acted else -1
        _check_movement_and_ammo(fight, fighter, was, allowance)
        if fighter.hp < was.hp and not (had_event or _has_had(fight, fighter, False)):
            assert fighter.side != before.side, "only enemies are hurt"
            assert not before.fighters[before.actor].no_action, "an attack is an action"
            hurt += 1
        # One who joins on a cue, or falls between decisions, has turns that cannot be counted here.
        falls_late = had_event or _has_had(fight, fighter, False)
        all_counted &= was.on_cue == fighter.on_cue and (has_turns(fighter) or not falls_late)
        if has_turns(fighter):
            sides_left |= bit(fighter.side)
            turns += _turns_taken(fight, before, fighter, was)
    assert hurt <= 1, "an attack has one target"
    assert fight.clock >= before.clock, "the count only rises"
    assert fight.turns - before.turns >= turns, "each multiple is a turn"
    assert fight.turns - before.turns == turns or not all_counted, "each multiple is one turn"
    assert not fight.events.pending & ~before.events.pending, "an event happens once"
    assert fight.round_number <= fight.house.round_limit, "a simulated fight has a limit"
    if not has_objective(fight.objective):
        check_winner(fight.winner, has_bit(sides_left, 0), has_bit(sides_left, 1))
    elif sides_left == (fight.teams[0].active != 0) + 2 * (fight.teams[1].active != 0):
        check_objective(fight)  # which knows nothing of a side whose last members are yet to join
    if fight.winner == Winner.NONE:
        actor = fight.fighters[fight.actor]
        assert not actor.down, "the actor is on its feet"
        assert fight.clock % actor.initiative == 0, "whose turn"
