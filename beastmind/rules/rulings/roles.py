"""Rulings on the part that someone plays: side, surrender, hide, reveal, rename and group."""

import re
from collections.abc import Collection
from typing import Any

from beastmind.errors import InputError
from beastmind.formats.matching import by_word, fold, spelling, word
from beastmind.formats.schemas import MAX_NAME
from beastmind.formats.typed import LONGEST_NAME, LineReader
from beastmind.jit.bitsets import bit
from beastmind.rules.core import MAX_COMBATANTS, Side, Status
from beastmind.rules.rulings.base import BaseRulings
from beastmind.rules.rulings.context import C, N, RulingContext
from beastmind.rules.rulings.groups import like_foes, read_group
from beastmind.rules.slots import NOBODY
from beastmind.rules.text.menus import listed

SIDES = by_word(Side)
GROUP_HELP = {"group [NAMES]": "one initiative for them; by default, for each kind of foe"}


class Roles(BaseRulings[N, C]):
    stealthy_choices: Collection[str] = ("move",)  # the kinds that give no one hidden away

    def do_side(self, ctx: RulingContext[N, C], words: LineReader) -> None:
        who, name = self.find(ctx, words)
        side = words.one_of(SIDES, "side") if words else Side(1 - who.side)
        if side == who.side:
            raise InputError(f"{name} is with the {word(side)} already.")
        names = ctx.names.combatants[who.slot]
        if side == Side.PARTY:
            who.guest, names.turned = not names.turned, False
        else:
            who.guest, names.turned = False, not who.guest
        who.leader, who.protects = False, NOBODY
        for other in ctx.combatants:
            other.damage_from[who.slot] = who.damage_from[other.slot] = 0
            if other.protects == who.slot:
                other.protects = NOBODY
        self.move_to_side(ctx, who, side)
        ctx.public.append(f"{name} goes over to the {word(side)}.")
        if names.surrendered and who.status == Status.FLED:
            self.bring_back(ctx, who)

    def do_surrender(self, ctx: RulingContext[N, C], words: LineReader) -> None:
        who, name = self.find_active(ctx, words)
        self.set_status(ctx, who, Status.FLED)
        names = ctx.names.combatants[who.slot]
        names.surrendered, names.hidden = True, False
        ctx.public.append(f"{name} surrenders.")

    def do_hide(self, ctx: RulingContext[N, C], words: LineReader) -> None:
        slot = words.one_of(ctx.everyone(), "combatant")
        who, name = ctx.combatants[slot], ctx.names.of(slot)
        if who.side == Side.PARTY and not who.guest:
            raise InputError(f"the players see their own. `condition {name} hidden` notes it.")
        if ctx.names.combatants[slot].hidden:
            raise InputError(f"{name} is hidden already.")
        ctx.names.combatants[slot].hidden = True
        ctx.said.append(f"{name} is hidden from the players, until it attacks or is attacked.")

    def do_reveal(self, ctx: RulingContext[N, C], words: LineReader) -> None:
        slot = ctx.subject = words.one_of(ctx.everyone(), "combatant")
        if not ctx.names.combatants[slot].hidden:
            raise InputError(f"{ctx.names.of(slot)} is not hidden.")
        ctx.reveal(slot)

    def do_rename(self, ctx: RulingContext[N, C], words: LineReader) -> None:
        line = [*words.left]
        who = words.one_of(self.labels(ctx.fight, ctx.names), "combatant", 1)
        typed = line[: len(line) - len(words.left)]
        if len(words.left) > 1 and words.left[0].isdecimal() and not typed[-1][-1].isdecimal():
            raise InputError(f'no combatant "{" ".join(typed)} {words.left[0]}".')
        words.takes("to")
        old, new = ctx.names.of(who), words.rest().strip('"')
        if len(new) > MAX_NAME or len(new.split()) > LONGEST_NAME:
            raise InputError(f"a name is at most {MAX_NAME} characters and {LONGEST_NAME} words.")
        if not fold(new) or re.search(r"(^|\s)[-+]", new):
            raise words.misuse()
        own = [old, *(ctx.names.combatants[who].former if who < MAX_COMBATANTS else ())]
        taken = (spelling(label) for label in self.used_labels(ctx) if label not in own)
        if new == old or spelling(new) in taken:
            raise InputError(f"the name {new} is taken in this {self.fight_word}.")
        self.relabel(ctx, who, new)
        if f"for {old}" in (modes := ctx.settings.get("autopilot", {})):
            modes[f"for {new}"] = modes.pop(f"for {old}")
        ctx.public.append(f"{old} is now called {new}.")

    def relabel(self, ctx: RulingContext[N, C], who: int, label: str) -> None:
        """A game overrides this for any of its `labels` that is not a combatant's own."""
        names, own = ctx.names, ctx.names.combatants[who % MAX_COMBATANTS]
        old, own.label = own.label, label
        own.former.append(old)
        mention, objective = rf"(?<= ){re.escape(old)}(?=,| and | within |$)", ctx.fight.objective
        if objective.defeat & bit(who):
            names.objective = re.sub(mention, lambda _: label, names.objective, count=1)
        if objective.protect & bit(who):
            names.protect = re.sub(mention, lambda _: label, names.protect, count=1)

    def do_group(self, ctx: RulingContext[N, C], words: LineReader) -> None:
        groups = like_foes(ctx)
        if words:
            everyone = {label: at for label, at in ctx.everyone().items() if at in ctx.active()}
            labels = read_group(ctx, words, everyone) or []
            groups = [[everyone[label] for label in labels if label in everyone]]
        if not groups or len(groups[0]) < 2:
            raise InputError("a group is two or more who are in the fight, as in: group rats")
        for slots in groups:
            members = [ctx.combatants[slot] for slot in slots]
            if len({one.side for one in members}) > 1:
                raise InputError("a group is all on one side.")
            self.share_initiative(ctx, members)
            ctx.public.append(f"{listed([*map(ctx.names.of, slots)])} act together.")

    def share_initiative(self, ctx: RulingContext[N, C], members: list[Any]) -> None:
        """Have them all act straight after the first. It must work before the fight begins too."""
        raise NotImplementedError("a game that lists GROUP_HELP must supply this")
