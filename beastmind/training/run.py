"""One training run: imitation, MaskablePPO in a league, then distilling search."""

import time
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.logger import configure
from stable_baselines3.common.utils import update_learning_rate

from beastmind.agents.network import Network
from beastmind.agents.roster import MODELS, load_agent
from beastmind.envs.batch import Rewards
from beastmind.envs.sb3 import FightVecEnv
from beastmind.errors import InputError
from beastmind.rules.ruleset import Ruleset, ruleset
from beastmind.training.distillation import distil
from beastmind.training.export import export
from beastmind.training.folder import Point, RunFolder
from beastmind.training.imitation import imitate
from beastmind.training.league import League
from beastmind.training.network import SetNetwork, SetPolicy
from beastmind.training.settings import Settings

Report = Callable[[float, int, float], object]  # the share done, steps, recent share of wins
CURVE_POINTS = 200


def first_network(settings: Settings, rules: Ruleset) -> SetNetwork:
    opponents = len(set(settings.opponents))
    if settings.start_from is None:
        return SetNetwork(rules.layout, settings.width, opponents)
    shipped = settings.start_from.lower() == "expert"
    path = MODELS / f"{rules.name}.onnx" if shipped else Path(settings.start_from)
    Network(path, rules)  # refuses one for another game
    weights = {
        stored.name: torch.tensor(onnx.numpy_helper.to_array(stored))
        for stored in onnx.load_model_from_string(path.read_bytes()).graph.initializer
    }
    network = SetNetwork(rules.layout, len(weights.get("row.bias", [0])), opponents)
    missing = network.load_state_dict(weights, strict=False).missing_keys
    if set(missing) - {"against.weight", "against.bias"}:  # a model holds nothing about opponents
        raise InputError(f"cannot start from {path}: it was not made by beastmind train.")
    return network


class KeepScore(BaseCallback):
    """Tells the league how the fights that have just ended went."""

    def __init__(self, league: League, env: FightVecEnv) -> None:
        super().__init__()
        self._league, self._batch = league, env.batch
        self._opponents = env.batch.opponents

    def _on_step(self) -> bool:
        over, infos = np.flatnonzero(self.locals["dones"]), self.locals["infos"]
        won = np.array([infos[row]["is_success"] for row in over], bool)
        self._league.record(self._opponents[over], won)
        self._opponents = self._batch.opponents  # by now, those of the fights that follow
        return True


