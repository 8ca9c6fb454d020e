"""Preparing an encounter: editing a draft while its forecast follows."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Annotated, Literal

from fastapi import APIRouter
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, ConfigDict, Field

from beastmind.analysis.forecast import FIGHTS, Forecast, forecast
from beastmind.analysis.options import Tuned, tune_document
from beastmind.analysis.simulation import TIERS
from beastmind.errors import InputError
from beastmind.formats.documents import Document
from beastmind.formats.matching import fold, match_option
from beastmind.rules.game import Encounter
from beastmind.rules.ruleset import ruleset
from beastmind.table.drafts import BEHAVIORS, Draft
from beastmind.table.warmup import warm_up
from beastmind.views.bestiary_text import summary
from beastmind.views.board import pieces_in
from beastmind.views.forecast_page import forecast_parts
from beastmind.views.forecast_text import party_wins
from beastmind.views.options import outcome
from beastmind.web.host import StaleError
from beastmind.web.jobs import Job
from beastmind.web.routes.game import Act
from beastmind.web.site import Done, Site, ThisSite, draw

STAGES = (24, 240, FIGHTS)  # fights, each stage shown as it ends
MOST_LISTED = 12  # of a bestiary's sheets
SIDES = ("foes", "party")
Side = Literal["foes", "party"]
router = APIRouter(prefix="/prepare")


def _sharpening(encounter: Encounter, job: Job[Forecast]) -> Forecast:
    warm_up(encounter.rules, for_gm=True)
    for fights in STAGES:
        runner = partial(job.runner, share=fights / sum(STAGES))
        job.result = result = forecast(encounter, fights=fights, runner=runner)
        job.report(at_once=True)
    return result


def _forecast(site: Site, draft: Draft) -> Job[Forecast]:
    work = partial(_sharpening, draft.encounter())
    return site.job("forecast", (draft.path, draft.text), "Playing it out", work)


def _tuning(site: Site, draft: Draft) -> Job[Tuned] | None:
    about, job = site.jobs.get("tuning", (None, None))
    return job if isinstance(about, tuple) and about[:2] == (draft.name, draft.text) else None


def _found(draft: Draft, side: str, wanted: str) -> tuple[dict[str, str], int]:
    """Some of the sheets whose names hold these letters, and how many more there are."""
    rules = draft.encounter().rules
    bestiary, found = rules.bestiary(draft.document()), {}
    shape = rules.builder.sheet_types[-1 if side == "foes" else 0]
    sheets = bestiary.sheets(shape)
    names = dict.fromkeys([*bestiary.own_names(shape), *sheets])
    matching = [name for name in names if fold(wanted) in fold(name)]
    matching.sort(key=lambda name: (name in rules.partners()) == (side == "foes"))
    with bestiary.in_force():
        for name in islice(matching, MOST_LISTED):
            with suppress(InputError):  # adding it gives the cause
                found[name] = ""
                found[name] = summary(sheets[name])
    return found, len(matching) - len(found)


class Begin(BaseModel):
    system: str = ""
    source: str = ""


@router.post("")
def begin(site: ThisSite, sent: Begin) -> Done:
    with site.lock:
        if sent.source:
            draft = Draft.of(sent.source, site.folder)
        else:
            draft = Draft.new(ruleset(sent.system), site.folder)
    return Done(go=f"/prepare/{draft.name}")


@router.get("/{name}")
def prepare_page(site: ThisSite, name: str, find: str = "", side: Side = "foes") -> HTMLResponse:
    draft = Draft.named(name)
    encounter, job, tuning = draft.encounter(), _forecast(site, draft), _tuning(site, draft)
    sheets, (found, more) = {one: draft.sheets(one) for one in SIDES}, _found(draft, side, find)
    pieces = pieces_in(encounter.rules, encounter.names, encounter.fight[0])
    version, result = site.changes.version, job.result
    tuned = tuning.result.tuning if tuning and tuning.result else None
    return draw(
        "prepare.html",
        version,
        step=str(draft.revision),
        game_step=site.host.shown[0],
        draft=draft,
        title=encounter.name,
        system=encounter.rules.name,
        sheets=sheets,
        pieces={
            side: [pieces.get(encounter.names.of(one.slot)) for one in sheets[side]]
            for side in SIDES
        },
        behaviors=BEHAVIORS,
        view={"find": find, "side": side},
        found=found,
        more=more,
        parties=site.files.of_kind("party", encounter.rules.name),
        job=job,
        parts=result and forecast_parts(result),
        wins=result and party_wins(result),
        tiers=[*TIERS][:-1],
        tuning=tuning,
        outcome=tuned and outcome(tuned),
        changes=[(one.change, party_wins(one)) for one in tuned.options] if tuned else [],
    )


@contextmanager
def _editing(site: Site, name: str, step: str) -> Iterator[Draft]:
    with site.lock:
        draft = Draft.named(name)
        if step != str(draft.revision):
            raise StaleError("the draft had changed, so that changed nothing.")
        try:
            yield draft
        except InputError as error:
            raise InputError(str(error).replace(draft.path, draft.file_name)) from None
        _forecast(site, draft)
    site.changes.announce()


class Text(Act):
    text: str


class Add(Act):
    side: Side
    name: str


class Count(Act):
    side: Side
    number: int
    count: Annotated[int, Field(ge=0)]


class SheetEdit(Act):
    """Its other keys are the sheet's numbers, each after `n:`."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, Annotated[float, Field(ge=-1e6, le=1e6)]]
    side: Side
    number: int
    behavior: str
    title: str


