"""Arcana Beast's `Referee`."""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from beastmind.errors import InputError
from beastmind.games.arcana_beast.actions import Plain
from beastmind.games.arcana_beast.adventuring import rulings as outside_combat
from beastmind.games.arcana_beast.combat.gauge import THRESHOLDS
from beastmind.games.arcana_beast.combat.pools import COUNTED
from beastmind.games.arcana_beast.rulings import combatants, drafting, resting, scene
from beastmind.games.arcana_beast.sheets.schema import EncounterSheet, Team
from beastmind.games.arcana_beast.state import Change, Condition, Feature, Fight, Phase
from beastmind.games.arcana_beast.text.names import Names
from beastmind.games.arcana_beast.text.narrate import CRITICAL_MOVES
from beastmind.games.arcana_beast.text.players import PlayersTelling
from beastmind.jit.records import Records, members_of, word
from beastmind.rules.core import Behavior, Side, Status, Winner
from beastmind.rules.dice import Event
from beastmind.rules.labels import unnumbered
from beastmind.rules.rulings.referee import Case, Referee, Ruling

RULINGS = [
    Ruling("hp NAME 5|-3", "set or adjust HP; 0 knocks out, and more brings back", combatants.hp),
    Ruling("maxhp NAME 20|+5", "its maximum HP, or a binder's Stamina", combatants.max_hp),
    Ruling("stamina NAME 5|-3", "a binder's Stamina", combatants.stamina),
    Ruling("uses NAME 2|-1", "Special Uses left", combatants.uses),
    Ruling("harm NAME 1|-1", "a beast's or binder's Harm", combatants.harm),
    Ruling(
        "condition NAME [no] CONDITION",
        "give or lift one; poisoned takes its damage",
        combatants.condition,
    ),
    Ruling("cure NAME [CONDITION]", "lift one condition, or all", combatants.cure),
    Ruling("place NAME ZONE|close NAME|near", "move someone, at no cost", combatants.place),
    Ruling(
        "benefit NAME [no] BENEFIT", "high ground, cover, obscured or defending", combatants.benefit
    ),
    Ruling("flanking NAME TARGET", "give a flank", combatants.flank),
    Ruling(
        "terrain ZONE [no] FEATURE",
        "change a zone; with only one, leave out ZONE",
        combatants.terrain,
    ),
    Ruling("dice NAME +1|-1", "more or fewer dice on its next roll", combatants.dice),
    Ruling("boost NAME", "a Boost on its next roll", partial(combatants.shift_mode, 1)),
    Ruling("setback NAME", "a Setback on its next roll", partial(combatants.shift_mode, -1)),
    Ruling("trigger NAME [off]", "its Zero Power and evolution triggers hold", combatants.trigger),
    Ruling("stage NAME 2", "evolve or devolve it now", combatants.stage),
    Ruling("element NAME ELEMENT", "change its element", combatants.element),
    Ruling(
        "behavior NAME BEHAVIOR", "change how it is played; none plays to win", combatants.behavior
    ),
    Ruling("order NAME first|last|2|before NAME|after NAME", "change Initiative", scene.order),
    Ruling("gauge 5|-3", "set or adjust the Critical Gauge", scene.gauge),
    Ruling("critical", "make the next Critical Move now", scene.critical),
    Ruling(
        "add NAME [party|foes] [ZONE]",
        "another like it, or one from the bestiary",
        scene.add,
    ),
    Ruling("remove NAME", "take it out of the fight, unharmed", scene.remove),
    Ruling("other TEXT", "spend the turn on something else, and log it", scene.other),
    Ruling("rest short|long|unsafe", "rest the party", resting.rest),
    *outside_combat.RULINGS,
]


def _another(fight: Fight, names: Names, slot: int) -> str:
    """The ruling that adds one like this foe. Its number matters if a partner has its name."""
    party = {
        unnumbered(names.of(b.slot)) for b in fight.beasts[: fight.count] if b.side == Side.PARTY
    }
    kind = unnumbered(names.of(slot))
    return f"add {names.of(slot) if kind in party else kind}"


def _idea(fight: Fight, names: Names, threshold: int) -> str:
    """A ruling that would serve as this Critical Move."""
    foes = [fight.beasts[slot] for slot in members_of(fight.teams[Side.FOES].active)]
    ranked = sorted(foes, key=lambda foe: (foe.stage, foe.forms[foe.stage].max_hp))
    least, chief = ranked[0], ranked[-1]
    if threshold == THRESHOLDS[0]:
        zone = f"{names.zone(chief.zone)} " if fight.zone_count > 1 else ""
        return f"terrain {zone}difficult, or {_another(fight, names, least.slot)}"
    if chief.stage < chief.top_stage:
        return f"stage {names.of(chief.slot)} {chief.stage + 1}"
    return _another(fight, names, (least if threshold == THRESHOLDS[1] else chief).slot)


