"""Who gets in: the checks that every request passes before it reaches a route."""

import secrets
import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from beastmind.formats.confinement import confined_to
from beastmind.table.server import MAX_REQUEST_BYTES
from beastmind.web.memory import Memory

MAX_UPLOAD_BYTES = 8_000_000
REQUESTS_A_SECOND, BURST = 100, 400  # for each address and role
MOST_BUCKETS = 1000
COOKIE_SECONDS = 30 * 24 * 3600
FOR_PLAYERS = ("/players", "/static")
NO_TOKEN = "This link is not valid, or has been renewed. Open the one that beastmind printed."
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; style-src 'self' 'unsafe-inline'; base-uri 'none';"
        " form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}


class Visitor(NamedTuple):
    role: Literal["gm", "player"]  # a solo player is their own GM
    player: str  # tells one player's browser from another's


@dataclass
class RateLimit:
    """A token bucket for each key."""

    rate: float = REQUESTS_A_SECOND
    burst: float = BURST
    _buckets: dict[object, tuple[float, float]] = field(default_factory=dict)

    def allows(self, key: object) -> bool:
        now = time.monotonic()
        left, then = self._buckets.pop(key, (self.burst, now))
        left = min(self.burst, left + (now - then) * self.rate)
        self._buckets[key] = left - (left >= 1), now
        if len(self._buckets) > MOST_BUCKETS:
            del self._buckets[next(iter(self._buckets))]
        return left >= 1


def _is(given: str, token: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), token.encode())


def _refusal(request: Request, status: int, cause: str) -> Response:
    if request.method == "GET" and not request.scope["path"].startswith("/api"):
        return PlainTextResponse(cause, status)
    return JSONResponse({"ok": False, "error": cause}, status)


@dataclass
class Guard:
    """ASGI middleware. What it lets in runs with its reading confined to `folders`."""

    app: ASGIApp
    memory: Memory
    hosts: Collection[str]  # each with its port
    folders: Sequence[Path]
    limit: RateLimit

    def _cookie(self, role: str) -> str:
        return f"beastmind-{self.memory.port}-{role}"  # a browser shares cookies between ports

    def _visitor(self, request: Request) -> Visitor | None:
        bearer = request.headers.get("authorization", "").partition(" ")[2]
        token, _, player = request.cookies.get(self._cookie("player"), "").partition(".")
        if _is(bearer or request.cookies.get(self._cookie("gm"), ""), self.memory.token):
            return Visitor("gm", "gm")
        if _is(token, self.memory.players_token) and len(player) == 32:
            return Visitor("player", player)
        return None

    def _exchange(self, request: Request, token: str, visitor: Visitor | None) -> Response:
        """Swap the token in a link for a cookie, so that it leaves the address bar."""
        if _is(token, self.memory.token):
            role, value, page = "gm", token, "/"
        elif _is(token, self.memory.players_token):
            is_back = visitor and visitor.role == "player"
            player = visitor.player if visitor and is_back else secrets.token_hex(16)
            role, value, page = "player", f"{token}.{player}", "/players"
        else:
            return _refusal(request, 403, NO_TOKEN)
        response = RedirectResponse(page, 303)
        response.set_cookie(
            self._cookie(role), value, COOKIE_SECONDS, httponly=True, samesite="lax"
        )
        return response

    def _is_from_our_page(self, request: Request) -> bool:
        """A link from elsewhere may open a page, but no other site may fetch or send anything."""
        headers = request.headers
        if headers.get("origin", f"http://{headers['host']}") != f"http://{headers['host']}":
            return False
        is_a_link = request.method == "GET" and headers.get("sec-fetch-dest") == "document"
        return is_a_link or headers.get("sec-fetch-site", "none") in ("same-origin", "none")

    def _stop(self, request: Request, visitor: Visitor | None) -> Response | None:
        """The response to a request that goes no further."""
        path, length = request.scope["path"], request.headers.get("content-length", "0")
        if not self.limit.allows(
            (request.client and request.client.host, visitor and visitor.role)
        ):
            return _refusal(request, 429, "Too many requests. Wait a moment.")
        if request.headers.get("host", "").lower() not in self.hosts:
            return _refusal(request, 403, "This server does not go by that name.")
        if not self._is_from_our_page(request):
            return _refusal(request, 403, "That request came from another site.")
        if request.method == "GET" and (token := request.query_params.get("token")) is not None:
            return self._exchange(request, token, visitor)
        if visitor is None:
            return _refusal(request, 403, NO_TOKEN)
        if visitor.role == "player" and f"/{path.split('/')[1]}" not in FOR_PLAYERS:
            if path == "/":
                return RedirectResponse("/players", 303)
            return _refusal(request, 403, "That is the GM's.")
        most = MAX_UPLOAD_BYTES if path == "/upload" else MAX_REQUEST_BYTES
        if "transfer-encoding" in request.headers:
            return _refusal(request, 411, "A request must state its length.")
        if not length.isdecimal() or int(length[:20]) > most:
            return _refusal(request, 413, f"That is more than the limit of {most:,} bytes.")
        return None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                caching = "no-cache" if scope["path"].startswith("/static/") else "no-store"
                MutableHeaders(scope=message).update(HEADERS | {"Cache-Control": caching})
            await send(message)

        request = Request(scope)
        scope["visitor"] = visitor = self._visitor(request)
        with confined_to(self.folders):
            await (self._stop(request, visitor) or self.app)(scope, receive, send_with_headers)
