"""`GMSession`: a fight that a GM runs with typed lines, with the NPCs on autopilot."""

import re
from collections.abc import Iterator, Sequence

from beastmind.agents.search import Search
from beastmind.analysis.hints import rate_lines, with_chance
from beastmind.analysis.planning import (
    ReachableChoice,
    plan_turn,
    plan_whole_turn,
    reachable_choices,
)
from beastmind.analysis.playout_policy import PlayoutPolicy
from beastmind.errors import InputError
from beastmind.formats.matching import fold
from beastmind.rules.live.fight import TurnId
from beastmind.rules.live.snapshots import Snapshot
from beastmind.rules.rulings.events import events_to_call
from beastmind.rules.rulings.referee import referee
from beastmind.rules.text.menus import Entry, listed
from beastmind.table.carry_over import CarriedParty, PartyKeeper
from beastmind.table.displays import ChoicesEvent, ClosingPrompt, FieldEvent, PlanPrompt
from beastmind.table.events import EventKind
from beastmind.table.fight_session import FightSession
from beastmind.table.menu_reader import LOOK, NO_OR_YES, QUIT, UNDO, read_menu
from beastmind.table.players_view import field_for_players, players_log
from beastmind.table.prompts import SessionPrompt
from beastmind.table.recorded_fight import RecordedFight
from beastmind.table.reference import explain, topic_in
from beastmind.table.rulings import autopilot_mode, rulings_for, words_for_rulings
from beastmind.table.session import Listener
from beastmind.table.typed_turns import (
    ANSWERS,
    PROMPT_WORDS,
    UnfinishedLineError,
    read_turn,
    verbs_of,
)

ALTERNATIVES = 6
PLAYERS_LOG_LINES = 20
NO_TURN = (-1, -1)
HELP = [
    "A player's turn is one line: what and to whom, in any starts of words. Enter lists them all.",
    "An NPC's plan: Enter accepts, why lists others, go plays on until a player is needed.",
    "A roll: type the faces, or Enter to have it rolled.",
    "look, log, players (their view), undo, redo and quit work at any prompt, as do rulings:",
]
GROUPS_HELP = ["NAME may be several: rats, party, all foes, everyone, or rat 1, rat 3."]


