"""Icons. The files are drawn in one grey that shows on both themes."""

from functools import cache

from PySide6.QtCore import QByteArray, QRectF, QSize, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

import resources
from ui.theme.colors import Tone, color

FOLDER = resources.ROOT / "icons"
_GREY = b"#7a8294"
_SIDE = 16
BEFORE_TEXT = QSize(_SIDE + 3, _SIDE)


def icon(name: str, tone: Tone | None = None) -> QIcon:
    return _plain(name) if tone is None else _tinted(name, color(tone).name())


@cache
def _plain(name: str) -> QIcon:
    path = FOLDER / f"{name}.svg"
    if not path.exists():
        raise FileNotFoundError(path)
    return QIcon(str(path))


@cache
def icon_before_text(name: str) -> QIcon:
    """With a gap on its right, for which a style sheet has no setting. It is `BEFORE_TEXT` big."""
    return _drawn((FOLDER / f"{name}.svg").read_bytes(), BEFORE_TEXT)


@cache
def _tinted(name: str, tint: str) -> QIcon:
    drawing = (FOLDER / f"{name}.svg").read_bytes().replace(_GREY, tint.encode())
    return _drawn(drawing, QSize(_SIDE, _SIDE))


def _drawn(drawing: bytes, size: QSize) -> QIcon:
    renderer, made = QSvgRenderer(QByteArray(drawing)), QIcon()
    for scale in (1, 2, 4):
        pixmap = QPixmap(size * scale)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            renderer.render(painter, QRectF(0, 0, _SIDE * scale, _SIDE * scale))
        made.addPixmap(pixmap)
    return made
