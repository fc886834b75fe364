"""The flat graph that a diagram holds, draws and saves."""

from collections.abc import Iterator
from functools import cached_property

from wirework.diagrams.types import Wire, Wires

from .node import Node


class PortGraph:
    """Nodes with ordered ports, two boundaries, and a wire from each source to one target.

    The sources are the domain, then the outputs of each node in turn, and a wire is numbered
    by its source. The targets are the inputs of each node in turn, then the codomain.
    `wire_of_target` is a permutation that preserves types. A graph is never modified.
    """

    cached_hash: int | None = None

    def __init__(
        self, dom: Wires, cod: Wires, nodes: tuple[Node, ...], wire_of_target: tuple[int, ...]
    ) -> None:
        self.dom, self.cod, self.nodes, self.wire_of_target = dom, cod, nodes, wire_of_target

    @cached_property
    def types(self) -> Wires:
        """The type of each wire."""
        return tuple(self.list_types())

    def list_types(self) -> list[Wire]:
        """`types`, without keeping them in memory."""
        types = list(self.dom)
        for node in self.nodes:
            types += node.outs
        return types

    @property
    def outputs(self) -> tuple[int, ...]:
        """The wires that end on the codomain."""
        return self.wire_of_target[len(self.wire_of_target) - len(self.cod) :]

    @property
    def size(self) -> int:
        """An upper bound on the number of nodes and ports."""
        return len(self.nodes) + 2 * len(self.wire_of_target) + 1

    @property
    def has_spiders(self) -> bool:
        for node in self.nodes:  # noqa: SIM110 (a generator costs more than a small diagram's loop)
            if not node.has_ordered_legs:
                return True
        return False

    def iterate_ports(self) -> Iterator[tuple[Node, tuple[int, ...], range]]:
        """Each node, with the wires that enter it and the wires that leave it."""
        wire_of_target, target, wire = self.wire_of_target, 0, len(self.dom)
        for node in self.nodes:
            yield (
                node,
                wire_of_target[target : (target := target + node.n_in)],
                range(wire, wire := wire + node.n_out),
            )

    def __reduce__(self) -> tuple[object, ...]:
        return PortGraph, (self.dom, self.cod, self.nodes, self.wire_of_target)
