"""Boxes and words: the named generators, to which a model gives arrays."""

from collections.abc import Iterable

from wirework.diagrams.diagram import Diagram
from wirework.diagrams.graphs.node import Node, set_field
from wirework.diagrams.types import Ty, Wires, make_type, require_wires
from wirework.support.errors import WireworkError, require_integer


class Box(Node, Diagram):
    """A named map from `dom` to `cod`. A model gives it an array."""

    __slots__ = ("is_dagger",)
    is_dagger: bool

    def __init__(self, name: str, dom: Ty, cod: Ty, is_dagger: bool = False) -> None:
        if not (isinstance(name, str) and type(dom) is type(cod) is Ty):
            require_wires(dom, f"the domain of {name}")
            require_wires(cod, f"the codomain of {name}")
            raise WireworkError(f"the name of a box must be a string; got {name!r}")
        ins, outs, is_dagger = dom.wires, cod.wires, bool(is_dagger)
        self._set_fields((name, ins, outs, is_dagger), (ins, outs, is_dagger))
        set_field(self, "is_dagger", is_dagger)

    @property
    def undaggered(self) -> Box:
        """This box, or the box that it is the dagger of."""
        return self.dagger() if self.is_dagger else self

    @property
    def short_text(self) -> str:
        return self.name + "†" * self.is_dagger

    def dagger(self) -> Box:
        return Box(self.name, self.cod, self.dom, not self.is_dagger)

    def retype(self, ins: Wires, outs: Wires) -> Box:
        return Box(self.name, make_type(ins), make_type(outs), self.is_dagger)

    def __eq__(self, other: object) -> bool:
        return self.key == other.key if isinstance(other, Box) else Diagram.__eq__(self, other)

    def __hash__(self) -> int:
        return hash(self.key)

    def __repr__(self) -> str:
        if self.is_dagger:
            return f"{self.dagger()!r}.dagger()"
        return f"Box({self.name!r}, {self.dom!r}, {self.cod!r})"

    def __reduce__(self) -> tuple[object, ...]:
        return Box, (self.name, self.dom, self.cod, self.is_dagger)


_UNIT = Ty()


class Word(Box):
    """A box with no inputs. Words that have a `position` are always drawn in that order."""

    __slots__ = ("position",)
    position: int | None

    def __init__(self, name: str, cod: Ty, position: int | None = None) -> None:
        Box.__init__(self, name, _UNIT, cod)
        if position is not None and type(position) is not int:
            position = require_integer(position, f"the position of {name}")
        set_field(self, "position", position)

    def retype(self, ins: Wires, outs: Wires) -> Word:
        return Word(self.name, make_type(outs), self.position)

    def __repr__(self) -> str:
        return f"Word({self.name!r}, {self.cod!r})"

    def __reduce__(self) -> tuple[object, ...]:
        return Word, (self.name, self.cod, self.position)


def list_distinct_boxes(nodes: Iterable[Node]) -> list[Box]:
    """The boxes among `nodes`: each once, and without its dagger."""
    boxes = (node.undaggered for node in nodes if isinstance(node, Box))
    return list({box.key: box for box in boxes}.values())
