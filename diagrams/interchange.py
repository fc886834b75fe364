"""Conversion to and from networkx, and validation of any graph from an outside source."""

from collections.abc import Mapping
from typing import Any

lazy import networkx as nx

from wirework.support.errors import WireworkError, require_instance
from wirework.support.garbage_collection import pause_gc

from .diagram import Diagram, to_diagram
from .graphs.node import Node
from .graphs.port_graph import PortGraph
from .types import make_type, require_wires


@pause_gc
def to_networkx(diagram: Diagram) -> Any:
    """A `MultiDiGraph` with an edge for each wire.

    Nodes `0, 1, ...` carry their generator as `node`; `"dom"` and `"cod"` are the boundaries.
    An edge has a `type`, a `source_port` and a `target_port`.
    """
    graph, result = to_diagram(diagram).graph, nx.MultiDiGraph()
    result.add_nodes_from(["dom", "cod"])
    result.add_nodes_from((index, {"node": node}) for index, node in enumerate(graph.nodes))
    sources, targets = _list_ports(dict(enumerate(graph.nodes)), len(graph.dom), len(graph.cod))
    for (target, target_port), wire in zip(targets, graph.wire_of_target):
        source, source_port = sources[wire]
        ports = {"source_port": source_port, "target_port": target_port}
        result.add_edge(source, target, type=make_type((graph.types[wire],)), **ports)
    return result


@pause_gc
def from_networkx(graph: Any) -> Diagram:
    """The diagram of a graph in the form that `to_networkx` gives. Node names are free."""
    require_instance(graph, nx.DiGraph, "from_networkx takes a directed networkx graph")
    nodes = {name: node for name, node in graph.nodes(data="node") if name not in ("dom", "cod")}
    for name, node in nodes.items():
        if not isinstance(node, Node):
            raise WireworkError(f"node {name!r} needs a box, spider or link as its 'node'")
    widths = [graph.degree(side) if side in graph else 0 for side in ("dom", "cod")]
    sources, targets = (
        {end: index for index, end in enumerate(ends)} for ends in _list_ports(nodes, *widths)
    )
    wire_of_target, wire_types = [-1] * len(targets), {}
    for source, target, edge in graph.edges(data=True):
        start, end = (source, edge.get("source_port")), (target, edge.get("target_port"))
        if start not in sources or end not in targets:
            raise WireworkError(
                f"the edge from port {start} to port {end} names a missing or used port"
            )
        wire = wire_of_target[targets.pop(end)] = sources.pop(start)
        wire_types[wire] = require_wires(edge.get("type"), f"the 'type' of the edge from {start}")
    if sources or targets:
        raise WireworkError(f"port {next(iter(sources or targets))} has no edge")
    dom, cod = (
        tuple([wire for index in side for wire in wire_types[index]])
        for side in (range(widths[0]), wire_of_target[len(wire_of_target) - widths[1] :])
    )
    return validate_graph(PortGraph(dom, cod, tuple(nodes.values()), tuple(wire_of_target)))


def _list_ports(
    nodes: Mapping[Any, Node], inputs: int, outputs: int
) -> list[list[tuple[Any, int]]]:
    sources = [("dom", inputs), *((name, node.n_out) for name, node in nodes.items())]
    targets = [*((name, node.n_in) for name, node in nodes.items()), ("cod", outputs)]
    return [
        [(name, index) for name, count in side for index in range(count)]
        for side in (sources, targets)
    ]


def validate_graph(graph: PortGraph) -> Diagram:
    """The diagram of an untrusted graph, after checking that it is well formed and well typed."""
    sides = [*((node, node.ins) for node in graph.nodes), ("the codomain", graph.cod)]
    targets = [(owner, port, wire) for owner, ins in sides for port, wire in enumerate(ins, 1)]
    if len(targets) != len(graph.types) or sorted(graph.wire_of_target) != list(
        range(len(targets))
    ):
        raise WireworkError("ill-formed graph: each wire must have one source and one target")
    for (owner, port, expected), wire in zip(targets, graph.wire_of_target):
        if graph.types[wire] is not expected:
            raise WireworkError(
                f"ill-typed graph: input {port} of {owner} is {graph.types[wire]}, "
                f"expected {expected}"
            )
    return Diagram(graph)
