"""Initiative and the turn order."""

from beastmind.jit.decorators import compiled
from beastmind.rules.core import MAX_COMBATANTS, Status
from beastmind.rules.dice import Tray, draw
from beastmind.rules.slots import NOBODY
from beastmind.rules.teams import set_status
from ..events import Purpose
from ..state import Beast, Fight, RollKind
from .arsenal import summarize_attacks
from .beasts import form_of, has_binder
from .pools import Mode, beast_pool, roll, setback

ROLL_OFF = 1 << 18  # the range of the random number that breaks a tie


@compiled
def roll_initiative(fight: Fight, tray: Tray, beast: Beast, surprised: bool) -> int:
    form = form_of(beast)
    talents = beast.binder.form.ranks.initiative if has_binder(beast) else 0
    dice = form.agility + form.ranks.initiative + talents
    pool = beast_pool(fight, beast, RollKind.INITIATIVE, dice, next_roll=True)
    pool = setback(pool, Mode.SURPRISED, surprised)
    successes = roll(fight, tray, beast.slot, Purpose.INITIATIVE, pool).successes
    return (successes * 64 + form.agility) * ROLL_OFF + draw(tray, ROLL_OFF)


@compiled
def join_fight(fight: Fight, tray: Tray, beast: Beast) -> None:
    """Roll Initiative, take a place in the order, and act from the next round."""
    for stage in range(beast.top_stage + 1):
        summarize_attacks(fight, beast.forms[stage])
    surprised = fight.teams[beast.side].surprised and fight.round_number == 0
    shared = fight.beasts[beast.rolls_with - 1].initiative if beast.rolls_with else 0
    beast.initiative = shared or roll_initiative(fight, tray, beast, surprised)

    beast.place = 0
    for slot in range(fight.count):
        other = fight.beasts[slot]
        if slot != beast.slot and other.initiative > 0:
            if other.initiative >= beast.initiative:
                beast.place += 1
            else:
                other.place += 1
    set_status(fight, beast, Status.ACTIVE)
    beast.last_round = beast.joined_in = fight.round_number
    beast.shield = max(beast.shield, form_of(beast).shield)
    beast.alarmed = surprised


@compiled
def next_in_order(fight: Fight) -> int:
    """The first beast in the order that has not had its turn this round, or NOBODY."""
    first, place = NOBODY, MAX_COMBATANTS
    for slot in range(fight.count):
        beast = fight.beasts[slot]
        waits = (beast.status == Status.ACTIVE) & (beast.last_round < fight.round_number)
        if waits & (beast.place < place):
            first, place = slot, beast.place
    return first
