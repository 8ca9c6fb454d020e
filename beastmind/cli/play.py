"""One fight of `beastmind play`."""

import re
from collections.abc import Sequence
from typing import Any

from beastmind.agents.roster import load_agent
from beastmind.cli.hinting import show_hint
from beastmind.cli.reference import explain, not_a_choice, topic_in
from beastmind.cli.screen import Screen
from beastmind.errors import InputError
from beastmind.policies.scripts import Policy
from beastmind.rules.ruleset import Ruleset
from beastmind.rules.words import Entry, Menu
from beastmind.table.game import Table
from beastmind.table.stalemates import Watch
from beastmind.table.turns import whose_turn

STAND_IN = "expert"  # plays what is handed over, where there is no ally
ALWAYS = ("h hint", "x AI plays", "u undo", "? rules", "q quit")
KEYS = [
    "Type a number or letter from the menu. A choice in a submenu can follow its key.",
    "h gives the best choices, with your chance of winning if both sides play well from there.",
    "x has the AI play this turn for you, and auto the rest of the fight.",
    "u takes back your last line. l shows the field again. q saves and quits.",
]


def players(
    settings: dict[str, Any], rules: Ruleset, rows: int = 0
) -> tuple[Policy, Policy | None]:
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
        table: Table,
        settings: dict[str, Any] | None = None,
        *,
        auto: bool = False,
    ) -> None:
        self.screen, self.table, self.auto = screen, table, auto
        self._given = settings or {}
        self._foes, self._ally = players(self.settings, table.rules)
        self._handed_turn: tuple[int, int] | None = None
        self._watch, self._halted = Watch(table, self._agent_for), False
        self._plan: list[int] = []
        self._wind_up = False  # take the menu's usual choice without asking
        self._drawn: object = None

    @property
    def settings(self) -> dict[str, Any]:
        return self.table.now.settings | self._given

    def run(self) -> None:
        """Until the fight is over. Quitting raises EOFError."""
        table = self.table
        while table.waiting != "over":
            if table.waiting == "choice" and table.side == "party" and self._agent():
                self._halt_if_endless()
            # Not while a roll is awaited: the step would be run again on other terms.
            if table.waiting == "choice" and table.now.settings != self.settings:
                table.remember(**self._given)
            if table.waiting == "choice" and (agent := self._agent()):
                self._plan, self._wind_up = [], False
                self.screen.tell(table.act(table.suggest(agent).id, by_agent=True))
                continue
            try:
                if table.waiting == "roll" and (self.auto or not self.settings["manual"]):
                    self.screen.tell(table.type_in(""))
                elif table.waiting == "roll":
                    self._ask_roll()
                elif self._plan:
                    self._follow_plan()
                else:
                    self._ask_choice(table.narrator.menu(table.fights))
            except InputError as error:
                self.screen.complain(error)

    def undo(self) -> None:
        undone = self.table.undo(whole_line=True)
        self._start_over()
        self.screen.say(f"Undone: {undone[0].strip()}" if undone else "Undone.")

    def retry(self, at: int) -> None:
        """From that moment of the history."""
        self.table.retry(at)
        self._start_over()
        self.screen.say("Back you go, with fresh dice.")

    def _halt_if_endless(self) -> None:
        if reason := self._watch.reason_to_stop():
            self.auto, self._halted = False, True
            self.screen.say(f"{reason} The fight is yours again.", "bold")

    def _start_over(self) -> None:
        self._plan, self._wind_up, self._drawn = [], False, None
        self.auto, self._handed_turn = False, None
        self._watch = Watch(self.table, self._agent_for)

    def _agent_for(self, side: str) -> Policy:
        if side == "foes":
            return self._foes
        return self._ally or load_agent(STAND_IN, self.table.rules)

    def _agent(self) -> Policy | None:
        table = self.table
        if table.side == "foes" or self.auto or self._handed_turn == whose_turn(table):
            return self._agent_for(table.side)
        return self._ally if table.fight.actor > 0 and not self._halted else None

    def _hand_over(self, *, whole_fight: bool) -> None:
        if not whole_fight and self.table.waiting == "roll":
            raise InputError("Enter has this roll made for you.")
        self.table.start_line()
        self.auto, self._halted = whole_fight, False
        self._handed_turn = None if whole_fight else whose_turn(self.table)

    def _follow_plan(self) -> None:
        action, *rest = self._plan
        self._plan = []  # if that fails, the rest is dropped too
        self.screen.tell(self.table.act(action))
        self._plan = rest

    def _read(self, prompt: str = "") -> str | None:
        """A line, or None if it was one of those that work at any prompt."""
        typed = self.screen.ask_or_quit(prompt).lower()
        self._watch = Watch(self.table, self._agent_for)
        if typed in ("u", "undo"):
            self.undo()
        elif typed in ("l", "look"):
            self._drawn = None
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
            self._drawn = self.table.now
            self.screen.field(self.table)
            if menu.heading:
                self.screen.say(menu.heading)
            self.screen.menu(menu.entries, ALWAYS)
        typed = self._read()
        if typed and (entry := self._pick(menu.entries, typed)):
            self.table.start_line()
            self._halted = False
            self._plan, self._wind_up = list(entry.plan), not re.search(r"\d\s*m$", typed)

    def _pick(self, entries: Sequence[Entry], typed: str) -> Entry | None:
        """A submenu's key may be followed by the choice in it, as in `c2`."""
        by_key = {entry.key: entry for entry in entries}
        typed = re.sub(r"(?<=\d)\s*m$", "", typed)
        key, rest = typed, ""
        if key not in by_key and (parts := re.fullmatch(r"(\d+\b|[a-z])\s*(\d+)", typed)):
            key, rest = parts[1], parts[2]
        entry = by_key.get(key)
        if entry is None or (rest and not entry.submenu):
            raise not_a_choice(typed)
        if not entry.submenu:
            return entry
        return self._pick(entry.submenu, rest) if rest else self._ask_among(entry.submenu)

    def _ask_among(self, submenu: Sequence[Entry]) -> Entry | None:
        """A slip is asked again, or the next number would be taken for one of the main menu's."""
        self.screen.menu(submenu)
        while typed := self._read("Which? (Enter goes back)"):
            try:
                return self._pick(submenu, typed)
            except InputError:
                self.screen.complain(InputError(f'"{typed[:40]}" is not in this list.'))
        self._drawn = None
        return None
