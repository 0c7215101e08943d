"""Checking a campaign file and every record in it, without changing a byte."""

import sqlite3
from collections.abc import Set
from contextlib import closing
from pathlib import Path

from sqlalchemy import select

from app.core.entities import Character, Entity, system_of
from app.errors import DamagedFile, Refusal
from app.store import migrations, rows, schema
from app.store.campaign import Campaign
from app.store.database import Database, explaining
from app.store.opening import opening
from app.systems import registry


def faults(path: Path) -> list[str]:
    """Everything that is wrong inside a campaign. A file that is none is refused."""
    with closing(in_memory(path)) as database:
        report = [line for (line,) in database.sql("PRAGMA integrity_check")]
        if report != ["ok"]:
            return [f"The file is damaged: {' '.join(line.split())}" for line in report]
        found = [
            f"A row of {table} refers to a missing row of {parent}."
            for table, _, parent, _ in database.sql("PRAGMA foreign_key_check")
        ]
        return found + _record_faults(Campaign(database)) + _history_faults(database)


def has_damage(path: Path, keys: Set[str]) -> bool:
    """Whether any of these records, which are keys of a campaign's `damage`, is damaged here."""
    with closing(Campaign(in_memory(path))) as campaign:
        for system in campaign.systems():
            campaign.rules(registry.game(system))
        for key in keys:
            campaign.find(Entity, key)
        return not keys.isdisjoint(campaign.damage)


def in_memory(path: Path) -> Database:
    """A private copy in the present format, so that looking at an old file never upgrades it."""
    copy = sqlite3.connect(":memory:", isolation_level=None)
    with opening(path) as source, explaining(path):
        source.raw.backup(copy)
        copy.text_factory = source.raw.text_factory
    source.close()
    database = Database(path, copy)
    if database.pragma("user_version") < migrations.format_version():
        migrations.migrate(database)
    return database


def _record_faults(campaign: Campaign) -> list[str]:
    for system in campaign.systems():
        campaign.rules(registry.game(system))
    found = []
    for entity in campaign.all(Entity):
        if isinstance(entity, Character):
            game = registry.game(system_of(entity.KIND))
            try:
                game.derived(entity, campaign.rules(game))
            except Refusal as refusal:
                found.append(f'The totals of "{entity.name}" cannot be worked out: {refusal}')
    return [*campaign.damage.values(), *found]


def _history_faults(database: Database) -> list[str]:
    found = []
    try:
        database.sql(
            "INSERT INTO journal_search (journal_search, rank) VALUES ('integrity-check', 1)"
        )
    except DamagedFile:
        found.append("The journal's search index does not match the journal.")
    for change in database.execute(select(schema.CHANGES)):
        try:
            for image in filter(None, (change.old_row, change.new_row)):
                rows.from_json(image)
        except Refusal as refusal:
            found.append(f"Undo step {change.step_id} is damaged: {refusal}")
    return found
