"""Working out a fight's review behind a progress bar, showing it, and writing it to files."""

from functools import partial
from pathlib import Path

from beastmind.analysis.review import Review, review_of
from beastmind.cli.ui.screen import Screen
from beastmind.cli.ui.waiting import progress_bar
from beastmind.formats.saves import home
from beastmind.formats.written import first_free, write_page
from beastmind.rules.live.fight import LiveFight
from beastmind.table.recorded_fight import RecordedFight
from beastmind.views.journal import journal, story
from beastmind.views.review_page import review_page
from beastmind.views.review_text import costliest, summary

FILE_KIND = "review"


def review_with_progress(fight: LiveFight) -> Review:
    with progress_bar() as bar:
        return review_of(fight, partial(bar.advance, bar.add_task("Looking back", total=1)))


def show_review(screen: Screen, review: Review) -> None:
    for line in ["", *summary(review), *costliest(review)]:
        screen.say(line)


def write_review(screen: Screen, path: Path, text: str) -> None:
    write_page(path, text, FILE_KIND)
    screen.say(f"Wrote {path}")


def write_journal(screen: Screen, fight: RecordedFight, review: Review) -> None:
    """Tell the fight's story, and write it to the data folder as Markdown and as HTML."""
    for paragraph in story(fight):
        screen.say()
        screen.say(paragraph)
    stem = home() / "journals" / (fight.save.path.stem if fight.save else "fight")
    stem.parent.mkdir(parents=True, exist_ok=True)
    screen.say()
    for suffix, render in ((".md", journal), (".html", review_page)):
        write_review(screen, first_free(stem.with_suffix(suffix), FILE_KIND), render(fight, review))
