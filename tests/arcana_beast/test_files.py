"""Encounter files as people write them, well and badly."""

import json
import re

import pytest

from beastmind.agents.roster import load_agent
from beastmind.analysis.simulation import simulate, tier_of
from beastmind.errors import InputError
from beastmind.formats.documents import Document
from beastmind.formats.parsing import MAX_BYTES
from beastmind.games.arcana_beast.sheets.bestiary import partners
from beastmind.games.arcana_beast.sheets.schema import BeastSheet
from beastmind.rules.encounters import built_in_encounters, load_encounter

FORD = built_in_encounters()["ford"].read_text(encoding="utf-8")
DUEL = "party: [{based_on: Ember}]\nfoes: [{based_on: Thornback}]\n"


@pytest.fixture
def load(tmp_path):
    def from_text(text, encoding="utf-8"):
        (tmp_path / "fight.yaml").write_bytes(text.encode(encoding))
        return load_encounter(tmp_path / "fight.yaml")

    return from_text


def labels(encounter):
    return [beast.label for beast in encounter.names.combatants]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (FORD.replace("\n", "\r\n"), "utf-8"),
        (FORD, "utf-8-sig"),
        (FORD, "utf-16"),
        (re.sub(r"\b([a-z_]+):", lambda key: key[0].upper(), FORD), "utf-8"),
        (FORD.replace("behavior", "Behaviour").replace("pack", "PACK"), "utf-8"),
        (FORD.replace("zero_power", "zero power").replace("applies_to", "applies-to"), "utf-8"),
        (FORD.replace("block-break", "Block Break").replace("high ground", "high_ground"), "utf-8"),
        (re.sub(r"(?<=: )(\d)\b", r'"\1"', FORD), "utf-8"),
        (FORD.replace("zone: Ridge", "zone: ridge ").replace("[cover]", "cover"), "utf-8"),
        (json.dumps(Document.read(built_in_encounters()["ford"]).data), "utf-8"),
    ],
    ids=range(10),
)
def test_a_file_as_people_save_it_reads_as_a_clean_one(load, text, encoding):
    clean, loaded = load_encounter("ford"), load(text, encoding)
    assert (loaded.fight.tobytes(), loaded.names) == (clean.fight.tobytes(), clean.names)


@pytest.mark.parametrize(
    ("good", "bad", "cause"),
    [
        ("agility: 3", "agilty: 3", 'no key "agilty". Did you mean "agility"?'),
        ("agility: 3", "agility: three", '"agility": should be a valid integer, not "three"'),
        ("agility: 3", "agility: 300", 'less than or equal to 30, not "300"'),
        ("agility: 3", "agility: 2.5", "should be a valid integer"),
        ("agility: 3", "agility: true", "expected a number"),
        ("    spirit: 2", "    Brawn: 2", '"brawn" is given twice'),
        ("    spirit: 2", "    brawn: 2", 'duplicate key "brawn"'),
        ("    spirit: 2", "\tspirit: 2", "a tab"),
        ("element: nature", "element: natur", 'Did you mean "nature"?'),
        ("effect: misdirect", "effect: misdirct", 'Did you mean "misdirect"?'),
        ("trigger: ally down", "trigger: aly down", 'Did you mean "ally down"?'),
        (", trigger: ally down", "", 'needs a "trigger"'),
        ("behavior: skittish", "behavior: skitish", 'Did you mean "skittish"?'),
        ("zone: Ridge", "zone: Rigde", 'Did you mean "Ridge"?'),
        ("[high ground, cover]", "[high grund]", 'Did you mean "high ground"?'),
        ("reinforce: Fang", "reinforce: Fangg", 'Did you mean "Fang"?'),
        ("{Alpha: aggressive}", "{Alfa: aggressive}", 'Did you mean "Alpha"?'),
        ("  6: {", "  7: {", "Choose from: 3, 6, 9"),
        ("count: 2", "count: 21", "at most 24 combatants"),
        ("system: arcana-beast", "system: arcana-best", 'Did you mean "arcana-beast"?'),
        ("    element: fire", "    current_hp: 15", "at most 14 HP"),
    ],
)
def test_a_mistake_gets_its_file_line_and_cause(load, good, bad, cause):
    line = FORD[: FORD.index(good)].count("\n") + 1
    with pytest.raises(
        InputError, match=rf"fight\.yaml line {line}: .*{re.escape(cause)}"
    ) as error:
        load(FORD.replace(good, bad, 1))
    assert "\n" not in str(error.value)


