"""The solo game's pages."""

import pytest

from beastmind.solo.record import Record
from tests.web.test_playing import arcana, until


def test_todays_fight_ends_with_a_line_to_share(gm, rules):
    gm.open(f"/?game={rules.name}")
    gm.tap("more", "Today")
    until(gm, lambda: gm.is_over)
    line = Record.load(rules.name).results[0].line
    assert line in gm.page.text
    assert line in gm.open(f"/record?game={rules.name}").text


@arcana
def test_a_newcomer_gets_a_lesson_with_the_words_explained_and_can_skip_it(gm):
    text = gm.tap("quick", "Moss").text
    assert ("Lesson:" in text, "one Command before" in text, "Type skip" in text) == (
        True,
        True,
        False,
    )
    assert "Good play wins" in gm.tap("tools", "Skip the lesson").text


@arcana
def test_a_named_foe_is_fought_and_kept_and_a_rival_is_challenged(gm, home):
    gm.open("/foe?game=arcana-beast")
    assert 'Did you mean "tough"' in gm.refused("named", foes="Hag, tuogh")
    assert "u" not in gm.tap("named", foes="<u>Hag</u>, tough; 2 rats, minor").tags
    assert "against 75%" in gm.tap("oracle", line="Is she alone?", who="likely").text
    gm.tap("menu", "to the end")
    gm.tap("answers", "Keep")
    assert len([*home.glob("bestiary/*.yaml")]) == 2
    gm.open("/ladder?game=arcana-beast&rival=7")
    assert "one rival at a time" in gm.refused("challenge", rival=7)
    assert "Rival 1 of 10: Posy Tarn" in gm.tap("challenge").text


@arcana
@pytest.mark.all_playouts
def test_a_puzzle_gives_no_hint_until_it_is_answered(gm):
    page = gm.tap("more", "puzzle")
    assert "hint" not in page.forms
    assert gm.client.post("/game/hint", json={"step": page.step}).status_code == 422
    until(gm, lambda: "answers" in gm.page.forms)
    assert "The best is" in gm.page.text


def test_the_home_page_keeps_notes_and_the_oracles_answers(gm):
    gm.tap("note", line="<script>the miller lies</script>")
    page = gm.tap("twist")
    assert ("<script>the miller lies" in page.text, "A twist:" in page.text) == (True, True)
    assert "<script>the miller" not in page.html
