import json

import pytest

from beastmind.analysis.simulation import sheets_of
from beastmind.errors import InputError
from beastmind.games.blood_aria.sheets.schema import CONTENT, Creature, Wanderer
from beastmind.rules.encounters import load_encounter
from beastmind.rules.ruleset import ruleset
from beastmind.solo.partners import player_of
from beastmind.solo.quick_fights import fair_fight
from tests.blood_aria.scenes import Night, creature, encounter, wanderer

MARKET = (CONTENT / "encounters" / "night-market.yaml").read_text(encoding="utf-8")

UNROLLED = 'Night Rat\'s "constitution, intelligence, wisdom, charisma"'


def load(tmp_path, text):
    path = tmp_path / "scene.yaml"
    path.write_bytes(text.encode())
    return load_encounter(path)


def test_the_night_market():
    market = load_encounter("night-market")
    sheets = sheets_of(market, "party") + sheets_of(market, "foes")
    assert {sheet.name: sheet.hp for sheet in sheets} == {
        "Akane": 9, "Gen": 10, "Night Rat": 4, "Gutter Whelp 1": 1, "Gutter Whelp 2": 1,
    }  # fmt: skip
    assert market.not_simulated == [UNROLLED]


@pytest.mark.parametrize(
    ("old", "new"),
    [("\n", "\r\n"), ("# Characters", "\ufeff# Characters"), ("hitPoints", "Hit Points"),
     ("hitPoints", "hp"), ("armorClass", "armour_class"), ("38", "38 (5d8 + 15)"),
     ("initiative: 2", "initiative: +2"), ("role: elite", "Role: Elite"), ("strength", "STR"),
     ("behavior", "behaviour"), ("[true-Silver blade]", "true-Silver blade"),
     ("abilityScores", "stats")],
)  # fmt: skip
def test_a_file_as_people_type_it_is_the_same_scene(tmp_path, old, new):
    assert old in MARKET
    typed = load(tmp_path, MARKET.replace(old, new))
    assert typed.fight.tobytes() == load_encounter("night-market").fight.tobytes()
    assert typed.not_simulated == [UNROLLED]


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [("intensity: 3", "intensty: 3", 19, 'Did you mean "intensity"?'),
     ("hitPoints", "hitPoint", 20, 'Did you mean "hitPoints"?'),
     ("count", "cuont", 26, 'Did you mean "count"?'),
     ("level", "levl", 8, 'Did you mean "level"?'),
     ("edges", "edge", 10, 'Did you mean "edges"?'),
     ("role: elite", "roel: elite", 17, 'Did you mean "role"?'),
     ("dexterity: 16", "dexterty: 16", 23, 'Did you mean "dexterity"?'),
     ("blood: 3", "blod: 3", 4, 'Did you mean "blood"?'),
     ("role: elite", "role: elit", 17, 'Did you mean "elite"?'),
     ("tactical", "tactcal", 24, 'Did you mean "tactical"?'),
     (", charisma: 9", "", 9, '"charisma" is missing'),
     ("stars: 3", "stars: 6", 18, "less than or equal to 5"),
     ("intensity: 3", "intensity: 0", 19, "greater than or equal to 1"),
     ("stars: 3", "stars: true", 18, "expected a number"),
     ("stars: 3", "stars: 3\n    Stars: 2", 19, "given twice"),
     ("blood: 3", "blood: 5", 4, "at most 4"),
     ("count: 2", "count: 22", 26, "at most 24"),
     ("behavior: pack", "protects: Night Bat", 30, 'Did you mean "Night Rat"?'),
     ("behavior: pack", "based_on: Ash Hond", 30, 'Did you mean "Ash Hound"?'),
     ("blood: 3", "house_rules: {threshold_by_intensity: [7, 8, 9, 10, 11, 12]}", 4, "not 8")],
)  # fmt: skip
def test_a_bad_file_gets_its_line_and_cause(tmp_path, old, new, line, cause):
    with pytest.raises(InputError) as error:
        load(tmp_path, MARKET.replace(old, new, 1))
    assert f"scene.yaml line {line}: " in str(error.value)
    assert cause in str(error.value)


