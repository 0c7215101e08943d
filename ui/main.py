"""The entry point: a command, or the window."""

import gc
import io
import sys
from collections.abc import Sequence

from app.errors import Refusal
from ui.command_line.parser import parse_arguments

_YOUNG_OBJECTS = 50_000


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A pipe on Windows would otherwise choke on a name such as Łucja.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # Start-up makes many objects that last, and collecting among them only costs time.
    gc.set_threshold(_YOUNG_OBJECTS)
    arguments = parse_arguments(sys.argv[1:] if argv is None else argv)
    try:
        return arguments.run(arguments) or 0
    except Refusal as refusal:
        print(f"tableside: {refusal}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        return 1
