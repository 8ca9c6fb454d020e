"""The rulings that bring someone into a fight: add and join."""

from collections.abc import Mapping
from copy import deepcopy
from itertools import chain
from typing import Any

import numpy as np

from beastmind.errors import InputError
from beastmind.formats.documents import Document
from beastmind.formats.typed import LineReader
from beastmind.jit.bitsets import bit
from beastmind.jit.records import copy_record
from beastmind.rules.core import MAX_COMBATANTS, Side, Status
from beastmind.rules.labels import next_label, unnumbered
from beastmind.rules.rulings.base import BaseRulings
from beastmind.rules.rulings.context import C, N, RulingContext
from beastmind.rules.rulings.roles import SIDES
from beastmind.rules.sheets.builder import Listing
from beastmind.rules.slots import NOBODY
from beastmind.rules.text.names import CombatantNames


def _forget_in_scenario(fight: Any, slot: int) -> None:
    """The objective and the events must not take a newcomer for the one who had its slot."""
    others = ~bit(slot)
    fight.objective.defeat &= others
    fight.objective.protect &= others
    for part in (*fight.events.triggers, *fight.events.effects):
        part.subjects &= others


class Newcomers(BaseRulings[N, C]):
    built_in_word = "built-in sheet"

    def do_add(self, ctx: RulingContext[N, C], words: LineReader, keep: int = 0) -> None:
        """One who is added to the party is a guest."""
        who = np.zeros(1, ctx.fight.combatants.dtype)[0]
        if is_hidden := len(words.left) > 1 and words.left[-1].casefold() == "hidden":
            words.left.pop()
        models = self._models(ctx, words, keep)
        if words.peek(models, keep)[0]:
            slot = words.one_of(models, "combatant", keep)
            names = deepcopy(ctx.names.combatants[slot])
            names.start_afresh()
            self.copy_fresh(ctx, ctx.combatants[slot], who, names)
        else:
            names = self._read_built_in(ctx, words, keep, who, models)
        self.read_placement(ctx, words, who)
        self.label_newcomer(ctx, names)
        who.guest = who.side == Side.PARTY
        names.hidden |= is_hidden
        self.seat(ctx, who, names)

    def read_newcomer(self, ctx: RulingContext[N, C], who: C, listing: Listing) -> CombatantNames:
        """Fill in a blank combatant from a sheet, and put it where newcomers arrive."""
        builder = self.builder()
        builder.fight, builder.names = ctx.fight, ctx.names
        names = builder.read_combatant(who, listing)
        names.label = names.name
        self.place_built_in(ctx, who)
        return names

    def seat(self, ctx: RulingContext[N, C], who: C, names: CombatantNames) -> C:
        """Give a newcomer a slot and bring it in. Returns its record in the fight."""
        slot = who.slot = self._free_slot(ctx)
        ward = NOBODY if who.protects == slot else int(who.protects)
        ctx.names.put(slot, names)
        copy_record(ctx.fight.combatants[slot], who)
        self.enlist(ctx, ctx.combatants[slot])
        ctx.combatants[slot].protects = ward
        return ctx.combatants[slot]

    def _models(self, ctx: RulingContext[N, C], words: LineReader, keep: int) -> Mapping[str, int]:
        """Whom a newcomer may copy. A label without its number means the first to bear it."""
        labels = reversed(ctx.everyone().items())
        kinds = {unnumbered(label): slot for label, slot in labels}
        present = self.copyable(ctx)
        exactly, length = words.peek(present, keep)
        return present if len(exactly) == 1 or length > words.peek(kinds, keep)[1] else kinds

    def _read_built_in(
        self,
        ctx: RulingContext[N, C],
        words: LineReader,
        keep: int,
        who: C,
        models: Mapping[str, int],
    ) -> CombatantNames:
        shapes = self.builder.sheet_types
        built_in = {name: shape for shape in shapes for name in shape.built_in()}
        options = {name: name for name in [*built_in, *models]}
        name = words.one_of(options, f"combatant or {self.built_in_word}", keep)
        document, shape = Document({"based_on": name}), built_in.get(name, shapes[-1])
        side = Side.FOES if shape is shapes[-1] else Side.PARTY
        names = self.read_newcomer(ctx, who, Listing(document, (), document.validate(shape), side))
        names.label = name
        return names

    def _free_slot(self, ctx: RulingContext[N, C]) -> int:
        """The next slot or, in a full fight, that of a foe who is gone."""
        if ctx.fight.count < MAX_COMBATANTS:
            ctx.fight.count += 1
            return int(ctx.fight.count) - 1
        kept = self.awaited(ctx) | {at for at, one in enumerate(ctx.names.combatants) if one.turned}
        foes = [one for one in ctx.combatants if one.side == Side.FOES and one.slot not in kept]
        if not (gone := self.replaceable(foes)):
            raise InputError(f"a fight holds at most {MAX_COMBATANTS} combatants at once.")
        slot = int(gone[0].slot)
        ctx.names.retired.append(ctx.names.of(slot))
        for other in ctx.combatants:
            other.damage_from[slot] = 0
            if other.protects == slot:
                other.protects = NOBODY
        _forget_in_scenario(ctx.fight, slot)
        self.forget(ctx, slot)
        return slot

    def copyable(self, ctx: RulingContext[N, C]) -> Mapping[str, int]:
        return ctx.present()

    def copy_fresh(self, ctx: RulingContext[N, C], model: C, who: C, names: Any) -> None:
        """Make a blank combatant an unhurt copy of the model. `names` are already a copy."""
        copy_record(who, model)
        who.hp, who.leader = self.max_hp_of(who), False
        who.damage_from[:] = [0] * MAX_COMBATANTS

    def place_built_in(self, ctx: RulingContext[N, C], who: C) -> None:
        """Give a newcomer from the bestiary its position, if the game has positions."""

    def read_placement(self, ctx: RulingContext[N, C], words: LineReader, who: C) -> None:
        """Read what may follow the newcomer's name."""
        if words.peek(SIDES)[0] and (side := words.one_of(SIDES, "side")) != who.side:
            who.side, who.protects = side, NOBODY

    def label_newcomer(self, ctx: RulingContext[N, C], names: Any) -> None:
        """Numbers go in order of arrival, so a reinforcement still to come moves up one."""
        stem, former = unnumbered(names.label), (one.former for one in ctx.names.combatants)
        given = [*self.labels(ctx.fight, ctx.names), *ctx.names.retired, *chain(*former)]
        names.label = next_label(stem, given)
        for slot in sorted(self.awaited(ctx), reverse=True):
            if unnumbered((other := ctx.names.combatants[slot]).label) == stem:
                other.label, names.label = names.label, other.label

    def replaceable(self, foes: list[C]) -> list[C]:
        """The foes whose slots may go to newcomers, the least missed first."""
        return [foe for foe in foes if foe.status in (Status.OUT, Status.FLED)]

    def forget(self, ctx: RulingContext[N, C], slot: int) -> None:
        """Clear the game's own references to a slot that is about to be used again."""

    def enlist(self, ctx: RulingContext[N, C], who: C) -> None:
        """Bring in a newcomer that is now in its slot, and announce it."""
        self.set_status(ctx, who, Status.ACTIVE)
        ctx.public.append(f"{ctx.names.of(who.slot)} joins the {self.fight_word}.")

    def do_join(self, ctx: RulingContext[N, C], words: LineReader) -> None:
        slot = ctx.subject = words.one_of(self.known(ctx), "combatant")
        who, name = ctx.combatants[slot], ctx.names.of(slot)
        if who.status == Status.ACTIVE:
            raise InputError(f"{name} is in the {self.fight_word} already.")
        if who.status == Status.OUT or not who.hp:
            raise InputError(f"{name} is out. `hp {name} 1` brings it back.")
        self.bring_back(ctx, who)
        ctx.public.append(f"{name} joins the {self.fight_word}.")
