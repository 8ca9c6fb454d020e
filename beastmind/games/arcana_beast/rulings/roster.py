"""Arcana Beast's part in the rulings on who is in the fight, and on which side."""

from collections import Counter
from copy import deepcopy
from typing import cast

from beastmind.errors import InputError
from beastmind.formats.documents import Document
from beastmind.formats.matching import match_option, spelt_as
from beastmind.formats.typed import LineReader
from beastmind.jit.bitsets import bit, bit_count, set_bits
from beastmind.jit.records import blank
from beastmind.rules.core import MAX_COMBATANTS, Side, Status
from beastmind.rules.labels import next_label
from beastmind.rules.sheets.builder import Listing
from beastmind.rules.slots import NOBODY
from beastmind.rules.text.names import CombatantNames
from ..combat.beasts import form_of, take_slot
from ..combat.effects import numbered_effects
from ..combat.knockout import leave_fight
from ..combat.movement import leave_position
from ..sheets.schema import BeastSheet
from ..sheets.summons import put_in_waiting, summon_uses
from ..state import BINDER, FIRST_HOME_MADE, Beast, Change, Fight, Phase
from ..text.names import ArcanaNames, BeastNames
from .combatants import ArcanaRulings, Context, zones
from .initiative import leave_order
from .interventions import Intervention, intervene

SHEET_FIELDS = (
    *("side", "zone", "forms", "lone_binder", "behavior", "binder"),
    *("top_stage", "top_is_evolution", "top_trigger"),
)


def _unsummoned(fight: Fight) -> list[int]:
    effects = fight.effects[: fight.effect_count]
    return sorted(slot for one in effects for slot in set_bits(int(one.summons)))


def _short_of_summons(ctx: Context) -> int | None:
    """The number of an effect that could be used more often than it has creatures waiting."""
    uses: Counter[int] = Counter()
    for slot in {*ctx.active(), *_unsummoned(ctx.fight)}:
        uses += summon_uses(ctx.fight, ctx.combatants[slot])
    lacking = {}
    for number, times in uses.items():
        effects = numbered_effects(ctx.fight, number)
        waiting = bit_count(int(effects.summons)) // int(effects.summon_count)
        if waiting < times and ctx.fight.count + effects.summon_count <= MAX_COMBATANTS:
            lacking[number] = waiting
    return min(lacking, key=lacking.__getitem__, default=None)


