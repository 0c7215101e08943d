"""A connection to a campaign file, with SQLite's failures put into words."""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

from sqlalchemy import CursorResult, Executable, StaticPool, Table, create_engine, event
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.engine import ExceptionContext

from app.errors import DamagedFile, DiskFailure, Refusal

BUSY_SECONDS = 5.0


def connect(path: Path) -> sqlite3.Connection:
    """Open a file that exists. Transactions are ours to begin: the driver's skip `ALTER`."""
    location = path.absolute().as_uri()
    if not location.startswith("file:///"):
        # SQLite wants a Windows network share in the path, not as the URI's host.
        location = location.replace("file://", "file:////", 1)
    connection = sqlite3.connect(
        f"{location}?mode=rw", uri=True, timeout=BUSY_SECONDS, isolation_level=None
    )
    # One mangled byte must not make a whole query fail.
    connection.text_factory = lambda raw: raw.decode(errors="replace")
    return connection


@contextmanager
def explaining(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        if refusal := _explain(error, path):
            raise refusal from error
        raise


class Database:
    def __init__(self, path: Path, raw: sqlite3.Connection | None = None) -> None:
        self.path = path
        with explaining(path):
            self.raw = raw or connect(path)
            try:
                # A rollback journal, unlike WAL, leaves the one file whole between actions.
                self.raw.executescript(
                    "PRAGMA synchronous=FULL; PRAGMA foreign_keys=ON; PRAGMA temp_store=MEMORY;"
                )
            except sqlite3.Error:
                self.raw.close()
                raise
        engine = create_engine(
            "sqlite://",
            creator=lambda: self.raw,
            poolclass=StaticPool,
            isolation_level="AUTOCOMMIT",
        )
        event.listen(engine, "handle_error", self._raise_explained)
        self.connection = engine.connect()

    def close(self) -> None:
        self.connection.close()
        self.connection.engine.dispose()

    def execute(self, statement: Executable, values: Any = None) -> CursorResult[Any]:
        return self.connection.execute(statement, values)

    def sql(self, statement: str, *values: object) -> list[Any]:
        """For what statements cannot say: pragmas, triggers and full-text queries."""
        with explaining(self.path):
            return self.raw.execute(statement, values).fetchall()

    def pragma(self, name: str) -> Any:
        return self.sql(f"PRAGMA {name}")[0][0]

    def upsert(self, table: Table, rows: Sequence[Mapping[str, Any]]) -> None:
        if rows:
            self.execute(_upsert(table), rows)

    @contextmanager
    def transaction(self, *, writing: bool = True) -> Iterator[None]:
        self.sql("BEGIN IMMEDIATE" if writing else "BEGIN")
        try:
            # Characters and records point at each other, so no order of writes suits all.
            self.sql("PRAGMA defer_foreign_keys=ON")
            yield
            self.sql("COMMIT")
        except BaseException:
            with suppress(sqlite3.Error):
                self.raw.rollback()
            raise

    def _raise_explained(self, context: ExceptionContext) -> None:
        error = context.original_exception
        if isinstance(error, sqlite3.Error) and (refusal := _explain(error, self.path)):
            raise refusal


@cache
def _upsert(table: Table) -> Executable:
    # Not REPLACE, which deletes the row first and so sets off its cascades.
    statement = insert(table)
    changed = {c.name: statement.excluded[c.name] for c in table.c if not c.primary_key}
    return statement.on_conflict_do_update(index_elements=list(table.primary_key), set_=changed)


def _explain(error: sqlite3.Error, path: Path) -> Refusal | None:
    code = getattr(error, "sqlite_errorcode", 0)
    if code == sqlite3.SQLITE_CONSTRAINT_FOREIGNKEY:
        return Refusal("That refers to something that is not in the campaign.")
    if code == sqlite3.SQLITE_READONLY_DBMOVED:
        return moved(path)
    match code & 0xFF:
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
            return Refusal(f"Another program is using {path.name}. Try again in a moment.")
        case sqlite3.SQLITE_FULL:
            return DiskFailure(f"The disk that holds {path.name} is full.")
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_PERM:
            return DiskFailure(f"{path.name}, or the folder that it is in, is read-only.")
        case sqlite3.SQLITE_IOERR | sqlite3.SQLITE_CANTOPEN:
            return DiskFailure(f"The disk that holds {path.name} failed or is gone ({error}).")
        case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
            return DamagedFile(f"{path.name} is damaged ({error}).")
    if str(error).startswith(("no such table", "no such column", "unsupported file format")):
        return DamagedFile(f"{path.name} is damaged ({error}).")
    return None


def moved(path: Path) -> DiskFailure:
    return DiskFailure(f"{path.name} was moved, replaced or unplugged while it was open.")
