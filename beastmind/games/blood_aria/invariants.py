"""The game's own invariants, which hold after every step unless a GM has made a ruling."""

from beastmind.jit.bitsets import has_bit, set_bits
from beastmind.jit.decorators import compiled, implements
from beastmind.rules.core import Goal, Side, Status, Winner
from beastmind.rules.invariants import check_objective, check_step
from beastmind.rules.objectives import has_objective
from beastmind.rules.slots import NOBODY
from .state import FIGHT, MAX_CONDITIONS, MAX_STARS, Aimed, Character, Fight, Phase, Role


@compiled
def _check_wanderer(fight: Fight, who: Character, was: Character) -> None:
    assert who.wound_count >= was.wound_count, "wounds stay"
    if who.wound_count > was.wound_count:
        at_the_limit = fight.winner == Winner.FOES and fight.round_number == fight.house.beat_limit
        assert who.composure == 0 or at_the_limit, "composure goes before a wound"
    assert not (who.guest and who.ignores_wounds | (who.paid_beat > 0)), "a guest spends no blood"
    assert who.reeling >= was.reeling, "reeling lasts the scene"
    assert not who.reeling or (who.composure == 0 and who.wound_count > 0), "reeling is a wound"
    assert not who.pressed_by & ~fight.teams[Side.FOES].active, "only creatures in the scene press"
    assert who.status == Status.ACTIVE or not who.pressed_by, "no one presses the departed"
    if who.guardian != NOBODY:
        in_scene = has_bit(fight.teams[Side.PARTY].active, who.guardian)
        assert in_scene and who.guardian != who.slot, "a guardian is an ally in the scene"


@compiled
def _check_creature(fight: Fight, who: Character, was: Character, only_rolls: bool) -> None:
    assert (who.composure == 0) == (who.status == Status.OUT), "enough progress beats it"
    progress = was.composure - who.composure
    if progress and only_rolls:
        assert progress <= fight.house.decisive_progress, "progress comes a roll at a time"
        assert fight.held.target == who.slot, "progress is against the one rolled against"
        assert who.stars < MAX_STARS or fight.held.intent == Aimed.PARLEY, "five stars is no fight"


@compiled
def _check_conditions(fight: Fight, who: Character, was: Character) -> None:
    gained = who.conditions & ~was.conditions
    assert not gained & was.past_conditions & fight.once, "some conditions land only once"
    assert not who.conditions & ~who.past_conditions, "each condition is remembered"
    for index in range(MAX_CONDITIONS if who.past_conditions else 0):
        left = who.turns_left[index]
        assert has_bit(who.conditions, index) == (left > 0), "a condition ends with its turns"
        assert left <= fight.conditions[index].turns + 1, "and renewing it does not add them up"
    if who.conditions & fight.no_action:
        for slot in set_bits(fight.teams[Side.PARTY].active):
            other = fight.cast[slot]
            busy = has_bit(other.pressed_by, who.slot) or other.guardian == who.slot
            assert not busy, "one who cannot act neither presses nor guards"


@compiled
def _check_turn(fight: Fight, before: Fight, who: Character, was: Character) -> None:
    """Everyone has one turn a beat, except a creature that the party met first in beat 1."""
    loses_turns = who.past_conditions & fight.no_action != 0
    may_be_forced = who.side == Side.FOES and who.past_conditions & fight.no_move != 0
    chooses = was.status == Status.ACTIVE and not (loses_turns or may_be_forced)
    if who.last_beat != was.last_beat and chooses:
        assert who.slot == before.actor, "only the actor spends a turn"
        assert was.last_beat < who.last_beat == before.round_number, "no one has two in a beat"
    if who.status == Status.ACTIVE:
        met_first = fight.round_number == 2 and who.met != 0
        assert who.last_beat >= fight.round_number - 1 or met_first, "no one is skipped"


@compiled
def _check_actor(fight: Fight) -> None:
    actor = fight.cast[fight.actor]
    assert (fight.phase == Phase.PRESS) == (actor.side == Side.FOES), "creatures press"
    had_turn = actor.last_beat == fight.round_number
    assert had_turn == (fight.phase == Phase.REROLL), "after its intent, only a reroll is left"
    if fight.phase == Phase.REROLL or fight.phase == Phase.FIGHT_ON:
        assert fight.blood > 0 and not actor.guest, "blood is offered only if there is some"
    if fight.phase == Phase.PRESS or fight.phase == Phase.INTENT:
        assert not actor.conditions & fight.no_action, "one who cannot act is not asked to"


@compiled
def _check_winner(fight: Fight, boss_is_beaten: bool) -> None:
    assert fight.round_number <= fight.house.beat_limit, "a scene has a limit"
    for slot in set_bits(fight.teams[Side.FOES].active):
        deadline = fight.cast[slot].deadline
        assert not deadline or fight.round_number <= deadline, "a countdown ends the scene"
    if has_objective(fight.objective) and not (boss_is_beaten or fight.called_off):
        check_objective(fight)
        return
    ward_is_out = False
    for slot in set_bits(fight.objective.protect):
        ward_is_out |= fight.cast[slot].status == Status.OUT
    won = (boss_is_beaten or fight.teams[Side.FOES].active == 0) and not ward_is_out
    lost = not won and (ward_is_out or fight.called_off or fight.teams[Side.PARTY].active == 0)
    assert (fight.winner == Winner.PARTY) == won, "the party wins by a boss, or by them all"
    assert (fight.winner == Winner.FOES) == lost, "the foes win when it is gone, or out of time"


@implements(check_step, FIGHT)
def check(fight: Fight, before: Fight) -> None:
    pressing = debts = reputation = 0
    boss_is_beaten, no_event = False, fight.events.pending == before.events.pending
    no_tick = not fight.condition_count or fight.closed_beat == before.closed_beat
    for slot in range(fight.count):
        who, was = fight.cast[slot], before.cast[slot]
        arrives = was.status == Status.WAITING and not no_event
        assert who.status == was.status or was.status == Status.ACTIVE or arrives, (
            "no one comes back"
        )
        most = was.composure if no_tick else who.max_composure
        assert 0 <= who.composure <= most <= who.max_composure, "composure only falls"
        _check_conditions(fight, who, was)
        _check_turn(fight, before, who, was)
        if who.side == Side.PARTY:
            _check_wanderer(fight, who, was)
        else:
            _check_creature(fight, who, was, no_event and no_tick)
        assert not pressing & who.pressed_by, "a creature presses one wanderer"
        pressing |= who.pressed_by
        debts += 0 if who.guest else who.debts - was.debts
        reputation += 0 if who.guest else was.reputation - who.reputation
        boss_is_beaten |= who.role == Role.BOSS and who.status == Status.OUT and not who.has_sequel

    costs, spent = fight.costs, fight.costs.blood - before.costs.blood
    assert fight.blood >= 0 and 0 <= spent <= 1, "blood is spent a die at a time"
    assert before.blood - fight.blood == spent or not no_event, "the blood that is spent is counted"
    assert costs.debts - before.costs.debts == debts, "so are debts"
    assert costs.reputation - before.costs.reputation == reputation, "and reputation"
    _check_winner(fight, boss_is_beaten and fight.objective.goal != Goal.DEFEAT)
    if fight.winner == Winner.NONE:
        _check_actor(fight)
