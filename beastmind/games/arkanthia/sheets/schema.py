"""The shape of an Arkanthia encounter file. Quantities come out in the record's whole units."""

import re
from fractions import Fraction
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import BeforeValidator, Field, PlainValidator

from beastmind.errors import InputError
from beastmind.formats.matching import plain_minus
from beastmind.formats.numbers import as_thousands, separator_error
from beastmind.formats.schemas import NUMBER, ByName, Model, Name, Several, one_of
from beastmind.rules.sheets.schema import MAX_HP, CombatantSheet, EncounterFile, Roster
from ..actions import MAX_WEAPONS
from ..state import COUNT, D20, DAMAGE_DICE, MAX_DAMAGE_DICE, METRE, POINT, WHOLE, Kind

CONTENT = Path(__file__).parent.parent / "content"
CAST = CONTENT / "cast.yaml"  # the built-in `heroes` and `foes`
MAX_METRES = 1000
MAX_BONUS = 99
MAX_AMMO = 999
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


def _damage(given: Any) -> Damage:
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


Attribute = Annotated[int, Field(ge=1, le=30), NUMBER]
Skill = Annotated[int, Field(ge=1, le=30), NUMBER]
Ammo = Annotated[int, Field(ge=0, le=MAX_AMMO), NUMBER]
Initiative = Annotated[int, _amount("initiative", COUNT, *INITIATIVES)]
Points = Annotated[int, _amount("HP", POINT, 1, MAX_HP)]
AnyPoints = Annotated[int, _amount("HP", POINT, 0, MAX_HP)]
Length = Annotated[int, _amount("a length in metres", METRE, 0.1, MAX_METRES, False)]
Coordinate = Annotated[int, _amount("a position in metres", METRE, -MAX_METRES, MAX_METRES, False)]
Pair = Annotated[tuple[Coordinate, Coordinate], BeforeValidator(_pair)]
Share = Annotated[int, PlainValidator(_share, json_schema_input_type=str | float)]
Dice = Annotated[Damage, PlainValidator(_damage, json_schema_input_type=str)]
KindName = Annotated[Kind, one_of(Kind, "weapon kind")]


class WeaponFigures(Model):
    damage: Dice | None = None
    reach: Length | None = None
    ammo: Ammo | None = None


class WeaponSheet(WeaponFigures):
    kind: KindName
    skill: Skill
    name: Name | None = None


class FighterSheet(CombatantSheet):
    """A character or a creature."""

    bestiary = CAST
    name: Name
    level: Annotated[int, Field(ge=1, le=100), NUMBER] = 1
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


class EncounterSheet(EncounterFile):
    foes: Roster[FighterSheet]
    field: FieldSheet | None = None
    house_rules: HouseSheet = HouseSheet.model_construct()
