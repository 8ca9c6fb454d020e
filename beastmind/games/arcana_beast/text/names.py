"""The names in an Arcana Beast fight, and words for its enums and dice modifiers."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from itertools import pairwise
from typing import Any, Self, cast

from beastmind.formats.matching import word
from beastmind.jit.bitsets import has_bit, set_bits
from beastmind.rules.core import Status
from beastmind.rules.text.names import CombatantNames, Names
from ..combat.pools import Dice, Mode
from ..state import (
    BINDER,
    CONDITIONS,
    FIRST_SPECIAL,
    HOME_MADE_CONDITIONS,
    MAX_SPECIALS,
    STAGES,
    Condition,
    Feature,
    Fight,
    Item,
    TriggerRule,
)

STATS = ("brawn", "endurance", "agility", "spirit", "technique")
TRIGGER_WORDS = ("always", "below half hp", "ally down", "binder hurt", "gauge N", "round N", "gm")


def title(member: IntEnum) -> str:
    return "GM" if member.name == "GM" else word(member).title()


def features(zone: int) -> str:
    return ", ".join(word(Feature(feature)) for feature in set_bits(zone)) or "open ground"


def trigger_in_words(when: TriggerRule) -> str:
    return TRIGGER_WORDS[when.trigger].replace("N", str(when.number))


def _digits(packed: int, reasons: type[IntEnum]) -> tuple[dict[str, int], int]:
    """Each reason's amount, and what is left above the last."""
    amounts = {}
    for reason, following in pairwise(reasons):
        half = 1 << (following - reason - 1)
        amount = (packed + half) % (2 * half) - half
        packed = (packed - amount) >> (following - reason)
        if amount:
            amounts[title(reason)] = amount
    return amounts, packed


def modifiers(dice_reasons: int, mode_reasons: int, home_made: Sequence[str] = ()) -> list[str]:
    """Why a pool differs from its base, such as "+1 Direct" and "Element Boost".

    `home_made` are the names of the fight's own conditions.
    """
    dice, held = _digits(int(dice_reasons), Dice)
    conditions = " and ".join(name for own, name in enumerate(home_made) if has_bit(held, own))
    named = {title(Dice.CONDITIONS): conditions} if conditions else {}
    parts = [f"{amount:+} {named.get(reason, reason)}" for reason, amount in dice.items()]
    for reason, boosts in _digits(int(mode_reasons), Mode)[0].items():
        times = f" x{abs(boosts)}" if abs(boosts) > 1 else ""
        mode = "Boost" if boosts > 0 else "Setback"
        parts.append(
            reason if reason == "Boosted" else f"{named.get(reason, reason)} {mode}{times}"
        )
    return parts


@dataclass
class EffectNames:
    """The words of one of a fight's home-made effects."""

    prose: list[str] = field(default_factory=list)
    summons: list[str] = field(default_factory=list)  # the sheets' names
    side: int = 0  # that its summoned creatures wait on


@dataclass
class Bonus:
    """A Talent or a Quality. Outside combat, any of them may bear on a Test."""

    name: str
    rank: int
    applies_to: list[str]


@dataclass(kw_only=True)
class FormNames:
    name: str
    attacks: list[str | None]  # None for the ordinary attacks, and where the form has none
    notes: str | None = None
    qualities: list[str] = field(default_factory=list)
    classification: str | None = None
    ranks: list[Bonus] = field(default_factory=list)
    trigger: str | None = None  # its Zero Power's, if that is prose


@dataclass(kw_only=True)
class BeastNames(CombatantNames):
    forms: list[FormNames | None]  # by Stage
    stage: int = 0  # the Stage that it returns to between fights
    binder: str | None = None  # the binder's label
    flaw: str | None = None
    talents: list[Bonus] = field(default_factory=list)
    items: dict[str, str] = field(default_factory=dict)  # each item's name, by its effect
    stocked: list[int] = field(default_factory=list)  # how many of each `Item` the sheet has
    home_made_items: list[str] = field(default_factory=list)
    home_made_stocked: list[int] = field(default_factory=list)
    trigger: str | None = None  # its top Stage's, if that is prose
    # By ability: a rank that it is practising for, and the successes toward that.
    practice: dict[str, list[int]] = field(default_factory=dict)
    reconnected: bool = False  # the pair's next social roll has Boost


