"""A policy that plays a trained network from an ONNX file."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path

import numpy as np

from beastmind.agents.candidate_network import feature_names, inputs_type
from beastmind.agents.candidate_policy import CandidatePolicy, as_features
from beastmind.agents.rewards import Costs
from beastmind.agents.runtime import OnnxSession, error_message, read_model
from beastmind.errors import InputError
from beastmind.jit.decorators import kernel
from beastmind.policies.scripts import Script, Scripted, in_character
from beastmind.rules.core import MAX_COMBATANTS, Features, Mask, Numbers
from beastmind.rules.fights import CompiledRules, Fights
from beastmind.rules.layout import FIRST_LAYOUT, Layout
from beastmind.rules.observations import Observation, observed
from beastmind.rules.ruleset import ruleset
from beastmind.rules.selection import NO_ACTION

MODEL_FORMAT, CANDIDATES_FORMAT, SELECTED_FORMAT = 1, 2, 3
ANY_ROWS = "any"
VALUE_OUTPUT = "prospects"  # the name of the value head in our model files
LOWEST = np.finfo(np.float32).min  # the least legal logit; -inf marks illegal actions
NOT_FINITE = "it gives logits that are not finite numbers"


def model_metadata(
    rules: CompiledRules,
    rows: int | None = None,
    costs: Costs | None = None,
    layout: int = FIRST_LAYOUT,
    observation: Observation = "full",
) -> dict[str, str]:
    """The metadata that an exported model carries."""
    metadata = ({"beastmind.costs": json.dumps(asdict(costs))} if costs else {}) | {
        "beastmind.format": str(MODEL_FORMAT),
        "beastmind.system": rules.name,
        "beastmind.layout": str(layout),
        "beastmind.rows": str(rows or ANY_ROWS),
    }
    if observation != "full":
        metadata["beastmind.format"] = str(SELECTED_FORMAT)
        metadata["beastmind.observation"] = json.dumps(observation)
    return metadata


def candidate_metadata(rules: CompiledRules, costs: Costs | None) -> dict[str, str]:
    return {
        "beastmind.costs": json.dumps(asdict(costs or Costs())),
        "beastmind.format": str(CANDIDATES_FORMAT),
        "beastmind.system": rules.name,
        "beastmind.features": json.dumps(feature_names(rules)),
    }


def _open(path: Path) -> OnnxSession:
    try:
        return OnnxSession(read_model(path))
    except OSError as error:
        raise InputError(f"cannot read the model {path}: {error.strerror}.") from None
    except Exception as error:  # ONNX Runtime's errors have no base class of their own
        cause = f"{path} is not an ONNX model that ONNX Runtime can load: {error_message(error)}."
        raise InputError(cause) from None


@contextmanager
def _checking(path: Path, session: OnnxSession, rules: CompiledRules) -> Iterator[dict[str, str]]:
    """Gives the metadata, and turns whatever is wrong with the model into one message."""
    try:
        metadata = session.get_modelmeta().custom_metadata_map
        if int(metadata["beastmind.format"]) > SELECTED_FORMAT:
            raise InputError("it is from a newer beastmind")
        if (system := metadata["beastmind.system"]) != rules.name:
            raise InputError(f"it plays {system}, not {rules.name}")
        yield metadata
    except (KeyError, TypeError, ValueError) as error:
        reason = error if isinstance(error, InputError) else "it was not exported by beastmind"
        raise InputError(f"cannot play {path}: {reason}.") from None


def load_model(path: Path, rules: CompiledRules) -> "Network | CandidatePolicy":
    session = _open(path)
    with _checking(path, session, rules) as metadata:
        if int(metadata["beastmind.format"]) == CANDIDATES_FORMAT:
            if json.loads(metadata["beastmind.features"]) != feature_names(rules):
                raise InputError("it reads other features than this version of the game has")
            names = [output.name for output in session.get_outputs()][2:]
            blank = as_features(np.zeros(1, inputs_type(rules)), 2).copy()
            tensors = dict(zip(names, session.run(names, {"observation": blank}), strict=True))
            return CandidatePolicy(tensors, rules, Costs(**json.loads(metadata["beastmind.costs"])))
    return Network(path, rules, session)


def masked_argmax(logits: Features, masks: Mask) -> Numbers:
    best: Numbers = np.where(masks, np.fmax(logits, LOWEST), -np.inf).argmax(axis=1)
    return best


@kernel
def _best(logits: Features, masks: Mask, numbers: Numbers, out: Numbers) -> bool:
    """Each row's best action, renumbered by the table. Return whether any row has none."""
    stuck = False
    for row in range(len(out)):
        out[row], highest = NO_ACTION, -np.inf
        for action in range(masks.shape[1]):
            if not masks[row, action] or numbers[action] == NO_ACTION:
                continue
            if out[row] == NO_ACTION or logits[row, action] > highest:
                out[row], highest = numbers[action], max(highest, logits[row, action])
        stuck |= out[row] == NO_ACTION
    return stuck


