"""From a trained network to the files of an engine folder."""

import shutil
from collections.abc import Iterable
from hashlib import blake2b
from pathlib import Path

import numpy as np

from anthe.engines.network import TOKEN_VECTORS_FILE, graph_file
from anthe.engines.tokens import TOKENIZER_FILE
from anthe.training.graph import StageGraph
from anthe.training.network import Batch, Network
from anthe.training.quantization import TOKEN_VECTOR_LEVELS, observe, quantize, round_rows


def export(network: Network, encoder: Path, samples: Iterable[Batch], folder: Path) -> str:
    """Write the graphs, weights and tokenizer. Returns a digest of the weights."""
    quantized = {
        linear: quantize(linear.merged(), inputs)
        for linear, inputs in observe(network, samples).items()
    }
    token_vectors, token_scales = round_rows(network.token_vectors, TOKEN_VECTOR_LEVELS)
    np.save(folder / TOKEN_VECTORS_FILE, token_vectors.numpy())
    shutil.copyfile(encoder / TOKENIZER_FILE, folder / TOKENIZER_FILE)
    digest = blake2b(digest_size=16)
    for stage, (layers, head) in enumerate(network.stages()):
        weights_file = f"stage-{stage}.weights"
        for integers in (True, False):
            graph = StageGraph(weights_file, quantized, integers=integers)
            if stage == 0:
                graph.add_embedding(token_scales, network.position_vectors, network.embedding_norm)
            for layer in layers:
                graph.add_layer(layer)
            graph.save(head, folder / graph_file(stage, integers=integers))
        digest.update((folder / weights_file).read_bytes())
    return digest.hexdigest()
