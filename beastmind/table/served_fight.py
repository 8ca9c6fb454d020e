"""`ServedFight`: a fight that `serve` runs, with its save, its stored party and typed turns."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from beastmind.agents.roster import DEFAULT_LEVEL
from beastmind.errors import InputError
from beastmind.formats.diffs import JsonObject
from beastmind.formats.documents import Document
from beastmind.formats.matching import fold
from beastmind.rules.encounters import find_document, read_encounter
from beastmind.rules.fights import new_tray
from beastmind.rules.live.fight import LiveFight
from beastmind.rules.party_files import party_list
from beastmind.rules.rulings.referee import referee
from beastmind.rules.session_settings import SessionSettings
from beastmind.table.events import SessionEvent
from beastmind.table.fight_session import FightSession
from beastmind.table.recorded_fight import RecordedFight
from beastmind.table.rulings import rulings_for
from beastmind.table.saved_games import GM
from beastmind.table.served_saves import ServedSave, failure_of, new_save

if TYPE_CHECKING:
    from beastmind.table.carry_over import PartyKeeper

TYPED_IN = {"auto": [], "manual": ["party", "foes"], "party": ["party"]}  # sides, by kind of dice


def _first_word(line: str) -> str:
    return fold("".join(line.split()[:1]))


def _steps_of(fight: LiveFight, line: str) -> Sequence[int | str]:
    """What `gm` would make of this line at a player's turn."""
    # Imported late, so that the first reply does not wait for it.
    from beastmind.table.typed_turns import ANSWERS, UnfinishedLineError, read_turn

    answer = ANSWERS.get(fold(line))
    if answer is not None and referee(fight.rules.name).question(fight.record, fight.names):
        return [one.id for one in fight.choices() if (one.kind != "skip") == answer][:1]
    if not line.strip():
        raise InputError('a turn says what to do and to whom, such as "attack fang 1".')
    if _first_word(line) in rulings_for(fight.rules.name):
        raise InputError('that is a ruling. Send it as a "command".')
    try:
        return read_turn(fight, line)
    except UnfinishedLineError as error:
        raise InputError(f'"{error}" is free. Add the rest of the turn, or "skip".') from None


def _play_on(fight: LiveFight, turn: Sequence[int], steps: Sequence[int | str]) -> list[str]:
    """Take a typed turn's steps until one needs dice, or another combatant's answer.

    Those that are left wait in the snapshot, so that undo and a resumed save still have them.
    """
    said, (actor, number), left = list[str](), turn, [*steps]
    while fight.is_deciding((actor, number)):
        step = left.pop(0) if left else None
        if isinstance(step, str):
            said += _try_ruling(fight, step)
        elif step is not None and fight.allows(step):
            said += fight.act(step)
        elif fight.default_action is not None:
            said += fight.act(fight.default_action)
        else:
            break
    waits = not fight.is_deciding((actor, number)) and fight.waiting != "over"
    if waits and fight.turn[1] == number:
        kept = SessionSettings(typed_turn=[actor, number], rest_of_turn=left)
    else:
        kept = SessionSettings(typed_turn=[], rest_of_turn=[])
    if any(fight.settings.get(key, []) != value for key, value in kept.items()):
        fight.configure(kept)
    return said


def _try_ruling(fight: LiveFight, ruling: str) -> list[str]:
    try:
        return fight.rule(ruling)
    except InputError as error:
        return [f'"{ruling}" no longer applies: {error}']


def _go_on(fight: LiveFight) -> list[str]:
    """Continue the typed turn that was waiting, if there is one."""
    turn = fight.settings.get("typed_turn")
    return _play_on(fight, turn, fight.settings.get("rest_of_turn", [])) if turn else []


def _play_turn(
    fight: LiveFight, steps: Sequence[int | str], rolls: Sequence[Sequence[int]]
) -> list[str]:
    said = _play_on(fight, fight.turn, steps)
    for index, faces in enumerate(rolls):
        if not (wanted := fight.roll):
            raise InputError(f'that turn asks for {index} of the {len(rolls)} "rolls".')
        try:
            said += fight.hand_in(faces)
        except InputError as error:
            raise InputError(f"{wanted['who']}'s {wanted['purpose']}: {error}") from None
        said += _go_on(fight)
    return said


