"""A GM's rulings on the fight as a whole: who is in it, in what order, and the Gauge."""

from copy import deepcopy

from beastmind.errors import InputError
from beastmind.formats.documents import Document
from beastmind.formats.typed import Words
from beastmind.games.arcana_beast.combat.beasts import form_of, take_slot
from beastmind.games.arcana_beast.combat.gauge import THRESHOLDS
from beastmind.games.arcana_beast.combat.knockout import leave_fight
from beastmind.games.arcana_beast.events import Happened
from beastmind.games.arcana_beast.rulings.combatants import named, present, reinforcements, zones
from beastmind.games.arcana_beast.rulings.interventions import Intervention, intervene
from beastmind.games.arcana_beast.sheets.bestiary import bestiary
from beastmind.games.arcana_beast.sheets.build import built_in_settings
from beastmind.games.arcana_beast.sheets.forms import SheetReader
from beastmind.games.arcana_beast.sheets.schema import Entry
from beastmind.games.arcana_beast.state import Beast, Change, Fight, Phase
from beastmind.games.arcana_beast.text.names import Names
from beastmind.jit.records import bit, blank, by_word, copy_record
from beastmind.rules.core import Side, Status
from beastmind.rules.dice import note
from beastmind.rules.labels import next_label, unnumbered
from beastmind.rules.rulings.common import check_deed, free_slot, models_for, place_among
from beastmind.rules.rulings.referee import Case, NotYetError


def in_order(fight: Fight) -> list[Beast]:
    return sorted((b for b in fight.beasts[: fight.count] if b.initiative), key=lambda b: b.place)


def _free_slot(case: Case) -> int:
    fight: Fight = case.fight
    gone = [
        b for b in fight.beasts if b.side == Side.FOES and b.status in (Status.OUT, Status.FLED)
    ]
    slot = free_slot(case, fight.beasts, case.names["beasts"], gone)
    if slot == fight.count:
        fight.count += 1
        return slot
    fight.beasts[slot].initiative = 0
    for place, beast in enumerate(in_order(fight)):
        beast.place = place
    for beast in fight.beasts:
        beast.damage_from[slot] = 0
        beast.poisoned_by &= ~bit(slot)
        for holder, name in ((beast, "guards"), (beast, "assists"), (beast.binder, "guards")):
            setattr(holder, name, getattr(holder, name) & ~bit(slot))
    for effect in fight.critical_effects:
        if effect.change >= Change.REINFORCE and effect.subject == slot:
            effect.threshold = 0
    fight.teams[Side.PARTY].chain.links = 0
    return slot


def _fresh_copy(case: Case, model: Beast, beast: Beast) -> None:
    for form, its_model in zip(beast.forms, model.forms, strict=True):
        copy_record(form, its_model)
    for name in (
        "lone_binder",
        "top_stage",
        "top_is_evolution",
        "top_trigger",
        "behavior",
        "binder",
    ):
        setattr(beast, name, getattr(model, name))
    beast.stage = Names(case.names).beast(model.slot)["stage"]
    beast.hp, binder = form_of(beast).max_hp, beast.binder
    binder.stamina, binder.harm, binder.guards = binder.form.max_hp, 0, 0
    binder.status = Status.ACTIVE if binder.stamina else Status.WAITING


