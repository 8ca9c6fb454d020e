"""Arcana Beast's `Referee`: what it tells the GM, and its part in the shared rulings."""

import re
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from numpy.typing import NDArray

from beastmind.errors import InputError
from beastmind.formats.matching import word
from beastmind.jit.bitsets import set_bits
from beastmind.jit.records import Records
from beastmind.rules.core import Side, Status, Winner
from beastmind.rules.labels import unnumbered
from beastmind.rules.rulings.context import Ruling
from beastmind.rules.rulings.referee import Referee
from beastmind.rules.text.narrator import PendingRoll
from ..actions import Plain
from ..adventuring import rulings as outside_combat
from ..combat.beasts import form_of
from ..combat.critical_moves import THRESHOLDS
from ..combat.pools import COUNTED
from ..sheets.build import ArcanaBuilder
from ..state import Beast, Change, Condition, Feature, Fight, Phase
from ..text.names import ArcanaNames
from ..text.transcript import CRITICAL_MOVES
from . import drafting
from .combatants import Context
from .conditions import ConditionRulings, triggers_to_call
from .initiative import InitiativeRulings
from .interventions import Intervention, intervene
from .resting import ArcanaResting, CarriedBeast
from .roster import ArcanaRoster
from .sheet_numbers import NumberRulings


def _another(fight: Fight, names: ArcanaNames, slot: int) -> str:
    """The ruling that adds a copy of this foe. It needs the number if a partner has that name."""
    beasts = fight.beasts[: fight.count]
    party = {unnumbered(names.of(beast.slot)) for beast in beasts if beast.side == Side.PARTY}
    kind = unnumbered(names.of(slot))
    return f"add {names.of(slot) if kind in party else kind}"


def _idea(fight: Fight, names: ArcanaNames, threshold: int) -> str:
    """A ruling that would serve as this Critical Move."""
    foes = [fight.beasts[slot] for slot in set_bits(fight.teams[Side.FOES].active)]
    ranked = sorted(foes, key=lambda foe: (foe.stage, foe.forms[foe.stage].max_hp))
    least, chief = ranked[0], ranked[-1]
    if threshold == THRESHOLDS[0]:
        zone = f"{names.zone(chief.zone)} " if fight.zone_count > 1 else ""
        return f"terrain {zone}difficult, or {_another(fight, names, least.slot)}"
    if chief.stage < chief.top_stage:
        return f"stage {names.of(chief.slot)} {chief.stage + 1}"
    return _another(fight, names, (least if threshold == THRESHOLDS[1] else chief).slot)


class ArcanaReferee(
    ArcanaRoster,
    ConditionRulings,
    InitiativeRulings,
    NumberRulings,
    ArcanaResting,
    Referee[ArcanaNames, Beast, CarriedBeast],
):
    open_rulings = {
        *("place", "benefit", "flanking", "terrain", "element", "order", "add", "remove", "other"),
        *("hp", "stamina", "rest", "test", "social", "approach", "costly", "challenge"),
        *("opposed", "downtime", "cornered", "weather", "item", "surprise", "damage"),
    }
    open_details = {"range", "name", "zone", "benefit", "stage", "condition", "chance"}
    vocabulary = [*map(word, Condition), *map(word, Feature), *Referee.vocabulary]
    bonus_ruling = "dice"
    draft = staticmethod(drafting.draft)

    @cached_property
    def rulings(self) -> Mapping[str, Ruling]:
        tests = {ruling.usage.split()[0]: ruling for ruling in outside_combat.RULINGS}
        return {**super().rulings, **tests}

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
        return [*lines, *triggers_to_call(fight, names)] if under_way else lines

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

    def max_hp_of(self, beast: Beast) -> int:
        return int(form_of(beast).max_hp)

    def after_hp(self, ctx: Context, beast: Beast, raised: bool, is_damage: bool) -> None:
        name = ctx.names.of(beast.slot)
        if not beast.hp and beast.status != Status.OUT:
            ctx.require_begun()
            intervene(ctx.fight, ctx.tray, int(Intervention.DAMAGE), int(beast.slot), 0)
        elif beast.hp and not is_damage and beast.status != Status.ACTIVE:
            if beast.status == Status.OUT:
                ctx.require_begun()
                ctx.remark(True, "a knock-out lasts the fight")
            ctx.public.append(f"{name} is back in the fight.")
            self.bring_back(ctx, beast)
        elif is_damage and beast.shield:
            ctx.said.append(f"  (That passed by its shield. `damage {name} 3` would not.)")

    def spend_turn(self, ctx: Context, text: str) -> None:
        fight = ctx.fight
        if fight.phase == Phase.INTERCEPT:
            raise InputError("settle the Intercept first.")
        fight.turn.acted = fight.turn.moved = True
        fight.phase = Phase.MOVE
        ctx.public.append(f"{ctx.names.of(fight.turn.beast)} {text.rstrip('.')}.")


REFEREE = ArcanaReferee(ArcanaBuilder)
