"""The classes of wires that spiders, cups and caps connect. Each class is one tensor index."""

from operator import attrgetter

lazy import numpy as np
lazy from numpy.typing import NDArray
lazy from scipy.sparse import csr_array
lazy from scipy.sparse.csgraph import connected_components

from .graphs.port_graph import PortGraph

# Above this number of wires, scipy's speed repays the cost of building its arrays.
_MAX_PYTHON_WIRE_COUNT = 20_000


def compute_wire_classes(graph: PortGraph) -> list[int]:
    """For each wire, the lowest-numbered wire that spiders connect it to."""
    wire_of_target = graph.wire_of_target
    if len(wire_of_target) > _MAX_PYTHON_WIRE_COUNT and graph.has_spiders:
        return _compute_with_scipy(graph)
    parent = [*range(len(wire_of_target))]
    target, wire = 0, len(graph.dom)
    for node in graph.nodes:
        if not node.has_ordered_legs:
            legs, root = wire_of_target[target : target + node.n_in], -1
            if node.n_out:
                legs += tuple(range(wire, wire + node.n_out))
            for leg in legs:
                while parent[leg] != leg:
                    parent[leg] = leg = parent[parent[leg]]
                if root < 0:
                    root = leg
                elif leg < root:
                    parent[root] = root = leg
                else:
                    parent[leg] = root
        target += node.n_in
        wire += node.n_out
    for wire, ancestor in enumerate(parent):
        parent[wire] = parent[ancestor]
    return parent


def _compute_with_scipy(graph: PortGraph) -> list[int]:
    node_count, wire_count = len(graph.nodes), len(graph.wire_of_target)
    source, target = _find_spiders_at_ends(graph)
    is_inner, spider = (source >= 0) & (target >= 0), np.maximum(source, target)
    adjacency = csr_array(
        (np.ones(is_inner.sum(), bool), (source[is_inner], target[is_inner])),
        (node_count, node_count),
    )
    del source, target
    component_count, component_of_node = connected_components(adjacency, directed=False)
    del adjacency
    classes = np.arange(wire_count, dtype=np.int32)
    is_leg, lowest = spider >= 0, np.full(component_count, wire_count, np.int32)
    component_of_leg = component_of_node[spider[is_leg]]
    np.minimum.at(lowest, component_of_leg, classes[is_leg])
    classes[is_leg] = lowest[component_of_leg]
    return classes.tolist()


def _find_spiders_at_ends(graph: PortGraph) -> NDArray[np.int32]:
    """Two rows: the spider at each wire's source, and that at its target. Anything else is -1."""
    node_count, wire_count = len(graph.nodes), len(graph.wire_of_target)
    is_ordered, n_in, n_out = (
        np.fromiter(map(attrgetter(field), graph.nodes), np.int32, node_count)
        for field in ("has_ordered_legs", "n_in", "n_out")
    )
    spider = np.where(is_ordered, -1, np.arange(node_count, dtype=np.int32))
    ends = np.full((2, wire_count), -1, np.int32)
    ends[0, len(graph.dom) :] = spider.repeat(n_out)
    inputs = np.fromiter(graph.wire_of_target, np.int32, wire_count - len(graph.cod))
    ends[1, inputs] = spider.repeat(n_in)
    return ends
