"""A random table in plain text, whatever separates the rolls from the results."""

import re
from itertools import pairwise

from app.errors import Refusal
from app.exchange.sheets import DELIMITERS, Sheet, SheetRow, split_text
from app.exchange.tables.assembly import Draft
from app.exchange.tables.from_cells import numbered_table, roll_column, rolls_in, unnumbered_table
from app.exchange.tables.ranges import parse_span

# "2 or less" and "01 - 05" are three words each.
_MOST_WORDS_OF_A_ROLL = 3
_NO_DELIMITER = "\x1f"


def text_table(name: str, text: str) -> Draft:
    lines = split_text(name, text, _NO_DELIMITER)
    if not lines.rows:
        raise Refusal("It is empty.")
    ways = [_split_or_nothing(name, text, delimiter) for delimiter in DELIMITERS]
    spaced = Sheet(name, [_split_after_roll(row) for row in lines.rows])
    if _counts_up(spaced):
        ways.append(spaced)
    numbered = [(sheet, column) for sheet in ways if (column := roll_column(sheet)) is not None]
    if numbered:
        return numbered_table(*max(numbered, key=lambda way: rolls_in(*way)))
    rows = [SheetRow(row.number, row.cells[0].rstrip("\t;, ").split("\t")) for row in lines.rows]
    if not (rows := [row for row in rows if row.filled]):
        raise Refusal("It is empty.")
    return unnumbered_table(name, rows)


def _split_or_nothing(name: str, text: str, delimiter: str) -> Sheet:
    try:
        return split_text(name, text, delimiter) if delimiter in text else Sheet(name, [])
    except Refusal:
        return Sheet(name, [])


def _split_after_roll(row: SheetRow) -> SheetRow:
    line = row.cells[0].strip()
    gaps = list(re.finditer(r"\s+|(?<=[0-9][.):])(?=[^\W\d])", line[:40]))[:_MOST_WORDS_OF_A_ROLL]
    for gap in reversed(gaps):
        span = parse_span(roll := line[: gap.start()])
        # In "1 - A wolf" the dash only separates, and "5 May Day" is no date.
        if span and not roll.endswith(("-", "–", "—")) and not (span.was_date and " " in roll):
            return SheetRow(row.number, [roll, re.sub(r"^[-–—:=]\s+", "", line[gap.end() :])])
    return SheetRow(row.number, [line])


def _counts_up(sheet: Sheet) -> bool:
    """Whether the leading numbers are rolls, and not the "3" of "3 goblins"."""
    spans = [span for row in sheet.rows if row.filled > 1 and (span := parse_span(row.cells[0]))]
    if any(span.low != span.high for span in spans):
        return True
    numbers = [span.low or 0 for span in spans]
    rising = sum(before < after for before, after in pairwise(numbers))
    is_complete = len(numbers) > 2 and sorted(numbers) == list(range(1, len(numbers) + 1))
    return is_complete or (len(numbers) > 1 and rising >= 0.8 * (len(numbers) - 1))
