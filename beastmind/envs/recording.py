"""Recording an agent's episodes, as data for imitation learning."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from beastmind.agents.own_code import seeing
from beastmind.agents.roster import Agent, load_agent
from beastmind.envs.batch import Batch, Flags
from beastmind.errors import InputError
from beastmind.formats.matching import match_option
from beastmind.policies.layouts import in_any_layout
from beastmind.rules.core import Features, Mask, Numbers
from beastmind.rules.layout import FIRST_LAYOUT
from beastmind.rules.registry import SYSTEM_OF, env_options
from beastmind.rules.ruleset import ruleset

FORMAT = 2
BATCH_SIZE = 256
EPISODES_PER_SEED = 2**32  # so that recordings with different seeds share no episode


@dataclass(frozen=True)
class Trajectories:
    """Each array has a row for each decision. Episodes are complete, and in order."""

    system: str
    episodes: Numbers
    observations: Features
    masks: Mask
    actions: Numbers
    rewards: NDArray[np.float64]
    terminations: Flags
    layout: int = FIRST_LAYOUT  # the version that the observations, masks and actions are in
    feature_names: tuple[str, ...] = ()  # of the observations. Format 1 has the layout's own

    def __len__(self) -> int:
        return len(self.actions)

    def save(self, path: str | Path) -> None:
        """As a NumPy `.npz` file, with an array for each field."""
        with open(path, "wb") as file:
            np.savez_compressed(file, format=FORMAT, **vars(self))

    @classmethod
    def load(cls, path: str | Path) -> "Trajectories":
        try:
            with open(path, "rb") as file:
                stored = dict(np.load(file, allow_pickle=False).items())
            version, layout = int(stored.pop("format")), int(stored.pop("layout"))
            if version > FORMAT:
                raise InputError(f"{path} is from a newer beastmind.")
            rules = ruleset(str(stored.pop("system")))
            if not FIRST_LAYOUT <= layout <= (newest := rules.layout.version):
                raise InputError(f"{path} has layout {layout}, and the newest is {newest}.")
            names = tuple(map(str, stored.pop("feature_names", ())))
            return cls(rules.name, **stored, layout=layout, feature_names=names)
        except InputError:
            raise
        except OSError as error:
            raise InputError(f"cannot read {path}: {error.strerror}.") from None
        except (AttributeError, BadZipFile, EOFError, KeyError, TypeError, ValueError):
            raise InputError(f"{path} does not hold recorded trajectories.") from None


def record(env_id: str, agent: Agent, episodes: int, seed: int = 0, **options: Any) -> Trajectories:
    """Record an agent's play as the learner. It takes `gym.make`'s options.

    Episode `n` is the one that `gym.make` starts with `reset(seed=seed * 2**32 + n)`.
    """
    options = env_options(match_option(env_id, SYSTEM_OF, "environment of fights")) | options
    if episodes < 1:
        raise InputError("record 1 episode or more.")
    if unfit := options.keys() & {"max_episode_steps", "render_mode"}:
        raise InputError(f"record() plays whole episodes unseen, so it takes no {min(unfit)}.")
    if seed < 0:
        raise InputError(f"a seed is 0 or more, not {seed}.")
    options["strict"] = True
    first = int(seed) * EPISODES_PER_SEED
    batch = Batch(min(episodes, BATCH_SIZE), **options)
    layout, policy = batch.arena.layout, load_agent(agent, batch.rules, batch.source.most)
    policy = in_any_layout(seeing(policy, layout, batch.rows))
    playing, begun = np.arange(batch.size), batch.size  # each fight's episode; -1 for none
    batch.seed(range(first, first + batch.size))
    batch.reset()
    steps = []
    while (live := playing >= 0).any():
        features, masks = batch.view
        actions = masks.argmax(axis=1)  # any legal action will do in the idle fights
        actions[live] = policy.choose(batch.arena.fights[live].read_only())
        result = batch.step(actions)
        step = playing, features, masks, actions, result.rewards, result.terminated
        steps.append([column[live] for column in step])

        freed = (result.terminated & live).nonzero()[0]
        playing[freed], refilled = -1, freed[: episodes - begun]
        playing[refilled] = begun + np.arange(len(refilled))
        begun += len(refilled)
        batch.seed([first + int(episode) for episode in playing[refilled]], refilled)
        batch.restart(refilled)
    order = np.concatenate([step[0] for step in steps]).argsort(kind="stable")
    columns: list[Any] = [np.concatenate(column)[order] for column in zip(*steps, strict=True)]
    names = tuple(layout.feature_names(batch.rows))
    return replace(
        Trajectories(batch.rules.name, *columns), layout=layout.version, feature_names=names
    )
