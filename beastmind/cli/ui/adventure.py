"""One adventure of `beastmind play`."""

import sys
import textwrap
from collections.abc import Sequence

from beastmind.adventures.autopilot import Autopilot
from beastmind.adventures.journey import (
    CHOSEN,
    DICE,
    RULE,
    STORY,
    TITLE,
    Line,
    Option,
    Prompt,
    sure_effects,
)
from beastmind.adventures.odds import chance_of
from beastmind.adventures.running import most_steps
from beastmind.adventures.scenes import FIGHT
from beastmind.cli.ui.reference import explain_rule, not_a_choice, topic_in
from beastmind.cli.ui.screen import Screen
from beastmind.cli.ui.solo import KEYS as FIGHT_KEYS
from beastmind.cli.ui.solo import Play
from beastmind.errors import InputError
from beastmind.rules.ruleset import ruleset
from beastmind.rules.text.menus import estimate, percent
from beastmind.table.campaign import Campaign

WIDEST_PROSE = 88
ALWAYS = ("h hint", "x AI chooses", "p party", "u undo", "? help", "q quit")
ABANDON = "abandon gives the adventure up. The party goes on as it is, with no downtime."
KEYS = [
    "Type a number from the menu. With only one to choose from, Enter will do.",
    "h gives each choice's chance of ending in victory. p shows the party's sheets.",
    "x has the AI make this choice, and auto the rest of the adventure, fights and all.",
    "u takes back your last line. l shows the choices again. q saves and quits.",
    ABANDON,
]


def tell(screen: Screen, lines: Sequence[Line]) -> None:
    width = min(WIDEST_PROSE, screen.width - 1)
    for kind, text in lines:
        if kind == TITLE:
            screen.say()
            screen.say(f"== {text} ==", "bold")
        elif kind == CHOSEN:
            screen.say(f"{text.rstrip('.')}.", "bold")
        elif kind in (RULE, DICE):
            screen.say(f"  {text}")
        elif kind == STORY:
            for line in textwrap.wrap(text, max(20, width)) if sys.stdout.isatty() else [text]:
                screen.say(line)


def tenths(chance: float) -> str:
    """For what is only an estimate."""
    nearest = round(10 * chance)
    return {0: "under 1 in 10", 10: "over 9 in 10"}.get(nearest, f"about {nearest} in 10")


def _means_to_abandon(screen: Screen) -> bool:
    screen.say("The party would keep its wounds, and get no downtime before the next adventure.")
    return screen.pick("Abandon this adventure? [y/N]", {"n": "no", "y": "yes"}) == "y"


class _UndonePastTheStartError(Exception):
    pass


class _AbandonedError(Exception):
    pass


