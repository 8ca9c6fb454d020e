"""The shape of an Arcana Beast encounter file."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import Field, JsonValue, TypeAdapter, ValidationError, model_validator

from beastmind.formats.matching import fold, match_option
from beastmind.formats.schemas import (
    NUMBER,
    ByName,
    File,
    Lenient,
    MisplacedError,
    Model,
    Name,
    Named,
    Several,
    Text,
    Word,
    at_most,
    one_of,
    word_from,
)
from beastmind.rules.core import MAX_COMBATANTS, Side
from beastmind.rules.sheets.schema import (
    MAX_HP,
    BehaviorName,
    CombatantSheet,
    EncounterFile,
    HitPoints,
    Roster,
)
from ..state import (
    MAX_ELEMENTS,
    MAX_SPECIALS,
    MAX_ZONES,
    STAGES,
    Effect,
    Feature,
    Item,
    Range,
    RollKind,
    Trigger,
)
from ..text.names import STATS, TRIGGER_WORDS

CONTENT = Path(__file__).parent.parent / "content"
ROLLS = ("melee", "ranged", "dodge", "initiative")
MAX_STAT = 30
FOR_SPECIALS_ONLY = (Effect.OVERCHARGE, Effect.POWER_TRANSFER, Effect.NONE)


def _trigger(text: Any) -> tuple[Trigger, int]:
    word, number = str(text), 0
    if numbered := re.fullmatch(r"(\D+?)\s*(\d{1,4})\s*", word):
        word, number = f"{numbered[1]} N", int(numbered[2])
    word = match_option(word, TRIGGER_WORDS, "trigger")
    if word.endswith("N") and not numbered:
        raise ValueError(f'give the trigger a number, as in "{word[:-1]}3".')
    return Trigger(TRIGGER_WORDS.index(word)), number


Stat = Annotated[int, Field(ge=0, le=MAX_STAT), NUMBER]
Rank = Annotated[int, Field(ge=0, le=10), NUMBER]
Stage = Annotated[int, Field(ge=0, lt=STAGES), NUMBER]
Small = Annotated[int, Field(ge=0, le=100), NUMBER]
_TRIGGER_PATTERN = f"^({'|'.join(TRIGGER_WORDS).replace('N', '[0-9]+')})$"
TriggerText = Annotated[
    tuple[Trigger, int],
    Lenient(_trigger, lambda _: {"type": "string", "pattern": _TRIGGER_PATTERN}),
]
TRUE_FOR_ALL = Lenient(
    lambda hp: MAX_HP * hp if isinstance(hp, bool) else hp,
    lambda hp: {"anyOf": [hp, {"const": True}]},
)
SideName = Annotated[Side, one_of(Side, "side")]
FeatureList = Several[Annotated[Feature, one_of(Feature, "feature")]]
_STAT = TypeAdapter[int](Stat)
QUALITY_EFFECTS = [effect for effect in Effect if effect not in FOR_SPECIALS_ONLY]


class Talent(Named):
    rank: Rank = 1
    applies_to: Several[Annotated[str, word_from(ROLLS + STATS, "roll or stat")]] = []


class Quality(Talent):
    effect: Annotated[Effect, one_of(QUALITY_EFFECTS, "Quality effect")] | None = None


class Special(Model):
    name: Name
    rank: Rank
    range: Annotated[Range, one_of(list(Range)[1:], "range")]
    element: Word | None = None
    effect: Annotated[Effect, one_of(Effect, "effect")] = Effect.NONE


class ZeroPower(Special):
    trigger: TriggerText


class ItemSheet(Named):
    effect: Annotated[Item, one_of(Item, "item effect")] | None = None
    count: Annotated[int, Field(ge=1, le=9), NUMBER] = 1

    @model_validator(mode="after")
    def _named_for_its_effect(self) -> Self:
        if self.effect is None:
            self.effect = Item.__members__.get(fold(self.name).upper())
        return self


class BinderSheet(Named):
    brawn: Stat = 2
    endurance: Stat = 2
    agility: Stat = 2
    spirit: Stat = 2
    technique: Stat = 2
    stamina: HitPoints | None = None
    talents: Annotated[Several[Talent], Field(max_length=12)] = []
    items: Annotated[Several[ItemSheet], Field(max_length=12)] = []
    flaw: Text | None = None
    vessel: bool | Name = True  # or the Vessel's description


class FormSheet(Model):
    """What can differ from one Stage to the next."""

    name: Name | None = None
    stage: Stage | None = None
    brawn: Stat | None = None
    endurance: Stat | None = None
    agility: Stat | None = None
    spirit: Stat | None = None
    technique: Stat | None = None
    element: Word | None = None
    classification: Name | None = None
    notes: Text | None = None
    hp: HitPoints | None = None
    special_uses: Small | None = None
    qualities: Annotated[Several[Quality], Field(max_length=12)] = []
    specials: Annotated[Several[Special], Field(max_length=MAX_SPECIALS)] = []
    zero_power: ZeroPower | None = None


class Evolution(FormSheet):
    name: Name
    stage: Stage
    heals: Annotated[int, Field(ge=0, le=MAX_HP), NUMBER, TRUE_FOR_ALL] = 0
    trigger: TriggerText | None = None


class BeastSheet(FormSheet, CombatantSheet):
    """A beast, or a binder alone."""

    bestiary = CONTENT / "bestiary.yaml"
    current_hp: HitPoints | None = None
    evolutions: Several[Evolution] = []
    binder: BinderSheet | None = None
    zone: Name | None = None

    @classmethod
    def adjusted(cls, base: dict[str, Any], data: dict[str, JsonValue]) -> dict[str, JsonValue]:
        """A change to a stat also shifts that stat in each evolution that gives it."""
        if "evolutions" not in base:
            return base
        forms = [dict(form) for form in base["evolutions"]]
        for stat in data.keys() & STATS:
            with suppress(ValidationError):  # the sheet's own check will say what is wrong
                difference = _STAT.validate_python(data[stat]) - base[stat]
                for form in (form for form in forms if stat in form):
                    form[stat] = max(0, min(MAX_STAT, form[stat] + difference))
        return base | {"evolutions": [*forms]}

    @property
    def lone_binder(self) -> BinderSheet | None:
        of_a_beast = {*FormSheet.model_fields, "current_hp", "evolutions"} - {"notes"}
        return None if self.model_fields_set & of_a_beast else self.binder

    @property
    def title(self) -> str:
        return self.lone_binder.name if self.lone_binder else str(self.name)

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if self.lone_binder:
            return self
        for key in ("name", "stage", *STATS):
            if getattr(self, key) is None:
                raise ValueError(f'"{key}" is missing from {self.name or "this beast"}.')
        stages = [self.stage or 0]
        for index, form in enumerate(self.evolutions):
            if form.stage in stages:
                raise MisplacedError(f"two forms have Stage {form.stage}.", "evolutions", index)
            stages.append(form.stage)
        top = stages.index(max(stages)) - 1
        if top >= 0 and self.evolutions[top].trigger is None:
            cause = f'the highest evolution needs a "trigger": {", ".join(TRIGGER_WORDS)}.'
            raise MisplacedError(cause, "evolutions", top)
        return self


class Zone(Named):
    features: FeatureList = []


class Matchup(Model):
    strong: Several[Word] = []
    weak: Several[Word] = []


class Factor(Model):
    """An environmental Boost or Setback."""

    name: Name
    effect: Annotated[str, word_from(("boost", "setback"), "effect")]
    applies_to: Several[Annotated[RollKind, one_of(RollKind, "kind of roll")]] = [*RollKind]
    side: Several[SideName] = [*Side]

    @property
    def rolls(self) -> list[tuple[Side, RollKind]]:
        return [(side, kind) for side in set(self.side) for kind in set(self.applies_to)]

    @property
    def boosts(self) -> int:
        return 1 if self.effect == "boost" else -1


class Reinforcement(BeastSheet):
    """A sheet, or the name of a foe to send another of."""

    @classmethod
    def from_short_form(cls, data: Any) -> Any:
        return Named.from_short_form(data)

    @property
    def is_copy(self) -> bool:
        return self.name is not None and self.model_fields_set <= {"name", "count", "zone"}

    @model_validator(mode="after")
    def _complete(self) -> Self:
        return self if self.is_copy else super()._complete()  # type: ignore[operator]


class CriticalMove(Model):
    text: Text | None = None
    obscure: Several[Name] = []
    terrain: ByName[Name, FeatureList] = {}
    environment: Annotated[Several[Factor], Field(max_length=8)] = []
    reinforce: Annotated[Several[Reinforcement], at_most(MAX_COMBATANTS)] = []
    evolve: Several[Name] = []
    element: ByName[Name, Word] = {}
    behavior: ByName[Name, BehaviorName] = {}


ByStage = Annotated[list[Small], Field(min_length=STAGES, max_length=STAGES)]


class HouseSheet(Model):
    hp_per_endurance: ByStage | None = None
    hp_bonus: ByStage | None = None
    binder_stamina: HitPoints | None = None
    overcharge_dice: Rank | None = None
    terrain_difficulty: Rank | None = None
    item_healing: Small | None = None
    round_limit: Annotated[int, Field(ge=1, le=1000), NUMBER] | None = None
    aggressive_flees_at: Small | None = None
    skittish_startles: Small | None = None
    surge_ends_with_turn: bool | None = None
    critical_moves_together: bool | None = None
    may_keep_leaving_zones: bool | None = None


class ArcanaSettings(File):
    house_rules: HouseSheet = HouseSheet.model_construct()
    elements: Annotated[ByName[Name, Matchup], at_most(MAX_ELEMENTS)] | None = None


Threshold = Annotated[int, word_from(("3", "6", "9"), "Gauge threshold")]


class EncounterSheet(ArcanaSettings, EncounterFile):
    foes: Roster[BeastSheet]
    zones: Annotated[Several[Zone], Field(max_length=MAX_ZONES)] = []
    surprised: SideName | None = None
    environment: Annotated[Several[Factor], Field(max_length=8)] = []
    critical_moves: ByName[Threshold, Annotated[Several[CriticalMove], at_most(12)]] = {}
    binder_attacks: Annotated[int, Field(ge=0, le=1000), NUMBER] = 0
