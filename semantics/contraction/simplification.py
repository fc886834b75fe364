"""Reducing a network to one that pairwise products alone can contract."""

from typing import NamedTuple

from .network import Network, Term
from .plan import Diagonal, Ones


class Simplification(NamedTuple):
    """`steps` turn the operands of `original` into those of `network`.

    In `network`, no term repeats an index or has one of size 1, and each index that is on an
    operand is on another operand or in the output.
    """

    original: Network
    steps: list[Diagonal | Ones]
    network: Network


def simplify_network(original: Network) -> Simplification:
    sizes, terms = original.sizes, list(original.terms)
    steps: list[Diagonal | Ones] = []
    unit_indices = {index for index, size in enumerate(sizes) if size == 1}
    for operand, term in enumerate(terms):
        if len(set(term) - unit_indices) < len(term):
            axis_pairs, distinct_indices = _remove_repeated_indices(term)
            terms[operand] = tuple([index for index in distinct_indices if sizes[index] > 1])
            steps.append(Diagonal(operand, axis_pairs, original.get_shape(terms[operand])))
    use_counts = Network(terms, (), sizes).count_uses()
    output = tuple([index for index in dict.fromkeys(original.output) if use_counts[index]])
    # An index on one operand is summed by a vector of ones, so that BLAS does it. An index on
    # none is a circle, which is the product of two such vectors.
    for index, use_count in enumerate(use_counts):
        if use_count < 2 and sizes[index] > 1 and index not in original.output:
            terms += [(index,)] * (2 - use_count)
            steps += [Ones(sizes[index])] * (2 - use_count)
    return Simplification(original, steps, Network(terms, output, sizes, original.batch_index))


def _remove_repeated_indices(term: Term) -> tuple[list[tuple[int, int]], list[int]]:
    """The pairs of axes to take diagonals of, in turn, and the indices that then remain."""
    indices, axis_pairs = list(term), []
    for index in term:
        while indices.count(index) > 1:
            first_axis = indices.index(index)
            second_axis = indices.index(index, first_axis + 1)
            axis_pairs.append((first_axis, second_axis))
            del indices[second_axis], indices[first_axis]
            indices.append(index)
    return axis_pairs, indices
