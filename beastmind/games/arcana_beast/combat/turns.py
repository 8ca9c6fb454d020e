"""The order of play: Command, Evolve, the Action with the free move, Poison, expiry."""

from beastmind.jit.bitsets import bit, set_bits
from beastmind.jit.decorators import compiled, implements
from beastmind.rules import core
from beastmind.rules.core import SETTLE, START, Status, Winner, declare_winner
from beastmind.rules.dice import Tray, emit
from beastmind.rules.encounter_events import fire_events
from beastmind.rules.objectives import objective_ends_round
from beastmind.rules.slots import NOBODY
from beastmind.rules.teams import enemies_of, remember_damage
from ..actions import AIMED_VERBS, PLAIN_VERBS, Aimed, Plain
from ..events import Happened
from ..state import BINDER, CONDITIONS, FIGHT, Beast, Condition, Fight, Phase
from .acting import take_aimed_action, take_plain_action
from .applying import restore_hp
from .attacks import intercept, resolve_attack
from .beasts import form_of, has_binder, pair_of
from .combos import reset_combo_on, reset_combo_unless_attacked
from .commands import give_command, use_home_made_item
from .conditions import NEGATIVE, expire_conditions, has, remove_conditions, start_durations
from .critical_moves import make_critical_moves
from .ending import combat_ends
from .evolution import change_stage, evolutions_open
from .initiative import join_fight, next_in_order
from .knockout import retreat, take_damage
from .legal import can_move_freely, has_action


@compiled
def start_turn(fight: Fight, tray: Tray, beast: Beast) -> None:
    beast.defending = beast.surging = beast.encouraged = beast.in_smoke = False
    others = ~bit(beast.slot)
    higher_stages = 0  # those in its zone. Facing one may startle a Skittish beast
    for slot in range(fight.count):
        other = fight.beasts[slot]
        other.guards &= others
        other.binder.guards &= others
        other.assists &= others
        higher_stages |= ((other.zone == beast.zone) & (other.stage > beast.stage)) << slot
    beast.alarmed |= higher_stages & enemies_of(fight, beast) != 0
    start_durations(beast)
    form = form_of(beast)
    if form.regenerate and beast.hp < form.max_hp:
        emit(tray, Happened.REGENERATED, beast.slot)
        restore_hp(tray, beast, form.regenerate)

    turn, stunned = fight.turn, has(beast, Condition.STUNNED)
    turn.beast, turn.moved, turn.acted = beast.slot, stunned, stunned or beast.owes_action
    turn.direct = turn.insight = turn.attacked = turn.left_an_enemy = turn.was_cornered = False
    turn.extra_actions = 0
    if stunned:
        emit(tray, Happened.STUNNED_TURN, beast.slot)
    else:
        reset_combo_on(fight, beast)
        if beast.owes_action:
            emit(tray, Happened.ACTION_LOST, beast.slot)
    beast.owes_action, beast.last_round = False, fight.round_number
    fight.turns += 1
    fight.phase = Phase.MOVE if stunned else Phase.COMMAND


@compiled
def suffer_home_made_conditions(fight: Fight, tray: Tray, beast: Beast) -> None:
    """The damage and healing of those that the beast has had since its turn began."""
    for own in set_bits((beast.conditions & beast.expiring) >> CONDITIONS):
        rule = fight.conditions[own]
        if rule.damage and beast.status == Status.ACTIVE:
            emit(tray, Happened.CONDITION_DAMAGE, beast.slot, CONDITIONS + own, rule.damage)
            take_damage(fight, tray, beast.slot, rule.damage)
        if rule.heal and beast.status == Status.ACTIVE and beast.hp < form_of(beast).max_hp:
            emit(tray, Happened.REGENERATED, beast.slot)
            restore_hp(tray, beast, rule.heal)


@compiled
def end_turn(fight: Fight, tray: Tray, beast: Beast) -> None:
    reset_combo_unless_attacked(fight, beast)
    beast.left_an_enemy = fight.turn.left_an_enemy
    beast.parted_from = 0
    if has(beast, Condition.POISONED):
        emit(tray, Happened.POISON, beast.slot, beast.poison)
        for poisoner in set_bits(beast.poisoned_by):
            remember_damage(beast, poisoner, beast.poison)
        take_damage(fight, tray, beast.slot, beast.poison)
    if beast.conditions >> CONDITIONS:
        suffer_home_made_conditions(fight, tray, beast)
    if fight.house.surge_ends_with_turn:
        beast.surging = False
    expire_conditions(tray, beast)


@compiled
def next_turn(fight: Fight, tray: Tray) -> None:
    """Start the next beast's turn or, if all have had theirs, the next round."""
    slot = next_in_order(fight)
    if slot != NOBODY:
        start_turn(fight, tray, fight.beasts[slot])
    elif objective_ends_round(fight, tray):
        return
    elif fight.capped and fight.round_number >= fight.house.round_limit:
        declare_winner(fight, tray, Winner.STANDOFF)
    else:
        make_critical_moves(fight, tray)
        fight.round_number += 1
        emit(tray, Happened.ROUND, 0, fight.round_number)


