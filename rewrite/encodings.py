"""The two encodings of a diagram as a mutable hypergraph, and the snapshots that lead back."""

from collections.abc import Callable
from typing import Any, NamedTuple

from wirework.diagrams.collapsed import decode_collapsed, encode_collapsed
from wirework.diagrams.diagram import Diagram
from wirework.diagrams.graphs.hypergraph import Hypergraph
from wirework.diagrams.nodes import Link, Spider
from wirework.diagrams.types import Formula

from .explicit import close_explicit, open_explicit
from .mutable_hypergraph import MutableHypergraph
from .normal_form import compute_normal_form

type CollapsedGraph = MutableHypergraph[Formula]


class Snapshot(NamedTuple):
    """A diagram, and for each node an id that it keeps until a step changes it, or None."""

    diagram: Diagram
    ids: tuple[int | None, ...]


class Encoding(NamedTuple):
    open: Callable[[Diagram], MutableHypergraph[Any]]
    close: Callable[[MutableHypergraph[Any]], Diagram]
    # The classes of node that are not edges.
    implicit_kinds: tuple[type, ...]

    def take_snapshot(self, graph: MutableHypergraph[Any]) -> Snapshot:
        ids = [get_edge_id(graph, edge) for edge in graph.list_edges()]
        return self._assign_ids(self.close(graph), ids)

    def take_initial_snapshot(self, diagram: Diagram) -> Snapshot:
        """The snapshot of `open(diagram)`, with `diagram` as it is."""
        return self._assign_ids(diagram, list(range(1, len(diagram.nodes) + 1)))

    def _assign_ids(self, diagram: Diagram, edge_ids: list[int]) -> Snapshot:
        remaining, implicit = iter(edge_ids), self.implicit_kinds
        ids = [None if isinstance(node, implicit) else next(remaining) for node in diagram.nodes]
        return Snapshot(diagram, tuple(ids))


def get_edge_id(graph: MutableHypergraph[Any], edge: int) -> int:
    """A spider whose legs changed has a later rank, and counts as a new node."""
    return max(edge, graph.get_rank(edge))


def open_collapsed(diagram: Diagram) -> CollapsedGraph:
    return MutableHypergraph(encode_collapsed(diagram))


def close_collapsed(graph: CollapsedGraph) -> Diagram:
    return decode_normal_form(graph.freeze())


def decode_normal_form(hypergraph: Hypergraph[Formula]) -> Diagram:
    diagram = decode_collapsed(hypergraph)
    has_links = any(isinstance(node, Link) for node in diagram.nodes[len(hypergraph.nodes) :])
    return compute_normal_form(diagram) if has_links else diagram


EXPLICIT = Encoding(open_explicit, close_explicit, ())
COLLAPSED = Encoding(open_collapsed, close_collapsed, (Spider, Link))
