"""The forecast of several fights in a row, with the party carried from each to the next.

The rests and the carrying over are the referee's, as at a GM's table. An evening ends with the
first fight that the party does not win.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from math import sqrt
from pathlib import Path

import numpy as np

from beastmind.agents.arena import Arena
from beastmind.agents.chunks import FORECAST_SEEDS, Chunk, MatchContext, is_slow, split_into_chunks
from beastmind.agents.matches import Z_95, fixed_scenarios, play_fights, wilson
from beastmind.agents.roster import DEFAULT_LEVEL, Agent, agent_label, load_agent
from beastmind.analysis.forecast import FIGHTS, Premises, premises
from beastmind.analysis.guests import with_guests
from beastmind.analysis.quick_records import one_by_one
from beastmind.analysis.runner import SLOW_FIGHTS, Runner, check_fights, local_threads
from beastmind.analysis.simulation import (
    FightStats,
    Figures,
    cause_of,
    count_up,
    members_of,
    simulate,
    with_prose_holding,
)
from beastmind.errors import InputError
from beastmind.formats.matching import fold, match_option
from beastmind.jit.records import Records, dtype_of
from beastmind.policies.scripts import Policy
from beastmind.rules.core import Numbers, Winner
from beastmind.rules.encounters import Source, load_encounter
from beastmind.rules.fights import Fights, new_tray
from beastmind.rules.game import Encounter
from beastmind.rules.preparing import Supply, preparing
from beastmind.rules.rulings.context import RulingContext
from beastmind.rules.rulings.referee import referee
from beastmind.rules.text.menus import listed

MAX_FIGHTS = 12  # in an evening
NO_REST = "none"


@dataclass(frozen=True)
class Chance:
    share: float
    interval: tuple[float, float]  # at 95%

    @classmethod
    def of(cls, count: int, trials: int) -> "Chance":
        return cls(count / trials, wilson(count / trials, trials))


@dataclass(frozen=True)
class Amount:
    mean: float
    interval: tuple[float, float]  # at 95%
    fresh: float  # what a fresh party has


@dataclass(frozen=True)
class EveningFight(Premises):
    """`arriving` and all that follows it count only the evenings that reach this fight."""

    rest: str | None  # the kind that comes before it. None for the first
    fresh: Figures
    reached: Chance
    arriving: Figures | None  # None if no evening gets this far
    arrives_with: dict[str, Amount]  # the party's total, by kind
    drops: dict[str, Chance]  # by member
    runs_out: dict[str, Chance]  # by supply: that none is left as the fight ends


@dataclass(frozen=True)
class EveningFigures:
    party_wins: float  # every fight
    interval: tuple[float, float]
    encounters: list[EveningFight]


@dataclass(frozen=True)
class Evening(EveningFigures):
    system: str
    evenings: int
    party: str  # the agents
    foes: str
    from_the_start: EveningFigures | None  # with the `open_triggers` holding, if there are any


@dataclass
class _Counts:
    """Running counts for one fight of the evening."""

    stats: FightStats = field(default_factory=FightStats)
    totals: Counter[str] = field(default_factory=Counter)  # of what the party arrives with
    squares: Counter[str] = field(default_factory=Counter)
    exhausted: Counter[str] = field(default_factory=Counter)

    def add(self, other: "_Counts") -> None:
        self.stats.add(other.stats)
        self.totals.update(other.totals)
        self.squares.update(other.squares)
        self.exhausted.update(other.exhausted)

    def amount(self, kind: str, fresh: float) -> Amount:
        count = self.stats.fights
        mean = self.totals[kind] / count
        variance = max(0.0, self.squares[kind] / count - mean**2) * count / max(1, count - 1)
        margin = Z_95 * sqrt(variance / count)
        return Amount(mean, (max(0.0, mean - margin), mean + margin), fresh)


@dataclass(frozen=True)
class _Fight(Encounter):
    members: dict[str, int] = field(default_factory=dict)  # see `members_of`, which is slow


def _with_members(encounter: Encounter) -> _Fight:
    return _Fight(**vars(encounter), members=members_of(encounter))


def _supplies(fight: _Fight, records: Records) -> list[Supply]:
    return preparing(fight.rules.name).supplies(records, [*fight.members.values()], fight.names)


def _by_kind(supplies: list[Supply]) -> dict[str, Records]:
    kinds = dict.fromkeys(supply.kind for supply in supplies)
    return {
        kind: np.sum([one.amounts for one in supplies if one.kind == kind], axis=0, dtype=float)
        for kind in kinds
    }


def _count(fight: _Fight, starts: Records, ends: Records) -> _Counts:
    totals = _by_kind(_supplies(fight, starts)).items()
    left = _supplies(fight, ends)
    return _Counts(
        count_up(fight.rules.name, fight.members, starts, ends),
        Counter({kind: amounts.sum().item() for kind, amounts in totals}),
        Counter({kind: np.square(amounts).sum().item() for kind, amounts in totals}),
        Counter({one.name: int((one.amounts <= 0).sum()) for one in left if one.name}),
    )


def _copies(encounter: Encounter, count: int) -> Fights:
    return Fights(encounter.rules, encounter.fight, np.zeros(count, np.int64)).copy()


def _carry_over(ended: Fights, dice: Numbers, before: _Fight, rest: str, after: _Fight) -> Records:
    """Rest each party, and return its next fight. The dice streams move on in place."""
    rules, tray, starts = referee(before.rules.name), new_tray(0), _copies(after, len(ended))
    spelt = {fold(label): label for label in after.members}
    labels = {"": ""} | {label: spelt.get(fold(label), label) for label in before.members}
    rows: dict[str, int] = {}  # the first with each state, as carrying in is slow
    order = []
    for row, (end, start) in enumerate(zip(one_by_one(ended), one_by_one(starts), strict=True)):
        tray.stream, before.names.rested = dice[row], False
        if rest != NO_REST:
            rules.take_rest(RulingContext(end, tray, before.names, {}), rest)
            before.names.rested = True
        carried = rules.carried(end.first, before.names)
        carried = {labels[name]: state for name, state in carried.items() if name in labels}
        if (same := rows.setdefault(repr(carried), row)) == row:
            rules.carry_in(RulingContext(start, tray, after.names, {}), carried)
        order.append(same)
        dice[row] = tray.stream
    return starts[order].copy().records


def _play(
    encounters: list[_Fight],
    rests: list[str],
    arena: Arena,
    party: Policy,
    foes: Policy,
    dice: Numbers,
) -> list[_Counts]:
    """One evening for each dice stream. Returns the counts of each fight that any reaches."""
    # Carrying over writes to the names. And a cluster's worker has its own copy of the dtype.
    dtype = dtype_of(arena.encounter.rules.fight_type)
    fights = [replace(e, fight=e.fight.view(dtype), names=e.names.copy()) for e in encounters]
    starts, counts = _copies(fights[0], len(dice)).records, []
    for at, fight in enumerate(fights):
        arena.starts = starts
        won = np.flatnonzero(play_fights(arena, [(party, foes)], dice) == Winner.PARTY)
        counts.append(_count(fight, starts, arena.fights.records[: len(dice)]))
        if not len(won) or at == len(rests):
            break
        dice = arena.seats["stream"][won]
        starts = _carry_over(arena.fights[won], dice, fight, rests[at], fights[at + 1])
    return counts


def _check_alike(fights: list[Encounter], titles: list[str]) -> None:
    for fight, title in zip(fights, titles, strict=True):
        if fight.rules is not fights[0].rules:
            games = (
                f"{titles[0]} is for {fights[0].rules.title}, and {title} for {fight.rules.title}"
            )
            raise InputError(f"an evening is in one game, but {games}.")
        first, own = list(members_of(fights[0])), list(members_of(fight))
        if sorted(map(fold, own)) != sorted(map(fold, first)):
            parties = f"{titles[0]} has {listed(first)}, and {title} has {listed(own)}"
            raise InputError(f"an evening has one party, but {parties}.")


def _rests(given: str | Sequence[str] | None, fights: list[Encounter]) -> list[str]:
    """The kind of rest between each fight and the next."""
    rules, gaps = fights[0].rules, len(fights) - 1
    known = [*referee(rules.name).rests, NO_REST]
    words = [given] if isinstance(given, str) else list(given or known[:1])
    try:
        kinds = [match_option(word, known, "rest") for word in words]
    except InputError:
        wrong = next(word for word in words if fold(str(word)) not in map(fold, known))
        cause = f'{rules.title} has no rest called "{str(wrong)[:60]}"'
        raise InputError(f"{cause}. Choose from: {', '.join(known)}.") from None
    if len(kinds) not in (1, gaps):
        cause = f"{len(kinds)} rests do not fit between {len(fights)} fights"
        raise InputError(f"{cause}. Give one kind for all, or one for each gap.")
    return kinds * (gaps // len(kinds))


def _summary(
    fight: _Fight,
    stated: Premises,
    rest: str | None,
    fresh: Figures,
    arriving: Figures | None,
    counts: _Counts,
) -> EveningFight:
    reached = counts.stats.fights
    supplies = _supplies(fight, fight.fight) if reached else []
    stocked = [one.name for one in supplies if one.name and one.amounts[0] > 0]
    kinds = _by_kind(supplies).items()
    return EveningFight(
        **vars(stated),
        rest=rest,
        fresh=fresh,
        reached=Chance.of(reached, fresh.fights),
        arriving=arriving,
        arrives_with={kind: counts.amount(kind, float(own[0])) for kind, own in kinds},
        drops={name: Chance.of(count, reached) for name, count in counts.stats.drops.items()},
        runs_out={name: Chance.of(counts.exhausted[name], reached) for name in stocked},
    )


def forecast_evening(
    encounters: Sequence[Source],
    rest: str | Sequence[str] | None = None,
    party: Agent | None = None,
    foes: Agent = DEFAULT_LEVEL,
    fights: int | None = None,
    seed: int = 0,
    *,
    opening: Encounter | None = None,
    runner: Runner = local_threads,
) -> Evening:
    """Play the encounters in order, many times, with wounds and items carried between them.

    `rest` is one kind of rest, one for each gap, or "none". By default it is the game's usual one.
    `opening` is the first encounter with the party as it starts, if that is not fresh.
    """
    check_fights(fights)
    if (
        isinstance(encounters, str | Path | dict | Encounter)
        or not 1 < len(encounters) <= MAX_FIGHTS
    ):
        raise InputError(f"an evening is a list of 2 to {MAX_FIGHTS} encounters.")
    loaded = [load_encounter(source) for source in encounters]
    named = zip(encounters, loaded, strict=True)
    _check_alike(loaded, [str(one) if isinstance(one, str | Path) else e.name for one, e in named])
    rests, rules, agents = _rests(rest, loaded), loaded[0].rules, (party or DEFAULT_LEVEL, foes)
    players = [load_agent(agent, rules, max(one.rows for one in loaded)) for agent in agents]
    sides = with_guests(players[0], players[1], loaded), players[1]
    slow, has_prose = any(map(is_slow, players)), any(one.open_triggers for one in loaded)
    count = fights or (SLOW_FIGHTS if slow else FIGHTS)
    total = count * (2 * len(loaded) - (opening is None)) * (1 + has_prose)

    with runner(total, slow and not fights) as (workers, progress):

        def figures(fight: Encounter, stats: FightStats) -> Figures:
            return stats.figures(cause_of(stats, fight, *players))

        def run(end: Callable[[Encounter], Encounter]) -> EveningFigures:
            fresh, counts = [_with_members(end(one)) for one in loaded], [_Counts() for _ in loaded]
            played = [_with_members(end(opening)) if opening else fresh[0], *fresh[1:]]
            job = MatchContext(partial(_play, played, rests), sides, fixed_scenarios(played[:1]))
            chunks = split_into_chunks(count, slow, seed, FORECAST_SEEDS)
            for chunk, parts in workers.map(job, (Chunk((0, 1), 0, *dice) for dice in chunks)):
                for whole, part in zip(counts, parts, strict=False):
                    whole.add(part)
                progress(len(chunk.dice) * len(loaded))
            results = []
            for fight, own, before in zip(fresh, counts, [None, *rests], strict=True):
                alone = own.stats
                if fight is not played[0] or before:
                    alone = simulate(fight, players[0], players[1], count, seed, progress, workers)
                arriving = figures(fight, own.stats) if own.stats.fights else None
                stated = premises(fight)
                results.append(
                    _summary(fight, stated, before, figures(fight, alone), arriving, own)
                )
            through = Chance.of(counts[-1].stats.winners[Winner.PARTY], count)
            return EveningFigures(through.share, through.interval, results)

        return Evening(
            **vars(run(lambda fight: fight)),
            system=rules.name,
            evenings=count,
            party=agent_label(agents[0]),
            foes=agent_label(foes),
            from_the_start=run(with_prose_holding) if has_prose else None,
        )
