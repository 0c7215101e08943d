"""Mythic's own pages."""

import json

from ui.session import Place

FATE = Place("mythic.fate_chart")
FIGHT = Place("mythic.fight_page")
ADVENTURE = Place("mythic.adventure_page")


def fate_for(character_id: str, group: str, name: str) -> Place:
    """The Fate Chart, with one of a character's ranks acting."""
    return Place(FATE.kind, json.dumps([character_id, group, name]))


def acting_in(key: str) -> tuple[str, str, str] | None:
    try:
        character_id, group, name = map(str, json.loads(key))
    except (ValueError, TypeError):
        return None
    return character_id, group, name
