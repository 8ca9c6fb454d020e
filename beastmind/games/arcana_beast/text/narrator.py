"""Arcana Beast's `Narrator`."""

from collections.abc import Sequence
from typing import Any

from beastmind.games.arcana_beast.events import Purpose
from beastmind.games.arcana_beast.state import Fight
from beastmind.games.arcana_beast.text.describe import describe
from beastmind.games.arcana_beast.text.menu import turn_menu
from beastmind.games.arcana_beast.text.names import Names, features
from beastmind.games.arcana_beast.text.narrate import Telling, pool_sum
from beastmind.games.arcana_beast.text.refusals import refusal
from beastmind.games.arcana_beast.text.status import standing
from beastmind.games.arcana_beast.text.story import Tale, rolls
from beastmind.jit.records import word
from beastmind.rules.core import Status
from beastmind.rules.dice import Event, Request
from beastmind.rules.text.menus import Sheet
from beastmind.rules.text.narrator import Narrating


class ArcanaNarrator(Narrating[Names]):
    def __init__(self, names: dict[str, Any]) -> None:
        super().__init__(Names(names), Telling, rolls, describe, turn_menu, refusal)

    def story(self, fight: Fight, events: Sequence[Event]) -> list[str]:
        return Tale(self.names, fight, events).story.sentences

    def roll(self, request: Request, events: Sequence[Event]) -> dict[str, Any]:
        return self.asked(request, word(Purpose(request.purpose))) | {
            "text": f"{request.dice}d{request.sides} {request.target}+{pool_sum(events[-1])}",
        }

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
