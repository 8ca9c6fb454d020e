"""Playing a trained network from an ONNX file."""

from pathlib import Path

import numpy as np

from beastmind.agents.runtime import open_session
from beastmind.errors import InputError
from beastmind.policies.scripts import in_character
from beastmind.rules.core import Features, Mask, Numbers
from beastmind.rules.fights import Fights
from beastmind.rules.ruleset import Ruleset

MODEL_FORMAT = 1
ANY_ROWS = "any"


def model_metadata(rules: Ruleset, rows: int | None = None) -> dict[str, str]:
    """What a model file must say about itself."""
    return {
        "beastmind.format": str(MODEL_FORMAT),
        "beastmind.system": rules.name,
        "beastmind.layout": str(rules.layout.version),
        "beastmind.rows": str(rows or ANY_ROWS),
    }


def best_allowed(logits: Features, masks: Mask) -> Numbers:
    best: Numbers = np.where(masks, np.nan_to_num(logits), -np.inf).argmax(axis=1)
    return best


class Network:
    """Takes the choice with the highest logit, among those that its sheet's behavior allows."""

    def __init__(self, path: Path, rules: Ruleset) -> None:
        try:
            self._session = open_session(path.read_bytes())
        except OSError as error:
            raise InputError(f"cannot read the model {path}: {error.strerror}.") from None
        except Exception:  # ONNX Runtime's errors have no base class of their own
            raise InputError(f"{path} is not an ONNX model.") from None
        try:
            self.rows = self._check(self._session.get_modelmeta().custom_metadata_map, rules)
        except (KeyError, ValueError) as error:
            reason = error if isinstance(error, InputError) else "it was not exported by beastmind"
            raise InputError(f"cannot play {path}: {reason}.") from None

    def _check(self, said: dict[str, str], rules: Ruleset) -> int | None:
        if int(said["beastmind.format"]) > MODEL_FORMAT:
            raise InputError("it is from a newer beastmind")
        if (system := said["beastmind.system"]) != rules.name:
            raise InputError(f"it plays {system}, not {rules.name}")
        if (layout := int(said["beastmind.layout"])) != rules.layout.version:
            raise InputError(f"it reads layout {layout}, and this is layout {rules.layout.version}")
        return None if said["beastmind.rows"] == ANY_ROWS else int(said["beastmind.rows"])

    def logits(self, fights: Fights) -> Features:
        rows = fights.rows(self.rows)
        logits: Features = self._session.run(["logits"], {"observation": fights.observe(rows)})[0]
        return logits

    def judge(self, observation: Features) -> tuple[Features, Features]:
        """The logits and the mover's prospects, which only our own networks give."""
        logits, prospects = self._session.run(["logits", "prospects"], {"observation": observation})
        return logits, prospects

    def choose(self, fights: Fights) -> Numbers:
        return best_allowed(self.logits(fights), in_character(fights, self.rows))
