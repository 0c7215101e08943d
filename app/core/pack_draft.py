"""A pack's table while it is being edited. It may be invalid for a while, as between two cells."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from pydantic import BaseModel

from app.core.entities import unused_name
from app.core.pack import Pack, Row, Standing, Table, references
from app.core.pack_fields import blank_row
from app.errors import Refusal


@dataclass(frozen=True)
class RuleChange:
    """New tables for a pack, and the rows that they rename, which sheets must follow."""

    system: str
    description: str
    tables: Mapping[str, Table[Any]]
    # Each is a table, an old name and a new one.
    renames: tuple[tuple[str, str, str], ...] = field(default=())


class DraftRow(BaseModel):
    # Its name in the pack, or None if it is new.
    was: str | None
    fields: dict[str, Any]

    @property
    def name(self) -> str:
        return str(self.fields.get("name", ""))

    def claim(self) -> None:
        """Mark it as the GM's own figure."""
        self.fields["standing"] = Standing.OWN.value


class Draft(BaseModel):
    system: str
    key: str
    standing: Standing
    rows: list[DraftRow]

    @classmethod
    def of(cls, system: str, key: str, table: Table[Row]) -> "Draft":
        rows = [DraftRow(was=row.name, fields=row.model_dump(mode="json")) for row in table.rows]
        return cls(system=system, key=key, standing=table.standing, rows=rows)

    def standing_of(self, row: DraftRow) -> Standing:
        return Standing(row.fields.get("standing") or self.standing)

    def add_row(self, pack: Pack, like: DraftRow | None) -> int:
        """Add a copy of a row after it, or else a blank one at the end. Gives its position."""
        blank = DraftRow(was=None, fields=blank_row(pack.contents()[self.key].row_type, pack))
        row = DraftRow(was=None, fields=(like or blank).model_copy(deep=True).fields)
        row.fields["name"] = unused_name("New entry", {each.name for each in self.rows})
        row.claim()
        position = self.rows.index(like) + 1 if like else len(self.rows)
        self.rows.insert(position, row)
        return position

    def reset_row(self, row: DraftRow, defaults: Table[Row]) -> None:
        if (default := defaults.find(row.name) or defaults.find(row.was or "")) is None:
            raise Refusal(f"{row.name} is your own, so it has no default.")
        standing = defaults.standing_of(default)
        row.fields = default.but(
            standing=default.standing if standing is self.standing else standing
        ).model_dump(mode="json")

    def as_change(self, pack: Pack) -> RuleChange:
        """Refuses, naming the row and the field, if the pack would not be valid."""
        info = pack.contents()[self.key]
        rows = [info.row_type.parse(row.fields, row.name or "A row") for row in self.rows]
        tables = {self.key: pack.table(self.key).but(standing=self.standing, rows=rows)}
        names = zip((row.was for row in self.rows), rows, strict=True)
        renames = {was.casefold(): (was, row.name) for was, row in names if was and was != row.name}
        for key, other in pack.contents().items():
            fields = [
                name for name, table in references(other.row_type).items() if table == self.key
            ]
            if fields and renames:
                table = tables.get(key, pack.table(key))
                tables[key] = table.but(
                    rows=[_following(row, fields, renames) for row in table.rows]
                )
        pack.but(**tables).check()
        followed = tuple((self.key, old, new) for old, new in renames.values())
        return RuleChange(self.system, f"Change the table “{info.title}”", tables, followed)


def _following(row: Row, fields: list[str], renames: Mapping[str, tuple[str, str]]) -> Row:
    def follow(value: Any) -> Any:
        if isinstance(value, tuple):
            return [follow(each) for each in value]
        return renames[value.casefold()][1] if value and value.casefold() in renames else value

    return row.but(**{name: follow(getattr(row, name)) for name in fields})
