"""One line for both dice and prose."""

from PySide6.QtWidgets import QWidget

from app.actions import journal
from app.dice.expression import looks_like_dice
from app.dice.odds import odds
from app.errors import Refusal
from ui.session import Session
from ui.widgets.buttons import icon_button
from ui.widgets.fields import line_edit
from ui.widgets.histogram import Histogram
from ui.widgets.layout import column, row
from ui.widgets.text import with_tip

_HELP = (
    "Dice: 2D6+6, d%, 4d6kh3, (1d4+1)x10.\n"
    "Anything else is written in the journal. Begin with “# ” for a heading.\n"
    "Enter on an empty line repeats the last roll."
)


class DiceBar(QWidget):
    def __init__(self, session: Session, draft_name: str) -> None:
        super().__init__()
        self._session = session
        self._last_roll = ""
        self.histogram = Histogram()
        self.histogram.hide()
        self.field = with_tip(line_edit("Dice or a note", "2D6+6, or a note…"), _HELP)
        self.field.textChanged.connect(self._preview)
        self.field.returnPressed.connect(self._enter)
        session.keep_draft(self.field, draft_name)
        enter = icon_button("dices", "Roll or write", self._enter)
        self.setLayout(column(self.histogram, row((self.field, 1), enter, gap=4)))

    def take_focus(self) -> None:
        self.field.setFocus()
        self.field.selectAll()

    def _preview(self, text: str) -> None:
        try:
            chances = odds(text) if looks_like_dice(text) else None
        except Refusal:
            chances = None
        if chances:
            self.histogram.show_odds(chances)
        self.histogram.setVisible(chances is not None)

    def _enter(self) -> None:
        text = self.field.text().strip() or self._last_roll
        if looks_like_dice(text):
            self._session.roll(self.field, journal.roll_dice, text).then(
                lambda _: self._clear(text)
            )
        elif text:
            self._session.do(self.field, journal.write, text).then(
                lambda _: self._clear(self._last_roll)
            )

    def _clear(self, last_roll: str) -> None:
        self._last_roll = last_roll
        self.field.setText("")
