"""The hypergraph that is compared, hashed and contracted, and its explicit encoding."""

from collections.abc import Sequence
from typing import NamedTuple

from wirework.diagrams.types import Formula, Wire, Wires

from .node import Node
from .port_graph import PortGraph


class Hypergraph[Label: Formula | Wire](NamedTuple):
    """Edges on shared vertices `0, 1, ...`, with an ordered boundary. It is never modified.

    Vertex `v` has the label `labels[v]`. Edge `e` is `nodes[e]` on the vertices `legs[e]`, inputs
    first. In the explicit encoding, every node is an edge, and a vertex is a wire, labelled by its
    type. In the collapsed one, spiders and links are gone, and a vertex is a tensor index,
    labelled by its atom; a vertex on no edge and no boundary is a circle.
    """

    dom: Wires
    cod: Wires
    labels: Sequence[Label]
    nodes: Sequence[Node]
    legs: Sequence[tuple[int, ...]]
    inputs: tuple[int, ...]
    outputs: tuple[int, ...]


def encode_explicit(graph: PortGraph) -> Hypergraph[Wire]:
    """Edges and vertices keep the numbers of the graph's nodes and wires."""
    legs = [(*ins, *outs) for _, ins, outs in graph.iterate_ports()]
    inputs = tuple(range(len(graph.dom)))
    return Hypergraph(graph.dom, graph.cod, graph.types, graph.nodes, legs, inputs, graph.outputs)


def decode_explicit(hypergraph: Hypergraph[Wire]) -> PortGraph:
    sources, targets = list(hypergraph.inputs), list[int]()
    for node, legs in zip(hypergraph.nodes, hypergraph.legs):
        targets += legs[: node.n_in]
        sources += legs[node.n_in :]
    targets += hypergraph.outputs
    wire_of_vertex = {vertex: wire for wire, vertex in enumerate(sources)}
    wire_of_target = tuple([wire_of_vertex[vertex] for vertex in targets])
    return PortGraph(hypergraph.dom, hypergraph.cod, tuple(hypergraph.nodes), wire_of_target)