def test_another_encoding_is_refused_at_its_line(load):
    line = FORD[: FORD.index("Tomás")].count("\n") + 1
    with pytest.raises(InputError, match=f"line {line}: .*UTF-8"):
        load(FORD, "cp1252")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "nothing in it"),
        ("- a list", "expected keys"),
        ("party: [{based_on: Ember}]", '"foes" is missing'),
        (DUEL.replace("[{based_on: Ember}]", "[]"), "at least 1 item"),
        (DUEL.replace("based_on: Ember", "name: Ash, stage: 1"), '"brawn" is missing from Ash'),
        (DUEL.replace("[{based_on: Ember}]", "nowhere.yaml"), "no party file"),
        (DUEL + "#" * MAX_BYTES, "larger than the limit"),
        ("foes: " + "[" * 5000, "nested more than"),
        ("foes: &loop [*loop]", "nested more than|expected|missing"),
        (
            "a0: &a0 [1, 1]\n"
            + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(9)),
            "values",
        ),
        ("foes: !!python/object/apply:os.getcwd []\nparty: x", "starts with !"),
    ],
    ids=range(11),
)
def test_what_is_no_encounter_is_refused(load, text, cause):
    with pytest.raises(InputError, match=cause):
        load(text)


def test_the_party_can_be_another_file_whose_mistakes_are_its_own(load, tmp_path):
    text = DUEL.replace("[{based_on: Ember}]", "us.yaml")
    (tmp_path / "us.yaml").write_text("- based_on: Moss\n- based_on: Zip\n")
    assert labels(load(text)) == ["Moss", "Zip", "Thornback"]
    (tmp_path / "us.yaml").write_text("- based_on: Moss\n- based_on: Zap\n")
    with pytest.raises(InputError, match=r'us\.yaml line 2: .*"Zip"'):
        load(text)


def test_repeated_names_are_numbered_around_those_that_have_a_number(load):
    foes = "[{based_on: Mudpup, count: 2}, {based_on: Mudpup, name: Mudpup 2}, {based_on: Mudpup}]"
    encounter = load(f"party: [{{based_on: Ember}}]\nfoes: {foes}")
    assert labels(encounter) == ["Ember", "Mudpup 1", "Mudpup 3", "Mudpup 2", "Mudpup 4"]
    assert labels(load_encounter("ford"))[4:] == ["Fang 1", "Fang 2", "Needler", "Fang 3"]


def test_what_cannot_be_simulated_is_kept_and_listed():
    assert load_encounter("ford").not_simulated == ['Moss\'s "Keen Nose"']


def test_the_bestiary_spans_every_stage_and_every_beast_loads():
    assert len(BeastSheet.built_in()) >= 20
    assert {sheet["stage"] for sheet in BeastSheet.built_in().values()} == set(range(5))
    assert sum("evolutions" in BeastSheet.built_in()[name] for name in partners()) == 6
    for name in BeastSheet.built_in():
        assert labels(load_encounter({"party": {"based_on": name}, "foes": {"binder": "Kid"}})) == [
            name,
            "Kid",
        ]


@pytest.mark.parametrize("tier", ["minor", "standard", "tough", "boss"])
def test_each_tiers_example_is_of_that_tier(tier):
    encounter = load_encounter(tier)
    regular = load_agent("regular", encounter.rules)
    assert tier_of(simulate(encounter, regular, regular, 1000, 5).wins) == tier
