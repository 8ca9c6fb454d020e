"""`Server`: answering `serve`'s requests from a session."""

import json
import os
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from typing import TypeVar

from pydantic import JsonValue, ValidationError

from beastmind.agents.roster import load_agent
from beastmind.agents.search import Search
from beastmind.analysis.hints import rate_lines, with_chance
from beastmind.analysis.playout_policy import PlayoutPolicy
from beastmind.errors import InputError, known
from beastmind.rules.rulings.referee import referee
from beastmind.rules.text.menus import Choice, CombatantView, reason
from beastmind.table import protocol
from beastmind.table.api import start
from beastmind.table.fight_session import FightSession
from beastmind.table.players_view import players_log, seen_by_players
from beastmind.table.recorded_fight import RecordedFight

MAX_REQUEST_BYTES = 1_000_000
COMBATANT_FIELDS = ("name", "side", "hp", "max_hp", "conditions", "status")
PUBLIC_OF_A_FOE = ("name", "side", "conditions", "status", "tags")
T = TypeVar("T")


def _only(fields: Mapping[str, T], keys: Collection[str]) -> dict[str, T]:
    return {key: value for key, value in fields.items() if key in keys}


def _choice(choice: Choice, public_details: Collection[str] | None) -> protocol.ChoiceReply:
    """Odds would give away a foe's Dodge and HP, so the players' view has none."""
    details, odds = choice.details, choice.odds
    if public_details is not None:
        details, odds = _only(details, public_details), None
    return protocol.ChoiceReply(
        id=choice.id, kind=choice.kind, target=choice.target, text=choice.text, odds=odds, **details
    )


def _combatant(sheet: CombatantView, is_hidden: bool) -> protocol.CombatantReply:
    if is_hidden:
        return protocol.CombatantReply(**_only(vars(sheet), PUBLIC_OF_A_FOE))
    fields = _only(vars(sheet), COMBATANT_FIELDS)
    return protocol.CombatantReply(**fields | sheet.details)


def state_of(
    fight: RecordedFight, events: Iterable[object] = (), *, for_players: bool = False
) -> protocol.StateReply:
    choices, sheets, roll = fight.choices(), fight.combatants(), fight.roll
    public_details = None
    if for_players:
        rules = referee(fight.rules.name)
        public_details = rules.open_details
        events, sheets = players_log(fight), seen_by_players(fight)
        choices = choices if fight.side == "party" else []
        roll = rules.roll_for_players(roll) if roll and roll["side"] == "party" else None
    under_way = fight.round > 0 and fight.waiting != "over"
    return protocol.StateReply(
        ok=True,
        waiting=fight.waiting,
        round=fight.round,
        actor=fight.actor if under_way else None,
        side=fight.side if under_way else None,
        winner=fight.winner,
        events=[str(event).strip() for event in events],
        choices=[_choice(choice, public_details) for choice in choices],
        roll=protocol.RollReply(**roll) if roll else None,
        combatants=[_combatant(one, for_players and one.side != "party") for one in sheets],
        not_simulated=[] if for_players else fight.header.not_simulated,
        **fight.narrator.tracks(fight.record),
    )


def _suggestion(fight: RecordedFight, agent_name: str | None) -> protocol.StateReply:
    agent = load_agent(agent_name or fight.settings["level"], fight.rules)
    choice, reply = fight.suggest(agent), state_of(fight)
    if isinstance(agent, Search):
        lines = [line for line, _ in agent.rank(fight.fights)]
        rated = rate_lines(fight, lines)
        choice = with_chance(choice, rated[choice.id,])
        reply.assumes = str(PlayoutPolicy(fight))
        reply.chances = [
            protocol.ChanceReply(choice=line[0], wins=rated[line].wins, error=2 * rated[line].error)
            for line in lines
        ]
    reply.choice, reply.why = choice.id, reason(choice)
    return reply


def _without_repeats(pairs: list[tuple[str, JsonValue]]) -> dict[str, JsonValue]:
    for key, times in Counter(key for key, _ in pairs).items():
        if times > 1:
            raise InputError(f'"{key[:200]}" is given twice.')
    return dict(pairs)


def parse_request(line: bytes) -> protocol.ServeRequest:
    if len(line) > MAX_REQUEST_BYTES:
        raise InputError(f"a request is at most {MAX_REQUEST_BYTES:,} bytes.")
    try:
        data = json.loads(line, object_pairs_hook=_without_repeats)
    except InputError:
        raise
    except (ValueError, RecursionError) as error:
        raise InputError(f"that is not JSON: {error}.") from None
    if not isinstance(data, dict) or "op" not in data:
        raise InputError('a request is an object with an "op".')
    op = known(data.pop("op"), protocol.REQUESTS, "op")
    model = protocol.REQUESTS[op]
    keys = [key for key in model.model_fields if key != "op"]
    try:
        return model(op=op, **{known(key, keys, f"{op} key"): data[key] for key in data})
    except ValidationError as error:
        problem = error.errors()[0]
        key = str(problem["loc"][0])
        wanted = InputError(f'"{key}" must be {model.model_fields[key].description}.')
        raise problem.get("ctx", {}).get("error", wanted) from None


class Server:
    def __init__(self) -> None:
        self.session: FightSession | None = None

    def reply(self, line: bytes) -> dict[str, JsonValue]:
        try:
            return self.handle(parse_request(line)).as_json()
        except InputError as error:
            return protocol.ErrorReply(ok=False, error=str(error)).as_json()

    def handle(self, request: protocol.ServeRequest) -> protocol.StateReply:
        if isinstance(request, protocol.StartRequest):
            source = request.encounter
            if isinstance(source, str) and os.path.exists(source) and not os.path.isfile(source):
                raise InputError(f"{source} is not a file.")  # a pipe would stall every client
            self.session = start(source, request.seed, request.dice)
            return state_of(self.session.fight, self.session.log())
        if (session := self.session) is None:
            raise InputError('no fight yet: send "start" first.')
        match request:
            case protocol.ActRequest():
                return state_of(session.fight, session.act(request.choice))
            case protocol.RollRequest():
                return state_of(session.fight, session.hand_in(request.faces))
            case protocol.CommandRequest():
                return state_of(session.fight, session.rule(request.text))
            case protocol.SuggestRequest():
                return _suggestion(session.fight, request.agent)
            case protocol.StateRequest():
                return state_of(session.fight, for_players=request.view == "players")
        if request.op == "redo":
            return state_of(session.fight, session.redo())
        session.undo()
        return state_of(session.fight)
