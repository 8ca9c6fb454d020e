"""The one place that imports ONNX Runtime, which otherwise sends telemetry."""

import os

os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime


class Session(onnxruntime.InferenceSession):  # type: ignore[misc]
    """It never changes, so a copy is itself. A pickle is the model's bytes."""

    def __init__(self, model: bytes) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # the networks are too small to gain from more
        options.log_severity_level = 4  # failures are raised, and need not be printed too
        super().__init__(model, options, providers=["CPUExecutionProvider"])
        self.model = model

    def __reduce__(self) -> tuple[type["Session"], tuple[bytes]]:
        return Session, (self.model,)

    def __deepcopy__(self, _: object) -> "Session":
        return self
