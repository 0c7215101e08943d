"""Buttons and menus."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QCheckBox, QMenu, QPushButton, QToolButton, QWidget

from ui.theme.icons import icon
from ui.widgets.text import with_tip

Slot = Callable[[], object]


def button(
    text: str, on_click: Slot, icon_name: str = "", *, primary: bool = False, tip: str = ""
) -> QPushButton:
    made = with_tip(QPushButton(text), tip)
    made.setAutoDefault(False)
    if primary:
        made.setProperty("role", "primary")
    elif icon_name:
        made.setIcon(icon(icon_name))
    made.clicked.connect(lambda: on_click())
    return made


def icon_button(icon_name: str, name: str, on_click: Slot) -> QToolButton:
    made = with_tip(QToolButton(), name)
    made.setIcon(icon(icon_name))
    made.setAccessibleName(name)
    made.clicked.connect(lambda: on_click())
    return made


def menu_button(text: str, fill: Callable[[QMenu], object], icon_name: str = "") -> QPushButton:
    """A button whose menu is filled afresh each time that it opens."""
    made = QPushButton(text)
    made.setAutoDefault(False)
    if icon_name:
        made.setIcon(icon(icon_name))
    made.setStyleSheet("padding-right: 22px")
    made.setMenu(filled_on_show(QMenu(made), fill))
    return made


def check_box(text: str, on_click: Callable[[bool], object], tip: str = "") -> QCheckBox:
    """`on_click` hears only the user, not `setChecked`."""
    made = with_tip(QCheckBox(text), tip)
    made.clicked.connect(lambda: on_click(made.isChecked()))
    return made


def add_action(
    parent: QWidget,
    text: str,
    on_trigger: Slot,
    shortcut: str | QKeySequence.StandardKey = "",
    icon_name: str = "",
    *,
    checked: bool | None = None,
) -> QAction:
    action = QAction(text, parent)
    if isinstance(shortcut, str):
        action.setShortcuts([QKeySequence(keys) for keys in shortcut.split()])
    else:
        action.setShortcuts(shortcut)
    if icon_name:
        action.setIcon(icon(icon_name))
    if checked is not None:
        action.setCheckable(True)
        action.setChecked(checked)
    action.triggered.connect(lambda: on_trigger())
    parent.addAction(action)
    return action


def filled_on_show(menu: QMenu, fill: Callable[[QMenu], object]) -> QMenu:
    def refill() -> None:
        menu.clear()
        fill(menu)

    menu.aboutToShow.connect(refill)
    return menu


def pop_up_menu(parent: QWidget, at: QPoint, fill: Callable[[QMenu], object]) -> None:
    """Show a menu at a point of `parent`, without blocking."""
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    fill(menu)
    if menu.isEmpty():
        menu.deleteLater()
    else:
        menu.popup(parent.mapToGlobal(at))
