"""`beastmind web`."""

import os
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path

import segno

from beastmind.adventures.catalog import EXPEDITION, built_in_adventures
from beastmind.errors import InputError
from beastmind.formats.documents import Document
from beastmind.formats.matching import match_option
from beastmind.rules.encounters import built_in_encounters
from beastmind.web import serving
from beastmind.web.app import create_app
from beastmind.web.memory import Memory
from beastmind.web.routes.start import check_file
from beastmind.web.site import Site

NOT_ENCRYPTED = "These links are not encrypted. Share them only on a network that you trust."


def _featured(source: str) -> str:
    """The path of a file that is fit to play."""
    built_in = built_in_encounters() | built_in_adventures()
    if os.path.exists(source) or Path(source).parent != Path():
        path = Path(source).absolute()
    elif source == EXPEDITION:
        raise InputError("`beastmind web` lists expeditions with the adventures.")
    else:
        path = built_in[match_option(source, built_in, "file or built-in encounter or adventure")]
    check_file(Document.read(path))
    return str(path)


def web(source: str | None, port: int | None, share: bool, browser: bool) -> None:
    featured = _featured(source) if source else None
    shared_at = serving.local_address() if share else None
    sockets = serving.listen(port, shared_at)
    memory = Memory.recall(sockets[0].getsockname()[1])
    site = Site(Path.cwd(), memory, shared_at, featured)
    app = create_app(site, [Path(featured).parent] if featured else [])
    print(site.link(memory.token))
    if share:
        print(f"\nFor your own phone or tablet: {site.link(memory.token, shared=True)}")
        print(f"For the players: {(link := site.link(memory.players_token, shared=True))}")
        segno.make(link).terminal(compact=True)
        print(NOT_ENCRYPTED)
    print("Every step is saved. Ctrl-C stops the server.", flush=True)
    if browser:  # a text-mode browser would hold up the server
        threading.Thread(
            target=webbrowser.open, args=[site.link(memory.token)], daemon=True
        ).start()
    try:
        with suppress(KeyboardInterrupt):
            serving.Server(site, app).run(sockets)
    finally:
        site.stop()
