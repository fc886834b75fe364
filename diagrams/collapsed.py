"""The collapsed encoding: links are expanded, and connected spiders are one vertex.

It is what `equal` compares, what a model contracts, and what users' rules match in.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count

from .diagram import Diagram
from .functor import expand_links
from .graphs.hypergraph import Hypergraph
from .graphs.node import Node
from .nodes import Construct, Destruct, Link, Spider
from .port_labels import build_from_port_labels
from .types import Formula, Wire
from .wire_classes import compute_wire_classes


def encode_collapsed(diagram: Diagram) -> Hypergraph[Formula]:
    """The edges are the diagram's nodes other than spiders and links, in order."""
    hypergraph = _collapse_spiders(diagram)
    for label in hypergraph.labels:
        if label.op:
            return _expand_formulas(diagram, hypergraph)
    return hypergraph


def list_edges(nodes: Iterable[Node]) -> list[Node]:
    """The nodes other than spiders and links, which only connect indices."""
    return [node for node in nodes if node.has_ordered_legs and not isinstance(node, Link)]


def _expand_formulas(diagram: Diagram, hypergraph: Hypergraph[Formula]) -> Hypergraph[Formula]:
    """The encoding on atoms, with the boundaries and nodes that `hypergraph` has."""
    nodes = list_edges(hypergraph.nodes)
    expanded = _collapse_spiders(expand_links(diagram))
    return expanded._replace(dom=hypergraph.dom, cod=hypergraph.cod, nodes=nodes)


def _collapse_spiders(diagram: Diagram) -> Hypergraph[Formula]:
    graph = diagram.graph
    if graph.has_spiders:
        classes, types = compute_wire_classes(graph), graph.list_types()
        labels: list[Formula] = []
        for wire, lowest in enumerate(classes):
            if lowest == wire:
                classes[wire] = len(labels)
                labels.append(types[wire].formula)
            else:
                classes[wire] = classes[lowest]
        sources = tuple(classes)
        targets = tuple([sources[wire] for wire in graph.wire_of_target])
    else:
        labels = [type.formula for type in graph.list_types()]
        sources, targets = tuple(range(len(labels))), graph.wire_of_target
    nodes, legs, target, wire = [], [], 0, len(graph.dom)
    for node in graph.nodes:
        target_end, wire_end = target + node.n_in, wire + node.n_out
        if node.has_ordered_legs:
            nodes.append(node)
            legs.append(targets[target:target_end] + sources[wire:wire_end])
        elif target == target_end and wire == wire_end:
            assert isinstance(node, Spider)
            labels.append(node.formula)
        target, wire = target_end, wire_end
    inputs, outputs = sources[: len(graph.dom)], targets[target:]
    return Hypergraph(graph.dom, graph.cod, labels, nodes, legs, inputs, outputs)


def decode_collapsed(hypergraph: Hypergraph[Formula]) -> Diagram:
    """A diagram with this encoding. Its edges come first among its nodes, in order.

    A port that carries a formula gets the links that open it into atoms.
    """
    dom, cod, labels, nodes, legs, inputs, outputs = hypergraph
    links = _LinkBuilder(len(labels))
    sources, targets = links.label_ports(dom, iter(inputs), is_source=True), list[int]()
    for node, vertices in zip(nodes, legs):
        if len(vertices) == node.n_in + node.n_out:  # so every port is atomic
            targets += vertices[: node.n_in]
            sources += vertices[node.n_in :]
        else:
            axes = iter(vertices)
            targets += links.label_ports(node.ins, axes, is_source=False)
            sources += links.label_ports(node.outs, axes, is_source=True)
    output_labels = links.label_ports(cod, iter(outputs), is_source=False)
    is_used = bytearray(len(labels))
    for vertex in chain(inputs, outputs, *legs):
        is_used[vertex] = True
    circles = [label for label, used in zip(labels, is_used) if not used]
    sources += links.sources
    targets += links.targets + output_labels
    return build_from_port_labels(dom, cod, [*nodes, *links.nodes], sources, targets, circles)


class _LinkBuilder:
    """Collects the links that join ports of compound type to the vertices of their atoms."""

    def __init__(self, vertex_count: int) -> None:
        self.nodes: list[Node] = []
        self.sources: list[int] = []
        self.targets: list[int] = []
        self._unused_labels = count(vertex_count)

    def label_ports(self, wires: Sequence[Wire], axes: Iterator[int], is_source: bool) -> list[int]:
        """A label for each port, taking the vertices of its atoms from `axes`."""
        return [
            self._add_links(wire, axes, is_source) if wire.formula.op else next(axes)
            for wire in wires
        ]

    def _add_links(self, wire: Wire, axes: Iterator[int], is_source: bool) -> int:
        vertices = [next(axes) for _ in wire.atoms]
        is_odd = wire.winding % 2 == 1
        is_opened = is_source != is_odd
        whole = next(self._unused_labels)
        parts = self.label_ports(
            wire.formula.parts, iter(vertices[::-1] if is_odd else vertices), is_opened
        )
        self.nodes.append((Destruct if is_opened else Construct)(wire.formula))
        self.sources += parts if is_opened else [whole]
        self.targets += [whole] if is_opened else parts
        return whole
