"""Reading and writing files so that no failure costs text."""

import os
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from anthe.errors import AntheError
from anthe.limits import MAX_FILE_BYTES, check_file_size

_DRAFT = ".anthe-{}.tmp"


def read_stream(stream: BinaryIO) -> bytes:
    data = stream.read(MAX_FILE_BYTES + 1)
    check_file_size(len(data))
    return data


def read_file(path: Path) -> bytes:
    with path.open("rb") as stream:
        return read_stream(stream)


def write_file(path: Path, data: bytes) -> None:
    """Create or replace a file of anthe's own, all at once or not at all."""
    with _staged(path.resolve(), data, mode=0o666):
        pass


def require_writable(path: Path) -> None:
    mode = path.stat().st_mode
    if not stat.S_ISREG(mode):
        raise AntheError("not a regular file; use `anthe fix -` to fix a stream")
    # Renaming over a read-only file would succeed, and the superuser may write to any.
    if not (os.access(path, os.W_OK) and mode & 0o222):
        raise AntheError("read-only; left as it was")


def replace_file(path: Path, before: bytes, after: bytes) -> None:
    """Replace a file that still holds `before`. Its mode, owner and symbolic links survive."""
    require_writable(path)
    target = path.resolve()
    try:
        with _staged(target, after, mode=0o600) as draft:
            _copy_attributes(target, draft)
            if read_file(target) != before:
                raise AntheError("changed by another program meanwhile; left as it is, run again")
    except OSError as error:
        raise AntheError(f"cannot be written ({error.strerror}); left as it was") from error


def remove_drafts(folder: Path) -> None:
    """Clear away what a killed process left unfinished."""
    for draft in folder.rglob(_DRAFT.format("*")):
        draft.unlink(missing_ok=True)


@contextmanager
def _staged(target: Path, data: bytes, *, mode: int) -> Iterator[Path]:
    """Yield a complete draft beside `target`, and rename it unless the block raises."""
    draft = target.with_name(_DRAFT.format(os.urandom(6).hex()))
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        yield draft
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(target)) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def _copy_attributes(target: Path, draft: Path) -> None:
    if hasattr(os, "chown"):
        status = target.stat()
        with suppress(OSError):  # only the superuser may give a file away
            os.chown(draft, -1, status.st_gid)
            os.chown(draft, status.st_uid, -1)
    shutil.copystat(target, draft)
    os.utime(draft)  # build tools must see that the file is new
