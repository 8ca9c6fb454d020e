"""`SoloFight`: one fight of a solo player against an agent, played from menus."""

import re
from collections.abc import Sequence
from itertools import groupby

from beastmind.agents.roster import load_stored_agent
from beastmind.analysis.decisions import ActionTaken, actions_taken
from beastmind.analysis.hints import hint
from beastmind.analysis.playout_policy import STAND_IN, PlayoutPolicy
from beastmind.analysis.reasons import reason_for_turn
from beastmind.errors import InputError
from beastmind.policies.layouts import in_any_layout
from beastmind.policies.scripts import Policy
from beastmind.rules.core import Side
from beastmind.rules.game import Game
from beastmind.rules.live.fight import TurnId
from beastmind.rules.session_settings import SessionSettings
from beastmind.rules.text.menus import Entry, Menu
from beastmind.solo import oracle
from beastmind.solo.voices import lines_due
from beastmind.table.displays import HintEvent, SubmenuPrompt, TurnPrompt
from beastmind.table.events import EventKind
from beastmind.table.fight_session import FightSession
from beastmind.table.menu_reader import HINT, LOOK, UNDO, dice_in, not_a_choice, read_menu
from beastmind.table.prompts import SessionPrompt
from beastmind.table.recorded_fight import RecordedFight
from beastmind.table.reference import explain, topic_in
from beastmind.table.session import Listener
from beastmind.table.tutor import Tutor

COMMANDS = ("h hint", "x AI plays", "u undo", "? rules", "q quit")
HELP = (
    "Type a number or letter from the menu. A choice in a submenu can follow its key.",
    "h gives the best choices, with your chance of winning if you play well from there.",
    "x has the AI play this turn for you, and auto the rest of the fight.",
    "u takes back your last line. l shows the field again. q saves and quits.",
    "why asks the foes about their last turns. dice own or dice auto says who rolls your dice.",
    oracle.HELP,
)
MOST_REASONS = 4
KEY_AND_SUBKEY = re.compile(r"(\d+\b|[a-z])\s*([a-z]{0,2}\d+)")  # as in `9 2`, `c2` or `c i21`
KEEP_OPEN = re.compile(r"(?<=\d)\s*m$")  # as in `1m`: offer a move after the roll


def check_agents(settings: SessionSettings, rules: Game, combatants: int = 0) -> None:
    """Refuse a bad `level` or `ally`. Call it before anything is saved."""
    for name in filter(None, (settings["ally"], settings["level"])):
        load_stored_agent(name, rules, combatants)


