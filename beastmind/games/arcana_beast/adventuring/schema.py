"""The schema of Arcana Beast's own keys in an adventure file."""

import re
from functools import cache
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from beastmind.formats.documents import Document
from beastmind.formats.matching import match_option, plain_minus
from beastmind.formats.schemas import (
    NUMBER,
    MisplacedError,
    Model,
    Name,
    Named,
    Several,
    one_of,
    word_from,
)
from beastmind.rules.adventuring import MAX_OPTIONS, Conditional, Narration
from ..sheets.schema import CONTENT, Rank, Small, Stage
from ..state import Item
from ..text.names import STATS

DIFFICULTIES = {"routine": 1, "challenging": 2, "hard": 3, "heroic": 4, "legendary": 5}
RESISTANCES = {"friendly": 1, "neutral": 2, "wary": 3, "hostile": 4}
TEMPERAMENTS = {"docile": 1, "wary": 2, "aggressive": 3, "territorial": 4}
SOCIAL_TALENTS = ["Persuasive", "Intimidating", "Empathic"]
CALMING = ["Empathic", "Intimidating Presence", "Healing Touch"]


@cache
def tables() -> dict[str, Any]:
    """The house rules and lists in `adventuring.yaml`."""
    return dict(Document.read(CONTENT / "adventuring.yaml").data)


def rating(given: Any, words: dict[str, int], what: str) -> int:
    """Read a rating given as a number, or as the rulebook's word for it."""
    given = plain_minus(str(given))
    if not re.fullmatch(r"\s*[+-]?[0-9]{1,9}\s*", given):
        return words[match_option(given, words, what)]
    if int(given) not in words.values():
        raise ValueError(f"{what} is from 1 to {max(words.values())}, not {int(given)}.")
    return int(given)


def _rated(words: dict[str, int], what: str) -> BeforeValidator:
    return BeforeValidator(lambda given: rating(given, words, what))


Change = Annotated[int, Field(ge=-99, le=99), NUMBER]
Items = Several[Annotated[Item, one_of(Item, "item effect")]]


class BoostReason(Named, Conditional):
    """The reason for a Boost or a Setback."""


class Circumstances(Model):
    helped_by: Several[Name] = []  # the Talents and Qualities that are relevant
    who: Annotated[str, word_from(("binder", "beast"), "kind of character")] | None = None
    boost: Annotated[Several[BoostReason], Field(max_length=8)] = []
    setback: Annotated[Several[BoostReason], Field(max_length=8)] = []


class ExplorationTest(Circumstances):
    stat: Annotated[str, word_from(STATS, "stat")]
    difficulty: Annotated[int, _rated(DIFFICULTIES, "Difficulty")] = 2


class SocialEncounter(Circumstances):
    npc: Name
    resistance: Annotated[int, _rated(RESISTANCES, "Resistance")] = 2
    helped_by: Several[Name] = SOCIAL_TALENTS
    affinity: Several[Name] = []  # the Classifications that have Boost
    flaws: Several[Name] = []  # a binder whose Flaw has one of these words has Setback


class ChallengeTest(ExplorationTest):
    do: Name
    risk: Small = 0  # the HP or Stamina that failing costs whoever tried


class SkillChallenge(Model):
    successes: Annotated[int, Field(ge=1, le=8), NUMBER] = 3
    tests: Annotated[Several[ChallengeTest], Field(max_length=MAX_OPTIONS)]

    @model_validator(mode="after")
    def _varied(self) -> Self:
        if len({test.stat for test in self.tests}) < 2:
            cause = "no one may use a stat twice running, so the tests need two stats or more."
            raise MisplacedError(cause, "tests")
        return self


class WildEncounter(Circumstances):
    beast: Any  # a sheet, checked as one of the party
    temperament: Annotated[int, _rated(TEMPERAMENTS, "temperament")] = 2
    helped_by: Several[Name] = CALMING


class DowntimeNpc(SocialEncounter, Narration):
    """Someone to Socialize with, and what the party learns or gets by succeeding."""

    item: Items = []


class Downtime(Model):
    days: Annotated[int, Field(ge=1, le=7), NUMBER] = 1
    explore: Narration | None = None
    socialize: DowntimeNpc | None = None

    @classmethod
    def from_short_form(cls, data: Any) -> Any:
        return data if isinstance(data, dict) else {} if data is True else {"days": data}


class Tasks(Model):
    test: ExplorationTest | None = None
    social: SocialEncounter | None = None
    challenge: SkillChallenge | None = None
    wild: WildEncounter | None = None
    downtime: Downtime | None = None


class Effects(Model):
    hp: Change = 0  # for each beast
    stamina: Change = 0  # for each binder
    harm: Change = 0  # for the first beast
    item: Items = []
    unlock: Stage = 0


class AdventureHouseRules(Model):
    """The defaults are in `adventuring.yaml`."""

    costly_stamina: Small | None = None
    costly_hp: Small | None = None
    retiring_harm: Annotated[int, Field(ge=1, le=99), NUMBER] | None = None
    highest_rank: Rank | None = None
    friends: Annotated[int, Field(ge=1, le=8), NUMBER] | None = None
