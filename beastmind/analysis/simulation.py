"""Plays one encounter many times, and counts how the fights went."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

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
from beastmind.analysis.endings import Ending, endings
from beastmind.analysis.guests import with_guests
from beastmind.analysis.stalemates import why_it_drags
from beastmind.errors import InputError
from beastmind.jit.bitsets import bit
from beastmind.jit.records import Records
from beastmind.policies.scripts import Policy
from beastmind.rules.core import SETTLE, EventAction, Numbers, Side, When, Winner
from beastmind.rules.encounter_events import awaited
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
    endings: dict[str, float]  # the share of each `Ending` that occurred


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
    endings: Counter[str] = field(default_factory=Counter)

    def add(self, other: "FightStats") -> None:
        self.fights += other.fights
        self.someone_drops += other.someone_drops
        self.winners.update(other.winners)
        self.lengths.update(other.lengths)
        self.drops.update(other.drops)
        self.spent.update(other.spent)
        self.endings.update(other.endings)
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
            endings={
                one.value: self.endings[one] / self.fights for one in Ending if self.endings[one]
            },
        )


def sheets_of(encounter: Encounter, side: str) -> list[CombatantView]:
    sheets = encounter.rules.narrator(encounter.names).combatants(encounter.fight[0])
    return [sheet for sheet in sheets if sheet.side == side]


def members_of(encounter: Encounter) -> dict[str, int]:
    """The slots of the party's own members, by label. Guests are not among them."""
    present = {sheet.name for sheet in sheets_of(encounter, "party")}
    narrator, guests = (
        encounter.rules.narrator(encounter.names),
        encounter.fight[0].combatants["guest"],
    )
    labels = {narrator.name(slot): slot for slot in range(encounter.rows) if not guests[slot]}
    return {label: slot for label, slot in labels.items() if label in present}


def count_up(system: str, members: dict[str, int], starts: Records, ends: Records) -> FightStats:
    """The counts for finished fights. `starts` holds one record for each, or one for all."""
    game_referee, winners = referee(system), ends["winner"]
    dropped, starts = game_referee.dropped(ends), starts.copy()
    starts["combatants"]["side"][starts["combatants"]["guest"]] = Side.FOES  # they spend their own
    return FightStats(
        len(ends),
        Counter(winners.tolist()),
        Counter(ends["round_number"].tolist()),
        Counter({name: int(dropped[:, slot].sum()) for name, slot in members.items()}),
        int(dropped[:, list(members.values())].any(axis=1).sum()),
        Counter({name: one.sum().item() for name, one in game_referee.spent(starts, ends).items()}),
        ends[np.flatnonzero(winners == Winner.STANDOFF)[:1]].tobytes(),
        endings(ends),
    )


def _play(
    members: dict[str, int], arena: Arena, party: Policy, foes: Policy, dice: Numbers
) -> FightStats:
    play_fights(arena, [(party, foes)], dice)
    ends = arena.fights.records[: len(dice)]
    return count_up(arena.encounter.rules.name, members, arena.encounter.fight, ends)


def simulate(
    encounter: Encounter,
    party: Policy,
    foes: Policy,
    fights: int,
    seed: int,
    progress: Progress | None = None,
    workers: Workers | None = None,
) -> FightStats:
    play = partial(_play, members_of(encounter))
    players = [with_guests(party, foes, [encounter]), foes]
    context = MatchContext(play, players, fixed_scenarios([encounter]))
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
    return why_it_drags(
        fight, {"party": with_guests(party, foes, [encounter]), "foes": foes}.__getitem__
    )


def with_prose_holding(encounter: Encounter) -> Encounter:
    """The encounter with each of its `open_triggers` holding from the start."""
    fight = encounter.fight.copy()
    fight["prose_holds"] = True
    return replace(encounter, fight=fight)


def _groups(fight: Any) -> Iterator[tuple[Any, str]]:
    """Each record and field with a set of combatants that the objective or an event is about."""
    events = fight.events
    yield fight.objective, "defeat"
    for trigger in events.triggers[: events.count]:
        if trigger.when in (When.BELOW_HALF_HP, When.OUT, When.ALLY_DOWN):
            yield trigger, "subjects"
    for effect in events.effects[: events.effect_count]:
        if effect.action != EventAction.REINFORCE:
            yield effect, "subjects"


def named_foes(encounter: Encounter) -> int:
    """The set of foes that the objective or an event singles out."""
    fight = encounter.fight[0]
    sides = enumerate(fight.combatants["side"][: fight.count])
    foes, named = (
        sum(bit(slot) for slot, side in sides if side == Side.FOES),
        fight.objective.defeat,
    )
    for record, key in _groups(fight):
        named |= record[key] if foes & ~int(record[key]) else 0
    return int(named) & foes


def _one_more(context: RulingContext, label: str, kind: int) -> None:
    """Whatever is about every foe of this kind is about the newcomer too."""
    slot = int(context.fight.count)
    apply_ruling(context, f"add {label}")
    for record, key in _groups(context.fight):
        if slot < context.fight.count and not kind & ~int(record[key]):
            record[key] |= bit(slot)


def what_ifs(encounter: Encounter) -> dict[str, Encounter]:
    """The encounter with one fewer and one more of its commonest foe. Ties go to the frailest.

    A foe that the objective or an event names is never taken away, and is the last to be copied.
    """
    narrator, named = encounter.rules.narrator(encounter.names), named_foes(encounter)
    later = {narrator.name(slot) for slot in awaited(encounter.fight[0])}
    foes = [sheet for sheet in sheets_of(encounter, "foes") if sheet.name not in later]
    slots = {narrator.name(slot): bit(slot) for slot in range(encounter.rows)}
    kinds = Counter[str]()  # the set of slots of each
    for sheet in foes:
        kinds[unnumbered(sheet.name)] |= slots.get(sheet.name, 0)

    def suitability(sheet: CombatantView) -> tuple[bool, int, float]:
        is_free = not slots.get(sheet.name, 0) & named
        return is_free, kinds[unnumbered(sheet.name)].bit_count(), -sheet.max_hp

    foe = max(reversed(foes), key=suitability)
    kind, changes = unnumbered(foe.name), dict[str, Callable[[RulingContext], None]]()
    if len(foes) > 1 and suitability(foe)[0]:
        changes[f"One {kind} fewer"] = partial(apply_ruling, line=f"remove {foe.name}")
    changes[f"One {kind} more"] = partial(_one_more, label=foe.name, kind=kinds[kind])
    variants = {}
    for title, change in changes.items():
        with suppress(InputError, NotYetError):  # such as when the fight is full
            change(context := RulingContext.before(encounter))
            variants[title] = context.amended(encounter)
    return variants
