"""A slot is a combatant's index in a fight. A set of slots is a bitset."""

from typing import Annotated

import numpy as np

from beastmind.jit.bitsets import bit_count
from beastmind.jit.decorators import compiled
from beastmind.jit.records import SetOf

Slots = Annotated[int, np.int32, SetOf(int)]  # a set of combatants
NOBODY = -1


@compiled
def first_of(members: int) -> int:
    """The lowest member, or NOBODY."""
    return bit_count((members & -members) - 1) if members else NOBODY
