"""The chance that an option works, where that takes a fight or several rolls."""

from beastmind.adventures.adventure import Adventure
from beastmind.adventures.fighting import chance_to_win
from beastmind.adventures.journey import Option, fight_due, under_way
from beastmind.adventures.scenes import Choice
from beastmind.rules.adventuring import FAILURE, SUCCESS, Flags, Offer, Step
from beastmind.rules.parties import as_json


class _Deed:
    """Works out a deed's chance when each step is well chosen, and no cost is paid."""

    def __init__(self, adventure: Adventure, choice: Choice, flags: Flags) -> None:
        self._guide, self._choice, self._flags = adventure.guide, choice, flags
        self._known: dict[str, float] = {}

    def after(self, step: Step) -> float:
        if step.result is not None:
            return float(step.result == SUCCESS)
        key = as_json(step.progress)
        if key not in self._known:
            offers = self._guide.ask(step.party, self._choice, step.progress, self._flags).offers
            self._known[key] = max(self._of(offer) for offer in offers if offer.worthwhile)
        return self._known[key]

    def _of(self, offer: Offer) -> float:
        if offer.roll is None:
            return self.after(offer.then(SUCCESS))
        passes = offer.roll.chances[SUCCESS]
        return passes * self.after(offer.then(SUCCESS)) + (1 - passes) * self.after(
            offer.then(FAILURE)
        )


def chance_of(adventure: Adventure, option: Option) -> float:
    if option.chance is not None:
        return option.chance
    state = option.then(SUCCESS).state
    if fight := fight_due(adventure, state):
        return chance_to_win(state.party, fight)
    choice = under_way(adventure, state)
    begun = Step(state.party, state.progress, None)
    return _Deed(adventure, choice, state.flags).after(begun) if choice else 0.0
