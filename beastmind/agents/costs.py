"""What an agent is trained, and searches, to avoid besides losing."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Costs:
    """What keeps an agent from stalling, and from burning its binder out, where a win is 1."""

    per_round: float = 0.001  # times its number as each round begins
    per_wear: float = 0.002
    standoff: float = 1.0  # as bad as a loss
