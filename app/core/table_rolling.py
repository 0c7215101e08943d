"""Rolling on a random table. In a row, `[[2d6]]` is rolled and `[[Name]]` rolls that table."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from app.core.random_table import RandomTable
from app.core.reader import Reader
from app.dice.expression import looks_like_dice, parse
from app.dice.odds import odds
from app.dice.rolling import roll
from app.dice.source import DiceSource
from app.errors import Refusal

# A table may refer to itself, so a roll stops following links at either of these.
MAX_DEPTH = 10
MAX_NESTED_ROLLS = 200

NESTED = re.compile(r"\[\[([^\[\]\n]{1,220})\]\]")
FindTable = Callable[[str], RandomTable | None]


@dataclass(frozen=True)
class TableRoll:
    total: int
    # One for each row that matched: none in a gap, several where rows overlap.
    results: tuple[str, ...]
    descriptions: tuple[str, ...]
    # Every roll that was made, and every link that could not be followed.
    working: tuple[str, ...]


def roll_table(table: RandomTable, dice: DiceSource, find_table: FindTable) -> TableRoll:
    if not table.rows:
        raise Refusal(f"{table.name} has no rows yet.")
    return _Roller(dice, find_table).roll(table, depth=0)


def tables_by_name(campaign: Reader) -> FindTable:
    ids = {each.name.casefold(): each.id for each in reversed(campaign.listing(RandomTable))}
    return lambda name: campaign.find(RandomTable, ids.get(name.casefold()))


def links_of(table: RandomTable) -> list[str]:
    inside = (text.strip() for row in table.rows for text in NESTED.findall(row.text))
    return list(dict.fromkeys(text for text in inside if not looks_like_dice(text)))


def remarks(table: RandomTable, find_table: FindTable) -> list[str]:
    """What a GM would want to know before relying on a table."""
    found = []
    try:
        totals = sorted(odds(table.formula).ways) if table.rows else []
    except Refusal:
        totals = []
    if gaps := _uncovered(totals, table):
        found.append(f"No row for a roll of {_spans(gaps)}.")
    beyond = [r.span for r in table.rows if totals and (r.high < totals[0] or r.low > totals[-1])]
    if beyond:
        found.append(f"{table.formula} cannot roll {_some(beyond)}.")
    if missing := [name for name in links_of(table) if find_table(name) is None]:
        found.append(f"It links to tables that are not there: {_some(missing)}.")
    return found


class _Roller:
    def __init__(self, dice: DiceSource, find_table: FindTable) -> None:
        self._dice = dice
        self._find_table = find_table
        self._working: list[str] = []
        self._rolls_left = MAX_NESTED_ROLLS

    def roll(self, table: RandomTable, depth: int) -> TableRoll:
        total = roll(table.formula, self._dice, table.name).total
        self._working.append(f"{table.name}, {table.formula}: {total}")
        rows = [row for row in table.rows if row.low <= total <= row.high]
        results = [NESTED.sub(lambda m: self._nested(m[1].strip(), depth), r.text) for r in rows]
        descriptions = tuple(row.description for row in rows if row.description)
        return TableRoll(total, tuple(results), descriptions, tuple(dict.fromkeys(self._working)))

    def _nested(self, text: str, depth: int) -> str:
        if depth >= MAX_DEPTH or self._rolls_left <= 0:
            self._working.append("Stopped following links here")
            return text
        self._rolls_left -= 1
        if (table := self._find_table(text)) and table.rows:
            return "; ".join(self.roll(table, depth + 1).results)
        if not looks_like_dice(text):
            self._working.append(f'There is no table "{text}"')
            return text
        try:
            parse(text)
        except Refusal as refusal:
            self._working.append(str(refusal))
            return text
        result = roll(text, self._dice)
        self._working.append(str(result))
        return str(result.total)


def _uncovered(totals: list[int], table: RandomTable) -> list[int]:
    waiting = sorted(((row.low, row.high) for row in table.rows), reverse=True)
    gaps, reach = [], None
    for total in totals:
        while waiting and waiting[-1][0] <= total:
            high = waiting.pop()[1]
            reach = high if reach is None else max(reach, high)
        if reach is None or reach < total:
            gaps.append(total)
    return gaps


def _spans(numbers: Iterable[int]) -> str:
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][1] == number - 1:
            runs[-1][1] = number
        else:
            runs.append([number, number])
    return _some([str(low) if low == high else f"{low}–{high}" for low, high in runs])


def _some(texts: list[str], most: int = 12) -> str:
    return ", ".join(texts[:most]) + (f" and {len(texts) - most} more" if len(texts) > most else "")
