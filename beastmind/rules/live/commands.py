"""Running a command on a copy of a snapshot, until it ends or runs out of handed-in dice.

A command is a string, so that a save can hold one that is waiting for a roll.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, replace

from beastmind.errors import InputError
from beastmind.jit.bitsets import bit
from beastmind.rules.core import SETTLE, START, Side, Winner
from beastmind.rules.dice import RollNeededError
from beastmind.rules.fights import Fights, new_tray
from beastmind.rules.game import Game
from beastmind.rules.live.hiding import caught_up_in, reveal_before, without_mention
from beastmind.rules.live.rulings import announced, is_open
from beastmind.rules.live.snapshots import Snapshot, pack
from beastmind.rules.rulings.context import NotYetError, RulingContext
from beastmind.rules.rulings.free_conditions import count_down
from beastmind.rules.text.menus import CombatantView
from beastmind.rules.text.narrator import PendingRoll, legal_actions

BEGIN, RECOVER = "begin", "recover"
CHOOSE, RULE = "choose ", "rule "  # followed by an action's name, or by a ruling
ApplyRuling = Callable[[RulingContext, str], None]


@dataclass(frozen=True)
class CommandResult:
    command: str
    faces: list[int]
    faces_used: int
    after: Snapshot  # part-way through the command, if `roll` is set. It logs all of it so far
    roll: PendingRoll | None

    def snapshot(self, start: Snapshot, earlier: "CommandResult | None") -> Snapshot:
        """The snapshot to keep, without the log lines that an earlier attempt has shown.

        A command that needs a roll leaves the fight as it was, and is run again with more dice.
        """
        if self.roll:
            kept = replace(start.with_log([]), pending=self.command, faces=self.faces)
        else:
            kept = replace(self.after, pending=None, faces=[])
        shown = earlier.after if earlier else start.with_log([])
        said = self._not_yet_shown(self.after.said, shown.said)
        public = self._not_yet_shown(self.after.public, shown.public)
        return replace(kept, said=said, public=public, vetted=True)

    def _not_yet_shown(self, lines: list[str], shown: list[str]) -> list[str]:
        """A ruling's own lines come before its events, so one on several adds to both."""
        if not self.command.startswith(RULE):
            return lines[len(shown) :]
        new = [*lines]
        for line in shown:
            with suppress(ValueError):
                new.remove(line)
        return new


def actions_by_name(rules: Game, fights: Fights) -> dict[str, int]:
    return {rules.layout.saved_name(action): action for action in legal_actions(fights)}


