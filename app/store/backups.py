"""Backups: whole copies of a campaign, kept in the user's folder and thinned by age."""

import hashlib
import re
import sqlite3
from collections.abc import Iterable
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from pathlib import Path

from app import home
from app.errors import DamagedFile
from app.files import make_folder, replacing, safe_stem
from app.store.database import connect, explaining

_PAGES_A_STEP = 256
_STAMP = "%Y%m%d-%H%M%S-%f"
_NAME = re.compile(r"(\d{8}-\d{6}-\d{6})-([a-z]+)\.tableside")

ALWAYS_KEPT = 10
# Up to each age, the oldest backup of each period is kept.
_THINNING = (
    (timedelta(hours=4), timedelta(minutes=1)),
    (timedelta(days=2), timedelta(hours=1)),
    (timedelta(days=30), timedelta(days=1)),
    (timedelta.max, timedelta(days=30)),
)


class Occasion(StrEnum):
    OPENING = "opening"
    PLAY = "play"
    UPGRADE = "upgrade"
    RESTORE = "restore"
    # The bytes of a file that could not be opened, set aside by a restore.
    DAMAGED = "damaged"


@dataclass(frozen=True)
class Backup:
    path: Path
    taken: datetime
    occasion: Occasion


def folder_for(campaign: Path) -> Path:
    """Named for the campaign's place on disk: a file too damaged to read has nothing else."""
    resolved = campaign.resolve()
    digest = hashlib.sha256(bytes(resolved)).hexdigest()[:10]
    return home.backups_folder() / f"{safe_stem(resolved.stem)}-{digest}"


def new_backup(campaign: Path, occasion: Occasion) -> Backup:
    now = datetime.now(UTC)
    folder = make_folder(folder_for(campaign))
    return Backup(folder / f"{now:{_STAMP}}-{occasion}.tableside", now, occasion)


def back_up(campaign: Path, occasion: Occasion) -> Backup:
    """Safe on any thread, as it uses a connection of its own."""
    backup = new_backup(campaign, occasion)
    with explaining(campaign), closing(connect(campaign)) as source:
        copy_database(source, campaign, backup.path)
    for spare in surplus(backups_in(backup.path.parent), backup.taken):
        with suppress(OSError):
            spare.path.unlink()
    return backup


def copy_database(source: sqlite3.Connection, source_path: Path, target: Path) -> None:
    """Copy in steps, so that play can go on, and refuse to pass damage along."""
    with replacing(target) as scratch, explaining(target), closing(connect(scratch)) as copy:
        copy.execute("PRAGMA journal_mode=OFF")
        try:
            source.backup(copy, pages=_PAGES_A_STEP, sleep=0.005)
            verdict = copy.execute("PRAGMA quick_check(1)").fetchone()[0]
        except sqlite3.OperationalError:
            raise
        except sqlite3.DatabaseError as error:
            verdict = str(error)
        if verdict != "ok":
            raise DamagedFile(f"{source_path.name} is damaged ({' '.join(verdict.split())}).")


def backups_in(folder: Path) -> list[Backup]:
    """Newest first."""
    found = []
    for path in folder.glob("*.tableside"):
        if match := _NAME.fullmatch(path.name):
            with suppress(ValueError):
                taken = datetime.strptime(match[1], _STAMP).replace(tzinfo=UTC)
                found.append(Backup(path, taken, Occasion(match[2])))
    return sorted(found, key=lambda backup: backup.taken, reverse=True)


def surplus(backups: Iterable[Backup], now: datetime) -> list[Backup]:
    """The routine backups that thinning removes. The others are kept for good."""
    routine = (b for b in backups if b.occasion in (Occasion.OPENING, Occasion.PLAY))
    periods_kept = set()
    spare = []
    for backup in sorted(routine, key=lambda backup: backup.taken)[:-ALWAYS_KEPT]:
        period = next(period for age, period in _THINNING if now - backup.taken <= age)
        slot = period, backup.taken.timestamp() // period.total_seconds()
        if slot in periods_kept:
            spare.append(backup)
        periods_kept.add(slot)
    return spare
