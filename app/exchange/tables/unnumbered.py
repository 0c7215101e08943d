"""Tables with no rolls, where each row has the same chance."""

import re
from itertools import pairwise

from app.exchange import limits
from app.exchange.sheets import SheetRow
from app.exchange.tables.assembly import Draft, DraftRow
from app.exchange.tables.from_cells import PLAIN_HEADER
from app.exchange.tables.ranges import die_in, without_die

_HEADING = re.compile(r"#{1,6} ")
_BULLET = re.compile(r"^[-*•]\s+")
_ONE_DIE = re.compile(r"1?d(\d+|%)\b", re.IGNORECASE)
_OPENS_WITH_A_RANGE = re.compile(r"\d+ ?[-–] ?\d+\b")


def unnumbered_tables(name: str, rows: list[SheetRow]) -> list[Draft]:
    """One for each Markdown heading, or one in all."""
    starts = [at for at, row in enumerate(rows) if at == 0 or _HEADING.match(row.texts[0])]
    limits.require_within(len(starts), limits.MAX_TABLES, "tables")
    sections = [rows[start:end] for start, end in pairwise([*starts, len(rows)])]
    return [_table(name, each) for each in sections if each[1:] or not _is_heading(each[0])]


def equal_rows(rows: list[SheetRow]) -> list[DraftRow]:
    return [DraftRow(row.number, None, _BULLET.sub("", " · ".join(row.texts))) for row in rows]


def _table(name: str, rows: list[SheetRow]) -> Draft:
    draft, top = Draft(name), " · ".join(rows[0].texts)
    if len(rows) > 1 and _is_header(rows[0]):
        if not PLAIN_HEADER.fullmatch(top):
            draft.notes.append(
                f"Row {rows[0].number} was read as a header, and no column as rolls."
            )
        rows = rows[1:]
    elif len(rows) > 1 and _is_title(top, rows[1:]):
        draft.name, draft.formula = without_die(top) or name, die_in(top)
        rows = rows[1:]
    draft.rows = equal_rows(_without_prose(rows, draft))
    if ranged := next((row for row in draft.rows if _OPENS_WITH_A_RANGE.match(row.text)), None):
        draft.notes.append(
            f"Row {ranged.number} begins like a range, but too few rows do, so all get equal odds."
        )
    return draft


def _is_heading(row: SheetRow) -> bool:
    return _HEADING.match(row.texts[0]) is not None


def _is_header(row: SheetRow) -> bool:
    return PLAIN_HEADER.fullmatch(re.split("[,;|]", row.texts[0])[0].strip()) is not None


def _is_title(top: str, others: list[SheetRow]) -> bool:
    if _HEADING.match(top) or top.endswith(":"):
        return True
    # "d6 Rumors" is a title, where "1d6 goblins" above "2d4 rats" is a result.
    return bool(_ONE_DIE.match(top)) and not any(die_in(row.texts[0][:8]) for row in others)


def _without_prose(rows: list[SheetRow], draft: Draft) -> list[SheetRow]:
    """Where most lines have bullets, the others are remarks."""
    bulleted = [row for row in rows if _BULLET.match(row.texts[0])]
    if 2 * len(bulleted) <= len(rows):
        return rows
    for row in rows:
        if not _BULLET.match(row.texts[0]):
            draft.leave_out(row.number, "it has no bullet, unlike the others")
    return bulleted
