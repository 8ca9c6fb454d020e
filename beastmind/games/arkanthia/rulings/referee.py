"""Arkanthia's `Referee`."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from beastmind.games.arkanthia.rulings import combatants as own
from beastmind.games.arkanthia.rulings import drafting
from beastmind.games.arkanthia.rulings.resting import ArkanthiaResting, CarriedFighter
from beastmind.games.arkanthia.rulings.roster import ArkanthiaRoster
from beastmind.games.arkanthia.sheets.build import ArkanthiaBuilder
from beastmind.games.arkanthia.state import POINT, Fight, Fighter
from beastmind.games.arkanthia.text.names import ArkanthiaNames
from beastmind.games.arkanthia.text.units import on_count
from beastmind.jit.records import Records
from beastmind.rules.core import Status
from beastmind.rules.rulings.context import Ruling
from beastmind.rules.rulings.referee import BEHAVIOR_HELP, OTHER_HELP, Referee


class ArkanthiaReferee(
    ArkanthiaRoster, ArkanthiaResting, Referee[ArkanthiaNames, Fighter, CarriedFighter]
):
    open_rulings = {*Referee.open_rulings, "condition", "place", "turn", "order", "join"}
    open_details = {"range", "name", "weapon", "deed", "chance", "metres", "to", "keeps_action"}
    vocabulary = [*own.CONDITIONS, "near", *Referee.vocabulary]
    bonus_ruling = "bonus"
    draft = staticmethod(drafting.draft)

    def list_rulings(self) -> list[Ruling]:
        return [
            Ruling(
                "hp NAME 5|-3", "set or adjust HP; too few knock out, and more bring round", self.hp
            ),
            Ruling("maxhp NAME 20|+5", "its maximum HP", self.max_hp),
            Ruling("condition NAME [no] down|unconscious", "give or lift one", own.condition),
            Ruling("place NAME 3 -2|near NAME", "move someone to x and y, at no cost", own.place),
            Ruling("range NAME 6|-2", "how many metres it moves in a turn", own.movement),
            Ruling(
                "initiative NAME 4.5|-1", "it acts at the new multiples from now", own.initiative
            ),
            Ruling("turn NAME 12|+2", "move its next turn to another count", own.turn),
            Ruling("order NAME first|last", "its place in its side on a shared count", own.order),
            Ruling("ammo NAME [WEAPON] 5|-1", "arrows or throws left", own.ammo),
            Ruling("bonus NAME +2|-2", "more or less skill on its next d20", own.bonus),
            Ruling(*BEHAVIOR_HELP, self.behavior),
            Ruling(
                "protect NAME TARGET", "make it Defensive, with that ally as its ward", own.protect
            ),
            Ruling(
                "add NAME [party|foes] [3 -2|near NAME]",
                "another like it, or one of the built-in cast",
                self.add,
            ),
            Ruling("join NAME", "bring in now one who is yet to join, or has left", own.join),
            Ruling("remove NAME", "take it off the field, unharmed", self.remove),
            Ruling(*OTHER_HELP, self.other),
            Ruling("rest short|long", "bring the party round, or heal and restock it", self.rest),
        ]

    def reminders(self, fight: Fight, names: ArkanthiaNames) -> list[str]:
        return [
            f"{names.of(fighter.slot)}: joins on count {on_count(fighter.joins_at)}."
            for fighter in fight.fighters[: fight.count]
            if fighter.status == Status.WAITING
        ]

    def dropped(self, records: Records) -> NDArray[Any]:
        return np.asarray(super().dropped(records) | records["fighters"]["woken"])

    def spent_between(self, before: Records, after: Records) -> dict[str, NDArray[Any]]:
        shots = before["weapons"]["ammo"] - after["weapons"]["ammo"]
        hp = super().spent_between(before, after)["HP"] / POINT
        return {"HP": hp, "ammo": shots.sum(axis=(1, 2))}


REFEREE = ArkanthiaReferee(ArkanthiaBuilder)
