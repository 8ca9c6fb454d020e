"""What a fight's field holds, as data for a front end to draw. Combatants appear by label.

A `ruling` is the line that a GM's drag stands for. {who} is the one who is dragged.
"""

import re
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import NamedTuple
from zlib import crc32

from beastmind.rules.labels import unnumbered


class Place(NamedTuple):
    """A zone, or a side of the scene."""

    name: str
    groups: list[list[str]]  # of those who stand together
    features: tuple[str, ...] = ()
    ruling: str = ""


class Link(NamedTuple):
    source: str
    word: str  # such as "presses"
    target: str


class Turn(NamedTuple):
    who: str
    when: str = ""  # if the game counts time
    done: bool = False  # in this round


class Mark(NamedTuple):
    """A point on a track at which something happens."""

    at: int
    title: str
    passed: bool
    effect: str = ""  # not for the players


class Track(NamedTuple):
    name: str
    value: int
    most: int
    marks: tuple[Mark, ...] = ()


class Circle(NamedTuple):
    name: str
    x: float
    y: float
    radius: float


class Map(NamedTuple):
    """Ground to scale, with y going north."""

    unit: str
    bounds: tuple[float, float, float, float]  # west, south, east and north
    spots: dict[str, tuple[float, float]]
    reaches: dict[str, dict[str, float]]  # by combatant: how far it strikes, shoots and so on
    areas: list[Circle]
    ruling: str = ""  # it also has {x} and {y}


class Token(NamedTuple):
    figure: str = "person"  # or "beast"
    hue: int | None = None  # in degrees
    durations: dict[str, str] = {}  # by condition, as in "2 turns"
    facts: tuple[str, ...] = ()  # for its sheet


@dataclass(frozen=True)
class Field:
    places: list[Place]
    order: list[Turn]
    tokens: dict[str, Token] = field(default_factory=dict)
    links: list[Link] = field(default_factory=list)
    tracks: list[Track] = field(default_factory=list)
    map: Map | None = None
    group_word: str = ""  # for those who stand together, such as "Close"
    health_words: tuple[str, str] = ("HP", "HP")  # by side
    ruling: str = ""  # for a drag onto {other}
    implied: tuple[str, ...] = ()  # the combatants' tags that the drawing makes needless

    @property
    def is_two_sided(self) -> bool:
        """Whether its places are only the two sides, and no one can move between them."""
        return not self.group_word

    def as_seen(self, seen: Collection[str], party: Collection[str]) -> "Field":
        """For the players: only those whom they have seen, and nothing else about a foe."""

        def among(groups: list[list[str]]) -> list[list[str]]:
            return [*filter(None, ([one for one in group if one in seen] for group in groups))]

        def token(name: str) -> Token:
            whole = self.tokens.get(name, Token())
            return whole if name in party else Token(whole.figure)

        def track(whole: Track) -> Track:
            return whole._replace(marks=tuple(one._replace(effect="") for one in whole.marks))

        ground = self.map and self.map._replace(
            spots={name: spot for name, spot in self.map.spots.items() if name in seen},
            reaches={name: own for name, own in self.map.reaches.items() if name in party},
            ruling="",
        )
        return replace(
            self,
            places=[Place(one.name, among(one.groups), one.features) for one in self.places],
            order=[Turn(turn.who, done=turn.done) for turn in self.order if turn.who in seen],
            tokens={name: token(name)._replace(facts=()) for name in seen},
            links=[link for link in self.links if link.source in seen and link.target in seen],
            tracks=[*map(track, self.tracks)],
            map=ground,
            ruling="",
        )


def look_of(name: str) -> int:
    """A number that picks a portrait. Those from one sheet look alike."""
    return crc32(unnumbered(name).encode(errors="replace"))


def initials(name: str) -> str:
    """Such as "Ba2" for Bandit 2."""
    number = re.search(r"\d{1,2}$", name)
    return name[:2] + number[0] if number else name[:3]


def turns(count: int, unit: str = "turn") -> str:
    return f"{count} {unit}{'s' * (count != 1)}"
