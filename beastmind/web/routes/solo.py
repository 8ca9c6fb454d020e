"""The solo player's pages beside the fight: the ladder, a foe of their own, and their record."""

from typing import Annotated

from fastapi import APIRouter
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, Field

from beastmind.analysis.simulation import TIERS
from beastmind.errors import InputError
from beastmind.rules.adventuring import adventure_rules
from beastmind.rules.ruleset import ruleset
from beastmind.solo.content import solo_content
from beastmind.solo.matchups import today
from beastmind.solo.notebook import jot
from beastmind.solo.partners import own_partners
from beastmind.solo.record import Record
from beastmind.table.drafts import BEHAVIORS
from beastmind.views.record_text import record_lines, result_row, rungs
from beastmind.web.routes.start import partners_for
from beastmind.web.site import Done, ThisSite, draw

MOST_RESULTS = 30
router = APIRouter()


@router.get("/ladder")
def ladder_page(site: ThisSite, game: str, rival: int = -1) -> HTMLResponse:
    version, rules = site.changes.version, ruleset(game)
    if not (ladder := rungs(rules, Record.load(rules.name))):
        raise InputError(f"{rules.title} has no ladder.")
    within_reach = [one for one in ladder if one.state != "ahead"]
    chosen = next((one for one in within_reach if one.number == rival), within_reach[-1])
    context = {"step": site.host.shown[0], "partners": partners_for(site, rules.name)}
    return draw(
        "ladder.html", version, 200, system=rules.name, ladder=ladder, chosen=chosen, **context
    )


@router.get("/foe")
def foe_page(site: ThisSite, game: str) -> HTMLResponse:
    version, rules = site.changes.version, ruleset(game)
    traits = solo_content(rules).get("traits", {})
    return draw(
        "foe.html",
        version,
        step=site.host.shown[0],
        system=rules.name,
        partners=partners_for(site, rules.name),
        words={"tier": [*TIERS], "behaviour": BEHAVIORS[1:], **traits.get("words", {})},
        numbers=traits.get("numbers", {}),
    )


@router.get("/record")
def record_page(site: ThisSite, game: str) -> HTMLResponse:
    version, rules = site.changes.version, ruleset(game)
    record, partners = Record.load(rules.name), own_partners(rules)
    return draw(
        "record.html",
        version,
        step=site.host.shown[0],
        system=rules.name,
        lines=record_lines(rules, record),
        results=[(one.save, result_row(one)) for one in reversed(record.results[-MOST_RESULTS:])],
        daily=record.daily(today()),
        partners=[(one, adventure_rules(rules.name).sheet_lines(one.party)) for one in partners],
    )


class Jotted(BaseModel):
    lead: str
    who: Annotated[str, Field(max_length=100)] = ""  # the odds
    line: Annotated[str, Field(max_length=2000)] = ""


@router.post("/notebook")
def write_in_the_notebook(site: ThisSite, sent: Jotted) -> Done:
    if jot(" ".join([sent.lead, sent.who, sent.line]).strip()) is None:
        raise InputError("the notebook takes a note, a question for the oracle, or a twist.")
    site.changes.announce()
    return Done()
