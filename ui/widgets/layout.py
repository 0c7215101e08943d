"""Layouts written as nested calls, with the app's spacing."""

from typing import Literal, TypeVar

from PySide6.QtWidgets import (
    QBoxLayout,
    QFormLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from ui.widgets.text import label

GAP = 8
PAGE_MARGIN = 16
STRETCH: Literal["stretch"] = "stretch"

Part = QWidget | QLayout
# A pair gives a part its share of the spare room.
Entry = Part | tuple[Part, int] | Literal["stretch"]
B = TypeVar("B", bound=QBoxLayout)


def row(*entries: Entry, gap: int = GAP, margin: int = 0) -> QHBoxLayout:
    return _filled(QHBoxLayout(), entries, gap, margin)


def column(*entries: Entry, gap: int = GAP, margin: int = 0) -> QVBoxLayout:
    return _filled(QVBoxLayout(), entries, gap, margin)


def page(*entries: Entry) -> QVBoxLayout:
    return column(*entries, gap=12, margin=PAGE_MARGIN)


def form(*fields: tuple[str, Part]) -> QFormLayout:
    layout = QFormLayout()
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(GAP)
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for title, part in fields:
        layout.addRow(label(title, tone="muted"), part)
    return layout


def captioned(caption: str, part: Part) -> QVBoxLayout:
    return column(label(caption, "caption"), part, gap=3)


def holder(layout: QLayout) -> QWidget:
    """A widget around a layout, so that it can be hidden as one."""
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def framed(layout: QLayout, role: Literal["card", "notice", "side"]) -> QFrame:
    frame = QFrame()
    frame.setProperty("role", role)
    frame.setLayout(layout)
    return frame


def card(*entries: Entry, title: str = "") -> QFrame:
    heading = [label(title, "caption")] if title else []
    return framed(column(*heading, *entries, margin=12), "card")


def scrolling(content: Part) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setWidget(content if isinstance(content, QWidget) else holder(content))
    return area


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        elif inner := item.layout():
            clear(inner)


def _filled(layout: B, entries: tuple[Entry, ...], gap: int, margin: int) -> B:
    layout.setSpacing(gap)
    layout.setContentsMargins(margin, margin, margin, margin)
    for entry in entries:
        part, share = entry if isinstance(entry, tuple) else (entry, 0)
        if isinstance(part, QWidget):
            layout.addWidget(part, share)
        elif isinstance(part, QLayout):
            layout.addLayout(part, share)
        else:
            layout.addStretch(1)
    return layout
