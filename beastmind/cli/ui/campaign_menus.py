"""Choosing a campaign to go on with, an adventure, and a party for it."""

from collections.abc import Mapping
from contextlib import closing
from pathlib import Path
from typing import TypeVar

from beastmind.adventures.adventure import Adventure
from beastmind.adventures.finding import EXPEDITION, built_in_adventures
from beastmind.adventures.journey import party_of
from beastmind.adventures.loading import load_adventure, read_party
from beastmind.adventures.running import partner_alone
from beastmind.adventures.scenes import VICTORY
from beastmind.cli.ui.asking import BUILD, OWN_FILE, Asking
from beastmind.cli.ui.screen import Screen
from beastmind.errors import InputError
from beastmind.rules.adventuring import guide
from beastmind.rules.parties import Party
from beastmind.rules.ruleset import ruleset
from beastmind.table.adventure_log import INTERLUDE
from beastmind.table.campaign import Campaign
from beastmind.table.campaign_saves import campaigns_by_time

Wanted = Adventure | str  # or EXPEDITION, which is drawn once there is a party
MOST_LISTED = 9
T = TypeVar("T")


def _opened(screen: Screen, path: Path) -> Campaign | None:
    """To look at. It is closed again."""
    try:
        with closing(Campaign.resume(path)) as campaign:
            return campaign
    except InputError as error:
        screen.say(f"Skipping a campaign. {error}")
        return None


def _where_it_stands(campaign: Campaign) -> str:
    chapter = campaign.log
    if chapter.ending or chapter.kind == INTERLUDE:
        return "between adventures"
    (_, title), *_ = chapter.latest_scene()
    return f"{chapter.name}, at {title}"


def offer(screen: Screen, path: Path, system: str | None, only: Adventure | None = None) -> bool:
    """Ask whether to go on with this campaign, unless it is elsewhere or cannot be opened."""
    campaign = _opened(screen, path)
    if campaign is None or system not in (None, campaign.system):
        return False
    chapter = campaign.log
    if only and (chapter.ending or chapter.data != only.data):
        return False
    question = f'Go on with "{campaign.name}", {_where_it_stands(campaign)}? [Y/n]'
    return screen.pick(question, {"y": "yes", "n": "no"}) == "y"


def pick_party(screen: Screen, system: str) -> Party:
    asking = Asking(screen)
    options = asking.ways_to_a_partner(system, ruleset(system).partners())
    while True:
        name = asking.pick("Partner", options)
        if name not in (OWN_FILE, BUILD):
            return partner_alone(system, name)
        try:
            path = asking.build(system) if name == BUILD else Path(asking.file())
            return party_of(system, read_party(system, path))
        except InputError as error:
            screen.complain(error)


def _adventures(system: str, campaign: Campaign | None) -> dict[str, tuple[Wanted | None, str]]:
    """Those that are yet to be won come first. None stands for a file."""
    won = {one.name for one in campaign.logs if one.ending == VICTORY} if campaign else ()
    built_in = [load_adventure(path) for path in built_in_adventures(system).values()]
    found: dict[str, tuple[Wanted | None, str]] = {
        one.name: (one, one.about) for one in built_in if one.name not in won
    }
    if guide(system).expedition:
        found["An expedition"] = EXPEDITION, "New each time, and fitted to your party."
    found |= {one.name: (one, "Won already.") for one in built_in if one.name in won}
    return found | {OWN_FILE: (None, "")}


def _pick(
    screen: Screen, system: str, options: Mapping[str, tuple[T | None, str]]
) -> T | Adventure:
    asking = Asking(screen)
    while True:
        name = asking.pick("Adventure", {name: about for name, (_, about) in options.items()})
        try:
            return options[name][0] or load_adventure(asking.file(), system)
        except InputError as error:
            screen.complain(error)


def pick_adventure(screen: Screen, system: str, campaign: Campaign | None = None) -> Wanted:
    return _pick(screen, system, _adventures(system, campaign))


def pick_adventure_or_campaign(screen: Screen, system: str) -> Wanted | Path:
    options: dict[str, tuple[Wanted | Path | None, str]] = dict(_adventures(system, None))
    for path in list(campaigns_by_time())[:MOST_LISTED]:
        if (other := _opened(screen, path)) and other.system == system:
            options[f'Go on with "{other.name}"'] = path, _where_it_stands(other)
    return _pick(screen, system, options)
