"""Ringworld, as the window sees it."""

from PySide6.QtWidgets import QWidget

from app.actions.ringworld import building
from app.core.reader import Reader
from app.systems.ringworld import derived
from app.systems.ringworld.being import Being
from app.systems.ringworld.explorer import Explorer
from ui.game import Badge, Command, GameUi, Kind
from ui.kinds import adding
from ui.session import Session
from ui.theme.colors import Tone


def health_tone(current: int, maximum: int) -> Tone:
    return "good" if current >= maximum else "warn" if current > 0 else "bad"


def _badge(_: Reader, being: Being) -> Badge:
    current, maximum = derived.current_hp(being), derived.general_hp(being).value
    tone = "muted" if current == maximum else health_tone(current, maximum)
    return Badge(f"{current}/{maximum}", tone, () if being.locked else ("lock-open",))


def _add_random(session: Session, near: QWidget) -> None:
    session.roll(near, building.add_random_explorer).then(session.open)


GAME_UI = GameUi(
    kinds=(
        Kind(
            Explorer,
            "Explorers",
            "user",
            "ui.ringworld.explorer_sheet:ExplorerSheet",
            makers=(
                adding(Explorer, "New Explorer", "New explorer", "Ctrl+N", locked=False),
                Command("Create Random Explorer", _add_random, "Ctrl+Shift+N", "dices"),
            ),
            badge=_badge,
            document="ui.ringworld.printed:explorer_sheet",
        ),
    ),
    blank_sheet="ui.ringworld.printed:blank_sheet",
)
