"""`Site`: all that one server holds, and drawing its pages."""

from collections import OrderedDict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from threading import RLock
from typing import Annotated, Any

from fastapi import Depends, Request
from fastapi.responses import HTMLResponse
from pydantic import BaseModel

from beastmind.errors import InputError
from beastmind.formats.saves import home
from beastmind.rules.registry import SYSTEMS
from beastmind.rules.ruleset import ruleset
from beastmind.solo.partners import partners_folder
from beastmind.table.library import OwnFiles
from beastmind.web.changes import Changes
from beastmind.web.filters import environment
from beastmind.web.host import Host
from beastmind.web.jobs import Job
from beastmind.web.memory import Memory

MOST_JOBS = 8  # whose results are kept


def uploads_folder() -> Path:
    return home() / "uploads"


@dataclass
class Site:
    folder: Path  # that it was started in
    memory: Memory
    shared_at: str | None = None  # the address on the local network, with --share
    featured: str | None = None  # the file that the command named
    changes: Changes = field(default_factory=Changes)
    players_changes: Changes = field(default_factory=Changes)
    lock: RLock = field(default_factory=RLock)  # for drafts, claims and `jobs`
    jobs: OrderedDict[str, tuple[object, Job[Any]]] = field(default_factory=OrderedDict)
    on_stop: list[Callable[[], object]] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.host = Host(self.memory, self.changes, self.players_changes)
        self.files = OwnFiles(self.folder, uploads_folder(), partners_folder())

    def link(self, token: str, shared: bool = False) -> str:
        address = (shared and self.shared_at) or "127.0.0.1"
        return f"http://{address}:{self.memory.port}/?token={token}"

    def job(
        self, name: str, about: object, title: str, work: Callable[[Job[Any]], Any]
    ) -> Job[Any]:
        """The job of that name. It is started afresh whenever what it is `about` has changed."""
        with self.lock:
            if name not in self.jobs or self.jobs[name][0] != about:
                self.drop(name)
                self.jobs[name] = about, Job(title, work, self.changes.announce)
            self.jobs.move_to_end(name)
            if len(self.jobs) > MOST_JOBS:
                self.drop(next(iter(self.jobs)))
            return self.jobs[name][1]

    def drop(self, name: str) -> None:
        with self.lock:
            if name in self.jobs:
                self.jobs.pop(name)[1].cancel()

    def cancel(self, name: str) -> None:
        if named := self.jobs.get(name):
            named[1].cancel()

    def remember_claims(self) -> None:
        self.memory.store()
        self.changes.announce()
        self.players_changes.announce()

    def hang_up(self) -> None:
        self.changes.close()
        self.players_changes.close()

    def stop(self) -> None:
        for name in [*self.jobs]:
            self.drop(name)
        for stop in (self.host.stop, *self.on_stop):
            stop()


async def _site(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


ThisSite = Annotated[Site, Depends(_site)]


class Done(BaseModel):
    """The reply to a form."""

    go: str | None = None  # by default, the page that sent it is drawn again


def game_titles() -> dict[str, str]:
    titles = {}
    for name in SYSTEMS:
        with suppress(InputError):  # a broken plug-in is reported only when it is asked for
            titles[name] = ruleset(name).title
    return titles


def draw(template: str, version: str, status: int = 200, **context: object) -> HTMLResponse:
    """Read `version` before anything that is drawn, so that no change can go unnoticed."""
    page = environment().get_template(template).render(version=version, **context)
    return HTMLResponse(page, status)
