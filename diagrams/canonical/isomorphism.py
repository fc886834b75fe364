"""`==` and `hash`: the same graph, whatever the order of the nodes and of each spider's legs."""

from functools import lru_cache

from wirework.diagrams.graphs.hypergraph import Hypergraph, encode_explicit
from wirework.diagrams.graphs.node import Node, SymmetricNode
from wirework.diagrams.graphs.port_graph import PortGraph
from wirework.diagrams.types import Formula, Wire
from wirework.support.garbage_collection import pause_gc

from .form import CanonicalForm, compute_canonical_form


def are_isomorphic_graphs(first: PortGraph, second: PortGraph) -> bool:
    if (first.dom, first.cod, len(first.nodes)) != (second.dom, second.cod, len(second.nodes)):
        return False
    if first.wire_of_target == second.wire_of_target and all(
        left.key == right.key for left, right in zip(first.nodes, second.nodes)
    ):
        return True
    return _compute_form(first) == _compute_form(second)


def hash_graph(graph: PortGraph) -> int:
    if len(graph.nodes) == 1 and graph.nodes[0].has_ordered_legs:
        return hash(graph.nodes[0].key)  # as a box hashes
    if graph.cached_hash is None:
        graph.cached_hash = hash(_compute_form(graph))
    return graph.cached_hash


@pause_gc
def _compute_form(graph: PortGraph) -> CanonicalForm:
    explicit = encode_explicit(graph)
    return compute_canonical_form(_unorder_spiders(explicit) if graph.has_spiders else explicit)


def _unorder_spiders(explicit: Hypergraph[Wire]) -> Hypergraph[Formula | Wire]:
    """Make each spider a vertex, labelled by its formula, since a vertex's edges have no order.

    The vertex absorbs the spider's wires, except that a wire between two spiders becomes an edge.
    """
    labels: list[Formula | Wire] = []
    source_spider: dict[int, int] = {}
    target_spider: dict[int, int] = {}
    for node, legs in zip(explicit.nodes, explicit.legs):
        if isinstance(node, SymmetricNode):
            for wire in legs[: node.n_in]:
                target_spider[wire] = len(labels)
            for wire in legs[node.n_in :]:
                source_spider[wire] = len(labels)
            labels.append(node.formula)
    nodes, all_legs, vertices = [], list[tuple[int, ...]](), []
    for wire, type in enumerate(explicit.labels):
        source, target = source_spider.get(wire, -1), target_spider.get(wire, -1)
        if source >= 0 and target >= 0:
            nodes.append(_make_wire_edge(type))
            all_legs.append((source, target))
        elif source == target:
            source = len(labels)
            labels.append(type)
        vertices.append(target if source < 0 else source)
    for node, legs in zip(explicit.nodes, explicit.legs):
        if node.has_ordered_legs:
            nodes.append(node)
            all_legs.append(tuple([vertices[wire] for wire in legs]))
    inputs, outputs = (
        tuple([vertices[x] for x in side]) for side in (explicit.inputs, explicit.outputs)
    )
    return Hypergraph(explicit.dom, explicit.cod, labels, nodes, all_legs, inputs, outputs)


@lru_cache(maxsize=1024)
def _make_wire_edge(type: Wire) -> Node:
    return Node("wire", (type,), (type,))
