"""The changes that bring an encounter to a tier, as text and as a page."""

from beastmind.analysis.options import Tuning
from beastmind.analysis.simulation import STALEMATE, band_of
from beastmind.views.bars import COLOURS, wins_row, wins_table
from beastmind.views.forecast_text import about_triggers, party_wins, verdict
from beastmind.views.page import whole_page


def _standing(tuning: Tuning) -> list[str]:
    players = f"with the party played by {tuning.party} and the foes by {tuning.foes}"
    now = (
        f"{tuning.name}: the party wins {party_wins(tuning.now)}, {players}. {verdict(tuning.now)}"
    )
    never = "These figures are for when they never hold." if tuning.open_triggers else None
    lines = [now, tuning.objective, *about_triggers(tuning), never]
    return [line for line in lines if line]


def outcome(tuning: Tuning) -> str:
    low, high = band_of(tuning.wanted)
    tier = f"{tuning.wanted} ({low:.0%} to {high:.0%})"
    if tuning.now.tier == tuning.wanted:
        return f"It is already {tier}, so nothing needs to change."
    if tuning.options:
        any_one = "Any one of these" if len(tuning.options) > 1 else "This"
        return f"{any_one} makes it {tier}, as confirmed on fresh dice:"
    advice = "No number on their sheets ends a stalemate: change a behavior."
    if tuning.nearest and tuning.nearest.tier != STALEMATE:
        advice = f"The nearest wins {party_wins(tuning.nearest)}: {tuning.nearest.change}."
    elif not tuning.nearest:
        advice = "Their sheets have nothing left to change."
    return f"Out of reach: no change to the foes' numbers was found that makes it {tier}. {advice}"


def options_text(tuning: Tuning) -> list[str]:
    options = enumerate(tuning.options, 1)
    listed = [f"  {number}. {one.change}: wins {party_wins(one)}." for number, one in options]
    left_out = ", ".join(tuning.not_simulated)
    return [
        *_standing(tuning),
        outcome(tuning),
        *listed,
        *[f"Not simulated: {left_out}."] * bool(left_out),
    ]


def options_page(tuning: Tuning) -> str:
    rows = [wins_row("As it is", tuning.now, COLOURS[0])]
    rows += [wins_row(option.change, option, COLOURS[1]) for option in tuning.options]
    parts = {"paragraphs": [*_standing(tuning), outcome(tuning)], "tables": [wins_table(rows)]}
    return whole_page("tables_page.html", tuning.name, verdict="", notes=[], **parts)
