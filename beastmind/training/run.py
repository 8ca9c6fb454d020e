"""One training run: MaskablePPO on freshly generated encounters."""

import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import numpy as np
import torch
from ruamel.yaml import YAML
from sb3_contrib import MaskablePPO
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.logger import configure

from beastmind.agents.roster import load_agent
from beastmind.envs.batch import Rewards
from beastmind.envs.sb3 import FightVecEnv
from beastmind.errors import InputError
from beastmind.rules.ruleset import ruleset
from beastmind.training.export import export
from beastmind.training.imitation import imitate
from beastmind.training.network import SelfPlay, SetNetwork, SetPolicy
from beastmind.training.settings import SELF, Settings

Report = Callable[[float, int, float], object]  # the share done, steps, recent share of wins
ENDLESS = 2**62


def network_of(model: MaskablePPO) -> SetNetwork:
    assert isinstance(model.policy, SetPolicy)
    return model.policy.network


class Pace(BaseCallback):
    """Ends the run by steps or by the clock, and anneals, reports and saves on the way."""

    model: MaskablePPO

    def __init__(self, settings: Settings, folder: Path, report: Report | None) -> None:
        super().__init__()
        self.settings, self.folder, self.report = settings, folder, report
        self._teacher = load_agent(settings.teacher, ruleset(settings.system))
        self.done, self._saved_at, self._start = 0.0, 0, time.monotonic()

    def learning_rate(self, _: float) -> float:
        return self.settings.learning_rate * max(0.01, 1 - self.done)

    def imitate(self, model: MaskablePPO) -> None:
        self.model, settings = model, self.settings
        assert isinstance(model.policy, SetPolicy)
        assert isinstance(model.env, FightVecEnv)
        model.env.reset()  # takes the seed, and compiles before the clock starts
        self._start = time.monotonic()
        lessons = imitate(model.policy, self._teacher, model.env.batch)
        while self.done < settings.imitation:
            model.num_timesteps += next(lessons)
            self._on_rollout_start()

    def _on_rollout_start(self) -> None:
        settings, steps = self.settings, self.model.num_timesteps
        minutes = (time.monotonic() - self._start) / 60
        self.done = min(
            1, minutes / settings.minutes if settings.minutes else steps / settings.steps
        )
        self.model.ent_coef = settings.entropy * (1 - self.done)
        if steps - self._saved_at >= settings.checkpoint_every:
            self._saved_at = steps
            unfinished = self.folder / "checkpoints" / "unfinished"
            torch.save(network_of(self.model).state_dict(), unfinished)
            unfinished.replace(unfinished.with_name(f"{steps}.pt"))
        if self.report:
            self.report(self.done, steps, float(np.mean(self.model.ep_success_buffer or [0])))

    def _on_step(self) -> bool:
        return self.done < 1


def build(settings: Settings, learning_rate: Callable[[float], float]) -> MaskablePPO:
    try:
        torch.zeros(1, device=settings.device)
    except (RuntimeError, AssertionError):
        raise InputError(f'torch cannot use the device "{settings.device}" here.') from None
    rival = SelfPlay()
    env = FightVecEnv(
        settings.envs,
        settings.system,
        opponent=[rival if name == SELF else name for name in settings.opponents],
        rewards=Rewards(per_round=-settings.round_cost, less_luck=settings.less_luck),
    )
    model = MaskablePPO(
        SetPolicy,
        env,
        learning_rate=learning_rate,
        n_steps=settings.rollout,
        batch_size=settings.batch,
        n_epochs=settings.epochs,
        gamma=1.0,
        gae_lambda=settings.gae_lambda,
        clip_range=settings.clip,
        stats_window_size=2000,
        policy_kwargs={"layout": ruleset(settings.system).layout, "width": settings.width},
        seed=settings.seed,
        device=settings.device,
    )
    assert isinstance(model.policy, SetPolicy)
    rival.policy = model.policy
    return model


def train(settings: Settings, folder: Path, report: Report | None = None) -> MaskablePPO:
    """Leaves `model.onnx` in the folder, also when it is interrupted."""
    if folder.is_file() or (folder / "settings.yaml").exists() or (folder / "model.onnx").exists():
        raise InputError(f"{folder} is already in use. Choose another folder with --out.")
    if settings.threads:
        torch.set_num_threads(settings.threads)
    pace = Pace(settings, folder, report)
    model = build(settings, pace.learning_rate)
    (folder / "checkpoints").mkdir(parents=True, exist_ok=True)
    YAML().dump(settings.model_dump(exclude_none=True), folder / "settings.yaml")
    model.set_logger(configure(str(folder / "tensorboard"), ["tensorboard"]))
    # oneDNN sets itself up again for each new batch size, which costs more than it saves here.
    with suppress(KeyboardInterrupt), torch.backends.mkldnn.flags(False, allow_tf32=None):
        pace.imitate(model)
        model.learn(ENDLESS, callback=pace, reset_num_timesteps=False)
    model.logger.close()
    export(network_of(model), ruleset(settings.system), folder / "model.onnx")
    return model
