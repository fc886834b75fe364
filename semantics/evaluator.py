"""Evaluating one diagram: plan it, fetch its operands and run the plan.

Integer arrays are computed in floats only where a bound shows that no sum is rounded. The first
bound uses each array's largest entry. The second evaluates the diagram on absolute values. If both
are too large, the diagram is evaluated in Python's integers.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import compress, count
from math import prod

import numpy as np

from wirework.diagrams.collapsed import list_edges
from wirework.diagrams.diagram import Diagram, to_diagram
from wirework.diagrams.graphs.node import Node
from wirework.diagrams.nodes import Box, list_distinct_boxes
from wirework.diagrams.sentence import Sentence
from wirework.diagrams.types import Ty

from .arrays.factored import Factored, expand_factors, list_dense_arrays
from .arrays.table import ArrayTable
from .backends.backend import Backend, ExactBackend, Magnitudes
from .backends.libraries import Array
from .contraction.executor import execute_plan
from .contraction.plan import Plan
from .cost import Cost, MemoryLimit
from .number_type import NumberType
from .operands import Operands
from .plan_cache import PlanCache, plan_diagram
lazy from .exactness import bound_entry_bytes, may_round_integers

# The edges whose arrays may replace that of an edge. They are all dense, or all factored alike.
type Substitutes = Callable[[Node], Sequence[Node]]


class Evaluator:
    """Evaluates diagrams on the arrays of `table`, holding at most `memory` bytes beyond them."""

    def __init__(self, table: ArrayTable, number_type: NumberType, memory: int) -> None:
        self.table, self.number_type, self.backend = table, number_type, number_type.backend
        self.limit = MemoryLimit(memory, number_type.widest_dtype.itemsize)
        self.operands = Operands(table, number_type, self.limit)
        self._plans = PlanCache(table.dimensions, self.limit)

    def __reduce__(self) -> tuple[object, ...]:
        """The caches are not pickled."""
        return Evaluator, (self.table, self.number_type, self.limit.max_bytes)

    def override(self, backend: Backend, arrays: Mapping[Box, Array] = frozendict()) -> Evaluator:
        """An evaluator in another backend, in which `arrays` replace those of the table."""
        number_type = self.number_type.replace_backend(backend, list_dense_arrays(arrays.values()))
        return Evaluator(self.table.override_arrays(arrays), number_type, self.limit.max_bytes)

    def evaluate_diagram(self, diagram: Diagram | Ty) -> Array:
        plan, edges = self.prepare_diagram(diagram)
        arrays = self.operands.get_arrays(edges)
        if self.may_round_integers(plan, edges) and self._has_large_partial_sums(diagram):
            exact_value = self.override(ExactBackend(entry_type=int)).evaluate_diagram(diagram)
            return self.backend.convert_integers(exact_value)
        return execute_plan(plan, arrays, self.backend)

    def compute_dense_array(self, node: Node) -> Array:
        if self.table.has_factors and isinstance(self.table.find_array(node), Factored):
            return self.evaluate_diagram(to_diagram(node))
        return self.operands.get_array(node)

    def may_round_integers(self, plan: Plan, edges: Sequence[Node]) -> bool:
        if not self.number_type.has_integers and edges and isinstance(edges[0], Box):
            return False  # the common case, settled before any generator is created
        return may_round_integers(self.operands, plan.network, ([edge] for edge in edges))

    def _has_large_partial_sums(self, diagram: Diagram | Ty) -> bool:
        with np.errstate(over="ignore", invalid="ignore"):
            bound = self.override(Magnitudes()).evaluate_diagram(diagram).max()
        return not bound < 2 ** (self.backend.exact_bits or 0)  # an overflow may give NaN

    def prepare_diagram(
        self, diagram: Diagram | Ty, get_substitutes: Substitutes | None = None
    ) -> tuple[Plan, list[Node]]:
        """The plan for a diagram's shape, and the edges whose arrays are its operands."""
        if not isinstance(diagram, Diagram):
            diagram = to_diagram(diagram)
        if self.table.checked_names and not get_substitutes:
            self.table.check_names(node.name for node in diagram.nodes if isinstance(node, Box))
        diagram, edges, copied_edges = self._resolve_edges(diagram, get_substitutes)
        plan = self._plans.get_plan(diagram, copied_edges)
        if self.number_type.is_exact:
            limit = self.compute_limit(plan, edges)
            if plan.peak_entries > limit.max_entries:
                plan = PlanCache(self.table.dimensions, limit).get_plan(diagram, copied_edges)
        return plan, edges

    def compute_limit(self, plan: Plan, edges: Sequence[Node]) -> MemoryLimit:
        """The memory limit for one contraction. The size of an exact entry depends on it."""
        if not self.number_type.is_exact:
            return self.limit
        return self.limit._replace(itemsize=bound_entry_bytes(self.operands, plan, edges))

    def compute_cost(self, diagram: Diagram) -> Cost:
        expanded, edges, copied_edges = self._resolve_edges(diagram, None)
        dimensions = self.table.dimensions
        plan = plan_diagram(expanded, dimensions, copied_edges, self.limit.max_entries)
        limit = self.compute_limit(plan, edges)
        if limit != self.limit and plan.peak_entries > limit.max_entries:
            plan = plan_diagram(expanded, dimensions, copied_edges, limit.max_entries)
        words = diagram.skeleton if isinstance(diagram, Sentence) else diagram
        return Cost(
            parameters=self._count_parameters(edges),
            operations=plan.operation_count,
            peak_bytes=plan.peak_entries * limit.itemsize,
            dense_parameters=self._count_parameters(words.nodes),
            itemsize=self.limit.itemsize,
        )

    def _count_parameters(self, nodes: Iterable[Node]) -> int:
        return sum(prod(self.table.dimensions.get_shape(box)) for box in list_distinct_boxes(nodes))

    def _resolve_edges(
        self, diagram: Diagram, get_substitutes: Substitutes | None
    ) -> tuple[Diagram, list[Node], tuple[int, ...]]:
        """The diagram with its factors expanded, its edges, and those that a product must copy."""
        if self.table.has_factors:
            diagram, edges = expand_factors(diagram, partial(self._find_array, get_substitutes))
        else:
            edges = list_edges(diagram.graph.nodes)
        if not self.number_type.has_copied_arrays:
            return diagram, edges, ()
        is_copied = self.operands.is_copied
        if get_substitutes:
            flags = [any(map(is_copied, get_substitutes(edge))) for edge in edges]
        else:
            flags = list(map(is_copied, edges))
        return diagram, edges, tuple(compress(count(), flags))

    def _find_array(self, get_substitutes: Substitutes | None, edge: Node) -> object:
        candidates = get_substitutes(edge) if get_substitutes else [edge]
        return self.table.find_array(candidates[0]) if candidates else None
