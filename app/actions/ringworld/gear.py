"""Giving, changing and taking belongings."""

from app.actions import Edit
from app.systems.ringworld.being import Being, Item, ItemKind, Place
from app.systems.ringworld.explorer import Explorer
from app.systems.ringworld.game import GAME
from app.systems.ringworld.random_explorer import starter_kit
from app.systems.ringworld.supplies import with_packs_linked


def add_item(edit: Edit, being_id: str, kind: ItemKind, name: str) -> Item:
    """Gear may have any name. Weapons and armor need their figures, so are from the catalog."""
    being = edit.read.get(Being, being_id)
    if kind is not ItemKind.GEAR:
        name = edit.read.rules(GAME).pack.table(kind.table)[name].name
    place = Place.PACKED if kind is ItemKind.GEAR else Place.WORN
    item = Item.parse({"kind": kind, "name": name, "place": place})
    given = being.but(items=[*being.items, item])
    edit.put(with_packs_linked(given, edit.read.rules(GAME).pack, only=item))
    edit.describe(f"Give {being.name} {item.name}")
    return item


def add_starter_kit(edit: Edit, explorer_id: str) -> None:
    explorer = edit.read.get(Explorer, explorer_id)
    kit = starter_kit(explorer.species_row(edit.read.rules(GAME).pack))
    edit.put(
        with_packs_linked(explorer.but(items=explorer.items + kit), edit.read.rules(GAME).pack)
    )
    edit.describe(f"Give {explorer.name} a starter kit")


def change_item(edit: Edit, being_id: str, item_id: str, field: str, value: object) -> None:
    being = edit.read.get(Being, being_id)
    item = being.item(item_id)
    edit.put(being.with_item(item.but(**{field: value})))
    edit.describe(f"Change the {field} of {being.name}'s {item.name}", merge=f"{item_id}.{field}")


def remove_item(edit: Edit, being_id: str, item_id: str) -> None:
    being = edit.read.get(Being, being_id)
    edit.describe(f"Take {being.item(item_id).name} from {being.name}")
    kept = (item for item in being.items if item.id != item_id)
    edit.put(being.but(items=[i.but(pack_id=None) if i.pack_id == item_id else i for i in kept]))
