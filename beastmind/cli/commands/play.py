"""`beastmind play`: finding out what to play, and starting a session for it."""

import os
import secrets
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from beastmind.adventures.catalog import EXPEDITION, built_in_adventures, is_adventure
from beastmind.agents.roster import DEFAULT_LEVEL, typed_name
from beastmind.cli.ui.dialogs import Dialogs
from beastmind.cli.ui.resuming import is_save, offer_saves, open_save
from beastmind.cli.ui.reviewing import review_with_progress
from beastmind.cli.ui.screen import Screen
from beastmind.cli.ui.terminal import Terminal
from beastmind.cli.ui.waiting import announce_compiling
from beastmind.errors import InputError
from beastmind.formats.documents import Document
from beastmind.formats.matching import match_option
from beastmind.rules.encounters import built_in_encounters, read_encounter, system_of
from beastmind.rules.party_files import is_party
from beastmind.rules.registry import DEFAULT_SYSTEM, system_named
from beastmind.rules.ruleset import ruleset
from beastmind.rules.session_settings import SessionSettings, SoloTerms
from beastmind.solo.matchups import quick_or_lesson
from beastmind.solo.named_foes import game_for, read_foe
from beastmind.solo.partners import find_partner, game_with
from beastmind.table.saved_games import CAMPAIGN_FILE, PLAY, campaigns_by_time, saves_by_time
from beastmind.table.solo_session import PlayOptions, SoloSession

if TYPE_CHECKING:
    from beastmind.cli.ui.campaign_menu import CampaignMenu

AN_ADVENTURE = {"an adventure": "A whole story, or your campaign, in place of one fight."}
FOES_NEED_A_PARTY = "that makes a new fight, so it goes with a party file, or with nothing named."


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
        wanted: SoloTerms | None = None,
        partner: str | None = None,
    ) -> None:
        """`wanted` is the kind of fight that the options ask for, if they ask for one."""
        self.system = system
        self._terminal = terminal
        self._options = options
        self._wanted = wanted
        self._partner = partner

    def campaigns(self) -> "CampaignMenu":
        from beastmind.cli.ui.campaign_menu import CampaignMenu  # a fight starts sooner without it

        return CampaignMenu(self._terminal, self.system, self._options, self._partner)

    def run(self, source: str | None, campaign: str | None) -> None:
        self.play_on(self._open(source, campaign))

    def play_on(self, session: SoloSession) -> None:
        """Until the player quits."""
        while True:
            self._terminal.run(session)
            session = self.begin({"kind": "quick"})

    def _open(self, source: str | None, campaign: str | None) -> SoloSession:
        document = None if source is None or is_save(source) else _find(source)
        if self._wanted and (campaign is not None or (source and not document)):
            raise InputError(FOES_NEED_A_PARTY)
        if self._partner and source and not (document and _is_for_a_campaign(document)):
            raise InputError("--partner goes with an adventure, or with nothing named.")
        if campaign is not None and source and not document:
            raise InputError("name a save or a campaign, not both.")
        if campaign is not None and document and not _is_for_a_campaign(document):
            raise InputError(f"{source} is not an adventure, and a campaign is made of those.")
        if campaign is not None:
            self.campaigns().play(document, campaign)
        if document:
            return self._from_file(document, self._wanted or {"kind": "quick"})
        if self._wanted or self._partner:
            return self.begin(self._wanted or {"kind": "quick"})
        if source and Path(source).name == CAMPAIGN_FILE:
            self.campaigns().play(None, path=Path(source))
        if source is None:
            self._offer_campaign()
        screen = self._terminal.screen
        if fight := open_save(source, PLAY) if source else offer_saves(screen, PLAY, self.system):
            self.system = fight.rules.name
            return SoloSession.resume(fight, self._options, self._terminal.show)
        return self.begin({"kind": "quick"})

    def _offer_campaign(self) -> None:
        """Offer the latest campaign, unless a fight has been left unfinished since."""
        latest_fight = max(saves_by_time(PLAY).values(), default=0)
        for path, played in list(campaigns_by_time().items())[:1]:
            if played > latest_fight and self.campaigns().offer(path):
                self.campaigns().play(None, path=path)

    def _from_file(self, document: Document, terms: SoloTerms) -> SoloSession:
        """A file with no foes is a party, and foes are found for it."""
        if is_party(document) and (path := document.path):
            self.system = system_of(document, self.system)
            return self.begin(terms | {"partner": str(path.absolute())})
        if terms["kind"] != "quick":
            raise InputError(FOES_NEED_A_PARTY)
        if _is_for_a_campaign(document):
            self.campaigns().play(document)
        encounter = read_encounter(document, self.system)
        return SoloSession.of(encounter, self._options, self._terminal.show)

    def _typed_file(self, terms: SoloTerms, source: str) -> SoloSession:
        return self._from_file(_find(source), terms)

    def begin(self, terms: SoloTerms) -> SoloSession:
        """It asks for the partner if it needs one, and puts that in `terms`."""
        rules = ruleset(self.system or DEFAULT_SYSTEM)
        if "partner" not in terms and terms["kind"] not in ("daily", "puzzle"):
            more = AN_ADVENTURE if rules.adventure_rules and terms["kind"] == "quick" else {}
            dialogs, load = Dialogs(self._terminal.screen), partial(self._typed_file, terms)
            picked = self._partner if self._partner else dialogs.partner(rules, load, more)
            if not isinstance(picked, str):
                return picked
            if picked in more:
                self.campaigns().play(None)
            terms["partner"] = find_partner(rules, picked)
        is_a_newcomer = not self._options.given and terms["kind"] == "quick"
        wanted = quick_or_lesson(rules, terms["partner"]) if is_a_newcomer else terms
        return SoloSession.begin(rules, wanted, self._options, self._terminal.show)


