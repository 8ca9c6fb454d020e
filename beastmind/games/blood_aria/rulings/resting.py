"""Between scenes: what comes back, and what the party takes to the next one.

Wounds, debts, reputation and lost maximum composure are carried as changes to the GM's own sheet,
so that editing the sheet still counts.
"""

from typing import NotRequired, TypedDict, cast

from pydantic import JsonValue

from beastmind.formats.matching import word
from beastmind.jit.bitsets import bit, set_bits
from beastmind.rules.core import Side
from beastmind.rules.rulings.resting import Carried, Resting, keeping_damage
from ..state import BloodSource, Character, Fight
from ..text.names import BloodAriaNames, sentence
from ..text.narrator import lasting_tags
from .context import Context


class CarriedWanderer(TypedDict):
    composure: int | None  # None if full
    max_composure: NotRequired[int]
    changes: dict[str, int]  # to each of LASTING_NUMBERS
    new_wounds: list[str]
    healed_wounds: list[str]
    reeling: bool
    ignores_wounds: bool


class CarriedBlood(TypedDict):
    blood: int
    refills_used: list[str]


LASTING_NUMBERS = ("debts", "reputation", "max_composure")
UNMARKED = CarriedWanderer(
    composure=None, changes={}, new_wounds=[], healed_wounds=[], reeling=False, ignores_wounds=False
)


def condition(names: BloodAriaNames, who: Character) -> str:
    parts = [f"{who.composure}/{who.max_composure} composure", *lasting_tags(names, who)]
    return f"{names.of(who.slot)}: {sentence(', '.join(parts))}"


class BloodAriaResting(Resting[BloodAriaNames, Character, CarriedWanderer]):
    rests = {"scene": "Recover composure", "adventure": "A new adventure"}
    summary = staticmethod(condition)

    def take_rest(self, ctx: Context, kind: str) -> None:
        ctx.remark(ctx.begun and not ctx.over, "composure comes back between scenes")
        ctx.recover()
        if kind == "adventure":
            ctx.fight.blood, ctx.fight.sources_used = ctx.names.starting_blood, 0
        ctx.public.append(f"{self.rests[kind]}. Blood is {ctx.fight.blood}.")

    def carried(self, fight: Fight, names: BloodAriaNames) -> Carried:
        used: JsonValue = [word(BloodSource(source)) for source in set_bits(fight.sources_used)]
        shared: Carried = {"": {"blood": int(fight.blood), "refills_used": used}}
        return shared | super().carried(fight, names)

    def carried_by(self, fight: Fight, names: BloodAriaNames, who: Character) -> CarriedWanderer:
        now, written = names.marks_of(who), names.wanderer(who.slot).written
        state = CarriedWanderer(
            composure=None,
            changes={name: getattr(now, name) - getattr(written, name) for name in LASTING_NUMBERS},
            new_wounds=[wound for wound in now.wounds if wound not in written.wounds],
            healed_wounds=[wound for wound in written.wounds if wound not in now.wounds],
            reeling=bool(who.reeling),
            ignores_wounds=bool(who.ignores_wounds),
        )
        if who.composure < who.max_composure:
            state |= {"composure": int(who.composure), "max_composure": now.max_composure}
        return state

    def carry_in(self, ctx: Context, carried: Carried) -> None:
        super().carry_in(ctx, carried)
        if carried.keys() & ctx.present(Side.PARTY) and carried.get(""):
            fight, shared = ctx.fight, cast(CarriedBlood, carried[""])
            if shared["blood"] != fight.blood:
                ctx.said.append(f"Blood is {shared['blood']}.")
            fight.blood = shared["blood"]
            for source in shared["refills_used"]:
                fight.sources_used |= bit(BloodSource[source.upper()])

    def restore(self, ctx: Context, who: Character, state: CarriedWanderer) -> None:
        for field, change in state["changes"].items():
            setattr(who, field, getattr(who, field) + change)
        who.debts, who.max_composure = max(0, who.debts), max(1, who.max_composure)
        who.composure = most = int(who.max_composure)
        if state["composure"] is not None:
            who.composure = keeping_damage(state["composure"], state.get("max_composure"), most)
        kept = [one for one in ctx.names.wounds_of(who) if one not in state["healed_wounds"]]
        ctx.names.set_wounds(who, kept + [one for one in state["new_wounds"] if one not in kept])
        who.reeling, who.ignores_wounds = state["reeling"], state["ignores_wounds"]
