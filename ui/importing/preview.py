"""What an import would bring, to be looked over, remapped and trimmed before it is taken."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QWidget

from app.actions import importing
from app.core.entities import Named
from app.core.explained import counted
from app.errors import Refusal
from app.exchange import lists, offers
from app.exchange.bundle import Bundle
from app.exchange.offers import Offer
from app.systems.registry import GAMES
from ui.kinds import kind_named
from ui.session import Place, Session
from ui.widgets.buttons import button
from ui.widgets.fields import Choice
from ui.widgets.grid import Cell, Column, Grid, Line, heading
from ui.widgets.layout import STRETCH, captioned, column, holder, page, row
from ui.widgets.text import ShortLabel, hint, label

_ROWS_PREVIEWED = 300
_AS_NOTES = "Keep as a note"


class ImportPreview(QDialog):
    def __init__(self, session: Session, near: QWidget, source: str, found: list[Offer]) -> None:
        super().__init__(near.window())
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Import")
        self._session, self._source, self._offers = session, source, found
        self._left_out: set[int] = set()
        self.parts = Grid("What is in it", [Column("", 3), Column("Take"), Column("", 4)])
        self.parts.edited.connect(self._on_ticked)
        self.parts.current_changed.connect(self._show_offer)
        ticks = row(
            button("All", lambda: self._leave_out(set())),
            button("None", lambda: self._leave_out(set(range(len(self._offers))))),
            STRETCH,
        )
        parts = holder(column(self.parts, ticks))
        parts.setVisible(len(found) > 1)
        self.summary = ShortLabel(role="heading")
        self.read_as = Choice("Read as", chars=24)
        self.read_as.committed.connect(self._read_as)
        self._read_as_row = holder(row(label("Read as", tone="muted"), self.read_as))
        self.mapping = Grid("Columns", [Column("In the file"), Column("Read as")])
        self.mapping.edited.connect(self._remap)
        self.rows = Grid("Preview", [], empty="Nothing to show.")
        self.notes = QPlainTextEdit(readOnly=True)
        self.notes.setAccessibleName("Left out or assumed")
        self.notes.setMaximumHeight(self.fontMetrics().height() * 7)
        self._notes = holder(captioned("LEFT OUT, ASSUMED OR ALTERED", self.notes))
        self.take = button("Import", self._import, primary=True)
        self.take.setDefault(True)
        right = column(
            row((self.summary, 1), self._read_as_row),
            (row((self.mapping, 1), (self.rows, 3)), 1),
            self._notes,
        )
        footer = row(
            (hint("Nothing changes until you import, and one undo takes it all back."), 1),
            button("Cancel", self.reject),
            self.take,
        )
        self.setLayout(
            page(
                ShortLabel(f"Import {source}", "title"),
                (row((parts, 1), (right, 3), gap=12), 1),
                footer,
            )
        )
        self.resize(near.window().size() * 0.85)
        self._leave_out(set())
        self.parts.select(0, 1)
        self.take.setFocus()

    @property
    def _offer(self) -> Offer:
        return self._offers[self.parts.current_key or 0]

    def _taken(self) -> list[Offer]:
        return [
            o
            for at, o in enumerate(self._offers)
            if at not in self._left_out and o.bundle != Bundle()
        ]

    def _leave_out(self, positions: set[int]) -> None:
        self._left_out = positions
        lines = [
            Line(
                at,
                [
                    Cell(checked=at not in positions),
                    Cell(o.title, o.summary),
                    Cell(icon="triangle-alert" if o.notes else ""),
                ],
            )
            for at, o in enumerate(self._offers)
        ]
        self.parts.set_lines(lines)
        self.take.setEnabled(bool(self._taken()))

    def _on_ticked(self, position: int) -> None:
        self._leave_out(self._left_out ^ {position})

    def _show_offer(self) -> None:
        offer, read = self._offer, self._session.read
        self.summary.setText(f"{offer.title}: {offer.summary}")
        titles, *rows = offer.preview or [[]]
        widths = [
            max(len(cells[at]) for cells in [titles, *rows[:50]]) for at in range(len(titles))
        ]
        self.rows.set_columns(
            [
                Column(t, 0 if at == len(titles) - 1 and at < 2 else min(w + 1, 26))
                for at, (t, w) in enumerate(zip(titles, widths, strict=True))
            ]
        )
        lines = [Line(at, cells) for at, cells in enumerate(rows[:_ROWS_PREVIEWED])]
        if len(rows) > _ROWS_PREVIEWED:
            lines.append(heading(f"and {counted(len(rows) - _ROWS_PREVIEWED, 'more row')}"))
        self.rows.set_lines(lines)
        try:
            altered = [
                f"Alters {line}" for line in importing.characters_altered(read, offer.bundle)
            ]
        except Refusal as refusal:
            altered = [f"It does not fit this campaign's rules: {refusal}"]
        notes = [*offer.notes, *altered]
        self.notes.setPlainText("\n".join(notes))
        self._notes.setVisible(bool(notes))
        self._read_as_row.setVisible(offer.source is not None)
        if offer.source:
            targets = [
                ((system, t.title), f"{t.title} ({GAMES[system].title})")
                for system, t in offers.list_targets(read)
            ]
            self.read_as.set_options([(None, "A random table"), *targets])
            self.read_as.show_value(
                offer.layout and (offer.layout.system, offer.layout.target.title)
            )
        self._show_mapping(offer.layout)

    def _show_mapping(self, layout: lists.ListLayout | None) -> None:
        self.mapping.setVisible(layout is not None)
        if layout is None:
            return
        titles = {key: each.title for key, each in layout.target.columns.items()}
        lines = []
        for at in range(layout.width):
            title = titles.get(layout.columns.get(at, ""), _AS_NOTES)
            choice = Cell(title, tone="accent", edit=title, choices=(*titles.values(), _AS_NOTES))
            lines.append(Line(at, [layout.header.cell(at) or f"Column {at + 1}", choice]))
        self.mapping.set_lines(lines)

    def _read_as(self, wanted: tuple[str, str] | None) -> None:
        source, read = self._offer.source, self._session.read

        def reread() -> Offer:
            assert source is not None
            for system, target in offers.list_targets(read):
                if (system, target.title) == wanted:
                    return offers.list_offer(
                        source, lists.layout_for(offers.sheet_of(source), system, target), read
                    )
            return offers.table_offers(source, read)[0]

        self._session.guard(self.read_as, reread).then(self._replace_offer)

    def _remap(self, position: int, _: int, title: str) -> None:
        source, layout = self._offer.source, self._offer.layout
        if source and layout:
            key = next(
                (key for key, each in layout.target.columns.items() if each.title == title), None
            )
            columns = {
                at: each for at, each in layout.columns.items() if at != position and each != key
            }
            layout = replace(layout, columns=columns | ({position: key} if key else {}))
            self._replace_offer(offers.list_offer(source, layout, self._session.read))

    def _replace_offer(self, offer: Offer) -> None:
        self._offers[self.parts.current_key or 0] = offer
        self._leave_out(self._left_out)
        self._show_offer()

    def _import(self) -> None:
        self._session.do(self.take, importing.import_offers, self._taken(), self._source).then(
            self._show_imported
        )

    def _show_imported(self, added: list[str]) -> None:
        self.accept()
        entities = (self._session.read.find(Named, entity_id) for entity_id in added[:50])
        tables = [
            (f"{system}/{key}/{rows[0].name}")
            for o in self._taken()
            for (system, key), rows in o.bundle.rows.items()
        ]
        if first := next((each for each in entities if each and kind_named(each.KIND)), None):
            self._session.open(first)
        elif tables:
            self._session.go(Place("rules", tables[0]))
