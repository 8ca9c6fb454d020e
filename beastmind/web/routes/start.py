"""The home page, and all that starts from it: games, uploads and building a partner."""

import shutil
import time
import uuid
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Annotated, Literal, cast

from fastapi import APIRouter, Query
from fastapi.responses import HTMLResponse, StreamingResponse
from pydantic import Base64Bytes, BaseModel, Field

from beastmind.adventures.catalog import is_adventure
from beastmind.adventures.loading import read_adventure
from beastmind.agents.roster import LEVELS
from beastmind.errors import InputError
from beastmind.formats.documents import Document
from beastmind.formats.matching import match_option
from beastmind.formats.sheet_files import SUFFIXES
from beastmind.rules.encounters import read_encounter, system_of
from beastmind.rules.party_files import is_party
from beastmind.rules.registry import DEFAULT_SYSTEM, system_named
from beastmind.rules.ruleset import ruleset
from beastmind.rules.session_settings import SoloTerms
from beastmind.rules.text.field import Token
from beastmind.solo.matchups import daily_file, quick_or_lesson, rivals, today
from beastmind.solo.named_foes import foes_in
from beastmind.solo.notebook import latest_notes
from beastmind.solo.partners import DATA_SUFFIXES, find_partner, own_partners
from beastmind.solo.record import Record
from beastmind.table import library, opening
from beastmind.table.drafts import Draft
from beastmind.table.gm_setup import begin_gm
from beastmind.table.library import Listed
from beastmind.table.partner_builder import (
    Question,
    build_from,
    has_a_builder,
    keep_partner,
    sheet_in_words,
)
from beastmind.table.session import Listener, Session
from beastmind.table.solo_session import PlayOptions, SoloSession
from beastmind.views.record_text import daily_line, ladder_line, record_lines
from beastmind.web.site import Done, Site, ThisSite, draw, game_titles, uploads_folder

MOST_SAVES, MOST_UPLOADED, MOST_ANSWERS = 6, 20, 100
router = APIRouter()


@router.get("/events")
async def events(site: ThisSite) -> StreamingResponse:
    return site.changes.response()


def check_file(document: Document) -> None:
    """Raise InputError with its cause and line, unless it is fit to play."""
    if is_adventure(document):
        read_adventure(document, None)
    elif is_party(document):
        ruleset(system_of(document)).party_sheets(Document({"party": str(document.path)}))
    else:
        read_encounter(document)


def partners_for(site: Site, system: str) -> list[tuple[Listed, Token]]:
    """The player's own, and then the built-in ones."""
    rules = ruleset(system)
    standings = {str(one.path): one.standing for one in own_partners(rules)}
    files = site.files.of_kind("party", system)
    listed = [one._replace(about=standings.get(one.source, one.about)) for one in files]
    listed += [
        Listed(name, name, about, "party", system) for name, about in rules.partners().items()
    ]
    return [
        (
            one,
            rules.narrator.token_for(
                one.sheet or rules.party_sheets(Document({"party": one.source}))[0]
            ),
        )
        for one in listed
    ]


@router.get("/")
def home_page(site: ThisSite, game: str = "") -> HTMLResponse:
    version, (step, screen), titles = site.changes.version, site.host.shown, game_titles()
    featured = None
    with suppress(InputError):  # it has been edited since, and opening it gives the cause
        featured = site.featured and library.describe(
            Document.read(Path(site.featured)), site.featured
        )
    remembered = site.memory.system if site.memory.system in titles else DEFAULT_SYSTEM
    system = system_named(game or (featured and featured.system) or remembered).name
    files = [one for one in site.files.listed() if one.system == system]
    rules, record = ruleset(system), Record.if_readable(system)
    return draw(
        "home.html",
        version,
        step=step,
        open_game=screen.save if screen else "",
        featured=featured,
        system=system,
        titles=titles,
        memory=site.memory,
        levels=LEVELS,
        unfinished=library.unfinished_games(MOST_SAVES),
        record=record_lines(rules, record)[:1],
        ladder=rivals(rules) and ladder_line(rules, record),
        daily=daily_file(rules).exists() and daily_line(record, today()),
        notes=latest_notes(MOST_SAVES),
        finished=library.finished_fights(MOST_SAVES),
        drafts=[one for one in Draft.stored() if one.revision and not one.is_saved],
        partners=partners_for(site, system),
        has_builder=has_a_builder(ruleset(system)),
        adventures=[
            *(one for one in files if one.kind == "adventure"),
            *library.adventures_for(system),
        ],
        own=[one for one in files if one.kind == "encounter"],
        built_in=library.built_in_encounters(system),
        job=site.host.job,
    )


class Preferences(BaseModel):
    level: str
    dice: Literal["auto", "own"]


@router.post("/preferences")
def prefer(site: ThisSite, wanted: Preferences) -> Done:
    site.memory.level = match_option(wanted.level, LEVELS, "level")
    site.memory.own_dice = wanted.dice == "own"
    site.memory.store()
    return Done()


