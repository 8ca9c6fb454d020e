"""Where a bestiary's names work, which sheet a name means, and whose line an error has."""

import json

import pytest

from beastmind.errors import InputError
from beastmind.formats.documents import Document
from beastmind.rules.encounters import load_encounter, system_of
from beastmind.rules.ruleset import ruleset
from beastmind.rules.text.names import Names
from tests.bestiaries.sheets import GAMES, STATS, hp, same_fight, views


def test_names_work_for_foes_the_party_and_allies(rules, saved):
    hero, _, keys = GAMES[rules.name]
    saved("lore/m.yaml", f"- {{name: Leech, {keys}}}\n- {{name: Kit, based_on: {hero}}}")
    text = "bestiary: ../lore/m.yaml\nparty: Kit\nallies: kit\nfoes: [leech, {based_on: Leech}]"
    ours = load_encounter(saved("fights/a.yaml", text))
    kit = f"{{name: Kit, based_on: {hero}}}"
    plain = f"party: {kit}\nallies: {kit}\nfoes: {{name: Leech, count: 2, {keys}}}"
    assert same_fight(ours, load_encounter(saved("b.yaml", plain)))
    assert list(views(ours)) == ["Kit", "Kit 2", "Leech 1", "Leech 2"]
    assert ours.fight["combatants"]["guest"][0, :4].tolist() == [False, True, False, False]


def test_a_guest_may_be_protected_and_hidden_but_a_member_is_never_hidden():
    guard = {"based_on": "Ember", "behavior": "defensive", "protects": "Needler"}
    data = {"party": guard, "allies": {"based_on": "Needler", "hidden": True}, "foes": "Mudpup"}
    encounter = load_encounter(data)
    assert (encounter.fight[0].combatants[0].protects, encounter.names.hidden) == (1, {1})
    with pytest.raises(InputError, match="only a foe or one of the allies"):
        load_encounter(data | {"party": guard | {"hidden": True}})


def test_the_nearer_bestiary_wins_and_may_build_on_the_one_that_it_replaces(saved):
    def sheets(number, *names):
        return "".join(f"- {{name: {name}, {STATS}, hp: {number}}}\n" for name in names)

    saved("home/bestiary/all.yaml", sheets(1, *"ABCD", "Mudpup", "Needler"))
    saved("ours.yaml", sheets(2, *"ABC", "Needler"))
    saved("first.yaml", sheets(3, *"AB"))
    saved("last.yaml", "- {name: A, based_on: A, current_hp: 1}")
    saved("party.yaml", "party: Ember\nbestiary: ours.yaml")
    text = (
        "party: party.yaml\nbestiary: [first.yaml, last.yaml]\nfoes: [A, B, C, D, Needler, Mudpup]"
    )
    encounter = load_encounter(saved("fight.yaml", text))
    assert [hp(encounter, name) for name in (*"ABCD", "Needler")] == [3, 3, 2, 1, 2]
    assert views(encounter)["A"].hp == 1
    assert hp(encounter, "Mudpup") == hp({"party": "Ember", "foes": "Mudpup"}, "Mudpup") > 1
    assert [one for one in encounter.not_simulated if "Mudpup in" in one and "all.yaml" in one]


def test_a_sheet_inherits_as_it_does_in_an_encounter(saved):
    change = "Brawn: '6', Specials: {Name: Flame Lash, Rank: 3}"
    saved(
        "m.yaml",
        f"- {{name: A, Based On: Ember, {change}}}\n- {{name: B, based_on: A, agility: 5}}",
    )
    ours = saved("a.yaml", "bestiary: m.yaml\nparty: {based_on: B, endurance: 4}\nfoes: Mudpup")
    party = f"{{name: B, based_on: Ember, {change}, agility: 5, endurance: 4}}"
    plain = saved("b.yaml", f"party: {party}\nfoes: Mudpup")
    assert same_fight(load_encounter(ours), load_encounter(plain))


def test_a_lone_binder_is_named_by_its_binder_or_its_key(saved):
    saved("m.yaml", "- binder: {name: Odo, stamina: 7}")
    saved("n.yaml", "Wren: {binder: {name: Wren, stamina: 6}}")
    text = "bestiary: [m.yaml, n.yaml]\nparty: Ember\nallies: [Odo, Wren]\nfoes: Mudpup"
    assert [hp(saved("a.yaml", text), name) for name in ("Odo", "Wren")] == [7, 6]


