"""Finds the pretrained encoder."""

import json
from pathlib import Path

from huggingface_hub import snapshot_download

from anthe.engines.tokens import TOKENIZER_FILE
from anthe.errors import AntheError

_FILES = ["config.json", "model.safetensors", TOKENIZER_FILE]


def encoder_folder(name: str) -> Path:
    """The folder of a RoBERTa model. One that is named rather than local is downloaded once."""
    folder = Path(name)
    if not folder.is_dir():
        try:
            folder = Path(snapshot_download(name, allow_patterns=_FILES))
        except Exception as error:  # the hub's errors have no common base
            cause = str(error).strip().partition("\n")[0]
            raise AntheError(
                f"{name}: neither a folder nor a model that huggingface.co will give ({cause})"
            ) from error
    if missing := [file for file in _FILES if not (folder / file).is_file()]:
        raise AntheError(f"{name}: the encoder lacks {', '.join(missing)}")
    kind = json.loads((folder / "config.json").read_bytes()).get("model_type")
    if kind != "roberta":
        raise AntheError(f"{name}: the encoder must be a RoBERTa model, not {kind!r}")
    return folder
