"""The players' view. It is built from lists of what they may know, so what is new is hidden."""

from itertools import pairwise

from beastmind.rules.game import Game
from beastmind.rules.rulings.referee import referee
from beastmind.rules.text.menus import Sheet
from beastmind.table.game import Table
from beastmind.table.moments import Moment


def how_it_looks(sheet: Sheet) -> str:
    if sheet.hp >= sheet.max_hp:
        return "unhurt"
    return "hurt" if 2 * sheet.hp >= sheet.max_hp else "badly hurt"


def _seen_foe(sheet: Sheet) -> Sheet:
    """A `max_hp` of 0 says that HP is hidden."""
    tags = [how_it_looks(sheet), *sheet.open_tags]
    return Sheet(sheet.name, sheet.side, sheet.status, 0, 0, sheet.conditions, {}, tags, [])


def _in_view(rules: Game, moment: Moment) -> set[str]:
    slots = referee(rules.name).in_view(moment.fights(rules).first)
    return set(map(rules.narrator(moment.names).name, slots))


def seen_by_players(table: Table) -> list[Sheet]:
    """The party, and each foe that has been on the field. One may be removed unseen."""
    seen = set(map(table.narrator.name, referee(table.rules.name).in_view(table.fight)))
    seen = seen.union(*(_in_view(table.rules, moment) for moment in table.history))
    return [
        sheet if sheet.side == "party" else _seen_foe(sheet)
        for sheet in table.combatants()
        if sheet.name in seen
    ]


def _vetted_now(rules: Game, before: Moment, moment: Moment) -> list[str]:
    """Saves of 0.1.0 hold notes, and rulings on foes yet to join, among their public lines."""
    was, now = (
        (one.record, one.stream, one.names, one.pending, one.faces) for one in (before, moment)
    )
    if was == now:
        return []  # a note, which changes nothing
    if moment.chose or (before.pending, before.faces) != (moment.pending, moment.faces):
        return moment.public  # a step of play, or its dice
    seen, names = _in_view(rules, before) | _in_view(rules, moment), rules.narrator(moment.names)
    unseen = {names.name(slot) for slot in range(moment.fights(rules).first.count)} - seen
    return [line for line in moment.public if not any(name in line for name in unseen)]


def log(table: Table, *, for_players: bool) -> list[str]:
    first, *rest = table.history
    told = [first.said, *(moment.said for moment in rest)]
    if for_players:
        told = [first.public] + [
            moment.public if moment.vetted else _vetted_now(table.rules, before, moment)
            for before, moment in pairwise(table.history)
        ]
    # A table with no fight opens on one that is over as it begins.
    return [line for lines in told[bool(table.now.settings.get("no_fight")) :] for line in lines]
