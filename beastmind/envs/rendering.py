"""A fight as plain text."""

from beastmind.errors import printable
from beastmind.rules.core import Mask, Winner
from beastmind.rules.fights import Fights
from beastmind.rules.game import Encounter
from beastmind.rules.text.menus import reason

ENDINGS = {
    Winner.PARTY: "The party wins.",
    Winner.FOES: "The foes win.",
    Winner.STANDOFF: "It is a stand-off.",
}


def render_text(encounter: Encounter, fights: Fights, mask: Mask) -> str:
    """The first of the fights: the ground, the combatants, and each legal action by number."""
    rules, fight, names = encounter.rules, fights.first, encounter.names
    if not encounter.rows:
        names = names.with_stand_ins(fight)
    narrator = rules.narrator(names)
    lines = [*narrator.heading(fight), *narrator.scene(fight)]
    sheets = narrator.combatants(fight)
    width = max(len(sheet.name) for sheet in sheets)
    for sheet in sheets:
        facts = [f"{sheet.hp:g}/{sheet.max_hp:g}", *sheet.conditions, *sheet.tags]
        shown = facts if sheet.status == "active" else [sheet.status]
        lines.append("  ".join(["", f"{sheet.side:5}", sheet.name.ljust(width), *shown]))
    if fight.winner != Winner.NONE:
        lines.append(ENDINGS[Winner(fight.winner)])
    else:
        lines.append(f"{narrator.name(fight.actor)} chooses:")
        choices = narrator.choices(fights, mask.nonzero()[0].tolist())
        lines += [f"{choice.id:5}  {reason(choice)}" for choice in choices]
    return "".join(f"{printable(line)}\n" for line in lines)
