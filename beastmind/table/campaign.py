"""`Campaign`: one party's adventures and their fights, saved at every step, with undo.

An adventure that is played by itself is a campaign of one.
"""

import shutil
from collections.abc import Sequence
from contextlib import closing
from itertools import count
from pathlib import Path
from typing import Literal, cast

from beastmind.adventures import transitions
from beastmind.adventures.adventure import Adventure
from beastmind.adventures.loading import load_adventure
from beastmind.adventures.schema import ABANDONED
from beastmind.adventures.simulation import encounter_for
from beastmind.adventures.transitions import DICE, RETOLD, STORY, Option, Prompt, State, Transition
from beastmind.errors import InputError
from beastmind.formats.saves import SUFFIX, Save, reporting_damage
from beastmind.rules.adventuring import COSTLY, FAILURE, SUCCESS, Line, roll_dice
from beastmind.rules.fights import new_tray
from beastmind.rules.live.physical_dice import parse_faces
from beastmind.rules.live.rulings import apply_ruling
from beastmind.rules.parties import Party, party_after
from beastmind.rules.registry import system_named
from beastmind.rules.rulings.context import RulingContext
from beastmind.rules.session_settings import SessionSettings
from beastmind.rules.text.narrator import PendingRoll
from beastmind.table.adventure_log import INTERLUDE, AdventureLog, AdventureStep
from beastmind.table.recorded_fight import RecordedFight
from beastmind.table.saved_games import FightSave, campaign_path

VERBS = {SUCCESS: "manages it", COSTLY: "falls just short", FAILURE: "fails"}


