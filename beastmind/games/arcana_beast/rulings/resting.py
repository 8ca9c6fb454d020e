"""Rests, and what the party takes from one fight to the next."""

from typing import NotRequired, TypedDict

from beastmind.formats.matching import fold, word
from beastmind.jit.bitsets import bit, has_bit, set_bits
from beastmind.rules.core import Status
from beastmind.rules.rulings.resting import Carried, Resting, keeping_damage
from ..adventuring.downtime import AFTER_RECONNECTING, AFTER_SCOUTING
from ..adventuring.downtime_rulings import practice_lines
from ..adventuring.items import MOST_OF_A_KIND
from ..adventuring.schema import tables
from ..combat.beasts import form_of
from ..combat.knockout import leave_fight
from ..state import BINDER, CONDITIONS, Beast, Binder, Condition, Fight, Item
from ..text.names import ArcanaNames, BeastNames
from .combatants import Context


class CarriedBinder(TypedDict, total=False):
    stamina_lost: int
    max_stamina: int
    harm: int
    items_used: dict[str, int]  # by effect; negative if some were found or made
    home_made_items_used: dict[str, int]  # the same, by name


class CarriedScene(TypedDict):
    """What lasts only if the party does not rest."""

    stage: int
    uses_spent: int
    zero_power_spent: bool
    top_stage_left: bool
    suffered: list[str]
    poison: int
    shield: NotRequired[int]


class CarriedBeast(TypedDict, total=False):
    hp: int  # left out after a full recovery, so that the beast starts with its sheet's HP
    max_hp: int
    harm: int
    binder: CarriedBinder
    scene: CarriedScene
    practice: dict[str, list[int]]  # this and `reconnected` are as in `BeastNames`
    reconnected: bool


