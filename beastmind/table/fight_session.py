"""`FightSession`: one fight, for the Python API and `serve`, and the base of solo and GM play."""

from collections.abc import Callable, Iterable
from functools import cache, partial
from numbers import Integral
from pathlib import Path

from beastmind.agents.roster import (
    DEFAULT_LEVEL,
    Agent,
    fallback_note,
    load_agent,
    load_stored_agent,
)
from beastmind.analysis.reasons import is_leaving, reason_for, with_reason
from beastmind.analysis.stalemates import StalemateWatch
from beastmind.errors import InputError
from beastmind.policies.layouts import in_any_layout
from beastmind.policies.scripts import Policy
from beastmind.rules.text.menus import Choice, CombatantView, listed
from beastmind.rules.text.narrator import PendingRoll
from beastmind.table.events import EventKind, SessionEvent
from beastmind.table.prompts import RollPrompt, SessionPrompt
from beastmind.table.recorded_fight import RecordedFight
from beastmind.table.session import Listener, Session

RECAP_LINES = 8


class FightSession(Session):
    """The caller chooses for both sides, unless an `opponent` plays the foes and the guests.

    Each method that changes the fight returns the events, or raises InputError and changes nothing.
    """

    def __init__(
        self, fight: RecordedFight, listener: Listener | None = None, opponent: Policy | None = None
    ) -> None:
        super().__init__(listener)
        self.fight = fight
        self._load_named = cache(partial(load_agent, game=fight.rules))
        self._load_stored = cache(partial(load_stored_agent, game=fight.rules))
        self._opponent = opponent
        self._watch: StalemateWatch | None = None
        self._reset()

    @property
    def winner(self) -> str | None:
        """None until the fight is over, and then "party", "foes" or "standoff"."""
        return self.fight.winner

    @property
    def actor(self) -> str:
        """The name of the combatant who chooses next."""
        return self.fight.actor

    @property
    def side(self) -> str:
        return self.fight.side

    @property
    def objective(self) -> str:
        """What the party must do, and the time that is left. "" if it only has to win."""
        return self.fight.objective

    @property
    def roll(self) -> PendingRoll | None:
        """The roll that `hand_in` must supply next, with manual dice."""
        return self.fight.roll

    def combatants(self) -> list[CombatantView]:
        return self.fight.combatants()

    def log(self) -> list[str]:
        """All that has happened, from Initiative on."""
        return self.fight.log()

    def choices(self) -> list[Choice]:
        return self.fight.choices()

    def suggest(self, agent: Agent | None = None) -> Choice:
        """What an agent would choose: a level, a script, an `.onnx` file or a Policy.

        The choice's `why` is the reason for it, in a sentence.
        """
        return with_reason(self.fight, self._load(agent))

    def act(self, choice: Choice | int) -> list[SessionEvent]:
        action = choice.id if isinstance(choice, Choice) else choice
        if isinstance(action, bool) or not isinstance(action, Integral):
            raise InputError(f"act takes one of choices(), or its id, not {choice!r:.60}.")
        return self._take(lambda: self.fight.act(int(action)))

    def hand_in(self, faces: Iterable[int] | int) -> list[SessionEvent]:
        """Supply the faces of `roll`."""
        listed = list(faces) if isinstance(faces, Iterable) else [faces]
        return self._take(lambda: self.fight.hand_in(listed))

    def rule(self, text: str) -> list[SessionEvent]:
        """Apply one of the GM's rulings, such as "hp ember 5"."""
        if not isinstance(text, str):
            raise InputError(f'a ruling is text, such as "hp ember 5", not {text!r:.60}.')
        return self._take(lambda: self.fight.rule(text))

    def undo(self) -> list[SessionEvent]:
        """Take back the latest answer, and all that followed from it."""
        self._undo()
        return self.advance()

    def redo(self) -> list[SessionEvent]:
        self._redo()
        return self.advance()

    def answer(self, line: str) -> list[SessionEvent]:
        self._watch = None
        return super().answer(line)

    def recap(self) -> None:
        """Emit the last few lines of the log, for someone who is coming back to the fight."""
        self._log(self.log()[-RECAP_LINES:])

    def close(self) -> None:
        self.fight.close()

    def _take(self, change: Callable[[], list[str]]) -> list[SessionEvent]:
        self.fight.start_line()
        self._log(change())
        self._reset()
        return self.advance()

    def _undo(self, indent: str = "") -> None:
        self._say_undone(self.fight.undo(whole_line=True), indent)
        self._reset()

    def _redo(self) -> None:
        self._log(self.fight.redo())
        self._reset()

    def _reset(self) -> None:
        """Forget whatever was under way, because something else has changed the fight."""
        self._question = self._watch = self._kept = None

    def _load(self, agent: Agent | None = None) -> Policy:
        """By default, the agent that the `level` setting names."""
        if agent is None:
            return in_any_layout(self._load_stored(self.fight.settings.get("level", DEFAULT_LEVEL)))
        if isinstance(agent, str | Path):
            return in_any_layout(self._load_named(agent))
        return in_any_layout(load_agent(agent, self.fight.rules))

    def _agent_for(self, side: str) -> Policy:
        """The agent that plays a side whenever no person does."""
        return self._load()

    def _stalemate(self) -> str | None:
        """Why agents should stop playing unattended, if they should."""
        self._watch = self._watch or StalemateWatch(self.fight, self._agent_for)
        return self._watch.reason_to_stop()

    def _play(self, agent: Policy, *, by_agent: bool = True) -> None:
        choice = self.fight.suggest(agent)
        if is_leaving(choice):  # or a rout would seem to come from nowhere
            self._say(f'{self.actor} breaks: "{reason_for(self.fight, agent, choice)}"')
        self._log(self.fight.act(choice.id, by_agent=by_agent))

    def _introduce(self, who_plays: str) -> None:
        fight = self.fight
        self._say(f"{fight.header.name}. {who_plays}", EventKind.INTRO)
        level = fight.settings.get("level")
        if note := fallback_note(fight.rules, level):
            self._say(f"  {note}")
        sheets = self.combatants()
        foes = dict.fromkeys(sheet.about[0] for sheet in sheets if sheet.side == "foes")
        scene = fight.narrator.scene(fight.record)
        self._log((f"  {line}" for line in (*scene, *foes)), EventKind.INTRO)
        if guests := [sheet.name for sheet in sheets if sheet.guest]:
            self._say(f"  With the party, on autopilot: {listed(guests)}.")
        if fight.header.not_simulated:
            self._say(f"  Not simulated: {', '.join(fight.header.not_simulated)}.", EventKind.INTRO)

    def _step(self) -> bool:
        if self._opponent is None or self.fight.waiting != "choice" or not self.fight.actor_is_npc:
            return False
        self._play(self._opponent)
        return True

    def _prompt(self) -> SessionPrompt:
        return RollPrompt.of(self.roll) if self.roll else SessionPrompt(self.fight.waiting)

    def _obey(self, line: str) -> None:
        """The line is a ruling, or else the faces of the roll or the id of a choice."""
        self.fight.start_line()
        if line[:1].isalpha():
            self._log(self.fight.rule(line))
        elif self.roll:
            self._log(self.fight.type_in(line))
        elif line.isdecimal() and len(line) < 10:
            self._log(self.fight.act(int(line)))
        else:
            raise InputError("answer with the id of a choice, or with a ruling.")
