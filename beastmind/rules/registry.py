"""The installed games, found through the `beastmind.games` entry points without importing any."""

import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import gymnasium

from beastmind.formats.matching import fold, match_option

ENTRY_POINT_GROUP = "beastmind.games"
DEFAULT_SYSTEM = "arcana-beast"


@dataclass(frozen=True)
class System:
    """What is known about a game before it is imported."""

    name: str
    folder: Path | None  # holds `content/` and `model/`; None if the game's module is missing
    # The `module:object` of each entry point with this name. More than one is a clash.
    references: tuple[str, ...] = ()

    @property
    def built_in(self) -> bool:
        return bool(self.references) and _is_built_in(self.references[0])

    @property
    def env_id(self) -> str:
        return f"beastmind/{_camel_case(self.name)}-v0"

    @property
    def env_ids(self) -> list[str]:
        """One for each layout, the oldest first. Each layout but the newest has a file."""
        ids = [self.env_id]
        while self.folder and layout_file(self.folder, len(ids)).exists():
            ids.append(f"{self.env_id.removesuffix('0')}{len(ids)}")
        return ids

    def content(self, kind: str) -> list[Path]:
        """The game's own "encounters" or "adventures"."""
        return sorted(self.folder.glob(f"content/{kind}/*.yaml")) if self.folder else []


SYSTEMS: dict[str, System] = {}  # by name, the built-in games first
SYSTEM_OF: dict[str, str] = {}  # the game's name, by the id of each of its fight environments


def layout_file(folder: Path, version: int) -> Path:
    return folder / "content" / "layouts" / f"{version}.json"


def env_options(env_id: str) -> dict[str, Any]:
    """The options that an environment's id stands for: its `system`, and any `layout`."""
    return dict(gymnasium.registry[env_id].kwargs)


def system_named(name: str) -> System:
    return SYSTEMS[match_option(name, SYSTEMS, "system")]


def system_like(name: str) -> System | None:
    """The game that has this name, apart from case and punctuation."""
    wanted = _camel_case(name).lower()
    return next((one for one in SYSTEMS.values() if _camel_case(one.name).lower() == wanted), None)


def built_in_files(kind: str) -> dict[str, Path]:
    """Every game's "encounters" or "adventures" by name. The first game to use a name keeps it."""
    owners: dict[str, Path] = {}
    for system in SYSTEMS.values():
        for path in system.content("encounters") + system.content("adventures"):
            owners.setdefault(fold(path.stem), path)
    return {path.stem: path for path in owners.values() if path.parent.name == kind}


def add_system(system: System) -> None:
    """List a game, and register its Gymnasium environments."""
    SYSTEMS[system.name] = system
    for version, env_id in enumerate(system.env_ids, 1):
        SYSTEM_OF[env_id] = system.name
        options = {"layout": version} if version > 1 else {}
        _register_env(env_id, system, "single:FightEnv", "vector:FightVectorEnv", **options)
    if system.content("adventures"):
        env_id = system.env_id.replace("-v0", "Adventure-v0")
        _register_env(env_id, system, "adventure:AdventureEnv")


def discover_systems() -> None:
    """Add every game that an installed package declares."""
    for name, reference in sorted(_entry_points(), key=lambda one: (not _is_built_in(one[1]), one)):
        first = system_like(name)
        if first is None:
            add_system(System(name, _folder_of(reference), (reference,)))
        elif reference not in first.references:
            SYSTEMS[first.name] = System(first.name, first.folder, (*first.references, reference))


def _entry_points() -> Iterator[tuple[str, str]]:
    """The name and reference of each. `importlib.metadata` would add 10% to the import's time."""
    files: dict[str, Path] = {}
    for folder in sys.path:
        for file in Path(folder).glob("*-info/entry_points.txt"):
            package = file.parent.stem.partition("-")[0]
            files.setdefault(fold(package), file)  # the first on the path hides any other version
    for file in files.values():
        with suppress(OSError):
            section = file.read_text("utf-8", "replace").partition(f"[{ENTRY_POINT_GROUP}]")[2]
            yield from re.findall(r"^(\w[^=\n]*?) *= *(\S+)", section.partition("\n[")[0], re.M)


def _register_env(
    env_id: str, system: System, single: str, vector: str | None = None, **options: int
) -> None:
    if env_id not in gymnasium.registry:
        gymnasium.register(
            env_id,
            entry_point=f"beastmind.envs.{single}",
            vector_entry_point=vector and f"beastmind.envs.{vector}",
            kwargs={"system": system.name, **options},
        )


def _is_built_in(reference: str) -> bool:
    return reference.startswith("beastmind.games.")


def _camel_case(name: str) -> str:
    return "".join(word.capitalize() for word in re.findall(r"[^\W_]+", name))


def _folder_of(reference: str) -> Path | None:
    """The folder of the module that an entry point names. No code of the plug-in is run."""
    package, *inside = reference.partition(":")[0].strip().split(".")
    spec = find_spec(package) if package.isidentifier() else None
    if spec is None:
        return None
    path = Path(next(iter(spec.submodule_search_locations or [spec.origin or ""])), *inside)
    return path if path.is_dir() else path.parent
