from enum import IntEnum, auto

import pytest

from beastmind.rules.layout import Layout, Positions, names_in, span

Hand = IntEnum("Hand", "LEFT RIGHT", start=0)


class Row(Positions):
    HP = auto()
    ODDS = span(Hand, ["hit", "damage"])
    ONLY = span(["one"])
    STAGE = auto()
    END = auto()


def test_a_span_takes_a_position_for_each_of_its_names():
    assert [*Row] == [0, 1, 5, 6, 7]
    odds = ["odds.left.hit", "odds.left.damage", "odds.right.hit", "odds.right.damage"]
    assert names_in(Row) == ["hp", *odds, "only.one", "stage"]
    assert Row(6) is Row.STAGE


def test_a_plain_enum_must_count_from_0():
    with pytest.raises(ValueError, match="must be 0"):
        Layout(IntEnum("General", "ROUND"), Row, Hand, Hand)
