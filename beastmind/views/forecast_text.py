"""A forecast as text."""

from beastmind.analysis.endings import Ending
from beastmind.analysis.forecast import USUAL_PLAY, Forecast, Play, Premises
from beastmind.analysis.simulation import STALEMATE, Figures, tier_of
from beastmind.rules.text.menus import estimate, listed

NEVER, FROM_THE_START = "never", "from the start"
ENDINGS: dict[str, str] = {
    Ending.OBJECTIVE_MET: "the objective is met",
    Ending.FOES_BEATEN: "no foe is left",
    Ending.PARTY_BEATEN: "none of the party is left",
    Ending.WARD_LOST: "the one to protect is out",
    Ending.PLACE_LOST: "the foes take the place",
    Ending.OUT_OF_TIME: "time runs out",
    Ending.STANDOFF: "a stand-off",
}


def with_margin(share: float, interval: tuple[float, float]) -> str:
    """Such as "62% +/-4". The margin is the wider half of the interval."""
    return estimate(share, max(share - interval[0], interval[1] - share))


def party_wins(figures: Figures) -> str:
    return with_margin(figures.party_wins, figures.interval)


def why_stalemate(figures: Figures) -> str:
    return f"{estimate(figures.standoffs)} of fights are stand-offs. {figures.cause}"


def heading(forecast: Forecast) -> str:
    basis = f"{forecast.fights:,} fights a row, against foes played by {forecast.foes}"
    return f"{forecast.name}: {basis}."


def verdict(figures: Figures) -> str:
    """The tier, and its neighbour if the interval reaches that."""
    if figures.tier == STALEMATE:
        return f"Stalemate. {why_stalemate(figures)}"
    low, high = (tier_of(end) for end in figures.interval)
    doubt = f" (or perhaps {low if low != figures.tier else high})" if low != high else ""
    return f"{figures.tier.title()}{doubt}."


def about_triggers(premises: Premises) -> list[str]:
    lines = []
    if premises.open_triggers:
        lines.append(f"Triggers that are yours to call: {listed(premises.open_triggers)}.")
    if premises.assumed_triggers:
        lines.append(f"Triggers in prose are forecast: {listed(premises.assumed_triggers)}.")
    return lines


def both_ends(forecast: Forecast) -> list[tuple[Play, str]]:
    """Each way of playing, with when the open triggers hold, or "" if there are none."""
    never = [(play, NEVER if forecast.from_the_start else "") for play in forecast.plays]
    return never + [(play, FROM_THE_START) for play in forecast.from_the_start]


def tiers(forecast: Forecast) -> str:
    if not forecast.from_the_start:
        return verdict(forecast)
    ends = verdict(forecast), verdict(forecast.from_the_start[0])
    return "If they never hold: {} If they hold from the start: {}".format(*ends)


def table_rows(forecast: Forecast) -> list[list[str]]:
    ends = "triggers hold" if forecast.from_the_start else ""
    rows = [
        ["party plays", ends, "wins", "stand-offs", "someone drops", "rounds (median / 9 in 10)"]
    ]
    for play, end in both_ends(forecast):
        style = play.party_plays + (f" ({play.party})" if play.party_plays in USUAL_PLAY else "")
        shares = estimate(play.standoffs), estimate(play.someone_drops)
        rounds = f"{play.median_rounds} / {play.nine_in_ten_rounds}"
        rows.append([style, end, party_wins(play), *shares, rounds])
    return rows


def details(forecast: Forecast) -> list[str]:
    never = ", and they never hold" if forecast.from_the_start else ""
    when = f"When the party plays {forecast.party_plays}{never}:"
    is_brief = forecast.tier != STALEMATE and not forecast.from_the_start
    lines = about_triggers(forecast)
    lines += [f"{tiers(forecast)} {when}"] if is_brief else [tiers(forecast), when]
    if forecast.objective:
        ends = (f"{ENDINGS[key]} {estimate(share)}" for key, share in forecast.endings.items())
        lines.append(f"  Ends: {', '.join(ends)}.")
    drops = sorted(forecast.drops.items(), key=lambda drop: -drop[1])
    lines.append(f"  Drops: {', '.join(f'{name} {estimate(share)}' for name, share in drops)}.")
    spent = (f"{amount:.1f} {name}" for name, amount in forecast.spent.items())
    lines.append(f"  Spent on average: {', '.join(spent)}.")
    for what_if in forecast.what_ifs:
        stalls = ", a stalemate" if what_if.tier == STALEMATE else ""
        lines.append(f"  {what_if.change}: wins {party_wins(what_if)}{stalls}.")
    left_out = ", ".join(forecast.not_simulated) or "nothing on these sheets"
    return [*lines, f"Not simulated: {left_out}."]
