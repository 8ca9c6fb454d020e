"""The End of Combat, what the fight has cost, and Catching Your Breath."""

from beastmind.jit.decorators import compiled, implements
from beastmind.rules import core
from beastmind.rules.core import Side, Status, Winner, declare_winner
from beastmind.rules.dice import Tray, emit
from beastmind.rules.objectives import objective_ends_fight
from ..events import Happened
from ..state import FIGHT, Fight
from .beasts import form_of, is_pc
from .evolution import change_stage, heal
from .knockout import end_all_conditions

STAMINA_PER_HARM = 4  # in points of Stamina


@compiled
def combat_ends(fight: Fight, tray: Tray) -> bool:
    """A side with no one left in the fight loses, at once. The objective may end it sooner."""
    objective_ends_fight(fight, tray)
    party, foes = fight.teams[Side.PARTY].active, fight.teams[Side.FOES].active
    if fight.winner == Winner.NONE and not (party and foes):
        declare_winner(fight, tray, Winner.PARTY if party else Winner.FOES)
    return fight.winner != Winner.NONE


@implements(core.stamina_cost, FIGHT)
def stamina_and_harm(fight: Fight, side: int) -> float:
    """Stamina lost, plus Harm. Foes take no Harm, but count it so that both sides play alike."""
    points = 0
    for slot in range(fight.count):
        beast, binder = fight.beasts[slot], fight.beasts[slot].binder
        if beast.side == side and not beast.guest:
            harm = (beast.status == Status.OUT) + (binder.status == Status.OUT)
            points += binder.form.max_hp - binder.stamina + STAMINA_PER_HARM * harm
    return float(points)


@implements(core.recover, FIGHT)
def catch_your_breath(fight: Fight, tray: Tray) -> None:
    fight.gauge = 0
    for slot in range(fight.count):
        beast = fight.beasts[slot]
        end_all_conditions(beast)
        if not is_pc(beast) or beast.lone_binder or beast.status == Status.WAITING:
            continue
        if beast.top_is_evolution and beast.stage == beast.top_stage and beast.stage >= 2:
            change_stage(tray, beast, beast.stage - 1)
        beast.uses_spent = 0
        breath = 1 + form_of(beast).endurance
        emit(tray, Happened.CAUGHT_BREATH, slot, breath)
        heal(tray, beast, breath)
