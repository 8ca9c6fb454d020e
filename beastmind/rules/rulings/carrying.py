"""Keeping the damage taken when a maximum changes, by a ruling or on the sheet between fights."""


def keeping_damage(left: int, old_maximum: int | None, maximum: int, least: int = 1) -> int:
    """What is left of the new maximum. It takes no one below `least`, and brings no one back.

    0.1.0 stored no old maximum.
    """
    if left < 0:
        raise ValueError(f"{left} is less than nothing")
    damage = max(0, int(maximum if old_maximum is None else old_maximum) - int(left))
    return min(maximum, max(least, maximum - damage)) if left else 0
