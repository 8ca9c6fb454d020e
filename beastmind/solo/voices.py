"""The short lines that foes speak when they open, are hurt, flee or win."""

from collections.abc import Iterator
from zlib import crc32

import numpy as np

from beastmind.formats.matching import word
from beastmind.rules.core import Behavior, Side, Status, Winner, max_hp
from beastmind.rules.live.fight import LiveFight
from beastmind.solo.content import shared


def _words(fight: LiveFight, slot: int, occasion: str) -> str:
    """What follows the speaker's name. A line that begins in lower case is a deed, not speech."""
    names = fight.names.combatants[slot]
    usual = shared("voices")[word(Behavior(fight.record.combatants[slot].behavior))][occasion]
    pick = crc32(f"{names.name} {fight.history[0].stream}".encode(errors="replace"))
    line = names.says.get(occasion) or usual[pick % len(usual)]
    return f" {line}" if line[0].islower() else f': "{line}"'


def _occasions(fight: LiveFight) -> Iterator[tuple[int, str]]:
    """Those that the latest step has brought about."""
    now = fight.now.fights(fight.rules).first
    cast = now.combatants[: now.count]
    is_foe = cast["side"] == int(Side.FOES)
    standing = np.flatnonzero(is_foe & (cast["status"] == int(Status.ACTIVE))).tolist()
    chief = sorted(standing, key=lambda slot: not fight.names.combatants[slot].says)[:1]
    if len(fight.history) == 1:
        yield from ((slot, "opens") for slot in chief if not now.turns > 1)
        return
    before = fight.history[-2].fights(fight.rules).first
    was = before.combatants[: now.count]
    changed = (cast["hp"] < was["hp"]) | (cast["status"] != was["status"])
    for slot in np.flatnonzero(is_foe & changed).tolist():
        if cast[slot].status == Status.FLED:
            yield slot, "flees"
        elif slot in standing and 2 * was[slot].hp >= max_hp(now, cast[slot]) > 2 * cast[slot].hp:
            yield slot, "hurt"
    if now.winner == Winner.FOES and before.winner == Winner.NONE:
        yield from ((slot, "wins") for slot in chief)


def lines_due(fight: LiveFight) -> list[str]:
    """No words are said twice in one fight, so a crowd of like foes speaks once."""
    due = {_words(fight, slot, occasion): slot for slot, occasion in _occasions(fight)}
    return [
        fight.names.of(slot) + words
        for words, slot in due.items()
        if not any(line.endswith(words) for line in fight.log())
    ]
