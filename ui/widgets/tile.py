"""A boxed number with its caption. Hovering shows its sum, and clicking may roll it."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from ui.theme.colors import Tone, color
from ui.theme.fonts import scaled
from ui.widgets.text import with_tip

_PADDING = 5


class Tile(QAbstractButton):
    def __init__(self, caption: str, on_click: Callable[[], object] | None = None) -> None:
        super().__init__()
        self.caption = caption
        self.value = ""
        self._tone: Tone = "text"
        self._clickable = on_click is not None
        self.setAccessibleName(caption)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if on_click else Qt.FocusPolicy.NoFocus)
        if on_click:
            self.setAttribute(Qt.WidgetAttribute.WA_Hover)
            self.setCursor(Qt.CursorShape.PointingHandCursor)
            self.clicked.connect(lambda: on_click())

    def show_value(self, value: object, tip: str = "", tone: Tone = "text") -> None:
        with_tip(self, tip)
        if (str(value), tone) != (self.value, self._tone):
            self.value, self._tone = str(value), tone
            self.setAccessibleDescription(self.value)
            self.updateGeometry()
            self.update()

    def sizeHint(self) -> QSize:
        small, large = (
            QFontMetrics(scaled(self.font(), 0.88)),
            QFontMetrics(scaled(self.font(), 1.3, bold=True)),
        )
        width = max(small.horizontalAdvance(self.caption), large.horizontalAdvance(self.value))
        return QSize(width + 16, small.height() + large.height() + 2 * _PADDING)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        lit = self._clickable and (self.underMouse() or self.hasFocus())
        inside = self.rect().adjusted(0, _PADDING, 0, -_PADDING)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(color("accent" if lit else "line"), 1))
            painter.setBrush(color("accent_soft" if lit else "surface"))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 7, 7)
            painter.setPen(color("muted"))
            painter.setFont(scaled(self.font(), 0.88))
            painter.drawText(inside, Qt.AlignmentFlag.AlignHCenter, self.caption)
            painter.setPen(
                color("accent" if self._clickable and self._tone == "text" else self._tone)
            )
            painter.setFont(scaled(self.font(), 1.3, bold=True))
            painter.drawText(
                inside, Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom, self.value
            )
