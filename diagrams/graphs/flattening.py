"""Flattening a tree of parts into a `PortGraph`, without recursion."""

from collections.abc import Iterator, Sequence
from typing import Any

from wirework.diagrams.types import MAX_SIZE, Wires

from .node import Node
from .part import Part, check_size
from .port_graph import PortGraph


class GraphBuilder:
    """Builds a graph by attaching parts to numbered wires. The caller keeps the types right.

    The domain is wires `0, 1, ...`.
    """

    def __init__(self, dom: Wires) -> None:
        self.dom = dom
        self.nodes: list[Node] = []
        self.wire_of_target: list[int] = []
        self._wire_count = len(dom)

    def add(self, root: Part, inputs: Sequence[int] = ()) -> list[int]:
        """Attach `root` to the wires `inputs`, and return the wires that leave it."""
        if root._size > MAX_SIZE:
            check_size(root._size)
        nodes, wire_of_target, wire_count = self.nodes, self.wire_of_target, self._wire_count
        # Each part, left to right, reads its wires from `source[offset:]` and appends to `sink`.
        remaining: Iterator[Any] = iter((root,))
        source, offset, is_sequential = inputs, 0, False
        sink: list[int] = []
        stack: list[tuple[Iterator[Part], bool, Sequence[int], int, list[int]]] = []
        while True:
            for part in remaining:
                form = part._form
                if form is None:
                    nodes.append(part)
                    if (count := part.n_in) == 1:
                        wire_of_target.append(source[offset])
                    elif count:
                        wire_of_target += source[offset : offset + count]
                    offset += count
                    end = wire_count + part.n_out
                    while wire_count < end:
                        sink.append(wire_count)
                        wire_count += 1
                elif type(form) is int:
                    sink += source[offset : (offset := offset + form)]
                elif type(form) is tuple:
                    end = offset + len(part._dom) if form[2] else -1
                    stack.append((remaining, is_sequential, source, end, sink))
                    remaining, is_sequential = iter(form[0][: form[1]]), form[2]
                    sink = [] if is_sequential else sink
                    break
                else:
                    wires = source[offset : (offset := offset + len(form.dom))]
                    wire_count = self._add_graph(form, wires, sink, wire_count)
                if is_sequential:
                    source, offset, sink = sink, 0, []
            else:
                if not stack:
                    self._wire_count = wire_count
                    return sink
                outputs = source
                remaining, is_sequential, source, end, sink = stack.pop()
                if end >= 0:  # the finished composite was sequential
                    sink += outputs
                    offset = end
                if is_sequential:
                    source, offset, sink = sink, 0, []

    def _add_graph(
        self, graph: PortGraph, inputs: Sequence[int], sink: list[int], first: int
    ) -> int:
        """Copy `graph`, numbering its own wires from `first`. Returns the next unused number."""
        end = first + len(graph.wire_of_target) - len(graph.dom)
        renumbered = [*inputs, *range(first, end)]
        self.nodes += graph.nodes
        self.wire_of_target += map(renumbered.__getitem__, graph.wire_of_target)
        if graph.cod:
            sink += self.wire_of_target[-len(graph.cod) :]
            del self.wire_of_target[-len(graph.cod) :]
        return end

    def build_graph(self, outputs: Sequence[int], cod: Wires) -> PortGraph:
        """The graph whose codomain is on the wires `outputs`. The builder cannot be used again."""
        self.wire_of_target += outputs
        return PortGraph(self.dom, cod, tuple(self.nodes), tuple(self.wire_of_target))


def flatten_part(part: Part) -> PortGraph:
    """The graph of `part`. A composite keeps it in place of its operands."""
    form = part._form
    if type(form) is PortGraph:
        return form
    dom, cod = part.get_boundaries()
    builder = GraphBuilder(dom)
    graph = builder.build_graph(builder.add(part, [*range(len(dom))]), cod)
    if type(form) is tuple:
        part._form = graph
    return graph
