"""The shape of a Blood Aria encounter file, in the field names of the game's own schema."""

import re
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Discriminator, Field, Tag, model_validator

from beastmind.errors import InputError
from beastmind.formats.matching import fold, word
from beastmind.formats.schemas import (
    MAX_TEXT,
    NUMBER,
    ByName,
    Model,
    Name,
    Named,
    Several,
    Text,
    at_most,
    one_of,
)
from beastmind.rules.core import MAX_ENCOUNTER_EVENTS
from beastmind.rules.sheets.scenario import MAX_ROUNDS, EventSheet, Scenario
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
from .conditions import SceneCondition

CONTENT = Path(__file__).parent.parent / "content"
LADDER = [threshold_of(rung) for rung in Rung]
MAX_COMPOSURE = 999
MAX_BLOOD = 20
MAX_EFFECTS = 20
HALF_COMPOSURE = r"(?i)half (?:composure|progress)\.?$"
MARKS = ("type", "kind")  # the keys that can mark an entry of the inventory as a wound
STARS_BY_ROLE = {Role.MINION: 1, Role.ELITE: 3, Role.BOSS: 4}


def _is_text(value: Any) -> bool:
    """Whether it can be an `effect`. Other tools may put anything under that key."""
    phrases = value if isinstance(value, list) else [value]
    fits = (isinstance(phrase, str) and 0 < len(phrase.strip()) <= MAX_TEXT for phrase in phrases)
    return len(phrases) <= MAX_EFFECTS and all(fits)


def _was_merged(data: Any, key: Any) -> bool:
    """Whether `<<` brought the key in. If so it is written at an anchor, above this mapping."""
    places: Any = getattr(data, "lc", None)
    written = (places.data or {}).get(key) if places else None
    return written is not None and tuple(written[:2]) < (places.line, places.col)


class Exported(Model):
    """A sheet, or a part of one, that another tool may have exported."""

    @classmethod
    def by_field(cls, data: dict[Any, Any]) -> dict[str, Any]:
        """A sheet's own `hp` overrides a `hitPoints` that was merged in, and the reverse."""
        if merged := [key for key in data if _was_merged(data, key)]:
            own = {cls.field_of(key) for key in data if key not in merged}
            overridden = [key for key in merged if cls.field_of(key) in own]
            data = {key: value for key, value in data.items() if key not in overridden}
        return super().by_field(data)

    @classmethod
    def _is_used(cls, key: str, value: Any) -> bool:
        if key == "countdown":
            value = _in_beats(value)
        return super()._is_used(key, value) and (key != "effect" or _is_text(value))


def _in_beats(value: Any) -> Any:
    """The 4 of "4 beats"."""
    found = re.fullmatch(r"(?i)\s*(\d+) (?:beat|round)s?\s*", str(value))
    return found[1] if found else value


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
EFFECT_NAMES = {"effects": "effect", "inflicts": "effect"}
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


class Gift(Possession):
    other_names = EFFECT_NAMES
    effect: Several[Text] = []


class EdgeSheet(Gift):
    applies_to: Several[Intent] = list(Aimed)[:ROLLED_INTENTS]


class InventoryItem(Possession):
    consequence: bool = False

    @property
    def is_wound(self) -> bool:
        marks = (value for key, value in self.kept_keys.items() if fold(key) in MARKS)
        return self.consequence or any(fold(str(m)) in ("consequence", "wound") for m in marks)


class CharacterSheet(Exported, CombatantSheet):
    bestiary = CONTENT / "bestiary.yaml"
    name: Name
    notes: Any = None
    effect: Several[Text] = []  # of a wanderer's Strike, or of a creature's clean hit


