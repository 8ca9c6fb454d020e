"""Bare `beastmind`: the solo player's home menu."""

from collections.abc import Callable
from contextlib import suppress

from beastmind.agents.roster import LEVELS
from beastmind.cli.commands.play import PlayMenu, play_options
from beastmind.cli.ui.dialogs import Dialogs
from beastmind.cli.ui.screen import Screen
from beastmind.cli.ui.terminal import Terminal
from beastmind.cli.ui.waiting import announce_compiling
from beastmind.errors import InputError
from beastmind.rules.adventuring import adventure_rules
from beastmind.rules.registry import DEFAULT_SYSTEM, SYSTEMS
from beastmind.rules.ruleset import ruleset
from beastmind.rules.session_settings import SoloTerms
from beastmind.solo.matchups import today
from beastmind.solo.named_foes import foes_in
from beastmind.solo.partners import partners_by_name
from beastmind.solo.record import Record, latest_game
from beastmind.table.library import SavedGame, find_saved, unfinished_games
from beastmind.table.partner_builder import has_a_builder
from beastmind.table.saved_games import GM
from beastmind.views.record_text import daily_line, ladder_line, record_lines, result_row, rungs

MOST_SAVES, MOST_RESULTS = 9, 8
FOE_HELP = (
    'Name any foe, as in "Bog Hag, tough, tactical" or "2 Leech, minor". Put ; between kinds.'
)
LEVEL_NOTES = (
    "makes many mistakes",
    "makes some",
    "makes a few",
    "makes almost none",
    "thinks ahead",
)
BACK, BUILD = "back", "build a new one"


