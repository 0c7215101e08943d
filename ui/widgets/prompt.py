"""A callout that asks for something, and gives way when the GM turns to anything else."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget

from ui.widgets.callout import Callout


class Prompt(Callout):
    """A subclass makes the field in which the cursor starts its focus proxy."""

    def pop_up(self) -> None:
        super().pop_up()
        self.setFocus()
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._on_focus_moved)

    def submit(self) -> None:
        """Enter was pressed in one of its fields."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.submit()
        else:
            super().keyPressEvent(event)

    def _on_focus_moved(self, _: QWidget | None, focused: QWidget | None) -> None:
        if focused and focused.window() is self.window() and not self.isAncestorOf(focused):
            self.dismiss()