def _regain(now: int, most: int, halved: bool) -> int:
    return int(now + (most - now + halved) // (1 + halved))


def _restore_binder(names: BeastNames, binder: Binder, state: CarriedBinder) -> None:
    most = int(binder.form.max_hp)
    was = state.get("max_stamina", most)
    binder.stamina = keeping_damage(max(0, was - state.get("stamina_lost", 0)), was, most)
    binder.harm = state.get("harm", 0)
    binder.status = Status.ACTIVE if binder.stamina else Status.OUT
    for kind, used in state.get("items_used", {}).items():
        item = Item[kind.upper()]
        binder.items[item] = max(0, binder.items[item] - used)
        if used < 0:
            names.items.setdefault(kind, tables()["items"][kind]["name"])
    for name, used in state.get("home_made_items_used", {}).items():
        for own, record in zip(names.home_made_items, binder.home_made_items, strict=False):
            if fold(own) == fold(name):
                record.count = max(0, min(int(record.count) - used, MOST_OF_A_KIND))


def _home_made_items_used(names: BeastNames, binder: Binder) -> dict[str, int]:
    each = zip(names.home_made_items, names.home_made_stocked, binder.home_made_items, strict=False)
    return {name: had - int(item.count) for name, had, item in each if had != item.count}


def _conditions_named(names: ArcanaNames, wanted: list[str]) -> int:
    """As a set. A home-made condition that this fight lacks is left out."""
    numbers, folded = range(CONDITIONS + len(names.conditions)), set(map(fold, wanted))
    return sum(bit(number) for number in numbers if fold(names.condition(number)) in folded)


class ArcanaResting(Resting[ArcanaNames, Beast, CarriedBeast]):
    rests = {"short": "Catch your breath", "long": "Long rest", "unsafe": "Unsafe long rest"}

    def summary(self, names: ArcanaNames, beast: Beast) -> str:
        binder = beast.binder
        parts = [f"{beast.hp}/{form_of(beast).max_hp} {'Stamina' if beast.lone_binder else 'HP'}"]
        parts += [f"{beast.harm} Harm"] if beast.harm else []
        if binder.status != Status.WAITING:
            name = names.of(beast.slot + BINDER)
            parts.append(f"{name} {binder.stamina}/{binder.form.max_hp} Stamina")
            parts += [f"{binder.harm} Harm"] if binder.harm else []
            used = _home_made_items_used(names.beast(beast.slot), binder)
            parts += [f"{times} {item} used" for item, times in used.items() if times > 0]
        return f"{names.of(beast.slot)}: {', '.join(parts)}."

    def take_rest(self, ctx: Context, kind: str) -> None:
        ctx.remark(kind == "short" and ctx.names.rested, "there is one Short Rest a fight")
        ctx.remark(ctx.begun and not ctx.over, "no one rests in a fight")
        before = {int(beast.slot): int(beast.hp) for beast in self.party(ctx.fight)}
        ctx.recover()
        ctx.public.append(f"{self.rests[kind]}.")
        ctx.fight.thresholds_fired = 0
        for beast in self.party(ctx.fight):
            binder = beast.binder
            beast.zero_power_spent = beast.top_stage_left = False
            beast.suffered = 0
            if kind != "short":
                beast.stage = ctx.names.beast(beast.slot).stage
                most = int(form_of(beast).max_hp)
                beast.hp = _regain(min(before[beast.slot], most), most, kind == "unsafe")
                binder.stamina = _regain(binder.stamina, binder.form.max_hp, kind == "unsafe")
                binder.status = Status.ACTIVE if binder.stamina else binder.status
                beast.harm, binder.harm = max(0, beast.harm - 1), max(0, binder.harm - 1)
            if beast.hp and not ctx.begun:
                beast.status = Status.ACTIVE

    def carried(self, fight: Fight, names: ArcanaNames) -> Carried:
        """With no rest the scene goes on, and everything that is once an encounter stays spent."""
        keys = () if names.rested else ("gauge", "thresholds_fired")
        shared: Carried = {"": {key: int(getattr(fight, key)) for key in keys}}
        if names.scouted:
            shared[""]["scouted"] = True
        return shared | super().carried(fight, names)

    def carried_by(self, fight: Fight, names: ArcanaNames, beast: Beast) -> CarriedBeast:
        binder, sheet = beast.binder, names.beast(beast.slot)
        state = CarriedBeast(harm=int(beast.harm))
        if beast.hp != form_of(beast).max_hp or not names.rested:
            next_form = beast.forms[sheet.stage if names.rested else beast.stage]
            state |= {"hp": int(beast.hp), "max_hp": int(next_form.max_hp)}
        if binder.status != Status.WAITING:
            state["binder"] = {
                "stamina_lost": int(binder.form.max_hp - binder.stamina),
                "max_stamina": int(binder.form.max_hp),
                "harm": int(binder.harm),
                "items_used": {word(i): sheet.stocked[i] - int(binder.items[i]) for i in Item},
            }
            if used := _home_made_items_used(sheet, binder):
                state["binder"]["home_made_items_used"] = used
        if sheet.practice:
            state["practice"] = sheet.practice
        if sheet.reconnected:
            state["reconnected"] = True
        if not names.rested:
            state["scene"] = {
                "stage": int(beast.stage),
                "uses_spent": int(beast.uses_spent),
                "zero_power_spent": bool(beast.zero_power_spent),
                "top_stage_left": bool(beast.top_stage_left),
                "suffered": [names.condition(one).lower() for one in set_bits(beast.suffered)],
                "poison": int(beast.poison) if has_bit(beast.conditions, Condition.POISONED) else 0,
            }
            if beast.shield:
                state["scene"]["shield"] = int(beast.shield)
        return state

    def carry_in(self, ctx: Context, carried: Carried) -> None:
        for key, value in carried.get("", {}).items():
            setattr(ctx.names if key == "scouted" else ctx.fight, key, value)
        super().carry_in(ctx, carried)
        for beast in (one for one in self.party(ctx.fight) if ctx.names.of(one.slot) in carried):
            sheet = ctx.names.beast(beast.slot)
            ctx.said += practice_lines(ctx.names, beast) if sheet.practice else []
            ctx.said += [f"{sheet.label}: {AFTER_RECONNECTING}"] * sheet.reconnected
        ctx.said += [AFTER_SCOUTING] * bool(carried.get("", {}).get("scouted"))

    def restore(self, ctx: Context, beast: Beast, state: CarriedBeast) -> None:
        if scene := state.get("scene"):
            beast.stage = min(scene["stage"], beast.top_stage)
            beast.poison = scene["poison"]
            beast.conditions = bit(Condition.POISONED) if scene["poison"] else 0
            beast.suffered = _conditions_named(ctx.names, scene["suffered"])
            beast.shield = max(beast.shield, scene.get("shield", 0))
            beast.uses_spent = scene["uses_spent"]
            beast.zero_power_spent = scene["zero_power_spent"]
            beast.top_stage_left = scene["top_stage_left"]
        left, most = state.get("hp", int(beast.hp)), int(form_of(beast).max_hp)
        beast.hp = keeping_damage(left, state.get("max_hp"), most)
        beast.harm, sheet = state.get("harm", 0), ctx.names.beast(beast.slot)
        sheet.practice = {key: [*toward] for key, toward in state.get("practice", {}).items()}
        sheet.reconnected = state.get("reconnected", False)
        beast.status = Status.ACTIVE if beast.hp else Status.OUT
        if ctx.begun and not beast.hp:  # it has joined late, and so is in its side's set
            leave_fight(ctx.fight, beast, Status.OUT)
        if beast.binder.status != Status.WAITING and state.get("binder"):
            _restore_binder(sheet, beast.binder, state["binder"])

    def report(self, ctx: Context, beast: Beast, state: CarriedBeast, fresh: str) -> str | None:
        """A scene that goes on is always reported."""
        return super().report(ctx, beast, state, "" if state.get("scene") else fresh)
