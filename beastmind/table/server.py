"""`Server`: answering `serve`'s requests from a session."""

import json
import os
import time
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from inspect import signature
from pathlib import Path
from typing import TypeVar

from pydantic import ConfigDict, JsonValue, ValidationError, validate_call

from beastmind.agents.roster import load_stored_agent
from beastmind.errors import InputError, printable
from beastmind.formats.confinement import check_may_read
from beastmind.formats.diffs import JsonObject
from beastmind.formats.matching import match_option, word
from beastmind.formats.saves import peek_header
from beastmind.rules.core import Goal
from beastmind.rules.objectives import rounds_left
from beastmind.rules.rulings.events import events_to_call
from beastmind.rules.rulings.referee import referee
from beastmind.rules.text.menus import Choice, CombatantView
from beastmind.table import protocol
from beastmind.table.players_view import (
    is_hidden,
    objective_is_secret,
    players_log,
    seen_by_players,
)
from beastmind.table.protocol import ChanceReply, Reply, StateReply
from beastmind.table.recorded_fight import RecordedFight
from beastmind.table.served_fight import TYPED_IN, ServedFight
from beastmind.table.served_saves import failure_of, find_save, latest_free, listed_saves

MAX_REQUEST_BYTES = 1_000_000
MOST_SAVES_LISTED = 100
OPS = (
    *("start", "act", "turn", "roll", "suggest", "command", "undo", "redo", "state"),
    *("saves", "resume", "close"),
)
MUST_BE = {
    "encounter": "a path, a built-in name or an object",
    "seed": "a whole number",
    "choice": "the id of a choice",
    "faces": "a list of whole numbers",
    "agent": "an agent's name",
    "text": "a line of text",
    "rolls": "a list with the faces of each roll",
    "save": 'true or false for "start", and a save\'s name for "resume"',
    "carry": "true or false",
}
COMBATANT_FIELDS = ("name", "side", "hp", "max_hp", "conditions", "status")
IF_GIVEN = ("guest", "hidden", "prose")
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


def _combatant(sheet: CombatantView, for_players: bool) -> protocol.CombatantReply:
    if for_players and sheet.side != "party":
        return protocol.CombatantReply(**_only(vars(sheet), PUBLIC_OF_A_FOE))
    fields = _only(vars(sheet), COMBATANT_FIELDS)
    given = {key: value for key, value in _only(vars(sheet), IF_GIVEN).items() if value}
    return protocol.CombatantReply(**fields | given | sheet.details)


def _objective(fight: RecordedFight) -> protocol.ObjectiveReply | None:
    objective, text = fight.record.objective, fight.objective
    if not text:
        return None
    is_timed = objective.rounds and fight.winner is None
    return protocol.ObjectiveReply(
        goal=word(Goal(objective.goal)) if objective.goal else None,
        rounds_left=int(rounds_left(fight.record)) if is_timed else None,
        text=text,
    )


def _reminders(fight: RecordedFight) -> list[str]:
    own = referee(fight.rules.name).reminders(fight.record, fight.names)
    return own if fight.winner else [*own, *events_to_call(fight.record, fight.names)]


def state_of(
    fight: RecordedFight, events: Iterable[object] = (), *, for_players: bool = False
) -> StateReply:
    choices, sheets, roll = fight.choices(), fight.combatants(), fight.roll
    rules, public_details = referee(fight.rules.name), None
    under_way, objective = fight.round > 0 and fight.waiting != "over", _objective(fight)
    if for_players:
        public_details = rules.open_details
        events, sheets = players_log(fight), seen_by_players(fight)
        under_way = under_way and not is_hidden(fight, fight.actor)
        choices = [] if fight.actor_is_npc else choices
        choices = [choice for choice in choices if not is_hidden(fight, choice.target)]
        is_theirs = roll and roll["side"] == "party" and not is_hidden(fight, roll["who"])
        roll = rules.roll_for_players(roll) if roll and is_theirs else None
        objective = None if objective_is_secret(fight, sheets) else objective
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
        combatants=[_combatant(one, for_players) for one in sheets],
        not_simulated=[] if for_players else fight.header.not_simulated,
        objective=objective,
        reminders=[] if for_players else _reminders(fight),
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


def _listing(path: Path) -> protocol.SaveReply:
    header = peek_header(path)
    return protocol.SaveReply(
        save=path.stem,
        name=printable(str(header.get("name", ""))),
        system=printable(str(header.get("system", ""))),
        time=time.strftime("%Y-%m-%d %H:%M", time.localtime(path.stat().st_mtime)),
    )


