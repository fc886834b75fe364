"""Spiders, and the cups and caps that are spiders with two legs."""

from collections.abc import Callable
from functools import lru_cache
from operator import index

from wirework.diagrams.diagram import Diagram
from wirework.diagrams.graphs.node import Node, SymmetricNode
from wirework.diagrams.graphs.operations import build_bend, build_spiders
from wirework.diagrams.graphs.part import check_size
from wirework.diagrams.types import Formula, Ty, Wires, describe_mismatch, make_type, require_wires
from wirework.support.errors import WireworkError


class Spider(SymmetricNode, Diagram):
    """A special commutative Frobenius spider: all its legs carry the same index.

    On several wires the result is a diagram of one spider for each, with the legs interleaved.

    >>> print(Spider(2, 1, Ty("n")))
    Spider(2, 1, n)
    """

    __slots__ = ()

    def __new__(cls, n_in: int, n_out: int, type: Ty) -> Diagram:  # type: ignore[misc]
        try:
            n_in, n_out = index(n_in), index(n_out)
        except TypeError:
            n_in = -1
        if n_in < 0 or n_out < 0 or not isinstance(type, Ty):
            raise WireworkError(
                "a spider is Spider(n_in, n_out, type): two counts from 0 up and then a type, "
                "as in Spider(1, 2, Ty('n'))"
            )
        wires = type.wires
        check_size((n_in + n_out) * len(wires))
        if len(wires) == 1:
            create = make_spider if cls is Spider else cls._create_node
            return create(wires[0].formula, wires * n_in, wires * n_out)
        formulas, is_mirrored = [wire.formula for wire in wires], [False] * (n_in + n_out)
        ins, outs = [wires] * n_in, [wires] * n_out
        return Diagram(build_spiders(formulas, ins, outs, is_mirrored, make_spider))

    def __init__(self, n_in: int, n_out: int, type: Ty) -> None:
        """Nothing remains to do: `__new__` returns a complete, shared instance."""

    @classmethod
    def _create_node(cls, formula: Formula, ins: Wires, outs: Wires) -> Spider:
        spider = object.__new__(cls)
        Node.__init__(spider, "spider", ins, outs, (formula,))
        spider.formula = formula
        return spider

    @staticmethod
    def between(dom: Ty, cod: Ty) -> Spider:
        """One spider whose legs share a formula and may differ in winding."""
        ins = require_wires(dom, "a spider's domain")
        outs = require_wires(cod, "a spider's codomain")
        formulas = list(dict.fromkeys(wire.formula for wire in ins + outs))
        if len(formulas) != 1:
            raise WireworkError(
                f"the legs of Spider.between share one atom or formula; got {dom} and {cod}"
            )
        return make_spider(formulas[0], ins, outs)

    def dagger(self) -> Spider:
        return make_spider(self.formula, self.outs, self.ins)

    def __str__(self) -> str:
        return self._format_call(str)

    def __repr__(self) -> str:
        return self._format_call(repr)

    def _format_call(self, format_type: Callable[[Ty], str]) -> str:
        ins, outs, dom, cod = self.ins, self.outs, self.dom, self.cod
        if len(ins) == 2 and not outs and ins[0].r is ins[1]:
            return f"Cup({format_type(dom[0])}, {format_type(dom[1])})"
        if len(outs) == 2 and not ins and outs[0].l is outs[1]:
            return f"Cap({format_type(cod[0])}, {format_type(cod[1])})"
        if len(set(ins + outs)) > 1:
            return f"Spider.between({format_type(dom)}, {format_type(cod)})"
        leg = make_type((ins + outs)[:1] or (self.formula.get_wire(),))
        return f"Spider({len(ins)}, {len(outs)}, {format_type(leg)})"

    def __reduce__(self) -> tuple[object, ...]:
        return make_spider, (self.formula, self.ins, self.outs)


@lru_cache(maxsize=1024)
def make_spider(formula: Formula, ins: Wires, outs: Wires) -> Spider:
    """The spider with these legs, which the caller knows to carry `formula`."""
    return Spider._create_node(formula, ins, outs)


Diagram._make_spider = make_spider


def make_bend(left: Wires, right: Wires, is_cup: bool) -> Diagram:
    """Nested cups or caps between two bundles, whatever their windings."""
    return Diagram(build_bend(left, right, is_cup, make_spider))


class _Bend(Spider):
    __slots__ = ()

    def __new__(cls, left: Ty, right: Ty) -> Diagram:  # type: ignore[misc]
        if not type(left) is type(right) is Ty:
            raise WireworkError(f"{cls.__name__} takes two types; got {left!r} and {right!r}")
        return cls._create_bend(left.wires, right.wires)

    def __init__(self, left: Ty, right: Ty) -> None:
        """Nothing remains to do: `__new__` returns a complete, shared instance."""

    @classmethod
    @lru_cache(maxsize=1024)
    def _create_bend(cls, left: Wires, right: Wires) -> Diagram:
        is_cup, first = issubclass(cls, Cup), make_type(left)
        adjoint = first.r if is_cup else first.l
        if right != adjoint.wires:
            raise WireworkError(
                f"{cls.__name__}({first}, {make_type(right)}) needs the "
                f"{'right' if is_cup else 'left'} adjoint of its first type as its second: "
                f"{describe_mismatch(right, adjoint.wires)}"
            )
        if len(left) != 1:
            return make_bend(left, right, is_cup)
        legs = left + right
        return cls._create_node(legs[0].formula, legs if is_cup else (), () if is_cup else legs)


class Cup(_Bend):
    """`Cup(a, a.r)`, from `a @ a.r` to `Ty()`. On several wires, cups nest."""

    __slots__ = ()


class Cap(_Bend):
    """`Cap(a, a.l)`, from `Ty()` to `a @ a.l`. On several wires, caps nest."""

    __slots__ = ()
