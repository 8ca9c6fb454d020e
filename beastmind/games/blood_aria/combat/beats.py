"""A beat: the creatures press, the wanderers hold intents, and unanswered creatures lunge.

Whose turn it is follows from who has had one in this beat, so a GM can change the cast or its
order at any time.
"""

from beastmind.jit.bitsets import bit, bit_count, has_bit, set_bits
from beastmind.jit.decorators import compiled, implements
from beastmind.rules import core
from beastmind.rules.core import SETTLE, START, Goal, Side, Status, Winner, declare_winner
from beastmind.rules.dice import Tray, emit
from beastmind.rules.encounter_events import fire_events
from beastmind.rules.objectives import has_objective, objective_ends_fight, objective_ends_round
from beastmind.rules.slots import NOBODY, first_of
from beastmind.rules.teams import enemies_of, weakest
from ..events import Happened
from ..state import (
    AIMED_VERBS,
    FIGHT,
    PLAIN_VERBS,
    Aimed,
    Character,
    Fight,
    Phase,
    Plain,
    Result,
    Role,
    Stat,
)
from .blood import fight_on, ignore_wounds
from .cast import blood_for, creatures, final_beat, has_had_turn, in_scene, leave, wanderers
from .conditions import cannot_act, cannot_move
from .countdowns import out_of_time, set_deadline
from .harm import end_turn, fall, is_down, take_hit, wound
from .intents import hold, lose_well, reroll, resolve, withdraw
from .night_roll import creature_roll, make_roll, result_of, use_up_next_roll
from .stats import modifier


@compiled
def frame_the_scene(fight: Fight) -> None:
    """The party frames beat 1 if all of it is quicker than every creature with an initiative."""
    stated, party_is_quicker = False, True
    for slot in set_bits(creatures(fight)):
        creature = fight.cast[slot]
        if creature.has_initiative:
            stated = True
            for other in set_bits(wanderers(fight)):
                quickness = modifier(fight.cast[other].scores[Stat.DEXTERITY])
                party_is_quicker &= quickness > creature.initiative
    fight.party_frames = stated and party_is_quicker


@compiled
def begin_beat(fight: Fight, tray: Tray) -> None:
    fight.round_number += 1
    fight.party_frames &= fight.round_number == 1
    for slot in range(fight.count):
        who = fight.cast[slot]
        who.pressed_by, who.engaged = 0, False
        who.off_balance, who.off_balance_next = who.off_balance_next, False
    emit(tray, Happened.BEAT, 0, fight.round_number, final_beat(fight), fight.party_frames)


@compiled
def press(fight: Fight, tray: Tray, creature: Character, wanderer: Character) -> None:
    creature.last_beat, creature.target = fight.round_number, wanderer.slot
    wanderer.pressed_by |= bit(creature.slot)
    emit(tray, Happened.PRESSED, creature.slot, wanderer.slot, bit_count(wanderer.pressed_by))


@compiled
def will_lunge(fight: Fight, creature: Character) -> bool:
    """Whether the creature is pressing someone and no one has yet rolled against it."""
    if creature.side != Side.FOES or creature.engaged or creature.target == NOBODY:
        return False
    prey = fight.cast[creature.target]
    return has_bit(prey.pressed_by, creature.slot) and not is_down(fight, prey)


@compiled
def lunge(fight: Fight, tray: Tray, creature: Character) -> None:
    """A creature that no one rolled against lands a clean hit, unless its own roll goes wrong."""
    prey = fight.cast[creature.target]
    creature.engaged = True
    emit(tray, Happened.LUNGED, creature.slot, prey.slot)
    margin = make_roll(tray, creature, Aimed.PRESS, creature_roll(fight, creature, prey))
    use_up_next_roll(creature)
    goes_wrong = result_of(fight.house, margin) == Result.CLEAN_HIT
    if goes_wrong:
        emit(tray, Happened.MISSED, creature.slot, prey.slot)
    else:
        take_hit(fight, tray, prey, creature, clean=True)


@compiled
def count_the_cost(fight: Fight, tray: Tray) -> None:
    emit(tray, Happened.COST, 0, fight.costs.wounds, fight.costs.debts, fight.costs.reputation)


