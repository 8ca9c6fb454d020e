"""The record, the rating, the ladder, today's fight and partners who grow."""

import json
import random
import re
from pathlib import Path

import pytest

from beastmind.errors import InputError
from beastmind.formats.documents import Document
from beastmind.rules.ruleset import ruleset
from beastmind.solo import matchups
from beastmind.solo.matchups import daily_file, matchup, rivals
from beastmind.solo.partners import OwnPartner, find_partner, player_of
from beastmind.solo.record import EXPERT_RATING, Record, Result, rating_of
from beastmind.table.partner_builder import Question, build_from, keep_partner, sheet_in_words
from tests.solo.support import Sitting

ARCANA = ruleset("arcana-beast")
arcana = pytest.mark.xdist_group("arcana-beast")


def test_a_rating_covers_the_true_strength_of_simulated_players():
    rng, covered, margins = random.Random(0), 0, []
    for _ in range(100):
        strength, results = rng.gauss(1550, 200), []
        for _ in range(40):
            chance = rng.uniform(0.6, 0.9)
            odds = chance / (1 - chance) * 10 ** ((strength - EXPERT_RATING) / 400)
            winner = "party" if rng.random() < odds / (1 + odds) else "foes"
            results.append(Result("", "", 0, "quick", "", "", "regular", winner, True, chance))
        rating = rating_of(results)
        covered += abs(rating.value - strength) <= rating.margin
        margins.append(rating.margin)
    assert covered >= 90
    assert max(margins) < 300


@arcana
def test_a_fight_counts_once_and_is_rated_only_if_it_was_the_players_first_sight_of_the_dice():
    sitting = Sitting(ARCANA, {"kind": "quick"})
    assert re.search(r"Your rating is \d+ \+/-\d+ \(\+\d+\)", sitting.finish(win=True))
    sitting.type("u")
    assert "rating" not in sitting.finish(win=False)
    for lines in (["n", "1", "u"], ["n", "auto"]):
        for line in lines:
            sitting.type(line)
        sitting.finish(win=True)
    results = Record.load(ARCANA.name).results
    assert [bool(one.chance) for one in results] == [True, False, False]
    assert (results[0].won, [one.own_play for one in results]) == (True, [True, True, False])


@arcana
def test_a_record_that_cannot_be_read_is_left_alone_and_play_goes_on(home):
    (home / "records").mkdir(parents=True)
    (path := home / "records/arcana-beast.json").write_text('{"format": 2}')
    assert "newer beastmind" in Sitting(ARCANA, {"kind": "quick"}).finish(win=True)
    assert path.read_text() == '{"format": 2}'


def test_the_ladder_is_climbed_in_order_from_novice_to_master(rules):
    ladder = rivals(rules)
    assert len({one.name for one in ladder}) == len({one.trick for one in ladder}) == 10
    with pytest.raises(InputError, match="one rival at a time"):
        Sitting(rules, {"kind": "rival", "rival": 1})
    sitting, levels = Sitting(rules, {"kind": "rival"}, level="expert"), []
    sitting.finish(win=False)
    assert sitting.session.prompt.answers["n"] == "rematch"
    for rival in ladder:
        sitting.type("n")
        assert (sitting.fight.header.name, sitting.fight.header.not_simulated) == (rival.name, [])
        levels.append(sitting.session.settings["level"])
        told = sitting.finish(win=True)
    assert levels[::2] == levels[1::2] == ["novice", "regular", "veteran", "expert", "master"]
    assert "top of the ladder" in told
    sitting.type("n")
    assert (sitting.session.terms["kind"], sitting.session.settings["level"]) == ("quick", "expert")


