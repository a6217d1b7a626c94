"""What int8 and early exits cost: an engine beside the float network of its checkpoint.

python benchmarks/quantization.py ENGINE ../shared/data/learner/conll13.m2
"""

import argparse
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import torch

from anthe import Checker
from anthe.engines.folder import Manifest
from anthe.engines.tagger import Tagger
from anthe.engines.tokens import TextEncoder
from anthe.engines.windows import Window
from anthe.evaluation.correction import score_corrector
from anthe.evaluation.m2 import read_m2
from anthe.training.encoder_files import encoder_folder
from anthe.training.examples import Example
from anthe.training.fine_tuning import CHECKPOINT_FILE
from anthe.training.network import Batch, Network


class FloatTagger(Tagger):
    """Everything as in the tagger, but for the network."""

    def __init__(self, folder: Path, manifest: Manifest) -> None:
        super().__init__(folder, manifest)
        recipe = manifest.details["recipe"]
        self._encoder = TextEncoder(folder)
        self._floats = Network(encoder_folder(recipe["encoder"]), recipe["adapter_rank"])
        self._floats.load_state_dict(torch.load(folder / CHECKPOINT_FILE)["average"], strict=False)
        self._floats.requires_grad_(False).eval()

    def _loaded(self) -> "FloatTagger":
        return self

    def probabilities(self, window: Window) -> np.ndarray:
        ids, words = self._encoder.encode(window.text, window.word_starts, window.task)
        batch = Batch.of([Example(ids, words, list(window.questions), [])])
        return self._floats(batch)[-1].softmax(1).numpy()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("engine", type=Path, help="a folder from `anthe train`")
    parser.add_argument("m2", type=Path, nargs="+")
    options = parser.parse_args()
    torch.set_num_threads(1)  # the tagger has a thread for each core
    manifest = Manifest.read(options.engine)
    never = [-np.inf] * len(manifest.details["exit_margins"])
    full_depth = replace(manifest, details=manifest.details | {"exit_margins": never})
    engines = {
        "float": FloatTagger(options.engine, manifest),
        "int8": Tagger(options.engine, full_depth, cache=True),
        "int8, early exits": Tagger(options.engine, manifest, cache=True),
    }
    for path in options.m2:
        for name, engine in engines.items():
            score = score_corrector(read_m2(path), partial(Checker(engine).fix, level="likely"))
            print(f"{path.stem}, {name}: F0.5 {score.total.f05:.1f} {score.total}", flush=True)


if __name__ == "__main__":
    main()
