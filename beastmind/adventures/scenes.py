"""The shape of an adventure file. Each game adds its own effects and deeds."""

from functools import cache
from typing import Annotated, Any, Self

from pydantic import Field, create_model, model_validator

from beastmind.formats.schemas import (
    NUMBER,
    ByName,
    File,
    MisplacedError,
    Model,
    Name,
    Several,
    Text,
    Word,
    at_most,
    word_from,
)
from beastmind.rules.adventuring import COSTLY, FAILURE, MOST_OFFERS, SUCCESS, Conditional, News
from beastmind.rules.adventuring import guide as guide_of
from beastmind.rules.rulings.referee import referee

FORMAT = 1
ENDINGS = VICTORY, DEFEAT, NEITHER = "victory", "defeat", "neither"
ABANDONED = "abandoned"  # by the player. No scene has this ending
SEASONED = "seasoned"  # the flag of a party that has won an adventure before
FIGHT = "fight"
MOST_TWISTS = 12


class Happening(News):
    """With these go the game's own effects."""

    rest: str | None = None


class Outcome(Happening):
    go: Name | None = None

    @classmethod
    def from_short_form(cls, data: Any) -> Any:
        return data if isinstance(data, dict | list) else {"go": data}


class Twist(Conditional):
    """A change to a fight: its lists are added to, and anything else is replaced."""

    text: Text | None = None
    fight: dict[Any, Any] = {}


class Choice(Happening, Conditional):
    do: Annotated[Text, Field(min_length=1, max_length=120)]
    go: Name | None = None
    fight: dict[Any, Any] | None = None  # checked as an encounter
    twists: Annotated[Several[Twist], at_most(MOST_TWISTS)] = []

    def outcome(self, result: str) -> Outcome | None:
        """A costly result that is not written out is a success."""
        written: Outcome | None = getattr(self, result, None)
        return self.outcome(SUCCESS) if written is None and result == COSTLY else written


class Scene(Happening):
    title: Name | None = None
    choices: list[Choice] = []
    extended: bool = False  # it is a section of an extended action scene
    ending: Annotated[str, word_from(ENDINGS, "ending")] | None = None

    @model_validator(mode="after")
    def _ends_or_goes_on(self) -> Self:
        if self.ending and self.choices:
            raise MisplacedError("an ending has no choices.", "choices")
        if not self.ending and not self.choices:
            raise ValueError('a scene needs "choices" or an "ending".')
        return self


class AdventureSheet(File):
    format: Annotated[int, Field(ge=1, le=FORMAT), NUMBER] = FORMAT
    system: Word | None = None
    name: Name | None = None
    about: Text | None = None
    party: Any = None  # these two are checked apart, as sheets
    companions: Any = None
    every_fight: dict[Any, Any] = {}
    house_rules: Model | None = None
    start: Name | None = None
    scenes: dict[str, Scene]


def results_by_deed(system: str) -> dict[str, tuple[str, ...]]:
    own = {deed: tuple(results) for deed, results in guide_of(system).results.items()}
    return {FIGHT: (SUCCESS, FAILURE)} | own


@cache
def file_type(system: str) -> type[AdventureSheet]:
    guide = guide_of(system)
    rest = Annotated[str, word_from(list(referee(system).rests), "kind of rest")] | None

    def extended(base: type[Model], *more: type[Model], **fields: Any) -> Any:
        bases = (base, *(one for one in (guide.effects_type, *more) if one is not Model))
        return create_model(base.__name__, __base__=bases, rest=(rest, None), **fields)

    outcome = extended(Outcome)
    results = {result for results in results_by_deed(system).values() for result in results}
    choice = extended(
        Choice, guide.deeds_type, **dict.fromkeys(sorted(results), (outcome | None, None))
    )
    choices = Annotated[Several[choice], at_most(MOST_OFFERS)]  # type: ignore[valid-type]
    scenes = ByName[Name, extended(Scene, choices=(choices, []))]  # type: ignore[misc,valid-type]
    fields: dict[str, Any] = {
        "house_rules": (guide.house_type | None, None),
        "scenes": (Annotated[scenes, Field(min_length=1)], ...),
    }
    return create_model("Adventure", __base__=AdventureSheet, **fields)
