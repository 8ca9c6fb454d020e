"""The schema of an adventure file. Each game adds its own effects and tasks."""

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
from beastmind.rules.adventuring import (
    COSTLY,
    FAILURE,
    MAX_OPTIONS,
    SUCCESS,
    Conditional,
    Narration,
    adventure_rules,
)
from beastmind.rules.rulings.referee import referee

FORMAT = 1
ENDINGS = VICTORY, DEFEAT, NEITHER = "victory", "defeat", "neither"
ABANDONED = "abandoned"  # by the player. No scene has this ending
SEASONED = "seasoned"  # the flag of a party that has won an adventure before
FIGHT = "fight"
MAX_TWISTS = 12


class Consequences(Narration):
    """What a scene, choice or outcome does: narration, a rest, and the game's own effects."""

    rest: str | None = None


class ChoiceOutcome(Consequences):
    go: Name | None = None

    @classmethod
    def from_short_form(cls, data: Any) -> Any:
        return data if isinstance(data, dict | list) else {"go": data}


class Twist(Conditional):
    """A conditional change to a fight. Lists are added to, and other values are replaced."""

    text: Text | None = None
    fight: dict[Any, Any] = {}


class SceneChoice(Consequences, Conditional):
    do: Annotated[Text, Field(min_length=1, max_length=120)]
    go: Name | None = None
    fight: dict[Any, Any] | None = None  # checked as an encounter
    twists: Annotated[Several[Twist], at_most(MAX_TWISTS)] = []

    def outcome(self, result: str) -> ChoiceOutcome | None:
        """The outcome for this result. A costly result with none of its own counts as a success."""
        written: ChoiceOutcome | None = getattr(self, result, None)
        return self.outcome(SUCCESS) if written is None and result == COSTLY else written


class Scene(Consequences):
    title: Name | None = None
    choices: list[SceneChoice] = []
    extended: bool = False  # it is a section of an extended action scene
    ending: Annotated[str, word_from(ENDINGS, "ending")] | None = None

    @model_validator(mode="after")
    def _ends_or_goes_on(self) -> Self:
        if self.ending and self.choices:
            raise MisplacedError("an ending has no choices.", "choices")
        if not self.ending and not self.choices:
            raise ValueError('a scene needs "choices" or an "ending".')
        return self


class AdventureFile(File):
    format: Annotated[int, Field(ge=1, le=FORMAT), NUMBER] = FORMAT
    system: Word | None = None
    name: Name | None = None
    about: Text | None = None
    party: Any = None  # this and `companions` are checked later, as sheets
    companions: Any = None
    bestiary: Any = None  # this and `conditions` are checked as an encounter's are
    conditions: Any = None
    every_fight: dict[Any, Any] = {}
    house_rules: Model | None = None
    start: Name | None = None
    scenes: dict[str, Scene]


def results_by_task(system: str) -> dict[str, tuple[str, ...]]:
    own = {task: tuple(results) for task, results in adventure_rules(system).results.items()}
    return {FIGHT: (SUCCESS, FAILURE)} | own


@cache
def file_type(system: str) -> type[AdventureFile]:
    """The model of this game's adventure files."""
    rules = adventure_rules(system)
    rest = Annotated[str, word_from(list(referee(system).rests), "kind of rest")] | None

    def extended(base: type[Model], *more: type[Model], **fields: Any) -> Any:
        bases = (base, *(one for one in (rules.effects_type, *more) if one is not Model))
        return create_model(base.__name__, __base__=bases, rest=(rest, None), **fields)

    outcome = extended(ChoiceOutcome)
    results = {result for results in results_by_task(system).values() for result in results}
    outcomes = dict.fromkeys(sorted(results), (outcome | None, None))
    choice = extended(SceneChoice, rules.tasks_type, **outcomes)
    choices = Annotated[Several[choice], at_most(MAX_OPTIONS)]  # type: ignore[valid-type]
    scenes = ByName[Name, extended(Scene, choices=(choices, []))]  # type: ignore[misc,valid-type]
    house_rules: Any = (rules.house_rules_type | None, None)
    required: Any = (Annotated[scenes, Field(min_length=1)], ...)
    return create_model(
        "Adventure", __base__=AdventureFile, house_rules=house_rules, scenes=required
    )
