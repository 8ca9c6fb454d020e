"""What a fighter has to gain from a choice, in its own words. See `analysis.reasons`."""

from collections.abc import Iterator

from beastmind.jit.bitsets import set_bits
from beastmind.policies.objectives import wins_on_time
from beastmind.rules.core import Goal, Status
from beastmind.rules.teams import enemies_of
from beastmind.rules.text.menus import Choice, listed
from ..actions import AIMED_VERBS, PLAIN_VERBS, Aimed, Plain, is_attack, is_to_place
from ..combat.ground import Spot, around, has_place, spot_of, to_nearest, to_place
from ..combat.threats import can_strike
from ..combat.weapons import NO_WEAPON, best_missile
from ..state import Fight, Fighter
from .names import ArkanthiaNames
from .previews import preview_move


def openings(fight: Fight, action: int) -> Iterator[str]:
    """What favours this attack on its target."""
    target = fight.fighters[(action - PLAIN_VERBS) // AIMED_VERBS]
    if target.down:
        yield "is down and cannot Dodge"
    fighter = fight.fighters[fight.actor]
    beside = around(fight, spot_of(fighter), fight.house.melee_reach, enemies_of(fight, fighter))
    if beside == 1 << int(target.slot):
        yield "is the one who is upon me"
    others = (fight.fighters[slot] for slot in range(fight.count))
    if target.medicine and any(
        one.side == target.side and one.status == Status.OUT and not one.woken for one in others
    ):
        yield "could wake the fallen"


def _strikers(fight: Fight, fighter: Fighter) -> list[int]:
    enemies = set_bits(enemies_of(fight, fighter))
    return [slot for slot in enemies if can_strike(fight.fighters[slot], spot_of(fighter))]


def _hold_still(names: ArkanthiaNames, fight: Fight, fighter: Fighter) -> str:
    if has_place(fight) and not to_place(fight, spot_of(fighter)):
        return f"I am at {names.place}, where I need to be"
    if wins_on_time(fight, fighter.side):
        return "time is on our side, so I need only last"
    if _strikers(fight, fighter):
        return "I would rather hold this spot than step towards them"
    return "no one can strike me here, so I will let them come"


def _move(names: ArkanthiaNames, fight: Fight, fighter: Fighter, choice: Choice) -> str:
    spot, _, _, strikers = preview_move(fight, choice.id)
    escaped = [slot for slot in _strikers(fight, fighter) if slot not in set_bits(strikers)]
    can_shoot = best_missile(fighter) != NO_WEAPON and choice.details["keeps_action"]
    if escaped:
        whose = listed([names.of(slot) for slot in escaped])
        out = f"{whose} cannot"
        return f"{out} strike me there" + ", and I keep my action" * bool(can_shoot)
    enemies = enemies_of(fight, fighter)
    nearer = to_nearest(fight, Spot(*spot), enemies) < to_nearest(fight, spot_of(fighter), enemies)
    if choice.id < PLAIN_VERBS:
        return "more ground between us gives me time"
    slot, verb = divmod(choice.id - PLAIN_VERBS, AIMED_VERBS)
    other, name = fight.fighters[slot], names.of(slot)
    if other.status == Status.OUT and fighter.medicine and not other.woken:
        return f"I must reach {name} to tend them"
    if other.side == fighter.side:
        return f"{name} and I are stronger together"
    if verb == Aimed.STALK and slot not in set_bits(strikers):
        return f"there, {name} must spend a turn to reach me"
    if best_missile(other) != NO_WEAPON and nearer:
        return f"{name} cannot shoot once I am upon them"
    return f"I must get nearer to strike {name}" if nearer else f"it brings me round to {name}"


def reason(names: ArkanthiaNames, fight: Fight, choice: Choice) -> str:
    fighter = fight.fighters[fight.actor]
    if choice.id == Plain.PASS:
        return _hold_still(names, fight, fighter)
    if is_to_place(choice.id):
        escapes = fight.objective.goal == Goal.ESCAPE
        return f"{names.place} is the way out" if escapes else f"this fight is for {names.place}"
    verb = (choice.id - PLAIN_VERBS) % AIMED_VERBS
    if choice.id >= PLAIN_VERBS and is_attack(verb):
        inflicts = choice.details.get("inflicts")
        return f"a hit brings {listed([*inflicts])}" if isinstance(inflicts, dict) else ""
    if choice.kind == "medicine":
        return f"{choice.target} can be back in the fight, if I wake them"
    return _move(names, fight, fighter, choice)
