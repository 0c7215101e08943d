"""A GM's list of weapons, skills or people: one row a thing, under home-made headers."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from app.core.entities import Entity
from app.core.foreign import ListRow, ListTarget
from app.core.pack import Row
from app.errors import Refusal
from app.exchange.cells import read_cell
from app.exchange.sheets import Sheet, SheetRow
from app.exchange.tables.from_cells import roll_column
from app.exchange.tables.ranges import die_in

_HEADER_WITHIN = 12
_PROSE_COLUMNS = {"name", "description", "notes"}


@dataclass(frozen=True)
class ListLayout:
    """How a sheet is to be read. The GM can change it in the preview."""

    sheet: Sheet
    system: str
    target: ListTarget
    # The header's place among the sheet's rows.
    header_at: int
    # The target's column for each of the sheet's. The others are kept as notes.
    columns: Mapping[int, str]

    @property
    def header(self) -> SheetRow:
        return self.sheet.rows[self.header_at]

    @property
    def width(self) -> int:
        return max(len(row.cells) for row in self.sheet.rows[self.header_at :])


def layout_for(sheet: Sheet, system: str, target: ListTarget) -> ListLayout:
    """The best guess, given what the sheet is a list of."""
    guesses = [_match(row, target) for row in sheet.rows[:_HEADER_WITHIN]]
    header_at = max(range(len(guesses)), key=lambda at: (len(guesses[at]), sheet.rows[at].filled))
    header, columns = sheet.rows[header_at], guesses[header_at]
    if "name" not in columns.values():
        free = (c for c in range(len(header.cells)) if header.cell(c) and c not in columns)
        columns |= dict.fromkeys(list(free)[:1], "name")
    return ListLayout(sheet, system, target, header_at, columns)


def guess_layout(sheet: Sheet, targets: Iterable[tuple[str, ListTarget]]) -> ListLayout | None:
    """None if the sheet looks more like a random table than like any of these lists."""

    def evidence(layout: ListLayout) -> float:
        figures = len(set(layout.columns.values()) - _PROSE_COLUMNS)
        above = " ".join(" ".join(row.cells) for row in sheet.rows[: layout.header_at + 1])
        named = layout.target.title.lower().removesuffix("s") in f"{sheet.name} {above}".lower()
        # Of two targets that explain as many columns, the plainer one is the likelier.
        return figures and figures + named - len(layout.target.columns) / 100

    if not sheet.rows:
        return None
    best = max((layout_for(sheet, *each) for each in targets), key=evidence, default=None)
    if best is None or not evidence(best) or best.header.filled < 2:
        return None
    rolls = roll_column(sheet)
    if rolls is not None and (die_in(best.header.cell(rolls)) or evidence(best) < 1.5):
        return None
    return best


def read_list(layout: ListLayout, rules: object) -> tuple[list[Row | Entity], list[str]]:
    """The good rows, and what was left out or assumed, by row number."""
    things: list[Row | Entity] = []
    notes: list[str] = []
    first_seen: dict[str, int] = {}
    for row in layout.sheet.rows[layout.header_at + 1 :]:
        if [cell.strip() for cell in row.cells] == [cell.strip() for cell in layout.header.cells]:
            continue
        try:
            read = _read_row(row, layout)
            thing = layout.target.build(read, rules)
            name = read.values["name"]
            if (
                layout.target.table
                and first_seen.setdefault(name.casefold(), row.number) != row.number
            ):
                raise Refusal(f"{name} is already in row {first_seen[name.casefold()]}.")
        except Refusal as refusal:
            notes.append(f"Row {row.number} was left out: {refusal}")
        else:
            things.append(thing)
            notes += [f"Row {row.number}, {name}: {remark}" for remark in read.remarks]
    return things, notes


def _read_row(row: SheetRow, layout: ListLayout) -> ListRow:
    read, header = ListRow({}, []), layout.header
    if layout.sheet.delimiter and any(map(str.strip, row.cells[len(header.cells) :])):
        row = _rejoined(row, layout)
    for column in range(len(row.cells)):
        title, text = header.cell(column), row.cell(column)
        if (key := layout.columns.get(column)) is None:
            read.extras += [f"{title}: {text}" if title else text] if text.strip("-–— ") else []
            continue
        try:
            value = read_cell(text, layout.target.columns[key], title)
        except Refusal as refusal:
            raise Refusal(f"{title or layout.target.columns[key].title}: {refusal}") from refusal
        if value is not None:
            read.values[key] = value
    if "name" not in read.values:
        raise Refusal("it has no name.")
    if len(row.cells) == 1 and header.filled > 1 and layout.sheet.delimiter:
        raise Refusal(f'"{row.cell(0)[:40]}" looks like a heading or a remark.')
    read.values["name"] = " ".join(read.values["name"].split())
    return read


def _rejoined(row: SheetRow, layout: ListLayout) -> SheetRow:
    """More cells than headers is safe to mend only where prose comes last."""
    last = len(layout.header.cells) - 1
    if layout.columns.get(last, "notes") not in _PROSE_COLUMNS:
        raise Refusal(f"it has {len(row.cells)} cells under {last + 1} headers.")
    return SheetRow(row.number, [*row.cells[:last], layout.sheet.delimiter.join(row.cells[last:])])


def _match(header: SheetRow, target: ListTarget) -> dict[int, str]:
    columns: dict[int, str] = {}
    for key, wanted in target.columns.items():
        headers = {
            _plain(cell): at
            for at, cell in reversed(list(enumerate(header.cells)))
            if at not in columns
        }
        spellings = (_plain(wanted.title), *wanted.synonyms)
        if (
            found := next((headers[each] for each in spellings if each in headers), None)
        ) is not None:
            columns[found] = key
    return columns


def _plain(header: str) -> str:
    """In lower case, without units or punctuation."""
    words = re.findall(r"[^\W_]+", re.sub(r"[(\[][^()\[\]]*[)\]]", " ", header[:100]).lower())
    units = ("kg", "lb", "lbs", "g", "m", "ft", "in")
    return " ".join(words[:1] + [word for word in words[1:] if word not in units])
