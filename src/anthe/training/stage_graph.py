"""One stage of the network as an ONNX graph."""

from collections.abc import Mapping

import onnx
import torch
from onnx import TensorProto
from torch import Tensor, nn

from anthe.engines.tokens import QUESTIONS
from anthe.gaps import Article
from anthe.training.graph import FUSED, Graph
from anthe.training.network import NORM_EPSILON, AdaptedLinear, Head, Layer
from anthe.training.quantization import Quantized


class StageGraph(Graph):
    """Inputs: `states` (1, tokens, width) and `words` (gaps,); in the first stage also `ids`.
    Outputs: the new states, and logits (gaps, questions, 3)."""

    def __init__(self, quantized: Mapping[AdaptedLinear, Quantized], *, integers: bool) -> None:
        super().__init__()
        self._quantized = quantized
        self._integers = integers
        self._states = self.input("states", TensorProto.FLOAT, [1, "tokens", "width"])

    def add_embedding(self, token_scales: Tensor, positions: Tensor, norm: nn.LayerNorm) -> None:
        """The states arrive as rows of the integer table of token vectors."""
        ids = self.input("ids", TensorProto.INT64, ["tokens"])
        scales = self.op("Gather", token_scales[:, None], ids)
        used = self.op("Slice", positions.half(), torch.tensor([0]), self.op("Shape", ids))
        placed = self.op("Cast", used, to=TensorProto.FLOAT)
        self._states = self._norm(self.op("Mul", self._states, scales), placed, norm)

    def add_layer(self, layer: Layer) -> None:
        projected = self.split(self._linear(self._states, layer.project), 3)
        attended = self.op("MultiHeadAttention", *projected, num_heads=layer.heads, domain=FUSED)
        x = self._norm(self._states, self._linear(attended, layer.mix), layer.attention_norm)
        expanded = self.op("Gelu", self._linear(x, layer.expand), domain=FUSED)
        # Only here do tokens differ so much in size that one scale for all would cost accuracy.
        contracted = self._linear(expanded, layer.contract, by_token=True)
        self._states = self._norm(x, contracted, layer.output_norm)

    def finish(self, head: Head) -> onnx.ModelProto:
        words = self.input("words", TensorProto.INT64, ["gaps"])
        before = self.op("Sub", words, torch.tensor(1))
        states = self.op("Squeeze", self._states, torch.tensor([0]))
        both = [self.op("Gather", states, tokens) for tokens in (words, before)]
        pairs = self.op("Concat", *both, axis=1)
        hidden = self.op("Gemm", pairs, head.hidden.weight.T, head.hidden.bias)
        active = self.op("Gelu", hidden, domain=FUSED)
        logits = self.op("Gemm", active, head.output.weight.T, head.output.bias)
        shaped = self.op("Reshape", logits, torch.tensor([-1, QUESTIONS, len(Article)]))
        return self.model(self._states, shaped)

    def _linear(self, x: str, linear: AdaptedLinear, *, by_token: bool = False) -> str:
        matrix = self._quantized[linear]
        if self._integers and not by_token:
            return self.integer_product(x, matrix, linear.bias)
        product = self.integer_product_by_token if self._integers else self.float_product
        return self.op("Add", product(x, matrix), linear.bias)

    def _norm(self, x: str, added: str, norm: nn.LayerNorm) -> str:
        total = self.op("Add", x, added)
        return self.op("LayerNormalization", total, norm.weight, norm.bias, epsilon=NORM_EPSILON)
