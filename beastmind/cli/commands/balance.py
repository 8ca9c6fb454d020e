"""`beastmind balance`."""

import json
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import Any

from beastmind.adventures.finding import is_adventure
from beastmind.agents.chunks import is_slow
from beastmind.agents.roster import DEFAULT_LEVEL, load_agent
from beastmind.analysis.forecast import (
    FIGHTS,
    STALEMATE,
    WHAT_IF_SHARE,
    cause_of,
    forecast,
    tier_of,
    what_ifs,
)
from beastmind.cli.ui.screen import Screen
from beastmind.cli.ui.waiting import SLOW_FIGHTS, fighting
from beastmind.errors import InputError
from beastmind.formats.written import check_free, write_page
from beastmind.policies.scripts import Policy
from beastmind.rules.core import MAX_COMBATANTS
from beastmind.rules.encounters import find_document, is_party, read_encounter
from beastmind.rules.ruleset import Encounter
from beastmind.rules.text.menus import estimate
from beastmind.table.carry import arrive
from beastmind.views.forecast_page import forecast_page, margin, why_stalemate

USUAL_PLAY = {"casually": DEFAULT_LEVEL, "well": "expert"}


def report(
    encounter: Encounter,
    party: str | None,
    foes: str,
    asked: int | None,
    seed: int,
    cluster: str | None,
) -> dict[str, Any]:
    """The first way of playing gives the figures at the top level, the tier and the what-ifs."""
    ways = {f"as {party}": party} if party else USUAL_PLAY
    agents = {
        name: load_agent(name, encounter.rules, encounter.rows) for name in (*ways.values(), foes)
    }
    first, slow = agents[next(iter(ways.values()))], any(map(is_slow, agents.values()))
    # A model with a fixed number of rows may have no room for one more foe.
    room = min(getattr(agent, "rows", None) or MAX_COMBATANTS for agent in (first, agents[foes]))
    variants = {change: one for change, one in what_ifs(encounter).items() if one.rows <= room}
    fights = asked or (SLOW_FIGHTS if slow else FIGHTS)
    fewer = max(1, min(fights, FIGHTS) // WHAT_IF_SHARE)
    total = fights * len(ways) + fewer * len(variants)
    with fighting(total, cluster, slow and not asked) as (workers, progress):

        def run(fight: Encounter, agent: Policy, count: int) -> dict[str, Any]:
            result = forecast(fight, agent, agents[foes], count, seed, progress, workers)
            return result.figures() | {"cause": cause_of(result, fight, agent, agents[foes])}

        plays: list[dict[str, Any]] = [
            {"party_plays": way, "party": name} | run(encounter, agents[name], fights)
            for way, name in ways.items()
        ]
        changed = [
            {"change": change} | run(variant, first, fewer) for change, variant in variants.items()
        ]
    return plays[0] | {
        "name": encounter.name,
        "foes": foes,
        "not_simulated": encounter.not_simulated,
        "plays": plays,
        "what_ifs": changed,
    }


def _show(result: dict[str, Any]) -> None:
    screen = Screen(plain=True)
    basis = f"{result['fights']:,} fights a row, against foes played by {result['foes']}"
    screen.say(f"{result['name']}: {basis}.")
    rows = [["party plays", "wins", "stand-offs", "someone drops", "rounds (median / 9 in 10)"]]
    for play in result["plays"]:
        way = play["party_plays"] + (
            f" ({play['party']})" if play["party_plays"] in USUAL_PLAY else ""
        )
        shares = (estimate(play[key]) for key in ("standoffs", "someone_drops"))
        rows.append(
            [way, margin(play), *shares, f"{play['median_rounds']} / {play['nine_in_ten_rounds']}"]
        )
    screen.columns(rows)
    when = f"When the party plays {result['party_plays']}:"
    if result["tier"] == STALEMATE:
        screen.say(f"Stalemate. {why_stalemate(result)}")
        screen.say(when)
    else:
        low, high = (tier_of(end) for end in result["interval"])
        doubt = f" (or perhaps {low if low != result['tier'] else high})" if low != high else ""
        screen.say(f"{result['tier'].title()}{doubt}. {when}")
    drops = sorted(result["drops"].items(), key=lambda drop: -drop[1])
    screen.say(f"  Drops: {', '.join(f'{name} {estimate(share)}' for name, share in drops)}.")
    spent = (f"{amount:.1f} {name}" for name, amount in result["spent"].items())
    screen.say(f"  Spent on average: {', '.join(spent)}.")
    for what_if in result["what_ifs"]:
        stalls = ", a stalemate" * (what_if["tier"] == STALEMATE)
        screen.say(f"  {what_if['change']}: wins {margin(what_if)}{stalls}.")
    screen.say(f"Not simulated: {', '.join(result['not_simulated']) or 'nothing on these sheets'}.")


def balance(
    source: str,
    party: str | None,
    foes: str,
    fights: int | None,
    seed: int,
    as_json: bool,
    html: Path | None,
    carried: bool,
    cluster: str | None,
) -> None:
    if html:
        check_free(html, "forecast")
    document = find_document(source)
    if is_adventure(document) or is_party(document):
        raise InputError(f"{source} has no `foes` of its own, so it is no encounter to forecast.")
    encounter = read_encounter(document)
    worn, differences, doubts = encounter, list[str](), list[str]()
    with nullcontext() if carried else suppress(InputError):  # unasked, it is only for a remark
        worn, differences, doubts, _ = arrive(document, encounter)
    result = report(worn if carried else encounter, party, foes, fights, seed, cluster)
    if html:
        write_page(html, forecast_page(result), "forecast")
    if as_json:
        print(json.dumps(result))
    else:
        _show(result)
        fresh = "This is for a fresh party. --carried starts it as its last fight left it."
        Screen(plain=True).tell([*differences, *doubts] if carried else [fresh] * bool(differences))