class Pick(Act):
    row: int


@router.post("/{name}/add")
def add(site: ThisSite, name: str, sent: Add) -> Done:
    with _editing(site, name, sent.step) as draft:
        draft.add(sent.side, sent.name)
    return Done()


@router.post("/{name}/count")
def count(site: ThisSite, name: str, sent: Count) -> Done:
    with _editing(site, name, sent.step) as draft:
        draft.set_count(sent.side, sent.number, sent.count)
    return Done()


@router.post("/{name}/sheet")
def edit_sheet(site: ThisSite, name: str, sent: SheetEdit) -> Done:
    numbers = {key.removeprefix("n:"): value for key, value in (sent.model_extra or {}).items()}
    with _editing(site, name, sent.step) as draft:
        behavior = match_option(sent.behavior, BEHAVIORS, "behavior")
        draft.change(sent.side, sent.number, {"name": sent.title, "behavior": behavior}, numbers)
    return Done()


@router.post("/{name}/apply")
def apply_a_change(site: ThisSite, name: str, sent: Pick) -> Done:
    with _editing(site, name, sent.step) as draft:
        tuning = _tuning(site, draft)
        if not (tuning and tuning.result and 0 <= sent.row < len(tuning.result.edits)):
            raise StaleError("that change was for an earlier draft.")
        draft.edit(tuning.result.edits[sent.row])
    return Done()


def _tune(document: Document, tier: str, job: Job[Tuned]) -> Tuned:
    return tune_document(document, tier, runner=job.runner)


@router.post("/{name}/tune")
def tune(site: ThisSite, name: str, sent: Text) -> Done:
    with _editing(site, name, sent.step) as draft:
        if (earlier := _tuning(site, draft)) and earlier.error:
            site.drop("tuning")
        about = draft.name, draft.text, sent.text
        site.job("tuning", about, "Trying changes", partial(_tune, draft.document(), sent.text))
    return Done()


@router.post("/{name}/cancel")
def cancel(site: ThisSite, name: str) -> Done:
    site.cancel("tuning")
    site.cancel("forecast")
    return Done()


@router.post("/{name}/again")
def again(site: ThisSite, name: str) -> Done:
    site.drop("forecast")
    return Done()


@router.post("/{name}/discard")
def discard(site: ThisSite, name: str, sent: Act) -> Done:
    with _editing(site, name, sent.step) as draft:
        draft.discard()
    site.drop("forecast")
    return Done(go="/")


@router.post("/{name}/undo")
def undo(site: ThisSite, name: str, sent: Act) -> Done:
    with _editing(site, name, sent.step) as draft:
        draft.undo()
    return Done()


@router.post("/{name}/{what}")
def write(
    site: ThisSite,
    name: str,
    what: Literal["text", "title", "party", "bestiary", "save"],
    sent: Text,
) -> Done:
    with _editing(site, name, sent.step) as draft:
        match what:
            case "text":
                draft.rewrite(sent.text)
            case "title":
                draft.set_title(sent.text)
            case "party":
                draft.set_party(Path(sent.text))
            case "bestiary":
                draft.add_bestiary(sent.text.strip())
            case "save":
                draft.save(sent.text.strip())
    return Done()
