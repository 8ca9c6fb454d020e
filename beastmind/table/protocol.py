"""The requests and replies of `beastmind serve`."""

import json
import os
from collections import Counter
from typing import Any

from beastmind.agents.roster import DEFAULT_LEVEL, load_agent
from beastmind.errors import InputError, known
from beastmind.rules.encounters import load_encounter
from beastmind.rules.words import Choice
from beastmind.table.game import Table
from beastmind.table.hints import suggestion
from beastmind.table.views import as_players_see, log

MAX_REQUEST_BYTES = 1_000_000
KEYS = {
    "start": ("encounter", "seed", "dice"),
    "act": ("choice",),
    "roll": ("faces",),
    "suggest": ("agent",),
    "command": ("text",),
    "undo": (),
    "redo": (),
    "state": ("view",),
}


def _choice(choice: Choice) -> dict[str, Any]:
    fields = {"id": choice.id, "kind": choice.kind, "target": choice.target, "text": choice.text}
    return fields | choice.details | {"odds": choice.odds}


def state(table: Table, events: list[str]) -> dict[str, Any]:
    begun, over = table.fight.round_number > 0, table.waiting == "over"
    plain = ("name", "side", "hp", "max_hp", "conditions", "status")
    return {
        "ok": True,
        "waiting": table.waiting,
        "round": int(table.fight.round_number),
        "actor": table.actor if begun and not over else None,
        "side": table.side if begun and not over else None,
        "winner": table.winner,
        **table.narrator.tracks(table.fight),
        "choices": [_choice(choice) for choice in table.choices()],
        "roll": table.roll,
        "combatants": [
            {key: getattr(sheet, key) for key in plain} | sheet.details
            for sheet in table.combatants()
        ],
        "events": [line.strip() for line in events],
        "not_simulated": table.about["not_simulated"],
    }


def players_state(table: Table) -> dict[str, Any]:
    """Odds would give away a foe's Dodge and HP, so the choices go without."""
    reply = state(table, log(table, for_players=True))
    theirs = {}
    for sheet in map(as_players_see, table.combatants()):
        if sheet.side == "foes":
            theirs[sheet.name] = {
                key: getattr(sheet, key) for key in ("name", "side", "conditions", "status", "tags")
            }
    return reply | {
        "choices": [
            choice | {"odds": None} for choice in reply["choices"] if table.side == "party"
        ],
        "roll": table.roll if table.roll and table.roll["side"] == "party" else None,
        "combatants": [theirs.get(sheet["name"], sheet) for sheet in reply["combatants"]],
        "not_simulated": [],
    }


def _take(request: dict[str, Any], key: str, kinds: tuple[type, ...], what: str) -> Any:
    if type(request.get(key)) not in kinds:  # not `isinstance`, to which true is a number
        raise InputError(f'"{key}" must be {what}.')
    return request.get(key)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    for key, times in Counter(key for key, _ in pairs).items():
        if times > 1:
            raise InputError(f'"{key[:200]}" is given twice.')
    return dict(pairs)


class Server:
    def __init__(self) -> None:
        self.table: Table | None = None

    def reply(self, line: bytes) -> dict[str, Any]:
        try:
            return self._answer(self._parse(line))
        except InputError as error:
            return {"ok": False, "error": str(error)}

    def _parse(self, line: bytes) -> dict[str, Any]:
        if len(line) > MAX_REQUEST_BYTES:
            raise InputError(f"a request is at most {MAX_REQUEST_BYTES:,} bytes.")
        try:
            request = json.loads(line, object_pairs_hook=_without_repeats)
        except InputError:
            raise
        except (ValueError, RecursionError) as error:
            raise InputError(f"that is not JSON: {error}.") from None
        if not isinstance(request, dict) or "op" not in request:
            raise InputError('a request is an object with an "op".')
        op = known(request.pop("op"), KEYS, "op")
        return {"op": op} | {known(key, KEYS[op], f"{op} key"): request[key] for key in request}

    def _answer(self, request: dict[str, Any]) -> dict[str, Any]:
        op, table = request["op"], self.table
        if op == "start":
            table = self.table = self._start(request)
            return state(table, table.now.said)
        if table is None:
            raise InputError('no fight yet: send "start" first.')
        events: list[str] = []
        table.start_line()
        if op == "act":
            events = table.act(_take(request, "choice", (int,), "the id of a choice"))
        elif op == "roll":
            faces = _take(request, "faces", (list,), "a list of whole numbers")
            if any(type(face) is not int for face in faces):
                raise InputError('"faces" must be a list of whole numbers.')
            events = table.hand_in(faces)
        elif op == "command":
            events = table.rule(_take(request, "text", (str,), "a ruling"))
        elif op == "undo":
            table.undo(whole_line=True)
        elif op == "redo":
            events = table.redo()
        elif op == "state" and known(request.get("view", "gm"), ("gm", "players"), "view") != "gm":
            return players_state(table)
        elif op == "suggest":
            agent = (
                _take(request, "agent", (str, type(None)), "an agent's name")
                or table.now.settings["level"]
            )
            return state(table, []) | suggestion(table, load_agent(agent, table.rules))
        return state(table, events)

    def _start(self, request: dict[str, Any]) -> Table:
        source = _take(request, "encounter", (str, dict), "a path, a built-in name or an object")
        if isinstance(source, str) and os.path.exists(source) and not os.path.isfile(source):
            raise InputError(f"{source} is not a file.")  # reading a pipe would stall every client
        seed = _take(request, "seed", (int, type(None)), "a whole number")
        manual = known(request.get("dice", "auto"), ("auto", "manual"), "kind of dice") == "manual"
        settings = {
            "manual": ["party", "foes"] * manual,
            "level": DEFAULT_LEVEL,
            "players_view": True,
        }
        return Table.begin(load_encounter(source), seed, settings)
