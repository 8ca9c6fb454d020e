"""The settings of a live game. Every snapshot stores them, and some rulings change them."""

from typing import TypedDict


class SessionSettings(TypedDict, total=False):
    level: str  # the agent that plays the foes
    ally: str | None  # the agent that plays all of the party but its first member
    manual: list[str]  # the sides that roll physical dice
    autopilot: dict[str, str]  # ask, act or off, by side or by "for NAME"
    players_view: bool  # keep a second log, with only what the players may know
    no_fight: bool  # the party is between fights, and has no foes
    retried: bool  # the fight was started again from the middle of another
    closed: bool  # the party has recovered, or the GM has ended the fight for good
    rest_of_turn: list[int | str]  # what a typed turn has yet to do, while it waits for dice
    typed_turn: list[int]  # the `TurnId` that it is for
    # The stored party that a GM's fight began from, and that its result is written to.
    party: str  # the key of its location
    party_place: dict[str, str | bool]  # the fields of its `PartyLocation`
    party_id: str
    began_from: str | None  # the id of a stored state, or None for a fresh party
    party_saved: bool
