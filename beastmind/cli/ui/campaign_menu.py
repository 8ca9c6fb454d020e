"""Choosing a campaign to go on with, or an adventure and a party for a new one."""

from collections.abc import Mapping
from contextlib import closing
from pathlib import Path
from typing import NoReturn, TypeVar

from beastmind.adventures.adventure import Adventure
from beastmind.adventures.catalog import EXPEDITION
from beastmind.adventures.loading import load_adventure, read_adventure, read_party
from beastmind.adventures.transitions import party_of
from beastmind.cli.ui.dialogs import OWN_FILE, Dialogs
from beastmind.cli.ui.terminal import Terminal
from beastmind.errors import InputError, printable
from beastmind.formats.documents import Document
from beastmind.formats.matching import fold
from beastmind.formats.schemas import MAX_NAME
from beastmind.rules.adventuring import adventure_rules
from beastmind.rules.parties import Party
from beastmind.rules.registry import DEFAULT_SYSTEM
from beastmind.rules.ruleset import ruleset
from beastmind.table.adventure_session import AdventureSession, Destination
from beastmind.table.campaign import Campaign
from beastmind.table.library import adventures_for
from beastmind.table.menu_reader import YES_OR_NO
from beastmind.table.opening import party_for
from beastmind.table.saved_games import campaign_path, campaigns_by_time
from beastmind.table.solo_fight import check_agents
from beastmind.table.solo_session import PlayOptions

MOST_LISTED = 9  # campaigns
T = TypeVar("T")


def _adventures(system: str, campaign: Campaign | None) -> dict[str, tuple[Destination, str]]:
    """Each menu item, with a line about it."""
    items: dict[str, tuple[Destination, str]] = {
        one.title: (
            EXPEDITION if one.source == EXPEDITION else load_adventure(one.source),
            one.about,
        )
        for one in adventures_for(system, campaign)
    }
    return items | {OWN_FILE: (OWN_FILE, "")}


class CampaignMenu:
    def __init__(
        self,
        terminal: Terminal,
        system: str | None,
        options: PlayOptions,
        partner: str | None = None,
    ) -> None:
        self._partner = partner
        self._terminal = terminal
        self._screen = terminal.screen
        self._system = system
        self._options = options

    def offer(self, path: Path, only: Adventure | None = None) -> bool:
        """Ask whether to go on with this campaign, if it is in the right game and adventure."""
        campaign = self._peek(path)
        if campaign is None or self._system not in (None, campaign.system):
            return False
        if only and (campaign.log.ending or campaign.log.data != only.data):
            return False
        question = f'Go on with "{campaign.name}", {campaign.where_it_stands}? [Y/n]'
        return self._screen.pick(question, YES_OR_NO) == "y"

    def play(
        self, document: Document | None, name: str | None = None, path: Path | None = None
    ) -> NoReturn:
        """Play the campaign with that name or path, or else a new one, until the player quits."""
        wanted: Destination | None = None
        if document:
            is_expedition = document == Document(EXPEDITION)
            wanted = EXPEDITION if is_expedition else read_adventure(document, self._system)
        system = wanted.system if isinstance(wanted, Adventure) else self._system
        if name is not None:
            name = printable(name.strip())
            if not fold(name) or len(name) > MAX_NAME:
                raise InputError(f"a campaign's name has 1 to {MAX_NAME} letters.")
            path = campaign_path(name) if campaign_path(name).exists() else None
        elif isinstance(wanted, Adventure):
            latest = next(iter(campaigns_by_time()), None)
            path = latest if latest and self.offer(latest, wanted) else None
        elif not path and wanted is None:
            picked = self._pick_adventure_or_campaign(system or DEFAULT_SYSTEM)
            wanted, path = (None, picked) if isinstance(picked, Path) else (picked, None)
        if path:
            show = self._terminal.show
            session = AdventureSession.resume(path, wanted, system, self._options, show)
        else:
            session = self._create(name, wanted, system or DEFAULT_SYSTEM)
        while True:
            self._terminal.run(session)
            self._screen.say()
            system = session.campaign.system
            session.set_out(self._pick(system, _adventures(system, session.campaign)))

    def _create(self, name: str | None, first: Destination | None, system: str) -> AdventureSession:
        check_agents(self._options.settings, ruleset(system))
        if name:
            self._screen.say(f'"{name}" is a new campaign.')
        first = first or self._pick(system, _adventures(system, None))
        own = first.party if isinstance(first, Adventure) else None
        party = party_of(system, own) if own else self._pick_party(system)
        return AdventureSession.create(name, first, party, self._options, self._terminal.show)

    def _peek(self, path: Path) -> Campaign | None:
        """A closed campaign, to look at. None if it cannot be opened."""
        try:
            with closing(Campaign.resume(path)) as campaign:
                return campaign
        except InputError as error:
            self._screen.say(f"Skipping a campaign. {error}")
            return None

    def _pick_party(self, system: str) -> Party:
        adventure_rules(system)  # a game with no adventures says so before any question
        if self._partner:
            return party_for(system, self._partner)
        picked = Dialogs(self._screen).partner(
            ruleset(system), lambda source: party_of(system, read_party(system, Path(source)))
        )
        return party_for(system, picked) if isinstance(picked, str) else picked

    def _pick(self, system: str, items: Mapping[str, tuple[T, str]]) -> T | Adventure:
        dialogs = Dialogs(self._screen)
        while True:
            name = dialogs.pick("Adventure", {name: about for name, (_, about) in items.items()})
            try:
                return (
                    load_adventure(dialogs.file(), system) if name == OWN_FILE else items[name][0]
                )
            except InputError as error:
                self._screen.complain(error)

    def _pick_adventure_or_campaign(self, system: str) -> Destination | Path:
        items: dict[str, tuple[Destination | Path, str]] = dict(_adventures(system, None))
        for path in list(campaigns_by_time())[:MOST_LISTED]:
            if (campaign := self._peek(path)) and campaign.system == system:
                items[f'Go on with "{campaign.name}"'] = path, campaign.where_it_stands
        return self._pick(system, items)
