"""The ways into the import preview."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QApplication, QWidget

from app.actions import importing
from ui.importing.preview import ImportPreview
from ui.session import Session
from ui.widgets.file_dialogs import ask_open_path

_KINDS = (
    "Tables, lists, journals and campaigns (*.csv *.tsv *.txt *.md *.xlsx *.json *.db *.tableside)"
    ";;All files (*)"
)


def choose_file(session: Session, near: QWidget) -> None:
    if path := ask_open_path(near, "Import", session.campaign.path.parent, _KINDS):
        preview_files(session, near, [path])


def preview_files(session: Session, near: QWidget, paths: Sequence[Path]) -> None:
    name = paths[0].name if len(paths) == 1 else f"{len(paths)} files"
    reading = session.guard(
        near, lambda: [o for path in paths for o in importing.offers_in_file(session.read, path)]
    )
    reading.then(lambda offers: ImportPreview(session, near, name, offers).open())


def preview_text(session: Session, near: QWidget, text: str) -> None:
    reading = session.guard(near, lambda: importing.offers_in_paste(session.read, text))
    reading.then(lambda offers: ImportPreview(session, near, "the pasted text", offers).open())


def paste(session: Session, near: QWidget) -> None:
    preview_text(session, near, QApplication.clipboard().text())
