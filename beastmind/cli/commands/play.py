"""`beastmind play` between fights: resuming, picking a partner, and what comes next."""

import os
import secrets
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from beastmind.adventures.finding import EXPEDITION, built_in_adventures, is_adventure
from beastmind.agents.roster import DEFAULT_LEVEL, lasting_name
from beastmind.analysis.review import Mistake
from beastmind.cli.ui.asking import BUILD, OWN_FILE, Asking
from beastmind.cli.ui.debrief import Debrief
from beastmind.cli.ui.resuming import is_save, offer_saves, resume
from beastmind.cli.ui.screen import Screen
from beastmind.cli.ui.solo import Play, players
from beastmind.cli.ui.waiting import announce_compiling
from beastmind.cli.ui.warmup import rehearse
from beastmind.errors import InputError, known
from beastmind.formats import saves
from beastmind.formats.documents import Document
from beastmind.rules.encounters import built_in_encounters, read_encounter, system_of
from beastmind.rules.game import Encounter
from beastmind.rules.party_files import is_party
from beastmind.rules.registry import DEFAULT_SYSTEM, system_named
from beastmind.rules.ruleset import ruleset
from beastmind.table.campaign_saves import CAMPAIGN_FILE, campaigns_by_time
from beastmind.table.fight_saves import FightSave
from beastmind.table.recorded_fight import RecordedFight

if TYPE_CHECKING:
    from beastmind.cli.ui.campaigning import Campaigning

COMMAND = "play"
Maker = Callable[[int], Encounter]  # from a seed
ADVENTURE = "an adventure"


def _find(source: str) -> Document:
    """A file, or whatever is built in under that name."""
    if os.path.exists(source) or Path(source).parent != Path():
        return Document.read(Path(source))
    built_in = built_in_encounters() | built_in_adventures()
    name = known(source, [*built_in, EXPEDITION], "file or built-in encounter or adventure")
    return Document(EXPEDITION) if name == EXPEDITION else Document.read(built_in[name])


def _is_for_a_campaign(document: Document) -> bool:
    return is_adventure(document) or document == Document(EXPEDITION)


