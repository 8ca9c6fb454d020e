"""Turning the events of one step into lines of text."""

from collections.abc import Container, Mapping, Sequence

from beastmind.rules.core import Behavior, EventAction, Winner
from beastmind.rules.dice import DIE, ENCOUNTER_EVENT, EVENT_EFFECT, OBJECTIVE, OVER, Event
from beastmind.rules.objectives import Result
from beastmind.rules.text.names import Names

ENDINGS = {
    Winner.PARTY: "The party wins.",
    Winner.FOES: "The foes win.",
    Winner.STANDOFF: "The fight is a stand-off.",
}


class Transcript:
    """The `lines` for some events. Given the party's slots, they are what the players hear.

    A step that stops for a roll is run again later, so more events must only add lines.
    """

    # A line for each kind of event. It may use {who}, {value}, {second} and {third}, {target} for
    # the combatant whose slot is the value, and {dice} for the faces rolled since the last {dice}.
    templates: Mapping[int, str] = {}
    public_events: Container[int] | None = None  # that players hear of anyone; None means all
    party_events: Container[int] = ()  # that they hear only of the party

    def __init__(
        self, names: Names, events: Sequence[Event], party: Container[int] | None = None
    ) -> None:
        self.names = names
        self.party = party or ()
        self.lines: list[str] = []
        self.faces: list[int] = []
        for event in events:
            numbers = (event.kind, event.who, event.value, event.second, event.third)
            kind, who, value, second, third = map(int, numbers)
            if kind == DIE:
                self.faces.append(value)
            elif kind in (OBJECTIVE, ENCOUNTER_EVENT, EVENT_EFFECT):
                self.tell_of_the_encounter(kind, who, value, second, party is not None)
            elif party is None or self.is_public(kind, who, value):
                self.tell(kind, who, value, second, third)
            else:
                self.tell_redacted(kind, who, value, second, third)

    def is_public(self, kind: int, who: int, value: int) -> bool:
        if kind in self.party_events:
            return who in self.party
        return self.public_events is None or kind in self.public_events

    def tell(self, kind: int, who: int, value: int, second: int, third: int) -> None:
        if template := self.templates.get(kind):
            target = self.names.of(value) if "{target}" in template else ""
            dice = self.take_faces() if "{dice}" in template else ""
            numbers = {"value": value, "second": second, "third": third}
            self.say(template.format(who=self.names.of(who), target=target, dice=dice, **numbers))
        elif kind == OVER:
            self.say(ENDINGS[Winner(value)])

    def tell_of_the_encounter(
        self, kind: int, who: int, value: int, amount: int, for_players: bool
    ) -> None:
        """The objective, and the file's own events."""
        names = self.names
        if kind == OBJECTIVE:
            objective = names.protect if value == Result.WARD_LOST else names.objective
            self.say(f"Objective {'met' if value == Result.MET else 'failed'}: {objective}.")
        elif kind == ENCOUNTER_EVENT:
            event = names.events[value]
            if event.text or not for_players:
                self.say(event.text or f"Event: {event.when}.")
        elif value == EventAction.REINFORCE:
            self.say(f"  {names.of(who)} joins the fight.")
        elif value == EventAction.DAMAGE:
            self.say(f"  {names.of(who)} takes {amount} damage.")
        elif not for_players:
            mood = Behavior(amount).name.title() if amount else "ruthless"
            self.say(f"  {names.of(who)} turns {mood}.")

    def tell_redacted(self, kind: int, who: int, value: int, second: int, third: int) -> None:
        """Tell the players what they may know of an event that is not public."""

    def say(self, line: str) -> None:
        self.lines.append(line)

    def take_faces(self) -> str:
        faces, self.faces = self.faces, []
        return f"[{' '.join(map(str, faces))}]"
