"""The rewrite step: remove the left side of a rule at a match, and insert the right side."""

from itertools import chain, repeat

from wirework.diagrams.nodes import Word
from wirework.rewrite.encodings import CollapsedGraph
from wirework.rewrite.mutable_hypergraph import EdgeSpec
from wirework.rewrite.protocol import Match, Site, VertexCut

from .pattern import Pattern


def replace_match(graph: CollapsedGraph, left: Pattern, right: Pattern, match: Match) -> list[Site]:
    """Returns the sites at which the edit may have enabled a match."""
    specs, ranks = right.edge_specs, {}
    if left.has_states and right.has_states:
        specs = list(specs)
        ranks = _inherit_states(graph, match, specs)
    graph.remove_edges(match.edges)
    for vertex in left.inner:
        graph.remove_vertex(match.vertices[vertex])
    ends = [match.vertices[vertex] for vertex in left.ends]
    for cut in match.cuts:
        _apply_cut(graph, cut, ends)
    sites = _merge_ends(graph, right, ends) if right.repeats_end else []
    image = [0] * len(right.hypergraph.labels)
    for vertex, end in zip(right.ends, ends):
        image[vertex] = end
    for vertex in right.inner:
        image[vertex] = graph.add_vertex(right.hypergraph.labels[vertex])
    first_port = len(graph.port_edges)
    edges = graph.add_edges(specs, image)
    for index, rank in ranks.items():
        graph.set_rank(edges[index], rank)
    # A vertex that only lost ports may now be inner to a match, which then has all its edges.
    for position in right.bare_positions:
        sites += [~port for port in graph.vertex_ports[ends[position]][-1:]]
    for edge, offset in zip(edges, right.site_ports):
        sites.append(edge if offset is None else ~(first_port + offset))
    return sites


def _apply_cut(graph: CollapsedGraph, cut: VertexCut, ends: list[int]) -> None:
    label = graph.vertex_labels[cut.vertex]
    assert label is not None
    for positions, ports in cut.blocks[1:]:
        piece = graph.add_vertex(label)
        for port in ports:
            graph.move_port(port, piece)
        for position in positions:
            ends[position] = piece


def _merge_ends(graph: CollapsedGraph, right: Pattern, ends: list[int]) -> list[Site]:
    """Identify the entries of `ends` that `right` joins. Returns the sites of the moved ports."""
    sites: list[Site] = []
    first_positions: dict[int, int] = {}
    for position, vertex in enumerate(right.ends):
        pair = ends[position], ends[first_positions.setdefault(vertex, position)]
        if pair[0] != pair[1]:
            small, large = sorted(pair, key=lambda end: len(graph.vertex_ports[end]))
            for port in list(graph.vertex_ports[small]):
                graph.move_port(port, large)
                sites.append(~port)
            graph.remove_vertex(small)
            ends[:] = [large if end == small else end for end in ends]
    return sites


def _inherit_states(graph: CollapsedGraph, match: Match, specs: list[EdgeSpec]) -> dict[int, int]:
    """So that words keep their order, each new state takes the place of a matched one.

    Updates each word's position in `specs`, and returns the rank for the index of each state.
    """
    old_states = sorted((graph.get_rank(x), x) for x in match.edges if not graph.get_node(x).ins)
    new_states = [index for index, (node, _, _) in enumerate(specs) if node and not node.ins]
    ranks = {}
    for index, (rank, old_edge) in zip(new_states, chain(old_states, repeat(old_states[-1]))):
        ranks[index] = rank
        node, legs, is_source = specs[index]
        if isinstance(node, Word):
            position = getattr(graph.get_node(old_edge), "position", None)
            specs[index] = Word(node.name, node.cod, position), legs, is_source
    return ranks