class Home:
    """Quitting anything comes back here. Each item keeps its number."""

    def __init__(self, screen: Screen) -> None:
        self._screen, self._options = screen, play_options()
        self._choose_game(system if (system := latest_game()) in SYSTEMS else None)

    def _choose_game(self, system: str | None) -> None:
        self._rules = ruleset(system or DEFAULT_SYSTEM)
        results = Record.if_readable(self._rules.name).results
        for level in [one.level for one in results if one.kind == "quick" and one.level in LEVELS][
            -1:
        ]:
            self._options.settings["level"] = level

    def _unfinished(self) -> list[SavedGame]:
        return [one for one in unfinished_games(MOST_SAVES) if one.command != GM]

    def _items(self) -> dict[str, tuple[Callable[[PlayMenu], object], str]]:
        rules, record = self._rules, Record.if_readable(self._rules.name)
        latest = next(
            (f"{one.title}, {one.when}." for one in self._unfinished()), "Nothing is unfinished."
        )
        own, level = ", ".join(partners_by_name(rules)), self._options.settings["level"]
        rating = f"Rating {record.rating}." if any(one.chance for one in record.results) else ""
        return {
            "Continue": (self._continue, latest),
            "Quick fight": (self._playing("quick"), "A fair fight, found for your partner."),
            "Today's fight": (self._playing("daily"), daily_line(record, today())),
            "Puzzle": (self._playing("puzzle"), "Find the one best turn."),
            "Ladder": (self._ladder, ladder_line(rules, record)),
            "Foe of my own": (self._named_foe, "Name anything, and fight it."),
            "Adventures": (lambda menu: menu.campaigns().play(None), "Fights within a story."),
            "My partners": (self._partners, own or "Build one that grows."),
            "My record": (self._record, rating),
            "Browser": (self._browser, "Play on a screen, with tokens and dice."),
            "Level": (self._level, f"The foes are played by {level}."),
            "Game": (self._game, rules.title),
        }

    def run(self) -> None:
        screen = self._screen
        while True:
            items = self._items()
            screen.say()
            screen.say(f"beastmind: {self._rules.title}", "bold")
            usual = "Continue" if self._unfinished() else "Quick fight"
            abouts = {name: about for name, (_, about) in items.items()}
            name = Dialogs(screen).pick(f"Enter: {usual.lower()}   q quit", abouts, usual)
            self._options.seed += 1000
            terminal = Terminal(screen)
            try:
                with terminal.handling_exit():
                    items[name][0](PlayMenu(terminal, self._rules.name, self._options))
            except InputError as error:
                screen.complain(error)

    def _playing(self, kind: str) -> Callable[[PlayMenu], None]:
        terms: SoloTerms = {"kind": kind}  # type: ignore[typeddict-item]
        return lambda menu: menu.play_on(menu.begin(terms))

    def _continue(self, menu: PlayMenu) -> None:
        if not (saves := self._unfinished()):
            raise InputError("nothing is unfinished.")
        named = {f"{one.title} ({one.when})": one for one in saves}
        name = (
            Dialogs(self._screen).pick("Continue", dict.fromkeys(named, ""))
            if len(named) > 1
            else next(iter(named))
        )
        menu.system = None
        menu.run(str(find_saved(named[name].name)), None)

    def _ladder(self, menu: PlayMenu) -> None:
        if not (ladder := rungs(self._rules, Record.load(self._rules.name))):
            raise InputError(f"{self._rules.title} has no ladder.")
        names = [one.rival.name for one in ladder]
        abouts = {rival.name: f"{rival.level}, {state}" for _, rival, state in ladder}
        usual = next((one for one in ladder if one.state == "next"), ladder[-1]).rival.name
        at = names.index(Dialogs(self._screen).pick(f"Rival (Enter: {usual})", abouts, usual))
        if ladder[at].state == "ahead":
            raise InputError(f"{usual} comes first.")
        menu.play_on(menu.begin({"kind": "rival", "rival": at}))

    def _named_foe(self, menu: PlayMenu) -> None:
        self._screen.say(FOE_HELP)
        terms: SoloTerms = {"kind": "named"}
        while typed := self._screen.ask_or_quit("Foe (Enter goes back)"):
            try:
                terms["foes"] = foes_in(typed)
                session = menu.begin(terms)
            except InputError as error:
                self._screen.complain(error)
            else:
                menu.play_on(session)

    def _partners(self, menu: PlayMenu) -> None:
        rules, dialogs, own = self._rules, Dialogs(self._screen), partners_by_name(self._rules)
        if not (own or has_a_builder(rules)):
            raise InputError(f"{rules.title} has no builder. Give `beastmind play` a party file.")
        options = {name: one.standing for name, one in own.items()}
        options |= {BUILD: ""} if has_a_builder(rules) else {}
        if (name := dialogs.pick("Partner", options | {BACK: ""})) == BUILD:
            dialogs.build(rules)
        elif name != BACK:
            between, party = adventure_rules(rules.name), own[name].party
            lines = [*between.sheet_lines(party), *between.status_lines(party)]
            self._screen.tell(
                ["", *(f"  {line}" for line in lines), f"  Its sheet is {own[name].path}"]
            )
            if self._screen.pick("A quick fight? [Y/n]", {"y": "yes", "n": "no"}) == "y":
                menu.play_on(menu.begin({"kind": "quick", "partner": str(own[name].path)}))

    def _record(self, _: PlayMenu) -> None:
        screen, record = self._screen, Record.load(self._rules.name)
        screen.say()
        for line in record_lines(self._rules, record) or ["Finish a fight, and it appears here."]:
            screen.say(line)
        screen.columns([result_row(one) for one in record.results[-MOST_RESULTS:]], "  ")
        if played := record.daily(today()):
            screen.say(played.line)
        screen.ask("Enter goes back")

    def _browser(self, _: PlayMenu) -> None:
        from beastmind.cli.commands.web import web

        web(None, None, share=False, browser=True)

    def _level(self, _: PlayMenu) -> None:
        levels, now = dict(zip(LEVELS, LEVEL_NOTES, strict=True)), self._options.settings["level"]
        self._options.settings["level"] = Dialogs(self._screen).pick("Level", levels, now)

    def _game(self, _: PlayMenu) -> None:
        self._choose_game(Dialogs(self._screen).pick("Game", dict.fromkeys(SYSTEMS, "")))


def home() -> None:
    screen = Screen(plain=False)
    announce_compiling(screen.say)
    with suppress(EOFError):
        Home(screen).run()
