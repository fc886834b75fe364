"""Functors: maps from diagrams to diagrams, determined by their action on atoms and boxes."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, overload

from wirework.support.errors import WireworkError, require_instance
from wirework.support.garbage_collection import pause_gc
lazy from wirework.support.spelling import reject_misspellings, select_checked_names

from .builder import Builder
from .diagram import Diagram, make_identity, to_diagram
from .graphs.node import Node, NodeKey
from .graphs.operations import build_spiders
from .graphs.part import Part
from .graphs.port_graph import PortGraph
from .nodes import Box, Link, Spider, make_spider
from .types import (
    Formula,
    Ty,
    Wire,
    Wires,
    describe_mismatch,
    flatten_wires,
    make_atom,
    make_type,
    require_wires,
    shift_windings,
)

type TypeMap = Mapping[Any, Ty] | Callable[[Ty], Ty]
type BoxMap = Mapping[Any, Diagram | Ty] | Callable[[Box], Diagram | Ty | None]


class Functor:
    """Sends each atom to a type and each box to a diagram, and preserves all the wiring.

    Both maps are callables, or dicts keyed by the atom or box, or by its name. An omitted atom is
    unchanged, and an omitted box keeps its name on its new types. A formula with an atom that
    changes is expanded into its parts, without its links; with `dissolve`, every formula is.

    >>> n, N = Ty("n"), Ty("N")
    >>> print(Functor({n: N @ N})(Box("f", n, n.r)).cod)
    N.r @ N.r
    """

    def __init__(
        self, types: TypeMap | None = None, boxes: BoxMap | None = None, *, dissolve: bool = False
    ) -> None:
        for table in types, boxes:
            require_instance(table or {}, (Mapping, Callable), "a functor takes dicts or functions")
        for box in boxes if isinstance(boxes, Mapping) else ():
            require_instance(box, Box | str, "a functor's boxes are keyed by a box or its name")
            if getattr(box, "is_dagger", False):
                raise WireworkError(f"give the image of {box.name}; that of {box} follows from it")
        self._atom_names, self._box_names = (
            select_checked_names(table) if isinstance(table, Mapping) else []
            for table in (types, boxes)
        )
        if not callable(types):
            types = {_to_atom_type(key): image for key, image in (types or {}).items()}
        self._types, self._boxes, self._dissolve = types, boxes or {}, dissolve
        self._wire_images: dict[Wire, Wires] = {}
        self._spider_images: dict[NodeKey, Diagram] = {}

    @overload
    def __call__(self, value: Ty) -> Ty: ...
    @overload
    def __call__(self, value: Diagram) -> Diagram: ...
    def __call__(self, value: Ty | Diagram) -> Ty | Diagram:
        if self._atom_names or self._box_names:
            self._check_names(to_diagram(value).graph)
        if isinstance(value, Ty):
            return make_type(self.map_wires(value.wires))
        graph = to_diagram(value).graph
        return substitute_nodes(graph, list(map(self._map_node, graph.nodes)), self.map_wire)

    def _check_names(self, graph: PortGraph) -> None:
        circles = [node.formula.get_wire() for node in graph.nodes if isinstance(node, Spider)]
        atoms = flatten_wires(tuple(dict.fromkeys([*graph.types, *circles])))
        boxes = (node.name for node in graph.nodes if isinstance(node, Box))
        reject_misspellings(self._atom_names, (x.formula.name for x in atoms), "the functor's atom")
        reject_misspellings(self._box_names, boxes, "the functor's box")

    def map_wires(self, wires: Wires) -> Wires:
        return tuple([image for wire in wires for image in self.map_wire(wire)])

    def map_wire(self, wire: Wire) -> Wires:
        image = self._wire_images.get(wire)
        if image is None:
            image = shift_windings(self._map_formula(wire.formula), wire.winding)
            self._wire_images[wire] = image
        return image

    def _map_formula(self, formula: Formula) -> Wires:
        whole = (formula.get_wire(),)
        if formula.op:
            parts = self.map_wires(formula.parts)
            return whole if parts == formula.parts and not self._dissolve else parts
        source = make_type(whole)
        image = self._types(source) if callable(self._types) else self._types.get(source, source)
        return require_wires(image, f"the image of {formula}")

    def _map_node(self, node: Node) -> Part:
        match node:
            case Box(is_dagger=True):
                return self._map_box(node.dagger()).dagger()
            case Box():
                return self._map_box(node)
            case Spider():
                if node.key not in self._spider_images:
                    self._spider_images[node.key] = self._map_spider(node)
                return self._spider_images[node.key]
        ins, outs = self.map_wires(node.ins), self.map_wires(node.outs)
        return (
            make_identity(ins) if isinstance(node, Link) and ins == outs else node.retype(ins, outs)
        )

    def _map_spider(self, spider: Spider) -> Diagram:
        graph = build_spiders(
            [wire.formula for wire in self.map_wire(spider.formula.get_wire())],
            [self.map_wire(leg) for leg in spider.ins],
            [self.map_wire(leg) for leg in spider.outs],
            [leg.winding % 2 == 1 for leg in spider.ins + spider.outs],
            make_spider,
        )
        return Diagram(graph)

    def _map_box(self, box: Box) -> Diagram:
        dom, cod, boxes = self.map_wires(box.ins), self.map_wires(box.outs), self._boxes
        value = boxes(box) if callable(boxes) else boxes.get(box, boxes.get(box.name))
        if value is None:
            return box.retype(dom, cod)
        image = to_diagram(value)
        for side, actual, expected in zip(
            ("domain", "codomain"), image.get_boundaries(), (dom, cod)
        ):
            if actual != expected:
                raise WireworkError(
                    f"the image of {box} has the wrong {side}: "
                    f"{describe_mismatch(actual, expected)}"
                )
        return image


def _to_atom_type(key: object) -> Ty:
    if isinstance(key, str):
        return make_type((make_atom(key).get_wire(),))
    wires = require_wires(key, "a functor's key")
    if len(wires) != 1 or wires[0].winding or wires[0].formula.op:
        raise WireworkError(f"a functor is given on atoms; {key} is not one")
    return make_type(wires)


@pause_gc
def substitute_nodes(
    graph: PortGraph, images: Sequence[Part], map_wire: Callable[[Wire], Wires] | None = None
) -> Diagram:
    """The graph with each node replaced by its image, and each wire by its bundle."""
    bundles = list(map(map_wire, graph.types)) if map_wire else [(wire,) for wire in graph.types]
    builder = Builder(tuple([wire for bundle in bundles[: len(graph.dom)] for wire in bundle]))
    strands: dict[int, Sequence[int]] = {}

    def define_strands(wires: range, new_wires: Sequence[int]) -> None:
        offset = 0
        for wire in wires:
            bundle = new_wires[offset : (offset := offset + len(bundles[wire]))]
            for placeholder, strand in zip(strands.get(wire, ()), bundle):
                builder.resolve_wire(placeholder, strand)
            strands[wire] = bundle

    def get_strands(wires: Sequence[int]) -> list[int]:
        for wire in wires:
            if wire not in strands:
                strands[wire] = [builder.reserve_wire(type) for type in bundles[wire]]
        return [strand for wire in wires for strand in strands[wire]]

    define_strands(range(len(graph.dom)), range(len(builder.dom)))
    for image, (_, ins, outs) in zip(images, graph.iterate_ports()):
        define_strands(outs, builder.add(image, get_strands(ins)))
    cod = tuple([wire for output in graph.outputs for wire in bundles[output]])
    return builder.finish(get_strands(graph.outputs), cod)


expand_links = Functor(dissolve=True)
