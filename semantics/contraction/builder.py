"""From a contraction order to the steps of a plan, with their cost in operations and memory."""

from .layout import choose_layout, find_permutation
from .network import Path, Term
from .plan import Arrange, Broadcast, Ones, Plan, Product, Step, View
from .simplification import Simplification


def build_plan(simplification: Simplification, path: Path) -> Plan:
    """The plan that contracts the simplified network along `path`."""
    builder = _PlanBuilder(simplification)
    for first, second in path:
        builder.add_product(first, second)
    builder.add_output_steps()
    return Plan(
        simplification.original, builder.steps, builder.operation_count, builder.peak_entries
    )


class _PlanBuilder:
    """`_terms` and `_entry_counts` describe each operand, and then each product so far."""

    def __init__(self, simplification: Simplification) -> None:
        self._original, steps, self._network = simplification
        self._terms = list(self._network.terms)
        self._entry_counts = list(map(self._network.count_entries, self._terms))
        self._use_counts = self._network.count_uses()
        self._held_entries = sum([step.size for step in steps if isinstance(step, Ones)])
        self.steps: list[Step] = list(steps)
        self.operation_count, self.peak_entries = 0, self._held_entries

    def add_product(self, small: int, large: int) -> None:
        if self._entry_counts[small] > self._entry_counts[large]:
            small, large = large, small
        large_term, small_term = self._terms[large], self._terms[small]
        indices, summed_axes = list(large_term), []
        for index in small_term:
            if index not in large_term:
                indices.append(index)
                continue
            self._use_counts[index] -= 1
            if self._use_counts[index] == 1:
                summed_axes.append(large_term.index(index))
        # The layout is in terms of positions in `indices`, so that like products share one.
        is_large_left, left_view, right_view, result_term, result_shape = choose_layout(
            len(large_term),
            tuple(map(indices.index, small_term)),
            tuple(sorted(summed_axes)),
            self._network.get_shape(indices),
        )
        left, right = (large, small) if is_large_left else (small, large)
        product = Product(left, right, left_view, right_view, bool(summed_axes), result_shape)
        self.steps.append(product)
        self.operation_count += self._network.count_entries(indices)
        self._record_result(product, tuple([indices[position] for position in result_term]))

    def _record_result(self, product: Product, term: Term) -> None:
        entry_counts, operand_count = self._entry_counts, len(self._network.terms)
        self._terms.append(term)
        entry_counts.append(self._network.count_entries(term))
        self._held_entries += entry_counts[-1]
        entries_in_use = self._held_entries
        for operand, view in (product.left, product.left_view), (product.right, product.right_view):
            if product.is_matmul and view.permutation:
                entries_in_use += entry_counts[operand]
            if operand >= operand_count:
                self._held_entries -= entry_counts[operand]
        self.peak_entries = max(self.peak_entries, entries_in_use)

    def add_output_steps(self) -> None:
        """Put the last array's axes in the output's order, and add the axes that it lacks."""
        network, output = self._network, self._original.output
        term = self._terms[-1] if self._terms else ()
        full_shape, shape = network.get_shape(term), network.get_shape(output)
        permutation = find_permutation(term, network.output)
        output_entries = network.count_entries(output)
        is_operand = len(self._terms) == len(network.terms)
        is_broadcast = network.count_entries(term) != output_entries
        if is_broadcast:
            first_axes = [output.index(index) for index in output]
            source_shape = tuple(
                shape[axis] if axis == first_axis and output[axis] in term else 1
                for axis, first_axis in enumerate(first_axes)
            )
            axis_pairs = [(first, axis) for axis, first in enumerate(first_axes) if first != axis]
            self.steps.append(Arrange(View(full_shape, permutation, source_shape), is_copy=False))
            self.steps.append(Broadcast(shape, axis_pairs))
        else:
            self.steps.append(Arrange(View(full_shape, permutation, shape), is_copy=is_operand))
        if is_broadcast or permutation or is_operand:
            self.peak_entries = max(self.peak_entries, self._held_entries + output_entries)
