"""A GM's list of characters, with a column for each attribute."""

import re

from app.core.foreign import ListColumn, ListRow, ListTarget
from app.errors import Refusal
from app.systems.mythic.character import MythicCharacter
from app.systems.mythic.pack import MythicRules
from app.systems.mythic.rank import Raw


def npc_list(rules: MythicRules) -> ListTarget:
    columns = {
        "name": ListColumn("Name", ("character", "npc")),
        "description": ListColumn("Summary", ("description", "concept")),
        **{_key(name): ListColumn(name) for name in rules.pack.attributes.names},
        "abilities": ListColumn("Abilities"),
        "notes": ListColumn("Notes"),
    }
    return ListTarget("Mythic characters", columns, _character)


def _key(attribute: str) -> str:
    return f"attribute {attribute}"


def _character(row: ListRow, rules: MythicRules) -> MythicCharacter:
    names = rules.pack.attributes.names
    if missing := [name for name in names if _key(name) not in row.values]:
        row.remarks.append(f"took Average for {', '.join(missing)}.")
    return MythicCharacter.parse(
        {
            "name": row.values["name"],
            "summary": row.values.get("description", ""),
            "attributes": {name: row.values.get(_key(name), Raw.AVERAGE) for name in names},
            "abilities": _abilities(row.values.get("abilities", "")),
            "notes": row.text("notes"),
        }
    )


def _abilities(text: str) -> dict[str, str]:
    pairs = [item.partition(":") for item in re.split(r"[,;\n]", text) if item.strip()]
    for name, colon, _ in pairs:
        if not colon:
            raise Refusal(f'"{name.strip()[:40]}" needs a rank, as in "Stealth: High".')
    return {name: rank for name, _, rank in pairs}
