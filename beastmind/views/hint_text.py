"""A hint in words."""

from beastmind.analysis.decisions import MenuItem
from beastmind.analysis.hints import LEAST_GAP, RatedTurn, wins
from beastmind.analysis.reasons import reason_for_turn
from beastmind.rules.live.fight import LiveFight


def _keys(items: list[MenuItem]) -> str:
    """Each key is typed on its own line. An `m` keeps the menu open for a move after the roll."""
    return items[0].key + "".join(
        f"{'' if item.instead_of is None else 'm'}, {item.key}" for item in items[1:]
    )


def hint_rows(turns: list[RatedTurn]) -> list[list[str]]:
    return [[wins(option), _keys(turn.items), str(turn)] for turn, option in turns]


def why(fight: LiveFight, turns: list[RatedTurn]) -> str:
    """The grounds for the first of them, as the one who is to move might give them."""
    return f'{fight.actor}: "{reason_for_turn(fight, turns[0].turn.line)}"'


def verdict(turns: list[RatedTurn]) -> str:
    close = max(place for place, turn in enumerate(turns, 1) if turn.is_close)
    if close > 1:
        return f"Too close to call{' between the first two' if close < len(turns) else ''}."
    if len(turns) == 1:
        return "Nothing else is worth weighing."
    lead = round(100 * turns[0].option.wins) - round(100 * turns[1].option.wins)
    if lead < 100 * LEAST_GAP:
        return "The first is best: it costs the party less."
    return f"The first is best: with the same dice, it is {lead} points ahead."
