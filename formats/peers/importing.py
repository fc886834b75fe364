"""Diagrams from DisCoPy and lambeq, read by their attributes so that neither is imported."""

from collections.abc import Callable, Hashable, Iterable
from itertools import accumulate
from typing import Any

lazy import numpy as np

from wirework.diagrams.builder import Builder
from wirework.diagrams.connect import join_by_labels
from wirework.diagrams.diagram import Diagram
from wirework.diagrams.interchange import validate_graph
from wirework.diagrams.nodes import Box, Construct, Spider, Swap, Word, make_bend
from wirework.diagrams.types import OVER, UNDER, Formula, Ty, make_atom, make_slash, make_type
from wirework.support.errors import WireworkError, truncate_text
lazy from wirework.grammar.logic.terms import Var
lazy from wirework.grammar.proof import Proof
lazy from wirework.grammar.readers.combinators import build_composition


def _list_class_names(value: object) -> list[str]:
    """The names of the class of `value` and of its bases, most specific first."""
    return [base.__name__ for base in type(value).__mro__]


def _make_error(value: object, reason: str = "has no counterpart in Wirework") -> WireworkError:
    class_name = f"{type(value).__module__}.{type(value).__name__}"
    return WireworkError(f"{truncate_text(value, 40)}, a {class_name}, {reason}")


def _compose_layers(
    dom: Ty, layers: Iterable[tuple[Any, int]], convert_box: Callable[[Any], Diagram], cod: Ty
) -> Diagram:
    """The diagram of a peer's boxes, each applied to the wires that start at its offset."""
    builder, wires = Builder(dom.wires), list(range(len(dom)))
    for box, offset in layers:
        part = convert_box(box)
        inputs = slice(offset, offset + len(part.dom))
        wires[inputs] = builder.add(part, wires[inputs])
    return validate_graph(builder.finish(wires, cod.wires).graph)


