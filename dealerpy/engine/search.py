"""A script's condition, compiled and planned; and the reasons, when it yields no deals."""

from collections.abc import Sequence
from functools import cached_property

from dealerpy.bridge.cards import SEATS, SUITS, holding
from dealerpy.bridge.tables import EVERY_HOLDING
from dealerpy.compiler.bounds import could_pass
from dealerpy.compiler.lower import Clause, Lowering
from dealerpy.compiler.node import SOLVER, Node
from dealerpy.compiler.survey import layouts
from dealerpy.engine import planner
from dealerpy.engine.planner import Case
from dealerpy.errors import NoDealsError
from dealerpy.language.nodes import Program

_BLAME_DEALS = 20_000


class Search:
    """Ask for `cases` before lowering anything else, so that the plan depends on the condition alone."""

    def __init__(self, program: Program, sampler: str = "auto") -> None:
        self.program, self.sampler = program, sampler
        self.lowering = Lowering(program)
        self.graph = self.lowering.graph
        tests = [*program.length_predeals, *([program.condition] if program.condition else [])]
        self.clauses, self.fault = self.lowering.condition(tests)
        self.lot = self.lowering.fresh_random()
        self.condition = self._all_of(self.clauses)

    @cached_property
    def cases(self) -> list[Case]:
        """None at all, where the analysis proves that no deal can match."""
        cheap = self.without_solver(self.condition)
        if self.sampler == "plain":
            return [planner.plain(self.graph, cheap, self.program.predeal)]
        return planner.plan(self.graph, cheap, self.program.predeal)

    @property
    def mass(self) -> float:
        """The chance that a plain deal is a candidate."""
        return sum(case.proposal.deals for case in self.cases) / layouts(self.program.predeal)

    def without_solver(self, test: Node) -> Node:
        return could_pass(self.graph, test, ~SOLVER)

    def has_predeal(self) -> Node:
        """The predeal as a test, for deals that were not made to order."""
        graph = self.graph
        held = ((seat, suit, holding(self.program.predeal[seat], suit)) for seat in SEATS for suit in SUITS)
        tests = (
            graph.lookup(graph.cards(seat, suit), EVERY_HOLDING & cards == cards) for seat, suit, cards in held if cards
        )
        return graph.apply("and", *tests)

    def require_possible(self) -> None:
        if self.cases:
            return
        conflict = self.conflict()
        what = "this clause" if len(conflict) == 1 else "these clauses together"
        given = ", given the predealt cards" if any(self.program.predeal) else ""
        places = "".join(f"\n{clause.span}:\n{clause.span.excerpt()}" for clause in conflict)
        raise NoDealsError(f"{self.program.name}: impossible: no deal satisfies {what}{given}{places}")

    def conflict(self) -> list[Clause]:
        """Of an impossible condition, a few clauses that are impossible by themselves."""
        clauses = self.clauses
        size = len(clauses)
        while size > 1:
            size = (size + 1) // 2
            for start in reversed(range(0, len(clauses), size)):
                fewer = clauses[:start] + clauses[start + size :]
                if fewer and not planner.plan(
                    self.graph, self.without_solver(self._all_of(fewer)), self.program.predeal
                ):
                    clauses = fewer
        return clauses

    def pass_rates(self, among_candidates: bool) -> list[float]:
        """The share of plain deals, or of this search's candidates, that each clause lets through."""
        tests = [self.without_solver(clause.test) for clause in self.clauses]
        cases = self.cases if among_candidates else [planner.plain(self.graph, self.graph.true, self.program.predeal)]
        largest = max(cases, key=lambda case: case.proposal.deals)
        return planner.pass_rates(largest.proposal, tests, _BLAME_DEALS)

    def blame(self, among_candidates: bool) -> str:
        """What rejects the most deals. The solver cannot be tried in bulk, so it is blamed if all else passes some."""
        rates = self.pass_rates(among_candidates)
        solved = [clause for clause in self.clauses if clause.test.needs & SOLVER]
        if min(rates, default=1) > 0 and any(self.program.predeal) and not among_candidates and not solved:
            return f"{self.program.name}: these deals are not made to order, and too few hold the predealt cards"
        span, _ = solved[0] if solved and min(rates) > 0 else self.clauses[rates.index(min(rates))]
        return f"{span}: this clause rejects the most deals\n{span.excerpt()}"

    def _all_of(self, clauses: Sequence[Clause]) -> Node:
        """A deal that divides by zero counts as a match, so that it reaches the check for that."""
        passed = self.graph.apply("and", *(clause.test for clause in clauses))
        return self.graph.apply("or", passed, self.graph.truth(self.fault))
