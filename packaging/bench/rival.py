"""Run by novelWriter's own Python: reports when its main window is drawn, with no project open."""

import os
import sys
from typing import Any

import novelwriter
from novelwriter.guimain import GuiMain
from PyQt6.QtWidgets import QApplication


def report_once_drawn(window: Any, *_: object) -> None:
    while not window.windowHandle().isExposed():
        QApplication.processEvents()
    for _turn in range(2):
        QApplication.processEvents()
    print("drawn", flush=True)
    os._exit(0)


# In place of its welcome dialog, which would wait for a person.
GuiMain.postLaunchTasks = report_once_drawn
novelwriter.main([f"--config={sys.argv[1]}", f"--data={sys.argv[1]}"])