class ServedFight(FightSession):
    """The client chooses for both sides. Each of its requests is one step for undo."""

    def __init__(self, fight: RecordedFight, *, names_its_save: bool = True) -> None:
        super().__init__(fight)
        self.names_its_save = names_its_save
        self._failure: str | None = None  # why no save could be made
        self._keeper: PartyKeeper | None = None
        if "party" in fight.settings:
            from beastmind.table import carry_over  # most clients keep no party

            self._keeper = carry_over.PartyKeeper(fight)

    @classmethod
    def begin(
        cls, source: str | JsonObject, seed: int | None, dice: str, save: bool | None, carry: bool
    ) -> "ServedFight":
        """With a `save` of None, the fight is saved only if that is possible."""
        document = (
            find_document(source) if isinstance(source, str) else Document(source).within_limits()
        )
        encounter, notes = read_encounter(document), list[str]()
        settings = SessionSettings(
            level=DEFAULT_LEVEL, ally=None, manual=[*TYPED_IN[dice]], players_view=True
        )
        new_tray(seed)  # refuses a bad seed before any file is made
        if carry:
            from beastmind.table.carry_over import carry_party_in

            if party_list(document)[0].path is None:
                raise InputError('"carry" needs a party whose sheets are in a file.')
            encounter, differences, warnings, of_party = carry_party_in(document, encounter)
            settings, notes = settings | of_party, [*differences, *warnings]
        file, failure = None, None
        try:
            file = None if save is False else new_save()
        except OSError as error:
            failure = failure_of(error)
        fight = RecordedFight.begin(encounter, seed, settings, file, refereed=True)
        session = cls(fight, names_its_save=bool(save))
        session._failure = failure
        if save and session.unsaved:
            session.close()
            raise InputError(f"the fight cannot be saved. {session.unsaved}")
        session._log([*notes, *fight.log()])
        return session

    @classmethod
    def resume(cls, path: Path) -> "ServedFight":
        save = ServedSave(path)
        try:
            fight = RecordedFight.resume(save)
            if fight.header.command != GM:
                raise InputError(f"{path} is not a save of `gm` or `serve`.")
        except BaseException:
            save.close()
            raise
        return cls(fight)

    @property
    def unsaved(self) -> str | None:
        """Why the fight is not being saved, if it should be."""
        save = self.fight.save
        return save.failure if isinstance(save, ServedSave) else self._failure

    def set_dice(self, dice: str) -> list[SessionEvent]:
        """As rulings, so that it can be undone."""
        fight, wanted = self.fight, TYPED_IN[dice]
        changes = [
            f"rolls {side} {'own' if side in wanted else 'auto'}"
            for side in sorted({*wanted} ^ {*fight.settings.get("manual", [])})
        ]
        return self._take(lambda: [line for ruling in changes for line in fight.rule(ruling)])

    def take_turn(self, line: str, rolls: Sequence[Sequence[int]] = ()) -> list[SessionEvent]:
        """Play a turn as it is typed in `gm`. `rolls` are the first dice that it will ask for."""
        fight = self.fight
        if fight.waiting != "choice":
            state = "is over" if fight.waiting == "over" else "is waiting for a roll"
            raise InputError(f"the fight {state}.")
        if _first_word(line) == "other":
            steps: Sequence[int | str] = [line]
            fight.fork().rule(line)
        else:
            steps = _steps_of(fight, line)
        if rolls:  # on a copy with the same dice, so that a wrong roll changes nothing
            _play_turn(fight.as_at(-1), steps, rolls)
        return self._take(lambda: _play_turn(fight, steps, rolls))

    def rule(self, text: str) -> list[SessionEvent]:
        events = super().rule(text)
        rested = self.fight.waiting == "over" and _first_word(text) == "rest"
        if self._keeper and rested and not self.fight.settings.get("no_fight"):
            self.fight.configure({"party_saved": True})  # so that `gm` offers no second rest
        return events

    def advance(self) -> list[SessionEvent]:
        try:
            self._log(self._keeper.sync() if self._keeper else [])
        except InputError as error:  # the step itself has been taken
            self._say(f"The party was not stored. {error}")
        except OSError as error:
            self._say(f"The party was not stored. {failure_of(error)}")
        return super().advance()

    def close(self) -> None:
        """A save that was only looked at stays where it is."""
        save = self.fight.save
        self.fight.close(self.fight.waiting == "over" and bool(save and save.changed))

    def _take(self, change: Callable[[], list[str]]) -> list[SessionEvent]:
        return super()._take(lambda: change() + _go_on(self.fight))
