"""One fight of `beastmind play`."""

import re
from collections.abc import Sequence

from beastmind.agents.roster import load_agent
from beastmind.analysis.playout_policy import STAND_IN
from beastmind.analysis.stalemates import StalemateWatch
from beastmind.cli.ui.hinting import show_hint
from beastmind.cli.ui.reference import explain, not_a_choice, topic_in
from beastmind.cli.ui.screen import Screen
from beastmind.cli.ui.turn_screen import TurnScreen, draw_submenu
from beastmind.errors import InputError
from beastmind.policies.scripts import Policy
from beastmind.rules.game import Game
from beastmind.rules.session_settings import SessionSettings
from beastmind.rules.text.menus import Entry, Menu
from beastmind.table.recorded_fight import RecordedFight

ALWAYS = ("h hint", "x AI plays", "u undo", "? rules", "q quit")
KEYS = [
    "Type a number or letter from the menu. A choice in a submenu can follow its key.",
    "h gives the best choices, with your chance of winning if you play well from there.",
    "x has the AI play this turn for you, and auto the rest of the fight.",
    "u takes back your last line. l shows the field again. q saves and quits.",
]


def players(settings: SessionSettings, rules: Game, rows: int = 0) -> tuple[Policy, Policy | None]:
    """The foes' and the ally. A bad one is refused."""
    ally = load_agent(settings["ally"], rules, rows) if settings["ally"] else None
    return load_agent(settings["level"], rules, rows), ally


