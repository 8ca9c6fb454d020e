"""Which attacks a beast has, and which of them are ready."""

from beastmind.jit.bitsets import bit, has_bit, set_bits
from beastmind.jit.decorators import compiled, inlined
from ..state import ATTACKS, FIRST_SPECIAL, ZERO_POWER, Attack, Beast, Fight, Form, Range
from .beasts import form_of, trigger_holds, uses_left
from .effects import effects_of, printed_parts

ORDINARY_ATTACKS = bit(FIRST_SPECIAL) - 1
SPECIALS = bit(ZERO_POWER) - bit(FIRST_SPECIAL)


@compiled
def attack_dice(form: Form, attack: Attack) -> int:
    """Stat + Quality ranks + the Special's rank."""
    melee, ranged = form.brawn + form.ranks.melee, form.technique + form.ranks.ranged
    return (melee if attack.range == Range.MELEE else ranged) + attack.rank


@compiled
def summarize_attacks(fight: Fight, form: Form) -> None:
    """Fill in the form's `arsenal`, so that later code need not loop over its attacks."""
    attacks = damaging = long_range = rank = effects = special_dice = zero_power_dice = 0
    for which in range(ATTACKS):
        attack = form.attacks[which]
        attacks |= (attack.range != Range.NONE) << which
        damaging |= effects_of(fight, attack).hostile << which
        long_range |= (attack.range == Range.LONG) << which
    for which in set_bits(attacks & ~ORDINARY_ATTACKS):
        attack = form.attacks[which]
        overcharge = fight.house.overcharge_dice * effects_of(fight, attack).overcharge
        dice = (attack_dice(form, attack) + overcharge // 2) * has_bit(damaging, which)
        if which == ZERO_POWER:
            zero_power_dice = dice
        else:
            rank, special_dice = max(rank, attack.rank), max(special_dice, dice)
            effects |= printed_parts(effects_of(fight, attack))
    arsenal = form.arsenal
    arsenal.attacks, arsenal.damaging, arsenal.long_range = attacks, attacks & damaging, long_range
    arsenal.special_rank, arsenal.special_effects = rank, effects
    arsenal.special_dice, arsenal.zero_power_dice = special_dice, zero_power_dice


@inlined
def attacks_left(beast: Beast) -> int:
    """The set of attacks that the beast has not used up."""
    left = SPECIALS * (uses_left(beast) > 0) | (not beast.zero_power_spent) << ZERO_POWER
    return form_of(beast).arsenal.attacks & (ORDINARY_ATTACKS | left)


@inlined
def attacks_ready(fight: Fight, beast: Beast) -> int:
    """The attacks left, without a Zero Power whose trigger does not hold."""
    waiting = not trigger_holds(fight, beast, form_of(beast).zero_power)
    return attacks_left(beast) & ~(waiting << ZERO_POWER)
