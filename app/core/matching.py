"""Matching typed words against text, whatever their case and accents."""

import re
import unicodedata
from collections.abc import Iterable

_MARKS = re.compile("[\u0300-\u036f]")
# These letters have no plain letter inside them for Unicode to separate out.
_STROKED = re.compile("[łøđ]")
_EXCERPT = 70


def folded(text: str) -> str:
    if text.isascii():
        return text.lower()
    plain = _MARKS.sub("", unicodedata.normalize("NFKD", text.casefold()))
    return _STROKED.sub(lambda match: "lod"["łøđ".index(match[0])], plain)


def has_words(text: str, words: Iterable[str]) -> bool:
    """`words` are already folded."""
    haystack = folded(text)
    return all(word in haystack for word in words)


def excerpt(text: str, words: list[str]) -> str:
    """One line from around the first word."""
    found = max(folded(text).find(word) for word in words)
    start = 0 if found < _EXCERPT - 20 else found - 20
    return (
        ("…" if start > 0 else "")
        + " ".join(text[start : start + _EXCERPT].split())
        + ("…" if len(text) > start + _EXCERPT else "")
    )
