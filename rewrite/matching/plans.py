"""Search plans: the order in which to match a pattern's edges, starting from one of them."""

from collections import deque
from typing import NamedTuple

from wirework.diagrams.graphs.node import NodeKey
from wirework.rewrite.encodings import CollapsedGraph
from wirework.rewrite.mutable_hypergraph import BOUNDARY


class Hop(NamedTuple):
    """From axis `source_axis` of the edge matched at `source`, across a vertex with two ports."""

    source: int
    source_axis: int
    axis: int
    key: NodeKey


class Leg(NamedTuple):
    """Axis `axis` of the edge matched at `position` is on the pattern's `vertex`."""

    position: int
    axis: int
    vertex: int
    is_first_use: bool
    # The number of ports that the matched vertex must have, or 0 for any.
    degree: int


class Segment(NamedTuple):
    """One edge that is chosen, and the edges that the choice forces. A rigid pattern has one."""

    key: NodeKey
    # The first edge's axes on vertices that earlier segments matched, with those vertices.
    entries: list[tuple[int, int]]
    hops: list[Hop]
    legs: list[Leg]


class Plan(NamedTuple):
    segments: list[Segment]
    # For each edge of the pattern, its position in the order of matching.
    positions: list[int]


def follow_port(graph: CollapsedGraph, edge: int, axis: int) -> tuple[int, int]:
    """The edge and axis across a vertex that has two ports; for any other vertex, BOUNDARY."""
    port = graph.first_ports[edge] + axis
    ports = graph.vertex_ports[graph.port_vertices[port]]
    if len(ports) != 2:
        return BOUNDARY, 0
    port = ports[0] + ports[1] - port
    edge = graph.port_edges[port]
    return edge, port - graph.first_ports[edge]


def build_plan(pattern: CollapsedGraph, anchor: int) -> Plan:
    """A plan in which each segment touches an earlier one, if any does. It takes linear time."""
    edges = range(BOUNDARY + 1, len(pattern.edge_nodes))
    positions: dict[int, int] = {}
    bound: dict[int, None] = {}
    segments, adjacent, remaining = [], deque([anchor]), iter(edges)
    while len(positions) < len(edges):
        edge = adjacent.popleft() if adjacent else next(remaining)
        if edge not in positions:
            segments.append(segment := _build_segment(pattern, edge, positions, bound))
            for leg in segment.legs:
                if leg.is_first_use:
                    neighbours = (pattern.port_edges[x] for x in pattern.vertex_ports[leg.vertex])
                    adjacent += (x for x in neighbours if x != BOUNDARY)
    return Plan(segments, [positions[edge] for edge in edges])


def _build_segment(
    pattern: CollapsedGraph, first_edge: int, positions: dict[int, int], bound: dict[int, None]
) -> Segment:
    """Extends `positions` with the segment's edges, and `bound` with its vertices."""
    vertices = [pattern.port_vertices[port] for port in pattern.get_ports(first_edge)]
    entries = [(axis, vertex) for axis, vertex in enumerate(vertices) if vertex in bound]
    positions[first_edge], edges, hops, legs = len(positions), [first_edge], [], []
    for edge in edges:
        for axis, port in enumerate(pattern.get_ports(edge)):
            vertex = pattern.port_vertices[port]
            neighbour, neighbour_axis = follow_port(pattern, edge, axis)
            if neighbour != BOUNDARY and neighbour not in positions:
                positions[neighbour] = len(positions)
                edges.append(neighbour)
                hops.append(
                    Hop(positions[edge], axis, neighbour_axis, pattern.get_node(neighbour).key)
                )
            is_first_use, degree = vertex not in bound, 0
            if is_first_use:
                bound[vertex], ports = None, pattern.vertex_ports[vertex]
                # The boundary's ports come first in a pattern, which is never edited.
                degree = 0 if pattern.port_edges[ports[0]] == BOUNDARY else len(ports)
            legs.append(Leg(positions[edge], axis, vertex, is_first_use, degree))
    return Segment(pattern.get_node(first_edge).key, entries, hops, legs)
