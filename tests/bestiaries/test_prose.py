"""Prose is kept on anything, and unknown keys on a sheet and its parts."""

import jsonschema
import pytest

from beastmind.errors import InputError
from beastmind.formats.documents import Document
from beastmind.rules.encounters import load_encounter
from beastmind.rules.party_files import is_party
from beastmind.rules.rulings.referee import encounter_schema
from beastmind.training.settings import Settings
from tests.bestiaries.sheets import GAMES, STATS


def test_prose_is_kept_and_changes_nothing(rules, saved):
    hero, foe, _ = GAMES[rules.name]
    party = saved("us.yaml", f"description: Our band\nparty: {{based_on: {hero}, Player: Sam}}")
    text = f"x-music: Drums\nx-all: &foe {foe}\nparty: us.yaml\n"
    text += "foes: {based_on: *foe, description: [Wet, Cold], x-token: a.png}"
    encounter, plain = load_encounter(saved("a.yaml", text)), {"party": hero, "foes": foe}
    assert encounter.fight.tobytes() == load_encounter(plain).fight.tobytes()
    assert encounter.not_simulated == load_encounter(plain).not_simulated
    names = type(encounter.names).from_stored(encounter.names.to_stored())
    assert [one.prose for one in names.combatants] == [
        ["Player: Sam"],
        ["Wet; Cold", "x-token: a.png"],
    ]
    assert names.prose == ["Our band", "x-music: Drums"]
    assert is_party(Document.read(party))


def test_the_prose_of_a_part_is_shown_with_its_name():
    lash = {"name": "Flame Lash", "description": "A whip\x1b of\nfire.", "cooldown": 2}
    party = {"based_on": "Ember", "specials": lash, "binder": {"notes": "Shy."}}
    zones = [{"name": "Ford", "notes": "Knee deep."}]
    moves = {3: {"description": "Thunder."}}
    data = {"party": party, "foes": "Mudpup", "zones": zones, "critical_moves": moves}
    encounter = load_encounter(data)
    expected = {"Flame Lash: A whip? of fire.", "Flame Lash, cooldown: 2", "Mira: Shy."}
    assert set(encounter.names.combatants[0].prose) == expected
    assert encounter.names.prose == ["Ford: Knee deep.", "critical moves 3: Thunder."]
    assert encounter.not_simulated == ['Ember\'s "Flame Lash cooldown"']


def test_an_unknown_key_is_kept_only_on_a_sheet(rules, saved):
    hero, _, keys = GAMES[rules.name]
    saved("m.yaml", f"- {{name: Leech, {keys}, Habitat: bog, age: 3}}")
    text = f"bestiary: m.yaml\nparty: {hero}\nfoes: {{based_on: Leech, habitat: fen}}\n"
    encounter = load_encounter(saved("a.yaml", text))
    assert {'Leech\'s "habitat"', 'Leech\'s "age"'} <= set(encounter.not_simulated)
    assert encounter.names.combatants[1].prose == ["age: 3", "habitat: fen"]
    for more in ("habitat: fen", "house_rules: {habitat: fen}"):
        with pytest.raises(InputError, match='line 4: no key "habitat"'):
            load_encounter(saved("a.yaml", text + more))


@pytest.mark.parametrize("slip", ["agilty", "gility", "zoen", "behavor", "special"])
def test_a_near_miss_is_an_error(saved, slip):
    with pytest.raises(InputError, match=f'line 3: no key "{slip}". Did you mean'):
        load_encounter(saved("a.yaml", f"party: Ember\nfoes:\n  {{based_on: Mudpup, {slip}: 3}}"))


def test_sheets_for_another_game_are_called_so(saved):
    text = f"system: arkanthia\nparty: Hedda\nfoes: {{name: Rat, {STATS}}}"
    with pytest.raises(InputError, match="read as arkanthia, but it looks like arcana-beast"):
        load_encounter(saved("a.yaml", text))


def test_training_settings_stay_strict():
    with pytest.raises(InputError, match='no key "description"'):
        Document({"description": "A run"}).validate(Settings)


def test_the_json_schema_allows_what_the_reader_does(rules):
    hero, foe, _ = GAMES[rules.name]
    schema = jsonschema.Draft202012Validator(encounter_schema(rules.name))
    sheet = {"based_on": foe, "description": "Wet.", "habitat": "bog"}
    data = {"party": [hero], "allies": [hero], "foes": [sheet], "bestiary": ["a.csv"], "x-a": 1}
    assert schema.is_valid(data | {"notes": "At dusk.", "house_rules": {"description": "Ours."}})
    assert not schema.is_valid(data | {"habitat": "bog"})
    assert not schema.is_valid(data | {"bestiary": 3})
