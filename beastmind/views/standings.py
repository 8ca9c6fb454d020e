"""An evaluation as tables of text, and as JSON."""

import json
from collections.abc import Sequence
from dataclasses import asdict, fields
from functools import partial

from beastmind.agents.matches import Match
from beastmind.analysis.benchmarks import Benchmark
from beastmind.analysis.evaluation import Evaluation
from beastmind.rules.text.menus import percent
from beastmind.views.forecast_text import with_margin

Rows = list[list[str]]


def match_cells(match: Match) -> list[str]:
    interval = " to ".join(percent(end, 1) for end in match.interval)
    wins, losses = percent(match.a_wins, 1), percent(match.b_wins, 1)
    return [f"{match.fights:,}", wins, interval, losses, percent(match.standoffs, 1)]


def _parts(result: Evaluation, parts: list[Sequence[tuple[int | str, Match]]], unit: str) -> Rows:
    """`parts` has an entry for each match."""
    rows = [["a", "b", *(f"{label}{unit}" for label, _ in max(parts, key=len))]]
    for match, own in zip(result.matches, parts, strict=True):
        rows.append([match.a, match.b, *(with_margin(one.a_wins, one.interval) for _, one in own)])
    return rows


def _breakdowns(result: Evaluation) -> dict[str, Rows]:
    if result.suite == "table":
        kinds = _parts(result, [match.kinds for match in result.matches], "")
        return {"Wins of a, by kind of fight in the table suite:": kinds}
    if all(len(match.parts) < 2 for match in result.matches):
        return {}
    unit = {"standard": " a side", "varied": " in the party"}.get(result.suite or "", "")
    rows = _parts(result, [match.parts for match in result.matches], unit)
    return {f"Wins of a, by {result.split_by.replace('_', ' ')}:": rows}


def _span(low: float | None, high: float | None) -> str:
    if low is None:
        return "any" if high is None else f"{round(high):+} or less"
    return f"{round(low):+} or more" if high is None else f"{round(low):+} to {round(high):+}"


def _ranking(result: Evaluation) -> Rows:
    table, names = result.cross_table, [entry.agent for entry in result.ratings]
    rows = [["", "agent", "rating", "95% interval", *(f"v {n + 1}" for n in range(len(names)))]]
    for place, entry in enumerate(result.ratings, 1):
        rated = [f"{round(entry.rating):+}", _span(*entry.interval)]
        if entry.agent == result.anchor:
            rated = ["0", "-"]
        wins = table[entry.agent]
        against = (percent(wins[other]) if other in wins else "-" for other in names)
        rows.append([str(place), entry.agent, *rated, *against])
    return rows


def tables(result: Evaluation) -> dict[str, Rows]:
    """Each table by its caption. The first has none."""
    heading = ["a", "b", "fights", "a wins", "95% interval", "b wins", "stand-offs"]
    found = {"": [heading, *([one.a, one.b, *match_cells(one)] for one in result.matches)]}
    found |= _breakdowns(result)
    if len(result.ratings) > 2:
        caption = "Elo ratings, with a stand-off as half a win; then each row's wins:"
        found[caption] = _ranking(result)
    return found


def as_json(result: Evaluation) -> str:
    matches = []
    for match in result.matches:
        figures = {field.name: getattr(match, field.name) for field in fields(Match)}
        parts = [{result.split_by: label} | asdict(part) for label, part in match.parts]
        kinds = [{"kind": label} | asdict(part) for label, part in match.kinds]
        splits = {f"by_{result.split_by}": parts} | ({"by_kind": kinds} if kinds else {})
        matches.append({"a": match.a, "b": match.b, **figures, **splits})
    ratings = [asdict(entry) for entry in result.ratings]
    rest = {"anchor": result.anchor, "ratings": ratings, "cross_table": result.cross_table}
    return json.dumps({"suite": result.suite, "matches": matches, **rest})


def benchmark_rows(result: Benchmark) -> list[list[str]]:
    rows = [["task", "fights", "score", "95% interval"]]
    for score in result.scores:
        if score.value is None or score.interval is None:
            rows.append([score.task, "-", "skipped", score.skipped])
            continue
        shown = partial(percent, places=1) if score.measure == "wins" else "{:.4f}".format
        interval = " to ".join(map(shown, score.interval))
        rows.append(
            [score.task, f"{score.fights:,}", f"{shown(score.value)} {score.measure}", interval]
        )
    return rows
