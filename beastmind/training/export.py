"""Writing a model as an ONNX file that says what it plays."""

import copy
import logging
import warnings
from pathlib import Path
from typing import Any

import onnx
import torch
from stable_baselines3.common.base_class import BaseAlgorithm

import beastmind.agents.runtime  # noqa: F401 - the exporter may import ONNX Runtime itself
from beastmind.agents.network import model_metadata
from beastmind.errors import InputError
from beastmind.rules.ruleset import Ruleset, ruleset
from beastmind.systems import SYSTEM_OF
from beastmind.training.network import SetNetwork, SetPolicy
from beastmind.training.stock import rows_of, scorer


def export(model: SetNetwork | BaseAlgorithm, game: Ruleset | str, path: Path | str) -> None:
    """Write our network, or a Stable-Baselines3 model, as a file that can be named as an agent.

    The game is a system's name or an environment's id. Our network plays any number of
    combatants, and any other as many as its spaces had rows.
    """
    rules, path = ruleset(SYSTEM_OF.get(game, game)) if isinstance(game, str) else game, Path(path)
    if path.suffix.lower() != ".onnx":
        raise InputError(f"{path} must end in .onnx, to be taken for an agent.")
    rows, layout = None, rules.layout
    if isinstance(model, BaseAlgorithm):
        rows = rows_of(model, rules)
        if isinstance(model.policy, SetPolicy) and not model.get_vec_normalize_env():
            model, rows = model.policy.network, None
    if isinstance(model, SetNetwork):
        if model.layout != layout:
            raise InputError(f"this network was not built for {rules.name}.")
        width = layout.row_features * torch.export.Dim("rows", min=2) + layout.general_features
        network = copy.deepcopy(model).cpu()
        graph = _trace(network, layout.features(5), {1: width}, ["logits", "prospects"])
    elif rows:
        graph = _trace(scorer(model), layout.features(rows), {}, ["logits"])
    else:
        raise InputError(f"cannot export a {type(model).__name__}: give the whole SB3 model.")
    onnx.helper.set_model_props(graph, model_metadata(rules, rows))
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_suffix(".part")
    unfinished.write_bytes(graph.SerializeToString())
    unfinished.replace(path)


def _trace(
    network: torch.nn.Module, features: int, varying: dict[int, Any], outputs: list[str]
) -> onnx.ModelProto:
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            network.eval(),
            (torch.zeros(3, features),),
            input_names=["observation"],
            output_names=outputs,
            dynamic_shapes=({0: torch.export.Dim("batch"), **varying},),
            verbose=False,
        )
    assert program is not None
    model: onnx.ModelProto = program.model_proto
    graph = model.graph
    # The exporter leaves stack traces, with this machine's paths, all through the graph.
    for part in (
        graph,
        *graph.node,
        *graph.input,
        *graph.output,
        *graph.value_info,
        *graph.initializer,
    ):
        del part.metadata_props[:]
    return model