@compiled
def begin_extra_action(fight: Fight, tray: Tray, beast: Beast) -> None:
    """A form with `actions` takes its next. A Command's benefit was for the one before."""
    turn = fight.turn
    turn.extra_actions += 1
    turn.acted = turn.direct = turn.insight = False
    if fight.phase == Phase.ACTION and has_action(fight, beast):
        emit(tray, Happened.EXTRA_ACTION, beast.slot)


@compiled
def advance_to_decision(fight: Fight, tray: Tray, beast: Beast) -> bool:
    """Skip to the turn's next phase with more than one choice. False if the turn is over."""
    if beast.status != Status.ACTIVE:
        return False
    if fight.phase == Phase.INTERCEPT or fight.phase == Phase.HEALING_TOUCH:
        # A ruling may have taken the decision away.
        other = pair_of(fight, fight.turn.target)
        intercepting = fight.phase == Phase.INTERCEPT
        at_stake = has_binder(other) if intercepting else other.conditions & NEGATIVE
        if other.status != Status.ACTIVE or not at_stake:
            fight.phase = Phase.MOVE
    has_another = fight.turn.extra_actions < form_of(beast).extra_actions
    if has_another and fight.turn.acted and fight.phase <= Phase.ACTION:
        begin_extra_action(fight, tray, beast)
    if fight.phase == Phase.COMMAND and not has_binder(beast):
        fight.phase = Phase.EVOLVE
    if fight.phase == Phase.EVOLVE and not evolutions_open(fight, beast):
        fight.phase = Phase.ACTION
    if fight.phase == Phase.ACTION and not has_action(fight, beast):
        fight.phase = Phase.MOVE
    return fight.phase != Phase.MOVE or can_move_freely(fight, beast)


@compiled
def choose_plain(fight: Fight, tray: Tray, beast: Beast, verb: int) -> bool:
    """Carry out a choice that has no target. True if an attack is now to be rolled."""
    phase = fight.phase
    fight.phase = Phase.EVOLVE if phase == Phase.COMMAND else Phase.ACTION
    if verb == Plain.SKIP:
        fight.turn.moved |= phase == Phase.MOVE
        return phase == Phase.INTERCEPT
    emit(tray, Happened.CHOSE, fight.actor, verb, phase)
    if verb == Plain.RETREAT or verb == Plain.CALL_BACK_RETREAT:
        retreat(fight, tray, beast, verb == Plain.CALL_BACK_RETREAT)
    elif phase == Phase.COMMAND:
        give_command(fight, tray, beast, verb)
    elif phase == Phase.EVOLVE:
        change_stage(tray, beast, verb - Plain.EVOLVE)
    elif phase == Phase.HEALING_TOUCH:
        remove_conditions(tray, fight.beasts[fight.turn.target], bit(verb - Plain.REMOVE_CONDITION))
    elif phase == Phase.INTERCEPT:
        intercept(fight, fight.beasts[fight.actor])
    else:
        take_plain_action(fight, tray, beast, verb)
    return phase == Phase.INTERCEPT


@compiled
def choose_aimed(fight: Fight, tray: Tray, beast: Beast, verb: int, target: int) -> bool:
    """Likewise for a choice that has a target."""
    if verb < Aimed.USE_ITEM:
        return take_aimed_action(fight, tray, beast, verb, target)
    fight.phase = Phase.EVOLVE
    use_home_made_item(fight, tray, beast, verb - Aimed.USE_ITEM, target)
    return False


@implements(core.step, FIGHT)
def step(fight: Fight, action: int, tray: Tray) -> None:
    beast = fight.beasts[fight.turn.beast]
    fight.decisions += action != SETTLE
    if action == START:
        for slot in range(fight.count):
            if fight.beasts[slot].status == Status.ACTIVE:
                join_fight(fight, tray, fight.beasts[slot])
    elif action != SETTLE:
        if action < PLAIN_VERBS:
            attacks = choose_plain(fight, tray, beast, action)
        else:
            target, verb = divmod(action - PLAIN_VERBS, AIMED_VERBS)
            attacks = choose_aimed(fight, tray, beast, verb, target)
        if attacks:
            resolve_attack(fight, tray, beast)

    while True:
        fire_events(fight, tray)
        if combat_ends(fight, tray):
            return
        if fight.phase == Phase.BETWEEN_TURNS:
            next_turn(fight, tray)
            beast = fight.beasts[fight.turn.beast]
        elif advance_to_decision(fight, tray, beast):
            reacting = fight.phase == Phase.INTERCEPT
            fight.actor = fight.turn.target - BINDER if reacting else beast.slot
            fight.side = fight.beasts[fight.actor].side
            return
        else:
            end_turn(fight, tray, beast)
            fight.phase = Phase.BETWEEN_TURNS
