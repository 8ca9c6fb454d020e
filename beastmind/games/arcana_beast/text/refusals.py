"""Why an action is not legal. `combat/legal.py` decides that, and this only finds the words."""

from beastmind.formats.matching import word
from beastmind.jit.bitsets import bit, has_bit, set_bits
from beastmind.rules.core import Status
from beastmind.rules.text.refusals import Cause, Causes, Refusal, absence, wrong_side
from ..actions import AIMED_VERBS, PLAIN_VERBS, Aimed, Plain
from ..combat.arsenal import attacks_left, attacks_ready
from ..combat.beasts import form_of, has_binder
from ..combat.conditions import NEGATIVE, immobile
from ..combat.effects import effects_of, may_declare_on, numbered_effects
from ..combat.evolution import evolutions_open
from ..combat.legal import has_action
from ..combat.positioning import (
    close_enemies,
    cornered,
    flanking,
    has_free_move,
    in_huddle,
    may_leave_zone,
    zone_has,
)
from ..state import (
    ATTACKS,
    BINDER,
    FIRST_SPECIAL,
    ZERO_POWER,
    Beast,
    Condition,
    Effects,
    Feature,
    Fight,
    Item,
    Phase,
    Range,
    Targets,
)
from .describe import AIMED, BENEFITS, FIXED, distance
from .effects import top_trigger, zero_power_trigger
from .names import ArcanaNames, title

KINDS = {Plain.ENCOURAGE_DODGE: "encourage", Plain.CALL_BACK_RETREAT: "call_back"}
GROUND = {Plain.TAKE_HIGH_GROUND: Feature.HIGH_GROUND, Plain.TAKE_COVER: Feature.COVER}
FIRST = {
    Phase.COMMAND: "the Command comes first, or a skip",
    Phase.EVOLVE: "evolving comes first, or a skip",
    Phase.INTERCEPT: "whether to Intercept must be settled first",
    Phase.HEALING_TOUCH: "the condition to remove must be chosen first",
}


def refusal(names: ArcanaNames, fight: Fight, action: int) -> Refusal | None:
    explainer = _Explainer(names, fight)
    if action < PLAIN_VERBS:
        return explainer.plain(action)
    slot, verb = divmod(action - PLAIN_VERBS, AIMED_VERBS)
    return explainer.aimed(action, verb, fight.beasts[slot])


