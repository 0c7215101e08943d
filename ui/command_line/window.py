"""What happens with no command: the window opens."""

from argparse import Namespace

# SQLModel before Qt: in that order they load sooner and take less memory.
import app.actions  # noqa: F401
from ui.shell.application import run_window


def open_window(arguments: Namespace) -> int:
    return run_window(arguments.campaign, arguments.screenshot)
