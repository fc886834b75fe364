"""`Diagram`: the public face of a graph. `>>` and `@` check types and take constant time."""

from typing import ClassVar

from wirework.support.errors import WireworkError, truncate_text

from .canonical.isomorphism import are_isomorphic_graphs, hash_graph
from .drawable import Drawable
from .graphs import operations
from .graphs.flattening import flatten_part
from .graphs.node import Node
from .graphs.part import Part, extend_composite
from .graphs.port_graph import PortGraph
from .graphs.text import format_graph
from .types import Ty, Wires, describe_mismatch, make_type

# From this size on, `@` concatenates the boundaries only when they are needed.
_MAX_EAGER_SIZE = 200

_new = object.__new__


class Diagram(Part, Drawable):
    """An immutable string diagram from the type `dom` to the type `cod`."""

    __slots__ = ()

    # Set by `nodes/spider.py`, which this module cannot import, since a spider is a diagram.
    _make_spider: ClassVar[operations.SpiderFactory]

    def __init__(self, graph: PortGraph) -> None:
        self._form, self._dom, self._cod, self._size = graph, graph.dom, graph.cod, graph.size

    @property
    def dom(self) -> Ty:
        return make_type(self.get_boundaries()[0])

    @property
    def cod(self) -> Ty:
        return make_type(self.get_boundaries()[1])

    @property
    def nodes(self) -> tuple[Node, ...]:
        """The boxes, spiders and links. Cups and caps are spiders; swaps are only wiring."""
        return flatten_part(self).nodes

    @property
    def size(self) -> int:
        """An upper bound on the number of nodes and ports, known without building the graph."""
        return self._size

    @property
    def graph(self) -> PortGraph:
        form = self._form
        return form if type(form) is PortGraph else flatten_part(self)

    def __rshift__(self, other: Diagram | Ty) -> Diagram:
        if not isinstance(other, Diagram):
            other = to_diagram(other)
        if self._cod != other._dom or self._dom is None:
            cod, dom = self.get_boundaries()[1], other.get_boundaries()[0]
            if cod != dom:
                operands = f"{_format_operand(self)} >> {_format_operand(other)}"
                raise WireworkError(f"cannot compose {operands}: {describe_mismatch(cod, dom)}")
        result = _new(Diagram)
        result._form = extend_composite(self, other, True)
        result._dom = self._dom
        result._cod = other._cod
        result._size = self._size + other._size
        return result

    def __matmul__(self, other: Diagram | Ty) -> Diagram:
        if not isinstance(other, Diagram):
            other = to_diagram(other)
        result = _new(Diagram)
        result._form = extend_composite(self, other, False)
        result._size = size = self._size + other._size
        if size < _MAX_EAGER_SIZE:  # so both operands have their boundaries
            result._dom = self._dom + other._dom  # type: ignore[operator]
            result._cod = self._cod + other._cod  # type: ignore[operator]
        else:
            result._dom = result._cod = None
        return result

    def __rrshift__(self, other: Ty) -> Diagram:
        return to_diagram(other) >> self

    def __rmatmul__(self, other: Ty) -> Diagram:
        return to_diagram(other) @ self

    def dagger(self) -> Diagram:
        """The mirror image, top to bottom. Its tensor is the conjugate transpose."""
        return Diagram(operations.dagger_graph(self.graph))

    def transpose(self, left: bool = False) -> Diagram:
        """Bend every wire: `a -> b` becomes `b.r -> a.r`, or `b.l -> a.l` if `left`."""
        return _wrap_part(operations.transpose_graph(self, left, Diagram._make_spider))

    def trace(self, n: int = 1, left: bool = False) -> Diagram:
        """Connect the last `n` outputs to the last `n` inputs, or the first `n` if `left`."""
        return _wrap_part(operations.trace_graph(self, n, left, Diagram._make_spider))

    def curry(self, n: int = 1, left: bool = False) -> Diagram:
        """Bend `n` inputs down: `a @ b -> c` becomes `a -> c @ b.l`, or `b -> a.r @ c`."""
        return _wrap_part(operations.curry_graph(self, n, left, Diagram._make_spider))

    def uncurry(self, n: int = 1, left: bool = False) -> Diagram:
        """Bend `n` outputs up: the inverse of `curry`, up to yanking."""
        return _wrap_part(operations.uncurry_graph(self, n, left, Diagram._make_spider))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Diagram):
            return NotImplemented
        return are_isomorphic_graphs(self.graph, other.graph)

    def __hash__(self) -> int:
        return hash_graph(self.graph)

    def __str__(self) -> str:
        return format_graph(self.graph)

    def __repr__(self) -> str:
        return f"<Diagram {truncate_text(self.dom)} -> {truncate_text(self.cod)}: {self}>"

    def __reduce__(self) -> tuple[object, ...]:
        return Diagram, (self.graph,)


def make_identity(wires: Wires) -> Diagram:
    identity = _new(Diagram)
    identity._form = width = len(wires)
    identity._dom = identity._cod = wires
    identity._size = 2 * width + 1
    return identity


def to_diagram(value: object) -> Diagram:
    """Validate a user's diagram. A type stands for its identity."""
    if type(value) is Ty:
        return make_identity(value.wires)
    if isinstance(value, Diagram):
        return value
    hint = "; use its .diagram or its .net" if hasattr(type(value), "net") else ""
    raise WireworkError(f"expected a diagram or a type; got {truncate_text(repr(value))}{hint}")


def _wrap_part(part: Part) -> Diagram:
    diagram = _new(Diagram)
    diagram.set_form(part._form, part._dom, part._cod, part._size)
    return diagram


def _format_operand(diagram: Diagram) -> str:
    text = truncate_text(diagram, 60) if diagram.size < 10_000 else "a large diagram"
    return f"({text})" if ">>" in text else text
