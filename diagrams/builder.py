"""Building a diagram from parts in any order, so that wires may run backwards."""

from collections.abc import Sequence

from .diagram import Diagram
from .graphs.flattening import GraphBuilder
from .nodes import make_spider
from .types import Wire, Wires


class Builder(GraphBuilder):
    """To use a wire before its source exists, call `reserve_wire`, and later `resolve_wire`."""

    def __init__(self, dom: Wires) -> None:
        super().__init__(dom)
        self._placeholder_types: list[Wire] = []
        self._resolved: dict[int, int] = {}

    def reserve_wire(self, type: Wire) -> int:
        """A placeholder, which is a negative wire number."""
        self._placeholder_types.append(type)
        return -len(self._placeholder_types)

    def resolve_wire(self, placeholder: int, wire: int) -> None:
        self._resolved[placeholder] = wire

    def finish(self, outputs: Sequence[int], cod: Wires) -> Diagram:
        """The diagram with these outputs. A cycle of placeholders becomes a circle."""
        if resolved := self._resolved:
            self.wire_of_target += outputs
            outputs = ()
            for target, wire in enumerate(self.wire_of_target):
                while wire < 0:
                    self.wire_of_target[target] = wire = resolved.pop(wire)
            while resolved:
                start, wire = resolved.popitem()
                self.nodes.append(make_spider(self._placeholder_types[~start].formula, (), ()))
                while wire != start:
                    wire = resolved.pop(wire)
        return Diagram(self.build_graph(outputs, cod))