class Lobby:
    def __init__(
        self,
        system: str | None,
        level: str | None,
        ally: str | None,
        dice: str | None,
        seed: int | None,
        plain: bool,
    ) -> None:
        self.screen, self.system = Screen(plain), system and system_named(system).name
        self.seed = secrets.randbelow(2**32) if seed is None else seed
        self.settings: Any = {
            "level": lasting_name(level or DEFAULT_LEVEL),
            "ally": ally and lasting_name(ally),
            "manual": ["party"] * (known(dice or "auto", ("auto", "own"), "kind of dice") == "own"),
        }
        named = {"level": level, "ally": ally, "manual": dice}
        self._given: Any = {key: self.settings[key] for key in named if named[key]}
        self.table: RecordedFight | None = None
        self._make: Maker | None = None
        self._latest: Encounter | None = None
        announce_compiling(self.screen.say)

    def run(self, source: str | None, campaign: str | None = None) -> None:
        try:
            self._open(source, campaign)
            while answer := self._fight():
                self.seed += 1
                if isinstance(answer, Mistake):
                    self._retry(answer)
                    continue
                self._leave()
                self._begin(self._make or self._pick_partner(), again=answer == "a")
        except (EOFError, KeyboardInterrupt) as leaving:
            self.screen.say()
            for note in getattr(leaving, "__notes__", ()):  # where a campaign is saved
                self.screen.say(note)
            if self.table and self.table.save and self.table.waiting != "over":
                self.screen.say("Saved. `beastmind play` resumes it.")
        finally:
            self._leave()

    def _campaigning(self) -> "Campaigning":
        from beastmind.cli.ui.campaigning import Campaigning  # a fight starts sooner without it

        return Campaigning(self.screen, self.system, self.settings, self._given, self.seed)

    def _open(self, source: str | None, campaign: str | None) -> None:
        document = None if source is None or is_save(source) else _find(source)
        if campaign is not None and source and is_save(source):
            raise InputError("name a save or a campaign, not both.")
        if campaign is not None and document and not _is_for_a_campaign(document):
            raise InputError(f"{source} is not an adventure, and a campaign is made of those.")
        if source and is_save(source) and Path(source).name == CAMPAIGN_FILE:
            self._campaigning().play(None, path=Path(source))
        elif campaign is not None or (document and _is_for_a_campaign(document)):
            self._campaigning().play(document, campaign)
        elif source is None:
            self._offer_campaign()
            self.table = offer_saves(self.screen, COMMAND, self.system)
        elif document is None:
            self.table = resume(self.screen, source, COMMAND)
        if self.table:
            self.system = self.table.rules.name
            saved = {key: self.table.now.settings.get(key) for key in self.settings}
            self.settings = saved | self._given
            rehearse(self.table.rules)
        else:
            self._begin(self._maker(document) if document else self._pick_partner())

    def _offer_campaign(self) -> None:
        """The latest, unless a fight has been left since."""
        fights = (saves.home() / "saves").glob(f"{COMMAND}-*{saves.SUFFIX}")
        since = max((path.stat().st_mtime_ns for path in fights), default=0)
        for path in list(campaigns_by_time())[:1]:
            if campaigns_by_time()[path] > since and self._campaigning().offer(path):
                self._campaigning().play(None, path=path)

    def _maker(self, document: Document) -> Maker:
        """A file with no foes is a party, and foes are found for it."""
        if is_party(document) and (path := document.path):
            rules = ruleset(system_of(document, self.system))
            rules.quick_fight(path, self.seed)  # any complaint comes now, where it can be put right
            return lambda seed: rules.quick_fight(path, seed)
        encounter = read_encounter(document, self.system)
        return lambda _: encounter

    def _pick_partner(self) -> Maker:
        rules, asking = ruleset(self.system or DEFAULT_SYSTEM), Asking(self.screen)
        options = asking.ways_to_a_partner(rules.name, rules.partners())
        options[ADVENTURE] = "A whole story, or your campaign, in place of one fight."
        while True:
            name = asking.pick("Partner", options)
            if name == ADVENTURE:
                self._campaigning().play(None)
            elif name not in (OWN_FILE, BUILD):
                return lambda seed: rules.quick_fight(name, seed)
            try:
                source = str(asking.build(rules.name)) if name == BUILD else asking.file()
                if _is_for_a_campaign(document := _find(source)):
                    self._campaigning().play(document)
                return self._maker(document)
            except InputError as error:
                self.screen.complain(error)

    def _begin(self, make: Maker, *, again: bool = False) -> None:
        encounter = self._latest if again and self._latest else make(self.seed)
        self._make, self._latest = make, encounter
        players(self.settings, encounter.rules, encounter.rows)  # before anything is saved
        rehearse(encounter.rules)
        table = self.table = RecordedFight.begin(
            encounter, self.seed, self.settings, FightSave.create(COMMAND)
        )
        self.screen.say()
        self.screen.introduce(table, f"The foes are played by {self.settings['level']}.")
        self.screen.tell(table.now.said)

    def _fight(self) -> str | Mistake:
        """The key of what is wanted next, or the mistake to retry."""
        assert self.table
        play = Play(self.screen, self.table, self.settings)
        while True:
            play.run()
            if just_ended := not self.table.now.settings.get("closed"):
                self.screen.field(self.table)
                self.screen.tell(self.table.recover())
            debrief = Debrief(play, just_ended=just_ended)
            answer = debrief.ask({"n": "next fight"} | ({"a": "again"} if self._latest else {}))
            self.settings["level"] = debrief.level
            if answer:
                return answer

    def _retry(self, mistake: Mistake) -> None:
        assert self.table
        retried = self.table.retried(mistake.at, self.seed, FightSave.create(COMMAND))
        self._leave()
        self.table = retried
        self.screen.say("Back you go, with fresh dice. The first try stays on record.")

    def _leave(self) -> None:
        if self.table and self.table.save:
            self.table.save.close(finished=self.table.waiting == "over")
        self.table = None
