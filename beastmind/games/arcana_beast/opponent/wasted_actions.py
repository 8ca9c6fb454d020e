"""Which Actions and free moves are wasted."""

from beastmind.jit.bitsets import bit, bit_count, has_bit, set_bits
from beastmind.jit.decorators import compiled
from beastmind.policies.narrowing import NO_CHOICE, allow, keep_only, narrow, targets_of
from beastmind.policies.objectives import is_key_member, key_targets, wants_the_place, wins_on_time
from beastmind.policies.questions import ward_of
from beastmind.rules.core import ActionBitset, Behavior
from beastmind.rules.slots import NOBODY
from beastmind.rules.teams import allies_of, enemies_of
from ..actions import Aimed, Plain
from ..combat.attacks import usual_amount
from ..combat.beasts import form_of
from ..combat.conditions import NEGATIVE, has, immobile, resists
from ..combat.effects import effects_of, inflicted, is_area, numbered_effects
from ..combat.positioning import (
    close_enemies,
    guard_of,
    hindered,
    in_huddle,
    in_zone,
    near_enemies,
    zone_has,
)
from ..combat.strikes import attack_odds, final_target, must_close
from ..scripts.duty import can_be_attacked
from ..scripts.greedy import PATIENCE, can_afford_to_wait, no_attacks_yet
from ..scripts.limits import ANY_ZONE, ATTACK_BEAST, VERBS, post_of
from ..scripts.values import attack_value, value_without_a_roll
from ..scripts.weights import TUNED
from ..state import (
    ATTACKS,
    FIRST_HOME_MADE,
    FIRST_SPECIAL,
    ZERO_POWER,
    Beast,
    Condition,
    Feature,
    Fight,
    Form,
    Range,
)

FLIGHTS = ANY_ZONE << Plain.FLY
POSITIONS = bit(Plain.TAKE_HIGH_GROUND) | bit(Plain.TAKE_COVER)
FOR_A_CLOSE_ALLY = bit(Aimed.ASSIST) | bit(Aimed.GUARD) | bit(Aimed.HEALING_TOUCH)
# The value of the best attack from where it stands, as a share of the best attack of all.
WORTH_TAKING, WORTH_KEEPING = 0.7, 0.4


@compiled
def is_in_danger(fight: Fight, beast: Beast) -> bool:
    """Whether an enemy could attack the beast before its next turn, perhaps by flying in."""
    for slot in set_bits(enemies_of(fight, beast)):
        if fight.beasts[slot].zone == beast.zone or form_of(fight.beasts[slot]).mobile:
            return True
    return can_be_attacked(fight, beast)


@compiled
def is_a_sitting_target(fight: Fight, beast: Beast) -> bool:
    """Far enemies are attacking, they can reach it where it is, and waiting wins nothing."""
    has_cause = wins_on_time(fight, beast.side) or is_key_member(fight, beast)
    return can_be_attacked(fight, beast) and not (has_cause or no_attacks_yet(fight))


@compiled
def shoots(form: Form) -> bool:
    """Whether a ranged attack suits it about as well as a melee one."""
    return form.technique + form.ranks.ranged + 1 >= form.brawn + form.ranks.melee


@compiled
def flanked_by(fight: Fight, beast: Beast) -> int:
    found = 0
    for slot in set_bits(enemies_of(fight, beast)):
        found |= has_bit(fight.beasts[slot].flanked_by, beast.slot) << slot
    return found


@compiled
def holds_a_position(fight: Fight, beast: Beast) -> bool:
    """One that it would lose by moving."""
    return beast.high_ground or beast.cover or flanked_by(fight, beast) != 0


@compiled
def joined_an_ally(fight: Fight, beast: Beast) -> bool:
    """Whether its free move, before its Action, has taken it Close to an ally."""
    may_have_failed = hindered(fight, beast, beast.zone)
    has_joined = fight.turn.moved and not (may_have_failed or fight.turn.extra_actions)
    return has_joined and in_huddle(fight, beast.huddle) & allies_of(fight, beast) != 0


