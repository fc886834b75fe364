"""One side of a rule, prepared for matching or for insertion."""

from collections import Counter
from functools import cache, cached_property, partial
from itertools import chain

from wirework.diagrams.collapsed import encode_collapsed
from wirework.diagrams.diagram import Diagram
from wirework.diagrams.graphs.node import NodeKey
from wirework.rewrite.mutable_hypergraph import MutableHypergraph, iterate_edge_specs

from .chains import Chain, partition_into_chains
from .plans import build_plan


class Pattern:
    """`graph` is `hypergraph` with its edges numbered from 1, as an index. It is never edited."""

    def __init__(self, diagram: Diagram) -> None:
        self.hypergraph = hypergraph = encode_collapsed(diagram)
        self.graph = MutableHypergraph(hypergraph)
        self.edge_specs = list(iterate_edge_specs(hypergraph))
        # The vertex at each boundary position.
        self.ends = hypergraph.inputs + hypergraph.outputs
        self.key_counts = Counter(node.key for node in hypergraph.nodes)
        self.degrees = Counter(chain.from_iterable(hypergraph.legs))
        ends, vertices = set(self.ends), range(len(hypergraph.labels))
        self.inner = dict.fromkeys(vertex for vertex in vertices if vertex not in ends)
        # The vertices on no edge: bare wires and circles.
        self.isolated = [vertex for vertex in vertices if vertex not in self.degrees]
        self.repeats_end = len(ends) < len(self.ends)
        self.has_states = any(not node.ins for node in hypergraph.nodes)
        self.size = len(hypergraph.nodes) + self.degrees.total() + len(self.inner)
        self.get_plan = cache(partial(build_plan, self.graph))

    @cached_property
    def chains_by_key(self) -> dict[NodeKey, list[Chain]]:
        chains: dict[NodeKey, list[Chain]] = {}
        for like_edges in partition_into_chains(self.graph):
            chains.setdefault(self.graph.get_node(like_edges.edges[0]).key, []).append(like_edges)
        return chains

    @cached_property
    def is_connected(self) -> bool:
        return all(segment.entries for segment in self.get_plan(1).segments[1:])

    @cached_property
    def bare_positions(self) -> list[int]:
        """The boundary positions whose vertex is on no edge."""
        return [position for position, end in enumerate(self.ends) if end not in self.degrees]

    @cached_property
    def site_ports(self) -> list[int | None]:
        """For each edge, the offset of its first port, or None if it is on no boundary vertex."""
        first_ports = self.graph.first_ports[1:]
        return [
            None if all(leg in self.inner for leg in legs) else port - first_ports[0]
            for port, legs in zip(first_ports, self.hypergraph.legs)
        ]
