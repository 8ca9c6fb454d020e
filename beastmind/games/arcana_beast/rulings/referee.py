"""Arcana Beast's `Referee`."""

import re
from functools import partial
from typing import Any

from numpy.typing import NDArray

from beastmind.errors import InputError
from beastmind.games.arcana_beast.actions import Plain
from beastmind.games.arcana_beast.adventuring import rulings as outside_combat
from beastmind.games.arcana_beast.combat.critical_moves import THRESHOLDS
from beastmind.games.arcana_beast.combat.pools import COUNTED
from beastmind.games.arcana_beast.rulings import combatants as own
from beastmind.games.arcana_beast.rulings import drafting
from beastmind.games.arcana_beast.rulings.resting import ArcanaResting, CarriedBeast
from beastmind.games.arcana_beast.rulings.roster import ArcanaRoster
from beastmind.games.arcana_beast.sheets.build import ArcanaBuilder
from beastmind.games.arcana_beast.state import Beast, Change, Condition, Feature, Fight, Phase
from beastmind.games.arcana_beast.text.names import ArcanaNames
from beastmind.games.arcana_beast.text.transcript import CRITICAL_MOVES
from beastmind.jit.records import Records, members_of, word
from beastmind.rules.core import Side, Winner
from beastmind.rules.labels import unnumbered
from beastmind.rules.rulings.combatants import ORDER_USAGE
from beastmind.rules.rulings.context import Ruling
from beastmind.rules.rulings.referee import BEHAVIOR_HELP, OTHER_HELP, Referee
from beastmind.rules.text.narrator import PendingRoll


def _another(fight: Fight, names: ArcanaNames, slot: int) -> str:
    """The ruling that adds a copy of this foe. It needs the number if a partner has that name."""
    beasts = fight.beasts[: fight.count]
    party = {unnumbered(names.of(beast.slot)) for beast in beasts if beast.side == Side.PARTY}
    kind = unnumbered(names.of(slot))
    return f"add {names.of(slot) if kind in party else kind}"


def _idea(fight: Fight, names: ArcanaNames, threshold: int) -> str:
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


