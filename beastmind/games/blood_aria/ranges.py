"""Range checks for stored fights: the bounds that the compiled rules rely on."""

from beastmind.rules.core import Side
from beastmind.rules.ranges import LARGE, Fields
from .state import MAX_CONDITIONS, MAX_INTENSITY, MAX_STARS, MAX_WOUNDS, Aimed, Rung


def check(fields: Fields) -> None:
    fields.combatant_or_nobody("cast.guardian", "cast.target")
    fields.sets_of_combatants("cast.pressed_by", "cast.met")
    fields.within("held.intent", Aimed.STRIKE, Aimed.GUARD)
    fields.within("held.target", 0, fields.count - 1)
    fields.within("cast.last_beat", 0, fields["round_number"])
    fields.within("cast.max_composure", 1, LARGE, fields.present)
    fields.within("cast.composure", 0, fields["cast.max_composure"])
    fields.within("cast.wound_count", 0, MAX_WOUNDS)
    fields.within("cast.wounds", 0, LARGE)
    fields.within("blood", 0, LARGE)
    for amount in ("wound_names", "house.beat_limit", "house.hit_points_per_progress"):
        fields.within(amount, 1, LARGE)
    fields.within("house.decisive_progress", 1, 10)
    fields.within("house.clean_hit_margin", -20, -1)
    fields.within("house.hit_by_intensity", 1, LARGE)

    for beat in ("deadline", "cast.deadline", "cast.countdown", "objective.rounds"):
        fields.within(beat, 0, LARGE)
    fields.within("closed_beat", 0, fields["round_number"])
    fields.within("condition_count", 0, MAX_CONDITIONS)
    in_use = (1 << fields["condition_count"].astype(int)) - 1
    for conditions in ("cast.conditions", "cast.inflicts", "event_conditions.conditions"):
        fields.within(conditions, 0, in_use)
    for amount in ("conditions.damage", "conditions.heal", "conditions.turns"):
        fields.within(amount, 0, LARGE)
    fields.sets_of_combatants("event_conditions.subjects")

    creatures = fields.present & (fields["cast.side"] == Side.FOES)
    fields.within("cast.intensity", 1, MAX_INTENSITY, creatures)
    fields.within("cast.stars", 1, MAX_STARS, creatures)
    fields.within("cast.rung", Rung.EASY, Rung.BRUTAL)
    fields.within("cast.strike_rung", Rung.EASY, Rung.BRUTAL)
