"""An open campaign: the one path for every write."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Concatenate, ParamSpec, Self, TypeVar

from app.core.changes import EVERYTHING, Changes
from app.errors import Refusal
from app.store.backups import copy_database
from app.store.database import Database, moved
from app.store.edit import Edit
from app.store.history import History, summarize
from app.store.reading import Reading

Args = ParamSpec("Args")
T = TypeVar("T")

# A pause this long ends a run of typing or stepping.
MERGE_SECONDS = 30.0


class Campaign(Reading):
    def __init__(self, database: Database) -> None:
        super().__init__(database)
        self.path = database.path
        self.listeners: list[Callable[[Changes], None]] = []
        # Set once the file is known to be damaged, and then the reason for refusing every write.
        self.unwritable: Refusal | None = None
        self._history = History(database)
        self._run_key: str | None = None
        self._run_ends = 0.0
        self._data_version = database.pragma("data_version")
        self._file_identity = self._identify_file()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self.listeners.clear()
        self._database.close()

    @property
    def title(self) -> str:
        return self.path.stem

    @property
    def undo_name(self) -> str | None:
        return self._history.undo_name

    @property
    def redo_name(self) -> str | None:
        return self._history.redo_name

    def run(
        self, action: Callable[Concatenate[Edit, Args], T], *args: Args.args, **kwargs: Args.kwargs
    ) -> T:
        """Do an action as one transaction and one undo step, then announce what changed."""
        edit = Edit(self, self._database, self._history, self._note_write)
        try:
            with self._writing():
                result = action(edit, *args, **kwargs)
                changes = self._history.take_captured()
                if not changes:
                    return result
                if not edit.name:
                    raise RuntimeError(f"{action} changed the campaign without describing itself")
                recorded = self._history.record(edit.name, changes, merge=self._continues_run(edit))
        except BaseException:
            if edit.wrote:
                self._note_write(EVERYTHING)
            raise
        self._run_key = edit.merge_key if recorded else None
        self._run_ends = time.monotonic() + MERGE_SECONDS
        self._announce(summarize(changes))
        return result

    def undo(self) -> str:
        """Take back the last step, and give its name."""
        return self._travel(self._history.undo)

    def redo(self) -> str:
        return self._travel(self._history.redo)

    def end_run(self) -> None:
        """Make the next action a step of its own, whatever its merge key."""
        self._run_key = None

    def clear_history(self) -> None:
        with self._writing():
            self._history.clear()

    def notice_outside_changes(self) -> None:
        """Announce it if another program, such as the command line, wrote to the file."""
        if self._was_changed_outside():
            self._announce(EVERYTHING)

    @contextmanager
    def snapshot(self) -> Iterator[Self]:
        """Hold the file still, for several queries that must agree."""
        with self._database.transaction(writing=False):
            self.notice_outside_changes()
            yield self

    def copy_to(self, path: Path) -> None:
        """Through the open connection, which still reaches a file that was moved or deleted."""
        copy_database(self._database.raw, self.path, path)

    def is_readable(self) -> bool:
        try:
            self._database.sql("PRAGMA shrink_memory")
            return bool(self._database.pragma("quick_check(1)") == "ok")
        except Refusal:
            return False

    def require_in_place(self) -> None:
        # An open file can outlive its name, and then saving would seem to work.
        if self._identify_file() != self._file_identity:
            raise moved(self.path)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        if self.unwritable:
            raise self.unwritable
        self.require_in_place()
        changed_outside = False
        try:
            with self._database.transaction():
                # Checked under the write lock, so that an action never builds on stale values.
                changed_outside = self._was_changed_outside()
                yield
        finally:
            if changed_outside:
                self._announce(EVERYTHING)

    def _was_changed_outside(self) -> bool:
        version = self._database.pragma("data_version")
        if version == self._data_version:
            return False
        self._data_version = version
        self._note_write(EVERYTHING)
        self.end_run()
        return True

    def _continues_run(self, edit: Edit) -> bool:
        same_run = edit.merge_key is not None and edit.merge_key == self._run_key
        return same_run and time.monotonic() < self._run_ends

    def _travel(self, replay: Callable[[], str]) -> str:
        with self._writing():
            name = replay()
            changes = self._history.take_captured()
        self.end_run()
        summary = summarize(changes)
        self._note_write(summary)
        self._announce(summary)
        return name

    def _announce(self, changes: Changes) -> None:
        for listener in self.listeners:
            listener(changes)

    def _identify_file(self) -> tuple[int, int] | None:
        try:
            status = self.path.stat()
        except OSError:
            return None
        return status.st_dev, status.st_ino
