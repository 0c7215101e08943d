"""From rows as they were written to a table that can be rolled."""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from app.core.random_table import RandomTable
from app.core.values import MAX_NAME
from app.dice.odds import extremes
from app.errors import Refusal
from app.exchange.tables.ranges import Span

_DICE = (4, 6, 8, 10, 12, 20, 100, 1000)


@dataclass(frozen=True)
class DraftRow:
    # In the file.
    number: int
    span: Span | None
    text: str
    description: str = ""


@dataclass
class Draft:
    name: str
    formula: str | None = None
    description: str = ""
    rows: list[DraftRow] = field(default_factory=list)
    # What was left out or assumed.
    notes: list[str] = field(default_factory=list)
    # Whether its ranges mean just what they say, as in a file that a program wrote.
    literal: bool = False


@dataclass(frozen=True)
class FoundTable:
    table: RandomTable
    notes: list[str]


def assemble(draft: Draft) -> FoundTable:
    notes, rows = list(draft.notes), _numbered(draft.rows)
    if dates := [str(row.number) for row, span in rows if span.was_date]:
        notes.append(
            f"Dates were read as the ranges that they once were, in rows {', '.join(dates[:20])}."
        )
    for row, span in rows:
        if _is_backwards(span):
            notes.append(
                f"Row {row.number} was left out: its range {span.low}–{span.high} runs backwards."
            )
    rows = [(row, span) for row, span in rows if not _is_backwards(span)]
    if not rows:
        raise Refusal(" ".join([f'"{draft.name}" has no rows to roll on.', *notes[:5]]))
    spans = [span for _, span in rows]
    if not draft.literal and _are_upper_bounds(spans):
        notes.append("Each number was read as the top of its row's range.")
        first = min(extremes(draft.formula or "1")[0], spans[0].high or 0)
        lows = [first, *((span.high or 0) + 1 for span in spans)]
        spans = [Span(low, span.high) for low, span in zip(lows, spans, strict=False)]
    formula = _formula(draft, spans, notes)
    least, most = extremes(formula)
    made = [_row(row, span, least, most) for (row, _), span in zip(rows, spans, strict=True)]
    name = " ".join("".join(c if c >= " " else " " for c in draft.name).split())[:MAX_NAME].strip()
    fields = {"name": name or "Table", "formula": formula, "description": draft.description}
    table = RandomTable.parse(fields | {"rows": sorted(made, key=lambda row: row["low"])})
    if not draft.literal and (overlap := _first_overlap(table)):
        notes.append(f"The ranges {overlap} overlap. A roll there gives both rows.")
    return FoundTable(table, notes)


def _numbered(rows: list[DraftRow]) -> list[tuple[DraftRow, Span]]:
    spans = [row.span or Span(number, number) for number, row in enumerate(rows, start=1)]
    # "00" before "01" is zero, on a table that runs from 00 to 99.
    if len(spans) > 1 and spans[0] == Span(100, 100) and spans[1].low == 1:
        spans[0] = Span(0, 0)
    return list(zip(rows, spans, strict=True))


def _is_backwards(span: Span) -> bool:
    return span.low is not None and span.high is not None and span.low > span.high


def _ends(spans: list[Span]) -> list[int]:
    return [end for span in spans for end in (span.low, span.high) if end is not None]


def _is_d66(spans: list[Span]) -> bool:
    ends = _ends(spans)
    return min(ends) == 11 and max(ends) == 66 and all(1 <= end % 10 <= 6 for end in ends)


def _are_upper_bounds(spans: list[Span]) -> bool:
    if len(spans) < 2 or any(span.low != span.high for span in spans) or _is_d66(spans):
        return False
    steps = [after - before for before, after in pairwise(_ends(spans)[::2])]
    # Mostly consecutive numbers are single rolls, with gaps.
    return (
        min(steps) > 0
        and 2 * sum(step > 1 for step in steps) >= len(steps)
        and (len(steps) > 2 or min(steps) > 1)
    )


def _formula(draft: Draft, spans: list[Span], notes: list[str]) -> str:
    low, high = min(_ends(spans)), max(_ends(spans))
    if all(row.span is None for row in draft.rows):
        if draft.formula and extremes(draft.formula) != (1, high):
            notes.append(f"It names {draft.formula} but has {high} rows, so they get equal odds.")
        return f"1D{high}"
    if draft.formula == "1D100" and (low, high) == (0, 99):
        return "1D100-1"
    if draft.formula:
        return draft.formula
    if any(span.high is None for span in spans):
        high = next((sides for sides in _DICE if sides >= high), high)
    if any(span.low is None for span in spans):
        low = min(low, 1)
    formula = _formula_for(low, high, spans)
    if formula != f"1D{max(_ends(spans))}":
        notes.append(f"It names no dice, so it is rolled with {formula}. You can change that.")
    return formula


def _formula_for(low: int, high: int, spans: list[Span]) -> str:
    if _is_d66(spans):
        return "1D6×10+1D6"
    if 2 <= low <= 4 and high % low == 0 and high // low in _DICE[:6]:
        return f"{low}D{high // low}"
    if low == 1 or (low > 1 and high in _DICE):
        return f"1D{high}"
    return f"1D{high - low + 1}{low - 1:+}"


def _row(row: DraftRow, span: Span, least: int, most: int) -> dict[str, Any]:
    ends = _ends([span])
    low = min(least, *ends) if span.low is None else span.low
    high = max(most, *ends) if span.high is None else span.high
    text, _, described = row.text.partition("###")
    description = "\n".join(filter(None, [described.strip(), row.description]))
    return {"low": low, "high": high, "text": text.strip(), "description": description}


def _first_overlap(table: RandomTable) -> str:
    pairs = pairwise(table.rows)
    return next((f"{a.span} and {b.span}" for a, b in pairs if b.low <= a.high), "")
