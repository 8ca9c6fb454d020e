"""The compile cache on disk: a folder for each version of the code, and a file for each entry.

Disk errors are ignored: an entry that is unreadable or damaged is compiled again.
"""

import hashlib
import os
import shutil
import time
import uuid
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import platformdirs

UNUSED_DAYS = 30  # other installs may be using the other folders, so only old ones are removed
PREFIX, DIGITS = "compiled-", 16
CHECKSUM_BYTES = hashlib.sha256().digest_size
ON_COMPILE: list[Callable[[], object]] = []  # each is called whenever the cache lacks a function


def cache_root() -> Path:
    return Path(os.environ.get("BEASTMIND_CACHE") or platformdirs.user_cache_dir("beastmind"))


class Cache:
    def __init__(self, *version: object) -> None:
        """`version` is everything that all the entries depend on. Its hash names the folder."""
        digest = hashlib.sha256(repr(version).encode()).hexdigest()
        self.folder = cache_root() / (PREFIX + digest[:DIGITS])
        with suppress(OSError):
            self.folder.mkdir(parents=True, exist_ok=True)
            os.utime(self.folder)
            self._remove_unused()

    def _remove_unused(self) -> None:
        for folder in self.folder.parent.glob(PREFIX + "[0-9a-f]" * DIGITS):
            if time.time() - folder.stat().st_mtime > UNUSED_DAYS * 24 * 3600:
                shutil.rmtree(folder, ignore_errors=True)

    @property
    def writable(self) -> bool:
        return os.access(self.folder, os.W_OK)

    def _path(self, key: str) -> Path:
        return self.folder / hashlib.sha256(key.encode()).hexdigest()[:32]

    def read(self, key: str) -> bytes | None:
        try:
            stored = self._path(key).read_bytes()
        except OSError:
            return None
        # Damaged machine code would not raise an error. It would crash, or play by other rules.
        checksum, content = stored[:CHECKSUM_BYTES], stored[CHECKSUM_BYTES:]
        return content if checksum == _checksum(key, content) else None

    def write(self, key: str, content: bytes) -> None:
        """Write atomically, so that processes which compile at once need no lock."""
        unfinished = self.folder / f"{uuid.uuid4().hex}.part"
        with suppress(OSError):
            try:
                unfinished.write_bytes(_checksum(key, content) + content)
                unfinished.replace(self._path(key))
            finally:
                unfinished.unlink(missing_ok=True)


def _checksum(key: str, content: bytes) -> bytes:
    return hashlib.sha256(key.encode() + content).digest()
