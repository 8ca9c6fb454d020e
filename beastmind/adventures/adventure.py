"""`Adventure`: an adventure file that has been read and checked."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from beastmind.adventures.schema import FIGHT, Scene, SceneChoice, Twist, results_by_task
from beastmind.formats.diffs import JsonObject
from beastmind.formats.matching import fold
from beastmind.rules.adventuring import FAILURE, SUCCESS, AdventureRules, adventure_rules
from beastmind.rules.parties import Sheet, as_json
from beastmind.rules.sheets.prose import prose_in

LOST = ""  # the destination of a lost fight, if the file gives none


def merge_fights(fight: dict[Any, Any], twists: Iterable[dict[Any, Any]]) -> dict[Any, Any]:
    """Apply twists to a fight's data. Lists are joined, and other values are replaced."""
    merged = {fold(str(key)): value for key, value in fight.items()}
    for twist in twists:
        for key, value in twist.items():
            before = merged.get(fold(str(key)))
            if isinstance(before, list) or (before and isinstance(value, list)):
                value = as_list(before) + as_list(value)
            merged[fold(str(key))] = value
    return merged


def as_list(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list) else [value]


@dataclass(frozen=True, eq=False)
class Adventure:
    system: str
    name: str
    about: str
    start: str
    scenes: dict[str, Scene]
    party: dict[str, Sheet]  # the party to use if the player brings none
    companions: dict[str, Sheet]
    every_fight: str  # JSON
    house_rules: str  # JSON
    data: JsonObject  # the whole file as plain JSON, which loads as the same adventure
    prose: list[str]  # its `description` and the like

    @property
    def rules(self) -> AdventureRules:
        return adventure_rules(self.system)

    @cached_property
    def _results(self) -> dict[str, tuple[str, ...]]:
        return results_by_task(self.system)

    def title(self, scene: str) -> str:
        return self.scenes[scene].title or scene[0].upper() + scene[1:]

    def prose_at(self, scene: str) -> list[str]:
        """The descriptions and notes of the adventure, and of this scene and its parts."""
        return [*self.prose, *prose_in(self.scenes[scene])]

    def tasks(self, choice: SceneChoice) -> list[str]:
        """The kinds of task or fight that the choice has. A valid choice has at most one."""
        return [task for task in self._results if getattr(choice, task) is not None]

    def results(self, choice: SceneChoice) -> tuple[str, ...]:
        return next((self._results[task] for task in self.tasks(choice)), (SUCCESS,))

    def destination(self, choice: SceneChoice, result: str) -> str | None:
        """Where this result leads: a scene's name, LOST, or None to stay in the same scene."""
        outcome = choice.outcome(result)
        if outcome is None and result == FAILURE and FIGHT in self.tasks(choice):
            return LOST
        return (outcome and outcome.go) or choice.go

    def exits(self, choice: SceneChoice) -> Iterator[str]:
        return filter(None, (self.destination(choice, result) for result in self.results(choice)))

    def fight(self, scene: str, choice: SceneChoice, twists: Iterable[Twist]) -> str:
        """The choice's fight as JSON, without its party."""
        assert choice.fight is not None
        shared = [json.loads(self.every_fight), choice.fight, *(twist.fight for twist in twists)]
        return as_json(merge_fights({"name": self.title(scene)}, shared))
