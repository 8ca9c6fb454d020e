"""Where an environment's fights come from: a suite, an encounter, a list or a function."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from beastmind.agents.arena import most_combatants
from beastmind.agents.chunks import Scenario
from beastmind.errors import InputError
from beastmind.formats.matching import match_option
from beastmind.policies.table_suite import PARTY_SIZES
from beastmind.rules.core import MAX_COMBATANTS, SUITES, Suite
from beastmind.rules.dice import pick
from beastmind.rules.encounters import Source, load_encounter
from beastmind.rules.fights import recipe_for
from beastmind.rules.game import Encounter, Game
from beastmind.rules.ruleset import ruleset
from beastmind.rules.sheets.builder import HouseRules

Encounters = Source | Sequence[Source] | Callable[[np.random.Generator], Source]
MOST_KEPT = 1024  # of the encounters that a function has given
ENCOUNTER_SALT = 2  # so that the draw reveals nothing about the dice, or the seating


def _generated(rules: Game, suite: str | None, team_size: Any, house_rules: HouseRules) -> Scenario:
    kind = SUITES[match_option(suite or "varied", SUITES, "suite")]
    usual = PARTY_SIZES if kind == Suite.TABLE else rules.team_sizes
    sizes = np.array(usual if team_size is None else team_size)
    if sizes.shape not in ((), (2,)) or sizes.dtype.kind != "i":
        raise InputError("team_size is a whole number, or a pair: the least and the most.")
    least, most = np.broadcast_to(sizes, 2)
    return Scenario(rules.empty(house_rules), recipe_for(kind, least, most))


class FightSource:
    """`most` is the most combatants that a fight can have, and `rows` how many there is room for.

    If it `draws`, each episode's encounter comes from `draw`, and not from the `scenario`.
    """

    def __init__(
        self,
        system: str,
        suite: str | None,
        team_size: int | Sequence[int] | None,
        encounter: Encounters | None,
        house_rules: HouseRules,
        max_combatants: int | None = None,
    ) -> None:
        self.rules, self._house_rules, self.rows = ruleset(system), house_rules, MAX_COMBATANTS
        self._function = encounter if callable(encounter) else None
        self.listed: list[Encounter] = []
        self._loaded: dict[str, Encounter] = {}
        if encounter is None:
            self.scenario = _generated(self.rules, suite, team_size, house_rules)
            least = most_combatants(*self.scenario)
        elif team_size is not None or suite is not None:
            raise InputError(
                f"give an encounter or a {'suite' if suite else 'team_size'}, not both."
            )
        elif callable(encounter):
            self.scenario, least = Scenario(self.rules.empty(), recipe_for(Suite.FIXED)), 2
        else:
            given: Sequence[Any] = encounter if isinstance(encounter, list | tuple) else [encounter]
            if not given:
                raise InputError("the list of encounters is empty.")
            self.listed = [self.load(one) for one in given]
            self.scenario = Scenario(self.listed[0], recipe_for(Suite.FIXED))
            least = max(one.rows for one in self.listed)
        usual = MAX_COMBATANTS if self._function else least
        self.rows = usual if max_combatants is None else max_combatants
        if self.rows not in range(least, MAX_COMBATANTS + 1):
            raise InputError(f"max_combatants must be from {least} to {MAX_COMBATANTS} here.")
        self.most = self.rows if self._function else least
        self.draws = bool(self._function) or len(self.listed) > 1

    @property
    def signature(self) -> tuple[object, ...]:
        listed = [(one.name, one.rows) for one in self.listed]
        return self.rules.name, int(self.scenario.recipe.suite), listed, self._house_rules

    def load(self, source: Source) -> Encounter:
        encounter = load_encounter(source, self.rules.name, self._house_rules)
        if encounter.rows > self.rows:
            raise InputError(
                f"{encounter.name} has {encounter.rows} combatants, and this environment has"
                f" {self.rows} rows. Make it with max_combatants={encounter.rows}."
            )
        return encounter

    def draw(self, stream: int) -> Encounter:
        """It depends only on the fight's dice stream, which the seed fixes."""
        if not self._function:
            return self.listed[pick(ENCOUNTER_SALT, stream, len(self.listed))]
        source = self._function(np.random.default_rng([stream, ENCOUNTER_SALT]))
        if isinstance(source, Encounter):
            return self.load(source)
        if (written := repr(source)) not in self._loaded:  # loading costs hundreds of steps
            if len(self._loaded) == MOST_KEPT:
                self._loaded.clear()
            self._loaded[written] = self.load(source)
        return self._loaded[written]
