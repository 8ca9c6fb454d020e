"""Writing a network as an ONNX file that says what it plays."""

import copy
import logging
import warnings
from pathlib import Path

import onnx
import torch

import beastmind.agents.runtime  # noqa: F401 - the exporter may import ONNX Runtime itself
from beastmind.agents.network import model_metadata
from beastmind.rules.ruleset import Ruleset
from beastmind.training.network import SetNetwork


def export(network: SetNetwork, rules: Ruleset, path: Path) -> None:
    example = torch.zeros(3, rules.layout.features(5))
    rows = torch.export.Dim("rows", min=2)
    width = rules.layout.row_features * rows + rules.layout.general_features
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            copy.deepcopy(network).cpu().eval(),
            (example,),
            input_names=["observation"],
            output_names=["logits", "prospects"],
            dynamic_shapes=({0: torch.export.Dim("batch"), 1: width},),
            verbose=False,
        )
    assert program is not None
    model = program.model_proto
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
    onnx.helper.set_model_props(model, model_metadata(rules))
    unfinished = path.with_suffix(".part")
    unfinished.write_bytes(model.SerializeToString())
    unfinished.replace(path)
