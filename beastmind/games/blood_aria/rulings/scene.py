"""A GM's rulings on the scene as a whole: who is in it, in what order, its blood and its beats."""

from copy import deepcopy
from typing import Any

from beastmind.errors import InputError
from beastmind.formats.documents import Document
from beastmind.formats.typed import Words
from beastmind.games.blood_aria.combat.cast import enlist, leave, release
from beastmind.games.blood_aria.combat.stats import derive_stats
from beastmind.games.blood_aria.rulings.combatants import named, present
from beastmind.games.blood_aria.sheets.bestiary import bestiary
from beastmind.games.blood_aria.sheets.build import lasting_marks, read_sheet
from beastmind.games.blood_aria.sheets.schema import MAX_BLOOD, Creature, Wanderer
from beastmind.games.blood_aria.state import Character, Fight, Phase
from beastmind.games.blood_aria.text.names import Names, counted, sentence
from beastmind.jit.records import NOBODY, bit, blank, copy_record
from beastmind.rules.core import Side, Status, Winner
from beastmind.rules.labels import next_label, unnumbered
from beastmind.rules.rulings.common import check_deed, free_slot, models_for, place_among
from beastmind.rules.rulings.referee import Case

MOST_BEATS = 100
SHEET_FIELDS = (
    *("side", "scores", "level", "edges", "gifted", "role", "style", "stars", "intensity"),
    *("feared", "armor_class", "hit_points", "has_initiative", "initiative", "has_grudge"),
    "behavior",
)


def _line_up(cast: list[Character]) -> None:
    for place, who in enumerate(cast):
        who.place = place


def _in_order(fight: Fight, but: int) -> list[Character]:
    others = (who for who in fight.cast[: fight.count] if who.slot != but)
    return sorted(others, key=lambda who: who.place)


def _free_slot(case: Case) -> int:
    fight: Fight = case.fight
    gone = [who for who in fight.cast if who.side == Side.FOES and who.status != Status.ACTIVE]
    slot = free_slot(case, fight.cast, case.names["cast"], gone[::-1])
    for who in fight.cast:
        who.harm_from[slot] = 0
        who.target = NOBODY if who.target == slot else who.target
    return slot


def _newcomer(case: Case, words: Words, who: Character) -> tuple[dict[str, Any], int]:
    """Fill a blank record. Returns its words, and whom it protects."""
    fight, names = case.fight, Names(case.names)
    models = models_for(words, [names.of(slot) for slot in range(fight.count)], present(case))
    if words.peek(models)[0]:
        model = fight.cast[words.one_of(models, "combatant")]
        for field in SHEET_FIELDS:
            setattr(who, field, getattr(model, field))
        derive_stats(fight.house, who)
        if who.side == Side.FOES:
            who.composure = who.max_composure = model.max_composure
        sheet = deepcopy(names.sheet(model.slot))
        return sheet | {"written": lasting_marks(case.names, who)}, model.protects
    shelves = {name: (name, shelf) for shelf, sheets in bestiary().items() for name in sheets}
    name, shelf = words.one_of(shelves, "combatant or built-in sheet")
    document = Document({"based_on": name})
    entry = document.validate(Wanderer) if shelf == "wanderer" else document.validate(Creature)
    return read_sheet(fight, case.names, entry, who) | {"label": name}, NOBODY


def add(case: Case, words: Words) -> None:
    fight, who = case.fight, blank(Character)
    sheet, ward = _newcomer(case, words, who)
    given = [one["label"] for one in case.names["cast"]] + case.names.get("retired", [])
    slot = _free_slot(case)
    case.names["cast"][slot] = sheet | {"label": next_label(unnumbered(sheet["label"]), given)}
    copy_record(fight.cast[slot], who)
    enlist(fight, slot)
    fight.cast[slot].protects = ward
    _line_up([*_in_order(fight, slot), fight.cast[slot]])
    case.public.append(f"{Names(case.names).of(slot)} joins the scene.")


def remove(case: Case, words: Words) -> None:
    who, name = named(case, words)
    if who.status != Status.ACTIVE:
        raise InputError(f"{name} is not in the scene.")
    leave(case.fight, who, Status.FLED if case.begun else Status.WAITING)
    case.public.append(f"{name} leaves the scene.")


def order(case: Case, words: Words) -> None:
    """Whoever has had their turn this beat keeps it, so no one is skipped or repeated."""
    who, _ = named(case, words, 1)
    others = _in_order(case.fight, who.slot)
    allies = [one for one in others if one.side == who.side and one.status == Status.ACTIVE]
    at = place_among(
        words, allies, range(len(allies)), lambda: named(case, words, 0, Side(who.side))[0]
    )
    lineup = [*allies[:at], who, *allies[at:]]
    listed = sum(bit(one.slot) for one in lineup)
    _line_up([*lineup, *(one for one in others if not listed & bit(one.slot))])
    labels = ", ".join(Names(case.names).of(one.slot) for one in lineup)
    case.public.append(f"That side now chooses in this order: {labels}.")


def other(case: Case, words: Words) -> None:
    fight = case.fight
    check_deed(case, words)
    if fight.winner != Winner.NONE:
        raise InputError("the scene is over. `note` adds a line to the log.")
    if fight.phase == Phase.REROLL:
        raise InputError("settle the roll first, with reroll or skip.")
    actor = fight.cast[fight.actor]
    release(fight, actor)
    actor.last_beat = fight.round_number
    fight.joined |= actor.side == Side.PARTY
    case.public.append(f"{Names(case.names).of(fight.actor)} {sentence(words.rest())}")


def blood(case: Case, words: Words) -> None:
    fight = case.fight
    before, fight.blood = int(fight.blood), words.number(fight.blood, 0, MAX_BLOOD)
    case.public.append(f"Blood goes from {before} to {fight.blood}.")
    case.remark(fight.blood > before, "more takes feeding, an oath or cutting, between scenes")


def limit(case: Case, words: Words) -> None:
    fight = case.fight
    fight.house.beat_limit = words.number(fight.house.beat_limit, 1, MOST_BEATS)
    fight.called_off &= fight.house.beat_limit <= fight.round_number
    case.public.append(f"The scene lasts {counted(fight.house.beat_limit, 'beat')} at most.")


def scene(case: Case, words: Words) -> None:
    lifted = words.negated()
    which = words.one_of({name: name for name in ("cornered", "extraordinary")}, "kind of scene")
    setattr(case.fight, which, not lifted)
    subject = "The wanderers are" if which == "cornered" else "The night is"
    case.public.append(f"{subject} {'no longer' if lifted else 'now'} {which}.")
