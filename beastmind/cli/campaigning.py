"""`beastmind play` between adventures: whose campaign it is, and what they take on next."""

from contextlib import closing
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any, NoReturn

from beastmind.adventures import expeditions
from beastmind.adventures.adventure import Adventure
from beastmind.adventures.finding import EXPEDITION, built_in_adventures
from beastmind.adventures.journey import STORY, TITLE, homecoming, party_of
from beastmind.adventures.loading import load_adventure, read_adventure, read_party
from beastmind.adventures.running import partner_alone
from beastmind.adventures.scenes import VICTORY
from beastmind.agents.roster import load_agent
from beastmind.cli.adventure import Adventuring, tell
from beastmind.cli.asking import BUILD, OWN_FILE, Asking
from beastmind.cli.resuming import retell
from beastmind.cli.screen import Screen
from beastmind.errors import InputError, fold, printable
from beastmind.rules.adventuring import guide
from beastmind.rules.files import MAX_NAME, Document
from beastmind.rules.parties import Party
from beastmind.rules.ruleset import ruleset
from beastmind.systems import DEFAULT_SYSTEM
from beastmind.table.campaign import Campaign
from beastmind.table.campaigns import all_saves, save_of
from beastmind.table.chapters import ADVENTURE, INTERLUDE

Wanted = Adventure | str | None  # EXPEDITION is drawn once there is a party; None is to be asked
RETOLD = 12  # lines
MOST_LISTED = 9


def where_it_stands(campaign: Campaign) -> str:
    chapter = campaign.chapters[-1]
    if chapter.ending:
        return "between adventures"
    titles = (
        text
        for page in reversed(chapter.pages)
        for kind, text in reversed(page.said)
        if kind == TITLE
    )
    return f"{chapter.name}, at {next(titles)}"


