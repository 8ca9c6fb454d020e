"""The parts of an encounter file's schema that every game shares."""

from typing import Annotated, Any, TypeVar

from pydantic import Field, WithJsonSchema
from pydantic.config import JsonDict

from beastmind.formats.schemas import NUMBER, File, Model, Name, Several, Text, Word, one_of
from beastmind.rules.core import MAX_COMBATANTS, Behavior
from beastmind.rules.sheets.based_on import BasedOn

MAX_HP = 9999

S = TypeVar("S")
Roster = Annotated[Several[S], Field(min_length=1)]  # the sheets of one side
BehaviorName = Annotated[Behavior, one_of(Behavior, "behavior")]
HitPoints = Annotated[int, Field(ge=1, le=MAX_HP), NUMBER]
# A path, sheets, or a list of those. It is read before the rest of its file.
_BESTIARY: JsonDict = {"type": ["string", "object"]}
Bestiaries = Annotated[
    Any, WithJsonSchema({"anyOf": [_BESTIARY, {"type": "array", "items": _BESTIARY}]})
]


class Says(Model):
    """A foe's lines in a solo fight."""

    opens: Text | None = None
    hurt: Text | None = None
    flees: Text | None = None
    wins: Text | None = None

    @classmethod
    def from_short_form(cls, data: Any) -> Any:
        return {"opens": data} if isinstance(data, str) else data


class CombatantSheet(BasedOn):
    name: Name | None = None
    count: Annotated[int, Field(ge=1, le=MAX_COMBATANTS), NUMBER] = 1
    notes: Text | None = None
    says: Says | None = None
    behavior: BehaviorName = Behavior.NONE
    leader: bool = False
    hidden: bool = False  # from the players, at a GM's table
    protects: Name | None = None

    @property
    def title(self) -> str:
        """What its combatants are called, before any is numbered."""
        return str(self.name)


class SimpleSheet(CombatantSheet):
    """A combatant with a name and HP."""

    name: Name
    hp: HitPoints
    current_hp: HitPoints | None = None


class EncounterFile(File):
    system: Word | None = None
    name: Name | None = None
    party: Any  # validated separately, since it may be in another file
    allies: Any = None  # guests on the party's side, validated likewise
    bestiary: Bestiaries = None
    foes: Roster[Any]  # a game declares this again, with its own sheet
    house_rules: Model = Model.model_construct()
