"""Keeping hidden combatants out of what the players hear, until an attack gives them away."""

import re
from collections.abc import Collection, Iterable
from typing import Any

from beastmind.rules.core import MAX_COMBATANTS
from beastmind.rules.rulings.context import RulingContext
from beastmind.rules.rulings.referee import referee
from beastmind.rules.text.menus import Choice
from beastmind.rules.text.names import Names


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def without_mention(
    lines: Iterable[str], slots: Collection[int], system: str, fight: Any, names: Names
) -> list[str]:
    """Drop each line that names one in those slots, and the details that are indented under it.

    An event's own text is the GM's wording for the players, so it stays.
    """
    if not slots:
        return list(lines)
    labels = {was: at for at, one in enumerate(names.combatants) for was in one.former}
    labels |= referee(system).labels(fight, names)
    longest_first = "|".join(map(re.escape, sorted(labels, key=len, reverse=True)))
    mention = re.compile(rf"(?<!\w)(?:{longest_first})(?!\w)")
    texts, kept, dropped_at = {event.text for event in names.events}, [], None
    for line in lines:
        if dropped_at is not None and _indent(line) > dropped_at:
            continue
        named = (labels[label] % MAX_COMBATANTS for label in mention.findall(line))
        is_secret = line not in texts and any(slot in slots for slot in named)
        dropped_at = _indent(line) if is_secret else None
        kept += [] if is_secret else [line]
    return kept


def reveal_before(ctx: RulingContext, choice: Choice) -> None:
    """A choice that is aimed at an enemy gives away both the actor and the target."""
    rules, actor = referee(ctx.fights.rules.name), int(ctx.fight.actor)
    if choice.target is None or choice.kind in rules.stealthy_choices:
        return
    target = rules.labels(ctx.fight, ctx.names).get(choice.target, actor) % MAX_COMBATANTS
    if ctx.combatants[actor].side != ctx.combatants[target].side:
        for slot in sorted(ctx.names.hidden & {actor, target}):
            ctx.names = ctx.names.copy()
            ctx.reveal(slot)


def caught_up_in(ctx: RulingContext, before: Any) -> list[int]:
    """The hidden whom the actor has hurt without aiming at them, as an attack on an area does."""
    return [
        slot
        for slot in sorted(ctx.names.hidden)
        if slot < before.count
        and ctx.combatants[slot].damage_from[before.actor]
        > before.combatants[slot].damage_from[before.actor]
    ]
