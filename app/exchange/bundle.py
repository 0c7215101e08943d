"""Campaign material on its way in or out, whatever file it came from."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from app.core.entities import Entity, Settings, new_id
from app.core.pack import Row, Table


@dataclass
class Bundle:
    entities: list[Entity] = field(default_factory=list)
    # Image files, by the `portrait_id` that characters give.
    portraits: dict[str, bytes] = field(default_factory=dict)
    # By game.
    settings: dict[str, Settings] = field(default_factory=dict)
    # By game, then by table.
    packs: dict[str, dict[str, Table[Any]]] = field(default_factory=dict)
    # Rows to add to a pack, by game and table.
    rows: dict[tuple[str, str], list[Row]] = field(default_factory=dict)


def with_fresh_ids(entities: Collection[Entity], ids: Collection[str]) -> list[Entity]:
    """Give new ids in place of `ids`, keeping the links among `entities` whole."""
    if not ids:
        return list(entities)
    fresh = {old: new_id() for old in ids}
    return [entity.parse(_relinked(entity.model_dump(), fresh)) for entity in entities]


def links(entity: Entity) -> Iterator[tuple[str, str]]:
    """The links that the file itself enforces, as field names with their ids."""
    for name in ("party_id", "owner_id", "parent_id", "character_id"):
        if (target := getattr(entity, name, None)) is not None:
            yield name, target


def _relinked(value: Any, fresh: Mapping[str, str], key: str = "") -> Any:
    if isinstance(value, dict):
        return {name: _relinked(item, fresh, str(name)) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [_relinked(item, fresh, key) for item in value]
    if isinstance(value, str) and (key == "id" or key.endswith(("_id", "_ids"))):
        return fresh.get(value, value)
    return value
