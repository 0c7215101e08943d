"""Icons. The files are drawn in one grey that shows on both themes."""

from functools import cache

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

import resources
from ui.theme.colors import Tone, color

FOLDER = resources.ROOT / "icons"
_GREY = b"#7a8294"


def icon(name: str, tone: Tone | None = None) -> QIcon:
    return _plain(name) if tone is None else _tinted(name, color(tone).name())


@cache
def _plain(name: str) -> QIcon:
    path = FOLDER / f"{name}.svg"
    if not path.exists():
        raise FileNotFoundError(path)
    return QIcon(str(path))


@cache
def _tinted(name: str, tint: str) -> QIcon:
    drawing = (FOLDER / f"{name}.svg").read_bytes().replace(_GREY, tint.encode())
    renderer, tinted = QSvgRenderer(QByteArray(drawing)), QIcon()
    for size in (16, 32, 64):
        pixmap = QPixmap(size, size)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            renderer.render(painter)
        tinted.addPixmap(pixmap)
    return tinted
