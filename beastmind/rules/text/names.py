"""The names and notes that go with a fight's record, which holds only numbers."""

import pickle
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cache
from typing import Any, ClassVar, Self

from pydantic import JsonValue, TypeAdapter

from beastmind.jit.bitsets import set_bits
from beastmind.rules.core import Goal, Objective
from beastmind.rules.text.menus import listed

_adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


@dataclass
class FreeCondition:
    """A condition in the GM's own words, which no rule reads."""

    text: str
    rounds: int  # that are left, or 0 if it lasts until it is lifted
    counted: int  # the round in which it was given or last counted down
    turn_of: int  # the slot of the combatant in whose turn it was given

    def __str__(self) -> str:
        return f"{self.text} ({self.rounds})" if self.rounds else self.text


@dataclass(kw_only=True)
class CombatantNames:
    label: str = ""  # unique in the fight, such as "Bandit 2"
    name: str = ""  # as on its sheet
    notes: str | None = None
    prose: list[str] = field(default_factory=list)  # its descriptions, and keys that no rule uses
    says: dict[str, str] = field(default_factory=dict)  # by occasion
    hidden: bool = False  # from the players
    # Set by a GM's rulings.
    former: list[str] = field(default_factory=list)  # its earlier labels, the first one first
    surrendered: bool = False
    turned: bool = False  # a member of the party who is on the foes' side
    conditions: list[FreeCondition] = field(default_factory=list)

    def start_afresh(self) -> None:
        """For a copy, which has none of its model's past."""
        self.former, self.conditions = [], []
        self.hidden = self.surrendered = self.turned = False


@dataclass
class EventNames:
    when: str  # as the file has it
    text: str | None = None


@dataclass(kw_only=True)
class Names:
    """A game extends it with the names of its weapons, zones and so on. Saves store it as JSON."""

    stored_as: ClassVar[str] = "combatants"  # the key of `combatants` in a save
    combatants: Sequence[CombatantNames] = field(default_factory=list)  # by slot
    retired: list[str] = field(default_factory=list)  # labels whose slots went to newcomers
    objective: str = ""  # such as "hold Bridge for 5 rounds"
    protect: str = ""  # such as "protect Mira"
    events: list[EventNames] = field(default_factory=list)
    prose: list[str] = field(default_factory=list)  # the encounter's, its zones' and so on
    bestiaries: list[JsonValue] = field(default_factory=list)  # as in a file, but absolute paths
    rested: bool = False  # the party has rested since the fight ended

    def of(self, who: int) -> str:
        return self.combatants[who].label

    @property
    def hidden(self) -> set[int]:
        return {slot for slot, one in enumerate(self.combatants) if one.hidden}

    def put(self, slot: int, names: CombatantNames) -> None:
        """Replace the names in this slot, or add them if it is the next free one."""
        self.combatants = [*self.combatants[:slot], names, *self.combatants[slot + 1 :]]

    def word_objective(self, objective: Objective, place: str, round_word: str = "round") -> Self:
        """Set `objective` and `protect` from the record. `place` is any that it names."""
        time = f"{objective.rounds} {round_word}{'s' * int(objective.rounds != 1)}"
        within = f" within {time}" if objective.rounds else ""
        targets, wards = (
            listed([self.of(slot) for slot in set_bits(slots)])
            for slots in (objective.defeat, objective.protect)
        )
        self.objective = {
            Goal.NONE: "",
            Goal.SURVIVE: f"survive for {time}",
            Goal.HOLD: f"hold {place} for {time}",
            Goal.ESCAPE: f"escape to {place}{within}",
            Goal.DEFEAT: f"defeat {targets}{within}",
        }[objective.goal]
        self.protect = wards and f"protect {wards}"
        return self

    def with_stand_ins(self, fight: Any) -> Self:
        """A copy with made-up names, for a generated fight."""
        labels = (f"Combatant {slot}" for slot in range(fight.count))
        names = replace(self, combatants=[CombatantNames(label=one, name=one) for one in labels])
        return names.word_objective(fight.objective, "the place")

    def copy(self) -> Self:
        names: Self = pickle.loads(pickle.dumps(self))  # several times faster than `deepcopy`
        return names

    def to_stored(self) -> dict[str, JsonValue]:
        stored = asdict(self)
        return {self.stored_as: stored.pop("combatants")} | stored

    @classmethod
    def from_stored(cls, stored: dict[str, JsonValue]) -> Self:
        renamed = stored | {"combatants": stored[cls.stored_as]}
        names: Self = _adapter(cls).validate_python(renamed)
        return names