class Play:
    """The foes are played by `settings["level"]`, and by any `ally` all the party but the first.

    Any `settings` that are given replace the table's own, and outlast undo.

    While `auto` is set the AI plays the whole party, and rolls its dice. Undo clears it, and so
    does a fight that the agents cannot finish. Then even an ally's next choice is asked for.
    """

    keys: Sequence[str] = KEYS

    def __init__(
        self,
        screen: Screen,
        table: RecordedFight,
        settings: SessionSettings | None = None,
        *,
        auto: bool = False,
    ) -> None:
        self.screen, self.table, self.auto = screen, table, auto
        self._given = settings or {}
        self._foes, self._ally = players(self.settings, table.rules)
        self._handed_turn: tuple[int, int] | None = None
        self._watch, self._halted = StalemateWatch(table, self._agent_for), False
        self._plan: list[int] = []
        self._planned_for = table.turn
        self._wind_up = False  # take the menu's usual choice without asking
        self._drawn: object = None
        self._asked_at = screen.lines_shown
        self._in_full = False  # the next menu, however long
        self._put_off: Entry | None = None  # chosen, and taken with the rest of the turn
        # Where others took over from the player: in the history, and on the screen.
        self._others_began: tuple[int, int] | None = None

    @property
    def settings(self) -> SessionSettings:
        return self.table.now.settings | self._given

    def run(self) -> None:
        """Until the fight is over. Quitting raises EOFError."""
        table = self.table
        while table.waiting != "over":
            if table.waiting == "choice" and table.side == "party" and self._agent():
                self._halt_if_endless()
            # Not while a roll is awaited: the step would be run again on other terms.
            if table.waiting == "choice" and table.now.settings != self.settings:
                table.configure(self._given)
            if table.waiting == "choice" and (agent := self._agent()):
                self._plan, self._wind_up = [], False
                at = len(table.history), self.screen.lines_shown
                self._others_began = self._others_began or at
                self.screen.tell(table.act(table.suggest(agent).id, by_agent=True))
                continue
            try:
                if table.waiting == "roll" and (self.auto or not self.settings["manual"]):
                    self.screen.tell(table.type_in(""))
                elif table.waiting == "roll":
                    self._ask_roll()
                elif self._plan and self._planned_for == table.turn:
                    self._follow_plan()
                else:
                    then = self._put_off and self._put_off.then
                    self._ask_choice(then or table.narrator.menu(table.fights))
            except InputError as error:
                self.screen.complain(error)

    def undo(self) -> None:
        undone = self.table.undo(whole_line=True)
        self._start_over()
        self.screen.say(f"Undone: {undone[0].strip()}" if undone else "Undone.")

    def _halt_if_endless(self) -> None:
        if reason := self._watch.reason_to_stop():
            self.auto, self._halted = False, True
            self.screen.say(f"{reason} The fight is yours again.", "bold")

    def _start_over(self) -> None:
        self._plan, self._wind_up, self._drawn = [], False, None
        self._put_off = self._others_began = None
        self.auto, self._handed_turn = False, None
        self._watch = StalemateWatch(self.table, self._agent_for)

    def _agent_for(self, side: str) -> Policy:
        if side == "foes":
            return self._foes
        return self._ally or load_agent(STAND_IN, self.table.rules)

    def _agent(self) -> Policy | None:
        table = self.table
        if table.side == "foes" or self.auto or self._handed_turn == table.turn:
            return self._agent_for(table.side)
        return self._ally if table.record.actor > 0 and not self._halted else None

    def _hand_over(self, *, whole_fight: bool) -> None:
        if not whole_fight and self.table.waiting == "roll":
            raise InputError("Enter has this roll made for you.")
        self.table.start_line()
        self.auto, self._halted = whole_fight, False
        for action in self._put_off.plan if self._put_off else ():
            self.screen.tell(self.table.act(action))
        self._put_off = None
        self._handed_turn = None if whole_fight else self.table.turn

    def _follow_plan(self) -> None:
        (action, *rest), turn = self._plan, self.table.turn
        self._plan = []  # if that fails, the rest is dropped too
        if not self.table.allows(action):
            raise InputError(f"{self.table.why_not(action)}.")
        self.screen.tell(self.table.act(action))
        self._plan, self._planned_for = rest, turn

    def _read(self, prompt: str = "") -> str | None:
        """A line, or None if it was one of those that work at any prompt."""
        typed = self.screen.ask_or_quit(prompt).lower()
        self._asked_at = self.screen.lines_shown
        self._watch = StalemateWatch(self.table, self._agent_for)
        if typed in ("u", "undo", "h", "hint") and self._put_off:  # a hint weighs that too
            self.screen.say(f"Undone: {self._put_off.label}.")
            self._put_off = self._drawn = None
            if typed.startswith("u"):
                return None
        if typed in ("u", "undo"):
            self.undo()
        elif typed in ("l", "look"):
            self._drawn, self._in_full = None, True
        elif typed in ("h", "hint"):
            show_hint(self.screen, self.table)
        elif typed in ("x", "auto"):
            self._hand_over(whole_fight=typed == "auto")
        elif (topic := topic_in(typed)) is not None:
            explain(self.screen, self.table, topic, self.keys)
        else:
            return typed
        return None

    def _ask_roll(self) -> None:
        assert self.table.roll
        if (typed := self._read(self.screen.roll_prompt(self.table.roll))) is not None:
            self.table.start_line()
            self.screen.tell(self.table.type_in(typed))

    def _ask_choice(self, menu: Menu) -> None:
        wind_up, self._wind_up = self._wind_up, False
        if wind_up and menu.usual is not None:
            self._plan = [menu.usual]
            return
        if self._drawn is not self.table.now:
            self._draw(menu)
        typed = self._read()
        if not (typed and (entry := self._pick(menu, menu.entries, typed))):
            return
        self._put_off, self._others_began = entry if entry.then else None, None
        if entry.then:
            self._drawn = None
            return
        self.table.start_line()
        self._halted, self._planned_for = False, self.table.turn
        self._plan, self._wind_up = list(entry.plan), not re.search(r"\d\s*m$", typed)

    def _draw(self, menu: Menu) -> None:
        table, screen = self.table, self.screen
        at, line = self._others_began or (len(table.history), screen.lines_shown)
        story = [sentence for moment in table.history[at:] for sentence in moment.story]
        view = TurnScreen(screen, table, table.as_at(at - 1).combatants(), story)
        if self._in_full:
            view.draw_in_full(menu, ALWAYS)
        else:
            shown = screen.lines_shown
            view.draw(menu, ALWAYS, shown - self._asked_at, shown - line)
        self._drawn, self._in_full, self._others_began = table.now, False, None

    def _pick(
        self, menu: Menu, entries: Sequence[Entry], typed: str, under: str = ""
    ) -> Entry | None:
        """A submenu's key may be followed by the choice in it, as in `c2`."""
        by_key = {entry.key: entry for entry in entries}
        typed = re.sub(r"(?<=\d)\s*m$", "", typed)
        key, rest = typed, ""
        if key not in by_key and (parts := re.fullmatch(r"(\d+\b|[a-z])\s*(\d+)", typed)):
            key, rest = parts[1], parts[2]
        entry = by_key.get(key)
        if entry is None or (rest and not entry.submenu):
            spellings = [f"{under} {typed}"] if under else [typed, f"{key} {rest}"]
            meant = (menu.meanings[one] for one in spellings if one in menu.meanings)
            raise self._refused(typed, next(meant, None), under)
        if not entry.submenu:
            return entry
        return self._pick(menu, entry.submenu, rest, key) if rest else self._ask_among(menu, entry)

    def _refused(self, typed: str, action: int | None, under: str) -> InputError:
        if action is not None and (why := self.table.why_not(action)):
            return InputError(f"{why}.")
        return InputError(f'"{typed[:40]}" is not in this list.') if under else not_a_choice(typed)

    def _ask_among(self, menu: Menu, entry: Entry) -> Entry | None:
        """A slip is asked again, or the next number would be taken for one of the main menu's."""
        draw_submenu(self.screen, entry.submenu)
        while typed := self._read("Which? (Enter goes back)"):
            try:
                return self._pick(menu, entry.submenu, typed, entry.key)
            except InputError as error:
                self.screen.complain(error)
        self._drawn = None
        return None
