"""Compiling all that a session needs before it begins, so that no fight stalls half-way."""

from collections.abc import Callable

from beastmind.agents.roster import DEFAULT_LEVEL, load_agent, searcher
from beastmind.jit.decorators import JIT_ENABLED
from beastmind.jit.sources import compile_cache
from beastmind.policies.race import race_in
from beastmind.rules.game import Encounter, Game
from beastmind.table.recorded_fight import RecordedFight

MOST_STEPS = 200


def _play_a_fight(encounter: Encounter) -> None:
    fight, rules = RecordedFight.begin(encounter, 0, {}), encounter.rules
    if lines := [(choice.id,) for choice in fight.choices()[:2]]:
        searcher(rules).rank(fight.fights, lines, quick=True)  # for hints and the review
        searcher(rules).appraise(fight.fights, lines)
        race_in(fight.fights)  # for reasons
    for _ in range(MOST_STEPS):
        if not fight.choices():
            fight.recover()
            return
        fight.act(fight.suggest(load_agent(DEFAULT_LEVEL, rules)).id)


def _simulate(encounter: Encounter) -> None:
    from beastmind.adventures.simulation import simulate  # a fight starts sooner without it

    simulate(encounter)


def _apply_rulings(encounter: Encounter) -> None:
    fight = RecordedFight.begin(encounter, 0, {})
    foe = fight.combatants()[-1].name
    for ruling in (f"add {foe}", f"hp {foe} 0"):
        fight.rule(ruling)


def _call_an_event(encounter: Encounter) -> None:
    RecordedFight.begin(encounter, 0, {}).rule("event 1")


def _once(
    rules: Game, trial: Callable[[Encounter], None], encounter: Encounter | None = None
) -> None:
    """Success leaves a mark, since another command or Ctrl-C may have half filled the cache."""
    if not JIT_ENABLED:
        return
    cache = compile_cache(rules.fight_type.__module__, "beastmind.envs")
    mark = f"warmed up {rules.name} {trial.__name__}"
    if cache.read(mark) is None and (encounter or rules.partners()):
        trial(encounter or rules.quick_fight(next(iter(rules.partners())), 0))
        cache.write(mark, b"done")


def warm_up_events(encounter: Encounter) -> None:
    _once(encounter.rules, _call_an_event, encounter)


def warm_up(rules: Game, *, for_adventures: bool = False, for_gm: bool = False) -> None:
    _once(rules, _play_a_fight)
    if for_adventures:
        _once(rules, _simulate)
    if for_gm:
        _once(rules, _apply_rulings)
