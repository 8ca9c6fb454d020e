"""One fight at a table: every step is kept, saved, and can be taken back."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from beastmind.errors import InputError, printable
from beastmind.formats.saves import Save, blaming
from beastmind.jit.records import word
from beastmind.policies.scripts import Policy
from beastmind.rules.core import Side, Winner
from beastmind.rules.fights import Fights, new_tray
from beastmind.rules.game import Encounter, Game
from beastmind.rules.ruleset import ruleset
from beastmind.rules.rulings.referee import NotYetError
from beastmind.rules.text.menus import Choice, Sheet
from beastmind.table.deeds import BEGIN, CHOOSE, RECOVER, RULE, Doer, legal_actions
from beastmind.table.faces import checked, typed_faces
from beastmind.table.history import History
from beastmind.table.interrupting import slipped_in
from beastmind.table.moments import Moment, nothing, pack, store


class Table:
    """Each method that changes the game returns the lines that tell what happened.

    `settings["manual"]` lists the sides whose dice are handed in.
    """

    def __init__(
        self, rules: Game, about: dict[str, Any], history: list[Moment], save: Save | None
    ) -> None:
        self.rules, self.about = rules, about
        self._history, self._doer = History(rules, history, save), Doer(rules)
        self._starts_line = False
        self._arrive()

    @classmethod
    def begin(
        cls,
        encounter: Encounter,
        seed: int | None,
        settings: dict[str, Any],
        save: Save | None = None,
    ) -> "Table":
        rules, tray = encounter.rules, new_tray(seed)
        record = Fights.set_up(encounter, 1, tray).records.tobytes()
        about = {
            "system": rules.name,
            "name": encounter.name,
            "not_simulated": encounter.not_simulated,
        }
        table = cls(
            rules, about, [Moment(pack(record), int(tray.stream), encounter.names, settings)], None
        )
        table._do(BEGIN, [])
        del table.history[0]  # undo stops at the first thing that was asked
        if save:
            save.begin(about, store(rules, nothing(rules), table.now))
            table._history.save = save
        return table

    @classmethod
    def resume(cls, save: Save) -> "Table":
        about, *lines = save.read()
        with blaming(save.path):
            rules = ruleset(about["system"])
            history = History.replayed(rules, lines)
            table = cls(rules, about, history.moments, None if save.read_only else save)
            table.combatants()  # the names must fit the numbers
        table._history.undone, table._history.endings = history.undone, history.endings
        table._obey_queued()
        return table

    def scratch(self, seed: int) -> "Table":
        """A copy to try things on. It has dice of its own, so it gives none away."""
        dice = int(new_tray(seed).stream)
        return Table(self.rules, self.about, [replace(self.now, stream=dice, settings={})], None)

    def as_at(self, at: int) -> "Table":
        """A copy as it stood at that moment of the history. It saves nothing."""
        return Table(self.rules, self.about, [self.history[at]], None)

    def retried(self, at: int, seed: int | None, save: Save | None) -> "Table":
        """A new fight from that moment of the history, with other dice."""
        first, *rest = self.history[: at + 1]
        if save:
            save.begin(self.about, store(self.rules, nothing(self.rules), first))
        table = Table(self.rules, self.about, [first], save)
        for moment in rest:
            table._history.add(moment)
        then, dice = table.now.saying([]), new_tray(seed)
        table._add(
            replace(then, stream=int(dice.stream), settings=then.settings | {"retried": True})
        )
        return table

    @property
    def history(self) -> list[Moment]:
        return self._history.moments

    @property
    def endings(self) -> int:
        return self._history.endings

    @property
    def save(self) -> Save | None:
        return self._history.save

    @property
    def now(self) -> Moment:
        return self.history[-1]

    @property
    def fight(self) -> Any:
        """Part of the way through a step, if that waits for a roll."""
        return self.fights.first

    @property
    def waiting(self) -> str:
        return "roll" if self.roll else "choice" if self.winner is None else "over"

    @property
    def winner(self) -> str | None:
        return None if self.fight.winner == Winner.NONE else word(Winner(self.fight.winner))

    @property
    def actor(self) -> str:
        return self.narrator.name(int(self.fight.actor))

    @property
    def side(self) -> str:
        return word(Side(self.fight.side))

    def combatants(self) -> list[Sheet]:
        return self.narrator.combatants(self.fight)

    def choices(self) -> list[Choice]:
        """All that the rules allow."""
        return self.describe(legal_actions(self.fights)) if self.waiting == "choice" else []

    def describe(self, actions: Sequence[int]) -> list[Choice]:
        return self.narrator.choices(self.fights, actions)

    def suggest(self, policy: Policy) -> Choice:
        self._expect("choice")
        return self.describe([int(policy.choose(self.fights.read_only())[0])])[0]

    def allows(self, action: int) -> bool:
        return self.waiting == "choice" and action in legal_actions(self.fights)

    def why_not(self, action: int) -> str | None:
        """None if it is legal, or stands for nothing."""
        refusals = self.narrator.refusals(self.fights)
        return next((one.cause.reason for one in refusals if one.id == action), None)

    def act(self, action: int, *, by_agent: bool = False) -> list[str]:
        self._expect("choice")
        if not self.allows(action):
            why = self.why_not(action)
            raise InputError(f"{action} is not one of the choices{f': {why}' if why else ''}.")
        name = self.rules.action_name(action)
        return self._add(self._tried(self.now, CHOOSE + name), name, by_agent) + self._obey_queued()

    def hand_in(self, faces: Sequence[int]) -> list[str]:
        return self._continue(checked(faces, self._wanted()))

    def type_in(self, typed: str) -> list[str]:
        """`6 4 1`, `641` or the game's short form. Nothing at all has the dice rolled here."""
        roll = self._wanted()
        if not typed:
            dice = np.random.default_rng([self.now.stream, len(self.history)])
            return self._continue(dice.integers(1, roll["sides"] + 1, roll["dice"]).tolist())
        return self._continue(typed_faces(typed, roll, self.rules.name))

    def recover(self) -> list[str]:
        """What the rules say follows the fight."""
        self._expect("over")
        if self.now.settings.get("closed"):
            raise InputError("the party has already recovered from this fight.")
        return self._do(RECOVER, [])

    def rule(self, text: str) -> list[str]:
        """Obey a GM's ruling, at any point."""
        deed = RULE + printable(" ".join(text.split()))
        if self._partial is None:
            return self._do(deed, [])
        try:
            return self._add(slipped_in(self._doer, self.now, self._partial, deed))
        except NotYetError:
            later = ["Noted. It takes effect once the dice now being rolled are in."]
            return self._add(replace(self.now.saying(later), queued=[*self.now.queued, deed]))

    def remember(self, **settings: Any) -> None:
        self._add(replace(self.now.saying([]), settings=self.now.settings | settings))

    def start_line(self) -> None:
        """What happens from here on is the doing of a new typed line."""
        self._starts_line = True

    def undo(self, *, whole_line: bool = False) -> list[str]:
        """Take back one step or one typed line, and return what had been told of it."""
        return self._retold(self._history.undo(self._history.latest_line() if whole_line else 1))

    def redo(self) -> list[str]:
        return self._retold(self._history.redo())

    def _retold(self, moments: list[Moment]) -> list[str]:
        self._arrive()
        return [line for moment in moments for line in moment.said]

    def _expect(self, waiting: str) -> None:
        if self.waiting != waiting:
            state = "is over" if self.waiting == "over" else f"is waiting for a {self.waiting}"
            raise InputError(f"the fight {state}.")

    def _wanted(self) -> dict[str, Any]:
        self._expect("roll")
        assert self.roll
        return self.roll

    def _continue(self, faces: Sequence[int]) -> list[str]:
        assert self.now.pending
        return self._do(self.now.pending, [*self.now.faces, *faces]) + self._obey_queued()

    def _do(self, deed: str, faces: list[int]) -> list[str]:
        return self._add(self._tried(self.now, deed, faces))

    def _tried(self, start: Moment, deed: str, faces: Sequence[int] = ()) -> Moment:
        attempt = self._doer.attempt(start, deed, [*faces])
        return attempt.moment(start, deed, [*faces], self._partial)

    def _obey_queued(self) -> list[str]:
        said = []
        while self.now.queued and not self.now.pending:
            deed, *later = self.now.queued
            start = replace(self.now, queued=later)
            try:
                said += self._add(self._tried(start, deed))
            except (InputError, NotYetError) as error:
                failed = [f'"{deed.removeprefix(RULE)}" no longer applies: {error}']
                said += self._add(start.saying(failed))
        return said

    def _add(self, moment: Moment, chose: str = "", by_agent: bool = False) -> list[str]:
        self._history.add(
            replace(moment, starts_line=self._starts_line, chose=chose, by_agent=by_agent)
        )
        self._starts_line = False
        self._arrive()
        return list(moment.said)

    def _arrive(self) -> None:
        now = self.now
        self._partial = self._doer.attempt(now, now.pending, now.faces) if now.pending else None
        shown = self._partial.after if self._partial else now
        self.roll = self._partial.roll if self._partial else None
        self.fights, self.names = shown.fights(self.rules), shown.names
        self.narrator = self.rules.narrator(self.names)
