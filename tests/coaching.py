"""Playing solo without a terminal."""

from contextlib import suppress
from functools import cache

from beastmind.cli.ui.screen import Screen
from beastmind.cli.ui.terminal import Terminal
from beastmind.rules.encounters import load_encounter
from beastmind.solo.partners import player_of
from beastmind.solo.quick_fights import fair_fight
from beastmind.table.recorded_fight import RecordedFight
from beastmind.table.solo_fight import SoloFight

SETTINGS = {"level": "greedy", "ally": None, "manual": []}
# Whoever hits first wins, and the party goes first.
SUDDEN_DEATH = {
    "party": {
        "name": "Ours",
        "stage": 1,
        "current_hp": 1,
        "brawn": 6,
        "endurance": 3,
        "agility": 2,
        "spirit": 1,
        "technique": 1,
    },
    "foes": {
        "name": "Theirs",
        "stage": 1,
        "current_hp": 1,
        "brawn": 6,
        "endurance": 3,
        "agility": 1,
        "spirit": 1,
        "technique": 1,
    },
}


def typing(*lines):
    """A screen at which these are typed, and then the input ends."""
    screen, left = Screen(plain=True), list(lines)

    def read(_):
        if not left:
            raise EOFError
        return left.pop(0)

    screen.read_line = read
    return screen


def played(table, *lines, auto=False):
    terminal = Terminal(typing(*lines))
    session = SoloFight(table, terminal.show)
    session.auto = auto
    with suppress(EOFError):
        terminal.run(session)
    return table


@cache
def _quick_fight(rules, seed):
    return fair_fight(player_of(rules, next(iter(rules.partners()))), "regular", seed).encounter


def quick_table(rules, seed=1, **settings):
    return RecordedFight.begin(_quick_fight(rules, seed), seed, SETTINGS | settings)


def sudden_death(save=None, level="greedy", **changes):
    """Every die is typed in. It waits for the party's first choice."""
    settings = SETTINGS | {"manual": ["party", "foes"], "level": level}
    table = RecordedFight.begin(load_encounter(SUDDEN_DEATH | changes), 0, settings, save)
    table.hand_in([6, 6])
    while table.waiting == "roll":
        table.hand_in([1])
    return table


def finished(table, ours, theirs):
    """Play on with `1`, and these faces on every die of each side."""
    while played(table).waiting != "over":
        roll = table.roll
        face = roll and str(ours if roll["side"] == "party" else theirs)
        played(table, face * roll["dice"] if roll else "1")
    return table
