"""Which source files a module's compiled code depends on, and the cache folder for them.

Numba copies callees and constants from other files into a function's machine code. So code depends
on the shared packages and on the whole package of its own module, but on no other game's.
"""

import ast
import hashlib
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from beastmind.jit.cache import Cache

PACKAGE = Path(__file__).parent.parent
# Imports point down the layers, so these need no search for what they import.
SHARED = ("jit", "formats", "rules", "policies")
ABOVE_GAMES = ("agents", "adventures", "envs")
PLUGIN_SUFFIXES = {".py", ".json", ".yaml", ".yml", ".toml", ".csv", ".npy"}  # may hold constants


class Sources:
    """Some files as they were when their code was imported."""

    def __init__(self, files: list[Path]) -> None:
        self.modified = {file: file.stat().st_mtime_ns for file in sorted(files) if file.exists()}
        digest = hashlib.sha256()
        for file, time in self.modified.items():
            content = str(time).encode() if file.is_dir() else file.read_bytes()
            digest.update(f"{file.name} {len(content)}".encode() + content)
        self.digest = digest.hexdigest()
        self._complete = bool(files)

    def expect(self, file: Path) -> None:
        """Code that is in none of the files, as in a notebook, must never be cached."""
        self._complete &= file in self.modified

    @property
    def current(self) -> bool:
        """Whether the hash still describes the code. It does not after an edit or an upgrade."""
        with suppress(OSError):
            times = {file: file.stat().st_mtime_ns for file in self.modified}
            return self._complete and times == self.modified
        return False


def package_of(module: str) -> str:
    """The unit that is hashed as a whole: a layer, a built-in game, or a top-level name."""
    match module.split("."):
        case ["beastmind", "games", game, *_]:
            return f"beastmind.games.{game}"
        case ["beastmind", layer, *_] if layer not in SHARED and (PACKAGE / layer).is_dir():
            return f"beastmind.{layer}"
    # Under `python -m`, a package's module is named `__main__`.
    name = getattr(sys.modules.get(module), "__package__", None) or module
    return name.partition(".")[0]  # "beastmind" stands for the shared packages


def is_plugin(module: str) -> bool:
    return module.partition(".")[0] != "beastmind"


def _files(package: str, seen: set[str]) -> list[Path]:
    """A package's files and, for a plug-in, the files of whatever it imports."""
    seen.add(package)
    match package.split("."):
        case ["beastmind"]:
            return [*PACKAGE.glob("[!_]*.py"), *_python_files(*SHARED)]
        case ["beastmind", "games", game]:
            return _python_files(f"games/{game}")
        case ["beastmind", layer] if layer in ABOVE_GAMES:
            return _python_files(*ABOVE_GAMES[: ABOVE_GAMES.index(layer) + 1])
    files = []
    for place in _locations(package):
        if len(seen) > 1 and place.parent.name in ("site-packages", "dist-packages"):
            files.append(place)  # a library is too large to read, and an upgrade changes its time
        elif place.is_dir():
            files += [file for file in place.rglob("*") if file.suffix in PLUGIN_SUFFIXES]
        else:
            files.append(place)
    for name in {name for file in files if file.suffix == ".py" for name in _imported_by(file)}:
        if name not in seen and name not in sys.stdlib_module_names:
            files += _files(name, seen)
    return files


def _python_files(*folders: str) -> list[Path]:
    return [file for folder in folders for file in (PACKAGE / folder).rglob("*.py")]


def _locations(package: str) -> list[Path]:
    """The folders of a package, or the file of a single module or script."""
    if module := sys.modules.get(package):
        places = getattr(module, "__path__", [getattr(module, "__file__", None)])
    else:
        spec = find_spec(package)
        places = (spec.submodule_search_locations or [spec.origin]) if spec else []
    return [Path(place) for place in places if place and Path(place).exists()]


def _imported_by(file: Path) -> Iterator[str]:
    with suppress(SyntaxError, OSError):  # no running code has imported such a file
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (package_of(alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield from (package_of(f"{node.module}.{alias.name}") for alias in node.names)


@cache
def sources_of(module: str) -> Sources:
    """Call this while the module is imported, so that the hash describes the code that runs."""
    package = package_of(module)
    return Sources(_files(package, set())) if package == module else sources_of(package)


@cache
def _cache_for(digests: tuple[str, ...]) -> Cache:
    import llvmlite
    import numba  # imported late, since plain Python needs neither

    tools = sys.version, numba.__version__, llvmlite.__version__, np.__version__
    settings = numba.config.BOUNDSCHECK, numba.config.OPT
    return Cache(tools, settings, digests)


def compile_cache(*modules: str) -> Cache:
    """The folder for what depends on these modules and on the shared packages."""
    return _cache_for(tuple(sorted({sources_of(name).digest for name in (__name__, *modules)})))


sources_of(__name__)  # hash the shared packages as they are imported
