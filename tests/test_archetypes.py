"""The archetypes in a game that answers only one question: what its verbs are for."""

from enum import IntEnum
from typing import Annotated

import numpy as np
import pytest

from beastmind.jit.bitsets import bit
from beastmind.jit.decorators import implements, kernel
from beastmind.jit.records import blank, dtype_of
from beastmind.policies import questions
from beastmind.policies.questions import Verbs
from beastmind.policies.scripts import Script, heuristic_value, scripted_action
from beastmind.rules import core
from beastmind.rules.core import MAX_COMBATANTS, ActionBitset, FightCore, SimpleCombatant, Status
from beastmind.rules.slots import NOBODY
from beastmind.rules.teams import allies_of, enemies_of

Plain = IntEnum("Plain", ["FLEE", "DEFEND"], start=0)
Aimed = IntEnum("Aimed", ["ATTACK", "CHARGE", "GUARD"], start=0)
VERBS = Verbs(
    attack=bit(Aimed.ATTACK),
    approach=bit(Aimed.CHARGE),
    guard=bit(Aimed.GUARD),
    defend=bit(Plain.DEFEND),
    flee=bit(Plain.FLEE),
)
ACTOR, ALLY, BRUTE, RUNT = range(4)
FLEE, DEFEND = ("FLEE", None), ("DEFEND", None)


class Brawl(FightCore):
    apart: bool  # the sides must charge before they can attack
    combatants: Annotated[list[SimpleCombatant], MAX_COMBATANTS]


BRAWL = dtype_of(Brawl)


@implements(questions.verbs, BRAWL)
def verbs(fight: Brawl) -> Verbs:
    return VERBS


@implements(core.legal, BRAWL)
def legal(fight: Brawl, choices: ActionBitset) -> None:
    actor = fight.combatants[fight.actor]
    choices.plain = VERBS.flee | VERBS.defend
    choices.targets[Aimed.CHARGE if fight.apart else Aimed.ATTACK] = enemies_of(fight, actor)
    choices.targets[Aimed.GUARD] = allies_of(fight, actor)


@kernel
def _choose(fight, script, choices):
    return scripted_action(fight, script, choices)


@kernel
def _value(fight):
    return heuristic_value(fight)


def choice(fight, script):
    choices = blank(ActionBitset)
    choices.plain_verbs, choices.aimed_verbs = len(Plain), len(Aimed)
    action = _choose(fight, int(script), choices)
    if action < len(Plain):
        return Plain(action).name, None
    target, verb = divmod(action - len(Plain), len(Aimed))
    return Aimed(verb).name, target


def leave(fight, slot, status):
    fight.combatants[slot].status = status
    fight.teams[fight.combatants[slot].side].active &= ~bit(slot)


@pytest.fixture
def fight():
    fight = np.zeros(1, BRAWL)[0]
    fight.count = 4
    for slot, hp in enumerate([10, 10, 20, 5]):
        combatant = fight.combatants[slot]
        combatant.slot, combatant.side, combatant.status = slot, slot // 2, Status.ACTIVE
        combatant.hp = combatant.max_hp = hp
        combatant.protects = NOBODY
        fight.teams[slot // 2].active |= bit(slot)
    return fight


def test_aggressive_attacks_the_biggest_threat_until_it_is_at_very_low_hp(fight):
    assert choice(fight, Script.AGGRESSIVE) == ("ATTACK", BRUTE)
    fight.combatants[ACTOR].damage_from[RUNT], fight.combatants[ACTOR].hp = 7, 3
    assert choice(fight, Script.AGGRESSIVE) == ("ATTACK", RUNT)
    fight.apart = True
    assert choice(fight, Script.AGGRESSIVE) == ("CHARGE", RUNT)
    fight.combatants[ACTOR].hp = 2
    assert choice(fight, Script.AGGRESSIVE) == FLEE


def test_defensive_stays_with_its_ward_and_attacks_only_who_hurt_it(fight):
    assert choice(fight, Script.DEFENSIVE) == DEFEND
    fight.combatants[ACTOR].protects = ALLY
    assert choice(fight, Script.DEFENSIVE) == ("GUARD", ALLY)
    fight.combatants[ALLY].damage_from[BRUTE] = 1
    assert choice(fight, Script.DEFENSIVE) == ("ATTACK", BRUTE)
    fight.combatants[ALLY].hp = 4
    assert choice(fight, Script.DEFENSIVE) == ("GUARD", ALLY)
    leave(fight, ALLY, Status.FLED)
    assert choice(fight, Script.DEFENSIVE) == FLEE


@pytest.mark.parametrize("script", [Script.TACTICAL, Script.GREEDY, Script.TURTLE])
def test_these_attack_the_weakest_and_never_flee(fight, script):
    fight.combatants[ACTOR].hp = 1
    assert choice(fight, script) == ("ATTACK", RUNT)
    fight.apart = True
    assert choice(fight, script) == (DEFEND if script == Script.TURTLE else ("CHARGE", BRUTE))


def test_skittish_flees_below_half_hp(fight):
    fight.combatants[ACTOR].hp = 5
    assert choice(fight, Script.SKITTISH) == ("ATTACK", RUNT)
    fight.combatants[ACTOR].hp = 4
    assert choice(fight, Script.SKITTISH) == FLEE


def test_skittish_is_startled_half_of_the_time_when_an_ally_falls(fight):
    def flights():
        total = 0
        for fight.policy_seed in range(400):
            total += choice(fight, Script.SKITTISH) == FLEE
        return total

    assert flights() == 0
    leave(fight, ALLY, Status.OUT)
    assert 160 < flights() < 240


def test_a_pack_focuses_fire_and_flees_without_its_leader(fight):
    fight.apart = True
    assert choice(fight, Script.PACK) == ("CHARGE", RUNT)
    fight.combatants[ALLY].leader = True
    leave(fight, ALLY, Status.OUT)
    assert choice(fight, Script.PACK) == FLEE


def test_the_heuristic_value_favours_the_side_with_more_hp(fight):
    assert -1 < _value(fight) < 0
    fight.combatants[BRUTE].hp = 1
    assert 0 < _value(fight) < 1
