"""A strip that says what is wrong, for as long as it is, with the buttons that help."""

from collections.abc import Callable, Iterable, Mapping

from PySide6.QtWidgets import QFrame

from app.core.building import Review
from ui.widgets.buttons import button, icon_button
from ui.widgets.layout import clear, row
from ui.widgets.text import label, with_tip

_PROBLEMS_SHOWN = 4


class Notice(QFrame):
    def __init__(self, *, closable: bool = False) -> None:
        super().__init__()
        self.setProperty("role", "notice")
        self.message = label(wrap=True)
        self._buttons = row()
        layout = row((self.message, 1), self._buttons)
        layout.setContentsMargins(10, 6, 10, 6)
        if closable:
            layout.addWidget(icon_button("x", "Dismiss", self.hide))
        self.setLayout(layout)
        self.hide()

    def say(self, text: str, offers: Mapping[str, Callable[[], object]] | None = None) -> None:
        """Show `text`, or hide if there is none."""
        if not text and self.isHidden():
            return
        self.message.setText(text)
        clear(self._buttons)
        for title, run in (offers or {}).items():
            self._buttons.addWidget(button(title, run))
        self.setVisible(bool(text))

    def show_review(self, review: Review, notes: Iterable[str] = ()) -> None:
        """List a sheet's problems, and what the GM has overridden."""
        lines = [f"⚠ {text}" for text in review.problems]
        lines += [f"GM override: {text}" for text in review.overridden]
        lines += notes
        more = len(lines) - _PROBLEMS_SHOWN
        shown = (
            lines if more <= 1 else [*lines[:_PROBLEMS_SHOWN], f"… and {more} more (hover to see)"]
        )
        with_tip(self, "\n".join(lines) if more > 1 else "")
        self.say("\n".join(shown))
