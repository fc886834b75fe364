"""Building a diagram from a label on each port, and fusing all spiders in one pass."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import count

from .diagram import Diagram
from .graphs.node import Node
from .graphs.port_graph import PortGraph
from .nodes import Spider, make_spider
from .types import Formula, Wire, Wires
from .wire_classes import compute_wire_classes


def build_from_port_labels(
    dom: Wires,
    cod: Wires,
    nodes: Sequence[Node],
    sources: Sequence[Hashable],
    targets: Sequence[Hashable],
    circles: Iterable[Formula] = (),
) -> Diagram:
    """The diagram in which ports with equal labels are connected.

    `sources` and `targets` label the ports, in a graph's order. One source and one target of the
    same type are joined by a wire, and any other class by a spider, listed after `nodes`.
    """
    source_types = list(dom)
    target_types: list[Wire] = []
    for node in nodes:
        source_types += node.outs
        target_types += node.ins
    target_types += cod
    wire_of_label = dict(zip(sources, count()))
    wire_of_target = [wire_of_label.get(label, -1) for label in targets]
    del wire_of_label
    use_counts = [0] * (len(sources) + 1)  # the last entry counts the targets with no source
    for wire in wire_of_target:
        use_counts[wire] += 1
    # For each spider's label, its input wires and the targets of its outputs.
    legs: dict[Hashable, tuple[list[int], list[int]]] = {
        label: ([], []) for label, use_count in zip(sources, use_counts) if not use_count
    }
    for label, wire, type in zip(targets, wire_of_target, target_types):
        if wire < 0 or use_counts[wire] > 1 or source_types[wire] is not type:
            legs[label] = [], []
    all_nodes = list(nodes)
    if legs:
        for side, labels in enumerate((sources, targets)):
            for port, label in enumerate(labels):
                if label in legs:
                    legs[label][side].append(port)
        all_nodes += _insert_spiders(legs.values(), wire_of_target, source_types, target_types, cod)
    for formula in circles:
        all_nodes.append(make_spider(formula, (), ()))
    return Diagram(PortGraph(dom, cod, tuple(all_nodes), tuple(wire_of_target)))


def _insert_spiders(
    legs: Iterable[tuple[list[int], list[int]]],
    wire_of_target: list[int],
    source_types: list[Wire],
    target_types: list[Wire],
    cod: Wires,
) -> list[Spider]:
    """The spiders with these `legs`. Updates `wire_of_target` to pass through them."""
    spiders, spider_inputs, next_wire = [], [], len(source_types)
    for wires, targets in legs:
        ins = tuple([source_types[wire] for wire in wires])
        outs = tuple([target_types[target] for target in targets])
        spiders.append(make_spider((ins or outs)[0].formula, ins, outs))
        spider_inputs += wires
        for target in targets:
            wire_of_target[target] = next_wire
            next_wire += 1
    first_output = len(wire_of_target) - len(cod)
    wire_of_target[first_output:first_output] = spider_inputs
    return spiders


def fuse_spiders(graph: PortGraph) -> Diagram:
    """The diagram with every class of connected spiders fused. Other nodes keep their order."""
    if not graph.has_spiders:
        return Diagram(graph)
    classes, wire_of_target = compute_wire_classes(graph), graph.wire_of_target
    target, wire = 0, len(graph.dom)
    nodes, sources = [], classes[:wire]
    input_wires: list[int] = []
    for node in graph.nodes:
        n_in, n_out = node.n_in, node.n_out
        if node.has_ordered_legs or not (n_in or n_out):
            nodes.append(node)
            sources += classes[wire : wire + n_out]
            input_wires += wire_of_target[target : target + n_in]
        target += n_in
        wire += n_out
    input_wires += wire_of_target[target:]
    targets = [classes[wire] for wire in input_wires]
    closed = set(classes).difference(sources, targets)
    circles = [graph.types[wire].formula for wire in sorted(closed)] if closed else ()
    return build_from_port_labels(graph.dom, graph.cod, nodes, sources, targets, circles)
