"""Products with a frozen matrix in eight bits, forward and backward.

They are most of a training step, and onnxruntime does them over twice as fast as PyTorch in floats.
"""

from typing import Any

import torch
from onnx import TensorProto
from torch import Tensor

from anthe.engines.runtime import CPU, InferenceSession, SessionOptions
from anthe.training.graph import Graph
from anthe.training.quantization import quantize


class IntegerProduct:
    """x -> x @ weight.T. The first x that it sees sets the scale of each input."""

    def __init__(self, weight: Tensor) -> None:
        self._weight = weight
        self._session: InferenceSession | None = None

    def __call__(self, x: Tensor) -> Tensor:
        x = x.detach().contiguous()
        self._session = self._session or self._build(x)
        return torch.from_numpy(self._session.run(None, {"x": x.numpy()})[0])

    def _build(self, sample: Tensor) -> InferenceSession:
        largest = sample.abs().amax(0)
        # An input that is quiet in one batch may be loud in the next.
        matrix = quantize(self._weight, largest.maximum(largest.median()))
        graph = Graph()
        x = graph.input("x", TensorProto.FLOAT, ["tokens", len(largest)])
        model = graph.model(graph.integer_product_by_token(x, matrix)).SerializeToString()
        options = SessionOptions()
        options.intra_op_num_threads = torch.get_num_threads()
        options.enable_cpu_mem_arena = options.enable_mem_pattern = False
        # There is a session for each matrix, and idle ones must not take the cores.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        return InferenceSession(model, options, [CPU])


class FrozenProduct:
    def __init__(self, weight: Tensor) -> None:
        self.forward = IntegerProduct(weight.detach())
        self.backward = IntegerProduct(weight.detach().T)

    def __call__(self, x: Tensor) -> Tensor:
        product: Tensor = _Differentiable.apply(x, self)  # type: ignore[no-untyped-call]
        return product


class _Differentiable(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, x: Tensor, product: FrozenProduct) -> Tensor:
        context.product = product
        return product.forward(x)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, None]:
        return context.product.backward(*gradients), None
