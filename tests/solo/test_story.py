"""Notes, the oracle, the foes' lines, and stepping aside from an adventure."""

import re
from collections import Counter

import pytest

from beastmind.adventures.catalog import built_in_adventures
from beastmind.errors import InputError
from beastmind.rules.encounters import load_encounter
from beastmind.rules.ruleset import ruleset
from beastmind.solo.content import solo_content
from beastmind.solo.oracle import answer_to, story_lines
from beastmind.table.adventure_session import AdventureSession
from beastmind.table.opening import open_adventure
from beastmind.table.solo_session import SoloSession
from beastmind.views.campaign_story import CampaignStory
from beastmind.views.journal import story
from tests.solo.support import Sitting, options

ARCANA = ruleset("arcana-beast")
arcana = pytest.mark.xdist_group("arcana-beast")


def test_the_oracle_says_yes_as_often_as_its_odds_say():
    answers = Counter(answer_to(roll, 75) for roll in range(1, 101))
    yes, no = {"Yes, and...": 15, "Yes.": 45, "Yes, but...": 15}, {"No, but...": 5, "No.": 15}
    assert answers == yes | no | {"No, and...": 5}
    for typed, chance in (("Unlikely: rain?", 0.25), ("60% rain", 0.6), ("rain", 0.5)):
        told = [story_lines(f"oracle {typed}", seed) for seed in range(600)]
        assert all(lines[0].startswith("Rain? ") for lines in told)
        assert sum(": Yes" in lines[0] for lines in told) / 600 == pytest.approx(chance, abs=0.06)
    assert sum(len(lines) == 2 for lines in told) / 600 == pytest.approx(0.09, abs=0.04)
    assert not any("{" in story_lines("twist", seed)[0] for seed in range(100))


def test_a_file_replaces_the_oracles_tables(home):
    home.mkdir()
    (path := home / "oracle.yaml").write_text(
        "Odds: {sure: 99}\ntwists: ['{Beast} meets {person}.']\n"
        "tables:\n  beast: a yak\n  PERSON: [Bo]\n"
    )
    assert story_lines("twist", 0) == ["A twist: A yak meets Bo."]
    assert "against 99%" in story_lines("oracle sure", 0)[0]
    for text, cause in [
        ("twists:\n  - '{persn} waves.'", 'line 2: no table "persn"'),
        ("odds: {sure: 100}", "line 1"),
        ("tables: {person: []}", "line 1"),
        ("format: 2", "line 1"),
    ]:
        path.write_text(text)
        with pytest.raises(InputError, match=cause):
            story_lines("twist", 0)
    assert story_lines("note still works", 0) == ["still works"]


@arcana
def test_a_note_at_any_prompt_goes_into_the_journal():
    sitting = Sitting(ARCANA, {"kind": "quick"})
    for line in (
        "note At a menu.",
        "c",
        "NOTE: In a submenu.",
        "",
        "dice own",
        "1",
        "note At a roll.",
    ):
        sitting.type(line)
    assert sitting.session.waiting == "roll"
    for line in ("auto", "note At the end.", "oracle Was it worth it?"):
        sitting.type(line)
    told = " ".join(story(sitting.fight))
    assert re.search("At a menu.*In a submenu.*At a roll.*At the end.*Was it worth it", told)
    assert "n" in sitting.session.prompt.answers


@arcana
@pytest.mark.parametrize("ending", ["flees", "wins"])
def test_a_foe_speaks_when_it_opens_is_hurt_and_flees_or_wins(ending):
    says = {"opens": "Hello.", "hurt": "winces.", "flees": "Goodbye.", "wins": "Mine."}
    foes = {"based_on": "Mudpup", "count": 2, "hp": 40, "says": says, "behavior": "none"}
    encounter = load_encounter({"party": {"based_on": "Ember", "hp": 90}, "foes": foes})
    session = SoloSession.of(encounter, options(), lambda _: None)
    last = "surrender mudpup 2" if ending == "flees" else "hp ember 0"
    for ruling in ("hp mudpup 1 19", "hp mudpup 2 19", last):
        session.advance()
        session.fight.rule(ruling)
    session.advance()
    spoken = [line for line in session.log() if '"' in line or "winces" in line]
    last_words = 'Mudpup 2: "Goodbye."' if ending == "flees" else 'Mudpup 1: "Mine."'
    assert spoken == ['Mudpup 1: "Hello."', "Mudpup 1 winces.", last_words]


def test_an_adventure_is_left_for_a_test_and_a_fight_and_taken_up_again(rules):
    source, partner = next(iter(built_in_adventures(rules.name))), next(iter(rules.partners()))
    session = open_adventure(source, rules.name, partner, options(), lambda _: None)
    session.advance()
    campaign, example = session.campaign, solo_content(rules)["test"]["example"]
    before = campaign.state.scene, [one.text for one in campaign.prompt().options]
    rolled = ["\n".join(map(str, session.answer(f"test {example}"))) for _ in range(5)]
    assert all(re.search(r"\[[\d ]+]", one) for one in rolled)
    assert len(set(rolled)) > 1

    session.answer("fight Mire Toad, minor")
    session.answer("note Mid-fight.")
    session.close()
    session = AdventureSession.resume(campaign.save.path, None, None, options())
    session.advance()
    assert session.fight.header.name == "Against Mire Toad"
    assert "not a choice" in str(session.answer("fight")[0])
    session.answer("auto")
    campaign = session.campaign
    assert (campaign.state.scene, [one.text for one in campaign.prompt().options]) == before
    assert re.search("Mire Toad.*Mid-fight", CampaignStory(campaign).markdown(), re.S)
    session.answer("fight")
    assert session.fight
    session.answer("u")
    assert session.fight is None
