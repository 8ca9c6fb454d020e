"""Finding the smallest changes to an encounter's foes that bring it to a tier."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from heapq import heapify, heappop, heappush
from math import inf, sqrt
from pathlib import Path
from typing import Any, NamedTuple

from beastmind.agents.chunks import is_slow
from beastmind.agents.matches import Z_95
from beastmind.agents.roster import DEFAULT_LEVEL, Agent, agent_label, load_agent, room_for
from beastmind.analysis.changes import Change, FoeList, Ladder, size_of
from beastmind.analysis.forecast import FIGHTS, Premises, WhatIf, premises
from beastmind.analysis.runner import Runner, check_fights, local_threads
from beastmind.analysis.simulation import TIERS, FightStats, Figures, cause_of, simulate
from beastmind.analysis.tuning import CONFIRMATION, Trials, disjoint
from beastmind.errors import InputError
from beastmind.formats.documents import Document
from beastmind.formats.editing import Edits
from beastmind.formats.matching import match_option
from beastmind.rules.encounters import find_document, read_encounter
from beastmind.rules.game import Encounter
from beastmind.rules.preparing import Aspect

MOST_OPTIONS, ENOUGH_OPTIONS = 3, 2
MOST_BASES = 3  # changes that fall short, and that another is added to
MOST_CONFIRMATIONS = 3  # on one ladder
PROBE = (96, 224)  # fights in each stage
LAST_TRY = 2 * FIGHTS
USUAL_WORK = 6 * FIGHTS  # for the progress bar

Kind = frozenset[Aspect]


@dataclass(frozen=True)
class Tuning(Premises):
    wanted: str  # the tier
    party: str  # the agents
    foes: str
    now: Figures
    options: list[WhatIf]  # the smallest first. Each is enough by itself
    nearest: WhatIf | None  # if the tier is out of reach, and there was anything to try


class Tuned(NamedTuple):
    tuning: Tuning
    edits: list[Edits]  # that make each option


def _kind(change: Change) -> Kind:
    return frozenset(step.aspect for step in change)


class _Search:
    def __init__(
        self, foes: FoeList, read: Callable[[Document], Encounter], trials: Trials, wins: float
    ) -> None:
        self._foes, self._read, self._trials = foes, read, trials
        low, high = trials.band
        self._harder = wins >= high
        # The goal is just inside the near edge, so that a confirmation's whole interval can fit.
        edge = high if self._harder else low
        inset = 1.3 * Z_95 * sqrt(edge * (1 - edge) / sum(CONFIRMATION))
        self._goal = edge - inset if self._harder else edge + inset
        self.tried: dict[Change, FightStats] = {}
        self.found: dict[Kind, tuple[Change, FightStats]] = {}

    def encounter(self, change: Change) -> Encounter | None:
        """None if the file cannot do without what the change removes, or has no room."""
        try:
            return self._read(self._foes.changed(change))
        except InputError:
            return None

    def _falls_short(self, stats: FightStats) -> bool:
        return stats.wins > self._goal if self._harder else stats.wins < self._goal

    def _is_enough(self, change: Change) -> bool:
        if change not in self.tried and (encounter := self.encounter(change)):
            goal = self._goal, self._goal
            self.tried[change] = self._trials.measure(
                encounter, PROBE, lambda so_far: disjoint(so_far.interval, goal)
            )
        return change in self.tried and not self._falls_short(self.tried[change])

    def _from_the_first_enough(self, ladder: Ladder, below: float) -> Ladder:
        """The rest of the ladder, from the first rung that seems to land in the tier."""
        top = sum(size_of(change) < below for change in ladder) - 1
        while top >= 0 and not self._is_enough(ladder[top]) and ladder[top] not in self.tried:
            top -= 1
        if top < 0 or not self._is_enough(ladder[top]):
            return []
        rest = ladder[bisect_left(ladder, True, hi=top, key=self._is_enough) :]
        return [] if disjoint(self.tried[rest[0]].interval, self._trials.band) else rest

    def _is_new(self, change: Change) -> bool:
        """It is no real alternative if an option has the same kind, or is a part of it."""
        found = self.found.items()
        return not any(_kind(change) == kind or {*one} <= {*change} for kind, (one, _) in found)

    def _climb(self, ladders: list[Ladder]) -> None:
        """Find the smallest change of each kind, and confirm it on fresh dice."""
        least, queue = dict[Kind, float](), list[tuple[float, int, Ladder]]()
        for ladder in ladders:
            kind = _kind(ladder[-1])
            # A little slack leaves something to fall back on, if the best is not confirmed.
            sizes = [least.get(kind, inf), *sorted(least.values())[MOST_OPTIONS - 1 :]]
            if rest := self._from_the_first_enough(ladder, 1.2 * min(sizes)):
                kind = _kind(rest[0])
                least[kind] = min(least.get(kind, inf), size_of(rest[0]))
                queue.append((size_of(rest[0]), len(queue), rest[:MOST_CONFIRMATIONS]))
        heapify(queue)
        while queue and len(self.found) < MOST_OPTIONS:
            _, order, (change, *rest) = heappop(queue)
            if not self._is_new(change) or not (encounter := self.encounter(change)):
                continue
            stats = self.tried[change] = self._trials.confirm(encounter)
            if self._trials.fits(stats):
                self.found[_kind(change)] = change, stats
            elif rest and (stats.wins > sum(self._trials.band) / 2) == self._harder:
                heappush(queue, (size_of(rest[0]), order, rest))

    def distance(self, change: Change) -> float:
        return abs(self.tried[change].wins - self._goal)

    def run(self) -> None:
        """If single changes are too weak, mix them. If too coarse, add to one that falls short."""
        self._climb(self._foes.ladders(self._harder))
        for aspects in range(1, len(Aspect) + 1):
            if len(self.found) < ENOUGH_OPTIONS:
                self._climb(self._foes.mixed_ladders(self._harder, aspects))
        ladders, bases = self._foes.ladders(self._harder, one_by_one=False), set[Change]()
        for _ in range(MOST_BASES):
            short = [one for one, stats in self.tried.items() if self._falls_short(stats)]
            short = [one for one in short if one not in bases]
            if len(self.found) >= ENOUGH_OPTIONS or not short:
                return
            bases.add(base := min(short, key=lambda one: (self.distance(one), size_of(one))))
            taken = {step[:2] for step in base}
            free = (one for one in ladders if not taken & {step[:2] for step in one[-1]})
            self._climb([[(*base, *change) for change in ladder] for ladder in free])


def tune_document(
    document: Document,
    tier: str,
    party: Agent | None = None,
    foes: Agent = DEFAULT_LEVEL,
    fights: int | None = None,
    seed: int = 0,
    *,
    prepare: Callable[[Encounter], Encounter] = lambda encounter: encounter,
    runner: Runner = local_threads,
) -> Tuned:
    """As `tune`. Each encounter goes through `prepare` before it is played."""
    check_fights(fights)
    tier, fight = match_option(tier, TIERS, "tier"), read_encounter(document)
    agents = party or DEFAULT_LEVEL, foes
    hero, villain = (load_agent(agent, fight.rules, fight.rows) for agent in agents)
    if is_slow(hero) or is_slow(villain):
        raise InputError("tuning plays thousands of fights, which is too many for a search.")

    def read(changed: Document) -> Encounter:
        encounter = read_encounter(changed, fight.rules.name)
        if encounter.rows > room_for(hero, villain):
            raise InputError("the model has no room for them.")
        return prepare(encounter)

    count, foe_list = fights or FIGHTS, FoeList(document, fight)
    with runner(count + USUAL_WORK, False) as (workers, progress):
        stats = simulate(prepare(fight), hero, villain, count, seed, progress, workers)
        now = stats.figures(cause_of(stats, fight, hero, villain))
        trials = Trials(tier, hero, villain, seed, progress, workers, least=fights or 0)
        search, nearest = _Search(foe_list, read, trials, now.party_wins), None

        def what_if(change: Change, stats: FightStats) -> WhatIf:
            return WhatIf(**vars(stats.figures()), change=foe_list.in_words(change))

        if now.tier != tier:
            search.run()
        found = sorted(search.found.values(), key=lambda one: size_of(one[0]))
        if search.tried and not found:
            change = min(search.tried, key=search.distance)
            # It may lie between the edge and the goal, and then only needs a narrower interval.
            last = trials.measure(read(foe_list.changed(change)), [LAST_TRY], bool)
            if last.tier == tier:
                found = [(change, last)]
            else:
                nearest = what_if(change, last)
    tuning = Tuning(
        **vars(premises(fight)),
        wanted=tier,
        party=agent_label(agents[0]),
        foes=agent_label(foes),
        now=now,
        options=[what_if(*one) for one in found],
        nearest=nearest,
    )
    return Tuned(tuning, [foe_list.edits(change) for change, _ in found])


def tune(
    encounter: str | Path | dict[str, Any],
    tier: str,
    party: Agent | None = None,
    foes: Agent = DEFAULT_LEVEL,
    fights: int | None = None,
    seed: int = 0,
) -> Tuning:
    """Up to three changes to the foes, each of which brings the encounter to the tier."""
    if isinstance(encounter, Encounter):
        raise InputError("tuning changes a file, so give its path or its data.")
    is_data = isinstance(encounter, dict)
    document = Document(encounter).within_limits() if is_data else find_document(str(encounter))
    return tune_document(document, tier, party, foes, fights, seed).tuning
