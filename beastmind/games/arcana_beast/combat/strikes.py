"""Building an attack's two pools. The roll, the odds and the observation all come from here."""

from beastmind.jit.bitsets import bit_count, has_bit, set_bits
from beastmind.jit.decorators import compiled, inlined, kernel
from beastmind.rules.slots import NOBODY, first_of
from ..state import BINDER, Attack, Beast, Condition, Fight, Range, RollKind
from .arsenal import attack_dice
from .beasts import damage_score, form_of, pair_of
from .combos import combo_damage, combo_links
from .conditions import has
from .damage import Strike
from .effects import effects_of, is_area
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
    overcharged = effects_of(fight, attack).overcharge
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


@compiled
def armor_of(fight: Fight, target: int) -> int:
    return 0 if target >= BINDER else form_of(fight.beasts[target]).armor


@compiled
def hp_to_lose(fight: Fight, target: int) -> int:
    defender = pair_of(fight, target)
    return defender.binder.stamina + 0 if target >= BINDER else defender.hp + defender.shield


@inlined
def _strike(
    fight: Fight, attacker: Beast, attack: Attack, target: int, closing: bool, ignored: int
) -> Strike:
    return Strike(
        target,
        attack_pool(fight, attacker, attack, target, closing, ignored),
        dodge_pool(fight, target, attack.range != Range.MELEE and ignored != IGNORE_COVER, closing),
        damage_score(attacker),
        effects_of(fight, attack).damage + 0,
        combo_damage(fight, attacker, target),
        has(attacker, Condition.WEAKENED),
        armor_of(fight, target),
        hp_to_lose(fight, target),
    )


@inlined
def spread_to(fight: Fight, strike: Strike, attack: Attack, target: int, closing: bool) -> Strike:
    """The same attack roll, against another of its targets. A Combo counts only for the first."""
    if target == strike.target:
        return strike
    joining = closing and huddle_of(fight, target) == huddle_of(fight, strike.target)
    return Strike(
        target,
        strike.attack,
        dodge_pool(fight, target, attack.range != Range.MELEE, joining),
        strike.damage_score,
        strike.bonus,
        0,
        strike.weakened,
        armor_of(fight, target),
        hp_to_lose(fight, target),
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
def final_target(fight: Fight, attack: Attack, declared: int) -> int:
    """Who is really attacked. A Guard redirects an attack on one target, and only once."""
    guard = guard_of(fight, declared)
    return declared if guard == NOBODY or is_area(effects_of(fight, attack)) else guard


@compiled
def must_close(fight: Fight, attacker: Beast, attack: Attack, declared: int) -> bool:
    return (attack.range == Range.MELEE) & (attacker.huddle != huddle_of(fight, declared))


@inlined
def predict_strike(fight: Fight, attacker: Beast, attack: Attack, declared: int) -> Strike:
    """The strike that choosing this attack leads to, if no one Intercepts."""
    closing = must_close(fight, attacker, attack, declared)
    return plan_strike(fight, attacker, attack, final_target(fight, attack, declared), closing)


@inlined
def _after_the_ground(
    fight: Fight, attacker: Beast, attack: Attack, declared: int, odds: Odds
) -> Odds:
    """The odds, allowing for the chance that difficult ground stops the attacker."""
    if hindered(fight, attacker, attacker.zone) & must_close(fight, attacker, attack, declared):
        agility = agility_pool(fight, attacker, directed=False)
        arrives = chance_to_pass(agility, fight.house.terrain_difficulty)
        return Odds(arrives * odds.hit, arrives * odds.damage, arrives * odds.knockout)
    return odds


@inlined
def attack_odds(fight: Fight, attacker: Beast, attack: Attack, declared: int) -> Odds:
    """The exact odds against the declared target, or its Guard."""
    odds = strike_odds(predict_strike(fight, attacker, attack, declared))
    return _after_the_ground(fight, attacker, attack, declared, odds)


@compiled
def odds_on_another(
    fight: Fight, attacker: Beast, attack: Attack, declared: int, target: int
) -> Odds:
    """The exact odds against any of those whom an attack on an area reaches."""
    closing = must_close(fight, attacker, attack, declared)
    strike = predict_strike(fight, attacker, attack, declared)
    odds = strike_odds(spread_to(fight, strike, attack, target, closing))
    return _after_the_ground(fight, attacker, attack, declared, odds)


@kernel
def preview(fight: Fight, which: int, declared: int, target: int) -> tuple[Strike, Odds]:
    """The pools of one of the actor's attacks, and its odds against a target, for menus."""
    attacker = fight.beasts[fight.actor]
    attack = form_of(attacker).attacks[which]
    strike = predict_strike(fight, attacker, attack, declared)
    target = strike.target if target == declared else target
    return strike, odds_on_another(fight, attacker, attack, declared, target)
