"""Adjusting foes until one player wins about as often as is wanted.

Budgets count fights and not time, so the same seed always finds the same fight.
"""

import random
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from math import log
from typing import Any, NamedTuple

import numpy as np

from beastmind.agents.arena import Arena
from beastmind.agents.chunks import FORECAST_SEEDS, is_slow
from beastmind.agents.matches import play_fights, wilson
from beastmind.agents.roster import load_agent, load_stored_agent
from beastmind.analysis.changes import Change, FoeList
from beastmind.analysis.guests import with_guests
from beastmind.analysis.playout_policy import STAND_IN
from beastmind.formats.documents import Document
from beastmind.policies.scripts import Policy
from beastmind.rules.core import Numbers, Suite, Winner
from beastmind.rules.fights import Fights, recipe_for, streams
from beastmind.rules.fitting import Draft
from beastmind.rules.game import Encounter, Game
from beastmind.rules.parties import Party, carry_in
from beastmind.rules.preparing import Aspect
from beastmind.rules.sheets.sources import as_plain_data
from beastmind.rules.text.menus import estimate
from beastmind.solo.content import solo_content

SURE = 0.96  # the least share of a probe's fights in which the player has two turns
SHORT, LONG = 3, 8  # turns
LOGITS_A_FOE = 1.1  # roughly, how a change the size of one more foe moves the odds
LONGEST_STRIDE, SPONGE = 2.5, 2.0  # in logits; and in foes, of added hit points
USUAL_ROWS = 4  # a larger fight gets fewer trials
READING = 60  # reading an encounter is about as much work as this many small fights


@dataclass(frozen=True)
class Player:
    """The player's side of a fight that has yet to get its foes."""

    rules: Game
    keys: Draft  # of an encounter file: `party`, and any that it needs
    state: Party | None = None  # what it carries in

    @cached_property
    def members(self) -> list[Any]:
        sheets = self.rules.party_sheets(Document(self.keys))
        return [sheet for sheet in sheets for _ in range(sheet.count)]

    def document(self, draft: Draft) -> Document:
        return Document(self.keys | draft, subject="the fight's")

    def against(self, draft: Draft) -> Encounter:
        encounter = self.rules.read(self.document(draft))
        if not self.state:
            return encounter
        # The rest of such a sheet is used between fights.
        return replace(carry_in(self.state, encounter).amended(encounter), not_simulated=[])

    def rank_for(self, sheet: Any) -> Draft:
        """The Stage or level that keeps a foe as far from this party as from a beginner."""
        if not (rank := solo_content(self.rules).get("rank")):
            return {}
        key, usual = rank["key"], rank["usual"]
        own = round(np.mean([getattr(one, key) or 0 for one in self.members]))
        wanted = max(rank["least"], min(sheet.get(key, usual) + own - usual, rank["most"]))
        return {} if own == usual or "evolutions" in sheet else {key: wanted}


class Effort(NamedTuple):
    probes: int  # at most
    fights: int  # in each
    within: float  # logits from the aim, at which it stops


ONE_OF_SEVERAL, THE_ONLY_ONE = Effort(6, 64, 0.45), Effort(12, 160, 0.25)  # line-ups


class Outcome(NamedTuple):
    fights: int
    wins: float
    standoffs: float
    two_turns: float  # the share in which the first member had at least two
    turns: float  # its median

    def __str__(self) -> str:
        low, high = wilson(self.wins, self.fights)
        return estimate(self.wins, max(self.wins - low, high - self.wins))


class _CountingTurns:
    layout_version = None

    def __init__(self, policy: Policy, fights: int) -> None:
        self._policy, self._latest = policy, np.full(fights, -1)
        self.turns = np.zeros(fights, int)

    def choose(self, fights: Fights) -> Numbers:
        own = fights.column("actor") == 0
        index, turn = fights.index[own], fights.column("turns")[own]
        self.turns[index] += turn != self._latest[index]
        self._latest[index] = turn
        return self._policy.choose(fights)


def play(encounter: Encounter, player: Policy, foes: Policy, dice: Numbers) -> Outcome:
    """Guests are played as they are beside a solo player."""
    party = with_guests(player, load_agent(STAND_IN, encounter.rules), [encounter])
    counted, arena = (
        _CountingTurns(party, len(dice)),
        Arena(encounter, recipe_for(Suite.FIXED), len(dice)),
    )
    winners = play_fights(arena, [(counted, foes)], dice)
    shares = winners == Winner.PARTY, winners == Winner.STANDOFF, counted.turns >= 2
    wins, standoffs, two_turns = (float(one.mean()) for one in shares)
    return Outcome(len(dice), wins, standoffs, two_turns, float(np.median(counted.turns)))


def logit(share: float, fights: int = 200) -> float:
    return log((share * fights + 0.5) / ((1 - share) * fights + 0.5))


