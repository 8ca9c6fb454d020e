"""How a long simulation is run: on which workers, and who is told of its progress."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

from beastmind.agents.chunks import Progress
from beastmind.agents.workers import Threads, Workers
from beastmind.errors import InputError

SLOW_FIGHTS = 100  # the default with an agent that searches, whose fights take seconds each

# A Runner is given the total number of fights, and whether SLOW_FIGHTS has shortened the run.
Runner = Callable[[int, bool], AbstractContextManager[tuple[Workers, Progress]]]


@contextmanager
def local_threads(_fights: int, _shortened: bool) -> Iterator[tuple[Workers, Progress]]:
    with Threads() as workers:
        yield workers, lambda _: None


def check_fights(fights: int | None) -> None:
    if fights is not None and fights < 1:
        raise InputError(f"fights must be 1 or more, not {fights}.")
