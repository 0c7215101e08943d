"""Undo and redo, by replaying images of the rows that each step changed.

Triggers capture the images, so cascades are seen too and no feature writes its own inverse.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import Table, bindparam, delete, insert, select, update

from app.core.changes import Changes
from app.errors import Refusal
from app.store import rows, schema
from app.store.database import Database
from app.store.schema import CHANGES, STEPS

MAX_STEPS = 2000

_NEXT_UNDO = select(STEPS).where(~STEPS.c.undone).order_by(STEPS.c.id.desc()).limit(1)
_NEXT_REDO = select(STEPS).where(STEPS.c.undone).order_by(STEPS.c.id).limit(1)
_DROP_REDO = delete(STEPS).where(STEPS.c.undone)
_DROP_OLD = delete(STEPS).where(STEPS.c.id <= bindparam("last"))
_DROP_STEP = delete(STEPS).where(STEPS.c.id == bindparam("step"))
_IMAGES = select(
    CHANGES.c.table_name, CHANGES.c.row_id, CHANGES.c.old_row, CHANGES.c.new_row
).where(CHANGES.c.step_id == bindparam("step"))
_ADD_STEP, _ADD_CHANGES = insert(STEPS), insert(CHANGES)


@dataclass(frozen=True)
class Change:
    table_name: str
    row_id: str
    old_row: str | None
    new_row: str | None


class History:
    def __init__(self, database: Database) -> None:
        self._database = database
        database.sql("CREATE TEMP TABLE captured (table_name, row_id, old_row, new_row)")
        for table in schema.UNDOABLE_TABLES:
            for trigger in _capturing_triggers(table):
                database.sql(trigger)

    @property
    def undo_name(self) -> str | None:
        step = self._database.execute(_NEXT_UNDO).first()
        return step.name if step else None

    @property
    def redo_name(self) -> str | None:
        step = self._database.execute(_NEXT_REDO).first()
        return step.name if step else None

    def take_captured(self) -> list[Change]:
        """The net effect of the writes since the last call."""
        captured = self._database.sql("SELECT * FROM captured ORDER BY rowid")
        self._database.sql("DELETE FROM captured")
        return _net(Change(*row) for row in captured)

    def record(self, name: str, changes: list[Change], *, merge: bool) -> bool:
        """Add a step, or fold it into the last. False if the two cancel out and are dropped."""
        self._database.execute(_DROP_REDO)
        if merge and (last := self._database.execute(_NEXT_UNDO).first()):
            changes = _net([*self._images(last.id), *changes])
            self._database.execute(_DROP_STEP, {"step": last.id})
        if not changes:
            return False
        step_id = self._database.execute(_ADD_STEP, {"name": name, "undone": False}).lastrowid
        self._database.execute(_ADD_CHANGES, [{"step_id": step_id, **vars(c)} for c in changes])
        self._database.execute(_DROP_OLD, {"last": step_id - MAX_STEPS})
        return True

    def undo(self) -> str:
        return self._replay(undoing=True)

    def redo(self) -> str:
        return self._replay(undoing=False)

    def clear(self) -> None:
        self._database.execute(delete(STEPS))

    def drop_unused_portraits(self) -> None:
        portrait = schema.PORTRAITS.c.id
        shown = select(schema.CHARACTERS).where(schema.CHARACTERS.c.portrait_id == portrait)
        remembered = select(CHANGES).where(
            CHANGES.c.table_name == schema.CHARACTERS.name,
            CHANGES.c.old_row.contains(portrait) | CHANGES.c.new_row.contains(portrait),
        )
        unused = delete(schema.PORTRAITS).where(~shown.exists(), ~remembered.exists())
        self._database.execute(unused)

    def _images(self, step_id: int) -> list[Change]:
        found = self._database.execute(_IMAGES, {"step": step_id})
        return [Change(**row) for row in found.mappings()]

    def _replay(self, *, undoing: bool) -> str:
        step = self._database.execute(_NEXT_UNDO if undoing else _NEXT_REDO).first()
        if step is None:
            raise Refusal(f"There is nothing to {'undo' if undoing else 'redo'}.")
        wanted = [(c, c.old_row if undoing else c.new_row) for c in self._images(step.id)]
        for change, image in sorted(wanted, key=lambda pair: _replay_order(*pair)):
            table = schema.TABLES[change.table_name]
            if image is None:
                self._database.execute(delete(table).where(table.c.id == change.row_id))
            else:
                self._database.upsert(table, [_row_from(image, step.name)])
        self._database.execute(update(STEPS).where(STEPS.c.id == step.id).values(undone=undoing))
        return str(step.name)


def summarize(changes: Iterable[Change]) -> Changes:
    ids, kinds, listing, rules = set(), set(), False, False
    for change in changes:
        ids.add(change.row_id)
        if change.table_name in (schema.SETTINGS.name, schema.RULE_TABLES.name):
            rules = True
        elif change.table_name == schema.JOURNAL.name:
            kinds.add(rows.kind_of(change.table_name, {}))
        else:
            old, new = (rows.from_json(row or "{}") for row in (change.old_row, change.new_row))
            kinds.add(rows.kind_of(change.table_name, new or old))
            listing = listing or any(
                old.get(name) != new.get(name) for name in schema.LISTED_COLUMNS
            )
    return Changes(frozenset(ids), frozenset(kinds), listing=listing, rules=rules)


def _replay_order(change: Change, image: str | None) -> int:
    if image is not None:
        return 1
    # A journal entry frees its place in the search index first. Other deletions go last, so
    # that their cascades miss the rows that were moved out of the way.
    return 0 if change.table_name == schema.JOURNAL.name else 2


def _row_from(image: str, step_name: str) -> dict[str, object]:
    try:
        return rows.from_json(image)
    except Refusal as refusal:
        raise Refusal(f'The history of "{step_name}" is damaged: {refusal}') from refusal


def _net(changes: Iterable[Change]) -> list[Change]:
    """Each row's first and last image, leaving out the rows that end as they began."""
    net: dict[tuple[str, str], Change] = {}
    for change in changes:
        key = change.table_name, change.row_id
        net[key] = Change(*key, net.get(key, change).old_row, change.new_row)
    return [change for change in net.values() if change.old_row != change.new_row]


def _capturing_triggers(table: Table) -> Iterable[str]:
    def image(row: str) -> str:
        # JSON cannot hold a blob, which only damage puts here; the row must still be deletable.
        values = (
            f"'{c.name}', iif(typeof({row}.{c.name}) = 'blob', '', {row}.{c.name})" for c in table.c
        )
        return f"json_object({', '.join(values)})"

    for event, row_id, old, new in (
        ("INSERT", "new.id", "NULL", image("new")),
        ("UPDATE", "new.id", image("old"), image("new")),
        ("DELETE", "old.id", image("old"), "NULL"),
    ):
        yield (
            f"CREATE TEMP TRIGGER capture_{event}_{table.name} AFTER {event} ON main.{table.name}"
            f" BEGIN INSERT INTO captured VALUES ('{table.name}', {row_id}, {old}, {new}); END"
        )