class Fit(NamedTuple):
    draft: Draft
    encounter: Encounter
    outcome: Outcome


class _Knob:
    """One aspect of some foes, from its easiest rung to its hardest. Rung 0 is as written."""

    def __init__(self, foes: FoeList, aspect: Aspect, among: list[int]) -> None:
        easier, harder = (foes.ladder(aspect, among, way) for way in (False, True))
        self._rungs = {-n: one for n, one in enumerate(easier, 1)} | dict(enumerate([(), *harder]))
        self.size = min((step.size for one in (*easier, *harder) for step in one), default=1)
        self.rung = 0

    @property
    def change(self) -> Change:
        return self._rungs[self.rung]

    def turn(self, rungs: int) -> None:
        self.rung = max(min(self._rungs), min(self.rung + rungs, max(self._rungs)))


class _Knobs:
    """Hit points are the finest knob, but they also set the length of the fight."""

    def __init__(self, foes: FoeList, among: list[int]) -> None:
        self._all = [_Knob(foes, one, among) for one in (Aspect.HP, Aspect.ATTACK, Aspect.DEFENCE)]
        self._seen, self._ways = {self._rungs}, set[int]()

    @property
    def _rungs(self) -> tuple[int, ...]:
        return tuple(knob.rung for knob in self._all)

    @property
    def change(self) -> Change:
        return sum((knob.change for knob in self._all), ())

    def _try(self, turns: dict[_Knob, int]) -> bool:
        """Turn them, unless that leads to where they have been."""
        before = self._rungs
        for knob, rungs in turns.items():
            knob.turn(rungs)
        if is_new := self._rungs not in self._seen:
            self._seen.add(self._rungs)
        else:
            for knob, rung in zip(self._all, before, strict=True):
                knob.rung = rung
        return is_new

    def adjust(self, outcome: Outcome, too_easy: float) -> bool:
        """False if there is nowhere left to go. `too_easy` is in logits."""
        hp, attack, defence = self._all
        falls_at_once = outcome.two_turns < SURE and (too_easy < 1 or outcome.turns >= SHORT)
        softer = {attack: -1, hp: round((too_easy + 1) / LOGITS_A_FOE / hp.size)}
        if falls_at_once and self._try(softer):
            return True
        way, distance = 1 if too_easy > 0 else -1, min(abs(too_easy), LONGEST_STRIDE)
        self._ways.add(way)
        is_long = outcome.turns >= LONG - 2 or hp.rung * hp.size > SPONGE
        is_extreme = is_long if way > 0 else outcome.turns <= SHORT + 1
        spares_hp = is_extreme and distance > 1 and len(self._ways) == 1
        stride = distance / LOGITS_A_FOE / len(self._ways)  # it is halved once it has overshot
        return any(
            self._try({knob: way * max(1, round(stride / knob.size))})
            for knob in ((attack, hp, defence) if spares_hp else (hp, attack, defence))
        )


class Fitter:
    """`work` counts what it has done, in small fights."""

    def __init__(self, player: Player, plays: str, foes: str, seed: int) -> None:
        self.player, self.work = player, 0.0
        self._policy = load_agent(plays, player.rules)
        self._foes = load_stored_agent(foes, player.rules)
        if is_slow(self._foes):
            self._foes = load_agent(STAND_IN, player.rules)
        self._seeds = random.Random(seed)

    def measure(self, encounter: Encounter, fights: int, policy: Policy | None = None) -> Outcome:
        """Always on dice that have not been used."""
        cost = max(1, encounter.rows / USUAL_ROWS) ** 2
        count = max(fights // 8, round(fights / cost))
        self.work += count * cost
        dice = streams(self._seeds.getrandbits(32), count, FORECAST_SEEDS)
        return play(encounter, policy or self._policy, self._foes, dice)

    def read(self, draft: Draft) -> Encounter:
        self.work += READING
        return self.player.against(draft)

    def fit(self, draft: Draft, aim: float, among: Iterable[int], effort: Effort) -> Fit:
        """The best that a few probes find. Only the foes that are `among` these are changed."""
        encounter = self.read(draft)
        foes = FoeList(self.player.document(draft), encounter)
        knobs, tried = _Knobs(foes, [*among]), list[tuple[float, Fit]]()
        while True:
            outcome = self.measure(encounter, effort.fights)
            too_easy = logit(outcome.wins, outcome.fights) - logit(aim)
            flaws = 10 * (max(0, SURE - outcome.two_turns) + outcome.standoffs)
            tried.append((abs(too_easy) + flaws, Fit(draft, encounter, outcome)))
            fits = abs(too_easy) <= effort.within and outcome.two_turns >= SURE
            if fits or len(tried) == effort.probes or not knobs.adjust(outcome, too_easy):
                return min(tried, key=lambda one: one[0])[1]
            draft = draft | {"foes": as_plain_data(foes.changed(knobs.change).data["foes"])}
            encounter = self.read(draft)
