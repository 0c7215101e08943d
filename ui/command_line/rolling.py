"""What the commands that roll have in common, and `roll` itself."""

import json
from argparse import ArgumentParser, Namespace, _SubParsersAction
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeAlias

from app.dice import rolling
from app.dice.source import DiceSource, TypedDice, parse_faces
from app.errors import Refusal

Commands: TypeAlias = "_SubParsersAction[ArgumentParser]"


def add_dice_flags(parser: ArgumentParser) -> None:
    parser.add_argument("--dice", metavar="3,4", help="the faces to use, in order")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


@contextmanager
def dice_from(arguments: Namespace) -> Iterator[DiceSource]:
    if arguments.dice is None:
        yield DiceSource()
        return
    dice = TypedDice(parse_faces(arguments.dice))
    yield dice
    dice.require_all_used()


def report(arguments: Namespace, text: str, **fields: object) -> None:
    print(json.dumps(fields) if arguments.json else text)


def roll(arguments: Namespace) -> None:
    if arguments.table:
        from ui.command_line.tables import roll_on_table

        roll_on_table(arguments)
        return
    if arguments.pick is not None:
        raise Refusal("--pick goes with --table.")
    with dice_from(arguments) as dice:
        result = rolling.roll(arguments.expression, dice)
    report(arguments, str(result), total=result.total, dice=result.faces)