@compiled
def value_of_help(fight: Fight, beast: Beast, verb: int, slot: int) -> float:
    """`greedy`'s value of an item, a touch, or a Special that is not an attack."""
    form = form_of(beast)
    number, usual = form.touch + 0, 0
    if verb >= Aimed.USE_ITEM:
        number = beast.binder.home_made_items[verb - Aimed.USE_ITEM].effect + 0
        usual = fight.house.item_healing + 0
    elif verb < ATTACKS:
        number, usual = form.attacks[verb].effect + 0, usual_amount(beast, form.attacks[verb])
    effects = numbered_effects(fight, number)
    return value_without_a_roll(fight, beast, effects, slot, usual, TUNED[0])


@compiled
def helped_by(fight: Fight, beast: Beast, verb: int, among: int) -> int:
    """Those on whom such a choice does some good."""
    found = 0
    for slot in set_bits(among):
        cures = verb == Aimed.HEALING_TOUCH and form_of(beast).healing_touch
        does_good = cures and fight.beasts[slot].conditions & NEGATIVE != 0
        if not does_good and (verb != Aimed.HEALING_TOUCH or form_of(beast).touch):
            does_good = value_of_help(fight, beast, verb, slot) > 0
        found |= does_good << slot
    return found


@compiled
def worth_guarding(fight: Fight, beast: Beast) -> int:
    """The allies who are in danger, and neither have a Guard nor are one."""
    found = guards = 0
    for slot in set_bits(allies_of(fight, beast)):
        guard = guard_of(fight, slot)
        guards |= 0 if guard == NOBODY else bit(guard)
        found |= (guard == NOBODY and is_in_danger(fight, fight.beasts[slot])) << slot
    guard = guard_of(fight, beast.slot)
    return 0 if guard != NOBODY else found & ~guards


@compiled
def worth_assisting(fight: Fight, beast: Beast) -> int:
    """The allies who have a roll coming: an enemy shares their zone."""
    return allies_of(fight, beast) & in_zone(fight, beast.zone) * (near_enemies(fight, beast) != 0)


@compiled
def zones_with(fight: Fight, members: int) -> int:
    zones = 0
    for slot in set_bits(members):
        zones |= bit(fight.beasts[slot].zone)
    return zones


@compiled
def useful_moves(fight: Fight, beast: Beast) -> tuple[int, int]:
    """After the Action: the plain verbs that are of use, and whom it is of use to go Close to."""
    plain, joins, close = bit(Plain.SKIP), 0, close_enemies(fight, beast)
    form, near, is_guarding = form_of(beast), near_enemies(fight, beast), False
    for slot in set_bits(allies_of(fight, beast)):
        is_guarding |= has_bit(fight.beasts[slot].guards, beast.slot)
    if holds_a_position(fight, beast) or is_guarding:
        return plain, 0
    dead_end = zone_has(fight, beast.zone, Feature.DEAD_END)
    # An enemy's free move follows it at no cost, unless one of these holds.
    leaves = beast.flanked_by != 0 or form.mobile or beast.behavior == Behavior.SKITTISH
    leaves |= dead_end and bit_count(close) > 1
    for slot in set_bits(close):
        enemy = fight.beasts[slot]
        leaves |= hindered(fight, enemy, enemy.zone) or enemy.high_ground or enemy.cover
        leaves |= has(enemy, Condition.SLOWED) or immobile(fight, enemy)
    # One that spent its Action on moving could have ended where it liked.
    has_moved = not (fight.turn.attacked or beast.defending or beast.behavior == Behavior.SKITTISH)
    stays = has_moved or guard_of(fight, beast.slot) != NOBODY
    plain |= (close != 0 and leaves and not stays) << Plain.STEP_AWAY
    # Where closing in takes a Test, a free try now may spare it a failed attack next turn.
    closes = beast.behavior == Behavior.PACK
    closes |= hindered(fight, beast, beast.zone) and not shoots(form)
    for slot in set_bits(near * (not close and not stays)):
        enemy = fight.beasts[slot]
        corners = dead_end and close_enemies(fight, enemy) != 0
        joins |= (form_of(enemy).mobile or corners or closes) << slot
    if beast.behavior == Behavior.DEFENSIVE:
        joins = bit(ward_of(fight, beast))
        plain |= bit(post_of(fight, beast)) << Plain.FLY
    held = zones_with(fight, enemies_of(fight, beast))
    if wants_the_place(fight, beast):
        plain |= bit(fight.objective.place) << Plain.FLY
    is_there = wants_the_place(fight, beast) and beast.zone == fight.objective.place
    if near and not (is_there or has_moved):
        plain |= (ANY_ZONE & ~held) << Plain.FLY  # hit and run
    return plain, joins


