"""A campaign at the table: adventure after adventure, saved at every step, with undo.

An adventure that is played by itself is a campaign of one.
"""

import shutil
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import Any

from beastmind.adventures import journey
from beastmind.adventures.adventure import Adventure
from beastmind.adventures.fighting import encounter_for
from beastmind.adventures.journey import DICE, RETOLD, Line, Move, Option, Prompt, State
from beastmind.adventures.loading import load_adventure
from beastmind.adventures.scenes import ABANDONED
from beastmind.errors import InputError
from beastmind.formats import saves
from beastmind.rules.adventuring import COSTLY, FAILURE, SUCCESS, thrown
from beastmind.rules.fights import new_tray
from beastmind.rules.parties import Party, returned
from beastmind.rules.registry import system_named
from beastmind.table.campaigns import save_of
from beastmind.table.chapters import Chapter, Page
from beastmind.table.faces import typed_faces
from beastmind.table.game import Table

VERBS = {SUCCESS: "manages it", COSTLY: "falls just short", FAILURE: "fails"}


class Campaign:
    """Each method that changes it returns what there is to tell.

    `settings` are those of its fights: `level`, `ally`, and `manual`, the sides that roll dice.
    """

    def __init__(self, save: saves.Save, name: str, settings: dict[str, Any]) -> None:
        self.save, self.name, self.settings = save, name, settings
        self.chapters: list[Chapter] = []
        self._adventure: Adventure | None = None
        self._table: Table | None = None
        self._tray, self._starts_line, self._lines = new_tray(0), False, 0

    @classmethod
    def found(cls, name: str, settings: dict[str, Any]) -> "Campaign":
        """It is first written when its first adventure begins."""
        save_of(name).parent.mkdir(parents=True, exist_ok=True)
        campaign = cls(saves.Save(save_of(name)), name, settings)
        if save_of(name).exists():
            campaign.close()
            raise InputError(f'there is a campaign "{name}" already.')
        return campaign

    @classmethod
    def resume(cls, path: Path, *, read_only: bool = False) -> "Campaign":
        save = saves.Save(path, read_only=read_only)
        try:
            header, *lines = save.read()
            with saves.blaming(path):
                campaign = cls(save, header["campaign"], header["settings"])
                for line in lines:
                    campaign._obey(line)
                # The fields must make a state, of a game that we have.
                system_named(campaign.system)
        except InputError:
            save.close()
            raise
        return campaign

    def close(self) -> None:
        self._leave_fight()
        self.save.close()

    def _obey(self, line: dict[str, Any]) -> None:
        self._lines += 1
        if "settings" in line:
            self.settings = line["settings"]
        elif "undo_begin" in line:
            self.chapters.pop()
            self._adventure = None
        elif "undo" in line:
            self.chapters[-1].take_back(line["undo"])
        else:
            if "begin" in line:
                self.chapters.append(Chapter(line["begin"], line["file"]))
            self.chapters[-1].add(line["page"])

    def _write(self, line: dict[str, Any]) -> None:
        """What is played on from is what a resume would read."""
        if self._lines:
            self.save.add(line)
        else:
            self.save.begin({"campaign": self.name, "settings": self.settings}, line)
        self._obey(line)

    @property
    def pages(self) -> list[Page]:
        return self.chapters[-1].pages

    @property
    def now(self) -> Page:
        return self.pages[-1]

    @property
    def state(self) -> State:
        return self.chapters[-1].state

    @property
    def system(self) -> str:
        return self.state.party.system

    @property
    def adventure(self) -> Adventure:
        if self._adventure is None:
            with saves.blaming(self.save.path):
                self._adventure = load_adventure(self.chapters[-1].data)
        return self._adventure

    @property
    def waiting(self) -> str:
        if self.state.ending:
            return "over"
        return "fight" if self.now.fight else "roll" if self.now.rolling else "choice"

    def prompt(self) -> Prompt:
        return journey.prompt(self.adventure, self.state)

    @property
    def rolling(self) -> Option:
        return next(one for one in self.prompt().options if one.key == self.now.rolling)

    def configure(self, settings: dict[str, Any]) -> None:
        if self.settings | settings != self.settings:
            self._write({"settings": self.settings | settings})

    def begin(self, adventure: Adventure, kind: str, party: Party, seed: int) -> Sequence[Line]:
        state, said = journey.set_out(adventure, party)
        page = Chapter(kind, adventure.data).stored(Page(int(new_tray(seed).stream), said), state)
        self._write({"begin": kind, "file": adventure.data, "page": page})
        self._adventure = adventure
        return said

    def start_line(self) -> None:
        """What happens from here on is the doing of a new typed line."""
        self._starts_line = True

    def choose(self, option: Option) -> Sequence[Line]:
        if option.roll and "party" in self.settings["manual"]:
            return self._add(Move(self.state, option.lead), self.now.stream, option.key)
        return self._resolve(option, option.lead, None)

    def type_in(self, typed: str) -> Sequence[Line]:
        """The faces of the roll that is waited for. Nothing at all has the dice rolled here."""
        option = self.rolling
        assert option.roll
        return self._resolve(
            option, (), typed_faces(typed, vars(option.roll), self.system) if typed else None
        )

    def _resolve(
        self, option: Option, said: tuple[Line, ...], faces: list[int] | None
    ) -> Sequence[Line]:
        self._tray.stream, grade = self.now.stream, SUCCESS
        if option.roll:
            grade, line = option.roll.read(faces or thrown(self._tray, option.roll))
            said = (*said, (DICE, line), (RETOLD, f"{option.roll.who} {VERBS[grade]}."))
        state, then = option.then(grade)
        return self._add(Move(state, (*said, *then)), int(self._tray.stream))

    def abandon(self) -> Sequence[Line]:
        party = self._party_after_fight() if self.waiting == "fight" else None
        self._leave_fight()
        return self._add(journey.abandon(self.adventure, self.state, party), self.now.stream)

    def _add(self, move: Move, stream: int, rolling: int | None = None) -> Sequence[Line]:
        due = journey.fight_due(self.adventure, move.state)
        fight = f"fight-{self._lines}{saves.SUFFIX}" if due else None
        if due:  # one that the party is too many for is refused while there is still a way back
            encounter_for(move.state.party, due)
        page = Page(stream, move.said, rolling, fight, self._starts_line)
        self._write({"page": self.chapters[-1].stored(page, move.state)})
        self._starts_line = False
        return move.said

    def fight_save(self, page: Page) -> Path:
        return self.save.path.with_name(Path(str(page.fight)).name)

    def fight(self) -> Table:
        """The one that is due, from where it was left."""
        if self._table is None:
            path = self.fight_save(self.now)
            if path.exists():
                self._table = Table.resume(saves.Save(path))
            else:
                due = journey.fight_due(self.adventure, self.state)
                assert due
                encounter = encounter_for(self.state.party, due)
                self._table = Table.begin(
                    encounter, self.now.stream, self.settings, saves.Save(path)
                )
        return self._table

    def _party_after_fight(self) -> Party:
        return returned(self.state.party, self.fight().fights, self.fight().names)

    def finish_fight(self) -> Sequence[Line]:
        party, won = self._party_after_fight(), self.fight().winner == "party"
        move = journey.after_fight(self.adventure, self.state, party, won)
        self._leave_fight()
        return self._add(move, self.now.stream + 1)

    def _leave_fight(self) -> None:
        if self._table and self._table.save:
            self._table.save.close(finished=self._table.waiting == "over")
        self._table = None

    def _typed_in_fight(self, page: Page) -> bool:
        if not (page.fight and self.fight_save(page).exists()):
            return False
        save = saves.Save(self.fight_save(page))
        try:
            return any(moment.starts_line for moment in Table.resume(save).history[1:])
        finally:
            save.close()

    def _undo_in_fight(self) -> list[str]:
        if self.fight().waiting == "over":  # what is played next would replace its ending
            path = self.fight_save(self.now)
            copies = (path.with_stem(f"{path.stem}-undone-{number}") for number in count(1))
            shutil.copy(path, next(one for one in copies if not one.exists()))
        return self.fight().undo(whole_line=True)

    def _undo_setting_out(self) -> str:
        """Only to get back to an adventure that was abandoned."""
        if len(self.chapters) < 2 or self.chapters[-2].ending != ABANDONED:
            raise InputError("there is nothing to undo.")
        name = self.chapters[-1].name
        self._write({"undo_begin": True})
        return f"Setting out on {name}."

    def undo(self) -> str:
        """Take back the latest typed line, in a fight or out of one. Returns how it began.

        The save of a fight that is undone stays in the folder, and its name is never used again.
        """
        self._leave_fight()
        pages, keep = self.pages, len(self.pages)
        while not (in_fight := self._typed_in_fight(pages[keep - 1])):
            keep -= 1
            if not keep:
                return self._undo_setting_out()
            if pages[keep].starts_line:
                break
        undone, self._starts_line = pages[keep:], False
        if undone:
            self._write({"undo": len(undone)})
        told = self._undo_in_fight() if in_fight else [text for _, text in undone[0].said]
        return told[0].strip() if told else ""
