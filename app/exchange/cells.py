"""Reading one cell of a home-made list: `2 kg`, `20m`, `1,5`, or `-` for none."""

import re
from decimal import Decimal

from app.core.foreign import ListColumn
from app.dice.expression import parse
from app.errors import Refusal

_NOTHING = {"", "-", "–", "—", "--", "n/a", "na", "#n/a", "none", "null"}
_YES, _NO = {"yes", "y", "true", "x", "1", "r", "✓"}, {"no", "n", "false", "0"}
_KILOGRAMS = {"kg kilo kilogram": "1", "g gram": "0.001", "lb pound": "0.4536", "oz": "0.02835"}
_METERS = {"m meter metre": "1", "km": "1000", "ft feet '": "0.3048", "yd yard": "0.9144"}
_UNITS = {
    holds: {unit: factor for spellings, factor in units.items() for unit in spellings.split()}
    for holds, units in (("kilograms", _KILOGRAMS), ("meters", _METERS))
}
_QUANTITY = re.compile(r"([-+]?[0-9.,][0-9.,' ]{0,20}?) ?((?:[^\W\d]|[%'])*)\.?")


def read_cell(text: str, column: ListColumn, header: str) -> object:
    """None for an empty cell. The header may give the unit, as in "Weight (lb)"."""
    plain = " ".join(text.replace("−", "-").lower().split())
    if plain in _NOTHING or (column.holds == "meters" and plain in ("melee", "touch", "close")):
        return None
    if column.holds == "text":
        return text.strip()
    if column.holds == "dice":
        return str(parse(plain))
    if column.holds == "yes or no":
        if plain not in _YES | _NO:
            raise Refusal(f'"{text}" is not yes or no.')
        return plain in _YES
    if (match := _QUANTITY.fullmatch(plain)) is None:
        raise Refusal(f'"{text}" is not a number.')
    number = _number(match[1].strip(), whole=column.holds != "kilograms")
    if units := _UNITS.get(column.holds):
        in_header = (word for word in re.findall(r"[a-z]+", header.lower()) if _unit(word, units))
        unit = match[2] or next(in_header, next(iter(units)))
        if (factor := _unit(unit, units)) is None:
            raise Refusal(f'"{text}" is not in a unit that converts to {column.holds}.')
        return float(number * factor) if column.holds == "kilograms" else round(number * factor)
    if number != int(number):
        raise Refusal(f'"{text}" is not a whole number.')
    return int(number)


def _unit(word: str, units: dict[str, str]) -> Decimal | None:
    factor = units.get(word) or units.get(word.removesuffix("s"))
    return Decimal(factor) if factor else None


def _number(text: str, *, whole: bool) -> Decimal:
    digits = re.sub(r"(?<=[0-9])[' ](?=[0-9]{3}(?![0-9]))", "", text)
    grouped = re.fullmatch(
        r"[-+]?[1-9][0-9]{0,2}([.,])[0-9]{3}(\1[0-9]{3})*((?!\1)[.,][0-9]+)?", digits
    )
    if grouped and (whole or grouped[2] or grouped[3]):
        digits = digits.replace(grouped[1], "")
    elif grouped and grouped[1] == ",":
        decimal, thousands = digits.replace(",", "."), digits.replace(",", "")
        raise Refusal(f'"{text}" could be {decimal} or {thousands}. Write it as one of those.')
    digits = digits.replace(",", ".")
    if not re.fullmatch(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)", digits):
        raise Refusal(f'"{text}" is not a number.')
    return Decimal(digits)
