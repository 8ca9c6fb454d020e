"""The shape of a file's own `conditions`. A game says which kinds of roll it has."""

from collections.abc import Collection, Iterable
from typing import Annotated, Any, ClassVar, TypeVar

from pydantic import Field, ValidationInfo, field_validator

from beastmind.formats.documents import Document
from beastmind.formats.matching import match_option, spelling, spelt_as
from beastmind.formats.schemas import NUMBER, ByName, Model, Name, Several, Word

MAX_TURNS = 99
Amount = Annotated[int, Field(ge=0, le=100), NUMBER]


class ConditionSheet(Model):
    """After validation, `boost`, `setback` and `dice` name only the game's basic kinds of roll."""

    # Each word that a file may use for rolls, and the basic kinds that it stands for.
    rolls: ClassVar[dict[str, tuple[str, ...]]] = {"all": ()}

    damage: Amount = 0  # as its bearer's turn ends
    heal: Amount = 0
    boost: Several[Word] = []
    setback: Several[Word] = []
    dice: ByName[Name, Annotated[int, Field(ge=-10, le=10), NUMBER]] = {}
    no_move: bool = False
    no_action: bool = False
    turns: Annotated[int, Field(ge=1, le=MAX_TURNS), NUMBER] = 1
    once: bool = False  # a combatant can have it only once in a fight

    @classmethod
    def _kinds(cls, word: str) -> tuple[str, ...]:
        return cls.rolls[match_option(word, cls.rolls, "kind of roll")]

    @field_validator("boost", "setback", "dice", mode="before")
    @classmethod
    def _for_all_rolls(cls, given: Any, info: ValidationInfo) -> Any:
        """`boost: true` and `dice: -1` apply to every roll."""
        if info.field_name == "dice":
            return given if isinstance(given, dict) else {"all": given}
        return ["all"] * given if isinstance(given, bool) else given

    @field_validator("boost", "setback")
    @classmethod
    def _basic_kinds(cls, words: list[str]) -> list[str]:
        return sorted({kind for word in words for kind in cls._kinds(word)})

    @field_validator("dice")
    @classmethod
    def _by_basic_kind(cls, dice: dict[str, int]) -> dict[str, int]:
        """A narrower word overrides a wider one, as `dodge` does `all`."""
        widest_first = sorted(dice, key=lambda word: -len(cls._kinds(word)))
        return {kind: dice[word] for word in widest_first for kind in cls._kinds(word)}

    @property
    def harms(self) -> bool:
        fewer_dice = any(dice < 0 for dice in self.dice.values())
        return bool(self.damage or self.setback or fewer_dice or self.no_move or self.no_action)

    @property
    def helps(self) -> bool:
        """It does some good, and no harm."""
        return not self.harms and bool(self.heal or self.boost or any(self.dice.values()))


S = TypeVar("S", bound=ConditionSheet)


def conditions_in(
    settings: Iterable[tuple[Document, Any]], shape: type[S], reserved: Collection[str]
) -> dict[str, S]:
    """Each file's `conditions`. A later one replaces an earlier one of the same name."""
    latest: dict[str, tuple[str, S]] = {}
    for document, file in settings:
        for name, sheet in file.conditions.items():
            if spelt_as(name, reserved):
                cause = f'"{name}" already has a meaning in this game. Give yours another name.'
                document.fail(("conditions", name), cause)
            latest[spelling(name)] = name, sheet or shape()
    return dict(latest.values())
