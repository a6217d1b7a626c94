"""What int8 and early exits cost: an engine beside the float network of its checkpoint.

python benchmarks/quantization.py ENGINE ../shared/data/learner/conll13.m2
"""

import argparse
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import numpy as np
import torch

from anthe import Checker
from anthe.engines.folder import Manifest
from anthe.engines.protocol import Passage, Task
from anthe.engines.tagger import Tagger
from anthe.engines.tokens import TextEncoder
from anthe.engines.windows import Window, windows_of
from anthe.evaluation.correction import score_corrector
from anthe.evaluation.m2 import read_m2
from anthe.training.encoder_files import encoder_folder
from anthe.training.examples import Example
from anthe.training.fine_tuning import CHECKPOINT_FILE
from anthe.training.network import Batch, Network


class FloatTagger:
    def __init__(self, folder: Path, manifest: Manifest) -> None:
        self.thresholds = manifest.thresholds
        recipe = manifest.details["recipe"]
        self._encoder = TextEncoder(folder)
        self._network = Network(encoder_folder(recipe["encoder"]), recipe["adapter_rank"])
        self._network.load_state_dict(torch.load(folder / CHECKPOINT_FILE)["average"], strict=False)
        self._network.requires_grad_(False).eval()
        self._cached = cache(self._rows)  # `fix` asks again about most windows

    def predict(self, passages: Sequence[Passage], task: Task) -> list[np.ndarray]:
        return [np.concatenate(list(map(self._cached, windows_of(one, task)))) for one in passages]

    def _rows(self, window: Window) -> np.ndarray:
        ids, words = self._encoder.encode(window.text, window.word_starts, window.task)
        batch = Batch.of([Example(ids, words, list(window.questions), [])])
        return self._network(batch)[-1].softmax(1).numpy()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("engine", type=Path, help="a folder from `anthe train`")
    parser.add_argument("m2", type=Path, nargs="+")
    options = parser.parse_args()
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