def _convert_wiring(
    class_names: list[str], dom: Ty, cod: Ty, get_spider_type: Callable[[], Ty]
) -> Diagram | None:
    """The cup, cap, swap or spider that a peer's class names, if it names one."""
    if "Cup" in class_names or "Cap" in class_names:
        legs = (dom or cod).wires
        return make_bend(legs[: len(legs) // 2], legs[len(legs) // 2 :], "Cup" in class_names)
    if "Swap" in class_names:
        return Swap(dom[:1], dom[1:])
    if "Spider" in class_names:
        return Spider.between(dom, cod) if dom or cod else Spider(0, 0, get_spider_type())
    return None


def _permute_boundary(diagram: Diagram, dom: Ty, cod: Ty, ports: list[int]) -> Diagram:
    """`diagram` on a new boundary, whose wires go to these `ports` of it, at any winding."""
    input_count, labels = len(diagram.dom), range(len(ports))
    sources = [*ports[: len(dom)], *labels[input_count:]]
    targets = [*labels[:input_count], *ports[len(dom) :]]
    return join_by_labels(dom.wires, cod.wires, [diagram], sources, targets)


def from_discopy(diagram: Any) -> Diagram:
    """A DisCoPy monoidal, rigid, pregroup, Frobenius, tensor or categorial diagram.

    `Dim(3)` becomes the atom `3`. Arrays are not converted: pass them to a `Model`, by name.
    """
    if not type(diagram).__module__.startswith("discopy") or not hasattr(type(diagram), "offsets"):
        raise _make_error(diagram, "is not a DisCoPy diagram")
    dom, cod = _convert_discopy_type(diagram.dom), _convert_discopy_type(diagram.cod)
    if "Sum" in _list_class_names(diagram):
        raise _make_error(diagram)
    layers = []
    for layer in diagram.inside:
        # Types and boxes alternate. After 1.2.2, iterating over a layer omits its empty types.
        parts = list(getattr(layer, "boxes_and_types", layer))
        widths = [len(part.cod if index % 2 else part) for index, part in enumerate(parts)]
        layers += list(zip(parts, accumulate(widths, initial=0)))[1::2]
    _reject_name_collisions(box for box, _ in layers)
    return _compose_layers(dom, layers, _convert_discopy_box, cod)


def _reject_name_collisions(boxes: Iterable[Any]) -> None:
    """Boxes that differ only in their data would become one box."""
    data_by_signature: dict[Hashable, Any] = {}
    for box in (box for box in boxes if getattr(box, "data", None) is not None):
        box = box.dagger() if box.is_dagger else box
        data = data_by_signature.setdefault((str(box.name), box.dom, box.cod), box.data)
        if data is not box.data and not np.array_equal(np.ravel(data), np.ravel(box.data)):
            raise WireworkError(f"two boxes named {box.name} have different data; rename one")


def _convert_discopy_type(peer_type: Any) -> Ty:
    return make_type(
        tuple(
            _convert_discopy_object(peer_object).get_wire(getattr(peer_object, "z", 0))
            for peer_object in peer_type.inside
        )
    )


def _convert_discopy_object(peer_object: Any) -> Formula:
    if not hasattr(peer_object, "exponent"):
        return make_atom(str(getattr(peer_object, "name", peer_object)))
    base, exponent = (
        _convert_discopy_type(peer_object.base),
        _convert_discopy_type(peer_object.exponent),
    )
    if len(base) != 1 or len(exponent) != 1:
        raise _make_error(peer_object, "has a side that is not one wire")
    slash = UNDER if "Under" in _list_class_names(peer_object) else OVER
    return make_slash(slash, exponent.wires[0].formula, base.wires[0].formula)


def _convert_discopy_box(box: Any) -> Diagram:
    class_names, dom, cod = (
        _list_class_names(box),
        _convert_discopy_type(box.dom),
        _convert_discopy_type(box.cod),
    )
    if "quantum" in type(box).__module__ or getattr(box, "phase", None):
        raise _make_error(box)
    if (
        wiring := _convert_wiring(class_names, dom, cod, lambda: _convert_discopy_type(box.typ))
    ) is not None:
        return wiring
    if class_names[0] in ("Eval", "FA", "BA", "FC", "BC", "FX", "BX"):
        return _convert_combinator(class_names[0], dom, cod)
    if "Curry" in class_names:
        (wire,), inner = cod.wires, from_discopy(box.arg)
        return inner.curry(1, left=wire.formula.op == UNDER) >> Construct(wire.formula)
    if "Trace" in class_names:
        return from_discopy(box.arg).trace(1, box.left)
    if "Copy" in class_names or "Merge" in class_names or "Discard" in class_names:
        return Spider.between(dom, cod)
    is_generator = class_names[0].partition("[")[0] in ("Box", "Word", "Rule")
    if not is_generator and type(box).__module__.startswith("discopy"):
        raise _make_error(box)
    if winding := getattr(box, "z", 0):
        # DisCoPy's adjoint of a box is the box rotated by 180 degrees.
        unrotated = _convert_discopy_box(box.l if winding > 0 else box.r)
        labels = list(range(len(dom @ cod)))
        return _permute_boundary(unrotated, dom, cod, labels[::-1])
    if "Word" in class_names and not dom and not box.is_dagger:
        return Word(str(box.name), cod)
    return Box(str(box.name), dom, cod, bool(box.is_dagger))


def _convert_combinator(name: str, dom: Ty, cod: Ty) -> Diagram:
    """Application or composition, as its proof net."""
    first, second = (wire.formula for wire in dom.wires)
    is_forward = name[0] == "F" or (
        name == "Eval" and first.op == OVER and first.argument is second
    )
    premises = [Var(first), Var(second)]
    function, argument = premises if is_forward else premises[::-1]
    term = build_composition(function, argument, cod.wires[0].formula)
    assert term
    return Proof(premises, term).net


def from_lambeq(diagram: Any) -> Diagram:
    """A lambeq grammar diagram, such as its parsers and readers give."""
    if not type(diagram).__module__.startswith("lambeq") or not hasattr(diagram, "to_diagram"):
        raise _make_error(diagram, "is not a lambeq diagram")
    layered = diagram.to_diagram()
    return _compose_layers(
        _convert_lambeq_type(layered.dom),
        zip(layered.boxes, layered.offsets),
        _convert_lambeq_box,
        _convert_lambeq_type(layered.cod),
    )


def _convert_lambeq_type(peer_type: Any) -> Ty:
    return make_type(
        tuple(make_atom(str(peer_object.name)).get_wire(peer_object.z) for peer_object in peer_type)
    )


def _convert_lambeq_box(box: Any) -> Diagram:
    class_names, dom, cod = (
        _list_class_names(box),
        _convert_lambeq_type(box.dom),
        _convert_lambeq_type(box.cod),
    )
    module = type(box).__module__
    if "Frame" in class_names or (
        module.startswith("lambeq") and module != "lambeq.backend.grammar"
    ):
        raise _make_error(box)
    if "Daggered" in class_names:
        return _convert_lambeq_box(box.box).dagger()
    if (
        wiring := _convert_wiring(class_names, dom, cod, lambda: _convert_lambeq_type(box.type))
    ) is not None:
        return wiring
    if box.z:
        # lambeq's adjoint of a box is its mirror image, left to right.
        ports = [*range(len(dom))[::-1], *range(len(dom), len(dom @ cod))[::-1]]
        return _permute_boundary(
            _convert_lambeq_box(box.l if box.z > 0 else box.r), dom, cod, ports
        )
    return Word(str(box.name), cod) if "Word" in class_names else Box(str(box.name), dom, cod)
