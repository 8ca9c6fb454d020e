"""The games that beastmind plays. Naming one here loads nothing."""

from pathlib import Path
from typing import NamedTuple

from beastmind.errors import known


class System(NamedTuple):
    name: str
    env_id: str
    adventure_env_id: str | None = None

    @property
    def module(self) -> str:
        """The game's folder in `games`."""
        return self.name.replace("-", "_")

    @property
    def folder(self) -> Path:
        return Path(__file__).parent.parent / "games" / self.module


SYSTEMS = {
    system.name: system
    for system in [
        System("arcana-beast", "beastmind/ArcanaBeast-v0", "beastmind/ArcanaBeastAdventure-v0"),
        System("arkanthia", "beastmind/Arkanthia-v0"),
        System("blood-aria", "beastmind/BloodAria-v0"),
    ]
}
SYSTEM_OF = {system.env_id: system.name for system in SYSTEMS.values()}
DEFAULT_SYSTEM = "arcana-beast"


def system_named(name: str) -> System:
    return SYSTEMS[known(name, SYSTEMS, "system")]
