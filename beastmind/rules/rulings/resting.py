"""Rests, and what the party carries over from one fight to the next."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Generic, NotRequired, TypedDict, cast

from pydantic import JsonValue
from typing_extensions import TypeVar

from beastmind.formats.typed import LineReader
from beastmind.rules.core import Side, Status
from beastmind.rules.rulings.base import BaseRulings
from beastmind.rules.rulings.context import C, N, RulingContext
from beastmind.rules.teams import set_status

# What each party member carries over, by label. The key "" holds what they share.
Carried = dict[str, dict[str, JsonValue]]


class CarriedHp(TypedDict):
    hp: int
    max_hp: NotRequired[int]


M = TypeVar("M", default=Any)  # a TypedDict of what one member carries over


def keeping_damage(left: int, old_maximum: int | None, maximum: int, least: int = 1) -> int:
    """The HP left under a new maximum, with the same damage taken.

    The result is at least `least`, but 0 stays 0. Version 0.1.0 stored no old maximum.
    """
    if left < 0:
        raise ValueError(f"{left} is less than nothing")
    damage = max(0, int(maximum if old_maximum is None else old_maximum) - int(left))
    return min(maximum, max(least, maximum - damage)) if left else 0


class Resting(BaseRulings[N, C], Generic[N, C, M]):
    """Part of `Referee`. By default only HP carry over, and a rest restores them."""

    rests: Mapping[str, str] = {"long": "Rest until healed"}  # by kind; the usual one is first

    def party(self, fight: Any) -> list[C]:
        """Those who rest, and carry their state over. Guests do neither."""
        everyone = (who for who in fight.combatants[: fight.count] if not who.guest)
        return [who for who in everyone if who.side == Side.PARTY and who.status != Status.WAITING]

    @contextmanager
    def reunited(self, ctx: RulingContext[N, C]) -> Iterator[None]:
        """Meanwhile, the members who have gone over to the foes are back with the party."""
        turned = [who for who in ctx.combatants if ctx.names.combatants[who.slot].turned]
        for who in turned:
            self.move_to_side(ctx, who, Side.PARTY)
        yield
        for who in turned:
            self.move_to_side(ctx, who, Side.FOES)

    def summary(self, names: N, who: Any) -> str:
        """A member's state in one line."""
        return f"{names.of(who.slot)}: {who.hp}/{who.max_hp} HP."

    def do_rest(self, ctx: RulingContext[N, C], words: LineReader) -> None:
        with self.reunited(ctx):
            self.take_rest(ctx, words.one_of({kind: kind for kind in self.rests}, "kind of rest"))
            ctx.public += [f"  {self.summary(ctx.names, who)}" for who in self.party(ctx.fight)]
            for who in self.party(ctx.fight):
                ctx.names.combatants[who.slot].conditions = []
        ctx.names.rested = ctx.over

    def take_rest(self, ctx: RulingContext[N, C], kind: str) -> None:
        ctx.remark(ctx.begun and not ctx.over, "no one rests in a fight")
        ctx.recover()
        ctx.public.append(f"The party takes a {kind} rest.")
        for who in self.party(ctx.fight):
            self.rest_member(ctx, who, kind)

    def rest_member(self, ctx: RulingContext[N, C], who: Any, kind: str) -> None:
        who.hp = who.max_hp
        if not ctx.begun:
            set_status(ctx.fight, who, Status.ACTIVE)

    def carried(self, fight: Any, names: N) -> Carried:
        party = self.party(fight)
        return cast(Carried, {names.of(w.slot): self.carried_by(fight, names, w) for w in party})

    def carried_by(self, fight: Any, names: N, who: Any) -> M:
        return cast(M, CarriedHp(hp=int(who.hp), max_hp=int(who.max_hp)))

    def carry_in(self, ctx: RulingContext[N, C], carried: Carried) -> None:
        """Restore the members with these labels before the fight begins, and say what differs."""
        for who in self.party(ctx.fight):
            if (state := carried.get(ctx.names.of(who.slot))) is not None:
                fresh = self.summary(ctx.names, who)
                self.restore(ctx, who, cast(M, state))
                if line := self.report(ctx, who, cast(M, state), fresh):
                    ctx.said.append(line)

    def restore(self, ctx: RulingContext[N, C], who: Any, state: M) -> None:
        left = cast(CarriedHp, state)
        who.hp = keeping_damage(left["hp"], left.get("max_hp"), int(who.max_hp))
        if not who.hp:
            set_status(ctx.fight, who, Status.OUT)

    def report(self, ctx: RulingContext[N, C], who: C, state: M, fresh: str) -> str | None:
        """What to tell the GM about a restored member, whose summary was `fresh` before."""
        summary = self.summary(ctx.names, who)
        return summary if summary != fresh else None
