"""The field: zones, who is Close, the turn order and the Critical Gauge."""

from collections.abc import Iterator
from zlib import crc32

from beastmind.jit.bitsets import has_bit, set_bits
from beastmind.rules.core import Status
from beastmind.rules.text.field import Field, Link, Mark, Place, Token, Track, Turn, turns
from beastmind.rules.text.menus import listed
from ..combat.conditions import PERSISTENT
from ..state import CONDITIONS, Beast, Change, Fight, Form
from .names import ArcanaNames, features
from .transcript import CRITICAL_MOVES, ArcanaTranscript

HUES = {
    "fire": 14,
    "water": 208,
    "nature": 122,
    "electric": 50,
    "stone": 32,
    "frost": 184,
    "draco": 272,
    "insect": 82,
    "brawl": 338,
}


def _form(beast: Beast) -> Form:
    return beast.forms[beast.stage]


def _durations(names: ArcanaNames, beast: Beast) -> Iterator[tuple[str, str]]:
    for condition in set_bits(int(beast.conditions) & ~PERSISTENT):
        left = 1 if condition < CONDITIONS else int(beast.turns_left[condition - CONDITIONS])
        yield names.condition(condition).lower(), turns(left)


def _match_up(names: ArcanaNames, fight: Fight, beast: Beast) -> Iterator[str]:
    element = _form(beast).element
    foes = [
        one
        for one in fight.beasts[: fight.count]
        if one.side != beast.side and one.status == Status.ACTIVE
    ]
    chart = fight.chart[element]
    for how, against in (("strong", chart.strong), ("weak", chart.weak)) if element else ():
        if elements := [names.element(one) for one in set_bits(int(against))]:
            here = [names.of(one.slot) for one in foes if has_bit(against, _form(one).element)]
            named = f": here, {listed(here)}" if here else ""
            yield f"{names.element(element)} is {how} against {listed(elements)}{named}."


def hue_of(element: str | None) -> int | None:
    if not element or (element := element.lower()) == "none":
        return None
    return HUES.get(element, crc32(element.encode(errors="replace")) % 360)


def _token(names: ArcanaNames, fight: Fight, beast: Beast) -> Token:
    return Token(
        "person" if beast.lone_binder else "beast",
        hue_of(names.elements[_form(beast).element]),
        dict(_durations(names, beast)),
        tuple(_match_up(names, fight, beast)),
    )


def _critical_move(names: ArcanaNames, fight: Fight, threshold: int) -> str:
    told = ArcanaTranscript(names, [])
    told.threshold = threshold
    for effect in fight.critical_effects[: fight.critical_effect_count]:
        if effect.threshold == threshold:
            subject, value, amount = int(effect.subject), int(effect.value), int(effect.amount)
            told.critical_effect(Change(effect.change), subject, value, amount)
            told.lines += (
                [f"{names.of(subject)} evolves."] if effect.change == Change.EVOLVE else []
            )
    return " ".join(line.strip() for line in [*names.moves.get(str(threshold), []), *told.lines])


def _gauge(names: ArcanaNames, fight: Fight) -> Track:
    marks = [
        Mark(at, title, number < fight.thresholds_fired, _critical_move(names, fight, at))
        for number, (at, title) in enumerate(CRITICAL_MOVES.items())
    ]
    return Track("Gauge", int(fight.gauge), max(CRITICAL_MOVES), tuple(marks))


def field_of(names: ArcanaNames, fight: Fight) -> Field:
    present = [one for one in fight.beasts[: fight.count] if one.status != Status.WAITING]
    active = [one for one in present if one.status == Status.ACTIVE]
    places = []
    for zone in range(fight.zone_count):
        groups: dict[int, list[str]] = {}
        for beast in sorted(present, key=lambda one: (one.status != Status.ACTIVE, one.side)):
            if beast.zone == zone:
                huddle = beast.huddle if beast.status == Status.ACTIVE else -1 - beast.slot
                groups.setdefault(int(huddle), []).append(names.of(beast.slot))
        has = tuple(features(fight.zones[zone]).split(", "))
        ruling = f"place {{who}} {names.zone(zone)}"
        places.append(Place(names.zone(zone), [*groups.values()], has, ruling))
    order = [
        Turn(names.of(one.slot), done=bool(one.last_round >= max(1, fight.round_number)))
        for one in sorted(active, key=lambda one: one.place)
    ]
    links = [
        Link(names.of(other), word, names.of(beast.slot))
        for beast in active
        for word, others in (("flanks", beast.flanked_by), ("guards", beast.guards))
        for other in set_bits(int(others))
    ]
    tokens = {names.of(one.slot): _token(names, fight, one) for one in present}
    return Field(
        places,
        order,
        tokens,
        links,
        [_gauge(names, fight)],
        group_word="Close",
        ruling="place {who} close {other}",
        implied=("Close", "Near", "Far", *names.zones),
    )
