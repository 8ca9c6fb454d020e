"""One fight at a table: every step is kept, saved, and can be taken back."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from beastmind.errors import InputError, printable
from beastmind.policies.scripts import Policy
from beastmind.rules.core import Side, Winner
from beastmind.rules.fights import Fights, new_tray
from beastmind.rules.records import word
from beastmind.rules.refereeing import NotYetError, referee
from beastmind.rules.ruleset import Encounter, Ruleset, ruleset
from beastmind.rules.words import Choice, Sheet
from beastmind.table.deeds import BEGIN, CHOOSE, RECOVER, RULE, Attempt, Doer, legal_actions
from beastmind.table.faces import checked, typed_faces
from beastmind.table.history import History
from beastmind.table.moments import Moment, nothing, pack, store
from beastmind.table.saves import Save, blaming


class Table:
    """Each method that changes the game returns the lines that tell what happened.

    `settings["manual"]` lists the sides whose dice are handed in.
    """

    def __init__(
        self, rules: Ruleset, about: dict[str, Any], history: list[Moment], save: Save | None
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
            table = cls(rules, about, history.moments, save)
            table.combatants()  # the names must fit the numbers
        table._history.undone = history.undone
        table._obey_queued()
        return table

    def scratch(self, seed: int) -> "Table":
        """A copy to try things on. It has dice of its own, so it gives none away."""
        dice = int(new_tray(seed).stream)
        return Table(self.rules, self.about, [replace(self.now, stream=dice, settings={})], None)

    def as_at(self, at: int) -> "Table":
        """A copy as it stood at that moment of the history. It saves nothing."""
        return Table(self.rules, self.about, [self.history[at]], None)

    def copied_to(self, save: Save) -> "Table":
        """The whole history again, under another save."""
        first, *rest = self.history
        save.begin(self.about, store(self.rules, nothing(self.rules), first))
        table = Table(self.rules, self.about, [first], save)
        for moment in rest:
            table._history.add(moment)
        table._arrive()
        return table

    @property
    def history(self) -> list[Moment]:
        return self._history.moments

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
        return self.describe([int(policy.choose(self.fights)[0])])[0]

    def allows(self, action: int) -> bool:
        return self.waiting == "choice" and action in legal_actions(self.fights)

    def act(self, action: int, *, by_agent: bool = False) -> list[str]:
        self._expect("choice")
        if not self.allows(action):
            raise InputError(f"{action} is not one of the choices.")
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
            return self._rule_mid_step(deed, self._partial)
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

    def retry(self, at: int) -> None:
        """Go back to that moment of the history, with dice that no one has seen."""
        dice = new_tray(self.now.stream + len(self.history))
        self._history.undo(len(self.history) - 1 - at)
        settings = self.now.settings | {"retried": True}
        self._add(replace(self.now.saying([]), stream=int(dice.stream), settings=settings))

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
        return self._result(start, deed, [*faces], self._doer.attempt(start, deed, [*faces]))

    def _result(self, start: Moment, deed: str, faces: list[int], attempt: Attempt) -> Moment:
        """An unfinished deed leaves the game as it was, to be run again with more dice."""
        moment = (
            replace(start.saying([]), pending=deed, faces=faces)
            if attempt.roll
            else replace(attempt.after, pending=None, faces=[])
        )
        told = self._partial.after if self._partial else start.saying([])
        new = attempt.after
        return replace(
            moment, said=new.said[len(told.said) :], public=new.public[len(told.public) :]
        )

    def _rule_mid_step(self, deed: str, partial: Attempt) -> list[str]:
        """Slip the ruling in before the step, unless that would rewrite what has happened."""
        now, doer, pending = self.now, self._doer, str(self.now.pending)
        ruling = doer.attempt(now, deed, [])
        ruled = ruling.after
        if ruling.roll or now.queued:
            raise NotYetError
        try:
            again = doer.attempt(ruled, pending, now.faces) if self._same_turn(now, ruled) else None
        except InputError:
            again = None
        if again is None:
            if self._standing(now, hp_only=True) != self._standing(partial.after, hp_only=True):
                raise NotYetError
            dropped = [*ruled.said, "  That roll is no longer needed."]
            return self._add(replace(ruled, pending=None, faces=[], said=dropped))
        told = partial.after.said
        if again.after.said[: len(told)] != told or again.faces_used != len(now.faces):
            raise NotYetError
        if again.roll and pending != BEGIN:
            on_top = doer.attempt(
                replace(partial.after, settings=now.settings | {"manual": []}),
                deed,
                [],
                settle=False,
            )
            if self._standing(on_top.after) != self._standing(again.after):
                raise NotYetError
        result = self._result(ruled, pending, now.faces, again)
        return self._add(
            replace(result, said=ruled.said + result.said, public=ruled.public + result.public)
        )

    def _same_turn(self, *moments: Moment) -> bool:
        fights, turn_of = (
            (moment.fights(self.rules).first for moment in moments),
            referee(self.rules.name).turn_of,
        )
        return len({(fight.actor, fight.winner, turn_of(fight)) for fight in fights}) == 1

    def _standing(self, moment: Moment, *, hp_only: bool = False) -> object:
        narrator, fight = self.rules.narrator(moment.names), moment.fights(self.rules).first
        sheets = narrator.combatants(fight)
        return (
            [(sheet.hp, sheet.status) for sheet in sheets]
            if hp_only
            else (sheets, narrator.tracks(fight))
        )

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
