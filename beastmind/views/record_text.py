"""A solo player's record and ladder in words, for the terminal and the browser alike."""

import time
from typing import NamedTuple

from beastmind.agents.roster import LEVELS
from beastmind.rules.game import Game
from beastmind.solo.matchups import Rival, rivals
from beastmind.solo.record import EXPERT_RATING, Record, Result
from beastmind.table.streaks import streak_in_words

ENDINGS = {"party": "Won", "foes": "Lost", "standoff": "A stand-off"}
SCALE = f"On this scale, the expert level would be rated {EXPERT_RATING}."


class Rung(NamedTuple):
    number: int  # from 0
    rival: Rival
    state: str  # "beaten", "next" or "ahead"


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def rungs(rules: Game, record: Record) -> list[Rung]:
    beaten = record.rivals_beaten
    return [
        Rung(at, rival, "beaten" if at < beaten else "next" if at == beaten else "ahead")
        for at, rival in enumerate(rivals(rules))
    ]


def ladder_line(rules: Game, record: Record) -> str:
    ladder, beaten = rivals(rules), record.rivals_beaten
    if beaten >= len(ladder):
        return "You have beaten them all."
    return f"Rival {beaten + 1} of {len(ladder)} is {ladder[beaten].name}."


def daily_line(record: Record, date: str) -> str:
    played = record.daily(date)
    return f"{ENDINGS[played.winner]} today." if played else "The same for everyone."


def record_lines(rules: Game, record: Record) -> list[str]:
    lines = []
    if any(one.chance for one in record.results):
        rating = record.rating
        lines.append(f"Rating {rating}, from {_counted(rating.fights, 'rated fight')}. {SCALE}")
    for level in LEVELS:
        if own := [one for one in record.results if one.level == level and one.own_play]:
            wins = _counted(sum(one.won for one in own), "win")
            lines.append(f"Against {level}: {wins} in {_counted(len(own), 'fight')}.")
    if rivals(rules) and record.rivals_beaten:
        lines.append(f"The ladder: {ladder_line(rules, record)}")
    if puzzles := record.puzzles:
        lines.append(f"Puzzles: {sum(puzzles.values())} of {len(puzzles)} solved at the first try.")
    return [*lines, *filter(None, [streak_in_words(rules.name)])]


def result_row(result: Result) -> list[str]:
    when = time.strftime("%d %b", time.localtime(result.when)).lstrip("0")
    return [when, ENDINGS[result.winner], f"{result.partner}: {result.title} ({result.level})"]
