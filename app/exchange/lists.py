"""The layout of a GM's list of weapons, skills or people, guessed from home-made headers."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from app.core.foreign import ListTarget
from app.exchange.sheets import Sheet, SheetRow
from app.exchange.tables.columns import roll_column, weight_column
from app.exchange.tables.ranges import die_in

PROSE_COLUMNS = {"name", "description", "notes"}
_HEADER_WITHIN = 12
_HEADS_A_SERIAL_NUMBER = {"#", "id", "no", "no.", "nr", "nr."}
_BRACKETED = re.compile(r"[(\[][^()\[\]]*[)\]]")
_UNITS = ("kg", "lb", "lbs", "g", "m", "ft", "in")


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
        free = (c for c in range(len(header.cells)) if c not in columns and _may_name(header, c))
        if (first := next(free, None)) is not None:
            columns[first] = "name"
    return ListLayout(sheet, system, target, header_at, columns)


def guess_layouts(sheet: Sheet, targets: Sequence[tuple[str, ListTarget]]) -> list[ListLayout]:
    """The likeliest, or none if the sheet looks more like a random table than any list."""
    if not sheet.rows or weight_column(sheet) is not None:
        return []
    layouts = [layout_for(sheet, *each) for each in targets]
    most = max(map(_evidence, layouts), default=0)
    best = [each for each in layouts if _evidence(each) == most and each.header.filled > 1]
    if not most or not best or _is_rolled_on(best[0]):
        return []
    # The earlier game is the likelier, and then the plainer target.
    systems = [system for system, _ in targets]
    return sorted(best, key=lambda each: (systems.index(each.system), len(each.target.columns)))


def _evidence(layout: ListLayout) -> int:
    """A point for each column of figures, and one for being called what the target is."""
    figures = len(set(layout.columns.values()) - PROSE_COLUMNS)
    above = (text for row in layout.sheet.rows[: layout.header_at + 1] for text in row.texts)
    noun = layout.target.title.lower().removesuffix("s")
    is_called_so = noun in " ".join([layout.sheet.name, *above]).lower()
    has_headers = figures > 0 or len(_match(layout.header, layout.target)) > 1
    return figures + is_called_so if has_headers else 0


def _is_rolled_on(layout: ListLayout) -> bool:
    if (column := roll_column(layout.sheet)) is None:
        return False
    title = layout.header.cell(column).lower()
    is_figure = layout.columns.get(column, "name") not in PROSE_COLUMNS
    if title in _HEADS_A_SERIAL_NUMBER or is_figure:
        return False
    return die_in(title) is not None or _evidence(layout) < 2


def _may_name(header: SheetRow, column: int) -> bool:
    return header.cell(column).lower() not in ("", *_HEADS_A_SERIAL_NUMBER)


def _match(header: SheetRow, target: ListTarget) -> dict[int, str]:
    """The target's key for each column that it knows. Of two alike, the first is taken."""
    plain = [_plain(cell) for cell in header.cells]
    columns: dict[int, str] = {}
    for key, wanted in target.columns.items():
        spellings = (_plain(wanted.title), *wanted.synonyms)
        alike = (at for each in spellings for at, title in enumerate(plain) if title == each)
        if (found := next((at for at in alike if at not in columns), None)) is not None:
            columns[found] = key
    return columns


def _plain(header: str) -> str:
    """In lower case, without units or punctuation."""
    words = re.findall(r"[^\W_]+", _BRACKETED.sub(" ", header[:100]).lower())
    return " ".join(words[:1] + [word for word in words[1:] if word not in _UNITS])
