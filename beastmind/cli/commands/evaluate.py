"""`beastmind eval`."""

import sys
from functools import partial

from beastmind.analysis import evaluation
from beastmind.cli.ui.screen import Screen
from beastmind.cli.ui.waiting import fighting
from beastmind.views import standings


def evaluate(
    agents: list[str],
    system: str | None,
    suite: str | None,
    files: list[str],
    sizes: list[int],
    fights: int | None,
    seed: int,
    as_json: bool,
    cluster: str | None,
) -> None:
    runner = partial(fighting, cluster=cluster)
    result = evaluation.evaluate(
        agents, system, files, sizes, fights, seed, suite=suite, runner=runner
    )
    if result.note:
        print(result.note, file=sys.stderr)
    if as_json:
        print(standings.as_json(result))
        return
    screen = Screen(plain=True)
    for caption, rows in standings.tables(result).items():
        if caption:
            screen.tell(["", caption])
        screen.columns(rows)
