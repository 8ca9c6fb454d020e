"""Arcana Beast's `Narrator`."""

from collections.abc import Sequence
from typing import Any

from beastmind.rules.arcana_beast.describe import describe
from beastmind.rules.arcana_beast.events import Purpose
from beastmind.rules.arcana_beast.menu import turn_menu
from beastmind.rules.arcana_beast.names import Names, features
from beastmind.rules.arcana_beast.narrate import Telling, pool_sum
from beastmind.rules.arcana_beast.standing import standing
from beastmind.rules.arcana_beast.state import Fight
from beastmind.rules.arcana_beast.story import Tale, rolls
from beastmind.rules.core import Status
from beastmind.rules.dice import Event, Request
from beastmind.rules.fights import Fights
from beastmind.rules.records import word
from beastmind.rules.story import Rolled
from beastmind.rules.words import Choice, Menu, Sheet


class ArcanaNarrator:
    def __init__(self, names: dict[str, Any]) -> None:
        self.names = Names(names)

    def name(self, who: int) -> str:
        return self.names.of(who)

    def events(self, events: Sequence[Event]) -> list[str]:
        return Telling(self.names, events).lines

    def story(self, fight: Fight, events: Sequence[Event]) -> list[str]:
        return Tale(self.names, fight, events).story.sentences

    def rolls(self, fight: Fight, events: Sequence[Event]) -> list[Rolled]:
        return list(rolls(fight, events))

    def roll(self, request: Request, events: Sequence[Event]) -> dict[str, Any]:
        return {
            "who": self.names.of(request.who),
            "purpose": word(Purpose(request.purpose)),
            "dice": int(request.dice),
            "sides": int(request.sides),
            "target": int(request.target),
            "text": f"{request.dice}d{request.sides} {request.target}+{pool_sum(events[-1])}",
        }

    def choices(self, fights: Fights, actions: Sequence[int]) -> list[Choice]:
        return [describe(self.names, fights.first, action) for action in actions]

    def menu(self, fights: Fights) -> Menu:
        return turn_menu(self.names, fights)

    def combatants(self, fight: Fight) -> list[Sheet]:
        present = (beast for beast in fight.beasts[: fight.count] if beast.status != Status.WAITING)
        return [standing(self.names, fight, beast) for beast in present]

    def tracks(self, fight: Fight) -> dict[str, Any]:
        return {"gauge": int(fight.gauge)}

    def heading(self, fight: Fight) -> list[str]:
        return [f"Round {fight.round_number}   Gauge {fight.gauge}"]

    def scene(self, fight: Fight) -> list[str]:
        zones = enumerate(fight.zones[: fight.zone_count])
        lines = [f"{self.names.zone(zone)}: {features(has)}." for zone, has in zones]
        factors = self.names.data["factors"]["0"]
        return lines + ([f"In play: {', '.join(factors)}."] if factors else [])
