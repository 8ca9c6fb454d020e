"""`beastmind serve`."""

import json
import sys

from beastmind.cli.ui.waiting import announce_compiling
from beastmind.table.server import MAX_REQUEST_BYTES, Server


def serve(save: bool = True) -> None:
    announce_compiling()
    server, read = Server(save), sys.stdin.buffer.readline
    try:
        while line := read(MAX_REQUEST_BYTES + 1):
            rest = line
            while rest and not rest.endswith(b"\n"):  # what is past the limit is never held
                rest = read(MAX_REQUEST_BYTES)
            if line.strip():
                print(json.dumps(server.reply(line)), flush=True)
    finally:
        server.switch_to(None)
