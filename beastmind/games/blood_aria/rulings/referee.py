"""Blood Aria's `Referee`."""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from beastmind.games.blood_aria.rulings import combatants, drafting, resting, scene
from beastmind.games.blood_aria.rulings.combatants import CONDITIONS
from beastmind.games.blood_aria.sheets.schema import EncounterSheet, Party
from beastmind.games.blood_aria.state import Costs, Fight, Phase, Rung, Source
from beastmind.games.blood_aria.text.describe import dice_in_words, held_outcome
from beastmind.games.blood_aria.text.menu import usual_choice
from beastmind.games.blood_aria.text.names import Names
from beastmind.games.blood_aria.text.players import PlayersTelling
from beastmind.jit.records import Records, fields_of, holds, word
from beastmind.rules.core import Behavior, Side, Status, Winner
from beastmind.rules.dice import Event
from beastmind.rules.rulings.referee import Referee, Ruling

REFILLS = {
    "feed": (Source.FEEDING, "1 reputation"),
    "oath": (Source.OATH, "a debt"),
    "cut": (Source.CUTTING, "maximum composure"),
}
RULINGS = [
    Ruling(
        "hp NAME 5|-3", "composure, or the progress to go against a creature", combatants.composure
    ),
    Ruling("composure NAME 5|-3", "the same; above 0 it brings anyone back", combatants.composure),
    Ruling(
        "maxhp NAME 8|+2",
        "maximum composure, or the progress that beats it",
        combatants.max_composure,
    ),
    Ruling("progress NAME 2|+1", "the progress made against a creature", combatants.progress),
    Ruling("wound NAME [TEXT]", "write a wound on the sheet", combatants.wound),
    Ruling("heal NAME [WOUND]", "strike off one wound, or all", combatants.heal),
    Ruling("debts NAME 1|+1", "set or adjust debts", combatants.debts),
    Ruling("reputation NAME +1|-1", "adjust reputation", combatants.reputation),
    Ruling("blood 3|-1", "set or adjust the blood dice", scene.blood),
    *(
        Ruling(f"{verb} NAME", f"refill the blood, for {price}", partial(combatants.refill, source))
        for verb, (source, price) in REFILLS.items()
    ),
    Ruling("edge NAME +1|-1", "more or less edge on its next roll", combatants.edge),
    Ruling(
        "threshold NAME 13|hard",
        "of a wanderer's next roll, or of all rolls against a creature",
        combatants.threshold,
    ),
    Ruling("intensity NAME 4|+1", "a creature's threshold and hit", combatants.intensity),
    Ruling("condition NAME [no] CONDITION", ", ".join(CONDITIONS), combatants.condition),
    Ruling("aim NAME TARGET", "change whom a creature presses", combatants.aim),
    Ruling(
        "behavior NAME BEHAVIOR", "change how it is played; none plays to win", combatants.behavior
    ),
    Ruling(
        "order NAME first|last|2|before NAME|after NAME",
        "when it chooses, within its side",
        scene.order,
    ),
    Ruling("scene [no] cornered|extraordinary", "change the situation", scene.scene),
    Ruling("limit 6|+1", "how many beats the scene may last", scene.limit),
    Ruling("add NAME", "another like it, or one of the built-in sheets", scene.add),
    Ruling("remove NAME", "take it out of the scene, at no cost", scene.remove),
    Ruling("other TEXT", "spend the turn on something else, and log it", scene.other),
    Ruling("rest scene|adventure", "composure comes back; or that and the blood", resting.rest),
]
RUNGS = [word(rung) for rung in Rung]


class BloodAriaReferee:
    rulings: Mapping[str, Ruling] = {ruling.usage.split()[0]: ruling for ruling in RULINGS}
    rests: Mapping[str, str] = resting.RESTS
    open_rulings: Collection[str] = {
        *("hp", "composure", "progress", "wound", "heal", "debts", "reputation", "blood"),
        *("condition", "aim", "order", "scene", "limit", "add", "remove", "other", "rest"),
    }
    open_details: Collection[str] = {"name"}  # `chances` would give a threshold away
    vocabulary: Sequence[str] = [*CONDITIONS, *RUNGS, *map(word, Behavior)]
    file_type: Any = EncounterSheet
    party_type: Any = Party
    draft = staticmethod(drafting.draft)
    carry_in = staticmethod(resting.carry_in)

    def grant(self, word: str) -> str | None:
        if re.fullmatch(r"[+-][0-9]", word):
            return f"edge {{}} {word}"
        return f"threshold {{}} {word}" if word in RUNGS else None

    def usual(self, fight: Fight) -> int | None:
        return usual_choice(fight)

    def counted_faces(self, typed: str, roll: dict[str, Any]) -> list[int] | None:
        return [10] if typed == "0" else None  # as a d10 is marked

    def reminders(self, fight: Fight, names: dict[str, Any]) -> list[str]:
        if fight.winner != Winner.NONE:
            left = [
                f"{verb} NAME ({price})"
                for verb, (source, price) in REFILLS.items()
                if not holds(fight.sources_used, source)
            ]
            wanted = left and fight.blood < fight.house.most_blood
            return [f"To refill the blood first: {', '.join(left)}."] if wanted else []
        return []

    def question(self, fight: Fight, names: dict[str, Any]) -> str | None:
        name, price = Names(names).of(fight.actor), f"1 of {fight.blood} blood"
        if fight.phase == Phase.REROLL:
            return f"As it is, {name} {held_outcome(fight)}. Reroll for {price}?"
        if fight.phase == Phase.FIGHT_ON:
            return f"{name} is reeling, and goes down without blood. Fight on for {price}?"
        return None

    def in_view(self, fight: Fight) -> list[int]:
        return [
            int(one.slot)
            for one in fight.cast[: fight.count]
            if one.side == Side.PARTY or one.status == Status.ACTIVE
        ]

    def roll_for_players(self, roll: dict[str, Any]) -> dict[str, Any]:
        return {"target": None, "text": dice_in_words(roll["bonus"])}

    def for_players(
        self, fight: Fight, names: dict[str, Any], events: Sequence[Event]
    ) -> list[str]:
        return PlayersTelling(Names(names), events).lines

    def carried(self, fight: Fight, names: dict[str, Any]) -> dict[str, dict[str, Any]]:
        return resting.carried(fight, Names(names))

    def dropped(self, records: Records) -> NDArray[Any]:
        return np.asarray(records["cast"]["status"] == int(Status.OUT))

    def spent(self, start: Records, records: Records) -> dict[str, NDArray[Any]]:
        party = np.flatnonzero(start["cast"]["side"][0, : start["count"][0]] == int(Side.PARTY))
        lost = start["cast"]["composure"][:, party] - records["cast"]["composure"][:, party]
        costs = records["costs"]
        return {"composure": lost.sum(axis=1)} | {name: costs[name] for name in fields_of(Costs)}


REFEREE: Referee = BloodAriaReferee()
