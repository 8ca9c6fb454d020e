"""Initiative, surprise and the order of turns."""

from collections import Counter
from itertools import pairwise

import numpy as np
import pytest

from beastmind.games.arcana_beast.events import Happened, Purpose
from beastmind.rules.core import START
from beastmind.rules.encounters import load_encounter
from beastmind.rules.fights import Fights, new_tray
from tests.arcana_beast.builder import (
    MIRA,
    Bout,
    binder,
    encounter,
    evolves,
    fight,
    quality,
    special,
)
from tests.support import random_actions


def next_turns(scene, count):
    actors = []
    for _ in range(count):
        actors.append(scene.actor)
        scene.do("Pass").do("Stay put")
    return actors


def test_initiative_rolls_agility_with_qualities_and_talents():
    alert = binder(talents=[{"name": "Alert", "rank": 1, "applies_to": "initiative"}])
    ash = quality(rank=2, applies_to="initiative") | alert
    scene = Bout(encounter(Ash=ash, Xen={"stage": 2, "agility": 3}))
    assert [scene.score(0), scene.score(0)] == ["5d6 4+", "3d8 4+"]


def test_the_surprised_roll_initiative_with_setback_and_nothing_else():
    scene = Bout(encounter(surprised="foes"))
    assert [scene.score(1), scene.score(0)] == ["2d6 4+", "2d6 5+"]
    assert scene.miss("Xen").dodge == "2d6 4+"


def test_most_successes_go_first_in_every_round():
    scene = Bout(encounter("Ash Birch Xen", Ash={"agility": 4}))
    for successes in (0, 2, 1):
        scene.score(successes)
    assert next_turns(scene, 6) == ["Birch", "Xen", "Ash"] * 2


@pytest.mark.parametrize("nimble", ["Ash", "Xen"])
def test_a_tie_goes_to_the_higher_agility(nimble):
    for seed in range(5):
        scene = Bout(encounter(**{nimble: {"agility": 3}}), seed)
        scene.score(1)
        scene.score(1)
        assert scene.actor == nimble


def test_a_full_tie_goes_to_an_even_roll_off():
    tray, tied = new_tray(1), load_encounter(encounter())
    tray.manual_sides, tray.handed_count, tray.handed[:] = 0b11, 4 * 500, 1
    fights = Fights.set_up(tied, 500, tray)
    fights.step(START, tray)
    assert fights.column("side").mean() == pytest.approx(0.5, abs=0.07)


def test_a_binder_shares_the_turn_and_commands_first():
    scene = fight(Ash=MIRA | evolves())
    steps = []
    for text in ("Direct", "Evolve into Grown", "Defend", "Stay put"):
        steps.append((scene.actor, text in scene.menu(), len(scene.offers("direct"))))
        scene.do(text)
    assert steps == [("Ash", True, 1)] + [("Ash", True, 0)] * 3
    assert scene.actor == "Xen"


def test_evolving_does_not_change_the_order():
    scene = fight("Xen Ash", Ash=evolves(agility=9)).turn("Ash").do("Evolve into Grown")
    assert next_turns(scene, 4) == ["Ash", "Xen"] * 2


def test_retreating_on_ones_own_turn_moves_play_on_once():
    scene = fight("Ash Xen Yew Birch").turn("Xen").do("Retreat")
    scene.score(2)
    assert next_turns(scene, 4) == ["Yew", "Birch", "Ash", "Yew"]


@pytest.mark.parametrize(("order", "rounds"), [("Xen Yew Ash", 1), ("Yew Ash Xen", 2)])
def test_falling_on_ones_own_turn_moves_play_on_once(order, rounds):
    scene = fight(order, Xen={"hp": 3}).afflict("Xen", "poisoned")
    scene.turn("Xen").do("Pass").do("Stay put")
    assert (scene["Xen"].status, scene.round) == ("out", rounds)
    assert next_turns(scene, 4) == ["Yew", "Ash"] * 2


def watch_a_random_fight(crowded, seed):
    """Each round's turns, who was there for all of it, and everyone's Initiative successes."""
    tray, random = new_tray(seed), np.random.default_rng(seed)
    fights = Fights.set_up(crowded, 1, tray)
    rounds, present, successes, action, turn = [], set(), {}, START, 0
    while not fights.over[0]:
        tray.logging, tray.event_count = True, 0
        fights.step(action, tray)
        for kind, who, value, second, _ in tray.events[: tray.event_count].tolist():
            if kind == Happened.ROLLED and value == Purpose.INITIATIVE:
                present.add(who)
                successes[who] = second
            elif kind == Happened.ROUND:
                rounds.append(([], set(present)))
            elif kind == Happened.STUNNED_TURN:
                rounds[-1][0].append(who)
            elif kind in (Happened.KNOCKED_OUT, Happened.FLED):
                present.remove(who)
                rounds[-1][1].remove(who)
        if fights.first.turns != turn and not fights.over[0]:
            turn = fights.first.turns
            assert fights.first.actor in present
            rounds[-1][0].append(int(fights.first.actor))
        action = random_actions(fights.legal(), random)
    return rounds[:-1], successes


def test_everyone_present_all_round_gets_exactly_one_turn():
    venomous = {"count": 3, "hp": 9} | special("poison")
    stunning = {"count": 2, "hp": 9} | special("stunning strike")
    moves = {at: {"reinforce": {"name": "Xen", "count": 2}} for at in (3, 6, 9)}
    sheets = {"Ash": venomous, "Birch": stunning, "Xen": venomous, "Yew": stunning}
    crowded = load_encounter(encounter("Ash Birch Xen Yew", critical_moves=moves, **sheets))
    checked = joined = 0
    for seed in range(25):
        rounds, successes = watch_a_random_fight(crowded, seed)
        before = set()
        for turns, present_throughout in rounds:
            assert max(Counter(turns).values()) == 1
            assert present_throughout <= set(turns)
            assert all(successes[one] >= successes[other] for one, other in pairwise(turns))
            before |= {(one, other) for at, one in enumerate(turns) for other in turns[at + 1 :]}
        assert not before & {(other, one) for one, other in before}, "a tie changed its order"
        checked, joined = checked + len(rounds), joined + len(successes) - 10
    assert checked > 100
    assert joined > 25