def test_the_data_folder_may_be_for_several_games_and_partly_broken(rules, saved):
    for system, (_, _, keys) in GAMES.items():
        saved(f"home/bestiary/{system}.yaml", f"- {{name: Leech, {keys}}}")
        saved(f"home/bestiary/{system}.json", json.dumps({"system": system, system: {"x": 1}}))
    saved("home/bestiary/broken.yaml", "- name: Newt\n\tstage: 1")
    saved("home/bestiary/chart.yaml", "elements: {fire: {strong: 3, oops: 1}}\nsystem: chess")
    hero, _, keys = GAMES[rules.name]
    ours = load_encounter(saved("a.yaml", f"party: {hero}\nfoes: Leech"))
    plain = load_encounter(saved("b.yaml", f"party: {hero}\nfoes: {{name: Leech, {keys}}}"))
    assert same_fight(ours, plain)
    assert ours.not_simulated == plain.not_simulated
    with pytest.raises(
        InputError, match=r'no sheet "Newt".*Skipped: \S*broken\.yaml line 2: a tab'
    ):
        load_encounter(saved("c.yaml", f"party: {hero}\nfoes: Newt"))
    other = next(system for system in GAMES if system != rules.name)
    with pytest.raises(InputError, match=f"is for {other}, not {rules.name}"):
        load_encounter({"party": hero, "foes": other}, rules.name)


def test_the_data_folder_changes_nothing_that_is_built_in(rules, saved):
    def fights():
        built_in = map(load_encounter, rules.encounter_files())
        return [*built_in, rules.quick_fight(GAMES[rules.name][0], 1)]

    before = fights()
    shapes = rules.builder.sheet_types
    changed = [{"name": name, "based_on": name, "count": 2} for s in shapes for name in s.shipped()]
    saved("home/bestiary/a.json", json.dumps({"house_rules": {"x": 1}, "sheets": changed}))
    assert all(map(same_fight, before, fights()))


def test_a_bestiarys_settings_come_with_it_and_the_encounter_overrides_them(saved):
    settings = "elements: {shadow: {strong: fire}}\nhouse_rules: {round_limit: 7, item_healing: 9}"
    saved("home/bestiary/m.yaml", f"{settings}\nsheets: {{name: Shade, element: shadow, {STATS}}}")
    house = load_encounter({"party": "Ember", "foes": "Shade", "house_rules": {"round_limit": 8}})
    assert (house.fight[0].house.round_limit, house.fight[0].house.item_healing) == (8, 9)
    unrelated = load_encounter(saved("a.yaml", "party: Ember\nfoes: Mudpup"))
    assert "shadow" not in unrelated.names.elements


@pytest.mark.parametrize(
    ("foe", "place", "cause"),
    [
        ("Lost", "m.yaml line 3", 'no zone "Swamp"'),
        ("{based_on: Lost, zone: Fen}", "a.yaml line 3", 'no zone "Fen"'),
        ("Odd", "m.yaml line 8", ".*posion"),
        ("{based_on: Odder, specials: {name: B, rank: 2}}", "m.yaml line 8", ".*posion"),
        ("{based_on: Odd, specials: {name: B, effect: blnd}}", "a.yaml line 3", ".*blnd"),
        ("{based_on: Lost, count: 24}", "a.yaml line 3", "a fight holds at most"),
        ("Half", "m.yaml line 10", '"endurance" is missing'),
        ("Hen", "m.yaml line 12", "these sheets are based on each other: Hen -> Egg -> Hen"),
        ("Orphan", "m.yaml line 13", 'no sheet "Mudpop". Did you mean "Mudpup"'),
        ("Slip", "m.yaml line 14", 'no key "spirt"'),
        ("Lots", "a.yaml line 3", 'no sheet "Lots". Did you mean "Lost"'),
    ],
)
def test_an_error_names_the_file_that_wrote_the_key(saved, foe, place, cause):
    lines = [
        "- name: Lost\n  based_on: Mudpup\n  zone: Swamp",
        "- name: Odd\n  based_on: Mudpup\n  specials:\n  - {name: A, rank: 1, range: melee}",
        "  - {name: B, rank: 1, range: melee, effect: posion}",
        "- {name: Odder, based_on: Odd}",
        "- {name: Half, stage: 1, brawn: 2, agility: 2}",
        "- {name: Hen, based_on: Egg}\n- {name: Egg, based_on: Hen}",
        "- {name: Orphan, based_on: Mudpop}",
        "- {name: Slip, based_on: Ember, binder: {spirt: 3}}",
    ]
    saved("m.yaml", "\n".join(lines))
    with pytest.raises(InputError, match=rf"^\S*{place}: {cause}"):
        load_encounter(saved("a.yaml", f"bestiary: m.yaml\nparty: Ember\nfoes: {foe}"))


