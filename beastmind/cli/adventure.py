"""One adventure of `beastmind play`."""

import re
import shutil
import sys
import textwrap
from collections.abc import Sequence
from functools import cached_property

from beastmind.adventures.autopilot import Autopilot
from beastmind.adventures.journey import CHOSEN, RULE, TITLE, Line, Option, Prompt
from beastmind.adventures.odds import chance_of
from beastmind.adventures.running import most_steps
from beastmind.adventures.scenes import FIGHT
from beastmind.cli.play import Play
from beastmind.cli.reference import explain_rule
from beastmind.cli.screen import Screen
from beastmind.errors import InputError
from beastmind.rules.ruleset import ruleset
from beastmind.rules.words import percent
from beastmind.table.campaign import Campaign

WIDEST_PROSE = 88
ALWAYS = ("h hint", "x AI chooses", "p party", "u undo", "? help", "q quit")
KEYS = [
    "Type a number from the menu. With only one to choose from, Enter will do.",
    "h gives each choice's chance of ending in victory. p shows the party's sheets.",
    "x has the AI make this choice, and auto the rest of the adventure, fights and all.",
    "u takes back your last line. l shows the choices again. q saves and quits.",
    "abandon gives the adventure up. The party keeps what it has gained and suffered.",
]


def tell(screen: Screen, lines: Sequence[Line]) -> None:
    width = min(WIDEST_PROSE, shutil.get_terminal_size().columns - 1)
    for kind, text in lines:
        if kind == TITLE:
            screen.say()
            screen.say(f"== {text} ==", "bold")
        elif kind == CHOSEN:
            screen.say(f"{text.rstrip('.')}.", "bold")
        elif kind == RULE:
            screen.say(f"  {text}")
        else:
            for line in textwrap.wrap(text, max(20, width)) if sys.stdout.isatty() else [text]:
                screen.say(line)


def tenths(chance: float) -> str:
    """For what is only an estimate."""
    return (
        f"about {round(10 * chance)} in 10"
        if 0.05 < chance < 0.95
        else ("under 1 in 10" if chance < 0.5 else "over 9 in 10")
    )


class _UndonePastTheStartError(Exception):
    pass


class _Fight(Play):
    def undo(self) -> None:
        try:
            super().undo()
        except InputError:
            raise _UndonePastTheStartError from None


