"""The invariants notice a wrong step. `test_compiling.py` runs them over random fights."""

import pytest

from beastmind.rules.invariants import check_invariants
from tests.support import fresh_fights

WRONG = {
    "arcana-beast": [
        ("beasts", "hp", 999, "HP are from 0"),
        ("beasts", "harm", 1, "one Harm"),
        ("beasts", "last_round", -1, "no one is skipped"),
        ("beasts", "status", 2, "who is active"),
    ],
    "arkanthia": [
        ("fighters", "hp", 99_999, "HP are from 0"),
        ("fighters", "x", 5, "only the actor moves"),
        ("fighters", "next_turn", 10**6, "multiples|comes early"),
        ("fighters", "woken", 1, "wakes each one once"),
    ],
    "blood-aria": [
        ("cast", "composure", 1, "composure only falls"),
        ("cast", "last_beat", 1, "only the actor"),
        ("cast", "debts", 1, "so are debts"),
        ("cast", "status", 2, "who is active"),
    ],
}


def test_a_wrong_step_breaks_an_invariant(rules):
    fights, tray = fresh_fights(rules, 1, 0, (3, 3))
    before = fights.copy()
    fights.step(fights.legal().argmax(), tray)
    check_invariants(rules, fights, before)
    for cast, field, change, cause in WRONG[rules.name]:
        wrong = fights.copy()
        actors = before.first.actor, wrong.first.actor
        bystander = next(slot for slot in range(6) if slot not in actors)
        wrong.records[cast][field][0, bystander] += change
        with pytest.raises(AssertionError, match=cause):
            check_invariants(rules, wrong, before)
