"""`beastmind play` between fights: resuming, picking a partner, and what comes next."""

import secrets
from collections.abc import Callable
from pathlib import Path

from beastmind.agents.roster import lasting_name, load_agent
from beastmind.cli.play import Play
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

    def run(self, source: str | None) -> None:
        announce_compiling(self.screen.say)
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
            if not self._offer_saves():
                self._begin(self._pick_partner())
        elif source.endswith(saves.SUFFIX) and Path(source).is_file():
            self._resume(Table.resume(saves.Save(Path(source))))
        else:
            self._begin(self._maker(source))

    def _offer_saves(self) -> bool:
        for save in saves.unfinished(COMMAND):
            try:
                table = Table.resume(save)
            except InputError as error:
                self.screen.say(f"Skipping a save. {error}")
                save.close()
                continue
            if self.system in (None, table.rules.name):
                when = table.narrator.heading(table.fight)[0].split("   ")[0].lower()
                question = f'Resume "{table.about["name"]}", {when}? [Y/n, d drops it]'
                answer = self._answer(question, {"": "y", "yes": "y", "no": "n", "drop": "d"})
                if answer == "y":
                    self._resume(table)
                    return True
                save.close(finished=answer == "d")
                if answer == "n":
                    break
        return False

    def _answer(self, question: str, words: dict[str, str]) -> str:
        while True:
            typed = self.screen.ask(question).lower()
            if typed in ("q", "quit"):
                raise EOFError
            if typed in words or typed in words.values():
                return words.get(typed, typed)

    def _resume(self, table: Table) -> None:
        self.table, self.system = table, table.rules.name
        self.screen.tell([line for moment in table.history[-6:] for line in moment.said][-8:])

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
        for agent in filter(None, (self.settings["level"], self.settings["ally"])):
            load_agent(str(agent), encounter.rules)  # refuse a bad one before anything is saved
        table = self.table = Table.begin(
            encounter, self.seed, self.settings, saves.Save.create(COMMAND)
        )
        self.screen.say()
        self.screen.say(
            f"{encounter.name}. The foes are played by {self.settings['level']}.", "bold"
        )
        for line in table.narrator.scene(table.fight):
            self.screen.say(f"  {line}")
        for sheet in {tuple(s.about): s for s in table.combatants() if s.side == "foes"}.values():
            self.screen.say(f"  {sheet.about[0]}")
        if encounter.not_simulated:
            self.screen.say(f"  Not simulated: {', '.join(encounter.not_simulated)}.")
        self.screen.tell(table.now.said)

    def _fight(self) -> bool:
        """True if another is wanted."""
        assert self.table
        play = Play(self.screen, self.table)
        while True:
            play.run()
            play.show()
            if not self.table.now.settings.get("recovered"):
                self.screen.tell(self.table.recover())
            words = {"next": "n", "again": "n", "a": "n", "undo": "u"}
            if self._answer("n next fight   u undo   q quit", words) == "n":
                return True
            try:
                play.undo()
            except InputError as error:
                self.screen.complain(error)

    def _leave(self) -> None:
        if self.table and self.table.save:
            self.table.save.close(finished=self.table.waiting == "over")
        self.table = None
