"""The FastAPI application: its routes, its errors and its guard."""

from collections.abc import Sequence
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, Response
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from beastmind import __version__
from beastmind.errors import InputError, printable
from beastmind.formats.saves import home
from beastmind.jit.sources import PACKAGE
from beastmind.rules.registry import SYSTEMS
from beastmind.table.served_saves import failure_of
from beastmind.web.access import Guard, RateLimit
from beastmind.web.host import StaleError
from beastmind.web.routes import api, game, players, prepare, review, solo, start
from beastmind.web.site import Site, draw

LOOPBACK_NAMES = ("127.0.0.1", "localhost")


def _cause(error: Exception) -> tuple[int, str]:
    match error:
        case StaleError():
            return 409, str(error)
        case RequestValidationError():
            first = error.errors()[0]
            return 422, printable(f'"{first["loc"][-1]}": {first["msg"].lower()}.')
        case HTTPException():
            return error.status_code, f"{error.detail}."
        case OSError():
            return 500, printable(failure_of(error))
    return 422, str(error)


def _refuse(request: Request, error: Exception) -> Response:
    status, cause = _cause(error)
    if request.method != "GET" or request.url.path.startswith("/api"):
        return JSONResponse({"ok": False, "error": cause}, status)
    return draw("error.html", "", status, cause=cause)


def create_app(
    site: Site, more_folders: Sequence[Path] = (), limit: RateLimit | None = None
) -> Guard:
    app = FastAPI(
        title="beastmind",
        version=__version__,
        openapi_url="/api/openapi.json",
        docs_url=None,  # these two pages load scripts from another host
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.site = site
    for part in (start, solo, game, players, prepare, review):
        app.include_router(part.router, include_in_schema=False)
    app.include_router(api.router_for(site.on_stop))
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
    for kind in (InputError, RequestValidationError, HTTPException, OSError):
        app.add_exception_handler(kind, _refuse)
    names = [*LOOPBACK_NAMES, *filter(None, [site.shared_at])]
    port = site.memory.port
    hosts = [f"{name}:{port}" for name in names] + names * (port == 80)
    games = [one.folder for one in SYSTEMS.values() if one.folder]
    folders = [site.folder, home(), PACKAGE, *games, *more_folders]
    return Guard(app, site.memory, hosts, folders, limit or RateLimit())
