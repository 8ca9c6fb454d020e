"""The `beastmind` command as every test runs it: any use of the network ends it at once."""

import os
import runpy
import socket
import sys

STATUS = 99
LOOKUPS = {f"socket.{name}" for name in ("getaddrinfo", "gethostbyname", "gethostbyaddr")}
TRAFFIC = {f"socket.{name}" for name in ("connect", "sendto", "sendmsg")}


def watch(event, arguments):
    internet = socket.AF_INET, socket.AF_INET6
    if event in LOOKUPS or (event in TRAFFIC and arguments[0].family in internet):
        print(f"used the network: {event} {arguments}", file=sys.stderr, flush=True)
        os._exit(STATUS)


if __name__ == "__main__":
    sys.path[0] = os.getcwd()  # as with `python -m`
    sys.addaudithook(watch)
    runpy.run_module("beastmind", run_name="__main__", alter_sys=True)
