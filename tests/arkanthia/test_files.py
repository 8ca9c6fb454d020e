"""Encounter files, good and bad."""

import pytest

from beastmind.errors import InputError
from beastmind.games.arkanthia.sheets.schema import FighterSheet
from beastmind.rules.encounters import load_encounter
from tests.arkanthia.support import BOW, SWORD, Skirmish, duel, encounter, person

FILE = """\
system: arkanthia
party:
  - based_on: Hedda
foes:
  - name: Bob
    strength: 4
    dexterity: 6
    constitution: 4
    weapons: [{kind: one-handed, skill: 10}]
    position: [6, 0]
"""


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("dexterity", "dexterty", 7, 'Did you mean "dexterity"'),
        ("one-handed", "one-hand", 9, 'Did you mean "one'),
        ("Hedda", "Heda", 3, 'Did you mean "Hedda"'),
        ("    constitution: 4\n", "", 5, '"constitution" is missing'),
        ("strength: 4", "strength: 0", 6, "greater than or equal to 1"),
        ("skill: 10", "skill: 10, damage: 8", 9, "written as dice"),
        ("skill: 10", "skill: 10, damage: d7", 9, "no d7"),
        ("skill: 10", "skill: 10, damage: 7d6", 9, "1 to 6 dice"),
        ("skill: 10", "skill: 10, damage: d6-2", 9, "from -1"),
        ("skill: 10", "skill: 10, ammo: 3", 9, "only a bow or a thrown"),
        ("[6, 0]", "6", 10, "two numbers"),
        ("[6, 0]", "[6, 0, 1]", 10, "two numbers"),
        ("[6, 0]", "[6000, 0]", 10, "-1000 to 1000"),
        ("[6, 0]", "[.nan, 0]", 10, "a number such as"),
        ("position: [6, 0]", "initiative: 0", 10, "0.5 to 100"),
        ("position: [6, 0]", "initiative: 3,500", 10, "such as 3 or 3.5"),
        ("position: [6, 0]", "initiative: 3.333", 10, "steps of 0.01"),
        ("position: [6, 0]", "initiative: true", 10, "a number"),
        ("position: [6, 0]", "hp: 12.1", 10, "steps of 0.25"),
        ("position: [6, 0]", "current_hp: 14", 10, "maximum of 13"),
        ("position: [6, 0]", "current_hp: 1", 10, "everyone on this side is unconscious"),
        ("position: [6, 0]", "count: 24", 10, "at most 24"),
        ("position: [6, 0]", "protects: Hedda", 10, 'no ally "Hedda"'),
        ("[6, 0]", "[6, 0]\nfield: {x: [-5, 5], y: [-5, 5]}", 10, "outside the field"),
        ("[6, 0]", "[6, 0]\nfield: {x: [-9, 9], y: [0, 0]}", 11, "edges must differ"),
        ("[6, 0]", "[6, 0]\nhouse_rules: {knock_down: 33}", 11, "1/3 or 75%"),
    ],
)
def test_a_bad_file_gets_its_line_and_cause(tmp_path, old, new, line, cause):
    path = tmp_path / "bad.yaml"
    path.write_text(FILE.replace(old, new))
    with pytest.raises(InputError) as error:
        load_encounter(path)
    assert str(error.value).startswith(f"{path} line {line}: ")
    assert cause in str(error.value)


def test_a_file_as_people_type_it_is_the_same_fight(tmp_path):
    clean, typed = tmp_path / "clean.yaml", tmp_path / "typed.yaml"
    clean.write_text(FILE)
    text = FILE.replace("one-handed", "One Handed, Damage: 1 W 8").replace("[6,", "['6.0 m',")
    typed.write_bytes(
        text.replace("strength", "STRENGTH").replace("\n", "\r\n").encode("utf-8-sig")
    )
    assert load_encounter(typed).fight.tobytes() == load_encounter(clean).fight.tobytes()


def test_a_file_overrides_the_house_rules():
    house = {
        "hp_bonus": 20,
        "step": "100%",
        "knock_down": "1/10",
        "weapons": {"one-handed": {"damage": "d10"}},
    }
    scene = duel(5, house_rules=house)
    scene.hit("Bob", 3)
    assert "Damage d10 [3] = 3.  Bob 20/23.\n  Bob is knocked down." in scene.told()
    assert duel(9, {"weapons": [BOW]}, house_rules=house)["Ann"].details["ammo"] == {"bow": 10}


def test_sides_without_positions_start_ten_metres_apart():
    scene = Skirmish([person("Ann", position=None)], [person("Bob", position=None, count=3)])
    places = [one.details["position"] for one in scene.table.combatants()]
    assert places == [[0, 0], [10, 0], [10, 1], [10, -1]]


def test_twenty_four_with_five_weapons_each_have_every_attack():
    armed = {"weapons": [SWORD] * 5}
    scene = Skirmish([person("Ann", **armed)], [person("Bob", 1, count=23, **armed)])
    assert len(scene.offers("attack")) == 23 * 5
    with pytest.raises(InputError, match="one must be for melee"):
        duel(hero={"weapons": [BOW] * 5})


def test_the_whole_cast_can_be_fielded():
    foes = [{"based_on": name} for name in FighterSheet.built_in()]
    assert load_encounter(encounter([person("Ann")], foes)).rows == len(foes) + 1 > 8
