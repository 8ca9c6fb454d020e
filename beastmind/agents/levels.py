"""Weaker levels are the same network with poorer judgment. The dice are the same for all."""

from beastmind.rules.compiling import kernel
from beastmind.rules.core import Features, Mask, Numbers
from beastmind.rules.dice import pick, scramble

STEPS = 1 << 20


@kernel
def misjudge(
    logits: Features, masks: Mask, whims: Numbers, decisions: Numbers, most: float
) -> None:
    """The noise follows from the fight's state, so undo and resume repeat it."""
    for row in range(len(logits)):
        seed = scramble(whims[row], decisions[row])
        for action in range(masks.shape[1]):
            if masks[row, action]:
                logits[row, action] += most * pick(seed, action, STEPS) / STEPS
