"""`LiveFight`: one fight, with a snapshot for each step so far."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal, Protocol

import numpy as np

from beastmind.errors import InputError, printable
from beastmind.formats.matching import word
from beastmind.rules.core import Numbers, Side, Winner
from beastmind.rules.fights import Fights, new_tray
from beastmind.rules.game import Game
from beastmind.rules.live.commands import CHOOSE, RECOVER, RULE, ApplyRuling, CommandRunner
from beastmind.rules.live.physical_dice import checked_faces, parse_faces
from beastmind.rules.live.rulings import apply_ruling
from beastmind.rules.live.snapshots import Snapshot
from beastmind.rules.rulings.context import NotYetError
from beastmind.rules.rulings.referee import referee
from beastmind.rules.session_settings import SessionSettings
from beastmind.rules.text.menus import Choice, CombatantView, Menu
from beastmind.rules.text.narrator import PendingRoll, legal_actions

TurnId = tuple[int, int]  # the actor's slot, and the turn's number


class _Policy(Protocol):
    """`policies.scripts.Policy`, which this layer may not import."""

    def choose(self, fights: Fights) -> Numbers: ...


class LiveFight:
    """Each method that changes the fight returns the log lines for what happened."""

    def __init__(
        self, rules: Game, history: list[Snapshot], apply: ApplyRuling = apply_ruling
    ) -> None:
        self.rules = rules
        self.history = history
        self._runner = CommandRunner(rules, apply)
        self._menu: Menu | None = None
        self._refresh()

    def fork(self, seed: int = 0) -> "LiveFight":
        """A copy to try things on. It rolls other dice, so it reveals none of this fight's."""
        stream = int(new_tray(seed).stream)
        return LiveFight(self.rules, [replace(self.now, stream=stream, settings={})])

    def as_at(self, index: int) -> "LiveFight":
        """A copy of the fight as it was at that index of its history."""
        return LiveFight(self.rules, [self.history[index]])

    @property
    def now(self) -> Snapshot:
        return self.history[-1]

    @property
    def settings(self) -> SessionSettings:
        return self.now.settings

    @property
    def record(self) -> Any:
        """The game's fight record. While a roll is pending, it is part-way through the step."""
        return self.fights.first

    @property
    def waiting(self) -> Literal["choice", "roll", "over"]:
        return "roll" if self.roll else "choice" if self.winner is None else "over"

    @property
    def winner(self) -> str | None:
        return None if self.record.winner == Winner.NONE else word(Winner(self.record.winner))

    @property
    def actor(self) -> str:
        return self.narrator.name(int(self.record.actor))

    @property
    def side(self) -> str:
        return word(Side(self.record.side))

    @property
    def actor_is_npc(self) -> bool:
        """Whether it is a foe or a guest."""
        return self.side == "foes" or bool(self.record.combatants[self.record.actor].guest)

    @property
    def objective(self) -> str:
        return self.narrator.objective(self.record)

    @property
    def round(self) -> int:
        return int(self.record.round_number)

    @property
    def clock(self) -> str:
        """The time in the game's own words, such as "Round 2"."""
        return self.narrator.heading(self.record)[0].split("   ")[0]

    @property
    def turn(self) -> TurnId:
        return int(self.record.actor), int(self.record.turns)

    def is_deciding(self, turn: TurnId) -> bool:
        """Whether the fight is waiting for a choice in that turn."""
        return self.waiting == "choice" and self.turn == turn

    @property
    def default_action(self) -> int | None:
        """The action to take without asking, if this decision only winds up a turn."""
        return referee(self.rules.name).usual(self.record)

    def combatants(self) -> list[CombatantView]:
        views = self.narrator.combatants(self.record)
        return [self.narrator.with_rulings(self.record, view) for view in views]

    def log(self) -> list[str]:
        # Between fights, the first snapshot logs only a fight that ends as it begins.
        first = 1 if self.settings.get("no_fight") else 0
        return [line for snapshot in self.history[first:] for line in snapshot.said]

    def choices(self) -> list[Choice]:
        """Every choice that the rules allow, useless ones too."""
        return self.describe(legal_actions(self.fights)) if self.waiting == "choice" else []

    def describe(self, actions: Sequence[int]) -> list[Choice]:
        return self.narrator.choices(self.fights, actions)

    def menu(self) -> Menu:
        if self._menu is None:
            self._menu = self.narrator.menu(self.fights)
        return self._menu

    def suggest(self, policy: _Policy) -> Choice:
        self._expect("choice")
        return self.describe([int(policy.choose(self.fights.read_only())[0])])[0]

    def allows(self, action: int) -> bool:
        return self.waiting == "choice" and action in legal_actions(self.fights)

    def why_not(self, action: int) -> str | None:
        """Why an action is illegal. None if it is legal, or if there is no such action."""
        refusals = self.narrator.refusals(self.fights)
        return next((one.cause.reason for one in refusals if one.id == action), None)

    def act(self, action: int, *, by_agent: bool = False) -> list[str]:
        self._expect("choice")
        if not self.allows(action):
            why = self.why_not(action)
            raise InputError(f"{action} is not one of the choices{f': {why}' if why else ''}.")
        name = self.rules.layout.saved_name(action)
        return self._add(self._run(self.now, CHOOSE + name), name, by_agent) + self._apply_queued()

    def hand_in(self, faces: Sequence[int]) -> list[str]:
        """Supply the faces of the pending roll."""
        return self._continue(checked_faces(faces, self._pending_roll()))

    def type_in(self, typed: str) -> list[str]:
        """As `hand_in`, from text such as `6 4 1`. An empty line rolls the dice here instead."""
        roll = self._pending_roll()
        if typed:
            return self._continue(parse_faces(typed, roll, self.rules.name))
        dice = np.random.default_rng([self.now.stream, len(self.history)])
        return self._continue(dice.integers(1, roll["sides"] + 1, roll["dice"]).tolist())

    def recover(self) -> list[str]:
        """Apply what the game's rules say follows a fight."""
        self._expect("over")
        if self.settings.get("closed"):
            raise InputError("the party has already recovered from this fight.")
        return self._add(self._run(self.now, RECOVER))

    def rule(self, text: str) -> list[str]:
        """Apply a GM's ruling. One that cannot interrupt a pending roll is queued behind it."""
        command = RULE + printable(" ".join(text.split()))
        if self._partial is None:
            return self._add(self._run(self.now, command))
        try:
            return self._add(self._runner.interrupt(self.now, self._partial, command))
        except NotYetError:
            noted = self.now.with_log(
                ["Noted. It takes effect once the dice now being rolled are in."]
            )
            return self._add(replace(noted, queued=[*self.now.queued, command]))

    def note(self, text: str) -> list[str]:
        """Add a line to the log and the story, as a step of its own."""
        line = printable(" ".join(text.split()))
        return self._add(replace(self.now.with_log([line]), story=[line]))

    def configure(self, settings: SessionSettings) -> None:
        """Change some settings, as a step of its own."""
        self._add(replace(self.now.with_log([]), settings=self.settings | settings))

    def _expect(self, waiting: str) -> None:
        if self.waiting != waiting:
            state = "is over" if self.waiting == "over" else f"is waiting for a {self.waiting}"
            raise InputError(f"the fight {state}.")

    def _pending_roll(self) -> PendingRoll:
        self._expect("roll")
        assert self.roll
        return self.roll

    def _continue(self, faces: Sequence[int]) -> list[str]:
        assert self.now.pending
        snapshot = self._run(self.now, self.now.pending, [*self.now.faces, *faces])
        return self._add(snapshot) + self._apply_queued()

    def _run(self, start: Snapshot, command: str, faces: Sequence[int] = ()) -> Snapshot:
        return self._runner.attempt(start, command, faces).snapshot(start, self._partial)

    def _apply_queued(self) -> list[str]:
        said = []
        while self.now.queued and not self.now.pending:
            command, *later = self.now.queued
            start = replace(self.now, queued=later)
            try:
                said += self._add(self._run(start, command))
            except (InputError, NotYetError) as error:
                failure = f'"{command.removeprefix(RULE)}" no longer applies: {error}'
                said += self._add(start.with_log([failure]))
        return said

    def _add(self, snapshot: Snapshot, chose: str = "", by_agent: bool = False) -> list[str]:
        self._append(replace(snapshot, chose=chose, by_agent=by_agent))
        self._refresh()
        return list(snapshot.said)

    def _append(self, snapshot: Snapshot) -> None:
        self.history.append(snapshot)

    def _refresh(self) -> None:
        """Unpack the latest snapshot, and run its pending command as far as its dice go."""
        now = self.now
        self._partial = self._runner.attempt(now, now.pending, now.faces) if now.pending else None
        shown = self._partial.after if self._partial else now
        self.roll = self._partial.roll if self._partial else None
        self.fights = shown.fights(self.rules)
        self.names = shown.names
        self.narrator = self.rules.narrator(self.names)
        self._menu = None
