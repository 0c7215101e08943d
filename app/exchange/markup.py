"""Other apps' markup, reduced to plain text with our `[[...]]` for nested rolls."""

import html
import re
from html.parser import HTMLParser

_TAG = re.compile(
    r"</?(?:p|br|div|span|b|i|u|em|strong|ul|ol|li|h[1-6]|a|font|img|table)\b[^<>]*>", re.IGNORECASE
)
_BREAKS = {"br", "p", "div", "li", "tr", "h1", "h2", "h3", "h4", "h5", "h6"}


class _TextOnly(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self._inside_code = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._inside_code = tag in ("script", "style")
        self.parts.append("\n" if tag in _BREAKS else "")

    def handle_endtag(self, tag: str) -> None:
        self._inside_code = False
        self.parts.append("\n" if tag in _BREAKS else "")

    def handle_data(self, data: str) -> None:
        if not self._inside_code:
            self.parts.append(data)


def from_html(text: str) -> str:
    if not _TAG.search(text):
        return _tidy(html.unescape(text))
    parser = _TextOnly()
    parser.feed(text.replace("<![", "&lt;!["))
    parser.close()
    return _tidy("".join(parser.parts))


def from_foundry(text: str) -> str:
    text = re.sub(r"@\w+\[[^\[\]]*RollTable[^\[\]]*\]\{([^{}]*)\}", r"[[\1]]", text)
    text = re.sub(r"@\w+\[[^\[\]]*\]\{([^{}]*)\}", r"\1", text)
    # "[[/r d8]]" is a button for the reader to press, where "[[d8]]" is rolled at once.
    text = re.sub(r"\[\[/\w+ ([^\[\]]*)\]\](?:\{([^{}]*)\})?", lambda m: m[2] or m[1], text)
    return from_html(text)


def from_markdown(text: str) -> str:
    """A link to a block becomes `[[^block-id]]`, for the caller to replace with a table's name."""
    # Nested rolls and escaped characters are set aside, so that no later step alters them.
    kept: list[str] = []

    def keep(piece: str) -> str:
        kept.append(piece)
        return f"\0{len(kept) - 1}\0"

    text = re.sub(r"`?dice: ?\[\[[^\[\]^]*(\^[\w-]+)\]\]`?", lambda m: keep(f"[[{m[1]}]]"), text)
    text = re.sub(r"`dice: ?([^`]+)`", lambda m: keep(f"[[{m[1].strip()}]]"), text)
    text = re.sub(r"\[\[([^\[\]|]*)\\\|([^\[\]]*)\]\]", r"\2", text)
    text = re.sub(r"\\([^\w\s])", lambda m: keep(m[1]), text)
    text = re.sub(r"!?\[([^\[\]]*)\]\([^()]*\)", r"\1", text)
    text = re.sub(r"<br ?/?>", "\n", text, flags=re.IGNORECASE)
    text = _TAG.sub("", text)
    for mark in ("**", "__", "~~", "*", "_", "`"):
        edge, body = re.escape(mark), f"[^{re.escape(mark[0])}]"
        text = re.sub(rf"(?<!\w){edge}(?=\S)({body}+)(?<=\S){edge}(?!\w)", r"\1", text)
    return _tidy(
        re.sub(r"\x00(\d+)\x00", lambda m: kept[int(m[1])], html.unescape(text)).replace("\0", "")
    )


def _tidy(text: str) -> str:
    return "\n".join(filter(None, (" ".join(line.split()) for line in text.split("\n"))))
