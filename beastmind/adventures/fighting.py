"""An adventure's fights, played by agents: once in earnest, or many times to foresee one."""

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
from beastmind.rules.parties import Party, as_json, muster, returned, unhurt
from beastmind.rules.rulings.referee import referee

TRIALS = 128
FORESEEING = 7  # keeps these dice apart from any that a fight is really played with


def encounter_for(party: Party, fight: str) -> Encounter:
    """The party as it stands. What only counts between fights is not listed as unsimulated."""
    encounter = unhurt(party, fight)
    return replace(muster(party, encounter).amended(encounter), not_simulated=[])


def play_out(encounter: Encounter, party: Policy, foes: Policy, dice: Numbers) -> Fights:
    """One finished fight for each stream."""
    arena = Arena(encounter, recipe_for(Suite.FIXED), len(dice))
    play_fights(arena, [(party, foes)], dice)
    return arena.fights


def wins(fights: Fights) -> Numbers:
    """Which of them the party won. A stand-off is not a win."""
    return np.flatnonzero(fights.column("winner") == Winner.PARTY)


def foreseen(encounter: Encounter) -> Fights:
    """Played many times by scripts, with dice of their own."""
    dice = streams(0, TRIALS, FORESEEING)
    return play_out(encounter, Scripted(Script.GREEDY), Scripted(Script.BEHAVIOR), dice)


class Prospect(NamedTuple):
    chance: float
    won: bool
    standing: dict[str, dict[str, object]]  # after a middling fight with that result


def prospects(party: Party, fight: str) -> list[Prospect]:
    """How it is likely to go."""
    standing = as_json(party.standing)
    return _prospects(party.system, party.roster, party.every_fight, standing, fight)


@lru_cache(maxsize=4096)
def _prospects(system: str, roster: str, shared: str, standing: str, fight: str) -> list[Prospect]:
    party = Party(system, roster, json.loads(standing), every_fight=shared)
    encounter = encounter_for(party, fight)
    fights = foreseen(encounter)
    harm_cost = np.sum(
        list(referee(system).spent(encounter.fight, fights.records).values()), axis=0
    )
    found = []
    for won, rows in ((True, wins(fights)), (False, np.setdiff1d(fights.index, wins(fights)))):
        if len(rows):
            middling = fights[rows[np.argsort(harm_cost[rows], kind="stable")[len(rows) // 2]]]
            after = returned(party, middling, encounter.names).standing
            found.append(Prospect(len(rows) / TRIALS, won, after))
    return found


def chance_to_win(party: Party, fight: str) -> float:
    return sum(prospect.chance for prospect in prospects(party, fight) if prospect.won)
