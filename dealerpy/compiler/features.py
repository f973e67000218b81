"""Finds the running totals through which a script sees the cards.

`hcp(north) >= 12` does not care where the points are, so an analysis can merge all the holdings
that give the same total. A feature is such a total: some look-ups under one `sum`, `and` or `or`.
"""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from dealerpy.bridge.cards import Ints
from dealerpy.compiler.graph import Graph
from dealerpy.compiler.node import ALL_CARDS, Node, walk
from dealerpy.compiler.ranges import value_range

_DENSE_KEYS = 1 << 19


class Feature(NamedTuple):
    leaf: Node  # stands for the total in the rewritten nodes
    op: str
    tables: dict[tuple[int, int], NDArray[Any]]  # by seat and suit

    @property
    def neutral(self) -> int:
        return int(self.op == "and")


def extract(
    graph: Graph, roots: Sequence[Node], part: Callable[[int, int], Hashable]
) -> tuple[list[Node], list[Feature]]:
    """Rewrite `roots` to read features in place of holdings.

    Only holdings with the same `part(seat, suit)` share a feature.
    """
    features: dict[Hashable, Feature] = {}
    copies: dict[Node, Node] = {}

    def total(op: str, terms: list[Node]) -> Node:
        op = op if len(terms) > 1 else "sum"
        key = (op, *terms)
        if key not in features:
            leaf = graph.given(*value_range(op, terms))
            features[key] = Feature(leaf, op, {term.args[0].data: term.data for term in terms})
        return features[key].leaf

    def copy(node: Node) -> Node:
        return total("sum", [node]) if node.reads("cards") else copies.get(node, node)

    for node in walk(roots, lambda node: node.needs & ALL_CARDS and not node.reads("cards")):
        if not node.needs & ALL_CARDS or node.reads("cards"):
            continue
        groups: dict[Hashable, list[Node]] = {}
        args = []
        for arg in node.args:
            if arg.reads("cards") and node.op in ("sum", "and", "or"):
                groups.setdefault(part(*arg.args[0].data), []).append(arg)
            else:
                args.append(copy(arg))
        copies[node] = graph.rebuild(node, args + [total(node.op, terms) for terms in groups.values()])
    rewritten = [copy(root) for root in roots]
    return rewritten, list(features.values())


def subdivide(labels: Ints, count: int, values: NDArray[Any]) -> tuple[Ints, int]:
    """Split `count` classes by `values`. Returns new labels, in the old order, and how many there are."""
    if not len(labels):
        return labels, 0
    low = int(values.min())
    span = int(values.max()) - low + 1
    if span * count > 1 << 62:
        distinct, values = np.unique(values, return_inverse=True)
        low, span = 0, len(distinct)
    keys = labels * span + (values.astype(np.int64) - low)
    if span * count > _DENSE_KEYS:
        distinct, labels = np.unique(keys, return_inverse=True)
        return labels, len(distinct)
    present = np.zeros(span * count, bool)
    present[keys] = True
    used = np.flatnonzero(present)
    renamed = np.empty(span * count, np.int64)
    renamed[used] = np.arange(len(used))
    return renamed[keys], len(used)


def members(labels: Ints, count: int) -> Ints:
    """The index of one member of each class."""
    chosen = np.empty(count, np.int64)
    chosen[labels] = np.arange(len(labels))
    return chosen


def expand(sizes: Ints) -> tuple[Ints, Ints]:
    """For rows of these sizes laid end to end, each entry's row and its place in that row."""
    rows = np.repeat(np.arange(len(sizes)), sizes)
    return rows, np.arange(len(rows)) - (np.cumsum(sizes) - sizes)[rows]
