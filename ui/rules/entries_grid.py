"""The list of a table's entries."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QApplication

from ui.widgets.grid import Grid


class EntriesGrid(Grid):
    """It shrinks when details or a notice appear below it, which must not hide the chosen entry."""

    def __init__(self) -> None:
        super().__init__("Entries", [], empty="No entry has those words.")

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        # Scrolling in the middle of a click would end it on another entry.
        if QApplication.mouseButtons() == Qt.MouseButton.NoButton:
            self.scrollTo(self.currentIndex())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self.scrollTo(self.currentIndex())
