"""The scene: who presses whom, the order of choosing, the blood and the beats."""

from beastmind.jit.bitsets import set_bits
from beastmind.rules.core import Side, Status
from beastmind.rules.slots import NOBODY
from beastmind.rules.text.field import Field, Link, Place, Token, Track, Turn, turns
from ..combat.beats import awaits_turn
from ..state import Character, Fight
from .names import BloodAriaNames


def _token(names: BloodAriaNames, who: Character) -> Token:
    durations = {
        names.conditions[index].name: turns(int(who.turns_left[index]), "beat")
        for index in set_bits(int(who.conditions))
    }
    return Token("person" if who.side == Side.PARTY else "beast", durations=durations)


def field_of(names: BloodAriaNames, fight: Fight) -> Field:
    present = [one for one in fight.cast[: fight.count] if one.status != Status.WAITING]
    active = [one for one in present if one.status == Status.ACTIVE]
    links = [
        Link(names.of(slot), "presses", names.of(who.slot))
        for who in active
        for slot in set_bits(int(who.pressed_by))
    ]
    links += [
        Link(names.of(who.guardian), "guards", names.of(who.slot))
        for who in active
        if who.side == Side.PARTY and who.guardian != NOBODY
    ]
    places = [
        Place(title, [[names.of(one.slot)] for one in present if one.side == side])
        for side, title in ((Side.FOES, "Creatures"), (Side.PARTY, "Wanderers"))
    ]
    in_order = sorted(
        active, key=lambda one: ((one.side == Side.FOES) == fight.party_frames, one.place)
    )
    tracks = [Track("Blood", int(fight.blood), int(max(fight.blood, fight.house.most_blood)))]
    if not fight.objective.rounds:  # which has a clock of its own
        tracks.append(Track("Beat", int(fight.round_number), int(fight.house.beat_limit)))
    return Field(
        places,
        [Turn(names.of(one.slot), done=not awaits_turn(fight, one)) for one in in_order],
        {names.of(one.slot): _token(names, one) for one in present},
        links,
        tracks,
        health_words=("composure", "to go"),
        ruling="aim {who} {other}",
    )
