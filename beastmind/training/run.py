"""One training run: imitation, MaskablePPO in a league, then distilling search."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import torch
from stable_baselines3.common.logger import Logger, configure
from stable_baselines3.common.utils import update_learning_rate

from beastmind.agents.network import Network, load_model
from beastmind.agents.roster import load_agent, shipped_model
from beastmind.agents.workers import cores
from beastmind.envs.sources import FightSource
from beastmind.errors import InputError
from beastmind.policies.layouts import in_any_layout
from beastmind.rules.fights import streams
from beastmind.rules.game import Game
from beastmind.rules.layout import FIRST_LAYOUT, Layout
from beastmind.rules.ruleset import ruleset
from beastmind.rules.versions import layout_of
from beastmind.training.candidate_network import CandidateNetwork
from beastmind.training.checkpoint import (
    Checkpoint,
    CurvePoint,
    draw_curve,
    load_checkpoint,
    save_checkpoint,
)
from beastmind.training.distillation import distil
from beastmind.training.export import export, weights_in
from beastmind.training.imitation import imitate
from beastmind.training.league import League
from beastmind.training.network import TRAINING_ONLY, SetNetwork, Trainable
from beastmind.training.ppo import run_ppo
from beastmind.training.run_directory import (
    MODEL,
    read_settings,
    refuse_if_used,
    write_settings,
    write_versions,
)
from beastmind.training.settings import Settings

Report = Callable[[float, int, float], object]  # the share done, steps, recent share of wins
CURVE_POINTS = 200


def _new_network(settings: Settings, rules: Game, layout: Layout, width: int) -> Trainable:
    if settings.network != "candidates":
        return SetNetwork(layout, width, len(set(settings.opponents)))
    if settings.layout is not None:
        raise InputError("the candidates network reads features of its own, so it has no layout.")
    return CandidateNetwork(rules)


def initial_network(settings: Settings, rules: Game) -> Trainable:
    layout = layout_of(rules, settings.layout or FIRST_LAYOUT)
    if settings.start_from is None:
        return _new_network(settings, rules, layout, settings.width)
    shipped = settings.start_from.lower() == "expert"
    path = shipped_model(rules.name) if shipped else Path(settings.start_from)
    model, weights = load_model(path, rules), weights_in(path)  # it refuses one for another game
    kind = "observation" if isinstance(model, Network) else "candidates"
    if settings.network not in (None, kind):
        raise InputError(
            f"cannot start from {path}: its network is {kind}, not {settings.network}."
        )
    layout = model.layout if isinstance(model, Network) else layout
    if settings.layout not in (None, layout.version):
        cause = f"it reads layout {layout.version}, not {settings.layout}"
        raise InputError(f"cannot start from {path}: {cause}.")
    settings = settings.model_copy(update={"network": kind})
    network = _new_network(settings, rules, layout, len(weights.get("row.bias", [0])))
    missing = network.load_state_dict(weights, strict=False).missing_keys
    if set(missing) - TRAINING_ONLY:
        raise InputError(f"cannot start from {path}: it was not made by beastmind train.")
    return network


@contextmanager
def _tensorboard(folder: Path) -> Iterator[Logger]:
    """A TensorBoard logger. A full disk raises one error, without its thread's traceback."""
    usual = threading.excepthook

    def unless_a_write_failed(failure: threading.ExceptHookArgs) -> None:
        if not isinstance(failure.exc_value, OSError):
            usual(failure)

    threading.excepthook = unless_a_write_failed
    try:
        with closing(configure(str(folder), ["tensorboard"])) as logger:
            yield logger
    except OSError as error:
        error.filename = error.filename or str(folder)
        raise
    finally:
        threading.excepthook = usual


