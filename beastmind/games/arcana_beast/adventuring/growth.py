"""Permanent changes to sheets: trained ranks, unlocked Stages and befriended beasts."""

import json
from dataclasses import replace
from functools import lru_cache
from typing import Any

from beastmind.formats.matching import fold, match_option
from beastmind.formats.schemas import MAX_NAME, Model
from beastmind.rules.labels import next_label
from beastmind.rules.parties import Party, Sheet, as_json
from ..sheets.schema import BeastSheet, BinderSheet, Evolution, FormSheet, Quality, Talent
from ..text.names import STATS
from . import status
from .schema import tables

LISTS: dict[str, type[Model]] = {"qualities": Quality, "talents": Talent, "evolutions": Evolution}
OF_ONE_FIGHT = ("count", "zone", "protects", "leader", "current_hp")
# What a lower form must say, so as not to inherit these from the form above it.
WHEN_LEFT_OUT: Sheet = {"actions": 1, "qualities": [], "specials": []}
MAX_ABILITIES = 12  # Talents or Qualities on one sheet


def _normalize(data: Any, model: type[Model]) -> Sheet:
    """A valid sheet with its short forms expanded and its keys spelt the standard way."""
    data = model.from_short_form(data)
    given = {key: value for key, value in model.by_field(data).items() if value is not None}
    sheet = model.with_defaults(given) | {key: given[key] for key in given.keys() & {"bestiary"}}
    known = sheet.keys() & model.model_fields.keys()  # any other key is kept as it is written
    for key in LISTS.keys() & known:
        listed = sheet[key] if isinstance(sheet[key], list) else [sheet[key]]
        sheet[key] = [_normalize(item, LISTS[key]) for item in listed]
    for key in {"rank", "stage", *STATS} & known:
        sheet[key] = int(float(sheet[key]))
    if "binder" in known:
        sheet["binder"] = _normalize(sheet["binder"], BinderSheet)
    return sheet


def member_sheet(data: object, label: str | None = None) -> Sheet:
    sheet = json.loads(as_json(_normalize(json.loads(as_json(data)), BeastSheet)))
    named = sheet if "name" in sheet else sheet["binder"]
    named["name"] = label or str(named["name"])
    return {key: value for key, value in sheet.items() if key not in OF_ONE_FIGHT}


def partner_sheet(name: str) -> Sheet:
    """A built-in partner at the start: higher forms locked, and its binder at full Stamina."""
    sheet = member_sheet({"based_on": name})
    forms = sheet.get("evolutions", [])
    sheet["evolutions"] = [form for form in forms if form["stage"] < sheet["stage"]]
    sheet["binder"].pop("stamina", None)
    background = tables()["partners"].get(name, {})
    sheet.setdefault("classification", background.get("classification"))
    sheet["binder"].setdefault("talents", list(background.get("talents", [])))
    sheet["binder"].setdefault("flaw", background.get("flaw"))
    return member_sheet(sheet)


@lru_cache(maxsize=64)
def _wild_sheet(written: str) -> Sheet:
    return member_sheet(json.loads(written)) | {"behavior": "none"}


def wild_sheet(written: object) -> Sheet:
    return _wild_sheet(as_json(written))


def own_pairs(party: Party) -> list[str]:
    """The player's own members, as opposed to companions and befriended beasts."""
    others = (*party.notes.get("companions", ()), *status.notes(party).get("friends", ()))
    return [member for member in party.members if member not in others]


def befriend(party: Party, sheet: Sheet) -> tuple[Party, list[str]]:
    """Add a wild beast to the party. If that is too many friends, the oldest goes home."""
    sheets, notes = party.sheets, status.notes(party)
    if sheet["name"] in notes.get("friends", ()):
        return party, [f"{sheet['name']} is a friend already."]
    taken = [*(one.name for one in status.adventurers(party)), *notes.get("away", ())]
    name = next_label(sheet["name"][: MAX_NAME - len(" 99")].strip(), taken)
    sheets[name] = member_sheet(sheet, name)
    friends, home = [*notes.get("friends", ()), name], notes.get("home", [])
    said = [f"{name} joins the party."]
    if len(friends) > status.house_rule(party, "friends") and friends[0] in sheets:
        del sheets[friends[0]]
        said.append(f"{friends[0]} goes home, a friend for life.")
        friends, home = friends[1:], [*home, friends[0]]
    kept = {member: own for member, own in party.status.items() if member != name}
    fresh = replace(party, status=kept)
    return fresh.with_sheets(sheets).with_notes(friends=friends, home=home), said


