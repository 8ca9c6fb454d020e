"""The shape of a Blood Aria encounter file, in the field names of the game's own schema."""

import difflib
import re
from pathlib import Path
from typing import Annotated, Any, ClassVar, Self

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, JsonValue, model_validator
from pydantic.json_schema import SkipJsonSchema

from beastmind.formats.matching import fold, plain_minus, word
from beastmind.formats.schemas import (
    NUMBER,
    MisplacedError,
    Model,
    Name,
    Named,
    Several,
    Text,
    one_of,
)
from beastmind.rules.sheets.schema import CombatantSheet, EncounterFile, Roster
from ..combat.stats import threshold_of
from ..state import (
    MAX_INTENSITY,
    MAX_STARS,
    ROLLED_INTENTS,
    Aimed,
    BloodSource,
    Role,
    Rung,
    Stat,
    Style,
)

CONTENT = Path(__file__).parent.parent / "content"
LADDER = [threshold_of(rung) for rung in Rung]
MAX_COMPOSURE = 999
MAX_BLOOD = 20
MAX_KEYS = 200
MARKS = ("type", "kind")  # the keys that can mark an entry of the inventory as a wound
STARS_BY_ROLE = {Role.MINION: 1, Role.ELITE: 3, Role.BOSS: 4}


def _misspelling_of(key: str, names: list[str]) -> str | None:
    """The name that this key is probably a typo for."""
    alike = {
        fold(name): name
        for name in names
        if fold(name)[0] == key[:1] and abs(len(fold(name)) - len(key)) <= 1 + len(key) // 8
    }
    return next((alike[near] for near in difflib.get_close_matches(key, alike, 1, 0.75)), None)


class Exported(Model):
    """A sheet that another tool may have exported. Keys that no rule uses go to `kept`."""

    only_as_numbers: ClassVar[tuple[str, ...]] = ()  # keys that other tools may fill with prose
    model_config = ConfigDict(json_schema_extra={"additionalProperties": True})
    kept: SkipJsonSchema[dict[str, Any]] = {}

    @model_validator(mode="before")
    @classmethod
    def _match_keys(cls, data: Any) -> Any:
        if not isinstance(data := cls.from_short_form(data), dict):
            return data
        if len(data) > MAX_KEYS:
            raise ValueError(f"a sheet has at most {MAX_KEYS} keys.")
        names = {fold(name): name for name in cls.model_fields if name != "kept"}
        given = {fold(str(key)) for key in data}
        absent = [name for folded, name in names.items() if folded not in given]
        names |= {other: name for other, name in cls.other_names.items() if name in absent}
        matched: dict[str, JsonValue] = {}
        kept: dict[str, JsonValue] = {}
        for key, value in data.items():
            name = names.get(fold(str(key)))
            if name in matched:
                raise MisplacedError(f'"{name}" is given twice.', key)
            if name is None and (meant := _misspelling_of(fold(str(key)), absent)):
                raise MisplacedError(f'no key "{key}". Did you mean "{meant}"?', key)
            numeric = re.fullmatch(r"[+-]?[\d.]+", plain_minus(str(value)))
            prose = name in cls.only_as_numbers and not numeric
            if name is not None and not prose:
                matched[name] = value
            elif value is not None:
                kept[str(key)] = value
        found = {name: value for name, value in matched.items() if value is not None}
        return cls.with_defaults(found | {"kept": kept})


def _leading_number(value: Any) -> Any:
    """The 38 of "38 (5d8 + 15)"."""
    found = re.fullmatch(r"\s*(\d+)\s*\(.*\)\s*", value) if isinstance(value, str) else None
    return found[1] if found else value


def _on_the_ladder(threshold: int) -> int:
    if threshold not in LADDER:
        raise ValueError(f"a threshold here is 7, 10, 13 or 16, not {threshold}.")
    return threshold


Score = Annotated[int, Field(ge=1, le=30), NUMBER]
Small = Annotated[int, Field(ge=0, le=100), NUMBER]
Positive = Annotated[int, Field(ge=1, le=100), NUMBER]
Blood = Annotated[int, Field(ge=0, le=MAX_BLOOD), NUMBER]
BRACKETS = BeforeValidator(_leading_number)
Intent = Annotated[Aimed, one_of(list(Aimed)[:ROLLED_INTENTS], "rolled intent")]
SHORT_STATS = {word(stat)[:3]: word(stat) for stat in Stat}


class Stats(Exported):
    other_names = SHORT_STATS
    strength: Score
    dexterity: Score
    constitution: Score
    intelligence: Score
    wisdom: Score
    charisma: Score

    def scores(self) -> list[int]:
        return [getattr(self, word(stat)) for stat in Stat]


class AbilityScores(Stats):
    strength: Score = 10
    dexterity: Score = 10
    constitution: Score = 10
    intelligence: Score = 10
    wisdom: Score = 10
    charisma: Score = 10


class Possession(Exported, Named):
    """A gift, an edge or an entry of the inventory."""


