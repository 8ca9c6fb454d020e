"""`RecordedFight`: a live fight with undo and redo, and perhaps a save."""

from dataclasses import replace

from beastmind.formats.saves import reporting_damage
from beastmind.rules.fights import Fights, new_tray
from beastmind.rules.game import Encounter
from beastmind.rules.live.commands import BEGIN
from beastmind.rules.live.fight import LiveFight
from beastmind.rules.live.snapshots import Snapshot, pack
from beastmind.rules.ruleset import ruleset
from beastmind.rules.session_settings import SessionSettings
from beastmind.table.fight_saves import FightHeader, FightHistory, FightSave
from beastmind.table.rulings import apply_any_ruling


class RecordedFight(LiveFight):
    _apply_ruling = staticmethod(apply_any_ruling)

    def __init__(self, header: FightHeader, history: FightHistory) -> None:
        super().__init__(history.rules, history.steps)
        self.header = header
        self.save: FightSave | None = None
        self._history = history

    @classmethod
    def begin(
        cls,
        encounter: Encounter,
        seed: int | None,
        settings: SessionSettings,
        save: FightSave | None = None,
    ) -> "RecordedFight":
        tray = new_tray(seed)
        record = Fights.set_up(encounter, 1, tray).records.tobytes()
        unbegun = Snapshot(pack(record), int(tray.stream), encounter.names, settings)
        header = FightHeader(encounter.rules.name, encounter.name, encounter.not_simulated)
        fight = cls(header, FightHistory(encounter.rules, [unbegun]))
        fight._add(fight._run(unbegun, BEGIN))
        del fight.history[0]  # undo stops at the first prompt
        fight._start_save(save)
        return fight

    @classmethod
    def resume(cls, save: FightSave) -> "RecordedFight":
        stored, *lines = save.read()
        with reporting_damage(save.path):
            header = FightHeader(
                **{key: stored[key] for key in stored.keys() & FightHeader._fields}
            )
            history = FightHistory(ruleset(header.system), [])
            for line in lines:
                history.replay(line)
            history.check()
            fight = cls(header, history)
            fight.combatants()  # fails if the names do not fit the record
        if not save.read_only:
            fight.save = history.save = save
        fight._apply_queued()
        return fight

    def retried(self, index: int, seed: int | None, save: FightSave | None) -> "RecordedFight":
        """A new fight that plays on from that index of the history, with other dice."""
        first, *rest = self.history[: index + 1]
        fight = RecordedFight(self.header, FightHistory(self.rules, [first]))
        fight._start_save(save)
        for snapshot in rest:
            fight._history.append(snapshot)
        start = replace(fight.now.with_log([]), stream=int(new_tray(seed).stream))
        fight._add(replace(start, settings=start.settings | {"retried": True}))
        return fight

    def _start_save(self, save: FightSave | None) -> None:
        if save:
            self.header = self.header._replace(command=save.command)
            self._history.start_save(save, self.header)
            self.save = save

    def close(self, finished: bool | None = None) -> None:
        """Release the save. By default it counts as finished if the fight is over."""
        if self.save:
            self.save.close(finished=self.waiting == "over" if finished is None else finished)

    @property
    def is_first_try(self) -> bool:
        return self._history.endings <= 1 and not self.settings.get("retried")

    @property
    def has_typed_line(self) -> bool:
        return self._history.latest_line() > 0

    def start_line(self) -> None:
        self._history.start_line()

    def undo(self, *, whole_line: bool = False) -> list[str]:
        """Take back one step, or all that the latest typed line did. Returns the lines undone."""
        return self._moved(self._history.undo(self._history.latest_line() if whole_line else 1))

    def redo(self) -> list[str]:
        return self._moved(self._history.redo())

    def _moved(self, snapshots: list[Snapshot]) -> list[str]:
        self._refresh()
        return [line for snapshot in snapshots for line in snapshot.said]

    def _append(self, snapshot: Snapshot) -> None:
        self._history.add(snapshot)
