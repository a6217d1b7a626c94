"""Builds ONNX graphs from tensors."""

from collections.abc import Sequence
from typing import Any

import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor

from anthe.training.quantization import Quantized

FUSED = "com.microsoft"  # onnxruntime's own operators
_PRODUCT = "DynamicQuantizeMatMul"


class Graph:
    """Values are named by strings. A tensor given in place of one becomes a constant."""

    def __init__(self) -> None:
        self._inputs: list[onnx.ValueInfoProto] = []
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []

    def input(self, name: str, element: int, shape: Sequence[int | str]) -> str:
        self._inputs.append(helper.make_tensor_value_info(name, element, shape))
        return name

    def op(self, operator: str, *inputs: str | Tensor, **attributes: Any) -> str:
        names = [given if isinstance(given, str) else self._constant(given) for given in inputs]
        output = f"{operator}{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def split(self, x: str, count: int) -> list[str]:
        parts = [f"{x}.{part}" for part in range(count)]
        self._nodes.append(helper.make_node("Split", [x], parts, axis=-1, num_outputs=count))
        return parts

    def integer_product(self, x: str, matrix: Quantized, bias: Tensor) -> str:
        """With one scale for all tokens."""
        x = self.op("Mul", x, matrix.input_scales)
        return self.op(_PRODUCT, x, matrix.integers, matrix.output_scales, "", bias, domain=FUSED)

    def integer_product_by_token(self, x: str, matrix: Quantized) -> str:
        """With a scale for each token: slower, but a loud one does not drown the others."""
        x = self.op("Mul", x, matrix.input_scales)
        largest = self.op("ReduceMax", self.op("Abs", x), torch.tensor([-1]))
        sizes = self.op("Add", largest, torch.tensor(1e-30))
        x = self.op("Div", x, sizes)
        y = self.op(_PRODUCT, x, matrix.integers, matrix.output_scales, domain=FUSED)
        return self.op("Mul", y, sizes)

    def float_product(self, x: str, matrix: Quantized) -> str:
        x = self.op("Mul", x, matrix.input_scales)
        floats = self.op("Cast", matrix.integers, to=TensorProto.FLOAT)
        return self.op("Mul", self.op("MatMul", x, floats), matrix.output_scales)

    def model(self, *outputs: str) -> onnx.ModelProto:
        typed = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs]
        graph = helper.make_graph(self._nodes, "anthe", self._inputs, typed, self._constants)
        opsets = [helper.make_opsetid("", 18), helper.make_opsetid(FUSED, 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=8)

    def _constant(self, value: Tensor) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(value.detach().numpy(), name))
        return name
