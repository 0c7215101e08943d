"""Rolling an expression, with a result that can explain itself."""

from dataclasses import dataclass

from app.dice.expression import Bracketed, Dice, Expression, Negated, Number, Operation, parse
from app.dice.source import DiceSource, Faces


@dataclass(frozen=True)
class Roll:
    expression: str
    total: int
    faces: Faces
    working: str

    def __str__(self) -> str:
        """Such as `2D6+6: [3, 4] + 6 = 13`."""
        if not self.faces:
            return str(self.total)
        return f"{self.expression}: {self.working} = {self.total}"


def roll(notation: str, dice: DiceSource, purpose: str = "") -> Roll:
    expression = parse(notation)
    return Roll(str(expression), *_evaluate(expression, dice, purpose))


def _evaluate(node: Expression, dice: DiceSource, purpose: str) -> tuple[int, Faces, str]:
    match node:
        case Number(value):
            return value, (), str(value)
        case Dice():
            return _throw(node, dice, purpose)
        case Negated(operand):
            total, faces, working = _evaluate(operand, dice, purpose)
            return -total, faces, f"-{working}"
        case Bracketed(inner):
            total, faces, working = _evaluate(inner, dice, purpose)
            return total, faces, f"({working})"
        case Operation(left, sign, right):
            first, first_faces, first_working = _evaluate(left, dice, purpose)
            second, second_faces, second_working = _evaluate(right, dice, purpose)
            working = f"{first_working} {sign} {second_working}"
            return node.apply(first, second), first_faces + second_faces, working


def _throw(node: Dice, dice: DiceSource, purpose: str) -> tuple[int, Faces, str]:
    faces = dice.roll(node.count, node.sides, purpose)
    if node.keep == node.count:
        return sum(faces), faces, f"[{_listed(faces)}]"
    ranked = tuple(sorted(faces, reverse=node.keep_highest))
    kept, dropped = ranked[: node.keep], ranked[node.keep :]
    return sum(kept), faces, f"[{_listed(kept)}; dropped {_listed(dropped)}]"


def _listed(faces: Faces) -> str:
    return ", ".join(map(str, faces))