class ArcanaRoster(ArcanaRulings):
    built_in_word = "species"
    stealthy_choices = ("move", "reposition")

    def labels(self, fight: Fight, names: ArcanaNames) -> dict[str, int]:
        """A beast has the label if a binder shares it."""
        beasts = super().labels(fight, names)
        binders = [slot + BINDER for slot in beasts.values() if names.beast(slot).binder]
        return beasts | {name: who for who in binders if (name := names.of(who)) not in beasts}

    def relabel(self, ctx: Context, who: int, label: str) -> None:
        if who >= BINDER:
            ctx.names.beast(who).binder = label
        else:
            super().relabel(ctx, who, label)

    def awaited(self, ctx: Context) -> set[int]:
        """Also those whom a Critical Move has yet to bring, and those yet to be summoned."""
        effects = ctx.fight.critical_effects[: ctx.fight.critical_effect_count]
        brought = (one for one in effects if one.change == Change.REINFORCE and one.threshold)
        slots = {*(int(effect.subject) for effect in brought), *_unsummoned(ctx.fight)}
        waiting = {slot for slot in slots if ctx.fight.beasts[slot].status == Status.WAITING}
        return waiting | super().awaited(ctx)

    def set_status(self, ctx: Context, beast: Beast, status: Status) -> None:
        """It is only for leaving, since knocking out and joining may roll dice."""
        leave_fight(ctx.fight, beast, status)

    def bring_back(self, ctx: Context, beast: Beast) -> None:
        beast.status = Status.ACTIVE
        if ctx.begun:
            intervene(ctx.fight, ctx.tray, int(Intervention.BRING_IN), int(beast.slot), 0)

    def changed_sides(self, ctx: Context, beast: Beast) -> None:
        fight, others = ctx.fight, ~bit(int(beast.slot))
        if fight.phase == Phase.INTERCEPT and beast.slot in (fight.turn.beast, fight.actor):
            raise InputError("settle the Intercept first.")
        position = beast.high_ground, beast.cover, beast.obscured, beast.cornered
        leave_position(fight, beast)
        beast.high_ground, beast.cover, beast.obscured, beast.cornered = position
        beast.guards = beast.assists = beast.binder.guards = beast.poisoned_by = 0
        beast.protects_zone, beast.rolls_with = NOBODY, 0
        self._untie(ctx, int(beast.slot))
        for team in fight.teams:
            team.knocked_out &= others
            if team.chain.target % BINDER == beast.slot or team.chain.attacker == beast.slot:
                team.chain.target, team.chain.links = NOBODY, 0
        if beast.status == Status.OUT:
            fight.teams[beast.side].knocked_out |= ~others
        if not ctx.begun:  # Initiative is what puts each beast in its side's set
            fight.teams[beast.side].active &= others

    def _untie(self, ctx: Context, slot: int) -> None:
        """End all that the one in this slot does for or to the others."""
        for beast in ctx.combatants:
            beast.poisoned_by &= ~bit(slot)
            beast.guards &= ~bit(slot)
            beast.assists &= ~bit(slot)
            beast.binder.guards &= ~bit(slot)
            beast.rolls_with = 0 if beast.rolls_with == slot + 1 else beast.rolls_with

    def copy_fresh(self, ctx: Context, model: Beast, beast: Beast, names: BeastNames) -> None:
        for field in SHEET_FIELDS:
            setattr(beast, field, getattr(model, field))
        beast.stage, beast.protects = names.stage, NOBODY
        beast.hp = form_of(beast).max_hp
        binder = beast.binder
        binder.stamina, binder.harm, binder.guards = binder.form.max_hp, 0, 0
        binder.granted_dice = binder.granted_boosts = 0
        names.practice, names.reconnected = {}, False
        binder.status = Status.ACTIVE if binder.stamina else Status.WAITING

    def place_built_in(self, ctx: Context, beast: Beast) -> None:
        beast.zone = ctx.combatants[ctx.fight.actor].zone

    def read_placement(self, ctx: Context, words: LineReader, beast: Beast) -> None:
        if not words.peek(zones(ctx))[0]:
            super().read_placement(ctx, words, beast)
        if words:
            beast.zone = words.one_of(zones(ctx), "zone")

    def label_newcomer(self, ctx: Context, names: BeastNames) -> None:
        super().label_newcomer(ctx, names)
        taken = [*self.used_labels(ctx), names.label]
        names.binder = names.binder and next_label(names.binder, taken)

    def forget(self, ctx: Context, slot: int) -> None:
        leave_order(ctx, ctx.combatants[slot])
        self._untie(ctx, slot)
        for effect in ctx.fight.critical_effects:
            if effect.change >= Change.REINFORCE and effect.subject == slot:
                effect.threshold = 0
        ctx.fight.teams[Side.PARTY].chain.links = 0

    def enlist(self, ctx: Context, beast: Beast) -> None:
        take_slot(ctx.fight, beast.slot, beast.side, beast.zone)
        beast.status = Status.ACTIVE
        zone = ctx.names.zone(beast.zone)
        ctx.public.append(f"{ctx.names.of(beast.slot)} joins the fight in {zone}.")
        if ctx.begun:
            ctx.said.append("  It acts from the next round.")
            intervene(ctx.fight, ctx.tray, int(Intervention.BRING_IN), int(beast.slot), 0)

    def seat(self, ctx: Context, beast: Beast, names: CombatantNames) -> Beast:
        """In a full fight, a creature that is yet to be summoned gives up its slot."""
        foes = [one for one in ctx.combatants if one.side == Side.FOES]
        is_full = ctx.fight.count == MAX_COMBATANTS and not self.replaceable(foes)
        for slot in _unsummoned(ctx.fight)[-1:] if is_full else ():
            for effects in ctx.fight.effects:
                effects.summons &= ~bit(slot)
            ctx.combatants[slot].side, ctx.combatants[slot].status = Side.FOES, Status.FLED
        seated = super().seat(ctx, beast, names)
        self.rearmed(ctx)
        return seated

    def rearmed(self, ctx: Context) -> None:
        """Every use of a summons needs a creature that waits, as far as there is room."""
        while (number := _short_of_summons(ctx)) is not None:
            words = ctx.names.effects[number - FIRST_HOME_MADE]
            for name in words.summons:
                slot = self._reserve(ctx, name, Side(words.side))
                numbered_effects(ctx.fight, number).summons |= bit(slot)

    def _reserve(self, ctx: Context, kind: str, side: Side) -> int:
        creature = blank(Beast)
        models = {one.name: at for at, one in enumerate(ctx.names.combatants)}
        if found := spelt_as(kind, models):
            names = deepcopy(ctx.names.beast(models[found[-1]]))
            names.start_afresh()
            self.copy_fresh(ctx, ctx.combatants[models[found[-1]]], creature, names)
        else:
            names = self._read_summoned(ctx, kind, creature, side)
        return put_in_waiting(ctx.fight, ctx.names, creature, names, side, self.used_labels(ctx))

    def _read_summoned(self, ctx: Context, kind: str, creature: Beast, side: Side) -> BeastNames:
        with (bestiary := self._bestiary(ctx)).in_force():
            name = match_option(kind, BeastSheet.built_in(), "sheet to summon")
            document = Document({"based_on": name})
            listing = Listing(document, (), document.validate(BeastSheet), side)
        return cast(BeastNames, self.read_newcomer(ctx, creature, listing, bestiary))
