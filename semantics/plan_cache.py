"""From a diagram to its plan, and the cache of plans by the shape of their diagram."""

from collections.abc import Hashable, Sequence
from functools import lru_cache

from wirework.diagrams.collapsed import encode_collapsed
from wirework.diagrams.diagram import Diagram
from wirework.diagrams.nodes import Box
from wirework.support.errors import WireworkError

from .backends.validation import MAX_AXIS_COUNT
from .contraction.network import Network
from .contraction.plan import Plan
from .contraction.planner import plan_network
from .cost import MemoryLimit
from .dimensions import Dimensions

_MAX_PLAN_COUNT = 4096


class PlanCache:
    """The plans for one set of dimensions under one memory limit.

    Models with the same of each share their plans, as the models of a training loop do.
    """

    def __init__(self, dimensions: Dimensions, limit: MemoryLimit) -> None:
        self._dimensions, self._limit, self._max_entries = dimensions, limit, limit.max_entries
        self._plans = _get_shared_plans(repr(dimensions.dims), limit.max_entries)

    def get_plan(self, diagram: Diagram, copied_edges: tuple[int, ...]) -> Plan:
        """The plan for `diagram`. It is an error if none fits the limit."""
        graph = diagram.graph
        node_shapes = tuple([node.shape for node in graph.nodes])
        key = graph.dom, graph.wire_of_target, node_shapes, copied_edges
        plan = self._plans.get(key)
        if plan is None:
            plan = plan_diagram(diagram, self._dimensions, copied_edges, self._max_entries)
            if plan.peak_entries > self._max_entries:
                self._limit.reject_plan(plan)
            if len(self._plans) >= _MAX_PLAN_COUNT:
                self._plans.clear()
            self._plans[key] = plan
        return plan


@lru_cache(maxsize=64)
def _get_shared_plans(dimensions_text: str, max_entries: int) -> dict[Hashable, Plan]:
    return {}


def plan_diagram(
    diagram: Diagram, dimensions: Dimensions, copied_edges: Sequence[int], max_entries: int
) -> Plan:
    """The best plan found, which may exceed `max_entries`.

    A product must copy the arrays of the `copied_edges`, and those of daggers.
    """
    _, _, atoms, edges, terms, inputs, outputs = encode_collapsed(diagram)
    output, copied_operands = inputs + outputs, set(copied_edges)
    has_too_many_axes = len(output) > MAX_AXIS_COUNT
    for operand, term in enumerate(terms):
        if len(term) > 1:
            has_too_many_axes |= len(term) > MAX_AXIS_COUNT
            if isinstance(edge := edges[operand], Box) and edge.is_dagger:
                copied_operands.add(operand)
    if has_too_many_axes:
        raise WireworkError(f"an array may have {MAX_AXIS_COUNT} axes; this diagram needs more")
    network = Network(terms, output, [dimensions[atom.name] for atom in atoms])
    return plan_network(network, max_entries, copied_operands)
