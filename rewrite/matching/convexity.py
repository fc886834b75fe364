"""Convex matching, which is sound in any symmetric monoidal category."""

from collections.abc import Collection, Iterable, Iterator

from wirework.rewrite.encodings import CollapsedGraph
from wirework.rewrite.mutable_hypergraph import BOUNDARY
from wirework.support.errors import WireworkError

from .pattern import Pattern


def is_convex(
    graph: CollapsedGraph, pattern: Pattern, edges: tuple[int, ...], image: tuple[int, ...]
) -> bool:
    """Whether an embedding is injective, and no path leaves it and returns."""
    if len(set(image)) < len(image):
        return False
    entries = {image[vertex] for vertex in pattern.hypergraph.inputs}
    exits = [image[vertex] for vertex in pattern.hypergraph.outputs]
    return entries.isdisjoint(_iterate_descendants(graph, exits, edges))


def is_always_convex(pattern: Pattern) -> bool:
    """Whether every input has a path to every output. A path that returns is then a cycle."""
    outputs = set(pattern.hypergraph.outputs)
    inputs = pattern.hypergraph.inputs
    return all(outputs.issubset(_iterate_descendants(pattern.graph, [x], ())) for x in inputs)


def is_plain_wire(graph: CollapsedGraph, vertex: int) -> bool:
    """Whether a vertex has one source and one target."""
    ports = graph.vertex_ports[vertex]
    return len(ports) == 2 and graph.port_is_source[ports[0]] != graph.port_is_source[ports[1]]


def require_monoidal(graph: CollapsedGraph, description: str) -> None:
    """`graph` has not been edited."""
    prefix = f"convex rewriting is for symmetric monoidal diagrams, but {description} has"
    for vertex, atom in enumerate(graph.vertex_labels):
        if not is_plain_wire(graph, vertex):
            raise WireworkError(f"{prefix} a spider, cup or cap on {atom}")
    missing_counts = {edge: len(graph.get_legs(edge)[0]) for edge in graph.list_edges()}
    ready = [BOUNDARY, *(edge for edge, count in missing_counts.items() if not count)]
    for edge in ready:
        for vertex in graph.get_legs(edge)[1]:
            if (target := _get_target_edge(graph, vertex)) != BOUNDARY:
                missing_counts[target] -= 1
                if not missing_counts[target]:
                    ready.append(target)
    if len(ready) <= len(missing_counts):
        raise WireworkError(f"{prefix} a cycle")


def _get_target_edge(graph: CollapsedGraph, vertex: int) -> int:
    targets = (port for port in graph.vertex_ports[vertex] if not graph.port_is_source[port])
    return next((graph.port_edges[port] for port in targets), BOUNDARY)


def _iterate_descendants(
    graph: CollapsedGraph, vertices: Iterable[int], excluded_edges: Collection[int]
) -> Iterator[int]:
    """The vertices reached from `vertices` through at least one edge."""
    stack, visited = list(vertices), {BOUNDARY, *excluded_edges}
    while stack:
        edge = _get_target_edge(graph, stack.pop())
        if edge not in visited:
            visited.add(edge)
            yield from (outputs := graph.get_legs(edge)[1])
            stack += outputs
