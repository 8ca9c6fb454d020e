"""The ruling `event`, by which a GM calls one of the file's events."""

from typing import Any

from beastmind.errors import InputError
from beastmind.formats.typed import LineReader
from beastmind.jit.bitsets import has_bit
from beastmind.jit.decorators import per_game_kernel
from beastmind.jit.records import Records
from beastmind.rules.dice import Tray
from beastmind.rules.encounter_events import fire_event, fire_events
from beastmind.rules.rulings.context import RulingContext
from beastmind.rules.text.names import Names


@per_game_kernel
def _fire(records: Records, event: int, tray: Tray) -> None:
    fire_event(records[0], tray, event)
    fire_events(records[0], tray)


def events_to_call(fight: Any, names: Names) -> list[str]:
    """A reminder of each event that only the GM can set off."""
    return [
        f"When {event.when.rstrip('.')}, type: event {at + 1}"
        for at, event in enumerate(names.events)
        if fight.events.triggers[at].prose and has_bit(fight.events.pending, at)
    ]


def _listing(ctx: RulingContext) -> list[str]:
    events, lines = ctx.fight.events, []
    for at, event in enumerate(ctx.names.events):
        state = "yours to call" if events.triggers[at].prose else "to come"
        state = state if has_bit(events.pending, at) else "has happened"
        lines.append(f"  {at + 1}  {event.when} ({state}){f': {event.text}' * bool(event.text)}")
    return lines


def _read_event(ctx: RulingContext, words: LineReader) -> int:
    """By its number, or by any words of its trigger or text."""
    typed, events = words.rest().casefold(), ctx.names.events
    found = [at for at in range(len(events)) if typed == str(at + 1)]
    for texts in ([one.when for one in events], [one.text or "" for one in events]):
        if not found and not typed.isdecimal():
            found = [at for at, text in enumerate(texts) if typed in text.casefold()]
    if len(found) != 1:
        cause = "fits several events" if found else "is not an event"
        raise InputError(f'"{typed[:40]}" {cause}. `event` lists them, with their numbers.')
    return found[0]


def call_event(ctx: RulingContext, words: LineReader) -> None:
    if not ctx.names.events:
        raise InputError("this encounter has no `events`.")
    if not words:
        ctx.said += _listing(ctx)
        return
    event = _read_event(ctx, words)
    ctx.require_begun()
    ctx.remark(not has_bit(ctx.fight.events.pending, event), "an event happens only once")
    _fire(ctx.fights.records, event, ctx.tray)
