"""The chance that an option succeeds, including options that start a fight or a long task."""

from beastmind.adventures.adventure import Adventure
from beastmind.adventures.simulation import likely_outcomes
from beastmind.adventures.transitions import Option, current_choice, fight_due
from beastmind.rules import adventuring
from beastmind.rules.adventuring import FAILURE, SUCCESS, TaskStep
from beastmind.rules.parties import as_json


def chance_of(adventure: Adventure, option: Option) -> float:
    """In a task, this assumes the best choice at each step, and no Costly Success."""
    if option.chance is not None:
        return option.chance
    state = option.then(SUCCESS).state
    if fight := fight_due(adventure, state):
        return sum(outcome.chance for outcome in likely_outcomes(state.party, fight) if outcome.won)
    choice = current_choice(adventure, state)
    known: dict[str, float] = {}

    def after(step: TaskStep) -> float:
        if step.result is not None:
            return float(step.result == SUCCESS)
        key = as_json(step.progress)
        if key not in known:
            options = adventure.rules.prompt(step.party, choice, step.progress, state.flags).options
            known[key] = max(taking(one) for one in options if one.worthwhile)
        return known[key]

    def taking(option: adventuring.Option[TaskStep]) -> float:
        if_passed = after(option.then(SUCCESS))
        if option.roll is None:
            return if_passed
        passes = option.roll.chances[SUCCESS]
        return passes * if_passed + (1 - passes) * after(option.then(FAILURE))

    return after(TaskStep(state.party, state.progress, None)) if choice else 0.0
