"""`beastmind gm`: the prompt at which a GM runs a fight."""

import re
import sys
from collections.abc import Callable, Iterator
from functools import cache, partial

from beastmind.agents.roster import load_agent
from beastmind.agents.search import Search
from beastmind.analysis.hints import rate_lines, with_chance
from beastmind.analysis.planning import ReachableChoice, TurnPlan, plan_turn, reachable_choices
from beastmind.analysis.playout_policy import PlayoutPolicy
from beastmind.analysis.stalemates import StalemateWatch
from beastmind.cli.ui.reference import explain
from beastmind.cli.ui.screen import Screen
from beastmind.errors import InputError, fold
from beastmind.policies.scripts import Policy
from beastmind.rules.live.snapshots import Snapshot
from beastmind.rules.rulings.referee import referee
from beastmind.rules.text.menus import Entry
from beastmind.table.carry import PartyKeeper
from beastmind.table.players_view import players_log, seen_by_players
from beastmind.table.recorded_fight import RecordedFight
from beastmind.table.rulings import autopilot_mode, rulings_for
from beastmind.table.typed_turns import PROMPT_WORDS, UnfinishedLineError, read_turn, verbs_of

ALTERNATIVES = 6
ANSWERS = {"y": True, "yes": True, "n": False, "no": False}
LATEST = 20  # lines of the log
KEYS = [
    "A player's turn is one line: what and to whom, in any starts of words. Enter lists them all.",
    "An NPC's plan: Enter accepts, why lists others, go plays on until a player is needed.",
    "A roll: type the faces, or Enter to have it rolled.",
    "look, log, players (their view), undo, redo and quit work at any prompt, as do rulings:",
]


