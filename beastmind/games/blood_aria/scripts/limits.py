"""Blood Aria's answers on the archetypes' limits: whom to target and when to leave.

The rules of Aggressive, Defensive, Tactical, Skittish and Pack are in `policies.archetypes`.
"""

from beastmind.jit.bitsets import bit, has_bit, set_bits
from beastmind.jit.decorators import implements
from beastmind.policies import questions
from beastmind.policies.archetypes import attack_only
from beastmind.policies.questions import Morale, Verbs, ward_of
from beastmind.rules.core import ActionBitset
from beastmind.rules.slots import NOBODY
from beastmind.rules.teams import enemies_of, leader_of, pack_of
from ..combat.cast import has_had_turn, wanderers
from ..state import FIGHT, Aimed, Character, Fight, Phase, Plain, Role
from .objectives import lunging_at, must_outlast, race_targets

NEVER = -1  # a share of composure that no one falls to
VERBS = Verbs(
    attack=(bit(Aimed.READ + 1) - 1) | bit(Aimed.PRESS),  # Strike to Read, and Press
    guard=bit(Aimed.GUARD),
    flee=bit(Plain.WITHDRAW) | bit(Plain.FLEE),
    avoid=bit(Plain.YIELD),
)


@implements(questions.verbs, FIGHT)
def verbs(fight: Fight) -> Verbs:
    return VERBS


@implements(questions.is_main_decision, FIGHT)
def is_main_decision(fight: Fight) -> bool:
    return fight.phase == Phase.PRESS or fight.phase == Phase.INTENT


@implements(questions.morale, FIGHT)
def morale(fight: Fight, who: Character) -> Morale:
    """An Aggressive boss never leaves, and nor does one whom the party must defeat."""
    stays = who.role == Role.BOSS or has_bit(fight.objective.defeat, who.slot)
    flees_at = NEVER if stays else fight.house.aggressive_flees_at
    return Morale(flees_at, fight.house.skittish_startles, 100)


@implements(questions.may_give_up, FIGHT)
def may_give_up(fight: Fight) -> bool:
    """A scene ends after a few beats anyway, and leaving never wins it."""
    return False


@implements(questions.threat_rank, FIGHT)
def threat_rank(fight: Fight, who: Character, enemy: Character) -> int:
    """Ties are left for the chooser to break."""
    return 0


@implements(questions.always_attack, FIGHT)
def always_attack(fight: Fight, choices: ActionBitset, reach: int) -> int:
    """A wanderer Parleys only when no creature can be fought."""
    fought = choices.targets[Aimed.STRIKE]
    for verb in range(Aimed.PARLEY if fought else Aimed.MANEUVER, Aimed.AID + 1):
        choices.targets[verb] = 0
    return fought or reach


@implements(questions.intruders, FIGHT)
def intruders(fight: Fight, who: Character, choices: ActionBitset) -> int:
    """The enemies who press it or its ward, or have rolled against either."""
    ward = fight.cast[ward_of(fight, who)]
    return (who.pressed_by | who.met | ward.pressed_by | ward.met) & enemies_of(fight, who)


@implements(questions.vulnerable, FIGHT)
def vulnerable(fight: Fight, who: Character, among: int) -> int:
    """A boss, and anyone who is off balance or already pressed."""
    found = 0
    for slot in set_bits(among):
        other = fight.cast[slot]
        is_exposed = (other.role == Role.BOSS) | other.off_balance | (other.pressed_by != 0)
        found |= int(is_exposed) << slot
    return found


@implements(questions.prey, FIGHT)
def prey(fight: Fight, who: Character, choices: ActionBitset, whole_side: bool) -> int:
    """The leader's target in this beat, or else a packmate's, or else any enemy."""
    pack, enemies = pack_of(fight, who, whole_side), enemies_of(fight, who)
    leader, focus = leader_of(fight, pack), 0
    for slot in set_bits(pack):
        mate = fight.cast[slot]
        if has_had_turn(fight, mate) and mate.target != NOBODY:
            still_there = bit(mate.target) & enemies
            if still_there and (slot == leader or not focus):
                focus = still_there
    return focus or enemies


@implements(questions.hold_position, FIGHT)
def hold_position(fight: Fight, who: Character, choices: ActionBitset) -> None:
    """No one moves in this game, so `turtle` answers the enemies who come to it, if any do."""
    wanted = intruders(fight, who, choices) or enemies_of(fight, who)
    if fight.has_an_aim:
        wanted |= race_targets(fight) | fight.objective.protect
        wanted |= lunging_at(fight, wanderers(fight) if must_outlast(fight) else wanted)
        wanted |= wanderers(fight)  # a creature has to stop all of them
    attack_only(fight, choices, wanted)
