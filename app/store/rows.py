"""Entities to rows, and back."""

import json
from collections.abc import Mapping
from typing import Any

from sqlalchemy import Table

from app.core.entities import Character, Entity, Note, Party, Record
from app.core.journal import JournalEntry
from app.core.random_table import RandomTable
from app.errors import Refusal
from app.store import schema
from app.systems.kinds import entity_type

_HOMES: dict[type[Entity], Table] = {
    Character: schema.CHARACTERS,
    Record: schema.RECORDS,
    Party: schema.PARTIES,
    Note: schema.NOTES,
    RandomTable: schema.RANDOM_TABLES,
    JournalEntry: schema.JOURNAL,
}
_ONLY_KIND = {table.name: cls.KIND for cls, table in _HOMES.items()}


def tables_for(cls: type[Entity]) -> list[Table]:
    """The table that holds a class, or all those that hold its subclasses."""
    return [
        table for base, table in _HOMES.items() if issubclass(cls, base) or issubclass(base, cls)
    ]


def kind_of(table_name: str, row: Mapping[Any, Any]) -> str:
    return str(row.get("kind") or _ONLY_KIND.get(table_name, ""))


def encode(entity: Entity, table: Table) -> dict[str, Any]:
    fields = entity.model_dump(mode="json")
    row = {name: fields.pop(name) for name in table.c.keys() if name in fields}  # noqa: SIM118
    if "kind" in table.c:
        row["kind"] = entity.KIND
    if "data" in table.c:
        row["data"] = to_json(fields)
    return row


def decode(table: Table, row: Mapping[Any, Any]) -> Entity:
    fields = {name: value for name, value in row.items() if name not in ("seq", "kind", "data")}
    label = f'"{row["name"]}"' if "name" in row else f"Journal entry {row['seq']}"
    try:
        if "data" in row:
            fields |= from_json(row["data"])
        return entity_type(kind_of(table.name, row)).parse(fields)
    except Refusal as refusal:
        raise Refusal(f"{label} is damaged: {refusal}") from refusal


def to_json(data: Mapping[str, Any]) -> str:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))


def from_json(text: str) -> dict[str, Any]:
    try:
        data = json.loads(text)
    except (ValueError, TypeError, RecursionError):
        data = None
    if not isinstance(data, dict):
        raise Refusal("its data is not readable.")
    return data
