"""A fight's field with its combatants on it, ready to draw."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

from beastmind.rules.game import Game
from beastmind.rules.live.fight import LiveFight
from beastmind.rules.objectives import rounds_left
from beastmind.rules.text.field import Field, Link, Token, Track
from beastmind.rules.text.ground import Ground, ground_of
from beastmind.rules.text.menus import CombatantView
from beastmind.rules.text.names import Names
from beastmind.table.players_view import Sightings, field_for_players, is_hidden

MOST_BLOWS = 8
ROUGH_SHARES = {"unhurt": 1.0, "hurt": 0.66, "badly hurt": 0.33}


class Piece(NamedTuple):
    sheet: CombatantView
    token: Token
    health_word: str
    is_actor: bool = False
    change: float = 0  # in HP, by the latest steps

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def share(self) -> float:
        """Of its HP. For a foe in the players' view, only as much as its tag tells."""
        if not self.sheet.max_hp:
            return ROUGH_SHARES[self.sheet.tags[0]] * (self.sheet.status != "out")
        return max(0.0, min(1.0, self.sheet.hp / self.sheet.max_hp))

    @property
    def share_before(self) -> float:
        change = self.change / self.sheet.max_hp if self.sheet.max_hp else 0
        return max(0.0, min(1.0, self.share - change))


@dataclass(frozen=True)
class Board:
    clock: str
    objective: str
    tracks: list[Track]
    field: Field
    pieces: dict[str, Piece]
    blows: list[Link]  # who has just done something to whom
    ground: Ground | None


def _blows(fight: LiveFight, since: int) -> list[Link]:
    blows = []
    for before, after in pairwise(fight.history[max(0, since - 1, len(fight.history) - 60) :]):
        verb, _, slot = after.chose.partition("@")
        if slot:
            actor = int(before.fights(fight.rules).first.actor)
            blows.append(Link(after.names.of(actor), verb, after.names.of(int(slot))))
    return [*{(one.source, one.target): one for one in blows if one.source != one.target}.values()]


def _tracks(fight: LiveFight, field: Field) -> list[Track]:
    rounds = int(fight.record.objective.rounds)
    if not (rounds and fight.objective):
        return field.tracks
    now = min(rounds, rounds - int(rounds_left(fight.record)) + 1)
    return [Track("Objective", now, rounds), *field.tracks]


def _piece(sheet: CombatantView, field: Field) -> Piece:
    token = field.tokens.get(sheet.name, Token())
    return Piece(sheet, token, field.health_words[sheet.side == "foes"])


def _board(
    fight: LiveFight, since: int, shown: LiveFight, sheets: Sequence[CombatantView], field: Field
) -> Board:
    before = fight.as_at(max(0, since - 1)).combatants()
    was = {sheet.name: sheet.hp for sheet in before}
    is_secret = shown is not fight and is_hidden(fight, fight.actor)
    actor = None if is_secret or fight.waiting == "over" or not fight.round else fight.actor
    pieces = {
        sheet.name: _piece(sheet, field)._replace(
            is_actor=sheet.name == actor,
            change=round(sheet.hp - was.get(sheet.name, sheet.hp), 2) if sheet.max_hp else 0,
        )
        for sheet in sheets
    }
    blows = [one for one in _blows(fight, since) if {one.source, one.target} <= pieces.keys()]
    return Board(
        shown.narrator.heading(shown.record)[0].split("   ")[0],
        shown.objective,
        _tracks(shown, field),
        field,
        pieces,
        blows[-MOST_BLOWS:],
        ground_of(field.map) if field.map and field.map.spots else None,
    )


def board_of(fight: LiveFight, since: int) -> Board:
    """It shows what has changed from that index of the history on."""
    return _board(fight, since, fight, fight.combatants(), fight.narrator.field(fight.record))


def players_board(fight: LiveFight, since: int, sightings: Sightings) -> Board:
    shown, sheets = field_for_players(fight, sightings)
    party = [sheet.name for sheet in sheets if sheet.side == "party"]
    field = shown.narrator.field(shown.record).as_seen([sheet.name for sheet in sheets], party)
    return _board(fight, since, shown, sheets, field)


def pieces_in(rules: Game, names: Names, fight: Any) -> dict[str, Piece]:
    """Of a fight that has not begun."""
    narrator = rules.narrator(names)
    field = narrator.field(fight)
    return {sheet.name: _piece(sheet, field) for sheet in narrator.combatants(fight)}
