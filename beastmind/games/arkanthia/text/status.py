"""Combatants as they stand, and the coming turns."""

from itertools import groupby

from beastmind.games.arkanthia.combat.count import multiple_after, place_on_count
from beastmind.games.arkanthia.combat.ground import distance, spot_of
from beastmind.games.arkanthia.combat.weapons import is_missile
from beastmind.games.arkanthia.combat.wounds import knock_down_damage, knockout_damage
from beastmind.games.arkanthia.state import ENDLESS, METRE, Fight, Fighter
from beastmind.games.arkanthia.text.names import Names
from beastmind.games.arkanthia.text.units import (
    about,
    dice_in_words,
    metres,
    number,
    on_count,
    points,
)
from beastmind.jit.records import word
from beastmind.rules.core import Behavior, Side, Status
from beastmind.rules.labels import unnumbered
from beastmind.rules.text.menus import Sheet

COUNTS_SHOWN = 5


def fighters_of(fight: Fight) -> list[Fighter]:
    return list(fight.fighters[: fight.count])


def _weapons(names: Names, fight: Fight, fighter: Fighter) -> list[str]:
    lines = []
    for which, weapon in enumerate(fighter.weapons[: fighter.weapon_count]):
        parts = [f"skill {weapon.skill}", dice_in_words(weapon.dice, weapon.sides, weapon.bonus)]
        if is_missile(weapon) or weapon.reach != fight.house.melee_reach:
            parts.append(f"reach {metres(weapon.reach)}")
        lines.append(f"{names.weapon(fighter.slot, which)} ({', '.join(parts)})")
    return lines


def _about(names: Names, fight: Fight, fighter: Fighter) -> list[str]:
    sheet = names.sheet(fighter.slot)
    summary = [f"level {fighter.level}", f"initiative {on_count(fighter.initiative)}"]
    summary += [word(Behavior(fighter.behavior)).title()] if fighter.behavior else []
    scores = [f"{name.title()} {score}" for name, score in sheet["attributes"].items()]
    scores += [f"Dodge {fighter.dodge}", *[f"Medicine {fighter.medicine}"] * bool(fighter.medicine)]
    return [
        f"{sheet['name']}: {', '.join(summary + _weapons(names, fight, fighter))}.",
        f"{', '.join(scores)}.",
        f"Runs {metres(fighter.range)}, or steps {metres(fighter.step)} and acts,"
        f" and so strikes from {metres(fighter.striking_distance)}.",
        f"Knocked down by a hit of {knock_down_damage(fight, fighter)},"
        f" and as things stand knocked out by one of {knockout_damage(fight, fighter)}.",
        *filter(None, [sheet["notes"]]),
    ]


def standing(names: Names, fight: Fight, fighter: Fighter) -> Sheet:
    status, actor = Status(fighter.status), fight.fighters[fight.actor]
    ammo = {
        names.weapon(fighter.slot, which): int(weapon.ammo)
        for which, weapon in enumerate(fighter.weapons[: fighter.weapon_count])
        if weapon.ammo != ENDLESS
    }
    gap = distance(spot_of(actor), spot_of(fighter))
    where = [about(gap)] * bool(fighter.slot != actor.slot)
    secret = [f"{name}: {left} left" for name, left in ammo.items()]
    secret += [f"next roll {fighter.granted:+}"] if fighter.granted else []
    return Sheet(
        names.of(fighter.slot),
        word(Side(fighter.side)),
        word(status or Status.ACTIVE),
        points(fighter.hp),
        points(fighter.max_hp),
        ["down"] * bool(fighter.down) + ["unconscious"] * (status == Status.OUT),
        {
            "level": int(fighter.level),
            "initiative": on_count(fighter.initiative),
            "position": [number(part, METRE) for part in spot_of(fighter)],
            "ammo": ammo,
        },
        where + secret,
        _about(names, fight, fighter),
        tuple(where),
        word(Behavior(fighter.behavior)) if fighter.behavior else "",
    )


def _together(labels: list[str]) -> str:
    """Such as "Silvio, Bandit 1 2 3"."""
    runs = ((stem, list(run)) for stem, run in groupby(labels, unnumbered))
    return ", ".join(stem + "".join(label[len(stem) :] for label in run) for stem, run in runs)


def coming_turns(names: Names, fight: Fight) -> str:
    """Less any that is suspended, and those of anyone yet to join."""
    turns: dict[int, list[str]] = {}
    for fighter in sorted(fighters_of(fight), key=place_on_count):
        count = int(fighter.next_turn)
        for turn in range(COUNTS_SHOWN + 1 if fighter.status == Status.ACTIVE else 0):
            if turn or not fighter.down:
                turns.setdefault(count, []).append(names.of(fighter.slot))
            count = int(multiple_after(count, fighter.initiative))
    soonest = sorted(turns)[:COUNTS_SHOWN]
    return " | ".join(f"{on_count(count)}: {_together(turns[count])}" for count in soonest)
