"""`beastmind play` between adventures: founding or taking up a campaign, and going on with it."""

from contextlib import closing
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import NoReturn

from beastmind.adventures import expeditions
from beastmind.adventures.adventure import Adventure
from beastmind.adventures.finding import EXPEDITION
from beastmind.adventures.journey import STORY, homecoming, party_of
from beastmind.adventures.loading import load_adventure, read_adventure
from beastmind.adventures.scenes import ABANDONED, VICTORY
from beastmind.cli.ui import campaign_menus as menus
from beastmind.cli.ui.adventure import Adventuring, tell
from beastmind.cli.ui.campaign_menus import Wanted
from beastmind.cli.ui.resuming import retell
from beastmind.cli.ui.screen import Screen
from beastmind.cli.ui.solo import players
from beastmind.cli.ui.warmup import rehearse
from beastmind.errors import InputError, fold, printable
from beastmind.formats.documents import Document
from beastmind.formats.schemas import MAX_NAME
from beastmind.rules.adventuring import guide
from beastmind.rules.parties import Party
from beastmind.rules.registry import DEFAULT_SYSTEM
from beastmind.rules.ruleset import ruleset
from beastmind.rules.session_settings import SessionSettings
from beastmind.table.adventure_log import ADVENTURE, INTERLUDE
from beastmind.table.campaign import Campaign
from beastmind.table.campaign_saves import campaign_path, campaigns_by_time

RETOLD = 12  # lines


def _checked(name: str) -> str:
    name = printable(name.strip())
    if not fold(name) or len(name) > MAX_NAME:
        raise InputError(f"a campaign's name has 1 to {MAX_NAME} letters.")
    return name


