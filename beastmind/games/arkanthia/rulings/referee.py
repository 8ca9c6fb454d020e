"""Arkanthia's `Referee`."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from beastmind.games.arkanthia.rulings import combatants, drafting, resting, scene
from beastmind.games.arkanthia.sheets.schema import EncounterSheet, Team
from beastmind.games.arkanthia.state import POINT, Fight
from beastmind.games.arkanthia.text.names import Names
from beastmind.games.arkanthia.text.players import PlayersTelling
from beastmind.games.arkanthia.text.status import fighters_of
from beastmind.games.arkanthia.text.units import on_count
from beastmind.jit.records import Records, word
from beastmind.rules.core import Behavior, Side, Status
from beastmind.rules.dice import Event
from beastmind.rules.rulings.referee import Referee, Ruling

RULINGS = [
    Ruling(
        "hp NAME 5|-3", "set or adjust HP; too few knock out, and more bring round", combatants.hp
    ),
    Ruling("maxhp NAME 20|+5", "its maximum HP", combatants.max_hp),
    Ruling("condition NAME [no] down|unconscious", "give or lift one", combatants.condition),
    Ruling("place NAME 3 -2|near NAME", "move someone to x and y, at no cost", combatants.place),
    Ruling("range NAME 6|-2", "how many metres it moves in a turn", combatants.movement),
    Ruling(
        "initiative NAME 4.5|-1", "it acts at the new multiples from now", combatants.initiative
    ),
    Ruling("turn NAME 12|+2", "move its next turn to another count", combatants.turn),
    Ruling("order NAME first|last", "its place in its side on a shared count", combatants.order),
    Ruling("ammo NAME [WEAPON] 5|-1", "arrows or throws left", combatants.ammo),
    Ruling("bonus NAME +2|-2", "more or less skill on its next d20", combatants.bonus),
    Ruling(
        "behavior NAME BEHAVIOR", "change how it is played; none plays to win", combatants.behavior
    ),
    Ruling(
        "protect NAME TARGET", "make it Defensive, with that ally as its ward", combatants.protect
    ),
    Ruling(
        "add NAME [party|foes] [3 -2|near NAME]",
        "another like it, or one of the built-in cast",
        scene.add,
    ),
    Ruling("join NAME", "bring in now one who is yet to join, or has left", scene.join),
    Ruling("remove NAME", "take it off the field, unharmed", scene.remove),
    Ruling("other TEXT", "spend the turn on something else, and log it", scene.other),
    Ruling("rest short|long", "bring the party round, or heal and restock it", resting.rest),
]


class ArkanthiaReferee:
    rulings: Mapping[str, Ruling] = {ruling.usage.split()[0]: ruling for ruling in RULINGS}
    rests: Mapping[str, str] = resting.RESTS
    open_rulings: Collection[str] = {
        *("hp", "condition", "place", "turn", "order", "add", "join", "remove", "other", "rest"),
    }
    open_details: Collection[str] = {
        *("range", "name", "weapon", "deed", "chance", "metres", "to", "keeps_action"),
    }
    vocabulary: Sequence[str] = ["down", "unconscious", "near", *map(word, Behavior)]
    file_type: Any = EncounterSheet
    party_type: Any = Team
    draft = staticmethod(drafting.draft)
    carry_in = staticmethod(resting.carry_in)

    def grant(self, word: str) -> str | None:
        return f"bonus {{}} {word}" if re.fullmatch(r"[+-][0-9]", word) else None

    def usual(self, fight: Fight) -> int | None:
        return None

    def counted_faces(self, typed: str, roll: dict[str, Any]) -> list[int] | None:
        return None

    def reminders(self, fight: Fight, names: dict[str, Any]) -> list[str]:
        return [
            f"{Names(names).of(fighter.slot)}: joins on count {on_count(fighter.joins_at)}."
            for fighter in fighters_of(fight)
            if fighter.status == Status.WAITING
        ]

    def question(self, fight: Fight, names: dict[str, Any]) -> str | None:
        return None

    def in_view(self, fight: Fight) -> list[int]:
        return [
            int(one.slot)
            for one in fighters_of(fight)
            if one.side == Side.PARTY or one.status == Status.ACTIVE
        ]

    def roll_for_players(self, roll: dict[str, Any]) -> dict[str, Any]:
        return {"target": roll["target"], "text": roll["text"]}

    def for_players(
        self, fight: Fight, names: dict[str, Any], events: Sequence[Event]
    ) -> list[str]:
        party = [fighter.slot for fighter in resting.party(fight)]
        return PlayersTelling(Names(names), events, party).lines

    def carried(self, fight: Fight, names: dict[str, Any]) -> dict[str, dict[str, Any]]:
        return resting.carried(fight, Names(names))

    def dropped(self, records: Records) -> NDArray[Any]:
        fighters = records["fighters"]
        return np.asarray((fighters["status"] == int(Status.OUT)) | fighters["woken"])

    def spent(self, start: Records, records: Records) -> dict[str, NDArray[Any]]:
        party = slice(len(resting.party(start[0])))  # who are always listed first
        before, after = start["fighters"][:, party], records["fighters"][:, party]
        shots = before["weapons"]["ammo"] - after["weapons"]["ammo"]
        return {
            "HP": np.maximum(before["hp"] - after["hp"], 0).sum(axis=1) / POINT,
            "ammo": shots.sum(axis=(1, 2)),
        }


REFEREE: Referee = ArkanthiaReferee()
