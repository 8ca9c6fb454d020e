"""Everything that decides a training run."""

from typing import Annotated

from pydantic import Field

from beastmind.rules.files import Model, Name, Several
from beastmind.systems import DEFAULT_SYSTEM

SELF = "self"  # among the opponents: the network being trained
Positive = Annotated[int, Field(ge=1)]
Share = Annotated[float, Field(ge=0, le=1)]


class Settings(Model):
    system: Name = DEFAULT_SYSTEM
    seed: Annotated[int, Field(ge=0, lt=2**31)] = 0
    steps: Positive = 5_000_000
    minutes: Annotated[float, Field(gt=0)] | None = None  # if given, in place of `steps`
    device: Name = "cpu"
    threads: Positive | None = None  # by default, one for each core

    # One is drawn for each fight, so a repeated name comes up more often.
    opponents: Annotated[Several[str], Field(min_length=1)] = [
        *["greedy"] * 6, *[SELF] * 3, "turtle", "turtle", "aggressive", "tactical", "defensive",
        "skittish", "pack",
    ]  # fmt: skip
    round_cost: Share = 0.0012
    less_luck: Share = 1.0
    teacher: str = "greedy"
    imitation: Share = 0.1  # the share of the run that goes to copying the teacher first

    width: Annotated[int, Field(ge=8, le=1024)] = 64
    envs: Annotated[int, Field(ge=1, le=16_384)] = 2048
    rollout: Annotated[int, Field(ge=2, le=1024)] = 16
    batch: Annotated[int, Field(ge=2)] = 1024
    epochs: Positive = 1
    learning_rate: Share = 0.002  # falls to nothing over the run
    entropy: Share = 0.01  # likewise
    gae_lambda: Share = 0.9
    clip: Share = 0.2
    checkpoint_every: Positive = 2_000_000
