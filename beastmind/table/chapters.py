"""A campaign's story so far, and that story as named fields."""

import json
from dataclasses import asdict, dataclass
from typing import Any

from beastmind.adventures.journey import TITLE, Line, State
from beastmind.adventures.scenes import NEITHER
from beastmind.formats.diffs import Change, Fields, apply, changes
from beastmind.rules.parties import Party, as_json

ADVENTURE, INTERLUDE = "adventure", "interlude"  # a chapter is one of these, or an expedition


@dataclass(frozen=True)
class Page:
    """One step of the story."""

    stream: int  # of the dice
    said: tuple[Line, ...] = ()  # what happened on the way here
    rolling: int | None = None  # the option that waits for its faces
    fight: str | None = None  # the save of the fight that is due
    starts_line: bool = False  # it is the first thing that a typed line did


def _fields_of(state: State) -> Fields:
    party = vars(state.party) | {
        "roster": list(state.party.sheets.items()),  # a list, since their order matters
        "every_fight": json.loads(state.party.every_fight),
        "house_rules": json.loads(state.party.house_rules),
    }
    flags = dict.fromkeys(sorted(state.flags), True)
    return dict(json.loads(as_json(vars(state) | {"party": party, "flags": flags})))


def _state_of(fields: Fields) -> State:
    copy = json.loads(as_json(fields))
    party = copy["party"] | {"roster": dict(copy["party"]["roster"])}
    party |= {key: as_json(party[key]) for key in ("roster", "every_fight", "house_rules")}
    flags, spent = frozenset(copy["flags"]), tuple(copy["spent"])
    return State(**copy | {"party": Party(**party), "flags": flags, "spent": spent})


class Chapter:
    """Only the latest state is whole. With one for each page, flags and acquaintances would take
    time and memory by the square of the scenes.
    """

    def __init__(self, kind: str, data: dict[str, Any]) -> None:
        self.kind, self.data = kind, data  # the adventure's, so that its file may change or go
        self.pages: list[Page] = []
        self._fields: Fields = {}
        self._ways_back: list[list[Change]] = []  # from each page to the one before
        self._state: State | None = None

    @property
    def state(self) -> State:
        self._state = self._state or _state_of(self._fields)
        return self._state

    def stored(self, page: Page, state: State) -> dict[str, Any]:
        """As the next page."""
        return asdict(page) | {"changes": changes(self._fields, _fields_of(state))}

    def add(self, stored: dict[str, Any]) -> None:
        page = dict(stored)
        page["said"] = tuple((kind, text) for kind, text in page["said"])
        self._ways_back.append(apply(self._fields, page.pop("changes")))
        self.pages.append(Page(**page))
        self._state = None

    def take_back(self, pages: int) -> None:
        """Never the first."""
        for _ in range(min(pages, len(self.pages) - 1)):
            apply(self._fields, self._ways_back.pop())
            self.pages.pop()
        self._state = None

    def latest_scene(self) -> list[Line]:
        """All that has been told of it, from its title on."""
        said = [line for page in self.pages for line in page.said]
        return said[max(at for at, (kind, _) in enumerate(said) if kind == TITLE) :]

    @property
    def name(self) -> str:
        return str(self.data["name"])

    @property
    def ending(self) -> str | None:
        return self.state.ending

    @property
    def verdict(self) -> str:
        words = {None: "unfinished", NEITHER: "the end"}
        return f"{self.name}: {words.get(self.ending, self.ending)}."
