"""`RecordedFight`: a live fight with undo and redo, and perhaps a save."""

from collections.abc import Iterator
from dataclasses import fields, replace
from itertools import chain, pairwise, starmap
from typing import Any, NamedTuple

from beastmind.formats.named_fields import changed_fields, with_fields
from beastmind.formats.saves import reporting_damage
from beastmind.jit.records import dtype_of
from beastmind.rules.fights import Fights, new_tray
from beastmind.rules.game import Encounter, Game
from beastmind.rules.live.commands import BEGIN
from beastmind.rules.live.fight import LiveFight
from beastmind.rules.live.snapshots import Snapshot, pack, unpack
from beastmind.rules.ruleset import ruleset
from beastmind.rules.session_settings import SessionSettings
from beastmind.rules.text.names import Names
from beastmind.table.history import History
from beastmind.table.rulings import apply_any_ruling
from beastmind.table.saved_games import FightSave

CHECKED_AT_ONCE = 128  # snapshots
_PLAIN_FIELDS = [one.name for one in fields(Snapshot) if one.name != "packed"]


class FightHeader(NamedTuple):
    system: str
    name: str
    not_simulated: list[str]
    command: str | None = None  # None for a fight in a campaign


class FightHistory(History[Snapshot]):
    """Each line of the save holds only the fields that differ from the snapshot before."""

    def __init__(self, rules: Game, snapshots: list[Snapshot]) -> None:
        super().__init__(snapshots)
        self.rules = rules
        self.endings = 0  # how often the fight has been closed, even if that was then undone
        self.has_undone = False  # any dice

    def _blank(self) -> Snapshot:
        """What the first snapshot is compared with."""
        return Snapshot(pack(bytes(dtype_of(self.rules.fight_type).itemsize)), 0, Names(), {})

    def _previous(self) -> Snapshot:
        return self.steps[-1] if self.steps else self._blank()

    def encode(self, step: Snapshot) -> object:
        return self._changes(self._previous(), step)

    def _changes(self, before: Snapshot, step: Snapshot) -> object:
        changed = (key for key in _PLAIN_FIELDS if getattr(step, key) != getattr(before, key))
        record = changed_fields(self.rules.fight_type, before.record, step.record)
        line = {key: getattr(step, key) for key in changed}
        if "names" in line:
            line["names"] = step.names.to_stored()
        return line | {"fight": record}

    def decode(self, line: dict[str, Any]) -> Snapshot:
        before = self._previous()
        record = with_fields(self.rules.fight_type, before.record, line["fight"])
        plain = {key: line.get(key, getattr(before, key)) for key in _PLAIN_FIELDS}
        if "names" in line:
            plain["names"] = self.rules.builder.names_type.from_stored(line["names"])
        return Snapshot(pack(record), **plain)

    def append(self, step: Snapshot) -> None:
        closes = "closed" in step.settings and "closed" not in self._previous().settings
        super().append(step)
        self.endings += closes

    def undo(self, count: int) -> list[Snapshot]:
        undone = super().undo(count)
        self.has_undone |= any(step.rolls for step in undone)
        return undone

    def lines(self) -> Iterator[object]:
        """The save's lines for every snapshot so far."""
        return starmap(self._changes, pairwise([self._blank(), *self.steps]))

    def check(self) -> None:
        """Check every restored record before compiled code, which has no bounds checks, sees it."""
        snapshots = [*self.steps, *chain(*self.undone)]
        for start in range(0, len(snapshots), CHECKED_AT_ONCE):
            batch = snapshots[start : start + CHECKED_AT_ONCE]
            self.rules.check_ranges(unpack(self.rules, b"".join(one.record for one in batch)))


class RecordedFight(LiveFight):
    def __init__(self, header: FightHeader, history: FightHistory) -> None:
        super().__init__(history.rules, history.steps, apply_any_ruling)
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
        *,
        refereed: bool = False,
    ) -> "RecordedFight":
        """If `refereed`, a GM calls the triggers that are in prose."""
        tray, names = new_tray(seed), encounter.names
        fights = Fights.set_up(encounter, 1, tray)
        fights.first.refereed = refereed
        if names.hidden and not settings.get("players_view"):  # one person sees it all
            names = names.copy()
            for one in names.combatants:
                one.hidden = False
        unbegun = Snapshot(pack(fights.records.tobytes()), int(tray.stream), names, settings)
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
            keys = stored.keys() & FightHeader._fields
            header = FightHeader(**{key: stored[key] for key in keys})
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
        steps = self.history[: index + 1]
        fight = RecordedFight(self.header, FightHistory(self.rules, steps))
        start = replace(fight.now.with_log([]), stream=int(new_tray(seed).stream))
        fight._add(replace(start, settings=start.settings | {"retried": True}))
        fight._start_save(save)
        return fight

    def from_position(
        self, index: int, seed: int, settings: SessionSettings, name: str, save: FightSave
    ) -> "RecordedFight":
        """A new fight that begins at that index of the history, with other dice and no past."""
        then = self.history[index]
        start = Snapshot(then.packed, int(new_tray(seed).stream), then.names, settings)
        fight = RecordedFight(self.header._replace(name=name), FightHistory(self.rules, [start]))
        fight._start_save(save)
        return fight

    def _start_save(self, save: FightSave | None) -> None:
        if save:
            self.header = self.header._replace(command=save.command)
            stored = {key: one for key, one in self.header._asdict().items() if one is not None}
            save.begin(stored, *self._history.lines())
            self.save = self._history.save = save

    def close(self, finished: bool | None = None) -> None:
        """Release the save. By default it counts as finished if the fight is over."""
        if self.save:
            self.save.close(finished=self.waiting == "over" if finished is None else finished)

    @property
    def is_first_try(self) -> bool:
        return self._history.endings <= 1 and not self.settings.get("retried")

    @property
    def has_undone(self) -> bool:
        """Whether the player has seen dice that were then taken back."""
        return self._history.has_undone

    @property
    def has_typed_line(self) -> bool:
        return self._history.latest_line() > 0

    @property
    def latest_line(self) -> int:
        """The index in the history of the first step that the latest typed line led to."""
        return len(self.history) - (self._history.latest_line() or len(self.history))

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
