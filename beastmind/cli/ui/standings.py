"""The results of `eval`, as tables."""

from typing import Any

from beastmind.cli.ui.screen import Screen
from beastmind.rules.text.menus import percent
from beastmind.views.forecast_page import margin

Rows = list[list[str]]


def cross_table(result: dict[str, Any]) -> dict[str, dict[str, float]]:
    """Each agent's share of wins against each other."""
    table: dict[str, dict[str, float]] = {}
    for match in result["matches"]:
        table.setdefault(match["a"], {})[match["b"]] = match["a_wins"]
        table.setdefault(match["b"], {})[match["a"]] = match["b_wins"]
    return table


def match_cells(match: dict[str, Any]) -> list[str]:
    wins, losses, standoffs = (percent(match[key], 1) for key in ("a_wins", "b_wins", "standoffs"))
    interval = " to ".join(percent(end, 1) for end in match["interval"])
    return [f"{match['fights']:,}", wins, interval, losses, standoffs]


def _matches(matches: list[dict[str, Any]]) -> Rows:
    heading = ["a", "b", "fights", "a wins", "95% interval", "b wins", "stand-offs"]
    return [heading, *([match["a"], match["b"], *match_cells(match)] for match in matches)]


def _parts(matches: list[dict[str, Any]], key: str) -> Rows:
    def cell(part: dict[str, Any]) -> str:
        return margin(part | {"party_wins": part["a_wins"]})

    labels = [part[key] for part in max((match[f"by_{key}"] for match in matches), key=len)]
    return [
        ["a", "b", *(f"{label} a side" if key == "team_size" else label for label in labels)],
        *([match["a"], match["b"], *map(cell, match[f"by_{key}"])] for match in matches),
    ]


def _span(low: float | None, high: float | None) -> str:
    if low is None:
        return "any" if high is None else f"{round(high):+} or less"
    return f"{round(low):+} or more" if high is None else f"{round(low):+} to {round(high):+}"


def _ranking(result: dict[str, Any]) -> Rows:
    table, names = cross_table(result), [entry["agent"] for entry in result["ratings"]]
    rows = [["", "agent", "rating", "95% interval", *(f"v {n + 1}" for n in range(len(names)))]]
    for place, entry in enumerate(result["ratings"], 1):
        name, wins = entry["agent"], table[entry["agent"]]
        rated = [f"{round(entry['rating']):+}", _span(*entry["interval"])]
        against = (percent(wins[other]) if other in wins else "-" for other in names)
        rows.append(
            [str(place), name, *(["0", "-"] if name == result["anchor"] else rated), *against]
        )
    return rows


def show_standings(result: dict[str, Any]) -> None:
    screen, matches = Screen(plain=True), result["matches"]
    screen.columns(_matches(matches))
    key = "team_size" if "by_team_size" in matches[0] else "encounter"
    if any(len(match[f"by_{key}"]) > 1 for match in matches):
        screen.say()
        screen.say(f"Wins of a, by {key.replace('_', ' ')}:")
        screen.columns(_parts(matches, key))
    if len(result["ratings"]) > 2:
        screen.say()
        screen.say("Elo ratings, with a stand-off as half a win; then each row's wins:")
        screen.columns(_ranking(result))
