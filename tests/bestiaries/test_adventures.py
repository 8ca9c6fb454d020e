"""A campaign stores its adventure and its party as data, which must need no bestiary file."""

import json

import pytest

from beastmind.adventures.loading import load_adventure, read_party
from beastmind.adventures.transitions import party_of, start_adventure
from beastmind.errors import InputError
from beastmind.rules.parties import fresh_encounter
from tests.bestiaries.sheets import GAMES, STATS, same_fight, views

SCENES = "scenes:\n  A: {choices: [{do: Go, go: B, %s}]}\n  B: {ending: victory}\n"


def first_fight(adventure):
    party = start_adventure(adventure, party_of(adventure.system, adventure.party)).state.party
    return fresh_encounter(party, adventure.fight("A", adventure.scenes["A"].choices[0], []))


@pytest.mark.parametrize("place", ["lore/m.yaml", "home/bestiary/m.yaml"])
def test_an_adventure_outlives_its_bestiary(rules, saved, place):
    hero, _, keys = GAMES[rules.name]
    path = saved(
        place, f"- {{name: Leech, {keys}}}\n- {{name: Kit, based_on: {hero}, player: Sam}}"
    )
    head = f"system: {rules.name}\nparty: Kit\n" + "bestiary: lore\n" * ("lore" in place)
    adventure = load_adventure(saved("a.yaml", head + SCENES % "fight: {foes: Leech}"))
    before, stored = first_fight(adventure), json.dumps(adventure.data)
    path.unlink()
    after = first_fight(load_adventure(json.loads(stored)))
    assert same_fight(before, after)
    assert (list(views(after)), after.names.combatants[0].prose) == (
        ["Kit", "Leech"],
        ["player: Sam"],
    )
    assert "m.yaml" not in stored


def test_a_member_and_a_wild_beast_carry_what_they_need(saved):
    text = (
        f"elements: {{shadow: {{strong: fire}}}}\nsheets: {{name: Nyx, element: shadow, {STATS}}}"
    )
    path = saved("m.yaml", text)
    sheets = read_party("arcana-beast", saved("us.yaml", "bestiary: m.yaml\nparty: Nyx"))
    wild = saved("a.yaml", "bestiary: m.yaml\nparty: Ember\n" + SCENES % "wild: {beast: Nyx}")
    stored = json.dumps(load_adventure(wild).data)
    path.unlink()
    beast = load_adventure(json.loads(stored)).scenes["A"].choices[0].wild.beast
    for party in (sheets, {"Nyx": beast}):
        encounter = fresh_encounter(party_of("arcana-beast", party), '{"foes": "Mudpup"}')
        assert "Shadow" in views(encounter)["Nyx"].about[0]
        assert encounter.not_simulated == []


def test_an_error_in_an_adventure_names_the_right_file(saved):
    saved("m.yaml", f"\n- {{name: Lost, zone: Swamp, {STATS}}}")
    text = "bestiary: m.yaml\nparty: Ember\n" + SCENES
    with pytest.raises(InputError, match=r'm\.yaml line 2: no zone "Swamp"'):
        load_adventure(saved("a.yaml", text % "fight: {foes: Lost}"))
    with pytest.raises(InputError, match=r"a\.yaml line 4: .*at the top level"):
        load_adventure(saved("a.yaml", text % "fight: {foes: Lost, bestiary: m.yaml}"))
