"""Whole points and hundredths.

Every value is an integer, and a decimal such as 13.5 is 1350. Where hundredths meet whole points, the
whole points are scaled here. Classic has no decimals, so nothing that it can read is ever scaled.
"""

from collections.abc import Sequence

from dealerpy.errors import Span
from dealerpy.language import limits
from dealerpy.language.nodes import Chain, Expr, Number
from dealerpy.language.problems import brief, refuse

WRITTEN = "written"  # made of whole numbers that the script spells out, which may be meant either way
WHOLE = "whole"  # hcp(north), or a truth value
CLASSIC = "classic"  # hundredths without a decimal point: cccc(north), hcp(north) * 100
UNCLEAR = "unclear"  # cccc(north) + hcp(north), or hcp(north) / 2, which has lost its fraction
HUNDREDTHS = "hundredths"  # 13.5, ltc(north)
SCALED = "scaled"  # hundredths made from whole points: hcp(north) + 0.5
DECIMAL = (HUNDREDTHS, SCALED)

# No hand has this many points, and half a loser is this many hundredths.
FEW = 50


class Value:
    """An expression, and what is known about it before any deal."""

    __slots__ = ("constant", "expr", "negated_count", "size", "span", "truth", "unit")

    def __init__(
        self, expr: Expr, unit: str = WHOLE, constant: int | None = None, size: int = 0, truth: bool = False
    ) -> None:
        self.expr = expr
        self.span = expr.span  # widened to take in parentheses
        self.unit = unit
        self.constant = constant
        self.size = size if constant is None else abs(constant)  # roughly, and only if WRITTEN
        self.truth = truth or constant in (0, 1)  # only ever 0 or 1
        self.negated_count = False  # as in `not hcp(north)`


def number(span: Span, value: int, unit: str = WRITTEN) -> Value:
    return Value(Number(span, value), unit, value)


def compute(left: int | None, operator: str, right: int | None) -> int | None:
    """One step of constant arithmetic; None where it is unknown, undefined or beyond 64 bits."""
    if left is None or right is None:
        return None
    if operator in ("/", "%"):
        if not right:
            return None
        quotient = abs(left) // abs(right) * (1 if (left < 0) == (right < 0) else -1)
        return quotient if operator == "/" else left - quotient * right
    if operator in ("+", "-", "*"):
        result = left * right if operator == "*" else left + right if operator == "+" else left - right
        return result if abs(result) <= limits.NUMBER else None
    return int(("<" if left < right else ">" if left > right else "=") in operator.replace("!=", "<>"))


def chain(span: Span, operands: Sequence[Value], operators: Sequence[str], unit: str) -> Value:
    constant, size = operands[0].constant, operands[0].size
    for operator, operand in zip(operators, operands[1:], strict=True):
        constant = compute(constant, operator, operand.constant)
        size = min(size * operand.size, limits.NUMBER) if operator == "*" else max(size, operand.size)
    return Value(Chain(span, tuple(each.expr for each in operands), tuple(operators)), unit, constant, size)


def in_hundredths(value: Value) -> Value:
    if value.constant is not None and abs(value.constant) * 100 <= limits.NUMBER:
        return number(value.span, value.constant * 100, HUNDREDTHS)
    return chain(value.span, [value, number(value.span, 100)], ["*"], SCALED)


def align(values: Sequence[Value]) -> tuple[list[Value], str]:
    """Put values that are added, compared or chosen between on one scale, and name that scale."""
    units = {value.unit for value in values}
    if units.isdisjoint(DECIMAL):
        counted = units - {WRITTEN}
        return list(values), UNCLEAR if len(counted) > 1 else counted.pop() if counted else WRITTEN
    unit = SCALED if units & {WHOLE, SCALED} and CLASSIC not in units else HUNDREDTHS
    return [in_hundredths(each) if _is_whole(each, unit, CLASSIC in units) else each for each in values], unit


def _is_whole(value: Value, among: str, beside_classic: bool) -> bool:
    if value.unit == UNCLEAR:
        _refuse_unclear(value)
    if value.unit != WRITTEN or not value.size:
        return value.unit == WHOLE
    if beside_classic if value.size < FEW else among == SCALED:
        refuse(
            value.span,
            f"beside a decimal, '{brief(value.span.text)}' could be whole points or hundredths; "
            "write it with a decimal point",
        )
    return value.size < FEW


def _refuse_unclear(value: Value) -> None:
    refuse(
        value.span,
        f"'{brief(value.span.text)}' meets a decimal, but it drops a fraction or mixes points with "
        "hundredths; write its own numbers as decimals too, as in 'hcp(north) / 2.0'",
    )


def product(span: Span, values: Sequence[Value], signs: Sequence[str]) -> Value:
    """A chain of `* / %`, with the factors of 100 that keep decimals in hundredths."""
    operands, operators, unit = [values[0]], list[str](), values[0].unit

    def step(operator: str, operand: Value) -> None:
        operators.append(operator)
        operands.append(operand)

    hundred = number(span, 100)
    for sign, right in zip(signs, values[1:], strict=True):
        units = {unit, right.unit}
        if units.isdisjoint(DECIMAL):
            step(sign, right)
            unit = _plain_unit(unit, sign, right, operands[0].constant if len(operands) == 2 else None)
            continue
        if UNCLEAR in units:
            so_far = Span(span.source, span.start, max(span.start, operands[-1].span.end))
            _refuse_unclear(right if right.unit == UNCLEAR else number(so_far, 0))
        left_fine, right_fine = (each in (*DECIMAL, CLASSIC) for each in (unit, right.unit))
        if sign == "*":
            step(sign, right)
            if left_fine and right_fine:
                step("/", hundred)
        elif sign == "/":
            for _ in range(1 + right_fine - left_fine):
                step("*", hundred)
            step(sign, right)
        else:
            if not left_fine:
                step("*", hundred)
            step(sign, in_hundredths(right) if _is_whole(right, HUNDREDTHS, False) else right)
        # `ltc(north) / 100` is someone's own way back to whole numbers.
        by_hand = unit == HUNDREDTHS and sign == "/" and right.unit == WRITTEN and right.size >= 10
        unit = UNCLEAR if by_hand else SCALED if units & {WHOLE, SCALED} else HUNDREDTHS
    return chain(span, operands, operators, unit)


def _plain_unit(left: str, sign: str, right: Value, left_constant: int | None) -> str:
    counted = [unit for unit in (left, right.unit) if unit != WRITTEN]
    if not counted:
        return WRITTEN
    if sign == "/":
        return CLASSIC if counted == [CLASSIC] and right.unit == WRITTEN and right.size < 10 else UNCLEAR
    if sign == "*" and counted == [WHOLE] and 100 in (left_constant, right.constant):
        return CLASSIC
    if UNCLEAR in counted or counted == [CLASSIC, CLASSIC]:
        return UNCLEAR
    return CLASSIC if CLASSIC in counted else WHOLE
