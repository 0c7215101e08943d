"""Creating and opening campaign files."""

import os
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import insert

from app.core.entities import new_id
from app.errors import DamagedFile, Refusal
from app.files import replacing
from app.store import backups, migrations, schema
from app.store.campaign import Campaign
from app.store.database import Database
from app.store.edit import Edit
from app.store.header import read_header
from app.store.stored_rules import adopt_defaults
from app.systems import registry


def create(path: Path, system: str, fill: Callable[[Edit], object] | None = None) -> None:
    """Make a new campaign, whole or not at all. What `fill` adds is not an undo step."""
    game = registry.game(system)
    require_free(path)
    with replacing(path) as scratch:
        with closing(Database(scratch)) as database:
            with database.transaction():
                database.sql(f"PRAGMA application_id={schema.APPLICATION_ID}")
                database.sql(f"PRAGMA user_version={migrations.format_version()}")
                schema.create_tables(database.connection)
                database.execute(insert(schema.CAMPAIGN).values(id=new_id(), system=system))
                adopt_defaults(database, game)
            if fill:
                campaign = Campaign(database)
                campaign.run(fill)
                campaign.clear_history()
        require_free(path)


def require_free(path: Path) -> None:
    if os.path.lexists(path):
        raise Refusal(f"{path} already exists, and Tableside never overwrites a campaign.")


def open_campaign(path: Path, *, check: bool = True) -> Campaign:
    """`check` reads every page first, so that nothing is ever written into a damaged file."""
    with opening(path) as database:
        if check and (verdict := database.pragma("quick_check(1)")) != "ok":
            raise DamagedFile(f"{path.name} is damaged ({' '.join(verdict.split())}).")
        if database.pragma("user_version") < migrations.format_version():
            backups.back_up(database.path, backups.Occasion.UPGRADE)
            migrations.migrate(database)
        return Campaign(database)


@contextmanager
def opening(path: Path) -> Iterator[Database]:
    """Connect to a campaign, or say why it is none. A failure in the block closes it again."""
    header = read_header(path, migrations.format_version())
    database = None
    try:
        database = Database(path.resolve())
        _require_whole(database)
        yield database
    except BaseException as error:
        if database:
            database.close()
        if isinstance(error, DamagedFile) and header.actual_bytes < header.expected_bytes:
            raise DamagedFile(
                f"{path.name} is truncated: it has {header.actual_bytes:,} of its"
                f" {header.expected_bytes:,} bytes."
            ) from error
        raise


def _require_whole(database: Database) -> None:
    # The header alone cannot tell: a half-written action looks the same until SQLite undoes it.
    with database.transaction(writing=False):
        database.sql("SELECT count(*) FROM sqlite_master")
        whole = database.pragma("page_count") * database.pragma("page_size")
        if database.path.stat().st_size < whole:
            raise DamagedFile(f"{database.path.name} is truncated.")
