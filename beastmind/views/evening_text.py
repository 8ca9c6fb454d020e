"""An evening's forecast as text."""

from collections.abc import Callable
from math import ceil
from operator import attrgetter

from beastmind.analysis.evening import NO_REST, Amount, Chance, Evening, EveningFight
from beastmind.analysis.simulation import STALEMATE, Figures
from beastmind.rules.rulings.referee import referee
from beastmind.rules.text.menus import listed
from beastmind.views.forecast_text import about_triggers, party_wins, why_stalemate, with_margin

WORTH_SHOWING, MOST_SHOWN = 0.05, 8  # of what runs out
AFTER_A_LOSS = (
    "A fight that the party does not win ends the evening, so the figures for a later fight count"
    " only the evenings that reach it."
)
NOT_REACHED = "-"


def heading(evening: Evening) -> str:
    players = f"the party played by {evening.party} and the foes by {evening.foes}"
    return f"{evening.evenings:,} evenings of {len(evening.encounters)} fights, with {players}."


def rests(evening: Evening) -> str:
    words = {**referee(evening.system).rests, NO_REST: "no rest, so the scene goes on"}
    kinds = [str(fight.rest) for fight in evening.encounters[1:]]
    told = [words[kind] + f" ({kind})" * (kind != NO_REST) for kind in kinds]
    return f"Between fights: {'; then '.join(told if len(set(told)) > 1 else told[:1])}."


def chance(one: Chance | None) -> str:
    return with_margin(one.share, one.interval) if one else NOT_REACHED


def amount(one: Amount | None) -> str:
    if one is None:
        return NOT_REACHED
    margin = ceil(round(10 * (one.interval[1] - one.mean), 3)) / 10
    return f"{one.mean:.1f} +/-{margin:.1f}" if margin else f"{round(one.mean, 1):g}"


def _wins(figures: Figures | None) -> str:
    return f"{party_wins(figures)}, {figures.tier}" if figures else NOT_REACHED


def fight_rows(evening: Evening) -> list[list[str]]:
    rows = [["fight", "wins if fresh", "wins as they arrive", "reached"]]
    for number, fight in enumerate(evening.encounters, 1):
        reached = chance(fight.reached) if number > 1 else "always"
        rows.append([f"{number} {fight.name}", _wins(fight.fresh), _wins(fight.arriving), reached])
    if other := evening.from_the_start:
        rows[0].append("as they arrive, triggers from the start")
        for row, fight in zip(rows[1:], other.encounters, strict=True):
            row.append(_wins(fight.arriving))
    return rows


def verdict(evening: Evening) -> str:
    share = with_margin(evening.party_wins, evening.interval)
    told = f"The party wins every fight in {share} of evenings"
    if other := evening.from_the_start:
        held = with_margin(other.party_wins, other.interval)
        return f"{told} if your triggers never hold, and in {held} if they hold from the start."
    return f"{told}."


def _header(title: str, evening: Evening, first: int = 1) -> list[str]:
    return [title, *(f"fight {n}" for n in range(first, len(evening.encounters) + 1))]


def arrival_rows(evening: Evening) -> list[list[str]]:
    """The first fight is left out if the party arrives at it fresh."""
    start = evening.encounters[0].arrives_with
    first = 2 if all(amount(one) == f"{round(one.fresh, 1):g}" for one in start.values()) else 1
    title, *fights = _header("the party arrives with", evening, first)
    rows = [[title, "fresh", *fights]]
    for kind, own in start.items():
        later = (amount(fight.arrives_with.get(kind)) for fight in evening.encounters[first - 1 :])
        rows.append([kind, f"{own.fresh:g}", *later])
    return rows


def likeliest(
    evening: Evening, chances: Callable[[EveningFight], dict[str, Chance]], least: float = 0.0
) -> dict[str, list[Chance | None]]:
    """Each name's chance in each fight, the likeliest first."""
    each = [chances(fight) for fight in evening.encounters]
    names = dict.fromkeys(name for own in each for name in own)
    peaks = {name: max(own[name].share for own in each if name in own) for name in names}
    shown = sorted((name for name in peaks if peaks[name] >= least), key=lambda one: -peaks[one])
    return {name: [own.get(name) for own in each] for name in shown}


def tables(evening: Evening) -> list[list[list[str]]]:
    drops = likeliest(evening, attrgetter("drops"))
    gone = list(likeliest(evening, attrgetter("runs_out"), WORTH_SHOWING).items())[:MOST_SHOWN]
    found = [arrival_rows(evening)]
    for title, rows in (("drops in", list(drops.items())), ("run out by the end of", gone)):
        body = [[name, *map(chance, own)] for name, own in rows]
        found += [[_header(title, evening), *body]] if body else []
    return found


def remarks(evening: Evening) -> list[str]:
    fights, lines = evening.encounters, list[str]()
    if not likeliest(evening, attrgetter("runs_out"), WORTH_SHOWING):
        lines.append(f"Nothing runs out in as many as {WORTH_SHOWING:.0%} of evenings.")
    about: dict[str, list[str]] = {}  # the numbers of the fights that each remark is about
    for number, fight in enumerate(fights, 1):
        stalled = [one for one in (fight.arriving, fight.fresh) if one and one.tier == STALEMATE]
        own = [
            fight.objective,
            *(why_stalemate(one) for one in stalled[:1]),
            *about_triggers(fight),
        ]
        for line in filter(None, own):
            about.setdefault(line, []).append(str(number))
    for line, at in about.items():
        which = f"Fight{'s' * (len(at) > 1)} {listed(at)}. " if len(at) < len(fights) else ""
        lines.append(which + line)
    if evening.from_the_start:
        lines.append("Where no figure says otherwise, your triggers never hold.")
    left_out = dict.fromkeys(thing for fight in fights for thing in fight.not_simulated)
    return [*lines, f"Not simulated: {', '.join(left_out) or 'nothing on these sheets'}."]
