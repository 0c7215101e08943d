"""A random table in rows of cells: delimited text, a worksheet, or a Markdown table."""

import re
from dataclasses import replace
from itertools import pairwise

from app.exchange.limits import MAX_COLUMNS
from app.exchange.sheets import Sheet, SheetRow
from app.exchange.tables.assembly import Draft, DraftRow
from app.exchange.tables.ranges import Span, die_in, heads_rolls, parse_span, without_die

_SAYS_NOTHING = re.compile(
    r"(results?|entry|entries|text|outcome|value|item|description|name)?", re.IGNORECASE
)
_DESCRIBES = re.compile(r"descriptions?|details?|notes?", re.IGNORECASE)
# A title and a header come before the first roll. More lines than this are not just that.
_MOST_LINES_ABOVE = 6


def rolls_in(sheet: Sheet, column: int) -> int:
    return sum(row.filled > 1 and parse_span(row.cell(column)) is not None for row in sheet.rows)


def roll_column(sheet: Sheet) -> int | None:
    """The column that holds the ranges, if one does."""
    width = max((len(row.cells) for row in sheet.rows), default=0)
    used = [column for column in range(min(width, 8)) if any(r.cell(column) for r in sheet.rows)]
    for column in used:
        first = _first_roll(sheet, column)
        if first > _MOST_LINES_ABOVE or 2 * rolls_in(sheet, column) <= len(sheet.rows) - first:
            continue
        if rolls_in(sheet, column) == 1 and first > 1:
            continue
        header = sheet.rows[first - 1].cell(column) if first else ""
        # A number beside a result may be a price or a weight, so it takes a header to say not.
        if column == used[0] or (header and heads_rolls(header)):
            return column
    return None


def numbered_table(sheet: Sheet, column: int) -> Draft:
    first = _first_roll(sheet, column)
    above, body = sheet.rows[:first], sheet.rows[first:]
    draft = Draft(sheet.name)
    # A line above the rolls that begins with a digit is a mistyped roll, not a title.
    while above and above[-1].filled > 1 and _is_mistyped_roll(above[-1].cell(column)):
        body.insert(0, above.pop())
    header = above[-1] if above and above[-1].filled > 1 else SheetRow(0, [])
    draft.formula = next(
        filter(None, (die_in(" ".join(row.cells)) for row in reversed(above))), None
    )
    titles = [without_die(row.cells[0] or "".join(row.cells)) for row in above if row is not header]
    paired = _has_low_and_high(body, column)
    starts = [column, *_further_roll_columns(header, column + paired)]
    named = [
        c for c in range(len(header.cells)) if header.cell(c) and not heads_rolls(header.cell(c))
    ]
    if len(named) == 1 and not _SAYS_NOTHING.fullmatch(header.cell(named[0])):
        titles.append(header.cell(named[0]))
    draft.name = next(filter(None, titles), sheet.name)
    draft.description = "\n".join(title for title in titles if title != draft.name)
    for start, end in pairwise([*starts, MAX_COLUMNS]):
        for row in body:
            part = (
                replace(row, cells=[""] * start + row.cells[start:end]) if len(starts) > 1 else row
            )
            if part.filled and [c.strip() for c in row.cells] != [c.strip() for c in header.cells]:
                _add_row(draft, part, header, range(start, start + 1 + paired), sheet.delimiter)
    return draft


def unnumbered_table(name: str, rows: list[SheetRow], *, may_have_title: bool = True) -> Draft:
    """Each row has the same chance."""
    texts = [(row.number, " · ".join(filter(None, map(str.strip, row.cells)))) for row in rows]
    draft = Draft(name)
    top = texts[0][1] if may_have_title and len(texts) > 1 else ""
    # "d6 Rumors" is a title, where "2d6 goblins" is a result.
    titled = re.match(r"1?d(\d+|%)\b", top, re.IGNORECASE) and not any(
        die_in(t[:8]) for _, t in texts[1:]
    )
    if top and (
        titled or top.startswith("# ") or top.endswith(":") or _SAYS_NOTHING.fullmatch(top)
    ):
        texts.pop(0)
        draft.formula = die_in(top)
        draft.name = name if _SAYS_NOTHING.fullmatch(top) else without_die(top.lstrip("# ")) or name
    draft.rows = [DraftRow(number, None, re.sub(r"^[-*•]\s+", "", text)) for number, text in texts]
    return draft


def _first_roll(sheet: Sheet, column: int) -> int:
    rolls = (n for n, r in enumerate(sheet.rows) if r.filled > 1 and parse_span(r.cell(column)))
    return next(rolls, len(sheet.rows))


def _is_mistyped_roll(cell: str) -> bool:
    return cell[:1].isdigit() and die_in(cell) is None and len(cell) < 10


def _has_low_and_high(rows: list[SheetRow], column: int) -> bool:
    pairs = [_paired_span(row, column) for row in rows if row.filled > 1]
    spans = [span for span in pairs if span and span.low is not None and span.high is not None]
    ordered = sorted((span.low or 0, span.high or 0) for span in spans)
    following = sum(
        before[1] < after[0] and after[0] <= after[1] for before, after in pairwise(ordered)
    )
    has_text = any(row.filled > 2 for row in rows)
    return (
        has_text
        and 2 * len(spans) > len(rows)
        and 2 * following >= len(spans) - 1
        and any(r.cell(column + 1) for r in rows)
    )


def _paired_span(row: SheetRow, column: int) -> Span | None:
    low, high = parse_span(row.cell(column)), parse_span(row.cell(column + 1) or row.cell(column))
    return Span(low.low, high.high) if low and high else None


def _further_roll_columns(header: SheetRow, column: int) -> list[int]:
    """A long table is often folded into several pairs of columns under the same die."""
    same = header.cell(column)
    return [c for c in range(column + 2, len(header.cells)) if same and header.cell(c) == same]


def _add_row(draft: Draft, row: SheetRow, header: SheetRow, rolls: range, delimiter: str) -> None:
    span = _paired_span(row, rolls[0]) if len(rolls) > 1 else parse_span(row.cell(rolls[0]))
    if span is None:
        shown = " ".join(row.cell(column) for column in rolls).strip()[:40]
        cause = f'"{shown}" is not a roll or a range' if shown else "it has no roll"
        draft.notes.append(f"Row {row.number} was left out: {cause}.")
        return
    others = [
        column for column in range(len(row.cells)) if column not in rolls and row.cell(column)
    ]
    if not others:
        draft.notes.append(f"Row {row.number} was left out: it has no result.")
        return
    described = [c for c in others[1:] if _DESCRIBES.fullmatch(header.cell(c))]
    text = ""
    for column in (column for column in others if column not in described):
        # With no header of its own, a cell is the rest of a sentence that had a comma in it.
        is_continued = delimiter in (",", ";") and not header.cell(column)
        text += (
            (delimiter + row.cells[column] if is_continued else f" · {row.cell(column)}")
            if text
            else row.cells[column]
        )
    description = "\n".join(row.cell(column) for column in described)
    draft.rows.append(DraftRow(row.number, span, text.strip(), description))
