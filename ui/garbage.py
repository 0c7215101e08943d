"""When Python may collect garbage."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

# New objects between collections.
_STARTING, _PLAYING = 1_000_000, 10_000

_lock = Lock()
_pauses = 0


def put_off_collecting() -> None:
    """Start-up makes objects that last, so looking among them only costs time."""
    gc.set_threshold(_STARTING)


def collect_only_what_is_new() -> None:
    gc.freeze()
    gc.set_threshold(_PLAYING)


@contextmanager
def paused() -> Iterator[None]:
    """For work off the interface's thread, where collecting a Qt object can crash Qt."""
    global _pauses
    with _lock:
        _pauses += 1
        gc.disable()
    try:
        yield
    finally:
        with _lock:
            _pauses -= 1
            if not _pauses:
                gc.enable()
