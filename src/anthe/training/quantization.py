"""Eight-bit weights that answer as the trained ones do."""

from collections.abc import Iterable
from typing import NamedTuple

import torch
from torch import Tensor

from anthe.training.network import AdaptedLinear, Batch, Network

# Seven bits: with eight, the sums of products overflow on x86 processors without VNNI.
WEIGHT_LEVELS = 63
# Fewer levels than a byte holds, so that the table compresses and the wheel stays under 100 MB.
TOKEN_VECTOR_LEVELS = 31
_DAMPING = 0.05
_BLOCK = 128


class Quantized(NamedTuple):
    """y = ((x * input_scales) @ integers) * output_scales"""

    input_scales: Tensor  # (inputs,)
    integers: Tensor  # (inputs, outputs)
    output_scales: Tensor  # (outputs,)


class InputStatistics:
    """What one linear map's inputs look like."""

    def __init__(self, linear: AdaptedLinear) -> None:
        width = linear.weight.shape[1]
        self.products = torch.zeros(width, width)
        self.largest = torch.full((width,), 1e-3)

    def add(self, x: Tensor) -> None:
        self.products.addmm_(x.T, x)
        self.largest = self.largest.maximum(x.abs().amax(0))


def observe(network: Network, batches: Iterable[Batch]) -> dict[AdaptedLinear, InputStatistics]:
    seen = {m: InputStatistics(m) for m in network.modules() if isinstance(m, AdaptedLinear)}
    hooks = [
        linear.register_forward_pre_hook(lambda module, inputs: seen[module].add(inputs[0]))
        for linear in seen
    ]
    for batch in batches:
        network(batch)
    for hook in hooks:
        hook.remove()
    return seen


def round_rows(matrix: Tensor, levels: int) -> tuple[Tensor, Tensor]:
    """Integers from -levels to levels, and the scale (rows,) of each row."""
    scales = matrix.abs().amax(1).clamp(min=1e-8) / levels
    return (matrix / scales[:, None]).round().to(torch.int8), scales


def quantize(weight: Tensor, inputs: InputStatistics) -> Quantized:
    """Quantize a matrix (outputs, inputs).

    A few of RoBERTa's inputs are far larger than the rest, and would leave those only a few levels.
    So the weights take over half of each input's size (SmoothQuant; Xiao et al. 2023).
    """
    sizes = (inputs.largest / weight.abs().amax(0).clamp(min=1e-5)).sqrt()
    smoothed = weight * sizes
    _, scales = round_rows(smoothed, WEIGHT_LEVELS)
    products = inputs.products / sizes[:, None] / sizes
    integers = _round_with_feedback((smoothed / scales[:, None]).T.contiguous(), products)
    return Quantized(1 / sizes, integers, scales)


def _round_with_feedback(weights: Tensor, products: Tensor) -> Tensor:
    """Round (inputs, outputs) an input at a time; the inputs still to come make up for its error
    (GPTQ; Frantar et al. 2023, Algorithm 1)."""
    damped = products + _DAMPING * products.diag().mean() * torch.eye(len(products))
    spread = torch.linalg.cholesky(torch.cholesky_inverse(torch.linalg.cholesky(damped))).T
    for start in range(0, len(weights), _BLOCK):
        end = start + _BLOCK
        errors = torch.zeros_like(weights[start:end])
        for done, row in enumerate(weights[start:end]):
            at = start + done
            wanted = row - spread[start:at, at] @ errors[:done]
            row.copy_(wanted.round().clamp(-WEIGHT_LEVELS, WEIGHT_LEVELS))
            errors[done] = (wanted - row) / spread[at, at]
        weights[end:] -= spread[start:end, end:].T @ errors
    return weights.to(torch.int8)