class EdgeSheet(Possession):
    applies_to: Several[Intent] = list(Aimed)[:ROLLED_INTENTS]


class InventoryItem(Possession):
    consequence: bool = False

    @property
    def is_wound(self) -> bool:
        marks = (value for key, value in self.kept.items() if fold(key) in MARKS)
        return self.consequence or any(fold(str(m)) in ("consequence", "wound") for m in marks)


class CharacterSheet(Exported, CombatantSheet):
    bestiary = CONTENT / "bestiary.yaml"
    name: Name
    notes: Any = None


class Wanderer(CharacterSheet):
    section = "wanderer"
    other_names = {"lvl": "level", "abilityscores": "stats"}
    only_as_numbers = ("debts", "reputation")
    out_of = ("composure", "composure", "max_composure")
    stats: Stats
    level: Annotated[int, Field(ge=0, le=30), NUMBER] = 1
    edges: Annotated[Several[EdgeSheet], Field(max_length=20)] = []
    gifts: Annotated[Several[Possession], Field(max_length=20)] = []
    inventory: Annotated[Several[InventoryItem], Field(max_length=200)] = []
    max_composure: Annotated[int, Field(ge=1, le=MAX_COMPOSURE), NUMBER] | None = None
    composure: Annotated[int, Field(ge=0, le=MAX_COMPOSURE), NUMBER] | None = None
    debts: Annotated[int, Field(ge=0, le=999), NUMBER] = 0
    reputation: Annotated[int, Field(ge=-999, le=999), NUMBER] = 0


class Creature(CharacterSheet):
    section = "creature"
    other_names = {
        "hp": "hitPoints",
        "ac": "armorClass",
        "armourclass": "armorClass",
        "stats": "abilityScores",
    }
    role: Annotated[Role, one_of(Role, "role")]
    stars: Annotated[int, Field(ge=1, le=MAX_STARS), NUMBER] | None = None
    intensity: Annotated[int, Field(ge=1, le=MAX_INTENSITY), NUMBER] | None = None
    style: Annotated[Style, one_of(Style, "style")] = Style.NONE
    feared: bool = False
    hitPoints: Annotated[int, Field(ge=1, le=9999), NUMBER, BRACKETS] | None = None  # noqa: N815
    armorClass: Annotated[int, Field(ge=0, le=40), NUMBER, BRACKETS] | None = None  # noqa: N815
    initiative: Annotated[int, Field(ge=-20, le=40), NUMBER] | None = None
    abilityScores: AbilityScores | None = None  # noqa: N815
    objective: Text | None = None
    grudgeMoment: Text | None = None  # noqa: N815

    @model_validator(mode="after")
    def _fill_in_stars_and_intensity(self) -> Self:
        """If either stars or intensity is left out, it is derived from the other."""
        by_intensity = self.intensity and min(self.intensity, MAX_STARS - 1)
        self.stars = self.stars or by_intensity or STARS_BY_ROLE[self.role]
        self.intensity = self.intensity or self.stars
        return self


ByIntensity = Field(min_length=MAX_INTENSITY, max_length=MAX_INTENSITY)
Threshold = Annotated[int, NUMBER, AfterValidator(_on_the_ladder)]


class HouseSheet(Model):
    decisive_margin: Annotated[int, Field(ge=1, le=20), NUMBER] | None = None
    clean_hit_margin: Annotated[int, Field(ge=-20, le=-1), NUMBER] | None = None
    decisive_progress: Annotated[int, Field(ge=1, le=10), NUMBER] | None = None
    threshold_by_intensity: Annotated[list[Threshold], ByIntensity] | None = None
    armor_class_steps: (
        Annotated[list[Positive], Field(min_length=3, max_length=3), AfterValidator(sorted)] | None
    ) = None
    hit_by_intensity: Annotated[list[Positive], ByIntensity] | None = None
    creature_threshold: Positive | None = None
    extraordinary_edge: Annotated[int, Field(ge=2, le=10), NUMBER] | None = None
    minion_progress: Positive | None = None
    hit_points_per_progress: Positive | None = None
    elite_least: Positive | None = None
    elite_most: Positive | None = None
    elite_base: Small | None = None
    boss_base: Small | None = None
    starting_blood: Blood | None = None
    most_blood: Blood | None = None
    cutting_cost: Small | None = None
    beat_limit: Positive | None = None
    wound_toll: Small | None = None
    debt_toll: Small | None = None
    reputation_toll: Small | None = None
    blood_toll: Small | None = None
    aggressive_flees_at: Small | None = None
    skittish_startles: Small | None = None
    wounds: Annotated[Several[Name], Field(min_length=1, max_length=100)] | None = None


class EncounterSheet(EncounterFile):
    notes: Text | None = None
    foes: Roster[Creature]
    blood: Blood | None = None
    refills_used: Several[Annotated[BloodSource, one_of(BloodSource, "source of blood")]] = []
    cornered: bool = False
    extraordinary: bool = False
    house_rules: HouseSheet = HouseSheet.model_construct()
