"""Blood Aria's `Referee`."""

from functools import partial
from typing import Any

from numpy.typing import NDArray

from beastmind.games.blood_aria.rulings import combatants as own
from beastmind.games.blood_aria.rulings import drafting
from beastmind.games.blood_aria.rulings.resting import BloodAriaResting, CarriedWanderer
from beastmind.games.blood_aria.rulings.roster import BloodAriaRoster
from beastmind.games.blood_aria.sheets.build import BloodAriaBuilder
from beastmind.games.blood_aria.state import BloodSource, Character, Fight, Phase, Rung, SceneCosts
from beastmind.games.blood_aria.text.describe import dice_in_words, held_outcome
from beastmind.games.blood_aria.text.menu import usual_choice
from beastmind.games.blood_aria.text.names import BloodAriaNames
from beastmind.jit.records import Records, fields_of, holds, word
from beastmind.rules.core import Winner
from beastmind.rules.rulings.combatants import ORDER_USAGE
from beastmind.rules.rulings.context import Ruling
from beastmind.rules.rulings.referee import BEHAVIOR_HELP, OTHER_HELP, Referee
from beastmind.rules.text.narrator import PendingRoll

REFILLS = {
    "feed": (BloodSource.FEEDING, "1 reputation"),
    "oath": (BloodSource.OATH, "a debt"),
    "cut": (BloodSource.CUTTING, "maximum composure"),
}
RUNGS = [word(rung) for rung in Rung]


class BloodAriaReferee(
    BloodAriaRoster, BloodAriaResting, Referee[BloodAriaNames, Character, CarriedWanderer]
):
    open_rulings = {
        *("hp", "composure", "progress", "wound", "heal", "debts", "reputation", "blood"),
        *("condition", "aim", "order", "scene", "limit", "add", "remove", "other", "rest"),
    }
    open_details = {"name"}  # `chances` would give a threshold away
    vocabulary = [*own.CONDITIONS, *RUNGS, *Referee.vocabulary]
    bonus_ruling = "edge"
    draft = staticmethod(drafting.draft)
    usual = staticmethod(usual_choice)

    def list_rulings(self) -> list[Ruling]:
        return [
            Ruling("hp NAME 5|-3", "composure, or the progress to go against a creature", self.hp),
            Ruling("composure NAME 5|-3", "the same; above 0 it brings anyone back", self.hp),
            Ruling(
                "maxhp NAME 8|+2", "maximum composure, or the progress that beats it", self.max_hp
            ),
            Ruling("progress NAME 2|+1", "the progress made against a creature", self.progress),
            Ruling("wound NAME [TEXT]", "write a wound on the sheet", own.wound),
            Ruling("heal NAME [WOUND]", "strike off one wound, or all", own.heal),
            Ruling("debts NAME 1|+1", "set or adjust debts", own.debts),
            Ruling("reputation NAME +1|-1", "adjust reputation", own.reputation),
            Ruling("blood 3|-1", "set or adjust the blood dice", own.blood),
            *(
                Ruling(
                    f"{verb} NAME", f"refill the blood, for {price}", partial(own.refill, source)
                )
                for verb, (source, price) in REFILLS.items()
            ),
            Ruling("edge NAME +1|-1", "more or less edge on its next roll", own.edge),
            Ruling(
                "threshold NAME 13|hard",
                "of a wanderer's next roll, or of all rolls against a creature",
                own.threshold,
            ),
            Ruling("intensity NAME 4|+1", "a creature's threshold and hit", own.intensity),
            Ruling("condition NAME [no] CONDITION", ", ".join(own.CONDITIONS), own.condition),
            Ruling("aim NAME TARGET", "change whom a creature presses", own.aim),
            Ruling(*BEHAVIOR_HELP, self.behavior),
            Ruling(ORDER_USAGE, "when it chooses, within its side", self.order),
            Ruling("scene [no] cornered|extraordinary", "change the situation", own.scene),
            Ruling("limit 6|+1", "how many beats the scene may last", own.beat_limit),
            Ruling("add NAME", "another like it, or one of the built-in sheets", self.add),
            Ruling("remove NAME", "take it out of the scene, at no cost", self.remove),
            Ruling(*OTHER_HELP, self.other),
            Ruling(
                "rest scene|adventure", "composure comes back; or that and the blood", self.rest
            ),
        ]

    def grant(self, word: str) -> str | None:
        return f"threshold {{}} {word}" if word in RUNGS else super().grant(word)

    def counted_faces(self, typed: str, roll: PendingRoll) -> list[int] | None:
        return [10] if typed == "0" else None  # as a d10 is marked

    def reminders(self, fight: Fight, names: BloodAriaNames) -> list[str]:
        if fight.winner == Winner.NONE or fight.blood >= fight.house.most_blood:
            return []
        left = [
            f"{verb} NAME ({price})"
            for verb, (source, price) in REFILLS.items()
            if not holds(fight.sources_used, source)
        ]
        return [f"To refill the blood first: {', '.join(left)}."] if left else []

    def question(self, fight: Fight, names: BloodAriaNames) -> str | None:
        name, price = names.of(fight.actor), f"1 of {fight.blood} blood"
        if fight.phase == Phase.REROLL:
            return f"As it is, {name} {held_outcome(fight)}. Reroll for {price}?"
        if fight.phase == Phase.FIGHT_ON:
            return f"{name} is reeling, and goes down without blood. Fight on for {price}?"
        return None

    def roll_for_players(self, roll: PendingRoll) -> PendingRoll:
        return roll | {"target": None, "text": dice_in_words(roll["bonus"])}

    def spent(self, start: Records, records: Records) -> dict[str, NDArray[Any]]:
        costs = {name: records["costs"][name] for name in fields_of(SceneCosts)}
        return {"composure": super().spent(start, records)["HP"]} | costs


REFEREE = BloodAriaReferee(BloodAriaBuilder)
