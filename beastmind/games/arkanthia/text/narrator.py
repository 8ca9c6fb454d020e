"""Arkanthia's `Narrator`."""

from collections.abc import Sequence
from typing import Any

from beastmind.games.arkanthia.events import Purpose
from beastmind.games.arkanthia.state import Fight
from beastmind.games.arkanthia.text.describe import describe
from beastmind.games.arkanthia.text.menu import turn_menu
from beastmind.games.arkanthia.text.names import Names
from beastmind.games.arkanthia.text.narrate import Telling
from beastmind.games.arkanthia.text.refusals import refusal
from beastmind.games.arkanthia.text.status import coming_turns, fighters_of, standing
from beastmind.games.arkanthia.text.story import rolls, tale
from beastmind.games.arkanthia.text.units import dice_in_words, metres, on_count
from beastmind.jit.records import word
from beastmind.rules.core import Status, Winner
from beastmind.rules.dice import Event, Request
from beastmind.rules.text.menus import Sheet
from beastmind.rules.text.narrator import Narrating


class ArkanthiaNarrator(Narrating[Names]):
    def __init__(self, names: dict[str, Any]) -> None:
        super().__init__(Names(names), Telling, rolls, describe, turn_menu, refusal)

    def story(self, fight: Fight, events: Sequence[Event]) -> list[str]:
        return tale(self.names, fight, events)

    def roll(self, request: Request, events: Sequence[Event]) -> dict[str, Any]:
        """A skill roll's `target` is the highest face that succeeds. Other rolls have none."""
        purpose = Purpose(request.purpose)
        text = dice_in_words(request.dice, request.sides, request.bonus)
        tested = purpose not in (Purpose.INITIATIVE, Purpose.DAMAGE)
        return self.asked(request, word(purpose)) | {
            "target": int(request.target) if tested else None,
            "bonus": int(request.bonus),
            "text": f"{text}, {request.target} or less" if tested else text,
        }

    def combatants(self, fight: Fight) -> list[Sheet]:
        """Of an encounter that has not begun, those who will join are listed too."""
        return [
            standing(self.names, fight, fighter)
            for fighter in fighters_of(fight)
            if fighter.status != Status.WAITING or not fight.decisions
        ]

    def tracks(self, fight: Fight) -> dict[str, Any]:
        return {"clock": on_count(fight.clock)}

    def heading(self, fight: Fight) -> list[str]:
        lines = [f"Count {on_count(fight.clock)}   Round {fight.round_number}"]
        if fight.winner == Winner.NONE:
            lines.append(f"Next  {coming_turns(self.names, fight)}")
        return lines

    def scene(self, fight: Fight) -> list[str]:
        field = fight.field
        size = f"{metres(field.east - field.west)} by {metres(field.north - field.south)}"
        return [f"Open ground, {size}. Leaving it is fleeing."]
