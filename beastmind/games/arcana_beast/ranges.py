"""Range checks for stored fights: the bounds that the compiled rules rely on."""

from typing import Any

from beastmind.rules.core import Behavior, Side
from beastmind.rules.ranges import LARGE, Fields
from beastmind.rules.slots import NOBODY
from .combat.conditions import HOME_MADE, PRINTED_CONDITIONS
from .combat.critical_moves import THRESHOLDS
from .state import (
    ATTACKS,
    BINDER,
    FEATURES,
    FIRST_HOME_MADE,
    MAX_CRITICAL_EFFECTS,
    MAX_ELEMENTS,
    MAX_HOME_MADE_EFFECTS,
    MAX_ZONES,
    ROLL_KINDS,
    STAGES,
    USUAL_AMOUNT,
    Change,
    Phase,
)

ANY_CONDITIONS = PRINTED_CONDITIONS | HOME_MADE


def _check_beasts(fields: Fields) -> None:
    zones, elements = fields["zone_count"], fields["element_count"]
    fields.within("beasts.top_stage", 0, STAGES - 1)
    fields.within("beasts.stage", 0, fields["beasts.top_stage"])
    fields.within("beasts.zone", 0, zones - 1)
    fields.within("beasts.protects_zone", NOBODY, zones - 1)
    fields.within("beasts.place", 0, fields.count - 1)
    fields.within("beasts.rolls_with", 0, fields.count)
    fields.within("beasts.last_round", 0, fields["round_number"])
    fields.sets_of_combatants("beasts.flanked_by", "beasts.guards", "beasts.assists")
    fields.sets_of_combatants("beasts.binder.guards", "beasts.poisoned_by", "teams.knocked_out")
    effects = FIRST_HOME_MADE + fields["effect_count"].astype(int) - 1
    fields.within("beasts.binder.home_made_items.effect", 0, effects)
    for held in ("conditions", "expiring"):
        fields.within(f"beasts.{held}", 0, ANY_CONDITIONS)
    for amount in (
        "shield",
        "hp",
        "harm",
        "poison",
        "binder.stamina",
        "binder.harm",
        "binder.items",
    ):
        fields.within(f"beasts.{amount}", 0, LARGE)
    for form in ("beasts.forms", "beasts.binder.form"):
        fields.within(f"{form}.element", 0, elements)
        fields.within(f"{form}.attacks.element", 0, elements)
        fields.within(f"{form}.attacks.effect", 0, effects)
        fields.within(f"{form}.touch", 0, effects)
        for conditions in ("critical_conditions", "critical_in_melee", "critical_at_range"):
            fields.within(f"{form}.{conditions}", 0, ANY_CONDITIONS)
        for amount in ("armor", "regenerate", "shield", "extra_actions"):
            fields.within(f"{form}.{amount}", 0, LARGE)
        fields.within(f"{form}.max_hp", 1, LARGE, fields[f"{form}.listed"])
        for attacks in ("attacks", "damaging", "long_range"):
            fields.within(f"{form}.arsenal.{attacks}", 0, (1 << ATTACKS) - 1)
        for stat in ("brawn", "endurance", "agility", "spirit", "technique"):
            fields.within(f"{form}.{stat}", 0, LARGE)


def _check_effects(fields: Fields) -> None:
    fields.within("effect_count", 0, MAX_HOME_MADE_EFFECTS)
    fields.within("effects.conditions", 0, ANY_CONDITIONS)
    fields.sets_of_combatants("effects.summons")
    for amount in ("effects.damage", "conditions.damage", "conditions.heal"):
        fields.within(amount, 0, LARGE)
    for amount in ("effects.heal", "effects.shield"):
        fields.within(amount, USUAL_AMOUNT, LARGE)


def _check_critical_moves(fields: Fields) -> None:
    fields.within("thresholds_fired", 0, len(THRESHOLDS))
    fields.within("critical_effect_count", 0, MAX_CRITICAL_EFFECTS)
    subjects_and_values: dict[Change, tuple[Any, Any]] = {
        Change.OBSCURE: (fields["zone_count"], 1),
        Change.TERRAIN: (fields["zone_count"], 1 << FEATURES),
        Change.ENVIRONMENT: (len(Side), ROLL_KINDS),
        Change.REINFORCE: (fields.count, 1),
        Change.EVOLVE: (fields.count, 1),
        Change.ELEMENT: (fields.count, fields["element_count"] + 1),
        Change.BEHAVIOR: (fields.count, len(Behavior)),
    }
    for change, (subjects, values) in subjects_and_values.items():
        of_this_kind = fields["critical_effects.change"] == change
        fields.within("critical_effects.subject", 0, subjects - 1, of_this_kind)
        fields.within("critical_effects.value", 0, values - 1, of_this_kind)


def check(fields: Fields) -> None:
    fields.within("zone_count", 1, MAX_ZONES)
    fields.within("element_count", 0, MAX_ELEMENTS)
    fields.within("gauge", 0, LARGE)
    fields.within("objective.place", 0, fields["zone_count"] - 1)
    _check_effects(fields)
    _check_beasts(fields)
    _check_critical_moves(fields)

    last, intercepting = fields.count - 1, fields["phase"] == Phase.INTERCEPT
    fields.within("turn.beast", 0, last)
    fields.within("turn.attack", 0, ATTACKS - 1)
    fields.within("turn.target", BINDER * intercepting, BINDER + last)
    fields.within("turn.target", 0, last, fields["phase"] == Phase.HEALING_TOUCH)
    fields.within("turn.target", 0, last, fields["turn.target"] < BINDER)
    fields.within("teams.chain.target", NOBODY, BINDER + last)
    fields.within("teams.chain.target", NOBODY, last, fields["teams.chain.target"] < BINDER)
