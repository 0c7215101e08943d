"""Showing the user's text as text. Qt guesses at markup in labels and tooltips unless told."""

import html
from typing import Literal, TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QWidget

from ui.theme.colors import Tone

W = TypeVar("W", bound=QWidget)
Role = Literal["body", "title", "heading", "caption"]


def label(
    text: str = "", role: Role = "body", tone: Tone | None = None, *, wrap: bool = False
) -> QLabel:
    """A label for the app's words, or, with `wrap`, for anyone's."""
    made = _styled(QLabel(), text, role, tone)
    made.setWordWrap(wrap)
    if wrap:
        # One very long word must not widen the page.
        made.setMinimumWidth(1)
    return made


def hint(text: str = "") -> QLabel:
    return label(text, tone="muted", wrap=True)


class ShortLabel(QLabel):
    """One line that ends in "…" rather than widening the window. For the user's text."""

    def __init__(self, text: str = "", role: Role = "body", tone: Tone | None = None) -> None:
        super().__init__()
        _styled(self, text, role, tone)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        shown = self.fontMetrics().elidedText(
            self.text(), Qt.TextElideMode.ElideRight, self.contentsRect().width() + 1
        )
        with QPainter(self) as painter:
            painter.drawText(self.contentsRect(), self.alignment(), shown)


def set_tone(widget: QWidget, tone: Tone | None) -> None:
    if widget.property("tone") != tone:
        widget.setProperty("tone", tone)
        widget.style().polish(widget)


def tip_text(text: str) -> str:
    wrapping = "pre-wrap" if max(map(len, text.split("\n"))) > 70 else "pre"
    return f'<p style="white-space:{wrapping}">{html.escape(text)}</p>' if text else ""


def with_tip(widget: W, text: str) -> W:
    widget.setToolTip(tip_text(text))
    return widget


def menu_text(text: str, most: int = 60) -> str:
    """For menus, buttons and tabs, where `&` marks a shortcut."""
    return (text if len(text) <= most else f"{text[: most - 1]}…").replace("&", "&&")


def _styled(made: QLabel, text: str, role: Role, tone: Tone | None) -> QLabel:
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setProperty("role", role)
    made.setProperty("tone", tone)
    return made