class _Explainer:
    """Each method yields the causes for one kind of action, the most telling first."""

    def __init__(self, names: ArcanaNames, fight: Fight) -> None:
        self.names, self.fight, self.beast = names, fight, fight.beasts[fight.actor]
        self.name = names.of(fight.actor)

    def _refusal(
        self, action: int, kind: str, causes: Causes, target: str | None = None, **details: str
    ) -> Refusal:
        phase = Phase(self.fight.phase)
        if phase in (Phase.INTERCEPT, Phase.HEALING_TOUCH):
            causes = iter(())
        return Refusal.of(action, kind, target, details, causes, FIRST.get(phase))

    def plain(self, verb: int) -> Refusal | None:
        names, beast = self.names, self.beast
        if Plain.USE_ITEM <= verb < Plain.REMOVE_CONDITION:
            name = names.beast(beast.slot).items.get(word(Item(verb - Plain.USE_ITEM)))
            known = {"name": name} if name else {}
            return self._refusal(verb, "use_item", self._item(verb, name), **known)
        if Plain.REMOVE_CONDITION <= verb < Plain.EVOLVE:
            if not (name := names.condition(verb - Plain.REMOVE_CONDITION)):
                return None
            causes = self._encouraging(verb - Plain.REMOVE_CONDITION, name)
            return self._refusal(verb, "encourage", causes, condition=name.lower())
        if Plain.EVOLVE <= verb < Plain.STEP_AWAY:
            stage = verb - Plain.EVOLVE
            is_ahead = beast.stage < stage <= beast.top_stage
            form = {"name": names.form(beast.slot, stage).name} if is_ahead else {}
            return self._refusal(verb, "evolve", self._evolving(stage), **form)
        if Plain.FLY <= verb < Plain.TAKE_HIGH_GROUND:
            is_free = verb < Plain.REPOSITION
            zone = verb - (Plain.FLY if is_free else Plain.REPOSITION)
            if zone >= self.fight.zone_count:
                return None
            kind, causes = "move" if is_free else "reposition", self._going(zone, is_free)
            return self._refusal(verb, kind, causes, zone=names.zone(zone))
        plain = Plain(verb)
        kind = FIXED[plain][0] if plain in FIXED else KINDS.get(plain, plain.name.lower())
        return self._refusal(verb, kind, self._do(plain), **BENEFITS.get(verb, {}))

    def aimed(self, action: int, verb: int, other: Beast) -> Refusal | None:
        at_binder = Aimed.ATTACK_BINDER <= verb < Aimed.JOIN or verb == Aimed.GUARD_BINDER
        if at_binder and other.binder.status == Status.WAITING:
            return None
        target = self.names.of(other.slot + BINDER * at_binder)
        if verb >= Aimed.USE_ITEM:
            items = self.names.beast(self.beast.slot).home_made_items
            if (which := verb - Aimed.USE_ITEM) >= len(items):
                return None
            causes = self._home_made_item(which, items[which], other, target)
            return self._refusal(action, "use_item", causes, target, name=items[which])
        if verb >= Aimed.JOIN:
            benefit = {"benefit": "flank"} if verb == Aimed.FLANK else {}
            causes = self._approaching(Aimed(verb), other, target)
            return self._refusal(action, AIMED[Aimed(verb)][0], causes, target, **benefit)
        which, kind = verb % ATTACKS, "attack"
        if (reach := Range(form_of(self.beast).attacks[which].range)) == Range.NONE:
            return None
        details = {"range": word(reach)}
        if which >= FIRST_SPECIAL:
            kind = "zero_power" if which == ZERO_POWER else "special"
            details["name"] = self.names.attack(self.beast.slot, self.beast.stage, which)
        causes = self._attacking(which, other, target, at_binder)
        return self._refusal(action, kind, causes, target, **details)

    def _command(self) -> Causes:
        beast = self.beast
        if beast.binder.status == Status.WAITING:
            yield Cause(f"{self.name} has no binder to give a Command")
        elif not has_binder(beast):
            yield Cause(f"{self.names.of(beast.slot + BINDER)} is knocked out")
        if self.fight.phase != Phase.COMMAND:
            yield Cause("there is one Command a turn, and it comes first")

    def _item(self, verb: int, name: str | None) -> Causes:
        yield from self._command()
        if not self.beast.binder.items[verb - Plain.USE_ITEM]:
            binder = self.names.of(self.beast.slot + BINDER)
            yield Cause(f"{binder} has no {f'{name} left' if name else 'such item'}", not name)

    def _home_made_item(self, which: int, name: str, other: Beast, target: str) -> Causes:
        item = self.beast.binder.home_made_items[which]
        yield from self._present(other, target, False)
        yield from self._aiming(numbered_effects(self.fight, item.effect), name, other, target)
        yield from self._command()
        if not item.count:
            yield Cause(f"{self.names.of(self.beast.slot + BINDER)} has no {name} left")
        yield Cause(f"{target} is {distance(self.beast, other)}")

    def _aiming(self, effects: Effects, name: str, other: Beast, target: str) -> Causes:
        """Why these effects cannot be declared on the target, however near it is."""
        beast = self.beast
        if has_bit(may_declare_on(self.fight, beast, effects), other.slot):
            return
        if effects.summon_count and not effects.summons:
            yield Cause(f"there is no room for {name} to summon anyone else")
        if effects.targets == Targets.SELF:
            yield Cause(f"{name} is only for {self.name}", True)
        is_for_allies = effects.targets in (
            Targets.ALLY,
            Targets.ANOTHER_BEAST,
            Targets.ALLIES_IN_ZONE,
        )
        yield from wrong_side(self.name, target, other.side == beast.side, is_for_allies)
        yield Cause(f"{name} is for another beast", True)

    def _encouraging(self, condition: int, name: str) -> Causes:
        if not has_bit(NEGATIVE, condition):
            yield Cause(f"{name} is no condition to remove", True)
        if not has_bit(self.beast.conditions, condition):
            yield Cause(f"{self.name} is not {name}", True)
        yield from self._command()

    def _evolving(self, stage: int) -> Causes:
        beast = self.beast
        if not beast.stage < stage <= beast.top_stage or not beast.forms[stage].listed:
            yield Cause(f"{self.name} has no such higher form", True)
        if not has_bit(evolutions_open(self.fight, beast), stage):
            if beast.top_stage_left:
                yield Cause(f"{self.name} has left its top Stage, and cannot regain it")
            yield Cause(f"the trigger does not hold: {top_trigger(self.names, self.fight, beast)}")
        if self.fight.phase > Phase.EVOLVE:
            yield Cause("a beast evolves once a turn, before it moves or acts")

    def _action(self) -> Causes:
        if not has_action(self.fight, self.beast):
            stopping = bit(Condition.INCAPACITATED) | self.fight.no_action
            yield Cause(self._hampered(stopping, "has no Action left this turn"))

    def _free_move(self) -> Causes:
        if not has_free_move(self.fight, self.beast):
            stopping = bit(Condition.SLOWED) | self.fight.no_move
            yield Cause(self._hampered(stopping, "has made its free move"))

    def _hampered(self, conditions: int, otherwise: str) -> str:
        held = set_bits(self.beast.conditions & (bit(Condition.STUNNED) | conditions))
        return f"{self.name} {f'is {self.names.condition(held[0])}' if held else otherwise}"

    def _reposition(self) -> Causes:
        yield from self._action()
        if immobile(self.fight, self.beast):
            yield Cause(self._hampered(self.fight.no_move, ""))
        if cornered(self.fight, self.beast):
            yield Cause(f"{self.name} is Cornered, and cannot Reposition")
        if self.fight.turn.was_cornered:
            yield Cause(f"{self.name} was Cornered on this turn, and cannot Reposition")

    def _leaving(self, zone: int) -> Causes:
        if zone != self.beast.zone and not may_leave_zone(self.fight, self.beast):
            yield Cause(f"{self.name} left an enemy behind last turn, so leaving takes a Retreat")

    def _apart(self) -> Causes:
        if in_huddle(self.fight, self.beast.huddle) == bit(self.beast.slot):
            yield Cause(f"{self.name} is Close to no one", True)

    def _going(self, zone: int, is_free: bool) -> Causes:
        beast = self.beast
        yield from self._free_move() if is_free else self._reposition()
        if is_free and zone == beast.zone:
            yield Cause(f"{self.name} is there already", True)
        if is_free and not form_of(beast).mobile:
            yield Cause(f"it takes a Reposition for {self.name} to change zone")
        if is_free and close_enemies(self.fight, beast):
            yield Cause("an enemy is Close, so it takes a Reposition to change zone")
        yield from self._apart() if zone == beast.zone else self._leaving(zone)

    def _do(self, verb: Plain) -> Causes:
        beast = self.beast
        if verb == Plain.SKIP:
            yield Cause("the Action cannot be skipped, but it can be a Pass")
        elif verb == Plain.INTERCEPT:
            yield Cause(f"no one is attacking a binder of {self.name}'s")
        elif verb == Plain.STEP_AWAY:
            yield from (*self._free_move(), *self._apart())
        elif verb in GROUND:
            yield from self._reposition()
            if not zone_has(self.fight, beast.zone, GROUND[verb]):
                yield Cause(f"{self.names.zone(beast.zone)} has no {title(GROUND[verb])}")
            if beast.cover if verb == Plain.TAKE_COVER else beast.high_ground:
                yield Cause(f"{self.name} has {title(GROUND[verb])} already")
        elif verb >= Plain.DEFEND:
            yield from self._action()
        else:
            yield from self._command()
            if not beast.binder.vessel:
                yield Cause("Call Back takes a Vessel")
            if verb == Plain.CALL_BACK_DEVOLVE:
                yield Cause(f"{self.name} is at Stage {beast.stage} already")
            yield from self._action()

    def _present(self, other: Beast, target: str, at_binder: bool) -> Causes:
        yield from absence(self.names.of(other.slot), Status(other.status), "is knocked out")
        if at_binder and not has_binder(other):
            yield Cause(f"{target} is knocked out", True)

    def _closing(self, other: Beast, target: str, huddle: int) -> Causes:
        """Why the free move cannot bring the actor Close to the target."""
        if other.zone != self.beast.zone:
            yield Cause(f"{target} is Far")
        if huddle != self.beast.huddle:
            yield from (Cause(f"{target} is not Close, and {why}") for why, _ in self._free_move())

    def _attacking(self, which: int, other: Beast, target: str, at_binder: bool) -> Causes:
        beast, attack = self.beast, form_of(self.beast).attacks[which]
        name = self.names.attack(beast.slot, beast.stage, which)
        effects = effects_of(self.fight, attack)
        yield from self._present(other, target, at_binder)
        yield from self._aiming(effects, name, other, target)
        if at_binder and not (effects.hostile and effects.targets == Targets.ENEMY):
            yield Cause(f"{name} is for another beast", True)
        yield from self._action()
        if not has_bit(attacks_left(beast), which):
            spent = f"{name} is once a fight, and has been used"
            yield Cause(spent if which == ZERO_POWER else f"{self.name} has no Special Uses left")
        if not has_bit(attacks_ready(self.fight, beast), which):
            trigger = zero_power_trigger(self.names, self.fight, beast)
            yield Cause(f"the trigger of {name} does not hold: {trigger}")
        huddle = other.binder.huddle if at_binder else other.huddle
        if attack.range != Range.LONG:
            reached = huddle if attack.range == Range.MELEE else beast.huddle
            yield from (Cause(why, at_binder) for why, _ in self._closing(other, target, reached))

    def _approaching(self, verb: Aimed, other: Beast, target: str) -> Causes:
        beast, gap = self.beast, distance(self.beast, other)
        yield from self._present(other, target, verb == Aimed.GUARD_BINDER)
        if other.slot == beast.slot and verb not in (Aimed.GUARD_BINDER, Aimed.HEALING_TOUCH):
            yield Cause(f"{self.name} cannot do that to itself", True)
        if verb >= Aimed.FLANK:
            yield from wrong_side(self.name, target, other.side == beast.side, verb > Aimed.FLANK)
        if verb <= Aimed.CHARGE and gap == "Close":
            yield Cause(f"{target} is Close already")
        if verb == Aimed.JOIN:
            yield from (*self._free_move(), *self._closing(other, target, beast.huddle))
        elif verb == Aimed.CHARGE:
            yield from (*self._reposition(), *self._leaving(other.zone))
        elif verb == Aimed.FLANK:
            yield from (*self._reposition(), *self._closing(other, target, beast.huddle))
            if flanking(beast, other):
                yield Cause(f"{self.name} flanks {target} already")
            if not close_enemies(self.fight, other) & ~bit(beast.slot):
                yield Cause(f"a flank takes an ally who is Close to {target}")
        elif verb == Aimed.GUARD_BINDER:
            yield from (*self._action(), *self._closing(other, target, other.binder.huddle))
        else:
            if verb == Aimed.HEALING_TOUCH and not (
                form_of(beast).healing_touch or form_of(beast).touch
            ):
                yield Cause(f"{self.name} has no Healing Touch")
            yield from self._action()
            if gap != "Close":
                yield Cause(f"{target} is {gap}, and that takes being Close")
            if verb == Aimed.HEALING_TOUCH and not other.conditions & NEGATIVE:
                yield Cause(f"{target} has no condition to remove")
