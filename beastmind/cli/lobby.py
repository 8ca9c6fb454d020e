"""`beastmind play` between fights: resuming, picking a partner, and what comes next."""

import secrets
from collections.abc import Callable
from pathlib import Path

from beastmind.agents.roster import lasting_name, load_agent
from beastmind.cli.play import Play
from beastmind.cli.resuming import is_save, offer_saves, resume
from beastmind.cli.screen import Screen
from beastmind.cli.waiting import announce_compiling
from beastmind.errors import InputError, known
from beastmind.rules.encounters import find_document, read_encounter
from beastmind.rules.ruleset import Encounter, ruleset
from beastmind.systems import DEFAULT_SYSTEM, system_named
from beastmind.table import saves
from beastmind.table.game import Table

COMMAND = "play"
Maker = Callable[[int], Encounter]  # from a seed


class Lobby:
    def __init__(
        self,
        system: str | None,
        level: str,
        ally: str | None,
        dice: str,
        seed: int | None,
        plain: bool,
    ) -> None:
        self.screen, self.system = Screen(plain), system and system_named(system).name
        self.seed = secrets.randbelow(2**32) if seed is None else seed
        self.settings = {
            "level": lasting_name(level),
            "ally": ally and lasting_name(ally),
            "manual": ["party"] if known(dice, ("auto", "own"), "kind of dice") == "own" else [],
        }
        self.table: Table | None = None
        self._make: Maker | None = None
        self._compiling = announce_compiling(self.screen.say)

    def run(self, source: str | None) -> None:
        try:
            self._open(source)
            while self._fight():
                self._leave()
                self.seed += 1
                self._begin(self._make or self._pick_partner())
        except (EOFError, KeyboardInterrupt):
            self.screen.say()
            if self.table and self.table.save and self.table.waiting != "over":
                self.screen.say("Saved. `beastmind play` resumes it.")
        finally:
            self._leave()

    def _open(self, source: str | None) -> None:
        if source is None:
            self.table = offer_saves(self.screen, COMMAND, self.system)
        elif is_save(source):
            self.table = resume(self.screen, source, COMMAND)
        if self.table:
            self.system = self.table.rules.name
            self.settings = {key: self.table.now.settings[key] for key in self.settings}
        else:
            self._begin(self._maker(source) if source else self._pick_partner())

    def _maker(self, source: str) -> Maker:
        """A file with no foes is a party, and foes are found for it."""
        document = find_document(source)
        is_party = isinstance(document.data, list) or (
            isinstance(document.data, dict) and len(document.data) == 1 and document.get("party")
        )
        if is_party and (path := document.path):
            rules = ruleset(self.system or DEFAULT_SYSTEM)
            rules.quick_fight(path, self.seed)  # any complaint comes now, where it can be put right
            return lambda seed: rules.quick_fight(path, seed)
        encounter = read_encounter(document, self.system)
        return lambda _: encounter

    def _pick_partner(self) -> Maker:
        rules = ruleset(self.system or DEFAULT_SYSTEM)
        partners = rules.partners()
        names, own = list(partners), str(len(partners) + 1)
        rows = [[str(number), name, partners[name]] for number, name in enumerate(names, 1)]
        self.screen.columns([*rows, [own, "my own file", ""]], indent="  ")
        by_number = {str(number): name for number, name in enumerate(names, 1)}
        while True:
            typed = self.screen.ask("Partner")
            if typed.lower() in ("q", "quit"):
                raise EOFError
            try:
                if typed == own:
                    return self._maker(str(Path(self.screen.ask("File").strip("'\"")).expanduser()))
                name = by_number.get(typed or "1") or known(typed, names, "partner")
            except InputError as error:
                self.screen.complain(error)
            else:
                return lambda seed: rules.quick_fight(name, seed)

    def _begin(self, make: Maker) -> None:
        self._make, encounter = make, make(self.seed)
        # A bad one is refused before anything is saved.
        named = filter(None, (self.settings["level"], self.settings["ally"]))
        foes, *_ = [load_agent(str(agent), encounter.rules, encounter.rows) for agent in named]
        table = self.table = Table.begin(
            encounter, self.seed, self.settings, saves.Save.create(COMMAND)
        )
        self._compiling.finish(encounter, foes)
        self.screen.say()
        self.screen.introduce(table, f"The foes are played by {self.settings['level']}.")
        self.screen.tell(table.now.said)

    def _fight(self) -> bool:
        """True if another is wanted."""
        assert self.table
        play = Play(self.screen, self.table)
        while True:
            play.run()
            if not self.table.now.settings.get("closed"):
                self.screen.field(self.table)
                self.screen.tell(self.table.recover())
            if (
                self.screen.pick("n next fight   u undo   q quit", {"n": "next", "u": "undo"})
                == "n"
            ):
                return True
            try:
                play.undo()
            except InputError as error:
                self.screen.complain(error)

    def _leave(self) -> None:
        if self.table and self.table.save:
            self.table.save.close(finished=self.table.waiting == "over")
        self.table = None