@compiled
def drop_futile_attacks(fight: Fight, beast: Beast, choices: ActionBitset) -> None:
    """Drop a Special whose condition cannot land, if one that is as strong has a use."""
    form = form_of(beast)
    for which in range(FIRST_SPECIAL, ZERO_POWER):
        attack = form.attacks[which]
        effects = effects_of(fight, attack)
        if not effects.hostile:
            choices.targets[which] = helped_by(fight, beast, which, choices.targets[which])
        for slot in set_bits(choices.targets[which] * effects.hostile):
            resisted = resists(fight.beasts[final_target(fight, attack, slot)])
            futile = False
            if is_area(effects) or attack.effect >= FIRST_HOME_MADE:
                futile = attack_value(fight, beast, which, slot, TUNED[0]) <= 0
            elif inflicted(effects) and not inflicted(effects) & ~resisted:
                damage = attack_odds(fight, beast, attack, slot).damage
                for other in range(ZERO_POWER):
                    rival = form.attacks[other]
                    has_a_use = other < FIRST_SPECIAL
                    has_a_use |= inflicted(effects_of(fight, rival)) & ~resisted != 0
                    if has_a_use and has_bit(choices.targets[other], slot):
                        futile |= attack_odds(fight, beast, rival, slot).damage >= damage
            choices.targets[which] &= ~(futile << slot)
    if not effects_of(fight, form.attacks[ZERO_POWER]).hostile:
        choices.targets[ZERO_POWER] = helped_by(
            fight, beast, ZERO_POWER, choices.targets[ZERO_POWER]
        )


@compiled
def value_of_staying(fight: Fight, beast: Beast, choices: ActionBitset) -> float:
    """That of the best attack that needs no move, as a share of the best of all."""
    staying, best = 0.0, 1e-9
    for which in range(ATTACKS):
        for slot in set_bits(choices.targets[which] & enemies_of(fight, beast)):
            value = attack_value(fight, beast, which, slot, TUNED[0])
            best = max(best, value)
            if not must_close(fight, beast, form_of(beast).attacks[which], slot):
                staying = max(staying, value)
    return staying / best


@compiled
def stay_put(fight: Fight, beast: Beast, choices: ActionBitset) -> None:
    close = in_huddle(fight, beast.huddle)
    for which in range(ATTACKS):
        if form_of(beast).attacks[which].range == Range.MELEE:
            choices.targets[Aimed.ATTACK + which] &= close
            choices.targets[Aimed.ATTACK_BINDER + which] = 0
    narrow(choices, bit(Aimed.JOIN) | bit(Aimed.CHARGE) | bit(Aimed.GUARD_BINDER), 0)
    narrow(choices, bit(Aimed.FLANK), close)
    choices.plain &= POSITIONS | bit(Plain.DEFEND) | VERBS.flee


@compiled
def drop_wasted_moves(fight: Fight, beast: Beast, choices: ActionBitset, reach: int) -> None:
    """A beast leaves its zone to reach the enemy, its ward or the place, or to play for time."""
    enemies, near = enemies_of(fight, beast), near_enemies(fight, beast)
    wanted = key_targets(fight, beast) & ~reach if reach else enemies
    zones = zones_with(fight, wanted | enemies * (not near))
    flights = zones_with(fight, enemies) if form_of(beast).mobile and not fight.turn.moved else 0
    errands = 0
    if wants_the_place(fight, beast):
        errands = bit(fight.objective.place)
    elif beast.behavior == Behavior.DEFENSIVE:
        errands = bit(post_of(fight, beast))
    elif near and (wins_on_time(fight, beast.side) or is_key_member(fight, beast)):
        errands = ANY_ZONE & ~zones_with(fight, enemies)
    zones = (zones | errands) & ~bit(beast.zone)
    flights = (flights | errands) << Plain.FLY & choices.plain
    by_foot = zones & ~(flights >> Plain.FLY)
    choices.plain &= flights | by_foot << Plain.REPOSITION | ~(bit(Plain.TAKE_HIGH_GROUND) - 1)
    charges = 0
    for slot in set_bits(choices.targets[Aimed.CHARGE]):
        charges |= has_bit(by_foot, fight.beasts[slot].zone) << slot
    choices.targets[Aimed.CHARGE] = charges