class Run:
    def __init__(
        self, settings: Settings, folder: RunFolder, stored: dict[str, Any] | None
    ) -> None:
        try:
            torch.zeros(1, device=settings.device)
        except (RuntimeError, AssertionError):
            raise InputError(f'torch cannot use the device "{settings.device}" here.') from None
        # More gain little at this size, and are ten times slower if two come to share a core.
        torch.set_num_threads(settings.threads or 1)
        self.settings, self.folder, self.rules = settings, folder, ruleset(settings.system)
        self.steps: int = stored["steps"] if stored else 0
        self.seconds: float = stored["seconds"] if stored else 0.0
        self.curve: list[Point] = stored["curve"] if stored else []
        self._seed = (settings.seed + self.steps) % 2**31  # a resumed run meets new fights
        self._teacher = load_agent(settings.teacher, self.rules)

        torch.manual_seed(self._seed)
        self.network = first_network(settings, self.rules).to(settings.device)
        self.league = League(settings.opponents, self.rules, self.network)
        rewards = Rewards(
            per_round=-settings.round_cost,
            per_wear=-settings.wear_cost,
            less_luck=settings.less_luck,
        )
        self._env = FightVecEnv(
            settings.envs, settings.system, opponent=[*self.league.members], rewards=rewards
        )
        self.model = MaskablePPO(
            SetPolicy,
            self._env,
            learning_rate=lambda _: self._rate,
            n_steps=settings.rollout,
            batch_size=settings.batch,
            n_epochs=settings.epochs,
            gamma=1.0,
            gae_lambda=settings.gae_lambda,
            clip_range=settings.clip,
            policy_kwargs={"network": self.network},
            seed=self._seed,
            device=settings.device,
        )
        assert isinstance(self.model.policy, SetPolicy)
        self._policy = self.model.policy
        self._kept: dict[str, Any] = {
            "network": self.network,
            "optimizer": self._policy.optimizer,
            "league": self.league,
        }
        try:
            for name, part in self._kept.items() if stored else ():
                part.load_state_dict((stored or {})[name])
        except (RuntimeError, ValueError, KeyError):
            raise InputError(
                f"the checkpoint in {folder.path} does not fit its settings."
            ) from None

    @property
    def done(self) -> float:
        minutes = self.settings.minutes
        return min(
            1.0, self.seconds / 60 / minutes if minutes else self.steps / self.settings.steps
        )

    @property
    def _rate(self) -> float:
        return self.settings.learning_rate * max(0.01, 1 - self.done)

    def _imitate(self) -> Iterator[int]:
        self._env.reset()
        yield from imitate(self._policy, self._teacher, self._env.batch, self.league)

    def _reinforce(self) -> Iterator[int]:
        self.model.num_timesteps = self.steps
        self.model.learn(0, reset_num_timesteps=False)  # starts the fights
        score = KeepScore(self.league, self._env)
        while True:
            self.model.ent_coef = self.settings.entropy * (1 - self.done)
            self._env.batch.favour(self.league.weights)
            self.model.learn(1, score, log_interval=1, reset_num_timesteps=False)
            yield self.settings.envs * self.settings.rollout

    def _lessons(self) -> Iterator[tuple[str, int]]:
        settings = self.settings
        distilling = distil(self._policy, self.league, self.rules, settings, self._seed)
        for stage, until, lessons in (
            ("imitation", settings.imitation, self._imitate()),
            ("MaskablePPO", 1 - settings.distillation, self._reinforce()),
            ("distillation", 1, distilling),
        ):
            while self.done < until:
                update_learning_rate(self._policy.optimizer, self._rate)
                yield stage, next(lessons)

    def _plot(self, stage: str) -> None:
        wins = self.league.shares_won()
        self.curve.append(
            {"steps": self.steps, "seconds": round(self.seconds, 1), "stage": stage, "wins": wins}
        )
        for name, share in wins.items():
            self.model.logger.record(f"wins/{name}", share)
        self.model.logger.dump(self.steps)

    def _save(self) -> None:
        state = {name: part.state_dict() for name, part in self._kept.items()}
        self.folder.save(
            state | {"steps": self.steps, "seconds": self.seconds, "curve": self.curve}
        )

    def finish(self, report: Report | None) -> int:
        """Leaves a model and a checkpoint, also when it is interrupted."""
        self.model.set_logger(configure(str(self.folder.path / "tensorboard"), ["tensorboard"]))
        last, saved_at, plotted = None, self.seconds, 0.0
        with (
            suppress(KeyboardInterrupt),
            closing(self.model.logger),
            # oneDNN sets itself up for each new batch size, which costs more than it saves here.
            torch.backends.mkldnn.flags(False, allow_tf32=None),
        ):
            for stage, steps in self._lessons():
                now = time.monotonic()  # the first lesson is not timed, as it may have to compile
                self.seconds += now - (last or now)
                self.steps, last = self.steps + steps, now
                self.league.keep_up(self.done)
                if self.done >= min(1, plotted + 1 / CURVE_POINTS):
                    plotted = self.done
                    self._plot(stage)
                if self.seconds - saved_at >= self.settings.checkpoint_seconds:
                    saved_at = self.seconds
                    self._save()
                if report:
                    report(self.done, self.steps, self.league.share_won)
        self._save()
        export(self.network, self.rules, self.folder.model)
        self.folder.draw(self.curve)
        return self.steps


def train(settings: Settings, folder: Path, report: Report | None = None) -> int:
    """Train into a new folder. The result is the number of decisions learned from."""
    home = RunFolder(folder)
    home.refuse_if_used()
    run = Run(settings, home, None)
    home.begin(settings)
    return run.finish(report)


def resume(folder: Path, report: Report | None = None) -> int:
    """Go on from a run's latest checkpoint, with the settings in its folder."""
    home = RunFolder(folder)
    return Run(home.settings(), home, home.load()).finish(report)
