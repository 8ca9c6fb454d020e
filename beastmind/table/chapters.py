"""A campaign's story so far, and that story as named fields."""

import json
from dataclasses import dataclass, field, fields
from typing import Any

from beastmind.adventures.journey import Line, State
from beastmind.adventures.scenes import NEITHER
from beastmind.rules.parties import Party, as_json

ADVENTURE, INTERLUDE = "adventure", "interlude"  # a chapter is one of these, or an expedition
AS_TEXT = ("roster", "every_fight", "house_rules")


@dataclass(frozen=True)
class Page:
    state: State
    stream: int  # of the dice
    said: tuple[Line, ...] = ()  # what happened on the way here
    rolling: int | None = None  # the option that waits for its faces
    fight: str | None = None  # the save of the fight that is due
    starts_line: bool = False  # it is the first thing that a typed line did


@dataclass(frozen=True)
class Chapter:
    kind: str
    data: dict[str, Any]  # the adventure's, so that its file may change or go
    pages: list[Page] = field(default_factory=list)

    @property
    def name(self) -> str:
        return str(self.data["name"])

    @property
    def ending(self) -> str | None:
        return self.pages[-1].state.ending

    @property
    def verdict(self) -> str:
        words = {None: "unfinished", NEITHER: "the end"}
        return f"{self.name}: {words.get(self.ending, self.ending)}."


def _flat(page: Page) -> dict[str, Any]:
    flat = vars(page) | vars(page.state) | vars(page.state.party)
    return {key: value for key, value in flat.items() if key not in ("state", "party")}


def store(before: Page | None, page: Page) -> dict[str, Any]:
    """What differs from the page before."""
    old = _flat(before) if before else {}
    new = {key: value for key, value in _flat(page).items() if key not in old or value != old[key]}
    if "flags" in new:  # which are only ever added to
        new["flags"] = sorted(new["flags"] - old.get("flags", frozenset()))
    return new | {key: json.loads(new[key]) for key in AS_TEXT if key in new}


def restore(before: Page | None, stored: dict[str, Any]) -> Page:
    flat = _flat(before) if before else {"flags": frozenset()}
    had = flat["flags"]
    flat |= stored | {key: as_json(stored[key]) for key in AS_TEXT if key in stored}
    flat["flags"] = had.union(stored["flags"]) if "flags" in stored else had
    flat["spent"] = tuple(flat["spent"])
    flat["said"] = tuple((kind, text) for kind, text in flat["said"])

    def made(kind: Any) -> Any:
        return kind(**{one.name: flat[one.name] for one in fields(kind)})

    flat["party"] = made(Party)
    flat["state"] = made(State)
    page: Page = made(Page)
    return page
