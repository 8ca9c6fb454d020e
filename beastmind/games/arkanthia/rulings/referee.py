"""Arkanthia's `Referee`: what it tells the GM, and its part in the shared rulings."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from beastmind.errors import InputError
from beastmind.formats.typed import LineReader
from beastmind.jit.records import Records
from beastmind.rules.core import Side, Status
from beastmind.rules.rulings.referee import Referee
from beastmind.rules.rulings.sheet_numbers import SheetNumber
from beastmind.rules.sheets.schema import MAX_HP
from beastmind.rules.slots import NOBODY
from ..combat.count import bring_in, wait_for_cue
from ..combat.fighters import GUESTS_ROLL, clear_conditions, enlist, set_status
from ..combat.ground import spot_of
from ..combat.wounds import least_conscious_hp
from ..sheets.build import ArkanthiaBuilder
from ..state import POINT, Fight, Fighter
from ..text.names import ArkanthiaNames, FighterNames
from ..text.units import on_count, points
from . import drafting
from .combatants import (
    CONDITIONS,
    ArkanthiaRulings,
    Context,
    named,
    read_spot,
    read_units,
    set_conscious,
    set_max_hp,
    where,
    without_brackets,
)
from .field import FIELD_HELP, FieldRulings
from .resting import ArkanthiaResting, CarriedFighter, restock
from .sheet_numbers import sheet_numbers


class ArkanthiaReferee(
    ArkanthiaRulings,
    FieldRulings,
    ArkanthiaResting,
    Referee[ArkanthiaNames, Fighter, CarriedFighter],
):
    help = {**ArkanthiaRulings.help, **FIELD_HELP}
    open_rulings = {
        *Referee.open_rulings,
        *("condition", "place", "turn", "order", "join", "walk", "hit", "test"),
    }
    open_details = {
        *("range", "name", "weapon", "deed", "chance"),
        *("metres", "to", "keeps_action", "place", "towards"),
    }
    vocabulary = [*CONDITIONS, "near", *Referee.vocabulary]
    bonus_ruling = "bonus"
    built_in_word = "character"
    number_rulings = ("hp", "maxhp", "range", "initiative", "turn", "ammo", "bonus")
    find = staticmethod(named)
    draft = staticmethod(drafting.draft)

    def awaited(self, ctx: Context) -> set[int]:
        return {slot for slot in super().awaited(ctx) if ctx.combatants[slot].on_cue}

    def reminders(self, fight: Fight, names: ArkanthiaNames) -> list[str]:
        return [
            f"{names.of(fighter.slot)}: joins on count {on_count(fighter.joins_at)}."
            for fighter in fight.fighters[: fight.count]
            if fighter.status == Status.WAITING and not fighter.on_cue
        ]

    def dropped(self, records: Records) -> NDArray[Any]:
        return np.asarray(super().dropped(records) | records["fighters"]["woken"])

    def spent_between(self, before: Records, after: Records) -> dict[str, NDArray[Any]]:
        players = ~before["guest"][0]
        before, after = before[:, players], after[:, players]
        shots = before["weapons"]["ammo"] - after["weapons"]["ammo"]
        hp = super().spent_between(before, after)["HP"] / POINT
        return {"HP": hp, "ammo": shots.sum(axis=(1, 2))}

    def find_for_hp(self, ctx: Context, words: LineReader) -> Fighter:
        fighter = super().find_for_hp(ctx, words)
        ctx.subject = int(fighter.slot)
        return fighter

    def read_hp(self, words: LineReader, current: int, least: int) -> int:
        return read_units(words, current, POINT, least, MAX_HP)

    def shown_hp(self, amount: int) -> int | float:
        return points(amount)

    def after_hp(self, ctx: Context, fighter: Fighter, raised: bool, is_damage: bool) -> None:
        name = ctx.names.of(fighter.slot)
        enough = fighter.hp >= least_conscious_hp(ctx.fight, fighter)
        if (fighter.status == Status.FLED or fighter.on_cue) and enough and not is_damage:
            bring_in(ctx.fight, fighter)
            ctx.public.append(f"{name} is back in the fight at {where(fighter)}.")
        elif raised or not enough:  # more damage must not wake a fighter who fell to a single blow
            ctx.remark(enough and fighter.status == Status.OUT, "only Medicine wakes")
            set_conscious(ctx, fighter, name, enough)

    def set_max_hp(self, ctx: Context, fighter: Fighter, most: int) -> None:
        set_max_hp(ctx, fighter, most)

    def set_status(self, ctx: Context, fighter: Fighter, status: Status) -> None:
        set_status(ctx.fight, fighter, status)

    def bring_back(self, ctx: Context, fighter: Fighter) -> None:
        bring_in(ctx.fight, fighter)

    def changed_sides(self, ctx: Context, fighter: Fighter) -> None:
        fighter.tie_roll = GUESTS_ROLL * int(fighter.guest)
        for team in ctx.fight.teams:
            team.target = NOBODY if team.target == fighter.slot else team.target

    def numbers(self, ctx: Context, who: int) -> Mapping[str, SheetNumber]:
        return sheet_numbers(ctx, ctx.combatants[who])

    def do_add(self, ctx: Context, words: LineReader, keep: int = 0) -> None:
        without_brackets(words)
        has_position = len(words.left) > 2 and not any(map(str.isalpha, "".join(words.left[-2:])))
        super().do_add(ctx, words, 2 * has_position)

    def copyable(self, ctx: Context) -> dict[str, int]:
        return self.known(ctx)

    def copy_fresh(self, ctx: Context, model: Fighter, who: Fighter, names: FighterNames) -> None:
        super().copy_fresh(ctx, model, who, names)
        who.granted = who.has_had = 0
        who.joins_at, who.on_cue = 0 if who.on_cue else who.joins_at, False
        clear_conditions(ctx.fight, who)
        who.down = who.steady = who.woken = False
        restock(who, names)

    def place_built_in(self, ctx: Context, fighter: Fighter) -> None:
        foe = next(other for other in ctx.combatants if other.side == Side.FOES)
        fighter.x, fighter.y = foe.x, foe.y

    def read_placement(self, ctx: Context, words: LineReader, fighter: Fighter) -> None:
        super().read_placement(ctx, words, fighter)
        if words:
            fighter.x, fighter.y = read_spot(ctx, words, spot_of(fighter))

    def replaceable(self, foes: list[Fighter]) -> list[Fighter]:
        """Those who have fled come first, then those who cannot be woken again."""
        gone = (foe for foe in foes if foe.status in (Status.OUT, Status.FLED))
        return sorted(gone, key=lambda foe: (foe.status != Status.FLED, not foe.woken))

    def enlist(self, ctx: Context, fighter: Fighter) -> None:
        slot = ctx.subject = int(fighter.slot)
        ctx.fight.in_turn &= slot != ctx.fight.actor
        enlist(ctx.fight, slot, fighter.side)
        ctx.public.append(f"{ctx.names.of(slot)} joins the fight at {where(fighter)}.")
        if ctx.begun:
            bring_in(ctx.fight, fighter)
            ctx.said.append(f"  First turn: count {on_count(fighter.next_turn)}.")

    def do_remove(self, ctx: Context, words: LineReader) -> None:
        fighter, name = named(ctx, words)
        if fighter.status == Status.FLED or (fighter.on_cue and fighter.side == Side.PARTY):
            raise InputError(f"{name} is not in the fight.")
        if fighter.status == Status.WAITING:
            ctx.said.append(f"{name} will not join.")
        else:
            ctx.public.append(f"{name} leaves the fight.")
        if not ctx.begun and fighter.side == Side.PARTY:  # a player who is absent
            wait_for_cue(ctx.fight, fighter)
        else:
            set_status(ctx.fight, fighter, Status.FLED)

    def spend_turn(self, ctx: Context, text: str) -> None:
        ctx.fight.in_turn = False
        name = ctx.names.of(ctx.fight.actor)
        ctx.public.append(f"Count {on_count(ctx.fight.clock)}: {name} {text.rstrip('.')}.")


REFEREE = ArkanthiaReferee(ArkanthiaBuilder)
