"""The shape of an Arkanthia encounter file. Quantities come out in the record's whole units."""

import re
from fractions import Fraction
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import BeforeValidator, Field, PlainValidator

from beastmind.errors import InputError
from beastmind.formats.matching import fold, plain_minus
from beastmind.formats.numbers import as_thousands, separator_error
from beastmind.formats.schemas import NUMBER, ByName, Model, Name, Several, Text, at_most, one_of
from beastmind.rules.sheets.scenario import Another, ObjectiveSheet, Scenario
from beastmind.rules.sheets.schema import MAX_HP, CombatantSheet, EncounterFile, Roster
from ..actions import MAX_WEAPONS
from ..state import COUNT, D20, DAMAGE_DICE, MAX_DAMAGE_DICE, METRE, POINT, WHOLE, Kind
from .conditions import ArkanthiaCondition

CONTENT = Path(__file__).parent.parent / "content"
CAST = CONTENT / "cast.yaml"  # the built-in `heroes` and `foes`
MAX_METRES = 1000
MAX_ATTRIBUTE = 30  # and skill
MAX_LEVEL = 100
MAX_BONUS = 99
MAX_AMMO = 999
MAX_EFFECTS = 8  # of one weapon
INITIATIVES = (0.5, 100)


class Damage(NamedTuple):
    dice: int
    sides: int
    bonus: int


def _with_a_point(text: str) -> str:
    """3,5 is 3.5. A comma before three digits may mean thousands, and is left to be refused."""
    return re.sub(r"(?<=\d),(?=\d{1,2}(?!\d))", ".", text)


def read_amount(
    given: Any, what: str, unit: int, low: float, high: float, exact: bool = True
) -> int:
    """A decimal number, converted to the record's whole units. A length may end in `m`."""
    text = str(round(given, 4) if isinstance(given, float) else given)
    text = _with_a_point(plain_minus(text).strip()[:40])
    digits = text.removesuffix("m").strip()
    if isinstance(given, str) and (whole := as_thousands(digits)) and low <= whole <= high:
        raise separator_error(digits)
    if not re.fullmatch(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d{1,2})?( ?m)?", text):
        raise InputError(f'{what} is a number such as 3 or 3.5, not "{text}".')
    amount = Fraction(text.removesuffix("m"))
    if not Fraction(str(low)) <= amount <= high:
        raise InputError(f"{what} is from {low} to {high}, not {text}.")
    if (amount * unit).denominator != 1 and exact:
        raise InputError(f"{what} goes in steps of {1 / unit}, and {text} does not.")
    return round(amount * unit)


def _amount(what: str, unit: int, low: float, high: float, exact: bool = True) -> PlainValidator:
    return PlainValidator(
        lambda given: read_amount(given, what, unit, low, high, exact),
        json_schema_input_type=Annotated[float, Field(ge=low, le=high)],
    )


