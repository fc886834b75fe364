"""Export to DisCoPy. The sweep that orders a figure also gives the layers of a DisCoPy diagram."""

from functools import reduce
from importlib import import_module
from operator import matmul
from typing import Any

from wirework.diagrams.diagram import Diagram, to_diagram
from wirework.diagrams.functor import expand_links
from wirework.diagrams.graphs.node import Node
from wirework.diagrams.nodes import Box, Spider, Word
from wirework.diagrams.types import OVER, UNDER, Formula, Wire, Wires
from wirework.support.errors import WireworkError
from wirework.support.trampoline import Recursive, run_recursive
lazy from wirework.grammar import Proof
lazy from wirework.grammar.logic.terms import App, Change, Lam, Term, get_children
lazy from wirework.render.appearance import PieceKind
lazy from wirework.render.layout.order import choose_sweep
lazy from wirework.render.layout.sketch import Sketch
lazy from wirework.semantics import Model
lazy from wirework.semantics.backends.libraries import to_numpy

_MODULE_NAMES = frozendict(
    monoidal="discopy.monoidal",
    rigid="discopy.rigid",
    pregroup="discopy.grammar.pregroup",
    frobenius="discopy.frobenius",
    tensor="discopy.tensor",
    categorial="discopy.grammar.categorial",
)


class _UnsupportedError(WireworkError):
    """The requested kind of DisCoPy diagram cannot represent some part of the diagram."""


def to_discopy(source: Diagram | Proof, kind: str | None = None, model: Model | None = None) -> Any:
    """A DisCoPy diagram of this `kind`. Links are expanded, unless a proof is "categorial".

    With a `model`, the default kind is "tensor", and the result has the model's arrays. Otherwise
    it is "pregroup" if that represents `source` directly or `source` has adjoints, and else
    "frobenius", whose types are self-dual.
    """
    if kind is None:
        kind = "pregroup" if model is None else "tensor"
        if model is None and _find_adjoint(diagram := to_diagram(source)) is None:
            try:
                return _Exporter(kind, None, is_direct=True).export_diagram(diagram)
            except _UnsupportedError:
                kind = "frobenius"
    if kind not in _MODULE_NAMES or (kind == "tensor") != (model is not None):
        raise WireworkError(
            f"the kind is one of {', '.join(_MODULE_NAMES)}, with a model for tensor alone"
        )
    if kind != "categorial":
        return _Exporter(kind, model).export_diagram(to_diagram(source))
    module = _import_discopy(kind)
    if not isinstance(source, Proof):
        raise WireworkError("a categorial diagram is made from a proof, not from its diagram")
    return _export_proof(module, source)


def _import_discopy(kind: str) -> Any:
    try:
        return import_module(_MODULE_NAMES[kind])
    except ImportError:
        raise WireworkError("to_discopy needs DisCoPy: pip install discopy") from None


def _make_error(kind: str, part: object) -> _UnsupportedError:
    return _UnsupportedError(f"a DisCoPy {kind} diagram has no counterpart of {part}")


def _list_boxes(diagram: Diagram) -> list[Box]:
    return [node for node in diagram.nodes if isinstance(node, Box)]


def _find_adjoint(diagram: Diagram) -> Wire | None:
    """An adjoint on the boundary or on a box. Those on other wires carry no information."""
    parts = diagram, *_list_boxes(diagram)
    wires = (wire for part in parts for wire in (part.dom @ part.cod).flatten().wires)
    return next((wire for wire in wires if wire.winding), None)


