"""The journal, the page, and `beastmind review`."""

import re
import shutil
from contextlib import closing
from html.parser import HTMLParser

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from typer.testing import CliRunner

from beastmind.analysis.review import review_of
from beastmind.cli.app import app
from beastmind.errors import InputError
from beastmind.table.recorded_fight import RecordedFight
from beastmind.table.saved_games import FightSave
from beastmind.views.journal import as_text, journal, story
from beastmind.views.review_page import review_page
from tests.coaching import SUDDEN_DEATH, finished, played, quick_table, sudden_death
from tests.talking import talk

pytestmark = pytest.mark.all_playouts
ODD = "<img src=x>*[a](b)*&amp;`"
MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes.update(name for name, _ in attributes)

    def handle_data(self, data):
        self.text += data


def review(*args, typed=""):
    return (
        CliRunner().invoke(app, ["review", *map(str, args)], typed, catch_exceptions=False).output
    )


@pytest.fixture
def lost():
    """The save of a fight that was thrown away."""
    table = finished(played(sudden_death(FightSave.create("play"), name="The drop"), "p"), 1, 6)
    table.save.close(finished=True)
    return table.save.path


def test_the_story_tells_a_fight_from_first_to_last_without_sums(rules):
    table = played(quick_table(rules, ally="greedy"), auto=True)
    told = " ".join(story(table))
    assert all(sheet.name in told for sheet in table.combatants())
    assert {"party": "The party wins.", "foes": "The foes win."}[table.winner] in told
    assert not re.search(r"\dd\d|[\[=/]", told)


def test_the_story_says_what_happened_once_however_the_dice_come():
    (told,) = [" ".join(story(finished(played(sudden_death(), "p"), ours=6, theirs=1)))]
    assert re.fullmatch(
        r"Ours comes up against Theirs\. Ours waits\. Theirs [\w ]+ Ours, who [\w ]+\."
        r" Ours [\w ]+ Theirs, and [\w ]+\. Theirs is knocked out\. The party wins\.",
        told,
    )


@given(st.text("a1. \\`*_[]()<>&#;|~!:-+=", min_size=1).filter(str.strip))
@example("1. a")
@example("123) a")
@example("12.")
@example("---")
def test_any_text_stays_text_in_markdown(text):
    page = Page(MARKDOWN.render(as_text(text)))
    assert (page.tags, page.text.strip()) == ({"p"}, text.strip())


def test_names_stay_text_in_the_journal_and_the_page():
    named = {side: SUDDEN_DEATH[side] | {"name": ODD + side} for side in SUDDEN_DEATH}
    table = finished(played(sudden_death(name=f"</title>{ODD}", **named), "p"), 1, 6)
    result = review_of(table)
    assert result.mistakes
    written, html = Page(MARKDOWN.render(journal(table, result))), review_page(table, result)
    assert "<" not in journal(table, result)
    assert written.tags == {"h1", "h2", "p", "em"}
    for page in (written, Page(html)):
        assert f"{ODD}party waits." in page.text
        assert f"</title>{ODD}" in page.text
        assert not {"img", "script", "link"} & page.tags
        assert not {"src", "href"} & page.attributes
    assert html.count('<circle class="point"') == len(result.attribution.points) > 1


def test_review_takes_the_latest_fight_and_writes_both_files(lost, tmp_path):
    before, files = lost.read_bytes(), (tmp_path / "a.html", tmp_path / "a.md")
    for _ in range(2):  # its own files are written over
        output = review("--html", files[0], "--markdown", files[1])
    assert output.startswith("The drop: lost.")
    for text in (output, *(file.read_text(encoding="utf-8") for file in files)):
        assert "round 1, Ours: Pass, instead of " in text
    assert lost.read_bytes() == before


@pytest.mark.parametrize("option", ["--markdown", "--html"])
def test_a_file_that_a_person_has_added_to_is_never_written_over(lost, tmp_path, option):
    review(option, path := tmp_path / "ours")
    text = path.read_text(encoding="utf-8")
    for edited in (f"{text}My notes\n", f"My notes\n{text}", text.replace("Ours", "Ash", 1)):
        path.write_text(edited, encoding="utf-8")
        with pytest.raises(InputError, match="not a review as beastmind wrote it"):
            review(option, path)
        assert path.read_text(encoding="utf-8") == edited


def test_the_journal_key_writes_beside_a_journal_that_was_edited(lost, home):
    talk(["play", lost], lambda _: "jj")
    (path,) = home.glob("journals/*.md")
    path.write_text(edited := f"{path.read_text()}My notes\n")
    talk(["play", lost], lambda _: "j")
    assert path.read_text() == edited
    assert "Ours waits." in path.with_stem(f"{path.stem}-2").read_text()


def test_a_review_takes_no_lock_so_a_read_only_folder_or_a_save_in_play_will_do(lost, tmp_path):
    (tmp_path / "shelf").mkdir()
    copy = shutil.copy(lost, tmp_path / "shelf")
    assert review(copy).startswith("The drop: lost.")
    assert [path.name for path in (tmp_path / "shelf").iterdir()] == [lost.name]
    with closing(FightSave(lost)):
        assert review(lost).startswith("The drop: lost.")


def test_a_retry_from_review_leaves_the_old_save_as_it_was(lost, home):
    before = lost.read_bytes()
    assert "Melee on Theirs  " in review(lost, "--retry")
    (new,) = home.glob("saves/*.jsonl")
    assert RecordedFight.resume(FightSave(new)).record.decisions == sudden_death().record.decisions
    assert lost.read_bytes() == before


def test_a_fight_that_has_not_begun_can_be_reviewed(rules, tmp_path):
    table = quick_table(rules, manual=["party", "foes"])
    table.retried(0, 1, save := FightSave.create("play"))
    save.close()
    assert "unfinished" in review("--html", tmp_path / "a.html", "--markdown", tmp_path / "a.md")


def test_review_refuses_what_it_cannot_read_or_must_not_overwrite(tmp_path):
    notes = tmp_path / "notes.md"
    notes.write_text("My campaign\n")
    for args, message in [
        ((), "no fight to review"),
        ((tmp_path / "gone.jsonl",), "no save at"),
        ((notes,), "damaged"),
        (("--markdown", notes), "is not a review"),
        (("--html", notes), "is not a review"),
        (("--html", tmp_path / "a", "--markdown", tmp_path / "a"), "a file each"),
    ]:
        with pytest.raises(InputError, match=message):
            review(*args)
    assert notes.read_text() == "My campaign\n"


def test_a_gms_fight_with_rulings_can_be_reviewed_but_not_retried(tmp_path):
    table = sudden_death(FightSave.create("gm"))
    table.rule("add theirs")
    table.hand_in([1])
    table.rule("remove theirs 2")
    finished(played(table, "p"), ours=1, theirs=6).save.close()
    assert "Pass, instead of" in review("--html", tmp_path / "a.html")
    with pytest.raises(InputError, match="can be retried"):
        review("--retry")
