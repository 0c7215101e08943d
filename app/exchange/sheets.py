"""Rows of cells, from delimited text or a workbook, each knowing its number in the file."""

import csv
import io
import re
import warnings
import zipfile
from collections import Counter
from dataclasses import dataclass
from datetime import date, time
from itertools import islice
from typing import Any

from app.errors import Refusal
from app.exchange import limits

DELIMITERS = "\t;|,"


@dataclass(frozen=True)
class SheetRow:
    number: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column].strip() if column < len(self.cells) else ""

    @property
    def filled(self) -> int:
        return sum(bool(cell.strip()) for cell in self.cells)


@dataclass(frozen=True)
class Sheet:
    name: str
    # Without the empty ones.
    rows: list[SheetRow]
    # What split the cells, where text may also contain it unquoted.
    delimiter: str = ""


def split_text(name: str, text: str, delimiter: str) -> Sheet:
    # Spreadsheets may say what their delimiter is on a first line.
    lines = [f"{line}\n" for line in re.sub(r"\Asep=.\n", "\n", text).split("\n")]
    limits.require_within(len(lines), limits.MAX_ROWS + 1, "rows")
    rows, start = [], 0
    while start < len(lines):
        cells, used = _record(lines, start, delimiter)
        if any(cell.strip() for cell in cells):
            rows.append(SheetRow(start + 1, cells))
        start += used
    return _checked(Sheet(name, rows, delimiter))


def split_into_columns(name: str, text: str) -> Sheet:
    """By the delimiter that gives the most rows of one width."""

    def regularity(delimiter: str) -> tuple[int, int]:
        head = "\n".join(text.split("\n", 200)[:200])
        try:
            widths = Counter(len(row.cells) for row in split_text(name, head, delimiter).rows)
        except Refusal:
            return 0, 0
        return max(((rows, width) for width, rows in widths.items() if width > 1), default=(0, 0))

    return split_text(name, text, max(DELIMITERS, key=regularity))


def read_workbook(content: bytes) -> list[Sheet]:
    import openpyxl

    try:
        unpacked = sum(each.file_size for each in zipfile.ZipFile(io.BytesIO(content)).infolist())
        limits.require_within(unpacked, limits.MAX_UNPACKED_BYTES, "bytes when unpacked")
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            sheets = [_worksheet(each) for each in book.worksheets if each.sheet_state == "visible"]
    except Refusal:
        raise
    # openpyxl passes on whatever its zip and XML readers raise.
    except Exception as error:
        raise Refusal(f"It is not a readable xlsx workbook ({error}).") from error
    return [sheet for sheet in sheets if sheet.rows]


def _record(lines: list[str], start: int, delimiter: str) -> tuple[list[str], int]:
    """The cells that begin on a line, and how many lines they take."""
    line = lines[start]
    if '"' in line:
        spaced = f'{delimiter} "' in line
        following = (lines[at] for at in range(start, min(len(lines), start + 200)))
        reader = csv.reader(following, delimiter=delimiter, strict=True, skipinitialspace=spaced)
        try:
            return next(reader), reader.line_num
        except csv.Error:
            pass  # The quotation marks are part of the text, as in: "Halt!" says the guard.
    return line.removesuffix("\n").split(delimiter), 1


def _worksheet(worksheet: Any) -> Sheet:
    # The size that a workbook states for itself is often wrong.
    worksheet.reset_dimensions()
    rows = []
    for number, cells in enumerate(islice(worksheet.iter_rows(), 2**20), start=1):
        texts = [_cell_text(cell) for cell in cells[: limits.MAX_COLUMNS + 1]]
        while texts and not texts[-1].strip():
            texts.pop()
        if texts:
            rows.append(SheetRow(number, texts))
            limits.require_within(len(rows), limits.MAX_ROWS, "rows")
    return _checked(Sheet(worksheet.title, rows))


def _cell_text(cell: Any) -> str:
    match value := cell.value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case int() | float() if str(cell.number_format).endswith("%"):
            return f"{value * 100:.10g}%"
        case float():
            # Marked as a decimal beyond doubt: 1.125 is not a thousand and more.
            return re.sub(r"\.\d{3}$", r"\g<0>0", f"{value:.10g}")
        case date():
            return f"{value:%Y-%m-%d}"
        case time():
            return f"{value:%H:%M}"
    return str(value)


def _checked(sheet: Sheet) -> Sheet:
    for row in sheet.rows:
        if row.filled > limits.MAX_COLUMNS:
            raise Refusal(f"Row {row.number} has over {limits.MAX_COLUMNS} columns, the limit.")
        if any(len(cell) > limits.MAX_CELL for cell in row.cells):
            raise Refusal(f"Row {row.number} has a cell of over {limits.MAX_CELL:,} characters.")
    return sheet
