"""An adventure's fights played by agents, either once or many times to predict the result."""

import json
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from beastmind.agents.arena import Arena
from beastmind.agents.matches import play_fights
from beastmind.policies.scripts import Policy, Script, Scripted
from beastmind.rules.core import Numbers, Suite, Winner
from beastmind.rules.fights import Fights, recipe_for, streams
from beastmind.rules.game import Encounter
from beastmind.rules.parties import Party, as_json, carry_in, fresh_encounter, party_after
from beastmind.rules.rulings.referee import referee
from beastmind.rules.rulings.resting import Carried

TRIALS = 128
PREDICTION_DICE = 7  # keeps these dice apart from any that a fight is really played with


def encounter_for(party: Party, fight: str) -> Encounter:
    """The fight, with the party's current status.

    Nothing is listed as not simulated, since the rest of a sheet is used between fights.
    """
    encounter = fresh_encounter(party, fight)
    return replace(carry_in(party, encounter).amended(encounter), not_simulated=[])


def play_out(encounter: Encounter, party: Policy, foes: Policy, dice: Numbers) -> Fights:
    """Play one fight to its end for each dice stream."""
    arena = Arena(encounter, recipe_for(Suite.FIXED), len(dice))
    play_fights(arena, [(party, foes)], dice)
    return arena.fights


def wins(fights: Fights) -> Numbers:
    """The indices of the fights that the party won. A stand-off is not a win."""
    return np.flatnonzero(fights.column("winner") == Winner.PARTY)


def simulate(encounter: Encounter) -> Fights:
    dice = streams(0, TRIALS, PREDICTION_DICE)
    return play_out(encounter, Scripted(Script.GREEDY), Scripted(Script.BEHAVIOR), dice)


class FightOutcome(NamedTuple):
    chance: float
    won: bool
    status: Carried  # the party's, after the median fight with this result by resources spent


def likely_outcomes(party: Party, fight: str) -> list[FightOutcome]:
    """A typical win and a typical loss, leaving out either if it was never seen."""
    return _outcomes(party.system, party.roster, party.every_fight, as_json(party.status), fight)


@lru_cache(maxsize=4096)
def _outcomes(system: str, roster: str, shared: str, status: str, fight: str) -> list[FightOutcome]:
    party = Party(system, roster, json.loads(status), every_fight=shared)
    encounter = encounter_for(party, fight)
    fights = simulate(encounter)
    spent = np.sum(list(referee(system).spent(encounter.fight, fights.records).values()), axis=0)
    found = []
    for won, rows in ((True, wins(fights)), (False, np.setdiff1d(fights.index, wins(fights)))):
        if len(rows):
            median = fights[rows[np.argsort(spent[rows], kind="stable")[len(rows) // 2]]]
            after = party_after(party, median, encounter.names)
            found.append(FightOutcome(len(rows) / TRIALS, won, after.status))
    return found
