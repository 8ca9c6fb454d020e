"""The requests and replies of `beastmind serve`."""

import json
import os
from collections import Counter
from collections.abc import Collection
from typing import Any

from beastmind.agents.roster import DEFAULT_LEVEL, load_agent
from beastmind.agents.search import Search
from beastmind.analysis.hints import rate_lines, with_chance
from beastmind.analysis.playout_policy import PlayoutPolicy
from beastmind.errors import InputError, known
from beastmind.policies.scripts import Policy
from beastmind.rules.encounters import load_encounter
from beastmind.rules.rulings.referee import referee
from beastmind.rules.session_settings import SessionSettings
from beastmind.rules.text.menus import Choice, CombatantView, reason
from beastmind.table.players_view import players_log, seen_by_players
from beastmind.table.recorded_fight import RecordedFight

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
OPEN_OF_A_FOE = ("name", "side", "conditions", "status", "tags")  # in the players' view
OPEN_OF_A_ROLL = ("who", "side", "purpose", "dice", "sides", "bonus")


def _choice(
    choice: Choice, details: dict[str, Any], odds: dict[str, float] | None
) -> dict[str, Any]:
    fields = {"id": choice.id, "kind": choice.kind, "target": choice.target, "text": choice.text}
    return fields | details | {"odds": odds}


def _combatant(sheet: CombatantView) -> dict[str, Any]:
    plain = ("name", "side", "hp", "max_hp", "conditions", "status")
    return {key: getattr(sheet, key) for key in plain} | sheet.details


def _known_to_all(table: RecordedFight, events: list[str]) -> dict[str, Any]:
    under_way = table.record.round_number > 0 and table.waiting != "over"
    return {
        "ok": True,
        "waiting": table.waiting,
        "round": int(table.record.round_number),
        "actor": table.actor if under_way else None,
        "side": table.side if under_way else None,
        "winner": table.winner,
        **table.narrator.tracks(table.record),
        "events": [line.strip() for line in events],
    }


def state(table: RecordedFight, events: list[str]) -> dict[str, Any]:
    return _known_to_all(table, events) | {
        "choices": [_choice(one, one.details, one.odds) for one in table.choices()],
        "roll": table.roll,
        "combatants": [_combatant(sheet) for sheet in table.combatants()],
        "not_simulated": table.header.not_simulated,
    }


def players_state(table: RecordedFight) -> dict[str, Any]:
    """Odds would give away a foe's Dodge and HP, so the choices go without."""
    judge, roll = referee(table.rules.name), None
    if table.roll and table.roll["side"] == "party":
        roll = _only(dict(judge.roll_for_players(table.roll)), (*OPEN_OF_A_ROLL, "target", "text"))
    return _known_to_all(table, players_log(table)) | {
        "choices": [
            _choice(one, _only(one.details, judge.open_details), None)
            for one in (table.choices() if table.side == "party" else ())
        ],
        "roll": roll,
        "combatants": [
            _combatant(sheet) if sheet.side == "party" else _only(vars(sheet), OPEN_OF_A_FOE)
            for sheet in seen_by_players(table)
        ],
        "not_simulated": [],
    }


def suggestion(table: RecordedFight, agent: Policy) -> dict[str, Any]:
    """The agent's choice and why, with the chances of all that it weighed if it searches."""
    choice = table.suggest(agent)
    if not isinstance(agent, Search):
        return {"choice": choice.id, "why": reason(choice)}
    lines = [line for line, _ in agent.rank(table.fights)]
    options = rate_lines(table, lines)
    chances = [
        {"choice": line[0], "wins": options[line].wins, "error": 2 * options[line].error}
        for line in lines
    ]
    why = reason(with_chance(choice, options[choice.id,]))
    return {
        "choice": choice.id,
        "why": why,
        "chances": chances,
        "assumes": str(PlayoutPolicy(table)),
    }


def _only(fields: dict[str, Any], keys: Collection[str]) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if key in keys}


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
        self.table: RecordedFight | None = None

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

    def _start(self, request: dict[str, Any]) -> RecordedFight:
        source = _take(request, "encounter", (str, dict), "a path, a built-in name or an object")
        if isinstance(source, str) and os.path.exists(source) and not os.path.isfile(source):
            raise InputError(f"{source} is not a file.")  # reading a pipe would stall every client
        seed = _take(request, "seed", (int, type(None)), "a whole number")
        manual = known(request.get("dice", "auto"), ("auto", "manual"), "kind of dice") == "manual"
        settings: SessionSettings = {
            "manual": ["party", "foes"] * manual,
            "level": DEFAULT_LEVEL,
            "players_view": True,
        }
        return RecordedFight.begin(load_encounter(source), seed, settings)
