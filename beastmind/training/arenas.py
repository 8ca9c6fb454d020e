"""The fights that a run trains on."""

from typing import Any

from beastmind.agents.arena import Arena
from beastmind.agents.chunks import Scenario
from beastmind.agents.matches import fixed_scenarios
from beastmind.envs.sources import FightSource
from beastmind.policies.table_suite import PARTY_SIZES
from beastmind.rules.core import MAX_COMBATANTS, FightKind, Suite
from beastmind.rules.fights import recipe_for
from beastmind.rules.ruleset import ruleset
from beastmind.training.candidate_network import CandidateNetwork
from beastmind.training.network import Trainable
from beastmind.training.settings import Settings

TRIALS, USES = 12, 10  # see `TableFights`
USUAL_TABLE = 0.6  # of the fights that are not set aside as duels or crowds
MORE_OBJECTIVES = 0.3  # there are five kinds, and their fights are short


def _usual_mixture(
    settings: Settings, network: Trainable, crowds: bool
) -> list[tuple[Scenario, int]]:
    """Duels are short, so by chance they would give too little."""
    rules, table = ruleset(settings.system), settings.table
    if table is None:
        left = 1 - settings.duels - settings.crowds
        table = USUAL_TABLE * left * isinstance(network, CandidateNetwork)
    shares: dict[tuple[Any, ...], float] = {
        (Suite.VARIED, 1, 1): settings.duels,
        (Suite.VARIED, rules.team_sizes[1] + 1, MAX_COMBATANTS // 2): settings.crowds * crowds,
        (Suite.TABLE, *PARTY_SIZES): table * (1 - MORE_OBJECTIVES),
        (Suite.TABLE, *PARTY_SIZES, FightKind.OBJECTIVE): table * MORE_OBJECTIVES,
    }
    counts = {recipe: int(settings.envs * share) for recipe, share in shares.items()}
    counts = {(Suite.VARIED, *rules.team_sizes): 0} | counts
    counts[Suite.VARIED, *rules.team_sizes] += settings.envs - sum(counts.values())
    empty = rules.empty(settings.house_rules)
    return [(Scenario(empty, recipe_for(*recipe)), count) for recipe, count in counts.items()]


def _chosen(settings: Settings) -> list[tuple[Scenario, int]]:
    source = FightSource(settings.system, **settings.fights)
    scenarios = fixed_scenarios(source.listed) or [source.scenario]
    return [
        (one, len(range(at, settings.envs, len(scenarios)))) for at, one in enumerate(scenarios)
    ]


def training_arenas(settings: Settings, network: Trainable, crowds: bool) -> list[Arena]:
    """An arena for each kind of fight."""
    is_chosen = settings.suite or settings.encounter or settings.team_size
    shares = _chosen(settings) if is_chosen else _usual_mixture(settings, network, crowds)
    arenas = [Arena(*scenario, count, network.layout) for scenario, count in shares if count]
    for arena in arenas:
        if arena.table:
            arena.table.trials, arena.table.uses = TRIALS, USES
    return arenas