class GM:
    def __init__(self, screen: Screen, table: RecordedFight) -> None:
        self.screen, self.table = screen, table
        self.judge, self.rulings = referee(table.rules.name), rulings_for(table.rules.name)
        self._load_agent = cache(partial(load_agent, rules=table.rules))
        self._to_do: list[int | str] = []  # the rest of a line or plan
        self._turn = (-1, -1)  # whose turn that is for
        self._by_agent = self._going = False
        self._watch = self._new_watch()
        self._halted_at: Snapshot | None = None  # nothing is played unasked until the game moves on
        self._listed: list[ReachableChoice] = []  # what typing a number would do
        self._begun: tuple[tuple[int, int], str] | None = None  # a turn, and its unfinished line
        self._reminded: set[str] = set()
        self._keeper, self._done = PartyKeeper(table), False
        if sys.stdin.isatty() and sys.stdout.isatty():
            from beastmind.cli.ui.prompt import line_reader

            screen.read_line = line_reader(self._phrases)

    def run(self) -> None:
        """Until the party has been saved after the fight. Quitting raises EOFError."""
        while not self._done:
            if not self._carry_on():
                self._ask()

    @property
    def _agent(self) -> Policy:
        return self._load_agent(self.table.now.settings["level"])

    @property
    def _no_fight(self) -> bool:
        return bool(self.table.now.settings.get("no_fight"))

    @property
    def _autopilot(self) -> str:
        return autopilot_mode(self.table.now.settings, self.table.actor, self.table.side)

    @property
    def _unfinished(self) -> str:
        return self._begun[1] if self._begun and self._begun[0] == self.table.turn else ""

    def _new_watch(self) -> StalemateWatch:
        return StalemateWatch(self.table, lambda _: self._agent)

    def _carry_on(self) -> bool:
        """Take one step that needs no word from the GM, if there is one."""
        table = self.table
        if table.waiting != "choice" or table.now is self._halted_at:
            return False
        if reason := self._watch.reason_to_stop():
            self._halted_at = table.now
            self.screen.say(f"The autopilot stops. {reason}", "bold")
            self.screen.say("  Type a turn, change a `behavior`, or `end standoff`.")
            return False
        same_turn, usual = table.turn == self._turn, self.judge.usual(table.record)
        step = self._to_do.pop(0) if self._to_do and same_turn else None
        mode = self._autopilot
        if isinstance(step, str):
            self._try(lambda: table.rule(step))
        elif step is not None and table.allows(step):
            self.screen.tell(table.act(step))
        elif (same_turn and self._by_agent) or mode == "act" or (mode == "ask" and self._going):
            self._to_do = []
            self.screen.tell(table.act(table.suggest(self._agent).id))
        elif usual is not None and table.turn[1] == self._turn[1]:
            self.screen.tell(table.act(usual))
        else:
            self._to_do = []
            return False
        return True

    def _ask(self) -> None:
        table, screen, plan = self.table, self.screen, None
        for reminder in self.judge.reminders(table.record, table.names):
            if (subject := reminder.split(":")[0]) not in self._reminded:
                self._reminded.add(subject)
                screen.say(f"  {reminder}", "yellow")
        screen.tell(self._keeper.follow())  # now, in case the question is never answered
        if is_finished(table):
            prompt = "This one is finished. [Enter: leave, undo]"
        elif table.waiting == "over":
            usual, *others = self.judge.rests.items()
            answers = ["Enter: yes", *(kind for kind, _ in others), "x: the scene goes on"]
            prompt = f"{usual[1]}? [{', '.join(answers)}]"
            prompt = "Between fights [x: done]" if self._no_fight else prompt
        elif table.roll:
            prompt = screen.roll_prompt(table.roll)
        else:
            self._going, prompt = False, f"{_time(table)} {table.actor}"
            question = self.judge.question(table.record, table.names)
            if self._unfinished:
                prompt = f"{prompt}: {self._unfinished}, and"
            elif self._autopilot != "off":
                plan = plan_turn(table, self._agent)
                screen.say(f"{prompt} plans: {plan}.")
                prompt = "[Enter, why, go]"
                prompt = f"{question} [y, n, Enter: as planned]" if question else prompt
            elif question:
                prompt = f"{prompt}: {question} [y/n]"
        typed = screen.ask(prompt)
        table.start_line()
        self._try(lambda: self._obey(typed, plan))
        self._watch = self._new_watch()

    def _try(self, deed: Callable[[], list[str] | None]) -> None:
        try:
            self.screen.tell(deed() or [])
        except InputError as error:
            self.screen.complain(error)

    def _obey(self, typed: str, plan: TurnPlan | None) -> list[str] | None:
        table, word = self.table, fold(typed.split()[0]) if typed else ""
        listed, self._listed = self._listed, []
        if word in ("q", "quit", "exit"):
            raise EOFError
        if word in ("u", "undo") and self._unfinished:
            undone, self._begun = self._unfinished, None
            return [f"  Undone: {undone}"]
        if word in ("u", "undo", "redo") and len(typed.split()) == 1:
            self._to_do, self._turn, self._going = [], (-1, -1), False
            told = table.redo() if word == "redo" else table.undo(whole_line=True)
            self._halted_at = table.now  # even for someone on `act`
            if word == "redo":
                return told
            return [f"  Undone: {told[0].strip()}" if told else "  Undone."]
        if self._shown(typed, word):
            self._listed = listed
        elif plan and fold(typed) in ("why", "other"):
            self._list_alternatives()
        elif word in self.rulings:
            said = table.rule(typed)
            if word == "rest" and table.waiting == "over" and not self._no_fight:
                return self._save_party(said)
            return said
        elif table.waiting == "over":
            return self._after_the_fight(word)
        elif table.waiting == "roll":
            return table.type_in(typed)
        else:
            self._take_turn(typed, plan, listed)
        return None

    def _take_turn(self, typed: str, plan: TurnPlan | None, listed: list[ReachableChoice]) -> None:
        going = fold(typed) == "go"
        if not plan and fold(typed) in ("go", "why"):
            raise InputError(f"{self.table.actor} is a player's. `auto NAME ask` changes that.")
        answer = ANSWERS.get(fold(typed))
        is_asked = self.judge.question(self.table.record, self.table.names)
        # Yes accepts a plan. As the start of a word, it could mean Yield.
        accepts = plan is not None and (going or not typed or bool(answer and not is_asked))
        if plan and accepts:
            steps: list[int | str] = [choice.id for choice in plan.choices]
        elif is_asked and answer is not None:
            steps = [one.id for one in self.table.choices() if (one.kind != "skip") == answer]
        elif not typed and not self._unfinished:
            self._list(reachable_choices(self.table))
            return
        elif re.fullmatch(r"[0-9]{1,4}", typed):
            if not 1 <= int(typed) <= len(listed):
                raise InputError(
                    f"no choice {typed} is listed. {'`why`' if plan else 'Enter'} lists them."
                )
            lead, choice = listed[int(typed) - 1]
            steps = self._read(" ".join(verbs_of(choice))) if choice.free else [*lead, choice.id]
        else:
            steps = self._read(typed or "skip")
        self._to_do, self._turn, self._halted_at = steps, self.table.turn, None
        self._going, self._by_agent = going, accepts

    def _read(self, typed: str) -> list[int | str]:
        try:
            steps = read_turn(self.table, typed, self._unfinished)
        except UnfinishedLineError:
            self._begun, steps = (self.table.turn, typed), []
            self.screen.say("  That is free. Type the rest of the turn, or Enter to do it alone.")
        else:
            self._begun = None
        return steps

    def _list(self, options: list[ReachableChoice]) -> None:
        self._listed = options
        numbered = enumerate((choice for _, choice in options), 1)
        self.screen.menu([Entry(str(number), one.text, choice=one) for number, one in numbered])

    def _list_alternatives(self) -> None:
        plan = plan_turn(self.table, self._agent, ALTERNATIVES)
        *lead, last = plan.choices
        options = [
            ReachableChoice([one.id for one in lead], choice)
            for choice in (last, *plan.alternatives)
        ]
        if isinstance(self._agent, Search):
            rated = rate_lines(self.table, [(*first, one.id) for first, one in options])
            options = [ReachableChoice(a, with_chance(b, rated[*a, b.id])) for a, b in options]
        self._list(options)
        self.screen.say("  Those keep it in character. Type a number, or any turn of your own.")
        if isinstance(self._agent, Search):
            self.screen.say(f"  {PlayoutPolicy(self.table)}", "dim")

    def _shown(self, typed: str, word: str) -> bool:
        """Answer a request that changes nothing."""
        table, screen = self.table, self.screen
        if typed.startswith("?") or word == "help":
            rulings = [f"  {ruling.usage}: {ruling.meaning}" for ruling in self.rulings.values()]
            topic = typed[1:] if typed[0] == "?" else typed[len("help") :]
            explain(screen, table, topic.strip(), KEYS + rulings)
        elif fold(typed) in ("l", "look"):
            screen.field(table)
        elif fold(typed) == "log":
            screen.tell(table.log())
        elif fold(typed) in ("players", "playerslog"):
            screen.tell(players_log(table)[-LATEST if word == fold(typed) else 0 :])
            screen.field(table, seen_by_players(table))
        else:
            return False
        return True

    def _after_the_fight(self, word: str) -> list[str]:
        if word in ("x", "n", "no") or (is_finished(self.table) and not word):
            return self._save_party([])
        if self._no_fight or is_finished(self.table):
            return self.table.rule(word) if word else []  # which names the nearest ruling
        kind = next(iter(self.judge.rests)) if word in ("", "y", "yes") else word
        return self._save_party(self.table.rule(f"rest {kind}"))

    def _save_party(self, said: list[str]) -> list[str]:
        self.screen.tell(said)
        said = [] if is_finished(self.table) else ["Party saved for its next fight."]
        if conflict := self._keeper.conflict():
            if self.screen.pick(f"{conflict} [y/N]", {"n": "no", "y": "yes"}) == "y":
                self._keeper.replace()
            else:
                said = [f"The result is kept aside. {self._keeper.how_to_restore()} takes it up."]
        if not is_finished(self.table):
            self.table.configure({"party_saved": True})
        self._done = True
        return said

    def _phrases(self) -> Iterator[str]:
        yield from (*self.rulings, *self.judge.vocabulary, *PROMPT_WORDS)
        yield from (sheet.name for sheet in self.table.combatants())
        if self.table.waiting == "choice":
            yield from (
                verb for _, choice in reachable_choices(self.table) for verb in verbs_of(choice)
            )


def is_finished(table: RecordedFight) -> bool:
    return table.waiting == "over" and bool(table.now.settings.get("party_saved"))


def _time(table: RecordedFight) -> str:
    """Such as R2, for "Round 2"."""
    word, _, number = table.narrator.heading(table.record)[0].split("   ")[0].partition(" ")
    return f"{word[0]}{number}"