class _Fight(Play):
    keys = (*FIGHT_KEYS, ABANDON)

    def _read(self, prompt: str = "") -> str | None:
        if (typed := super()._read(prompt)) != "abandon":
            return typed
        if _means_to_abandon(self.screen):
            raise _AbandonedError
        return None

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
        self._pilot: Autopilot | None = None

    @property
    def _autopilot(self) -> Autopilot:
        self._pilot = self._pilot or Autopilot(self.campaign.adventure)
        return self._pilot

    def run(self) -> None:
        """Until the adventure is over. Quitting raises EOFError."""
        while (waiting := self.campaign.waiting) != "over":
            if waiting == "fight":
                self._fight()
            elif not self._carry_on():
                try:
                    self._ask_roll() if waiting == "roll" else self._ask_choice()
                except InputError as error:
                    self.screen.complain(error)
        self._handed_over = 0

    def undo(self) -> None:
        adventure, undone = self.campaign.adventure, self.campaign.undo()
        self._pilot = self._pilot if self.campaign.adventure is adventure else None
        self._handed_over, self._drawn, self._standing = 0, None, []
        self.screen.say(f"Undone: {undone[0].strip()}" if undone else "Undone.")
        if self.campaign.waiting not in ("fight", "over"):
            tell(self.screen, [(TITLE, self.campaign.adventure.title(self.campaign.state.scene))])

    def _fight(self) -> None:
        campaign, screen, table = self.campaign, self.screen, self.campaign.fight()
        if len(table.history) == 1:
            screen.say()
            screen.introduce(table, f"The foes are played by {campaign.settings['level']}.")
            screen.tell(table.now.said)
        fight = _Fight(screen, table, campaign.settings, auto=self._handed_over > 0)
        try:
            fight.run()
        except _UndonePastTheStartError:
            self.undo()
        except _AbandonedError:
            self._abandon()
        else:
            self._handed_over *= fight.auto  # a fight that was handed back ends `auto`
            screen.say()
            tell(screen, campaign.finish_fight())

    def _abandon(self) -> None:
        self.campaign.start_line()
        tell(self.screen, self.campaign.abandon())

    def _carry_on(self) -> bool:
        """Take a step that is the AI's to take, if there is one."""
        campaign, prompt = self.campaign, self.campaign.prompt()
        if campaign.waiting == "roll":
            rolled_here = self._handed_over > 0 or not campaign.settings["manual"]
            tell(self.screen, campaign.type_in("") if rolled_here else ())
            return rolled_here
        is_an_allys = prompt.member not in (None, campaign.state.party.members[0])
        if not (self._handed_over or (is_an_allys and campaign.settings["ally"])):
            return False
        is_last, self._handed_over = self._handed_over == 1, max(0, self._handed_over - 1)
        try:
            said = campaign.choose(self._autopilot.choose(campaign.state, prompt.options))
        except InputError as error:  # a fight ahead has no room for this party
            self._handed_over = 0
            self.screen.complain(error)
            return False
        tell(self.screen, said)
        if is_last and campaign.waiting != "over":
            steps = most_steps(campaign.adventure)
            self.screen.say(f"No ending after {steps:,} choices. The adventure is yours again.")
        return True

    def _ask_roll(self) -> None:
        if (typed := self._read(self.screen.roll_prompt(self.campaign.roll))) is not None:
            self.campaign.start_line()
            tell(self.screen, self.campaign.type_in(typed))

    def _ask_choice(self) -> None:
        campaign, prompt = self.campaign, self.campaign.prompt()
        if self._drawn is not campaign.now:
            in_full, self._drawn = self._drawn is None, campaign.now
            self._draw(prompt, in_full)
        options = {str(option.key): option for option in prompt.options}
        if len(options) == 1 or prompt.usual:
            options[""] = options.get(str(prompt.usual), prompt.options[0])
        typed = self._read()
        if typed in ("h", "hint"):
            self._hint(prompt)
        elif typed == "x" or typed in options:
            option = options.get(typed) or self._autopilot.choose(campaign.state, prompt.options)
            campaign.start_line()
            tell(self.screen, campaign.choose(option))
        elif typed:
            raise not_a_choice(typed)

    def _odds(self, option: Option) -> str:
        adventure, odds = self.campaign.adventure, []
        if option.deed == FIGHT:
            try:
                odds = [f"a fight: you win {tenths(chance_of(adventure, option))}"]
            except InputError:  # choosing it gives the cause
                odds = ["a fight that this party cannot join"]
        elif option.roll or option.chance is None:
            odds = [percent(chance_of(adventure, option))]
        return ", ".join([*odds, *option.facts])

    def _draw(self, prompt: Prompt, in_full: bool) -> None:
        """Keys are listed with a scene's choices, and a habit stands for a menu seen before."""
        screen, adventure, state = self.screen, self.campaign.adventure, self.campaign.state
        screen.say()
        if (standing := adventure.guide.standing(state.party)) != self._standing:
            self._standing = standing
            screen.tell([f"  {line}" for line in standing] + [""])
        if prompt.heading:
            screen.say(prompt.heading)
        brief = prompt.usual and not in_full
        for option in prompt.options:
            if not brief or option.key == prompt.usual:
                odds, roll = self._odds(option), option.roll
                screen.say(f"{option.key:>3}  {option.text}{f'  ({odds})' * bool(odds)}")
                dice = [f"{roll.who}, {roll.purpose} {roll.text}"] if roll and not brief else []
                for line in [*sure_effects(adventure, state, option), *dice]:
                    screen.say(f"       {line}", "dim")
        if brief:
            screen.say("  Enter keeps at it. l lists the rest.")
        elif in_full or state.choice is None:
            screen.menu([], ALWAYS)

    def _hint(self, prompt: Prompt) -> None:
        autopilot, state = self._autopilot, self.campaign.state
        best = autopilot.choose(state, prompt.options)
        weighed = [option for option in prompt.options if option.worthwhile]
        if autopilot.sees_the_end(state) and len(weighed) > 1:
            worths = zip(weighed, autopilot.worths(state, weighed), strict=True)
            if chances := [f"{one.key}: {estimate(worth)}" for one, worth in worths if worth]:
                self.screen.say(f"  Rough chances of victory in the end. {'   '.join(chances)}")
        self.screen.say(f"  The autopilot would take {best.key}: {best.text}.")

    def _read(self, prompt: str = "") -> str | None:
        """A line, or None if it was one of those that work at any prompt."""
        screen, campaign = self.screen, self.campaign
        typed = screen.ask_or_quit(prompt).lower()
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
            if _means_to_abandon(screen):
                self._abandon()
        elif (topic := topic_in(typed)) is not None:
            explain_rule(screen, ruleset(campaign.system), topic, KEYS)
        else:
            return typed
        return None
