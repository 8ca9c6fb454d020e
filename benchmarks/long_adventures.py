"""The cost of a scene to read, play, save, resume and undo, in adventures of ten times the scenes.

    python benchmarks/long_adventures.py

Each scene sets a flag. In turn they hold a Test, a meeting with someone new, a rest and a fight.
Times are CPU times, the least of three. Garbage is collected before each, since one full
collection takes some 40 ms whatever the adventure's size, and may fall in any run.
"""

import gc
import os
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from contextlib import closing
from itertools import count
from pathlib import Path

from beastmind.adventures.autopilot import Autopilot
from beastmind.adventures.loading import load_adventure
from beastmind.adventures.running import own_party
from beastmind.agents.roster import load_agent
from beastmind.table.campaign import Campaign

SIZES = (5, 50, 500)  # scenes; a file holds at most 500
REPEATS = 3
NUMBERS = count()


def written(scenes: int) -> dict:
    def scene(at: int) -> dict:
        task = [
            {"test": {"stat": "agility"}},
            {"social": {"npc": f"stranger {at}"}},
            {"rest": "long", "harm": -1},
            {"fight": {"foes": {"based_on": "Mudpup", "hp": 1}}, "failure": f"scene {at + 1}"},
        ][at % 4]
        choice = {"do": "Go on", "go": f"scene {at + 1}"} | task
        return {"text": "The road goes on. " * 8, "set": f"passed {at}", "choices": choice}

    road = {f"scene {at}": scene(at) for at in range(scenes - 1)}
    return {"party": ["Ember"], "scenes": road | {f"scene {scenes - 1}": {"ending": "victory"}}}


def play(adventure) -> Path:
    settings = {"level": "aggressive", "ally": None, "manual": []}
    with closing(Campaign.create(f"road {next(NUMBERS)}", settings)) as campaign:
        campaign.begin(adventure, "adventure", own_party(adventure), 0)
        autopilot = Autopilot(adventure)
        while campaign.waiting != "over":
            if campaign.waiting == "choice":
                campaign.start_line()
                campaign.choose(autopilot.choose(campaign.state, campaign.prompt().options))
                continue
            table = campaign.fight()
            while table.waiting != "over":
                table.act(table.suggest(load_agent("aggressive", table.rules)).id)
            campaign.finish_fight()
        assert campaign.state.ending == "victory"
        return campaign.save.path


def resume(path: Path) -> Campaign:
    with closing(Campaign.resume(path)) as campaign:
        assert campaign.adventure
        return campaign


def undo_all(path: Path) -> float:
    """The seconds that it took."""
    with closing(Campaign.resume(path)) as campaign:
        start = time.process_time()
        while len(campaign.log.steps) > 1:
            campaign.undo()
        return time.process_time() - start


def seconds(work: Callable, *args: object) -> float:
    times = []
    for _ in range(REPEATS):
        gc.collect()
        start = time.process_time()
        work(*args)
        times.append(time.process_time() - start)
    return min(times)


def main() -> None:
    print(
        "scenes    read  play and save   resume     undo    file  memory to resume (each a scene)"
    )
    for scenes in SIZES:
        data = written(scenes)
        adventure = load_adventure(data)
        path = play(adventure)
        times = seconds(load_adventure, data), seconds(play, adventure), seconds(resume, path)
        tracemalloc.start()
        resume(path)
        memory, size = tracemalloc.get_traced_memory()[1], path.stat().st_size
        tracemalloc.stop()
        reading, playing, resuming, undoing = (1000 * t / scenes for t in (*times, undo_all(path)))
        print(
            f"{scenes:6}{reading:5.2f} ms{playing:12.2f} ms{resuming:6.2f} ms{undoing:6.2f} ms"
            f"{size / scenes:6.0f} B{memory / scenes / 1000:8.1f} kB"
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["BEASTMIND_HOME"]:
        main()
