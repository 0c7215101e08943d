"""Drawing the public state in the largest type at which all of it fits."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QFont,
    QFontMetrics,
    QPainter,
    QPalette,
)

from app.core.public import PublicLine, PublicSection, PublicState
from ui.theme.colors import DARK
from ui.theme.fonts import plain_font
from ui.widgets.markdown import DIALECT, SealedDocument

_WRAP = Qt.TextFlag.TextWordWrap.value
_SMALLEST_PIXELS = 11
_LEAST_TIMELINE = 8


@dataclass(frozen=True)
class _Band:
    height: int
    draw: Callable[[QPainter, QRect], None]


def paint_state(painter: QPainter, area: QRect, state: PublicState | None) -> None:
    painter.fillRect(area, QColor("black" if state is None else DARK.side))
    if state is None:
        return
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    margin = area.height() // 18
    inside = area.adjusted(margin, margin, -margin, -margin)
    stacks = [partial(_scene, state)] * bool(state.sections or state.notes) + [
        partial(_rolls, state)
    ] * bool(state.rolls)
    if not stacks:
        painter.setFont(_font(area.height() // 22))
        painter.setPen(QColor(DARK.muted))
        painter.drawText(inside, Qt.AlignmentFlag.AlignCenter, "The game will show here.")
    split = inside.width() * 3 // 5 if len(stacks) == 2 else inside.width()
    columns = [
        inside.adjusted(0, 0, split - inside.width(), 0),
        inside.adjusted(split + margin, 0, 0, 0),
    ]
    for stack, column, share in zip(stacks, columns, (20, 25), strict=False):
        for band in _largest_fit(stack, column, area.height() // share):
            band.draw(painter, QRect(column.left(), column.top(), column.width(), band.height))
            column.setTop(column.top() + band.height)


def _largest_fit(
    stack: Callable[[int, int], Iterator[_Band]], area: QRect, size: int
) -> list[_Band]:
    while True:
        bands = list(stack(max(size, _SMALLEST_PIXELS), area.width()))
        if size <= _SMALLEST_PIXELS or sum(band.height for band in bands) <= area.height():
            return bands
        size = size * 9 // 10


def _scene(state: PublicState, size: int, width: int) -> Iterator[_Band]:
    for section in state.sections:
        yield from _section(section, size, width)
    for title, markdown in state.notes:
        yield _text(title, _font(size * 1.25, bold=True), DARK.accent, width)
        yield _note(markdown, size, width)


def _rolls(state: PublicState, size: int, width: int) -> Iterator[_Band]:
    yield _text("LATEST", _font(size * 0.7, bold=True), DARK.muted, width)
    for age, line in enumerate(reversed(state.rolls)):
        yield _text(
            line[:400],
            _font(size, bold=not age),
            DARK.muted if age else DARK.text,
            width,
            after=0.6,
        )


def _section(section: PublicSection, size: int, width: int) -> Iterator[_Band]:
    yield _text(section.title, _font(size * 1.25, bold=True), DARK.accent, width, after=0.1)
    if section.subtitle:
        yield _text(section.subtitle, _font(size * 0.85), DARK.muted, width, after=0.5)
    dues = [line.due_in for line in section.lines if line.due_in is not None]
    for line in section.lines:
        text_width = width // 2 if dues else width
        name = _text(line.text, _font(size), DARK.text, text_width, after=0 if line.detail else 0.4)
        detail = _text(line.detail, _font(size * 0.72), DARK.muted, text_width, after=0.5)
        height = name.height + detail.height * bool(line.detail)
        yield _Band(
            height, partial(_draw_line, line, name, detail, max(_LEAST_TIMELINE, *dues, 0), size)
        )
    yield _Band(size, lambda *_: None)


def _draw_line(
    line: PublicLine,
    name: _Band,
    detail: _Band,
    span: int,
    size: int,
    painter: QPainter,
    area: QRect,
) -> None:
    name.draw(painter, area)
    detail.draw(painter, area.adjusted(0, name.height, 0, 0))
    if line.due_in is None:
        return
    track = QRectF(
        area.center().x() + size, area.top() + size * 0.55, area.width() / 2 - 2 * size, size * 0.3
    )
    painter.fillRect(track, QColor(DARK.line))
    track.setWidth(track.width() * max(0, line.due_in) / span)
    ink = QColor(DARK.warn if line.due_in <= 0 else DARK.accent)
    painter.fillRect(track, ink)
    marker = QRectF(
        track.right() - size * 0.9, track.center().y() - size * 0.55, size * 1.8, size * 1.1
    )
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(ink)
    painter.drawRoundedRect(marker, size * 0.55, size * 0.55)
    painter.setPen(QColor(DARK.on_accent))
    painter.setFont(_font(size * 0.62, bold=True))
    painter.drawText(
        marker, Qt.AlignmentFlag.AlignCenter, f"+{line.due_in}" if line.due_in > 0 else "now"
    )


def _text(text: str, font: QFont, ink: str, width: int, after: float = 0.3) -> _Band:
    height = QFontMetrics(font).boundingRect(QRect(0, 0, width, 0), _WRAP, text).height()

    def draw(painter: QPainter, area: QRect) -> None:
        painter.setFont(font)
        painter.setPen(QColor(ink))
        painter.drawText(QRect(area.left(), area.top(), width, height), _WRAP, text)

    return _Band(height + round(font.pixelSize() * after), draw)


def _note(markdown: str, size: int, width: int) -> _Band:
    document = SealedDocument()
    document.setDefaultFont(_font(size * 0.85))
    document.setDocumentMargin(0)
    document.setMarkdown(markdown, DIALECT)
    document.setTextWidth(width)

    def draw(painter: QPainter, area: QRect) -> None:
        context = QAbstractTextDocumentLayout.PaintContext()
        context.palette.setColor(QPalette.ColorRole.Text, QColor(DARK.text))
        painter.translate(area.topLeft())
        document.documentLayout().draw(painter, context)
        painter.translate(-area.topLeft())

    return _Band(round(document.size().height()) + size, draw)


def _font(pixels: float, *, bold: bool = False) -> QFont:
    font = plain_font()
    font.setPixelSize(max(1, round(pixels)))
    font.setBold(bold)
    return font
