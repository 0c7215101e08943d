"""Dice notation, such as `2D6+6`, `d%`, `4d6kh3` or `(1d4+1)x10`, parsed into a tree."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NoReturn

from app.errors import Refusal

MAX_DICE = 1000
MAX_SIDES = 1_000_000
MAX_LENGTH = 200
MAX_NESTING = 20


@dataclass(frozen=True)
class Number:
    value: int

    def __str__(self) -> str:
        return str(self.value)


@dataclass(frozen=True)
class Dice:
    count: int
    sides: int
    keep: int
    keep_highest: bool = True

    def __str__(self) -> str:
        kept = f"k{'h' if self.keep_highest else 'l'}{self.keep}" if self.keep < self.count else ""
        return f"{self.count}D{self.sides}{kept}"


@dataclass(frozen=True)
class Negated:
    operand: "Expression"

    def __str__(self) -> str:
        return f"-{self.operand}"


@dataclass(frozen=True)
class Bracketed:
    inner: "Expression"

    def __str__(self) -> str:
        return f"({self.inner})"


@dataclass(frozen=True)
class Operation:
    left: "Expression"
    sign: Literal["+", "-", "×"]
    right: "Expression"

    def apply(self, left: int, right: int) -> int:
        if self.sign == "×":
            return left * right
        return left + right if self.sign == "+" else left - right

    def __str__(self) -> str:
        return f"{self.left}{self.sign}{self.right}"


Expression = Number | Dice | Negated | Bracketed | Operation

_SAME_MEANING = str.maketrans({"−": "-", "–": "-", "*": "×", "x": "×"})
_DICE = re.compile(r"(?:([0-9]+)\s*)?d(%|[0-9]*)(?:(kh|kl|dh|dl|k)([0-9]*))?")
_NUMBER = re.compile(r"[0-9]+")
_ONLY_NOTATION = re.compile(r"[-+×/()%.,\s0-9dkhl]+")
_NAMES_A_DIE = re.compile(r"[0-9]d|d[0-9%]")


@lru_cache(maxsize=512)
def parse(text: str) -> Expression:
    if not text.strip():
        raise Refusal("The dice expression is empty. Try 2D6+6.")
    if len(text) > MAX_LENGTH:
        raise Refusal(f"A dice expression can be {MAX_LENGTH} characters long at most.")
    return _Parser(text).whole()


def looks_like_dice(text: str) -> bool:
    """Whether `text` was meant as a roll, even a mistyped one, rather than as prose."""
    plain = text.strip().lower().translate(_SAME_MEANING)
    if _NAMES_A_DIE.search(plain) and _ONLY_NOTATION.fullmatch(plain):
        return True
    return bool(re.fullmatch(r"[0-9]*d[0-9%]\S*", plain))


class _Parser:
    def __init__(self, text: str) -> None:
        self._typed = text.strip()
        self._rest = self._typed.lower().translate(_SAME_MEANING)
        self._dice_so_far = 0
        self._depth = 0

    def whole(self) -> Expression:
        expression = self._sum()
        if self._rest:
            self._fail(f'"{self._rest}" is not dice notation')
        return expression

    def _sum(self) -> Expression:
        left = self._product()
        while sign := self._take("+-"):
            left = Operation(left, "+" if sign == "+" else "-", self._product())
        return left

    def _product(self) -> Expression:
        left = self._signed()
        while self._take("×"):
            left = Operation(left, "×", self._signed())
        return left

    def _signed(self) -> Expression:
        sign = self._take("+-")
        return Negated(self._atom()) if sign == "-" else self._atom()

    def _atom(self) -> Expression:
        if self._take("("):
            return self._bracketed()
        if match := self._match(_DICE):
            return self._dice(*match.groups())
        if match := self._match(_NUMBER):
            return Number(int(match[0]))
        place = f'at "{self._rest}"' if self._rest else "at the end"
        self._fail(f"a number or a die is missing {place}")

    def _bracketed(self) -> Bracketed:
        self._depth += 1
        if self._depth > MAX_NESTING:
            self._fail(f"brackets can be {MAX_NESTING} deep at most")
        inner = self._sum()
        if not self._take(")"):
            self._fail("a bracket is not closed")
        self._depth -= 1
        return Bracketed(inner)

    def _dice(self, written_count: str | None, faces: str, rule: str | None, amount: str) -> Dice:
        if not faces:
            self._fail("the number of sides is missing after the D")
        count, sides = int(written_count or 1), 100 if faces == "%" else int(faces)
        self._dice_so_far += count
        if self._dice_so_far > MAX_DICE:
            self._fail(f"that is too many dice; {MAX_DICE:,} is the most")
        if count == 0:
            self._fail("there must be at least one die")
        if not 1 <= sides <= MAX_SIDES:
            self._fail(f"a die has from 1 to {MAX_SIDES:,} sides")
        if rule is None:
            return Dice(count, sides, count)
        keep = count - int(amount or 1) if rule.startswith("d") else int(amount or 1)
        if not 1 <= keep <= count:
            self._fail(f"it must keep from 1 to {count} of the dice")
        return Dice(count, sides, keep, keep_highest=rule in ("k", "kh", "dl"))

    def _take(self, signs: str) -> str:
        sign = self._rest[:1]
        if not sign or sign not in signs:
            return ""
        self._rest = self._rest[1:].lstrip()
        return sign

    def _match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := pattern.match(self._rest):
            self._rest = self._rest[match.end() :].lstrip()
        return match

    def _fail(self, cause: str) -> NoReturn:
        raise Refusal(f'Cannot roll "{self._typed}": {cause}.')
