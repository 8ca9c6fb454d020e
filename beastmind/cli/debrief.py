"""What the coach says after a fight, and what the player can do about it."""

from beastmind.cli.play import Play
from beastmind.cli.review_page import review_page
from beastmind.cli.screen import Screen
from beastmind.errors import InputError
from beastmind.table.journal import story
from beastmind.table.review import Review, review_of
from beastmind.table.saves import home
from beastmind.table.streaks import note_result
from beastmind.table.verdict import MOST_SHOWN, costliest, journal, summary


def show_review(screen: Screen, review: Review) -> None:
    screen.say()
    for line in [*summary(review), *costliest(review)]:
        screen.say(line)


class Debrief:
    """For a fight that has just ended. `level` is the one to play next."""

    def __init__(self, play: Play) -> None:
        self._play, self._screen, self._table = play, play.screen, play.table
        self.level: str = self._table.now.settings["level"]
        self._review = review_of(self._table)
        show_review(self._screen, self._review)
        self._suggestion = note_result(self._table)
        if self._suggestion:
            self._screen.say(self._suggestion.why)

    def ask(self, onward: dict[str, str]) -> str | None:
        """The key of one of the caller's own answers, or None if the fight is open again.

        Enter gives the first of them, and quitting raises EOFError.
        """
        mistakes = enumerate(self._review.mistakes[:MOST_SHOWN], 1)
        retries = {"r" + str(place) * (place > 1): mistake for place, mistake in mistakes}
        while self._table.waiting == "over":
            offers = onward | {key: "retry from there" if key == "r" else "" for key in retries}
            if self._suggestion and self._suggestion.level != self.level:
                offers["s"] = f"switch to {self._suggestion.level}"
            offers |= {"j": "journal", "u": "undo"}
            question = "   ".join(f"{key} {what}" for key, what in offers.items() if what)
            key = self._screen.pick(f"{question}   q quit", {k: offers[k] or k for k in offers})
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
            stem.with_suffix(suffix).write_text(write(table, self._review), encoding="utf-8")
            self._screen.say(f"Wrote {stem.with_suffix(suffix)}")
