"""Building an attack's two pools. The roll, the odds and the observation all come from here."""

from beastmind.jit.bitsets import bit_count, has_bit, set_bits
from beastmind.jit.decorators import compiled, inlined, kernel
from beastmind.rules.slots import NOBODY, first_of
from ..state import BINDER, Attack, Beast, Condition, Effect, Fight, Range, RollKind
from .arsenal import attack_dice
from .beasts import damage_score, form_of, pair_of
from .combos import combo_damage, combo_links
from .conditions import has
from .damage import Strike
from .odds import Odds, chance_to_pass, strike_odds
from .pools import Dice, Mode, Pool, add_dice, agility_pool, beast_pool, binder_pool, boost, setback
from .positioning import cornered, flanking, guard_of, hindered, huddle_of, obscured

NOTHING, IGNORE_OBSCURED, IGNORE_COVER, IGNORE_HIGH_GROUND = range(-1, 3)


@compiled
def elemental_matchup(fight: Fight, element: int, against: int) -> int:
    matchups = fight.chart[element]
    return has_bit(matchups.strong, against) - has_bit(matchups.weak, against)


@compiled
def stage_difference(attacker: Beast, target: Beast) -> int:
    both_beasts = not (attacker.lone_binder | target.lone_binder)
    return max(-2, min(2, attacker.stage - target.stage)) * both_beasts


@inlined
def attack_pool(
    fight: Fight, attacker: Beast, attack: Attack, target: int, closing: bool, ignored: int
) -> Pool:
    """The attacker's dice. `closing` assumes that it will first use its free move to go Close."""
    form, defender = form_of(attacker), pair_of(fight, target)
    kind = RollKind.MELEE if attack.range == Range.MELEE else RollKind.RANGED
    tested_first = hindered(fight, attacker, attacker.zone) & closing
    pool = beast_pool(fight, attacker, kind, attack_dice(form, attack), not tested_first)

    pool = add_dice(pool, Dice.DIRECT, fight.turn.direct)
    pool = add_dice(pool, Dice.COMBO, combo_links(fight, attacker, target) > 0)
    overcharged = attack.effect == Effect.OVERCHARGE
    pool = add_dice(pool, Dice.OVERCHARGE, fight.house.overcharge_dice * overcharged)
    if attacker.high_ground and not closing:
        as_high = target < BINDER and defender.high_ground and ignored != IGNORE_HIGH_GROUND
        pool = add_dice(pool, Dice.HIGH_GROUND, not as_high)
    if target < BINDER:
        pool = add_dice(pool, Dice.FLANKING, flanking(attacker, defender))
        pool = add_dice(pool, Dice.STAGE, stage_difference(attacker, defender))
        element = attack.element if attack.element else form.element
        matchup = elemental_matchup(fight, element, form_of(defender).element)
        pool = boost(pool, Mode.ELEMENT, matchup)

    pool = setback(pool, Mode.OBSCURED, obscured(fight, defender) and ignored != IGNORE_OBSCURED)
    pool = setback(pool, Mode.DISORIENTED, has(attacker, Condition.DISORIENTED))
    return setback(pool, Mode.BLINDED, has(attacker, Condition.BLINDED))


@inlined
def dodge_pool(fight: Fight, target: int, cover_helps: bool, closing: bool) -> Pool:
    beast = pair_of(fight, target)
    if target >= BINDER:
        binder = beast.binder.form
        return binder_pool(fight, beast, RollKind.DODGE, binder.agility + binder.ranks.dodge)
    form = form_of(beast)
    pool = beast_pool(fight, beast, RollKind.DODGE, form.agility + form.ranks.dodge, next_roll=True)
    pool = add_dice(pool, Dice.COVER, beast.cover and cover_helps)
    pool = add_dice(pool, Dice.ENCOURAGE, beast.encouraged)
    pool = boost(pool, Mode.DEFEND, beast.defending)
    pool = setback(pool, Mode.CORNERED, cornered(fight, beast, closing))
    pool = setback(pool, Mode.VULNERABLE, has(beast, Condition.VULNERABLE))
    return setback(pool, Mode.BLINDED, has(beast, Condition.BLINDED))


@inlined
def _strike(
    fight: Fight, attacker: Beast, attack: Attack, target: int, closing: bool, ignored: int
) -> Strike:
    defender = pair_of(fight, target)
    return Strike(
        target,
        attack_pool(fight, attacker, attack, target, closing, ignored),
        dodge_pool(fight, target, attack.range != Range.MELEE and ignored != IGNORE_COVER, closing),
        damage_score(attacker),
        combo_damage(fight, attacker, target),
        has(attacker, Condition.WEAKENED),
        (defender.binder.stamina if target >= BINDER else defender.hp) + 0,
    )


@compiled
def costliest_benefit(
    fight: Fight, attacker: Beast, attack: Attack, target: int, closing: bool
) -> int:
    """Which of the target's benefits (Obscured, Cover, High Ground) prevents the most damage."""
    defender = pair_of(fight, target)
    benefits = obscured(fight, defender) << IGNORE_OBSCURED | defender.cover << IGNORE_COVER
    benefits |= defender.high_ground << IGNORE_HIGH_GROUND
    costliest, most = first_of(benefits), -1.0
    for benefit in set_bits(benefits if bit_count(benefits) > 1 else 0):
        damage = strike_odds(_strike(fight, attacker, attack, target, closing, benefit)).damage
        if damage > most:
            costliest, most = benefit, damage
    return costliest


@inlined
def plan_strike(
    fight: Fight, attacker: Beast, attack: Attack, target: int, closing: bool
) -> Strike:
    """After Strategize, the attack ignores whichever of the target's benefits costs it most."""
    ignored = NOTHING
    if fight.turn.insight:
        ignored = costliest_benefit(fight, attacker, attack, target, closing)
    return _strike(fight, attacker, attack, target, closing, ignored)


@compiled
def final_target(fight: Fight, declared: int) -> int:
    """Who is really attacked. A Guard redirects an attack once, and is not guarded in turn."""
    guard = guard_of(fight, declared)
    return declared if guard == NOBODY else guard


@compiled
def must_close(fight: Fight, attacker: Beast, attack: Attack, declared: int) -> bool:
    return (attack.range == Range.MELEE) & (attacker.huddle != huddle_of(fight, declared))


@inlined
def predict_strike(fight: Fight, attacker: Beast, attack: Attack, declared: int) -> Strike:
    """The strike that choosing this attack leads to, if no one Intercepts."""
    closing = must_close(fight, attacker, attack, declared)
    return plan_strike(fight, attacker, attack, final_target(fight, declared), closing)


@inlined
def attack_odds(fight: Fight, attacker: Beast, attack: Attack, declared: int) -> Odds:
    """The exact odds, including the chance that difficult ground stops the attacker."""
    odds = strike_odds(predict_strike(fight, attacker, attack, declared))
    if hindered(fight, attacker, attacker.zone) & must_close(fight, attacker, attack, declared):
        agility = agility_pool(fight, attacker, directed=False)
        arrives = chance_to_pass(agility, fight.house.terrain_difficulty)
        return Odds(arrives * odds.hit, arrives * odds.damage, arrives * odds.knockout)
    return odds


@kernel
def preview(fight: Fight, which: int, declared: int) -> tuple[Strike, Odds]:
    """The pools and odds of one of the actor's attacks, for menus."""
    attacker = fight.beasts[fight.actor]
    attack = form_of(attacker).attacks[which]
    strike = predict_strike(fight, attacker, attack, declared)
    return strike, attack_odds(fight, attacker, attack, declared)
