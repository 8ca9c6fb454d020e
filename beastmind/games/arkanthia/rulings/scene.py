"""A GM's rulings on who is in the fight, and on whose turn it is."""

from copy import deepcopy
from typing import Any

from beastmind.errors import InputError
from beastmind.formats.documents import Document
from beastmind.formats.typed import Words
from beastmind.games.arkanthia.combat.count import bring_in, has_turns
from beastmind.games.arkanthia.combat.fighters import enlist, set_status
from beastmind.games.arkanthia.combat.ground import spot_of
from beastmind.games.arkanthia.rulings.combatants import (
    everyone,
    named,
    read_spot,
    where,
    without_brackets,
)
from beastmind.games.arkanthia.sheets.build import read_sheet
from beastmind.games.arkanthia.sheets.cast import cast
from beastmind.games.arkanthia.sheets.schema import Entry
from beastmind.games.arkanthia.state import Fight, Fighter
from beastmind.games.arkanthia.text.names import Names
from beastmind.games.arkanthia.text.status import fighters_of
from beastmind.games.arkanthia.text.units import on_count
from beastmind.jit.records import NOBODY, blank, by_word, copy_record
from beastmind.rules.core import MAX_COMBATANTS, Side, Status
from beastmind.rules.labels import next_label, unnumbered
from beastmind.rules.rulings.common import check_deed, free_slot, models_for
from beastmind.rules.rulings.referee import Case

SIDES = by_word(Side)


def _free_slot(case: Case) -> int:
    """One who has fled, or cannot be woken again, is the least missed."""
    fight: Fight = case.fight
    gone = [one for one in fight.fighters if one.side == Side.FOES and not has_turns(one)]
    gone.sort(key=lambda one: (one.status != Status.FLED, not one.woken))
    slot = free_slot(case, fight.fighters, case.names["fighters"], gone)
    for other in fight.fighters:
        other.damage_from[slot] = 0
    return slot


def _fresh_copy(model: Fighter, fighter: Fighter, sheet: dict[str, Any]) -> None:
    copy_record(fighter, model)
    fighter.hp, fighter.granted, fighter.tie_roll = fighter.max_hp, 0, 0
    fighter.down = fighter.steady = fighter.woken = fighter.leader = False
    fighter.damage_from[:] = [0] * MAX_COMBATANTS
    for weapon, ammo in zip(fighter.weapons, sheet["ammo"], strict=False):
        weapon.ammo = ammo


def _newcomer(case: Case, words: Words, fighter: Fighter, keep: int) -> dict[str, Any]:
    """Like someone in the fight, and where they are; or of the cast, by the first foe."""
    fight, labels = case.fight, everyone(case)
    models = models_for(words, list(labels), labels, keep)
    if words.peek(models, keep)[0]:
        slot = words.one_of(models, "combatant", keep)
        sheet = deepcopy(Names(case.names).sheet(slot))
        _fresh_copy(fight.fighters[slot], fighter, sheet)
        return sheet
    name = words.one_of({name: name for name in [*cast(), *models]}, "combatant or character", keep)
    document = Document({"based_on": name})
    sheet = read_sheet(fight.house, fighter, document, (), document.validate(Entry))
    foe = next(one for one in fighters_of(fight) if one.side == Side.FOES)
    fighter.side, fighter.x, fighter.y = Side.FOES, foe.x, foe.y
    fighter.protects = NOBODY
    return sheet | {"label": name}


def add(case: Case, words: Words) -> None:
    without_brackets(words)
    fight, fighter = case.fight, blank(Fighter)
    ends_in_position = len(words.left) > 2 and not any(map(str.isalpha, "".join(words.left[-2:])))
    sheet = _newcomer(case, words, fighter, 2 * ends_in_position)
    side = words.one_of(SIDES, "side") if words.peek(SIDES)[0] else Side(fighter.side)
    ward = int(fighter.protects) if side == fighter.side else NOBODY
    if words:
        fighter.x, fighter.y = read_spot(case, words, spot_of(fighter))

    given = [*everyone(case), *case.names.get("retired", [])]
    label = sheet["label"] = next_label(unnumbered(sheet["label"]), given)
    slot = case.subject = _free_slot(case)
    case.names["fighters"][slot] = sheet
    fight.in_turn &= slot != fight.actor
    copy_record(fight.fighters[slot], fighter)
    enlist(fight, slot, side)
    fighter = fight.fighters[slot]
    fighter.protects = NOBODY if ward == slot else ward
    case.public.append(f"{label} joins the fight at {where(fighter)}.")
    if case.begun:
        bring_in(fight, fighter)
        case.said.append(f"  First turn: count {on_count(fighter.next_turn)}.")


def join(case: Case, words: Words) -> None:
    fighter, name = named(case, words)
    if fighter.status in (Status.ACTIVE, Status.OUT):
        raise InputError(f"{name} is on the field already.")
    bring_in(case.fight, fighter)
    case.public.append(f"{name} joins the fight at {where(fighter)}.")


def remove(case: Case, words: Words) -> None:
    fighter, name = named(case, words)
    if fighter.status == Status.FLED:
        raise InputError(f"{name} is not in the fight.")
    if fighter.status == Status.WAITING:
        case.said.append(f"{name} will not join.")
    else:
        case.public.append(f"{name} leaves the fight.")
    set_status(case.fight, fighter, Status.FLED)


def other(case: Case, words: Words) -> None:
    check_deed(case, words)
    fight, name = case.fight, Names(case.names).of(case.fight.actor)
    fight.in_turn = False
    case.public.append(f"Count {on_count(fight.clock)}: {name} {words.rest().rstrip('.')}.")
