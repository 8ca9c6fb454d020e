"""The words that go with a fight's numbers."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Any

from beastmind.games.arcana_beast.combat.pools import DICE_REASON_BITS, MODE_REASON_BITS, Dice, Mode
from beastmind.games.arcana_beast.state import BINDER, FIRST_SPECIAL, Feature, Item
from beastmind.jit.records import members_of, word


def title(member: IntEnum) -> str:
    return "GM" if member.name == "GM" else word(member).title()


def features(zone: int) -> str:
    return ", ".join(word(Feature(feature)) for feature in members_of(zone)) or "open ground"


def _digits(packed: int, reasons: type[IntEnum], bits: int) -> dict[str, int]:
    amounts, half = {}, 1 << bits - 1
    for reason in reasons:
        amount = (packed + half) % (2 * half) - half
        packed = (packed - amount) >> bits
        if amount:
            amounts[title(reason)] = amount
    return amounts


def modifiers(dice_reasons: int, mode_reasons: int) -> list[str]:
    """Why a pool differs from its base, such as "+1 Direct" and "Element Boost"."""
    dice = _digits(dice_reasons, Dice, DICE_REASON_BITS)
    parts = [f"{amount:+} {reason}" for reason, amount in dice.items()]
    for reason, boosts in _digits(mode_reasons, Mode, MODE_REASON_BITS).items():
        times = f" x{abs(boosts)}" if abs(boosts) > 1 else ""
        mode = "Boost" if boosts > 0 else "Setback"
        parts.append(reason if reason == "Boosted" else f"{reason} {mode}{times}")
    return parts


@dataclass(frozen=True)
class Names:
    data: dict[str, Any]

    def of(self, who: int) -> str:
        return str(self.beast(who)["binder" if who >= BINDER else "label"])

    def beast(self, who: int) -> dict[str, Any]:
        beast: dict[str, Any] = self.data["beasts"][who % BINDER]
        return beast

    def form(self, slot: int, stage: int) -> dict[str, Any]:
        form: dict[str, Any] = self.beast(slot)["forms"][stage]
        return form

    def attack(self, slot: int, stage: int, which: int) -> str:
        if which < FIRST_SPECIAL:
            return ("melee", "ranged")[which]
        return str(self.form(slot, stage)["attacks"][which])

    def item(self, slot: int, item: int) -> str:
        return str(self.beast(slot)["items"][word(Item(item))])

    def zone(self, zone: int) -> str:
        return str(self.data["zones"][zone])

    def element(self, element: int) -> str:
        return str(self.data["elements"][element]).title()
