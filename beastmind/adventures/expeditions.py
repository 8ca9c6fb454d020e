"""Endless expeditions: adventures drawn from a seed, with fights fitted to the party."""

import random
from dataclasses import replace
from functools import partial

from beastmind.adventures.adventure import Adventure
from beastmind.adventures.fighting import play_out, wins
from beastmind.adventures.journey import homecoming
from beastmind.adventures.loading import load_adventure
from beastmind.agents.roster import DEFAULT_LEVEL, load_agent
from beastmind.errors import InputError
from beastmind.formats.documents import Document
from beastmind.rules.adventuring import Touch, guide
from beastmind.rules.fights import streams
from beastmind.rules.fitting import Draft, Trial, fit
from beastmind.rules.parties import Party, as_json, unhurt
from beastmind.rules.ruleset import ruleset
from beastmind.rules.rulings.referee import referee

# A player is waiting, so this is rougher than fitting an encounter for a GM.
SHAPES, HALVINGS, PROBE, NEAR_ENOUGH = 4, 6, 192, 0.03
FITTING = 8  # keeps these dice apart from any that a fight is really played with


def fitted_fight(
    party: Party, lots: random.Random, tier: str, aim: float, touch: Touch = dict
) -> Draft:
    """Of the line-ups tried, the one that the party, when whole, wins nearest to that often."""
    judge, agent = referee(party.system), load_agent(DEFAULT_LEVEL, ruleset(party.system))
    entries = Document(list(party.sheets.values())).validate(judge.party_type)
    dice = streams(lots.getrandbits(32), PROBE, FITTING)

    def try_out(draft: Draft, _: int) -> Trial:
        fight = touch(draft)
        share = len(wins(play_out(unhurt(party, as_json(fight)), agent, agent, dice))) / PROBE
        return Trial(fight, share, fits=abs(share - aim) <= NEAR_ENOUGH)

    shapes = [lots.getrandbits(32) for _ in range(SHAPES)]
    return fit(judge, entries, tier, aim, shapes=shapes, halvings=HALVINGS, try_out=try_out).draft


def expedition(party: Party, seed: int, depth: int = 1) -> Adventure:
    """The same party, seed and depth always give the same one. Deeper is harder."""
    draw = guide(party.system).expedition
    if draw is None:
        raise InputError(f"{party.system} has no expeditions.")
    party, lots = replace(homecoming(party), every_fight="{}"), random.Random(f"{seed} {depth}")
    fitter = partial(fitted_fight, party, random.Random(lots.getrandbits(32)))
    return load_adventure(draw(lots, depth, fitter), party.system)
