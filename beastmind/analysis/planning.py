"""Looking ahead within one turn: the choices that it can reach, and an agent's plan for it."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from beastmind.agents.candidate_policy import CandidatePolicy
from beastmind.agents.network import Network
from beastmind.analysis.reasons import reason_for
from beastmind.policies.scripts import Policy
from beastmind.policies.sensible import sensible
from beastmind.rules.live.fight import LiveFight
from beastmind.rules.rulings.referee import referee
from beastmind.rules.text.menus import Choice, reason

TRIALS = 5  # of a roll, to see what may follow it


class ReachableChoice(NamedTuple):
    lead: list[int]  # the actions that come first
    choice: Choice


class TurnPlan(NamedTuple):
    """What an agent means to do, up to the first roll that matters."""

    choices: list[Choice]
    alternatives: list[Choice]  # to the last choice, the best first
    afterwards: Choice | None = None  # how it winds up the turn, if not in the usual way
    perhaps: Choice | None = None  # what it may say yes to, once it has seen the roll

    @property
    def actions(self) -> list[int]:
        return [choice.id for choice in self.choices]

    def __str__(self) -> str:
        *before, last = self.choices
        steps = [*(one.text for one in before if one.kind != "skip"), reason(last)]
        steps += [self.afterwards.text] if self.afterwards else []
        steps += [f"perhaps {self.perhaps.text}"] if self.perhaps else []
        return ", then ".join(steps)


def skip_among(choices: Iterable[Choice]) -> Choice | None:
    return next((choice for choice in choices if choice.kind == "skip"), None)


def reachable_choices(fight: LiveFight) -> list[ReachableChoice]:
    """Every choice from here to the turn's Action, each with the skips that lead to it."""
    trial, lead, found = fight.fork(), list[int](), []
    while True:
        choices = trial.choices()
        skip = skip_among(choices)
        found += [ReachableChoice(lead, choice) for choice in choices if choice is not skip]
        if skip is None:
            return found
        ends_turn = trial.default_action is not None
        trial.act(skip.id)
        if ends_turn or not trial.is_deciding(fight.turn):
            return [*found, ReachableChoice(lead, skip)]
        lead = [*lead, skip.id]


def _ranked(fight: LiveFight, policy: Policy) -> list[int]:
    """The sensible actions, by the network's logits or else by mean damage."""
    allowed = np.flatnonzero(sensible(fight.fights)[0]).tolist()
    network = getattr(policy, "base", policy)  # of a level or a search
    if isinstance(network, CandidatePolicy):
        readings = network.read(fight.fights)
        listed = int(readings.inputs["count"][0])
        scores = dict(zip(readings.actions[0, :listed], readings.logits[0], strict=False))
    elif isinstance(network, Network):
        numbers = fight.fights.layout.numbers_of(network.layout)
        scores = dict(zip(numbers, network.logits(fight.fights)[0], strict=False))
    else:
        scores = {choice.id: choice.damage for choice in fight.describe(allowed)}
    return sorted(allowed, key=lambda action: -scores.get(action, -np.inf))


def plan_turn(fight: LiveFight, policy: Policy, alternatives: int = 0) -> TurnPlan:
    trial, choices = fight.fork(), []
    while True:
        choice = trial.suggest(policy)
        choices.append(choice)
        others = [one for one in _ranked(trial, policy) if one != choice.id] if alternatives else []
        plan = TurnPlan(choices, trial.describe(others[:alternatives]))
        if choice.odds:
            return plan
        trial.act(choice.id)
        if not trial.is_deciding(fight.turn) or trial.default_action is not None:
            return plan


def _as_far_as(fight: LiveFight, actions: list[int], seed: int) -> LiveFight | None:
    """A copy after these actions, unless its dice cut them short."""
    trial = fight.fork(seed)
    for action in actions:
        if not (trial.is_deciding(fight.turn) and trial.allows(action)):
            return None
        trial.act(action)
    return trial


def plan_whole_turn(fight: LiveFight, policy: Policy) -> TurnPlan:
    """As `plan_turn`, with the reason for the last choice, and with what follows its roll.

    That is planned for a roll that fells no one.
    """
    plan = plan_turn(fight, policy)
    *lead, last = plan.choices
    before = _as_far_as(fight, plan.actions[:-1], 0)
    assert before
    plan = plan._replace(choices=[*lead, replace(last, why=reason_for(before, policy, last))])
    for seed in range(TRIALS):
        trial = _as_far_as(before, [last.id], seed)
        if not (trial and trial.is_deciding(fight.turn)):
            continue
        if referee(fight.rules.name).question(trial.record, trial.names):
            return plan._replace(perhaps=next(one for one in trial.choices() if one.kind != "skip"))
        if trial.default_action is None:
            break
        if (trial.record.teams["active"] == before.record.teams["active"]).all():
            choice = trial.suggest(policy)
            return plan if choice.id == trial.default_action else plan._replace(afterwards=choice)
    return plan