@dataclass
class FactorRolls:
    """What one environmental factor changes, so that a GM can lift it."""

    name: str
    since: str  # its key in `ArcanaNames.factors`
    rolls: list[list[int]]  # each is a side, a `RollKind` and Boosts


@dataclass
class NearMiss:
    """The latest Test, if it missed by one and so may become a Costly Success."""

    name: str
    who: int
    stat: str
    challenge: dict[str, Any] | None  # the Skill Challenge as it stood before that Test


@dataclass(kw_only=True)
class ArcanaNames(Names):
    stored_as = "beasts"
    combatants: Sequence[BeastNames] = field(default_factory=list)
    zones: list[str] = field(default_factory=list)
    elements: list[str] = field(default_factory=lambda: ["none"])
    # By Gauge threshold: the environmental factors, which start at "0", and Critical Moves' texts.
    factors: dict[str, list[str]] = field(default_factory=dict)
    moves: dict[str, list[str]] = field(default_factory=dict)
    environment: list[FactorRolls] = field(default_factory=list)
    scouted: bool = False  # the next Exploration Test has Boost
    effects: list[EffectNames] = field(default_factory=list)
    conditions: list[str] = field(default_factory=list)  # the home-made ones; "" if not in use
    challenge: dict[str, Any] | None = None  # the Skill Challenge that the GM is running
    missed: NearMiss | None = None

    def of(self, who: int) -> str:
        return str(self.beast(who).binder) if who >= BINDER else self.beast(who).label

    def beast(self, who: int) -> BeastNames:
        return self.combatants[who % BINDER]

    def form(self, slot: int, stage: int) -> FormNames:
        return cast(FormNames, self.beast(slot).forms[stage])

    def attack(self, slot: int, stage: int, which: int) -> str:
        if which < FIRST_SPECIAL:
            return ("melee", "ranged")[which]
        return str(self.form(slot, stage).attacks[which])

    def item(self, slot: int, item: int) -> str:
        return self.beast(slot).items[word(Item(item))]

    def condition(self, condition: int) -> str:
        if condition < CONDITIONS:
            return title(Condition(condition))
        name = "".join(self.conditions[condition - CONDITIONS :][:1])
        return name[:1].upper() + name[1:]

    def zone(self, zone: int) -> str:
        return self.zones[zone]

    def element(self, element: int) -> str:
        return self.elements[element].title()

    def with_stand_ins(self, fight: Fight) -> Self:
        attacks = [None, None, *(f"Special {n}" for n in range(MAX_SPECIALS)), "Zero Power"]
        beasts = [
            BeastNames(
                label=f"Beast {slot}",
                binder=None if beast.binder.status == Status.WAITING else f"Binder {slot}",
                items={word(item): title(item) for item in Item},
                home_made_items=[
                    f"Item {at}"
                    for at, one in enumerate(beast.binder.home_made_items)
                    if one.effect
                ],
                forms=[FormNames(name=f"Form {stage}", attacks=attacks) for stage in range(STAGES)],
            )
            for slot, beast in enumerate(fight.beasts[: fight.count])
        ]
        zones = [f"Zone {zone}" for zone in range(fight.zone_count)]
        effects = [
            EffectNames(summons=["a helper"] * bool(one.summons))
            for one in fight.effects[: fight.effect_count]
        ]
        conditions = [f"Condition {own}" for own in range(HOME_MADE_CONDITIONS)]
        names = replace(
            self, combatants=beasts, zones=zones, effects=effects, conditions=conditions
        )
        return names.word_objective(fight.objective, zones[fight.objective.place])
