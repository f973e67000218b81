"""A checked program: every name resolved, every argument of the right kind.

Seats, suits, strains, sides and vulnerabilities are the integers of `bridge.cards`. Chains are flat
and variables stay references, so the depth of a tree is only the nesting that the script spells out.
"""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, TypeAlias

from dealerpy.bridge.evaluators import Evaluator
from dealerpy.bridge.scoring import Contract
from dealerpy.bridge.shapes import Shape
from dealerpy.errors import Diagnostic, Span

if TYPE_CHECKING:
    from dealerpy.language.scope import Scope

# Expressions


@dataclass(frozen=True)
class Number:
    span: Span
    value: int


@dataclass(frozen=True)
class Variable:
    span: Span
    name: str


@dataclass(frozen=True)
class Evaluate:
    """An evaluator of a hand, or of one of its suits. A suit length is `lengths` of one suit."""

    span: Span
    evaluator: Evaluator
    seat: int
    suit: int | None


@dataclass(frozen=True)
class HasShape:
    span: Span
    seat: int
    shapes: frozenset[Shape]


@dataclass(frozen=True)
class HasCard:
    span: Span
    seat: int
    suit: int
    rank: int


@dataclass(frozen=True)
class Tricks:
    span: Span
    declarer: int
    strain: int


@dataclass(frozen=True)
class Par:
    """The par score from one side's view."""

    span: Span
    side: int
    vulnerability: int


@dataclass(frozen=True)
class Score:
    span: Span
    vulnerable: bool
    contract: Contract
    tricks: "Expr"


@dataclass(frozen=True)
class Apply:
    """A function of numbers. `min` and `max` take two or more, the others one."""

    span: Span
    function: Literal["not", "negate", "abs", "min", "max", "imps", "rnd"]
    arguments: tuple["Expr", ...]


@dataclass(frozen=True)
class Chain:
    """Operators of one precedence, applied left to right: `+ -`, `* / %`, `< <= > >=` or `== !=`."""

    span: Span
    operands: tuple["Expr", ...]
    operators: tuple[str, ...]


@dataclass(frozen=True)
class Logic:
    """Terms after the one that settles the result are not evaluated."""

    span: Span
    operator: Literal["and", "or"]
    terms: tuple["Expr", ...]


@dataclass(frozen=True)
class Choice:
    """`a ? b : c ? d : e` as the cases (a, b) and (c, d), otherwise e."""

    span: Span
    cases: tuple[tuple["Expr", "Expr"], ...]
    otherwise: "Expr"


Expr: TypeAlias = (
    Number | Variable | Evaluate | HasShape | HasCard | Tricks | Par | Score | Apply | Chain | Logic | Choice
)

# Actions


@dataclass(frozen=True)
class PrintDeal:
    """`printall` and its kin, named without the `print`. `printside` is `ns` or `ew`."""

    layout: Literal["all", "ew", "ns", "pbn", "compact", "oneline"]
    value: Expr | None = None


@dataclass(frozen=True)
class PrintHands:
    """`print(...)`, with the seats in N, E, S, W order."""

    seats: tuple[int, ...]


@dataclass(frozen=True)
class PrintText:
    """`printes(...)`."""

    items: tuple[str | Expr, ...]


@dataclass(frozen=True)
class Hands:
    """A report term: a seat, a side or the deal."""

    seats: tuple[int, ...]


@dataclass(frozen=True)
class TrickTable:
    """A report term: `trix(...)`."""

    declarers: tuple[int, ...]


@dataclass(frozen=True)
class ParContract:
    """A report term: `parcontract`."""

    vulnerability: int


@dataclass(frozen=True)
class Report:
    """`printrpt(...)`, or `csvrpt(...)`."""

    terms: tuple[str | Expr | Hands | TrickTable | ParContract, ...]
    csv: bool


@dataclass(frozen=True)
class Export:
    seats: tuple[int, ...]


@dataclass(frozen=True)
class Average:
    label: str | None
    value: Expr


@dataclass(frozen=True)
class Axis:
    """Buckets that start at low, low + width, ...; values past `high` count as High."""

    value: Expr
    low: int
    high: int
    width: int = 1


@dataclass(frozen=True)
class Frequency:
    """`frequency` or `bktfreq`, with one axis or two."""

    label: str | None
    axes: tuple[Axis, ...]


@dataclass(frozen=True)
class EvalContract:
    """South or West declares. A bare `evalcontract` has no contract and means all of North-South's."""

    span: Span
    side: int = 0
    contract: Contract | None = None
    vulnerable: bool = False


Action: TypeAlias = PrintDeal | PrintHands | PrintText | Report | Export | Average | Frequency | EvalContract

# The whole script


@dataclass(frozen=True)
class HandType:
    """A `HandType_<name>` variable, and its `HandType_<name>_Share`."""

    name: str
    test: Expr
    share: int


@dataclass(frozen=True)
class Goulash:
    """`goulash K` or `goulash freakness MEAN`: exactly one of the two is set."""

    k: float | None = None
    freakness: float | None = None


@dataclass(frozen=True)
class Program:
    """What a script asks for. None stands for a statement that it leaves out."""

    name: str
    # In order of definition, so each uses only earlier ones.
    variables: dict[str, Expr] = field(default_factory=dict)
    condition: Expr | None = None
    actions: tuple[Action, ...] | None = None
    predeal: tuple[int, ...] = (0, 0, 0, 0)
    # Each `predeal spades(north) == 6`, as a comparison.
    length_predeals: tuple[Expr, ...] = ()
    generate: int | None = None
    produce: int | None = None
    dealer: int | None = None
    vulnerability: int | None = None
    title: str | None = None
    seed: int | None = None
    first_board: int | None = None
    goulash: Goulash | None = None
    hand_types: tuple[HandType, ...] = ()
    # What every run should mention, such as a dropped condition.
    warnings: tuple[Diagnostic, ...] = ()
    # What a further expression needs in order to be read as part of this script.
    scope: "Scope | None" = field(default=None, compare=False, repr=False)
