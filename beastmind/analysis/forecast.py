"""The forecast of an encounter, which `beastmind balance` shows."""

from dataclasses import dataclass

from beastmind.agents.chunks import is_slow
from beastmind.agents.roster import DEFAULT_LEVEL, Agent, agent_label, load_agent, room_for
from beastmind.analysis.runner import SLOW_FIGHTS, Runner, check_fights, local_threads
from beastmind.analysis.simulation import Figures, cause_of, simulate, what_ifs, with_prose_holding
from beastmind.policies.scripts import Policy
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
class Premises:
    """What a forecast takes an encounter to be, beyond its figures."""

    name: str
    objective: str | None
    not_simulated: list[str]
    open_triggers: list[str]  # in prose. Unless a figure says otherwise, they never hold
    assumed_triggers: list[str]  # in prose, each with the trigger that stands in for it


@dataclass(frozen=True)
class Forecast(Premises, Play):
    """Its own figures, and the what-ifs, are for the first of `plays`."""

    foes: str  # the agent
    plays: list[Play]
    from_the_start: list[Play]  # the same with `open_triggers` holding, if there are any
    what_ifs: list[WhatIf]


def premises(encounter: Encounter) -> Premises:
    # The time that is left says nothing new before the fight has begun.
    untimed = encounter.fight.copy()
    untimed["objective"]["rounds"] = 0
    return Premises(
        encounter.name,
        encounter.rules.narrator(encounter.names).objective(untimed[0]) or None,
        encounter.not_simulated,
        encounter.open_triggers,
        encounter.assumed_triggers,
    )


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
    room = room_for(policies[0], opponent)
    variants = {change: one for change, one in what_ifs(fight).items() if one.rows <= room}

    slow = any(map(is_slow, [*policies, opponent]))
    count = fights or (SLOW_FIGHTS if slow else FIGHTS)
    fewer = max(1, min(count, FIGHTS) // WHAT_IF_SHARE)
    total = count * len(styles) * (2 if fight.open_triggers else 1) + fewer * len(variants)
    with runner(total, slow and not fights) as (workers, progress):

        def run(variant: Encounter, policy: Policy, count: int) -> Figures:
            stats = simulate(variant, policy, opponent, count, seed, progress, workers)
            return stats.figures(cause_of(stats, variant, policy, opponent))

        def each_way(end: Encounter) -> list[Play]:
            return [
                Play(**vars(run(end, policy, count)), party_plays=style, party=agent_label(agent))
                for (style, agent), policy in zip(styles.items(), policies, strict=True)
            ]

        plays = each_way(fight)
        from_the_start = each_way(with_prose_holding(fight)) if fight.open_triggers else []
        changed = [
            WhatIf(**vars(run(variant, policies[0], fewer)), change=change)
            for change, variant in variants.items()
        ]
    return Forecast(
        **vars(plays[0]),
        **vars(premises(fight)),
        foes=agent_label(foes),
        plays=plays,
        from_the_start=from_the_start,
        what_ifs=changed,
    )
