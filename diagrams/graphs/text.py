"""A graph as one line of text: a term if the order of its nodes gives one, else named wires."""

from collections.abc import Sequence
from itertools import islice

from .port_graph import PortGraph

_MAX_NODE_COUNT = 60
_MAX_LISTED_WIRES = 20
_MAX_SEARCH_STEPS = 5_000


def format_graph(graph: PortGraph) -> str:
    is_small = (
        len(graph.nodes) <= _MAX_NODE_COUNT and len(graph.wire_of_target) < 10 * _MAX_NODE_COUNT
    )
    offsets = _find_offsets(graph) if is_small else None
    return _format_named_wires(graph) if offsets is None else _format_term(graph, offsets)


def _find_offsets(graph: PortGraph) -> list[int] | None:
    """Each node's offset among the open wires, by backtracking over the offsets of states."""
    ports = list(graph.iterate_ports())
    stack: list[tuple[tuple[int, ...], list[int]]] = [(tuple(range(len(graph.dom))), [])]
    for _ in range(_MAX_SEARCH_STEPS):
        if not stack:
            break
        wires, offsets = stack.pop()
        if len(offsets) == len(ports):
            if wires == graph.outputs:
                return offsets
            continue
        _, ins, outs = ports[len(offsets)]
        for offset in range(len(wires) - len(ins) + 1):
            end = offset + len(ins)
            if wires[offset:end] == ins:
                stack.append(((*wires[:offset], *outs, *wires[end:]), [*offsets, offset]))
    return None


def _format_term(graph: PortGraph, offsets: list[int]) -> str:
    names = [str(wire) if wire.winding else wire.formula.format_operand() for wire in graph.types]
    wires, layers, layer_width = list(range(len(graph.dom))), [], 0
    layer: list[str] = []
    for (node, ins, outs), offset in zip(graph.iterate_ports(), offsets):
        if offset < layer_width:
            layers.append(layer + [names[wire] for wire in wires[layer_width:]])
            layer, layer_width = [], 0
        layer += [*(names[wire] for wire in wires[layer_width:offset]), str(node)]
        wires[offset : offset + len(ins)] = outs
        layer_width = offset + len(outs)
    layers.append(layer + [names[wire] for wire in wires[layer_width:]])
    text = " >> ".join(" @ ".join(layer) for layer in layers)
    return text if graph.nodes else f"Id({text})"


def _format_named_wires(graph: PortGraph) -> str:
    ports = islice(graph.iterate_ports(), _MAX_NODE_COUNT)
    parts = [f"{node.short_text}({_format_arrow(ins, outs)})" for node, ins, outs in ports]
    if len(graph.nodes) > _MAX_NODE_COUNT:
        parts.append(f"and {len(graph.nodes) - _MAX_NODE_COUNT:,} more")
    return f"{_format_arrow(range(len(graph.dom)), graph.outputs)}: {'; '.join(parts)}".rstrip(": ")


def _format_arrow(ins: Sequence[int], outs: Sequence[int]) -> str:
    return f"{_format_wires(ins)} -> {_format_wires(outs)}".strip()


def _format_wires(wires: Sequence[int]) -> str:
    names = [f"x{wire}" for wire in wires[:_MAX_LISTED_WIRES]]
    return ", ".join([*names, "..."] if len(wires) > _MAX_LISTED_WIRES else names)
