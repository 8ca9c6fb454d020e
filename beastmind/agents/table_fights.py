"""An arena's supply of fights from the table suite."""

import numpy as np

from beastmind.jit.decorators import per_game_kernel
from beastmind.jit.records import Records, copy_record, dtype_of
from beastmind.policies.table_suite import draw_table_fight
from beastmind.rules.core import ActionBitset, Numbers
from beastmind.rules.dice import Tray, splitmix
from beastmind.rules.fights import Fights
from beastmind.rules.game import Encounter

TRIALS = 40  # the fights that `greedy` plays to even out each one
SALT = 1  # keeps those dice apart from the real fight's


@per_game_kernel
def _draw(
    starts: Records,
    index: Numbers,
    streams: Numbers,
    empty: Records,
    spare: Records,
    recipes: Records,
    trials: int,
    choices: ActionBitset,
    trays: Records,
) -> None:
    for row in range(len(index)):
        fight, tray = starts[index[row]], trays[0]
        if row and streams[row] == streams[row - 1]:  # a match's pair of fights
            copy_record(fight, starts[index[row - 1]])
        else:
            tray.stream = splitmix(streams[row], SALT) >> 2
            draw_table_fight(fight, empty[0], spare[0], recipes[0], trials, choices, tray)


class TableFights:
    """One encounter for each seat. Evening one out costs far more than fighting it.

    So training lowers `trials`, and raises `uses`: how often a seat fights each encounter.
    """

    def __init__(self, empty: Encounter, recipes: Records, size: int) -> None:
        self._empty, self._recipes = empty, recipes
        self.starts = Fights.allocate(empty.rules, size).records
        self.trials, self.uses, self._used = TRIALS, 1, np.zeros(size, np.int64)

    def renew(self, index: Numbers, streams: Numbers) -> None:
        """Before new fights in these seats. Each encounter depends only on its dice stream."""
        due = self._used[index] % self.uses == 0
        self._used[index] += 1
        if due.any():
            rules = self._empty.rules  # several threads may be here, so each has its own scratch
            how = self._empty.fight, Fights.allocate(rules, 1).records, self._recipes, self.trials
            scratch = rules.layout.no_choices(), np.zeros(1, dtype_of(Tray))
            _draw(self.starts, index[due], streams[due], *how, *scratch)
