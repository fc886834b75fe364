"""Checking a recorded match against the definition, without any search."""

from collections import Counter

from wirework.rewrite.encodings import CollapsedGraph
from wirework.rewrite.protocol import Match

from .contexts import group_positions, is_rejoined, list_outside_ports
from .pattern import Pattern


def is_valid_match(graph: CollapsedGraph, pattern: Pattern, match: Match) -> bool:
    """The numbers in `match` are in range, but nothing else is assumed."""
    return _is_embedding(graph, pattern, match) and _are_valid_cuts(graph, pattern, match)


def _is_embedding(graph: CollapsedGraph, pattern: Pattern, match: Match) -> bool:
    _, edges, image, _ = match
    hypergraph = pattern.hypergraph
    if not len(edges) == len(set(edges)) == len(hypergraph.nodes):
        return False
    if [graph.vertex_labels[vertex] for vertex in image] != list(hypergraph.labels):
        return False
    for edge, expected, legs in zip(edges, hypergraph.nodes, hypergraph.legs):
        node = graph.edge_nodes[edge]
        if node is None or node.key != expected.key:
            return False
        if [graph.port_vertices[x] for x in graph.get_ports(edge)] != [image[x] for x in legs]:
            return False
    preimage_counts = Counter(image)
    return all(
        preimage_counts[image[vertex]] == 1
        and len(graph.vertex_ports[image[vertex]]) == pattern.degrees[vertex]
        for vertex in pattern.inner
    )


def _are_valid_cuts(graph: CollapsedGraph, pattern: Pattern, match: Match) -> bool:
    groups, edges = group_positions(pattern, match.vertices), set(match.edges)
    for vertex, blocks in match.cuts:
        joined, pieces = groups.pop(vertex, None), [block.positions for block in blocks]
        if joined is None or not all(pieces):
            return False
        positions = sorted(position for piece in pieces for position in piece)
        ports = sorted(port for block in blocks for port in block.ports)
        if (
            positions != sorted(position for group in joined for position in group)
            or ports != list_outside_ports(graph, vertex, edges)
            or not is_rejoined(pieces, joined)
        ):
            return False
    return True
