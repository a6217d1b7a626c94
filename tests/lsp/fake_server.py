"""The language server with a fake engine, which the tests watch and hold up through files."""

import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from support import FakePredictor

from anthe import Checker
from anthe.lsp.document import Options
from anthe.lsp.features import serve

FOLDER = Path(sys.argv[1])


class WatchedPredictor(FakePredictor):
    def predict(self, passages, task):
        with (FOLDER / "asked").open("a", encoding="utf-8") as asked:
            asked.writelines(f"{passage.text}\n" for passage in passages)
        while (FOLDER / "hold").exists():
            time.sleep(0.01)
        return super().predict(passages, task)


predictor = WatchedPredictor({"sun": "the", "dog": "a/the", "moon": ("the", "likely")})
serve(Checker(predictor), Options())
