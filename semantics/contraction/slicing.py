"""Fitting a plan in memory by halving indices, and evaluating the halves one after the other."""

from collections import Counter
from collections.abc import Sequence, Set

from .builder import build_plan
from .network import Network, Path, Term, list_path_terms
from .order.greedy import find_greedy_order
from .plan import Plan, Slice
from .simplification import simplify_network

_MAX_SLICE_COUNT = 2**14


def fit_plan(plan: Plan, max_entries: int, copied_terms: Sequence[Term]) -> Plan:
    """`plan`, with the copies of its operands counted, and sliced if it exceeds `max_entries`.

    `copied_terms` are those of the operands that any product copies. If no slicing fits, the
    result is not sliced, and its peak is over the limit.
    """
    slicer = _Slicer(copied_terms)
    fitted = slicer.fit_plan(plan, max_entries, _MAX_SLICE_COUNT, frozenset())
    return fitted or _add_copies(plan, slicer.list_copied_terms(plan.network, frozenset()))


class _Slicer:
    def __init__(self, copied_terms: Sequence[Term]) -> None:
        self._copied_terms = copied_terms
        # The two halves of an index are usually alike, so each is planned once.
        self._sliced_plans: dict[tuple[Network, int], Plan | None] = {}

    def list_copied_terms(self, network: Network, sliced_indices: Set[int]) -> list[Term]:
        """A slice or a diagonal of an operand is not contiguous, so reshaping it copies it too."""
        copied_terms = list(self._copied_terms)
        for term in network.terms:
            if len(set(term)) < len(term) or not sliced_indices.isdisjoint(term[1:]):
                copied_terms.append(tuple(dict.fromkeys(term)))
        return copied_terms

    def fit_plan(
        self, plan: Plan, max_entries: int, max_slice_count: int, sliced_indices: Set[int]
    ) -> Plan | None:
        network = plan.network
        plan = _add_copies(plan, self.list_copied_terms(network, sliced_indices))
        if plan.peak_entries <= max_entries:
            return plan
        if 2 * network.count_entries(network.output) > max_entries:
            return None
        if plan.peak_entries > max_entries * max_slice_count:
            return None
        key = network, max_entries
        if key not in self._sliced_plans:
            sliced = self._slice_plan(plan, max_entries, max_slice_count, sliced_indices)
            self._sliced_plans[key] = sliced
        return self._sliced_plans[key]

    def _slice_plan(
        self, plan: Plan, max_entries: int, max_slice_count: int, sliced_indices: Set[int]
    ) -> Plan | None:
        network, path = plan.network, [(step.left, step.right) for step in plan.products]
        index = _choose_index(network, path, self.list_copied_terms(network, sliced_indices))
        if index is None:
            return None
        result_entries, halves = network.count_entries(network.output), list[Plan]()
        for size in (network.sizes[index] + 1) // 2, network.sizes[index] // 2:
            if not halves or size != halves[0].network.sizes[index]:
                half = self.fit_plan(
                    _plan_half(network, path, index, size),
                    max_entries - result_entries,
                    max_slice_count // 2,
                    sliced_indices | {index},
                )
            if half is None:
                return None
            halves.append(half)
        first, second = halves
        operation_count = first.operation_count + second.operation_count
        peak_entries = result_entries + max(first.peak_entries, second.peak_entries, result_entries)
        return Plan(network, [Slice(index, (first, second))], operation_count, peak_entries)


def _add_copies(plan: Plan, copied_terms: Sequence[Term]) -> Plan:
    if not copied_terms:
        return plan
    copied_entries = count_copied_entries(plan.network, copied_terms)
    return plan._replace(peak_entries=plan.peak_entries + copied_entries)


def count_copied_entries(network: Network, copied_terms: Sequence[Term]) -> int:
    """The most entries of these copies that exist at once. A product has two operands."""
    return sum(sorted(map(network.count_entries, copied_terms))[-2:])


def _choose_index(network: Network, path: Path, copied_terms: Sequence[Term]) -> int | None:
    """The index that is on the most entries of products and copies, if any can be halved."""
    simplified, sizes = simplify_network(network).network, network.sizes
    product_terms = list_path_terms(simplified, path)[len(simplified.terms) :]
    entry_counts: Counter[int] = Counter()
    for term in (*product_terms, *copied_terms):
        term_entries = network.count_entries(term)
        for index in term:
            if network.output.count(index) < 2 and sizes[index] > 1:
                entry_counts[index] += term_entries
    return max(entry_counts, key=lambda index: (entry_counts[index], sizes[index]), default=None)


def _plan_half(network: Network, path: Path, index: int, size: int) -> Plan:
    """The plan with `index` reduced to `size`: along `path`, unless a greedy path is cheaper."""
    sizes = (*network.sizes[:index], size, *network.sizes[index + 1 :])
    half = simplify_network(network._replace(sizes=sizes))
    paths = [find_greedy_order(half.network).path]
    if len(path) == len(paths[0]):  # an index of size 1 loses its vector of ones
        paths.append(path)
    plans = [build_plan(half, candidate) for candidate in paths]
    return min(plans, key=lambda plan: (plan.operation_count, plan.peak_entries))
