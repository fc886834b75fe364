"""Writing the contraction of two tensors as one matrix product, with as little copying as possible.

The larger tensor is never transposed if a reshape will do.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from .network import Shape, Term
from .plan import View

# The indices that each axis of a reshaped operand combines.
type _AxisGroups = Sequence[Sequence[int]]


class Layout(NamedTuple):
    """Which side the large operand takes, how to view each side, and the result's term."""

    is_large_left: bool
    left_view: View
    right_view: View
    result_term: Term
    result_shape: Shape


@lru_cache(maxsize=4096)
def choose_layout(large_order: int, small: Term, summed: Term, sizes: Shape) -> Layout:
    """The layout for a large operand on the indices 0 to `large_order - 1`, and a small one.

    `summed` is sorted. A size of -1 is the batch's.
    """
    large = tuple(range(large_order))
    small_only = [index for index in small if index >= large_order]
    if summed:
        is_large_left, left_groups, right_groups, result = _group_for_matmul(
            large, small, summed, sizes
        )
    else:
        is_large_left, result = False, [*large, *small_only]
        # numpy multiplies arrays with no axes to bare scalars, so each side keeps one axis.
        left_groups = [[index] * (index in small) for index in result] or [[]]
        right_groups = [[index] * (index in large) for index in result] or [[]]
    left, right = (large, small) if is_large_left else (small, large)
    return Layout(
        is_large_left,
        _build_view(left, left_groups, sizes, bool(summed)),
        _build_view(right, right_groups, sizes, bool(summed)),
        tuple(result),
        tuple([sizes[index] for index in result]),
    )


def _group_for_matmul(
    large: Term, small: Term, summed: Term, sizes: Shape
) -> tuple[bool, _AxisGroups, _AxisGroups, list[int]]:
    """Whether `large` is on the left, the axes of each side, and the result's term."""
    shared = [index for index in large if index in small and index not in summed]
    large_only = [index for index in large if index not in small]
    small_only = [index for index in small if index >= len(large)]
    start, end = summed[0], summed[0] + len(summed)
    if shared or large[start:end] != summed:
        is_large_left = large == (*shared, *large_only, *summed)
        rows, columns = (large_only, small_only) if is_large_left else (small_only, large_only)
        result = [*shared, *rows, *columns]
        stack = [shared] if shared else []
        return is_large_left, [*stack, rows, summed], [*stack, summed, columns], result
    before, after = large[:start], large[end:]
    if not after and any(sizes[index] == -1 for index in small_only):
        # The batch index stays first, where the next product needs it.
        return False, [small_only, summed], [summed, before], [*small_only, *before]
    if not after:
        return True, [before, summed], [summed, small_only], [*before, *small_only]
    large_groups = [before, summed, after] if before else [summed, after]
    return False, [small_only, summed], large_groups, [*before, *small_only, *after]


def _build_view(term: Term, groups: _AxisGroups, sizes: Shape, is_matrix: bool) -> View:
    full_shape, shape = tuple([sizes[index] for index in term]), []
    target: list[int] = []
    for group in groups:
        group_size = 1
        for index in group:
            group_size *= sizes[index]
        shape.append(max(group_size, -1))
        target += group
    permutation = find_permutation(term, target)
    if permutation and is_matrix and len(groups) == 2 and term == (*groups[1], *groups[0]):
        # BLAS reads a transposed matrix in place.
        return View(full_shape, None, (shape[1], shape[0]), is_transposed=True)
    return View(full_shape, permutation, tuple(shape))


def find_permutation(term: Term, target: Sequence[int]) -> tuple[int, ...] | None:
    """The axes of `term` in the order of `target`, or None if they are in that order."""
    return None if term == tuple(target) else tuple(map(term.index, target))
