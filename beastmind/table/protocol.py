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
    # Only if they hold, and the last two never in the players' view.
    guest: bool = False
    hidden: bool = False
    prose: list[str] = []


class ChanceReply(Reply):
    choice: int
    wins: float
    error: float  # half of the 95% interval


class ObjectiveReply(Reply):
    goal: str | None  # None if the party has only to protect someone
    rounds_left: int | None
    text: str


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
    objective: ObjectiveReply | None
    reminders: list[str]
    save: str | None = None  # only if the client has asked for a save, or resumed one
    warning: str | None = None
    # Only in the reply to `suggest`, and the last two only for an agent that searches.
    choice: int | None = None
    why: str | None = None
    chances: list[ChanceReply] | None = None
    assumes: str | None = None


class SaveReply(Reply):
    save: str
    name: str
    system: str
    time: str


class SavesReply(Reply):
    ok: Literal[True]
    saves: list[SaveReply]


class ClosedReply(Reply):
    ok: Literal[True]
    save: str | None
    path: str | None