class ArcanaReferee(ArcanaRoster, ArcanaResting, Referee[ArcanaNames, Beast, CarriedBeast]):
    open_rulings = {
        *("place", "benefit", "flanking", "terrain", "element", "order", "add", "remove", "other"),
        *("hp", "stamina", "rest", "test", "social", "approach", "costly", "challenge"),
    }
    open_details = {"range", "name", "zone", "benefit", "stage", "condition", "chance"}
    vocabulary = [*map(word, Condition), *map(word, Feature), *Referee.vocabulary]
    bonus_ruling = "dice"
    draft = staticmethod(drafting.draft)

    def list_rulings(self) -> list[Ruling]:
        return [
            Ruling("hp NAME 5|-3", "set or adjust HP; 0 knocks out, and more brings back", self.hp),
            Ruling("maxhp NAME 20|+5", "its maximum HP, or a binder's Stamina", self.max_hp),
            Ruling("stamina NAME 5|-3", "a binder's Stamina", self.stamina),
            Ruling("uses NAME 2|-1", "Special Uses left", own.uses),
            Ruling("harm NAME 1|-1", "a beast's or binder's Harm", own.harm),
            Ruling(
                "condition NAME [no] CONDITION",
                "give or lift one; poisoned takes its damage",
                own.condition,
            ),
            Ruling("cure NAME [CONDITION]", "lift one condition, or all", own.cure),
            Ruling("place NAME ZONE|close NAME|near", "move someone, at no cost", own.place),
            Ruling(
                "benefit NAME [no] BENEFIT",
                "high ground, cover, obscured or defending",
                own.benefit,
            ),
            Ruling("flanking NAME TARGET", "give a flank", own.flank),
            Ruling(
                "terrain ZONE [no] FEATURE",
                "change a zone; with only one, leave out ZONE",
                own.terrain,
            ),
            Ruling("dice NAME +1|-1", "more or fewer dice on its next roll", own.dice),
            Ruling("boost NAME", "a Boost on its next roll", partial(own.shift_mode, 1)),
            Ruling("setback NAME", "a Setback on its next roll", partial(own.shift_mode, -1)),
            Ruling("trigger NAME [off]", "its Zero Power and evolution triggers hold", own.trigger),
            Ruling("stage NAME 2", "evolve or devolve it now", own.stage),
            Ruling("element NAME ELEMENT", "change its element", own.element),
            Ruling(*BEHAVIOR_HELP, self.behavior),
            Ruling(ORDER_USAGE, "change Initiative", self.order),
            Ruling("gauge 5|-3", "set or adjust the Critical Gauge", own.gauge),
            Ruling("critical", "make the next Critical Move now", own.critical),
            Ruling(
                "add NAME [party|foes] [ZONE]",
                "another like it, or one from the bestiary",
                self.add,
            ),
            Ruling("remove NAME", "take it out of the fight, unharmed", self.remove),
            Ruling(*OTHER_HELP, self.other),
            Ruling("rest short|long|unsafe", "rest the party", self.rest),
            *outside_combat.RULINGS,
        ]

    def grant(self, word: str) -> str | None:
        return f"{word} {{}}" if word in ("boost", "setback") else super().grant(word)

    def usual(self, fight: Fight) -> int | None:
        return int(Plain.SKIP) if fight.phase == Phase.MOVE else None

    def counted_faces(self, typed: str, roll: PendingRoll) -> list[int] | None:
        if not (counts := re.fullmatch(r"([0-9]{1,2}) */ *([0-9]{0,2})", typed)):
            return None
        successes, sixes = int(counts[1]), int(counts[2] or 0)
        target = roll["target"] or 0
        if successes > roll["dice"]:
            raise InputError(f"{roll['dice']} dice cannot give {successes} successes.")
        if sixes > successes or (target == 6 and sixes != successes):
            raise InputError(
                f"at {target}+, {successes} successes cannot have {sixes} of 6 or more."
            )
        faces = [6] * sixes + [target] * (successes - sixes) + [1] * (roll["dice"] - successes)
        return [face | COUNTED for face in faces]

    def reminders(self, fight: Fight, names: ArcanaNames) -> list[str]:
        effects = fight.critical_effects[: fight.critical_effect_count]
        lines = []
        under_way = fight.winner == Winner.NONE and fight.teams[Side.FOES].active
        for threshold in THRESHOLDS[fight.thresholds_fired :]:
            if fight.gauge >= threshold and under_way:
                written = [word(Change(e.change)) for e in effects if e.threshold == threshold]
                plan = f"Your file has: {', '.join(dict.fromkeys(written))}" if written else ""
                plan = plan or f"An idea: {_idea(fight, names, threshold)}"
                lines.append(
                    f"{CRITICAL_MOVES[threshold]} Critical Move: due at a round's end. {plan}."
                )
        return lines

    def question(self, fight: Fight, names: ArcanaNames) -> str | None:
        if fight.phase != Phase.INTERCEPT:
            return None
        attacker, binder = map(names.of, (fight.turn.beast, fight.turn.target))
        return f"{attacker} is attacking {binder}. Intercept, and lose the next Action?"

    def spent_between(self, before: Records, after: Records) -> dict[str, NDArray[Any]]:
        stamina = before["binder"]["stamina"] - after["binder"]["stamina"]
        harm_before, harm = (one["harm"] + one["binder"]["harm"] for one in (before, after))
        return super().spent_between(before, after) | {
            "Special Uses": (after["uses_spent"] - before["uses_spent"]).sum(axis=1),
            "Stamina": stamina.sum(axis=1),
            "Harm": (harm - harm_before).sum(axis=1),
        }


REFEREE = ArcanaReferee(ArcanaBuilder)
