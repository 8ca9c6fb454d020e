"""Names and numbers are read as they were typed, or refused with the cause."""

from pathlib import Path

import pytest

from beastmind.adventures.loading import load_adventure
from beastmind.errors import InputError
from beastmind.formats.documents import Document
from beastmind.rules.encounters import load_encounter, system_of
from beastmind.rules.party_files import is_party
from beastmind.table.recorded_fight import RecordedFight
from beastmind.table.typed_turns import read_turn
from beastmind.training.settings import Settings
from tests.support import crowd

MINUS, DASH = "\u2212", "\u2013"
SHEETS = {  # a built-in sheet for each side
    "arcana-beast": ("Ember", "Mudpup"),
    "arkanthia": ("Hedda", "Wolf"),
    "blood-aria": ("Gen", "Ash Hound"),
}
HP = {"arcana-beast": "hp", "arkanthia": "hp", "blood-aria": "composure"}


@pytest.fixture
def saved(tmp_path):
    def save(text, name="fight.yaml"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return save


@pytest.fixture
def hero(rules, saved):
    """The party's one member, with these lines on its sheet, or these keys in its brackets."""

    def read(*lines, flow=None):
        ours, theirs = SHEETS[rules.name]
        sheet = "\n    ".join([f"based_on: {ours}", *lines])
        sheet = f"{{based_on: {ours}, {flow}}}" if flow else sheet
        return sheets(saved(f"system: {rules.name}\nfoes: {theirs}\nparty:\n  - {sheet}\n"))[0]

    return read


def sheets(source):
    encounter = load_encounter(source)
    return encounter.rules.narrator(encounter.names).combatants(encounter.fight[0])


def points(table):
    return {sheet.name: sheet.hp for sheet in table.combatants()}


@pytest.mark.parametrize("name", ["1e3", "1.10", "+7", "2.50", "True", "Null", "Kuro, the Elder"])
def test_a_name_stays_as_typed(hero, name):
    assert hero(f"name: {name}").name == hero(flow=f"name: {name}, count: 1").name == name


def test_a_hash_before_a_number_is_refused_as_ambiguous(hero):
    with pytest.raises(InputError, match=r'line 5: .*Put "Guard #3" in quotes'):
        hero("name: Guard #3")
    with pytest.raises(InputError, match=r"line 4: # starts a comment.*in quotes"):
        hero(flow="name: Guard #3, count: 1")
    assert hero('name: "Guard #3" #4').name == "Guard #3"


@pytest.mark.parametrize("comment", [" # 3 of them", " #the tall one", "  #3", " #"])
def test_an_ordinary_comment_is_only_a_comment(hero, comment):
    assert hero(f"name: Guard{comment}", "count: 1 #2", "behavior: pack #3").name == "Guard"


def test_a_comment_may_number_the_built_in_sheets(saved):
    text = "party:\n- Ember #1\n- based_on: Moss #2\n  element: fire #3\nfoes: Mudpup #4"
    assert [sheet.name for sheet in sheets(saved(text))] == ["Ember", "Moss", "Mudpup"]


@pytest.mark.parametrize("typed", ["1e2", "100.0", "+100", "100.00", "!!int 100", "!!str 100"])
def test_a_number_may_be_written_in_other_ways(rules, hero, typed):
    assert hero(f"{HP[rules.name]}: {typed}").hp == 100


@pytest.mark.parametrize("typed", ["1.000", "1,000"])
@pytest.mark.parametrize("sheet", ["Mudpup", "Wolf", "Ash Hound"])
def test_a_mark_that_may_separate_thousands_is_refused(saved, sheet, typed):
    party = next(ours for ours, theirs in SHEETS.values() if theirs == sheet)
    for foe in (f"{{based_on: {sheet}, hp: {typed}}}", f"based_on: {sheet}\n  hp: {typed}"):
        with pytest.raises(InputError, match=f'line [34]: "{typed}" could be 1 or 1000'):
            load_encounter(saved(f"party: {party}\nfoes:\n  {foe}"))


def test_three_decimals_are_read_where_thousands_are_out_of_range(saved):
    text = "less_luck: 1.000\nbatch: 2e3\nsteps: 5e6\nlearning_rate: 3e-4\ntemperature: 0.010"
    meant = Settings(less_luck=1, batch=2000, steps=5_000_000, learning_rate=0.0003)
    assert Document.read(saved(text)).validate(Settings) == meant


def test_hp_may_be_written_as_what_is_left_of_the_maximum(rules, hero):
    sheet = hero(f"{HP[rules.name]}: 12/14")
    assert (sheet.hp, sheet.max_hp) == (12, 14)


def test_two_numbers_are_refused_where_only_a_maximum_is_kept(saved):
    with pytest.raises(InputError, match='line 2: expected one number, not "3/4"'):
        load_encounter(saved("foes: Mudpup\nparty: {based_on: Ember, binder: {stamina: 3/4}}"))


@pytest.mark.parametrize("minus", [MINUS, DASH])
def test_a_pasted_minus_sign_is_a_minus_in_a_ruling(rules, minus):
    table = RecordedFight.begin(load_encounter(crowd(rules, ["Ann"], ["Rat"])), 0, {})
    before = points(table)["Ann"]
    table.rule(f"hp ann {minus}3")
    assert points(table)["Ann"] == before - 3


@pytest.mark.parametrize(
    "text",
    [
        "party: {based_on: Hedda, position: [-2, 0]}\n"
        "foes: {based_on: Wolf, weapons: {kind: fist, skill: 9, damage: 1d4-1}}",
        "party: {based_on: Gen, reputation: -2}\nfoes: {based_on: Ash Hound, initiative: -1}",
    ],
)
def test_a_pasted_minus_sign_is_a_minus_in_a_file(saved, text):
    plain, pasted = (load_encounter(saved(text.replace("-", sign))) for sign in ("-", MINUS))
    assert pasted.fight.tobytes() == plain.fight.tobytes()


def test_a_ruling_does_not_guess_at_thousands(rules):
    table = RecordedFight.begin(load_encounter(crowd(rules, ["Ann"], ["Rat"])), 0, {})
    with pytest.raises(InputError, match="could be 1 or 1000"):
        table.rule("maxhp rat 1,000")


def test_names_that_differ_only_in_accents_are_two_names(rules):
    names = ["Hùng", "Hưng", "Yuki", "Yūki", "Zoë"]
    table = RecordedFight.begin(load_encounter(crowd(rules, names, ["Rat"])), 0, {})
    assert list(points(table)) == [*names, "Rat"]
    typed = ["hùng", "HƯNG", "yuki", "yu\u0304ki", "zoe", "hù", "hư"]
    for word, name in zip(typed, names + names[:2], strict=True):
        before = points(table)
        table.rule(f"hp {word} -1")
        assert points(table) == before | {name: before[name] - 1}
    for word, choices in (("hung", "Hùng or Hưng"), ("yu", "Yuki or Yūki")):
        with pytest.raises(InputError, match=f"could be {choices}"):
            table.rule(f"hp {word} -1")
    table.rule("add yūki")
    assert list(points(table))[-1] == "Yūki 2"


def test_a_name_without_its_accent_does_not_pass_over_those_spelt_just_so(rules):
    table = RecordedFight.begin(load_encounter(crowd(rules, ["Yūki"], ["Yuki"], count=2)), 0, {})
    with pytest.raises(InputError, match="could be Yūki or Yuki 1 or Yuki 2"):
        table.rule("hp yuki -1")


def test_a_curly_apostrophe_and_a_straight_one_name_the_same_one(rules):
    name = "O\u2019Neil"
    table = RecordedFight.begin(
        load_encounter(crowd(rules, ["Ann"], [name], protects="O'Neil")), 0, {}
    )
    table.rule("hp o'neil 2")
    assert points(table)[name] == 2


def test_protects_goes_by_the_exact_spelling(rules):
    def ward(name):
        data = crowd(rules, ["Ann"], ["Hùng", "Hưng", "Zoë", "Guard"])
        data["foes"][-1]["protects"] = name
        record = load_encounter(data).fight
        cast = next(key for key in ("beasts", "fighters", "cast") if key in record.dtype.names)
        return record[cast]["protects"][0, 4]

    assert [ward(name) for name in ("hùng", "Hưng", "zoe")] == [1, 2, 3]
    with pytest.raises(InputError, match='"Hung" could be Hùng or Hưng'):
        ward("Hung")


def test_a_typed_turn_goes_by_the_exact_spelling():
    data = {
        "party": ["Ember"],
        "foes": [{"based_on": "Mudpup", "name": n} for n in ("Hùng", "Hưng")],
    }
    table = RecordedFight.begin(load_encounter(data), 0, {})
    while table.actor != "Ember":
        table.rule("other waits")
    for name in ("Hùng", "Hưng"):
        trial = table.fork()
        *before, attack = read_turn(trial, f"attack {name.lower()}")
        for action in before:
            trial.act(action)
        assert trial.describe([attack])[0].target == name
    with pytest.raises(InputError, match=r"Hùng.*Hưng"):
        read_turn(table, "attack hung")


def test_zones_and_scenes_may_differ_only_in_accents():
    fight = {
        "party": "Ember",
        "zones": ["Hoa", "Hỏa"],
        "foes": {"based_on": "Mudpup", "zone": "hỏa"},
    }
    assert [sheet.details["zone"] for sheet in sheets(fight)] == ["Hoa", "Hỏa"]
    choices = [{"do": "Left", "go": "hoa"}, {"do": "Right", "go": "hỏa"}]
    scenes = {
        "Fork": {"choices": choices},
        "Hoa": {"ending": "victory"},
        "Hỏa": {"ending": "victory"},
    }
    fork = load_adventure({"scenes": scenes}).scenes["Fork"]
    assert [choice.go for choice in fork.choices] == ["Hoa", "Hỏa"]


def test_a_merged_key_gives_way_to_the_sheets_own_however_it_is_spelt():
    rook, crow = sheets(Path(__file__).parent / "files" / "merge.yaml")[2:]
    assert (rook.name, crow.name, crow.details["behavior"]) == ("Rook", "Crow", "pack")
    assert [sheet.about[1][:21] for sheet in (rook, crow)] == [
        "Brawn 3, Endurance 2,",
        "Brawn 4, Endurance 2,",
    ]


@pytest.mark.parametrize("key", ["templates", "x-foes"])
def test_anchors_may_be_kept_under_a_key_of_their_own(rules, saved, key):
    ours, theirs = SHEETS[rules.name]
    text = (
        f"{key}:\n  - &one {{based_on: {theirs}, name: A}}\n  - &two {{name: B, count: 2}}\n"
        f"party: {ours}\nfoes: [*one, {{<<: [*two, *one]}}, {{<<: *one, Name: !!str 007}}]"
    )
    assert [sheet.name for sheet in sheets(saved(text))] == [ours, "A", "B 1", "B 2", "007"]


def test_a_file_that_names_no_game_is_read_as_the_one_that_its_sheets_fit(rules, saved):
    template = (rules.content / "template.yaml").read_text(encoding="utf-8")
    unnamed = template.replace(f"system: {rules.name}", "")
    assert unnamed != template
    assert load_encounter(saved(unnamed)).rules is rules
    with pytest.raises(InputError, match='no key "cuont"'):
        load_encounter(saved(unnamed.replace("count: 2", "cuont: 2")))
    ours, theirs = SHEETS[rules.name]
    assert system_of(Document.read(saved(f"[{ours}]", "us.yaml"))) == rules.name
    assert load_encounter(saved(f"party: us.yaml\nfoes: {theirs}")).rules is rules
    choice = {"do": "Fight", "fight": {"foes": theirs}, "go": "End"}
    scenes = {"Start": {"choices": choice}, "End": {"ending": "victory"}}
    assert load_adventure({"scenes": scenes}).system == rules.name


@pytest.mark.parametrize(
    ("system", "key"),
    [("arcana-beast", "round_limit"), ("arkanthia", "round_limit"), ("blood-aria", "beat_limit")],
)
def test_a_party_files_house_rules_hold_unless_the_encounter_has_its_own(saved, system, key):
    ours, theirs = SHEETS[system]
    party = saved(f"name: Us\nparty: {ours}\nhouse_rules: {{{key}: 7}}", "us.yaml")
    assert is_party(Document.read(party))
    for own, limit in (("", 7), (f"house_rules: {{{key}: 9}}", 9)):
        encounter = load_encounter(saved(f"party: us.yaml\nfoes: {theirs}\n{own}"))
        assert encounter.fight["house"][key] == limit


@pytest.mark.parametrize(
    ("line", "cause"), [("zones: Here", 'no key "zones"'), ("system: other", "this is for")]
)
def test_a_party_file_with_any_other_key_is_refused(rules, saved, line, cause):
    ours, theirs = SHEETS[rules.name]
    other = next(system for system in SHEETS if system != rules.name)
    saved(f"party: {ours}\n{line.replace('other', other)}", "us.yaml")
    with pytest.raises(InputError, match=rf"us\.yaml line 2: {cause}"):
        load_encounter(saved(f"system: {rules.name}\nparty: us.yaml\nfoes: {theirs}"))


def test_an_adventure_refuses_a_party_files_house_rules(saved):
    saved("party: Ember\nhouse_rules: {item_healing: 9}", "us.yaml")
    with pytest.raises(InputError, match=r'us\.yaml line 2: .*"every_fight"'):
        load_adventure(saved("party: us.yaml\nscenes: {End: {ending: victory}}"))


def test_elements_are_added_to_the_chart_from_the_party_file_and_the_encounter(saved):
    def matchup(ours, theirs):
        party = f"party: {{based_on: Ember, element: {ours}}}"
        saved(f"{party}\nelements: {{shadow: {{strong: fire, weak: stone}}}}", "us.yaml")
        foes = f"foes: {{based_on: Mudpup, element: {theirs}}}"
        fight = load_encounter(
            saved(f"party: us.yaml\n{foes}\nelements: {{Water: {{weak: shadow}}}}")
        )
        attacker, defender = (beast.forms[beast.stage] for beast in fight.fight[0].beasts[:2])
        row = fight.fight[0].chart[attacker.element]
        return (row.strong >> int(defender.element) & 1) - (row.weak >> int(defender.element) & 1)

    assert [matchup("shadow", other) for other in ("fire", "stone", "water")] == [1, -1, 0]
    assert [matchup("fire", other) for other in ("nature", "water")] == [1, -1], "as built in"
    assert [matchup("water", other) for other in ("fire", "shadow")] == [0, -1], "replaced"
