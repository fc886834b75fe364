"""Dagger, transpose, trace and currying.

All but the dagger take a graph in its deferred form, so that their cost is that of the wires that
they bend. A spider is itself a diagram, so these functions are given its constructor.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache

from wirework.diagrams.types import Formula, Wires, describe_mismatch, make_type, shift_windings
from wirework.support.errors import WireworkError, require_integer
from wirework.support.garbage_collection import pause_gc

from .node import Node
from .part import Part, make_part
from .port_graph import PortGraph

type SpiderFactory = Callable[[Formula, Wires, Wires], Node]


@pause_gc
def dagger_graph(graph: PortGraph) -> PortGraph:
    ports = list(graph.iterate_ports())[::-1]
    sources = [*graph.outputs, *(wire for _, ins, _ in ports for wire in ins)]
    targets = [*(wire for _, _, outs in ports for wire in outs), *range(len(graph.dom))]
    renumbered = {wire: number for number, wire in enumerate(sources)}
    nodes = tuple([node.dagger() for node, _, _ in ports])
    return PortGraph(graph.cod, graph.dom, nodes, tuple([renumbered[wire] for wire in targets]))


def build_spiders(
    formulas: Sequence[Formula],
    ins: Sequence[Wires],
    outs: Sequence[Wires],
    is_mirrored: Sequence[bool],
    make_spider: SpiderFactory,
) -> PortGraph:
    """One spider for each formula, joining one wire of every bundle in `ins` and `outs`.

    A bundle that `is_mirrored` lists its wires in reverse, as an odd adjoint does.
    """
    width, bundles = len(formulas), [*ins, *outs]
    nodes, inputs, outputs = [], [], [0] * (width * len(outs))
    next_wire = width * len(ins)
    for strand, formula in enumerate(formulas):
        offsets = [width - 1 - strand if mirrored else strand for mirrored in is_mirrored]
        legs = tuple([bundle[offset] for bundle, offset in zip(bundles, offsets)])
        nodes.append(make_spider(formula, legs[: len(ins)], legs[len(ins) :]))
        inputs += [leg * width + offset for leg, offset in enumerate(offsets[: len(ins)])]
        for leg, offset in enumerate(offsets[len(ins) :]):
            outputs[leg * width + offset] = next_wire
            next_wire += 1
    dom, cod = (tuple([wire for bundle in side for wire in bundle]) for side in (ins, outs))
    return PortGraph(dom, cod, tuple(nodes), (*inputs, *outputs))


@lru_cache(maxsize=1024)
def build_bend(left: Wires, right: Wires, is_cup: bool, make_spider: SpiderFactory) -> PortGraph:
    """Nested cups or caps between two bundles, whatever their windings."""
    formulas, bundles = [wire.formula for wire in left], [left, right]
    ins, outs = (bundles, []) if is_cup else ([], bundles)
    return build_spiders(formulas, ins, outs, [False, True], make_spider)


def transpose_graph(graph: Part, is_left: bool, make_spider: SpiderFactory) -> Part:
    dom, cod = graph.get_boundaries()
    curried = curry_graph(graph, len(dom), not is_left, make_spider)
    return uncurry_graph(curried, len(cod), is_left, make_spider)


def curry_graph(graph: Part, count: int, is_left: bool, make_spider: SpiderFactory) -> Part:
    """On the right: rest @ Cap(bent, bent.l) >> graph @ bent.l"""
    bent, rest = _split_boundary(graph.get_boundaries()[0], count, is_left, "curry", "input")
    adjoint = shift_windings(bent, 1 if is_left else -1)
    cap = build_bend(*_order_pair(bent, adjoint, is_left), False, make_spider)
    return _compose_parts(_tensor_parts(rest, cap, is_left), _tensor_parts(graph, adjoint, is_left))


def uncurry_graph(graph: Part, count: int, is_left: bool, make_spider: SpiderFactory) -> Part:
    """On the right: graph @ bent.r >> rest @ Cup(bent, bent.r)"""
    bent, rest = _split_boundary(graph.get_boundaries()[1], count, is_left, "uncurry", "output")
    adjoint = shift_windings(bent, -1 if is_left else 1)
    cup = build_bend(*_order_pair(bent, adjoint, is_left), True, make_spider)
    return _compose_parts(_tensor_parts(graph, adjoint, is_left), _tensor_parts(rest, cup, is_left))


def trace_graph(graph: Part, count: int, is_left: bool, make_spider: SpiderFactory) -> Part:
    """On the right: graph.curry() >> rest @ (a cup from loop @ loop.l)"""
    dom, cod = graph.get_boundaries()
    inputs, _ = _split_boundary(dom, count, is_left, "trace", "input")
    loop, rest = _split_boundary(cod, count, is_left, "trace", "output")
    if loop != inputs:
        raise WireworkError(
            f"cannot trace {make_type(loop)} back to {make_type(inputs)}: "
            f"{describe_mismatch(loop, inputs)}"
        )
    adjoint = shift_windings(loop, 1 if is_left else -1)
    cup = build_bend(*_order_pair(loop, adjoint, is_left), True, make_spider)
    return _compose_parts(
        curry_graph(graph, count, is_left, make_spider), _tensor_parts(rest, cup, is_left)
    )


def _split_boundary(
    wires: Wires, count: int, is_left: bool, operation: str, side: str
) -> tuple[Wires, Wires]:
    """The `count` wires at the left or right end, and the rest."""
    count = require_integer(count, f"the number of wires to {operation}")
    if not 0 <= count <= len(wires):
        raise WireworkError(
            f"cannot {operation} {count} wire(s): the diagram has {len(wires)} {side}(s)"
        )
    if is_left:
        return wires[:count], wires[count:]
    return wires[len(wires) - count :], wires[: len(wires) - count]


def _order_pair[T](left: T, right: T, is_mirrored: bool) -> tuple[T, T]:
    return (right, left) if is_mirrored else (left, right)


def _tensor_parts(
    left: Part | PortGraph | Wires, right: Part | PortGraph | Wires, is_mirrored: bool
) -> Part:
    first, second = _order_pair(_to_part(left), _to_part(right), is_mirrored)
    dom, cod = (a + b for a, b in zip(first.get_boundaries(), second.get_boundaries()))
    return make_part(([first, second], 2, False), dom, cod, first._size + second._size)


def _compose_parts(first: Part, second: Part) -> Part:
    return make_part(
        ([first, second], 2, True), first._dom, second._cod, first._size + second._size
    )


def _to_part(value: Part | PortGraph | Wires) -> Part:
    match value:
        case PortGraph():
            return make_part(value, value.dom, value.cod, value.size)
        case tuple():
            return make_part(len(value), value, value, 2 * len(value) + 1)
    return value