class Wanderer(CharacterSheet):
    section = "wanderer"
    other_names = {"lvl": "level", "abilityscores": "stats"} | EFFECT_NAMES
    only_as_numbers = ("debts", "reputation")
    out_of = ("composure", "composure", "max_composure")
    stats: Stats
    level: Annotated[int, Field(ge=0, le=30), NUMBER] = 1
    edges: Annotated[Several[EdgeSheet], Field(max_length=20)] = []
    gifts: Annotated[Several[Gift], Field(max_length=20)] = []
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
    } | EFFECT_NAMES
    only_as_numbers = ("countdown", "progress")
    role: Annotated[Role, one_of(Role, "role")]
    stars: Annotated[int, Field(ge=1, le=MAX_STARS), NUMBER] | None = None
    intensity: Annotated[int, Field(ge=1, le=MAX_INTENSITY), NUMBER] | None = None
    style: Annotated[Style, one_of(Style, "style")] = Style.NONE
    feared: bool = False
    hitPoints: Annotated[int, Field(ge=1, le=9999), NUMBER, BRACKETS] | None = None  # noqa: N815
    armorClass: Annotated[int, Field(ge=0, le=40), NUMBER, BRACKETS] | None = None  # noqa: N815
    initiative: Annotated[int, Field(ge=-20, le=40), NUMBER] | None = None
    abilityScores: AbilityScores | None = None  # noqa: N815
    progress: Annotated[int, Field(ge=1, le=MAX_COMPOSURE), NUMBER] | None = None
    objective: Text | None = None
    countdown: (
        Annotated[int, Field(ge=1, le=MAX_ROUNDS), NUMBER, BeforeValidator(_in_beats)] | None
    ) = None
    grudgeMoment: Text | None = None  # noqa: N815

    @model_validator(mode="after")
    def _fill_in_stars_and_intensity(self) -> Self:
        """If either stars or intensity is left out, it is derived from the other."""
        by_intensity = self.intensity and min(self.intensity, MAX_STARS - 1)
        self.stars = self.stars or by_intensity or STARS_BY_ROLE[self.role]
        self.intensity = self.intensity or self.stars
        return self


def _is_known(shape: type[CharacterSheet], name: object) -> bool:
    try:
        return bool(shape.sheet_named(str(name)))
    except InputError:
        return False


def _kind_of_ally(written: Any) -> str:
    """An ally is a wanderer, unless it has a `role` or is based on a creature."""
    data = Creature.from_short_form(written)
    keys = {fold(str(key)): one for key, one in data.items()} if isinstance(data, dict) else {}
    if base := keys.get("basedon"):
        is_creature = not _is_known(Wanderer, base) and _is_known(Creature, base)
    else:
        is_creature = fold(str(keys.get("role"))) in map(word, Role)
    return "creature" if is_creature else "wanderer"


Ally = Annotated[
    Annotated[Wanderer, Tag("wanderer")] | Annotated[Creature, Tag("creature")],
    Discriminator(_kind_of_ally),
]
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


class SceneEvent(EventSheet):
    other_names = {"conditions": "condition"}

    blood: Annotated[int, Field(ge=-MAX_BLOOD, le=MAX_BLOOD), NUMBER] = 0  # gained or lost
    cornered: bool | None = None
    extraordinary: bool | None = None
    condition: ByName[Name, Several[Name]] = {}

    @classmethod
    def with_defaults(cls, data: dict[str, Any]) -> dict[str, Any]:
        """`condition: Burning` is for everyone. In a trigger, composure is this game's HP."""
        if isinstance(data.get("condition"), str | list):
            data = data | {"condition": {"all": data["condition"]}}
        for key in ("when", "forecast_as"):
            if isinstance(text := data.get(key), str) and re.search(HALF_COMPOSURE, text):
                data = data | {key: re.sub(HALF_COMPOSURE, "half hp", text)}
        return super().with_defaults(data)


class EncounterSheet(Scenario, EncounterFile):
    notes: Text | None = None
    foes: Roster[Creature]
    blood: Blood | None = None
    refills_used: Several[Annotated[BloodSource, one_of(BloodSource, "source of blood")]] = []
    cornered: bool = False
    extraordinary: bool = False
    conditions: ByName[Name, SceneCondition] = {}
    events: Annotated[Several[SceneEvent], at_most(MAX_ENCOUNTER_EVENTS)] = []  # type: ignore[assignment]
    house_rules: HouseSheet = HouseSheet.model_construct()