def test_unused_fields_are_kept_shown_and_listed(tmp_path):
    exported = """
    id: 7
    status: alive
    reputation: feared in the docks
    createdAt: 2026-01-02
    kept: {odd: .nan}
    inventory: [{name: rope, quantity: 2}, {name: bad knee, consequence: true, severity: 1}]"""
    details = "\n    details: {bite: +4 to hit}\n    country: Japan\n    hitDice: 5d8\n    level: 9"
    text = MARKET.replace("name: Gen", "name: Gen" + exported).replace("Rat\n", f"Rat{details}\n")
    scene = load(tmp_path, text)
    json.dumps(scene.names.to_stored(), allow_nan=False)
    gen = sheets_of(scene, "party")[1]
    assert {"status: alive", "reputation: feared in the docks", "Inventory: rope."} <= {
        *gen.about,
        *scene.names.combatants[1].prose,
    }
    assert gen.details["wounds"] == ["bad knee"]
    assert "details: bite: +4 to hit" in scene.names.combatants[2].prose
    assert {'Gen\'s "createdAt"', 'Night Rat\'s "country"'} <= set(scene.not_simulated)


@pytest.mark.parametrize(
    ("sheet", "stars", "intensity"),
    [({"role": "minion"}, 1, 1), ({"role": "boss"}, 4, 4), ({"role": "elite", "stars": 2}, 2, 2),
     ({"role": "elite", "intensity": 6}, 4, 6)],
)  # fmt: skip
def test_stars_and_intensity_stay_in_step_when_left_out(sheet, stars, intensity):
    details = Night(foes=[{"name": "Rat"} | sheet])["Rat"].details
    assert (details["stars"], details["intensity"]) == (stars, intensity)


def test_a_sheet_holds_twenty_wounds_and_a_full_one_plays_on():
    wounds = [{"name": f"cut {number}", "consequence": True} for number in range(21)]
    with pytest.raises(InputError, match="at most 20 wounds"):
        load_encounter(encounter([wanderer(inventory=wounds)]))
    night = Night([wanderer(inventory=wounds[:20], composure=0)]).press().hold("strike", "Rat", 1)
    assert (len(night["Ai"].details["wounds"]), night.table.winner) == (20, "foes")


def test_wounds_are_named_from_the_files_own_list_without_repeats():
    scarred = wanderer(composure=0, inventory={"name": "frostbite", "consequence": True})
    night = Night([scarred], house_rules={"wounds": ["frostbite", "a curse"]}).press()
    assert night.hold("strike", "Rat", 1)["Ai"].details["wounds"] == ["frostbite", "a curse"]


def test_every_built_in_sheet_loads_whole():
    scene = load_encounter(encounter([*Wanderer.built_in()], [*Creature.built_in()]))
    assert (scene.rows, scene.not_simulated) == (13, ['Tetsuo\'s "signal lamp"', UNROLLED])


def test_a_party_file_gets_a_quick_scene_that_fits(tmp_path):
    path = tmp_path / "party.json"
    path.write_text(json.dumps([wanderer(count=20)]))
    assert (
        fair_fight(player_of(ruleset("blood-aria"), str(path)), "regular", 0).encounter.rows == 24
    )


def test_twenty_four_can_play():
    night = Night([wanderer()], [creature(count=23)]).press().hold("strike", "Rat 23", 10)
    for _ in range(22):
        night.roll(1)
    assert (night.beat, night["Rat 23"].hp) == (2, 4)


@pytest.mark.parametrize(
    "second",
    ["{<<: *rat, hp: 70}", "{hp: 70, <<: *rat}", "{based_on: Night Rat, name: Rat, hp: 70}",
     "<<: *rat\n    hp: 70", "{<<: *imp, hitPoints: 70}"],
)  # fmt: skip
def test_a_sheets_own_hp_overrides_hit_points_from_elsewhere(tmp_path, second):
    foes = ["&rat {name: Rat, role: elite, hitPoints: 30}", "&imp {name: Imp, role: elite, hp: 20}"]
    text = "system: blood-aria\nparty: Gen\nfoes:" + "".join(
        f"\n  - {foe}" for foe in [*foes, second]
    )
    scene = load(tmp_path, text)
    assert [sheet.hp for sheet in sheets_of(scene, "foes")] == [3, 2, 7]
    assert not [remark for remark in scene.not_simulated if "hp" in remark]
