"""Rulings on composure and progress, and on who is in the scene and in what order."""

from typing import Any

from beastmind.errors import InputError
from beastmind.formats.typed import Words
from beastmind.games.blood_aria.combat.cast import enlist, leave, release
from beastmind.games.blood_aria.combat.stats import derive_stats
from beastmind.games.blood_aria.rulings.combatants import Context, named
from beastmind.games.blood_aria.sheets.schema import MAX_COMPOSURE
from beastmind.games.blood_aria.state import Character, Phase
from beastmind.games.blood_aria.text.names import BloodAriaNames, sentence
from beastmind.jit.records import NOBODY
from beastmind.rules.core import Side, Status
from beastmind.rules.rulings.combatants import CombatantRulings, read_place

SHEET_FIELDS = (
    *("side", "scores", "level", "edges", "gifted", "role", "style", "stars", "intensity"),
    *("feared", "armor_class", "hit_points", "has_initiative", "initiative", "has_grudge"),
    *("behavior", "protects"),
)


def _line_up(cast: list[Character]) -> None:
    for place, who in enumerate(cast):
        who.place = place


def _others_in_order(ctx: Context, who: Character) -> list[Character]:
    others = (other for other in ctx.combatants if other.slot != who.slot)
    return sorted(others, key=lambda other: other.place)


class BloodAriaRoster(CombatantRulings[BloodAriaNames, Character]):
    fight_word = "scene"
    highest_hp = MAX_COMPOSURE

    def hp_word(self, who: Character) -> str:
        return "composure" if who.side == Side.PARTY else "progress to go"

    def set_status(self, ctx: Context, who: Character, status: Status) -> None:
        if status == Status.ACTIVE:
            super().set_status(ctx, who, status)
        else:
            leave(ctx.fight, who, status)

    def after_hp(self, ctx: Context, who: Character, raised: bool, is_damage: bool) -> None:
        if who.composure:
            who.reeling = False
            returns = not is_damage and who.status != Status.ACTIVE
            ctx.remark(returns, "whoever has left a scene stays out of it")
        if who.composure or who.side == Side.FOES:  # a wanderer stays up at no composure
            super().after_hp(ctx, who, raised, is_damage)

    def progress(self, ctx: Context, words: Words) -> None:
        who, _ = named(ctx, words, 1, Side.FOES)
        most = int(who.max_composure)
        left = most - words.number(most - who.composure, 0, MAX_COMPOSURE)
        self.set_hp(ctx, who, max(0, left), left < who.composure)

    def copy_fresh(self, ctx: Context, model: Character, who: Character, names: Any) -> None:
        for field in SHEET_FIELDS:
            setattr(who, field, getattr(model, field))
        derive_stats(ctx.fight.house, who)
        if who.side == Side.FOES:
            who.composure = who.max_composure = model.max_composure
        else:
            names.written = ctx.names.marks_of(who)

    def read_placement(self, ctx: Context, words: Words, who: Character) -> None:
        """Wanderers and creatures cannot change sides."""

    def replaceable(self, foes: list[Character]) -> list[Character]:
        return [foe for foe in reversed(foes) if foe.status != Status.ACTIVE]

    def forget(self, ctx: Context, slot: int) -> None:
        for who in ctx.combatants:
            if who.target == slot:
                who.target = NOBODY

    def enlist(self, ctx: Context, who: Character) -> None:
        enlist(ctx.fight, who.slot)
        _line_up([*_others_in_order(ctx, who), who])
        super().enlist(ctx, who)

    def order(self, ctx: Context, words: Words) -> None:
        """A turn already taken in this beat still counts, so no one is skipped or repeated."""
        who, _ = ctx.named(words, 1)
        others = _others_in_order(ctx, who)
        allies = [one for one in others if one.side == who.side and one.status == Status.ACTIVE]
        at = read_place(
            words, allies, range(len(allies)), lambda: named(ctx, words, 0, who.side)[0]
        )
        lineup = [*allies[:at], who, *allies[at:]]
        slots = [one.slot for one in lineup]
        _line_up([*lineup, *(one for one in others if one.slot not in slots)])
        labels = ", ".join(map(ctx.names.of, slots))
        ctx.public.append(f"That side now chooses in this order: {labels}.")

    def spend_turn(self, ctx: Context, text: str) -> None:
        fight = ctx.fight
        if ctx.over:
            raise InputError("the scene is over. `note` adds a line to the log.")
        if fight.phase == Phase.REROLL:
            raise InputError("settle the roll first, with reroll or skip.")
        actor = fight.cast[fight.actor]
        release(fight, actor)
        actor.last_beat = fight.round_number
        fight.joined |= actor.side == Side.PARTY
        ctx.public.append(f"{ctx.names.of(fight.actor)} {sentence(text)}")
