"""A party between fights, and carrying it into and out of a fight."""

import json
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, TypedDict, cast

from beastmind.formats.documents import Document
from beastmind.rules.fights import Fights
from beastmind.rules.game import Encounter
from beastmind.rules.ruleset import ruleset
from beastmind.rules.rulings.context import RulingContext
from beastmind.rules.rulings.referee import referee
from beastmind.rules.text.names import Names

Sheet = dict[str, Any]  # an entry of a file's `party`, whose keys are the game's own
MAX_MEMBERS = 8


def as_json(data: object) -> str:
    return json.dumps(data, default=str, skipkeys=True)


class Notes(TypedDict, total=False):
    """What a party remembers between scenes. A game may add keys of its own."""

    order: list[str]  # the members as the adventure began
    companions: list[str]  # members for this adventure only
    away: dict[str, Sheet]  # members who have had to drop out of this adventure
    victories: int
    rested: bool  # since the latest fight
    abandoned: bool  # the latest adventure


@dataclass(frozen=True)
class Party:
    """Never changed in place. Some fields are JSON text so that they can be cache keys."""

    system: str
    roster: str  # JSON: each member's sheet, by name
    status: dict[str, dict[str, Any]] = field(default_factory=dict)  # from `Referee.carried`
    notes: Notes = field(default_factory=Notes)
    every_fight: str = "{}"  # JSON: the keys that the adventure gives all of its fights
    house_rules: str = "{}"  # JSON: the adventure's house rules for the time between fights

    @property
    def sheets(self) -> dict[str, Sheet]:
        """A copy of the roster, which the caller may change."""
        return dict(json.loads(self.roster))

    @property
    def members(self) -> tuple[str, ...]:
        return _members(self.roster)

    def with_sheets(self, sheets: dict[str, Sheet]) -> "Party":
        return replace(self, roster=as_json(sheets))

    def with_notes(self, **notes: object) -> "Party":
        return replace(self, notes=cast(Notes, {**self.notes, **notes}))


@lru_cache(maxsize=256)
def _members(roster: str) -> tuple[str, ...]:
    return tuple(json.loads(roster))


@lru_cache(maxsize=256)
def _read(system: str, roster: str, every_fight: str, fight: str) -> Encounter:
    party = {"party": list(json.loads(roster).values())}
    return ruleset(system).read(Document(json.loads(every_fight) | json.loads(fight) | party))


def fresh_encounter(party: Party, fight: str) -> Encounter:
    """A fight given as JSON, with the party as on its sheets: unhurt, and with nothing spent."""
    return _read(party.system, party.roster, party.every_fight, fight)


def _labels(party: Party, names: Names) -> dict[str, str]:
    """Each member's label in a fight, which differs from their name if a foe shares that."""
    narrator = ruleset(party.system).narrator(names)
    return {"": ""} | {member: narrator.name(slot) for slot, member in enumerate(party.members)}


def carry_in(party: Party, encounter: Encounter) -> RulingContext:
    """The fight before it begins, with the party's current status applied."""
    ctx, labels = RulingContext.before(encounter), _labels(party, encounter.names)
    carried = {labels[name]: own for name, own in party.status.items() if name in labels}
    referee(party.system).carry_in(ctx, carried)
    ctx.said.clear()
    return ctx


def party_after(party: Party, fights: Fights, names: Names) -> Party:
    """The party with the status that this fight leaves it in."""
    carried, labels = referee(party.system).carried(fights.first, names), _labels(party, names)
    now = {name: carried[label] for name, label in labels.items() if label in carried}
    return replace(party, status=party.status | now)
