"""The campaign's front page, which says what to do next."""

from functools import partial

from PySide6.QtWidgets import QFrame, QGridLayout

from app.core.changes import Changes
from app.systems.registry import GAMES
from ui.game import Kind
from ui.kinds import kinds_in
from ui.session import Session
from ui.widgets.buttons import button
from ui.widgets.layout import STRETCH, card, clear, column, page, row
from ui.widgets.text import ShortLabel, hint, label
from ui.widgets.view import View


class HomePage(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        game = GAMES[session.read.system]
        self._cards = QGridLayout()
        self._cards.setSpacing(12)
        titles = column(
            ShortLabel(session.campaign.title, "title"), hint(f"{game.title}. {game.blurb}"), gap=2
        )
        saving = hint(
            "There is no Save button: every action is saved at once, and Ctrl+Z takes it back."
        )
        self.setLayout(page(titles, self._cards, saving, STRETCH))

    def concerns(self, changes: Changes) -> bool:
        return changes.listing

    def refresh(self) -> None:
        clear(self._cards)
        kinds = [kind for kind in kinds_in(self.session.read) if kind.section and kind.makers]
        for number, kind in enumerate(kinds):
            self._cards.addWidget(self._card(kind), *divmod(number, 2))
            self._cards.setColumnStretch(number % 2, 1)

    def _card(self, kind: Kind) -> QFrame:
        count = len(self.session.read.listing(kind.entity_type))
        first = self._cards.count() == 0
        makers = [
            button(
                maker.title,
                partial(maker.run, self.session, self),
                maker.icon,
                primary=first and not number,
            )
            for number, maker in enumerate(kind.makers[:2])
        ]
        title = row(
            label(kind.section, "heading"), STRETCH, label(str(count or "None yet"), tone="muted")
        )
        return card(title, row(*makers, STRETCH))
