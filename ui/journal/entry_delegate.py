"""Painting and editing one journal entry."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from PySide6.QtCore import QAbstractItemModel, QEvent, QObject, QRect, QSize, Qt, Signal
from PySide6.QtGui import QFont, QFontMetrics, QKeyEvent, QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QWidget

from app.core.journal import JournalEntry
from ui.theme.colors import color
from ui.theme.fonts import scaled
from ui.widgets.fields import TextField
from ui.widgets.grid import Index

_WRAP = Qt.TextFlag.TextWordWrap.value
_PADDING, _INDENT = 5, 12


class EntryDelegate(QStyledItemDelegate):
    # With the entry's id and its new text.
    rewritten = Signal(str, str)

    def __init__(self, view: QListView, entry_at: Callable[[Index], JournalEntry]) -> None:
        super().__init__(view)
        self._view = view
        self._entry_at = entry_at
        self._plain, self._small = view.font(), scaled(view.font(), 0.9)
        self._heading = scaled(view.font(), 1.12, bold=True)
        self._heights = lru_cache(maxsize=512)(self._measure)

    def sizeHint(self, option: Any, index: Index) -> QSize:
        entry, width = self._entry_at(index), self._view.viewport().width()
        heights = self._heights(entry.style, entry.text, _detail(entry), width)
        return QSize(width, sum(heights) + 2 * _PADDING)

    def paint(self, painter: QPainter, option: Any, index: Index) -> None:
        entry, whole = self._entry_at(index), option.rect
        above, text, _ = self._heights(
            entry.style, entry.text, _detail(entry), self._view.viewport().width()
        )
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(whole, color("accent_soft"))
        area = whole.adjusted(_indent(entry.style), _PADDING + above, -2, -_PADDING)
        if entry.style in ("roll", "event"):
            stripe = QRect(whole.left() + 2, area.top(), 3, area.height())
            painter.fillRect(stripe, color("accent" if entry.style == "roll" else "outline"))
        painter.setFont(self._font(entry.style))
        painter.setPen(color("text"))
        painter.drawText(area, _WRAP, entry.text)
        painter.setFont(self._small)
        painter.setPen(color("muted"))
        painter.drawText(area.adjusted(0, text, 0, 0), _WRAP, _detail(entry))

    def createEditor(self, parent: QWidget, option: Any, index: Index) -> QWidget:
        editor, entry = TextField("Journal entry"), self._entry_at(index)
        editor.setParent(parent)
        editor.show_value(entry.text)
        editor.selectAll()
        editor.committed.connect(lambda text: self.rewritten.emit(entry.id, text))
        return editor

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        """The editor is filled once, when it is made."""

    def setModelData(self, editor: Any, model: QAbstractItemModel, index: Index) -> None:
        editor.commit()

    def updateEditorGeometry(self, editor: QWidget, option: Any, index: Index) -> None:
        area = option.rect.adjusted(0, 0, 0, 2 * editor.fontMetrics().height())
        area.moveBottom(min(area.bottom(), self._view.viewport().height() - 1))
        editor.setGeometry(area)

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        """Enter finishes, and Shift+Enter starts a new line."""
        if (
            isinstance(event, QKeyEvent)
            and isinstance(editor, TextField)
            and event.type() == QEvent.Type.KeyPress
            and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
            and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        ):
            editor.commit()
            self.closeEditor.emit(editor)
            return True
        return super().eventFilter(editor, event)

    def _font(self, style: str) -> QFont:
        return self._heading if style == "heading" else self._plain

    def _measure(self, style: str, text: str, detail: str, width: int) -> tuple[int, int, int]:
        """The heights of the space above, the text and the detail."""
        room = QRect(0, 0, width - _indent(style) - 2, 0)

        def height(words: str, font: QFont) -> int:
            return QFontMetrics(font).boundingRect(room, _WRAP, words).height() if words else 0

        above = 8 if style == "heading" else 0
        return above, height(text, self._font(style)), height(detail, self._small)


def _indent(style: str) -> int:
    return _INDENT if style in ("roll", "event") else 2


def _detail(entry: JournalEntry) -> str:
    return " · ".join(filter(None, [entry.detail, "real dice" if entry.typed else ""]))
