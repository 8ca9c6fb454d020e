"""`h` at the player's prompt."""

from beastmind.analysis.decisions import MenuItem
from beastmind.analysis.hints import LEAST_GAP, RatedTurn, hint, wins
from beastmind.analysis.playout_policy import PlayoutPolicy
from beastmind.cli.ui.screen import Screen
from beastmind.errors import InputError
from beastmind.table.recorded_fight import RecordedFight


def _keys(turn: list[MenuItem]) -> str:
    """Each is typed on a line of its own. An m keeps the menu open for a move after the roll."""
    return turn[0].key + "".join(
        f"{'m' * (way.instead_of is not None)}, {way.key}" for way in turn[1:]
    )


def _verdict(best: list[RatedTurn]) -> str:
    close = max(place for place, one in enumerate(best, 1) if one.is_close)
    if close > 1:
        return f"Too close to call{' between the first two' * (close < len(best))}."
    if len(best) == 1:
        return "Nothing else is worth weighing."
    lead = round(100 * best[0].option.wins) - round(100 * best[1].option.wins)
    if lead < 100 * LEAST_GAP:
        return "The first is best: it costs the party less."
    return f"The first is best: with the same dice, it is {lead} points ahead."


def show_hint(screen: Screen, table: RecordedFight) -> None:
    if table.waiting != "choice":
        raise InputError("there is nothing to choose until this roll is in.")
    best = hint(table)
    rows = [[wins(option), _keys(turn.items), str(turn)] for turn, option in best]
    screen.columns(rows, indent="  ")
    screen.say(f"  {_verdict(best)}")
    screen.say(f"  {PlayoutPolicy(table)}", "dim")
