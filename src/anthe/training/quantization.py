"""Eight-bit weights that answer as the trained ones do."""

from typing import NamedTuple

import torch
from torch import Tensor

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


def round_rows(matrix: Tensor, levels: int) -> tuple[Tensor, Tensor]:
    """Integers from -levels to levels, and the scale (rows,) of each row."""
    scales = matrix.abs().amax(1).clamp(min=1e-20) / levels
    return (matrix / scales[:, None]).round().to(torch.int8), scales


def quantize(weight: Tensor, largest: Tensor, products: Tensor | None = None) -> Quantized:
    """Quantize a matrix (outputs, inputs), given the largest size of each input.

    With the `products` x.T @ x of sample inputs, the rounding errors largely cancel.

    A few of RoBERTa's inputs are far larger than the rest, and would leave those only a few levels.
    So the weights take over half of each input's size (SmoothQuant; Xiao et al. 2023).
    """
    sizes = (largest.clamp(min=1e-20) / weight.abs().amax(0).clamp(min=1e-5)).sqrt()
    smoothed = weight * sizes
    integers, scales = round_rows(smoothed, WEIGHT_LEVELS)
    if products is None:
        return Quantized(1 / sizes, integers.T, scales)
    exact = (smoothed / scales[:, None]).T.contiguous()
    rounded = _round_with_feedback(exact, products / sizes[:, None] / sizes)
    return Quantized(1 / sizes, rounded, scales)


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
