"""Bringing material into a campaign."""

from collections.abc import Sequence
from pathlib import Path

from app.actions import Edit
from app.core.entities import Character
from app.errors import Refusal
from app.exchange.bundle import Bundle, with_fresh_ids
from app.exchange.document import read_document
from app.exchange.json_text import parse_json
from app.files import read_bytes
from app.systems import registry


def import_files(edit: Edit, paths: Sequence[Path]) -> list[str]:
    report = []
    for path in paths:
        try:
            bundle = read_document(parse_json(read_bytes(path)), edit.read.system)
            report.append(f"{path.name}: {len(import_bundle(edit, bundle, path.name))} imported")
        except Refusal as refusal:
            raise Refusal(f"{path.name} was not imported. {refusal}") from refusal
    return report


def import_bundle(edit: Edit, bundle: Bundle, source: str) -> list[str]:
    """Add a bundle's entities beside what is there, and give their ids."""
    for system, tables in bundle.packs.items():
        edit.put_tables(registry.game(system), tables)
    for system, settings in bundle.settings.items():
        edit.put_settings(registry.game(system), settings)
    stored = edit.add_portraits(bundle.portraits.values()) if bundle.portraits else []
    portrait_ids = dict(zip(bundle.portraits, stored, strict=True))
    taken = edit.read.ids_in_use({entity.id for entity in bundle.entities})
    entities = [
        entity.but(portrait_id=portrait_ids[entity.portrait_id])
        if isinstance(entity, Character) and entity.portrait_id
        else entity
        for entity in with_fresh_ids(bundle.entities, taken)
    ]
    edit.put_all(entities)
    edit.describe(f"Import {source}")
    return [entity.id for entity in entities]
