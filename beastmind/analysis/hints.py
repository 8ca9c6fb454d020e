"""The best things on the menu. Search picks a few, and playouts give their winning chances.

Both draw their own dice, and never see the game's.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, takewhile
from typing import Any, NamedTuple

from beastmind.agents.playouts import SECONDS_PER_LINE, Line, Option, compare
from beastmind.agents.roster import load_agent, searcher
from beastmind.agents.search import Budget, Search
from beastmind.analysis.chances import AssumedPlay
from beastmind.analysis.decisions import Way, way_of, ways
from beastmind.analysis.turns import plan_turn, whose_turn
from beastmind.policies.scripts import Policy
from beastmind.rules.text.menus import Choice, estimate, reason
from beastmind.table.game import Table

GLANCE = Budget((6,), (32,), 2)
FINALISTS, MOST_TRIED = 3, 12
LEAST_GAP = 0.02  # of winning chance, that is worth calling
LEAST_GAIN = 0.01  # that is worth an extra key
Lead = tuple[list[int], Choice]  # a choice, after the actions that lead to it


class Turn(NamedTuple):
    """What to take from the menu, one thing after another, and all the actions that it comes to."""

    ways: list[Way]
    line: Line

    def __str__(self) -> str:
        return ", then ".join(way.text for way in self.ways)


class Advice(NamedTuple):
    turn: Turn
    option: Option

    @property
    def is_close(self) -> bool:
        """To the best, so that the playouts cannot tell them apart."""
        return self.option.behind <= max(2 * self.option.behind_error, LEAST_GAP)


def wins(option: Option) -> str:
    return f"wins {estimate(option.wins, 2 * option.error)}"


def glance(table: Table) -> dict[Way, float]:
    """How far behind the best each way seems to the search, the best first."""
    usual, *others = ways(table)
    # Left out is what only spells out the start of the usual turn.
    among = [usual, *(way for way in others if way.line != usual.line[: len(way.line)])]
    by_line = {way.line: way for way in among}
    ranked = searcher(table.rules).rank(table.fights, list(by_line), GLANCE)
    return {by_line[line]: behind for line, behind in ranked}


def rest_of_turn(table: Table, way: Way) -> list[Way]:
    """What the network would go on to take from the menu, as far as a roll against someone."""
    trial, turn, rest = table.scratch(0), whose_turn(table), list[Way]()
    network = load_agent("expert", table.rules)
    while True:
        for action in takewhile(trial.allows, way.line):
            trial.act(action)
        if trial.waiting != "choice" or whose_turn(trial) != turn:
            return rest
        plan = [choice.id for choice in plan_turn(trial, network).choices]
        then = way_of(trial, plan)
        if then.instead_of is not None:  # only a numbered choice can keep that menu open
            follows = plan[0] != then.instead_of and way.key[-1:].isdigit()
        else:
            follows = way.line[-1] < table.rules.layout.plain_verbs or not trial.now.rolls
        if not (follows and then.key):
            return rest
        rest.append(way := then)


def _plainest(table: Table, way: Way, glanced: dict[Way, float]) -> Way:
    """The choice that it only leads up to, if that does as well alone."""
    led_to = {one.line[-1] for one in rest_of_turn(table, way) if one.instead_of is None}
    as_good = (one for one, behind in glanced.items() if behind < glanced[way] + LEAST_GAIN)
    return next((one for one in as_good if one.line[-1] in led_to), way)


def whole_turn_of(table: Table, way: Way) -> Turn:
    """It and what should follow. A move after the roll is left out unless it is worth typing."""
    turn = [way, *rest_of_turn(table, way)]
    line = sum((one.line for one in turn), ())
    if len(turn) > 1 and (stay := turn[-1].instead_of) is not None:
        staying = (*line[: -len(turn[-1].line)], stay)
        behind = dict(searcher(table.rules).rank(table.fights, [staying, line], GLANCE))
        if behind[staying] <= LEAST_GAP:
            return Turn(turn[:-1], staying)
    return Turn(turn, line)


def shortlist(table: Table, glanced: dict[Way, float]) -> list[Turn]:
    """The turns that are worth playing out: `expert`'s own, and the search's best."""
    plan = plan_turn(table, load_agent("expert", table.rules))
    own, turns = way_of(table, [choice.id for choice in plan.choices]), dict[Line, Turn]()
    best = (_plainest(table, way, glanced) for way in list(glanced)[:MOST_TRIED])
    for way in chain([own] * (own in glanced), best):
        if all(way != turn.ways[0] for turn in turns.values()):
            turn = whole_turn_of(table, way)
            turns.setdefault(turn.line, turn)
        if len(turns) == FINALISTS:
            break
    return list(turns.values())


def hint(table: Table) -> list[Advice]:
    """The best first."""
    turns = {turn.line: turn for turn in shortlist(table, glance(table))}
    options = compare(table.fights, list(turns), AssumedPlay(table), SECONDS_PER_LINE * FINALISTS)
    return [Advice(turns[option.line], option) for option in options]


def _options(table: Table, lines: Sequence[Line]) -> dict[Line, Option]:
    options = compare(table.fights, lines, AssumedPlay(table), SECONDS_PER_LINE * len(lines))
    return {option.line: option for option in options}


def _rated(choice: Choice, option: Option) -> Choice:
    return replace(choice, facts=(wins(option), *choice.facts))


def with_chances(table: Table, agent: Policy, turns: list[Lead]) -> list[Lead]:
    """An agent that searches adds its side's winning chance to the facts of each."""
    if not isinstance(agent, Search):
        return turns
    options = _options(table, [(*lead, choice.id) for lead, choice in turns])
    return [(lead, _rated(choice, options[*lead, choice.id])) for lead, choice in turns]


def suggestion(table: Table, agent: Policy) -> dict[str, Any]:
    """The agent's choice and why, with the chances of all that it weighed if it searches."""
    choice = table.suggest(agent)
    if not isinstance(agent, Search):
        return {"choice": choice.id, "why": reason(choice)}
    lines = [line for line, _ in agent.rank(table.fights)]
    options = _options(table, lines)
    chances = [
        {"choice": line[0], "wins": options[line].wins, "error": 2 * options[line].error}
        for line in lines
    ]
    why = reason(_rated(choice, options[choice.id,]))
    return {"choice": choice.id, "why": why, "chances": chances, "assumes": str(AssumedPlay(table))}