class Adventuring:
    def __init__(self, screen: Screen, campaign: Campaign) -> None:
        self.screen, self.campaign = screen, campaign
        self._handed_over = 0  # how many more steps the AI may take unasked
        self._drawn: object = None
        self._standing: list[str] = []

    @cached_property
    def _autopilot(self) -> Autopilot:
        return Autopilot(self.campaign.adventure)

    def run(self) -> None:
        """Until the adventure is over. Quitting raises EOFError."""
        steps = {"fight": self._fight, "roll": self._roll, "choice": self._choice}
        while (waiting := self.campaign.waiting) != "over":
            try:
                steps[waiting]()
            except InputError as error:
                if waiting == "fight":  # its save cannot be read, and asking again will not help
                    raise
                self.screen.complain(error)
        self._handed_over = 0

    def undo(self) -> None:
        undone = self.campaign.undo()
        self._handed_over, self._drawn, self._standing = 0, None, []
        self.screen.say(f"Undone: {undone}" if undone else "Undone.")
        if self.campaign.waiting != "fight":
            tell(self.screen, [(TITLE, self.campaign.adventure.title(self.campaign.state.scene))])

    def _fight(self) -> None:
        campaign, screen, table = self.campaign, self.screen, self.campaign.fight()
        if len(table.history) == 1:
            screen.say()
            screen.introduce(table, f"The foes are played by {campaign.settings['level']}.")
            screen.tell(table.now.said)
        try:
            _Fight(screen, table, auto=self._handed_over > 0).run()
        except _UndonePastTheStartError:
            self.undo()
        else:
            screen.say()
            tell(screen, campaign.finish_fight())

    def _roll(self) -> None:
        roll = self.campaign.rolling.roll
        assert roll
        if self._handed_over:
            tell(self.screen, self.campaign.type_in(""))
        elif (typed := self._read(self.screen.roll_prompt(vars(roll)))) is not None:
            self._obey_typed(typed, None)

    def _obey_typed(self, typed: str, option: Option | None) -> None:
        campaign = self.campaign
        campaign.start_line()
        tell(self.screen, campaign.choose(option) if option else campaign.type_in(typed))

    def _is_an_allys(self, prompt: Prompt) -> bool:
        first = self.campaign.state.party.members[0]
        return bool(self.campaign.settings["ally"]) and prompt.member not in (None, first)

    def _choice(self) -> None:
        campaign, prompt = self.campaign, self.campaign.prompt()
        if self._handed_over or self._is_an_allys(prompt):
            self._handed_over = max(0, self._handed_over - 1)
            tell(
                self.screen, campaign.choose(self._autopilot.choose(campaign.state, prompt.options))
            )
            return
        if self._drawn is not campaign.now:
            self._drawn = campaign.now
            self._draw(prompt)
        typed, options = self._read(), {str(option.key): option for option in prompt.options}
        if typed in ("h", "hint"):
            self._hint(prompt)
        elif typed == "x":
            self._obey_typed(typed, self._autopilot.choose(campaign.state, prompt.options))
        elif typed in options or (typed == "" and len(options) == 1):
            self._obey_typed(typed, options.get(typed) or prompt.options[0])
        elif typed:
            raise InputError(
                f'"{typed[:40]}" is not a choice now. Type l to see them, or ? for help.'
            )

    def _odds(self, option: Option) -> list[str]:
        if option.deed == FIGHT:
            return [f"a fight that you win {tenths(chance_of(self.campaign.adventure, option))}"]
        shown = option.roll or option.chance is None
        return [percent(chance_of(self.campaign.adventure, option))] if shown else []

    def _draw(self, prompt: Prompt) -> None:
        screen, campaign = self.screen, self.campaign
        screen.say()
        if (standing := campaign.adventure.guide.standing(campaign.state.party)) != self._standing:
            self._standing = standing
            screen.tell([f"  {line}" for line in standing] + [""])
        if prompt.heading:
            screen.say(prompt.heading)
        for option in prompt.options:
            screen.say(f"{option.key:>3}  {option.text}")
            if facts := [*self._odds(option), *option.facts]:
                screen.say(f"       {'; '.join(facts)}", "cyan")
        screen.menu([], ALWAYS)

    def _hint(self, prompt: Prompt) -> None:
        autopilot, state = self._autopilot, self.campaign.state
        best = autopilot.choose(state, prompt.options)
        weighed = [option for option in prompt.options if option.worthwhile]
        if autopilot.sees_the_end(state) and len(weighed) > 1:
            worths = zip(weighed, autopilot.worths(state, weighed), strict=True)
            if chances := [f"{one.key}: {percent(worth)}" for one, worth in worths if worth]:
                self.screen.say(f"  Rough chances of victory in the end. {'   '.join(chances)}")
        self.screen.say(f"  The autopilot would take {best.key}: {best.text}.")

    def _read(self, prompt: str = "") -> str | None:
        """A line, or None if it was one of those that work at any prompt."""
        screen, campaign = self.screen, self.campaign
        typed = screen.ask(prompt).lower()
        if typed in ("q", "quit", "exit"):
            raise EOFError
        if typed in ("u", "undo"):
            self.undo()
        elif typed in ("l", "look"):
            self._drawn, self._standing = None, []
        elif typed in ("p", "party"):
            screen.tell(
                [f"  {line}" for line in campaign.adventure.guide.about(campaign.state.party)]
            )
        elif typed == "auto":
            campaign.start_line()
            self._handed_over = most_steps(campaign.adventure)
        elif typed == "abandon":
            campaign.start_line()
            tell(screen, campaign.abandon())
        elif topic := re.fullmatch(r"(?:\?|help)\s*(.*)", typed):
            explain_rule(screen, ruleset(campaign.system), topic[1], KEYS)
        else:
            return typed
        return None
