"""Qt's saved positions of windows and splitters, as text for the preferences."""

from PySide6.QtCore import QByteArray

from ui.preferences import Preferences


def placement(state: QByteArray) -> str:
    return bytes(state.toBase64().data()).decode()


def stored_placement(preferences: Preferences, name: str) -> QByteArray:
    return QByteArray.fromBase64(preferences.placements.get(name, "").encode(errors="replace"))