class Start(BaseModel):
    step: str
    how: Literal["quick", "solo", "gm", "adventure", "resume", "daily", "puzzle", "rival", "named"]
    source: str = ""
    partner: str = ""
    system: str = DEFAULT_SYSTEM
    rival: int = 0
    foes: Annotated[str, Field(max_length=2000)] = ""  # with semicolons between them


def _open_solo(wanted: Start, options: PlayOptions, show: Listener) -> Session:
    rules, terms = ruleset(wanted.system), cast(SoloTerms, {"kind": wanted.how})
    if wanted.how not in ("daily", "puzzle"):
        terms["partner"] = find_partner(rules, wanted.partner)
    if wanted.how == "quick":
        terms = quick_or_lesson(rules, terms["partner"])
    elif wanted.how == "rival":
        terms["rival"] = wanted.rival
    elif wanted.how == "named":
        terms["foes"] = foes_in(wanted.foes)
    return SoloSession.begin(rules, terms, options, show)


def _as_gm(source: str, options: PlayOptions, show: Listener) -> Session:
    return begin_gm(source, options.settings["level"], listener=show)


@router.post("/start")
def start(site: ThisSite, wanted: Start) -> Done:
    system, source, host = system_named(wanted.system).name, wanted.source, site.host
    match wanted.how:
        case "resume":
            host.resume(wanted.step, source)
            return Done(go="/game")
        case "solo":
            host.open(wanted.step, partial(opening.open_encounter, source))
        case "gm":
            host.open(wanted.step, partial(_as_gm, source))
        case "adventure":
            host.open(wanted.step, partial(opening.open_adventure, source, system, wanted.partner))
        case _:
            host.open(wanted.step, partial(_open_solo, wanted))
    site.memory.system = system
    site.memory.store()
    return Done(go="/game")


@router.get("/adventure")
def adventure_page(site: ThisSite, source: str, game: str) -> HTMLResponse:
    version, system = site.changes.version, system_named(game).name
    first = opening.destination(source, system)
    adventure = None if isinstance(first, str) else first
    return draw(
        "setting_out.html",
        version,
        step=site.host.shown[0],
        source=source,
        system=system,
        title=adventure.name if adventure else "An expedition",
        about=adventure.about if adventure else "New each time, and fitted to your party.",
        own_party=[*adventure.party] if adventure else [],
        partners=partners_for(site, system),
    )


class UploadedFile(BaseModel):
    name: Annotated[str, Field(pattern=r"^[^./\\:\x00-\x1f][^/\\:\x00-\x1f]{0,99}$")]
    content: Base64Bytes


class Upload(BaseModel):
    files: Annotated[list[UploadedFile], Field(min_length=1, max_length=MOST_UPLOADED)]


def _playable(paths: list[Path]) -> Listed:
    """An encounter or adventure if there is one, as the rest may be its party and bestiary."""
    documents = [Document.read(one) for one in paths if one.suffix.lower() in DATA_SUFFIXES]
    fights = [one for one in documents if not is_party(one)]
    for document in fights or documents[:1]:
        check_file(document)
    for document in fights or documents:
        if listed := library.describe(document, str(document.path)):
            return listed
    raise InputError("a bestiary needs an encounter that names it. Pick them together.")


@router.post("/upload")
def upload(site: ThisSite, sent: Upload) -> Done:
    """Each upload gets a folder of its own, so that it replaces nothing."""
    folder = uploads_folder() / f"{time.strftime('%Y%m%d-%H%M%S')}-{uuid.uuid4().hex[:4]}"
    for file in sent.files:
        if not file.name.lower().endswith(SUFFIXES):
            raise InputError(f"{file.name} is not YAML, JSON, Markdown or CSV.")
    folder.mkdir(parents=True)
    try:
        for file in sent.files:
            (folder / file.name).write_bytes(file.content)
        listed = _playable([folder / file.name for file in sent.files])
    except InputError as error:
        shutil.rmtree(folder)
        raise InputError(str(error).replace(str(folder / "_")[:-1], "")) from None
    site.featured = listed.source
    return Done(go=f"/?game={listed.system}")


Answers = Annotated[list[str], Field(max_length=MOST_ANSWERS)]


@router.get("/partner")
def builder_page(game: str, answer: Annotated[list[str] | None, Query()] = None) -> HTMLResponse:
    """The answers so far are in the address, so Back and a reload just work."""
    rules, answers, error = ruleset(game), (answer or [])[:MOST_ANSWERS], ""
    try:
        built, typed = build_from(rules, answers), ""
    except InputError as refusal:
        *answers, typed = answers or [""]
        built, error = build_from(rules, answers), str(refusal)
    question = built if isinstance(built, Question) else None
    lines = [] if isinstance(built, Question) else sheet_in_words(rules, built)
    context = {"answers": answers, "question": question, "typed": typed, "error": error}
    return draw("builder.html", "", 200, system=rules.name, lines=lines, **context)


class Built(BaseModel):
    system: str
    answer: Answers


@router.post("/partner")
def keep(built: Built) -> Done:
    rules = ruleset(built.system)
    if isinstance(sheet := build_from(rules, built.answer), Question):
        raise InputError("the partner is not finished.")
    sheet_in_words(rules, sheet)
    keep_partner(sheet)
    return Done(go=f"/?game={rules.name}")
