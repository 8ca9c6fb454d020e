"""The steps of one adventure in a campaign, and how they are stored."""

import json
from dataclasses import dataclass, field
from typing import Any

from beastmind.adventures.schema import NEITHER
from beastmind.adventures.transitions import TITLE, State
from beastmind.formats.diffs import FieldChange, JsonObject, apply, diff
from beastmind.rules.adventuring import Line
from beastmind.rules.parties import Party, as_json
from beastmind.table.history import History

ADVENTURE, INTERLUDE = "adventure", "interlude"  # the kinds of log, beside EXPEDITION


@dataclass(frozen=True)
class AdventureStep:
    """Saves use these field names as their keys."""

    stream: int  # the state of the dice
    said: tuple[Line, ...] = ()  # what happened in this step
    rolling: int | None = None  # the key of the option that is waiting for physical dice
    fight: str | None = None  # the name of the save of the fight that is due
    free_fight: str | None = None  # that fight as JSON, if it is no part of the adventure
    starts_line: bool = False
    changes: list[FieldChange] = field(default_factory=list, compare=False)  # to the state


def _to_json(state: State) -> JsonObject:
    party = vars(state.party) | {
        "roster": list(state.party.sheets.items()),  # a list, since their order matters
        "every_fight": json.loads(state.party.every_fight),
        "house_rules": json.loads(state.party.house_rules),
    }
    party["standing"] = party.pop("status")  # its stored name
    flags = dict.fromkeys(sorted(state.flags), True)
    return dict(json.loads(as_json(vars(state) | {"party": party, "flags": flags})))


def _from_json(fields: JsonObject) -> State:
    copy = json.loads(as_json(fields))
    party = copy["party"] | {"roster": dict(copy["party"]["roster"])}
    party |= {key: as_json(party[key]) for key in ("roster", "every_fight", "house_rules")}
    party["status"] = party.pop("standing")
    flags, spent = frozenset(copy["flags"]), tuple(copy["spent"])
    return State(**copy | {"party": Party(**party), "flags": flags, "spent": spent})


class AdventureLog(History[AdventureStep]):
    """Only the latest state is kept whole, and each step holds its changes.

    Flags and acquaintances pile up, so a whole state for each step would take quadratic memory.
    """

    def __init__(self, kind: str, data: JsonObject) -> None:
        super().__init__([])
        self.kind = kind
        self.data = data  # a copy of the adventure's file, which may later change or be deleted
        self._fields: JsonObject = {}
        self._reverts: list[list[FieldChange]] = []  # for each step
        self._state: State | None = None

    @property
    def state(self) -> State:
        self._state = self._state or _from_json(self._fields)
        return self._state

    def changes_to(self, state: State) -> list[FieldChange]:
        return diff(self._fields, _to_json(state))

    def encode(self, step: AdventureStep) -> JsonObject:
        return {"page": vars(step)}

    def decode(self, line: dict[str, Any]) -> AdventureStep:
        said = tuple((kind, text) for kind, text in line["page"]["said"])
        return AdventureStep(**line["page"] | {"said": said})

    def _push(self, step: AdventureStep) -> None:
        self._reverts.append(apply(self._fields, step.changes))
        self._state = None
        super()._push(step)

    def _pop(self) -> AdventureStep:
        apply(self._fields, self._reverts.pop())
        self._state = None
        return super()._pop()

    def latest_scene(self) -> list[Line]:
        """Every line of the current scene, from its title on."""
        said = [line for step in self.steps for line in step.said]
        return said[max(at for at, (kind, _) in enumerate(said) if kind == TITLE) :]

    @property
    def name(self) -> str:
        return str(self.data["name"])

    @property
    def ending(self) -> str | None:
        return self.state.ending

    @property
    def result(self) -> str:
        words = {None: "unfinished", NEITHER: "the end"}
        return f"{self.name}: {words.get(self.ending, self.ending)}."