@compiled
def end_scene(fight: Fight, tray: Tray, winner: Winner, boss: int) -> None:
    declare_winner(fight, tray, winner, boss + 1)
    count_the_cost(fight, tray)


@compiled
def take_stock(fight: Fight) -> None:
    """As a scene starts, and after whatever may have changed its objective or its conditions."""
    set_deadline(fight)
    fight.has_an_aim = has_objective(fight.objective) or fight.deadline != 0
    fight.has_extras = fight.has_an_aim or fight.events.pending != 0 or fight.condition_count != 0


@compiled
def extras_end_scene(fight: Fight, tray: Tray) -> bool:
    if fight.winner != Winner.NONE:
        return True
    if not fight.called_off:
        fire_events(fight, tray)
        if objective_ends_fight(fight, tray):
            count_the_cost(fight, tray)
    take_stock(fight)
    return fight.winner != Winner.NONE


@compiled
def wins_the_scene(fight: Fight, boss: Character) -> bool:
    """Whether a boss's fall does. It does not if the encounter says who else must be defeated."""
    return boss.side == Side.FOES and not boss.has_sequel and fight.objective.goal != Goal.DEFEAT


@compiled
def scene_ends(fight: Fight, tray: Tray) -> bool:
    if fight.has_extras and extras_end_scene(fight, tray):
        return True
    boss = NOBODY
    for slot in set_bits((bit(fight.count) - 1) & ~in_scene(fight)):
        who = fight.cast[slot]
        if who.role == Role.BOSS and who.composure == 0 and wins_the_scene(fight, who):
            boss = slot
    if boss != NOBODY or not creatures(fight):
        end_scene(fight, tray, Winner.PARTY, boss)
    elif fight.called_off or not wanderers(fight):
        end_scene(fight, tray, Winner.FOES, NOBODY)
    return fight.winner != Winner.NONE


@compiled
def pay_for_the_delay(fight: Fight, tray: Tray) -> None:
    """At the limit on beats, the wanderer with least composure is wounded. Guests come last."""
    members = wanderers(fight)
    for slot in set_bits(members):
        members &= ~(fight.cast[slot].guest << slot)
    emit(tray, Happened.OUT_OF_TIME, 0, fight.house.beat_limit)
    wound(fight, tray, fight.cast[weakest(fight, members or wanderers(fight))], reeling=False)


@compiled
def run_out_of_time(fight: Fight, tray: Tray) -> None:
    boss = out_of_time(fight)
    if boss != NOBODY:
        emit(tray, Happened.COUNTDOWN_ENDS, boss)
    outlasted = boss == NOBODY and fight.objective.goal == Goal.SURVIVE
    if fight.round_number >= fight.house.beat_limit and not outlasted:
        pay_for_the_delay(fight, tray)
    if boss == NOBODY and objective_ends_round(fight, tray):
        count_the_cost(fight, tray)
    else:
        fight.called_off = True


@compiled
def end_beat(fight: Fight, tray: Tray) -> None:
    for slot in set_bits(creatures(fight)):
        if will_lunge(fight, fight.cast[slot]):
            lunge(fight, tray, fight.cast[slot])
    if fight.has_extras and fight.closed_beat < fight.round_number:
        fight.closed_beat = fight.round_number
        for slot in set_bits(in_scene(fight)):
            end_turn(fight, tray, fight.cast[slot])
        return  # that may end the scene or set off an event. If not, the caller comes back here
    if not wanderers(fight):
        return
    if fight.round_number < final_beat(fight):
        begin_beat(fight, tray)
    else:
        run_out_of_time(fight, tray)


@compiled
def awaits_turn(fight: Fight, who: Character) -> bool:
    """Whether `who` has yet to choose in this beat. A creature already engaged does not choose."""
    return (who.status == Status.ACTIVE) & (not has_had_turn(fight, who)) & (not who.engaged)


