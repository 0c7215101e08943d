"""Showing how a check went, where it was clicked."""

from PySide6.QtWidgets import QWidget

from app.systems.ringworld.checks import Check
from ui.widgets import callout


def announce(near: QWidget, check: Check) -> None:
    text = f"{check.outcome.capitalize()}: {check.roll} against {check.target}"
    callout.remark(near, text, "good" if check.outcome.succeeded else "bad")