class Campaigning:
    """`settings` are those for a new campaign, and `given` those that the command line names."""

    def __init__(
        self,
        screen: Screen,
        system: str | None,
        settings: SessionSettings,
        given: SessionSettings,
        seed: int,
    ) -> None:
        self.screen, self._system = screen, system
        self._settings, self._given, self._seed = settings, given, seed

    def offer(self, path: Path, only: Adventure | None = None) -> bool:
        return menus.offer(self.screen, path, self._system, only)

    def play(
        self, document: Document | None, name: str | None = None, path: Path | None = None
    ) -> NoReturn:
        """In the campaign of that name or save, or else a new one. Quitting raises EOFError."""
        wanted: Wanted | None = None
        if document:
            drawn = document == Document(EXPEDITION)
            wanted = EXPEDITION if drawn else read_adventure(document, self._system)
        if name is not None:
            name = _checked(name)
            path = campaign_path(name) if campaign_path(name).exists() else None
        elif not path and isinstance(wanted, Adventure):
            path = next(
                (one for one in list(campaigns_by_time())[:1] if self.offer(one, wanted)), None
            )
        elif not path and wanted is None:
            picked = menus.pick_adventure_or_campaign(self.screen, self._system or DEFAULT_SYSTEM)
            wanted, path = (None, picked) if isinstance(picked, Path) else (picked, None)
        with closing(Campaign.resume(path) if path else self._found(wanted, name)) as campaign:
            try:
                self._play_on(campaign, self._take_up(campaign, wanted) if path else None)
            except (EOFError, KeyboardInterrupt) as leaving:
                leaving.add_note(f'Saved as "{campaign.name}". `beastmind play` resumes it.')
                raise

    def _found(self, wanted: Wanted | None, name: str | None) -> Campaign:
        system = wanted.system if isinstance(wanted, Adventure) else self._system or DEFAULT_SYSTEM
        players(self._settings, ruleset(system))  # before anything is saved
        if name:
            self.screen.say(f'"{name}" is a new campaign.')
        wanted = wanted or menus.pick_adventure(self.screen, system)
        own = wanted.party if isinstance(wanted, Adventure) else None
        party = party_of(system, own) if own else menus.pick_party(self.screen, system)
        rehearse(ruleset(system), for_adventures=True)
        names = (party.members[0] + f" {number}" * (number > 1) for number in count(1))
        name = name or next(one for one in names if not campaign_path(one).exists())
        campaign = Campaign.create(name, self._settings)
        try:
            self._set_out(campaign, wanted, party)
        except BaseException:
            campaign.close()
            raise
        return campaign

    def _set_out(self, campaign: Campaign, wanted: Wanted, party: Party) -> None:
        if isinstance(wanted, Adventure):
            self._begin(campaign, wanted, ADVENTURE, party)
            return
        chapters = campaign.logs
        depth = 1 + sum(one.kind == EXPEDITION and one.ending == VICTORY for one in chapters)
        if guide(party.system).expedition:
            self.screen.say("Drawing the map, and finding foes to match you...")
        drawn = expeditions.expedition(party, self._seed + len(chapters), depth)
        self._begin(campaign, drawn, EXPEDITION, party)

    def _begin(self, campaign: Campaign, adventure: Adventure, kind: str, party: Party) -> None:
        said = campaign.begin(adventure, kind, party, self._seed + len(campaign.logs))
        self.screen.say()
        self.screen.say(adventure.name.upper(), "bold")
        tell(self.screen, said)

    def _take_up(self, campaign: Campaign, wanted: Wanted | None) -> Wanted | None:
        """What is still to be begun, once the campaign's present adventure is over."""
        system = wanted.system if isinstance(wanted, Adventure) else self._system
        if system not in (None, campaign.system):
            raise InputError(f'the campaign "{campaign.name}" is for {campaign.system}.')
        players(campaign.settings | self._given, ruleset(campaign.system))
        rehearse(ruleset(campaign.system), for_adventures=True)
        campaign.configure(self._given)
        chapter = campaign.log
        if chapter.ending:
            return wanted
        same = (
            wanted.name == chapter.name if isinstance(wanted, Adventure) else wanted == chapter.kind
        )
        if wanted and not same and chapter.kind != INTERLUDE:
            self.screen.say(f"{chapter.name} comes first. Typing abandon gives it up.")
        title, *later = chapter.latest_scene()
        prose = (line for line in later[:-RETOLD] if line[0] == STORY)
        tell(self.screen, [title, *prose, *later[-RETOLD:]])
        if campaign.waiting == "fight" and len(campaign.fight().history) > 1:
            retell(self.screen, campaign.fight())
        return None if same else wanted

    def _finish(self, campaign: Campaign, goes_on: bool) -> None:
        """An ending is shown until the player moves on from it, so it can always be undone."""
        adventuring = Adventuring(self.screen, campaign)
        if goes_on and campaign.waiting == "over":
            return
        while True:
            adventuring.run()
            chapter = campaign.log
            is_home = chapter.kind == INTERLUDE and chapter.ending != ABANDONED
            if is_home or self._moves_on(adventuring):
                return

    def _moves_on(self, adventuring: Adventuring) -> bool:
        """False if the ending is undone."""
        self.screen.say()
        self.screen.say(adventuring.campaign.log.result, "bold")
        self.screen.say("`beastmind review --markdown FILE` writes the story down.")
        answers = {"n": "next", "u": "undo"}
        while self.screen.pick("n next adventure   u undo   q quit", answers) == "u":
            try:
                adventuring.undo()
                return False
            except InputError as error:
                self.screen.complain(error)
        return True

    def _play_on(self, campaign: Campaign, wanted: Wanted | None) -> NoReturn:
        interlude = ruleset(campaign.system).content / "interlude.yaml"
        goes_on = wanted is not None
        while True:
            self._finish(campaign, goes_on)
            goes_on = True
            party = homecoming(campaign.state.party)
            chapter = campaign.log
            if chapter.kind != INTERLUDE and chapter.ending != ABANDONED and interlude.exists():
                # The party may be of elements that only its last adventure knew.
                home = replace(load_adventure(interlude), every_fight=party.every_fight)
                self._begin(campaign, home, INTERLUDE, party)
                continue
            self.screen.say()
            wanted = wanted or menus.pick_adventure(self.screen, campaign.system, campaign)
            try:
                self._set_out(campaign, wanted, party)
            except InputError as error:  # the party cannot go on that one
                self.screen.complain(error)
            wanted = None
