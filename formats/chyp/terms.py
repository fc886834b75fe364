"""The translation of chyp's types and terms into types and diagrams.

A bare `id` or `sw` takes its types from the terms that it is composed with. A diagram is *open*
while it has a wire whose type is still unknown, and `resolve_types` closes it.
"""

from collections.abc import Callable

from wirework.diagrams.diagram import Diagram, make_identity
from wirework.diagrams.graphs.port_graph import PortGraph
from wirework.diagrams.nodes import Box
from wirework.diagrams.types import Ty, Wire, Wires, make_atom, make_type
from wirework.support.errors import WireworkError
from wirework.support.trampoline import Recursive, run_recursive

from . import syntax
from .syntax import UnsupportedSyntaxError

MAX_WIRE_COUNT = 10_000
MAX_TERM_SIZE = 100_000

# chyp's names for the type of an untyped wire, and for the monoidal unit.
_UNTYPED_NAME, _UNIT_NAME = "u", "None"
UNTYPED_WIRE = make_atom(_UNTYPED_NAME).get_wire()
# A wire of unknown type touches no node, so it always connects an input to an output.
_UNKNOWN_WIRE = make_atom("?").get_wire()


def build_type(expression: syntax.Type) -> Ty:
    match expression:
        case syntax.UntypedWires(wire_count):
            return make_type(_repeat_wire(UNTYPED_WIRE, wire_count))
        case syntax.TypedWires(wire_types):
            wires = []
            for name, size in wire_types:
                if isinstance(size, str):
                    raise UnsupportedSyntaxError(f"a wire whose size is a variable, {name}^{size}")
                if name != _UNIT_NAME:
                    wires.append(_make_wire(name, size))
            return make_type(tuple(wires))


def _make_wire(name: str, size: int) -> Wire:
    return make_atom(name if size == 1 else f"{name}^{size}").get_wire()


def _repeat_wire(wire: Wire, count: int) -> Wires:
    if count > MAX_WIRE_COUNT:
        raise WireworkError(f"a type may have {MAX_WIRE_COUNT:,} wires; this has {count:,}")
    return (wire,) * count


def build_open_diagram(term: syntax.Term, look_up_term: Callable[[str], Diagram]) -> Diagram:
    """The diagram of `term`, in which `look_up_term` resolves each name."""

    def visit(subterm: syntax.Term) -> Recursive[Diagram]:
        match subterm:
            case syntax.Reference(name):
                return look_up_term(name)
            case syntax.Composition(left, right):
                return _check_size(_compose_open((yield visit(left)), (yield visit(right))))
            case syntax.Tensor(left, right):
                return _check_size((yield visit(left)) @ (yield visit(right)))
            case syntax.Identity(declared_type):
                if declared_type is None:
                    return make_identity((_UNKNOWN_WIRE,))
                return make_identity(build_type(declared_type).wires)
            case syntax.Permutation():
                return _build_permutation(subterm)
            case syntax.Redistribution():
                return _build_redistribution(subterm)

    return run_recursive(visit(term))


def _check_size(diagram: Diagram) -> Diagram:
    if diagram.size > MAX_TERM_SIZE:
        raise WireworkError(f"a term may have {MAX_TERM_SIZE:,} boxes and ports")
    return diagram


def _build_permutation(term: syntax.Permutation) -> Diagram:
    order = term.order
    dom = (
        _repeat_wire(_UNKNOWN_WIRE, len(order)) if term.dom is None else build_type(term.dom).wires
    )
    if sorted(order) != list(range(len(dom))):
        raise WireworkError(f"sw{list(order)} is not a permutation of {len(dom)} wires")
    return Diagram(PortGraph(dom, tuple(dom[index] for index in order), (), order))


def _build_redistribution(term: syntax.Redistribution) -> Diagram:
    """As in chyp, `rd` is a generator with no equations."""
    wire_name, input_sizes, output_sizes = term
    if sum(input_sizes) != sum(output_sizes):
        raise WireworkError(
            f"rd must keep the total size; got {list(input_sizes)} to {list(output_sizes)}"
        )
    if wire_name == _UNIT_NAME:
        return make_identity(())
    dom, cod = (
        make_type(tuple(_make_wire(wire_name or _UNTYPED_NAME, size) for size in sizes))
        for sizes in (input_sizes, output_sizes)
    )
    return Box("rd", dom, cod)


def _compose_open(left: Diagram, right: Diagram) -> Diagram:
    """`left >> right`, where each diagram takes its unknown types from the other."""
    return _infer_types(left, (), right.dom.wires) >> _infer_types(right, left.cod.wires, ())


def resolve_types(diagram: Diagram, parallel: Diagram | None = None) -> Diagram:
    """`diagram` with each unknown type taken from the boundary of `parallel`, or else untyped."""
    if parallel is not None:
        diagram = _infer_types(diagram, parallel.dom.wires, parallel.cod.wires)
    return _infer_types(diagram, (UNTYPED_WIRE,) * len(diagram.dom), ())


def _infer_types(diagram: Diagram, expected_dom: Wires, expected_cod: Wires) -> Diagram:
    """`diagram` with each wire of unknown type given the type expected at either of its ends."""
    dom = list(diagram.dom.wires)
    if _UNKNOWN_WIRE not in dom:
        return diagram
    # A graph numbers the wires of its inputs first, so `wire < len(dom)` selects them.
    graph = diagram.graph
    constraints = (*enumerate(expected_dom[: len(dom)]), *zip(graph.outputs, expected_cod))
    for wire, expected_type in constraints:
        if wire < len(dom) and dom[wire] is _UNKNOWN_WIRE:
            dom[wire] = expected_type
    cod = tuple(
        dom[wire] if wire < len(dom) else wire_type
        for wire, wire_type in zip(graph.outputs, diagram.cod.wires)
    )
    return Diagram(PortGraph(tuple(dom), cod, graph.nodes, graph.wire_of_target))
