"""A session as it stands, copied for the pages, which may be drawn while it plays on."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Literal

from beastmind.adventures.transitions import RETOLD
from beastmind.rules.adventuring import Line, adventure_rules
from beastmind.rules.core import MAX_COMBATANTS
from beastmind.rules.live.fight import LiveFight
from beastmind.rules.parties import Party
from beastmind.rules.ruleset import ruleset
from beastmind.rules.rulings.events import events_to_call
from beastmind.rules.rulings.referee import referee
from beastmind.rules.text.narrator import PendingRoll
from beastmind.table.adventure_session import AdventureSession
from beastmind.table.displays import ChoicesEvent, ClosingPrompt, PlanPrompt, ScenePrompt
from beastmind.table.events import EventKind, SessionEvent
from beastmind.table.fight_session import FightSession
from beastmind.table.gm_session import GMSession
from beastmind.table.library import Listed, adventures_for, name_of
from beastmind.table.players_view import Sightings, is_hidden, public_steps
from beastmind.table.prompts import QuestionPrompt, RollPrompt, SessionPrompt
from beastmind.table.recorded_fight import RecordedFight
from beastmind.table.session import Session
from beastmind.table.turn_options import TurnOptions, for_players, turn_options
from beastmind.views.board import Board, Piece, board_of, pieces_in, players_board
from beastmind.views.log_lines import LogLine, log_line

LOG_STEPS, LOG_LINES, MOST_ASIDES = 80, 60, 80
UNSHOWN = (EventKind.INTRO, EventKind.TYPING, EventKind.REMINDER)
Options = Callable[[int, int], TurnOptions]  # by form and toggle


@dataclass(frozen=True)
class FightScreen:
    fight: LiveFight  # a copy, without the history
    save: str
    board: Board
    log: list[LogLine]
    notes: list[str]  # on the scene as a whole
    reminders: list[str]
    options: Options | None  # if there is a turn to take
    can_undo: bool


@dataclass(frozen=True)
class PlayersScreen:
    """All that a response to a player may be made from."""

    board: Board
    log: list[LogLine]
    winner: str | None
    roll: PendingRoll | None
    whose_move: str | None  # the member of the party who is waited for
    options: Options | None
    characters: Mapping[str, str]  # each member's name on its sheet, by its label


@dataclass(frozen=True)
class SceneScreen:
    adventure: str
    before: list[LogLine]  # what led here from the last scene
    lines: list[Line]  # the title is first
    party: list[str]
    sheets: list[str]
    pieces: list[Piece]
    destinations: list[Listed]  # between adventures


@dataclass(frozen=True)
class GameScreen:
    mode: Literal["solo", "gm", "adventure"]
    title: str
    system: str
    save: str
    prompt: SessionPrompt
    own_dice: bool
    level: str
    asides: list[SessionEvent]  # what the latest answer gave, beside the log
    fight: FightScreen | None = None
    scene: SceneScreen | None = None
    players: PlayersScreen | None = None

    @property
    def plan(self) -> PlanPrompt | None:
        return self.prompt if isinstance(self.prompt, PlanPrompt) else None

    @property
    def roll(self) -> PendingRoll | None:
        return self.prompt.roll if isinstance(self.prompt, RollPrompt) else None

    @property
    def choices(self) -> ScenePrompt | None:
        return self.prompt if isinstance(self.prompt, ScenePrompt) else None

    @property
    def answers(self) -> Mapping[str, str]:
        prompt = self.prompt
        return prompt.answers if isinstance(prompt, QuestionPrompt | ClosingPrompt) else {}

    @property
    def question(self) -> str:
        """Unless it only lists its answers."""
        text = self.prompt.text.partition(" [")[0]
        return text if isinstance(self.prompt, QuestionPrompt) and text.endswith("?") else ""


def _log(steps: Iterable[Sequence[str]], first: int, since: int) -> list[LogLine]:
    lines = [(text, at >= since) for at, said in enumerate(steps, first) for text in said]
    return [log_line(*line) for line in lines[-LOG_LINES:]]


def _first_step(fight: LiveFight) -> int:
    return max(int(bool(fight.settings.get("no_fight"))), len(fight.history) - LOG_STEPS)


def _fight_screen(fight: RecordedFight, for_gm: bool) -> FightScreen:
    now, first, since = fight.as_at(-1), _first_step(fight), fight.latest_line
    notes = [*fight.narrator.scene(fight.record), *fight.names.prose * for_gm]
    if fight.header.not_simulated:
        notes.append(f"Not simulated: {', '.join(fight.header.not_simulated)}.")
    reminders = []
    if for_gm:
        reminders = referee(fight.rules.name).reminders(fight.record, fight.names)
        reminders += [] if fight.winner else events_to_call(fight.record, fight.names)
    return FightScreen(
        now,
        name_of(fight.save.path) if fight.save else "",
        board_of(fight, since),
        _log((step.said for step in fight.history[first:]), first, since),
        notes,
        reminders,
        lru_cache(16)(partial(turn_options, now)) if fight.waiting == "choice" else None,
        fight.has_typed_line,
    )


def _players_screen(fight: RecordedFight, shown: FightScreen, seen: Sightings) -> PlayersScreen:
    rules, first, since = referee(fight.rules.name), _first_step(fight), fight.latest_line
    board, roll, mover = players_board(fight, since, seen), fight.roll, None
    characters = {
        one.label: [*one.former, one.label][0]
        for one in fight.names.combatants
        if (piece := board.pieces.get(one.label))
        and piece.sheet.side == "party"
        and not piece.sheet.guest
    }
    if roll and roll["side"] == "party" and not is_hidden(fight, roll["who"]):
        slot = rules.labels(fight.record, fight.names).get(roll["who"], -1)
        mover = fight.names.of(slot % MAX_COMBATANTS) if slot >= 0 else None
    elif fight.waiting == "choice":
        mover = fight.actor
    mover, whole = mover if mover in characters else None, shown.options

    def options(form: int, toggle: int) -> TurnOptions:
        assert whole
        return for_players(shown.fight, whole(form, toggle))

    return PlayersScreen(
        board,
        _log(public_steps(fight, first), first, since),
        fight.winner,
        rules.roll_for_players(roll) if roll and mover else None,
        mover,
        options if mover and whole else None,
        characters,
    )


def _asides(events: Sequence[SessionEvent], shown: Iterable[str]) -> list[SessionEvent]:
    known = set(shown)
    asides = (
        event
        for event in events
        if isinstance(event, ChoicesEvent)
        or (event.text.strip() and event.kind not in UNSHOWN and event.text not in known)
    )
    return [*asides][-MOST_ASIDES:]


def _said(fight: LiveFight, events: Sequence[SessionEvent]) -> Iterable[str]:
    """The lines that these events may share with the log."""
    return (line for step in fight.history[-len(events) - LOG_STEPS :] for line in step.said)


def _members(party: Party) -> list[Piece]:
    if not party.members:
        return []
    now = adventure_rules(party.system).current(party)
    pieces = pieces_in(ruleset(party.system), now.names, now.fight).values()
    return [piece for piece in pieces if piece.sheet.side == "party"]


def _adventure_screen(session: AdventureSession, events: Sequence[SessionEvent]) -> GameScreen:
    campaign, fight = session.campaign, session.fight
    party, rules = campaign.state.party, campaign.adventure.rules
    lines = [line for line in campaign.log.latest_scene() if line[0] != RETOLD]
    told = {form for _, text in lines for form in (text, f"  {text}", f"{text.rstrip('.')}.")}
    titles = [at for at, event in enumerate(events) if event.kind == EventKind.SCENE_TITLE]
    start = titles[-1] if titles else 0
    before = _asides(events[:start], [campaign.log.name.upper()])
    scene = SceneScreen(
        campaign.log.name,
        [log_line(event.text) for event in before[-LOG_LINES:]],
        lines,
        rules.status_lines(party),
        rules.sheet_lines(party),
        _members(party),
        adventures_for(campaign.system, campaign) if session.over else [],
    )
    return GameScreen(
        "adventure",
        fight.header.name if fight else campaign.log.name,
        campaign.system,
        name_of(campaign.save.path),
        session.prompt,
        bool(campaign.settings["manual"]),
        campaign.settings["level"],
        _asides(events[start:], [*told, *(_said(fight, events) if fight else ())]),
        _fight_screen(fight, False) if fight else None,
        scene,
    )


def screen_of(session: Session, events: Sequence[SessionEvent], seen: Sightings) -> GameScreen:
    if isinstance(session, AdventureSession):
        return _adventure_screen(session, events)
    assert isinstance(session, FightSession)
    fight, is_gm = session.fight, isinstance(session, GMSession)
    shown, settings = _fight_screen(fight, is_gm), getattr(session, "settings", fight.settings)
    return GameScreen(
        "gm" if is_gm else "solo",
        fight.header.name,
        fight.rules.name,
        shown.save,
        session.prompt,
        "party" in settings.get("manual", []),
        settings["level"],
        _asides(events, _said(fight, events)),
        shown,
        players=_players_screen(fight, shown, seen) if is_gm else None,
    )
