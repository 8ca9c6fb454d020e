"""What the coach says after a fight, and what the player can do about it."""

from pathlib import Path

from beastmind.cli.play import Play
from beastmind.cli.review_page import review_page
from beastmind.cli.screen import Screen
from beastmind.errors import InputError
from beastmind.table.journal import story
from beastmind.table.review import Review, review_of
from beastmind.table.saves import home
from beastmind.table.streaks import note_result
from beastmind.table.verdict import costliest, journal, summary

RETRIES = {"r": "retry from there", "r2": "from the second", "r3": "from the third"}


def show_review(screen: Screen, review: Review) -> None:
    screen.say()
    for line in [*summary(review), *costliest(review)]:
        screen.say(line)


def write_down(screen: Screen, path: Path, text: str) -> None:
    path.write_text(text, encoding="utf-8")
    screen.say(f"Wrote {path}")


class Debrief:
    """For a fight that has just ended. `level` is the one to play next."""

    def __init__(self, play: Play) -> None:
        self._play, self._screen, self._table = play, play.screen, play.table
        self.level: str = play.settings["level"]
        self._review = review_of(self._table)
        show_review(self._screen, self._review)
        self._suggestion = note_result(self._table)
        if self._suggestion:
            self._screen.say(self._suggestion.why)

    def ask(self, onward: dict[str, str]) -> str | None:
        """The key of one of the caller's own answers, or None if the fight is open again.

        Enter gives the first of them, and quitting raises EOFError.
        """
        retries = dict(zip(RETRIES, self._review.mistakes, strict=False))
        while self._table.waiting == "over":
            offers = onward | {key: RETRIES[key] for key in retries}
            if self._suggestion and self._suggestion.level != self.level:
                offers["s"] = f"switch to {self._suggestion.level}"
            offers |= {"j": "journal", "u": "undo"}
            question = "   ".join(f"{key} {what}" for key, what in offers.items())
            key = self._screen.pick(f"{question}   q quit", offers)
            try:
                if key in onward:
                    return key
                if key in retries:
                    self._play.retry(retries[key].at)
                else:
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
            write_down(self._screen, stem.with_suffix(suffix), write(table, self._review))
