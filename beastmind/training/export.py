"""Exports a model as an ONNX file, with metadata that says which game it plays."""

import copy
import logging
import warnings
from functools import cache
from pathlib import Path
from typing import Any

import onnx
import torch
from stable_baselines3.common.base_class import BaseAlgorithm

import beastmind.agents.runtime  # noqa: F401 - the exporter may import ONNX Runtime itself
from beastmind.agents.network import VALUE_OUTPUT, candidate_metadata, model_metadata
from beastmind.agents.rewards import Costs
from beastmind.errors import InputError
from beastmind.formats.atomic import write_whole
from beastmind.rules.game import Game
from beastmind.rules.layout import Layout
from beastmind.rules.observations import Observation
from beastmind.rules.registry import SYSTEM_OF
from beastmind.rules.ruleset import ruleset
from beastmind.rules.versions import layouts_of
from beastmind.training.candidate_network import CandidateNetwork
from beastmind.training.network import TRAINING_ONLY, SetNetwork, SetPolicy, Trainable
from beastmind.training.sb3_models import layout_and_rows, scorer
from beastmind.training.wrappers import check_missing_wrappers, check_wrappers, observation_of


def export(
    model: Trainable | BaseAlgorithm,
    game: Game | str,
    path: Path | str,
    costs: Costs | None = None,
    observation: Observation | None = None,
) -> None:
    """Write our network, or a Stable-Baselines3 model, as a file that can be named as an agent.

    The game is a system's name or an environment's id. Our network plays any number of
    combatants, and any other as many as its spaces had rows. The model's own sizes tell its
    layout. Search needs the `costs` that it was trained with. By default, `observation` is that of
    the model's environment, or `full` if it has none.
    """
    rules, path = ruleset(SYSTEM_OF.get(game, game)) if isinstance(game, str) else game, Path(path)
    if path.suffix.lower() != ".onnx":
        raise InputError(f"{path} must end in .onnx, to be taken for an agent.")
    rows, layout = None, rules.layout
    if isinstance(model, CandidateNetwork):
        graph = _with_weights_as_outputs(model)
        onnx.helper.set_model_props(graph, candidate_metadata(rules, costs))
        write_whole(path, graph.SerializeToString())
        return
    if isinstance(model, BaseAlgorithm):
        observation = observation_of(model) if observation is None else observation
        observation = observation if isinstance(observation, str) else list(observation)
        check_wrappers(model, rules, observation)
        layout, rows = layout_and_rows(model, rules, observation)
        check_missing_wrappers(model)
        if isinstance(model.policy, SetPolicy) and not model.get_vec_normalize_env():
            model, rows = model.policy.network, None
    if isinstance(model, SetNetwork):
        if (layout := model.layout) not in layouts_of(rules):
            raise InputError(f"this network was not built for {rules.name}.")
        graph = as_onnx(model)
    elif rows and isinstance(model, BaseAlgorithm):
        graph = _trace(scorer(model), layout.features(rows), {}, ["logits"])
    else:
        raise InputError(f"cannot export a {type(model).__name__}: give the whole SB3 model.")
    metadata = model_metadata(rules, rows, costs, layout.version, observation or "full")
    onnx.helper.set_model_props(graph, metadata)
    write_whole(path, graph.SerializeToString())


def _with_weights_as_outputs(network: CandidateNetwork) -> onnx.ModelProto:
    """Compiled code plays this network, and ONNX Runtime gives out nothing but outputs."""
    features = network.row.in_features * torch.export.Dim("rows", min=2) + network.features(0)
    traced = copy.deepcopy(network).cpu()
    model = _trace(traced, network.features(5), {1: features}, ["logits", VALUE_OUTPUT])
    for stored in model.graph.initializer:
        if stored.name in network.state_dict():
            output = onnx.helper.make_tensor_value_info(stored.name, stored.data_type, stored.dims)
            model.graph.output.append(output)
    return model


def as_onnx(network: Trainable) -> onnx.ModelProto:
    """Tracing takes seconds, so it is done once for each shape, and the weights are put in."""
    model = copy.deepcopy(_traced(network.layout, network.row.out_features))
    weights = {name: value.cpu().numpy() for name, value in network.state_dict().items()}
    for stored in model.graph.initializer:
        if stored.name in weights:
            stored.CopyFrom(onnx.numpy_helper.from_array(weights[stored.name], stored.name))
    return model


def weights_in(path: Path) -> dict[str, torch.Tensor]:
    return {
        stored.name: torch.tensor(onnx.numpy_helper.to_array(stored))
        for stored in onnx.load(path, "protobuf").graph.initializer
    }


@cache
def _traced(layout: Layout, width: int) -> onnx.ModelProto:
    features = layout.row_features * torch.export.Dim("rows", min=2) + layout.general_features
    with torch.random.fork_rng([]):  # a seeded run must not depend on whether this is cached
        network = SetNetwork(layout, width)
        model = _trace(network, layout.features(5), {1: features}, ["logits", VALUE_OUTPUT])
    folded = network.state_dict().keys() - {stored.name for stored in model.graph.initializer}
    if folded - TRAINING_ONLY:
        raise RuntimeError(f"this version of torch exports no weights named {sorted(folded)}")
    return model


def _trace(
    network: torch.nn.Module, features: int, varying: dict[int, Any], outputs: list[str]
) -> onnx.ModelProto:
    for library in ("torch.onnx", "onnx_ir"):
        logging.getLogger(library).setLevel(logging.ERROR)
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
    # The exporter leaves stack traces, with local paths, all through the graph.
    values = [*graph.input, *graph.output, *graph.value_info, *graph.initializer]
    for part in (graph, *graph.node, *values):
        del part.metadata_props[:]
    return model