class Trainer:
    def __init__(self, settings: Settings, folder: Path, stored: Checkpoint | None) -> None:
        try:
            torch.zeros(1, device=settings.device)
        except (RuntimeError, AssertionError):
            raise InputError(f'torch cannot use the device "{settings.device}" here.') from None
        torch.set_num_threads(min(settings.threads, cores()))
        self.settings, self.folder, self.rules = settings, folder, ruleset(settings.system)
        self.steps: int = stored["steps"] if stored else 0
        self.seconds: float = stored["seconds"] if stored else 0.0
        self.curve: list[CurvePoint] = stored["curve"] if stored else []
        # SB3 seeds environment n with this plus n, so the raw seeds 1 and 2 would share nearly
        # every fight. Mixing in the step count gives a resumed run new fights.
        self._seed = int(streams(settings.seed, 1, self.steps)[0]) % 2**31
        FightSource(settings.system, **settings.fights)  # refuses them now, if they are bad
        self._teacher = in_any_layout(load_agent(settings.teacher, self.rules))

        torch.manual_seed(self._seed)
        self.network = initial_network(settings, self.rules).to(settings.device)
        self.league = League(settings.opponents, self.rules, self.network)
        self._optimizer = self.network.optimizer(settings.learning_rate)
        try:
            if stored:
                self.network.load_state_dict(stored["network"])
                self._optimizer.load_state_dict(stored["optimizer"])
                self.league.load_state_dict(stored["league"])
        except (RuntimeError, ValueError, KeyError):
            raise InputError(f"the checkpoint in {folder} does not fit its settings.") from None

    @property
    def done(self) -> float:
        """The share of the run that is done."""
        if self.settings.minutes:
            return min(1.0, self.seconds / 60 / self.settings.minutes)
        return min(1.0, self.steps / self.settings.steps)

    def _updates(self, logger: Logger) -> Iterator[str]:
        """Learn from one rollout at a time, and yield the name of the current stage."""
        settings = self.settings
        shared = self.network, self._optimizer, self.league, settings, self._seed
        ppo = run_ppo(*shared, lambda: self.done, logger)
        for stage, until, updates in (
            ("imitation", settings.imitation, imitate(*shared, self._teacher)),
            ("MaskablePPO", 1 - settings.distillation, ppo),
            ("distillation", 1, distil(*shared)),
        ):
            with closing(updates):
                while self.done < until:
                    rate = settings.learning_rate * max(0.01, 1 - self.done)
                    update_learning_rate(self._optimizer, rate)
                    next(updates)
                    yield stage

    def _record_wins(self, stage: str, logger: Logger) -> None:
        wins = self.league.shares_won()
        self.curve.append(
            {"steps": self.steps, "seconds": round(self.seconds, 1), "stage": stage, "wins": wins}
        )
        for name, share in wins.items():
            logger.record(f"wins/{name}", share)
        logger.dump(self.steps)

    def _check_weights(self) -> None:
        if not all(weight.isfinite().all() for weight in self.network.parameters()):
            raise InputError("training diverged: the weights are not finite. Lower learning_rate.")

    def _save(self) -> None:
        self._check_weights()
        checkpoint = Checkpoint(
            steps=self.steps,
            seconds=self.seconds,
            curve=self.curve,
            network=self.network.state_dict(),
            optimizer=self._optimizer.state_dict(),
            league=self.league.state_dict(),
        )
        save_checkpoint(self.folder, checkpoint)

    def finish(self, report: Report | None) -> int:
        """Train to the end. It leaves a model and a checkpoint, even if it is interrupted."""
        last, saved_at, plotted = None, self.seconds, 0.0
        with (
            suppress(KeyboardInterrupt),
            _tensorboard(self.folder / "tensorboard") as logger,
            # oneDNN sets itself up for each new batch size, which costs more than it saves here.
            torch.backends.mkldnn.flags(False, allow_tf32=None),
        ):
            for stage in self._updates(logger):
                now = time.monotonic()  # the first update may compile, so it is not timed
                self.seconds += now - (last or now)
                self.steps, last = self.steps + self.settings.envs * self.settings.rollout, now
                self._check_weights()
                self.league.update_snapshots(self.done)
                if self.done >= min(1, plotted + 1 / CURVE_POINTS):
                    plotted = self.done
                    self._record_wins(stage, logger)
                if self.seconds - saved_at >= self.settings.checkpoint_seconds:
                    saved_at = self.seconds
                    self._save()
                if report:
                    report(self.done, self.steps, self.league.share_won)
        self._save()
        export(self.network, self.rules, self.folder / MODEL, self.settings.costs)
        draw_curve(self.folder, self.curve)
        return self.steps


def train(settings: Settings, folder: Path, report: Report | None = None) -> int:
    """Train into a new folder. Return the number of decisions learned from."""
    refuse_if_used(folder)
    run = Trainer(settings, folder, None)  # bad settings are refused before anything is written
    write_versions(folder)
    write_settings(folder, settings)
    return run.finish(report)


def resume(folder: Path, report: Report | None = None) -> int:
    """Go on from a run's latest checkpoint, with the settings in its folder."""
    return Trainer(read_settings(folder), folder, load_checkpoint(folder)).finish(report)
