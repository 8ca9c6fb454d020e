"""The settings of a live game. Every snapshot stores them, and some rulings change them."""

from typing import Any, Literal, TypedDict


class SoloTerms(TypedDict, total=False):
    """What kind of solo fight this is: enough to record its result, and to find the next one."""

    kind: Literal["quick", "lesson", "named", "rival", "daily", "puzzle"]
    partner: str  # a built-in name, or the path of a party file
    chance: float  # that `expert` would win it
    foes: list[str]  # as the player typed them
    bestiaries: list[str]
    drafted: list[dict[str, Any]]  # the sheets that were made up for them
    rival: int  # the place on the ladder, from 0
    date: str  # of today's fight
    solution: list[str]  # of a puzzle: the saved names of the best turn's actions
    answer: str  # that turn in words
    graded: bool


class SessionSettings(TypedDict, total=False):
    level: str  # the agent that plays the foes
    ally: str | None  # the agent that plays all of the party but its first member
    manual: list[str]  # the sides that roll physical dice
    autopilot: dict[str, str]  # ask, act or off, by side or by "for NAME"
    players_view: bool  # keep a second log, with only what the players may know
    no_fight: bool  # the party is between fights, and has no foes
    retried: bool  # the fight was started again from the middle of another
    closed: bool  # the party has recovered, or the GM has ended the fight for good
    solo: SoloTerms
    rest_of_turn: list[int | str]  # what a typed turn has yet to do, while it waits for dice
    typed_turn: list[int]  # the `TurnId` that it is for
    # The stored party that a GM's fight began from, and that its result is written to.
    party: str  # the key of its location
    party_place: dict[str, str | bool]  # the fields of its `PartyLocation`
    party_id: str
    began_from: str | None  # the id of a stored state, or None for a fresh party
    party_saved: bool
