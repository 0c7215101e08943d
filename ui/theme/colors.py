"""The light and dark colors. Every text color has a contrast of 4.5:1 on every background."""

from dataclasses import dataclass
from typing import Literal

from PySide6.QtGui import QColor

Tone = Literal["text", "muted", "accent", "good", "warn", "bad"]
Ground = Literal["window", "side", "surface", "accent_soft", "good_soft", "warn_soft", "bad_soft"]


@dataclass(frozen=True)
class Colors:
    text: str
    muted: str
    accent: str
    good: str
    warn: str
    bad: str
    window: str
    side: str
    surface: str
    accent_soft: str
    good_soft: str
    warn_soft: str
    bad_soft: str
    on_accent: str
    # Behind a white check mark.
    tick: str
    line: str
    outline: str
    disabled: str


LIGHT = Colors(
    text="#1c2130",
    muted="#565e72",
    accent="#3d52c4",
    good="#1b6b3f",
    warn="#845200",
    bad="#b3261e",
    window="#f7f8fb",
    side="#eef0f5",
    surface="#ffffff",
    accent_soft="#e1e6fb",
    good_soft="#dff2e6",
    warn_soft="#fdf1d6",
    bad_soft="#fce4e1",
    on_accent="#ffffff",
    tick="#3d52c4",
    line="#dde0e9",
    outline="#bfc5d4",
    disabled="#8d94a5",
)
DARK = Colors(
    text="#e6e9f2",
    muted="#a6adc0",
    accent="#9db0ff",
    good="#74d19b",
    warn="#f0bf62",
    bad="#ff9a90",
    window="#1a1d26",
    side="#14161d",
    surface="#232733",
    accent_soft="#2f3860",
    good_soft="#1e3b2d",
    warn_soft="#40341a",
    bad_soft="#4a2627",
    on_accent="#11152a",
    tick="#5468dc",
    line="#313646",
    outline="#4a5166",
    disabled="#727a8e",
)


_in_use = LIGHT


def use(chosen: Colors) -> None:
    global _in_use
    _in_use = chosen


def colors() -> Colors:
    return _in_use


def color(name: Tone | Ground | Literal["line", "outline", "on_accent"]) -> QColor:
    return QColor.fromString(getattr(_in_use, name))