def play_options(
    level: str | None = None,
    ally: str | None = None,
    dice: str | None = None,
    seed: int | None = None,
) -> PlayOptions:
    given = SessionSettings()
    if level:
        given["level"] = typed_name(level)
    if ally:
        given["ally"] = typed_name(ally)
    if dice:
        is_own = match_option(dice, ("auto", "own"), "kind of dice") == "own"
        given["manual"] = ["party"] if is_own else []
    settings = SessionSettings(level=DEFAULT_LEVEL, ally=None, manual=[]) | given
    seed = secrets.randbelow(2**32) if seed is None else seed
    return PlayOptions(settings, given, seed, review_with_progress)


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
    partner: str | None = None,
    daily: bool = False,
    puzzle: bool = False,
) -> None:
    if bestiaries and not foes:
        advice = 'An encounter or a party file names its own under "bestiary".'
        raise InputError(f"--bestiary says where to find a --foe, so name one. {advice}")
    if (daily or puzzle) and any([daily and puzzle, source, campaign, foes, partner, level, ally]):
        raise InputError("--daily and --puzzle choose the whole fight, so each goes by itself.")
    system = system and system_named(system).name
    wanted: SoloTerms | None = None
    if foes:
        paths = [os.path.abspath(path) for path in bestiaries]
        wanted = {"kind": "named", "foes": [*foes], "bestiaries": paths}
    elif daily or puzzle:
        wanted = {"kind": "daily" if daily else "puzzle"}
    if partner and not (system or source):
        system = game_with(partner)
    if foes and not source:
        rules = game_for(foes, system, bestiaries)
        system, bestiary = rules.name, rules.bestiary(None, *bestiaries)
        for typed in foes:  # a slip is refused before any question
            read_foe(rules, bestiary, typed)
    options, terminal = play_options(level, ally, dice, seed), Terminal(Screen(plain))
    announce_compiling(terminal.screen.say)
    with terminal.handling_exit():
        PlayMenu(terminal, system, options, wanted, partner).run(source, campaign)