def best_actions(fights: Fights, layout: Layout, logits: Features, rows: int | None) -> Numbers:
    """The choices of a network of this layout. If it has no action for one, a script decides."""
    masks, actions = in_character(fights.in_layout(layout), rows), np.empty(len(fights), np.int64)
    if logits.shape != masks.shape:
        raise InputError(f"a model gave logits of shape {logits.shape}, not {masks.shape}.")
    logits = np.ascontiguousarray(logits, np.float32)
    if _best(logits, masks, fights.layout.numbers_of(layout), actions):
        stuck = actions == NO_ACTION
        actions[stuck] = Scripted(Script.BEHAVIOR).choose(fights[stuck])
    return actions


def _are_finite(logits: Features) -> bool:
    """A model may rule an action out with -inf, but not all of them."""
    return logits.dtype.kind in "fiub" and bool(np.isfinite(logits.max(axis=1)).all())


class Network:
    """Takes the action with the highest logit, among those that the mover's `behavior` allows."""

    layout_version = None  # it reads fights in its own `layout`, whichever they come in

    def __init__(
        self, path: Path, rules: CompiledRules, session: OnnxSession | None = None
    ) -> None:
        self.path, self._session = path, session or _open(path)
        with _checking(path, self._session, rules) as metadata:
            self.rows = self._check_layout(metadata, rules)
            self._check_graph()

    def _check_layout(self, metadata: dict[str, str], rules: CompiledRules) -> int | None:
        if (
            not FIRST_LAYOUT
            <= (layout := int(metadata["beastmind.layout"]))
            <= rules.layout.version
        ):
            raise InputError(f"it reads layout {layout}, and the newest is {rules.layout.version}")
        observation = json.loads(metadata.get("beastmind.observation", '"full"'))
        self.layout = observed(ruleset(rules.name), layout, observation)
        if metadata["beastmind.rows"] == ANY_ROWS:
            return None
        if not 2 <= (rows := int(metadata["beastmind.rows"])) <= MAX_COMBATANTS:
            raise InputError(f"it has {rows} rows, and a fight has 2 to {MAX_COMBATANTS}")
        return rows

    def _check_graph(self) -> None:
        """Run the graph on dummy input, since its declared shapes may be dynamic."""
        inputs = [part.name for part in self._session.get_inputs()]
        outputs = [part.name for part in self._session.get_outputs()]
        if inputs != ["observation"]:
            raise InputError(f'its inputs must be "observation" alone, not {", ".join(inputs)}')
        if "logits" not in outputs:
            raise InputError(f'it has no output "logits", only {", ".join(outputs)}')
        for count, rows in ((1, self.rows or 2), (3, self.rows or MAX_COMBATANTS)):
            trial = np.ones((count, self.layout.features(rows)), np.float32)
            try:
                logits = self._session.run(["logits"], {"observation": trial})[0]
            except Exception as error:
                cause = f"it does not run on float32 observations of shape {trial.shape}"
                raise InputError(f"{cause}: {error_message(error)}") from None
            if (shape := np.shape(logits)) != (wanted := (count, self.layout.actions(rows))):
                raise InputError(f"its logits have shape {shape}, not {wanted}")
            if not _are_finite(logits):
                raise InputError(NOT_FINITE)

    def check_room(self, combatants: int) -> None:
        if self.rows is not None and self.rows < combatants:
            raise InputError(
                f"cannot play {self.path}: it has {self.rows} rows, and these fights have up to"
                f" {combatants} combatants. Train it with max_combatants={combatants}."
            )

    def logits(self, fights: Fights) -> Features:
        """By the action numbers of its own layout."""
        rows = fights.rows()
        self.check_room(rows)
        rows = self.rows or rows
        observation = fights.in_layout(self.layout).observe(rows)
        try:
            logits: Features = self._session.run(["logits"], {"observation": observation})[0]
        except Exception as error:
            raise InputError(f"cannot play {self.path}: {error_message(error)}.") from None
        if not _are_finite(logits):
            raise InputError(f"cannot play {self.path}: {NOT_FINITE}.")
        return logits

    def choose(self, fights: Fights) -> Numbers:
        return best_actions(fights, self.layout, self.logits(fights), self.rows)
