"""Run, test, build and measure Tableside from a clone, setting up whatever that needs.

python3 packaging/dev.py run [ARGS]        the app
python3 packaging/dev.py test [ARGS]       lint, types, layers and tests; with ARGS, pytest ARGS
python3 packaging/dev.py build             the standalone app, in dist/tableside
"""

import subprocess
import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("Tableside needs Python 3.11 or newer.")

from tasks import environment, system_libraries
from tasks.environment import ROOT, call, tool


def run(arguments: list[str]) -> None:
    system_libraries.ensure(window=True)
    # Paths among the arguments are the caller's, so this stays in the caller's folder.
    subprocess.run([tool("tableside"), *arguments], check=True)


def test(arguments: list[str]) -> None:
    system_libraries.ensure()
    if not arguments:
        call(tool("ruff"), "check", ".")
        call(tool("ruff"), "format", "--check", ".")
        call(tool("mypy"))
        call(tool("lint-imports"))
    call(tool("pytest"), *(arguments or ["-q", "-n", "auto"]))


def build(arguments: list[str]) -> None:
    # PyInstaller bundles only the window libraries that this machine has.
    system_libraries.ensure(window=True, also=["binutils"])
    call(tool("pyinstaller"), "--noconfirm", "--log-level=WARN", ROOT / "packaging/tableside.spec")


COMMANDS = {"run": run, "test": test, "build": build}


def main() -> int:
    name, *arguments = sys.argv[1:] or [""]
    if name not in COMMANDS:
        print(__doc__, file=sys.stderr)
        return 0 if name in ("-h", "--help") else 2
    try:
        environment.ensure()
        COMMANDS[name](arguments)
    except subprocess.CalledProcessError as failure:
        return failure.returncode
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
