"""Wire-level queries and edits on the explicit encoding, from which the laws are written.

A vertex is a wire, so it has one source port and one target port. A source port never moves to
another wire.
"""

from collections.abc import Iterable

from wirework.diagrams.diagram import Diagram
from wirework.diagrams.graphs.hypergraph import Hypergraph, decode_explicit, encode_explicit
from wirework.diagrams.nodes import Spider, make_spider
from wirework.diagrams.types import Formula, Wire

from .mutable_hypergraph import MutableHypergraph
from .protocol import Site

type ExplicitGraph = MutableHypergraph[Wire]


def open_explicit(diagram: Diagram) -> ExplicitGraph:
    """Wires keep their numbers, and node `i` is edge `i + 1`."""
    return MutableHypergraph(encode_explicit(diagram.graph))


def close_explicit(graph: ExplicitGraph) -> Diagram:
    return Diagram(decode_explicit(graph.freeze()))


def list_sites(graph: ExplicitGraph) -> list[Site]:
    """The source port of each wire, and then each edge with no port."""
    is_source = graph.port_is_source
    sites = [~port for ports in graph.vertex_ports for port in ports or () if is_source[port]]
    return sites + [edge for edge in graph.list_edges() if not graph.get_ports(edge)]


def get_end_ports(graph: ExplicitGraph, wire: int) -> tuple[int, int]:
    """The source and the target."""
    first, second = graph.vertex_ports[wire]
    return (first, second) if graph.port_is_source[first] else (second, first)


def get_type(graph: ExplicitGraph, wire: int) -> Wire:
    type = graph.vertex_labels[wire]
    assert type is not None
    return type


def bypass_edges(
    graph: ExplicitGraph,
    edges: Iterable[int],
    inner: Iterable[int],
    ins: list[int],
    outs: list[int],
) -> list[Site]:
    """Remove `edges` and the wires `inner`, and join each of `ins` to the same entry of `outs`."""
    graph.remove_edges(edges)
    for wire in inner:
        graph.remove_vertex(wire)
    ins, sites = list(ins), []
    for index, leaving in enumerate(outs):
        entering = ins[index]
        if entering == leaving:
            sites += add_circle(graph, get_type(graph, leaving).formula)
        else:
            for port in list(graph.vertex_ports[leaving]):
                graph.move_port(port, entering)
            ins = [entering if wire == leaving else wire for wire in ins]
            sites += [~port for port in graph.vertex_ports[entering] if graph.port_is_source[port]]
        graph.remove_vertex(leaving)
    return sites


def remove_spider_wire(graph: ExplicitGraph, wire: int) -> None:
    """Remove a wire that has a spider at both ends, and its two legs."""
    for port in get_end_ports(graph, wire):
        graph.transfer_port(port)
    graph.remove_vertex(wire)


def update_spider(graph: ExplicitGraph, edge: int) -> list[Site]:
    """After a spider's legs change, list it last, as a new node. Returns its new sites."""
    ports, spider = graph.get_ports(edge), graph.edge_nodes[edge]
    assert isinstance(spider, Spider)
    if not ports:
        graph.remove_edges([edge])
        return add_circle(graph, spider.formula)
    (unused_number,) = graph.add_edges([(None, (), b"")])
    graph.set_rank(edge, unused_number)
    return (
        [~port for port in sorted(ports) if graph.port_is_source[port]] if len(ports) <= 2 else []
    )


def add_circle(graph: ExplicitGraph, formula: Formula) -> list[Site]:
    return list(graph.add_edges([(make_spider(formula, (), ()), (), b"")]))


def extract_edges(graph: ExplicitGraph, edges: Iterable[int]) -> tuple[Diagram, list[int]]:
    """The diagram of `edges` alone, and the number that each of its wires has in `graph`."""
    legs = {edge: graph.get_legs(edge) for edge in edges}
    ins, outs = ([wire for sides in legs.values() for wire in sides[side]] for side in (0, 1))
    inner = set(ins).intersection(outs)
    inputs, outputs = ([wire for wire in side if wire not in inner] for side in (ins, outs))
    dom, cod = (tuple([get_type(graph, wire) for wire in side]) for side in (inputs, outputs))
    wires = inputs + outs
    numbers = {wire: number for number, wire in enumerate(wires)}

    def renumber_wires(wires: list[int]) -> tuple[int, ...]:
        return tuple([numbers[wire] for wire in wires])

    hypergraph = Hypergraph(
        dom,
        cod,
        [get_type(graph, wire) for wire in wires],
        list(map(graph.get_node, legs)),
        [renumber_wires(sides[0] + sides[1]) for sides in legs.values()],
        renumber_wires(inputs),
        renumber_wires(outputs),
    )
    return Diagram(decode_explicit(hypergraph)), wires