@compiled
def drop_wasted_help(fight: Fight, beast: Beast, choices: ActionBitset) -> None:
    """A free move to an ally comes before the Action only to Guard, Assist or touch it."""
    guarded, assisted = worth_guarding(fight, beast), worth_assisting(fight, beast)
    touched, form = 0, form_of(beast)
    if form.healing_touch or form.touch:
        touched = helped_by(fight, beast, Aimed.HEALING_TOUCH, fight.teams[beast.side].active)
    choices.targets[Aimed.GUARD] &= guarded
    choices.targets[Aimed.ASSIST] &= assisted
    choices.targets[Aimed.HEALING_TOUCH] &= touched
    is_sure = not (hindered(fight, beast, beast.zone) or fight.turn.extra_actions)
    joins = (guarded | touched) * (is_sure and beast.behavior == Behavior.NONE)
    if beast.behavior == Behavior.DEFENSIVE:
        joins = bit(ward_of(fight, beast))
    choices.targets[Aimed.JOIN] &= joins


@compiled
def hard_going(fight: Fight, beast: Beast) -> int:
    """The zones that it takes a Test to enter."""
    zones = 0
    for zone in range(fight.zone_count):
        zones |= (zone != beast.zone and hindered(fight, beast, zone)) << zone
    return zones


@compiled
def keep_to_the_plan(fight: Fight, beast: Beast, choices: ActionBitset, reach: int) -> None:
    """What a Command or a free move was spent on must follow it."""
    enemies, turn = enemies_of(fight, beast), fight.turn
    has_flown = turn.moved and form_of(beast).mobile and not turn.extra_actions
    if turn.direct or turn.insight:
        tested = hard_going(fight, beast) * turn.direct
        plain = choices.plain & (tested << Plain.REPOSITION | VERBS.flee)
        plain |= choices.plain & zones_with(fight, enemies) << Plain.FLY
        if reach or plain:
            keep_only(choices, plain, VERBS.attack | bit(Aimed.CHARGE))
            narrow(choices, ATTACK_BEAST, enemies)
            for slot in set_bits(choices.targets[Aimed.CHARGE]):
                choices.targets[Aimed.CHARGE] &= ~(
                    (not has_bit(tested, fight.beasts[slot].zone)) << slot
                )
    elif joined_an_ally(fight, beast) and targets_of(choices, FOR_A_CLOSE_ALLY):
        keep_only(choices, 0, FOR_A_CLOSE_ALLY if beast.behavior == Behavior.NONE else -1)
    elif has_flown and reach:
        keep_only(choices, 0, VERBS.attack)


@compiled
def drop_wasted_actions(fight: Fight, beast: Beast, choices: ActionBitset, duty: int) -> None:
    """The `duty` stays among them, unless a Command or a move has been spent on something else."""
    enemies, form = enemies_of(fight, beast), form_of(beast)
    drop_futile_attacks(fight, beast, choices)
    reach = targets_of(choices, ATTACK_BEAST) & enemies
    drop_wasted_moves(fight, beast, choices, reach)
    drop_wasted_help(fight, beast, choices)
    in_position = holds_a_position(fight, beast)
    if reach and (in_position or choices.plain & POSITIONS):
        staying = value_of_staying(fight, beast, choices)
        choices.plain &= ~(
            POSITIONS * (staying < WORTH_TAKING and beast.behavior != Behavior.TACTICAL)
        )
        if in_position and (
            staying >= WORTH_KEEPING or (staying > 0 and beast.behavior == Behavior.TACTICAL)
        ):
            stay_put(fight, beast, choices)
    elif not reach:
        waits = can_afford_to_wait(fight, beast) and beast.behavior == Behavior.NONE
        is_early = fight.round_number < PATIENCE
        waits &= not form.mobile  # it can cross and attack in one turn
        choices.plain &= ~(POSITIONS * (not (waits and shoots(form) and is_early)))
        if in_position and waits:
            stay_put(fight, beast, choices)
        elif beast.behavior == Behavior.NONE and is_a_sitting_target(fight, beast):
            choices.plain &= ~bit(Plain.DEFEND)
    if reach and not is_in_danger(fight, beast):
        choices.plain &= ~bit(Plain.DEFEND)
    if beast.behavior == Behavior.NONE:
        choices.plain &= ~VERBS.flee  # an open fight is never given up
    if duty != NO_CHOICE:
        allow(choices, duty)

    keep_to_the_plan(fight, beast, choices, reach)