def test_a_missing_bestiary_or_one_for_another_game_is_refused(saved):
    fight = saved("a.yaml", "party: Ember\nfoes: Mudpup\nbestiary: m.yaml")
    with pytest.raises(InputError, match=r'a\.yaml line 3: no bestiary file or folder ".*m\.yaml"'):
        load_encounter(fight)
    saved("m.yaml", "# Nothing yet.")
    with pytest.raises(InputError, match=r"m\.yaml holds no sheets"):
        load_encounter(fight)
    saved("m.yaml", "Cub: {based_on: Wolf}\nsystem: arkanthia")
    with pytest.raises(
        InputError, match=r"m\.yaml line 2: this is for arkanthia, not arcana-beast"
    ):
        load_encounter(fight)


@pytest.mark.parametrize("declared", [True, False])
def test_the_game_is_guessed_from_the_bestiarys_sheets(rules, saved, declared):
    hero, _, keys = GAMES[rules.name]
    sheets = f"sheets: [{{name: Leech, {keys}, lair: bog}}, {{name: Kit, based_on: {hero}}}]"
    saved("m.yaml", f"system: {rules.name}\n" * declared + sheets)
    fight = saved("a.yaml", "bestiary: m.yaml\nparty: Kit\nfoes: Leech")
    assert system_of(Document.read(fight)) == rules.name


def test_a_resumed_fight_finds_its_bestiary_or_says_that_it_has_gone(saved, monkeypatch):
    path = saved("lore/m.yaml", f"- {{name: Leech, {STATS}}}")
    monkeypatch.chdir(path.parent)
    encounter = load_encounter({"bestiary": "m.yaml", "party": "Ember", "foes": "Mudpup"})
    monkeypatch.chdir(path.parent.parent)
    names: Names = type(encounter.names).from_stored(encounter.names.to_stored())
    rules = ruleset("arcana-beast")
    shape = rules.builder.sheet_types[0]
    assert rules.bestiary_at_table(names).sheet("leech", shape)["brawn"] == 3
    path.unlink()
    gone = pytest.raises(InputError, match=r"Skipped: .*no bestiary file or folder .*m\.yaml")
    with gone, rules.bestiary_at_table(names).in_force():
        shape.sheet_named("Leech")
    assert "Leech" not in shape.built_in()


def test_summons_and_reinforcements_bring_their_conditions_from_the_data_folder(saved):
    for name, condition in (("Sprout", "Rooted"), ("Wasp", "Stung")):
        special = f"specials: {{name: Jab, rank: 1, range: melee, effect: {condition}}}"
        text = f"conditions: {{{condition}: {{damage: 1}}}}\n"
        saved(f"home/bestiary/{name}.yaml", f"{text}sheets: {{name: {name}, {STATS}, {special}}}")
    saved("home/bestiary/more.yaml", "conditions: {Wet: {dice: -1}, Odd: {oops: 1}}")
    call = "{name: Call, rank: 1, range: self, effect: summon Sprout}"
    text = f"party: {{based_on: Ember, specials: {call}}}\nfoes: Mudpup\n"
    with pytest.raises(InputError, match=r'more\.yaml line 1: no key "oops"'):
        load_encounter(saved("a.yaml", text))
    splash = "party: {based_on: Ember, specials: {name: Flame Lash, effect: wet}}\nfoes: Mudpup"
    assert "Wet" in load_encounter(saved("b.yaml", splash)).names.conditions
    saved("home/bestiary/more.yaml", "")
    encounter = load_encounter(saved("a.yaml", text + "events: {when: round 2, reinforce: Wasp}"))
    assert {"Rooted", "Stung"} <= set(encounter.names.conditions)
    assert {"Sprout", "Wasp"} <= {one.name for one in encounter.names.combatants}
