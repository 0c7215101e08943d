"""A table that is given its rows as plain values, and repaints only the cells that differ."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractItemModel, QModelIndex, QPersistentModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import (
    QHeaderView,
    QSizePolicy,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from ui.theme.colors import Ground, Tone, color
from ui.theme.fonts import scaled
from ui.theme.icons import icon
from ui.widgets.fields import Choice, LineField, NumberField, as_options
from ui.widgets.text import tip_text

Index = QModelIndex | QPersistentModelIndex


@dataclass(frozen=True)
class Column:
    title: str
    # In characters. 0 takes a share of the spare room.
    width: int = 0
    numeric: bool = False
    tip: str = ""


# Tuples, as hundreds are made and compared at each refresh.
class Cell(NamedTuple):
    text: str = ""
    tip: str = ""
    tone: Tone = "text"
    bold: bool = False
    icon: str = ""
    ground: Ground | None = None
    # Makes the cell editable, starting from this: a number, text, or one of `choices`.
    edit: int | str | None = None
    choices: tuple[str, ...] = ()
    checked: bool | None = None


class Line(NamedTuple):
    key: Hashable
    cells: Sequence[Cell | str]
    # A heading spans the columns and cannot be chosen.
    heading: bool = False


def heading(text: str, tip: str = "", *, key: str = "") -> Line:
    """Give it a `key` if its text changes with the values."""
    return Line(
        ("heading", key or text), [Cell(text, tip, "muted", bold=True, ground="side")], True
    )


class Grid(QTableView):
    # With the line's key and the column: a cell that is not editable was clicked, or entered.
    chosen = Signal(object, int)
    # With the key, the column and the value that the user wants. The grid itself changes nothing.
    edited = Signal(object, int, object)
    # With the key, or None.
    current_changed = Signal(object)
    # With the key: the Delete key was pressed.
    delete_pressed = Signal(object)

    def __init__(
        self, name: str, columns: Sequence[Column], *, empty: str = "", fit: bool = False
    ) -> None:
        """With `fit`, it is as tall as its lines, for a page that scrolls as a whole."""
        super().__init__()
        self.lines: list[Line] = []
        self.empty_text = empty
        self._fit = fit
        self._cells: dict[tuple[int, int], Cell] = {}
        self._model = QStandardItemModel(self)
        self.setModel(self._model)
        self.setItemDelegate(_Editors(self))
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(self.SelectionMode.SingleSelection)
        self.setSelectionBehavior(self.SelectionBehavior.SelectRows)
        self.setEditTriggers(self.EditTrigger.AnyKeyPressed | self.EditTrigger.EditKeyPressed)
        self.setHorizontalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 10)
        self.horizontalHeader().setSectionsClickable(False)
        self.horizontalHeader().setHighlightSections(False)
        if fit:
            self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
            self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.set_columns(columns)
        self.clicked.connect(self._on_click)
        self.selectionModel().currentRowChanged.connect(
            lambda: self.current_changed.emit(self.current_key)
        )

    @property
    def current_key(self) -> Any:
        index = self.currentIndex()
        line = self.lines[index.row()] if 0 <= index.row() < len(self.lines) else None
        return line.key if line and not line.heading else None

    def set_columns(self, columns: Sequence[Column]) -> None:
        self.set_lines([])
        self.columns = list(columns)
        self._model.setColumnCount(len(columns))
        header, character = self.horizontalHeader(), self.fontMetrics().horizontalAdvance("0")
        header.setVisible(any(each.title for each in columns))
        header.setMinimumSectionSize(character * 3)
        for number, each in enumerate(columns):
            item = QStandardItem(each.title)
            item.setTextAlignment(_alignment(each))
            item.setToolTip(tip_text(each.tip))
            self._model.setHorizontalHeaderItem(number, item)
            mode = QHeaderView.ResizeMode.Fixed if each.width else QHeaderView.ResizeMode.Stretch
            header.setSectionResizeMode(number, mode)
            title_width = self.fontMetrics().horizontalAdvance(each.title)
            header.resizeSection(number, max(each.width * character, title_width) + 12)

    def set_lines(self, lines: Sequence[Line]) -> None:
        before, key, column = self.lines, self.current_key, self.currentIndex().column()
        self.lines = list(lines)
        reordered = [line.key for line in before] != [line.key for line in lines]
        if reordered:
            self._reshape()
        for number, line in enumerate(lines):
            if number >= len(before) or line != before[number]:
                self._show_line(number, line)
        if reordered and key != self.current_key:
            self.select(key, max(0, column))

    def index_of(self, key: Hashable, column: int = 0) -> QModelIndex:
        number = next((n for n, line in enumerate(self.lines) if line.key == key), -1)
        return self._model.index(number, column)

    def select(self, key: Hashable, column: int = 0) -> None:
        self.setCurrentIndex(self.index_of(key, column))

    def cell_at(self, index: Index) -> Cell:
        return self._cells.get((index.row(), index.column()), Cell())

    def sizeHint(self) -> QSize:
        if not self._fit:
            return super().sizeHint()
        header = (
            0 if self.horizontalHeader().isHidden() else self.horizontalHeader().sizeHint().height()
        )
        lines = len(self.lines) or 2
        height = header + lines * self.verticalHeader().defaultSectionSize() + 2 * self.frameWidth()
        return QSize(super().sizeHint().width(), height + 2)

    def minimumSizeHint(self) -> QSize:
        character = self.fontMetrics().horizontalAdvance("0")
        width = sum(
            self.columnWidth(number) if each.width else 12 * character
            for number, each in enumerate(self.columns)
        )
        height = (self.sizeHint() if self._fit else super().minimumSizeHint()).height()
        return QSize(min(width + 18, 70 * character), height)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index, key = self.currentIndex(), self.current_key
        value = self.cell_at(index).edit
        if key is None or self.state() == self.State.EditingState:
            super().keyPressEvent(event)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self._on_click(index)
        elif event.key() == Qt.Key.Key_Delete:
            self.delete_pressed.emit(key)
        elif isinstance(value, int) and event.text() in ("+", "-"):
            self.edited.emit(key, index.column(), value + int(f"{event.text()}1"))
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.lines:
            with QPainter(self.viewport()) as painter:
                painter.setPen(color("muted"))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(
                    self.viewport().rect().adjusted(12, 0, -12, 0), flags, self.empty_text
                )

    def _reshape(self) -> None:
        if editor := self.indexWidget(self.currentIndex()):
            self.closeEditor(editor, QStyledItemDelegate.EndEditHint.NoHint)
        self.clearSpans()
        self._model.setRowCount(len(self.lines))
        self._cells = {at: cell for at, cell in self._cells.items() if at[0] < len(self.lines)}
        for number, line in enumerate(self.lines):
            if line.heading and len(self.columns) > 1:
                self.setSpan(number, 0, 1, len(self.columns))
        self.updateGeometry()

    def _show_line(self, number: int, line: Line) -> None:
        for position, each in enumerate(self.columns):
            given = line.cells[position] if position < len(line.cells) else ""
            cell = Cell(given) if isinstance(given, str) else given
            if self._cells.get((number, position)) != cell:
                self._cells[number, position] = cell
                self._show_cell(self._model.index(number, position), cell, each)

    def _show_cell(self, index: QModelIndex, cell: Cell, column: Column) -> None:
        """In place: a new item would have the whole table laid out and painted again."""
        role, tint = Qt.ItemDataRole, None if cell.tone in ("text", "muted") else cell.tone
        # Long text may be cut short on screen.
        tip = cell.tip or (cell.text if len(cell.text) > (column.width or 20) else "")
        state = Qt.CheckState.Checked if cell.checked else Qt.CheckState.Unchecked
        roles: dict[int, object] = {
            role.DisplayRole: cell.text,
            role.ToolTipRole: tip_text(tip) if tip else None,
            role.TextAlignmentRole: _alignment(column).value,
            role.ForegroundRole: None if cell.tone == "text" else color(cell.tone),
            role.BackgroundRole: color(cell.ground) if cell.ground else None,
            role.FontRole: scaled(self.font(), bold=True) if cell.bold else None,
            role.DecorationRole: icon(cell.icon, tint) if cell.icon else None,
            role.CheckStateRole: None if cell.checked is None else state.value,
        }
        self._model.setItemData(index, roles)

    def _on_click(self, index: QModelIndex) -> None:
        if not index.isValid() or self.lines[index.row()].heading:
            return
        key, cell = self.lines[index.row()].key, self.cell_at(index)
        if cell.checked is not None:
            self.edited.emit(key, index.column(), not cell.checked)
        elif cell.edit is None:
            self.chosen.emit(key, index.column())
        elif self.state() != self.State.EditingState:
            self.edit(index)
            if isinstance(editor := self.indexWidget(index), Choice):
                editor.showPopup()


class _Editors(QStyledItemDelegate):
    def __init__(self, grid: Grid) -> None:
        super().__init__(grid)
        self._grid = grid

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> Any:
        grid, column = self._grid, index.column()
        if grid.cell_at(index).edit is None:
            return None
        cell, key = grid.cell_at(index), grid.lines[index.row()].key
        name = grid.columns[column].title or grid.accessibleName()
        editor: Choice | NumberField | LineField
        if cell.choices:
            editor = Choice(name, as_options(cell.choices))
        else:
            editor = NumberField(name) if isinstance(cell.edit, int) else LineField(name)
        editor.setParent(parent)

        def report(value: object) -> None:
            if isinstance(editor, Choice):
                self.closeEditor.emit(editor)
            grid.edited.emit(key, column, value)
            # After a refusal the cell is as it was, and the editor must be too.
            self.setEditorData(editor, grid.index_of(key, column))

        editor.committed.connect(report)
        return editor

    def setEditorData(self, editor: Any, index: Index) -> None:
        if (value := self._grid.cell_at(index).edit) is not None:
            editor.show_value(value)

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        if isinstance(editor, NumberField | LineField):
            editor.commit()

    def updateEditorGeometry(self, editor: QWidget, option: Any, index: Index) -> None:
        editor.setGeometry(option.rect)


@cache
def _alignment(column: Column) -> Qt.AlignmentFlag:
    side = Qt.AlignmentFlag.AlignRight if column.numeric else Qt.AlignmentFlag.AlignLeft
    return side | Qt.AlignmentFlag.AlignVCenter
