"""What every game shares of its records and names, and the older names that still reach them."""

import json
from typing import Annotated

import numpy as np
import pytest

from beastmind.formats.named_fields import changed_fields
from beastmind.jit.records import Int8, Record, StoredAs, dtype_of
from beastmind.rules.core import Side
from beastmind.rules.encounters import load_encounter
from beastmind.rules.fights import Fights, new_tray

# The array of combatants, their HP and a side's active set, as released saves name them.
RELEASED = {
    "arcana-beast": ("beasts", "hp", "teams.1.active"),
    "arkanthia": ("fighters", "hp", "teams.1.active"),
    "blood-aria": ("cast", "composure", "active.1"),
}


@pytest.fixture
def encounter(rules):
    return load_encounter(rules.encounter_files()[0])


def test_shared_and_released_names_reach_the_same_fields(rules, encounter):
    array, hp, active = RELEASED[rules.name]
    fights = Fights.set_up(encounter, 1, new_tray(0))
    before = fights.records.tobytes()
    fights.first.combatants[1].hp = 77
    fights.first.teams[1].active = 1 << 20
    assert fights.column(array)[hp][0, 1] == 77
    assert np.array_equal(fights.column("combatants"), fights.column(array))
    changed = changed_fields(rules.fight_type, before, fights.records.tobytes())
    assert changed == {f"{array}.1.{hp}": 77, active: [20]}


def test_names_are_stored_under_the_released_key_and_come_back_equal(rules, encounter):
    names = encounter.names
    stored = json.loads(json.dumps(names.to_stored()))
    assert stored[RELEASED[rules.name][0]][0]["label"] == names.of(0)
    assert type(names).from_stored(stored) == names


def test_a_copy_of_the_names_is_independent(encounter):
    copy = encounter.names.copy()
    copy.combatants[0].label = "Someone else"
    assert encounter.names.of(0) != copy.of(0)


def test_a_field_of_any_type_keeps_its_stored_name():
    class Inner(Record):
        length: Annotated[Int8, StoredAs("width")]

    class Outer(Record):
        ready: Annotated[bool, StoredAs("armed")]
        team: Annotated[Side, StoredAs("side")]
        part: Annotated[Inner, StoredAs("piece")]

    after = bytes([1, Side.FOES, 7])
    assert dtype_of(Outer).itemsize == len(after)
    assert changed_fields(Outer, bytes(3), after) == {
        "armed": True,
        "side": "foes",
        "piece.width": 7,
    }
