"""Starting the application."""

import os
import signal
import sys
from pathlib import Path

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImageWriter
from PySide6.QtWidgets import QApplication

from app import __version__
from app.actions import campaigns
from app.errors import Refusal
from app.files import write_bytes
from ui.preferences import Preferences
from ui.shell.errors import catch_unexpected_errors
from ui.shell.window import MainWindow
from ui.theme.icons import icon
from ui.theme.style import apply_style


def run_window(campaign: Path | None, screenshot: Path | None) -> int:
    app = make_application(needs_display=screenshot is None)
    preferences = Preferences.load()
    apply_style(app, preferences)
    window = MainWindow(preferences)
    if screenshot:
        return _take_screenshot(window, campaign, screenshot)
    catch_unexpected_errors(window)
    # Everything is already saved, so Ctrl+C in a terminal may simply end the process.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    window.start(campaign)
    window.show()
    return app.exec()


def make_application(*, needs_display: bool = True) -> QApplication:
    if isinstance(existing := QApplication.instance(), QApplication):
        return existing
    displays = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform == "linux" and not any(map(os.environ.get, displays)):
        if needs_display:
            raise Refusal("There is no display to open a window on. See --help for the commands.")
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    app = QApplication(["tableside"])
    app.setApplicationName("Tableside")
    app.setApplicationVersion(__version__)
    app.setDesktopFileName("tableside")
    app.setWindowIcon(icon("tableside"))
    return app


def _take_screenshot(window: MainWindow, campaign: Path | None, out: Path) -> int:
    if campaign:
        window.show_campaign(campaigns.open_campaign(campaign))
    else:
        window.start(None)
    window.show()
    while not window.windowHandle().isExposed():
        QApplication.processEvents()
    QApplication.processEvents()
    picture = QBuffer()
    QImageWriter(picture, b"png").write(window.grab().toImage())
    window.close()
    write_bytes(out, bytes(picture.data().data()))
    return 0
