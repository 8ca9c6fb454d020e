"""The forecast of an encounter, which `beastmind balance` shows."""

from dataclasses import dataclass

from beastmind.agents.chunks import is_slow
from beastmind.agents.roster import DEFAULT_LEVEL, Agent, agent_label, load_agent
from beastmind.analysis.runner import SLOW_FIGHTS, Runner, check_fights, local_threads
from beastmind.analysis.simulation import Figures, cause_of, simulate, what_ifs
from beastmind.policies.scripts import Policy
from beastmind.rules.core import MAX_COMBATANTS
from beastmind.rules.encounters import Source, load_encounter
from beastmind.rules.game import Encounter

FIGHTS = 2400  # the fewest that always give ±2 points
WHAT_IF_SHARE = 4  # a quarter of the fights gives twice the margin
USUAL_PLAY = {"casually": DEFAULT_LEVEL, "well": "expert"}


@dataclass(frozen=True)
class Play(Figures):
    """The figures for one way of playing the party."""

    party_plays: str  # such as "casually"
    party: str  # the agent


@dataclass(frozen=True)
class WhatIf(Figures):
    change: str  # such as "One Wolf more"


@dataclass(frozen=True)
class Forecast(Play):
    """Its own figures, and the what-ifs, are for the first of `plays`."""

    name: str
    foes: str  # the agent
    not_simulated: list[str]
    plays: list[Play]
    what_ifs: list[WhatIf]


def forecast(
    encounter: Source,
    party: Agent | None = None,
    foes: Agent = DEFAULT_LEVEL,
    fights: int | None = None,
    seed: int = 0,
    *,
    runner: Runner = local_threads,
) -> Forecast:
    """Play an encounter many times. By default, `regular` and then `expert` play the party."""
    check_fights(fights)
    fight = load_encounter(encounter)
    styles = USUAL_PLAY if party is None else {f"as {agent_label(party)}": party}
    policies = [load_agent(agent, fight.rules, fight.rows) for agent in styles.values()]
    opponent = load_agent(foes, fight.rules, fight.rows)
    # A model with a fixed number of rows may have no room for one more foe.
    room = min(getattr(one, "rows", None) or MAX_COMBATANTS for one in (policies[0], opponent))
    variants = {change: one for change, one in what_ifs(fight).items() if one.rows <= room}

    slow = any(map(is_slow, [*policies, opponent]))
    count = fights or (SLOW_FIGHTS if slow else FIGHTS)
    fewer = max(1, min(count, FIGHTS) // WHAT_IF_SHARE)
    total = count * len(styles) + fewer * len(variants)
    with runner(total, slow and not fights) as (workers, progress):

        def run(variant: Encounter, policy: Policy, count: int) -> Figures:
            stats = simulate(variant, policy, opponent, count, seed, progress, workers)
            return stats.figures(cause_of(stats, variant, policy, opponent))

        plays = [
            Play(**vars(run(fight, policy, count)), party_plays=style, party=agent_label(agent))
            for (style, agent), policy in zip(styles.items(), policies, strict=True)
        ]
        changed = [
            WhatIf(**vars(run(variant, policies[0], fewer)), change=change)
            for change, variant in variants.items()
        ]
    return Forecast(
        **vars(plays[0]),
        name=fight.name,
        foes=agent_label(foes),
        not_simulated=fight.not_simulated,
        plays=plays,
        what_ifs=changed,
    )
