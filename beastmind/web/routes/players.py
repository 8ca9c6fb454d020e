"""The players' screens. They are drawn from a `PlayersScreen` and nothing else."""

from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request
from fastapi.responses import HTMLResponse, StreamingResponse
from pydantic import BaseModel, Field

from beastmind.errors import InputError
from beastmind.web.host import StaleError
from beastmind.web.routes.game import Act, Take, View, take_option
from beastmind.web.screens import PlayersScreen
from beastmind.web.site import Done, Site, ThisSite, draw

router = APIRouter(prefix="/players")


async def _player(request: Request) -> str:
    return str(request.scope["visitor"].player)


Player = Annotated[str, Depends(_player)]


class Claim(BaseModel):
    character: str  # its label


class Faces(Act):
    line: Annotated[str, Field(max_length=300)] = ""


def _shown(site: Site) -> tuple[str, PlayersScreen | None]:
    step, screen = site.host.shown
    return step, screen.players if screen else None


def _claimed(site: Site, screen: PlayersScreen) -> dict[str, str | None]:
    """Each character's player, by label."""
    return {label: site.memory.claims.get(name) for label, name in screen.characters.items()}


def _own_move(site: Site, player: str, step: str) -> PlayersScreen:
    now, screen = _shown(site)
    if screen is None or step != now:
        raise StaleError("the game had moved on, so that changed nothing.")
    if _claimed(site, screen).get(screen.whose_move or "") != player:
        raise InputError("it is not the move of a character that you have claimed.")
    return screen


@router.get("")
def players_page(site: ThisSite, player: Player, view: Annotated[View, Query()]) -> HTMLResponse:
    with suppress(InputError):  # its cause is for the GM
        site.host.come_back()
    version, (step, screen) = site.players_changes.version, _shown(site)
    claimed = _claimed(site, screen) if screen else {}
    is_own_move = bool(screen and claimed.get(screen.whose_move or "") == player)
    if not (screen and view.pick in screen.board.pieces):
        view.pick = ""
    return draw(
        "players.html",
        version,
        step=step,
        screen=screen,
        view=view.model_dump(),
        own=[label for label in claimed if claimed[label] == player],
        free=[label for label in claimed if not claimed[label]],
        is_own_move=is_own_move,
        options=screen
        and is_own_move
        and screen.options
        and screen.options(view.form, view.toggle),
    )


@router.get("/events")
async def events(site: ThisSite) -> StreamingResponse:
    token = site.memory.players_token
    return site.players_changes.response(lambda: site.memory.players_token == token)


def _name_on_sheet(site: Site, label: str) -> str:
    _, screen = _shown(site)
    if screen is None or label not in screen.characters:
        raise InputError("there is no such character in the party.")
    return screen.characters[label]


@router.post("/claim")
def claim(site: ThisSite, player: Player, sent: Claim) -> Done:
    with site.lock:
        if site.memory.claims.setdefault(_name_on_sheet(site, sent.character), player) != player:
            raise InputError("someone else has claimed that one. The GM can release it.")
        site.remember_claims()
    return Done()


@router.post("/release")
def release(site: ThisSite, player: Player, sent: Claim) -> Done:
    with site.lock:
        if site.memory.claims.get(name := _name_on_sheet(site, sent.character)) == player:
            del site.memory.claims[name]
            site.remember_claims()
    return Done()


@router.post("/take")
def take(site: ThisSite, player: Player, sent: Take) -> Done:
    take_option(site, sent, _own_move(site, player, sent.step).options)
    return Done()


@router.post("/roll")
def roll(site: ThisSite, player: Player, sent: Faces) -> Done:
    if not _own_move(site, player, sent.step).roll:
        raise StaleError("there is nothing to roll now.")
    if sent.line.strip("0123456789 ,"):  # anything else could be a ruling
        raise InputError("give the faces, as in 6 4 1.")
    site.host.act(sent.step, lambda session: session.answer(sent.line))
    return Done()
