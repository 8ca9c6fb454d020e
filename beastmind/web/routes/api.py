"""`serve`'s requests over HTTP: each op is a POST to `/api/OP`, with its other keys as the body."""

import json
import secrets
import threading
from collections.abc import Callable
from inspect import Parameter, signature
from typing import Any

from fastapi import APIRouter, Depends
from fastapi.responses import JSONResponse
from fastapi.security import HTTPBearer
from pydantic import BaseModel, ConfigDict, create_model

from beastmind.table.protocol import ErrorReply
from beastmind.table.server import OPS, Server

NEED_A_STEP = ("act", "turn", "roll", "command", "undo", "redo")
CHANGE_NOTHING = ("suggest", "state", "saves")
STALE = 'that "step" has passed, so nothing was changed. "state" gives the present one.'


def _request_model(op: str) -> type[BaseModel]:
    fields: dict[str, Any] = {"step": (str, ...)} if op in NEED_A_STEP else {}
    for name, one in signature(getattr(Server(), op)).parameters.items():
        kind = str | None if one.annotation is object else one.annotation
        fields[name] = kind, ... if one.default is Parameter.empty else one.default
    config = ConfigDict(extra="forbid", strict=True)
    return create_model(f"{op.title()}Request", __config__=config, **fields)


class _Client:
    """The API has a fight of its own, as each `serve` does."""

    def __init__(self) -> None:
        self.server, self._lock, self._step = Server(), threading.Lock(), secrets.token_hex(6)

    def reply(self, op: str, request: BaseModel) -> JSONResponse:
        keys = request.model_dump(exclude_unset=True)
        with self._lock:
            if keys.pop("step", self._step) != self._step:
                return JSONResponse({"ok": False, "error": STALE}, 409)
            reply = self.server.reply(json.dumps({"op": op, **keys}).encode())
            if reply["ok"] and op not in CHANGE_NOTHING:
                self._step = secrets.token_hex(6)
            return JSONResponse(reply | {"step": self._step}, 200 if reply["ok"] else 422)

    def endpoint(self, op: str) -> Callable[..., JSONResponse]:
        model = _request_model(op)

        def handle(request: model | None = None) -> JSONResponse:  # type: ignore[valid-type]
            if request is None and any(one.is_required() for one in model.model_fields.values()):
                return JSONResponse({"ok": False, "error": f'"{op}" needs a JSON body.'}, 422)
            return self.reply(op, request or model())

        return handle


def router_for(on_stop: list[Callable[[], object]]) -> APIRouter:
    client = _Client()
    on_stop.append(lambda: client.server.switch_to(None))
    router = APIRouter(prefix="/api", dependencies=[Depends(HTTPBearer(auto_error=False))])
    for op in OPS:
        reply = signature(getattr(client.server, op)).return_annotation
        router.add_api_route(
            f"/{op}",
            client.endpoint(op),
            methods=["POST"],
            name=op,
            operation_id=op,
            response_model=create_model(f"{op.title()}Reply", __base__=reply, step=(str, ...)),
            responses={409: {"model": ErrorReply}, 422: {"model": ErrorReply}},
        )
    return router
