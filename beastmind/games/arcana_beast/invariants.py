"""The game's own invariants, which hold after every step unless a GM has made a ruling."""

from beastmind.jit.bitsets import bit, bit_count, has_bit
from beastmind.jit.decorators import compiled, implements
from beastmind.rules.core import Status, Winner
from beastmind.rules.invariants import check_objective, check_step
from .combat.beasts import is_pc
from .combat.conditions import ONCE_PER_ENCOUNTER
from .combat.critical_moves import THRESHOLDS
from .state import BINDER, FIGHT, HOME_MADE_ITEMS, ITEMS, Beast, Condition, Feature, Fight, Phase


@compiled
def _check_sheet(beast: Beast, was: Beast, forced: bool) -> None:
    """With `forced`, a Critical Move or an event may have made the beast evolve."""
    assert 0 <= beast.stage <= beast.top_stage, "a Stage is on the sheet"
    assert 0 <= beast.hp <= beast.forms[beast.stage].max_hp, "HP are from 0 to the maximum"
    assert (beast.hp == 0) == (beast.status == Status.OUT), "0 HP is a Knockout"
    assert beast.status == Status.OUT or was.status != Status.OUT, "a Knockout lasts"
    fell = beast.status == Status.OUT and was.status != Status.OUT
    assert beast.harm == was.harm + (fell and is_pc(beast)), "a Knockout is one Harm"
    assert beast.uses_spent >= 0, "no more Special Uses come back than were spent"
    if beast.uses_spent > was.uses_spent:
        assert beast.uses_spent <= was.forms[was.stage].special_uses, "a Special needs a Use"
    assert beast.zero_power_spent >= was.zero_power_spent, "a Zero Power is once an encounter"
    if was.top_stage_left and not forced:
        assert beast.stage < beast.top_stage, "the top Stage is not regained"
    assert beast.shield >= 0, "a shield is used up at 0"

    gained = beast.conditions & ~was.conditions
    assert not gained & was.suffered & ONCE_PER_ENCOUNTER, "five conditions land only once"
    assert beast.status == Status.ACTIVE or not beast.conditions, "conditions end on leaving"


@compiled
def _check_binder(beast: Beast, was: Beast) -> None:
    binder = beast.binder
    if binder.status != Status.WAITING:
        assert 0 <= binder.stamina <= was.binder.stamina, "Stamina only falls"
        assert (binder.stamina == 0) == (binder.status == Status.OUT), "0 Stamina is out"
        for item in range(ITEMS):
            assert 0 <= binder.items[item] <= was.binder.items[item], "items are used up"
        for item in range(HOME_MADE_ITEMS):
            left = binder.home_made_items[item].count
            assert 0 <= left <= was.binder.home_made_items[item].count, "home-made ones too"


@compiled
def _check_position(fight: Fight, beast: Beast) -> None:
    assert 0 <= beast.zone < fight.zone_count, "everyone is in a zone"
    features = fight.zones[beast.zone]
    assert has_bit(features, Feature.HIGH_GROUND) or not beast.high_ground, (
        "High Ground needs a zone"
    )
    assert has_bit(features, Feature.COVER) or not beast.cover, "Cover needs a zone"
    assert bit_count(beast.flanked_by) != 1, "a flank takes two"
    assert not beast.flanked_by & ~fight.teams[1 - beast.side].active, "flankers are enemies"
    assert not beast.assists & ~fight.teams[beast.side].active, "helpers are allies"
    for slot in range(fight.count):
        other = fight.beasts[slot]
        if other.huddle == beast.huddle:
            assert other.zone == beast.zone or other.status != Status.ACTIVE, "Close is one zone"
        else:
            assert not has_bit(beast.flanked_by, slot), "flankers are Close"


@compiled
def _check_order(fight: Fight, before: Fight) -> None:
    """Everyone has one turn a round, in the order of Initiative."""
    current, places, started = fight.beasts[fight.turn.beast], 0, 0
    for slot in range(fight.count):
        beast, was = fight.beasts[slot], before.beasts[slot]
        arrived = was.status == Status.WAITING
        started += beast.last_round != was.last_round and not arrived
        if beast.status == Status.ACTIVE:
            assert not has_bit(places, beast.place), "no two share a place"
            places |= bit(beast.place)
            had_turn = beast.place <= current.place
            in_step = beast.last_round == fight.round_number - 1 + had_turn
            is_new = beast.last_round == beast.joined_in == fight.round_number
            assert in_step or is_new, "no one is skipped"
            assert beast.initiative >= current.initiative or not had_turn, "the quicker go first"
            assert beast.initiative <= current.initiative or had_turn, "the slower go later"
    if fight.round_number == before.round_number:
        assert fight.turns - before.turns == started, "no one has two turns in a round"

    reacting = fight.phase == Phase.INTERCEPT
    actor = fight.beasts[fight.actor]
    assert fight.actor == (fight.turn.target - BINDER if reacting else current.slot), "whose turn"
    stunned = has_bit(actor.conditions, Condition.STUNNED)
    by_itself = not reacting and not has_bit(actor.expiring, Condition.STUNNED)  # in this turn
    assert by_itself or not stunned, "the Stunned decide nothing"


@implements(check_step, FIGHT)
def check(fight: Fight, before: Fight) -> None:
    moved = fight.thresholds_fired != before.thresholds_fired
    for slot in range(fight.count):
        beast, was = fight.beasts[slot], before.beasts[slot]
        _check_sheet(beast, was, moved or fight.events.pending != before.events.pending)
        _check_binder(beast, was)
        if beast.status == Status.ACTIVE:
            _check_position(fight, beast)
    assert fight.gauge >= before.gauge, "the Gauge only rises"
    assert 3 * fight.thresholds_fired <= fight.gauge, "a Critical Move waits for its threshold"
    rounds = fight.round_number - before.round_number
    most = rounds * (len(THRESHOLDS) if fight.house.critical_moves_together else 1)
    assert fight.thresholds_fired - before.thresholds_fired <= most, "and for a round's end"
    assert fight.round_number <= fight.house.round_limit, "a simulated fight has a limit"
    check_objective(fight)
    if fight.winner == Winner.NONE:
        _check_order(fight, before)
