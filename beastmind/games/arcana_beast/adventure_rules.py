"""Arcana Beast's `AdventureRules`, put together from the Adventuring chapter in `adventuring`."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, cast

from beastmind.formats.documents import Where
from beastmind.rules.adventuring import (
    FAILURE,
    SUCCESS,
    AdventureRules,
    Flags,
    Progress,
    Prompt,
    TaskPrompt,
)
from beastmind.rules.parties import Notes, Party, Sheet
from .adventuring import attempts, growth, status
from .adventuring.attempts import Attempt, SceneState, TaskProgress
from .adventuring.challenges import skill_challenge
from .adventuring.creation import build_sheet
from .adventuring.downtime import downtime
from .adventuring.expedition import expedition
from .adventuring.exploration import Adventurer
from .adventuring.schema import AdventureHouseRules, Effects, Tasks
from .adventuring.social import social_encounter
from .adventuring.wild import FLIGHT, wild_encounter
from .state import BINDER
from .text.names import STATS

TASKS: dict[str, Callable[[SceneState, Any], Prompt[Attempt]]] = {
    "test": attempts.exploration_test,
    "social": social_encounter,
    "challenge": skill_challenge,
    "wild": wild_encounter,
    "downtime": downtime,
}
RESULTS = dict.fromkeys(TASKS, (SUCCESS, FAILURE)) | {
    "wild": (SUCCESS, FLIGHT, FAILURE),
    "downtime": (SUCCESS,),
}
RESTS = {
    "short": "Short Rest: 1 + Endurance HP and all Special Uses come back.",
    "long": "Long Rest: all HP and Stamina come back, and 1 Harm clears.",
    "unsafe": "Unsafe rest: half of the lost HP and Stamina come back, and 1 Harm clears.",
}
OBSERVED = 8  # how many beasts and binders an observation has room for
STAMINA_WEIGHT, HARM_WEIGHT = 0.25, 0.04  # in the party's health, where a beast's HP weigh 1
SEARCHED_NOTES = ("rested", "breather", "companions", "friends")  # those that the autopilot keeps


class ArcanaAdventureRules(AdventureRules):
    def partner_sheet(self, name: str) -> Sheet:
        return growth.partner_sheet(name)

    def member_sheet(self, sheet: Sheet, label: str) -> Sheet:
        return growth.member_sheet(sheet, label)

    def recruits(self, choice: Tasks) -> list[tuple[Where, object]]:
        return [(("wild", "beast"), choice.wild.beast)] if choice.wild else []

    def prompt(self, party: Party, choice: Tasks, progress: Progress, flags: Flags) -> TaskPrompt:
        scene = SceneState(party, cast(TaskProgress, progress), flags)
        kind = next(kind for kind in TASKS if getattr(choice, kind))
        prompt = TASKS[kind](scene, getattr(choice, kind))
        return attempts.as_options(scene, prompt, allow_costly=kind != "downtime")

    def apply_effects(self, party: Party, effects: Effects) -> tuple[Party, list[str]]:
        said = []
        for who, unit, change in (
            ("beast", "HP", effects.hp),
            ("binder", "Stamina", effects.stamina),
        ):
            if change:
                for one in status.adventurers(party):
                    party = status.adjust(party, one, change) if one.unit == unit else party
                verb = "loses" if change < 0 else "regains"
                said.append(f"Each {who} {verb} {abs(change)} {unit}.")
        if effects.harm:
            first = status.adventurers(party)[0]
            party = status.with_harm(party, first, status.harm(party, first) + effects.harm)
            said.append(f"{first.name} has {status.harm(party, first)} Harm.")
        party, found = status.give(party, effects.item)
        party, grown = growth.unlock(party, effects.unlock) if effects.unlock else (party, [])
        return party, said + found + grown

    def after_fight(self, party: Party) -> Party:
        """An extended scene's next section keeps the Gauge, and has Critical Moves of its own."""
        shared = party.status.get("", {}) | {"thresholds_fired": 0}
        return super().after_fight(replace(party, status=party.status | {"": shared}))

    def rest(self, party: Party, kind: str) -> tuple[Party, list[str]]:
        """There is one Short Rest after each encounter or challenge."""
        if kind == "short" and party.notes.get("rested", True) and not party.notes.get("breather"):
            return party, ["The party has had its Short Rest already."]
        return super().rest(party, kind)[0].with_notes(breather=False), [RESTS[kind]]

    def retire(self, party: Party) -> tuple[Party, list[str]]:
        """Enough Harm on either of a pair takes both out of the adventure."""
        limit = status.house_rule(party, "retiring_harm")
        harmed = [one for one in status.adventurers(party) if status.harm(party, one) >= limit]
        if not harmed:
            return party, []
        for one in harmed:  # so that they can travel again in the next adventure
            party = status.with_harm(party, one, limit - 1)
        sheets, leaving = party.sheets, dict.fromkeys(one.member for one in harmed)
        away = party.notes.get("away", {}) | {member: sheets.pop(member) for member in leaving}
        said = [f"With {limit} Harm, {member} is out of this adventure." for member in leaving]
        return party.with_sheets(sheets).with_notes(away=away), said

    def status_lines(self, party: Party) -> list[str]:
        def describe(one: Adventurer) -> str:
            harm = f", {status.harm(party, one)} Harm" if status.harm(party, one) else ""
            return f"{one.name} {status.points(party, one)}/{one.max_points} {one.unit}{harm}"

        return ["; ".join(map(describe, status.pair(party, member))) for member in party.members]

    def sheet_lines(self, party: Party) -> list[str]:
        lines, home = super().sheet_lines(party), status.notes(party).get("home")
        return [*lines, f"Friends at home: {', '.join(home)}"] if home else lines

    def extra_sheet_lines(self, party: Party, member: str) -> list[str]:
        lines = []
        for one in status.pair(party, member):
            ranks = ", ".join(f"{ability.name} {ability.rank}" for ability in one.abilities)
            if one.is_binder:
                stats = ", ".join(f"{s.title()} {n}" for s, n in zip(STATS, one.stats, strict=True))
                flaw = f"; Flaw: {one.flaw}" if one.flaw and one.name == member else ""
                lines.append(f"{one.name}: {stats}; Talents: {ranks or 'none'}{flaw}")
            elif ranks:
                lines.append(f"{one.name}'s ranks: {ranks}")
        return lines

    def health(self, party: Party) -> float:
        total = weights = 0.0
        for one in status.adventurers(party):
            weight = STAMINA_WEIGHT if one.who >= BINDER else 1
            share = status.points(party, one) / one.max_points
            total += weight * (share - HARM_WEIGHT * status.harm(party, one))
            weights += weight
        return max(0, total / weights)

    def features(self, party: Party, progress: Progress) -> list[float]:
        observed, features = status.adventurers(party)[:OBSERVED], list[float]()
        for one in observed:
            share = status.points(party, one) / one.max_points
            features += [1, one.is_binder, share, status.harm(party, one) / 3]
        features += [0, 0, 0, 0] * (OBSERVED - len(observed))
        features += [key in progress for key in ("paid", "missed", "tally", "step", "left")]
        score = cast(TaskProgress, progress).get("tally", {"needed": 1})
        return features + [score.get(key, 0) / score["needed"] for key in ("successes", "failures")]

    def representative(self, party: Party, health: float) -> Party:
        kept = {key: party.notes.get(key) for key in SEARCHED_NOTES if key in party.notes}
        party = replace(party, status={}, notes=cast(Notes, kept))
        for one in status.adventurers(party):
            party = status.with_points(party, one, max(1, round(health * one.max_points)))
        return party


ADVENTURE_RULES = ArcanaAdventureRules(
    "arcana-beast",
    {"binder": {"name": "No one"}},
    Effects,
    Tasks,
    AdventureHouseRules,
    RESULTS,
    build_sheet,
    expedition,
)
