"""Arithmetic on records whose fields are all `Float32`. Compiled, it is SIMD instructions."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from beastmind.jit.decorators import intrinsic


def _floats(record: Any) -> NDArray[np.float32]:
    return np.asarray(record).reshape(1).view(np.float32)


@intrinsic
def linear(out: Any, layer: Any, inputs: Any) -> None:
    """A linear layer. `layer` is the bias, then a vector of weights for each input."""
    vectors, numbers = _floats(layer).reshape(-1, len(_floats(out))), _floats(inputs)
    _floats(out)[:] = vectors[0] + numbers @ vectors[1 : 1 + len(numbers)]


@intrinsic
def add_scaled(out: Any, vector: Any, scale: float) -> None:
    _floats(out)[:] += _floats(vector) * scale


@intrinsic
def relu(vector: Any) -> None:
    np.maximum(_floats(vector), 0, out=_floats(vector))


@intrinsic
def dot(one: Any, other: Any) -> float:
    """`other` may be longer than `one`, and then the rest of it is ignored."""
    return float(_floats(one) @ _floats(other)[: len(_floats(one))])
