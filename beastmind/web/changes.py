"""Telling open pages that there is something new, by server-sent events."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from itertools import count

from starlette.exceptions import HTTPException
from starlette.responses import StreamingResponse

HEARTBEAT_SECONDS = 5
MOST_LISTENERS = 64


class Changes:
    """Any thread may `announce`. A page is fetched again when `version` is not its own."""

    def __init__(self) -> None:
        self._run, self._numbers = secrets.token_hex(4), count(1)
        self.version = f"{self._run}-0"
        self._listeners: set[Callable[[], object]] = set()
        self._is_closed = False

    def announce(self) -> None:
        self.version = f"{self._run}-{next(self._numbers)}"
        for wake in [*self._listeners]:
            with suppress(RuntimeError):  # its loop has closed
                wake()

    def close(self) -> None:
        self._is_closed = True
        self.announce()

    def response(self, is_welcome: Callable[[], bool] = lambda: True) -> StreamingResponse:
        if len(self._listeners) >= MOST_LISTENERS:
            raise HTTPException(429, "Too many pages are open")
        return StreamingResponse(self._stream(is_welcome), media_type="text/event-stream")

    async def _stream(self, is_welcome: Callable[[], bool]) -> AsyncIterator[str]:
        """The version is repeated now and then, so that a page can tell when it is cut off."""
        loop, news = asyncio.get_running_loop(), asyncio.Event()

        def wake() -> None:
            loop.call_soon_threadsafe(news.set)

        self._listeners.add(wake)
        try:
            while not self._is_closed and is_welcome():
                news.clear()
                yield f"data: {self.version}\n\n"
                with suppress(TimeoutError):
                    await asyncio.wait_for(news.wait(), HEARTBEAT_SECONDS)
        finally:
            self._listeners.discard(wake)
