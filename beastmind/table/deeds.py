"""Trying a choice or a ruling on a copy of the game, as far as the handed-in dice last."""

from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from beastmind.errors import InputError
from beastmind.jit.records import bit, word
from beastmind.rules.core import SETTLE, START, Side, Winner
from beastmind.rules.dice import RollNeededError
from beastmind.rules.fights import Fights, new_tray
from beastmind.rules.game import Game
from beastmind.rules.rulings.referee import Case, referee
from beastmind.table.moments import Moment, pack
from beastmind.table.rulings import apply_ruling, heard_by_players

# A deed is one of the first two, or one of the others followed by an action's name or a ruling.
BEGIN, RECOVER, CHOOSE, RULE = "begin", "recover", "choose ", "rule "


@dataclass(frozen=True)
class Attempt:
    after: Moment  # part of the way through, if a roll is wanted; `said` is all of it so far
    roll: dict[str, Any] | None
    faces_used: int

    def moment(
        self, start: Moment, deed: str, faces: list[int], earlier: "Attempt | None"
    ) -> Moment:
        """What to keep of it, less what an earlier attempt has told.

        An unfinished deed leaves the game as it was, to be run again with more dice.
        """
        kept = (
            replace(start.saying([]), pending=deed, faces=faces)
            if self.roll
            else replace(self.after, pending=None, faces=[])
        )
        told, new = earlier.after if earlier else start.saying([]), self.after
        said, public = new.said[len(told.said) :], new.public[len(told.public) :]
        return replace(kept, said=said, public=public, vetted=True)


def legal_actions(fights: Fights) -> list[int]:
    actions: list[int] = np.flatnonzero(fights.legal(everything=True)[0]).tolist()
    return actions


class Doer:
    def __init__(self, rules: Game) -> None:
        self.rules, self._tray = rules, new_tray(0)

    def case(self, moment: Moment, faces: list[int]) -> Case:
        tray = self._tray
        tray.stream, tray.logging, tray.event_count = moment.stream, True, 0
        tray.manual_sides = sum(
            bit(Side[side.upper()]) for side in moment.settings.get("manual", [])
        )
        tray.handed[: len(faces)], tray.handed_count, tray.handed_used = faces, len(faces), 0
        return Case(moment.fights(self.rules), tray, moment.names, moment.settings)

    def attempt(
        self, moment: Moment, deed: str, faces: list[int], *, settle: bool = True
    ) -> Attempt:
        case, wanted = self.case(moment, faces), False
        try:
            self._do(case, deed, settle)
        except RollNeededError:
            wanted = True
        tray, narrator = case.tray, self.rules.narrator(case.names)
        events, public = tray.events[: tray.event_count], []
        if case.settings.get("players_view"):
            public = [
                *heard_by_players(case, moment.fights(self.rules).first),
                *referee(self.rules.name).for_players(case.fight, case.names, events),
            ]
        after = replace(
            moment,
            packed=pack(case.fights.records.tobytes()),
            stream=int(tray.stream),
            names=case.names,
            settings=case.settings,
            said=case.public + case.said + narrator.events(events),
            public=public,
            vetted=True,
            story=[] if wanted else case.public + narrator.story(case.fight, events),
            rolls=[] if wanted else narrator.rolls(case.fight, events),
        )
        roll = (
            narrator.roll(tray.wanted, events) | {"side": word(Side(tray.wanted.side))}
            if wanted
            else None
        )
        return Attempt(after, roll, int(tray.handed_used))

    def _do(self, case: Case, deed: str, settle: bool) -> None:
        if deed == BEGIN:
            case.fights.step(START, case.tray)
        elif deed == RECOVER:
            case.fights.recover(case.tray)
            case.settings = case.settings | {"closed": True}
        elif deed.startswith(CHOOSE):
            actions = {
                CHOOSE + self.rules.action_name(one): one for one in legal_actions(case.fights)
            }
            if deed not in actions:
                raise InputError("that is not one of the choices.")
            case.fights.step(actions[deed], case.tray)
        else:
            case.names, case.settings = deepcopy(case.names), deepcopy(case.settings)
            apply_ruling(case, deed.removeprefix(RULE))
            if settle and case.begun and not case.settings.get("closed"):
                self._settle(case)

    def _settle(self, case: Case) -> None:
        """A ruling may end the fight, or bring someone back and so reopen it."""
        if case.fight.winner != Winner.NONE:
            trial = case.fights.copy()
            trial.first.winner = Winner.NONE
            trial.step(SETTLE, new_tray(0))
            if trial.first.winner != Winner.NONE:
                return
            case.fight.winner = Winner.NONE
        case.fights.step(SETTLE, case.tray)
