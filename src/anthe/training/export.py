"""From a trained network to the files of an engine folder."""

import shutil
from collections.abc import Iterable
from hashlib import blake2b
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx.external_data_helper import set_external_data
from torch import Tensor

from anthe.engines.network import TOKEN_VECTORS_FILE, graph_file
from anthe.engines.tokens import TOKENIZER_FILE
from anthe.training.network import AdaptedLinear, Batch, Network
from anthe.training.quantization import TOKEN_VECTOR_LEVELS, Quantized, quantize, round_rows
from anthe.training.stage_graph import StageGraph

_INLINE_BYTES = 1024
_ALIGNMENT = 64


def export(network: Network, encoder: Path, samples: Iterable[Batch], folder: Path) -> str:
    """Write the graphs, weights and tokenizer. Returns a digest of the weights."""
    quantized = _quantize_linears(network, samples)
    token_vectors, token_scales = round_rows(network.token_vectors, TOKEN_VECTOR_LEVELS)
    np.save(folder / TOKEN_VECTORS_FILE, token_vectors.numpy())
    shutil.copyfile(encoder / TOKENIZER_FILE, folder / TOKENIZER_FILE)
    digest = blake2b(digest_size=16)
    for stage, (layers, head) in enumerate(network.stages()):
        weights_file = f"stage-{stage}.weights"
        for integers in (True, False):  # both hold the same weights, in the same order
            graph = StageGraph(quantized, integers=integers)
            if stage == 0:
                graph.add_embedding(token_scales, network.position_vectors, network.embedding_norm)
            for layer in layers:
                graph.add_layer(layer)
            model = graph.finish(head)
            weights = _take_weights(model, weights_file)
            (folder / graph_file(stage, integers=integers)).write_bytes(model.SerializeToString())
        (folder / weights_file).write_bytes(weights)
        digest.update(weights)
    return digest.hexdigest()


class _Inputs:
    """What one linear map's inputs look like."""

    def __init__(self, width: int) -> None:
        self.products = torch.zeros(width, width)
        self.largest = torch.full((width,), 1e-3)

    def add(self, x: Tensor) -> None:
        self.products.addmm_(x.T, x)
        self.largest = self.largest.maximum(x.abs().amax(0))


def _quantize_linears(network: Network, samples: Iterable[Batch]) -> dict[AdaptedLinear, Quantized]:
    linears = [module for module in network.modules() if isinstance(module, AdaptedLinear)]
    seen = {linear: _Inputs(linear.weight.shape[1]) for linear in linears}
    hooks = [
        linear.register_forward_pre_hook(lambda module, inputs: seen[module].add(*inputs))
        for linear in linears
    ]
    for batch in samples:
        network(batch)
    for hook in hooks:
        hook.remove()
    return {
        linear: quantize(linear.merged(), inputs.largest, inputs.products)
        for linear, inputs in seen.items()
    }


def _take_weights(model: onnx.ModelProto, file_name: str) -> bytearray:
    """Move the large constants out of the model, which will look for them in that file."""
    weights = bytearray()
    for tensor in model.graph.initializer:
        if len(tensor.raw_data) > _INLINE_BYTES:
            weights += bytes(-len(weights) % _ALIGNMENT)
            set_external_data(tensor, file_name, len(weights), len(tensor.raw_data))
            weights += tensor.raw_data
            tensor.ClearField("raw_data")
    return weights
