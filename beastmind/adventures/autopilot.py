"""Who makes the choices between fights: the autopilot, and two simple ways to compare it with.

None of them is handed the adventure's dice.
"""

import json
import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Protocol

from beastmind.adventures import routes
from beastmind.adventures.adventure import Adventure
from beastmind.adventures.fighting import prospects
from beastmind.adventures.journey import Option, State, after_fight, fight_due, prompt
from beastmind.adventures.odds import chance_of
from beastmind.adventures.scenes import VICTORY
from beastmind.rules.adventuring import SUCCESS

HORIZON = 12  # scenes
VIGOURS = (0.2, 0.6, 1.0)
MOST_NEW_POINTS = 20_000  # for one decision; a file can have any number of ways through it
HASTE = 0.999  # what a scene's delay leaves of a victory's worth, so that no loop is for ever
UNSEEN, FURTHER = 1e-3, 0.9  # the worth of what lies past the horizon, and less for each scene

Key = tuple[object, ...]
Blend = list[tuple[float, Key]]  # a worth, as weights on the worths of points
WON: Key = ()


class Pilot(Protocol):
    def choose(self, state: State, options: Sequence[Option]) -> Option: ...


class AtRandom:
    def __init__(self, seed: int) -> None:
        self._lots = random.Random(seed)

    def choose(self, state: State, options: Sequence[Option]) -> Option:
        return self._lots.choice(options)


class BestOdds:
    """Takes whatever is likeliest to work now, and draws lots among equals."""

    def __init__(self, adventure: Adventure, seed: int) -> None:
        self._adventure, self._lots = adventure, random.Random(seed)

    def choose(self, state: State, options: Sequence[Option]) -> Option:
        shuffled = self._lots.sample(options, len(options))
        return max(shuffled, key=lambda option: chance_of(self._adventure, option))


def _shares(vigour: float) -> Iterator[tuple[float, float]]:
    """A vigour as weights on the two nearest of VIGOURS."""
    vigour = max(VIGOURS[0], min(vigour, VIGOURS[-1]))
    low, high = next(pair for pair in pairwise(VIGOURS) if vigour <= pair[1])
    above = (vigour - low) / (high - low)
    return ((share, level) for share, level in ((1 - above, low), (above, high)) if share > 1e-9)


class Autopilot:
    """Takes the option with the best chance of victory, by expectimax through the real rules.

    Rolls have their exact odds, and fights those of a simulation. To keep the tree small, a party
    stands for a blend of two typical ones, a little fresher and a little more worn.
    """

    def __init__(self, adventure: Adventure) -> None:
        self._adventure, self._guide = adventure, adventure.guide
        ways, scenes = routes.open_ways(adventure), adventure.scenes
        self._to_go = routes.distances(ways, [at for at in ways if scenes[at].ending == VICTORY])
        self._ahead = dict.fromkeys(ways, 0)  # the most scenes that can follow, up to HORIZON
        own = {name: frozenset(routes.flags_read(scenes[name])) for name in ways}
        self._matters = own  # the flags that are read within the horizon
        for _ in range(HORIZON):
            self._ahead = {
                at: 1 + max((self._ahead[to] for to in ways[at]), default=-1) for at in ways
            }
            self._matters = {at: own[at].union(*map(self._matters.get, ways[at])) for at in ways}  # type: ignore[arg-type]
        self._worths: dict[Key, float] = {WON: 1.0}
        self._points: dict[Key, tuple[State, int]] = {}  # those that are yet to be worked out

    def choose(self, state: State, options: Sequence[Option]) -> Option:
        weighed = [option for option in options if option.worthwhile] or options
        if len(weighed) == 1:
            return weighed[0]
        worths = self.worths(state, weighed)
        good = [
            one
            for one, worth in zip(weighed, worths, strict=True)
            if worth >= max(worths) * (1 - 1e-9)
        ]
        return max(good, key=lambda option: 1 if option.chance is None else option.chance)

    def worths(self, state: State, options: Sequence[Option]) -> list[float]:
        """Each one's chance of ending in victory, if that lies within the horizon."""
        blends = [self._of_option(state, HORIZON, option) for option in options]
        self._work_out([key for blend in blends for _, key in blend])
        return [self._worth(blend) for blend in blends]

    def sees_the_end(self, state: State) -> bool:
        return self._ahead[state.scene] < HORIZON

    def _worth(self, blend: Blend) -> float:
        return sum(weight * self._worths[key] for weight, key in blend)

    def _work_out(self, due: list[Key]) -> None:
        opened: dict[Key, list[Blend]] = {}
        while due:
            key = due[-1]
            if key not in self._worths and key not in opened:
                state, sight = self._points[key]
                exhausted = len(opened) >= MOST_NEW_POINTS
                opened[key] = [self._unseen(state)] if exhausted else self._ways_on(state, sight)
                due += (later for blend in opened[key] for _, later in blend)
            elif due.pop() not in self._worths:
                self._worths[key] = max(map(self._worth, opened[key]))
                opened[key] = []
        self._points.clear()

    def _ways_on(self, state: State, sight: int) -> list[Blend]:
        options = prompt(self._adventure, state).options
        weighed = [option for option in options if option.worthwhile] or options
        return [self._of_option(state, sight, option) for option in weighed]

    def _of_option(self, state: State, sight: int, option: Option) -> Blend:
        chances = option.roll.chances if option.roll else {SUCCESS: 1.0}
        return [
            (chance * weight, key)
            for grade, chance in chances.items()
            if chance > 0
            for weight, key in self._of_state(state, sight, option.then(grade).state)
        ]

    def _of_state(self, before: State, sight: int, state: State) -> Blend:
        if state.ending:
            return [(HASTE, WON)] * (state.ending == VICTORY)
        if fight := fight_due(self._adventure, state):
            return [
                (chance * weight, key)
                for chance, won, standing in prospects(state.party, fight)
                for weight, key in self._of_state(
                    before,
                    sight,
                    after_fight(
                        self._adventure, state, replace(state.party, standing=standing), won
                    ).state,
                )
            ]
        entered = not state.spent and state.choice is None
        if entered and not sight:
            return self._unseen(state)
        sight = min(sight - entered, self._ahead[state.scene])
        return [
            (share * HASTE**entered, self._point(state, sight, level))
            for share, level in _shares(self._guide.vigour(state.party))
        ]

    def _unseen(self, state: State) -> Blend:
        if state.scene not in self._to_go:
            return []
        near = FURTHER ** self._to_go[state.scene]
        return [(UNSEEN * near * (1 + self._guide.vigour(state.party)), WON)]

    def _point(self, state: State, sight: int, vigour: float) -> Key:
        party = self._guide.typical(state.party, vigour)
        flags = state.flags & self._matters[state.scene]
        rest = json.dumps([state.progress, party.standing, party.notes], sort_keys=True)
        key = (state.scene, sight, flags, state.spent, state.choice, party.roster, rest)
        if key not in self._worths:
            self._points[key] = replace(state, party=party, flags=flags), sight
        return key
