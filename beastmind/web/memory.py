"""What the server remembers when it stops, so that open pages go on once it is back."""

import os
import secrets
import threading
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path

from beastmind.agents.roster import DEFAULT_LEVEL
from beastmind.errors import InputError
from beastmind.formats.saves import home, read_sealed, write_sealed
from beastmind.rules.registry import DEFAULT_SYSTEM

MEMORY_FORMAT = 1
_WRITING = threading.Lock()


def new_token() -> str:
    return secrets.token_urlsafe(24)


def _path(port: int) -> Path:
    return home() / "web" / f"{port}.json"


@dataclass
class Memory:
    """There is one for each port, so that two servers share no token."""

    port: int
    token: str = field(default_factory=new_token)
    players_token: str = field(default_factory=new_token)
    open_game: str = ""  # the name of its save
    claims: dict[str, str] = field(default_factory=dict)  # each character's player
    system: str = DEFAULT_SYSTEM
    level: str = DEFAULT_LEVEL
    own_dice: bool = False

    @classmethod
    def recall(cls, port: int) -> "Memory":
        """It holds nothing that a new link cannot replace, so one that is damaged starts afresh."""
        try:
            stored = read_sealed(_path(port), MEMORY_FORMAT)
        except InputError:
            stored = {}
        known = {one.name: stored[one.name] for one in fields(cls) if one.name in stored}
        memory = cls(**known) if known else cls(port)
        memory.port = port
        memory.store()
        return memory

    def store(self) -> None:
        path = _path(self.port)
        with _WRITING:
            path.parent.mkdir(parents=True, exist_ok=True)
            os.chmod(path.parent, 0o700)  # other users of this machine must not read the tokens
            write_sealed(path, {"format": MEMORY_FORMAT, **asdict(self)})
