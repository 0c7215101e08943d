"""The entry point: a command, or the window."""

import io
import sys
from collections.abc import Sequence

from app.errors import Refusal
from ui import garbage
from ui.command_line.parser import parse_arguments


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A pipe on Windows would otherwise choke on a name such as Łucja.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    garbage.put_off_collecting()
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
