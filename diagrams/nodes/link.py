"""The links of proof nets."""

from typing import ClassVar

from wirework.diagrams.diagram import Diagram
from wirework.diagrams.graphs.node import Node
from wirework.diagrams.syntax import to_formula
from wirework.diagrams.types import TIMES, Formula, Ty, make_type
from wirework.support.errors import WireworkError


class Link(Node, Diagram):
    """Joins the wire of a formula to the two wires of its parts."""

    __slots__ = ("formula",)
    formula: Formula
    # Whether the parts are the inputs.
    is_constructor: ClassVar[bool]

    def __init__(self, type: Ty | str | Formula) -> None:
        name = "Construct" if self.is_constructor else "Destruct"
        self.formula = formula = to_formula(type).plain
        if not formula.op:
            raise WireworkError(f"{name} needs a formula with \\, / or *; {type} is an atom")
        parts, whole = formula.parts, (formula.get_wire(),)
        ins, outs = (parts, whole) if self.is_constructor else (whole, parts)
        super().__init__(name, ins, outs)

    @property
    def is_tensor(self) -> bool:
        """Whether this is a tensor link (white) and not a par link (grey)."""
        return (self.formula.op == TIMES) == self.is_constructor

    def dagger(self) -> Link:
        return (Destruct if self.is_constructor else Construct)(self.formula)

    def __str__(self) -> str:
        return f"{self.name}({self.formula})"

    def __repr__(self) -> str:
        return f"{self.name}({make_type((self.formula.get_wire(),))!r})"

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.formula,)


class Construct(Link):
    r"""Makes `A*B` from `A @ B`, `A\B` from `A.r @ B`, or `B/A` from `B @ A.l`."""

    __slots__ = ()
    is_constructor = True


class Destruct(Link):
    r"""Opens `A*B` to `A @ B`, `A\B` to `A.r @ B`, or `B/A` to `B @ A.l`."""

    __slots__ = ()
    is_constructor = False
