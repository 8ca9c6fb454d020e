"""The cost of a step to play, save and resume, at a usual undo history and at ten times it.

    python benchmarks/history.py

The fights are 12 a side, and are kept going by healing each in turn. Times are CPU times.
"""

import os
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from itertools import cycle

from beastmind.agents.roster import load_agent
from beastmind.rules.encounters import load_encounter
from beastmind.table.recorded_fight import RecordedFight
from beastmind.table.saved_games import FightSave

USUAL = 300  # steps
STURDY = {"count": 12, "hp": 999, "behavior": "none"}
ENCOUNTERS = {
    "arcana-beast": {
        "party": {"based_on": "Ember"} | STURDY,
        "foes": {"based_on": "Mudpup"} | STURDY,
    },
    "arkanthia": {"party": {"based_on": "Hedda"} | STURDY, "foes": {"based_on": "Wolf"} | STURDY},
    "blood-aria": {
        "party": {"based_on": "Gen", "count": 12, "max_composure": 999},
        "foes": {"name": "Rat", "role": "elite", "count": 12},
        "house_rules": {"beat_limit": 100, "elite_base": 100},
    },
}


def play(system: str, steps: int) -> RecordedFight:
    """Among every four steps, one is a ruling, and another is undone and made again."""
    encounter = load_encounter(ENCOUNTERS[system], system)
    table = RecordedFight.begin(encounter, 0, {"players_view": True}, FightSave.create("gm"))
    agent = load_agent("aggressive", table.rules)
    names = cycle([sheet.name for sheet in table.combatants()])
    while len(table.history) < steps:
        table.start_line()
        table.rule(f"hp {next(names)} 999")
        for _ in range(3):
            table.start_line()
            table.act(table.suggest(agent).id)
        table.undo(whole_line=True)
        table.redo()
    assert table.save
    table.save.close()
    return table


def timed(work: Callable[..., RecordedFight], *args: object) -> tuple[RecordedFight, float]:
    start = time.process_time()
    return work(*args), time.process_time() - start


def resume(table: RecordedFight) -> RecordedFight:
    assert table.save
    save = FightSave(table.save.path)
    resumed = RecordedFight.resume(save)
    save.close()
    return resumed


def main() -> None:
    print("game           steps  play and save  resume   file     memory to resume (each a step)")
    for system in ENCOUNTERS:
        resume(play(system, 8))  # compiles
        for steps in (USUAL, 10 * USUAL):
            table, playing = timed(play, system, steps)
            _, resuming = timed(resume, table)
            tracemalloc.start()
            resume(table)
            memory = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
            assert table.save
            print(
                f"{system:14}{steps:6}{1000 * playing / steps:12.2f} ms"
                f"{1000 * resuming / steps:6.2f} ms"
                f"{table.save.path.stat().st_size / steps:6.0f} B{memory / steps / 1000:8.1f} kB"
            )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["BEASTMIND_HOME"]:
        main()
