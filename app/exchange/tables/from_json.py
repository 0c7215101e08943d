"""Random tables as Foundry and the Mythic apps save them, told apart by their fields."""

from typing import Any

from app.core.values import MAX_COUNT
from app.dice.expression import parse
from app.errors import Refusal
from app.exchange import limits
from app.exchange.markup import from_foundry
from app.exchange.tables.assembly import Draft, DraftRow
from app.exchange.tables.ranges import Span


def json_tables(name: str, data: object) -> list[Draft]:
    """Empty if the data is no table that we know."""
    items = data if isinstance(data, list) else [data]
    if items and all(isinstance(item, str) for item in items):
        return [_entries(name, items)]
    limits.require_within(len(items), limits.MAX_TABLES, "tables")
    return [draft for item in items if isinstance(item, dict) for draft in _drafts(name, item)]


def _drafts(file_name: str, item: dict[str, Any]) -> list[Draft]:
    name = _text(item, "displayName") or _text(item, "name") or file_name
    if isinstance(item.get("results"), list):
        return [_foundry(name, item)]
    lists = [
        item[key]
        for key in ("entries", "entries2")
        if isinstance(item.get(key), list) and item[key]
    ]
    if len(lists) == 2:
        # The app draws a word from each list, so a third table does the same.
        halves = [_entries(f"{name} {number}", each) for number, each in enumerate(lists, start=1)]
        pair = DraftRow(1, None, " ".join(f"[[{half.name}]]" for half in halves))
        return [*halves, Draft(name, rows=[pair])]
    return [_entries(name, each) for each in lists]


def _entries(name: str, entries: list[Any]) -> Draft:
    limits.require_within(len(entries), limits.MAX_ROWS, "rows")
    draft = Draft(name, literal=True)
    ranged = any(isinstance(entry, dict) for entry in entries)
    for number, entry in enumerate(entries, start=1):
        if ranged:
            _add_ranged(draft, number, entry, _text(entry, "result"))
        elif isinstance(entry, str | int | float) and str(entry).strip():
            draft.rows.append(DraftRow(number, None, str(entry).strip()))
        else:
            draft.notes.append(f"Row {number} was left out: it has no text.")
    return draft


def _foundry(name: str, item: dict[str, Any]) -> Draft:
    limits.require_within(len(item["results"]), limits.MAX_ROWS, "rows")
    draft = Draft(name, description=from_foundry(_text(item, "description")), literal=True)
    if formula := _text(item, "formula"):
        try:
            draft.formula = str(parse(formula))
        except Refusal as refusal:
            draft.notes.append(f"{refusal} Its dice were worked out from its ranges instead.")
    for number, result in enumerate(item["results"], start=1):
        title = from_foundry(_text(result, "text") or _text(result, "name"))
        description = from_foundry(_text(result, "description"))
        sources = ("documentUuid", "documentCollection", "collection")
        if title and any("RollTable" in _text(result, key) for key in sources):
            title = f"[[{title}]]"
        _add_ranged(draft, number, result, title or description, description if title else "")
    return draft


def _add_ranged(draft: Draft, number: int, item: object, text: str, description: str = "") -> None:
    ends = item.get("range") if isinstance(item, dict) else None
    if isinstance(ends, list) and len(ends) in (1, 2) and all(map(_is_roll, ends)):
        draft.rows.append(DraftRow(number, Span(int(ends[0]), int(ends[-1])), text, description))
    else:
        draft.notes.append(f"Row {number} was left out: its range is not two whole numbers.")


def _is_roll(end: object) -> bool:
    return isinstance(end, int | float) and abs(end) <= MAX_COUNT and end == int(end)


def _text(item: object, key: str) -> str:
    value = item.get(key) if isinstance(item, dict) else None
    return str(value).strip()[: limits.MAX_CELL] if isinstance(value, str | int | float) else ""
