"""Looks after an open campaign's file: backups, outside changes, and trouble with the disk."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from app.actions import recovery
from app.actions.recovery import Occasion
from app.errors import DamagedFile, Refusal
from ui import garbage
from ui.session import Session

BACKUP_MINUTES = 15
_WATCH_MS = 1000
# Long enough for the window to have been drawn.
_FIRST_BACKUP_MS = 300


class Caretaker(QObject):
    # With a `Refusal`, once for each cause.
    trouble = Signal(object)
    # The file, which had gone, is in its place again.
    returned = Signal()
    _backup_failed = Signal(object)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._campaign = session.campaign
        self._preferences, self._left_off = session.preferences, session.left_off
        self._kept = dict(session.left_off)
        self._is_gone = False
        self._worker = ThreadPoolExecutor(max_workers=1, thread_name_prefix="backup")
        self._reported: set[str] = set()
        self._backup_failed.connect(self._on_backup_failed, Qt.ConnectionType.QueuedConnection)
        self.next_backup = QTimer(self, singleShot=True, interval=BACKUP_MINUTES * 60_000)
        self.next_backup.timeout.connect(lambda: self.back_up(Occasion.PLAY))
        self._first_backup = QTimer(self, singleShot=True, interval=_FIRST_BACKUP_MS)
        self._first_backup.timeout.connect(lambda: self.back_up(Occasion.OPENING))
        self._watch = QTimer(self, interval=_WATCH_MS)
        self._watch.timeout.connect(self.look)
        self._first_backup.start()
        self._watch.start()
        session.changed.connect(self._on_changed)
        session.closing.connect(self._finish)

    def back_up(self, occasion: Occasion) -> Future[None]:
        return self._in_background(partial(self._back_up_now, occasion))

    def look(self) -> None:
        self._keep_left_off()
        try:
            if self._check_place():
                self._campaign.notice_outside_changes()
        except Refusal as refusal:
            self._report(refusal)
        for cause in list(self._campaign.damage.values()):
            self._report(DamagedFile(f"{cause} The rest of the campaign is not affected."))

    def _in_background(self, work: Callable[[], None]) -> Future[None]:
        def run() -> None:
            with garbage.paused():
                work()

        return self._worker.submit(run)

    def _keep_left_off(self) -> None:
        """So that a crash loses neither the open page nor what is typed but not yet applied."""
        if self._kept != self._left_off:
            self._kept = dict(self._left_off)
            self._in_background(self._preferences.model_copy(deep=True).save)

    def _check_place(self) -> bool:
        was_gone = self._is_gone
        try:
            self._campaign.require_in_place()
        except Refusal as refusal:
            self._is_gone = True
            if not was_gone:
                self._rescue()
                if self._watch.isActive():
                    self.trouble.emit(refusal)
        else:
            self._is_gone = False
            if was_gone and self._watch.isActive():
                self.returned.emit()
        return not self._is_gone

    def _rescue(self) -> None:
        """On this thread, as only its connection still reaches the file."""
        if self.next_backup.isActive() or self._first_backup.isActive():
            self.next_backup.stop()
            self._first_backup.stop()
            # An unplugged disk cannot be read either.
            with suppress(Refusal):
                recovery.rescue(self._campaign)

    def _back_up_now(self, occasion: Occasion) -> None:
        try:
            recovery.back_up(self._campaign.path, occasion)
        except Refusal as refusal:
            self._backup_failed.emit(refusal)

    def _on_backup_failed(self, refusal: Refusal) -> None:
        if isinstance(refusal, DamagedFile):
            # A backup reads every page, so it finds damage first. Writing on would spread it.
            self._campaign.unwritable = refusal
            self._report(refusal)
        else:
            self._report(Refusal(f"No backup could be made. {refusal}"))

    def _report(self, refusal: Refusal) -> None:
        if self._watch.isActive() and str(refusal) not in self._reported:
            self._reported.add(str(refusal))
            self.trouble.emit(refusal)

    def _on_changed(self) -> None:
        if not self.next_backup.isActive():
            self.next_backup.start()

    def _finish(self) -> None:
        self._watch.stop()
        self._check_place()
        if self.next_backup.isActive():
            self.back_up(Occasion.PLAY)
        elif self._first_backup.isActive():
            self.back_up(Occasion.OPENING)
        for timer in (self._first_backup, self.next_backup):
            timer.stop()
        self._worker.shutdown()
