"""The journal, the page, and `beastmind review`."""

import re
from html.parser import HTMLParser

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from typer.testing import CliRunner

from beastmind.cli.app import app
from beastmind.cli.review_page import review_page
from beastmind.errors import InputError
from beastmind.table.game import Table
from beastmind.table.journal import as_text, story
from beastmind.table.review import review_of
from beastmind.table.saves import Save
from beastmind.table.verdict import journal
from tests.coaching import SUDDEN_DEATH, finished, played, quick_table, sudden_death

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
    table = finished(played(sudden_death(Save.create("play"), name="The drop"), "p"), 1, 6)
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
    assert html.count('<circle class="point"') == len(result.points) > 1


def test_review_takes_the_latest_fight_and_writes_both_files(lost, tmp_path):
    before, files = lost.read_bytes(), (tmp_path / "a.html", tmp_path / "a.md")
    for _ in range(2):  # its own files are written over
        output = review("--html", files[0], "--markdown", files[1])
    assert output.startswith("The drop: lost.")
    for text in (output, *(file.read_text(encoding="utf-8") for file in files)):
        assert "round 1, Ours: Pass, instead of " in text
    assert lost.read_bytes() == before


def test_a_retry_from_review_leaves_the_old_save_as_it_was(lost, home):
    before = lost.read_bytes()
    assert "Melee on Theirs  " in review(lost, "--retry")
    (new,) = home.glob("saves/*.jsonl")
    assert Table.resume(Save(new)).fight.decisions == sudden_death().fight.decisions
    assert lost.read_bytes() == before


def test_a_fight_that_has_not_begun_can_be_reviewed(rules, tmp_path):
    table = quick_table(rules, manual=["party", "foes"])
    table.copied_to(save := Save.create("play"))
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
    table = sudden_death(Save.create("gm"))
    table.rule("add theirs")
    table.hand_in([1])
    table.rule("remove theirs 2")
    finished(played(table, "p"), ours=1, theirs=6).save.close()
    assert "Pass, instead of" in review("--html", tmp_path / "a.html")
    with pytest.raises(InputError, match="can be retried"):
        review("--retry")