def test_todays_fight_is_the_same_whoever_plays_it(rules, monkeypatch):
    monkeypatch.setattr(matchups, "today", lambda: "2031-03-09")
    first, second = (
        Sitting(rules, {"kind": "daily"}, *own) for own in [(1, "novice"), (2, "master")]
    )
    for sitting in (first, second):
        while sitting.session.waiting == "choice":
            sitting.type("1")
    assert first.fight.log() == second.fight.log()
    shared = r"^beastmind 2031-03-09, .*: \w+ (won|lost) in .* \((.*)\)\.$"
    assert [re.search(shared, one.said, re.M)[2] for one in (first, second)] == [
        "first try",
        "a replay",
    ]
    monkeypatch.setattr(matchups, "today", lambda: "2031-03-10")
    assert Sitting(rules, {"kind": "daily"}).fight.header.name != first.fight.header.name


def test_every_days_fight_loads_whole(rules):
    for row in map(json.loads, daily_file(rules).read_text().splitlines()):
        unused = player_of(rules, row["partner"]).against(row["fight"]).not_simulated
        assert all(one.startswith(row["partner"]) for one in unused)


def built(*more, effect="sap"):
    answers = ["Ash", "fire", "beast", "bruiser", "thick hide", *effect.split(";"), "Cinder"]
    return [*answers, "Wren", "spirit", "technique", "hardy", "scholar", "blunt", *more, "nothing"]


@arcana
def test_the_builder_covers_specials_effects_qualities_and_evolutions():
    more = ["a second special", "Scorched", "Brand", "a second quality", "flight"]
    more += ["an evolution", "Pyre", "brawn", "agility", "round 3"]
    sheet = build_from(ARCANA, built(*more, effect="my own mix;poison, drain"))
    words = "\n".join(sheet_in_words(ARCANA, sheet))
    for expected in (
        "Cinder: rank 2, melee, Poisoned, drains",
        "Scorched: 2 damage a turn",
        "Flight",
    ):
        assert expected in words
    assert sheet["evolutions"] == [
        {"name": "Pyre", "stage": 2, "brawn": 5, "agility": 3, "trigger": "round 3"}
    ]
    assert Sitting(ARCANA, {"kind": "quick", "partner": str(keep_partner(sheet))}).finish(win=True)
    with pytest.raises(InputError, match="cannot play that"):
        build_from(ARCANA, built(effect="my own mix;it glows"))
    assert isinstance(build_from(ARCANA, built()[:-1]), Question)


@arcana
def test_a_built_partner_trains_and_unlocks_a_stage_in_its_own_file():
    path = keep_partner(build_from(ARCANA, built()))
    path.write_text(f"# my first\n{path.read_text()}")
    sitting = Sitting(ARCANA, {"kind": "quick", "partner": find_partner(ARCANA, "ASH")})
    sitting.finish(win=False)
    assert "t" not in sitting.session.prompt.answers
    told = ""
    for _ in range(6):
        sitting.type("n")
        told += sitting.finish(win=True)
        told += sitting.type("t") + sitting.type("") + sitting.type("")
        assert "t" not in sitting.session.prompt.answers
    (sheet,) = Document.read(path).data["party"]
    assert "Ash unlocks Stage 2" in told
    assert [form["stage"] for form in sheet["evolutions"]] == [2]
    assert "Heavy Blows" in [one["name"] for one in sheet["qualities"]]
    assert path.read_text().startswith("# my first\n")
    assert OwnPartner.at(ARCANA, str(path)).standing.startswith("6 wins in 7 fights")


@arcana
def test_a_partner_keeps_what_it_has_used_up_and_a_party_file_elsewhere_does_not(home, tmp_path):
    text = "party: [{based_on: Moss, name: Fern, current_hp: 5}]\n"
    (home / "partners").mkdir(parents=True)
    for path in (home / "partners/fern.yaml", tmp_path / "fern.yaml"):
        path.write_text(text)
        sitting = Sitting(ARCANA, {"kind": "quick", "partner": str(path)})
        sitting.fight.rule("hp fern 3")
        salve = next(one for one in sitting.fight.choices() if "Salve" in one.text)
        sitting.session.take_option([salve.id])
        sitting.finish(win=True)
        encounter = matchup(ARCANA, sitting.session.terms, "regular", 0).encounter
        salves = int(encounter.fight[0].beasts[0].binder.items.sum())
        assert salves == (Path(path).parent == tmp_path)
