"""Carrying damage from one fight to the next, where the sheet may have changed in between."""


def with_same_damage(left: int, old_maximum: int | None, maximum: int, least: int = 1) -> int:
    """What is left of the new maximum. No change of a sheet takes anyone below `least`, or revives.

    0.1.0 stored no old maximum.
    """
    if left < 0:
        raise ValueError(f"{left} is less than nothing")
    damage = max(0, (maximum if old_maximum is None else old_maximum) - left)
    return min(maximum, max(least, maximum - damage)) if left else 0
