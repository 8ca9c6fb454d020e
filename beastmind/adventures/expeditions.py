"""Expeditions: adventures generated from a seed, with fights fitted to the party."""

import random
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from beastmind.adventures.adventure import Adventure
from beastmind.adventures.loading import load_adventure
from beastmind.adventures.simulation import play_out, wins
from beastmind.adventures.transitions import return_home
from beastmind.agents.roster import DEFAULT_LEVEL, load_agent
from beastmind.errors import InputError
from beastmind.formats.documents import Document
from beastmind.rules.adventuring import adventure_rules
from beastmind.rules.fights import streams
from beastmind.rules.fitting import Draft, Trial, fit
from beastmind.rules.parties import Party, as_json, fresh_encounter
from beastmind.rules.ruleset import ruleset
from beastmind.rules.rulings.referee import referee

# A player is waiting, so this is rougher than fitting an encounter for a GM.
SHAPES, HALVINGS, PROBE, NEAR_ENOUGH = 4, 6, 192, 0.03
FITTING_DICE = 8  # keeps these dice apart from any that a fight is really played with


def fitted_fight(
    party: Party, rng: random.Random, tier: str, aim: float, adjust: Callable[[Draft], Draft] = dict
) -> Draft:
    """Draft a fight of this tier that the unhurt party wins about `aim` of the time."""
    game_referee, agent = referee(party.system), load_agent(DEFAULT_LEVEL, ruleset(party.system))
    entries = Document(list(party.sheets.values())).validate(game_referee.party_type)
    dice = streams(rng.getrandbits(32), PROBE, FITTING_DICE)

    def try_out(draft: Draft, _: int) -> Trial:
        fight = adjust(draft)
        share = (
            len(wins(play_out(fresh_encounter(party, as_json(fight)), agent, agent, dice))) / PROBE
        )
        return Trial(fight, share, fits=abs(share - aim) <= NEAR_ENOUGH)

    shapes = [rng.getrandbits(32) for _ in range(SHAPES)]
    best = fit(game_referee, entries, tier, aim, shapes=shapes, halvings=HALVINGS, try_out=try_out)
    return best.draft


def expedition(party: Party, seed: int, depth: int = 1) -> Adventure:
    """Generate an adventure. The same party, seed and depth give the same one. Deeper is harder."""
    draw = adventure_rules(party.system).draw_expedition
    if draw is None:
        raise InputError(f"{party.system} has no expeditions.")
    party, rng = replace(return_home(party), every_fight="{}"), random.Random(f"{seed} {depth}")
    fitter = partial(fitted_fight, party, random.Random(rng.getrandbits(32)))
    return load_adventure(draw(rng, depth, fitter), party.system)
