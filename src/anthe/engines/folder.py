"""An engine is a folder. Its `engine.json` gives the format's version, the kind and thresholds."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from anthe.engines.thresholds import Thresholds
from anthe.errors import AntheError

FORMAT_VERSION = 1
MANIFEST = "engine.json"


@dataclass(frozen=True)
class Manifest:
    kind: str
    thresholds: Thresholds = field(default_factory=Thresholds)
    details: dict[str, Any] = field(default_factory=dict)  # whatever the kind needs

    def write(self, folder: Path) -> None:
        """Write it last: a folder without a manifest is no engine."""
        stored = {
            "format": FORMAT_VERSION,
            "kind": self.kind,
            "thresholds": self.thresholds.to_json(),
            "details": self.details,
        }
        (folder / MANIFEST).write_text(json.dumps(stored, indent=2) + "\n", encoding="utf-8")

    @classmethod
    def read(cls, folder: Path) -> "Manifest":
        path = folder / MANIFEST
        try:
            stored = json.loads(path.read_bytes())
            if stored["format"] > FORMAT_VERSION:
                raise AntheError(
                    f"{folder}: engine format {stored['format']} is newer than this anthe reads "
                    f"({FORMAT_VERSION}); upgrade anthe"
                )
            thresholds = Thresholds.from_json(stored["thresholds"])
            return cls(stored["kind"], thresholds, stored["details"])
        except OSError as error:
            raise AntheError(
                f"{folder}: not an engine folder ({MANIFEST}: {error.strerror}); "
                "`anthe train` builds one"
            ) from error
        except (ValueError, KeyError, TypeError) as error:
            raise AntheError(f"{path}: damaged ({error!r}); train the engine again") from error
