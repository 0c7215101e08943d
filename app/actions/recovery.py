"""Backing up, restoring and copying a campaign."""

import shutil
from collections.abc import Set
from contextlib import closing, suppress
from pathlib import Path

from app.actions import Campaign
from app.core.explained import counted
from app.errors import DamagedFile, DiskFailure, Refusal
from app.files import cause, make_folder
from app.store import backups
from app.store.backups import Backup, Occasion, back_up
from app.store.opening import opening, require_free
from app.store.verify import has_damage, in_memory

__all__ = [
    "Backup",
    "Occasion",
    "back_up",
    "backups_of",
    "contents_of",
    "latest_sound",
    "rescue",
    "restore",
    "save_copy",
]


def backups_of(path: Path) -> list[Backup]:
    """Those that can be restored, newest first."""
    found = backups.backups_in(backups.folder_for(path))
    return [backup for backup in found if backup.occasion is not Occasion.DAMAGED]


def latest_sound(path: Path, damaged: Set[str]) -> Backup | None:
    """A file with a damaged record still opens, so its newest backups have the damage too."""
    for backup in backups_of(path):
        with suppress(Refusal):
            if not has_damage(backup.path, damaged):
                return backup
    return None


def contents_of(backup: Path) -> str:
    try:
        with opening(backup) as database:
            characters, entries, last = database.sql(
                "SELECT (SELECT count(*) FROM character WHERE owner_id IS NULL),"
                " (SELECT count(*) FROM journal),"
                " (SELECT name FROM history_step WHERE NOT undone ORDER BY id DESC LIMIT 1)"
            )[0]
    except Refusal as refusal:
        return f"Unusable: {refusal}"
    database.close()
    journal = counted(entries, "journal entry", "journal entries")
    held = f"{counted(characters, 'character')}, {journal}"
    return f"{held}. Last: {last}" if last else held


def restore(path: Path, backup: Path) -> None:
    """Put a backup in a closed campaign's place, keeping what is there as a backup too."""
    with closing(in_memory(backup)) as source:
        if path.exists():
            _set_aside(path)
        make_folder(path.resolve().parent)
        backups.copy_database(source.raw, backup, path.resolve())


def rescue(campaign: Campaign) -> None:
    """Back up an open campaign whose file has gone. If it was deleted, closing it is the end."""
    campaign.copy_to(backups.new_backup(campaign.path, Occasion.PLAY).path)


def save_copy(campaign: Campaign, path: Path) -> Backup | None:
    """Copy an open campaign. If its disk is gone, copy the latest backup instead, and say which."""
    require_free(path)
    try:
        campaign.copy_to(path)
    except (DamagedFile, DiskFailure):
        if campaign.is_readable() or not (found := backups_of(campaign.path)):
            raise
        restore(path, found[0].path)
        return found[0]
    return None


def _set_aside(path: Path) -> None:
    try:
        with opening(path) as database:
            back_up(path, Occasion.RESTORE)
        database.close()
    except DamagedFile:
        kept = backups.new_backup(path, Occasion.DAMAGED).path
        journal = path.with_name(f"{path.name}-journal")
        try:
            shutil.copyfile(path, kept)
            # SQLite would play a leftover journal into the restored file.
            if journal.exists():
                shutil.move(journal, f"{kept}-journal")
        except OSError as error:
            raise Refusal(f"{path.name} could not be set aside: {cause(error)}.") from error
