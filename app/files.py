"""Reading and writing whole files, so that a failure is explained and spoils nothing."""

import os
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from app.errors import Refusal

MAX_FILE_BYTES = 256 * 2**20
# Linux counts a name's length in bytes, and Windows allows a whole path 260 characters.
_STEM_BYTES = 80
_FORBIDDEN_ON_WINDOWS = re.compile(r'[<>:"/\\|?*\x00-\x1f]')
_RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            too_large = os.fstat(file.fileno()).st_size > limit
            content = b"" if too_large else file.read(limit + 1)
    except OSError as error:
        raise Refusal(f"Could not read {path}: {cause(error)}.") from error
    if too_large or len(content) > limit:
        raise Refusal(f"{path.name} is over the limit of {limit // 2**20} MiB.")
    return content


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch file that takes the place of `path` only if the block succeeds."""
    scratch = path.parent / f".tableside-{secrets.token_hex(4)}.part"
    try:
        scratch.touch()
        yield scratch
        with scratch.open("rb+") as written:
            os.fsync(written.fileno())
        scratch.replace(path)
    except OSError as error:
        raise Refusal(f"Could not write {path}: {cause(error)}.") from error
    finally:
        with suppress(OSError):
            scratch.unlink()


def write_bytes(path: Path, content: bytes) -> None:
    with replacing(path) as scratch:
        scratch.write_bytes(content)


def write_text(path: Path, text: str) -> None:
    write_bytes(path, text.encode())


def make_folder(folder: Path) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(f"Could not make the folder {folder}: {cause(error)}.") from error
    return folder


def cause(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


def safe_stem(name: str) -> str:
    """The nearest thing to `name` that every system accepts as a file name."""
    short = name.encode(errors="replace")[:_STEM_BYTES].decode(errors="ignore")
    stem = _FORBIDDEN_ON_WINDOWS.sub("_", short).strip(" .") or "Untitled"
    return f"_{stem}" if _RESERVED_ON_WINDOWS.fullmatch(stem) else stem


def unused_path(folder: Path, stem: str, suffix: str) -> Path:
    names = (stem if number == 1 else f"{stem} {number}" for number in count(1))
    paths = (folder / f"{name}{suffix}" for name in names)
    return next(path for path in paths if not path.exists())
