"""What an expression can refer to: the script's variables, its point counts and its vulnerability."""

from dealerpy.bridge.evaluators import Points
from dealerpy.errors import Diagnostic
from dealerpy.language.nodes import Expr
from dealerpy.language.units import Value


class Scope:
    def __init__(self) -> None:
        self.variables: dict[str, Value] = {}
        # The tables that `pointcount` and `altcount` replace, with their units, by function name.
        self.counts: dict[str, tuple[Points, str]] = {}
        self.vulnerability = 0
        # Comparisons that do not mean what they seem to. Each is an error only if the run depends on it.
        self.misreadings: list[tuple[Expr, Diagnostic]] = []
