"""Writes one stage of the network as an ONNX graph."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from onnx.external_data_helper import set_external_data
from torch import Tensor, nn

from anthe.engines.tokens import QUESTIONS
from anthe.gaps import Article
from anthe.training.network import NORM_EPSILON, AdaptedLinear, Head, Layer
from anthe.training.quantization import Quantized

_FUSED = "com.microsoft"  # onnxruntime's own operators
_INLINE_BYTES = 1024
_ALIGNMENT = 64


class StageGraph:
    """Inputs: `states` (1, tokens, width) and `words` (gaps,); in the first stage also `ids`.
    Outputs: the new states, and logits (gaps, questions, 3).

    Weights go to a file beside the graph, in the same order with and without `integers`.
    """

    def __init__(
        self, weights_file: str, quantized: Mapping[AdaptedLinear, Quantized], *, integers: bool
    ) -> None:
        self._weights_file = weights_file
        self._quantized = quantized
        self._integers = integers
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []
        self._weights = bytearray()
        self._inputs = [
            helper.make_tensor_value_info("states", TensorProto.FLOAT, [1, "tokens", "width"]),
            helper.make_tensor_value_info("words", TensorProto.INT64, ["gaps"]),
        ]
        self._states = "states"

    def add_embedding(self, token_scales: Tensor, positions: Tensor, norm: nn.LayerNorm) -> None:
        """The states arrive as rows of the integer table of token vectors."""
        self._inputs.append(helper.make_tensor_value_info("ids", TensorProto.INT64, ["tokens"]))
        scales = self._op("Gather", token_scales[:, None], "ids")
        used = self._op("Slice", positions.half(), torch.tensor([0]), self._op("Shape", "ids"))
        placed = self._op("Cast", used, to=TensorProto.FLOAT)
        self._states = self._norm(self._op("Mul", self._states, scales), placed, norm)

    def add_layer(self, layer: Layer) -> None:
        projected = self._linear(self._states, layer.project)
        parts = [f"{projected}.{part}" for part in ("query", "key", "value")]
        self._nodes.append(helper.make_node("Split", [projected], parts, axis=2, num_outputs=3))
        attended = self._op("MultiHeadAttention", *parts, num_heads=layer.heads, domain=_FUSED)
        x = self._norm(self._states, self._linear(attended, layer.mix), layer.attention_norm)
        expanded = self._op("Gelu", self._linear(x, layer.expand), domain=_FUSED)
        self._states = self._norm(x, self._linear(expanded, layer.contract), layer.output_norm)

    def save(self, head: Head, path: Path) -> None:
        outputs = [
            helper.make_tensor_value_info(name, TensorProto.FLOAT, None)
            for name in (self._states, self._head(head))
        ]
        graph = helper.make_graph(self._nodes, path.stem, self._inputs, outputs, self._constants)
        opsets = [helper.make_opsetid("", 18), helper.make_opsetid(_FUSED, 1)]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=8)
        path.write_bytes(model.SerializeToString())
        path.with_name(self._weights_file).write_bytes(self._weights)

    def _head(self, head: Head) -> str:
        states = self._op("Squeeze", self._states, torch.tensor([0]))
        before = self._op("Sub", "words", torch.tensor(1))
        both = [self._op("Gather", states, tokens) for tokens in ("words", before)]
        pairs = self._op("Concat", *both, axis=1)
        hidden = self._op("Gemm", pairs, head.hidden.weight.T, head.hidden.bias)
        active = self._op("Gelu", hidden, domain=_FUSED)
        logits = self._op("Gemm", active, head.output.weight.T, head.output.bias)
        return self._op("Reshape", logits, torch.tensor([-1, QUESTIONS, len(Article)]))

    def _linear(self, x: str, linear: AdaptedLinear) -> str:
        input_scales, integers, output_scales = self._quantized[linear]
        x = self._op("Mul", x, input_scales)
        if self._integers:
            # The operator has one scale for all tokens; this gives each token its own.
            sizes = self._op("ReduceMax", self._op("Abs", x), torch.tensor([-1]))
            x = self._op("Div", x, sizes)
            y = self._op("DynamicQuantizeMatMul", x, integers, output_scales, domain=_FUSED)
            y = self._op("Mul", y, sizes)
        else:
            floats = self._op("Cast", integers, to=TensorProto.FLOAT)
            y = self._op("Mul", self._op("MatMul", x, floats), output_scales)
        return self._op("Add", y, linear.bias)

    def _norm(self, x: str, added: str, norm: nn.LayerNorm) -> str:
        total = self._op("Add", x, added)
        return self._op("LayerNormalization", total, norm.weight, norm.bias, epsilon=NORM_EPSILON)

    def _op(self, operator: str, *inputs: str | Tensor, **attributes: Any) -> str:
        names = [given if isinstance(given, str) else self._constant(given) for given in inputs]
        output = f"{operator}{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def _constant(self, value: Tensor) -> str:
        tensor = numpy_helper.from_array(value.detach().numpy(), f"constant{len(self._constants)}")
        if len(tensor.raw_data) > _INLINE_BYTES:
            self._weights += bytes(-len(self._weights) % _ALIGNMENT)
            set_external_data(tensor, self._weights_file, len(self._weights), len(tensor.raw_data))
            self._weights += tensor.raw_data
            tensor.ClearField("raw_data")
        self._constants.append(tensor)
        return tensor.name
