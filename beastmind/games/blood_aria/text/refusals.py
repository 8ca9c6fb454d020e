"""Why an action is not legal. `combat/legal.py` decides that, and this only finds the words."""

from beastmind.formats.matching import word
from beastmind.rules.core import Side, Status
from beastmind.rules.text.refusals import Cause, Causes, Refusal, absence, wrong_side
from ..combat.conditions import cannot_move
from ..combat.legal import can_be_fought, can_invoke, is_ward
from ..combat.night_roll import feels_wounds
from ..state import AIMED_VERBS, PLAIN_VERBS, Aimed, Character, Fight, Phase, Plain
from .names import ANY_GIFT, BloodAriaNames

FIRST = {
    Phase.REROLL: "whether to reroll must be settled first",
    Phase.FIGHT_ON: "whether to fight on must be settled first",
    Phase.PRESS: "a creature can only press a wanderer, or flee",
}


def _no_blood(name: str, who: Character) -> Cause:
    return Cause(
        f"{name} is a guest, and spends no blood" if who.guest else "there is no blood left"
    )


def _held_fast(names: BloodAriaNames, fight: Fight, who: Character) -> Causes:
    if cannot_move(fight, who):
        yield Cause(
            f"{names.of(who.slot)} is {names.conditions_in(who.conditions & fight.no_move)[0]}"
        )


def refusal(names: BloodAriaNames, fight: Fight, action: int) -> Refusal:
    actor, first = fight.cast[fight.actor], FIRST.get(Phase(fight.phase))
    if action < PLAIN_VERBS:
        causes = iter(()) if first else _plain(names, fight, Plain(action))
        if (fight.phase, action) == (Phase.PRESS, Plain.FLEE):
            causes = _held_fast(names, fight, actor)
        return Refusal.of(action, Plain(action).name.lower(), None, {}, causes, first)
    slot, verb = divmod(action - PLAIN_VERBS, AIMED_VERBS)
    is_its_turn = not first or (fight.phase == Phase.PRESS and verb == Aimed.PRESS)
    causes = _aimed(names, fight, Aimed(verb), fight.cast[slot]) if is_its_turn else iter(())
    gift = names.gift(actor.slot) if actor.side == Side.PARTY else ANY_GIFT
    details = {"name": gift} if verb == Aimed.INVOKE and gift != ANY_GIFT else {}
    return Refusal.of(action, word(Aimed(verb)), names.of(slot), details, causes, first)


def _plain(names: BloodAriaNames, fight: Fight, verb: Plain) -> Causes:
    actor, name = fight.cast[fight.actor], names.of(fight.actor)
    if verb == Plain.WITHDRAW:
        yield from _held_fast(names, fight, actor)
        if is_ward(fight, actor):
            yield Cause(f"{name} is the one to protect, and cannot slip away")
    elif verb == Plain.SKIP:
        yield Cause(f"{name} must hold an intent, or else withdraw or yield")
    elif verb == Plain.FLEE:
        yield Cause("a wanderer leaves by withdrawing or yielding")
    elif verb == Plain.FIGHT_ON:
        yield Cause(f"{name} needs no blood to stand now")
    elif verb == Plain.DECLINE:
        yield Cause("the wanderers are cornered" if fight.cornered else "the fight has been joined")
    elif verb == Plain.IGNORE_WOUND and not feels_wounds(actor):
        yield Cause(f"{name} feels no wound")
    else:
        yield (
            Cause("there is no roll to reroll") if verb == Plain.REROLL else _no_blood(name, actor)
        )


def _aimed(names: BloodAriaNames, fight: Fight, verb: Aimed, other: Character) -> Causes:
    actor, name, target = fight.cast[fight.actor], names.of(fight.actor), names.of(other.slot)
    if verb == Aimed.PRESS and actor.side == Side.PARTY:
        yield Cause("only a creature presses", True)
    yield from absence(target, Status(other.status), "is out of the scene")
    yield from wrong_side(name, target, other.side == actor.side, verb in (Aimed.GUARD, Aimed.AID))
    if other.slot == actor.slot:
        yield Cause(f"{name} can do that only for someone else", True)
    if verb == Aimed.INVOKE and not can_invoke(fight, actor):
        yield _no_blood(name, actor) if actor.gifted else Cause(f"{name} has no gift to invoke")
    if verb == Aimed.MANEUVER:
        yield from _held_fast(names, fight, actor)
    if not can_be_fought(other):
        yield Cause(f"{target} cannot be fought, only faced or declined")
