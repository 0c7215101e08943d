"""Bringing an older campaign file up to the present format.

A format version covers the tables and the JSON inside them. To change either, append a step here,
append its twin for exported files in `app.exchange.document`, and freeze new files for the tests.
"""

import sqlite3
from collections.abc import Callable, Sequence

from app.errors import DamagedFile, DiskFailure
from app.store.database import Database

Step = Callable[[sqlite3.Connection], None]

# The first step takes version 1 to version 2, and so on.
STEPS: list[Step] = []


def format_version() -> int:
    return len(STEPS) + 1


def migrate(database: Database, steps: Sequence[Step] = STEPS) -> None:
    """Run the steps that the file has not had: all of them, or none."""
    # With foreign keys on, rebuilding a parent table silently deletes its children.
    database.sql("PRAGMA foreign_keys=OFF")
    try:
        with database.transaction():
            for step in steps[database.pragma("user_version") - 1 :]:
                step(database.raw)
            if database.sql("PRAGMA foreign_key_check"):
                raise ValueError("the upgrade would break links between records")
            # Undo images are in the old shape.
            database.sql("DELETE FROM history_change")
            database.sql("DELETE FROM history_step")
            database.sql(f"PRAGMA user_version={len(steps) + 1}")
    except DiskFailure:
        raise
    except Exception as error:
        raise DamagedFile(
            f"{database.path.name} could not be upgraded, and is as it was: {error}"
        ) from error
    finally:
        database.sql("PRAGMA foreign_keys=ON")
