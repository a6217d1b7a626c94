"""A cache of costly steps, so that an interrupted run resumes and two runs share their work."""

import json
import shutil
import sys
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from filelock import FileLock
from numpy.typing import NDArray


def progress(message: str) -> None:
    print(f"{time.strftime('%H:%M:%S')} {message}", file=sys.stderr, flush=True)


class Stages:
    """Each stage is a folder under `root`. It appears whole or not at all, and is built once."""

    def __init__(self, root: Path) -> None:
        self.root = root

    def folder(self, name: str, build: Callable[[Path], object]) -> Path:
        """The stage's folder, which `build` fills if it does not exist. `name` may hold slashes."""
        done = self.root / name
        if done.is_dir():
            return done
        done.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(done.with_name(f"{done.name}.lock")):
            if not done.is_dir():
                partial = done.with_name(f"{done.name}.partial")
                shutil.rmtree(partial, ignore_errors=True)
                partial.mkdir()
                progress(f"{name} ...")
                began = time.process_time()
                build(partial)
                partial.rename(done)
                progress(f"{name} took {time.process_time() - began:.0f} s of CPU")
        return done

    def json(self, name: str, compute: Callable[[], object]) -> Any:
        """What `compute` returns, as JSON gives it back: tuples become lists."""

        def build(folder: Path) -> None:
            (folder / "value.json").write_text(json.dumps(compute(), separators=(",", ":")))

        return json.loads((self.folder(name, build) / "value.json").read_bytes())

    def arrays(
        self, name: str, compute: Callable[[], Mapping[str, NDArray[Any]]]
    ) -> dict[str, NDArray[Any]]:
        def build(folder: Path) -> None:
            np.savez(folder / "arrays.npz", allow_pickle=False, **compute())

        with np.load(self.folder(name, build) / "arrays.npz") as stored:
            return dict(stored)