@compiled
def next_to_choose(fight: Fight) -> int:
    """Who chooses next: anyone who is down, then the side that frames the beat, each in order."""
    found, soonest = NOBODY, 1 << 20
    for slot in set_bits(in_scene(fight)):
        who = fight.cast[slot]
        if awaits_turn(fight, who):
            goes_last = (who.side == Side.FOES) == fight.party_frames
            group = 0 if is_down(fight, who) else 1 + goes_last
            if (group << 8) + who.place < soonest:
                found, soonest = slot, (group << 8) + who.place
    return found


@compiled
def advance_to_decision(fight: Fight, tray: Tray, same_turn: bool) -> None:
    """Play on to the next decision or the end. With `same_turn`, the actor goes on if it can."""
    while not scene_ends(fight, tray):
        same_turn &= awaits_turn(fight, fight.cast[fight.actor])
        slot = fight.actor if same_turn else next_to_choose(fight)
        if slot == NOBODY:
            end_beat(fight, tray)
            continue
        who = fight.cast[slot]
        if is_down(fight, who) and blood_for(fight, who) == 0:
            fall(fight, tray, who)
            continue
        if cannot_act(fight, who) and not is_down(fight, who):
            who.last_beat = fight.round_number
            emit(tray, Happened.LOST_TURN, slot, first_of(who.conditions & fight.no_action))
            continue
        prey = enemies_of(fight, who)
        if who.side == Side.FOES and cannot_move(fight, who) and bit_count(prey) == 1:
            press(fight, tray, who, fight.cast[first_of(prey)])  # it has no other choice
            continue
        fight.actor, fight.side = slot, who.side
        fight.turns += not same_turn
        if who.side == Side.FOES:
            fight.phase = Phase.PRESS
        else:
            fight.phase = Phase.FIGHT_ON if is_down(fight, who) else Phase.INTENT
        return


@compiled
def choose_plain(fight: Fight, tray: Tray, actor: Character, verb: int) -> None:
    if verb == Plain.SKIP and fight.phase == Phase.REROLL:
        resolve(fight, tray, actor)
    elif verb == Plain.SKIP:
        fall(fight, tray, actor)
    elif verb == Plain.REROLL:
        reroll(fight, tray, actor)
    elif verb == Plain.FIGHT_ON:
        fight_on(fight, tray, actor)
    elif verb == Plain.IGNORE_WOUND:
        ignore_wounds(fight, tray, actor)
    elif verb == Plain.WITHDRAW:
        withdraw(fight, tray, actor)
    elif verb == Plain.YIELD:
        lose_well(fight, tray, actor)
    elif verb == Plain.DECLINE:
        emit(tray, Happened.DECLINED, actor.slot)
        fight.called_off = True
    else:
        emit(tray, Happened.FLED, actor.slot)
        leave(fight, actor, Status.FLED)


@compiled
def settle(fight: Fight, tray: Tray) -> None:
    """Resume after a GM's ruling. A pending reroll lapses if the roller or the target has gone."""
    actor = fight.cast[fight.actor]
    take_stock(fight)
    if fight.phase == Phase.REROLL:
        target = fight.cast[fight.held.target]
        if scene_ends(fight, tray):
            fight.phase = Phase.INTENT
            return
        if actor.status == Status.ACTIVE and target.status == Status.ACTIVE:
            if blood_for(fight, actor) > 0:
                return
            resolve(fight, tray, actor)
    advance_to_decision(fight, tray, same_turn=True)


@implements(core.step, FIGHT)
def step(fight: Fight, action: int, tray: Tray) -> None:
    if action == SETTLE:
        settle(fight, tray)
        return
    actor = fight.cast[fight.actor]
    fight.decisions += 1
    if action == START:
        take_stock(fight)
        frame_the_scene(fight)
        begin_beat(fight, tray)
    elif action < PLAIN_VERBS:
        choose_plain(fight, tray, actor, action)
    else:
        target, verb = divmod(action - PLAIN_VERBS, AIMED_VERBS)
        if verb == Aimed.PRESS:
            press(fight, tray, actor, fight.cast[target])
        else:
            hold(fight, tray, actor, verb, target)  # type: ignore[arg-type]
            if fight.phase == Phase.REROLL:
                return
    advance_to_decision(fight, tray, action == Plain.IGNORE_WOUND)
