"""The rulings that bring someone into a fight: add and join."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from typing import Any, cast

import numpy as np

from beastmind.errors import InputError
from beastmind.formats.documents import Document
from beastmind.formats.matching import fold, spelt_as
from beastmind.formats.typed import LONGEST_NAME, LineReader
from beastmind.jit.bitsets import bit
from beastmind.jit.records import copy_record
from beastmind.rules.core import MAX_COMBATANTS, Side, Status
from beastmind.rules.encounter_events import include_in_events
from beastmind.rules.game import Game
from beastmind.rules.labels import next_label, unnumbered
from beastmind.rules.rulings.base import BaseRulings
from beastmind.rules.rulings.context import C, N, RulingContext
from beastmind.rules.rulings.groups import plurals
from beastmind.rules.rulings.roles import SIDES
from beastmind.rules.sheets.bestiaries import Bestiary
from beastmind.rules.sheets.builder import Listing
from beastmind.rules.sheets.schema import CombatantSheet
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
        if is_hidden := len(words.left) > 1 and words.left[-1].casefold() == "hidden":
            words.left.pop()
        with (bestiary := self._bestiary(ctx)).in_force():
            count, name = self._read_count(ctx, words, keep)
            line = [*words.left]
            for _ in range(count):
                words.left = [*line]
                if name:
                    words.put_back(name)
                who = np.zeros(1, ctx.fight.combatants.dtype)[0]
                names = self._read_model(ctx, words, keep, who, bestiary)
                self.read_placement(ctx, words, who)
                self.label_newcomer(ctx, names)
                who.guest = who.side == Side.PARTY
                names.hidden |= is_hidden
                self.seat(ctx, who, names)
                ctx.said += [f"  {names.label} is with the party, as a guest."] * bool(who.guest)

    def _bestiary(self, ctx: RulingContext[N, C]) -> Bestiary:
        return cast(Game, ctx.fights.rules).bestiary_at_table(ctx.names)

    def _sheets(self) -> dict[str, type[CombatantSheet]]:
        """The kind of each sheet in the bestiary that is in force."""
        return {name: shape for shape in self.builder.sheet_types for name in shape.built_in()}

    def bestiary_names(self, ctx: RulingContext[N, C]) -> list[str]:
        with suppress(InputError), self._bestiary(ctx).in_force():
            return list(self._sheets())
        return []

    def _read_count(
        self, ctx: RulingContext[N, C], words: LineReader, keep: int
    ) -> tuple[int, str]:
        """Read the `3` of `add 3 rats`. If the name is a plural, read that too and return Rat."""
        if len(words.left) < 2 + keep or not words.left[0].isdecimal():
            return 1, ""
        names = [*map(unnumbered, ctx.everyone()), *self._sheets()]
        if words.peek([*names, *ctx.everyone()], keep)[0]:
            return 1, ""
        count = words.number(0, 1, MAX_COMBATANTS)
        for length in range(min(len(words.left) - keep, LONGEST_NAME), 0, -1):
            typed = fold("".join(words.left[:length]))
            if name := next((name for name in names if typed in plurals(name)), ""):
                del words.left[:length]
                return count, name
        return count, ""

    def _read_model(
        self, ctx: RulingContext[N, C], words: LineReader, keep: int, who: C, bestiary: Bestiary
    ) -> CombatantNames:
        """Someone in the fight comes before a sheet, unless the sheet's name fits better."""

        def fit(names: Collection[str]) -> tuple[int, bool]:
            length = words.peek(names, keep)[1]
            return length, bool(spelt_as(" ".join(words.left[:length]), names))

        models = self._models(ctx, words, keep)
        is_plain = fit(models) == (len(words.left) - keep, True)
        sheets = {} if is_plain else self._sheets()
        if fit(models)[0] and fit(models) >= fit(sheets):
            kind = words.one_of({label: label for label in models}, "combatant", keep)
            slot = models[kind]
            names = deepcopy(ctx.names.combatants[slot])
            names.start_afresh()
            names.label = kind
            self.copy_fresh(ctx, ctx.combatants[slot], who, names)
            return names
        options = {name: name for name in [*sheets, *models]}
        name = words.one_of(options, f"combatant or {self.built_in_word}", keep)
        foes_shape = self.builder.sheet_types[-1]
        document, shape = Document({"based_on": name}), sheets.get(name, foes_shape)
        side = Side.FOES if shape is foes_shape else Side.PARTY
        listing = Listing(document, (), document.validate(shape), side)
        names = self.read_newcomer(ctx, who, listing, bestiary)
        names.label = name
        return names

    def read_newcomer(
        self,
        ctx: RulingContext[N, C],
        who: C,
        listing: Listing,
        bestiary: Bestiary,
        settings: Sequence[tuple[Document, Any]] = (),
    ) -> CombatantNames:
        """Fill in a blank combatant from a sheet, and put it where newcomers arrive."""
        with bestiary.in_force():
            builder = self.builder.for_newcomer(ctx.fight, ctx.names, bestiary, settings)
            names = builder.read_combatant(who, builder.traced(listing))
        names.label = names.name
        self.place_built_in(ctx, who)
        return names

    def seat(self, ctx: RulingContext[N, C], who: C, names: CombatantNames) -> C:
        """Give a newcomer a slot and bring it in. Returns its record in the fight."""
        slot = who.slot = self._free_slot(ctx)
        ward = NOBODY if who.protects == slot else int(who.protects)
        ctx.names.put(slot, names)
        copy_record(ctx.fight.combatants[slot], who)
        include_in_events(ctx.fight, [one.name for one in ctx.names.combatants], slot)
        self.enlist(ctx, ctx.combatants[slot])
        ctx.combatants[slot].protects = ward
        return ctx.combatants[slot]

    def _models(self, ctx: RulingContext[N, C], words: LineReader, keep: int) -> Mapping[str, int]:
        """Whom a newcomer may copy. A label without its number means the first to bear it.

        One who has gone over to the party is copied only if there is no other of its kind.
        """
        in_order = sorted(ctx.everyone().values(), key=lambda at: (ctx.combatants[at].guest, at))
        kinds = {
            unnumbered(label): slot
            for slot in reversed(in_order)
            for label in (*ctx.names.combatants[slot].former[:1], ctx.names.of(slot))
        }
        present = self.copyable(ctx)
        exactly, length = words.peek(present, keep)
        return present if len(exactly) == 1 or length > words.peek(kinds, keep)[1] else kinds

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
        stem = unnumbered(names.label)
        names.label = next_label(stem, self.used_labels(ctx))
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
        if words and (place := getattr(self, "do_place", None)):
            words.put_back(name)
            place(ctx, words)
