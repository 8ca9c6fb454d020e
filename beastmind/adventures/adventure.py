"""An adventure that has been read and checked."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from beastmind.adventures.scenes import FIGHT, Choice, Scene, Twist, results_by_deed
from beastmind.errors import fold
from beastmind.rules.adventuring import FAILURE, SUCCESS, Guide, guide
from beastmind.rules.parties import Sheet, as_json

LOST = ""  # where a fight that is lost leads, if the file does not say


def twisted(fight: dict[Any, Any], twists: Iterable[dict[Any, Any]]) -> dict[Any, Any]:
    merged = {fold(str(key)): value for key, value in fight.items()}
    for twist in twists:
        for key, value in twist.items():
            before = merged.get(fold(str(key)))
            if isinstance(before, list) or (before and isinstance(value, list)):
                value = _listed(before) + _listed(value)
            merged[fold(str(key))] = value
    return merged


def _listed(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list) else [value]


@dataclass(frozen=True, eq=False)
class Adventure:
    system: str
    name: str
    about: str
    start: str
    scenes: dict[str, Scene]
    party: dict[str, Sheet]  # who plays it, if the player brings no one
    companions: dict[str, Sheet]
    every_fight: str  # JSON, as is the next
    house_rules: str
    data: dict[str, Any]  # all of it as plain JSON, which reads back the same

    @property
    def guide(self) -> Guide:
        return guide(self.system)

    @cached_property
    def _results(self) -> dict[str, tuple[str, ...]]:
        return results_by_deed(self.system)

    def title(self, scene: str) -> str:
        return self.scenes[scene].title or scene[0].upper() + scene[1:]

    def deeds(self, choice: Choice) -> list[str]:
        """A choice has at most one."""
        return [deed for deed in self._results if getattr(choice, deed) is not None]

    def results(self, choice: Choice) -> tuple[str, ...]:
        return next((self._results[deed] for deed in self.deeds(choice)), (SUCCESS,))

    def destination(self, choice: Choice, result: str) -> str | None:
        """A scene, or LOST, or None to stay in this one."""
        outcome = choice.outcome(result)
        if outcome is None and result == FAILURE and FIGHT in self.deeds(choice):
            return LOST
        return (outcome and outcome.go) or choice.go

    def exits(self, choice: Choice) -> Iterator[str]:
        return filter(None, (self.destination(choice, result) for result in self.results(choice)))

    def fight(self, scene: str, choice: Choice, twists: Iterable[Twist]) -> str:
        """As JSON, less its party."""
        assert choice.fight is not None
        shared = [json.loads(self.every_fight), choice.fight, *(twist.fight for twist in twists)]
        return as_json(twisted({"name": self.title(scene)}, shared))
