"""Compiling all that a sitting needs before it begins, so that no fight stalls half-way."""

from collections.abc import Callable

from beastmind.agents.roster import DEFAULT_LEVEL, load_agent, searcher
from beastmind.jit.decorators import JIT_ENABLED
from beastmind.jit.sources import compile_cache
from beastmind.rules.game import Encounter, Game
from beastmind.table.recorded_fight import RecordedFight

MOST_STEPS = 200


def _a_fight(encounter: Encounter) -> None:
    table, rules = RecordedFight.begin(encounter, 0, {}), encounter.rules
    if table.choices():
        searcher(rules).appraise(table.fights)  # for hints and the review
    for _ in range(MOST_STEPS):
        if not table.choices():
            table.recover()
            return
        table.act(table.suggest(load_agent(DEFAULT_LEVEL, rules)).id)


def _a_simulation(encounter: Encounter) -> None:
    from beastmind.adventures.fighting import foreseen  # a fight starts sooner without it

    foreseen(encounter)


def _some_rulings(encounter: Encounter) -> None:
    table = RecordedFight.begin(encounter, 0, {})
    foe = table.combatants()[-1].name
    for ruling in (f"add {foe}", f"hp {foe} 0"):
        table.rule(ruling)


def _once(rules: Game, trial: Callable[[Encounter], None]) -> None:
    """A mark in the cache, since another command, or Ctrl-C, may have left it partly filled."""
    if not JIT_ENABLED:
        return
    cache = compile_cache(rules.fight_type.__module__, "beastmind.envs")
    mark = f"rehearsed {rules.name} {trial.__name__}"
    if cache.read(mark) is None:
        trial(rules.quick_fight(next(iter(rules.partners())), 0))
        cache.write(mark, b"done")


def rehearse(rules: Game, *, for_adventures: bool = False, for_gm: bool = False) -> None:
    _once(rules, _a_fight)
    if for_adventures:
        _once(rules, _a_simulation)
    if for_gm:
        _once(rules, _some_rulings)
