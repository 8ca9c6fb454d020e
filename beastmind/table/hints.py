"""The best things on the menu, by search. It draws its own dice, and never sees the game's."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from typing import Any, NamedTuple

from beastmind.agents.roster import load_agent, searcher
from beastmind.agents.search import Budget, Option, Search
from beastmind.policies.scripts import Policy
from beastmind.rules.words import Choice, estimate, reason
from beastmind.table.decisions import Way, way_of, ways
from beastmind.table.game import Table
from beastmind.table.turns import plan_turn, whose_turn

GLANCE, CLOSE_LOOK = Budget((6,), (32,), 2), Budget((6, 4), (32, 16), 8)
FINALISTS = 5
SURE = 2.0  # standard errors, for about 95%
LEAST_GAP = 0.02  # of winning chance, that is worth calling
LEAST_GAIN = 0.01  # that is worth an extra key

Turn = tuple[list[int], Choice]  # a choice, after the actions that lead to it


class Weighed(NamedTuple):
    way: Way
    option: Option

    @property
    def is_close(self) -> bool:
        """To the best, so that the search cannot tell them apart."""
        return self.option.behind <= max(SURE * self.option.behind_error, LEAST_GAP)


def wins(option: Option) -> str:
    return f"wins {estimate(option.wins, SURE * option.error)}"


def weigh(table: Table, among: Sequence[Way], budget: Budget) -> list[Weighed]:
    """The best first."""
    by_line = {way.line: way for way in among}
    appraisal = searcher(table.rules).appraise(table.fights, list(by_line), budget)
    return [Weighed(by_line[option.line], option) for option in appraisal]


def glance(table: Table) -> list[Weighed]:
    """All of the menu, but for what only spells out the start of the usual turn."""
    usual, *others = ways(table)
    others = [way for way in others if way.line != usual.line[: len(way.line)]]
    return weigh(table, [usual, *others], GLANCE)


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


def _plainest(table: Table, one: Weighed, glanced: Sequence[Weighed]) -> Way:
    """The choice that it only leads up to, if that does as well alone."""
    led_to = {way.line[-1] for way in rest_of_turn(table, one.way) if way.instead_of is None}
    as_good = (other for other in glanced if other.option.behind < one.option.behind + LEAST_GAIN)
    return next((other.way for other in as_good if other.way.line[-1] in led_to), one.way)


def hint(table: Table, glanced: Sequence[Weighed] = ()) -> list[Weighed]:
    """A close look at those that seem best at a glance."""
    glanced, finalists = glanced or glance(table), dict[Way, None]()
    for one in glanced[: 2 * FINALISTS]:
        if len(finalists) < FINALISTS:
            finalists[_plainest(table, one, glanced)] = None
    return weigh(table, list(finalists), CLOSE_LOOK)


def whole_turn_of(table: Table, way: Way) -> list[Way]:
    """It and what should follow. A move after the roll is left out unless it is worth typing."""
    turn = [way, *rest_of_turn(table, way)]
    if len(turn) > 1 and turn[-1].instead_of is not None:
        line, stay = sum((one.line for one in turn[:-1]), ()), turn[-1].instead_of
        both = [Way("", "", (*line, stay)), Way("", "", line + turn[-1].line)]
        behind = {one.way: one.option.behind for one in weigh(table, both, GLANCE)}
        return turn if behind[both[0]] > LEAST_GAP else turn[:-1]
    return turn


def in_words(turn: Sequence[Way]) -> str:
    return ", then ".join(way.text for way in turn)


def _rated(choice: Choice, option: Option) -> Choice:
    return replace(choice, facts=(wins(option), *choice.facts))


def with_chances(table: Table, agent: Policy, turns: list[Turn]) -> list[Turn]:
    """An agent that searches adds its side's winning chance to the facts of each."""
    if not isinstance(agent, Search):
        return turns
    lines = [(*lead, choice.id) for lead, choice in turns]
    options = {one.line: one for one in agent.appraise(table.fights, lines, CLOSE_LOOK)}
    return [(lead, _rated(choice, options[*lead, choice.id])) for lead, choice in turns]


def suggestion(table: Table, agent: Policy) -> dict[str, Any]:
    """The agent's choice and why, with the chances of all that it weighed if it searches."""
    choice = table.suggest(agent)
    if not isinstance(agent, Search):
        return {"choice": choice.id, "why": reason(choice)}
    options = {one.line[0]: one for one in agent.appraise(table.fights)}
    chances = [{"choice": a, "wins": o.wins, "error": SURE * o.error} for a, o in options.items()]
    why = reason(_rated(choice, options[choice.id]))
    return {"choice": choice.id, "why": why, "chances": chances}