class SoloFight(FightSession):
    """The `level` plays the foes, and any `ally` plays all of the party but its first member.

    `overrides` replace the fight's own settings, even after an undo. While `auto` is set, an agent
    plays the whole party and its dice are rolled here. An undo or a stalemate clears it.
    """

    help_lines: Sequence[str] = HELP

    def __init__(
        self,
        fight: RecordedFight,
        listener: Listener | None = None,
        overrides: SessionSettings | None = None,
    ) -> None:
        super().__init__(fight, listener)
        self._overrides = overrides or SessionSettings()
        self._tutor = Tutor(fight)
        self._in_full = False  # the player has asked for the whole menu
        self._stalled = False  # after a stalemate, even an ally's next choice is the player's
        check_agents(self.settings, fight.rules)

    def _reset(self) -> None:
        super()._reset()
        self.auto = False
        self._handed_turn: TurnId | None = None  # the turn that `x` gave to an agent
        self._plan: list[int] = []  # the remaining actions of the chosen entry
        self._planned_turn = self.fight.turn
        self._wind_up = False  # take the next menu's usual action without asking
        self._deferred: Entry | None = None  # chosen, but played with the rest of the turn
        self._submenu: Entry | None = None
        self._keep_open = False  # the key that opened the submenu ended in `m`
        self._agents_since: int | None = None  # the history's length when agents took over

    @property
    def settings(self) -> SessionSettings:
        return self.fight.settings | self._overrides

    @property
    def can_undo(self) -> bool:
        return self._deferred is not None or self.fight.has_typed_line

    def introduce(self, opening: Sequence[str] = ()) -> None:
        self._say()
        self._introduce(f"The foes are played by {self.settings['level']}.")
        self._log(opening, EventKind.NEWS)
        self._log(self.fight.now.said)
        self._say(kind=EventKind.FIGHT_READY)

    def recap(self) -> None:
        super().recap()
        self._say(kind=EventKind.FIGHT_READY)

    def _agent_for(self, side: str) -> Policy:
        settings = self.settings
        name = settings["level"] if side == "foes" else settings["ally"] or STAND_IN
        return in_any_layout(self._load_stored(name))

    def _is_agents_choice(self) -> bool:
        if self.side == "foes" or self.auto or self._handed_turn == self.fight.turn:
            return True
        if self.fight.actor_is_npc and not self._stalled:
            return True
        return bool(self.settings["ally"]) and self.fight.record.actor > 0 and not self._stalled

    def _let_foes_speak(self) -> None:
        for line in lines_due(self.fight):
            self._log(self.fight.note(line))

    def _step(self) -> bool:
        fight = self.fight
        self._let_foes_speak()
        if fight.waiting == "roll" and (self.auto or not self.settings["manual"]):
            self._log(fight.type_in(""))
            return True
        if fight.waiting != "choice":
            return False
        if self.side == "party" and self._is_agents_choice() and (reason := self._stalemate()):
            self.auto, self._stalled = False, True
            self._say(f"{reason} The fight is yours again.", EventKind.HEADING)
        # Never while a roll is pending, since its command would be run again on other terms.
        if fight.settings != self.settings:
            fight.configure(self._overrides)
        if self._is_agents_choice():
            self._plan, self._wind_up = [], False
            if self._agents_since is None:
                self._agents_since = len(fight.history)
                self._say(kind=EventKind.AGENTS_TAKE_OVER)
            self._play(self._agent_for(self.side))
        elif self._plan and self._planned_turn == fight.turn:
            self._follow_plan()
        elif self._wind_up:
            usual = fight.menu().usual
            self._plan, self._wind_up = [] if usual is None else [usual], False
        else:
            words, lesson = self._tutor.tips(fight)
            self._log(words, EventKind.TIP)
            self._log(lesson, EventKind.NEWS)
            return False
        return True

    def _follow_plan(self) -> None:
        action, *self._plan = self._plan
        if self.fight.allows(action):
            self._log(self.fight.act(action))
        else:
            self._plan = []
            self._refuse(InputError(f"{self.fight.why_not(action)}."))

    def _menu(self) -> Menu:
        return (self._deferred and self._deferred.then) or self.fight.menu()

    def _prompt(self) -> SessionPrompt:
        if self.fight.waiting != "choice":
            return super()._prompt()
        return self._prompt_at(self.fight.now, self._menu_prompt)

    def _open_menu(self, submenu: Entry | None = None) -> None:
        self._submenu, self._kept = submenu, None

    def _keys(self) -> Sequence[str]:
        """The commands to list under the menu. The first two are kinds of help."""
        return COMMANDS

    def _menu_prompt(self) -> SessionPrompt:
        if submenu := self._submenu:
            return SubmenuPrompt("choice", "Which? (Enter goes back)", entries=submenu.submenu)
        fight, since = self.fight, self._agents_since or len(self.fight.history)
        prompt = TurnPrompt(
            "choice",
            fight=fight,
            menu=self._menu(),
            keys=self._keys(),
            before=fight.as_at(since - 1).combatants(),
            story=[sentence for snapshot in fight.history[since:] for sentence in snapshot.story],
            after_agents=self._agents_since is not None,
            in_full=self._in_full,
        )
        self._in_full, self._agents_since = False, None
        return prompt

    def tell_story(self, line: str) -> bool:
        fight = self.fight
        if (told := oracle.story_lines(line, (fight.now.stream, len(fight.history)))) is None:
            return False
        fight.start_line()
        for text in told:
            self._log(fight.note(text))
        return True

    def _obey(self, line: str) -> None:
        typed = line.lower()
        if (manual := dice_in(typed)) is not None:
            self.set_dice(manual)
        elif self._obey_command(typed):
            if self._submenu:
                self._open_menu()
        elif self.fight.waiting != "choice":
            self.fight.start_line()
            self._log(self.fight.type_in(typed))
        elif typed:
            self._choose(typed)
        elif self._submenu:
            self._open_menu()

    def set_dice(self, manual: list[str]) -> None:
        self._overrides["manual"] = manual
        self._say("You roll your own dice." if manual else "Your dice are rolled here.")

    def _obey_command(self, typed: str) -> bool:
        """False unless it is one of the commands that work at any prompt."""
        if typed in UNDO:
            if not self._drop_deferred():
                self._undo()
        elif typed in LOOK:
            self._in_full = True
            self._open_menu()
        elif typed in HINT:
            if self.roll:
                raise InputError("there is nothing to choose until this roll is in.")
            self._drop_deferred()  # a hint weighs that choice too
            self._emit(
                HintEvent(str(PlayoutPolicy(self.fight)), turns=hint(self.fight), fight=self.fight)
            )
        elif typed == "why":
            self._log(self._foes_reasons(), EventKind.TEXT)
        elif typed in ("x", "auto"):
            self._hand_over(whole_fight=typed == "auto")
        elif (topic := topic_in(typed)) is not None:
            self._log(explain(self.fight.rules, topic, self.help_lines, self.fight))
        else:
            return False
        return True

    def _foes_reasons(self) -> list[str]:
        """For the latest turn of each foe that has had one."""
        fight, latest = self.fight, dict[int, list[ActionTaken]]()
        for (slot, _), taken in groupby(actions_taken(fight), lambda one: one.turn):
            if fight.record.combatants[slot].side == Side.FOES:
                latest.pop(slot, None)
                latest[slot] = [*taken]
        if not latest:
            raise InputError("no foe has had a turn yet.")
        agent, reasons = self._agent_for("foes"), []
        for slot, turn in [*latest.items()][-MOST_REASONS:]:
            why = reason_for_turn(fight.as_at(turn[0].at), [one.action for one in turn], agent)
            reasons.append(f'{fight.names.of(slot)}: "{why}"')
        return reasons

    def _drop_deferred(self) -> bool:
        if not self._deferred:
            return False
        self._say_undone([f"{self._deferred.label}."])
        self._deferred = self._kept = None
        return True

    def _hand_over(self, *, whole_fight: bool) -> None:
        if self.roll and not whole_fight:
            raise InputError("Enter has this roll made for you.")
        self.fight.start_line()
        for action in self._deferred.plan if self._deferred else ():
            self._log(self.fight.act(action))
        self.auto, self._stalled, self._deferred = whole_fight, False, None
        self._handed_turn = None if whole_fight else self.fight.turn

    def _choose(self, typed: str) -> None:
        entry = self._read_entry(KEEP_OPEN.sub("", typed), self._submenu)
        keep_open = bool(KEEP_OPEN.search(typed) or (self._submenu and self._keep_open))
        if entry.submenu:
            self._keep_open = keep_open
            self._open_menu(entry)
        elif entry.then:
            self._deferred = entry
            self._open_menu()
        else:
            self._take_option(entry.plan, keep_open)

    def _take_option(self, actions: Sequence[int], move_after: bool) -> None:
        self.fight.start_line()
        self._deferred = self._submenu = self._watch = None
        self._plan, self._planned_turn = list(actions), self.fight.turn
        self._wind_up = not move_after
        self._stalled = False

    def _read_entry(self, typed: str, under: Entry | None) -> Entry:
        """A submenu's key may be followed by a key within it, as in `c2`."""
        entries = {entry.key: entry for entry in (under.submenu if under else self._menu().entries)}
        spellings = [f"{under.key} {typed}" if under else typed]
        if typed not in entries and (parts := KEY_AND_SUBKEY.fullmatch(typed)):
            if parts[1] in entries and entries[parts[1]].submenu:
                return self._read_entry(parts[2], entries[parts[1]])
            spellings += [] if under else [f"{parts[1]} {parts[2]}"]
        return read_menu(typed, entries, refusal=lambda: self._refusal(typed, spellings, under))

    def _refusal(self, typed: str, spellings: list[str], under: Entry | None) -> InputError:
        meanings = self._menu().meanings
        action = next((meanings[one] for one in spellings if one in meanings), None)
        if action is not None and (why := self.fight.why_not(action)):
            return InputError(f"{why}.")
        return InputError(f'"{typed[:40]}" is not in this list.') if under else not_a_choice(typed)
