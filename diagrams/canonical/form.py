"""The canonical form of a hypergraph: two are equal exactly when the hypergraphs are isomorphic.

Ports are ordered, so a traversal from the boundary numbers the vertices in linear time wherever no
vertex offers a choice between like edges. `labelling.py` orders whatever the traversal misses.
Every sort key is structural, so the numbering is the same in every process.
"""

from collections import Counter
from collections.abc import Sequence
from operator import attrgetter
from typing import Any, NamedTuple

from wirework.diagrams.graphs.hypergraph import Hypergraph
from wirework.diagrams.graphs.node import NodeKey, compute_sort_key
from wirework.diagrams.types import Formula, Wire, Wires

lazy from .labelling import compute_canonical_order
lazy from .partition import ColouredGraph, rank_values, restrict_legs

_UNNUMBERED = -1


class CanonicalForm(NamedTuple):
    """A hypergraph with its vertices and edges in canonical order."""

    dom: Wires
    cod: Wires
    labels: tuple[Formula | Wire, ...]
    keys: tuple[NodeKey, ...]
    # The vertex numbers of the boundary, and then of each edge's legs.
    legs: tuple[int, ...]


def compute_canonical_form(hypergraph: Hypergraph[Any]) -> CanonicalForm:
    numbering = _Numbering(hypergraph)
    numbering.traverse_from_roots()
    if not numbering.is_complete:
        numbering.number_remainder()
    labels, nodes = hypergraph.labels, hypergraph.nodes
    return CanonicalForm(
        hypergraph.dom,
        hypergraph.cod,
        tuple([labels[vertex] for vertex in numbering.vertices]),
        tuple([nodes[edge].key for edge in numbering.edges]),
        tuple(numbering.legs),
    )


class _Numbering:
    """The `vertices` and `edges` numbered so far. `numbers` inverts `vertices`."""

    def __init__(self, hypergraph: Hypergraph[Any]) -> None:
        self.hypergraph = hypergraph
        roots = hypergraph.inputs + hypergraph.outputs or _find_unique_legs(hypergraph)
        self.vertices = list(dict.fromkeys(roots))
        self.edges: list[int] = []
        self.numbers = [_UNNUMBERED] * len(hypergraph.labels)
        for number, vertex in enumerate(self.vertices):
            self.numbers[vertex] = number
        self.legs = [self.numbers[vertex] for vertex in hypergraph.inputs + hypergraph.outputs]
        self.is_visited = [False] * len(hypergraph.nodes)

    @property
    def is_complete(self) -> bool:
        return len(self.vertices) == len(self.numbers) and len(self.edges) == len(self.is_visited)

    def traverse_from_roots(self) -> None:
        """Breadth first, along each edge that differs from the other unvisited ones at a vertex."""
        vertices, numbers, is_visited = self.vertices, self.numbers, self.is_visited
        if not vertices:
            return
        legs, numbered_edges, numbered_legs = self.hypergraph.legs, self.edges, self.legs
        first, second, further = _index_incident_edges(legs, len(numbers))
        for vertex in vertices:
            one, other = first[vertex], second[vertex]
            if further and vertex in further:
                selected = self._select_unique(vertex, [one, other, *further[vertex]])
            elif other < 0 or is_visited[other]:
                if one < 0 or is_visited[one]:
                    continue
                selected = (one,)
            elif is_visited[one]:
                selected = (other,)
            else:
                selected = self._select_unique(vertex, [one, other])
            for edge in selected:
                is_visited[edge] = True
                numbered_edges.append(edge)
                for leg in legs[edge]:
                    if (number := numbers[leg]) < 0:
                        numbers[leg] = number = len(vertices)
                        vertices.append(leg)
                    numbered_legs.append(number)

    def _select_unique(self, vertex: int, edges: list[int]) -> Sequence[int]:
        """The unvisited `edges` that their key and first port on `vertex` identify, in order."""
        nodes, legs = self.hypergraph.nodes, self.hypergraph.legs
        groups: dict[tuple[int, NodeKey], list[int]] = {}
        for edge in dict.fromkeys(edges):
            if not self.is_visited[edge]:
                groups.setdefault((legs[edge].index(vertex), nodes[edge].key), []).append(edge)
        unique = [(port, group[0]) for (port, _), group in groups.items() if len(group) == 1]
        if len(dict(unique)) == len(unique):
            unique.sort()
        else:
            unique.sort(key=lambda entry: (entry[0], compute_sort_key(nodes[entry[1]].key)))
        return [edge for _, edge in unique]

    def number_remainder(self) -> None:
        """Number the vertices and edges that the traversal did not reach."""
        labels, nodes, legs = self.hypergraph.labels, self.hypergraph.nodes, self.hypergraph.legs
        numbers = self.numbers
        vertices = [vertex for vertex, number in enumerate(numbers) if number < 0]
        edges = [edge for edge, is_visited in enumerate(self.is_visited) if not is_visited]
        keys = [nodes[edge].key for edge in edges]
        node_ranks = rank_values(keys, compute_sort_key)
        # An edge's colour includes the numbered vertices that it is attached to.
        colours = [
            (rank, *[numbers[leg] for leg in legs[edge]]) for rank, edge in zip(node_ranks, edges)
        ]
        remainder = ColouredGraph(
            rank_values([labels[vertex] for vertex in vertices], attrgetter("sort_key")),
            rank_values(colours),
            restrict_legs([legs[edge] for edge in edges], vertices),
        )
        for index in compute_canonical_order(remainder):
            numbers[vertices[index]] = len(self.vertices)
            self.vertices.append(vertices[index])
        entries = [
            (rank, [numbers[leg] for leg in legs[edge]], edge)
            for rank, edge in zip(node_ranks, edges)
        ]
        for _, edge_legs, edge in sorted(entries):
            self.edges.append(edge)
            self.legs += edge_legs


def _find_unique_legs(hypergraph: Hypergraph[Any]) -> tuple[int, ...]:
    """In place of a boundary: the legs of the first edge, by name, whose name no other has."""
    names = [node.name for node in hypergraph.nodes]
    unique = [name for name, count in Counter(names).items() if count == 1]
    return hypergraph.legs[names.index(min(unique))] if unique else ()


def _index_incident_edges(
    legs: Sequence[tuple[int, ...]], vertex_count: int
) -> tuple[list[int], list[int], dict[int, list[int]]]:
    """Each vertex's first and second edge, or -1, and its further edges: most have none."""
    first, second = [-1] * vertex_count, [-1] * vertex_count
    further: dict[int, list[int]] = {}
    for edge, vertices in enumerate(legs):
        for vertex in vertices:
            if first[vertex] < 0:
                first[vertex] = edge
            elif second[vertex] < 0:
                second[vertex] = edge
            else:
                further.setdefault(vertex, []).append(edge)
    return first, second, further
