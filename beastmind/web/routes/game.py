"""The open game, for a solo player or the GM."""

from typing import Annotated

import segno
from fastapi import APIRouter, Query
from fastapi.responses import HTMLResponse, RedirectResponse, Response
from pydantic import BaseModel, Field

from beastmind.analysis.hints import wins
from beastmind.analysis.playout_policy import PlayoutPolicy
from beastmind.errors import InputError
from beastmind.rules.ruleset import ruleset
from beastmind.solo.content import solo_content
from beastmind.table.adventure_session import AdventureSession
from beastmind.table.library import Listed
from beastmind.table.opening import destination
from beastmind.table.puzzles import is_unanswered
from beastmind.table.rulings import rulings_for
from beastmind.table.session import Session
from beastmind.views.hint_text import verdict, why
from beastmind.web.host import StaleError
from beastmind.web.memory import new_token
from beastmind.web.screens import GameScreen, Options
from beastmind.web.site import Done, Site, ThisSite, draw

MAX_LINE = 2000
router = APIRouter(prefix="/game")


class View(BaseModel):
    """What one page has picked. It is in the address, and changes nothing."""

    pick: str = ""  # a combatant
    form: int = 0
    toggle: int = 0
    other: int = 0  # 1 if the GM wants something other than the plan


class Act(BaseModel):
    step: str


class Line(Act):
    """Its parts are joined, so that a form can put a ruling together."""

    line: Annotated[str, Field(max_length=MAX_LINE)] = ""
    lead: Annotated[str, Field(max_length=MAX_LINE)] = ""
    who: Annotated[str, Field(max_length=MAX_LINE)] = ""
    sign: Annotated[str, Field(max_length=1)] = ""


class Take(Act):
    option: int
    form: int = 0
    toggle: int = 0
    move_after: bool = False


class Hinted(Act):
    row: int


class SetOut(Act):
    source: str


def _destinations(site: Site, screen: GameScreen) -> list[Listed]:
    if not (screen.scene and screen.prompt.waiting == "over"):
        return []
    return [*screen.scene.destinations, *site.files.of_kind("adventure", screen.system)]


@router.get("")
def game_page(site: ThisSite, view: Annotated[View, Query()]) -> Response:
    host = site.host
    host.come_back()
    version, job, (step, screen), hint = site.changes.version, host.job, host.shown, host.hint
    if screen is None and not (job and (job.is_running or job.error)):
        return RedirectResponse("/", 303)
    if screen is None or (job and job.is_running and job.title != "Playing on"):
        return draw("waiting.html", version, job=job)
    fight = screen.fight
    shows_options = fight and not screen.answers and (view.other or not screen.plan)
    turns = (hint and hint.result) or []
    return draw(
        "fight.html" if fight else "scene.html",
        version,
        step=step,
        job=job,
        screen=screen,
        view=view.model_dump(),
        options=fight and fight.options and shows_options and fight.options(view.form, view.toggle),
        hint=hint,
        destinations=_destinations(site, screen),
        hints=[(str(turn), wins(option)) for turn, option in turns],
        verdict=f"{verdict(turns)} {PlayoutPolicy(fight.fight)}" if turns and fight else "",
        why=why(fight.fight, turns) if turns and fight else "",
        test=solo_content(ruleset(screen.system)).get("test"),
        is_unanswered=is_unanswered,
        rulings=rulings_for(screen.system) if screen.mode == "gm" else {},
    )


@router.post("/line")
def answer(site: ThisSite, sent: Line) -> Done:
    line = " ".join(filter(None, [sent.lead, sent.who, sent.sign + sent.line.strip()]))
    site.host.act(sent.step, lambda session: session.answer(line))
    return Done()


def take_option(site: Site, sent: Take, options: Options | None) -> None:
    if options is None:
        raise StaleError("there is nothing to choose now.")
    listed = options(sent.form, sent.toggle).options

    def take(session: Session) -> None:
        if not 0 <= sent.option < len(listed):
            raise InputError("that is not one of the choices.")
        session.take_option(listed[sent.option].actions, move_after=sent.move_after)

    site.host.act(sent.step, take)


@router.post("/take")
def take(site: ThisSite, sent: Take) -> Done:
    step, screen = site.host.shown
    take_option(
        site, sent, screen.fight.options if screen and screen.fight and step == sent.step else None
    )
    return Done()


@router.post("/hint")
def ask_for_a_hint(site: ThisSite, sent: Act) -> Done:
    site.host.ask_for_a_hint(sent.step)
    return Done()


@router.post("/hinted")
def follow_a_hint(site: ThisSite, sent: Hinted) -> Done:
    """Only its first part, since what follows may depend on the dice."""
    turns = (site.host.hint and site.host.hint.result) or []
    if not 0 <= sent.row < len(turns):
        raise StaleError("that hint was for an earlier turn.")
    first, *rest = turns[sent.row].turn.items
    moves = bool(rest) and rest[0].instead_of is not None
    site.host.act(sent.step, lambda session: session.take_option(first.line, move_after=moves))
    return Done()


@router.post("/set-out")
def set_out(site: ThisSite, sent: SetOut) -> Done:
    def go(session: Session) -> None:
        if not isinstance(session, AdventureSession):
            raise InputError("no campaign is open.")
        session.set_out(destination(sent.source, session.campaign.system))
        session.advance()

    site.host.act(sent.step, go)
    return Done()


@router.post("/cancel")
def cancel(site: ThisSite) -> Done:
    site.host.cancel()
    return Done()


@router.post("/leave")
def leave(site: ThisSite, sent: Act) -> Done:
    site.host.leave(sent.step)
    return Done(go="/")


@router.get("/invite")
def invitation(site: ThisSite) -> HTMLResponse:
    version, link = site.changes.version, site.link(site.memory.players_token, shared=True)
    rows = segno.make(link).matrix
    code = "".join(
        f"M{x} {y}h1v1h-1z" for y, row in enumerate(rows) for x, dark in enumerate(row) if dark
    )
    context = {"link": link, "code": code, "size": len(rows), "claims": site.memory.claims}
    return draw("invite.html", version, 200, is_shared=bool(site.shared_at), **context)


class Renewal(BaseModel):
    link: str  # the one to replace, so that a double tap renews it once


class Release(BaseModel):
    character: str


@router.post("/renew")
def renew(site: ThisSite, sent: Renewal) -> Done:
    with site.lock:
        if sent.link.endswith(site.memory.players_token):
            site.memory.players_token, site.memory.claims = new_token(), {}
            site.remember_claims()
    return Done()


@router.post("/release")
def release(site: ThisSite, sent: Release) -> Done:
    with site.lock:
        site.memory.claims.pop(sent.character, None)
        site.remember_claims()
    return Done()
