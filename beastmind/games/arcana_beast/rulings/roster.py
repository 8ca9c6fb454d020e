"""Rulings on HP and Stamina, and on who is in the fight and in what order."""

from beastmind.errors import InputError
from beastmind.formats.typed import Words
from beastmind.games.arcana_beast.combat.beasts import form_of, pair_of, take_slot
from beastmind.games.arcana_beast.combat.knockout import leave_fight
from beastmind.games.arcana_beast.rulings.combatants import Context, beasts_and_binders, zones
from beastmind.games.arcana_beast.rulings.interventions import Intervention, intervene
from beastmind.games.arcana_beast.state import BINDER, Beast, Change, Phase
from beastmind.games.arcana_beast.text.names import ArcanaNames, BeastNames
from beastmind.jit.records import NOBODY, bit
from beastmind.rules.core import Side, Status
from beastmind.rules.labels import next_label, unnumbered
from beastmind.rules.rulings.combatants import CombatantRulings, read_place
from beastmind.rules.rulings.resting import keeping_damage
from beastmind.rules.sheets.schema import MAX_HP

SHEET_FIELDS = (
    *("side", "zone", "forms", "lone_binder", "behavior", "binder"),
    *("top_stage", "top_is_evolution", "top_trigger"),
)


def _reinforcements(ctx: Context) -> set[int]:
    """The slots of those whom a Critical Move has yet to bring."""
    effects = ctx.fight.critical_effects[: ctx.fight.critical_effect_count]
    brought = {int(effect.subject) for effect in effects if effect.change == Change.REINFORCE}
    return {slot for slot in brought if ctx.fight.beasts[slot].status == Status.WAITING}


def _in_order(ctx: Context) -> list[Beast]:
    return sorted((one for one in ctx.combatants if one.initiative), key=lambda one: one.place)


