"""Tensor networks, and orders in which to contract them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

# The index on each axis of a tensor.
type Term = tuple[int, ...]
type Shape = tuple[int, ...]
# The pairs of operands to multiply, in order. Each product is numbered after all before it.
type Path = list[tuple[int, int]]


class Network(NamedTuple):
    """An einsum: the term of each operand, that of the output, and the size of each index.

    An index may be on any number of axes, so a spider is never built as a tensor. `batch_index`
    runs over the rows of a batch: its size here is nominal, and the arrays determine the real one.
    """

    terms: Sequence[Term]
    output: Term
    sizes: Sequence[int]
    batch_index: int | None = None

    def count_entries(self, indices: Iterable[int]) -> int:
        sizes, entry_count = self.sizes, 1
        for index in indices:  # faster than `math.prod` on a few indices
            entry_count *= sizes[index]
        return entry_count

    def get_shape(self, indices: Iterable[int]) -> Shape:
        """The argument of `reshape` for a tensor on these indices. The batch's size is -1."""
        sizes, batch_index = self.sizes, self.batch_index
        return tuple([-1 if index == batch_index else sizes[index] for index in indices])

    def count_uses(self) -> list[int]:
        """The number of axes that each index is on, among the operands and the output."""
        use_counts = [0] * len(self.sizes)
        for term in (*self.terms, self.output):
            for index in term:
                use_counts[index] += 1
        return use_counts

    def list_operands_by_index(self) -> list[list[int]]:
        operands_of_index: list[list[int]] = [[] for _ in self.sizes]
        for operand, term in enumerate(self.terms):
            for index in term:
                operands_of_index[index].append(operand)
        return operands_of_index


def list_path_terms(network: Network, path: Path) -> list[Term]:
    """The terms of the operands, and then those of the path's products.

    No term of `network` may repeat an index.
    """
    terms, use_counts = list(network.terms), network.count_uses()
    for first, second in path:
        for index in set(terms[first]).intersection(terms[second]):
            use_counts[index] -= 1
        indices = dict.fromkeys(terms[first] + terms[second])
        terms.append(tuple([index for index in indices if use_counts[index] > 1]))
    return terms


def renumber_indices(terms: Iterable[Term], output: Term, sizes: Mapping[int, int]) -> Network:
    """The hashable network in which the keys of `sizes` are numbered from 0, in their order."""
    new_index = {index: position for position, index in enumerate(sizes)}
    return Network(
        tuple([tuple([new_index[index] for index in term]) for term in terms]),
        tuple([new_index[index] for index in output]),
        tuple(sizes.values()),
    )
