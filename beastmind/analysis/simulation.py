"""Plays one encounter many times, and counts how the fights went."""

from collections import Counter
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from beastmind.agents.arena import Arena
from beastmind.agents.chunks import (
    FORECAST_SEEDS,
    Chunk,
    MatchContext,
    Progress,
    is_slow,
    split_into_chunks,
)
from beastmind.agents.matches import fixed_scenarios, play_fights, wilson
from beastmind.agents.workers import Threads, Workers
from beastmind.analysis.stalemates import why_it_drags
from beastmind.errors import InputError
from beastmind.policies.scripts import Policy
from beastmind.rules.core import SETTLE, Numbers, Winner
from beastmind.rules.fights import new_tray
from beastmind.rules.game import Encounter
from beastmind.rules.labels import unnumbered
from beastmind.rules.live.fight import LiveFight
from beastmind.rules.live.rulings import apply_ruling
from beastmind.rules.live.snapshots import Snapshot, pack, unpack
from beastmind.rules.rulings.context import NotYetError, RulingContext
from beastmind.rules.rulings.referee import referee
from beastmind.rules.text.menus import CombatantView

# The least share of wins in each tier, with `regular` on both sides.
TIERS = {"minor": 0.95, "standard": 0.80, "tough": 0.55, "boss": 0.30, "overwhelming": 0.0}
STALEMATE = "stalemate"  # in place of a tier, where stand-offs and not the foes keep wins down
STALEMATE_SHARE = 0.25  # the least share of stand-offs


def tier_of(wins: float) -> str:
    return next(tier for tier, least in TIERS.items() if wins >= least)


def band_of(tier: str) -> tuple[float, float]:
    return TIERS[tier], min([least for least in TIERS.values() if least > TIERS[tier]], default=1)


@dataclass(frozen=True)
class Figures:
    """How a set of fights went. Shares run from 0 to 1."""

    fights: int
    tier: str
    party_wins: float
    foe_wins: float
    standoffs: float
    interval: tuple[float, float]  # of `party_wins`, at 95%
    median_rounds: int
    nine_in_ten_rounds: int
    rounds: dict[int, float]  # the share of fights of each length
    someone_drops: float
    drops: dict[str, float]  # by party member
    spent: dict[str, float]  # the mean, by resource
    cause: str | None  # of a stalemate


@dataclass
class FightStats:
    """Running counts, whose size does not grow with the number of fights."""

    fights: int = 0
    winners: Counter[int] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)  # in rounds
    drops: Counter[str] = field(default_factory=Counter)
    someone_drops: int = 0
    spent: Counter[str] = field(default_factory=Counter)
    standoff: bytes = b""  # the final record of one stand-off

    def add(self, other: "FightStats") -> None:
        self.fights += other.fights
        self.someone_drops += other.someone_drops
        self.winners.update(other.winners)
        self.lengths.update(other.lengths)
        self.drops.update(other.drops)
        self.spent.update(other.spent)
        self.standoff = max(self.standoff, other.standoff)  # the order of adding must not matter

    @property
    def wins(self) -> float:
        return self.winners[Winner.PARTY] / self.fights

    @property
    def interval(self) -> tuple[float, float]:
        return wilson(self.wins, self.fights)

    @property
    def tier(self) -> str:
        standoffs = self.winners[Winner.STANDOFF]
        stalls = standoffs >= max(STALEMATE_SHARE * self.fights, self.winners[Winner.FOES])
        return STALEMATE if stalls else tier_of(self.wins)

    def length(self, share: float) -> int:
        """The number of rounds within which this share of the fights is over."""
        rounds = sorted(self.lengths)
        done = np.cumsum([self.lengths[length] for length in rounds])
        return rounds[int(np.searchsorted(done, share * self.fights))]

    def figures(self, cause: str | None = None) -> Figures:
        return Figures(
            fights=self.fights,
            tier=self.tier,
            party_wins=self.wins,
            foe_wins=self.winners[Winner.FOES] / self.fights,
            standoffs=self.winners[Winner.STANDOFF] / self.fights,
            interval=self.interval,
            median_rounds=self.length(0.5),
            nine_in_ten_rounds=self.length(0.9),
            rounds={length: self.lengths[length] / self.fights for length in sorted(self.lengths)},
            someone_drops=self.someone_drops / self.fights,
            drops={name: count / self.fights for name, count in self.drops.items()},
            spent={name: total / self.fights for name, total in self.spent.items()},
            cause=cause,
        )


