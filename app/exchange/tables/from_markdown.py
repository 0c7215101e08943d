"""The rollable tables among a Markdown page's prose."""

import re
from dataclasses import dataclass, field, replace

from app.core.entities import unused_name
from app.exchange import limits
from app.exchange.markup import from_markdown
from app.exchange.sheets import Sheet, SheetRow
from app.exchange.tables.assembly import Draft
from app.exchange.tables.from_cells import numbered_table, roll_column, unnumbered_table
from app.exchange.tables.ranges import die_in, heads_rolls, parse_span, without_die

_SEPARATOR = re.compile(r"[ |:]*-[-| :]*")
_BLOCK_ID = re.compile(r"\^[\w-]+")


@dataclass
class _Block:
    heading: str
    rows: list[SheetRow] = field(default_factory=list)
    block_id: str = ""


def has_tables(text: str) -> bool:
    lines = [line.strip() for line in text.split("\n")]
    fenced = sum(line.startswith("|") and line.endswith("|") for line in lines)
    return fenced > 1 or any("|" in line and _SEPARATOR.fullmatch(line) for line in lines)


def markdown_tables(name: str, text: str) -> tuple[list[Draft], list[str]]:
    """The tables, and what was passed over."""
    drafts: list[Draft] = []
    passed_over = []
    names: set[str] = set()
    by_block_id = {}
    blocks = _blocks(name, text)
    limits.require_within(len(blocks), limits.MAX_TABLES, "tables")
    for block in blocks:
        if (draft := _draft(block)) is None:
            passed_over.append(
                f"The table at line {block.rows[0].number} has no rolls, and was left out."
            )
            continue
        draft.name = unused_name(re.sub(r"[\[\]]", "", draft.name)[:190], names)
        names.add(draft.name)
        by_block_id[block.block_id.casefold()] = draft.name
        drafts.append(draft)

    def link(match: re.Match[str]) -> str:
        return f"[[{by_block_id.get(match[1].casefold(), match[1][1:])}]]"

    for draft in drafts:
        linked = rf"\[\[({_BLOCK_ID.pattern})\]\]"
        draft.rows = [replace(row, text=re.sub(linked, link, row.text)) for row in draft.rows]
    return drafts, passed_over


def _blocks(name: str, text: str) -> list[_Block]:
    lines = [line.strip().lstrip("> ") for line in text.split("\n")]
    limits.require_within(len(lines), limits.MAX_ROWS, "rows")
    heading, blocks, inside, in_code = (
        _front_matter_name(text) or name,
        list[_Block](),
        False,
        False,
    )
    for number, (line, following) in enumerate(zip(lines, [*lines[1:], ""], strict=True), start=1):
        limits.require_within(len(line), limits.MAX_CELL, "characters on a line")
        in_code ^= line.startswith("```")
        starts = line.startswith("|") or ("|" in following and _SEPARATOR.fullmatch(following))
        if "|" in line and (inside or starts) and not in_code:
            if not inside:
                blocks.append(_Block(heading))
            inside = True
            if not (_SEPARATOR.fullmatch(line) and len(blocks[-1].rows) == 1):
                blocks[-1].rows.append(SheetRow(number, _cells(line)))
            continue
        inside = False
        if _BLOCK_ID.fullmatch(line) and blocks and not blocks[-1].block_id:
            blocks[-1].block_id = line
        elif match := re.fullmatch(r"#+ (.+)", line):
            heading = from_markdown(match[1].strip("# "))
    return blocks


def _front_matter_name(text: str) -> str:
    matter = text.split("\n---", 1)[0] if text.startswith("---\n") else ""
    match = re.search(r"^(?:name|title): *(.+)", matter, re.MULTILINE)
    return match[1].strip("\"' ") if match else ""


def _cells(line: str) -> list[str]:
    inner = re.sub(r"^\||(?<!\\)\|$", "", line)
    return [from_markdown(cell) for cell in re.split(r"(?<!\\)\|", inner)[: limits.MAX_COLUMNS]]


def _draft(block: _Block) -> Draft | None:
    # Under an empty header, the real one is the first row.
    rows = [row for row in block.rows if row.filled]
    sheet = Sheet(without_die(block.heading) or block.heading, rows)
    if len(rows) < 2:
        return None
    if (column := roll_column(sheet)) is not None:
        header = rows[0].cell(column)
        if not (heads_rolls(header) or die_in(header) or parse_span(header)):
            return None
        draft = numbered_table(sheet, column)
        draft.formula = draft.formula or die_in(block.heading)
        if rows[0].cell(column + 1).casefold() == "name" and rows[0].filled == 2:
            draft.name = f"{sheet.name}: {rows[0].cell(column + 1)}"
        return draft
    if any(row.filled > 1 for row in rows):
        return None
    title = "".join(block.rows[0].cells)
    draft = unnumbered_table(sheet.name, rows[1:] if title else rows, may_have_title=False)
    draft.name, draft.formula = without_die(title) or sheet.name, die_in(title)
    return draft
