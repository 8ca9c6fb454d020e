"""The shape of an encounter's `objective` and `events`, which a game's file type can inherit."""

from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from beastmind.formats.schemas import NUMBER, ByName, Model, Name, Named, Several, Text, at_most
from beastmind.rules.core import MAX_COMBATANTS, MAX_ENCOUNTER_EVENTS
from beastmind.rules.sheets.schema import BehaviorName, HitPoints

MAX_ROUNDS = 1000
GOALS = ("survive", "hold", "defeat", "escape")
Rounds = Annotated[int, Field(ge=1, le=MAX_ROUNDS), NUMBER]


class ObjectiveSheet(Model):
    """A game whose places are not names declares `hold` and `escape` again."""

    other_names = {"beats": "rounds"}

    survive: Rounds | None = None
    hold: Name | None = None
    defeat: Several[Name] = []
    escape: Name | None = None
    protect: Several[Name] = []
    rounds: Rounds | None = None

    @classmethod
    def from_short_form(cls, data: Any) -> Any:
        return {} if isinstance(data, str) and data.strip().lower() == "none" else data

    @property
    def goals(self) -> list[str]:
        return [goal for goal in GOALS if getattr(self, goal)]

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if self.hold and not self.rounds:
            raise ValueError('say how long to hold it, as in "rounds: 5".')
        if self.rounds and self.goals in ([], ["survive"]):
            raise ValueError('"rounds" goes with hold, defeat or escape. Or write "survive: 5".')
        return self


class Another(Named):
    """A reinforcement that is like one of the foes, or is from a bestiary."""

    count: Annotated[int, Field(ge=1, le=MAX_COMBATANTS), NUMBER] = 1


class EventEffects(Model):
    """What any game's event can do. `reinforce` is validated when the foes are known."""

    text: Text | None = None
    reinforce: Annotated[Several[Any], at_most(MAX_COMBATANTS)] = []
    behavior: ByName[Name, BehaviorName] = {}


class EventSheet(EventEffects):
    when: Text
    forecast_as: Text | None = None
    damage: ByName[Name, HitPoints] = {}

    @classmethod
    def with_defaults(cls, data: dict[str, Any]) -> dict[str, Any]:
        """`damage: 3` is to everyone."""
        is_one_number = isinstance(data.get("damage"), int | str)
        return data | {"damage": {"all": data["damage"]}} if is_one_number else data


class Scenario(Model):
    objective: Annotated[Several[ObjectiveSheet], at_most(8)] = []
    events: Annotated[Several[EventSheet], at_most(MAX_ENCOUNTER_EVENTS)] = []
