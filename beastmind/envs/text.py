"""A fight in words: the `ansi` render mode, and the text observation."""

from collections.abc import Iterable, Sequence
from typing import Any

from beastmind.errors import printable
from beastmind.formats.matching import fold
from beastmind.rules.core import Mask, Winner
from beastmind.rules.fights import Fights
from beastmind.rules.game import Encounter
from beastmind.rules.text.menus import CombatantView, reason
from beastmind.rules.text.narrator import Narrator

ENDINGS = {
    Winner.PARTY: "The party wins.",
    Winner.FOES: "The foes win.",
    Winner.STANDOFF: "It is a stand-off.",
}


def is_text(observation: object) -> bool:
    return isinstance(observation, str) and fold(observation) == "text"


def narrator_of(encounter: Encounter, fight: Any) -> Narrator:
    names = encounter.names if encounter.rows else encounter.names.with_stand_ins(fight)
    return encounter.rules.narrator(names)


def _state_of(sheet: CombatantView) -> list[str]:
    facts = [f"{sheet.hp:g}/{sheet.max_hp:g}", *sheet.conditions, *sheet.tags]
    return facts if sheet.status == "active" else [sheet.status]


def _choices(narrator: Narrator, fights: Fights, mask: Mask, labels: Sequence[str]) -> list[str]:
    fight, newest = fights.first, fights.rules.layout
    if fight.winner != Winner.NONE:
        return [ENDINGS[Winner(fight.winner)]]
    actions = mask.nonzero()[0]
    numbers = newest.actions_from(fights.layout, actions).tolist()
    choices = zip(
        actions.tolist(), narrator.choices(fights.in_layout(newest), numbers), strict=True
    )
    listed = [f"{labels[at]}  {reason(choice)}" for at, choice in choices]
    return [f"{narrator.name(fight.actor)} chooses:", *listed]


def _joined(lines: Iterable[str]) -> str:
    return "".join(f"{printable(line)}\n" for line in lines)


def in_brief(encounter: Encounter, fights: Fights, mask: Mask) -> str:
    """The first of the fights: the ground, the combatants, and each legal action by number."""
    fight = fights.first
    narrator = narrator_of(encounter, fight)
    lines, sheets = [*narrator.heading(fight), *narrator.scene(fight)], narrator.combatants(fight)
    width = max(len(sheet.name) for sheet in sheets)
    for sheet in sheets:
        lines.append("  ".join(["", f"{sheet.side:5}", sheet.name.ljust(width), *_state_of(sheet)]))
    numbers = [f"{action:5}" for action in range(len(mask))]
    return _joined([*lines, *_choices(narrator, fights, mask, numbers)])


def in_full(encounter: Encounter, fights: Fights, mask: Mask, action_names: Sequence[str]) -> str:
    """With the objective and the sheets too, and each action by name. It is all ASCII."""
    fight = fights.first
    narrator = narrator_of(encounter, fight)
    lines = [*narrator.heading(fight), *narrator.scene(fight), narrator.objective(fight)]
    rows = {narrator.name(slot): f" @{slot}" for slot in range(fight.count)}
    for sheet in narrator.combatants(fight):
        state = ", ".join(_state_of(sheet))
        lines.append(f"{sheet.name}{rows.get(sheet.name, '')} ({sheet.side}): {state}")
        lines += [f"  {line}" for line in sheet.about if sheet.status == "active"]
    lines += _choices(narrator, fights, mask, [f"  {name}" for name in action_names])
    return _joined(filter(None, lines)).encode("ascii", "backslashreplace").decode()
