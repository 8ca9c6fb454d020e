"""A party between fights, and taking it into and out of one."""

import json
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from beastmind.formats.documents import Document
from beastmind.rules.fights import Fights
from beastmind.rules.game import Encounter
from beastmind.rules.ruleset import ruleset
from beastmind.rules.rulings.context import RulingContext
from beastmind.rules.rulings.referee import referee
from beastmind.rules.text.names import Names

Sheet = dict[str, Any]  # as in a file's `party`
MOST_MEMBERS = 8


def as_json(data: Any) -> str:
    return json.dumps(data, default=str, skipkeys=True)


@dataclass(frozen=True)
class Party:
    """Nothing in it is changed in place. What is kept as text is what caches go by."""

    system: str
    roster: str  # JSON: each member's sheet, by their name
    standing: dict[str, dict[str, Any]] = field(default_factory=dict)  # as `Referee.carried`
    notes: dict[str, Any] = field(default_factory=dict)  # whatever else lasts
    every_fight: str = "{}"  # JSON: the keys that its adventure gives all its fights
    house_rules: str = "{}"  # JSON: its adventure's numbers for what happens between them

    @property
    def sheets(self) -> dict[str, Sheet]:
        """A copy, to change at will."""
        return dict(json.loads(self.roster))

    @property
    def members(self) -> tuple[str, ...]:
        return _members(self.roster)

    def with_sheets(self, sheets: dict[str, Sheet]) -> "Party":
        return replace(self, roster=as_json(sheets))

    def noting(self, **notes: Any) -> "Party":
        return replace(self, notes=self.notes | notes)


@lru_cache(maxsize=256)
def _members(roster: str) -> tuple[str, ...]:
    return tuple(json.loads(roster))


@lru_cache(maxsize=256)
def _read(system: str, roster: str, every_fight: str, fight: str) -> Encounter:
    party = {"party": list(json.loads(roster).values())}
    return ruleset(system).read(Document(json.loads(every_fight) | json.loads(fight) | party))


def unhurt(party: Party, fight: str) -> Encounter:
    """The party as its sheets have it, in a fight given as JSON."""
    return _read(party.system, party.roster, party.every_fight, fight)


def _labels(party: Party, names: Names) -> dict[str, str]:
    """What each member is called in a fight, where a foe may share their name."""
    narrator = ruleset(party.system).narrator(names)
    return {"": ""} | {member: narrator.name(slot) for slot, member in enumerate(party.members)}


def muster(party: Party, encounter: Encounter) -> RulingContext:
    """The fight before it begins, with the party as it stands."""
    case, labels = RulingContext.before(encounter), _labels(party, encounter.names)
    carried = {labels[name]: own for name, own in party.standing.items() if name in labels}
    referee(party.system).carry_in(case, carried)
    case.said.clear()
    return case


def returned(party: Party, fights: Fights, names: Names) -> Party:
    """The party as this fight leaves it."""
    carried, labels = referee(party.system).carried(fights.first, names), _labels(party, names)
    now = {name: carried[label] for name, label in labels.items() if label in carried}
    return replace(party, standing=party.standing | now)