class GMSession(FightSession):
    """It is over once the party has been stored after the fight."""

    def __init__(self, fight: RecordedFight, listener: Listener | None = None) -> None:
        super().__init__(fight, listener)
        self._referee = referee(fight.rules.name)
        self._rulings = rulings_for(fight.rules.name)
        self._keeper = PartyKeeper(fight)
        self._halted_at: Snapshot | None = None  # no autopilot until the fight has moved on
        self._accepted = False  # the GM accepted a plan, so the agent answers for its roll
        self._listed: list[ReachableChoice] = []  # what each number stands for
        self._begun: dict[TurnId, str] = {}  # an unfinished line, under its turn
        self._reminded: set[str] = set()

    def _reset(self) -> None:
        super()._reset()
        self._to_do: list[int | str] = []  # the remaining actions and rulings of a line or plan
        self._turn = NO_TURN  # the turn that they are for
        self._going = False  # `go`: accept every plan until a person is needed
        self._move_after = False  # stop before the turn's last, free move

    def _undo(self, indent: str = "  ") -> None:
        super()._undo(indent)
        self._halted_at = self.fight.now  # or the autopilot would make the same choice again

    def _redo(self) -> None:
        super()._redo()
        self._halted_at = self.fight.now

    @property
    def is_finished(self) -> bool:
        return self.fight.waiting == "over" and bool(self.fight.settings.get("party_saved"))

    @property
    def resume_note(self) -> str:
        return "" if self.is_finished else "Saved. `beastmind gm` resumes it."

    def close(self) -> None:
        self.fight.close(self.is_finished)

    def introduce(self, party: CarriedParty) -> None:
        if self._no_fight:
            last = "Between fights. Type ? for what you can call."
            self._log([*party.differences, *party.warnings, last])
            return
        self._introduce(f"NPCs are played by {self.fight.settings['level']}. Type ? for help.")
        self._log((f"  {line}" for line in self.fight.names.prose), EventKind.INTRO)
        if hidden := [sheet.name for sheet in self.combatants() if sheet.hidden]:
            self._say(f"  Hidden from the players: {listed(hidden)}.", EventKind.REMINDER)
        self._remind()
        if party.differences:
            self._log([*party.differences, "  (--fresh starts them as their file has them.)"])
        self._log(party.warnings)
        if self.roll:
            self._say("Type each roll as it falls, or Enter to have it rolled.", EventKind.TYPING)
        self._log(self.fight.now.said)

    def apply_rulings(self, rulings: list[str]) -> None:
        """Apply them as if they were one typed line, without playing on."""
        if rulings:
            self.fight.start_line()
        for ruling in rulings:
            self._log(self.fight.rule(ruling))

    def completions(self) -> Iterator[str]:
        """The words and names that the GM may want to type now."""
        yield from (*self._rulings, *self._referee.vocabulary, *PROMPT_WORDS)
        yield from (sheet.name for sheet in self.combatants())
        yield from words_for_rulings(self.fight)
        if self.fight.waiting == "choice":
            for _, choice in reachable_choices(self.fight):
                yield from verbs_of(choice)

    @property
    def _no_fight(self) -> bool:
        return bool(self.fight.settings.get("no_fight"))

    @property
    def _autopilot(self) -> str:
        return autopilot_mode(self.fight)

    @property
    def _unfinished(self) -> str:
        return self._begun.get(self.fight.turn, "")

    @property
    def _yes_or_no(self) -> str | None:
        """The question, if the actor's decision is one of yes or no."""
        return self._referee.question(self.fight.record, self.fight.names)

    def _step(self) -> bool:
        fight = self.fight
        if fight.waiting == "choice":
            if fight.now is not self._halted_at and self._play_on():
                return True
            self._going = False
        self._remind()
        for reminder in self._referee.reminders(fight.record, fight.names):
            self._remind_once(reminder.split(":")[0], reminder)
        self._log(self._keeper.sync())  # now, in case the prompt is never answered
        return False

    def _remind(self) -> None:
        """Of the objective, whenever its time has changed, and of what only the GM can call."""
        fight = self.fight
        if fight.waiting != "over":
            for line in filter(None, [fight.objective, *events_to_call(fight.record, fight.names)]):
                self._remind_once(line, line)

    def _remind_once(self, subject: str, reminder: str) -> None:
        if subject not in self._reminded:
            self._reminded.add(subject)
            self._say(f"  {reminder}", EventKind.REMINDER)

    def _play_on(self) -> bool:
        """Make one choice that needs no word from the GM. False if there is none."""
        fight, mode = self.fight, self._autopilot
        if reason := self._stalemate():
            self._halted_at = fight.now
            self._say(f"The autopilot stops. {reason}", EventKind.HEADING)
            self._say("  Type a turn, change a `behavior`, or `end standoff`.")
            return False
        same_turn = fight.turn == self._turn
        step = self._to_do.pop(0) if self._to_do and same_turn else None
        if isinstance(step, str):
            try:
                self._log(fight.rule(step))
            except InputError as error:
                self._refuse(error)
        elif step is not None and fight.allows(step):
            self._log(fight.act(step))
        elif (
            (same_turn and self._accepted and self._yes_or_no is not None)
            or mode == "act"
            or (mode == "ask" and self._going)
        ):
            self._to_do = []
            self._play(self._load(), by_agent=False)
        elif fight.default_action is not None and fight.turn[1] == self._turn[1]:
            if self._move_after:
                return False
            self._log(fight.act(fight.default_action))
        else:
            self._to_do = []
            return False
        return True

    def _prompt(self) -> SessionPrompt:
        if self.roll:
            return super()._prompt()
        if self.fight.waiting == "over":
            return self._closing_prompt()
        unit, _, number = self.fight.clock.partition(" ")
        who, question = f"{unit[0]}{number} {self.actor}", self._yes_or_no
        if self._unfinished:
            return SessionPrompt("choice", f"{who}: {self._unfinished}, and")
        if self._autopilot == "off":
            return SessionPrompt("choice", f"{who}: {question} [y/n]" if question else who)
        text = f"{question} [y, n, Enter: as planned]" if question else "[Enter, why, go]"
        return self._prompt_at(
            self.fight.now,
            lambda: PlanPrompt(
                "choice", text, who=who, plan=plan_whole_turn(self.fight, self._load())
            ),
        )

    def _closing_prompt(self) -> ClosingPrompt:
        if self.is_finished:
            text = "This one is finished. [Enter: leave, undo]"
            return ClosingPrompt("ruling", text, answers={"": "Leave"})
        if self._no_fight:
            return ClosingPrompt("ruling", "Between fights [x: done]", answers={"x": "Done"})
        rests = self._referee.rests
        usual, *others = rests
        keys = ", ".join(["Enter: yes", *others, "x: the scene goes on"])
        answers = {f"rest {kind}": rest for kind, rest in rests.items()} | {
            "x": "The scene goes on"
        }
        return ClosingPrompt("ruling", f"{rests[usual]}? [{keys}]", answers=answers)

    def _obey(self, line: str) -> None:
        fight, word = self.fight, fold(line.split()[0]) if line else ""
        if self._obey_request(line):
            return
        numbered, self._listed = self._listed, []
        fight.start_line()
        if word in QUIT:
            self._quit()
        elif word in UNDO and self._unfinished:
            self._say_undone([self._begun.pop(fight.turn)], "  ")
        elif word in UNDO and len(line.split()) == 1:
            self._undo()
        elif word == "redo" and len(line.split()) == 1:
            self._redo()
        elif fold(line) in ("why", "other") and isinstance(self._prompt(), PlanPrompt):
            self._list_alternatives()
        elif word in self._rulings:
            self._log(fight.rule(line))
            if word == "rest" and fight.waiting == "over" and not self._no_fight:
                self._store_party()
        elif fight.waiting == "over":
            self._after_the_fight(word)
        elif fight.waiting == "roll":
            self._log(fight.type_in(line))
        else:
            self._take_turn(line, numbered)

    def _obey_request(self, line: str) -> bool:
        """False unless the line only asks to see something."""
        fight, request = self.fight, fold(line)
        if (topic := topic_in(line)) is not None:
            rulings = [f"  {ruling.usage}: {ruling.meaning}" for ruling in self._rulings.values()]
            self._log(explain(fight.rules, topic, HELP + rulings + GROUPS_HELP, fight, for_gm=True))
        elif request in LOOK:
            self._emit(FieldEvent(fight=fight.as_at(-1)))
        elif request == "log":
            self._log(fight.log())
        elif request in ("players", "playerslog"):
            self._log(players_log(fight)[-PLAYERS_LOG_LINES if len(line.split()) == 1 else 0 :])
            shown, sheets = field_for_players(fight)
            self._emit(FieldEvent(fight=shown, sheets=sheets))
        else:
            return False
        return True

    def _take_turn(self, line: str, options: list[ReachableChoice]) -> None:
        prompt, request = self._prompt(), fold(line)
        plan = prompt.plan if isinstance(prompt, PlanPrompt) else None
        if not plan and request in ("go", "why"):
            raise InputError(f"{self.actor} is a player's. `auto NAME ask` changes that.")
        answer, is_asked = ANSWERS.get(request), self._yes_or_no
        # Yes accepts a plan, although as the start of a word it could also mean Yield.
        accepts = bool(plan and (request == "go" or not line or (answer and not is_asked)))
        if plan and accepts:
            steps: list[int | str] = [*plan.actions]
            steps += [plan.afterwards.id] if plan.afterwards else []
        elif is_asked and answer is not None:
            steps = [one.id for one in self.choices() if (one.kind != "skip") == answer]
        elif not line and not self._unfinished:
            self._list(reachable_choices(self.fight))
            return
        elif re.fullmatch(r"[0-9]{1,4}", line):
            numbered = {str(number): one for number, one in enumerate(options, 1)}
            error = f"no choice {line} is listed. {'`why`' if plan else 'Enter'} lists them."
            lead, choice = read_menu(line.lstrip("0"), numbered, refusal=lambda: InputError(error))
            steps = self._parse(" ".join(verbs_of(choice))) if choice.free else [*lead, choice.id]
        else:
            steps = self._parse(line or "skip")
        self._follow(steps)
        self._going, self._accepted = request == "go", accepts

    def _take_option(self, actions: Sequence[int], move_after: bool) -> None:
        self.fight.start_line()
        self._begun, self._listed, self._watch = {}, [], None
        self._follow([*actions])
        self._move_after = move_after

    def _follow(self, steps: list[int | str]) -> None:
        self._to_do, self._turn, self._halted_at = steps, self.fight.turn, None
        self._going = self._accepted = self._move_after = False

    def _parse(self, line: str) -> list[int | str]:
        try:
            steps = read_turn(self.fight, line, self._unfinished)
        except UnfinishedLineError:
            self._begun = {self.fight.turn: line}
            self._say("  That is free. Type the rest of the turn, or Enter to do it alone.")
            return []
        self._begun = {}
        return steps

    def _list(self, options: list[ReachableChoice]) -> None:
        self._listed = options
        numbered = enumerate((choice for _, choice in options), 1)
        entries = [Entry(str(number), one.text, choice=one) for number, one in numbered]
        self._emit(ChoicesEvent(entries=entries))

    def _list_alternatives(self) -> None:
        """An agent that searches also gives each its side's winning chance."""
        agent = self._load()
        plan = plan_turn(self.fight, agent, ALTERNATIVES)
        lead, choices = plan.actions[:-1], [plan.choices[-1], *plan.alternatives]
        if isinstance(agent, Search):
            rated = rate_lines(self.fight, [(*lead, choice.id) for choice in choices])
            choices = [with_chance(choice, rated[*lead, choice.id]) for choice in choices]
        self._list([ReachableChoice(lead, choice) for choice in choices])
        self._say("  Those keep it in character. Type a number, or any turn of your own.")
        if isinstance(agent, Search):
            self._say(f"  {PlayoutPolicy(self.fight)}", EventKind.FOOTNOTE)

    def _after_the_fight(self, word: str) -> None:
        if word in ("x", "n", "no") or (self.is_finished and not word):
            self._store_party()
        elif not (self._no_fight or self.is_finished):
            kind = next(iter(self._referee.rests)) if word in ("", "y", "yes") else word
            self._log(self.fight.rule(f"rest {kind}"))
            self._store_party()
        elif word:
            self.fight.rule(word)  # it is no ruling, and the error names the nearest

    def _store_party(self) -> None:
        if conflict := self._keeper.conflict():
            self._ask(f"{conflict} [y/N]", NO_OR_YES, self._resolve_conflict)
        else:
            self._finish()

    def _resolve_conflict(self, key: str) -> None:
        if key == "y":
            self._keeper.overwrite()
            self._finish()
        else:
            self._finish(f"The result is kept aside. {self._keeper.how_to_restore()} takes it up.")

    def _finish(self, note: str = "") -> None:
        if not self.is_finished:
            self.fight.configure({"party_saved": True})
            note = note or "Party saved for its next fight." * ("party" in self.fight.settings)
        self._log([note] if note else [])
        self._ended = True
