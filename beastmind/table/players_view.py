"""What the players may see of a fight. It is built from allow-lists, so anything new is hidden."""

from collections.abc import Iterable
from dataclasses import replace

from beastmind.jit.bitsets import set_bits
from beastmind.rules.core import MAX_COMBATANTS, Status
from beastmind.rules.game import Game
from beastmind.rules.live.fight import LiveFight
from beastmind.rules.live.hiding import without_mention
from beastmind.rules.live.snapshots import Snapshot, pack
from beastmind.rules.rulings.referee import referee
from beastmind.rules.selection import rough_health
from beastmind.rules.teams import set_status
from beastmind.rules.text.menus import CombatantView


def _rough_health(sheet: CombatantView) -> str:
    return ("badly hurt", "hurt", "unhurt")[rough_health(sheet.hp, sheet.max_hp) - 1]


def _public_sheet(foe: CombatantView) -> CombatantView:
    """A `max_hp` of 0 means that HP is hidden."""
    tags = [_rough_health(foe), *foe.open_tags]
    return CombatantView(foe.name, foe.side, foe.status, 0, 0, foe.conditions, {}, tags, [])


def _in_view(rules: Game, snapshot: Snapshot) -> set[str]:
    slots = referee(rules.name).in_view(snapshot.fights(rules).first)
    return set(map(rules.narrator(snapshot.names).name, slots))


def without_the_hidden(fight: LiveFight) -> LiveFight:
    """A copy of the fight in which those who are hidden have yet to join."""
    fights, hidden = fight.fights.copy(), fight.names.hidden
    record = fights.first
    for slot in hidden:
        set_status(record, record.combatants[slot], Status.WAITING)
    if record.actor in hidden:  # distances are measured from the actor
        record.actor = next(slot for slot in range(record.count) if slot not in hidden)
    shown = replace(fight.now, packed=pack(fights.records.tobytes()), names=fight.names)
    return LiveFight(fight.rules, [replace(shown, pending=None, faces=[])])


def is_hidden(fight: LiveFight, label: str | None) -> bool:
    """Whether the players must not learn of this actor, roller or target."""
    labels = referee(fight.rules.name).labels(fight.record, fight.names)
    return label in labels and labels[str(label)] % MAX_COMBATANTS in fight.names.hidden


class Sightings:
    """Who has been in view so far. It follows a fight, and looks only at steps that are new."""

    def __init__(self) -> None:
        self._steps: list[tuple[Snapshot, frozenset[str]]] = []

    def in_(self, fight: LiveFight) -> frozenset[str]:
        steps, history = self._steps, fight.history
        del steps[len(history) :]
        while steps and steps[-1][0] is not history[len(steps) - 1]:
            steps.pop()
        for snapshot in history[len(steps) :]:
            earlier, now = steps[-1][1] if steps else frozenset(), _in_view(fight.rules, snapshot)
            steps.append((snapshot, earlier if now <= earlier else earlier | now))
        return steps[-1][1]


def seen_by_players(fight: LiveFight, sightings: Sightings | None = None) -> list[CombatantView]:
    """The party, and each foe that has been on the field. A foe may be removed before it joins."""
    seen = set(map(fight.narrator.name, referee(fight.rules.name).in_view(fight.record)))
    seen |= (sightings or Sightings()).in_(fight)
    seen |= {one.label for one in fight.names.combatants if seen.intersection(one.former)}
    return [
        replace(sheet, prose=[]) if sheet.side == "party" else _public_sheet(sheet)
        for sheet in without_the_hidden(fight).combatants()
        if sheet.name in seen and not sheet.hidden
    ]


def objective_is_secret(fight: LiveFight, seen: Iterable[CombatantView]) -> bool:
    """Whether it names someone whom the players do not know of."""
    about = set_bits(int(fight.record.objective.defeat | fight.record.objective.protect))
    return not {*map(fight.narrator.name, about)} <= {sheet.name for sheet in seen}


def field_for_players(
    fight: LiveFight, sightings: Sightings | None = None
) -> tuple[LiveFight, list[CombatantView]]:
    """A copy of the fight for its heading, and the combatants to draw under that."""
    shown, sheets = without_the_hidden(fight), seen_by_players(fight, sightings)
    if objective_is_secret(fight, sheets):
        names = replace(shown.names, objective="", protect="")
        shown = LiveFight(fight.rules, [replace(shown.now, names=names)])
    return shown, sheets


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


def _before_the_first_choice(fight: LiveFight) -> int:
    """The index of that snapshot. Whoever is hidden by then counts as hidden from the start."""
    chosen = (at for at, snapshot in enumerate(fight.history) if snapshot.chose)
    return max(0, next(chosen, len(fight.history)) - 1)


def seen_at_the_start(fight: LiveFight) -> list[CombatantView]:
    """Those whom the fight began with, for the journal."""
    hidden = fight.history[_before_the_first_choice(fight)].names.hidden
    start = fight.as_at(0)
    unseen = {one.label for at, one in enumerate(start.names.combatants) if at in hidden}
    return [sheet for sheet in start.combatants() if not (sheet.hidden or sheet.name in unseen)]


def public_steps(fight: LiveFight, first: int = 0) -> list[list[str]]:
    """What the players hear of each step of the history, from that index on."""
    history, at = fight.history, _before_the_first_choice(fight)
    record, names = history[at].fights(fight.rules).first, history[at].names
    steps = []
    for index in range(first, len(history)):
        if index:
            lines = _public_lines(fight.rules, history[index - 1], history[index])
        else:
            lines = [] if fight.settings.get("no_fight") else history[0].public
        late = names.hidden - history[index].names.hidden if index <= at else ()
        steps.append(without_mention(lines, late, fight.rules.name, record, names))
    return steps


def players_log(fight: LiveFight) -> list[str]:
    return [line for lines in public_steps(fight) for line in lines]
