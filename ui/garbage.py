"""When Python collects garbage: not among the objects of start-up, which last."""

import gc

# New objects between collections.
_STARTING, _PLAYING = 1_000_000, 10_000


def put_off_collecting() -> None:
    gc.set_threshold(_STARTING)


def collect_only_what_is_new() -> None:
    gc.freeze()
    gc.set_threshold(_PLAYING)