class ArcanaReferee:
    rulings: Mapping[str, Ruling] = {ruling.usage.split()[0]: ruling for ruling in RULINGS}
    rests: Mapping[str, str] = resting.RESTS
    open_rulings: Collection[str] = {
        *("place", "benefit", "flanking", "terrain", "element", "order", "add", "remove", "other"),
        *("hp", "stamina", "rest", "test", "social", "approach", "costly", "challenge"),
    }
    open_details: Collection[str] = {
        *("range", "name", "zone", "benefit", "stage", "condition", "chance"),
    }
    vocabulary: Sequence[str] = [
        word(member) for kind in (Condition, Feature, Behavior) for member in kind
    ]
    file_type: Any = EncounterSheet
    party_type: Any = Team
    draft = staticmethod(drafting.draft)

    def grant(self, word: str) -> str | None:
        if re.fullmatch(r"[+-][0-9]", word):
            return f"dice {{}} {word}"
        return f"{word} {{}}" if word in ("boost", "setback") else None

    def usual(self, fight: Fight) -> int | None:
        return int(Plain.SKIP) if fight.phase == Phase.MOVE else None

    def counted_faces(self, typed: str, roll: dict[str, Any]) -> list[int] | None:
        if not (counts := re.fullmatch(r"([0-9]{1,2}) */ *([0-9]{0,2})", typed)):
            return None
        successes, sixes, target = int(counts[1]), int(counts[2] or 0), roll["target"]
        if successes > roll["dice"]:
            raise InputError(f"{roll['dice']} dice cannot give {successes} successes.")
        if sixes > successes or (target == 6 and sixes != successes):
            raise InputError(
                f"at {target}+, {successes} successes cannot have {sixes} of 6 or more."
            )
        faces = [6] * sixes + [target] * (successes - sixes) + [1] * (roll["dice"] - successes)
        return [face | COUNTED for face in faces]

    def reminders(self, fight: Fight, names: dict[str, Any]) -> list[str]:
        effects = fight.critical_effects[: fight.critical_effect_count]
        lines = []
        under_way = fight.winner == Winner.NONE and fight.teams[Side.FOES].active
        for threshold in THRESHOLDS[fight.thresholds_fired :]:
            if fight.gauge >= threshold and under_way:
                written = [word(Change(e.change)) for e in effects if e.threshold == threshold]
                plan = f"Your file has: {', '.join(dict.fromkeys(written))}" if written else ""
                plan = plan or f"An idea: {_idea(fight, Names(names), threshold)}"
                lines.append(
                    f"{CRITICAL_MOVES[threshold]} Critical Move: due at a round's end. {plan}."
                )
        return lines

    def question(self, fight: Fight, names: dict[str, Any]) -> str | None:
        if fight.phase != Phase.INTERCEPT:
            return None
        attacker, binder = map(Names(names).of, (fight.turn.beast, fight.turn.target))
        return f"{attacker} is attacking {binder}. Intercept, and lose the next Action?"

    def in_view(self, fight: Fight) -> list[int]:
        return [
            int(one.slot)
            for one in fight.beasts[: fight.count]
            if one.side == Side.PARTY or one.status == Status.ACTIVE
        ]

    def roll_for_players(self, roll: dict[str, Any]) -> dict[str, Any]:
        return {"target": roll["target"], "text": roll["text"]}

    def for_players(
        self, fight: Fight, names: dict[str, Any], events: Sequence[Event]
    ) -> list[str]:
        party = [slot for slot in range(fight.count) if fight.beasts[slot].side == Side.PARTY]
        return PlayersTelling(Names(names), events, party).lines

    def carried(self, fight: Fight, names: dict[str, Any]) -> dict[str, dict[str, Any]]:
        return resting.carried(fight, Names(names))

    def carry_in(self, case: Case, carried: dict[str, dict[str, Any]]) -> None:
        resting.carry_in(case, carried)

    def dropped(self, records: Records) -> NDArray[Any]:
        return np.asarray(records["beasts"]["status"] == int(Status.OUT))

    def spent(self, start: Records, records: Records) -> dict[str, NDArray[Any]]:
        party = slice(len(resting.party(start[0])))  # who are always listed first
        before, after = start["beasts"][:, party], records["beasts"][:, party]
        stamina = before["binder"]["stamina"] - after["binder"]["stamina"]
        harm_before, harm = (one["harm"] + one["binder"]["harm"] for one in (before, after))
        return {
            "HP": np.maximum(before["hp"] - after["hp"], 0).sum(axis=1),
            "Special Uses": (after["uses_spent"] - before["uses_spent"]).sum(axis=1),
            "Stamina": stamina.sum(axis=1),
            "Harm": (harm - harm_before).sum(axis=1),
        }


REFEREE: Referee = ArcanaReferee()
