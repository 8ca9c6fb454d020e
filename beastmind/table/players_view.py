"""What the players may see of a fight. It is built from allow-lists, so anything new is hidden."""

from itertools import pairwise

from beastmind.rules.game import Game
from beastmind.rules.live.fight import LiveFight
from beastmind.rules.live.snapshots import Snapshot
from beastmind.rules.rulings.referee import referee
from beastmind.rules.text.menus import CombatantView


def _rough_health(sheet: CombatantView) -> str:
    if sheet.hp >= sheet.max_hp:
        return "unhurt"
    return "hurt" if 2 * sheet.hp >= sheet.max_hp else "badly hurt"


def _public_sheet(foe: CombatantView) -> CombatantView:
    """A `max_hp` of 0 means that HP is hidden."""
    tags = [_rough_health(foe), *foe.open_tags]
    return CombatantView(foe.name, foe.side, foe.status, 0, 0, foe.conditions, {}, tags, [])


def _in_view(rules: Game, snapshot: Snapshot) -> set[str]:
    slots = referee(rules.name).in_view(snapshot.fights(rules).first)
    return set(map(rules.narrator(snapshot.names).name, slots))


def seen_by_players(fight: LiveFight) -> list[CombatantView]:
    """The party, and each foe that has been on the field. A foe may be removed before it joins."""
    seen = set(map(fight.narrator.name, referee(fight.rules.name).in_view(fight.record)))
    seen = seen.union(*(_in_view(fight.rules, snapshot) for snapshot in fight.history))
    return [
        sheet if sheet.side == "party" else _public_sheet(sheet)
        for sheet in fight.combatants()
        if sheet.name in seen
    ]


def _public_lines(rules: Game, before: Snapshot, after: Snapshot) -> list[str]:
    """Saves of 0.1.0 also count notes, and rulings on foes that have not joined, as public."""
    is_play = after.chose or (before.pending, before.faces) != (after.pending, after.faces)
    if after.vetted or is_play:
        return after.public
    if (before.record, before.stream, before.names) == (after.record, after.stream, after.names):
        return []  # a note, which changes nothing
    everyone = map(rules.narrator(after.names).name, range(after.fights(rules).first.count))
    unseen = set(everyone) - _in_view(rules, before) - _in_view(rules, after)
    return [line for line in after.public if not any(name in line for name in unseen)]


def players_log(fight: LiveFight) -> list[str]:
    opening = [] if fight.settings.get("no_fight") else fight.history[0].public
    steps = (_public_lines(fight.rules, *pair) for pair in pairwise(fight.history))
    return opening + [line for lines in steps for line in lines]
