"""The character builder for a partner and binder. The rulebook has none: this is a house rule."""

import re
from collections.abc import Mapping

from beastmind.errors import InputError
from beastmind.formats.documents import Document
from beastmind.formats.matching import spelling
from beastmind.formats.schemas import MAX_NAME
from beastmind.rules.adventuring import Asker
from beastmind.rules.parties import Sheet
from ..sheets.build import ArcanaBuilder, built_in_settings
from ..text.names import STATS
from .schema import tables

POINTS, HIGHEST = 14, 4
BINDER_BEST = (4, 3)  # and 2 in the rest
SPECIAL_RANK, ZERO_POWER_RANK = 2, 3
OWN, OWN_EFFECT, DONE = "my own numbers", "my own mix", "nothing"


def _numbers(typed: str) -> list[int]:
    numbers = [int(digit) for digit in re.sub(r"[^0-9]", "", typed)]
    if len(numbers) != len(STATS) or not all(1 <= number <= HIGHEST for number in numbers):
        raise InputError(f"type five numbers from 1 to {HIGHEST}.")
    if sum(numbers) != POINTS:
        raise InputError(f"those come to {sum(numbers)}, and must come to {POINTS}.")
    return numbers


def _stats(ask: Asker) -> dict[str, int]:
    builds = tables()["builds"]
    order = ", ".join(stat.title() for stat in STATS)
    options = {
        name: f"{' '.join(map(str, build['stats']))}  {build['about']}"
        for name, build in builds.items()
    }
    chosen = ask.option(f"Its build ({order})", options | {OWN: f"{POINTS} points to share"})
    numbers = builds[chosen]["stats"] if chosen in builds else None
    numbers = numbers or _numbers(ask.text(order, "3 3 3 3 2", _numbers))
    return dict(zip(STATS, numbers, strict=True))


def _two(ask: Asker, questions: tuple[str, str], options: Mapping[str, str]) -> tuple[str, str]:
    first = ask.option(questions[0], options)
    return first, ask.option(questions[1], {k: v for k, v in options.items() if k != first})


def _binder(ask: Asker, partner: str) -> Sheet:
    def distinct(name: str) -> None:
        if spelling(name) == spelling(partner):
            raise InputError("your partner has that name.")

    binder: Sheet = {"name": ask.text("Your binder's name", "Robin", distinct)}
    best = _two(ask, ("Your best stat", "Your second best"), tables()["binder_stats"])
    talents = {name: stat.title() for name, stat in tables()["talents"].items()}
    binder |= dict(zip(best, BINDER_BEST, strict=True))
    binder["talents"] = list(_two(ask, ("A Talent", "Another Talent"), talents))
    return binder | {"flaw": ask.option("Your Flaw", tables()["flaws"])}


def _check_effect(typed: str) -> None:
    special = {"name": "Trial", "rank": 1, "range": "ranged", "effect": _phrases(typed)}
    data = {"party": {"based_on": "Ember", "specials": [special]}, "foes": "Mudpup"}
    built = ArcanaBuilder.read(Document(data, subject="the Special's"), "arcana-beast")
    if built.not_simulated():
        raise InputError("the rules cannot play that. Try phrases such as: drain, damage 2, push.")


def _phrases(typed: str) -> list[str]:
    return [part.strip() for part in typed.split(",") if part.strip()]


def _attack(ask: Asker, sheet: Sheet, kind: str, usual_name: str) -> Sheet:
    conditions = tables()["conditions"]
    options = tables()["effects"] | {name: one["notes"] for name, one in conditions.items()}
    effect = ask.option(f"What its {kind} does", options | {OWN_EFFECT: "such as: poison, push"})
    if effect in conditions:  # the sheet carries the condition, so that it works in any fight
        (own,) = sheet.setdefault("bestiary", [{"conditions": {}}])
        own["conditions"][effect] = conditions[effect]["rule"]
    typed = effect == OWN_EFFECT and ask.text("Its effects, with commas", "drain", _check_effect)
    taken = [one["name"] for one in sheet.get("specials", [])]

    def distinct(name: str) -> None:
        if spelling(name) in map(spelling, taken):
            raise InputError("it has a Special of that name.")

    return {
        "name": ask.text(f"The {kind.removesuffix(' Attack')}'s name", usual_name, distinct),
        "rank": SPECIAL_RANK,
        "range": "melee" if sheet["brawn"] > sheet["technique"] else "ranged",
        "effect": _phrases(typed) if typed else effect,
    }


def _add_special(ask: Asker, sheet: Sheet) -> None:
    usual = f"{sheet['element'].title()} {'Surge' if 'specials' in sheet else 'Burst'}"
    special = _attack(ask, sheet, "Special Attack", usual)
    sheet.setdefault("specials", []).append(special)


def _add_quality(ask: Asker, sheet: Sheet) -> None:
    own, known = sheet.setdefault("qualities", []), tables()["qualities"]
    left = [name for name in known if all(name != one["name"] for one in own)]
    name = ask.option("A Quality", {name: known[name]["about"] for name in left})
    keys = {key: known[name][key] for key in ("applies_to", "effect") if key in known[name]}
    own.append({"name": name, "rank": 1} | keys)


def _add_zero_power(ask: Asker, sheet: Sheet) -> None:
    power = _attack(ask, sheet, "Zero Power", "Last Resort") | {"rank": ZERO_POWER_RANK}
    sheet["zero_power"] = power | {"trigger": ask.option("Its trigger", tables()["triggers"])}


def _add_evolution(ask: Asker, sheet: Sheet) -> None:
    name = ask.text("Its name at Stage 2", f"Greater {sheet['name']}"[:MAX_NAME])
    stats = {stat: f"from {sheet[stat]} to {sheet[stat] + 1}" for stat in STATS}
    raised = _two(ask, ("A stat that grows", "Another"), stats)
    form = {"name": name, "stage": 2} | {stat: sheet[stat] + 1 for stat in raised}
    sheet["evolutions"] = [form | {"trigger": ask.option("Its trigger", tables()["triggers"])}]


EXTRAS = {
    "an evolution": (_add_evolution, "a Stage 2 form, which it takes in a fight"),
    "a second Special": (_add_special, "its Specials share their Uses"),
    "a second Quality": (_add_quality, "something that is always true of it"),
    "a Zero Power": (_add_zero_power, "one great attack a fight, when its moment comes"),
}


def build_sheet(ask: Asker) -> Sheet:
    name = ask.text("Your partner's name", "Pip")
    chart = built_in_settings().elements or {}
    elements = {key: f"strong against {' and '.join(row.strong)}" for key, row in chart.items()}
    sheet: Sheet = {
        "name": name,
        "stage": 1,
        "element": ask.option("Its element", elements),
        "classification": ask.option("Its Classification", tables()["classifications"]),
    }
    sheet |= _stats(ask)
    _add_quality(ask, sheet)
    _add_special(ask, sheet)
    sheet["binder"] = _binder(ask, name)
    left = {extra: about for extra, (_, about) in EXTRAS.items()}
    while left and (extra := ask.option("Anything more", {DONE: "it is ready"} | left)) != DONE:
        EXTRAS[extra][0](ask, sheet)
        del left[extra]
    return sheet
