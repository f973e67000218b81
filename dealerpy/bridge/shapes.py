"""The 560 shapes (suit lengths in suit order) and the 39 patterns (the same, longest first)."""

from math import comb, prod
from typing import TypeAlias

Shape: TypeAlias = tuple[int, ...]

SHAPES: tuple[Shape, ...] = tuple(
    (spades, hearts, diamonds, 13 - spades - hearts - diamonds)
    for spades in range(14)
    for hearts in range(14 - spades)
    for diamonds in range(14 - spades - hearts)
)


def pattern(shape: Shape) -> Shape:
    return tuple(sorted(shape, reverse=True))


def hands_with(shape: Shape) -> int:
    return prod(comb(13, length) for length in shape)


def freakness(shape: Shape) -> int:
    """Pavlicek's measure: cards over four or under three, plus 1 for a singleton or 2 for a void."""
    return sum(max(length - 4, 3 - length, 0) for length in shape) + max(0, 2 - min(shape))


def longest(shape: Shape) -> int:
    return max(shape)


def second_longest(shape: Shape) -> int:
    return pattern(shape)[1]


def shortest(shape: Shape) -> int:
    return min(shape)
