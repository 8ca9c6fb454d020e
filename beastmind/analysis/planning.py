"""Looking ahead within one turn: the choices that it can reach, and an agent's plan for it."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from beastmind.agents.network import Network
from beastmind.policies.scripts import Policy, in_character
from beastmind.rules.live.fight import LiveFight
from beastmind.rules.text.menus import Choice, reason


class ReachableChoice(NamedTuple):
    lead: list[int]  # the actions that come first
    choice: Choice


class TurnPlan(NamedTuple):
    """What an agent means to do, up to the first roll that matters."""

    choices: list[Choice]
    alternatives: list[Choice]  # to the last choice, the best first

    @property
    def actions(self) -> list[int]:
        return [choice.id for choice in self.choices]

    def __str__(self) -> str:
        *before, last = self.choices
        return ", then ".join([*(one.text for one in before if one.kind != "skip"), reason(last)])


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
    """The actions that stay in character, by the network's logits or else by mean damage."""
    allowed = np.flatnonzero(in_character(fight.fights)[0])
    if isinstance(policy, Network) and fight.fights.fit_in(policy.layout)[0]:
        numbers = fight.fights.layout.numbers_of(policy.layout).tolist()
        logits = dict(zip(numbers, policy.logits(fight.fights)[0].tolist(), strict=False))
        scores = np.array([logits.get(action, -np.inf) for action in allowed.tolist()])
    else:
        scores = np.array([choice.damage for choice in fight.describe(allowed.tolist())])
    actions: list[int] = allowed[np.argsort(-scores, kind="stable")].tolist()
    return actions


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