def raise_rank(party: Party, member: str, of_binder: bool, ability: Sheet) -> Party:
    """Raise or add a Talent, or a Quality in every form that lists Qualities of its own."""
    sheets = party.sheets
    sheet = sheets[member]
    lists = [sheet["binder"].setdefault("talents", [])] if of_binder else []
    if not of_binder:
        sheet.setdefault("qualities", [])
        forms = [sheet, *sheet.get("evolutions", [])]
        lists = [form["qualities"] for form in forms if "qualities" in form]
    for listed in lists:
        same = [one for one in listed if fold(str(one["name"])) == fold(ability["name"])]
        if same:
            same[0]["rank"] = max(same[0].get("rank", 1), ability["rank"])
        elif len(listed) < MAX_ABILITIES:
            listed.append(dict(ability))
    return party.with_sheets(sheets)


def _next_form(sheet: Sheet, top: Sheet) -> Sheet:
    """The next Stage from the bestiary, or else with +1 to Endurance and the better attack stat."""
    stage = top["stage"] + 1
    if "based_on" in sheet:
        bestiary = BeastSheet.shipped()
        species = bestiary[match_option(sheet["based_on"], bestiary, "built-in sheet")]
        if top["stage"] == species["stage"]:
            species = BeastSheet.adjusted(species, top)
        for form in member_sheet(species).get("evolutions", []):
            if form["stage"] == stage and "trigger" in form:
                return dict(form)
    house = tables()["new_forms"]
    raised = (max(("brawn", "technique"), key=lambda stat: top[stat]), "endurance")
    form = {"name": f"{house['titles'][stage]} {sheet['name']}"[:MAX_NAME], "stage": stage}
    return form | {stat: min(30, top[stat] + 1) for stat in raised} | {"trigger": house["trigger"]}


def _make_usual_form(sheet: Sheet, form: Sheet) -> None:
    """Make this form the one on the sheet. Between fights a beast stays one Stage below its top."""
    changed = (
        form.keys() - (Evolution.model_fields.keys() - FormSheet.model_fields.keys()) - {"name"}
    )
    before = {key: lacking for key, lacking in WHEN_LEFT_OUT.items() if key in changed}
    before |= {key: sheet[key] for key in sorted({"name", "hp", *changed} & sheet.keys())}
    sheet["evolutions"] = [before if other is form else other for other in sheet["evolutions"]]
    sheet.pop("hp", None)
    sheet.update({key: form[key] for key in sorted(changed)})


def _higher_forms(sheet: Sheet) -> list[Sheet]:
    forms = (form for form in sheet.setdefault("evolutions", []) if form["stage"] > sheet["stage"])
    return sorted(forms, key=lambda form: form["stage"])


def unlock(party: Party, stage: int) -> tuple[Party, list[str]]:
    """Unlock every Stage up to this one, for the player's own beasts."""
    sheets, said = party.sheets, []
    for member in own_pairs(party):
        sheet = sheets[member]
        while "stage" in sheet and max(f["stage"] for f in [sheet, *_higher_forms(sheet)]) < stage:
            for form in _higher_forms(sheet):
                _make_usual_form(sheet, form)
            form = _next_form(sheet, sheet)
            sheet["evolutions"].append(form)
            said.append(
                f"{member} unlocks Stage {form['stage']}, {form['name']}. In a fight, it can"
                f" evolve on this trigger: {form['trigger']}."
            )
    return party.with_sheets(sheets), said
