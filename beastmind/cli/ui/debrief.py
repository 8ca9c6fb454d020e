"""What the coach says after a fight, and what the player can do about it."""

from functools import partial
from pathlib import Path

from beastmind.analysis.review import Mistake, Review, review_of
from beastmind.cli.ui.screen import Screen
from beastmind.cli.ui.solo import Play
from beastmind.cli.ui.waiting import progress_bar
from beastmind.errors import InputError
from beastmind.formats.saves import home
from beastmind.formats.written import first_free, write_page
from beastmind.table.recorded_fight import RecordedFight
from beastmind.table.streaks import note_result
from beastmind.views.journal import story
from beastmind.views.review_page import review_page
from beastmind.views.review_text import costliest, journal, summary

KIND = "review"  # of the files that it writes
RETRIES = {"r": "retry from there", "r2": "from the second", "r3": "from the third"}


def reviewed(table: RecordedFight) -> Review:
    with progress_bar() as bar:
        return review_of(table, partial(bar.advance, bar.add_task("Looking back", total=1)))


def show_review(screen: Screen, review: Review) -> None:
    screen.say()
    for line in [*summary(review), *costliest(review)]:
        screen.say(line)


def write_down(screen: Screen, path: Path, text: str) -> None:
    write_page(path, text, KIND)
    screen.say(f"Wrote {path}")


class Debrief:
    """For a fight that is over. `level` is the one to play next.

    Only one that has `just_ended` counts towards the player's run of results.
    """

    def __init__(self, play: Play, *, just_ended: bool = True) -> None:
        self._play, self._screen, self._table = play, play.screen, play.table
        self.level: str = play.settings["level"]
        self._suggestion = note_result(self._table) if just_ended else None
        self._review = reviewed(self._table)
        show_review(self._screen, self._review)
        if self._suggestion:
            self._screen.say(self._suggestion.why)

    def ask(self, onward: dict[str, str]) -> str | Mistake | None:
        """The key of one of the caller's answers, a mistake to retry, or None after an undo.

        Enter gives the first of those answers, and quitting raises EOFError.
        """
        retries = dict(zip(RETRIES, self._review.mistakes, strict=False))
        while self._table.waiting == "over":
            offers = onward | {key: RETRIES[key] for key in retries}
            if self._suggestion and self._suggestion.level != self.level:
                offers["s"] = f"switch to {self._suggestion.level}"
            offers |= {"j": "journal", "u": "undo"}
            question = "   ".join(f"{key} {what}" for key, what in offers.items())
            key = self._screen.pick(f"{question}   q quit", offers)
            if key in onward or key in retries:
                return retries.get(key, key)
            try:
                {"s": self._switch, "j": self._write_journal, "u": self._play.undo}[key]()
            except InputError as error:
                self._screen.complain(error)
        return None

    def _switch(self) -> None:
        assert self._suggestion
        self.level = self._suggestion.level
        self._screen.say(f"From the next fight on, the foes are played by {self.level}.")

    def _write_journal(self) -> None:
        table, folder = self._table, home() / "journals"
        for paragraph in story(table):
            self._screen.say()
            self._screen.say(paragraph)
        folder.mkdir(parents=True, exist_ok=True)
        stem = folder / (table.save.path.stem if table.save else "fight")
        self._screen.say()
        for suffix, write in ((".md", journal), (".html", review_page)):
            path = first_free(stem.with_suffix(suffix), KIND)
            write_down(self._screen, path, write(table, self._review))
