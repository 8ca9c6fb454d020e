"""Workers on a Dask cluster. They need the same beastmind as ours, and none of our files."""

import asyncio
import hashlib
import pickle
import uuid
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any

import cloudpickle
from distributed import Client, KilledWorker, Security, get_client, get_worker, rpc

from beastmind.agents.workers import CHANNEL, Channel, Files, R, T, Workers
from beastmind.errors import InputError

TIMEOUT = 10  # seconds, for the scheduler to answer, and again for it to have a worker
SAME_VERSION = "Install this version of beastmind on the scheduler and on every worker."

_stopped: set[str] = set()  # on a worker: the callers who have asked their jobs to end


@cache
def fingerprint() -> str:
    """A hash of the source. Different code gives different results, whatever its version."""
    sources = Path(__file__).parent.parent.rglob("*.py")
    texts = sorted(path.read_text(encoding="utf-8") for path in sources)
    return hashlib.sha256("".join(texts).encode()).hexdigest()


def _stop(caller: str) -> None:
    _stopped.add(caller)


@lru_cache(maxsize=4)
def _unpack(job: bytes) -> Any:
    return pickle.loads(job)


def _load_files(client: Client, caller: str, name: str) -> Files:
    """The scheduler holds the files, so they survive the loss of a worker."""
    return dict(client.get_metadata([caller, name], {}))


def _run(caller: str, version: str, job: bytes, task: bytes) -> Any:
    worker = get_worker()
    if version != fingerprint():  # it may have joined since we connected
        raise InputError(f"the worker at {worker.address} runs other code. {SAME_VERSION}")
    this_task = worker.state.tasks[worker.get_current_task()]
    # Dask cancels the tasks of a client that has gone, but cannot interrupt them.
    channel = Channel(
        lambda: caller in _stopped or this_task.state == "cancelled",
        partial(worker.log_event, caller),
        lambda name, files: get_client().set_metadata([caller, name], files),
        lambda name: _load_files(get_client(), caller, name),
    )
    CHANNEL.set(channel)
    return _unpack(job)(pickle.loads(task))


async def _check_scheduler(address: str) -> None:
    """A Client would wait for ever on a port that is open but silent, such as a web page's."""
    arguments = Security().get_connection_args("client")
    async with asyncio.timeout(TIMEOUT), rpc(address, connection_args=arguments) as server:
        if (await server.identity())["type"] != "Scheduler":
            raise ConnectionRefusedError


class Cluster(Workers):
    remote = True

    def __init__(self, address: str) -> None:
        super().__init__()
        self._address, self._caller = address, f"beastmind-{uuid.uuid4().hex}"
        if not address.strip():  # Dask would start a cluster of its own
            raise InputError("--cluster needs a scheduler's address, such as tcp://10.0.0.5:8786.")
        try:
            asyncio.run(_check_scheduler(address))
            self._client = Client(address, timeout=TIMEOUT, set_as_default=False)
        except (OSError, ValueError, TypeError, RuntimeError):
            raise InputError(f"cannot reach a Dask scheduler at {address}.") from None
        try:
            self._check()
        except BaseException:
            self.close()
            raise
        self.max_pending = max(64, 4 * sum(self._client.nthreads().values()))
        self._client.subscribe_topic(self._caller, lambda event: self.on_message(event[1]))
        self._executor = self._client.get_executor(pure=False)

    def _check(self) -> None:
        try:
            self._client.wait_for_workers(1, TIMEOUT)
        except TimeoutError:
            raise InputError(f"the cluster at {self._address} has no workers.") from None
        try:
            self._client.run_on_scheduler(fingerprint)
            found = self._client.run(fingerprint, on_error="return").values()
        except (ImportError, AttributeError) as error:
            found = [error]
        # A worker that cannot be reached has just died, and Dask carries on without it.
        if any(theirs != fingerprint() and not isinstance(theirs, OSError) for theirs in found):
            raise InputError(f"the cluster at {self._address} runs other code. {SAME_VERSION}")

    def submitter(self, job: Callable[[T], R]) -> Callable[[T], Future[R]]:
        # The job and its models are sent once. Unlike scattered data, this survives a lost worker.
        sent = self._client.submit(bytes, cloudpickle.dumps(job), pure=False)

        def submit(task: T) -> Future[R]:
            if self._client.status != "running":
                raise self._lost()
            arguments = self._caller, fingerprint(), sent, pickle.dumps(task)
            future: Future[R] = self._executor.submit(_run, *arguments)
            return future

        return submit

    def _lost(self) -> InputError:
        return InputError(f"lost the connection to the cluster at {self._address}.")

    def load_files(self, name: str) -> Files:
        try:
            return _load_files(self._client, self._caller, name)
        except OSError:
            raise self._lost() from None

    def result(self, future: Future[R]) -> R:
        try:
            return future.result()
        except KilledWorker:
            raise InputError(
                "each worker that took up one task has died. See their logs."
            ) from None
        except CancelledError:
            raise self._lost() from None

    def stop(self) -> None:
        self._client.run(_stop, self._caller, on_error="ignore")

    def close(self) -> None:
        if self._client.status == "running":
            with suppress(OSError):
                self._client.set_metadata([self._caller], {})
        self._client.close(timeout=TIMEOUT)