class _Exporter:
    def __init__(self, kind: str, model: Model | None, is_direct: bool = False) -> None:
        """With `is_direct`, a dagger, or a spider whose legs differ in winding, is unsupported."""
        self._module, self._kind = _import_discopy(kind), kind
        self._model, self._is_direct = model, is_direct

    def export_diagram(self, diagram: Diagram) -> Any:
        if self._kind == "frobenius" and (adjoint := _find_adjoint(diagram)) is not None:
            raise _make_error(self._kind, f"the adjoint {adjoint}; the kind 'pregroup' keeps it")
        graph = expand_links(diagram).graph
        # Expansion keeps the boxes in order but changes their types. A model needs the originals.
        boxes = iter(_list_boxes(diagram))
        nodes = [next(boxes) if isinstance(node, Box) else node for node in graph.nodes]
        sweep = choose_sweep(Sketch(graph), max_overpass=1, keep_planar=False, hints={})
        strand_types = [graph.types[wire] for wire in sweep.sketch.wire_of_strand]
        front, layers = graph.dom, []
        for piece, start in sweep.steps:
            ins = tuple(strand_types[strand] for strand in piece.ins)
            outs = tuple(strand_types[strand] for strand in piece.outs)
            end = start + len(ins)
            left, right = self._export_type(front[:start]), self._export_type(front[end:])
            node = None if piece.node is None else nodes[piece.node]
            layers += (left @ self._export_piece(piece.kind, node, ins, outs) @ right).inside
            front = front[:start] + outs + front[end:]
        dom, cod = self._export_type(graph.dom), self._export_type(graph.cod)
        return self._module.Diagram(tuple(layers), dom, cod)

    def _export_piece(self, kind: PieceKind, node: Node | None, ins: Wires, outs: Wires) -> Any:
        """`node` is None for a crossing, or for a bend that the sweep added to close a cycle."""
        match node:
            case Box():
                return self._export_box(node, self._export_type(ins), self._export_type(outs))
            case None if kind is PieceKind.CROSSING:
                return self._export_swap(ins)
            case Spider() | None:
                return self._export_spider(node, ins, outs)
            case _:
                raise _make_error(self._kind, f"the {type(node).__name__} node {node}")

    def _export_type(self, wires: Wires) -> Any:
        if self._model:
            return self._module.Dim(*(self._model.get_dimension(wire.formula) for wire in wires))
        return self._module.Ty(*(self._export_wire(wire).inside[0] for wire in wires))

    def _export_wire(self, wire: Wire) -> Any:
        if wire.winding and self._kind == "monoidal":
            raise _make_error(self._kind, f"the adjoint {wire}")
        result = self._module.Ty(wire.formula.name)
        for _ in range(abs(wire.winding)):
            result = result.r if wire.winding > 0 else result.l
        return result

    def _export_box(self, box: Box, dom: Any, cod: Any) -> Any:
        if self._model:
            array = to_numpy(self._model(box)).reshape(*(dom @ cod).inside or (1,))
            return self._module.Box(str(box), dom, cod, array)
        if isinstance(box, Word) and hasattr(self._module, "Word"):
            return self._module.Word(box.name, cod)
        if box.is_dagger and (self._kind == "rigid" or self._is_direct):
            raise _make_error(self._kind, f"the dagger {box}")
        return self._module.Box(box.name, dom, cod, is_dagger=box.is_dagger)

    def _export_swap(self, ins: Wires) -> Any:
        left, right = self._export_type(ins[:1]), self._export_type(ins[1:])
        if not hasattr(self._module, "Swap"):
            raise _make_error(self._kind, "a swap")
        return self._module.Diagram.swap(left, right)

    def _export_spider(self, spider: Spider | None, ins: Wires, outs: Wires) -> Any:
        """A cup or a cap if the legs form one, and otherwise a spider."""
        module, legs = self._module, ins + outs
        dom, cod = self._export_type(ins), self._export_type(outs)
        leg = self._export_type((spider.formula.get_wire(),) if spider and not legs else legs[:1])
        if self._model and not len(leg):
            return module.Id()  # DisCoPy has no wire for dimension 1
        is_self_dual = self._kind in ("frobenius", "tensor")
        if len(ins) == 2 and not outs and (is_self_dual or ins[0].r is ins[1]):
            return module.Cup(dom[:1], dom[1:])
        if len(outs) == 2 and not ins and (is_self_dual or outs[0].l is outs[1]):
            return module.Cap(cod[:1], cod[1:])
        is_uniform = is_self_dual or len(set(legs)) < 2
        if not hasattr(module, "Spider") or (self._is_direct and not is_uniform):
            raise _make_error(self._kind, spider or "a cycle")
        if not legs:  # DisCoPy evaluates a spider with no legs to 1, and not to the dimension
            return module.Spider(0, 1, leg) >> module.Spider(1, 0, leg)
        result = module.Spider(len(ins), len(outs), leg)
        if is_uniform:
            return result
        above = reduce(matmul, (self._convert_winding(x, legs[0]) for x in ins), module.Id())
        below = reduce(matmul, (self._convert_winding(legs[0], x) for x in outs), module.Id())
        return above >> result >> below

    def _convert_winding(self, source: Wire, target: Wire) -> Any:
        """The spider from `source` to `target`: a cap and a two-legged spider for each winding."""
        module, current = self._module, self._export_type((source,))
        result = module.Id(current)
        for _ in range(abs(target.winding - source.winding)):
            pairing = module.Spider(2, 0, current)
            if target.winding > source.winding:
                result >>= module.Cap(current.r, current) @ current >> current.r @ pairing
            else:
                result >>= current @ module.Cap(current, current.l) >> pairing @ current.l
            current = result.cod
        return result


def _export_proof(module: Any, proof: Proof) -> Any:
    """A diagram of `module`, which is DisCoPy's categorial grammar."""
    if run_recursive(_list_free_leaves(proof.term)) != list(proof.premises):
        raise _make_error("categorial", "a gap or a crossing")
    diagram = run_recursive(_export_term(module, proof.term))
    if proof.recipes is None:
        return diagram
    words = (module.Word(word.name, _export_formula(module, word.type)) for word in proof.premises)
    return reduce(matmul, words) >> diagram


def _export_formula(module: Any, formula: Formula) -> Any:
    if not formula.op:
        return module.Ty(formula.name)
    if formula.op not in (OVER, UNDER):
        raise _make_error("categorial", formula)
    left, right = _export_formula(module, formula.left), _export_formula(module, formula.right)
    return left << right if formula.op == OVER else left >> right


def _export_term(module: Any, term: Term) -> Recursive[Any]:
    parts = []
    for child in get_children(term):
        parts.append((yield _export_term(module, child)))
    match term:
        case App():
            rule = module.FA if term.function.type.op == OVER else module.BA
            return parts[0] @ parts[1] >> rule(_export_formula(module, term.function.type))
        case Lam():
            return module.Curry(parts[0], left=term.type.op == OVER)
        case Change():
            cod = _export_formula(module, term.type)
            return parts[0] >> module.Box(term.name, parts[0].cod, cod)
        case _ if parts:
            raise _make_error("categorial", "a product")
        case _:
            return module.Id(_export_formula(module, term.type))


def _list_free_leaves(term: Term) -> Recursive[list[Term | None]]:
    """The free leaves of `term` in order, with None for an abstraction of an inner leaf."""
    if not get_children(term):
        return [term]
    leaves: list[Term | None] = []
    for child in get_children(term):
        leaves += yield _list_free_leaves(child)
    if isinstance(term, Lam) and leaves.pop(-1 if term.type.op == OVER else 0) is not term.variable:
        leaves.append(None)
    return leaves
