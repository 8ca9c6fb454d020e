"""A forecast as text."""

from beastmind.analysis.forecast import USUAL_PLAY, Forecast
from beastmind.analysis.simulation import STALEMATE, Figures, tier_of
from beastmind.rules.text.menus import estimate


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


def table_rows(forecast: Forecast) -> list[list[str]]:
    rows = [["party plays", "wins", "stand-offs", "someone drops", "rounds (median / 9 in 10)"]]
    for play in forecast.plays:
        style = play.party_plays + (f" ({play.party})" if play.party_plays in USUAL_PLAY else "")
        shares = estimate(play.standoffs), estimate(play.someone_drops)
        rounds = f"{play.median_rounds} / {play.nine_in_ten_rounds}"
        rows.append([style, party_wins(play), *shares, rounds])
    return rows


def details(forecast: Forecast) -> list[str]:
    when = f"When the party plays {forecast.party_plays}:"
    if forecast.tier == STALEMATE:
        lines = [f"Stalemate. {why_stalemate(forecast)}", when]
    else:
        low, high = (tier_of(end) for end in forecast.interval)
        doubt = f" (or perhaps {low if low != forecast.tier else high})" if low != high else ""
        lines = [f"{forecast.tier.title()}{doubt}. {when}"]
    drops = sorted(forecast.drops.items(), key=lambda drop: -drop[1])
    lines.append(f"  Drops: {', '.join(f'{name} {estimate(share)}' for name, share in drops)}.")
    spent = (f"{amount:.1f} {name}" for name, amount in forecast.spent.items())
    lines.append(f"  Spent on average: {', '.join(spent)}.")
    for what_if in forecast.what_ifs:
        stalls = ", a stalemate" if what_if.tier == STALEMATE else ""
        lines.append(f"  {what_if.change}: wins {party_wins(what_if)}{stalls}.")
    left_out = ", ".join(forecast.not_simulated) or "nothing on these sheets"
    return [*lines, f"Not simulated: {left_out}."]
