"""Adam for biases and heads, and orthogonalised momentum (Muon) for the hidden weights.

torch's own Muon works in bfloat16, which on a CPU takes longer than the rest of a training step.
"""

from typing import Any

import torch
from torch import Tensor

NEWTON_SCHULZ = (3.4445, -4.775, 2.0315)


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
        self._hidden, self._momenta = hidden, dict[int, Tensor]()

    def zero_grad(self, set_to_none: bool = True) -> None:
        super().zero_grad(set_to_none)
        for weight in self._hidden:
            weight.grad = None

    def step(self, closure: Any = None) -> Any:
        rate = self.param_groups[0]["lr"]
        with torch.no_grad():
            for index, weight in enumerate(self._hidden):
                momentum = self._momenta.setdefault(index, torch.zeros_like(weight))
                assert weight.grad is not None
                momentum.lerp_(weight.grad, 0.1)
                size = 0.2 * max(weight.shape) ** 0.5  # as large a step as Adam's usually is
                weight.sub_(orthogonalised(weight.grad.lerp(momentum, 0.9)), alpha=rate * size)
        return super().step(closure)