class ArcanaRoster(CombatantRulings[ArcanaNames, Beast]):
    built_in_word = "species"

    def set_status(self, ctx: Context, beast: Beast, status: Status) -> None:
        """Only `remove` uses this, since knocking out and joining may roll dice."""
        leave_fight(ctx.fight, beast, status)

    def find_for_hp(self, ctx: Context, words: Words) -> Beast:
        hidden = _reinforcements(ctx)
        slots = {label: slot for label, slot in ctx.everyone().items() if slot not in hidden}
        return ctx.combatants[words.one_of(slots, "combatant", 1)]

    def max_hp_of(self, beast: Beast) -> int:
        return int(form_of(beast).max_hp)

    def after_hp(self, ctx: Context, beast: Beast, raised: bool, is_damage: bool) -> None:
        if not beast.hp and beast.status != Status.OUT:
            ctx.require_begun()
            intervene(ctx.fight, ctx.tray, int(Intervention.KNOCK_OUT), int(beast.slot))
        elif beast.hp and not is_damage and beast.status != Status.ACTIVE:
            if beast.status == Status.OUT:
                ctx.require_begun()
                ctx.remark(True, "a knock-out lasts the fight")
            ctx.public.append(f"{ctx.names.of(beast.slot)} is back in the fight.")
            beast.status = Status.ACTIVE
            if ctx.begun:
                intervene(ctx.fight, ctx.tray, int(Intervention.BRING_IN), int(beast.slot))

    def max_hp(self, ctx: Context, words: Words) -> None:
        """Set a binder's maximum Stamina, or a beast's maximum HP in every form."""
        who = words.one_of(beasts_and_binders(ctx), "combatant", 1)
        beast, name = pair_of(ctx.fight, who), ctx.names.of(who)
        forms = [beast.binder.form] if who >= BINDER else beast.forms[: beast.top_stage + 1]
        was = int((beast.binder.form if who >= BINDER else form_of(beast)).max_hp)
        most = words.number(was, 1, MAX_HP)
        for form in forms:
            form.max_hp = max(1, min(MAX_HP, int(form.max_hp) + most - was))
        if who >= BINDER:
            beast.binder.stamina = keeping_damage(beast.binder.stamina, was, most)
            ctx.said.append(f"{name} has {beast.binder.stamina}/{most} Stamina.")
        else:
            beast.hp = keeping_damage(beast.hp, was, most)
            ctx.said.append(f"{name} has {beast.hp}/{most} HP.")

    def stamina(self, ctx: Context, words: Words) -> None:
        who = words.one_of(beasts_and_binders(ctx), "binder", 1)
        beast = pair_of(ctx.fight, who)
        if beast.lone_binder:
            self.change_hp(ctx, beast, words)
            return
        binder, binder_id = beast.binder, int(beast.slot) + BINDER
        if binder.status == Status.WAITING:
            raise InputError(f"{ctx.names.of(who)} has no binder.")
        typed, most = words.number(binder.stamina, 0, MAX_HP), binder.form.max_hp
        name = ctx.names.of(binder_id)
        ctx.said.append(f"{name}: {binder.stamina} Stamina becomes {min(typed, most)}.")
        if typed:
            binder.stamina, binder.status = ctx.capped(typed, most), Status.ACTIVE
        elif binder.status == Status.ACTIVE:
            intervene(ctx.fight, ctx.tray, int(Intervention.KNOCK_OUT), binder_id)

    def copy_fresh(self, ctx: Context, model: Beast, beast: Beast, names: BeastNames) -> None:
        for field in SHEET_FIELDS:
            setattr(beast, field, getattr(model, field))
        beast.stage, beast.protects = names.stage, NOBODY
        beast.hp = form_of(beast).max_hp
        binder = beast.binder
        binder.stamina, binder.harm, binder.guards = binder.form.max_hp, 0, 0
        binder.status = Status.ACTIVE if binder.stamina else Status.WAITING

    def place_built_in(self, ctx: Context, beast: Beast) -> None:
        beast.zone = ctx.combatants[ctx.fight.actor].zone

    def read_placement(self, ctx: Context, words: Words, beast: Beast) -> None:
        if not words.peek(zones(ctx))[0]:
            super().read_placement(ctx, words, beast)
        if words:
            beast.zone = words.one_of(zones(ctx), "zone")

    def label_newcomer(self, ctx: Context, names: BeastNames) -> None:
        """Numbers go in order of arrival, so a reinforcement still to come moves up one."""
        given = [name for one in ctx.names.combatants for name in (one.label, one.binder) if name]
        names.binder = names.binder and next_label(names.binder, given)
        stem = unnumbered(names.label)
        names.label = next_label(stem, given + ctx.names.retired)
        for slot in sorted(_reinforcements(ctx), reverse=True):
            if unnumbered((other := ctx.names.beast(slot)).label) == stem:
                other.label, names.label = names.label, other.label

    def forget(self, ctx: Context, slot: int) -> None:
        ctx.combatants[slot].initiative = 0
        for place, beast in enumerate(_in_order(ctx)):
            beast.place = place
        for beast in ctx.combatants:
            beast.poisoned_by &= ~bit(slot)
            beast.guards &= ~bit(slot)
            beast.assists &= ~bit(slot)
            beast.binder.guards &= ~bit(slot)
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
            intervene(ctx.fight, ctx.tray, int(Intervention.BRING_IN), int(beast.slot))

    def order(self, ctx: Context, words: Words) -> None:
        """A turn already taken in this round still counts, so no one is skipped or repeated."""
        beast, _ = ctx.named(words, 1)
        ctx.require_begun()
        others = [other for other in _in_order(ctx) if other.slot != beast.slot]
        ranks = [other.initiative for other in _in_order(ctx)]
        active = [at for at, other in enumerate(others) if other.status == Status.ACTIVE]
        at = read_place(words, others, active, lambda: ctx.named(words)[0])
        lineup = [*others[:at], beast, *others[at:]] if beast.initiative else others
        for place, (other, rank) in enumerate(zip(lineup, ranks, strict=True)):
            other.place, other.initiative = place, rank
        names = (ctx.names.of(other.slot) for other in lineup if other.status == Status.ACTIVE)
        ctx.public.append(f"The order is now: {', '.join(names)}.")

    def spend_turn(self, ctx: Context, text: str) -> None:
        fight = ctx.fight
        if fight.phase == Phase.INTERCEPT:
            raise InputError("settle the Intercept first.")
        fight.turn.acted = fight.turn.moved = True
        fight.phase = Phase.MOVE
        ctx.public.append(f"{ctx.names.of(fight.turn.beast)} {text.rstrip('.')}.")
