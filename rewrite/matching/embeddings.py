"""The embeddings of a pattern in a graph. A rigid pattern takes linear time at each site."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import filterfalse

from wirework.rewrite.encodings import CollapsedGraph
from wirework.rewrite.mutable_hypergraph import BOUNDARY
from wirework.rewrite.protocol import Site

from .backtracking import backtrack
from .chains import select_chain_edges
from .pattern import Pattern
from .plans import Plan, Segment, follow_port

# A deeper search first counts the edges, which refutes it before it tries every permutation.
_MAX_UNCHECKED_DEPTH = 2

# The images of the pattern's edges and of its vertices.
type Embedding = tuple[tuple[int, ...], tuple[int, ...]]


def iterate_embeddings(
    graph: CollapsedGraph, pattern: Pattern, site: Site | None
) -> Iterator[Embedding]:
    """All embeddings, or those at `site`.

    At a port, any edge of the pattern may match the port's edge. At an edge, only the last may, if
    the pattern is connected: that suffices where every edge of a region is a site.
    """
    edge_count = len(pattern.edge_specs)
    if not edge_count:
        return _embed_isolated(graph, pattern, (), [0] * len(pattern.isolated))
    if site is None:
        edges = graph.find_edges(pattern.hypergraph.nodes[0].key)
        return (x for edge in edges for x in _embed_at_edge(graph, pattern, edge, 1))
    if site < 0:
        return _embed_at_edge(graph, pattern, graph.port_edges[~site], None)
    return _embed_at_edge(graph, pattern, site, edge_count if pattern.is_connected else None)


def _embed_at_edge(
    graph: CollapsedGraph, pattern: Pattern, edge: int, anchor: int | None
) -> Iterator[Embedding]:
    """The embeddings that send the pattern's edge `anchor`, or any of its edges, to `edge`."""
    for candidate in _list_anchors(graph, pattern, edge, anchor):
        plan, matched = pattern.get_plan(candidate), [edge]
        first_segment = plan.segments[0]
        if not _follow_hops(graph, first_segment, matched):
            continue
        image = [0] * len(pattern.hypergraph.labels)
        if not _bind_legs(graph, first_segment, matched, image):
            continue
        completions: Iterable[list[int]] = (matched,)
        if depth := len(plan.segments) - 1:
            if depth > _MAX_UNCHECKED_DEPTH and not _has_enough_edges(graph, pattern):
                return
            completions = backtrack(matched, depth, partial(_extend_embedding, graph, plan, image))
        for edges in completions:
            ordered = tuple([edges[position] for position in plan.positions])
            if pattern.isolated:
                yield from _embed_isolated(graph, pattern, ordered, image)
            else:
                yield ordered, tuple(image)


def _has_enough_edges(graph: CollapsedGraph, pattern: Pattern) -> bool:
    return all(len(graph.find_edges(key)) >= count for key, count in pattern.key_counts.items())


def _list_anchors(
    graph: CollapsedGraph, pattern: Pattern, edge: int, anchor: int | None
) -> list[int]:
    """The pattern's edges, among those that `anchor` allows, that may match `edge`."""
    node, anchors = graph.edge_nodes[edge], []
    for chain in pattern.chains_by_key.get(node.key, ()) if node else ():
        if len(chain.edges) == 1:
            if anchor is None or anchor in chain.indices:
                anchors += chain.edges
        elif anchor is None:
            anchors += map(chain.edges.__getitem__, select_chain_edges(graph, edge, chain))
        elif anchor in chain.indices and chain.indices[anchor] in select_chain_edges(
            graph, edge, chain
        ):
            anchors.append(anchor)
    return anchors


def _follow_hops(graph: CollapsedGraph, segment: Segment, matched: list[int]) -> bool:
    """Extend `matched`, which ends with the segment's first edge, by the edges that it forces."""
    for source, source_axis, expected_axis, key in segment.hops:
        edge, axis = follow_port(graph, matched[source], source_axis)
        node = graph.edge_nodes[edge]
        if node is None or axis != expected_axis or node.key != key:
            return False
        matched.append(edge)
    return len(set(matched)) == len(matched)


def _bind_legs(
    graph: CollapsedGraph, segment: Segment, matched: list[int], image: list[int]
) -> bool:
    """Record the images of the segment's new vertices, and compare those of the others."""
    port_vertices, first_ports = graph.port_vertices, graph.first_ports
    for position, axis, vertex, is_first_use, degree in segment.legs:
        target = port_vertices[first_ports[matched[position]] + axis]
        if not is_first_use:
            if image[vertex] != target:
                return False
        elif degree and len(graph.vertex_ports[target]) != degree:
            return False
        else:
            image[vertex] = target
    return True


def _extend_embedding(
    graph: CollapsedGraph, plan: Plan, image: list[int], level: int, matched: list[int]
) -> Iterator[list[int]]:
    """Each way to match the next segment. `image` is overwritten in place as the search goes."""
    segment = plan.segments[level + 1]
    candidates: Iterable[int]
    if segment.entries:
        axis, vertex = min(segment.entries, key=lambda x: len(graph.vertex_ports[image[x[1]]]))
        edges = ((graph.port_edges[port], port) for port in graph.vertex_ports[image[vertex]])
        candidates = (
            x for x, port in edges if x != BOUNDARY and port == graph.first_ports[x] + axis
        )
    else:
        candidates = graph.find_edges(segment.key)
    for edge in filterfalse(set(matched).__contains__, candidates):
        if graph.get_node(edge).key == segment.key:
            extended = [*matched, edge]
            if _follow_hops(graph, segment, extended) and _bind_legs(
                graph, segment, extended, image
            ):
                yield extended


def _embed_isolated(
    graph: CollapsedGraph, pattern: Pattern, edges: tuple[int, ...], image: list[int]
) -> Iterator[Embedding]:
    """Each way to send the bare wires to any vertices, and the circles to circles."""

    def assign_vertex(level: int, assigned: dict[int, int]) -> Iterator[dict[int, int]]:
        vertex = pattern.isolated[level]
        is_circle, label = vertex in pattern.inner, pattern.hypergraph.labels[vertex]
        taken = {
            target for other, target in assigned.items() if is_circle or other in pattern.inner
        }
        for target, target_label in enumerate(graph.vertex_labels):
            is_free = target_label is label and target not in taken
            if is_free and not (is_circle and graph.vertex_ports[target]):
                yield {**assigned, vertex: target}

    start = {vertex: image[vertex] for vertex in pattern.degrees}
    for assigned in backtrack(start, len(pattern.isolated), assign_vertex):
        yield edges, tuple([assigned[vertex] for vertex in range(len(assigned))])
