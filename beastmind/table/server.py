"""`Server`: answering `serve`'s requests from a session."""

import json
import os
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from inspect import signature
from typing import TypeVar

from pydantic import ConfigDict, JsonValue, ValidationError, validate_call

from beastmind.agents.roster import load_agent
from beastmind.errors import InputError
from beastmind.formats.diffs import JsonObject
from beastmind.formats.matching import match_option
from beastmind.rules.rulings.referee import referee
from beastmind.rules.text.menus import Choice, CombatantView, reason
from beastmind.table import api, protocol
from beastmind.table.fight_session import FightSession
from beastmind.table.players_view import players_log, seen_by_players
from beastmind.table.protocol import ChanceReply, StateReply
from beastmind.table.recorded_fight import RecordedFight

MAX_REQUEST_BYTES = 1_000_000
OPS = ("start", "act", "roll", "suggest", "command", "undo", "redo", "state")
MUST_BE = {
    "encounter": "a path, a built-in name or an object",
    "seed": "a whole number",
    "choice": "the id of a choice",
    "faces": "a list of whole numbers",
    "agent": "an agent's name",
    "text": "a ruling",
}
COMBATANT_FIELDS = ("name", "side", "hp", "max_hp", "conditions", "status")
PUBLIC_OF_A_FOE = ("name", "side", "conditions", "status", "tags")
T = TypeVar("T")
type_checked = validate_call(config=ConfigDict(strict=True, defer_build=True))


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
) -> StateReply:
    choices, sheets, roll = fight.choices(), fight.combatants(), fight.roll
    public_details = None
    if for_players:
        rules = referee(fight.rules.name)
        public_details = rules.open_details
        events, sheets = players_log(fight), seen_by_players(fight)
        choices = choices if fight.side == "party" else []
        roll = rules.roll_for_players(roll) if roll and roll["side"] == "party" else None
    under_way = fight.round > 0 and fight.waiting != "over"
    return StateReply(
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


def _without_repeats(pairs: list[tuple[str, JsonValue]]) -> JsonObject:
    for key, times in Counter(key for key, _ in pairs).items():
        if times > 1:
            raise InputError(f'"{key[:200]}" is given twice.')
    return dict(pairs)


def _parse_request(line: bytes) -> JsonObject:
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
    return data


class Server:
    """Each of OPS is a method, whose parameters are the request's other keys."""

    def __init__(self) -> None:
        self.session: FightSession | None = None

    def reply(self, line: bytes) -> JsonObject:
        try:
            return self._handle(_parse_request(line)).as_json()
        except InputError as error:
            return protocol.ErrorReply(ok=False, error=str(error)).as_json()

    def _handle(self, request: JsonObject) -> StateReply:
        op = match_option(request.pop("op"), OPS, "op")
        method: Callable[..., StateReply] = getattr(self, op)
        try:
            return method(
                **{match_option(key, KEYS[op], f"{op} key"): request[key] for key in request}
            )
        except ValidationError as error:
            key = str(error.errors()[0]["loc"][0])
            raise InputError(f'"{key}" must be {MUST_BE[key]}.') from None

    @property
    def _started(self) -> FightSession:
        if self.session is None:
            raise InputError('no fight yet: send "start" first.')
        return self.session

    @type_checked
    def start(
        self, encounter: str | JsonObject, seed: int | None = None, dice: object = "auto"
    ) -> StateReply:
        path = encounter if isinstance(encounter, str) else ""
        if os.path.exists(path) and not os.path.isfile(path):
            raise InputError(f"{path} is not a file.")  # a pipe would stall every client
        self.session = api.start(encounter, seed, str(dice))
        return state_of(self.session.fight, self.session.log())

    @type_checked
    def act(self, choice: int) -> StateReply:
        return state_of(self._started.fight, self._started.act(choice))

    @type_checked
    def roll(self, faces: list[int]) -> StateReply:
        return state_of(self._started.fight, self._started.hand_in(faces))

    @type_checked
    def command(self, text: str) -> StateReply:
        return state_of(self._started.fight, self._started.rule(text))

    def undo(self) -> StateReply:
        self._started.undo()
        return state_of(self._started.fight)

    def redo(self) -> StateReply:
        return state_of(self._started.fight, self._started.redo())

    def state(self, view: object = "gm") -> StateReply:
        for_players = match_option(view, ("gm", "players"), "view") == "players"
        return state_of(self._started.fight, for_players=for_players)

    @type_checked
    def suggest(self, agent: str | None = None) -> StateReply:
        # Imported late, so that the first reply does not wait for them.
        from beastmind.agents.search import Search
        from beastmind.analysis.hints import rate_lines, with_chance
        from beastmind.analysis.playout_policy import PlayoutPolicy

        fight = self._started.fight
        policy = load_agent(agent or fight.settings["level"], fight.rules)
        choice, reply = fight.suggest(policy), state_of(fight)
        if isinstance(policy, Search):
            lines = [line for line, _ in policy.rank(fight.fights)]
            rated = rate_lines(fight, lines)
            choice = with_chance(choice, rated[choice.id,])
            reply.assumes = str(PlayoutPolicy(fight))
            reply.chances = [
                ChanceReply(choice=line[0], wins=rated[line].wins, error=2 * rated[line].error)
                for line in lines
            ]
        reply.choice, reply.why = choice.id, reason(choice)
        return reply


# The keys of each request, beside its "op".
KEYS = {op: list(signature(getattr(Server(), op)).parameters) for op in OPS}