class Campaign:
    """Each method that changes the campaign returns the lines that tell what happened."""

    def __init__(self, save: Save, name: str, settings: SessionSettings) -> None:
        self.save = save
        self.name = name
        self.settings = settings  # for its fights
        self.logs: list[AdventureLog] = []
        self._adventure: Adventure | None = None
        self._fight: RecordedFight | None = None
        self._tray = new_tray(0)

    @classmethod
    def create(cls, name: str, settings: SessionSettings) -> "Campaign":
        """Nothing is written until its first adventure begins."""
        path = campaign_path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        campaign = cls(Save(path), name, settings)
        if path.exists():
            campaign.close()
            raise InputError(f'there is a campaign "{name}" already.')
        return campaign

    @classmethod
    def resume(cls, path: Path, *, read_only: bool = False) -> "Campaign":
        save = Save(path, read_only=read_only)
        try:
            header, *lines = save.read()
            with reporting_damage(path):
                campaign = cls(save, header["campaign"], header["settings"])
                for line in lines:
                    if "settings" in line:
                        campaign.settings = line["settings"]
                    elif "undo_begin" in line:
                        campaign.logs.pop()
                    else:
                        if "begin" in line:
                            campaign.logs.append(AdventureLog(line["begin"], line["file"]))
                        campaign.log.replay(line)
                system_named(campaign.system)  # fails unless the stored state is whole
        except InputError:
            save.close()
            raise
        for log in campaign.logs:
            log.save = save
        return campaign

    def close(self) -> None:
        self._close_fight()
        self.save.close()

    @property
    def log(self) -> AdventureLog:
        """The log of the current adventure."""
        return self.logs[-1]

    @property
    def now(self) -> AdventureStep:
        return self.log.steps[-1]

    @property
    def state(self) -> State:
        return self.log.state

    @property
    def system(self) -> str:
        return self.state.party.system

    @property
    def adventure(self) -> Adventure:
        if self._adventure is None:
            with reporting_damage(self.save.path):
                self._adventure = load_adventure(self.log.data)
        return self._adventure

    @property
    def waiting(self) -> Literal["choice", "roll", "fight", "over"]:
        if self.state.ending:
            return "over"
        return "fight" if self.now.fight else "roll" if self.now.rolling else "choice"

    @property
    def where_it_stands(self) -> str:
        if self.log.ending or self.log.kind == INTERLUDE:
            return "between adventures"
        (_, title), *_ = self.log.latest_scene()
        return f"{self.log.name}, at {title}"

    def prompt(self) -> Prompt:
        return transitions.prompt(self.adventure, self.state)

    def _rolling_option(self) -> Option:
        return next(one for one in self.prompt().options if one.key == self.now.rolling)

    @property
    def roll(self) -> PendingRoll:
        """The roll that the campaign is waiting for."""
        fields = vars(self._rolling_option().roll) | {"side": "party"}
        return cast(PendingRoll, {key: fields[key] for key in PendingRoll.__required_keys__})

    def configure(self, settings: SessionSettings) -> None:
        if (merged := self.settings | settings) != self.settings:
            self.save.add({"settings": merged})
            self.settings = merged

    def begin(self, adventure: Adventure, kind: str, party: Party, seed: int) -> Sequence[Line]:
        state, said = transitions.start_adventure(adventure, party)
        log = AdventureLog(kind, adventure.data)
        step = AdventureStep(int(new_tray(seed).stream), said, changes=log.changes_to(state))
        line = {"begin": kind, "file": adventure.data, **log.encode(step)}
        if self.logs:
            self.save.add(line)
        else:
            self.save.begin({"campaign": self.name, "settings": self.settings}, line)
        log.append(step)
        log.save = self.save
        self.logs.append(log)
        self._adventure = adventure
        return said

    def start_line(self) -> None:
        self.log.start_line()

    def choose(self, option: Option) -> Sequence[Line]:
        if option.roll and "party" in self.settings["manual"]:
            return self._add(Transition(self.state, option.lead), self.now.stream, option.key)
        return self._resolve(option, option.lead, None)

    def type_in(self, typed: str) -> Sequence[Line]:
        """Supply the faces of the pending roll. An empty line rolls the dice here instead."""
        faces = parse_faces(typed, self.roll, self.system) if typed else None
        return self._resolve(self._rolling_option(), (), faces)

    def _resolve(
        self, option: Option, said: tuple[Line, ...], faces: list[int] | None
    ) -> Sequence[Line]:
        self._tray.stream = self.now.stream
        grade = SUCCESS
        if option.roll:
            grade, line = option.roll.read(faces or roll_dice(self._tray, option.roll))
            said = (*said, (DICE, line), (RETOLD, f"{option.roll.who} {VERBS[grade]}."))
        state, outcome = option.then(grade)
        return self._add(Transition(state, (*said, *outcome)), int(self._tray.stream))

    def note(self, texts: Sequence[str], stream: int | None = None) -> Sequence[Line]:
        said, now = tuple((STORY, text) for text in texts), self.now
        self.log.add(
            AdventureStep(stream or now.stream, said, now.rolling, now.fight, now.free_fight)
        )
        return said

    def check_at_leisure(self) -> None:
        is_extended = self.adventure.scenes[self.state.scene].extended
        if self.waiting != "choice" or self.state.choice is not None or is_extended:
            raise InputError("finish what is under way first.")

    def begin_free_fight(self, fight: str) -> None:
        name = f"fight-{self.save.length}{SUFFIX}"
        self.log.add(AdventureStep(self.now.stream, fight=name, free_fight=fight))

    def free_test(self, ruling: str) -> Sequence[Line]:
        """Roll as a GM's ruling would. The party does not change."""
        self._tray.stream = self.now.stream

        def roll(ctx: RulingContext) -> None:
            ctx.tray.stream = self.now.stream
            apply_ruling(ctx, ruling)
            ctx.public, self._tray.stream = [*ctx.said, *ctx.public], ctx.tray.stream

        _, said = self.adventure.rules.apply_ruling(self.state.party, roll)
        return self.note([line.strip() for line in said], int(self._tray.stream))

    def abandon(self) -> Sequence[Line]:
        party = self._party_after_fight() if self.waiting == "fight" else None
        self._close_fight()
        return self._add(transitions.abandon(self.adventure, self.state, party), self.now.stream)

    def _add(self, move: Transition, stream: int, rolling: int | None = None) -> Sequence[Line]:
        fight = None
        if due := transitions.fight_due(self.adventure, move.state):
            encounter_for(move.state.party, due)  # refuses too large a party, before it is saved
            fight = f"fight-{self.save.length}{SUFFIX}"
        changes = self.log.changes_to(move.state)
        self.log.add(AdventureStep(stream, move.said, rolling, fight, changes=changes))
        return move.said

    def fight_path(self, step: AdventureStep) -> Path | None:
        """The save of that step's fight, if the fight has begun."""
        path = self.save.path.with_name(Path(str(step.fight)).name)
        return path if step.fight and path.exists() else None

    def fight(self) -> RecordedFight:
        """The fight that is due, resumed if it has begun."""
        if self._fight is None and (path := self.fight_path(self.now)):
            self._fight = RecordedFight.resume(FightSave(path))
        elif self._fight is None:
            due = self.now.free_fight or transitions.fight_due(self.adventure, self.state)
            assert due and self.now.fight
            encounter = encounter_for(self.state.party, due)
            save = FightSave(self.save.path.with_name(Path(self.now.fight).name))
            self._fight = RecordedFight.begin(encounter, self.now.stream, self.settings, save)
        return self._fight

    def _party_after_fight(self) -> Party:
        return party_after(self.state.party, self.fight().fights, self.fight().names)

    def finish_fight(self) -> Sequence[Line]:
        won, party = self.fight().winner == "party", self._party_after_fight()
        if self.now.free_fight:
            move = transitions.after_free_fight(self.adventure, self.state, party)
        else:
            move = transitions.after_fight(self.adventure, self.state, party, won)
        self._close_fight()
        return self._add(move, self.now.stream + 1)

    def _close_fight(self) -> None:
        if self._fight:
            self._fight.close()
        self._fight = None

    def undo(self) -> list[str]:
        """Take back the latest typed line, in a fight or out of one. Returns the lines undone.

        The save of an undone fight stays in the folder, and its name is never used again.
        """
        self._close_fight()
        steps = self.log.steps
        for later, step in enumerate(reversed(steps)):
            if self._has_typed_line(step):
                if later:
                    self.log.undo(later)
                return self._undo_in_fight()
            if step.starts_line and step is not steps[0]:
                self.log.undo(later + 1)
                return [text for _, text in step.said]
        return self._undo_setting_out()

    def _has_typed_line(self, step: AdventureStep) -> bool:
        if not (path := self.fight_path(step)):
            return False
        with closing(FightSave(path)) as save:
            return RecordedFight.resume(save).has_typed_line

    def _undo_in_fight(self) -> list[str]:
        path = self.fight_path(self.now)
        if path and self.fight().waiting == "over":  # playing on would replace its ending
            copies = (path.with_stem(f"{path.stem}-undone-{number}") for number in count(1))
            shutil.copy(path, next(one for one in copies if not one.exists()))
        return self.fight().undo(whole_line=True)

    def _undo_setting_out(self) -> list[str]:
        """This is allowed only in order to return to an adventure that was abandoned."""
        if len(self.logs) < 2 or self.logs[-2].ending != ABANDONED:
            raise InputError("there is nothing to undo.")
        self.save.add({"undo_begin": True})
        self._adventure = None
        return [f"Setting out on {self.logs.pop().name}."]