class Server:
    """Each of OPS is a method, whose parameters are the request's other keys."""

    def __init__(self, save: bool = True) -> None:
        self.session: ServedFight | None = None
        self._saves_by_default = save

    def reply(self, line: bytes) -> JsonObject:
        try:
            return self._handle(_parse_request(line)).as_json()
        except InputError as error:
            return protocol.ErrorReply(ok=False, error=str(error)).as_json()
        except OSError as error:
            return protocol.ErrorReply(ok=False, error=printable(failure_of(error))).as_json()

    def _handle(self, request: JsonObject) -> Reply:
        op = match_option(request.pop("op"), OPS, "op")
        method: Callable[..., Reply] = getattr(self, op)
        try:
            return method(
                **{match_option(key, KEYS[op], f"{op} key"): request[key] for key in request}
            )
        except ValidationError as error:
            key = str(error.errors()[0]["loc"][0])
            raise InputError(f'"{key}" must be {MUST_BE[key]}.') from None

    @property
    def _started(self) -> ServedFight:
        if self.session is None:
            raise InputError('no fight yet: send "start" or "resume" first.')
        return self.session

    @property
    def _path(self) -> Path | None:
        """Of the save that is open."""
        save = self.session and self.session.fight.save
        return save.path if save else None

    def _state(self, events: Iterable[object] = ()) -> StateReply:
        session, reply = self._started, state_of(self._started.fight, events)
        if self._path and session.names_its_save:
            reply.save = self._path.stem
        if session.unsaved:
            reply.warning = printable(f"This fight is not being saved. {session.unsaved}")
        return reply

    def switch_to(self, session: ServedFight | None) -> None:
        """Release the fight that is open, and take up this one."""
        if self.session:
            self.session.close()
        self.session = session

    @type_checked
    def start(
        self,
        encounter: str | JsonObject,
        seed: int | None = None,
        dice: object = "auto",
        save: bool | None = None,
        carry: bool = False,
    ) -> StateReply:
        path = encounter if isinstance(encounter, str) else ""
        check_may_read(path)
        if os.path.exists(path) and not os.path.isfile(path):
            raise InputError(f"{path} is not a file.")  # a pipe would stall every client
        if carry and save is False:
            raise InputError('"carry" needs the fight to be saved.')
        if save is None and (carry or not self._saves_by_default):
            save = carry
        dice = match_option(dice, TYPED_IN, "kind of dice")
        self.switch_to(ServedFight.begin(encounter, seed, dice, save, carry))
        return self._state(self._started.advance())

    @type_checked
    def resume(self, save: str | None = None, dice: object = None) -> StateReply:
        kind = None if dice is None else match_option(dice, TYPED_IN, "kind of dice")
        path = latest_free(self._path) if save is None else find_save(save)
        if path != self._path:
            self.switch_to(ServedFight.resume(path))
        self._started.names_its_save = True
        if kind:
            self._started.set_dice(kind)
        return self._state(self._started.log())

    def saves(self) -> protocol.SavesReply:
        listed = listed_saves()[:MOST_SAVES_LISTED]
        return protocol.SavesReply(ok=True, saves=[_listing(path) for path in listed])

    def close(self) -> protocol.ClosedReply:
        save = self._started.fight.save
        self.switch_to(None)
        return protocol.ClosedReply(
            ok=True, save=save and save.path.stem, path=save and printable(str(save.path))
        )

    @type_checked
    def act(self, choice: int) -> StateReply:
        return self._state(self._started.act(choice))

    @type_checked
    def turn(self, text: str, rolls: list[list[int]] | None = None) -> StateReply:
        return self._state(self._started.take_turn(text, rolls or []))

    @type_checked
    def roll(self, faces: list[int]) -> StateReply:
        return self._state(self._started.hand_in(faces))

    @type_checked
    def command(self, text: str) -> StateReply:
        return self._state(self._started.rule(text))

    def undo(self) -> StateReply:
        _undone, *after = self._started.undo()
        return self._state(after)

    def redo(self) -> StateReply:
        return self._state(self._started.redo())

    def state(self, view: object = "gm") -> StateReply:
        for_players = match_option(view, ("gm", "players"), "view") == "players"
        return state_of(self._started.fight, for_players=True) if for_players else self._state()

    @type_checked
    def suggest(self, agent: str | None = None) -> StateReply:
        # Imported late, so that the first reply does not wait for them.
        from beastmind.agents.search import Search
        from beastmind.analysis.hints import rate_lines
        from beastmind.analysis.playout_policy import PlayoutPolicy
        from beastmind.analysis.reasons import with_reason

        fight = self._started.fight
        policy = load_stored_agent(agent or fight.settings["level"], fight.rules)
        choice, reply = with_reason(fight, policy), self._state()
        if isinstance(policy, Search):
            lines = [line for line, _ in policy.rank(fight.fights)]
            rated = rate_lines(fight, lines)
            reply.assumes = str(PlayoutPolicy(fight))
            reply.chances = [
                ChanceReply(choice=line[0], wins=rated[line].wins, error=2 * rated[line].error)
                for line in lines
            ]
        reply.choice, reply.why = choice.id, choice.why
        return reply


# The keys of each request, beside its "op".
KEYS = {op: list(signature(getattr(Server(), op)).parameters) for op in OPS}
