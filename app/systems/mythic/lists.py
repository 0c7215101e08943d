"""A GM's own list of people, with their ranks as written."""

from app.core.foreign import ListColumn, ListRow, ListTarget
from app.systems.mythic.character import MythicCharacter
from app.systems.mythic.pack import MythicRules


def targets(rules: MythicRules) -> list[ListTarget]:
    columns = {
        "name": ListColumn("Name", ("character", "npc")),
        **{f"attribute {name}": ListColumn(name) for name in rules.pack.attributes.names},
        "summary": ListColumn("Summary", ("concept", "description")),
        "notes": ListColumn("Notes", ("note",)),
    }
    return [ListTarget("Ranked characters", columns, _character)]


def _character(row: ListRow, rules: MythicRules) -> MythicCharacter:
    ranks = {
        name: row.values.get(f"attribute {name}", "Average") for name in rules.pack.attributes.names
    }
    prose = {"summary": row.values.get("summary", ""), "notes": row.text("notes")}
    return MythicCharacter.parse({"name": row.values["name"], "attributes": ranks, **prose})
