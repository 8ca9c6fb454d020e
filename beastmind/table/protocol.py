"""The replies of `beastmind serve`."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, JsonValue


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
