"""The players' view: the fight without the foes' numbers or plans."""

from dataclasses import replace

from beastmind.rules.words import Sheet
from beastmind.table.game import Table


def how_it_looks(sheet: Sheet) -> str:
    if sheet.hp >= sheet.max_hp:
        return "unhurt"
    return "hurt" if 2 * sheet.hp >= sheet.max_hp else "badly hurt"


def as_players_see(sheet: Sheet) -> Sheet:
    """A foe keeps its name, conditions and position. A `max_hp` of 0 says that HP is hidden."""
    if sheet.side == "party":
        return sheet
    tags = [how_it_looks(sheet), *(tag for tag in sheet.tags if tag not in sheet.secret_tags)]
    return replace(sheet, hp=0, max_hp=0, details={}, about=[], tags=tags, secret_tags=())


def log(table: Table, *, for_players: bool) -> list[str]:
    # A table with no fight opens on one that is over as it begins.
    moments = table.history[1:] if table.now.settings.get("no_fight") else table.history
    return [line for moment in moments for line in (moment.public if for_players else moment.said)]
