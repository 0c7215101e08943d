"""A file or a paste, opened far enough to tell what sort of thing it is."""

import re
from dataclasses import dataclass
from pathlib import Path

from app.errors import Refusal
from app.exchange import limits
from app.exchange.decoding import decode
from app.exchange.json_text import parse_json
from app.exchange.sheets import Sheet, read_workbook
from app.files import read_bytes

_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_OWN_FORMAT = re.compile(r'"format"\s*:\s*"tableside"')


@dataclass(frozen=True)
class Text:
    name: str
    text: str


@dataclass(frozen=True)
class Json:
    name: str
    data: object


@dataclass(frozen=True)
class Workbook:
    name: str
    sheets: list[Sheet]


Source = Text | Json | Workbook


def open_source(path: Path) -> Source:
    is_json = path.suffix.lower() in (".json", ".db")
    content = read_bytes(path) if is_json else read_bytes(path, limits.MAX_FOREIGN_BYTES)
    if content.startswith(b"PK\x03\x04"):
        return Workbook(path.stem, read_workbook(content))
    if content.startswith(_OLD_EXCEL):
        raise Refusal("It is an old or encrypted Office file. Save it as .xlsx or .csv.")
    if content.startswith(b"%PDF"):
        raise Refusal("It is a PDF. Copy the table from it, and paste that.")
    return text_source(path.stem, decode(content), is_json=is_json)


def text_source(name: str, text: str, *, is_json: bool = False) -> Source:
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")
    if not text.strip():
        raise Refusal("It is empty.")
    # Our own exports carry portraits, and may be far larger than anyone's table.
    if not _OWN_FORMAT.search(text):
        limits.require_within(len(text), limits.MAX_FOREIGN_BYTES, "characters")
    if is_json or re.match(r'\s*(\{\s*"|\[\s*[{"])', text):
        return Json(name, _json_or_lines(text))
    return Text(name, text)


def _json_or_lines(text: str) -> object:
    """An old Foundry pack has one table on each line."""
    lines = [line.strip() for line in text.split("\n") if line.strip()]
    if len(lines) < 2 or not all(line[0] == "{" and line[-1] == "}" for line in lines[:2]):
        return parse_json(text)
    items = []
    for number, line in enumerate(lines, start=1):
        try:
            items.append(parse_json(line))
        except Refusal as refusal:
            raise Refusal(f"Line {number}: {refusal}") from refusal
    return items
