"""The one place that imports ONNX Runtime, which otherwise sends telemetry."""

import os
import re
import tempfile
from pathlib import Path

os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime

# The variable comes too late if the caller imported it first, and Windows builds do not read it.
onnxruntime.disable_telemetry_events()

PROVIDERS = ["CPUExecutionProvider"]
EXTERNAL_DATA = b"\x0a\x08location"  # in protobuf, the key that names a tensor's own file


def _options() -> onnxruntime.SessionOptions:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # the networks are too small to gain from more
    options.log_severity_level = 4  # failures are raised, and need not be printed too
    return options


def read_model(path: Path) -> bytes:
    """The model with all of its weights, so that it can be copied or sent to a worker.

    A model with external weight files is converted to the ORT format, which embeds them.
    """
    model = path.read_bytes()
    if EXTERNAL_DATA not in model:
        return model
    with tempfile.TemporaryDirectory(prefix="beastmind-") as scratch:
        whole, options = Path(scratch) / "whole.ort", _options()
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        options.optimized_model_filepath = str(whole)
        onnxruntime.InferenceSession(path.absolute(), options, PROVIDERS, enable_fallback=0)
        return whole.read_bytes()


def error_message(error: Exception) -> str:
    """ONNX Runtime's message in one line, without its error code and C++ signature."""
    message = " ".join(str(error).split())
    message = re.sub(r"^\[ONNXRuntimeError\] : \d+ : \w+ : ", "", message)
    return re.sub(r"\S+\.(?:cc|h):\d+ (?:[^(]*::\w+\([^)]*\) )?", "", message).rstrip(".")


class OnnxSession(onnxruntime.InferenceSession):  # type: ignore[misc]
    """A session is immutable, so copies share it. It is pickled as the model's bytes."""

    def __init__(self, model: bytes) -> None:
        super().__init__(model, _options(), PROVIDERS, enable_fallback=0)  # a fallback prints
        self.model = model

    def __reduce__(self) -> tuple[type["OnnxSession"], tuple[bytes]]:
        return OnnxSession, (self.model,)

    def __deepcopy__(self, _: object) -> "OnnxSession":
        return self
