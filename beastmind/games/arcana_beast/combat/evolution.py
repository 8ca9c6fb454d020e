"""Evolution in Combat, and devolving."""

from beastmind.jit.decorators import compiled, inlined
from beastmind.rules.dice import Tray, emit
from ..events import Happened
from ..state import Beast, Fight
from .beasts import form_of, trigger_holds


@inlined
def evolutions_open(fight: Fight, beast: Beast) -> int:
    """The Stages that the beast can evolve to. Its top Stage needs a trigger, and works once."""
    may_top = (beast.stage < beast.top_stage) & (not beast.top_stage_left)
    stages = (may_top & trigger_holds(fight, beast, beast.top_trigger)) << beast.top_stage
    for stage in range(beast.stage + 1, beast.top_stage):
        stages |= beast.forms[stage].listed << stage
    return stages


@compiled
def heal(tray: Tray, beast: Beast, amount: int) -> None:
    maximum = form_of(beast).max_hp
    beast.hp = min(beast.hp + amount, maximum)
    emit(tray, Happened.HP, beast.slot, beast.hp, maximum)


@compiled
def change_stage(tray: Tray, beast: Beast, stage: int) -> None:
    """HP stays as it is, within the new maximum, unless a Gift heals."""
    emit(tray, Happened.CHANGED_STAGE, beast.slot, beast.stage, stage)
    form, gift = beast.forms[stage], 0
    if stage > beast.stage:
        gift, form.heals = form.heals, 0
        if form.shield > form_of(beast).shield:
            beast.shield = max(beast.shield, form.shield)
    elif beast.stage == beast.top_stage:
        beast.top_stage_left = True
    beast.stage = stage
    if beast.hp > 0:
        heal(tray, beast, gift)
