"""Identities and swaps. They are only wiring, so their graphs have no node."""

from wirework.diagrams.diagram import Diagram
from wirework.diagrams.graphs.port_graph import PortGraph
from wirework.diagrams.types import Ty, require_wires

_UNIT = Ty()


class Id(Diagram):
    """The identity on a type. `Id()` is the empty diagram."""

    __slots__ = ()

    def __init__(self, type: Ty = _UNIT) -> None:
        wires = require_wires(type, "the argument of Id")
        self.set_form(len(wires), wires, wires, 2 * len(wires) + 1)


class Swap(Diagram):
    """The crossing from `left @ right` to `right @ left`."""

    __slots__ = ()

    def __init__(self, left: Ty, right: Ty) -> None:
        first, second = (require_wires(side, "each side of a swap") for side in (left, right))
        wire_of_target = (*range(len(first), len(first) + len(second)), *range(len(first)))
        super().__init__(PortGraph(first + second, second + first, (), wire_of_target))
