"""Links in notes: `[[Name]]`, or `[[Name|other words]]`."""

import re
from collections.abc import Callable

LINK = re.compile(r"\[\[([^\[\]|\n]{1,220})(?:\|([^\[\]\n]{1,220}))?\]\]")


def with_links(text: str, render: Callable[[str, str], str]) -> str:
    """Replace each link by `render(name, words)`."""
    return LINK.sub(lambda match: render(match[1].strip(), match[2] or match[1]), text)


def links_to(text: str, name: str) -> bool:
    return any(match[1].strip().casefold() == name.casefold() for match in LINK.finditer(text))


def relinked(text: str, old: str, new: str) -> str:
    def follow(match: re.Match[str]) -> str:
        if match[1].strip().casefold() != old.casefold():
            return match[0]
        return f"[[{new}|{match[2]}]]" if match[2] else f"[[{new}]]"

    return LINK.sub(follow, text)
