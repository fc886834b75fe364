"""The hypergraph that laws, rules and searches rewrite in place: flat arrays and an undo log."""

from array import array
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from functools import partial
from typing import Any

from wirework.diagrams.graphs.hypergraph import Hypergraph
from wirework.diagrams.graphs.node import Node, NodeKey
from wirework.diagrams.nodes import Spider, make_spider
from wirework.diagrams.types import Formula, Wire, flatten_wires

# The edge that holds the ports of the domain and then of the codomain. It has no node.
BOUNDARY = 0

# A node, its vertices, and for each of them whether the port is a source.
type EdgeSpec = tuple[Node | None, Sequence[int], bytes]


class MutableHypergraph[Label: Formula | Wire]:
    """Edges, vertices, and the ports that join them, each numbered in order of creation.

    `vertex_ports` is the converse of `port_vertices`. A removed edge or vertex keeps its number,
    with None for its node or label. Edge `e` is created with the ports from `first_ports[e]` to
    `first_ports[e + 1]`, and only a spider's ports change after that.
    """

    def __init__(self, hypergraph: Hypergraph[Label]) -> None:
        self.dom, self.cod, labels, _, _, inputs, outputs = hypergraph
        self.edge_nodes: list[Node | None] = []
        self.first_ports = array("q", [0])  # unboxed, as no other table shares these numbers
        self.port_edges: list[int] = []
        self.port_vertices: list[int] = []
        self.port_is_source = bytearray()
        self.vertex_labels: list[Label | None] = list(labels)
        self.vertex_ports: list[Any] = [[] for _ in labels]
        # Values derived from the graph as it stands. Adding or removing an edge clears it.
        self.cache: dict[Hashable, Any] = {}
        self._port_slots: list[int] = []  # each port's index in its vertex's list
        self._spider_ports: dict[int, dict[int, None]] = {}
        self._ranks: dict[int, int] = {}
        self._edges_by_key: dict[NodeKey, dict[int, None]] | None = None
        self._undo_log: list[Callable[[], object]] | None = None
        vertices = list(range(len(labels)))
        self.add_edges(
            [(None, inputs + outputs, b"\1" * len(inputs) + bytes(len(outputs)))], vertices
        )
        self.add_edges(iterate_edge_specs(hypergraph), vertices)

    def get_ports(self, edge: int) -> Collection[int]:
        if edge in self._spider_ports:
            return self._spider_ports[edge]
        return range(self.first_ports[edge], self.first_ports[edge + 1])

    def get_legs(self, edge: int) -> tuple[list[int], list[int]]:
        """The vertices on the edge's target ports, and those on its source ports."""
        legs: tuple[list[int], list[int]] = [], []
        for port in sorted(self.get_ports(edge)):
            legs[self.port_is_source[port]].append(self.port_vertices[port])
        return legs

    def get_node(self, edge: int) -> Node:
        """The edge's node. `edge_nodes` is faster, but a spider there may have outdated legs."""
        node = self.edge_nodes[edge]
        assert node is not None
        if edge not in self._spider_ports:
            return node
        assert isinstance(node, Spider)
        ins, outs = (tuple([self.vertex_labels[x] for x in side]) for side in self.get_legs(edge))
        return make_spider(node.formula, ins, outs)

    def get_rank(self, edge: int) -> int:
        """The key by which edges are listed: the edge's number, unless `set_rank` changed it."""
        return self._ranks.get(edge, edge)

    def list_edges(self) -> list[int]:
        edges = [edge for edge, node in enumerate(self.edge_nodes) if node is not None]
        return sorted(edges, key=self.get_rank) if self._ranks else edges

    def find_edges(self, key: NodeKey) -> Collection[int]:
        """The edges that were created with this key, in order. The index is built on first use."""
        if self._edges_by_key is None:
            self._edges_by_key = {}
            self._update_index(range(len(self.edge_nodes)), is_present=True)
        edges = self._edges_by_key.get(key, ())
        return edges if self._undo_log is None else sorted(edges)

    def freeze(self) -> Hypergraph[Label]:
        """The graph as it stands, with its edges in the order of `list_edges`."""
        labels, numbers = list[Label](), []
        for label in self.vertex_labels:
            numbers.append(len(labels))
            if label is not None:
                labels.append(label)
        vertices = tuple(map(numbers.__getitem__, self.port_vertices))
        nodes, legs, first_ports = [], [], self.first_ports
        for edge in self.list_edges():
            nodes.append(self.get_node(edge))
            if edge in self._spider_ports:
                legs.append(tuple([numbers[x] for side in self.get_legs(edge) for x in side]))
            else:
                legs.append(vertices[first_ports[edge] : first_ports[edge + 1]])
        boundary_size = first_ports[BOUNDARY + 1]
        input_count = self.port_is_source.count(1, 0, boundary_size)
        inputs, outputs = vertices[:input_count], vertices[input_count:boundary_size]
        return Hypergraph(self.dom, self.cod, labels, nodes, legs, inputs, outputs)

    def create_checkpoint(self) -> int:
        """A state to which `rollback` can return. Edits are logged from the first call on."""
        if self._undo_log is None:
            self._undo_log = []
        return len(self._undo_log)

    def rollback(self, checkpoint: int) -> None:
        """Undo every edit since `checkpoint`, restoring all numbers and the order of ports."""
        assert self._undo_log is not None
        self.cache.clear()
        while len(self._undo_log) > checkpoint:
            self._undo_log.pop()()

    def add_vertex(self, label: Label) -> int:
        self.vertex_labels.append(label)
        self.vertex_ports.append([])
        if self._undo_log is not None:
            self._undo_log += self.vertex_labels.pop, self.vertex_ports.pop
        return len(self.vertex_labels) - 1

    def remove_vertex(self, vertex: int) -> None:
        """Remove a vertex that has no ports."""
        self._log_item(self.vertex_labels, vertex)
        self._log_item(self.vertex_ports, vertex)
        self.vertex_labels[vertex] = self.vertex_ports[vertex] = None

    def add_edges(self, specs: Iterable[EdgeSpec], image: Sequence[int] = ()) -> range:
        """Add edges whose legs are indices into `image`, and return their numbers."""
        edge_nodes, port_edges, port_vertices = self.edge_nodes, self.port_edges, self.port_vertices
        vertex_ports, port_slots = self.vertex_ports, self._port_slots
        first_edge, port = len(edge_nodes), len(port_edges)
        for edge, (node, legs, is_source) in enumerate(specs, first_edge):
            for leg in legs:
                port_vertices.append(vertex := image[leg])
                port_edges.append(edge)
                port_slots.append(len(ports := vertex_ports[vertex]))
                ports.append(port)
                port += 1
            edge_nodes.append(node)
            self.first_ports.append(port)
            self.port_is_source += is_source
        edges = range(first_edge, len(edge_nodes))
        if self._edges_by_key is not None:
            self._update_index(edges, is_present=True)
        if self._undo_log is not None:
            self._undo_log.append(partial(self._truncate_edges, first_edge))
        self.cache.clear()
        return edges

    def remove_edges(self, edges: Iterable[int]) -> None:
        for edge in edges:
            ports = self.get_ports(edge)
            if self._edges_by_key is not None:
                self._update_index([edge], is_present=False)
            if self._undo_log is not None:
                self._undo_log.append(
                    partial(self._restore_edge, edge, self.edge_nodes[edge], [*ports])
                )
            self.edge_nodes[edge] = None
            self._detach_ports(ports)
        self.cache.clear()

    def move_port(self, port: int, vertex: int) -> None:
        """Connect a port to another vertex."""
        if self._undo_log is not None:
            self._undo_log.append(partial(self._reattach_ports, [port]))
        self._detach_ports([port])
        self._log_item(self.port_vertices, port)
        self._log_item(self._port_slots, port)
        self.port_vertices[port], self._port_slots[port] = vertex, len(self.vertex_ports[vertex])
        self.vertex_ports[vertex].append(port)
        if self._undo_log is not None:
            self._undo_log.append(self.vertex_ports[vertex].pop)

    def transfer_port(self, port: int, spider: int = BOUNDARY) -> None:
        """Give a spider's port to another `spider`, or by default remove it."""
        old_spider = self.port_edges[port]
        del self._edit_spider(old_spider)[port]
        self.port_edges[port] = spider
        if spider == BOUNDARY:
            self._detach_ports((port,))
        else:
            self._edit_spider(spider)[port] = None
        if self._undo_log is not None:
            self._undo_log.append(partial(self._return_port, port, old_spider))

    def set_rank(self, edge: int, rank: int) -> None:
        if self._undo_log is not None:
            self._undo_log.append(partial(self._ranks.__setitem__, edge, self.get_rank(edge)))
        self._ranks[edge] = rank

    def _edit_spider(self, edge: int) -> dict[int, None]:
        if edge not in self._spider_ports:
            self._spider_ports[edge] = dict.fromkeys(self.get_ports(edge))
            if self._undo_log is not None:
                self._undo_log.append(partial(self._spider_ports.pop, edge))
        return self._spider_ports[edge]

    def _log_item(self, table: list[Any], index: int) -> None:
        if self._undo_log is not None:
            self._undo_log.append(partial(table.__setitem__, index, table[index]))

    def _detach_ports(self, ports: Iterable[int]) -> None:
        """The last port of each vertex fills the vacated slot."""
        vertex_ports, port_vertices, port_slots = (
            self.vertex_ports,
            self.port_vertices,
            self._port_slots,
        )
        for port in ports:
            siblings = vertex_ports[port_vertices[port]]
            last = siblings.pop()
            if last != port:
                port_slots[last] = slot = port_slots[port]
                siblings[slot] = last

    def _reattach_ports(self, ports: list[int]) -> None:
        """The exact inverse of `_detach_ports`."""
        for port in reversed(ports):
            siblings, slot = self.vertex_ports[self.port_vertices[port]], self._port_slots[port]
            siblings.append(port)
            siblings[-1], siblings[slot] = siblings[slot], port
            self._port_slots[siblings[-1]] = len(siblings) - 1

    def _return_port(self, port: int, old_spider: int) -> None:
        if (spider := self.port_edges[port]) == BOUNDARY:
            self._reattach_ports([port])
        else:
            del self._spider_ports[spider][port]
        self.port_edges[port], self._spider_ports[old_spider][port] = old_spider, None

    def _restore_edge(self, edge: int, node: Node | None, ports: list[int]) -> None:
        self.edge_nodes[edge] = node
        self._reattach_ports(ports)
        self._update_index([edge], is_present=True)

    def _truncate_edges(self, first_edge: int) -> None:
        first_port = self.first_ports[first_edge]
        self._update_index(range(first_edge, len(self.edge_nodes)), is_present=False)
        for vertex in self.port_vertices[first_port:]:
            self.vertex_ports[vertex].pop()
        del self.edge_nodes[first_edge:], self.first_ports[first_edge + 1 :]
        for table in self.port_edges, self.port_vertices, self.port_is_source, self._port_slots:
            del table[first_port:]

    def _update_index(self, edges: Iterable[int], is_present: bool) -> None:
        for edge in edges:
            node = self.edge_nodes[edge]
            if self._edges_by_key is not None and node is not None:
                if is_present:
                    self._edges_by_key.setdefault(node.key, {})[edge] = None
                else:
                    del self._edges_by_key[node.key][edge]


def iterate_edge_specs(hypergraph: Hypergraph[Any]) -> Iterable[EdgeSpec]:
    for node, legs in zip(hypergraph.nodes, hypergraph.legs):
        is_port_per_wire = len(legs) == node.n_in + node.n_out
        input_count = node.n_in if is_port_per_wire else len(flatten_wires(node.ins))
        yield node, legs, b"\0" * input_count + b"\1" * (len(legs) - input_count)