class CommandRunner:
    def __init__(self, rules: Game, apply_ruling: ApplyRuling) -> None:
        self.rules = rules
        self._apply_ruling = apply_ruling
        self._tray = new_tray(0)

    def attempt(
        self, start: Snapshot, command: str, faces: Sequence[int] = (), *, settle: bool = True
    ) -> CommandResult:
        """With `settle`, a ruling is followed by a check for the end and the next decision."""
        self._load_tray(start, faces)
        ctx = RulingContext(start.fights(self.rules), self._tray, start.names, start.settings)
        needs_roll = False
        try:
            self._run(ctx, command, settle)
        except RollNeededError:
            needs_roll = True
        tray = ctx.tray
        events = tray.events[: tray.event_count]
        narrator = self.rules.narrator(ctx.names)
        roll = narrator.roll(tray.wanted, events) if needs_roll else None
        before, hidden, told = start.fights(self.rules), ctx.names.hidden, ctx.public
        opening = announced(ctx, before)
        closing = [] if roll else _wind_up(ctx, before, command)

        def heard(lines: list[str]) -> list[str]:
            system, fight, names = self.rules.name, ctx.fight, ctx.names
            lines = without_mention(lines, hidden, system, fight, names)
            return lines + without_mention(closing, names.hidden, system, fight, names)

        public = []
        if ctx.settings.get("players_view"):
            public = opening * is_open(ctx) + heard(narrator.events_for_players(ctx.fight, events))
        after = replace(
            start,
            packed=pack(ctx.fights.records.tobytes()),
            stream=int(tray.stream),
            names=ctx.names,
            settings=ctx.settings,
            said=told + ctx.said + narrator.events(events) + closing,
            public=public,
            vetted=True,
            story=[] if roll else opening + heard(narrator.story(ctx.fight, events)),
            rolls=[] if roll else narrator.rolls(ctx.fight, events),
        )
        return CommandResult(command, list(faces), int(tray.handed_used), after, roll)

    def interrupt(self, now: Snapshot, partial: CommandResult, ruling: str) -> Snapshot:
        """Apply the ruling before the pending command, and then run that command again.

        Raises NotYetError if that would change anything that has already been shown.
        """
        applied = self.attempt(now, ruling)
        if applied.roll or now.queued:
            raise NotYetError
        ruled, rerun = applied.after, None
        if self._turn(now) == self._turn(ruled):
            with suppress(InputError):
                rerun = self.attempt(ruled, partial.command, now.faces)
        if rerun is None:  # the ruling ended the turn, or made the choice illegal
            if self._health(now) != self._health(partial.after):
                raise NotYetError
            said = [*ruled.said, "  That roll is no longer needed."]
            names = ruled.names.copy()
            for slot in now.names.hidden - partial.after.names.hidden:  # players have seen them
                names.combatants[slot].hidden = False
            return replace(ruled, pending=None, faces=[], said=said, names=names)
        shown = partial.after.said
        if rerun.after.said[: len(shown)] != shown or rerun.faces_used != len(now.faces):
            raise NotYetError
        if rerun.roll and now.pending != BEGIN:  # the order of the two must make no difference
            so_far = replace(partial.after, settings=now.settings | {"manual": []})
            ruling_last = self.attempt(so_far, ruling, settle=False)
            if self._visible_state(ruling_last.after) != self._visible_state(rerun.after):
                raise NotYetError
        result = rerun.snapshot(ruled, partial)
        return replace(result, said=ruled.said + result.said, public=ruled.public + result.public)

    def _turn(self, snapshot: Snapshot) -> object:
        fight = snapshot.fights(self.rules).first
        return fight.actor, fight.winner, fight.turns

    def _visible_state(self, snapshot: Snapshot) -> tuple[list[CombatantView], object]:
        narrator, fight = self.rules.narrator(snapshot.names), snapshot.fights(self.rules).first
        return narrator.combatants(fight), narrator.tracks(fight)

    def _health(self, snapshot: Snapshot) -> object:
        sheets, _ = self._visible_state(snapshot)
        return [(sheet.hp, sheet.status) for sheet in sheets]

    def _load_tray(self, start: Snapshot, faces: Sequence[int]) -> None:
        tray = self._tray
        tray.stream = start.stream
        tray.logging, tray.event_count = True, 0
        tray.manual_sides = sum(bit(Side[one.upper()]) for one in start.settings.get("manual", []))
        tray.handed[: len(faces)] = faces
        tray.handed_count, tray.handed_used = len(faces), 0

    def _run(self, ctx: RulingContext, command: str, settle: bool) -> None:
        if command == BEGIN:
            ctx.fights.step(START, ctx.tray)
        elif command == RECOVER:
            ctx.fights.recover(ctx.tray)
            ctx.settings = ctx.settings | {"closed": True}
        elif command.startswith(CHOOSE):
            action = actions_by_name(self.rules, ctx.fights).get(command.removeprefix(CHOOSE))
            if action is None:
                raise InputError("that is not one of the choices.")
            if ctx.names.hidden:
                reveal_before(ctx, self.rules.narrator(ctx.names).describe(ctx.fights, action))
            ctx.fights.step(action, ctx.tray)
        else:
            ctx.names, ctx.settings = ctx.names.copy(), deepcopy(ctx.settings)
            self._apply_ruling(ctx, command.removeprefix(RULE))
            if settle and ctx.begun and not ctx.settings.get("closed"):
                _settle(ctx)


def _wind_up(ctx: RulingContext, before: Fights, command: str) -> list[str]:
    """Bring what only the names hold up to date with a finished command, and say what changed."""
    ctx.public = []
    for slot in caught_up_in(ctx, before.first) if command.startswith(CHOOSE) else ():
        ctx.names = ctx.names.copy()
        ctx.reveal(slot)
    return ctx.public + count_down(ctx)


def _settle(ctx: RulingContext) -> None:
    """A ruling may end the fight, or bring a combatant back and so reopen it."""
    if ctx.fight.winner != Winner.NONE:
        trial = ctx.fights.copy()
        trial.first.winner = Winner.NONE
        trial.step(SETTLE, new_tray(0))
        if trial.first.winner != Winner.NONE:
            return
        ctx.fight.winner = Winner.NONE
    ctx.fights.step(SETTLE, ctx.tray)
