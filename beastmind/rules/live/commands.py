"""Running a command on a copy of a snapshot, until it ends or runs out of handed-in dice.

A command is a string, so that a save can hold one that is waiting for a roll.
"""

from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace

from beastmind.errors import InputError
from beastmind.jit.records import bit
from beastmind.rules.core import SETTLE, START, Side, Winner
from beastmind.rules.dice import RollNeededError
from beastmind.rules.fights import Fights, new_tray
from beastmind.rules.game import Game
from beastmind.rules.live.rulings import public_lines
from beastmind.rules.live.snapshots import Snapshot, pack
from beastmind.rules.rulings.context import RulingContext
from beastmind.rules.text.narrator import PendingRoll, legal_actions

BEGIN, RECOVER = "begin", "recover"
CHOOSE, RULE = "choose ", "rule "  # followed by an action's name, or by a ruling


@dataclass(frozen=True)
class Attempt:
    command: str
    faces: list[int]
    faces_used: int
    after: Snapshot  # part-way through the command, if `roll` is set. It logs all of it so far
    roll: PendingRoll | None

    def snapshot(self, start: Snapshot, earlier: "Attempt | None") -> Snapshot:
        """The snapshot to keep, without the log lines that an earlier attempt has shown.

        A command that needs a roll leaves the fight as it was, and is run again with more dice.
        """
        if self.roll:
            kept = replace(start.with_log([]), pending=self.command, faces=self.faces)
        else:
            kept = replace(self.after, pending=None, faces=[])
        shown = earlier.after if earlier else start.with_log([])
        said = self.after.said[len(shown.said) :]
        public = self.after.public[len(shown.public) :]
        return replace(kept, said=said, public=public, vetted=True)


def actions_by_name(rules: Game, fights: Fights) -> dict[str, int]:
    return {rules.action_name(action): action for action in legal_actions(fights)}


class CommandRunner:
    def __init__(self, rules: Game, apply_ruling: Callable[[RulingContext, str], None]) -> None:
        self.rules = rules
        self._apply_ruling = apply_ruling
        self._tray = new_tray(0)

    def attempt(
        self, start: Snapshot, command: str, faces: Sequence[int] = (), *, settle: bool = True
    ) -> Attempt:
        """With `settle`, a ruling is followed by a check for the end and the next decision."""
        self._load_tray(start, faces)
        case = RulingContext(start.fights(self.rules), self._tray, start.names, start.settings)
        needs_roll = False
        try:
            self._run(case, command, settle)
        except RollNeededError:
            needs_roll = True
        tray = case.tray
        events = tray.events[: tray.event_count]
        narrator = self.rules.narrator(case.names)
        public, roll = [], None
        if case.settings.get("players_view"):
            public += public_lines(case, start.fights(self.rules))
            public += narrator.events_for_players(case.fight, events)
        if needs_roll:
            roll = narrator.roll(tray.wanted, events)
        after = replace(
            start,
            packed=pack(case.fights.records.tobytes()),
            stream=int(tray.stream),
            names=case.names,
            settings=case.settings,
            said=case.public + case.said + narrator.events(events),
            public=public,
            vetted=True,
            story=[] if roll else case.public + narrator.story(case.fight, events),
            rolls=[] if roll else narrator.rolls(case.fight, events),
        )
        return Attempt(command, list(faces), int(tray.handed_used), after, roll)

    def _load_tray(self, start: Snapshot, faces: Sequence[int]) -> None:
        tray = self._tray
        tray.stream = start.stream
        tray.logging, tray.event_count = True, 0
        tray.manual_sides = sum(bit(Side[one.upper()]) for one in start.settings.get("manual", []))
        tray.handed[: len(faces)] = faces
        tray.handed_count, tray.handed_used = len(faces), 0

    def _run(self, case: RulingContext, command: str, settle: bool) -> None:
        if command == BEGIN:
            case.fights.step(START, case.tray)
        elif command == RECOVER:
            case.fights.recover(case.tray)
            case.settings = case.settings | {"closed": True}
        elif command.startswith(CHOOSE):
            action = actions_by_name(self.rules, case.fights).get(command.removeprefix(CHOOSE))
            if action is None:
                raise InputError("that is not one of the choices.")
            case.fights.step(action, case.tray)
        else:
            case.names, case.settings = case.names.copy(), deepcopy(case.settings)
            self._apply_ruling(case, command.removeprefix(RULE))
            if settle and case.begun and not case.settings.get("closed"):
                _settle(case)


def _settle(case: RulingContext) -> None:
    """A ruling may end the fight, or bring a combatant back and so reopen it."""
    if case.fight.winner != Winner.NONE:
        trial = case.fights.copy()
        trial.first.winner = Winner.NONE
        trial.step(SETTLE, new_tray(0))
        if trial.first.winner != Winner.NONE:
            return
        case.fight.winner = Winner.NONE
    case.fights.step(SETTLE, case.tray)
