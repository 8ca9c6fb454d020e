"""`beastmind play`: finding out what to play, and starting a session for it."""

import os
import secrets
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from beastmind.adventures.catalog import EXPEDITION, built_in_adventures, is_adventure
from beastmind.agents.roster import DEFAULT_LEVEL, canonical_name
from beastmind.cli.ui.dialogs import Dialogs
from beastmind.cli.ui.resuming import is_save, offer_saves, open_save
from beastmind.cli.ui.reviewing import review_with_progress
from beastmind.cli.ui.screen import Screen
from beastmind.cli.ui.terminal import Terminal
from beastmind.cli.ui.waiting import announce_compiling
from beastmind.errors import InputError
from beastmind.formats.documents import Document
from beastmind.formats.matching import match_option
from beastmind.rules.chosen_foes import ChosenFoes
from beastmind.rules.encounters import built_in_encounters, read_encounter, system_of
from beastmind.rules.game import Game
from beastmind.rules.party_files import is_party
from beastmind.rules.registry import DEFAULT_SYSTEM, system_named
from beastmind.rules.ruleset import ruleset
from beastmind.rules.session_settings import SessionSettings
from beastmind.table.saved_games import CAMPAIGN_FILE, PLAY, campaigns_by_time, saves_by_time
from beastmind.table.solo_session import EncounterMaker, PlayOptions, SoloSession

if TYPE_CHECKING:
    from beastmind.cli.ui.campaign_menu import CampaignMenu

AN_ADVENTURE = {"an adventure": "A whole story, or your campaign, in place of one fight."}
FOES_NEED_A_PARTY = "--foe makes a new fight. It goes with a party file, or with nothing named."


def _find(source: str) -> Document:
    """A file, or else whatever is built in under that name."""
    if os.path.exists(source) or Path(source).parent != Path():
        return Document.read(Path(source))
    built_in = built_in_encounters() | built_in_adventures()
    name = match_option(source, [*built_in, EXPEDITION], "file or built-in encounter or adventure")
    return Document(EXPEDITION) if name == EXPEDITION else Document.read(built_in[name])


def _is_for_a_campaign(document: Document) -> bool:
    return is_adventure(document) or document == Document(EXPEDITION)


class PlayMenu:
    """A campaign is played until the player quits, so no method returns from one."""

    def __init__(
        self,
        terminal: Terminal,
        system: str | None,
        options: PlayOptions,
        foes: ChosenFoes | None = None,
    ) -> None:
        self._terminal = terminal
        self._foes = foes
        self._system = system
        self._options = options

    def _campaigns(self) -> "CampaignMenu":
        from beastmind.cli.ui.campaign_menu import CampaignMenu  # a fight starts sooner without it

        return CampaignMenu(self._terminal, self._system, self._options)

    def run(self, source: str | None, campaign: str | None) -> None:
        session = self._open(source, campaign)
        while True:
            self._terminal.run(session)
            session = self._begin(self._pick_partner())

    def _open(self, source: str | None, campaign: str | None) -> SoloSession:
        document = None if source is None or is_save(source) else _find(source)
        if self._foes and (campaign is not None or (source and not document)):
            raise InputError(FOES_NEED_A_PARTY)
        if self._foes and not document:
            self._system = self._foes.game(self._system).name
            return self._begin(self._pick_partner())
        if campaign is not None and source and not document:
            raise InputError("name a save or a campaign, not both.")
        if campaign is not None and document and not _is_for_a_campaign(document):
            raise InputError(f"{source} is not an adventure, and a campaign is made of those.")
        if campaign is not None:
            self._campaigns().play(document, campaign)
        if document:
            return self._begin(self._maker(document))
        if source and Path(source).name == CAMPAIGN_FILE:
            self._campaigns().play(None, path=Path(source))
        if source is None:
            self._offer_campaign()
        screen = self._terminal.screen
        if fight := open_save(source, PLAY) if source else offer_saves(screen, PLAY, self._system):
            self._system = fight.rules.name
            return SoloSession.resume(fight, self._options, self._terminal.show)
        return self._begin(self._pick_partner())

    def _begin(self, make: EncounterMaker) -> SoloSession:
        return SoloSession.begin(make, self._options, self._terminal.show)

    def _offer_campaign(self) -> None:
        """Offer the latest campaign, unless a fight has been left unfinished since."""
        latest_fight = max(saves_by_time(PLAY).values(), default=0)
        for path, played in list(campaigns_by_time().items())[:1]:
            if played > latest_fight and self._campaigns().offer(path):
                self._campaigns().play(None, path=path)

    def _maker(self, document: Document) -> EncounterMaker:
        """A file with no foes is a party, and foes are generated for it."""
        if self._foes and not is_party(document):
            raise InputError(FOES_NEED_A_PARTY)
        if _is_for_a_campaign(document):
            self._campaigns().play(document)
        if is_party(document) and (path := document.path):
            rules = ruleset(system_of(document, self._system))
            make = self._against_foes(rules, path)
            make(self._options.seed)  # so that any error comes at the menu
            return make
        encounter = read_encounter(document, self._system)
        return lambda _: encounter

    def _pick_partner(self) -> EncounterMaker:
        rules = ruleset(self._system or DEFAULT_SYSTEM)
        dialogs = Dialogs(self._terminal.screen)
        more = AN_ADVENTURE if rules.adventure_rules and not self._foes else {}
        picked = dialogs.partner(rules, lambda source: self._maker(_find(source)), more)
        if not isinstance(picked, str):
            return picked
        if picked in AN_ADVENTURE:
            self._campaigns().play(None)
        return self._against_foes(rules, picked)

    def _against_foes(self, rules: Game, party: str | Path) -> EncounterMaker:
        if foes := self._foes:
            return lambda _: foes.fight(rules, party)
        return lambda seed: rules.quick_fight(party, seed)


def play(
    source: str | None,
    campaign: str | None = None,
    system: str | None = None,
    level: str | None = None,
    ally: str | None = None,
    dice: str | None = None,
    seed: int | None = None,
    plain: bool = False,
    foes: Sequence[str] = (),
    bestiaries: Sequence[Path] = (),
) -> None:
    if bestiaries and not foes:
        advice = 'An encounter or a party file names its own under "bestiary".'
        raise InputError(f"--bestiary says where to find a --foe, so name one. {advice}")
    chosen = ChosenFoes(foes, bestiaries) if foes else None
    system = system and system_named(system).name
    given = SessionSettings()
    if level:
        given["level"] = canonical_name(level)
    if ally:
        given["ally"] = canonical_name(ally)
    if dice:
        given["manual"] = (
            ["party"] if match_option(dice, ("auto", "own"), "kind of dice") == "own" else []
        )
    settings = SessionSettings(level=DEFAULT_LEVEL, ally=None, manual=[]) | given
    seed = secrets.randbelow(2**32) if seed is None else seed
    options = PlayOptions(settings, given, seed, review_with_progress)
    terminal = Terminal(Screen(plain))
    announce_compiling(terminal.screen.say)
    with terminal.handling_exit():
        PlayMenu(terminal, system, options, chosen).run(source, campaign)
