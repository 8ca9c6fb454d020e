"""An AI opponent for tabletop RPG combat. Importing it registers the Gymnasium environments."""

import gymnasium

from beastmind.rules.registry import SYSTEMS

__version__ = "0.1.0"

for _system in SYSTEMS.values():
    gymnasium.register(
        _system.env_id,
        entry_point="beastmind.envs.single:FightEnv",
        vector_entry_point="beastmind.envs.vector:FightVectorEnv",
        kwargs={"system": _system.name},
    )
    if _system.adventure_env_id:
        gymnasium.register(
            _system.adventure_env_id,
            entry_point="beastmind.envs.adventure:AdventureEnv",
            kwargs={"system": _system.name},
        )
