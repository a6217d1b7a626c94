"""Engines: the models that say which article belongs in a gap."""

from importlib import import_module
from pathlib import Path

from anthe.engines.folder import Manifest
from anthe.engines.protocol import Predictor
from anthe.errors import AntheError

SHIPPED = "tagger"
SHIPPED_FOLDER = Path(__file__).parent.parent / "models" / SHIPPED

# The module of each of the papers' kinds has `load(folder, manifest) -> Predictor`.
_RESEARCH_MODULES = {
    "thesis": "anthe.research.thesis.engine",
    "slides": "anthe.research.slides.engine",
}


def load_engine(
    engine: str | Path = SHIPPED, *, cache: bool = False, threads: int | None = None
) -> Predictor:
    """Open the shipped engine by its name, or any engine by its folder.

    With `cache`, a tagger keeps its answers on disk for later runs. It uses every core, unless
    `threads` says otherwise.
    """
    folder = SHIPPED_FOLDER if engine == SHIPPED else Path(engine)
    manifest = Manifest.read(folder)
    if manifest.kind == "tagger":
        from anthe.engines.tagger import Tagger

        return Tagger(folder, manifest, cache=cache, threads=threads)
    if manifest.kind not in _RESEARCH_MODULES:
        raise AntheError(f"{folder}: unknown kind of engine {manifest.kind!r}; upgrade anthe")
    try:
        predictor: Predictor = import_module(_RESEARCH_MODULES[manifest.kind]).load(
            folder, manifest
        )
    except ModuleNotFoundError as error:
        raise AntheError(
            f"{folder}: this engine needs {error.name}; install anthe's extra `research`"
        ) from error
    return predictor
