"""Seeded fights of each game as text: every choice, die and event, and each observation's hash.

`python -m tests.playthroughs` writes them anew, after a change that is meant to alter play. They
are played through layout 1, so a newer feature or verb changes nothing here.
"""

import hashlib
import random
from pathlib import Path

import numpy as np

from beastmind.agents.roster import load_agent
from beastmind.rules.core import START, Suite, Winner
from beastmind.rules.dice import DIE
from beastmind.rules.encounters import load_encounter
from beastmind.rules.fights import Fights, new_tray, recipe_for
from beastmind.rules.ruleset import ruleset

FOLDER = Path(__file__).parent
MOST_STEPS = 150
ANYTHING = "anything"  # a seeded pick among all that the rules allow, useless choices too
# The game, the encounter or suite, the seed, and who plays the party and the foes. No network
# plays, so that retraining one changes nothing here.
PLAYTHROUGHS = [
    ("arcana-beast", "ford", 1, "greedy", "behavior"),
    ("arcana-beast", "boss", 2, ANYTHING, "behavior"),
    ("arcana-beast", "tough", 3, "tactical", ANYTHING),
    ("arcana-beast", "varied", 4, "random", "turtle"),
    ("arcana-beast", "standard", 5, "pack", "skittish"),
    ("arkanthia", "bandits", 1, "greedy", "behavior"),
    ("arkanthia", "wolves", 2, ANYTHING, "behavior"),
    ("arkanthia", "toll-bridge", 3, "tactical", ANYTHING),
    ("arkanthia", "varied", 4, "random", "turtle"),
    ("arkanthia", "standard", 5, "pack", "skittish"),
    ("blood-aria", "night-market", 1, "greedy", "behavior"),
    ("blood-aria", "drowned-bell", 2, ANYTHING, "behavior"),
    ("blood-aria", "foundry", 3, "tactical", ANYTHING),
    ("blood-aria", "varied", 4, "random", "turtle"),
    ("blood-aria", "standard", 5, "pack", "skittish"),
]
SUITES = {"varied": Suite.VARIED, "standard": Suite.STANDARD}


def path_of(system, source, seed, *_):
    return FOLDER / f"{system}-{source.replace('standard', 'mirror')}-{seed}.txt"


def _hash(observation):
    """Of values cut to 1/256, off the round numbers, so that a float's last bit has no say."""
    steps = np.floor(observation.astype(np.float64) * 256 + 1 / np.pi).astype("<i4")
    return hashlib.sha256(steps.tobytes()).hexdigest()[:12]


def _set_up(rules, source, tray):
    if source not in SUITES:
        encounter = load_encounter(source)
        return Fights.set_up(encounter, 1, tray), encounter.names
    fights = Fights.set_up(rules.empty(), 1, tray, recipe_for(SUITES[source], 3, 3))
    names = rules.empty().names.with_stand_ins(fights.first)
    return fights, names


def playthrough(system, source, seed, *players):
    rules, tray, picks = ruleset(system), new_tray(seed), random.Random(seed)
    fights, names = _set_up(rules, source, tray)
    narrator, action = rules.narrator(names), START
    lines = [f"{system}, {source}, seed {seed}: {players[0]} against {players[1]}"]
    for _ in range(MOST_STEPS):
        tray.logging, tray.event_count = True, 0
        fights.step(action, tray)
        events = tray.events[: tray.event_count]
        if faces := events["value"][events["kind"] == DIE].tolist():
            lines.append(f"  dice {' '.join(map(str, faces))}")
        lines += [f"  | {line}" for line in narrator.events(events)]
        if fights.over[0]:
            break
        legal = np.flatnonzero(fights.legal(everything=True)[0]).tolist()
        if (player := players[fights.first.side]) == ANYTHING:
            action = legal[int(picks.random() * len(legal))]
        else:
            action = int(load_agent(player, rules).choose(fights)[0])
        lines += [
            f"{narrator.name(int(fights.first.actor))} sees {_hash(fights.observe())}",
            f"  legal {' '.join(map(fights.layout.saved_name, legal))}",
            f"  chooses {fights.layout.saved_name(action)}",
        ]
    return "\n".join([*lines, f"winner {Winner(fights.first.winner).name.lower()}", ""])
