"""Adam for biases and heads, and orthogonalised momentum (Muon) for the hidden weights.

torch's own Muon works in bfloat16, which on a CPU takes longer than the rest of a training step.
"""

from typing import Any

import torch
from torch import Tensor

NEWTON_SCHULZ = (3.4445, -4.775, 2.0315)
WEIGHT_DECAY = 0.03


def orthogonalised(matrix: Tensor) -> Tensor:
    """The same directions, with every singular value near 1."""
    if matrix.shape[0] > matrix.shape[1]:
        return orthogonalised(matrix.T).T
    a, b, c = NEWTON_SCHULZ
    matrix = matrix / (matrix.square().sum().sqrt() + 1e-12)
    for _ in range(4):
        gram = matrix @ matrix.T
        matrix = a * matrix + (b * gram + c * gram @ gram) @ matrix
    return matrix


class Optimizer(torch.optim.Adam):
    def __init__(self, hidden: list[Tensor], others: list[Tensor], rate: float) -> None:
        super().__init__(others, rate, eps=1e-5, fused=True)
        self._hidden, self._momenta = hidden, [torch.zeros_like(weight) for weight in hidden]

    @property
    def rate(self) -> float:
        return float(self.param_groups[0]["lr"])

    def state_dict(self) -> dict[str, Any]:
        return super().state_dict() | {"momenta": self._momenta}

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        super().load_state_dict(state_dict)
        for momentum, stored in zip(self._momenta, state_dict["momenta"], strict=True):
            momentum.copy_(stored)

    def zero_grad(self, set_to_none: bool = True) -> None:
        super().zero_grad(set_to_none)
        for weight in self._hidden:
            weight.grad = None

    def step(self, closure: Any = None) -> Any:
        rate = self.rate
        with torch.no_grad():
            for weight, momentum in zip(self._hidden, self._momenta, strict=True):
                assert weight.grad is not None
                momentum.lerp_(weight.grad, 0.1)
                size = 0.2 * max(weight.shape) ** 0.5  # as large a step as Adam's usually is
                weight.mul_(1 - rate * WEIGHT_DECAY)
                weight.sub_(orthogonalised(weight.grad.lerp(momentum, 0.9)), alpha=rate * size)
        return super().step(closure)
