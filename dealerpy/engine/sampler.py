"""A plan made runnable: any stretch of candidates in, the matches among them out."""

import threading
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np

from dealerpy.bridge.cards import SEATS, Ints
from dealerpy.compiler.bounds import could_pass
from dealerpy.compiler.emit import Module
from dealerpy.compiler.graph import Graph
from dealerpy.compiler.node import MOST, RANDOM, Node, hand_bits
from dealerpy.compiler.primitives import random_word
from dealerpy.engine import numba_driver, numpy_driver, steps
from dealerpy.engine.keys import keys
from dealerpy.engine.planner import Case


class Measures(NamedTuple):
    """Statistics, as values to add up and places to count in. The places follow the sums."""

    sums: tuple[Node, ...] = ()
    cells: tuple[Node, ...] = ()
    size: int = 0


class Sampler:
    """Deals come as rows of four hands and a serial. They depend on nothing but the seed and that serial."""

    def __init__(self, graph: Graph, cases: Sequence[Case], lot: Node, measures: Measures, seed: int) -> None:
        self.cases, self.measures = cases, measures
        self.luck_key = int(keys(seed, "luck", 1)[0])
        self._keys = keys(seed, "steps", 8 * steps.KEYS_A_STEP)
        self.module = Module()
        self._sieves: list[list[str | None]] = []
        ends = [0.0, *accumulate(case.proposal.deals for case in cases)]
        for number, case in enumerate(cases):
            # Each candidate draws a lot for its case, in proportion to the cases' sizes.
            low, high = (round(end / ends[-1] * (1 << 52)) << 11 for end in ends[number : number + 2])
            in_case = graph.apply("at_least", lot, graph.number(min(low, MOST)))
            in_case = graph.apply("and", in_case, graph.apply("at_least", graph.number(high - 1), lot))
            self._add_stages(graph, number, case, graph.apply("and", in_case, case.condition))
        if measures.size:
            self.module.add("measure", [*measures.sums, *measures.cells])
        tested = [case.condition for case in cases] + [*measures.sums, *measures.cells]
        self._lucky = len(cases) > 1 or any(node.needs & RANDOM for node in tested)
        self._tables = self.module.tables()
        self._functions = self.module.load()
        self._scratch = threading.local()

    def _add_stages(self, graph: Graph, number: int, case: Case, condition: Node) -> None:
        """After each step, test what that step has newly decided."""
        recipe = case.proposal.recipe
        known = RANDOM | sum(hand_bits(seat) for seat in SEATS if recipe.fixed[seat].bit_count() == 13)
        tested = {graph.true}
        names: list[str | None] = []
        for place, step in enumerate([None, *recipe.steps]):
            names.append(None)
            if step and step.kind != steps.HONOURS:
                known |= hand_bits(step.seat)
            if place < len(recipe.steps) and recipe.steps[place].kind == steps.LAST_HAND:
                continue  # the last hand costs less than a test would save
            fresh = [t for t in graph.terms("and", could_pass(graph, condition, known)) if t not in tested]
            tested.update(fresh)
            if fresh:
                names[-1] = name = f"case{number}_stage{place}"
                self.module.add(name, [graph.apply("and", *fresh)])
        self._sieves.append(names)

    @cached_property
    def numba_source(self) -> str:
        sums, cells, _ = self.measures
        return numba_driver.source(self.module.functions, self._tables.dtype.name, self._sieves, len(sums), len(cells))

    @cached_property
    def compiled(self) -> Any:
        from dealerpy.engine import jit

        return jit.load(self.numba_source)

    def deal(self, start: int, stop: int, jitted: bool) -> Ints:
        parts = [(self._jitted if jitted else self._arrays)(number, start, stop) for number in range(len(self.cases))]
        if len(parts) == 1:
            return parts[0]
        found = np.concatenate(parts)
        return found[np.argsort(found[:, 4], kind="stable")]

    def tally(self, deals: Ints, jitted: bool) -> Ints:
        totals = np.zeros(self.measures.size, np.int64)
        if jitted and self.measures.size:
            self.compiled.tally(self._tables, deals, self.luck_key, totals)
        elif self.measures.size:
            for first in range(0, len(deals), numpy_driver.CHUNK):
                *hands, serials = np.ascontiguousarray(deals[first : first + numpy_driver.CHUNK].T)
                luck = random_word(self.luck_key, serials) if self._lucky else None
                add_up(totals, self.measures, self._functions["measure"](self._tables, *hands, luck), len(serials))
        return totals

    def _arrays(self, number: int, start: int, stop: int) -> Ints:
        luck_key = self.luck_key if self._lucky else None
        sieves = [
            numpy_driver.sieve_of(self._functions[name], self._tables, luck_key) if name else None
            for name in self._sieves[number]
        ]
        return numpy_driver.deal(self.cases[number].proposal.recipe, self._keys, start, stop, sieves)

    def _jitted(self, number: int, start: int, stop: int) -> Ints:
        recipe = self.cases[number].proposal.recipe
        # Reused, since the system would otherwise have to clear fresh pages for every block.
        if len(getattr(self._scratch, "out", ())) < stop - start:
            self._scratch.out = np.empty((stop - start, 5), np.int64)
        out: Ints = self._scratch.out
        found = getattr(self.compiled, f"deal{number}")(
            self._tables,
            recipe.tables,
            recipe.holdings,
            np.array(recipe.steps),
            np.array(recipe.fixed),
            self._keys,
            self.luck_key,
            start,
            stop,
            np.empty((5, numba_driver.CHUNK), np.int64),
            out,
        )
        return out[:found].copy()


def add_up(totals: Ints, measures: Measures, values: Sequence[Any], count: int) -> None:
    """Add the measures' values for `count` deals to the totals."""
    for place, column in enumerate(values):
        column = np.broadcast_to(column, count)
        if place < len(measures.sums):
            totals[place] += column.sum(dtype=np.int64)
        else:
            np.add.at(totals, column.astype(np.int64), 1)
