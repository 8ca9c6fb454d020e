"""Hints: search shortlists a few items of the menu, and playouts give their winning chances.

Both roll their own dice, and never see the game's.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, takewhile
from typing import NamedTuple

from beastmind.agents.playouts import SECONDS_PER_LINE, Line, LineResult, Progress, compare
from beastmind.agents.roster import load_agent, searcher
from beastmind.analysis.decisions import MenuItem, item_for, menu_items
from beastmind.analysis.planning import plan_turn
from beastmind.analysis.playout_policy import PlayoutPolicy
from beastmind.rules.live.fight import LiveFight
from beastmind.rules.text.menus import Choice, estimate

FINALISTS, MOST_TRIED = 3, 12
LEAST_GAP = 0.02  # a smaller difference in winning chance is too close to call
LEAST_GAIN = 0.01  # a smaller gain is not worth typing another key for

Regrets = dict[MenuItem, float]  # how far each item is behind the best, the best first


class CandidateTurn(NamedTuple):
    items: list[MenuItem]  # to take from the menu, in order
    line: Line  # all of their actions

    def __str__(self) -> str:
        return ", then ".join(item.text for item in self.items)


class RatedTurn(NamedTuple):
    turn: CandidateTurn
    option: LineResult

    @property
    def is_close(self) -> bool:
        """Whether the playouts cannot tell this turn from the best."""
        return self.option.behind <= max(2 * self.option.behind_error, LEAST_GAP)


def wins(option: LineResult) -> str:
    return f"wins {estimate(option.wins, 2 * option.error)}"


def with_chance(choice: Choice, option: LineResult) -> Choice:
    return replace(choice, facts=(wins(option), *choice.facts))


def rate_lines(
    fight: LiveFight, lines: Sequence[Line], budget: int = 0, progress: Progress = lambda _: None
) -> dict[Line, LineResult]:
    """Each line's winning chance, the best first. The budget is in lines: by default, these."""
    seconds = SECONDS_PER_LINE * (budget or len(lines))
    rated = compare(fight.fights, lines, PlayoutPolicy(fight), seconds, progress)
    return {one.line: one for one in rated}


def quick_regrets(fight: LiveFight) -> Regrets:
    """Rank the whole menu with a small search."""
    usual, *others = menu_items(fight)
    # An item that is only the start of the usual turn is left out.
    items = [usual, *(item for item in others if item.line != usual.line[: len(item.line)])]
    by_line = {item.line: item for item in items}
    ranked = searcher(fight.rules).rank(fight.fights, list(by_line), quick=True)
    return {by_line[line]: behind for line, behind in ranked}


def rest_of_turn(fight: LiveFight, item: MenuItem) -> list[MenuItem]:
    """The items that the network would take after this one, up to a roll against someone."""
    trial, rest = fight.fork(), list[MenuItem]()
    network = load_agent("expert", fight.rules)
    while True:
        for action in takewhile(trial.allows, item.line):
            trial.act(action)
        if not trial.is_deciding(fight.turn):
            return rest
        plan = plan_turn(trial, network).actions
        following = item_for(trial, plan)
        if following.instead_of is not None:  # only a numbered item can keep that menu open
            follows = plan[0] != following.instead_of and item.key[-1:].isdigit()
        else:
            follows = item.line[-1] < fight.rules.layout.plain_verbs or not trial.now.rolls
        if not (follows and following.key):
            return rest
        item = following
        rest.append(item)


def _simplest(fight: LiveFight, item: MenuItem, regrets: Regrets) -> MenuItem:
    """If the item only prepares another, which does as well by itself, that other one."""
    prepared = {one.line[-1] for one in rest_of_turn(fight, item) if one.instead_of is None}
    as_good = (one for one, behind in regrets.items() if behind < regrets[item] + LEAST_GAIN)
    return next((one for one in as_good if one.line[-1] in prepared), item)


def _turn_from(fight: LiveFight, item: MenuItem) -> CandidateTurn:
    """The item and what should follow it. A move after the roll must be worth typing."""
    items = [item, *rest_of_turn(fight, item)]
    line = sum((one.line for one in items), ())
    if len(items) > 1 and (stay := items[-1].instead_of) is not None:
        staying = (*line[: -len(items[-1].line)], stay)
        behind = dict(searcher(fight.rules).rank(fight.fights, [staying, line], quick=True))
        if behind[staying] <= LEAST_GAP:
            return CandidateTurn(items[:-1], staying)
    return CandidateTurn(items, line)


def shortlist(fight: LiveFight, regrets: Regrets) -> list[CandidateTurn]:
    """The turns that are worth playing out: `expert`'s own, and the search's best."""
    experts = item_for(fight, plan_turn(fight, load_agent("expert", fight.rules)).actions)
    best = (_simplest(fight, item, regrets) for item in list(regrets)[:MOST_TRIED])
    turns: dict[Line, CandidateTurn] = {}
    for item in chain([experts] if experts in regrets else [], best):
        if all(item != turn.items[0] for turn in turns.values()):
            turn = _turn_from(fight, item)
            turns.setdefault(turn.line, turn)
        if len(turns) == FINALISTS:
            break
    return list(turns.values())


def hint(fight: LiveFight, progress: Progress = lambda _: None) -> list[RatedTurn]:
    """The best few turns, the best first."""
    turns = {turn.line: turn for turn in shortlist(fight, quick_regrets(fight))}
    options = rate_lines(fight, list(turns), FINALISTS, progress)
    return [RatedTurn(turns[line], option) for line, option in options.items()]