def add(case: Case, words: Words) -> None:
    fight, names, beast = case.fight, Names(case.names), blank(Beast)
    models = models_for(words, [names.of(slot) for slot in range(fight.count)], present(case))
    if words.peek(models)[0]:
        model = fight.beasts[words.one_of(models, "combatant")]
        _fresh_copy(case, model, beast)
        sheet, side, zone = deepcopy(names.beast(model.slot)), model.side, model.zone
    else:
        species = words.one_of(
            {name: name for name in [*bestiary(), *models]}, "combatant or species"
        )
        document = Document({"based_on": species})
        stamina = built_in_settings().house_rules.binder_stamina or 1
        reader = SheetReader(fight.house, stamina, case.names["elements"])
        sheet = reader.read(document, (), document.validate(Entry), beast) | {"label": species}
        side, zone = Side.FOES, fight.beasts[fight.actor].zone
    if words.peek(by_word(Side))[0] and not words.peek(zones(case))[0]:
        side = words.one_of(by_word(Side), "side")
    zone = words.one_of(zones(case), "zone") if words else zone

    slot = _free_slot(case)
    _label(case, sheet)
    case.names["beasts"][slot] = sheet
    copy_record(fight.beasts[slot], beast)
    take_slot(fight, slot, Side(side), zone)
    fight.beasts[slot].status = Status.ACTIVE
    case.public.append(f"{sheet['label']} joins the fight in {names.zone(zone)}.")
    if case.begun:
        case.said.append("  It acts from the next round.")
        intervene(fight, case.tray, int(Intervention.BRING_IN), slot)


def _label(case: Case, sheet: dict[str, object]) -> None:
    """Numbers go in order of arrival, so a reinforcement still to come moves up one."""
    others = [beast for beast in case.names["beasts"] if beast]
    given = [name for one in others for name in (one["label"], one["binder"]) if name]
    if sheet["binder"]:
        sheet["binder"] = next_label(str(sheet["binder"]), given)
    stem = unnumbered(str(sheet["label"]))
    sheet["label"] = next_label(stem, given + case.names.get("retired", []))
    for slot in sorted(reinforcements(case), reverse=True):
        if unnumbered((other := case.names["beasts"][slot])["label"]) == stem:
            other["label"], sheet["label"] = sheet["label"], other["label"]


def remove(case: Case, words: Words) -> None:
    beast, name = named(case, words)
    if beast.status != Status.ACTIVE:
        raise InputError(f"{name} is not in the fight.")
    leave_fight(case.fight, beast, Status.FLED if case.begun else Status.WAITING)
    case.public.append(f"{name} leaves the fight.")


def order(case: Case, words: Words) -> None:
    """Whoever has had their turn this round keeps it, so no one is skipped or repeated."""
    beast, _ = named(case, words, 1)
    if not case.begun:
        raise NotYetError
    others = [other for other in in_order(case.fight) if other.slot != beast.slot]
    ranks = [other.initiative for other in in_order(case.fight)]
    active = [at for at, other in enumerate(others) if other.status == Status.ACTIVE]
    at = place_among(words, others, active, lambda: named(case, words)[0])
    lineup = [*others[:at], beast, *others[at:]] if beast.initiative else others
    for place, (other, rank) in enumerate(zip(lineup, ranks, strict=True)):
        other.place, other.initiative = place, rank
    names = (Names(case.names).of(other.slot) for other in lineup if other.status == Status.ACTIVE)
    case.public.append(f"The order is now: {', '.join(names)}.")


def gauge(case: Case, words: Words) -> None:
    fight, before = case.fight, int(case.fight.gauge)
    fight.gauge = words.number(before, 0, 9999)
    note(case.tray, Happened.GAUGE, 0, fight.gauge, before)


def critical(case: Case, _: Words) -> None:
    fight = case.fight
    if not case.begun:
        raise NotYetError
    if fight.thresholds_fired == len(THRESHOLDS):
        raise InputError("all three Critical Moves have been made.")
    real, threshold = int(fight.gauge), THRESHOLDS[fight.thresholds_fired]
    case.remark(real < threshold, f"it waits for Gauge {threshold}")
    fight.gauge = max(real, threshold)
    intervene(fight, case.tray, int(Intervention.CRITICAL_MOVE), 0)
    fight.gauge = real


def other(case: Case, words: Words) -> None:
    fight = case.fight
    check_deed(case, words)
    if fight.phase == Phase.INTERCEPT:
        raise InputError("settle the Intercept first.")
    fight.turn.acted = fight.turn.moved = True
    fight.phase = Phase.MOVE
    case.public.append(f"{Names(case.names).of(fight.turn.beast)} {words.rest().rstrip('.')}.")
