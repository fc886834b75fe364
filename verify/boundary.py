"""Plugging an equation's boundary, so that the cost of testing it does not depend on its width."""

from collections import defaultdict
from collections.abc import Sequence
from functools import reduce
from itertools import count, islice
from operator import matmul

from wirework.diagrams.collapsed import encode_collapsed
from wirework.diagrams.diagram import Diagram
from wirework.diagrams.nodes import Box, Id, Spider
from wirework.diagrams.types import Ty
from wirework.rewrite import Rule


def close_idle_wires(rule: Rule) -> Rule:
    """The rule with a unit or counit on each wire that touches no edge, identically on both sides.

    Such wires are a common factor of the sides, so the result is equivalent to `rule`.
    """
    idle_groups = _find_idle_axes(rule.lhs) & _find_idle_axes(rule.rhs)
    idle_axes = {axis for group in idle_groups for axis in group}
    axes = count()
    plugs: list[Diagram] = []
    for index, wire in enumerate(rule.lhs.dom @ rule.lhs.cod):
        is_input = index < len(rule.lhs.dom)
        is_idle = idle_axes.issuperset(list(islice(axes, len(wire.flatten()))))
        plugs.append(Spider(not is_input, is_input, wire) if is_idle else Id(wire))
    return _attach_plugs(rule, plugs) if idle_groups else rule


def close_boundary(rule: Rule) -> Rule:
    """The rule with a new box on each boundary wire. Its sides are scalars."""
    names = {node.name for side in (rule.lhs, rule.rhs) for node in side.nodes}
    # More primes than any existing name of this form has make the new names distinct.
    similar_names = (name for name in names if name.startswith(("input ", "output ")))
    primes = "'" * max((name.count("'") + 1 for name in similar_names), default=0)
    plugs = [Box(f"input {n}{primes}", Ty(), wire) for n, wire in enumerate(rule.lhs.dom, 1)]
    plugs += [Box(f"output {n}{primes}", wire, Ty()) for n, wire in enumerate(rule.lhs.cod, 1)]
    return _attach_plugs(rule, plugs)


def _find_idle_axes(side: Diagram) -> set[tuple[int, ...]]:
    """For each boundary index that is on no edge, the boundary axes that carry it."""
    hypergraph, axes_by_index = encode_collapsed(side), defaultdict(list)
    edge_indices = {index for legs in hypergraph.legs for index in legs}
    for axis, index in enumerate(hypergraph.inputs + hypergraph.outputs):
        if index not in edge_indices:
            axes_by_index[index].append(axis)
    return set(map(tuple, axes_by_index.values()))


def _attach_plugs(rule: Rule, plugs: Sequence[Diagram]) -> Rule:
    """The rule with both sides composed with `plugs`: one for each input, and then each output."""
    empty: Diagram = Id()
    input_count = len(rule.lhs.dom)
    above = reduce(matmul, plugs[:input_count], empty)
    below = reduce(matmul, plugs[input_count:], empty)
    return Rule(rule.name, above >> rule.lhs >> below, above >> rule.rhs >> below)
