"""Reading a beast's sheet, and entering a new one into a fight."""

from beastmind.jit.bitsets import bit, has_bit
from beastmind.jit.decorators import compiled, inlined
from beastmind.jit.records import copy_record
from beastmind.rules.core import Side, Status
from beastmind.rules.slots import NOBODY
from ..state import (
    BINDER,
    STAGES,
    Beast,
    Effect,
    Fight,
    Form,
    HouseRules,
    Range,
    Trigger,
    TriggerRule,
)


@compiled
def form_of(beast: Beast) -> Form:
    return beast.forms[beast.stage]


@compiled
def pair_of(fight: Fight, who: int) -> Beast:
    """The beast record for `who`, which is the slot of a beast or of its binder."""
    return fight.beasts[who - BINDER if who >= BINDER else who]


@compiled
def is_pc(beast: Beast) -> bool:
    """Only the players' own pairs take Harm and raise the Critical Gauge."""
    return (beast.side == Side.PARTY) & (not beast.guest)


@compiled
def has_binder(beast: Beast) -> bool:
    return beast.binder.status == Status.ACTIVE


@compiled
def damage_score(beast: Beast) -> int:
    return form_of(beast).brawn + beast.stage


@compiled
def uses_left(beast: Beast) -> int:
    return max(0, form_of(beast).special_uses - beast.uses_spent)


@compiled
def below_half_hp(beast: Beast) -> bool:
    return 2 * beast.hp < form_of(beast).max_hp


@inlined
def trigger_holds(fight: Fight, beast: Beast, when: TriggerRule) -> bool:
    """Whether the trigger of a Zero Power or an evolution is met, or the GM has granted it."""
    holding = (
        bit(Trigger.ALWAYS)
        | below_half_hp(beast) << Trigger.BELOW_HALF_HP
        | (fight.teams[beast.side].knocked_out != 0) << Trigger.ALLY_DOWN
        | (beast.binder.stamina < beast.binder.form.max_hp) << Trigger.BINDER_HURT
        | (fight.gauge >= when.number) << Trigger.GAUGE
        | (fight.round_number >= when.number) << Trigger.ROUND
        | (when.prose & fight.prose_holds) << Trigger.GM
    )
    return beast.triggered | has_bit(holding, when.trigger) & (not when.prose & fight.refereed)


@compiled
def hp_by_stage(house: HouseRules, stage: int, endurance: int) -> int:
    return max(1, int(house.hp_per_endurance[stage]) * endurance + int(house.hp_bonus[stage]))


@compiled
def give_ordinary_attacks(form: Form) -> None:
    melee, ranged = form.attacks[0], form.attacks[1]
    melee.range, ranged.range = Range.MELEE, Range.RANGED
    melee.effect = ranged.effect = Effect.NONE


@compiled
def nearest_listed_stage(beast: Beast, stage: int) -> int:
    """The Stage whose stats stand in for one that the sheet does not list. The lower wins a tie."""
    nearest = 2 * STAGES
    for listed in range(STAGES):
        if beast.forms[listed].listed and abs(listed - stage) < abs(nearest - stage):
            nearest = listed
    return nearest


@compiled
def fill_unlisted_forms(house: HouseRules, beast: Beast) -> None:
    for stage in range(beast.top_stage):
        if not beast.forms[stage].listed:
            nearest = nearest_listed_stage(beast, stage)
            form = beast.forms[stage]
            copy_record(form, beast.forms[nearest])
            form.listed, form.heals = False, 0
            form.max_hp = hp_by_stage(house, stage, form.endurance)
            if stage < nearest:  # devolving never raises maximum HP
                form.max_hp = min(form.max_hp, beast.forms[nearest].max_hp)


@compiled
def new_huddle(fight: Fight) -> int:
    fight.huddles += 1
    return fight.huddles


@compiled
def take_slot(fight: Fight, slot: int, side: Side, zone: int) -> None:
    beast = fight.beasts[slot]
    beast.slot, beast.side, beast.zone = slot, side, zone
    beast.huddle, beast.binder.huddle = new_huddle(fight), new_huddle(fight)
    beast.protects = beast.protects_zone = NOBODY


@compiled
def enlist(fight: Fight, side: Side, zone: int) -> None:
    """Add the beast whose sheet has been written to the next free slot."""
    take_slot(fight, fight.count, side, zone)
    fight.teams[side].chain.target = NOBODY
    fight.count += 1
