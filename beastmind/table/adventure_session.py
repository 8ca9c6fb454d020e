"""`AdventureSession`: a solo player's campaign, through scenes, fights and the time between."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import count
from pathlib import Path

from beastmind.adventures import expeditions
from beastmind.adventures.adventure import Adventure
from beastmind.adventures.autopilot import Autopilot
from beastmind.adventures.catalog import EXPEDITION
from beastmind.adventures.loading import load_adventure
from beastmind.adventures.running import max_steps
from beastmind.adventures.schema import ABANDONED, VICTORY
from beastmind.adventures.transitions import CHOSEN, DICE, RULE, STORY, TITLE, Option, return_home
from beastmind.errors import InputError
from beastmind.rules.adventuring import Line, adventure_rules
from beastmind.rules.parties import Party, as_json
from beastmind.rules.ruleset import ruleset
from beastmind.solo import oracle
from beastmind.solo.content import required
from beastmind.solo.matchups import ideas_in
from beastmind.solo.named_foes import foes_in, named_fight
from beastmind.solo.partners import player_in
from beastmind.solo.quick_fights import fair_fight
from beastmind.table.adventure_log import ADVENTURE, INTERLUDE
from beastmind.table.campaign import Campaign
from beastmind.table.events import EventKind
from beastmind.table.menu_reader import (
    HINT,
    LOOK,
    NO_OR_YES,
    UNDO,
    dice_in,
    not_a_choice,
    read_menu,
)
from beastmind.table.prompts import RollPrompt, SessionPrompt
from beastmind.table.recorded_fight import RecordedFight
from beastmind.table.reference import explain, topic_in
from beastmind.table.saved_games import campaign_path
from beastmind.table.scene_menu import scene_hint, scene_prompt
from beastmind.table.session import OVER, Listener, Session
from beastmind.table.solo_fight import SoloFight, check_agents
from beastmind.table.solo_session import PlayOptions
from beastmind.table.warmup import warm_up

Destination = Adventure | str  # or EXPEDITION, which is generated for the party as it sets out
RECAP_LINES = 12
ABANDON_HELP = "abandon gives the adventure up. The party goes on as it is, with no downtime."
ABANDON_COST = "The party would keep its wounds, and get no downtime before the next adventure."
HELP = [
    "Type a number from the menu. With only one to choose from, Enter will do.",
    "h gives each choice's chance of ending in victory. p shows the party's sheets.",
    "x has the AI make this choice, and auto the rest of the adventure, fights and all.",
    "u takes back your last line. l shows the choices again. q saves and quits.",
    "dice own asks for your rolls, and dice auto makes them.",
    oracle.HELP,
    "fight, or fight Bog Hag, tough, steps aside for a fight. test NAME ... rolls a Test.",
    ABANDON_HELP,
]


class AdventureSession(Session):
    """Between adventures it is over, until `set_out` names the next."""

    def __init__(self, campaign: Campaign, seed: int, listener: Listener | None = None) -> None:
        super().__init__(listener)
        self.campaign = campaign
        self._seed = seed
        self._next: Destination | None = None  # to begin when the current adventure is over
        self._autopilot_for = lru_cache(maxsize=1)(Autopilot)
        self._reset()

    def _reset(self) -> None:
        self._fight: SoloFight | None = None
        self._auto_steps = 0  # how many more choices the autopilot may make unasked
        self._ending_accepted = False
        self._kept = None

    @classmethod
    def create(
        cls,
        name: str | None,
        first: Destination,
        party: Party,
        options: PlayOptions,
        listener: Listener | None = None,
    ) -> "AdventureSession":
        """Start a new campaign. By default it is named after the party's first member."""
        warm_up(ruleset(party.system), for_adventures=True)
        names = (party.members[0] + f" {number}" * (number > 1) for number in count(1))
        name = name or next(one for one in names if not campaign_path(one).exists())
        session = cls(Campaign.create(name, options.settings), options.seed, listener)
        try:
            session._set_out(first, party)
        except BaseException:
            session.close()
            raise
        return session

    @classmethod
    def resume(
        cls,
        path: Path,
        wanted: Destination | None,
        system: str | None,
        options: PlayOptions,
        listener: Listener | None = None,
    ) -> "AdventureSession":
        """Any adventure that is `wanted` follows the current one, unless it is the current one."""
        session = cls(campaign := Campaign.resume(path), options.seed, listener)
        try:
            if system not in (None, campaign.system):
                raise InputError(f'the campaign "{campaign.name}" is for {campaign.system}.')
            check_agents(campaign.settings | options.given, ruleset(campaign.system))
            warm_up(ruleset(campaign.system), for_adventures=True)
            campaign.configure(options.given)
            session._take_up(wanted)
        except BaseException:
            session.close()
            raise
        return session

    def _take_up(self, wanted: Destination | None) -> None:
        log = self.campaign.log
        if log.ending:
            self._next, self._ending_accepted = wanted, wanted is not None
            return
        if not (wanted.name == log.name if isinstance(wanted, Adventure) else wanted == log.kind):
            self._next = wanted
        if self._next and log.kind != INTERLUDE:
            self._say(f"{log.name} comes first. Typing abandon gives it up.")
        title, *later = log.latest_scene()
        prose = (line for line in later[:-RECAP_LINES] if line[0] == STORY)
        self._tell([title, *prose, *later[-RECAP_LINES:]])
        if self.campaign.waiting == "fight" and len(self.campaign.fight().history) > 1:
            self._enter_fight().recap()

    @property
    def resume_note(self) -> str:
        return f'Saved as "{self.campaign.name}". `beastmind play` resumes it.'

    @property
    def fight(self) -> RecordedFight | None:
        """The one that is being played."""
        return self._fight.fight if self._fight else None

    def close(self) -> None:
        self.campaign.close()

    def set_out(self, destination: Destination) -> None:
        """Begin the next adventure, or emit a refusal if the party cannot go on it."""
        if not self.campaign.log.ending:
            raise InputError(f"{self.campaign.log.name} is not over.")
        try:
            self._set_out(destination, return_home(self.campaign.state.party))
        except InputError as error:
            self._refuse(error)

    def _set_out(self, destination: Destination, party: Party) -> None:
        if isinstance(destination, Adventure):
            self._begin(destination, ADVENTURE, party)
            return
        logs = self.campaign.logs
        depth = 1 + sum(log.kind == EXPEDITION and log.ending == VICTORY for log in logs)
        if adventure_rules(party.system).draw_expedition:
            self._say("Drawing the map, and finding foes to match you...")
        self._begin(expeditions.expedition(party, self._seed + len(logs), depth), EXPEDITION, party)

    def _begin(self, adventure: Adventure, kind: str, party: Party) -> None:
        said = self.campaign.begin(adventure, kind, party, self._seed + len(self.campaign.logs))
        self._reset()
        self._say()
        self._say(adventure.name.upper(), EventKind.HEADING)
        self._tell(said)

    def _tell(self, lines: Sequence[Line]) -> None:
        for kind, text in lines:
            if kind == TITLE:
                self._say(text, EventKind.SCENE_TITLE)
            elif kind == CHOSEN:
                self._say(f"{text.rstrip('.')}.", EventKind.HEADING)
            elif kind in (RULE, DICE):
                self._say(f"  {text}")
            elif kind == STORY:
                self._say(text, EventKind.PROSE)

    def _autopilots_choice(self) -> Option:
        autopilot = self._autopilot_for(self.campaign.adventure)
        return autopilot.choose(self.campaign.state, self.campaign.prompt().options)

    def _step(self) -> bool:
        waiting = self.campaign.waiting
        if waiting == "fight":
            return self._step_in_fight()
        if waiting == "over":
            return self._step_after_ending()
        if waiting == "choice":
            return self._step_in_scene()
        if is_rolled_here := bool(self._auto_steps or not self.campaign.settings["manual"]):
            self._tell(self.campaign.type_in(""))
        return is_rolled_here

    def _enter_fight(self) -> SoloFight:
        fight = self._fight = SoloFight(self.campaign.fight(), self._emit, self.campaign.settings)
        fight.help_lines = (*fight.help_lines, ABANDON_HELP)
        fight.auto = self._auto_steps > 0
        if len(fight.fight.history) == 1:
            fight.introduce()
        return fight

    def _step_in_fight(self) -> bool:
        fight = self._fight or self._enter_fight()
        fight.advance()
        if not fight.over:
            return False
        if not fight.auto:  # it was handed back, which ends `auto` for the adventure too
            self._auto_steps = 0
        self._fight = None
        self._say()
        self._tell(self.campaign.finish_fight())
        return True

    def _step_in_scene(self) -> bool:
        campaign = self.campaign
        is_an_allys = campaign.prompt().member not in (None, campaign.state.party.members[0])
        if not (self._auto_steps or (is_an_allys and campaign.settings["ally"])):
            return False
        is_last = self._auto_steps == 1
        self._auto_steps = max(0, self._auto_steps - 1)
        try:
            self._tell(campaign.choose(self._autopilots_choice()))
        except InputError as error:  # a fight ahead has no room for this party
            self._auto_steps = 0
            self._refuse(error)
            return False
        if is_last and campaign.waiting != "over":
            steps = max_steps(campaign.adventure)
            self._say(f"No ending after {steps:,} choices. The adventure is yours again.")
        return True

    def _step_after_ending(self) -> bool:
        """An ending is shown until the player moves on from it, so it can always be undone."""
        log = self.campaign.log
        interlude = ruleset(self.campaign.system).content / "interlude.yaml"
        if not self._ending_accepted and (log.kind != INTERLUDE or log.ending == ABANDONED):
            self._say()
            self._say(log.result, EventKind.HEADING)
            self._say("`beastmind review --markdown FILE` writes the story down.", EventKind.TYPING)
            self._ask(
                "n next adventure   u undo   q quit",
                {"n": "next adventure", "u": "undo"},
                self._go_on,
            )
        elif log.kind != INTERLUDE and log.ending != ABANDONED and interlude.exists():
            party = return_home(self.campaign.state.party)
            # The party may have elements that only its last adventure defined.
            home = replace(load_adventure(interlude), every_fight=party.every_fight)
            self._begin(home, INTERLUDE, party)
        elif self._next:
            destination, self._next = self._next, None
            self._say()
            self.set_out(destination)
        else:
            return False
        return True

    def _go_on(self, key: str) -> None:
        if key == "u":
            self._undo()
        else:
            self._ending_accepted = True

    def _prompt(self) -> SessionPrompt:
        campaign = self.campaign
        if self._fight:
            return self._fight.prompt
        if campaign.waiting == "over":
            return OVER
        if campaign.waiting == "roll":
            return RollPrompt.of(campaign.roll)
        return self._prompt_at(campaign.now, lambda: scene_prompt(campaign, in_full=not self._kept))

    def tell_story(self, line: str) -> bool:
        if self._fight:
            return self._fight.tell_story(line)
        campaign = self.campaign
        if told := oracle.story_lines(line, (campaign.now.stream, len(campaign.log.steps))):
            campaign.start_line()
            self._tell(campaign.note(told))
        return told is not None

    def _free_fight(self, typed: str) -> None:
        """Against the foes that are named, with semicolons between them, or else a fair fight."""
        campaign = self.campaign
        rules, seed = ruleset(campaign.system), campaign.now.stream
        player, remarks = player_in(rules, campaign.state.party), list[str]()
        if typed:
            draft, _, _, remarks = named_fight(player, foes_in(typed), [], seed)
        else:
            required(rules, "roles", "quick fights to step aside for")
            draft = fair_fight(player, campaign.settings["level"], seed).draft
        campaign.start_line()
        campaign.begin_free_fight(as_json(draft))
        self._log([*ideas_in(rules, draft), *remarks], EventKind.NEWS)

    def _free_test(self, typed: str) -> None:
        test = required(ruleset(self.campaign.system), "test", "Tests")
        if not typed:
            raise InputError(f"say who rolls, and what, as in: test {test['example']}")
        self.campaign.start_line()
        self._tell(self.campaign.free_test(f"{test['ruling']} {typed}"))

    def _obey(self, line: str) -> None:
        campaign, typed = self.campaign, line.lower()
        if typed in UNDO and not (self._fight and self._fight.can_undo):
            self._undo()
        elif campaign.waiting == "over":
            raise InputError("the adventure is over.")
        elif typed == "abandon":
            self._say(ABANDON_COST)
            self._ask("Abandon this adventure? [y/N]", NO_OR_YES, self._abandon)
        elif (manual := dice_in(typed)) is not None:
            campaign.configure({"manual": manual})
            if self._fight:
                self._fight.set_dice(manual)
        elif self._fight:
            self._fight.answer(line)
        elif aside := re.fullmatch(r"(fight|test)\b\s*(.*)", line, re.IGNORECASE):
            campaign.check_at_leisure()
            (self._free_fight if aside[1].lower() == "fight" else self._free_test)(aside[2])
        elif typed in LOOK:
            self._kept = None
        elif typed in ("p", "party"):
            sheets = campaign.adventure.rules.sheet_lines(campaign.state.party)
            self._log(f"  {line}" for line in sheets)
        elif typed == "auto":
            campaign.start_line()
            self._auto_steps = max_steps(campaign.adventure)
        elif (topic := topic_in(typed)) is not None:
            keys = [*HELP, *campaign.adventure.prose_at(campaign.state.scene)]
            self._log(explain(ruleset(campaign.system), topic, keys, None))
        elif campaign.waiting == "roll":
            campaign.start_line()
            self._tell(campaign.type_in(typed))
        elif typed in HINT:
            self._log(scene_hint(campaign, self._autopilot_for(campaign.adventure)))
        else:
            self._choose(typed)

    def _take_option(self, actions: Sequence[int], move_after: bool) -> None:
        if not self._fight:
            raise InputError("there is no fight now.")
        self._fight.take_option(actions, move_after=move_after)

    def _choose(self, typed: str) -> None:
        menu = self.campaign.prompt()
        options = {str(option.key): option for option in menu.options}
        if len(options) == 1 or menu.usual:
            options[""] = options.get(str(menu.usual), menu.options[0])
        elif not typed:
            return
        if typed == "x":
            options["x"] = self._autopilots_choice()
        option = read_menu(typed, options, refusal=lambda: not_a_choice(typed))
        self.campaign.start_line()
        self._tell(self.campaign.choose(option))

    def _abandon(self, key: str) -> None:
        if key == "y":
            self._fight = None
            self.campaign.start_line()
            self._tell(self.campaign.abandon())

    def _undo(self) -> None:
        campaign = self.campaign
        self._fight = None  # the campaign closes its save, even if there is nothing to undo
        self._say_undone(campaign.undo())
        self._reset()
        if campaign.waiting not in ("fight", "over"):
            self._say(campaign.adventure.title(campaign.state.scene), EventKind.SCENE_TITLE)
