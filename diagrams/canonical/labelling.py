"""A canonical order for the vertices of a coloured hypergraph (McKay and Piperno 2014).

Refine the colours, individualise each vertex of one cell in turn, and repeat. The leaf of that
search with the least trace and certificate gives the order. A branch is pruned if its trace is
greater, or if a known automorphism maps it to an explored one. Where the vertices that are not yet
fixed fall into components, each is ordered alone, so independent symmetries do not multiply.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import NamedTuple

from wirework.support.disjoint_sets import DisjointSets
from wirework.support.trampoline import Recursive, run_recursive

from .complement import complement_dense_relations
from .partition import ColouredGraph, Partition, rank_values, restrict_legs

_END_OF_TRACE = -1  # less than every invariant

type _Certificate = tuple[list[int], list[tuple[int, ...]]]


class _Component(NamedTuple):
    """Connected vertices that are not fixed, and the edges on them."""

    vertices: list[int]
    edges: list[int]


class _Leaf(NamedTuple):
    certificate: _Certificate
    order: list[int]
    path: list[int]


@dataclass
class _Branching:
    """A node of the search tree. It has a child for each vertex of the target cell."""

    candidates: Iterator[int]
    checkpoint: int
    first: int | None = None
    orbits: DisjointSets[int] = field(default_factory=DisjointSets)
    automorphism_count: int = 0


def compute_canonical_order(graph: ColouredGraph) -> list[int]:
    return run_recursive(_order_vertices(graph))


def _order_vertices(graph: ColouredGraph) -> Recursive[list[int]]:
    vertex_count = len(graph.vertex_colours)
    if len(set(graph.vertex_colours)) == vertex_count:
        return sorted(range(vertex_count), key=graph.vertex_colours.__getitem__)
    partition = Partition(graph)
    components = _find_components(graph, partition)
    if components and len(components[0].vertices) == vertex_count:
        if sparse := complement_dense_relations(graph, partition):
            return (yield from _order_vertices(sparse))
        return (yield from _Search(graph, partition).find_least_leaf())
    return (yield from _order_components(graph, partition, components))


def _find_components(graph: ColouredGraph, partition: Partition) -> list[_Component]:
    is_reached = list(map(partition.is_fixed, range(partition.vertex_count)))
    if all(is_reached):
        return []
    components, is_edge_reached = [], [False] * len(graph.legs)
    for start in range(len(is_reached)):
        if is_reached[start]:
            continue
        is_reached[start] = True
        components.append(component := _Component([start], []))
        for vertex in component.vertices:
            for edge in graph.incident_edges[vertex]:
                if not is_edge_reached[edge]:
                    is_edge_reached[edge] = True
                    component.edges.append(edge)
                    for leg in graph.legs[edge]:
                        if not is_reached[leg]:
                            is_reached[leg] = True
                            component.vertices.append(leg)
    return components


def _order_components(
    graph: ColouredGraph, partition: Partition, components: list[_Component]
) -> Recursive[list[int]]:
    """The fixed vertices, and then each component's in their own order, by certificate."""
    cell_of, vertex_count = partition.cell_of, partition.vertex_count
    # The cells of an edge's legs say which of its ports are on which fixed vertices.
    signatures = [
        (graph.edge_colours[edge], *[cell_of[leg] for leg in graph.legs[edge]])
        for component in components
        for edge in component.edges
    ]
    edge_colours, ordered = iter(rank_values(signatures)), []
    for vertices, edges in components:
        subgraph = ColouredGraph(
            [cell_of[vertex] for vertex in vertices],
            list(islice(edge_colours, len(edges))),
            restrict_legs([graph.legs[edge] for edge in edges], vertices),
        )
        order = yield _order_vertices(subgraph)
        ordered.append((_compute_certificate(subgraph, order), [vertices[x] for x in order]))
    ordered.sort()
    fixed = filter(partition.is_fixed, partition.order[:vertex_count])
    return [*fixed, *(vertex for _, order in ordered for vertex in order)]


def _compute_certificate(graph: ColouredGraph, order: list[int]) -> _Certificate:
    """The graph with its vertices renumbered by `order`."""
    numbers = [0] * len(order)
    for number, vertex in enumerate(order):
        numbers[vertex] = number
    edges = [
        (colour, *[numbers[leg] for leg in legs])
        for colour, legs in zip(graph.edge_colours, graph.legs)
    ]
    return [graph.vertex_colours[vertex] for vertex in order], sorted(edges)


