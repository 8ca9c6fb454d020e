"""One fight at a table: every step is kept, saved, and can be taken back."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from beastmind.errors import InputError
from beastmind.policies.scripts import Policy
from beastmind.rules.core import START, Side, Winner
from beastmind.rules.dice import RollNeededError, Tray
from beastmind.rules.fights import Fights, new_tray
from beastmind.rules.records import bit, word
from beastmind.rules.ruleset import Encounter, Ruleset, ruleset
from beastmind.rules.words import Choice, Sheet
from beastmind.table.moments import BEGIN, Moment, nothing, pack, restore, store
from beastmind.table.saves import Save


class Table:
    """`settings["manual"]` lists the sides whose dice are handed in."""

    def __init__(
        self, rules: Ruleset, about: dict[str, Any], history: list[Moment], save: Save | None
    ) -> None:
        self.rules, self.about, self.history, self.save = rules, about, history, save
        self._tray = new_tray(0)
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
        table._step(BEGIN, [])
        del table.history[0]  # undo stops at the first thing that was asked
        if save:
            save.begin(about, store(rules, nothing(rules), table.now))
            table.save = save
        return table

    @classmethod
    def resume(cls, save: Save) -> "Table":
        about, *lines = save.read()
        try:
            rules = ruleset(about["system"])
            history = [nothing(rules)]
            for line in lines:
                if "undo" in line:
                    del history[-line["undo"] :]
                else:
                    history.append(restore(rules, history[-1], line))
            return cls(rules, about, history[1:], save)
        except (LookupError, TypeError, ValueError, OverflowError) as error:
            raise InputError(f"{save.path} is damaged: {error!r}.") from None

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
        return self.narrator.choices(self.fights, self._legal()) if self.waiting == "choice" else []

    def suggest(self, policy: Policy) -> Choice:
        self._expect("choice")
        return self.narrator.choices(self.fights, [int(policy.choose(self.fights)[0])])[0]

    def act(self, action: int) -> list[str]:
        """Make a choice, and tell what came of it."""
        self._expect("choice")
        if action not in self._legal():
            raise InputError(f"{action} is not one of the choices.")
        return self._step(self.rules.action_name(action), [])

    def hand_in(self, faces: Sequence[int]) -> list[str]:
        self._expect("roll")
        assert self.roll
        assert self.now.pending
        dice, sides = self.roll["dice"], self.roll["sides"]
        if len(faces) != dice:
            raise InputError(f"that is {len(faces)} dice, and the roll is {dice}d{sides}.")
        for face in faces:
            if not 1 <= face <= sides:
                raise InputError(f"a d{sides} has no {face}.")
        return self._step(self.now.pending, [*self.now.faces, *faces])

    def recover(self) -> list[str]:
        """What follows the fight."""
        self._expect("over")
        if self.now.settings.get("recovered"):
            raise InputError("the party has already recovered from this fight.")
        fights, tray = self.now.fights(self.rules), self._loaded_tray([])
        fights.recover(tray)
        settings = self.now.settings | {"recovered": True}
        return self._add(pack(fights.records.tobytes()), self._told(), settings=settings)

    def start_line(self) -> None:
        """What happens from here on is the doing of a new typed line."""
        self._starts_line = True

    def undo(self, *, whole_line: bool = False) -> list[str]:
        """Take back one step or one typed line, and return what had been told of it."""
        starts = (
            at
            for at in range(len(self.history) - 1, 0, -1)
            if self.history[at].starts_line or not whole_line
        )
        if (start := next(starts, None)) is None:
            raise InputError("there is nothing to undo.")
        undone = self.history[start:]
        if self.save:
            self.save.add({"undo": len(undone)})
        del self.history[start:]
        self._arrive()
        return [line for moment in undone for line in moment.said]

    def _expect(self, waiting: str) -> None:
        if self.waiting != waiting:
            state = "is over" if self.waiting == "over" else f"is waiting for a {self.waiting}"
            raise InputError(f"the fight {state}.")

    def _legal(self) -> list[int]:
        actions: list[int] = np.flatnonzero(self.fights.legal(everything=True)[0]).tolist()
        return actions

    def _loaded_tray(self, faces: list[int]) -> Tray:
        tray = self._tray
        tray.stream, tray.logging, tray.event_count = self.now.stream, True, 0
        tray.manual_sides = sum(
            bit(Side[side.upper()]) for side in self.now.settings.get("manual", [])
        )
        tray.handed[: len(faces)], tray.handed_count, tray.handed_used = faces, len(faces), 0
        return tray

    def _told(self) -> list[str]:
        return self.narrator.events(self._tray.events[: self._tray.event_count])

    def _attempt(self, name: str, faces: list[int]) -> tuple[Fights, bool]:
        """Run a step on a copy, as far as the faces last. True if that is to its end."""
        fights, tray = self.now.fights(self.rules), self._loaded_tray(faces)
        legal = np.flatnonzero(fights.legal(everything=True)[0]).tolist()
        action = START if name == BEGIN else {self.rules.action_name(a): a for a in legal}[name]
        try:
            fights.step(action, tray)
        except RollNeededError:
            return fights, False
        return fights, True

    def _step(self, name: str, faces: list[int]) -> list[str]:
        fights, finished = self._attempt(name, faces)
        said = self._told()[self._already_told :]
        if finished:
            record, stream = pack(fights.records.tobytes()), int(self._tray.stream)
            return self._add(record, said, stream=stream, pending=None, faces=[])
        return self._add(self.now.packed, said, pending=name, faces=faces)

    def _add(self, packed: bytes, said: list[str], **changes: Any) -> list[str]:
        moment = replace(
            self.now, packed=packed, said=said, starts_line=self._starts_line, **changes
        )
        if self.save:
            self.save.add(store(self.rules, self.now, moment))
        self.history.append(moment)
        self._starts_line = False
        self._arrive()
        return said

    def _arrive(self) -> None:
        self.narrator = self.rules.narrator(self.now.names)
        self.roll: dict[str, Any] | None = None
        self.fights, self._already_told = self.now.fights(self.rules), 0
        if self.now.pending:
            self.fights, _ = self._attempt(self.now.pending, self.now.faces)
            events = self._tray.events[: self._tray.event_count]
            self.roll = self.narrator.roll(self._tray.wanted, events)
            self._already_told = len(self._told())
