"""Endless expeditions: adventures drawn from a seed, with fights fitted to the party."""

import random
from dataclasses import replace
from functools import partial
from typing import Any

from beastmind.adventures.adventure import Adventure
from beastmind.adventures.fighting import play_out, wins
from beastmind.adventures.journey import homecoming
from beastmind.adventures.loading import load_adventure
from beastmind.agents.roster import DEFAULT_LEVEL, load_agent
from beastmind.errors import InputError
from beastmind.rules.adventuring import Touch, guide
from beastmind.rules.fights import streams
from beastmind.rules.files import Document
from beastmind.rules.parties import Party, as_json, unhurt
from beastmind.rules.refereeing import referee
from beastmind.rules.ruleset import ruleset

# A player is waiting, so this is rougher than fitting an encounter for a GM.
SHAPES, HALVINGS, PROBE, NEAR_ENOUGH = 4, 6, 192, 0.03
FITTING = 8  # keeps these dice apart from any that a fight is really played with


def fitted_fight(
    party: Party, lots: random.Random, tier: str, aim: float, touch: Touch = dict
) -> dict[str, Any]:
    """Of the line-ups tried, the one that the party, when whole, wins nearest to that often."""
    judge, agent = referee(party.system), load_agent(DEFAULT_LEVEL, ruleset(party.system))
    entries = Document(list(party.sheets.values())).validate(judge.party_type)
    dice, tried = streams(lots.getrandbits(32), PROBE, FITTING), []
    for shape in [lots.getrandbits(32) for _ in range(SHAPES)]:
        weak, strong = 0.0, 1.0
        for _ in range(HALVINGS):
            strength = (weak + strong) / 2
            fight = touch(judge.draft(entries, tier, random.Random(shape), strength))
            share = len(wins(play_out(unhurt(party, as_json(fight)), agent, agent, dice))) / PROBE
            if abs(share - aim) <= NEAR_ENOUGH:
                return fight
            tried.append((abs(share - aim), fight))
            weak, strong = (strength, strong) if share > aim else (weak, strength)
    return min(tried, key=lambda one: one[0])[1]


def expedition(party: Party, seed: int, depth: int = 1) -> Adventure:
    """The same party, seed and depth always give the same one. Deeper is harder."""
    draw = guide(party.system).expedition
    if draw is None:
        raise InputError(f"{party.system} has no expeditions.")
    party, lots = replace(homecoming(party), every_fight="{}"), random.Random(f"{seed} {depth}")
    fit = partial(fitted_fight, party, random.Random(lots.getrandbits(32)))
    return load_adventure(draw(lots, depth, fit), party.system)
