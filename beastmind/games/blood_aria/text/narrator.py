"""Blood Aria's `Narrator`."""

from collections.abc import Sequence
from typing import Any

from beastmind.games.blood_aria.combat.cast import beats_after_this
from beastmind.games.blood_aria.combat.night_roll import edge_cap
from beastmind.games.blood_aria.state import Aimed, Fight
from beastmind.games.blood_aria.text.describe import describe, dice_in_words
from beastmind.games.blood_aria.text.menu import turn_menu
from beastmind.games.blood_aria.text.names import Names, counted
from beastmind.games.blood_aria.text.narrate import Telling
from beastmind.games.blood_aria.text.refusals import refusal
from beastmind.games.blood_aria.text.status import standing
from beastmind.games.blood_aria.text.story import Tale, rolls
from beastmind.jit.records import word
from beastmind.rules.core import Status, Winner
from beastmind.rules.dice import Event, Request
from beastmind.rules.text.menus import Sheet
from beastmind.rules.text.narrator import Narrating


class BloodAriaNarrator(Narrating[Names]):
    def __init__(self, names: dict[str, Any]) -> None:
        super().__init__(Names(names), Telling, rolls, describe, turn_menu, refusal)

    def story(self, fight: Fight, events: Sequence[Event]) -> list[str]:
        return Tale(self.names, events).sentences

    def roll(self, request: Request, events: Sequence[Event]) -> dict[str, Any]:
        purpose = "attack" if request.purpose == Aimed.PRESS else word(Aimed(request.purpose))
        return self.asked(request, purpose) | {
            "bonus": int(request.bonus),
            "text": dice_in_words(request.bonus, request.target),
        }

    def combatants(self, fight: Fight) -> list[Sheet]:
        present = (who for who in fight.cast[: fight.count] if who.status != Status.WAITING)
        return [standing(self.names, fight, who) for who in present]

    def tracks(self, fight: Fight) -> dict[str, Any]:
        return {"beat": int(fight.round_number), "blood": int(fight.blood)}

    def heading(self, fight: Fight) -> list[str]:
        left = beats_after_this(fight)
        time = f"   {counted(left, 'beat')} after this" if left else "   the last"
        time = time if fight.winner == Winner.NONE else ""
        return [f"Beat {fight.round_number}{time}   Blood {fight.blood}"]

    def scene(self, fight: Fight) -> list[str]:
        lines = [self.names.data["notes"]] if self.names.data["notes"] else []
        if fight.cornered:
            lines.append("The wanderers are cornered: every threshold starts at 13 or more.")
        if fight.extraordinary:
            lines.append(f"The night is extraordinary: edge stacks to +{edge_cap(fight)}.")
        return lines
