"""The greedy order, which takes time near-linear in the size of the network."""

from collections.abc import Iterable
from heapq import heappop, heappush
from itertools import islice
from math import inf

from wirework.semantics.contraction.network import Network, Path

from .cost_model import WRITE_COST, Order

# A tensor is paired with this many others on each index, so that a spider of high degree adds
# a linear number of candidates.
_MAX_NEIGHBOUR_COUNT = 4

# A possible product, as a sort key: the growth in entries held, the multiplications, the result's
# entries, whether it misses the last axis of the larger operand, and the two operands.
type _Candidate = tuple[float, int, int, bool, int, int]


def find_greedy_order(network: Network) -> Order:
    """Take the products that shrink their larger operand, cheapest first; then those that free the
    most memory; and last the outer products of disconnected parts, smallest first.

    Of two products alike, take the one along an operand's last axis, where BLAS is fastest.
    """
    tensors, cost = _LiveTensors(network), 0
    live, entry_counts = tensors.indices, tensors.entry_counts
    path: Path = []
    while tensors.candidates:
        _, operation_count, _, _, first, second = heappop(tensors.candidates)
        if first in live and second in live:
            path.append((first, second))
            tensors.multiply_pair(first, second)
            cost += operation_count + WRITE_COST * entry_counts[-1]
    if live:
        product, *others = sorted(live, key=lambda tensor: (entry_counts[tensor], -tensor))
        product_entries = entry_counts[product]
        for other in others:
            path.append((product, other))
            product = len(network.terms) + len(path) - 1
            product_entries *= entry_counts[other]
            cost += (1 + WRITE_COST) * product_entries
    return Order(cost, path)


class _LiveTensors:
    """The `indices` of each tensor that no product has used yet, and a heap of `candidates`."""

    def __init__(self, network: Network) -> None:
        self._network, self._use_counts = network, network.count_uses()
        self._last_indices = {tensor: term[-1] for tensor, term in enumerate(network.terms) if term}
        # Each dict is an ordered set.
        self._tensors_of_index: list[dict[int, None]] = [{} for _ in network.sizes]
        self.indices: dict[int, set[int]] = {}
        self.entry_counts: list[int] = []
        self.candidates: list[_Candidate] = []
        for term in network.terms:
            self._add_tensor(set(term))

    def multiply_pair(self, first: int, second: int) -> None:
        """Replace two tensors by their product."""
        first_indices, second_indices = self.indices.pop(first), self.indices.pop(second)
        for index in first_indices:
            del self._tensors_of_index[index][first]
        for index in second_indices:
            del self._tensors_of_index[index][second]
        indices = first_indices | second_indices
        for index in first_indices & second_indices:
            self._use_counts[index] -= 1
            if self._use_counts[index] == 1:
                indices.remove(index)
        self._add_tensor(indices)

    def _add_tensor(self, indices: set[int]) -> None:
        tensor, entry_count, sizes = len(self.entry_counts), 1, self._network.sizes
        neighbours: dict[int, None] = {}
        for index in indices:
            entry_count *= sizes[index]
            others = self._tensors_of_index[index]
            if len(others) <= _MAX_NEIGHBOUR_COUNT:
                for other in others:
                    neighbours[other] = None
            else:
                neighbours |= dict.fromkeys(islice(reversed(others), _MAX_NEIGHBOUR_COUNT))
            others[tensor] = None
        self.indices[tensor] = indices
        self.entry_counts.append(entry_count)
        self._push_candidates(tensor, neighbours)

    def _push_candidates(self, tensor: int, neighbours: Iterable[int]) -> None:
        sizes, use_counts = self._network.sizes, self._use_counts
        indices, entries = self.indices[tensor], self.entry_counts[tensor]
        for other in neighbours:
            other_entries, shared_indices = self.entry_counts[other], indices & self.indices[other]
            operations, summed_entries = entries * other_entries, 1
            for index in shared_indices:
                operations //= sizes[index]
                if use_counts[index] == 2:
                    summed_entries *= sizes[index]
            result_entries = operations // summed_entries
            is_shrinking = result_entries < entries or result_entries < other_entries
            growth = -inf if is_shrinking else result_entries - entries - other_entries
            last_index = self._last_indices.get(other if other_entries > entries else tensor)
            is_inner = last_index not in shared_indices
            heappush(self.candidates, (growth, operations, result_entries, is_inner, other, tensor))