def _share(given: Any) -> int:
    text = _with_a_point(str(given).replace(" ", "")[:40])
    if re.fullmatch(r"\d+(\.\d+)?%?|\d+/[1-9]\d*", text):
        share = Fraction(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
        if share <= 1:
            return round(share * WHOLE)
    raise ValueError(f'a share is written as 1/3 or 75%, and is at most 100%, not "{text}".')


def read_damage(given: Any) -> Damage:
    text = plain_minus(str(given))[:40]
    # The game is German, and its dice are also written W8.
    parts = re.fullmatch(r"(\d*)[dw](\d+)([+-]\d+)?", text.lower().replace(" ", ""))
    if not parts:
        raise ValueError(f'damage is written as dice, such as d8 or 2d6+1, not "{text}".')
    damage = Damage(int(parts[1] or 1), int(parts[2]), int(parts[3] or 0))
    if damage.sides not in DAMAGE_DICE:
        raise ValueError(f"no d{damage.sides}. Choose from: d{', d'.join(map(str, DAMAGE_DICE))}.")
    if not 1 <= damage.dice <= MAX_DAMAGE_DICE:
        raise ValueError(f"damage is 1 to {MAX_DAMAGE_DICE} dice, not {damage.dice}.")
    if not -damage.dice <= damage.bonus <= MAX_BONUS:
        raise ValueError(f"the bonus of {text} must be from -{damage.dice} to +{MAX_BONUS}.")
    return damage


def _pair(given: Any) -> Any:
    if not isinstance(given, list) or len(given) != 2:
        raise ValueError("expected two numbers of metres in brackets, as in [6, 0].")
    return given


Attribute = Annotated[int, Field(ge=1, le=MAX_ATTRIBUTE), NUMBER]
Skill = Annotated[int, Field(ge=1, le=MAX_ATTRIBUTE), NUMBER]
Ammo = Annotated[int, Field(ge=0, le=MAX_AMMO), NUMBER]
Initiative = Annotated[int, _amount("initiative", COUNT, *INITIATIVES)]
Points = Annotated[int, _amount("HP", POINT, 1, MAX_HP)]
AnyPoints = Annotated[int, _amount("HP", POINT, 0, MAX_HP)]
Length = Annotated[int, _amount("a length in metres", METRE, 0.1, MAX_METRES, False)]
Coordinate = Annotated[int, _amount("a position in metres", METRE, -MAX_METRES, MAX_METRES, False)]
Pair = Annotated[tuple[Coordinate, Coordinate], BeforeValidator(_pair)]
Share = Annotated[int, PlainValidator(_share, json_schema_input_type=str | float)]
Dice = Annotated[Damage, PlainValidator(read_damage, json_schema_input_type=str)]
KindName = Annotated[Kind, one_of(Kind, "weapon kind")]


class WeaponFigures(Model):
    damage: Dice | None = None
    reach: Length | None = None
    ammo: Ammo | None = None


class WeaponSheet(WeaponFigures):
    other_names = {"effects": "effect"}

    kind: KindName
    skill: Skill
    name: Name | None = None
    effect: Annotated[Several[Text], at_most(MAX_EFFECTS)] = []


class FighterSheet(CombatantSheet):
    """A character or a creature."""

    bestiary = CAST
    name: Name
    level: Annotated[int, Field(ge=1, le=MAX_LEVEL), NUMBER] = 1
    strength: Attribute
    dexterity: Attribute
    constitution: Attribute
    intelligence: Attribute | None = None
    charisma: Attribute | None = None
    weapons: Annotated[Several[WeaponSheet], Field(max_length=MAX_WEAPONS)]
    initiative: Initiative | None = None
    hp: Points | None = None
    current_hp: AnyPoints | None = None
    range: Length | None = None
    dodge: Annotated[int, Field(ge=0, lt=D20), NUMBER] | None = None
    medicine: Annotated[int, Field(ge=0, le=D20), NUMBER] = 0
    position: Pair | None = None
    joins_at: Annotated[int, _amount("joins_at", COUNT, 0, 1000)] = 0


class HouseSheet(Model):
    hp_bonus: AnyPoints | None = None
    initiative_base: Initiative | None = None
    step: Share | None = None
    melee_reach: Length | None = None
    critical: Annotated[int, Field(ge=0, le=D20), NUMBER] | None = None
    fumble: Annotated[int, Field(ge=2, le=D20 + 1), NUMBER] | None = None
    knock_down: Share | None = None
    knockout_blow: Share | None = None
    unconscious_below: Share | None = None
    wakes_with: Share | None = None
    boost: Annotated[int, Field(ge=0, le=D20), NUMBER] | None = None
    fist_skill: Skill | None = None
    margin: Length | None = None
    round_limit: Annotated[int, Field(ge=1, le=1000), NUMBER] | None = None
    aggressive_flees_at: Share | None = None
    skittish_startles: Share | None = None
    pack_distance: Length | None = None
    weapons: ByName[KindName, WeaponFigures] = {}


class FieldSheet(Model):
    """The field's two edges on each axis."""

    x: Pair
    y: Pair


class PlaceSheet(Model):
    """A point and a radius, which may be written as [x, y] or [x, y, radius]."""

    other_names = dict.fromkeys(("at", "point", "centre", "center"), "position")

    name: Name | None = None
    position: Pair
    radius: Length = 2 * METRE

    @classmethod
    def __get_pydantic_json_schema__(cls, core: Any, handler: Any) -> Any:
        numbers = {"type": "array", "items": {"type": "number"}, "minItems": 2, "maxItems": 3}
        return {"anyOf": [handler(core), numbers]}

    @classmethod
    def from_short_form(cls, data: Any) -> Any:
        if isinstance(data, list):
            has_radius = len(data) == 3
            return {"position": data[:2], "radius": data[2]} if has_radius else {"position": data}
        if not isinstance(data, dict):
            example = f"{{name: {str(data)[:40]}, position: [6, 0], radius: 2}}"
            raise ValueError(f"a place is a point and a radius in metres, as in {example}.")
        if {"x", "y"} <= data.keys() and "position" not in data:
            rest = {key: value for key, value in data.items() if key not in ("x", "y")}
            return rest | {"position": [data["x"], data["y"]]}
        return data


class ArkanthiaObjective(ObjectiveSheet):
    hold: PlaceSheet | None = None  # type: ignore[assignment]
    escape: PlaceSheet | None = None  # type: ignore[assignment]

    @classmethod
    def from_short_form(cls, data: Any) -> Any:
        """`radius` may stand beside the point, as in {hold: [6, 0], radius: 2, rounds: 5}."""
        keys = {fold(str(key)): key for key in data} if isinstance(data, dict) else {}
        goal = keys.get("hold") or keys.get("escape")
        if goal and "radius" in keys and isinstance(data[goal], list):
            rest = {key: value for key, value in data.items() if key != keys["radius"]}
            return rest | {goal: {"position": data[goal], "radius": data[keys["radius"]]}}
        return super().from_short_form(data)


class Reinforcement(Another):
    position: Pair | None = None


class EncounterSheet(Scenario, EncounterFile):
    foes: Roster[FighterSheet]
    objective: Annotated[Several[ArkanthiaObjective], at_most(8)] = []  # type: ignore[assignment]
    conditions: ByName[Name, ArkanthiaCondition] = {}
    field: FieldSheet | None = None
    house_rules: HouseSheet = HouseSheet.model_construct()
