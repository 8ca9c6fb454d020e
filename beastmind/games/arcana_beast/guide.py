"""Arcana Beast's `Guide`."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from beastmind.formats.documents import Where
from beastmind.games.arcana_beast.adventuring import attempts, growth, wellbeing
from beastmind.games.arcana_beast.adventuring.challenges import skill_challenge
from beastmind.games.arcana_beast.adventuring.creation import build
from beastmind.games.arcana_beast.adventuring.downtime import downtime
from beastmind.games.arcana_beast.adventuring.expedition import expedition
from beastmind.games.arcana_beast.adventuring.sheets import Deeds, Effects, HouseRules
from beastmind.games.arcana_beast.adventuring.social import social_encounter
from beastmind.games.arcana_beast.adventuring.wild import FLIGHT, wild_encounter
from beastmind.games.arcana_beast.text.names import STATS
from beastmind.rules.adventuring import FAILURE, SUCCESS, Flags, Guide, Progress, Question
from beastmind.rules.parties import Party, Sheet

DEEDS: dict[str, Callable[[attempts.Scene, Any], attempts.Turn]] = {
    "test": attempts.explore,
    "social": social_encounter,
    "challenge": skill_challenge,
    "wild": wild_encounter,
    "downtime": downtime,
}
RESTS = {
    "short": "Short Rest: 1 + Endurance HP and all Special Uses come back.",
    "long": "Long Rest: all HP and Stamina come back, and 1 Harm clears.",
    "unsafe": "Unsafe rest: half of the lost HP and Stamina come back, and 1 Harm clears.",
}
OBSERVED = 8  # beasts and binders
RESULTS = dict.fromkeys(DEEDS, (SUCCESS, FAILURE)) | {
    "wild": (SUCCESS, FLIGHT, FAILURE),
    "downtime": (SUCCESS,),
}


class ArcanaGuide(Guide):
    def partner(self, name: str) -> Sheet:
        return growth.partner(name)

    def enlist(self, sheet: Sheet, label: str) -> Sheet:
        return growth.enlist(sheet, label)

    def recruits(self, choice: Deeds) -> list[tuple[Where, Any]]:
        return [(("wild", "beast"), choice.wild.beast)] if choice.wild else []

    def ask(self, party: Party, choice: Deeds, progress: Progress, flags: Flags) -> Question:
        scene = attempts.Scene(party, progress, flags)
        kind = next(kind for kind in DEEDS if getattr(choice, kind))
        return attempts.question(scene, DEEDS[kind](scene, getattr(choice, kind)))

    def affect(self, party: Party, effects: Effects) -> tuple[Party, list[str]]:
        said = []
        for of_binders, change in ((False, effects.hp), (True, effects.stamina)):
            if change:
                for one in wellbeing.characters(party):
                    if one.is_binder == of_binders:
                        party = wellbeing.adjust(party, one, change)
                who, unit = ("binder", "Stamina") if of_binders else ("beast", "HP")
                said.append(
                    f"Each {who} {'loses' if change < 0 else 'regains'} {abs(change)} {unit}."
                )
        if effects.harm:
            first = wellbeing.characters(party)[0]
            party = wellbeing.with_harm(party, first, wellbeing.harm(party, first) + effects.harm)
            said.append(f"{first.name} has {wellbeing.harm(party, first)} Harm.")
        party, found = wellbeing.give(party, effects.item)
        party, grown = growth.unlock(party, effects.unlock) if effects.unlock else (party, [])
        return party, said + found + grown

    def after_fight(self, party: Party) -> Party:
        """The Gauge carries into an extended scene's next section, whose own Moves are all due."""
        shared = party.standing.get("", {}) | {"thresholds_fired": 0}
        return super().after_fight(replace(party, standing=party.standing | {"": shared}))

    def rest(self, party: Party, kind: str) -> tuple[Party, list[str]]:
        """There is one Short Rest after each encounter or challenge."""
        if kind == "short" and party.notes.get("rested", True) and not party.notes.get("breather"):
            return party, ["The party has had its Short Rest already."]
        return super().rest(party, kind)[0].noting(breather=False), [RESTS[kind]]

    def retire(self, party: Party) -> tuple[Party, list[str]]:
        return wellbeing.retire(party)

    def standing(self, party: Party) -> list[str]:
        return wellbeing.standing(party)

    def about(self, party: Party) -> list[str]:
        home = party.notes.get("home")
        return super().about(party) + ([f"Friends at home: {', '.join(home)}"] if home else [])

    def background(self, party: Party, member: str) -> list[str]:
        lines = []
        for one in wellbeing.pair(party, member):
            knacks = ", ".join(f"{knack.name} {knack.rank}" for knack in one.knacks)
            if one.is_binder:
                stats = ", ".join(f"{s.title()} {n}" for s, n in zip(STATS, one.stats, strict=True))
                flaw = f"; Flaw: {one.flaw}" if one.flaw and one.name == member else ""
                lines.append(f"{one.name}: {stats}; Talents: {knacks or 'none'}{flaw}")
            elif knacks:
                lines.append(f"{one.name}'s ranks: {knacks}")
        return lines

    def vigour(self, party: Party) -> float:
        return wellbeing.vigour(party)

    def features(self, party: Party, progress: Progress) -> list[float]:
        everyone = wellbeing.characters(party)[:OBSERVED]
        each = [
            (
                1,
                one.is_binder,
                wellbeing.points(party, one) / one.most,
                wellbeing.harm(party, one) / 3,
            )
            for one in everyone
        ] + [(0, 0, 0, 0)] * (OBSERVED - len(everyone))
        tally = progress.get("tally", {"needed": 1, "successes": 0, "failures": 0})
        return [
            *(share for shares in each for share in shares),
            *(key in progress for key in (attempts.PAID, attempts.MISSED, "tally", "step", "left")),
            *(tally[count] / tally["needed"] for count in ("successes", "failures")),
        ]

    def typical(self, party: Party, vigour: float) -> Party:
        return wellbeing.typical(party, vigour)


GUIDE: Guide = ArcanaGuide(
    "arcana-beast",
    {"binder": {"name": "No one"}},
    Effects,
    Deeds,
    HouseRules,
    RESULTS,
    build,
    expedition,
)