def sheets_of(encounter: Encounter, side: str) -> list[CombatantView]:
    sheets = encounter.rules.narrator(encounter.names).combatants(encounter.fight[0])
    return [sheet for sheet in sheets if sheet.side == side]


def _play(
    slots: dict[str, int], arena: Arena, party: Policy, foes: Policy, dice: Numbers
) -> FightStats:
    winners = play_fights(arena, [(party, foes)], dice)
    records = arena.fights.records[: len(dice)]
    game_referee = referee(arena.encounter.rules.name)
    dropped = game_referee.dropped(records)
    spent = game_referee.spent(arena.encounter.fight, records)
    return FightStats(
        len(dice),
        Counter(winners.tolist()),
        Counter(records["round_number"].tolist()),
        Counter({name: int(dropped[:, slot].sum()) for name, slot in slots.items()}),
        int(dropped[:, list(slots.values())].any(axis=1).sum()),
        Counter({name: used.sum().item() for name, used in spent.items()}),
        records[np.flatnonzero(winners == Winner.STANDOFF)[:1]].tobytes(),
    )


def simulate(
    encounter: Encounter,
    party: Policy,
    foes: Policy,
    fights: int,
    seed: int,
    progress: Progress | None = None,
    workers: Workers | None = None,
) -> FightStats:
    narrator = encounter.rules.narrator(encounter.names)
    members = {sheet.name for sheet in sheets_of(encounter, "party")}
    names = [narrator.name(slot) for slot in range(encounter.rows)]
    slots = {name: slot for slot, name in enumerate(names) if name in members}
    context = MatchContext(partial(_play, slots), [party, foes], fixed_scenarios([encounter]))
    chunks = split_into_chunks(fights, is_slow(party) or is_slow(foes), seed, FORECAST_SEEDS)
    total = FightStats()
    with nullcontext(workers) if workers else Threads() as using:
        for _, part in using.map(context, (Chunk((0, 1), 0, *dice) for dice in chunks)):
            total.add(part)
            if progress:
                progress(part.fights)
    return total


def cause_of(result: FightStats, encounter: Encounter, party: Policy, foes: Policy) -> str | None:
    """Explain a stalemate by playing one of its stand-offs further. None for any other tier."""
    if result.tier != STALEMATE:
        return None
    fights = unpack(encounter.rules, result.standoff)
    fights.first.winner, fights.first.capped = Winner.NONE, False
    fights.step(SETTLE, new_tray(0))
    snapshot = Snapshot(pack(fights.records.tobytes()), 0, encounter.names, {})
    fight = LiveFight(encounter.rules, [snapshot])
    return why_it_drags(fight, {"party": party, "foes": foes}.__getitem__)


def what_ifs(encounter: Encounter) -> dict[str, Encounter]:
    """The encounter with one fewer and one more of its commonest foe. Ties go to the frailest."""
    foes = sheets_of(encounter, "foes")
    numbers = Counter(unnumbered(sheet.name) for sheet in foes)
    foe = max(reversed(foes), key=lambda sheet: (numbers[unnumbered(sheet.name)], -sheet.max_hp))
    kind = unnumbered(foe.name)
    changes = {f"One {kind} fewer": f"remove {foe.name}"} if len(foes) > 1 else {}
    variants = {}
    for title, ruling in (changes | {f"One {kind} more": f"add {foe.name}"}).items():
        with suppress(InputError, NotYetError):  # such as when the fight is full
            context = RulingContext.before(encounter)
            apply_ruling(context, ruling)
            variants[title] = context.amended(encounter)
    return variants
