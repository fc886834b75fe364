"""Chains of one repeated box, as in `f >> f >> f`.

Every edge of a chain looks alike locally, so trying each against each takes quadratic time. The
length of the chain on either side of an edge says at once which positions in it are possible.
"""

from collections.abc import Sequence
from typing import NamedTuple

from wirework.rewrite.encodings import CollapsedGraph
from wirework.rewrite.mutable_hypergraph import BOUNDARY

from .plans import follow_port

_MIN_CHAIN_LENGTH = 4


class Chain(NamedTuple):
    """Edges with one key, each joined by its axis `axes[0]` to axis `axes[1]` of the next."""

    edges: list[int]
    axes: tuple[int, int]
    indices: dict[int, int]  # the inverse of `edges`


def partition_into_chains(pattern: CollapsedGraph) -> list[Chain]:
    """An edge that is in no long chain is a chain by itself."""
    chains, assigned = [], set[int]()
    for edge in pattern.list_edges():
        if edge not in assigned:
            axes = range(len(pattern.get_ports(edge)))
            options = (_grow_chain(pattern, edge, axis, assigned) for axis in axes)
            long_chains = (x for x in options if len(x.edges) >= _MIN_CHAIN_LENGTH)
            chains.append(next(long_chains, Chain([edge], (0, 0), {edge: 0})))
            assigned.update(chains[-1].edges)
    return chains


def select_chain_edges(graph: CollapsedGraph, edge: int, chain: Chain) -> range:
    """The indices in `chain.edges` of the pattern's edges that `edge` may match."""
    last = len(chain.edges) - 1
    ahead = _count_successors(graph, edge, chain.axes, last)
    behind = _count_successors(graph, edge, chain.axes[::-1], last)
    return range(last - ahead, behind + 1)


def _grow_chain(pattern: CollapsedGraph, edge: int, axis: int, assigned: set[int]) -> Chain:
    neighbour, neighbour_axis = follow_port(pattern, edge, axis)
    axes, edges = (axis, neighbour_axis), {edge: None}
    if _find_successor(pattern, edge, axes) == neighbour != BOUNDARY:
        for direction in axes[::-1], axes:
            current = _find_successor(pattern, edge, direction)
            edges = dict.fromkeys(reversed(edges))
            while current != BOUNDARY and current not in edges and current not in assigned:
                edges[current] = None
                current = _find_successor(pattern, current, direction)
    return Chain(list(edges), axes, {edge: index for index, edge in enumerate(edges)})


def _find_successor(graph: CollapsedGraph, edge: int, axes: Sequence[int]) -> int:
    neighbour, axis = follow_port(graph, edge, axes[0])
    if neighbour == BOUNDARY or axis != axes[1]:
        return BOUNDARY
    return neighbour if graph.get_node(neighbour).key == graph.get_node(edge).key else BOUNDARY


def _count_successors(graph: CollapsedGraph, edge: int, axes: Sequence[int], limit: int) -> int:
    """How many edges follow `edge` in a chain, up to `limit`. Amortised constant time."""
    counts: dict[int, int] = graph.cache.setdefault((axes, limit), {BOUNDARY: -1})
    path, current = list[int](), edge
    while current not in counts and len(path) < 2 * limit:
        path.append(current)
        current = _find_successor(graph, current, axes)
    if current not in counts:
        del path[limit:]
    count = counts.get(current, limit)
    for previous in reversed(path):
        counts[previous] = count = min(count + 1, limit)
    return counts[edge]
