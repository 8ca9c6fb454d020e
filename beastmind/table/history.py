"""The moments of a game so far, with undo and redo, kept in step with its save."""

from itertools import chain
from typing import Any

from beastmind.errors import InputError
from beastmind.formats.saves import Save
from beastmind.rules.game import Game
from beastmind.table.moments import Moment, check_restored, nothing, restore, store


class History:
    def __init__(self, rules: Game, moments: list[Moment], save: Save | None = None) -> None:
        self.rules, self.moments, self.save = rules, moments, save
        self.undone: list[list[Moment]] = []
        self.endings = 0  # how often the fight has been wound up, whether or not that was undone

    @classmethod
    def replayed(cls, rules: Game, lines: list[dict[str, Any]]) -> "History":
        history = cls(rules, [restore(rules, nothing(rules), lines[0])])
        for line in lines[1:]:
            if "undo" in line:
                history.undo(line["undo"])
            elif "redo" in line:
                history.redo()
            else:
                history.add(restore(rules, history.moments[-1], line))
        check_restored(rules, [*history.moments, *chain(*history.undone)])
        return history

    def add(self, moment: Moment) -> None:
        if self.save:
            self.save.add(store(self.rules, self.moments[-1], moment))
        self.endings += "closed" in moment.settings and "closed" not in self.moments[-1].settings
        self.moments.append(moment)
        self.undone.clear()

    def latest_line(self) -> int:
        """How many moments the latest typed line led to, or 0."""
        starts = (at for at in range(len(self.moments) - 1, 0, -1) if self.moments[at].starts_line)
        return len(self.moments) - next(starts, len(self.moments))

    def undo(self, count: int) -> list[Moment]:
        if not 0 < count < len(self.moments):
            raise InputError("there is nothing to undo.")
        if self.save:
            self.save.add({"undo": count})
        self.undone.append(self.moments[-count:])
        del self.moments[-count:]
        return self.undone[-1]

    def redo(self) -> list[Moment]:
        if not self.undone:
            raise InputError("there is nothing to redo.")
        if self.save:
            self.save.add({"redo": True})
        self.moments += self.undone[-1]
        return self.undone.pop()
