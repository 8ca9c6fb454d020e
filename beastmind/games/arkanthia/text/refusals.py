"""Why an action is not legal. `combat/legal.py` decides that, and this only finds the words."""

from beastmind.jit.bitsets import bit, set_bits
from beastmind.rules.core import Status
from beastmind.rules.text.refusals import Cause, Causes, Refusal, absence, wrong_side
from ..actions import AIMED_VERBS, PLAIN_VERBS, Aimed, Plain, is_attack, is_to_place
from ..combat.ground import around, centre_of, distance, has_place, spot_of
from ..combat.medicine import can_be_woken
from ..combat.movement import step_left
from ..combat.weapons import is_missile, reached
from ..state import Fight, Fighter
from .describe import DIRECTIONS_BACK, MOVES, place_words
from .names import ArkanthiaNames
from .units import metres


def refusal(names: ArkanthiaNames, fight: Fight, action: int) -> Refusal | None:
    turn, fighter = _Explainer(names, fight), fight.fighters[fight.actor]
    if is_to_place(action):
        words = place_words(names, action)
        return (
            Refusal.of(action, "move", None, words, turn.to_place()) if has_place(fight) else None
        )
    if action < PLAIN_VERBS:
        kind = "retreat" if action == Plain.FLEE else "move"
        name = DIRECTIONS_BACK.get(Plain(action), "flee")
        return Refusal.of(action, kind, None, {"name": name}, turn.moving(), "no enemy is in sight")
    slot, verb = divmod(action - PLAIN_VERBS, AIMED_VERBS)
    other, target = fight.fighters[slot], names.of(slot)
    if verb == Aimed.TEND:
        return Refusal.of(action, "medicine", target, {"name": "tend"}, turn.tending(other))
    if not is_attack(verb):
        details = {"name": MOVES[Aimed(verb)][0]}
        return Refusal.of(action, "move", target, details, turn.approaching(Aimed(verb), other))
    carried, details = range(fighter.weapon_count), {}
    if verb < Aimed.OTHER_WEAPON:
        shoots = verb == Aimed.SHOOT
        weapons = [which for which in carried if is_missile(fighter.weapons[which]) == shoots]
    elif (which := verb - Aimed.OTHER_WEAPON) in carried:
        shoots, weapons = is_missile(fighter.weapons[which]), [which]
        details = {"weapon": names.weapon(fighter.slot, which)}
    else:
        return None
    doing, reach = ("shoot", "ranged") if shoots else ("strike", "melee")
    causes = turn.attacking(other, weapons, doing)
    if details:  # if a typed line names no weapon, the plain attack's refusal should win
        causes = (Cause(reason, True) for reason, _ in causes)
    return Refusal.of(action, "attack", target, details | {"range": reach, "deed": doing}, causes)


class _Explainer:
    """Each method yields the causes for one kind of action, the most telling first."""

    def __init__(self, names: ArkanthiaNames, fight: Fight) -> None:
        self.names, self.fight, self.fighter = names, fight, fight.fighters[fight.actor]
        self.name, self.step = names.of(fight.actor), step_left(fight, self.fighter)

    def _absence(self, other: Fighter) -> Causes:
        return absence(self.names.of(other.slot), Status(other.status), "is unconscious")

    def _sides(self, other: Fighter, for_allies: bool) -> Causes:
        is_ally = other.side == self.fighter.side
        return wrong_side(self.name, self.names.of(other.slot), is_ally, for_allies)

    def _too_far(self, other: Fighter, doing: str, reach: int) -> Cause:
        gap, most = distance(spot_of(self.fighter), spot_of(other)), reach + self.step
        return Cause(
            f"{self.names.of(other.slot)} is {metres(gap)} away,"
            f" and {self.name} can {doing} from {metres(most)}"
        )

    def _hindered(self, part: str, doing: str) -> Causes:
        for which in set_bits(self.fighter.conditions):
            if getattr(self.fight.conditions[which], part):
                condition = self.names.conditions_in_use[which]
                yield Cause(f"{self.name} cannot {doing} ({condition})")

    def to_place(self) -> Causes:
        yield from self.moving()
        if spot_of(self.fighter) == centre_of(self.fight):
            yield Cause(f"{self.name} is there already")
        yield self._no_step(self.names.place)

    def _no_step(self, goal: str) -> Cause:
        short = f"a run to {goal} is no longer than a step, so run"
        return Cause(short if self.fighter.step else f"{self.name} has no step")

    def moving(self) -> Causes:
        yield from self._hindered("no_move", "move")
        if self.fight.has_moved:
            yield Cause(f"{self.name} has moved already this turn")

    def approaching(self, verb: Aimed, other: Fighter) -> Causes:
        target = self.names.of(other.slot)
        if other.status != Status.OUT or other.side != self.fighter.side:
            yield from self._absence(other)
        if verb == Aimed.STALK:
            yield from self._sides(other, False)
        yield from self.moving()
        if verb == Aimed.STEP_TO and self.fight.targets[Aimed.RUN_TO] & bit(other.slot):
            yield self._no_step(target)
        yield Cause(f"{self.name} is there already", other.slot == self.fighter.slot)

    def tending(self, other: Fighter) -> Causes:
        target = self.names.of(other.slot)
        if other.status != Status.OUT:
            yield from self._absence(other)
        yield from (*self._sides(other, True), *self._hindered("no_action", "act"))
        if not self.fighter.medicine:
            yield Cause(f"{self.name} has no skill in Medicine")
        if other.status != Status.OUT:
            yield Cause(f"{target} is conscious", True)
        if not can_be_woken(other):
            yield Cause(f"{target} has been woken once in this fight already")
        yield self._too_far(other, "tend", self.fight.house.melee_reach)

    def attacking(self, other: Fighter, weapons: list[int], doing: str) -> Causes:
        fight, fighter = self.fight, self.fighter
        spot, target = spot_of(fighter), bit(other.slot)
        yield from (*self._absence(other), *self._sides(other, False))
        yield from self._hindered("no_action", "act")
        if not weapons:
            yield Cause(f"{self.name} has nothing to {doing} with", True)
        if not (loaded := [which for which in weapons if fighter.weapons[which].ammo]):
            weapon = self.names.weapon(fighter.slot, weapons[0])
            yield Cause(f"{self.name}'s {weapon} has no ammunition left")
        reach = max(fighter.weapons[which].reach for which in loaded)
        if not around(fight, spot, reach + self.step, target):
            yield self._too_far(other, doing, reach)
        if not any(reached(fight, fighter, which, spot, self.step, target) for which in loaded):
            yield Cause(f"{self.name} cannot shoot with an enemy in melee reach")
        yield Cause(f"that is the weapon which a plain {doing} uses")
