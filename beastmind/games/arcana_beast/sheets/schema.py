"""The shape of an Arcana Beast encounter file."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, NamedTuple, Self

from pydantic import Field, JsonValue, TypeAdapter, ValidationError, model_validator

from beastmind.formats.matching import by_word, fold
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
from beastmind.rules.core import MAX_ENCOUNTER_EVENTS, Side
from beastmind.rules.sheets.conditions import ConditionSheet
from beastmind.rules.sheets.scenario import Another, EventEffects, EventSheet, Scenario
from beastmind.rules.sheets.schema import MAX_HP, CombatantSheet, EncounterFile, HitPoints, Roster
from beastmind.rules.sheets.triggers import read_trigger
from ..state import (
    MAX_ACTIONS,
    MAX_ELEMENTS,
    MAX_SPECIALS,
    MAX_ZONES,
    STAGES,
    Feature,
    Item,
    RollKind,
    Targets,
    Trigger,
)
from ..text.names import STATS, TRIGGER_WORDS

CONTENT = Path(__file__).parent.parent / "content"
ROLLS = ("melee", "ranged", "dodge", "initiative")
MAX_STAT = 30


class WrittenTrigger(NamedTuple):
    trigger: Trigger
    number: int = 0
    prose: str | None = None


def _trigger(text: Any) -> WrittenTrigger:
    words = _TEXT.validate_python(text)
    if phrase := read_trigger(words, TRIGGER_WORDS):
        return WrittenTrigger(Trigger(TRIGGER_WORDS.index(phrase.known)), phrase.number)
    return WrittenTrigger(Trigger.GM, prose=words)


def _known_trigger(text: Any) -> WrittenTrigger:
    if (read := _trigger(text)).prose:
        raise ValueError(f'"forecast_as" takes one of: {", ".join(TRIGGER_WORDS)}.')
    return read


def _phrases(written: Any) -> Any:
    """`{heal: 5}` is `heal 5`."""
    phrases = []
    for one in written if isinstance(written, list) else [written]:
        is_a_table = isinstance(one, dict) and not any(
            isinstance(v, dict | list) for v in one.values()
        )
        pairs = one.items() if is_a_table else ()
        phrases += [key if n is None or n is True else f"{key} {n}" for key, n in pairs] or [one]
    return phrases


Stat = Annotated[int, Field(ge=0, le=MAX_STAT), NUMBER]
Rank = Annotated[int, Field(ge=0, le=10), NUMBER]
Stage = Annotated[int, Field(ge=0, lt=STAGES), NUMBER]
Small = Annotated[int, Field(ge=0, le=100), NUMBER]
_TRIGGER_PATTERN = f"^({'|'.join(TRIGGER_WORDS).replace('N', '[0-9]+')})$"
_TEXT = TypeAdapter[str](Text)
TriggerText = Annotated[WrittenTrigger, Lenient(_trigger, lambda _: {"type": "string"})]
KnownTrigger = Annotated[
    WrittenTrigger,
    Lenient(_known_trigger, lambda _: {"type": "string", "pattern": _TRIGGER_PATTERN}),
]
# `sheets.effects` reads each phrase, once the file's own conditions are known.
Phrases = Annotated[Several[Text], Field(max_length=12), Lenient(_phrases, lambda schema: schema)]
TargetsName = Annotated[Targets, one_of(set(Targets) - {Targets.ANOTHER_BEAST}, "targets")]
Reach = Annotated[str, word_from(("melee", "ranged", "long", "self"), "range")]
TRUE_FOR_ALL = Lenient(
    lambda hp: MAX_HP * hp if isinstance(hp, bool) else hp,
    lambda hp: {"anyOf": [hp, {"const": True}]},
)
SideName = Annotated[Side, one_of(Side, "side")]
FeatureList = Several[Annotated[Feature, one_of(Feature, "feature")]]
_STAT = TypeAdapter[int](Stat)


class Talent(Named):
    rank: Rank = 1
    applies_to: Several[Annotated[str, word_from(ROLLS + STATS, "roll or stat")]] = []


class Quality(Talent):
    effect: Phrases = []


class Special(Model):
    name: Name
    rank: Rank
    range: Reach
    element: Word | None = None
    effect: Phrases = []
    targets: TargetsName | None = None


class ZeroPower(Special):
    trigger: TriggerText
    forecast_as: KnownTrigger | None = None


class ItemSheet(Named):
    effect: Phrases = []
    targets: TargetsName | None = None
    range: Reach | None = None
    count: Annotated[int, Field(ge=1, le=9), NUMBER] = 1

    @property
    def printed(self) -> Item | None:
        """Which of the four printed items it is, by its effect or else by its name."""
        words = self.effect or [self.name]
        is_plain = len(words) == 1 and self.targets is None and self.range is None
        return Item.__members__.get(fold(words[0]).upper()) if is_plain else None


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
    actions: Annotated[int, Field(ge=1, le=MAX_ACTIONS), NUMBER] = 1
    qualities: Annotated[Several[Quality], Field(max_length=12)] = []
    specials: Annotated[Several[Special], Field(max_length=MAX_SPECIALS)] = []
    zero_power: ZeroPower | None = None


class Evolution(FormSheet):
    name: Name
    stage: Stage
    heals: Annotated[int, Field(ge=0, le=MAX_HP), NUMBER, TRUE_FOR_ALL] = 0
    trigger: TriggerText | None = None
    forecast_as: KnownTrigger | None = None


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


class AnotherBeast(Another):
    zone: Name | None = None


class CriticalMove(EventEffects):
    obscure: Several[Name] = []
    terrain: ByName[Name, FeatureList] = {}
    environment: Annotated[Several[Factor], Field(max_length=8)] = []
    evolve: Several[Name] = []
    element: ByName[Name, Word] = {}


class ArcanaEvent(CriticalMove, EventSheet):
    """An event can do whatever a Critical Move can."""


class ArcanaCondition(ConditionSheet):
    rolls = {kind: (kind,) for kind in by_word(RollKind)} | {
        "attack": ("melee", "ranged"),
        "attacks": ("melee", "ranged"),
        "all": tuple(by_word(RollKind)),
    }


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
    group_initiative: bool | None = None


class ArcanaSettings(File):
    house_rules: HouseSheet = HouseSheet.model_construct()
    elements: Annotated[ByName[Name, Matchup], at_most(MAX_ELEMENTS)] | None = None
    conditions: ByName[Name, ArcanaCondition | None] = {}


Threshold = Annotated[int, word_from(("3", "6", "9"), "Gauge threshold")]


class EncounterSheet(ArcanaSettings, Scenario, EncounterFile):
    foes: Roster[BeastSheet]
    events: Annotated[Several[ArcanaEvent], at_most(MAX_ENCOUNTER_EVENTS)] = []  # type: ignore[assignment]
    zones: Annotated[Several[Zone], Field(max_length=MAX_ZONES)] = []
    surprised: SideName | None = None
    environment: Annotated[Several[Factor], Field(max_length=8)] = []
    critical_moves: ByName[Threshold, Annotated[Several[CriticalMove], at_most(12)]] = {}
    binder_attacks: Annotated[int, Field(ge=0, le=1000), NUMBER] = 0