class _Search:
    """A depth-first search. `path` has the vertex individualised under each node of `stack`."""

    def __init__(self, graph: ColouredGraph, partition: Partition) -> None:
        self.graph, self.partition = graph, partition
        self.stack: list[_Branching] = []
        self.path: list[int] = []
        # The least trace at each depth, and the leaves that have those traces.
        self.traces: list[list[int]] = []
        self.leaves: list[_Leaf] = []
        self.automorphisms: list[dict[int, int]] = []
        self.twins = DisjointSets[int]()

    def find_least_leaf(self) -> Recursive[list[int]]:
        partition, stack = self.partition, self.stack
        stack.append(_Branching(iter(partition.find_largest_cell()), partition.checkpoint))
        while stack:
            del self.path[len(stack) - 1 :]
            partition.rollback(stack[-1].checkpoint)
            vertex = self._select_candidate(stack[-1])
            if vertex is None:
                stack.pop()
            elif self._enter_branch(vertex):
                cell = partition.find_largest_cell()
                if len(cell) == 1:
                    self._add_leaf(partition.order[: partition.vertex_count])
                elif order := (yield from self._order_small_components()):
                    self._add_leaf(order)
                else:
                    stack.append(_Branching(iter(cell), partition.checkpoint))
        return min(self.leaves).order

    def _select_candidate(self, branching: _Branching) -> int | None:
        """The next vertex that no known automorphism fixing `path` maps to an explored one."""
        orbits, first = branching.orbits, branching.first
        if first is None:
            branching.first = next(branching.candidates)
            return branching.first
        for automorphism in self.automorphisms[branching.automorphism_count :]:
            if automorphism.keys().isdisjoint(self.path):
                for vertex, image in automorphism.items():
                    orbits.merge(vertex, image)
        branching.automorphism_count = len(self.automorphisms)
        # The set of `first` holds all the explored vertices and their orbits.
        for vertex in branching.candidates:
            if orbits.merge(first, vertex) and not self._are_twins(first, vertex):
                return vertex
        return None

    def _are_twins(self, first: int, second: int) -> bool:
        """Whether exchanging two vertices is an automorphism. That takes no search to find."""
        if self.twins.find_root(first) == self.twins.find_root(second):
            return True
        colours, legs = self.graph.edge_colours, self.graph.legs
        swap = {first: second, second: first}
        edges, images = self.graph.incident_edges[first], self.graph.incident_edges[second]
        swapped = [(colours[x], tuple([swap.get(leg, leg) for leg in legs[x]])) for x in edges]
        is_automorphism = sorted(swapped) == sorted([(colours[x], legs[x]) for x in images])
        return is_automorphism and self.twins.merge(first, second)

    def _enter_branch(self, vertex: int) -> bool:
        """Individualise `vertex`. False, as soon as it is known, if the trace is not the least."""
        depth = len(self.path)
        self.path.append(vertex)
        trace = chain(self.partition.individualise_vertex(vertex), [_END_OF_TRACE])
        prefix: list[int] = []
        if depth < len(self.traces):
            for expected, invariant in zip(self.traces[depth], trace):
                prefix.append(invariant)
                if invariant > expected:
                    return False
                if invariant < expected:
                    break
            else:
                return True
        self.traces[depth:] = [[*prefix, *trace]]
        self.leaves.clear()
        return True

    def _order_small_components(self) -> Recursive[list[int] | None]:
        """An order by components, if none has over half of their vertices, which bounds the depth.

        Finding them takes linear time, so it is done only at depths that are powers of two.
        """
        if len(self.path).bit_count() != 1:
            return None
        graph = complement_dense_relations(self.graph, self.partition) or self.graph
        components = _find_components(graph, self.partition)
        sizes = [len(component.vertices) for component in components]
        if 2 * max(sizes) > sum(sizes):
            return None
        return (yield from _order_components(graph, self.partition, components))

    def _add_leaf(self, order: list[int]) -> None:
        if self.traces[len(self.path) :] != [[_END_OF_TRACE]]:  # a leaf is less than a subtree
            self.traces[len(self.path) :] = [[_END_OF_TRACE]]
            self.leaves.clear()
        leaf = _Leaf(_compute_certificate(self.graph, order), order, list(self.path))
        for other in self.leaves:
            if other.certificate == leaf.certificate:
                automorphism = {x: image for x, image in zip(order, other.order) if x != image}
                self.automorphisms.append(automorphism)
                if [automorphism.get(x, x) for x in leaf.path] == other.path:
                    # It maps the current branch onto an explored one, from where the paths part.
                    depth = next(d for d, x in enumerate(leaf.path) if x != other.path[d])
                    del self.stack[depth + 1 :]
                return
        self.leaves.append(leaf)
