"""The requests and replies of `beastmind serve`. A field's description completes "must be"."""

from functools import partial
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, JsonValue

from beastmind.errors import known


def _one_of(what: str, *options: str) -> BeforeValidator:
    """Accept any spelling of an option."""
    return BeforeValidator(partial(known, options=options, what=what))


class ServeRequest(BaseModel):
    """`undo` and `redo` have no fields beside their `op`."""

    model_config = ConfigDict(strict=True, defer_build=True)
    op: str


class StartRequest(ServeRequest):
    encounter: str | dict[str, JsonValue] = Field(
        description="a path, a built-in name or an object"
    )
    seed: int | None = Field(None, description="a whole number")
    dice: Annotated[Literal["auto", "manual"], _one_of("kind of dice", "auto", "manual")] = "auto"


class ActRequest(ServeRequest):
    choice: int = Field(description="the id of a choice")


class RollRequest(ServeRequest):
    faces: list[int] = Field(description="a list of whole numbers")


class SuggestRequest(ServeRequest):
    agent: str | None = Field(None, description="an agent's name")


class CommandRequest(ServeRequest):
    text: str = Field(description="a ruling")


class StateRequest(ServeRequest):
    view: Annotated[Literal["gm", "players"], _one_of("view", "gm", "players")] = "gm"


REQUESTS: dict[str, type[ServeRequest]] = {
    "start": StartRequest,
    "act": ActRequest,
    "roll": RollRequest,
    "suggest": SuggestRequest,
    "command": CommandRequest,
    "undo": ServeRequest,
    "redo": ServeRequest,
    "state": StateRequest,
}


class Reply(BaseModel):
    """Extra keys are a game's own. A field that was never set is left out of the JSON."""

    model_config = ConfigDict(extra="allow", defer_build=True)

    def as_json(self) -> dict[str, JsonValue]:
        return self.model_dump(exclude_unset=True)


class ErrorReply(Reply):
    ok: Literal[False]
    error: str


class ChoiceReply(Reply):
    id: int
    kind: str
    target: str | None
    text: str
    odds: dict[str, int | float] | None


class RollReply(Reply):
    model_config = ConfigDict(extra="ignore")  # the players see these fields, and no new ones
    who: str
    purpose: str
    dice: int
    sides: int
    target: int | None
    bonus: int | None = None  # only in games that add a number to the dice
    text: str
    side: str


class CombatantReply(Reply):
    """In the players' view, a foe has `tags` in place of its HP."""

    name: str
    side: str
    hp: int | float | None = None
    max_hp: int | float | None = None
    conditions: list[str]
    status: str


class ChanceReply(Reply):
    choice: int
    wins: float
    error: float  # half of the 95% interval


class StateReply(Reply):
    ok: Literal[True]
    waiting: Literal["choice", "roll", "over"]
    round: int
    actor: str | None
    side: str | None
    winner: str | None
    events: list[str]
    choices: list[ChoiceReply]
    roll: RollReply | None
    combatants: list[CombatantReply]
    not_simulated: list[str]
    # Only in the reply to `suggest`, and the last two only for an agent that searches.
    choice: int | None = None
    why: str | None = None
    chances: list[ChanceReply] | None = None
    assumes: str | None = None