class Campaigning:
    """`settings` are those for a new campaign, and `given` those that the command line names."""

    def __init__(
        self,
        screen: Screen,
        system: str | None,
        settings: dict[str, Any],
        given: dict[str, Any],
        seed: int,
    ) -> None:
        self.screen, self._asking, self._system = screen, Asking(screen), system
        self._settings, self._given, self._seed = settings, given, seed

    def offer(self, path: Path, only: Adventure | None = None) -> bool:
        """Ask whether to go on with this campaign, unless it is elsewhere or cannot be opened."""
        try:
            with closing(Campaign.resume(path)) as campaign:
                chapter = campaign.chapters[-1]
                fits = self._system in (None, campaign.system)
                if not fits or (only and (chapter.ending or chapter.data != only.data)):
                    return False
                question = f'Go on with "{campaign.name}", {where_it_stands(campaign)}? [Y/n]'
        except InputError as error:
            self.screen.say(f"Skipping a campaign. {error}")
            return False
        return self.screen.pick(question, {"y": "yes", "n": "no"}) == "y"

    def play(
        self, document: Document | None, name: str | None = None, path: Path | None = None
    ) -> NoReturn:
        """In the campaign of that name or save, or else a new one. Quitting raises EOFError."""
        wanted: Wanted = None
        if document:
            drawn = document == Document(EXPEDITION)
            wanted = EXPEDITION if drawn else read_adventure(document, self._system)
        if name is not None and not (
            fold(name) and len(name := printable(name.strip())) <= MAX_NAME
        ):
            raise InputError(f"a campaign's name has 1 to {MAX_NAME} letters.")
        if name and save_of(name).exists():
            path = save_of(name)
        elif not name and not path and isinstance(wanted, Adventure):
            path = next((one for one in all_saves()[:1] if self.offer(one, wanted)), None)
        elif not name and not path and wanted is None:
            wanted, path = self._pick_adventure(self._system or DEFAULT_SYSTEM, None)
        campaign = Campaign.resume(path) if path else self._found(wanted, name)
        try:
            self._play_on(campaign, self._take_up(campaign, wanted) if path else None)
        except (EOFError, KeyboardInterrupt):
            self.screen.say()
            self.screen.say(f'Saved as "{campaign.name}". `beastmind play` resumes it.')
            raise
        finally:
            campaign.close()

    def _check_agents(self, system: str, settings: dict[str, Any]) -> None:
        """A bad one is refused before anything is saved."""
        for agent in filter(None, (settings["level"], settings["ally"])):
            load_agent(agent, ruleset(system))

    def _found(self, wanted: Wanted, name: str | None) -> Campaign:
        system = wanted.system if isinstance(wanted, Adventure) else self._system or DEFAULT_SYSTEM
        self._check_agents(system, self._settings)
        wanted = wanted or self._pick_adventure(system, None, campaigns=False)[0]
        own = wanted.party if isinstance(wanted, Adventure) else None
        party = party_of(system, own) if own else self._pick_party(system)
        adventure = self._drawn(wanted, party, None)
        names = (party.members[0] + f" {number}" * (number > 1) for number in count(1))
        name = name or next(one for one in names if not save_of(one).exists())
        campaign = Campaign.found(name, self._settings)
        self._begin(campaign, adventure, ADVENTURE if adventure is wanted else EXPEDITION, party)
        return campaign

    def _pick_party(self, system: str) -> Party:
        options = self._asking.ways_to_a_partner(system, ruleset(system).partners())
        while True:
            name = self._asking.pick("Partner", options)
            if name not in (OWN_FILE, BUILD):
                return partner_alone(system, name)
            try:
                path = self._asking.build(system) if name == BUILD else Path(self._asking.file())
                return party_of(system, read_party(system, path))
            except InputError as error:
                self.screen.complain(error)

    def _pick_adventure(
        self, system: str, campaign: Campaign | None, *, campaigns: bool = True
    ) -> tuple[Wanted, Path | None]:
        """An adventure or, before any is under way, the save of a campaign to go on with."""
        won = {one.name for one in campaign.chapters if one.ending == VICTORY} if campaign else ()
        known = [load_adventure(path) for path in built_in_adventures(system).values()]
        fresh = {one.name: one for one in known if one.name not in won}
        options = {name: one.about for name, one in fresh.items()}
        if guide(system).expedition:
            options["An expedition"] = "New each time, and fitted to your party."
        options |= {one.name: "Won already." for one in known if one.name in won} | {OWN_FILE: ""}
        saved = self._other_campaigns(system) if campaigns and not campaign else {}
        options |= {name: about for name, (_, about) in saved.items()}
        while True:
            name = self._asking.pick("Adventure", options)
            if name in saved:
                return None, saved[name][0]
            try:
                if name == OWN_FILE:
                    return load_adventure(self._asking.file(), system), None
            except InputError as error:
                self.screen.complain(error)
            else:
                return next((one for one in known if one.name == name), EXPEDITION), None

    def _other_campaigns(self, system: str) -> dict[str, tuple[Path, str]]:
        found = {}
        for path in all_saves()[:MOST_LISTED]:
            try:
                with closing(Campaign.resume(path)) as other:
                    if other.system == system:
                        found[f'Go on with "{other.name}"'] = path, where_it_stands(other)
            except InputError as error:
                self.screen.say(f"Skipping a campaign. {error}")
        return found

    def _drawn(self, wanted: Wanted, party: Party, campaign: Campaign | None) -> Adventure:
        if isinstance(wanted, Adventure):
            return wanted
        chapters = campaign.chapters if campaign else []
        depth = 1 + sum(one.kind == EXPEDITION and one.ending == VICTORY for one in chapters)
        if guide(party.system).expedition:
            self.screen.say("Drawing the map, and finding foes to match you...")
        return expeditions.expedition(party, self._seed + len(chapters), depth)

    def _begin(self, campaign: Campaign, adventure: Adventure, kind: str, party: Party) -> None:
        said = campaign.begin(adventure, kind, party, self._seed + len(campaign.chapters))
        self.screen.say()
        self.screen.say(adventure.name.upper(), "bold")
        tell(self.screen, said)

    def _take_up(self, campaign: Campaign, wanted: Wanted) -> Wanted:
        """What is still to be begun, once the campaign's present adventure is over."""
        system = wanted.system if isinstance(wanted, Adventure) else self._system
        if system not in (None, campaign.system):
            raise InputError(f'the campaign "{campaign.name}" is for {campaign.system}.')
        self._check_agents(campaign.system, campaign.settings | self._given)
        campaign.configure(self._given)
        chapter = campaign.chapters[-1]
        if chapter.ending:
            return wanted
        same = (
            wanted.name == chapter.name if isinstance(wanted, Adventure) else wanted == chapter.kind
        )
        if wanted and not same and chapter.kind != INTERLUDE:
            self.screen.say(f"{chapter.name} comes first. Typing abandon gives it up.")
        said = [line for page in chapter.pages for line in page.said]
        start = max(at for at, (kind, _) in enumerate(said) if kind == TITLE)
        later = said[start + 1 :]
        tell(
            self.screen,
            [said[start], *(one for one in later[:-RETOLD] if one[0] == STORY), *later[-RETOLD:]],
        )
        if campaign.waiting == "fight" and len(campaign.fight().history) > 1:
            retell(self.screen, campaign.fight())
        return None if same else wanted

    def _finish(self, campaign: Campaign) -> None:
        adventuring = Adventuring(self.screen, campaign)
        while campaign.waiting != "over":
            adventuring.run()
            chapter = campaign.chapters[-1]
            if chapter.kind == INTERLUDE:
                return
            self.screen.say()
            self.screen.say(chapter.verdict, "bold")
            self.screen.say("`beastmind review --markdown FILE` writes the story down.")
            answers = {"n": "next", "u": "undo"}
            while self.screen.pick("n next adventure   u undo   q quit", answers) == "u":
                try:
                    adventuring.undo()
                    break
                except InputError as error:
                    self.screen.complain(error)

    def _play_on(self, campaign: Campaign, wanted: Wanted) -> NoReturn:
        interlude = ruleset(campaign.system).content / "interlude.yaml"
        while True:
            self._finish(campaign)
            party = homecoming(campaign.state.party)
            if campaign.chapters[-1].kind != INTERLUDE and interlude.exists():
                # The party may be of elements that only its last adventure knew.
                home = replace(load_adventure(interlude), every_fight=party.every_fight)
                self._begin(campaign, home, INTERLUDE, party)
                continue
            self.screen.say()
            wanted = wanted or self._pick_adventure(campaign.system, campaign)[0]
            adventure = self._drawn(wanted, party, campaign)
            self._begin(
                campaign, adventure, ADVENTURE if adventure is wanted else EXPEDITION, party
            )
            wanted = None
